//! Whole games as readable transcripts. A change to the rules or the players shows here as a diff:
//! read it, and accept it with `INSTA_UPDATE=always cargo test`.

use crate::process::{brink, errors};
use crate::sandbox::Sandbox;

#[test]
fn playthroughs_are_as_they_were() {
    let sandbox = Sandbox::new();
    sandbox.write("../study.toml", "games = 4\nplayers = ['standard', 'random']\nhandicap.us = 2");
    assert!(
        brink(&sandbox, &["run", "study.toml", "--out", "out", "--no-report"])
            .output()
            .unwrap()
            .status
            .success()
    );
    for (players, deal) in [("standard", "0"), ("standard", "1"), ("random", "3")] {
        let arm = format!("baseline/{players}/us+2");
        let shown = brink(&sandbox, &["show", "out", "--arm", &arm, "--deal", deal])
            .output()
            .unwrap()
            .stdout;
        insta::with_settings!({ snapshot_path => "golden", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(format!("{players}-{deal}"), String::from_utf8(shown).unwrap());
        });
    }
}

#[test]
fn each_games_signature_is_as_it_was() {
    for (game, signature) in [
        ("twilight-struggle", include_str!("golden/twilight-struggle.signature")),
        ("democracy-under-siege", include_str!("golden/democracy-under-siege.signature")),
        ("two-minutes-to-midnight", include_str!("golden/two-minutes-to-midnight.signature")),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("../study.toml", &format!("game = '{game}'\ngames = 1"));
        errors(&mut brink(&sandbox, &["run", "study.toml", "--out", "out", "--no-report"]), 0);
        assert_eq!(sandbox.json("run.json")["engine"]["signature"], signature.trim());
    }
}
