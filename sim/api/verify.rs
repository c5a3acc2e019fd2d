//! Checks every batch of a folder against its hash, and the batches together against the study.

use std::collections::BTreeSet;
use std::path::Path;

use brink_dataset::{Inventory, Results, Run};
use brink_report::shell_word;
use brink_runner::Runner;

use super::reuse::ProgramCheck;
use super::show::plan_again;
use super::signature::signature;
use super::source::StudySource;
use super::words::counted;
use super::{Catalog, Error, Monitor};

/// What [`verify`] found.
#[derive(Debug)]
pub struct Verification {
    /// The folder, open for reading.
    pub results: Results,
    /// The games that it holds and lacks, and its faulty files.
    pub inventory: Inventory,
    /// The shards that have games left to play.
    pub unfinished_shards: BTreeSet<u32>,
    /// Each outside program that was shown to repeat its games, with the size of the sample.
    pub programs: Vec<(String, u64)>,
    /// Present if the folder is not whole.
    pub failure: Option<Error>,
}

/// Checks the results in `dir`. If they are whole, `allow_commands` lets it check their outside programs too.
pub fn verify(
    catalog: Catalog,
    dir: &Path,
    allow_commands: bool,
    monitor: &dyn Monitor,
) -> Result<Verification, Error> {
    let results = Results::open(dir)?;
    let (inventory, mut programs, mut failure) = (results.verify()?, Vec::new(), None);
    if !inventory.faults().is_empty() || !inventory.is_complete() {
        let again = shell_word(&dir.join("run.json").display().to_string());
        let games = counted(inventory.games(), "game");
        failure = Some(Error::failed_with_help(
            format!("{} is not whole: it has {games} that can be used", dir.display()),
            format!(
                "to mend it and play what is missing, repeat its command, or use `brink run {again}`. \
                 Any file of your own must first be moved out of games/ and tallies/"
            ),
        ));
    } else if allow_commands && results.run().study.starts_programs {
        programs = check_programs(&results, catalog, monitor)?;
    }
    let unfinished_shards = unfinished(results.run(), &inventory);
    Ok(Verification { results, inventory, unfinished_shards, programs, failure })
}

/// Checks that the folder's outside programs still play its games.
fn check_programs(
    results: &Results,
    catalog: Catalog,
    monitor: &dyn Monitor,
) -> Result<Vec<(String, u64)>, Error> {
    let run = results.run();
    let source = StudySource::of(results)?;
    let plan = plan_again(&source, run, catalog, true)?;
    source.check_programs_are_found(&plan.arms)?;
    let is_same_plan =
        plan.arms.iter().map(|arm| &arm.name).eq(run.arms.iter().map(|arm| &arm.arm));
    if !is_same_plan || signature(plan.plugin)? != run.engine.signature {
        return Err(Error::failed(
            "another engine played these games, so this one cannot play them again",
        ));
    }
    let runner = &Runner::new(None).map_err(Error::failed)?;
    ProgramCheck { plan: &plan, dir: results.dir(), runner, monitor }.confirm(run)
}

/// The numbers of the run's shards that have games to play.
pub(super) fn unfinished(run: &Run, inventory: &Inventory) -> BTreeSet<u32> {
    let arms = inventory.to_play().into_iter().zip(run.splits());
    arms.flat_map(|(deals, split)| deals.into_iter().flat_map(move |deals| split.shards_of(deals)))
        .collect()
}
