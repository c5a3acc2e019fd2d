//! Twilight Struggle through the real `brink` binary.

use assert_cmd::assert::OutputAssertExt;

use crate::process::{brink, errors, json};
use crate::sandbox::{Sandbox, fingerprints, texts};

const STUDY: &str = "
games = 20
players = ['random', 'standard', { us = 'random', ussr = 'standard' }]
handicap = { us = [0, 2], ussr = 1 }
variants.base-deck.optional_cards = false
";

fn run(threads: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("../study.toml", STUDY);
    brink(&sandbox, &["run", "study.toml", "--out", "out", "--no-report", "--threads", threads])
        .assert()
        .success();
    sandbox
}

#[test]
fn one_thread_and_two_give_the_same_rows_and_show_plays_them_again() {
    let (sandbox, rows) = (run("1"), run("2").rows());
    assert_eq!(rows.height(), 2 * 3 * 3 * 20);
    assert!(rows.equals_missing(&sandbox.rows()));

    for index in (0..rows.height()).step_by(53) {
        let (arm, deal) = (
            texts(&rows, "arm")[index].unwrap(),
            rows.column("deal").unwrap().get(index).unwrap().to_string(),
        );
        let shown = json(
            &mut brink(&sandbox, &["show", "out", "--arm", arm, "--deal", &deal, "--json"]),
            0,
        );
        assert_eq!(shown["fingerprint"].as_i64(), fingerprints(&rows)[index]);
        assert!(shown["transcript"][1].as_str().unwrap().starts_with("USSR hand: "));
    }
}

#[test]
fn the_shipped_study_runs_by_name_in_an_empty_folder() {
    let sandbox = Sandbox::new();
    brink(&sandbox, &["run", "handicap", "--games", "5", "--out", "out"]).assert().success();
    assert!(sandbox.page().contains("What handicap makes Twilight Struggle even?"));
}

#[test]
fn a_misspelt_rule_is_refused_with_its_line_and_the_nearest_name() {
    let sandbox = Sandbox::new();
    sandbox.write("../study.toml", "games = 1\n[rules]\noptional_card = false\n");
    let message = errors(&mut brink(&sandbox, &["run", "study.toml", "--out", "results"]), 2);
    assert!(message.contains("study.toml:3") && message.contains("`optional_cards`"), "{message}");
    assert!(!sandbox.out().with_file_name("results").exists());
}

#[test]
fn the_late_war_has_no_free_set_up_but_takes_a_handicap() {
    let sandbox = Sandbox::new();
    sandbox.write("../study.toml", "games = 1\nhandicap.ussr = 8\nrules.scenario = 'late-war'");
    errors(&mut brink(&sandbox, &["run", "study.toml", "--out", "out", "--no-report"]), 0);
    let show = ["show", "out", "--arm", "baseline/standard/ussr+8", "--deal", "0"];
    let told = String::from_utf8(brink(&sandbox, &show).output().unwrap().stdout).unwrap();
    let set_up: Vec<_> = told.lines().filter(|line| line.contains("Set-up")).collect();
    assert_eq!(set_up, ["  Set-up: the USSR has 8 to place"]);
}

#[test]
fn a_study_can_start_from_a_position_which_then_takes_no_handicap() {
    let sandbox = Sandbox::new();
    sandbox.write("../ahead.toml", "turn = 9\nvp = 15\n");
    let run = |handicap: u32, code| {
        let study =
            format!("games = 20\nhandicap.us = {handicap}\nrules.start.position = 'ahead.toml'");
        sandbox.write("../study.toml", &study);
        errors(&mut brink(&sandbox, &["run", "study.toml", "--out", "out", "--no-report"]), code)
    };
    assert!(run(2, 2).contains("after the set-up"));
    run(0, 0);
    let show = ["show", "out", "--arm", "baseline/standard/none", "--deal", "3"];
    let told = String::from_utf8(brink(&sandbox, &show).output().unwrap().stdout).unwrap();
    assert!(
        !told.contains("Turn 8") && !told.contains("Set-up") && told.contains("Round 1"),
        "{told}"
    );
}

#[test]
fn another_spelling_of_the_same_rules_plays_nothing_again() {
    let sandbox = Sandbox::new();
    let all = "scenario = 'turn-zero', promo_cards = true, chinese_civil_war = true";
    let run = |rules: &str| {
        sandbox.write(
            "../study.toml",
            &format!("games = 1\nplayers = 'random'\nvariants.all = {{ {all} }}\n[rules]\n{rules}"),
        );
        errors(&mut brink(&sandbox, &["run", "study.toml", "--out", "out", "--no-report"]), 0)
    };
    assert!(run("countries.west-germany.stability = 3").contains("Playing 2 games"));
    assert!(!run("turns = 10\ncountries.'W. Germany'.stability = 3").contains("Playing"));
    assert!(run("countries.west-germany.stability = 2").contains("Playing 2 games"));
}
