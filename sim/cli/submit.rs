//! `brink submit`: has Slurm play a study's unfinished shards, and then write its report.
//!
//! The batches say what is missing and the queue says what is on its way, so no record of jobs is kept.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, thread};

use brink_dataset::{Recorder, Results, Role, move_aside};
use brink_input::Diagnostic;
use brink_report::shell_word;
use brink_runner::Runner;
use brink_study::GamePlugin;

use crate::layout::{counted, spans};
use crate::outcome::{Outcome, Problem};
use crate::record::Prepared;
use crate::reuse::Check;
use crate::slurm::{self, Options, Queued};
use crate::source::Shipped;
use crate::{arguments, run, verify};

const HEADING: &str = "#!/bin/sh\n# Written by `brink submit`.\n";
const FOLDER: &str = "slurm";
const REPORT: &str = "report.sh";

/// The seconds for which a cancelled job is waited for, since it holds its shard until it has gone.
const MOST_WAITED: u32 = 60;

pub(crate) fn submit(
    arguments: &arguments::Submit,
    games: &[&dyn GamePlugin],
    shipped: Shipped,
) -> Result<Outcome, Problem> {
    let options = Options::read(&arguments.sbatch)?;
    let prepared = Prepared::new(&arguments.request, games, shipped, true)?;
    let earlier = || Results::open(&prepared.dir).ok()?.run().shards;
    let total = arguments.shards.or_else(earlier).ok_or_else(|| {
        Diagnostic::new("the study has not been submitted to this folder, so it needs --shards N")
    })?;
    let (mut record, dir) = (prepared.record()?, absolute(&prepared.dir)?);
    let runner = &Runner::new(None).map_err(Problem::failed)?;
    let check = Check { plan: &prepared.plan, dir: &prepared.dir, runner, shows_progress: true };
    run::tell(&check.choose_revisions(&mut record, true)?);
    let jobs =
        Jobs { arguments, options, stem: format!("{}-of-{total}-after-", record.id), total, dir };
    // Before the folder changes, since jobs that are waiting will play whatever it then holds.
    jobs.queued()?;
    let recorder =
        Recorder::start(&prepared.dir, record, &prepared.inputs(), Role::Submit(total), false)?;
    run::tell(&run::in_words(recorder.reconciliation(), &prepared.dir));

    // In this order, a shard that finishes meanwhile is in one or the other.
    let (queued, inventory) = (jobs.queued()?, Results::open(&prepared.dir)?.inventory()?);
    let mut outcome = Outcome::success(String::new());
    let has_report = prepared.dir.join("index.html").exists();
    let missing = verify::unfinished(recorder.run(), &inventory);
    outcome.problem = jobs.submit(missing, &queued, has_report, &mut outcome.output).err();
    Ok(outcome)
}

/// The jobs of one study in one folder.
struct Jobs<'a> {
    arguments: &'a arguments::Submit,
    options: Options,
    dir: PathBuf,
    total: u32,
    /// How the name of an array's script starts. It ends with the number that is added to each index.
    stem: String,
}

