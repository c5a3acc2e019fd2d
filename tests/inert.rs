//! Variants and cards that never act.

use serde_json::{Value, json};

use crate::process::said;
use crate::sandbox::{Sandbox, fingerprints};

/// What running `study` prints, with its lines joined, and its summary.
pub(crate) fn report(sandbox: &Sandbox, study: &str) -> (String, Value) {
    sandbox.write("../study.toml", study);
    let printed = said(sandbox, &["run", "study.toml", "--out", "out", "--quiet"]);
    (Vec::from_iter(printed.split_whitespace()).join(" "), sandbox.json("summary.json"))
}

#[test]
fn a_variant_that_never_acts_is_named_with_the_cause_and_gets_no_verdict_on_its_size() {
    let (printed, summary) = report(
        &Sandbox::new(),
        "games = 30
         players = 'random'
         rules = { optional_cards = false, turns = 2 }
         measure.cards = 'wargames'
         [variants]
         norad.cards.norad.ops = 1
         crisis.dice.crisis = [6]
         starred.start.starred_kept = ['fidel']
         empty = {}
         late.cards.wargames.ops = 1
         acts.dice.coup = [6]",
    );
    assert_eq!(summary["inert"], json!(["norad", "crisis", "starred", "empty", "late"]));
    let variants = summary["variants"].as_array().unwrap();
    let causes = ["not in the deck", "only in Turn Zero", "Early War", "the same", "never played"];
    for (variant, cause) in variants.iter().zip(causes) {
        assert_eq!(variant["verdict"], "inert");
        assert!(variant["why_inert"].as_str().unwrap().contains(cause), "{variant}");
    }
    assert_ne!(variants[5]["verdict"], "inert");
    // Wargames comes in the Late War.
    assert_eq!(summary["cards"][0]["event"]["verdict"], "inert");
    assert!(
        printed.contains("“norad” never acted,") && printed.contains("NORAD is not in the deck.")
    );
    assert!(!printed.contains("less than 2 percentage points"), "{printed}");
}

#[test]
fn a_sweep_may_pass_through_the_usual_value_without_a_warning() {
    let study = "games = 30\nplayers = 'random'\nsweeps.s = { key = 'start.vp', values = [0, 15] }";
    let (printed, summary) = report(&Sandbox::new(), study);
    assert_eq!(summary["inert"], json!(["s-0"]));
    assert!(!printed.contains("never acted"), "{printed}");
}

#[test]
fn a_card_that_only_ends_up_in_another_pile_has_not_acted() {
    // One turn has no reshuffle, so a card that is discarded is as gone as one that is removed.
    let sandbox = Sandbox::new();
    let (_, summary) = report(
        &sandbox,
        "games = 30
         players = 'random'
         rules = { turns = 1, cards.fidel.deal_to = 'ussr' }
         variants.kept.cards.fidel.removed_after_event = false",
    );
    let games = fingerprints(&sandbox.rows());
    assert_ne!(games[..30], games[30..]);
    assert_eq!(summary["inert"], json!(["kept"]));
}

#[test]
fn a_variant_with_a_handicap_of_its_own_is_not_inert() {
    let study = "game = 'duel'\ngames = 50\nhandicap.us = 0\nvariants = { same = {}, more.handicap.us = [0, 3] }";
    let sandbox = Sandbox::after(study, &[]);
    assert_eq!(sandbox.json("summary.json")["inert"], json!(["same"]));
    assert!(
        sandbox.read("summary.md").contains("“more” never acted at the handicaps that it shares")
    );
}

#[test]
fn an_unfinished_run_knows_its_inert_variants() {
    let sandbox =
        Sandbox::after("games = 600\nvariants = { same = {}, near.goal = 9 }", &["--shard", "1/2"]);
    crate::sandbox::succeeds(sandbox.report());
    let summary = sandbox.json("summary.json");
    assert_eq!([&summary["complete"], &summary["inert"]], [&json!(false), &json!(["same"])]);
}
