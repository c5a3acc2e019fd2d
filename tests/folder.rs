//! The results folder: other people's files, an unfinished run, and the stored format.

use std::fs;
use std::path::Path;

use brink_dataset::Results;

use crate::sandbox::{Sandbox, fails, fingerprints, succeeds};

const STUDY: &str = "games = 20\nhandicap.fox = [0, 1]";

#[test]
fn a_report_does_not_outlive_its_games() {
    let sandbox = Sandbox::after(STUDY, &[]);
    succeeds(sandbox.run(STUDY, &["--no-report"]));
    assert!(sandbox.out().join("index.html").exists());
    succeeds(sandbox.run(STUDY, &["--no-report", "--games", "30"]));
    assert!(!sandbox.out().join("index.html").exists());
}

#[test]
fn files_that_brink_did_not_write_are_never_replaced() {
    let names = ["index.html", "summary.json", "run.json", "report-files.txt", "games/my.parquet"];
    for name in names.into_iter().chain(["games", "tallies", "aside", "aside/games"]) {
        let sandbox = Sandbox::new();
        sandbox.write(name, "mine");
        fails(sandbox.run(STUDY, &["--fresh"]), 2, "is in the way");
        assert_eq!(sandbox.read(name), "mine");
        assert_eq!(sandbox.files("").len(), 1);
    }
    let sandbox = Sandbox::new();
    sandbox.write("tables/arms.csv", "mine");
    succeeds(sandbox.run("games = 2", &[]));
    assert_eq!(sandbox.read("aside/files-1/tables/arms.csv"), "mine");
}

#[test]
fn fresh_deletes_brinks_own_files_and_no_others() {
    let sandbox = Sandbox::after(STUDY, &[]);
    let mine = [
        "notes.txt",
        "charts/mine.svg",
        "games/.DS_Store",
        "../outside.txt",
        "tallies/mine.parquet",
        "aside/games/mine.parquet",
    ];
    for name in mine {
        sandbox.write(name, "mine");
    }
    let list = sandbox.read("report-files.txt") + "../outside.txt\ncharts/../notes.txt\n";
    sandbox.write("report-files.txt", &list);
    assert!(sandbox.out().join("charts/handicap.svg").exists());

    succeeds(sandbox.run("games = 5", &["--fresh"]));
    assert!(!sandbox.out().join("charts/handicap.svg").exists());
    assert_eq!(mine.map(|name| sandbox.read(name)), ["mine"; 6]);
}

#[test]
fn a_report_is_not_replaced_once_its_games_are_gone() {
    let sandbox = Sandbox::after(STUDY, &[]);
    let page = sandbox.read("index.html");
    for folder in ["games", "tallies"] {
        fs::remove_dir_all(sandbox.out().join(folder)).ok();
    }
    fails(sandbox.report(), 1, "has a report but none of its games");
    let compared = crate::sandbox::compare(
        [&sandbox.out(); 2].map(|dir| dir.as_path()),
        Some(&Sandbox::new().out()),
    );
    fails(compared, 1, "none of its games");
    assert_eq!(sandbox.read("index.html"), page);
}

#[test]
fn an_unfinished_folder_is_reported_as_such() {
    let sandbox = Sandbox::after(STUDY, &["--no-report"]);
    fs::remove_file(&sandbox.files("games")[0]).unwrap();
    assert!(succeeds(sandbox.report()).contains("holds 0 of its 40 games"));
    let summary = sandbox.json("summary.json");
    assert!(summary["complete"] == false && summary["arms"][0]["score"]["fox"]["low"].is_null());

    sandbox.write("run.json", r#"{ "format": 3 }"#);
    fails(sandbox.report(), 2, "needs a later release");
    sandbox.write("run.json", r#"{ "format": 1 }"#);
    fails(sandbox.report(), 2, "a format that no release of Brink has written");
}

#[test]
fn a_folder_that_lacks_tallies_is_not_reported_as_complete() {
    let sandbox = Sandbox::after(STUDY, &["--no-report"]);
    fs::remove_file(&sandbox.files("tallies")[0]).unwrap();
    assert!(succeeds(sandbox.report()).contains("the tallies of 40 games are missing"));
    assert_eq!(sandbox.json("summary.json")["complete"], false);
    succeeds(sandbox.run(STUDY, &[]));
    assert_eq!(sandbox.json("summary.json")["complete"], true);
}

/// The figures are what pyarrow reads in it.
#[test]
fn a_folder_in_format_2_is_still_read_and_gone_on_with() {
    let copy = Sandbox::new();
    copy.copy_in(Path::new("tests/formats/2"));
    let results = Results::open(&copy.out()).unwrap();
    let row = results.game(0, 3).unwrap().unwrap().result.unwrap();
    assert_eq!((row.fingerprint, row.columns[0]), (-7568717579947376931, 20));
    let mut total = 0;
    results.for_each_sum(|sum| total += sum.value).unwrap();
    let inventory = results.verify().unwrap();
    assert_eq!((inventory.games, inventory.faults.len(), total), (24, 0, 550));
    drop(results);
    fails(copy.report(), 1, "2 of the games failed");

    // Games that come back get the columns that are new, so that all the files read as one table.
    let earlier = fingerprints(&copy.parquet("aside/games"));
    succeeds(copy.run("games = 3\nseed = 9", &["--no-report"]));
    assert_eq!(fingerprints(&copy.rows()), earlier);
    assert_eq!(copy.rows().column("luck_dice_hare").unwrap().null_count(), 3);
}
