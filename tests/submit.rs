//! `brink submit`, with scripts that stand in for Slurm's commands.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use assert_cmd::assert::OutputAssertExt;

use crate::owners::quick;
use crate::process::{brink, errors};
use crate::sandbox::Sandbox;

/// A cluster with this configuration and an empty queue. Its `sbatch` logs each call, and numbers the jobs from 1.
fn cluster(config: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let sbatch = "echo \"$*\" >>calls; wc -l <calls";
    for (name, body) in
        [("squeue", ""), ("scontrol", &format!("echo '{config}'")), ("sbatch", sbatch)]
    {
        let name = format!("../bin/{name}");
        sandbox.write(&name, &format!("#!/bin/sh\n{body}\n"));
        fs::create_dir_all(sandbox.out()).unwrap();
        fs::set_permissions(sandbox.out().join(name), Permissions::from_mode(0o755)).unwrap();
    }
    sandbox.write("../study.toml", &(quick("Two arms", 4) + "handicap.us = [0, 1]"));
    sandbox
}

fn submit(sandbox: &Sandbox, options: &[&str]) -> Command {
    let mut command =
        brink(sandbox, &[&["submit", "study.toml", "--out", "out"], options].concat());
    command.env("PATH", format!("{}:/usr/bin:/bin", sandbox.out().with_file_name("bin").display()));
    command
}

/// The array and the dependency of each job that has been submitted since the last look.
fn jobs(sandbox: &Sandbox) -> Vec<String> {
    let calls = sandbox.read("../calls");
    sandbox.write("../calls", "");
    let is_shown = |word: &&str| word.starts_with("--array") || word.starts_with("--dependency");
    calls.lines().map(|call| Vec::from_iter(call.split(' ').filter(is_shown)).join(" ")).collect()
}

#[test]
fn every_shard_has_a_task_in_arrays_that_the_cluster_allows() {
    let sandbox =
        cluster("MaxArraySize = 1001\nSchedulerParameters = bf_continue,max_array_tasks=3");
    submit(&sandbox, &["--shards", "8"]).assert().success();
    assert_eq!(
        jobs(&sandbox),
        ["--array=1-3", "--array=1-3", "--array=1-2", "--dependency=afterany:1:2:3"]
    );

    // The second task of the second array plays shard 5.
    let scripts = sandbox.files("slurm");
    let script =
        scripts.iter().find(|path| path.to_str().unwrap().ends_with("after-3.sh")).unwrap();
    Command::new("sh").arg(script).env("SLURM_ARRAY_TASK_ID", "2").assert().success();
    assert_eq!(sandbox.rows().height(), 1);
    sandbox.write("slurm/report.sh", &(sandbox.read("slurm/report.sh") + "# Mine"));
    submit(&sandbox, &[]).assert().success();
    assert_eq!(jobs(&sandbox)[..3], ["--array=1-3", "--array=1,3", "--array=1-2"]);
    assert!(sandbox.read("aside/files-1/slurm/report.sh").ends_with("# Mine"));
}

#[test]
fn a_throttle_holds_over_all_the_arrays() {
    let sandbox = cluster("MaxArraySize = 5\nSchedulerParameters = max_array_tasks=100");
    for throttle in [&["--array=%2"][..], &["-a", "%2"]] {
        submit(&sandbox, &[&["--shards", "6", "--"], throttle].concat()).assert().success();
        assert_eq!(
            jobs(&sandbox),
            ["--array=1-4%2", "--array=1-2%2 --dependency=afterany:1", "--dependency=afterany:1:2"]
        );
    }
    for option in ["--array=1-6%2", "--array=%0", "--array", "--wrap=true"] {
        assert!(errors(&mut submit(&sandbox, &["--", option]), 2).contains("`--array=%N`"));
    }
}
