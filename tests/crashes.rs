//! However a run is stopped, the same command ends with the rows of an unbroken one.

use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, thread};

use brink_dataset::Results;
use brink_kernel::Stream;

use crate::faults::with_disk_full_after;
use crate::sandbox::{Sandbox, brink, succeeds};

/// Whatever has just happened, every file that a reader would find is whole and of the recorded study.
fn assert_sound(sandbox: &Sandbox) -> u64 {
    let Ok(results) = Results::open(&sandbox.out()) else { return 0 };
    let inventory = results.verify().unwrap();
    assert_eq!(inventory.faults, []);
    inventory.games
}

/// The edit makes the run delete a report, move batches aside and back, copy part of one, and add its own.
#[test]
fn each_step_that_changes_the_disk_may_fail() {
    let earlier =
        ["games = 6\nseed = 2", "games = 9\nvariants.near.goal = 9\nseed = 2", "games = 4"];
    let (before, study) = (Sandbox::new(), "games = 12\nseed = 2");
    for (study, options) in earlier.into_iter().zip([&["--no-report"][..], &["--no-report"], &[]]) {
        succeeds(before.run(study, options));
    }
    let unbroken = Sandbox::after(study, &["--no-report"]).contents();
    for (start, least_steps) in [(None, 20), (Some(before), 50)] {
        let steps = (0..).take_while(|&steps| {
            let sandbox = Sandbox::new();
            start.iter().for_each(|start| sandbox.copy_in(&start.out()));
            let outcome = with_disk_full_after(steps, || sandbox.run(study, &["--no-report"]));
            assert_sound(&sandbox);
            succeeds(sandbox.run(study, &["--no-report"]));
            assert!(sandbox.contents() == unbroken, "after step {steps}");
            if start.is_some() {
                assert_eq!(rows_aside(&sandbox, "near/standard/none"), 9, "after step {steps}");
            }
            let message = outcome.problem.as_ref().map(ToString::to_string);
            assert!(
                message.as_ref().is_none_or(|text| text.contains("no storage space")),
                "{message:?}"
            );
            outcome.status() == 1
        });
        assert!(steps.count() >= least_steps);
    }
}

fn rows_aside(sandbox: &Sandbox, arm: &str) -> usize {
    let rows = sandbox.parquet("aside/games");
    crate::sandbox::texts(&rows, "arm").into_iter().filter(|&name| name == Some(arm)).count()
}

#[test]
fn a_report_that_could_not_be_finished_is_replaced() {
    let sandbox = Sandbox::after("game = 'duel'\ngames = 3", &[]);
    let (page, files) = (sandbox.read("index.html"), sandbox.files(""));
    let report = [("index.html", "new"), ("tables/new.csv", "1")];
    let report = report.map(|(name, text)| (name.to_owned(), text.as_bytes().to_vec()));
    let results = Results::open(&sandbox.out()).unwrap();
    let steps = (0..).take_while(|&steps| {
        results.replace_report(&report[..1]).unwrap();
        with_disk_full_after(steps, || results.replace_report(&report)).is_err()
    });
    assert!(steps.count() >= 17);
    succeeds(sandbox.report());
    assert_eq!((sandbox.read("index.html"), sandbox.files("")), (page, files));
}

/// The test starts its own binary again as the victim, with the command line in this variable.
const VICTIM: &str = "BRINK_TEST_VICTIM";

#[test]
fn a_run_may_be_killed_at_any_moment() {
    if let Ok(line) = env::var(VICTIM) {
        succeeds(brink(&line.split('\n').collect::<Vec<_>>()));
        return;
    }
    let study = "games = 70_000\nhandicap.fox = [0, 1]\nrules.turns = 2";
    let begun = Instant::now();
    let unbroken = Sandbox::after(study, &["--no-report"]);
    let (time, luck) = (begun.elapsed(), &mut Stream::new(std::process::id().into()));
    let sandbox = Sandbox::new();
    sandbox.write("../study.toml", study);
    let (out, file) = (sandbox.out(), sandbox.out().join("../study.toml"));
    let line = format!("run\n{}\n--out\n{}\n--no-report", file.display(), out.display());
    let (mut kills, mut stored) = (0, 0);
    while kills < 20 {
        let mut victim = Command::new(env::current_exe().unwrap());
        victim.args(["--exact", "crashes::a_run_may_be_killed_at_any_moment"]).env(VICTIM, &line);
        let mut victim = victim.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        thread::sleep(time.mul_f64(luck.below(1000) as f64 / 1500.0));
        victim.kill().unwrap();
        kills += u32::from(!victim.wait().unwrap().success());
        let before = std::mem::replace(&mut stored, assert_sound(&sandbox));
        assert!(stored >= before, "stored games were lost");
        // A run that has finished cannot be killed, so it is checked and begun again.
        if stored == 140_000 || kills == 20 {
            succeeds(sandbox.run(study, &["--no-report"]));
            assert!(totals(&sandbox) == totals(&unbroken));
            assert_eq!(sandbox.files("").len(), unbroken.files("").len(), "no file is left over");
            std::fs::remove_dir_all(&out).unwrap();
            stored = 0;
        }
    }
}

/// As [`Sandbox::contents`], but quick enough for many rows.
fn totals(sandbox: &Sandbox) -> impl PartialEq + use<> {
    let (results, mut games) = (Results::open(&sandbox.out()).unwrap(), Vec::new());
    results.for_each_game(|game| games.push(game)).unwrap();
    games.sort_by_key(|game| (game.arm, game.deal));
    let mut sums = std::collections::BTreeMap::<_, i64>::new();
    let add = |sum: brink_dataset::StoredSum| {
        let key = format!("{:?}", (sum.arm, sum.item, sum.turn, sum.side, sum.measure));
        *sums.entry(key).or_default() += sum.value;
    };
    results.for_each_sum(add).unwrap();
    (games, sums)
}

/// An `expert` with so many simulations takes minutes over one game.
#[cfg(unix)]
#[test]
fn ctrl_c_waits_for_no_game_keeps_those_played_and_says_how_to_go_on() {
    let sandbox = Sandbox::new();
    let study = "games = 100\nplayers = ['random', 'slow']\npolicies.slow = { base = 'expert', simulations = 100_000 }";
    sandbox.write("study.toml", study);
    let mut run = Command::new(env!("CARGO_BIN_EXE_brink"));
    run.current_dir(sandbox.out()).args(["run", "study.toml", "--out", ".", "--fresh"]);
    let mut run = run.stderr(Stdio::piped()).spawn().unwrap();
    while Results::open(&sandbox.out()).map_or(0, |results| results.inventory().unwrap().games)
        < 100
    {
        assert!(run.try_wait().unwrap().is_none());
        thread::sleep(std::time::Duration::from_millis(50));
    }
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -INT {}", run.id()))
            .status()
            .unwrap()
            .success()
    );
    let output = run.wait_with_output().unwrap();
    assert_eq!((output.status.code(), assert_sound(&sandbox)), (Some(130), 100));
    assert!(String::from_utf8_lossy(&output.stderr).contains("the same command without --fresh"));
}