impl Jobs<'_> {
    fn submit(
        &self,
        mut missing: BTreeSet<u32>,
        queued: &[Queued],
        has_report: bool,
        output: &mut String,
    ) -> Result<(), Problem> {
        let under_way: BTreeSet<_> = queued.iter().filter_map(|job| self.shard_of(job)).collect();
        missing.retain(|shard| !under_way.contains(shard));
        if !under_way.is_empty() {
            *output += &format!("Already in the queue: {}\n", self.in_words(&under_way));
        }
        let (reports, arrays): (Vec<_>, Vec<_>) =
            queued.iter().partition(|job| job.script.ends_with(REPORT));
        if missing.is_empty() && (!reports.is_empty() || arrays.is_empty() && has_report) {
            *output += "There is nothing to submit.\n";
            return Ok(());
        }

        let (last, mut by_offset) = (slurm::longest_array(), BTreeMap::<u32, BTreeSet<u32>>::new());
        for shard in missing {
            by_offset.entry((shard - 1) / last * last).or_default().insert(shard);
        }
        let mut awaited: BTreeSet<_> = arrays.into_iter().map(|of| of.job.clone()).collect();
        for (offset, shards) in by_offset {
            let job = self.submit_array(offset, &shards, &awaited)?;
            *output += &format!("Job {job} plays {}\n", self.in_words(&shards));
            awaited.insert(job);
        }
        let job = self.submit_report(&awaited)?;
        *output += &format!("Job {job} then writes {}\n", self.dir.join("index.html").display());
        *output += &format!("Logs: {}\n", self.folder().display());
        Ok(())
    }

    /// The total is written out, because Slurm's own count of tasks is smaller in a second array.
    fn submit_array(
        &self,
        offset: u32,
        shards: &BTreeSet<u32>,
        earlier: &BTreeSet<String>,
    ) -> Result<String, Problem> {
        let leave = if self.arguments.request.allow_commands { " --allow-commands" } else { "" };
        let command = format!(
            "{} run {} --shard \"$((SLURM_ARRAY_TASK_ID + {offset}))/{}\" --no-report{leave}",
            word(&own_program()?),
            word(&self.dir.join("run.json")),
            self.total,
        );
        let indices = spans(&shards.iter().map(|shard| shard - offset).collect());
        let script = format!("{}{offset}.sh", self.stem);
        let own = match self.options.throttle {
            // A throttle holds for one array only, so each waits for the earlier ones.
            Some(most) => {
                [format!("--array={indices}%{most}")].into_iter().chain(after(earlier)).collect()
            }
            None => vec![format!("--array={indices}")],
        };
        self.submit_script(&script, &command, "%A_%a", own)
    }

    /// It runs however the arrays end: a report says for itself what failed and what is unfinished.
    fn submit_report(&self, awaited: &BTreeSet<String>) -> Result<String, Problem> {
        let name = format!("brink-report{}", env::consts::EXE_SUFFIX);
        let program = Some(own_program()?.with_file_name(&name)).filter(|path| path.exists());
        let command = format!("{} {}", word(&program.unwrap_or(name.into())), word(&self.dir));
        self.submit_script(REPORT, &command, "%j-report", Vec::from_iter(after(awaited)))
    }

    fn submit_script(
        &self,
        name: &str,
        command: &str,
        log: &str,
        own: Vec<String>,
    ) -> Result<String, Problem> {
        let (script, text) = (self.folder().join(name), format!("{HEADING}exec {command}\n"));
        if script.exists() && !fs::read(&script).is_ok_and(|stored| stored == text.as_bytes()) {
            let reason = "it differs from the script that Brink now writes";
            let moved = move_aside(&self.dir, vec![format!("{FOLDER}/{name}")], reason)?;
            run::tell(&run::moved_in_words(&moved));
        }
        brink_dataset::write_whole(&script, text.as_bytes())?;
        let logs = self.folder().display().to_string().replace('%', "%%");
        let title = self.dir.file_name().unwrap_or_default().display();
        let defaults = [
            format!("--job-name=brink-{title}"),
            format!("--output={logs}/{log}.log"),
            "--open-mode=append".to_owned(),
        ];
        let options = defaults.into_iter().map(OsString::from).chain(self.options.others.clone());
        slurm::submit(
            &options.chain(own.into_iter().map(OsString::from)).collect::<Vec<_>>(),
            &script,
        )
    }

    /// The folder's jobs, which must all be of this study and this number of shards.
    fn queued(&self) -> Result<Vec<Queued>, Problem> {
        let mut queued = slurm::queued(&self.folder())?;
        for _ in 0..MOST_WAITED {
            if queued.iter().any(|job| job.is_ending) {
                thread::sleep(Duration::from_secs(1));
                queued = slurm::queued(&self.folder())?;
            }
        }
        let is_other =
            |job: &&Queued| !job.script.ends_with(REPORT) && self.shard_of(job).is_none();
        let others: BTreeSet<_> =
            queued.iter().filter(is_other).map(|of| of.job.as_str()).collect();
        if others.is_empty() {
            return Ok(queued);
        }
        let others = Vec::from_iter(others).join(" ");
        Err(Problem::Failed(
            Diagnostic::new(format!(
                "jobs for another study, or another number of shards, are queued for {}",
                self.dir.display()
            ))
            .with_help(format!("let them finish, or end them with `scancel {others}`")),
        ))
    }

    fn shard_of(&self, job: &Queued) -> Option<u32> {
        let offset = job.script.file_stem()?.to_str()?.strip_prefix(&self.stem)?;
        offset.parse::<u32>().ok()?.checked_add(job.index?)
    }

    fn folder(&self) -> PathBuf {
        self.dir.join(FOLDER)
    }

    fn in_words(&self, shards: &BTreeSet<u32>) -> String {
        format!("{} of {} ({})", counted(shards.len() as u64, "shard"), self.total, spans(shards))
    }
}

/// The option that makes a job wait until these have ended, however they end.
fn after(jobs: &BTreeSet<String>) -> Option<String> {
    let option = jobs.iter().fold("--dependency=afterany".to_owned(), |all, job| all + ":" + job);
    (!jobs.is_empty()).then_some(option)
}

/// One spelling for a folder however it was named, since jobs are known by their scripts' paths.
fn absolute(dir: &Path) -> Result<PathBuf, Problem> {
    let mut known = dir.ancestors().filter_map(|start| {
        let found = Path::new(".").join(start).canonicalize().ok()?;
        Some(found.join(dir.strip_prefix(start).ok()?).components().collect())
    });
    known.next().ok_or_else(|| Problem::failed(format!("cannot find {}", dir.display())))
}

fn own_program() -> Result<PathBuf, Problem> {
    env::current_exe()
        .map_err(|error| Problem::failed(format!("cannot find `brink` itself: {error}")))
}

fn word(path: &Path) -> String {
    shell_word(&path.display().to_string())
}
