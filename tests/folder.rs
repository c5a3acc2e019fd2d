//! The results folder: running into it again, other people's files, damage, and earlier formats.

use std::fs;
use std::path::Path;

use brink_dataset::Results;

use crate::sandbox::{Sandbox, fails, succeeds};

const STUDY: &str = "games = 20\nhandicap.fox = [0, 1]";

#[test]
fn a_run_that_plays_every_stored_game_again_replaces_them() {
    let sandbox = Sandbox::after(STUDY, &[]);
    succeeds(sandbox.run(STUDY, &["--no-report"]));
    assert_eq!(sandbox.rows().height(), 40);
    assert!(!sandbox.out().join("index.html").exists(), "a report must not outlive its games");

    let larger = "title = 'More'\ngames = 30\nhandicap.fox = [0, 1, 2]";
    succeeds(sandbox.run(larger, &["--no-report"]));
    assert_eq!(sandbox.rows().height(), 90);
}

#[test]
fn a_run_that_would_lose_games_needs_fresh() {
    let sandbox = Sandbox::after(STUDY, &["--no-report"]);
    let before = sandbox.rows();
    for (study, cause) in [
        ("games = 19\nhandicap.fox = [0, 1]", "had 20 games, not 19"),
        ("games = 20", "no arm `baseline/standard/fox+1`"),
        (&format!("{STUDY}\nseed = 2"), "their seed is 1"),
        (&format!("{STUDY}\nrules.goal = 9"), "the rules of `baseline` have changed"),
        ("game = 'duel'", "games of Race"),
    ] {
        fails(sandbox.run(study, &[]), 2, cause);
        assert!(sandbox.rows().equals_missing(&before));
    }
    succeeds(sandbox.run("games = 7", &["--fresh", "--no-report"]));
    assert_eq!(sandbox.rows().height(), 7);
}

#[test]
fn files_that_brink_did_not_write_are_never_replaced() {
    for name in ["index.html", "summary.json", "run.json", "report-files.txt", "games/my.parquet"] {
        let sandbox = Sandbox::new();
        sandbox.write(name, "mine");
        fails(sandbox.run(STUDY, &["--fresh"]), 2, "is in the way");
        assert_eq!(sandbox.read(name), "mine");
        assert_eq!(sandbox.files("").len(), 1);
    }
    let sandbox = Sandbox::new();
    sandbox.write("tables/arms.csv", "mine");
    fails(sandbox.run("games = 2", &[]), 2, "arms.csv is in the way");
    assert_eq!(sandbox.read("tables/arms.csv"), "mine");
}

#[test]
fn fresh_deletes_brinks_own_files_and_no_others() {
    let sandbox = Sandbox::after(STUDY, &[]);
    let mine = ["notes.txt", "charts/mine.svg", "games/.DS_Store", "../outside.txt"];
    for name in mine {
        sandbox.write(name, "mine");
    }
    let list = sandbox.read("report-files.txt") + "../outside.txt\ncharts/../notes.txt\n";
    sandbox.write("report-files.txt", &list);
    assert!(sandbox.out().join("charts/handicap.svg").exists());

    succeeds(sandbox.run("games = 5", &["--fresh"]));
    assert!(!sandbox.out().join("charts/handicap.svg").exists());
    assert_eq!(mine.map(|name| sandbox.read(name)), ["mine"; 4]);
}

#[test]
fn a_damaged_or_unfinished_folder_is_reported_as_such() {
    let sandbox = Sandbox::after(STUDY, &["--no-report"]);
    let batch = &sandbox.files("games")[0];
    let copy = batch.to_str().unwrap().replace("-000000.", "-000001.");
    fs::copy(batch, &copy).unwrap();
    fails(brink::report(&sandbox.out()), 1, "stored twice");
    fs::remove_file(copy).unwrap();

    let bytes = fs::read(batch).unwrap();
    fs::write(batch, &bytes[..bytes.len() / 2]).unwrap();
    fails(brink::report(&sandbox.out()), 1, "is damaged");

    fs::remove_file(batch).unwrap();
    assert!(succeeds(brink::report(&sandbox.out())).contains("holds 0 of its 40 games"));
    let summary = sandbox.json("summary.json");
    assert!(summary["complete"] == false && summary["arms"][0]["score"]["fox"]["low"].is_null());

    sandbox.write("run.json", r#"{ "format": 2 }"#);
    fails(brink::report(&sandbox.out()), 2, "needs a later release");
}

/// The folder must never be written again. The figures are what pyarrow reads in it.
#[test]
fn a_folder_in_format_1_is_still_read() {
    let dir = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1");
    let results = Results::open(&dir).unwrap();
    let (mut finished, mut failed) = (0, 0);
    let count = |game: brink_dataset::StoredGame| match game.result {
        Ok(_) => finished += 1,
        Err(_) => failed += 1,
    };
    results.for_each_game(count).unwrap();
    assert_eq!((results.run().arms.len(), finished, failed), (4, 22, 2));
    let row = results.game(0, 3).unwrap().unwrap().result.unwrap();
    assert_eq!((row.fingerprint, row.columns[0]), (-7568717579947376931, 20));

    let (copy, games) = (Sandbox::new(), "games/b6c5ba1fd4212851-000000.parquet");
    copy.write(games, "");
    for name in ["run.json", games] {
        fs::copy(dir.join(name), copy.out().join(name)).unwrap();
    }
    fails(brink::report(&copy.out()), 1, "2 of the games failed");
    assert_eq!(copy.json("summary.json")["arms"].as_array().unwrap().len(), 4);
}
