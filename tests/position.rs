//! `brink position` and `brink replay`, as a user or a script meets them.

use serde_json::json;

use crate::process::{brink, errors, json};
use crate::sandbox::Sandbox;

const POSITION: &str = "
turn = 3
round = 2
to_play = 'USSR'
defcon = 2
influence = { Cuba = { ussr = 3 } }
hands = { us = ['fidel'], ussr = ['CIA Created', 15] }
dice = [4]
";

const LOG: &str = include_str!("../sim/games/twilight/logs/tests/logs/two-turns.txt");

fn sandbox(more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("../position.toml", &format!("{POSITION}{more}"));
    sandbox
}

#[test]
fn json_gives_the_position_and_the_legal_choices_or_the_result() {
    let pending = json(
        &mut brink(
            &sandbox("moves = ['event-first cia-created']"),
            &["position", "position.toml", "--json"],
        ),
        0,
    );
    assert_eq!((&pending["winner"], &pending["pending"]["side"]), (&json!(null), &json!("us")));
    assert!(pending["pending"]["choices"].as_array().unwrap().contains(&json!("coup cuba")));
    assert_eq!(pending["hands"], json!({ "us": ["fidel"], "ussr": ["nasser"] }));

    let moves = "moves = ['event-first cia-created', 'coup cuba']";
    let over = json(&mut brink(&sandbox(moves), &["position", "position.toml", "--json"]), 0);
    assert_eq!(
        [&over["winner"], &over["ending"], &over["pending"]],
        [&json!("us"), &json!("defcon"), &json!(null)]
    );
    assert_eq!(over["influence"], json!({ "cuba": { "us": 0, "ussr": 3 } }));
}

#[test]
fn an_unmet_expectation_is_status_1_and_an_illegal_move_is_2() {
    let message =
        errors(&mut brink(&sandbox("expect.defcon = 3"), &["position", "position.toml"]), 1);
    assert!(message.contains("defcon is 2, where 3 was expected"), "{message}");
    let message =
        errors(&mut brink(&sandbox("moves = ['event fidel']"), &["position", "position.toml"]), 2);
    assert!(
        message.contains("position.toml:9") && message.contains("ops nasser, ops cia-created"),
        "{message}"
    );
}

#[test]
fn a_position_can_be_played_under_a_variant_of_a_study() {
    let sandbox = sandbox("expect.located.norad = 'nowhere'");
    sandbox.write("../study.toml", "variants.base-deck.optional_cards = false");
    let arguments = ["position", "position.toml", "--study", "study.toml", "--variant"];
    errors(brink(&sandbox, &arguments).arg("base-deck"), 0);
    errors(brink(&sandbox, &arguments).arg("baseline"), 1);
    assert!(errors(brink(&sandbox, &arguments).arg("base-dek"), 2).contains("`base-deck`"));
}

#[test]
fn replay_gives_an_entry_for_each_log_and_status_1_if_any_disagrees() {
    let sandbox = Sandbox::new();
    sandbox.write("../bad.txt", &LOG.replace("Egypt [0][2]", "Egypt [0][3]"));
    sandbox.write("../good.txt", &LOG.replace("Red ", "René "));

    errors(&mut brink(&sandbox, &["replay", "good.txt"]), 0);
    let entries = json(&mut brink(&sandbox, &["replay", "good.txt", "bad.txt", "--json"]), 1);
    assert_eq!(
        [&entries[0]["agrees"], &entries[1]["agrees"], &entries[1]["line"]],
        [&json!(true), &json!(false), &json!(20)]
    );
    assert!(errors(&mut brink(&sandbox, &["replay", "absent.txt"]), 2).contains("absent.txt"));
}

#[test]
fn replay_does_not_blame_the_rules_for_a_file_that_is_no_standard_log() {
    let sandbox = Sandbox::new();
    sandbox.write("../good.txt", LOG);
    sandbox.write("../late.txt", &LOG.replace("Scenario: Standard", "Scenario: Late War"));

    let output = brink(&sandbox, &["replay", "good.txt", "late.txt"]).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(2), "{said}");
    for part in ["late.txt:4: this game is of the scenario `Late War`", "rules: 1 of 1"] {
        assert!(said.contains(part), "{said}");
    }
    assert!(
        !said.contains("disagree") && !said.contains(['\u{1f}', '\u{1b}', '\u{fffd}']),
        "{said}"
    );

    let entries = json(&mut brink(&sandbox, &["replay", "good.txt", "late.txt", "--json"]), 2);
    let flags = |entry: usize| [&entries[entry]["replayed"], &entries[entry]["agrees"]];
    assert_eq!([flags(0), flags(1)], [[&json!(true); 2], [&json!(false); 2]]);
}

