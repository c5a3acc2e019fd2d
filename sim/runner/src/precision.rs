//! Stopping a run once its intervals are as narrow as its study asks.

use brink_stats::Record;
use brink_study::Plan;

use crate::Batch;

/// It looks only at whole blocks and at the intervals' widths, so threads and luck in the order cannot sway it.
pub(crate) struct Watch {
    precision: f64,
    /// Each arm's results, and the most games that it may have.
    arms: Vec<(Record, u64)>,
}

impl Watch {
    pub(crate) fn new(plan: &Plan) -> Option<Watch> {
        let record = Record::new(plan.module.description().sides.len());
        let arms = plan.arms.iter().map(|arm| (record.clone(), arm.games));
        plan.precision.map(|precision| Watch { precision, arms: arms.collect() })
    }

    pub(crate) fn add(&mut self, played: &Batch) {
        for (arm, deal, result) in played.games() {
            result.iter().for_each(|row| self.arms[arm].0.add(deal, row.outcome.winner));
        }
    }

    /// Whether no arm needs more than these first `deals`. One that has reached its ceiling needs none.
    pub(crate) fn is_content(&self, deals: u64) -> bool {
        self.arms.iter().all(|(record, most)| *most <= deals || record.is_within(self.precision))
    }
}
