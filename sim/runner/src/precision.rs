//! Stopping a run once its intervals are as narrow as its study asks.

use std::collections::HashMap;

use brink_dataset::{Arm, Error, Results};
use brink_kernel::{BLOCK, Row};
use brink_stats::{Precision, Record};

use crate::worker_pool::TaskResult;

/// Watches a run's results for the first block that meets its precision.
///
/// It looks only at whole blocks of deals, in order, so the stopping point does not depend on the threads or on which
/// games were already stored.
#[derive(Debug)]
pub struct PrecisionWatch {
    precision: Precision,
    /// For each arm: its results in the blocks checked so far, and its planned number of games.
    arms: Vec<(Record, u64)>,
    /// By (block, arm), for the blocks not yet checked: which deals have finished, and their results.
    ahead: HashMap<(u64, usize), ([bool; BLOCK as usize], Record)>,
}

impl PrecisionWatch {
    /// A watch that starts from the stored games. `None` if the study sets no precision, or has already met it.
    pub fn new(results: &Results) -> Result<Option<PrecisionWatch>, Error> {
        let run = results.run();
        let (Some(precision), None) = (run.study.precision, run.stop) else { return Ok(None) };
        let precision = Precision::new(precision, run.study.floor);
        let record = |arm: &Arm| {
            Record::new(arm.contenders.unwrap_or(run.game.sides.len()))
                .with_rotation(arm.rotation())
        };
        let arms = run.arms.iter().map(|arm| (record(arm), arm.games)).collect();
        let mut watch = PrecisionWatch { precision, arms, ahead: HashMap::new() };
        results.for_each_game(|game| watch.add(game.arm, game.deal, &game.result))?;
        Ok(Some(watch))
    }

    pub(crate) fn add_task(&mut self, TaskResult { task, results, .. }: &TaskResult) {
        task.deals.clone().zip(results).for_each(|(deal, result)| self.add(task.arm, deal, result));
    }

    /// A game that is both stored and just played counts once.
    fn add<E>(&mut self, arm: usize, deal: u64, result: &Result<Row, E>) {
        let Ok(row) = result else { return };
        let (sides, rotation) = (self.arms[arm].0.sides(), self.arms[arm].0.rotation());
        let empty = || ([false; _], Record::new(sides));
        let (is_counted, record) = self.ahead.entry((deal / BLOCK, arm)).or_insert_with(empty);
        if !std::mem::replace(&mut is_counted[(deal % BLOCK) as usize], true) {
            // The deal is reduced to its fit or pack. A score needs no more, and this keeps the block's record small.
            record.add_with_luck(
                rotation.of_deal(deal) as u64,
                row.outcome.winner,
                row.luck.as_ref(),
            );
        }
    }

    /// Adds the next block to the records, and tells whether every arm is settled or has played all its games.
    pub(crate) fn is_met_after(&mut self, block: u64) -> bool {
        for (arm, (record, _)) in self.arms.iter_mut().enumerate() {
            let Some((_, more)) = self.ahead.remove(&(block, arm)) else { continue };
            record.merge(&more);
        }
        let deals = (block + 1) * BLOCK;
        self.arms.iter().all(|(record, most)| *most <= deals || self.precision.is_settled(record))
    }
}
