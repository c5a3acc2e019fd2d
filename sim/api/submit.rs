//! Has Slurm play a study's unfinished shards, and then write its report.
//!
//! No record of jobs is kept: the stored batches show which games are missing, and Slurm's queue shows which are
//! pending.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, thread};

use brink_dataset::{Results, Role, move_aside};

use super::prepared::PreparedRun;
use super::slurm::{self, QueuedJob, SbatchOptions, spans};
use super::{Catalog, Error, Monitor, Request, quoted};

const HEADING: &str = "#!/bin/sh\n# Written by `brink submit`.\n";
const FOLDER: &str = "slurm";
const REPORT: &str = "report.sh";

/// The longest wait for a cancelled job to exit, since it holds its shard's lock until then.
const MAX_WAIT_SECONDS: u32 = 60;

/// What [`submit`] put in Slurm's queue.
#[derive(Debug, Default)]
pub struct Submission {
    /// The results folder's full path. The jobs' scripts and logs are in its `slurm/`.
    pub dir: PathBuf,
    /// The number of shards in all.
    pub total: u32,
    /// The shards that were in the queue already.
    pub already_queued: BTreeSet<u32>,
    /// The id of each new job array, with the shards that it plays.
    pub arrays: Vec<(String, BTreeSet<u32>)>,
    /// The id of the new job that writes the report. `None` if there was nothing to submit, or on a failure.
    pub report_job: Option<String>,
    /// Present if a job could not be submitted. The `arrays` before it are in the queue.
    pub failure: Option<Error>,
}

/// Submits a study in `shards` shards, or else in as many as last time. Every job gets the options in `sbatch`,
/// and runs `program`, which is the full path of the `brink` command.
pub fn submit(
    catalog: Catalog,
    request: &Request,
    shards: Option<u32>,
    sbatch: &[OsString],
    program: &Path,
    monitor: &dyn Monitor,
) -> Result<Submission, Error> {
    let options = SbatchOptions::read(sbatch)?;
    let prepared = PreparedRun::new(catalog, request, true, None, monitor)?;
    let earlier = || Results::open(&prepared.dir).ok()?.run().shards;
    let mistake = "the study has not been submitted to this folder, so it needs --shards N";
    let total = shards.or_else(earlier).ok_or_else(|| Error::bad_input(mistake))?;
    let (mut record, dir) = (prepared.record(), absolute(&prepared.dir)?);
    prepared.choose_revisions(&mut record, true)?;
    let stem = format!("{}-of-{total}-after-", record.id);
    let jobs = Jobs { request, program, monitor, options, stem, total, dir: &dir };
    // Refuse before changing the folder if another study's jobs are queued, since they would then play this one.
    jobs.queued()?;
    let recorder = prepared.start(record, Role::Submit(total), false)?;
    prepared.announce(&recorder.reconciliation);

    // The queue is read first, so a shard that finishes meanwhile is seen as queued or as stored.
    let (queued, inventory) = (jobs.queued()?, Results::open(&prepared.dir)?.inventory()?);
    let mut done = Submission { dir: dir.clone(), total, ..Submission::default() };
    let missing = inventory.unfinished_shards(recorder.results.run());
    done.failure = jobs.submit(missing, &queued, &mut done).err();
    Ok(done)
}

/// The jobs of one study in one folder.
struct Jobs<'a> {
    request: &'a Request,
    program: &'a Path,
    monitor: &'a dyn Monitor,
    options: SbatchOptions,
    dir: &'a Path,
    total: u32,
    /// The start of the file name of each array's script. The name ends with an offset: shard = array index + offset.
    stem: String,
}

