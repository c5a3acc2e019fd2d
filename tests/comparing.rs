//! `brink-report A B`.

use std::fs;

use brink::cli::Outcome;
use serde_json::json;

use crate::report::{assert_finds, duel, sections};
use crate::sandbox::{Sandbox, fails, succeeds};

/// The comparison goes where a third sandbox's results would.
fn compare(first: &Sandbox, second: &Sandbox) -> (Sandbox, Outcome) {
    let sandbox = Sandbox::new();
    let outcome = crate::sandbox::compare([&first.out(), &second.out()], Some(&sandbox.out()));
    (sandbox, outcome)
}

#[test]
fn it_finds_what_was_changed_and_what_that_does() {
    let first = duel("games = 8000\nhandicap.us = [0, 3, 6]");
    let second = duel("games = 6000\nhandicap = { us = [0, 3, 6], ussr = 3 }\nrules.lean = 6");
    let before = first.read("summary.json");
    let (sandbox, outcome) = compare(&first, &second);
    assert!(succeeds(outcome).contains("The US does better in “second” than in “first”."));
    let summary = sandbox.json("summary.json");
    assert_eq!(summary["effects"].as_array().unwrap().len(), 3);
    assert_finds(&summary["variants"][0], 0.06, 0.03);
    assert_finds(&summary["variants"][0]["worth"], 2.0, 1.2);
    let differences = summary["differences"].as_array().unwrap();
    for (setting, value) in
        [("Rules of “baseline”", "lean = 6"), ("Arms not in the other", "baseline/standard/ussr+3")]
    {
        assert!(
            differences.contains(&json!({ "setting": setting, "values": ["–", value] })),
            "{differences:?}"
        );
    }
    assert_eq!(sections(&sandbox).join(" "), "runs results");
    assert_eq!(first.read("summary.json"), before);
}

#[test]
fn it_says_when_the_games_are_the_same_and_compares_single_seatings_of_other_players() {
    let [one, again, other] = ["'standard'", "'standard'", "{ us = 'standard', ussr = 'random' }"]
        .map(|players| duel(&format!("games = 900\nplayers = {players}")));
    assert!(succeeds(compare(&one, &again).1).contains("The two runs played the same games."));
    assert_finds(&compare(&one, &other).0.json("summary.json")["effects"][0], 0.2, 0.1);
}

#[test]
fn it_refuses_unlike_runs_and_writes_over_nothing() {
    let (one, other) = (duel("games = 5"), duel("games = 5\nhandicap.us = 1"));
    fails(compare(&one, &other).1, 2, "no arm with the same");
    fails(compare(&one, &Sandbox::after("games = 5", &[])).1, 2, "one is of Duel");
    fails(compare(&one, &Sandbox::new()).1, 2, "out");
    fails(
        crate::sandbox::compare([&one.out(); 2].map(|dir| &**dir), Some(&other.out())),
        2,
        "is a results folder",
    );

    let mine = Sandbox::new();
    mine.write("index.html", "mine");
    fails(
        crate::sandbox::compare([&one.out(); 2].map(|dir| &**dir), Some(&mine.out())),
        2,
        "is in the way",
    );
    assert_eq!(fs::read_dir(mine.out()).unwrap().count(), 1);
}

#[test]
fn what_both_runs_measured_of_luck_is_set_side_by_side() {
    let [one, other] =
        [0, 90].map(|lean| duel(&format!("games = 200\nmeasure.luck = true\nrules.lean = {lean}")));
    let (sandbox, _) = compare(&one, &other);
    assert_eq!(sandbox.json("summary.json")["effects"].as_array().unwrap().len(), 1);
    // New dice change about half of the even game's results, and none of the hopeless one's.
    let luck = sandbox.read("tables/luck.csv");
    let dice: Vec<_> =
        luck.lines().find(|line| line.contains(",dice,")).unwrap().split(',').collect();
    assert!((dice[2].parse::<f64>().unwrap() - 0.5).abs() < 0.1 && dice[5] == "0", "{luck}");
}
