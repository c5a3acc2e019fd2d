//! Checks every batch of a folder against its hash, and the batches together against the study.

use std::path::Path;

use brink_dataset::{Inventory, Results};
use brink_runner::counted;

use super::prepared::PreparedRun;
use super::{Catalog, Error, Monitor, consent, quoted};

/// What [`verify`] found.
#[derive(Debug)]
pub struct Verification {
    /// The folder, open for reading.
    pub results: Results,
    /// The games that it holds and lacks, and its faulty files.
    pub inventory: Inventory,
    /// Each outside program that was shown to repeat its games, with the size of the sample.
    pub programs: Vec<(String, u64)>,
    /// Present if the folder lacks games or has faulty files.
    pub failure: Option<Error>,
}

/// Checks the results in `dir`. If they are complete and undamaged, `allow_commands` also checks that their outside
/// programs still play the same games.
pub fn verify(
    catalog: Catalog,
    dir: &Path,
    allow_commands: bool,
    monitor: &dyn Monitor,
) -> Result<Verification, Error> {
    let results = Results::open(dir)?;
    let (inventory, mut programs, mut failure) = (results.verify()?, Vec::new(), None);
    if !inventory.faults.is_empty() || !inventory.is_complete() {
        let again = quoted(&dir.join("run.json"));
        let games = counted(inventory.games, "game");
        failure = Some(Error::failed_with_help(
            format!("{} is not whole: it has {games} that can be used", dir.display()),
            format!(
                "to mend it and play what is missing, repeat its command, or use `brink run {again}`. \
                 Any file of your own must first be moved out of games/ and tallies/"
            ),
        ));
    } else if allow_commands && results.run().study.starts_programs {
        let (prepared, run) =
            (PreparedRun::of_results(catalog, &results, true, monitor)?, results.run());
        consent::check(&prepared.source, &prepared.plan.arms, true)?;
        let planned = prepared.plan.arms.iter().map(|arm| &arm.record.arm);
        if planned.ne(run.arms.iter().map(|arm| &arm.arm))
            || prepared.signature != run.engine.signature
        {
            let cause = "another engine played these games, so this one cannot play them again";
            return Err(Error::failed(cause));
        }
        programs = prepared.confirm_programs(run)?;
    }
    Ok(Verification { results, inventory, programs, failure })
}