#[test]
fn replay_names_gzip_and_prints_none_of_its_bytes() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.out().with_file_name("log.gz"), b"\x1f\x8b\x08\0\x1b[2J\xff").unwrap();
    let output = brink(&sandbox, &["replay", "log.gz"]).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!said.contains("[2J") && !said.contains('\u{fffd}'), "{said}");
    for part in ["log.gz: line 1 is not UTF-8 text", "compressed with gzip"] {
        assert!(said.contains(part), "{said}");
    }
    assert_eq!(output.status.code(), Some(2), "{said}");
}

#[test]
fn replay_does_not_blame_the_rules_for_control_characters() {
    let sandbox = Sandbox::new();
    for (code, cause) in [
        ("\u{1b}[31m", "log.txt:20: this line has a terminal's colour codes"),
        ("\u{7}", "log.txt:20: this line has a control character"),
        ("\0", "line 20 is not UTF-8 text"),
    ] {
        sandbox.write("../log.txt", &LOG.replace("Egypt [0][2]", &format!("{code}Egypt [0][2]")));
        let output = brink(&sandbox, &["replay", "log.txt"]).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(2), "{said}");
        assert!(said.contains(cause) && !said.contains(code), "{said}");
    }
}

#[test]
fn the_manual_has_a_position_of_each_game_that_leads_where_it_says() {
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/positions.md")).unwrap();
    let examples: Vec<_> =
        page.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert_eq!(examples.len(), 3);
    for example in examples {
        let sandbox = Sandbox::new();
        sandbox.write("../position.toml", example);
        errors(&mut brink(&sandbox, &["position", "position.toml"]), 0);
    }
}

#[test]
fn a_mistake_in_a_position_of_another_game_is_named_at_its_line() {
    let (siege, midnight) = ("game = 'democracy-under-siege'", "game = 'two-minutes-to-midnight'");
    for (game, line, status, cause) in [
        ("turn = 1", "game = 'chess'", 2, "unknown game `chess`"),
        (siege, "defcon = 2", 2, "unknown key `defcon`"),
        (siege, "turn = 9", 2, "from 1 to 8"),
        (siege, "regimes.spian = 'junta'", 2, "did you mean `spain`?"),
        (siege, "draws = ['d1']", 2, "`draw d1` cannot happen here"),
        (siege, "moves = ['train']", 2, "the legal moves are: yes, pass"),
        (siege, "expect.prestige.nazism = 7", 1, "prestige.nazism is 6, where 7 was expected"),
        (siege, "expect.prestige.nazsim = 6", 2, "did you mean `nazism`?"),
        (siege, "moves = ['train']", 2, "`train` is not legal here"),
        (siege, "moves = ['pas']", 2, "`pas` is not a move; did you mean `pass`?"),
        (siege, "expect.illegal = 'move spian junta'", 2, "`move spian junta` is not a move"),
        (siege, "expect.illegal = 'trian'", 2, "`trian` is not a move"),
        (siege, "expect.legal = 'train'", 1, "`train` is not legal"),
        (midnight, "expect.illegal = 'invest turky'", 2, "`invest turky` is not a move"),
        (midnight, "expect.illegal = 'invset turkey'", 2, "`invset turkey` is not a move"),
        (midnight, "expect.legal = 'invest turkey'", 1, "`invest turkey` is not legal"),
        (midnight, "countries.atlantis.unrest = 1", 2, "unknown country `atlantis`"),
        (midnight, "expect.countries.turkey.unrset = 0", 2, "did you mean `unrest`?"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("../position.toml", &format!("{game}\n{line}"));
        let message = errors(&mut brink(&sandbox, &["position", "position.toml"]), status);
        assert!(message.contains(cause) && message.contains("position.toml:2"), "{message}");
    }
}

#[test]
fn a_well_spelt_move_of_another_game_may_be_expected_to_be_illegal() {
    for (game, moves) in [
        ("democracy-under-siege", "['Move  Spain junta', 'back 2', 'option 1', 'commit n35 a']"),
        ("two-minutes-to-midnight", "['Invest  Turkey', 'roll 4', 'place-unrest cuba from uk']"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("../position.toml", &format!("game = '{game}'\nexpect.illegal = {moves}"));
        errors(&mut brink(&sandbox, &["position", "position.toml"]), 0);
    }
}

#[test]
fn a_position_is_of_its_studys_game_and_of_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("../study.toml", "game = 'democracy-under-siege'\nrules.start.mr.nazism = 9");
    let arguments = ["position", "position.toml", "--study", "study.toml"];
    sandbox.write("../position.toml", "expect.mr.nazism = 9");
    errors(&mut brink(&sandbox, &arguments), 0);
    sandbox.write("../position.toml", "game = 'twilight-struggle'");
    assert!(errors(&mut brink(&sandbox, &arguments), 2).contains("the study is of another game"));
}
