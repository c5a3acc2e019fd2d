//! 2 Minutes to Midnight through the real `brink` binary.

use crate::process::{brink, errors, json, printed, said};
use crate::sandbox::{Sandbox, texts};

const GAME: &str = "two-minutes-to-midnight";
const WARNING: &str = "This is not the balance of the published 2 Minutes to Midnight";

#[test]
fn a_run_says_that_it_is_a_stand_in_and_its_games_can_be_told() {
    let sandbox = Sandbox::new();
    let study = "games = 30\nhandicap.ussr = [48, 0]\nrules.scenario = 'introductory'";
    sandbox.write("../study.toml", &format!("game = '{GAME}'\n{study}"));
    assert!(said(&sandbox, &["run", "study.toml", "--out", "out"]).contains(WARNING));
    let summary = sandbox.json("summary.json");
    assert!(summary["stand_in"] == true && sandbox.page().contains(WARNING));
    // Twelve markers cannot be made up in three turns, and nobody wins by sudden death before the fourth.
    let helped = summary["arms"].as_array().unwrap().iter().find(|arm| arm["handicap"] == 48);
    assert_eq!(helped.unwrap()["wins"]["ussr"], 30);
    assert!(!texts(&sandbox.rows(), "ending").contains(&Some("sudden-death")));
    let story = said(&sandbox, &["show", "out", "--arm", "baseline/standard/none", "--deal", "3"]);
    assert!(
        story.contains("Introductory scenario, turn 1: 27 cards")
            && story.contains("for the rebels in Greece")
    );
}

#[test]
fn a_pack_is_written_out_and_refused_at_the_line_of_a_slip() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.out()).unwrap();
    said(&sandbox, &["init", GAME]);
    let (file, plan) =
        (format!("../{GAME}-pack.toml"), ["plan", &format!("{GAME}.toml"), "--games", "1"]);
    assert!(said(&sandbox, &plan).contains("invented"));
    let pack = sandbox.read(&file);
    sandbox.write(&file, &pack.replacen("coup_at = 4", "coup_at = 5", 1));
    let line = pack[..pack.find("coup_at = 4").unwrap()].lines().count() + 1;
    let refusal = errors(&mut brink(&sandbox, &plan), 2);
    assert!(
        refusal.contains(&format!("pack.toml:{line}:11"))
            && refusal.contains("the rulebook gives 4"),
        "{refusal}"
    );
    sandbox.write(&file, &pack.replacen("coup_at = 4", "coup_at = '4'", 1));
    let refusal = errors(&mut brink(&sandbox, &plan), 2);
    assert!(refusal.contains("expected a number, found the text \"4\""), "{refusal}");
}

#[test]
fn odds_and_lists_are_printed() {
    let tables = json(&mut brink(&Sandbox::new(), &["odds", GAME, "--json"]), 0);
    let ids: Vec<_> =
        tables.as_array().unwrap().iter().map(|table| table["id"].as_str().unwrap()).collect();
    assert_eq!(
        ids,
        ["influence", "spies", "coups", "neutral-coups", "civil-wars", "aggression", "mad"]
    );
    let list = |what: &[&str]| printed(&[&["list"], what, &["--game", GAME]].concat());
    assert!(list(&["countries", "West Germany"]).contains("coup_at = 4"));
    assert!(list(&["rules", "readings"]).contains("one_army"));
}
