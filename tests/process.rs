//! Running the real `brink` binary, and reading what it prints.

use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use serde_json::Value;

use crate::sandbox::Sandbox;

/// `brink`, to be run in the folder that holds the sandbox's results folder.
pub(crate) fn brink(sandbox: &Sandbox, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_brink"));
    command.current_dir(sandbox.out().parent().unwrap()).args(arguments);
    command
}

pub(crate) fn json(command: &mut Command, status: i32) -> Value {
    serde_json::from_slice(&command.assert().code(status).get_output().stdout).unwrap()
}

/// The output of a command that must succeed in an empty folder.
pub(crate) fn printed(arguments: &[&str]) -> String {
    let sandbox = Sandbox::new();
    let done = brink(&sandbox, arguments).assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

pub(crate) fn errors(command: &mut Command, status: i32) -> String {
    String::from_utf8(command.assert().code(status).get_output().stderr.clone()).unwrap()
}

/// What a command that must succeed prints.
pub(crate) fn said(sandbox: &Sandbox, arguments: &[&str]) -> String {
    String::from_utf8(brink(sandbox, arguments).assert().success().get_output().stdout.clone())
        .unwrap()
}
