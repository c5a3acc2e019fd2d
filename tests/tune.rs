//! `brink tune`: the file that it writes, and the files that it leaves alone.

use std::fs;

use crate::process::brink;
use crate::sandbox::Sandbox;

/// Games of one turn, so that a fit is quick.
const STUDY: &str = "rules.turns = 1\nplayers = { between = ['mine', 'standard'] }\n";

/// The exit status of a small fit, and all that it printed.
fn tune(sandbox: &Sandbox, out: &str, more: &[&str]) -> (i32, String) {
    sandbox.write("../fit.toml", "rules.turns = 1");
    let arguments = [&["tune", "fit.toml", "--out", out, "--games", "256"], more].concat();
    let output = brink(sandbox, &arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn a_study_can_seat_the_weights_that_a_fit_writes() {
    let sandbox = Sandbox::new();
    let (status, said) = tune(&sandbox, "mine.toml", &[]);
    assert!(
        status == 0 && said.contains("After 256 games") && said.contains("Learning from 256 games"),
        "{said}"
    );
    assert!(!sandbox.out().join("../mine.toml.checkpoint").exists());
    assert!(
        sandbox
            .read("../mine.toml")
            .starts_with("# Written by `brink tune fit.toml --games 256 --seed 1`")
    );

    let run = |policy: &str| {
        sandbox.write(
            "../study.toml",
            &format!("games = 2\n{STUDY}policies.mine = {{ weights = 'mine.toml', {policy} }}"),
        );
        let output = brink(&sandbox, &["run", "study.toml", "--out", "out", "--no-report"])
            .output()
            .unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    assert_eq!(run("base = 'expert', simulations = 4").0, 0);
    assert_eq!(sandbox.rows().height(), 4);
    let (status, said) = run("base = 'standard'");
    assert!(
        status == 0 && said.contains("Found 4 games that the study no longer asks for"),
        "{said}"
    );
}

#[test]
fn a_fit_replaces_nothing_without_being_told_to() {
    let sandbox = Sandbox::new();
    assert_eq!(tune(&sandbox, "mine.toml", &["--quiet"]).0, 0);
    sandbox.write("../notes.txt", "mine");
    sandbox.write("../other.toml.checkpoint", "mine too");
    sandbox.write("../stale.toml.checkpoint", "Brink's checkpoint of a fit\nof some other study");
    let weights = sandbox.read("../mine.toml");
    for (out, more, cause) in [
        ("mine.toml", "--quiet", "holds weights already"),
        ("notes.txt", "--fresh", "is not a file of weights"),
        ("other.toml", "--fresh", "is in the way"),
        ("stale.toml", "--quiet", "another fit"),
        ("new.toml", "--from=fit.toml", "not a file of weights"),
    ] {
        let (status, said) = tune(&sandbox, out, &[more]);
        assert!(status == 2 && said.contains(cause), "{out}: {said}");
    }
    assert!(sandbox.read("../mine.toml") == weights);
    assert_eq!(
        sandbox.read("../notes.txt") + &sandbox.read("../other.toml.checkpoint"),
        "minemine too"
    );
    assert_eq!(tune(&sandbox, "stale.toml", &["--fresh", "--against-start"]).0, 0);
    assert!(fs::exists(sandbox.out().join("../stale.toml")).unwrap());
}

#[test]
fn a_fit_from_nothing_that_never_wins_writes_nothing() {
    let sandbox = Sandbox::new();
    let (status, said) = tune(&sandbox, "mine.toml", &["--from-scratch"]);
    assert!(status == 1 && said.contains("no weights beat `novice`"), "{said}");
    assert!(!sandbox.out().join("../mine.toml").exists());
}
