//! The report on unequal players, in games whose true odds are known.

use serde_json::json;

use crate::process::{brink, errors};
use crate::report::{assert_finds, duel, sections};
use crate::sandbox::Sandbox;

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

#[test]
fn it_rates_them_and_sets_the_match_ups_beside_the_ratings() {
    let sandbox = duel("games = 6000\nplayers = { between = ['random', 'standard'] }");
    let summary = sandbox.json("summary.json");
    let (ratings, pair) = (&summary["ratings"][0], &summary["head_to_head"][0]);
    assert_eq!([&ratings["players"][0]["player"], &ratings["anchor"]], ["standard", "random"]);
    // The US scores 62.5% with the stronger player, and 22.5% with the weaker.
    assert_finds(&ratings["players"][0]["rating"], (elo(0.625) - elo(0.225)) / 2.0, 15.0);
    assert_finds(&ratings["side"], (elo(0.625) + elo(0.225)) / 2.0, 20.0);
    assert!(ratings["handicap"].is_null());
    assert_eq!(ratings["match_ups"][0]["arm"], "baseline/random-v-standard/none");
    assert_finds(&ratings["match_ups"][0]["score"], 0.225, 0.03);
    assert_eq!([&pair["player"], &pair["against"]], ["standard", "random"]);
    assert_finds(pair, 0.7, 0.02);

    assert!(sandbox.page().contains("“standard” is stronger than “random”."));
    assert_eq!(sections(&sandbox).join(" "), "ratings scores course provenance");
    assert!(summary["evening"][0]["reason"].as_str().unwrap().contains("Only one handicap"));
}

#[test]
fn each_seating_gets_the_handicap_that_evens_it_or_a_reason() {
    let sandbox = duel(
        "games = 3000
         players = { between = ['standard', 'random'] }
         handicap = { us = [0, 4], ussr = 8 }",
    );
    let (summary, page) = (sandbox.json("summary.json"), sandbox.page());
    let (found, missed) = (&summary["evening"][0], &summary["evening"][1]);
    assert_finds(found, (7.5 - 20.0) / 3.0, 1.5);
    assert_eq!([&found["players"], &found["given_to"]], ["standard-v-random", "random"]);
    let amount = -found["estimate"].as_f64().unwrap();
    assert!(page.contains(&format!("“random” as the USSR are even at USSR +{amount:.1} (")));

    // It would take US +9.2.
    assert_eq!([&missed["estimate"], &missed["given_to"]], [&json!(null); 2]);
    assert!(missed["reason"].as_str().unwrap().contains("add handicaps from US +5 onward"));
    assert!(page.contains(
        "No handicap tried evens the bots “random” as the US and “standard” as the USSR."
    ));
}

#[test]
fn it_gives_no_rating_that_the_games_cannot_carry() {
    let one_seating = duel("games = 300\nplayers = { us = 'standard', ussr = 'random' }");
    let unknown = json!({ "estimate": null, "low": null, "high": null });
    assert_eq!(one_seating.json("summary.json")["ratings"][0]["players"][0]["lead"], unknown);
    let page = one_seating.page();
    assert!(page.contains("The US is ahead in") && !page.contains("is stronger"));

    // The stronger player wins every game as the US.
    let perfect =
        duel("games = 300\nrules.lean = 40\nplayers = { between = ['standard', 'random'] }");
    let lead = &perfect.json("summary.json")["ratings"][0]["players"][0]["lead"];
    assert!(lead["estimate"].is_null() && lead["high"].is_null() && lead["low"].is_f64(), "{lead}");
    assert!(perfect.page().contains(">at least "));

    let strangers = duel("games = 5\nplayers = ['standard', 'random']");
    assert_eq!(strangers.json("summary.json")["ratings"], json!([]));
    for sandbox in [one_seating, perfect] {
        assert!(sections(&sandbox).contains(&"ratings".to_owned()));
    }
}

#[test]
fn ways_to_play_one_side_are_ranked_by_that_sides_score() {
    let sandbox = Sandbox::new();
    let study = "games = 40\npolicies.aimless.base = 'random'
        players = ['random', { us = 'random', ussr = 'novice' }, { us = 'random', ussr = 'aimless' }]";
    sandbox.write("../study.toml", study);
    errors(&mut brink(&sandbox, &["run", "study.toml", "--out", "out"]), 0);
    assert!(
        sandbox
            .read("summary.md")
            .contains("“novice” is the best of 3 ways for a bot to play the USSR.")
    );
    assert!(sandbox.read("tables/options.csv").lines().nth(1).unwrap().starts_with("novice,"));
    let options = &sandbox.json("summary.json")["options"];
    assert_eq!([&options[0]["player"], &options[0]["side"]], ["novice", "ussr"]);
    assert_eq!(options[0]["over_first"]["verdict"], "helps");
    assert!(options[0]["over_best"].is_null() && options[2]["over_best"]["verdict"] == "hurts");
}
