//! Handicaps for which the board may have no room.

use serde_json::json;

use crate::inert::report;
use crate::policies::run;
use crate::process::{brink, errors};
use crate::sandbox::Sandbox;

#[test]
fn a_handicap_that_no_set_up_has_room_for_is_refused() {
    // The cap leaves the USSR room for 2 in East Germany, 5 in Finland, 4 in Iraq, 3 in Syria and 2 in North Korea.
    // Its set-up can open 5 in Austria and 4 in each of five others, and the US's 7 in Finland would add as many.
    let sandbox = Sandbox::new();
    for (rules, most) in [
        ("", 16 + 25 + 7),
        ("setup = { ussr.influence = 0, us.influence = 0 }", 16),
        ("setup = { ussr.influence = 1, handicap_cap_counts_foe = false }", 16 + 5),
    ] {
        let study = format!("handicap.ussr = [\n{most},\n{}]\n[rules]\n{rules}", most + 1);
        let message = errors(&mut run(&sandbox, &study), 2);
        let cause = format!("no game has room for more than `ussr+{most}`");
        assert!(message.contains(&cause) && message.contains("study.toml:3:1"), "{message}");
    }
}

#[test]
fn no_figure_is_given_under_a_handicap_that_was_not_placed() {
    // Six points fill Poland past its cap of 5, which leaves the room of 16 that the USSR starts with.
    let sandbox = Sandbox::new();
    let (printed, summary) = report(
        &sandbox,
        "games = 5
         players = 'fixed'
         handicap.ussr = [16, 19]
         rules.turns = 1
         policies.fixed = { base = 'random', setup = { ussr.poland = 6, us.italy = 7 } }",
    );
    let unplaced = sandbox.rows().column("unplaced_handicap").unwrap().i32().unwrap().to_vec();
    assert_eq!(unplaced, [[Some(3); 5], [Some(0); 5]].concat());

    let (short, whole) = (&summary["arms"][0], &summary["arms"][1]);
    assert_eq!(short["shortfall"], json!({ "games": 5, "out_of": 5, "least_placed": 16 }));
    assert!(short["score"]["us"]["estimate"].is_null());
    assert!(whole["shortfall"].is_null() && whole["score"]["us"]["estimate"].is_number());
    assert_eq!(summary["complete"], true);
    assert!(printed.contains("ussr+19 it fell short in 5 of 5 games"), "{printed}");
    assert!(!printed.contains("USSR +19"), "{printed}");
}

#[test]
fn a_study_whose_every_handicap_fell_short_can_be_reported_again() {
    let sandbox = Sandbox::new();
    let study = "games = 3\nplayers = 'random'\nhandicap.ussr = 48\nrules.turns = 1";
    assert!(report(&sandbox, study).0.contains("No figure is given for 1 arm"));
    errors(&mut brink(&sandbox, &["run", "study.toml", "--out", "out"]), 0);
}

#[test]
fn a_side_that_may_stop_and_does_has_not_fallen_short() {
    let study = "games = 20\nplayers = 'random'\nhandicap.us = 6\nrules = { turns = 1, setup.handicap_may_stop = true }";
    assert!(report(&Sandbox::new(), study).1["arms"][0]["shortfall"].is_null());
}
