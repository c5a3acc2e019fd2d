//! What a folder holds of its run, what it lacks, and what is wrong with it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::claim::{Claim, Misfit};
use crate::deals::Deals;
use crate::error::Error;
use crate::label::{Damage, Kind};
use crate::run::Run;
use crate::shelf::Shelf;

/// The stored deals of every arm, as the batches' labels give them.
#[derive(Debug)]
pub struct Stock {
    arms: Vec<ArmStock>,
    faults: Vec<(PathBuf, Fault)>,
}

#[derive(Debug, Default)]
struct ArmStock {
    /// By kind, the deals that are asked for and not stored.
    lacking: [Deals; 2],
    games: u64,
    failed: Deals,
}

/// What is wrong with one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It cannot be read.
    #[error("is damaged: {0}")]
    Damaged(Damage),
    /// It does not belong.
    #[error(transparent)]
    Misfit(Misfit),
    /// It lies among the games, and Brink did not write it.
    #[error("is not one of Brink's files, and must be moved out")]
    Foreign,
}

impl Stock {
    /// Where it `is_thorough`, every batch is checked against its hash.
    pub(crate) fn take(dir: &Path, run: &Run, is_thorough: bool) -> Result<Stock, Error> {
        let arms = run.arms.iter().map(|_| ArmStock::default()).collect();
        let mut stock = Stock { arms, faults: Vec::new() };
        Kind::BOTH.into_iter().try_for_each(|kind| stock.add(dir, run, kind, is_thorough))?;
        Ok(stock)
    }

    fn add(&mut self, dir: &Path, run: &Run, kind: Kind, is_thorough: bool) -> Result<(), Error> {
        let (shelf, mut claim) = (Shelf::live(dir, kind), Claim::new(run, kind));
        let (batches, others) = shelf.contents()?;
        let others = others.into_iter().filter(|_| kind == Kind::Games);
        self.faults.extend(others.map(|path| (path, Fault::Foreign)));
        for path in batches {
            let batch = shelf.filed(path, |_| is_thorough)?;
            for piece in batch.label.iter().flat_map(|label| &label.pieces) {
                if let Some((arm, _)) = claim.wanted(piece) {
                    self.arms[arm].failed.add(&piece.failed.below(run.wants(kind, arm)));
                }
            }
            let label = batch.label.map_err(Fault::Damaged);
            let fault = label.and_then(|label| claim.admit(&label).map_err(Fault::Misfit)).err();
            self.faults.extend(fault.map(|fault| (batch.path, fault)));
        }
        for (index, (arm, held)) in self.arms.iter_mut().zip(&claim.held).enumerate() {
            arm.lacking[kind as usize] = Deals::first(run.wants(kind, index)).without(held);
            arm.games += if kind == Kind::Games { held.count() } else { 0 };
            if kind == Kind::Tallies && run.arms[index].has_program {
                // A program may not play a stored game the same way again, so that is never asked of it.
                let [games, tallies] = &mut arm.lacking;
                *tallies = tallies.without(&tallies.without(games));
            }
        }
        Ok(())
    }

    /// The files that should not be as they are.
    pub fn faults(&self) -> &[(PathBuf, Fault)] {
        &self.faults
    }

    /// The number of games stored.
    pub fn games(&self) -> u64 {
        self.arms.iter().map(|arm| arm.games).sum()
    }

    /// The number of them that failed, with the arm and the deal of the first.
    pub fn failures(&self) -> Option<(u64, usize, u64)> {
        let arm = self.arms.iter().position(|arm| !arm.failed.is_empty())?;
        let count = self.arms.iter().map(|arm| arm.failed.count()).sum();
        Some((count, arm, self.arms[arm].failed.span().start))
    }

    /// The deals of an arm that have no row.
    pub fn missing(&self, arm: usize) -> Vec<Range<u64>> {
        self.arms[arm].lacking[0].ranges().collect()
    }

    /// Those that have a row, and must be played again for their tallies.
    pub fn untallied(&self, arm: usize) -> Vec<Range<u64>> {
        let [games, tallies] = &self.arms[arm].lacking;
        tallies.without(games).ranges().collect()
    }

    /// For each arm, all the deals to play, in order. Those of one range all lack the same things.
    pub fn to_play(&self) -> Vec<Vec<Range<u64>>> {
        let ranges = |ArmStock { lacking: [games, tallies], .. }: &ArmStock| {
            let games_alone = games.without(tallies);
            let sets = [games.without(&games_alone), games_alone, tallies.without(games)];
            let mut ranges: Vec<_> = sets.iter().flat_map(Deals::ranges).collect();
            ranges.sort_by_key(|range| range.start);
            ranges
        };
        self.arms.iter().map(ranges).collect()
    }

    /// Whether nothing is left to play.
    pub fn is_complete(&self) -> bool {
        self.arms.iter().flat_map(|arm| &arm.lacking).all(Deals::is_empty)
    }

    pub(crate) fn lacks(&self, kind: Kind, arm: usize, deal: u64) -> bool {
        self.arms[arm].lacking[kind as usize].contains(deal)
    }
}
