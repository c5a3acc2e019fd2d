//! Editing a study and running it again: only what is new is played, and nothing is lost.

use std::sync::atomic::Ordering;

use crate::games::race::STARTED;
use brink::api::Error;
use brink::cli::Problem;

use crate::sandbox::{Sandbox, fails, succeeds};

/// Runs each study in turn in one folder. It must play this many games, and leave what a first run would.
fn check(counter: usize, edits: &[(&str, u64)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for &(study, expected) in edits {
        let study = format!("rules.counter = {counter}\n{study}");
        let first_run = Sandbox::after(&study, &["--no-report"]).contents();
        STARTED[counter].store(0, Ordering::Relaxed);
        succeeds(sandbox.run(&study, &["--no-report"]));
        assert_eq!(STARTED[counter].load(Ordering::Relaxed), expected, "{study}");
        assert!(sandbox.contents() == first_run, "{study}");
        succeeds(sandbox.verify());
    }
    sandbox
}

#[test]
fn more_games_and_new_arms_are_all_that_is_played() {
    check(
        1,
        &[
            ("games = 20", 20),
            ("games = 20\ntitle = 'Again'\nmargin = 0.1", 0),
            ("games = 300", 280),
            ("games = 300\nhandicap.fox = [0, 1]", 300),
            ("games = 310\nhandicap.fox = [1, 0]\n[variants.same]", 20 + 620),
        ],
    );
}

#[test]
fn a_changed_arm_is_set_aside_and_comes_back() {
    let first = "games = 30\nvariants.far.goal = 30";
    let sandbox = check(
        2,
        &[
            (first, 60),
            ("games = 30\nvariants.far.goal = 31", 30),
            ("games = 30", 0),
            ("games = 30\nvariants.far.goal = 30\nseed = 2", 60),
            ("games = 30\nvariants.far.goal = 30\nplayers = 'walker'", 60),
            (first, 0),
            ("games = 30\nvariants.far.goal = 31", 0),
        ],
    );
    succeeds(sandbox.run("game = 'duel'\ngames = 7", &["--no-report"]));
    succeeds(sandbox.run(&format!("rules.counter = 2\n{first}"), &["--no-report"]));
    assert_eq!((STARTED[2].load(Ordering::Relaxed), sandbox.rows().height()), (0, 60));

    succeeds(sandbox.run(&format!("rules.counter = 2\n{first}"), &["--no-report", "--fresh"]));
    assert_eq!((STARTED[2].load(Ordering::Relaxed), sandbox.files("aside/games").len()), (60, 0));
}

#[test]
fn a_new_name_or_a_new_seat_only_rewrites_the_rows() {
    let sandbox = check(
        3,
        &[
            ("games = 30\nvariants.far.goal = 30", 60),
            ("games = 30\nvariants.distant.goal = 30", 0),
            ("games = 30\nvariants.distant.goal = 30\nvariants.pair.two_seats = true", 30),
        ],
    );
    assert!(sandbox.files("aside/games").is_empty(), "no game is kept twice");
}

/// Sums cannot be cut in two, so the games of a batch that stay are counted again.
#[test]
fn fewer_games_keep_their_rows_and_the_rest_come_back() {
    check(
        4,
        &[("games = 300", 300), ("games = 400", 100), ("games = 310", 10), ("games = 400", 0)],
    );
}

#[test]
fn a_folder_goes_on_from_its_own_record() {
    let sandbox = Sandbox::after("games = 5", &["--no-report", "--games", "600", "--seed", "4"]);
    let whole = sandbox.contents();
    std::fs::remove_file(&sandbox.files("games")[0]).unwrap();
    let record = sandbox.out().join("run.json");
    succeeds(crate::sandbox::brink(&["run", record.to_str().unwrap(), "--no-report", "--quiet"]));
    assert!(sandbox.contents() == whole);
}

#[test]
fn stored_failures_still_fail_the_command_and_name_one() {
    let (sandbox, study) = (Sandbox::new(), "games = 60\nrules.faulty = true");
    let first = (0..).find(|&deal| brink_kernel::Chance::new(1, deal).roll(0, 3, 6) == 0).unwrap();
    for options in [&["--no-report"][..], &["--no-report"], &[]] {
        let outcome = sandbox.run(study, options);
        let Some(Problem::Command(Error::Failed(failure))) = &outcome.problem else {
            panic!("{outcome:?}")
        };
        assert!(
            failure
                .help()
                .unwrap()
                .contains(&format!("--arm baseline/standard/none --deal {first}`"))
        );
        fails(outcome, 1, "of the games failed");
    }
}
