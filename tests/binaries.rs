//! The two programs themselves: their streams and their exit statuses.

use std::process::{Command, Output};

use assert_cmd::assert::OutputAssertExt;

use crate::sandbox::Sandbox;

fn brink() -> Command {
    Command::new(env!("CARGO_BIN_EXE_brink"))
}

fn brink_report() -> Command {
    Command::new(env!("CARGO_BIN_EXE_brink-report"))
}

fn stderr(output: &Output) -> &str {
    str::from_utf8(&output.stderr).unwrap()
}

#[test]
fn brink_report_needs_no_game_and_gives_what_the_run_gave() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run("games = 50", &[]).output;
    let page = sandbox.read("index.html");
    std::fs::remove_file(sandbox.out().join("index.html")).unwrap();
    brink_report().arg(sandbox.out()).assert().success().stdout(printed).stderr("");
    assert_eq!(sandbox.read("index.html"), page);
}

#[test]
fn bad_input_goes_to_standard_error_with_status_2() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", "seed = 1\ngamse = 5\n");
    let refusal = brink().current_dir(sandbox.out()).args(["run", "bad.toml"]).assert();
    let refusal = refusal.code(2).stdout("");
    assert!(stderr(refusal.get_output()).contains("bad.toml:2:1"));
    assert!(stderr(refusal.get_output()).contains("2 | gamse = 5"));

    brink().arg("dance").assert().code(2).stdout("");
    brink_report().arg(sandbox.out()).assert().code(2).stdout("");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    brink().arg("--help").stdout(writer).assert().success().stderr("");
}

#[test]
fn a_report_can_go_elsewhere_and_then_nothing_is_written_beside_the_games() {
    let (played, archive) = (Sandbox::after("games = 50", &[]), Sandbox::new());
    for folder in ["games", "tallies"] {
        std::fs::create_dir_all(archive.out().join(folder)).unwrap();
        for file in played.files(folder) {
            let name = file.file_name().unwrap();
            std::fs::copy(&file, archive.out().join(folder).join(name)).unwrap();
        }
    }
    archive.write("run.json", &played.read("run.json"));
    let (before, elsewhere) = (archive.files(""), Sandbox::new());
    let report = |out| brink_report().arg(archive.out()).arg("--out").arg(out).assert().success();

    report(elsewhere.out());
    assert_eq!(archive.files(""), before);
    assert_eq!(elsewhere.read("summary.json"), played.read("summary.json"));
    report(archive.out().join("."));
    assert_eq!(archive.read("summary.json"), played.read("summary.json"));
}
