//! Plays a study: joins the plan to the runner, the runner to the dataset, and the dataset to the report.

use brink_dataset::{Inventory, Recorder, Results, Role, move_hidden_files};
use brink_kernel::Shard;
use brink_runner::{PrecisionWatch, counted};
use indicatif::HumanCount;

use super::prepared::PreparedRun;
use super::{Catalog, Error, Monitor, Report, RunOptions, report};

/// The state in which [`run`] left its folder.
#[derive(Debug)]
pub struct RunResult {
    /// The folder, open for reading.
    pub results: Results,
    /// The games that it holds and lacks.
    pub inventory: Inventory,
    /// The report, if the folder is complete and one was wanted.
    pub report: Option<Report>,
    /// Present if some of the games failed.
    pub failure: Option<Error>,
}

/// Plays the games of a study that its folder lacks, and then writes the report.
pub fn run(
    catalog: Catalog,
    options: &RunOptions,
    monitor: &dyn Monitor,
) -> Result<RunResult, Error> {
    let &RunOptions { ref request, shard, threads, .. } = options;
    play(&PreparedRun::new(catalog, request, shard.is_some(), threads, monitor)?, options)
}

/// As [`run`], for a study that has been prepared.
pub(super) fn play(prepared: &PreparedRun, options: &RunOptions) -> Result<RunResult, Error> {
    let (&RunOptions { shard, fresh, no_report, .. }, monitor) = (options, prepared.runner.monitor);
    let (shard, dir) = (shard.unwrap_or(Shard::WHOLE), &prepared.dir);
    let (mut record, is_sharded) = (prepared.record(), shard != Shard::WHOLE);
    if !fresh || is_sharded {
        prepared.choose_revisions(&mut record, is_sharded)?;
    }
    let mut recorder = prepared.start(record, Role::Play(shard), fresh)?;
    monitor.started();
    prepared.announce(&recorder.reconciliation);
    if monitor.shows_progress() {
        announce_stored(&recorder, monitor);
    }

    // Every shard's games depend on the stored pilots, so one shard never replaces them.
    prepared.prepare_pilots(shard, fresh && !is_sharded)?;
    if is_sharded {
        prepared.store_samples(&recorder)?;
    }
    let watch = PrecisionWatch::new(&recorder.results)?;
    monitor.set_unsaved(true);
    let stop = prepared.runner.play(&prepared.plan, &mut recorder, watch);
    monitor.set_unsaved(false);
    let change = if fresh { " without --fresh" } else { "" };
    let help = format!(
        "the games stored so far are safe: once that is mended, the same command{change} goes on from them"
    );
    if let Some(deals) = stop.map_err(|error| Error::failed_with_help(error, help))? {
        prepared.announce(&recorder.stop_at(deals)?);
    }

    let results = Results::open(dir)?;
    move_hidden_files(dir)?.iter().for_each(|sentence| monitor.notice(sentence));
    let inventory = results.inventory()?;
    let report = (inventory.is_complete() && !no_report).then(|| report(dir, None, monitor));
    let failure = Error::of_failures(&results, &inventory);
    Ok(RunResult { results, inventory, report: report.transpose()?, failure })
}

/// Says how many stored games are kept, and how many must be played again.
fn announce_stored(recorder: &Recorder, monitor: &dyn Monitor) {
    let failed = recorder.count_in_shard(|arm| &arm.retried);
    if let kept @ 1.. = recorder.inventory.games - failed {
        monitor.notice(&format!("Keeping {} that the folder holds", counted(kept, "game")));
    }
    if let games @ 1.. = recorder.count_in_shard(|arm| &arm.untallied) {
        let games = HumanCount(games);
        monitor.notice(&format!("The tallies of {games} of them must be counted again"));
    }
    if failed > 0 {
        monitor.notice(&format!("Trying {} again", counted(failed, "failed game")));
    }
}
