//! `brink plan`: what it says of a study, without running it.

use brink::cli::Outcome;

use crate::sandbox::{Sandbox, brink, fails, succeeds};

fn plan(study: &str, options: &[&str]) -> Outcome {
    let sandbox = Sandbox::new();
    sandbox.write("study.toml", study);
    brink(&[&["plan", sandbox.out().join("study.toml").to_str().unwrap()], options].concat())
}

fn has_row(output: &str, row: &str) -> bool {
    output.lines().any(|line| line.split_whitespace().eq(row.split_whitespace()))
}

#[test]
fn it_lists_the_arms_with_their_precision_and_the_time() {
    let study = "players = ['standard', { between = ['walker', 'walker', 'walker'], games = 96 }]";
    let output = succeeds(plan(study, &[]));
    assert!(output.contains("10,096 games of Race in 2 arms"), "{output}");
    assert!(has_row(&output, "baseline/standard/none 10,000 ±1.0 ±1.4"), "{output}");
    assert!(has_row(&output, "baseline/walker/none 96 ±9.8 ±13.9"), "{output}");
    assert!(output.contains("Likely time to play: "), "{output}");
}

#[test]
fn a_vast_study_is_only_sampled() {
    let study = format!("sweeps.goal = {{ key = 'goal', values = {:?} }}", Vec::from_iter(1..=200));
    let output = succeeds(plan(&study, &["--games", "40M"]));
    assert!(has_row(&output, "goal-200/standard/none 40,000,000 ±0.015 ±0.022"), "{output}");
    assert!(output.contains("Likely time to play: about "), "{output}");
}

#[test]
fn it_refuses_what_a_run_would_and_tells_of_a_game_that_fails() {
    fails(plan("\nrules.gaol = 3", &[]), 2, "study.toml:2:7");
    fails(plan("", &["--games", "0"]), 2, "from 1 to");
    let output = fails(plan("rules.faulty = true", &[]), 1, "failed in the sample");
    assert!(output.contains("baseline/standard/none"));
}

#[test]
fn it_times_the_threads_that_a_run_would_be_given() {
    let output = succeeds(plan("games = 10", &["--threads", "3"]));
    assert!(output.ends_with(" on 3 threads\n"), "{output}");
    assert_eq!(plan("", &["--threads", "0"]).status(), 2);
}
