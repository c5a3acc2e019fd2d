//! Which study a name means, and which folder is its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use assert_cmd::assert::OutputAssertExt;

use crate::process::{brink, errors};
use crate::sandbox::{Sandbox, succeeds, texts};

/// A study of the game whose signature is quickest to take.
pub(crate) fn quick(title: &str, games: u32) -> String {
    format!(
        "title = '{title}'\ngame = 'two-minutes-to-midnight'\nplayers = 'random'\ngames = {games}\n"
    )
}

/// Runs a study from a `working` folder within the sandbox's own, and gives the folder that it chose.
fn run_from(sandbox: &Sandbox, working: &str, study: &str, options: &[&str]) -> String {
    let mut command = brink(sandbox, &[&["run", study, "--no-report"], options].concat());
    let done = command.current_dir(sandbox.out().join(working)).assert().success();
    let printed = String::from_utf8_lossy(&done.get_output().stdout).replace('\\', "/");
    printed.split("Games: ").nth(1).unwrap().trim_end().trim_end_matches("/games").to_owned()
}

fn rename(sandbox: &Sandbox, from: &str, to: &str) {
    fs::rename(sandbox.out().join(from), sandbox.out().join(to)).unwrap();
}

#[test]
fn the_users_file_wins_over_the_shipped_study_of_its_name() {
    let sandbox = Sandbox::new();
    sandbox.write("position.toml", "");
    sandbox.write("../late-war.toml", "mine = true");
    for name in ["late-war", "late-war.toml", "./late-war", "Late_War"] {
        for command in [
            &["run", name][..],
            &["plan", name],
            &["submit", name, "--shards", "2"],
            &["tune", name, "--out", "weights.toml"],
            &["position", "out/position.toml", "--study", name],
        ] {
            let refusal = errors(&mut brink(&sandbox, command), 2);
            assert!(refusal.contains("late-war.toml:1:1"), "{command:?}: {refusal}");
        }
    }
}

#[test]
fn a_shipped_study_hands_its_folder_to_the_users_copy_and_never_takes_it_back() {
    let (sandbox, name) = (Sandbox::new(), "handicap");
    sandbox.write("notes.txt", "");
    assert_eq!(run_from(&sandbox, "", name, &["--games", "1"]), format!("reports/{name}"));
    sandbox.write(&format!("{name}.toml"), &quick("Mine", 2));
    assert_eq!(run_from(&sandbox, "", name, &[]), format!("reports/{name}"));
    rename(&sandbox, &format!("{name}.toml"), "kept.toml");
    assert_eq!(run_from(&sandbox, "", name, &["--games", "1"]), format!("reports/{name}-2"));
    assert_eq!(sandbox.json(&format!("reports/{name}/run.json"))["study"]["title"], "Mine");
}

#[test]
fn studies_of_one_name_have_a_folder_each_and_find_it_again() {
    let sandbox = Sandbox::new();
    sandbox.write("project/club/study.toml", &quick("Club", 4));
    sandbox.write("project/league/study.toml", &quick("League", 3));
    let run = |working, study| run_from(&sandbox, working, study, &[]);
    assert_eq!(run("project", "club/study.toml"), "reports/study");
    // A folder from an earlier release has no record of its owner.
    fs::remove_file(sandbox.out().join("project/reports/study/.brink-owner.json")).unwrap();
    let fresh = run_from(&sandbox, "project", "league/study.toml", &["--fresh"]);
    assert_eq!(fresh, "reports/league-study");

    rename(&sandbox, "project", "renamed");
    assert_eq!(run("renamed/league", "study.toml"), "../reports/league-study");
    assert_eq!(run("", "renamed/club/study"), "renamed/reports/study");
    rename(&sandbox, "renamed/league", "renamed/cup");
    assert_eq!(run("renamed", "cup/study.toml"), "reports/league-study");

    // Results outlive their study's file, and those that the user has renamed are left alone.
    fs::remove_file(sandbox.out().join("renamed/club/study.toml")).unwrap();
    rename(&sandbox, "renamed/reports/league-study", "renamed/reports/before");
    assert_eq!(run("renamed", "cup/study.toml"), "reports/cup-study");
    assert_eq!(sandbox.parquet("renamed/reports/study/games").height(), 4);
}

