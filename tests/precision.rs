//! A study that stops once its intervals are narrow enough.

use crate::sandbox::{Sandbox, fails, fingerprints, succeeds};

fn games(sandbox: &Sandbox) -> Vec<u64> {
    let summary = sandbox.json("summary.json");
    assert_eq!(summary["complete"], true);
    summary["arms"].as_array().unwrap().iter().map(|arm| arm["games"].as_u64().unwrap()).collect()
}

/// A score of p is within ±e after about 1.96² p (1 − p) / e² games: for e = 0.01, that is 2,665 at 92.5% and
/// 5,546 at 82.5%. The same deals without a precision show that one block fewer would not have done.
#[test]
fn every_arm_stops_at_the_first_block_that_is_enough_for_all_on_any_number_of_threads() {
    let study = "game = 'duel'\ngames = '1M'\nrules.lean = 50\nvariants.closer.lean = 40";
    let [one, three] = ["1", "3"].map(|threads| {
        Sandbox::after(&format!("precision = 0.01\n{study}"), &["--threads", threads])
    });
    let stop = games(&one)[0];
    assert!(
        games(&one) == [stop; 2] && stop.is_multiple_of(256) && stop.abs_diff(5546) < 600,
        "{stop}"
    );
    assert_eq!(fingerprints(&one.rows()), fingerprints(&three.rows()));

    let widest = |sandbox: &Sandbox| {
        let score = &sandbox.json("summary.json")["arms"][1]["score"]["us"];
        score["high"].as_f64().unwrap() - score["low"].as_f64().unwrap()
    };
    let sooner = Sandbox::after(study, &["--games", &(stop - 256).to_string()]);
    assert!(widest(&one) <= 0.02 && widest(&sooner) > 0.02);
}

#[test]
fn an_arm_at_its_ceiling_holds_up_no_other_and_the_report_says_so() {
    let sandbox = Sandbox::after(
        "game = 'duel'\nprecision = 0.03\nrules.lean = 90\nplayers = ['standard', { us = 'random', ussr = 'standard', games = 20 }]",
        &[],
    );
    assert_eq!(games(&sandbox), [256, 20]);
    assert!(sandbox.page().contains("within 3 percentage points, and 1 score fell short of that"));
}

#[test]
fn it_stops_at_the_same_block_whatever_the_folder_held() {
    let (sandbox, precise) =
        (Sandbox::new(), "precision = 0.03\nplayers = 'walker'\nhandicap.fox = 3");
    let unbroken = Sandbox::after(precise, &["--no-report"]).contents();
    assert!((256..1280).contains(&unbroken.0.len()), "it stops before its ceiling");
    for games in ["100", "3000"] {
        succeeds(sandbox.run(
            "players = 'walker'\nhandicap.fox = 3",
            &["--no-report", "--fresh", "--games", games],
        ));
        for _ in 0..2 {
            succeeds(sandbox.run(precise, &["--no-report"]));
            assert!(sandbox.contents() == unbroken);
            succeeds(sandbox.verify());
        }
    }
    fails(sandbox.run(precise, &["--shard", "1/2"]), 2, "cannot be played in shards");
    fails(sandbox.run("precision = 1", &[]), 2, "one point is 0.01");
}
