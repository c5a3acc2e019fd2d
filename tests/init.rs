//! `brink init`, and the studies that are shipped.

use std::fs;
use std::path::Path;

use crate::process::{self, errors, printed};
use crate::sandbox::{Sandbox, brink, fails, succeeds};

fn init(sandbox: &Sandbox, name: &str) -> brink::cli::Outcome {
    brink(&["init", name, "--out", sandbox.out().to_str().unwrap()])
}

#[test]
fn it_lists_the_studies_with_their_titles() {
    let output = succeeds(brink(&["init"]));
    assert!(output.contains("\nchase   Can the fox be caught?\n") && !output.contains("lead"));
    fails(brink(&["init", "chaze"]), 2, "did you mean `chase`?");
}

#[test]
fn it_writes_a_study_with_the_files_that_it_needs() {
    let sandbox = Sandbox::new();
    let study = sandbox.out().join("chase.toml").display().to_string();
    assert!(succeeds(init(&sandbox, "Chase")).contains(&format!("brink run {study}")));
    assert_eq!(sandbox.files("positions"), [sandbox.out().join("positions/lead.toml")]);
    succeeds(brink(&["plan", &study, "--games", "1"]));
}

#[test]
fn it_never_overwrites_a_file() {
    for name in ["chase.toml", "positions/lead.toml"] {
        let sandbox = Sandbox::new();
        sandbox.write(name, "mine");
        fails(init(&sandbox, "chase"), 2, &format!("{name} already exists"));
        assert_eq!((sandbox.read(name), sandbox.files("").len()), ("mine".to_owned(), 1));
    }
    let sandbox = Sandbox::new();
    sandbox.write("positions/lead.toml", "fox = 19\n");
    assert!(!succeeds(init(&sandbox, "chase")).contains("lead.toml"));
}

#[test]
fn every_study_in_configs_is_shipped_and_passes_plan() {
    let configs = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("configs")).unwrap();
    let mut studies: Vec<_> = configs.map(|entry| entry.unwrap().path()).collect();
    studies.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    assert!(!studies.is_empty());
    let listed = printed(&["init"]);
    for path in studies {
        let (sandbox, name) = (Sandbox::new(), path.file_stem().unwrap().to_str().unwrap());
        let is_listed = listed.lines().any(|line| line.starts_with(&format!("{name} ")));
        assert!(is_listed, "add {name}.toml to CONFIGS in sim/api/catalog.rs");

        let file = format!("{name}.toml");
        let status = |words: &[&str], status| errors(&mut process::brink(&sandbox, words), status);
        status(&["plan", name, "--games", "1"], 0);
        status(&["init", name], 0);
        let written = fs::read_to_string(sandbox.out().with_file_name(&file)).unwrap();
        let lines = written.split_inclusive('\n').filter(|line| !line.starts_with("pack = "));
        assert_eq!(lines.collect::<String>(), fs::read_to_string(&path).unwrap());
        status(&["plan", &file, "--games", "1"], 0);
        assert!(status(&["init", name], 2).contains("already exists"));
        assert!(!sandbox.out().with_file_name("reports").exists());
    }
}
