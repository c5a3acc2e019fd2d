//! Stopping a run once its intervals are as narrow as its study asks.

use std::collections::HashMap;

use brink_kernel::{BLOCK, Winner};
use brink_stats::Record;
use brink_study::Plan;

/// Watches a run's results for the first block that meets its precision.
///
/// It looks only at whole blocks of deals, in order, so the stopping point does not depend on the threads or on which
/// games were already stored.
#[derive(Debug)]
pub struct PrecisionWatch {
    precision: f64,
    sides: usize,
    /// Each arm's results in the blocks looked at, and the most games that it may have.
    arms: Vec<(Record, u64)>,
    /// For each block not yet looked at and each arm: the wins of each side and then the draws, and which deals have
    /// been counted.
    ahead: HashMap<(u64, usize), (Vec<u16>, [bool; BLOCK as usize])>,
}

impl PrecisionWatch {
    /// The watch of a plan that has a precision.
    pub fn new(plan: &Plan) -> Option<PrecisionWatch> {
        let sides = plan.plugin.description().sides.len();
        let arms = plan
            .arms
            .iter()
            .map(|arm| (Record::new(arm.contenders.unwrap_or(sides)), arm.games))
            .collect();
        Some(PrecisionWatch { precision: plan.precision?, sides, arms, ahead: HashMap::new() })
    }

    /// Takes note of a game, stored or just played. One that is both counts once.
    pub fn add(&mut self, arm: usize, deal: u64, winner: Winner) {
        let empty = || (vec![0; self.sides + 1], [false; _]);
        let (counts, seen) = self.ahead.entry((deal / BLOCK, arm)).or_insert_with(empty);
        let place = if let Winner::Side(side) = winner { side.into() } else { self.sides };
        counts[place] += u16::from(!std::mem::replace(&mut seen[(deal % BLOCK) as usize], true));
    }

    /// Adds the next block to the records, and tells whether every arm has met the precision or played all its games.
    pub(crate) fn is_met_after(&mut self, block: u64) -> bool {
        for (arm, (record, _)) in self.arms.iter_mut().enumerate() {
            let Some((counts, _)) = self.ahead.remove(&(block, arm)) else { continue };
            for (place, count) in counts.into_iter().enumerate() {
                let winner =
                    if place < self.sides { Winner::Side(place as u8) } else { Winner::Draw };
                (0..count).for_each(|_| record.add(0, winner));
            }
        }
        let deals = (block + 1) * BLOCK;
        self.arms.iter().all(|(record, most)| *most <= deals || record.is_within(self.precision))
    }
}
