//! `brink review`, on an invented log.

use serde_json::{Value, json};

use crate::process::{brink, errors, json, said};
use crate::sandbox::Sandbox;

/// The USSR coups a battleground at DEFCON 2 in its second round, and so loses at once.
const LOG: &str = include_str!("logs/short.txt");

fn with_logs(logs: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    logs.iter().for_each(|(name, text)| sandbox.write(&format!("../{name}"), text));
    sandbox
}

#[test]
fn it_finds_the_blunder_and_the_luck_and_suggests_only_known_cards() {
    let sandbox = with_logs(&[("game.txt", LOG)]);
    let review =
        &json(&mut brink(&sandbox, &["review", "game.txt", "--out", "out", "--json"]), 0)[0];
    assert_eq!(
        [&review["file"], &review["winner"], &review["ending"]],
        ["game.txt", "us", "defcon"]
    );
    let rounds = review["rounds"].as_array().unwrap();
    let places = Value::from_iter(
        rounds.iter().map(|round| json!([round["turn"], round["round"], round["side"]])),
    );
    assert_eq!(
        places,
        json!([
            [0, 0, "ussr"],
            [0, 0, "us"],
            [1, 0, "ussr"],
            [1, 0, "us"],
            [1, 1, "ussr"],
            [1, 1, "us"],
            [1, 2, "ussr"]
        ])
    );

    let last = &rounds[6];
    assert_eq!(
        [&last["played"], &last["score_us"], &last["plays"][0]["fault"]],
        [&json!(["ops fidel", "coup panama"]), &json!(1.0), &json!("blunder")]
    );
    // All of the USSR's chance was thrown away.
    assert!(
        (last["lost"].as_f64().unwrap() - (1.0 - rounds[5]["score_us"].as_f64().unwrap())).abs()
            < 0.1,
        "{last}"
    );
    // The USSR rolled a 6, and the US a 1.
    assert!(rounds[4]["luck"].as_f64() > Some(0.0) && rounds[5]["luck"].as_f64() < Some(0.0));
    let shown = ["nasser", "comecon", "fidel", "china-card", "duck-and-cover", "olympic-games"];
    for round in &rounds[2..] {
        assert!(
            shown.iter().any(|card| round["best"][0].as_str().unwrap().ends_with(card)),
            "{round}"
        );
    }

    assert_eq!(&sandbox.json("summary.json")["reviews"][0], review);
    let page = sandbox.read("index.html");
    assert!(
        page.contains("&lt;b&gt;Red")
            && !page.contains("<b>Red")
            && page.contains("The judge is a bot")
    );
    assert!(sandbox.read("tables/sides.csv").contains("\n'=Blue (US),"));
}

#[test]
fn each_of_several_logs_is_reviewed_as_far_as_it_goes() {
    let cut = &LOG[..LOG.find("Turn 1, USSR AR1").unwrap()];
    let wrong = LOG.replace("USSR +4 in Iran [0][4]", "USSR +3 in Iran [0][3]");
    let sandbox = with_logs(&[("a/game.txt", cut), ("b/game.txt", &wrong), ("notes.txt", "hello")]);
    let refusal = errors(
        &mut brink(&sandbox, &["review", "a/game.txt", "notes.txt", "b/game.txt", "--out", "out"]),
        2,
    );
    assert!(refusal.contains("notes.txt:1: this is not a log"), "{refusal}");
    let reviews = &sandbox.json("summary.json")["reviews"];
    assert_eq!([0, 1].map(|at| reviews[at]["rounds"].as_array().unwrap().len()), [4, 4]);
    assert_eq!(
        [&reviews[0]["line"], &reviews[1]["line"], &reviews[1]["winner"]],
        [&json!(null), &json!(24), &json!(null)]
    );
    assert!(
        sandbox.page().contains("href=\"game-2/index.html\"")
            && sandbox.read("game-2/index.html").contains("stops before line 24")
    );
    assert!(sandbox.read("tables/players.csv").contains("\n'=Blue,2,0,0,"));
}

#[test]
fn a_log_that_is_cut_has_half_a_play_unjudged_and_a_forced_result_told() {
    let lost = &LOG[..LOG.find("DEFCON degrades to 1").unwrap()];
    let placing = format!(
        "{}Turn 1, USSR AR1: COMECON*: Place Influence (3 Ops):\nUSSR +1 in Syria [0][2]\n",
        &LOG[..LOG.find("Turn 1, USSR AR1").unwrap()]
    );
    let sandbox = with_logs(&[("half.txt", &placing), ("lost.txt", lost)]);
    let reviews = json(
        &mut brink(&sandbox, &["review", "half.txt", "lost.txt", "--out", "out", "--json"]),
        0,
    );
    assert!(
        reviews[0]["rounds"][4]["plays"][0]["lost"].is_null()
            && reviews[0]["rounds"][4]["played"][0] == "ops comecon",
        "{}",
        reviews[0]
    );
    assert_eq!([&reviews[1]["winner"], &reviews[1]["ending"]], ["us", "defcon"]);
}

#[test]
fn a_hand_is_dealt_to_the_size_that_a_position_gives() {
    let position = "round = 3\nhands.us = ['nato', 'fidel']\ndeal = { us = 3, ussr = 1 }";
    let sandbox =
        with_logs(&[("a.toml", position), ("b.toml", &position.replace("us = 3", "us = 1"))]);
    let dealt = json(&mut brink(&sandbox, &["position", "a.toml", "--json"]), 0);
    assert_eq!(["us", "ussr"].map(|side| dealt["hands"][side].as_array().unwrap().len()), [3, 1]);
    assert!(
        errors(&mut brink(&sandbox, &["position", "b.toml"]), 2)
            .contains("the US is given 2 cards")
    );
}

#[test]
fn a_position_from_a_log_has_only_the_cards_that_are_known() {
    let sandbox = with_logs(&[("game.txt", LOG)]);
    let position =
        json(&mut brink(&sandbox, &["review", "game.txt", "--position", "1:1:us", "--json"]), 0);
    assert_eq!(position["hands"], json!({ "us": ["olympic-games"], "ussr": ["fidel"] }));
    assert_eq!(position["deal"], json!({ "us": 7, "ussr": 6 }));
    assert_eq!(
        [&position["defcon"], &position["vp"], &position["influence"]["iran"]["ussr"]],
        [3, 1, 4]
    );
    sandbox.write(
        "../position.toml",
        &said(&sandbox, &["review", "game.txt", "--position", "1:1:us"]),
    );
    let dealt = json(&mut brink(&sandbox, &["position", "position.toml", "--json"]), 0);
    assert_eq!(["us", "ussr"].map(|side| dealt["hands"][side].as_array().unwrap().len()), [7, 6]);
    sandbox.write(
        "../position.toml",
        &said(&sandbox, &["review", "game.txt", "--position", "1:0:us"]),
    );
    let headline = json(&mut brink(&sandbox, &["position", "position.toml", "--json"]), 0);
    assert_eq!(headline["pending"]["side"], "us");
}
