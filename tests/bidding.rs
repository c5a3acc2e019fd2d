//! The formats for settling the sides, on games whose true odds are known.

use serde_json::{Value, json};

use crate::report::{assert_finds, duel};
use crate::sandbox::{Sandbox, fails};

fn format<'a>(summary: &'a Value, name: &str) -> &'a Value {
    summary["formats"].as_array().unwrap().iter().find(|of| of["format"] == name).unwrap()
}

/// With this lean the US scores 44.5%, 47.5%, 50.5%, 53.5% and 56.5% from no handicap up to +4.
#[test]
fn each_format_and_the_reply_to_a_field() {
    let sandbox = duel(
        "games = 40_000\nrules.lean = 2\nhandicap.us = [0, 1, 2, 3, 4]\nbidding.field = { 0 = 3, 3 = 1 }",
    );
    let summary = sandbox.json("summary.json");
    let bid = json!([{ "player": "standard", "side": "ussr", "bid": 1, "probability": 1.0 }]);
    let call = |nth| json!({ "player": "standard", "order": nth, "side": "ussr", "bid": nth, "probability": 1.0 });
    for (name, bids, side, player) in [
        ("glass", &bid, 0.475, 0.5),
        ("official", &bid, 0.475, 0.5),
        ("ascending", &json!([call(1), call(2)]), 0.505, 0.505),
        ("fixed", &json!([]), 0.505, 0.5),
    ] {
        let found = format(&summary, name);
        assert_eq!(&found["bids"], bids, "{name}");
        assert_finds(&found["intervals"]["side_score"], side, 0.02);
        assert!((found["player_score"].as_f64().unwrap() - player).abs() < 0.01, "{name}");
    }
    assert_eq!(summary["fair_handicap"][0]["best_whole"]["handicap"], 2);

    // A bid of 1 pays 1 to three in four, and is paid 3 by the rest.
    let reply = &summary["replies"][0];
    assert_eq!((&reply["side"], &reply["bid"]), (&json!("ussr"), &json!(1)));
    let score = reply["scores"].as_array().unwrap().iter().find(|of| of["bid"] == 1);
    assert_finds(score.unwrap(), 0.75 * 0.525 + 0.25 * 0.535, 0.02);
    let page = sandbox.page();
    assert!(
        page.contains("drawing sides by lot, with US +2, gives a more even game than bidding.")
    );
}

/// The stronger player adds 20 points in either seat, so the price of a side is as between equals.
#[test]
fn unequal_players_who_take_both_seats() {
    let sandbox = duel(
        "games = 20_000\nplayers = { between = ['standard', 'random'] }\nhandicap.us = [0, 2, 3, 5]",
    );
    let summary = sandbox.json("summary.json");
    let glass = format(&summary, "glass");
    let bid = |player| json!({ "player": player, "side": "ussr", "bid": 2, "probability": 1.0 });
    assert_eq!(glass["bids"], json!([bid("standard"), bid("random")]));
    assert_finds(&glass["intervals"]["player_score"], 0.7, 0.02);
    assert_eq!(summary["formats"].as_array().unwrap().len(), 5);
    // With no handicap it wins 62.5% as the US and 77.5% as the USSR.
    assert_finds(&format(&summary, "two-games")["intervals"]["player_score"], 0.7, 0.02);
}

#[test]
fn a_field_beyond_the_handicaps_gets_no_advice() {
    let sandbox =
        duel("games = 4000\nhandicap.us = [0, 2, 3, 5]\nbidding.field.ussr = { 7 = 1.0 }");
    assert!(sandbox.json("summary.json")["replies"][0]["bid"].is_null());
    assert!(sandbox.page().contains("cannot tell what to bid against the field"));
}

#[test]
fn a_mistaken_field_is_refused() {
    for (key, cause) in [
        ("bidding = 2", "expected a table"),
        ("bidding.feild = { 2 = 1 }", "did you mean `field`"),
        ("bidding.field = { 2 = 0.6, 3 = 0.3 }", "add up to 0.90"),
        ("bidding.field = {}", "add up to 0.00"),
        ("bidding.field = { two = 1 }", "a whole number from 0 to 100"),
        ("bidding.field = { 2 = -1 }", "a share, or a count"),
        ("bidding.field = { 2 = 1, 02 = 1 }", "listed twice"),
        ("bidding.field.uk = { 2 = 1 }", "unknown side"),
    ] {
        fails(Sandbox::new().run(&format!("game = 'duel'\n{key}"), &[]), 2, cause);
    }
    fails(Sandbox::new().run("bidding.field = { 2 = 1 }", &[]), 2, "two sides");
}

#[test]
fn handicaps_that_are_far_apart_give_no_whole_number_and_no_bid() {
    let sandbox = duel("games = 4000\nhandicap.us = [0, 9]\nbidding.field = { 2 = 1 }");
    let (summary, page) = (sandbox.json("summary.json"), sandbox.read("index.html"));
    let fair = &summary["fair_handicap"][0];
    assert_eq!(
        [&fair["gap"], &fair["best_whole"], &summary["formats"]],
        [&json!([0, 9]), &json!(null), &json!([])]
    );
    assert!(page.contains("Nothing was tried between no handicap and US +9"));
    assert!(page.contains("cannot tell what to bid against the field"));
}
