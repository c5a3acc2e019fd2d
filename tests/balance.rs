//! `brink balance`, on a game whose true odds are known.

use std::fs;

use brink::cli::Outcome;
use serde_json::json;

use crate::report::assert_finds;
use crate::sandbox::{Sandbox, brink, fails, succeeds};

/// The US scores 34.5%. Of the game's 200 small changes, only `nudges.200` evens that.
const PLANTED: &str = "game = 'fitted-duel'\ngames = 500\nrules = { lean = -8, spread = 5 }";

fn balance(sandbox: &Sandbox, study: &str, options: &[&str]) -> Outcome {
    let (file, out) = (sandbox.out().with_file_name("study.toml"), sandbox.out());
    fs::write(&file, study).unwrap();
    brink(
        &[&["balance", file.to_str().unwrap(), "--quiet", "--out", out.to_str().unwrap()], options]
            .concat(),
    )
}

#[test]
fn it_finds_a_planted_remedy_in_19_of_20_seeds() {
    let finds = |seed: &u64| {
        let sandbox = Sandbox::new();
        succeeds(balance(&sandbox, PLANTED, &["--seed", &seed.to_string(), "--games", "2000"]));
        let best = &sandbox.json("summary.json")["balance"][0];
        best["change"] == "nudges.200 = 15" && best["recommended"] == true
    };
    assert!((1..=20).filter(finds).count() >= 19);
}

#[test]
fn its_lines_can_be_pasted_and_give_the_score_that_it_reports() {
    let sandbox = Sandbox::new();
    let output = succeeds(balance(&sandbox, PLANTED, &["--games", "2000"]));
    assert!(output.contains("\nnudges.200 = 15\n") && output.contains("“Nudge 200”"), "{output}");
    let summary = sandbox.json("summary.json");
    let best = &summary["balance"][0];
    assert_finds(&best["score"]["us"], 0.495, 0.06);
    assert_eq!(summary["balance"].as_array().unwrap().len(), 5);

    let pasted = Sandbox::after(
        &format!("{PLANTED}\n[variants.mine]\n{}", best["change"].as_str().unwrap()),
        &["--games", "2000"],
    );
    assert_eq!(pasted.json("summary.json")["arms"][1]["score"], best["score"]);
}

#[test]
fn a_studys_own_variants_sweeps_and_handicaps_are_its_candidates() {
    let sandbox = Sandbox::new();
    let study = "game = 'fitted-duel'\ngames = 10_000\nhandicap.us = [0, 7]
                 variants.far = { lean = 30, handicap.us = 0 }
                 variants.long-way = { nudges = { a = 3, b = 2, c = 2 }, handicap.us = 0 }
                 sweeps.tilt = { key = 'lean', values = [-9, -4, 2, 8, 13, 20], handicap.us = 0 }";
    succeeds(balance(&sandbox, study, &[]));
    let summary = sandbox.json("summary.json");
    let finalists = summary["balance"].as_array().unwrap();
    // Both are half a point from even, and one is the smaller change.
    let mut best = [0, 1]
        .map(|at| (finalists[at]["variant"].as_str().unwrap(), &finalists[at]["recommended"]));
    best.sort_by_key(|(name, _)| *name);
    assert_eq!(best, [("long-way", &json!(false)), ("tilt-8", &json!(true))]);
    let race = sandbox.json("race.json");
    let changes = Vec::from_iter(
        race["entrants"].as_array().unwrap().iter().map(|of| of["change"].as_str().unwrap()),
    );
    assert_eq!((changes.len(), changes[0]), (9, "handicap.us = 7"));
}

#[test]
fn a_handicap_that_changes_sides_counts_both_ways() {
    let (sandbox, study) = (
        Sandbox::new(),
        "game = 'fitted-duel'\ngames = 50\nhandicap.us = 1\nvariants.a = { lean = 5, handicap.ussr = 2 }",
    );
    succeeds(balance(&sandbox, study, &[]));
    assert_eq!(sandbox.json("race.json")["entrants"][0]["size"], 4);
}

#[test]
fn an_even_game_is_left_alone() {
    let study = "game = 'fitted-duel'\ngames = 5_000\nhandicap.us = 1\nrules.lean = 4\nvariants = { a.lean = 5, b.lean = 9 }";
    let output = succeeds(balance(&Sandbox::new(), study, &[]));
    assert!(output.contains("already even"), "{output}");
}

#[test]
fn it_says_whether_other_handicaps_were_raced() {
    let says_not = |handicaps: &str| {
        let sandbox = Sandbox::new();
        succeeds(balance(&sandbox, &format!("{PLANTED}\nhandicap.us = {handicaps}"), &[]));
        sandbox.read("index.html").contains("Other handicaps were not among them.")
    };
    assert!(says_not("0") && !says_not("[0, 1, 2, 3, 4, 5, 6, 7, 8]"));
}

#[test]
fn it_goes_on_from_where_it_stopped_and_ends_the_same_on_any_threads() {
    let [whole, stopped] = [(); 2].map(|()| Sandbox::new());
    succeeds(balance(&whole, PLANTED, &["--threads", "1"]));
    succeeds(balance(&stopped, PLANTED, &["--threads", "3"]));
    assert_eq!(whole.read("race.json"), stopped.read("race.json"));

    // This is the race as it stood before its first game, but for one entrant that has played and surely won.
    let mut race = stopped.json("race.json");
    (race["rounds"], race["finals"]) = (json!(0), json!(null));
    for entrant in race["entrants"].as_array_mut().unwrap() {
        (entrant["is_racing"], entrant["rounds"], entrant["games"], entrant["points"]) =
            (json!(true), json!(0), json!(0), json!([]));
    }
    let entrant = &mut race["entrants"][8];
    (entrant["rounds"], entrant["games"], entrant["points"]) =
        (json!(1), json!(1_000_000), json!([500_000_000_000_u64, 500_000_000_000_u64]));
    stopped.write("race.json", &race.to_string());
    assert!(succeeds(balance(&stopped, PLANTED, &[])).contains("nudges.9 = -4"));
}

#[test]
fn the_record_of_another_race_is_set_aside_and_a_plain_run_claims_no_race() {
    let sandbox = Sandbox::new();
    succeeds(balance(&sandbox, PLANTED, &[]));
    let first = sandbox.read("race.json");
    succeeds(balance(&sandbox, PLANTED, &["--seed", "2"]));
    assert_eq!(sandbox.read("aside/files-1/race.json"), first);
    succeeds(sandbox.run(PLANTED, &[]));
    assert_eq!(sandbox.json("summary.json")["balance"], json!([]));
}

#[test]
fn a_study_with_nothing_to_try_is_refused() {
    fails(balance(&Sandbox::new(), "game = 'duel'", &[]), 2, "no changes to try");
}

#[test]
fn the_record_of_a_races_finalists_is_not_raced_again() {
    let sandbox = Sandbox::new();
    succeeds(balance(&sandbox, PLANTED, &["--games", "20"]));
    let (record, before) = (sandbox.out().join("run.json"), sandbox.read("run.json"));
    fails(brink(&["balance", record.to_str().unwrap()]), 2, "the record of a race's finalists");
    assert_eq!(sandbox.read("run.json"), before);
}
