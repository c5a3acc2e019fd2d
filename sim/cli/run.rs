//! `brink run`: joins the study to the runner, the runner to the dataset, and the dataset to the report.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use brink_dataset::{MovedFiles, Reconciliation, Recorder, Results, Role};
use brink_kernel::{Failure, Row, Shard, Tallies};
use brink_report::shell_word;
use brink_runner::{End, PrecisionWatch, Runner, Store, Work};
use brink_study::GamePlugin;

use crate::layout::{counted, grouped, warning};
use crate::outcome::{Outcome, Problem};
use crate::pilots::Pilots;
use crate::record::Prepared;
use crate::reuse::Check;
use crate::source::Shipped;
use crate::{arguments, interrupt};

pub(crate) fn run(
    arguments: &arguments::Run,
    games: &[&dyn GamePlugin],
    shipped: Shipped,
) -> Result<Outcome, Problem> {
    interrupt::advise(false);
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    let prepared = Prepared::new(&arguments.request, games, shipped, arguments.shard.is_some())?;
    let Prepared { plan, dir, .. } = &prepared;
    let runner = Runner::new(arguments.threads).map_err(Problem::failed)?;
    let mut record = runner.install(|| prepared.record())?;
    if !arguments.fresh || shard != Shard::WHOLE {
        let check = Check { plan, dir, runner: &runner, shows_progress: !arguments.quiet };
        tell(&check.choose_revisions(&mut record, shard != Shard::WHOLE)?);
    }
    let (inputs, role) = (prepared.inputs(), Role::Play(shard));
    let mut folder = Folder(Recorder::start(dir, record, &inputs, role, arguments.fresh)?);
    interrupt::advise(arguments.fresh);
    tell(&in_words(folder.0.reconciliation(), dir));
    if !arguments.quiet {
        tell(&head_start(&folder.0, shard));
    }

    let (signature, shows_progress) = (&folder.0.run().engine.signature, !arguments.quiet);
    let pilots = Pilots { dir, signature, seed: plan.seed, runner: &runner, shows_progress };
    // Every shard's games rest on the stored pilots, so one shard never replaces them.
    pilots.prepare(&plan.pilots(), shard, arguments.fresh && shard == Shard::WHOLE)?;

    let mut work = Work::new(folder.0.inventory().to_play(), folder.0.run().splits(), shard);
    if let Some(mut watch) = PrecisionWatch::new(plan).filter(|_| folder.0.run().stop.is_none()) {
        Results::open(dir)?.for_each_game(|game| {
            game.result.iter().for_each(|row| watch.add(game.arm, game.deal, row.outcome.winner));
        })?;
        work.watch = Some(watch);
    }
    let runner = runner.with_progress(!arguments.quiet);
    let end = interrupt::saving(|is_asked| runner.play(plan, work, &mut folder, is_asked));
    if let End::Precise(deals) = end.map_err(|error| Problem::unsaved(&error, arguments.fresh))? {
        tell(&in_words(&folder.0.stop_at(deals)?, dir));
    }
    conclude(arguments, dir)
}

/// Writes the report, unless that is unwanted or other shards are yet to finish.
fn conclude(arguments: &arguments::Run, dir: &Path) -> Result<Outcome, Problem> {
    let results = Results::open(dir)?;
    tell(&moved_in_words(&results.move_hidden_files()?));
    let inventory = results.inventory()?;
    if inventory.is_complete() && !arguments.no_report {
        return Ok(crate::report(dir));
    }
    let mut output = warning(results.run().study.stand_in.as_deref());
    output += &format!("Games: {}\n", dir.join("games").display());
    if let Some(shard) = arguments.shard.filter(|_| !inventory.is_complete()) {
        output += &format!(
            "Shard {shard} is done, and the folder holds {} of the study's {}. With them all: brink-report {}\n",
            grouped(inventory.games()),
            counted(results.run().arms.iter().map(|arm| arm.games).sum(), "game"),
            shell_word(&dir.display().to_string()),
        );
    }
    Ok(Outcome { output, problem: Problem::of_failures(&results, &inventory) })
}

/// What became of a folder's earlier games and files, a line for each thing.
pub(crate) fn in_words(reconciliation: &Reconciliation, dir: &Path) -> String {
    let aside = dir.join("aside");
    let aside = aside.display();
    let lines = [
        (
            reconciliation.damaged,
            "file",
            format!("that could not be read as whole: moved to {aside}"),
        ),
        (
            reconciliation.doubled,
            "game",
            "stored twice: the second copies are taken out".to_owned(),
        ),
        (
            reconciliation.set_aside,
            "game",
            format!(
                "that the study no longer asks for: moved aside, to {aside}, until it does again"
            ),
        ),
        (
            reconciliation.restored,
            "game",
            format!("that the study asks for again: brought back from {aside}"),
        ),
    ];
    let lines = lines.into_iter().filter(|&(count, ..)| count > 0);
    let lines = lines.map(|(count, noun, rest)| format!("Found {} {rest}\n", counted(count, noun)));
    lines.chain([moved_in_words(&reconciliation.moved)]).collect()
}

pub(crate) fn moved_in_words<'a>(moved: impl IntoIterator<Item = &'a MovedFiles>) -> String {
    moved.into_iter().map(|files| format!("{files}\n")).collect()
}

/// What need not be played, and what must be though it is stored.
fn head_start(recorder: &Recorder, shard: Shard) -> String {
    let (inventory, mut text) = (recorder.inventory(), String::new());
    let failed = size_in_shard(recorder, shard, |arm| inventory.to_retry(arm));
    if let kept @ 1.. = inventory.games() - failed {
        text += &format!("Keeping {} that the folder holds\n", counted(kept, "game"));
    }
    if let games @ 1.. = size_in_shard(recorder, shard, |arm| inventory.untallied(arm)) {
        text += &format!("The tallies of {} of them must be counted again\n", grouped(games));
    }
    if failed > 0 {
        text += &format!("Trying {} again\n", counted(failed, "failed game"));
    }
    text
}

/// How many of the `deals` of all the arms are played by `shard`.
fn size_in_shard(
    recorder: &Recorder,
    shard: Shard,
    deals: impl Fn(usize) -> Vec<Range<u64>>,
) -> u64 {
    let splits = recorder.run().splits().into_iter().enumerate();
    size(splits.flat_map(|(arm, split)| {
        deals(arm).into_iter().flat_map(move |deals| split.parts(shard, deals))
    }))
}

/// The number of deals in these ranges.
pub(crate) fn size(ranges: impl IntoIterator<Item = Range<u64>>) -> u64 {
    ranges.into_iter().map(|deals| deals.end - deals.start).sum()
}

/// A closed standard error is no reason to stop.
pub(crate) fn tell(text: &str) {
    let _ = io::stderr().write_all(brink_input::printable_lines(text).as_bytes());
}

/// The runner and the dataset know nothing of each other.
struct Folder(Recorder);

impl Store for Folder {
    type Error = brink_dataset::Error;

    fn add(
        &mut self,
        batch: u64,
        place: (usize, u64),
        results: Vec<Result<Row, Failure>>,
        tallies: Tallies,
    ) {
        self.0.add(batch, place, results, tallies);
    }

    fn close(&mut self, batch: u64) -> Result<(), Self::Error> {
        self.0.close(batch)
    }

    fn save(&mut self) -> Result<(), Self::Error> {
        self.0.save()
    }
}
