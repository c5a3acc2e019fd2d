//! A content pack is kept in a file of its own, which only playing needs.

use std::fs;

use serde_json::json;

use crate::owners::{quick, report_files};
use crate::process::{brink, errors, said};
use crate::sandbox::{Sandbox, succeeds};

const SECRET: &str = "Words of the publisher";
const SHOW: [&str; 6] = ["show", "out", "--arm", "baseline/random/none", "--deal", "1"];

fn pack() -> String {
    brink_midnight::STAND_IN.replacen("\nedition = \"", &format!("\nedition = \"{SECRET} "), 1)
}

fn after_a_run() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("../mine.toml", &pack());
    sandbox.write("../study.toml", &(quick("Filled in", 2) + "pack = 'mine.toml'"));
    said(&sandbox, &["run", "study.toml", "--out", "out"]);
    fs::remove_file(sandbox.out().with_file_name("mine.toml")).unwrap();
    sandbox
}

fn assert_only_in_its_own_file(sandbox: &Sandbox) {
    for path in report_files(sandbox).into_iter().chain([sandbox.out().join("run.json")]) {
        assert!(!String::from_utf8_lossy(&fs::read(&path).unwrap()).contains(SECRET), "{path:?}");
    }
    let file = sandbox.json("run.json")["study"]["packs"]["mine.toml"].as_str().unwrap().to_owned();
    assert!(pack().contains(SECRET) && sandbox.read(&format!("packs/{file}")) == pack());
    assert!(sandbox.read("packs/.gitignore").ends_with("\n*\n"));
}

#[test]
fn the_stored_pack_is_played_from_and_the_report_does_without_it() {
    let sandbox = after_a_run();
    assert!(said(&sandbox, &SHOW).contains("This matches"));
    said(&sandbox, &["run", "out/run.json", "--games", "3"]);
    assert_only_in_its_own_file(&sandbox);

    fs::remove_dir_all(sandbox.out().join("packs")).unwrap();
    succeeds(sandbox.report());
    succeeds(sandbox.verify());
    for command in [&SHOW[..], &["run", "out/run.json"]] {
        assert!(errors(&mut brink(&sandbox, command), 2).contains("content pack"));
    }
}

#[test]
fn a_pack_within_run_json_is_used_and_moved_out_by_the_next_run() {
    let sandbox = after_a_run();
    let mut run = sandbox.json("run.json");
    run["study"].as_object_mut().unwrap().remove("packs");
    run["study"]["files"] = json!({ "mine.toml": pack() });
    sandbox.write("run.json", &run.to_string());
    fs::remove_dir_all(sandbox.out().join("packs")).unwrap();

    assert!(said(&sandbox, &SHOW).contains("This matches"));
    assert!(
        errors(&mut brink(&sandbox, &["run", "out/run.json"]), 0).contains("nothing new to play")
    );
    assert_only_in_its_own_file(&sandbox);
}

#[test]
fn a_pack_cannot_be_written_into_the_study() {
    let sandbox = Sandbox::new();
    for heading in ["[rules.pack]", "[variants.mine.pack]"] {
        sandbox
            .write("../study.toml", &format!("{}{heading}\npack_format = 1", quick("Inline", 1)));
        assert!(
            errors(&mut brink(&sandbox, &["plan", "study.toml"]), 2).contains("a file of its own")
        );
    }
}

#[test]
fn an_edited_copy_stays_among_the_packs() {
    let sandbox = after_a_run();
    let (file, edited) = (brink_dataset::pack_file(&pack()), pack() + "# My note");
    sandbox.write(&format!("packs/{file}"), &edited);
    sandbox.write("../mine.toml", &pack());
    said(&sandbox, &["run", "study.toml", "--out", "out"]);
    assert_eq!(sandbox.read(&format!("packs/aside/files-1/{file}")), edited);
    assert!(!sandbox.out().join("aside").exists());
}