impl Jobs<'_> {
    fn submit(
        &self,
        mut missing: BTreeSet<u32>,
        queued: &[QueuedJob],
        done: &mut Submission,
    ) -> Result<(), Error> {
        done.already_queued = queued.iter().filter_map(|job| self.shard_of(job)).collect();
        missing.retain(|shard| !done.already_queued.contains(shard));
        let (reports, arrays): (Vec<_>, Vec<_>) =
            queued.iter().partition(|job| job.script.ends_with(REPORT));
        let has_report = self.dir.join("index.html").exists();
        if missing.is_empty() && (!reports.is_empty() || arrays.is_empty() && has_report) {
            return Ok(());
        }

        let (last, mut by_offset) = (slurm::longest_array(), BTreeMap::<u32, BTreeSet<u32>>::new());
        for shard in missing {
            by_offset.entry((shard - 1) / last * last).or_default().insert(shard);
        }
        let mut awaited: BTreeSet<_> = arrays.into_iter().map(|of| of.job.clone()).collect();
        for (offset, shards) in by_offset {
            let job = self.submit_array(offset, &shards, &awaited)?;
            done.arrays.push((job.clone(), shards));
            awaited.insert(job);
        }
        // The report's job runs however the arrays end, since a report says what failed and what is unfinished.
        let name = format!("brink-report{}", env::consts::EXE_SUFFIX);
        let program = Some(self.program.with_file_name(&name)).filter(|path| path.exists());
        let command = format!("{} {}", quoted(&program.unwrap_or(name.into())), quoted(self.dir));
        let job =
            self.submit_script(REPORT, &command, "%j-report", Vec::from_iter(after(&awaited)))?;
        done.report_job = Some(job);
        Ok(())
    }

    /// Submits one array. The script states the number of shards, since Slurm counts only this array's tasks.
    fn submit_array(
        &self,
        offset: u32,
        shards: &BTreeSet<u32>,
        earlier: &BTreeSet<String>,
    ) -> Result<String, Error> {
        let flag = if self.request.allow_commands { " --allow-commands" } else { "" };
        let command = format!(
            "{} run {} --shard \"$((SLURM_ARRAY_TASK_ID + {offset}))/{}\" --no-report{flag}",
            quoted(self.program),
            quoted(&self.dir.join("run.json")),
            self.total,
        );
        let indices = spans(&shards.iter().map(|shard| shard - offset).collect());
        let mut own = vec![format!("--array={indices}")];
        if let Some(most) = self.options.throttle {
            own[0] += &format!("%{most}");
            // A throttle holds for one array only, so each waits for the earlier ones.
            own.extend(after(earlier));
        }
        self.submit_script(&format!("{}{offset}.sh", self.stem), &command, "%A_%a", own)
    }

    fn submit_script(
        &self,
        name: &str,
        command: &str,
        log: &str,
        own: Vec<String>,
    ) -> Result<String, Error> {
        let (script, text) = (self.folder().join(name), format!("{HEADING}exec {command}\n"));
        if script.exists() && !fs::read(&script).is_ok_and(|stored| stored == text.as_bytes()) {
            let reason = "it differs from the script that Brink now writes";
            let moved = move_aside(self.dir, vec![format!("{FOLDER}/{name}")], reason)?;
            moved.iter().for_each(|sentence| self.monitor.notice(sentence));
        }
        brink_dataset::write_whole(&script, text.as_bytes())?;
        let logs = self.folder().display().to_string().replace('%', "%%");
        let title = self.dir.file_name().unwrap_or_default().display();
        let mut options = vec![
            format!("--job-name=brink-{title}").into(),
            format!("--output={logs}/{log}.log").into(),
            "--open-mode=append".into(),
        ];
        options.extend(self.options.others.iter().cloned().chain(own.iter().map(OsString::from)));
        slurm::submit(&options, &script)
    }

    /// The folder's jobs, which must all be of this study and this number of shards.
    fn queued(&self) -> Result<Vec<QueuedJob>, Error> {
        let mut queued = slurm::queued(&self.folder())?;
        for _ in 0..MAX_WAIT_SECONDS {
            if queued.iter().any(|job| job.is_ending) {
                thread::sleep(Duration::from_secs(1));
                queued = slurm::queued(&self.folder())?;
            }
        }
        let is_other =
            |job: &&QueuedJob| !job.script.ends_with(REPORT) && self.shard_of(job).is_none();
        let others: BTreeSet<_> =
            queued.iter().filter(is_other).map(|of| of.job.as_str()).collect();
        if others.is_empty() {
            return Ok(queued);
        }
        let others = Vec::from_iter(others).join(" ");
        let dir = self.dir.display();
        Err(Error::failed_with_help(
            format!("jobs for another study, or another number of shards, are queued for {dir}"),
            format!("let them finish, or end them with `scancel {others}`"),
        ))
    }

    fn shard_of(&self, job: &QueuedJob) -> Option<u32> {
        let offset = job.script.file_stem()?.to_str()?.strip_prefix(&self.stem)?;
        offset.parse::<u32>().ok()?.checked_add(job.index?)
    }

    fn folder(&self) -> PathBuf {
        self.dir.join(FOLDER)
    }
}

/// The option that makes a job wait until these have ended, however they end.
fn after(jobs: &BTreeSet<String>) -> Option<String> {
    let option = jobs.iter().fold("--dependency=afterany".to_owned(), |all, job| all + ":" + job);
    (!jobs.is_empty()).then_some(option)
}

/// The canonical path of a folder that may not exist yet. Jobs are recognised by their scripts' paths.
fn absolute(dir: &Path) -> Result<PathBuf, Error> {
    let mut known = dir.ancestors().filter_map(|start| {
        let found = Path::new(".").join(start).canonicalize().ok()?;
        Some(found.join(dir.strip_prefix(start).ok()?).components().collect())
    });
    known.next().ok_or_else(|| Error::failed(format!("cannot find {}", dir.display())))
}
