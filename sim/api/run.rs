//! Plays a study: joins the plan to the runner, the runner to the dataset, and the dataset to the report.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::Path;

use brink_dataset::{Reconciliation, Recorder, Results, Role};
use brink_kernel::{Failure, Row, Shard, Tallies};
use brink_runner::{End, PrecisionWatch, Runner, Store, Work};

use super::pilots::Pilots;
use super::record::PreparedRun;
use super::reuse::ProgramCheck;
use super::words::{counted, grouped};
use super::{Catalog, Error, Monitor, Report, Request, report};

/// What [`run`] is to play, and how.
#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    /// The study and its folder.
    pub request: Request,
    /// Plays only this part of every arm.
    pub shard: Option<Shard>,
    /// The threads to play on. By default there is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Deletes the study's stored games, or only the shard's, and starts again.
    pub fresh: bool,
    /// Stores the games, and writes no report.
    pub no_report: bool,
}

/// The state in which [`run`] left its folder.
#[derive(Debug)]
pub struct RunResult {
    /// The folder, open for reading.
    pub results: Results,
    /// The games that it holds.
    pub games: u64,
    /// Whether it holds all that the study asks for.
    pub is_complete: bool,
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
    let shard = options.shard.unwrap_or(Shard::WHOLE);
    let prepared = PreparedRun::new(&options.request, catalog, options.shard.is_some())?;
    let PreparedRun { plan, dir, .. } = &prepared;
    let runner = Runner::new(options.threads).map_err(Error::failed)?;
    let mut record = runner.install(|| prepared.record())?;
    let check = ProgramCheck { plan, dir, runner: &runner, monitor };
    if !options.fresh || shard != Shard::WHOLE {
        check.choose_revisions(&mut record, shard != Shard::WHOLE)?;
    }
    let (inputs, role) = (prepared.inputs(), Role::Play(shard));
    let mut folder =
        RecorderStore(Recorder::start(dir, record, &inputs, role, options.fresh)?, monitor);
    monitor.started();
    announce_changes(folder.0.reconciliation(), dir, monitor);
    if monitor.shows_progress() {
        announce_stored(&folder.0, shard, monitor);
    }

    let signature = &folder.0.run().engine.signature;
    let pilots = Pilots { dir, signature, seed: plan.seed, runner: &runner, monitor };
    // Every shard's games depend on the stored pilots, so one shard never replaces them.
    pilots.prepare(&plan.pilots(), shard, options.fresh && shard == Shard::WHOLE)?;

    let (to_play, splits) = (folder.0.inventory().to_play(), folder.0.run().splits());
    if shard != Shard::WHOLE {
        check.store_samples(folder.0.run(), |arm| {
            to_play[arm]
                .iter()
                .any(|deals| splits[arm].parts(shard, deals.clone()).next().is_some())
        })?;
    }
    let mut work = Work::new(to_play, splits, shard);
    if let Some(mut watch) = PrecisionWatch::new(plan).filter(|_| folder.0.run().stop.is_none()) {
        Results::open(dir)?.for_each_game(|game| {
            game.result.iter().for_each(|row| watch.add(game.arm, game.deal, row.outcome.winner));
        })?;
        work.watch = Some(watch);
    }
    let runner = runner.with_progress(monitor.shows_progress());
    monitor.set_unsaved(true);
    let end = runner.play(plan, work, &mut folder, monitor.stop_flag());
    monitor.set_unsaved(false);
    if let End::Precise(deals) = end.map_err(|error| Error::unsaved(&error, options.fresh))? {
        announce_changes(&folder.0.stop_at(deals)?, dir, monitor);
    }

    let results = Results::open(dir)?;
    results.move_hidden_files()?.iter().for_each(|files| monitor.notice(&files.to_string()));
    let inventory = results.inventory()?;
    let (games, is_complete) = (inventory.games(), inventory.is_complete());
    let report =
        (is_complete && !options.no_report).then(|| report(dir, None, monitor)).transpose()?;
    let failure = Error::of_failures(&results, &inventory);
    Ok(RunResult { results, games, is_complete, report, failure })
}

/// Says what became of a folder's earlier games and files.
pub(super) fn announce_changes(reconciliation: &Reconciliation, dir: &Path, monitor: &dyn Monitor) {
    let aside = dir.join("aside").display().to_string();
    let found = |count, noun, rest: &str| {
        if count > 0 {
            monitor.notice(&format!("Found {} {rest}", counted(count, noun)));
        }
    };
    let moved =
        format!("that the study no longer asks for: moved aside, to {aside}, until it does again");
    let restored = format!("that the study asks for again: brought back from {aside}");
    found(
        reconciliation.damaged,
        "file",
        &format!("that could not be read as whole: moved to {aside}"),
    );
    found(reconciliation.doubled, "game", "stored twice: the second copies are taken out");
    found(reconciliation.set_aside, "game", &moved);
    found(reconciliation.restored, "game", &restored);
    reconciliation.moved.iter().for_each(|files| monitor.notice(&files.to_string()));
}

/// Says how many stored games are kept, and how many must be played again.
fn announce_stored(recorder: &Recorder, shard: Shard, monitor: &dyn Monitor) {
    let inventory = recorder.inventory();
    let failed = size_in_shard(recorder, shard, |arm| inventory.to_retry(arm));
    if let kept @ 1.. = inventory.games() - failed {
        monitor.notice(&format!("Keeping {} that the folder holds", counted(kept, "game")));
    }
    if let games @ 1.. = size_in_shard(recorder, shard, |arm| inventory.untallied(arm)) {
        monitor.notice(&format!("The tallies of {} of them must be counted again", grouped(games)));
    }
    if failed > 0 {
        monitor.notice(&format!("Trying {} again", counted(failed, "failed game")));
    }
}

/// How many of the `deals` of all the arms are played by `shard`.
fn size_in_shard(
    recorder: &Recorder,
    shard: Shard,
    deals: impl Fn(usize) -> Vec<Range<u64>>,
) -> u64 {
    let splits = recorder.run().splits().into_iter().enumerate();
    let parts = splits.flat_map(|(arm, split)| {
        deals(arm).into_iter().flat_map(move |deals| split.parts(shard, deals))
    });
    parts.map(|deals| deals.end - deals.start).sum()
}

/// Passes the runner's games to the dataset, since neither crate depends on the other.
struct RecorderStore<'a>(Recorder, &'a dyn Monitor);

impl Store for RecorderStore<'_> {
    type Error = brink_dataset::Error;

    fn add(
        &mut self,
        batch: u64,
        place: (usize, u64),
        results: Vec<Result<Row, Failure>>,
        tallies: Tallies,
    ) {
        self.1.played(results.len() as u64);
        self.0.add(batch, place, results, tallies);
    }

    fn close(&mut self, batch: u64) -> Result<(), Self::Error> {
        self.0.close(batch)
    }

    fn save(&mut self) -> Result<(), Self::Error> {
        self.0.save()
    }
}
