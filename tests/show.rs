//! `brink show`: playing a stored game again.

use serde_json::Value;

use crate::sandbox::{Sandbox, fails, fingerprints, succeeds, texts};

const STUDY: &str = "players = 'random'\nhandicap.fox = 2\nvariants.far.goal = 25";
const ARM: &str = "far/random/fox+2";

fn sandbox() -> Sandbox {
    Sandbox::after(STUDY, &["--no-report", "--games", "30", "--seed", "9"])
}

#[test]
fn it_reproduces_a_row_from_the_folder_alone() {
    let sandbox = sandbox();
    std::fs::remove_file(sandbox.out().with_file_name("study.toml")).unwrap();
    let (rows, row) = (sandbox.rows(), 30 + 17);
    let shown: Value = serde_json::from_str(&succeeds(sandbox.show(ARM, 17, &["--json"]))).unwrap();
    assert_eq!(shown["fingerprint"].as_i64(), fingerprints(&rows)[row]);
    assert_eq!(shown["winner"].as_str(), texts(&rows, "winner")[row]);
    assert_eq!(shown["agrees"], true);

    let text = succeeds(sandbox.show(ARM, 17, &[]));
    assert!(text.contains("\nSeat 2 ") && text.contains(&shown["fingerprint"].to_string()));
}

#[test]
fn it_explains_a_game_that_went_differently() {
    let sandbox = sandbox();
    let mut run = sandbox.json("run.json");
    run["study"]["seed"] = 10.into();
    sandbox.write("run.json", &run.to_string());
    let output = fails(sandbox.show(ARM, 0, &[]), 1, "signature is unchanged");
    assert!(output.contains("does not match"));

    run["engine"]["signature"] = "0123".into();
    sandbox.write("run.json", &run.to_string());
    fails(sandbox.show(ARM, 0, &[]), 1, "another engine played it");

    run["study"]["seed"] = 9.into();
    sandbox.write("run.json", &run.to_string());
    let output = succeeds(sandbox.show(ARM, 0, &[]));
    assert!(output.contains("This matches") && output.contains("with signature 0123"));
}

#[test]
fn it_refuses_a_game_that_the_study_does_not_have() {
    let sandbox = sandbox();
    fails(sandbox.show("far/random/fox+3", 0, &[]), 2, "did you mean `far/random/fox+2`?");
    fails(sandbox.show(ARM, 30, &[]), 2, "from 0 to 29");
    fails(Sandbox::new().show(ARM, 0, &[]), 2, "not a results folder");
}