#[test]
fn fresh_spares_the_games_of_another_study_that_was_given_the_same_folder() {
    let sandbox = Sandbox::new();
    let run = |name: &str, text: &str, options: &[&str]| {
        sandbox.write(name, text);
        let file = sandbox.out().join(name);
        succeeds(sandbox.run_named(file.to_str().unwrap(), &[options, &["--no-report"]].concat()));
    };
    run("../club.toml", "games = 4\nplayers = 'walker'", &[]);
    // Both studies have the arm of the walkers.
    run("../league.toml", "games = 3\nplayers = ['walker', 'random']", &["--fresh"]);
    assert_eq!(texts(&sandbox.parquet("aside/games"), "players"), [Some("walker"); 4]);
    run("../club.toml", "games = 1\nplayers = 'walker'", &["--fresh"]);
    let aside = sandbox.parquet("aside/games");
    assert_eq!(texts(&aside, "players").iter().filter(|of| **of == Some("random")).count(), 3);
}

#[test]
fn fresh_spares_the_games_and_the_report_of_an_earlier_study_at_the_same_path() {
    let sandbox = Sandbox::after("games = 4\nplayers = ['walker', 'random']", &[]);
    let page = sandbox.read("index.html");
    succeeds(sandbox.run("games = 3\nplayers = 'random'", &["--fresh"]));
    assert_eq!(texts(&sandbox.parquet("aside/games"), "players"), [Some("walker"); 4]);
    assert_eq!((sandbox.rows().height(), sandbox.read("aside/files-1/index.html")), (3, page));

    // Once the study has been run as it stands, `--fresh` deletes what was set aside too.
    succeeds(sandbox.run("games = 3\nplayers = 'random'", &["--fresh"]));
    assert!(sandbox.files("aside/games").is_empty());
}

#[test]
fn comparisons_of_one_name_have_a_folder_each() {
    let (here, runs) = (Sandbox::new(), ["A", "B", "C"]);
    let [a, b, c] = runs.map(|title| {
        Sandbox::after(&format!("title = '{title}'\ngame = 'duel'\ngames = 5"), &["--no-report"])
    });
    here.write("notes.txt", "");
    let compare = |one: &Sandbox, other: &Sandbox| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_brink-report"));
        command.current_dir(here.out()).args([one.out(), other.out()]).assert().success();
    };
    let second_title =
        |name| here.json(&format!("reports/{name}/summary.json"))["runs"][1]["title"].clone();
    compare(&a, &b);
    fs::remove_file(here.out().join("reports/first-v-second/.brink-owner.json")).unwrap();
    for other in [&c, &b, &c] {
        compare(&a, other);
    }
    assert_eq!(["first-v-second", "first-v-second-2"].map(second_title), ["B", "C"]);
    assert_eq!(here.files("reports").len(), 2);
}

/// Every file of the report in the sandbox's results folder.
pub(crate) fn report_files(sandbox: &Sandbox) -> Vec<PathBuf> {
    let pages = ["index.html", "summary.json", "summary.md"].map(|name| sandbox.out().join(name));
    [pages.to_vec(), sandbox.files("charts"), sandbox.files("tables")].concat()
}

#[test]
fn no_absolute_path_reaches_the_report() {
    let sandbox = Sandbox::new();
    sandbox.write("../private-folder/lead.toml", "fox = 3");
    let position = sandbox.out().with_file_name("private-folder").join("lead.toml");
    let study = format!("games = 5\nrules.start.position = '{}'", position.display());
    sandbox.write("../private-folder/study.toml", &study);
    succeeds(sandbox.run_named(position.with_file_name("study.toml").to_str().unwrap(), &[]));
    for path in report_files(&sandbox) {
        let text = fs::read(&path).unwrap();
        assert!(!String::from_utf8_lossy(&text).contains("private-folder"), "{path:?}");
    }
    assert!(sandbox.page().contains("brink run study.toml --seed 1"));
}
