//! Slurm's own commands: what is in its queue, how long an array may be, and submitting a script.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use brink_input::Diagnostic;

use crate::outcome::Problem;

/// Slurm's default, under which an array's indices stop at 1000.
const ARRAY_SIZE: u32 = 1001;

/// A job, or one task of an array, that has not ended.
pub(crate) struct Queued {
    /// The job's id, or the whole array's.
    pub(crate) job: String,
    pub(crate) index: Option<u32>,
    /// Whether it has been cancelled or has finished, and its processes are on their way out.
    pub(crate) is_ending: bool,
    pub(crate) script: PathBuf,
}

/// Everyone's jobs whose scripts lie in `folder`.
pub(crate) fn queued(folder: &Path) -> Result<Vec<Queued>, Problem> {
    let mut squeue = Command::new("squeue");
    // A user's defaults could hide some jobs, or change the format.
    for (name, _) in
        std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"SQUEUE_"))
    {
        squeue.env_remove(name);
    }
    let read = |line: &str| {
        let [job, index, state, script] = line.splitn(4, '|').collect::<Vec<_>>()[..] else {
            return None;
        };
        let (job, script) = (job.to_owned(), PathBuf::from(script.trim_end()));
        Some(Queued { job, index: index.parse().ok(), is_ending: state == "COMPLETING", script })
    };
    let lines = output(squeue.args(["--all", "--noheader", "--array", "--format=%F|%K|%T|%o"]))?;
    Ok(lines.lines().filter_map(read).filter(|job| job.script.parent() == Some(folder)).collect())
}

/// The highest index that an array may have.
pub(crate) fn last_index() -> u32 {
    let config = output(Command::new("scontrol").args(["show", "config"])).unwrap_or_default();
    let size =
        |line: &str| line.strip_prefix("MaxArraySize")?.split('=').nth(1)?.trim().parse().ok();
    config.lines().find_map(size).unwrap_or(ARRAY_SIZE).max(2) - 1
}

/// Submits `script`, and gives the job's id. Of two options that clash, the later one holds.
pub(crate) fn submit(options: &[OsString], script: &Path) -> Result<String, Problem> {
    let said = output(Command::new("sbatch").arg("--parsable").args(options).arg(script))?;
    // A cluster's name may follow the id.
    let id = said.lines().last().unwrap_or_default().split(';').next().unwrap_or_default().trim();
    match id.parse::<u64>() {
        Ok(_) => Ok(id.to_owned()),
        Err(_) => Err(Problem::failed(format!("sbatch gave no job's id, but `{}`", said.trim()))),
    }
}

fn output(command: &mut Command) -> Result<String, Problem> {
    let name = command.get_program().display().to_string();
    let output = command.output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => Problem::Failed(
            Diagnostic::new(format!("Slurm's `{name}` is not on the PATH"))
                .with_help("submit from a cluster's login node, or play here with `brink run`"),
        ),
        _ => Problem::failed(format!("cannot start `{name}`: {error}")),
    })?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(Problem::failed(format!(
            "`{name}` failed ({}): {}",
            output.status,
            said.trim()
        )));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
