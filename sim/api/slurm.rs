//! Slurm's own commands: what is in its queue, how long a job array may be, and submitting a script.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::ErrorKind;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::Command;

use brink_input::Diagnostic;

use super::Error;

/// Slurm's default `MaxArraySize`, under which an array's indices stop at 1000.
const ARRAY_SIZE: u32 = 1001;

/// A job, or one task of an array, that has not ended.
pub(super) struct QueuedJob {
    /// The job's id, or the whole array's.
    pub(super) job: String,
    pub(super) index: Option<u32>,
    /// Whether it has been cancelled or has finished, and its processes are on their way out.
    pub(super) is_ending: bool,
    pub(super) script: PathBuf,
}

/// The user's options for `sbatch`.
pub(super) struct SbatchOptions {
    /// The most tasks that may run at once, from `--array=%N`.
    pub(super) throttle: Option<NonZeroU32>,
    /// The rest, which every job gets.
    pub(super) others: Vec<OsString>,
}

impl SbatchOptions {
    /// Refuses the options that would take the place of Brink's own.
    pub(super) fn read(words: &[OsString]) -> Result<SbatchOptions, Diagnostic> {
        let mut options = SbatchOptions { throttle: None, others: Vec::new() };
        let mut words = words.iter();
        while let Some(word) = words.next() {
            let text = word.to_string_lossy();
            let refusal = || {
                Diagnostic::new(format!("`{text}` cannot be passed to sbatch")).with_help(
                    "Brink makes the array and its script itself, from --shards. \
                     To run at most N shards at once, give just `--array=%N`",
                )
            };
            let array = match text.strip_prefix("--array").or_else(|| text.strip_prefix("-a")) {
                Some("") => words.next().ok_or_else(refusal)?.to_string_lossy(),
                Some(value) => value.trim_start_matches('=').into(),
                None if text.starts_with("--wrap") => return Err(refusal()),
                None => {
                    options.others.push(word.clone());
                    continue;
                }
            };
            let most = array.strip_prefix('%').and_then(|most| most.parse().ok());
            options.throttle = Some(most.ok_or_else(refusal)?);
        }
        Ok(options)
    }
}

/// Everyone's jobs whose scripts lie in `folder`.
pub(super) fn queued(folder: &Path) -> Result<Vec<QueuedJob>, Error> {
    let mut squeue = Command::new("squeue");
    // A user's defaults could hide some jobs, or change the format.
    for (name, _) in std::env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"SQUEUE_") {
            squeue.env_remove(name);
        }
    }
    let read = |line: &str| {
        let [job, index, state, script] = line.splitn(4, '|').collect::<Vec<_>>()[..] else {
            return None;
        };
        let (job, script) = (job.to_owned(), PathBuf::from(script.trim_end()));
        // The index of a waiting task may carry its array's throttle.
        let index = index.split('%').next().and_then(|index| index.parse().ok());
        Some(QueuedJob { job, index, is_ending: state == "COMPLETING", script })
    };
    let lines = output(squeue.args(["--all", "--noheader", "--array", "--format=%F|%K|%T|%o"]))?;
    Ok(lines.lines().filter_map(read).filter(|job| job.script.parent() == Some(folder)).collect())
}

/// The most tasks in an array whose indices start at 1. Slurm limits both the indices and their number.
pub(super) fn longest_array() -> u32 {
    let config = output(Command::new("scontrol").args(["show", "config"])).unwrap_or_default();
    let value = |name: &str| {
        let mut settings = config.lines().filter_map(|line| line.split_once('='));
        settings.find_map(|(key, value)| (key.trim() == name).then_some(value.trim()))
    };
    let size = value("MaxArraySize").and_then(|size| size.parse().ok()).unwrap_or(ARRAY_SIZE);
    let parameters = value("SchedulerParameters").unwrap_or_default().to_ascii_lowercase();
    let tasks = parameters.split(',').find_map(|of| of.trim().strip_prefix("max_array_tasks="));
    let tasks = tasks.and_then(|tasks| tasks.parse().ok());
    size.saturating_sub(1).min(tasks.unwrap_or(u32::MAX)).max(1)
}

/// Submits `script`, and gives the job's id. Of two options that clash, the later one holds.
pub(super) fn submit(options: &[OsString], script: &Path) -> Result<String, Error> {
    let said = output(Command::new("sbatch").arg("--parsable").args(options).arg(script))?;
    // A cluster's name may follow the id.
    let id = said.lines().last().unwrap_or_default().split(';').next().unwrap_or_default().trim();
    match id.parse::<u64>() {
        Ok(_) => Ok(id.to_owned()),
        Err(_) => Err(Error::failed(format!("sbatch gave no job's id, but `{}`", said.trim()))),
    }
}

/// Writes numbers as ranges, like "1-3,7", which is how Slurm takes the indices of an array.
pub(crate) fn spans(numbers: &BTreeSet<u32>) -> String {
    let span = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let numbers = Vec::from_iter(numbers.iter().copied());
    numbers.chunk_by(|one, next| one + 1 == *next).map(span).collect::<Vec<_>>().join(",")
}

fn output(command: &mut Command) -> Result<String, Error> {
    let name = command.get_program().display().to_string();
    let output = command.output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => Error::failed_with_help(
            format!("Slurm's `{name}` is not on the PATH"),
            "submit from a cluster's login node, or play here with `brink run`",
        ),
        _ => Error::failed(format!("cannot start `{name}`: {error}")),
    })?;
    if !output.status.success() {
        let (status, said) = (output.status, String::from_utf8_lossy(&output.stderr));
        return Err(Error::failed(format!("`{name}` failed ({status}): {}", said.trim())));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
