//! Files that a study's rules refer to, and rules that can take no handicap.

use std::fs;

use serde_json::json;

use crate::sandbox::{Sandbox, fails, succeeds, texts};

const STUDY: &str = "games = 9\n[rules]\nstart.position = 'positions/a.toml'\n";
const FILE: &str = "../positions/a.toml";

fn with_position(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, text);
    sandbox
}

#[test]
fn a_file_is_played_stored_and_not_needed_again() {
    let sandbox = with_position("hare = 19 # nearly home\n");
    succeeds(sandbox.run(STUDY, &["--no-report"]));
    assert_eq!(texts(&sandbox.rows(), "winner"), [Some("hare"); 9]);
    let files = json!({ "positions/a.toml": "hare = 19 # nearly home\n" });
    assert_eq!(sandbox.json("run.json")["study"]["files"], files);

    let shown = || succeeds(sandbox.show("baseline/standard/none", 4, &[]));
    sandbox.write(FILE, "fox = 19");
    assert!(shown().contains("This matches"));
    succeeds(sandbox.run(STUDY, &["--no-report"]));
    assert_eq!(texts(&sandbox.rows(), "winner"), [Some("fox"); 9]);
    fs::remove_file(sandbox.out().join(FILE)).unwrap();
    assert!(shown().contains("This matches"));
}

#[test]
fn another_file_replaces_the_baselines_and_a_key_changes_it() {
    let sandbox = with_position("hare = 3");
    sandbox.write("../b.toml", "fox = 4");
    let variants = "[variants.other]\nstart.position = 'b.toml'
                    [variants.changed]\nstart.position.fox = 5";
    succeeds(sandbox.run(&format!("{STUDY}{variants}"), &["--no-report"]));
    let arms = &sandbox.json("run.json")["arms"];
    assert_eq!(arms[1]["rules"], "start = { position = { fox = 4 } }\n");
    assert_eq!(arms[2]["rules"], "start = { position = { hare = 3, fox = 5 } }\n");
}

#[test]
fn a_mistake_is_reported_in_the_file_that_has_it() {
    fails(Sandbox::new().run(STUDY, &[]), 2, "study.toml:3:18: in `rules.start.position`: cannot");
    fails(with_position("\nhair = 1").run(STUDY, &[]), 2, "a.toml:2:1: unknown key `hair`");
    fails(with_position("\nhare = ").run(STUDY, &[]), 2, "a.toml:2:8: this is not valid TOML");
}

#[test]
fn a_shipped_study_brings_its_own_files() {
    let sandbox = Sandbox::new();
    succeeds(sandbox.run_named("chase", &["--games", "3", "--no-report"]));
    let files = json!({ "positions/lead.toml": "fox = 19\n" });
    assert_eq!(sandbox.json("run.json")["study"]["files"], files);
}

#[test]
fn rules_that_take_no_handicap_refuse_one_with_the_reason_and_the_cure() {
    let study = "games = 1\nhandicap.fox = [0, 2]\n[variants.late]\nstart.position.hare = 3\n";
    let refusal = "study.toml:2:20: in `handicap.fox`: `late` can take no handicap: the race has \
                   already begun\nhelp: set `handicap.fox = 0` under `[variants.late]`";
    fails(Sandbox::new().run(study, &[]), 2, refusal);
    let cured = Sandbox::after(&format!("{study}handicap.fox = 0"), &["--no-report"]);
    assert_eq!(texts(&cured.rows(), "arm")[2], Some("late/standard/none"));
}
