//! What users of release 0.1 have on their disks: results folders and studies. `formats/README.md` describes them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use brink_dataset::Results;
use serde_json::{Value, json};

use crate::process::{printed, said};
use crate::sandbox::{Sandbox, succeeds};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/0.1");

fn expected(name: &str) -> Value {
    let json = fs::read_to_string(format!("{FIXTURES}/expected/{name}.json")).unwrap();
    serde_json::from_str(&json).unwrap()
}

#[track_caller]
fn assert_is_reported_whole(game: &str) {
    let (copy, expected) = (Sandbox::new(), expected(game));
    copy.copy_in(&Path::new(FIXTURES).join(game));
    succeeds(copy.report());

    let summary = copy.json("summary.json");
    assert!(summary["game"] == game && summary["complete"] == true);
    let (arms, expected_arms) = (summary["arms"].as_array(), expected["arms"].as_array());
    assert_eq!(arms.unwrap().len(), expected_arms.unwrap().len());
    for (arm, counts) in arms.unwrap().iter().zip(expected_arms.unwrap()) {
        for (key, count) in counts.as_object().unwrap() {
            assert_eq!(&arm[key], count, "`{key}` of {}", counts["arm"]);
        }
    }
    for (list, length) in expected["lengths"].as_object().unwrap() {
        assert_eq!(json!(summary[list].as_array().unwrap().len()), *length, "`{list}`");
    }
    for table in expected["tables"].as_array().unwrap() {
        assert!(copy.out().join("tables").join(table.as_str().unwrap()).exists(), "{table}");
    }

    let (results, mut totals) = (Results::open(&copy.out()).unwrap(), BTreeMap::<_, i64>::new());
    assert_eq!(results.verify().unwrap().faults, []);
    results
        .for_each_sum(|sum| *totals.entry(sum.tally.to_owned()).or_default() += sum.value)
        .unwrap();
    assert_eq!(json!(totals), expected["tallies"]);
}

#[test]
fn a_folder_of_twilight_struggle_is_reported_whole() {
    assert_is_reported_whole("twilight-struggle");
}

#[test]
fn a_folder_of_democracy_under_siege_is_reported_whole() {
    assert_is_reported_whole("democracy-under-siege");
}

#[test]
fn a_folder_of_two_minutes_to_midnight_is_reported_whole() {
    assert_is_reported_whole("two-minutes-to-midnight");
}

#[test]
fn after_its_study_is_run_again_an_older_folders_games_can_still_be_reported() {
    let (again, restored) = (Sandbox::new(), Sandbox::new());
    again.copy_in(&Path::new(FIXTURES).join("twilight-struggle"));
    let record = again.json("run.json");
    said(&again, &["run", "out/run.json", "--games", "1", "--out", "out", "--no-report"]);

    let name = format!("aside/run-{}.json", record["engine"]["signature"].as_str().unwrap());
    restored.write("run.json", &again.read(&name));
    for kind in ["games", "tallies"] {
        fs::rename(again.out().join("aside").join(kind), restored.out().join(kind)).unwrap();
    }
    succeeds(restored.report());
    assert_eq!(restored.json("summary.json")["complete"], true);
}

/// `plan` times a sample of the games, which one game an arm keeps short.
#[test]
fn each_shipped_study_still_plans_the_same_arms() {
    let expected = expected("studies");
    for (study, arms) in expected.as_object().unwrap() {
        let path = format!("{FIXTURES}/studies/{study}");
        let output = printed(&["plan", &path, "--games", "1", "--threads", "1"]);
        let rows = output.lines().filter(|line| line.contains(" ±") && line.contains('/'));
        let planned: Vec<_> = rows.filter_map(|row| row.split_whitespace().next()).collect();
        assert_eq!(json!(planned), *arms, "{study}");
    }
}
