//! A file of the report is deleted only if it is just as Brink wrote it.

use std::fs;
use std::process::Command;

use crate::process::errors;
use crate::sandbox::{Sandbox, succeeds};

const STUDY: &str = "game = 'duel'\ngames = 5";

fn add_notes(sandbox: &Sandbox, name: &str) -> String {
    let text = sandbox.read(name) + "My notes\n";
    sandbox.write(name, &text);
    text
}

/// What `brink-report` says on standard error.
fn report(arguments: &[&std::path::Path]) -> String {
    errors(Command::new(env!("CARGO_BIN_EXE_brink-report")).args(arguments), 0)
}

#[test]
fn an_edited_file_is_moved_aside_and_named() {
    let sandbox = Sandbox::after(STUDY, &[]);
    let names = ["summary.md", "tables/arms.csv", "report-files.txt"];
    let written = names.map(|name| sandbox.read(name));
    assert_eq!(report(&[&sandbox.out()]), "");
    assert!(!sandbox.out().join("aside").exists());

    let edited = names.map(|name| add_notes(&sandbox, name));
    let said = report(&[&sandbox.out()]);
    assert!(said.contains(&names.join(", ")) && said.contains("files-1"), "{said}");
    assert_eq!(names.map(|name| sandbox.read(&format!("aside/files-1/{name}"))), edited);
    assert_eq!(names.map(|name| sandbox.read(name)), written);

    // The report of other games is taken away, with nothing in its place.
    sandbox.write("index.html", "My page");
    succeeds(sandbox.run(STUDY, &["--games", "6", "--no-report"]));
    assert!(!sandbox.out().join("summary.md").exists());
    sandbox.write("summary.md", "My summary");
    succeeds(sandbox.run(STUDY, &["--fresh"]));
    assert_eq!(sandbox.read("aside/files-1/summary.md"), edited[0]);
    assert_eq!(sandbox.read("aside/files-2/index.html"), "My page");
    assert_eq!(sandbox.read("aside/files-3/summary.md"), "My summary");
}

#[test]
fn a_list_without_hashes_vouches_for_nothing() {
    let sandbox = Sandbox::after(STUDY, &[]);
    let drop_hashes = || {
        let list = sandbox.read("report-files.txt");
        let name = |line: &str| match line.starts_with('#') {
            true => format!("{line}\n"),
            false => format!("{}\n", line.split(' ').next().unwrap()),
        };
        sandbox.write("report-files.txt", &list.lines().map(name).collect::<String>());
    };
    drop_hashes();
    let edited = add_notes(&sandbox, "summary.md");
    assert!(report(&[&sandbox.out()]).contains("an earlier Brink"));
    assert_eq!(sandbox.files("aside/files-1").len(), 1, "the others are written again the same");
    assert_eq!(sandbox.read("aside/files-1/summary.md"), edited);

    drop_hashes();
    let edited = add_notes(&sandbox, "tables/arms.csv");
    succeeds(sandbox.run(STUDY, &["--games", "6", "--no-report"]));
    assert_eq!(sandbox.read("aside/files-2/tables/arms.csv"), edited);
}

#[test]
fn notes_on_a_comparison_are_kept_too() {
    let (run, both) = (Sandbox::after(STUDY, &["--no-report"]), Sandbox::new());
    let compare = || report(&[&run.out(), &run.out(), "--out".as_ref(), &both.out()]);
    compare();
    let edited = add_notes(&both, "summary.md");
    assert!(compare().contains("Moved summary.md aside"));
    assert_eq!(fs::read_to_string(&both.files("aside/files-1")[0]).unwrap(), edited);
}
