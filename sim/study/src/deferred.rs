//! A table that is set when it is first played at.
//!
//! Seating a player takes milliseconds, and checking a study or showing one game needs few of its arms.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use brink_kernel::{Failure, Row, Table, Tallies, Transcript};

use crate::handicap::Handicap;
use crate::module::Variant;

pub(crate) struct Deferred {
    variant: Arc<dyn Variant>,
    policies: Vec<usize>,
    handicap: Option<Handicap>,
    table: OnceLock<Box<dyn Table>>,
}

impl Deferred {
    pub(crate) fn new(
        variant: &Arc<dyn Variant>,
        policies: &[usize],
        handicap: Option<Handicap>,
    ) -> Deferred {
        let (variant, policies) = (Arc::clone(variant), policies.to_vec());
        Deferred { variant, policies, handicap, table: OnceLock::new() }
    }

    fn table(&self) -> &dyn Table {
        &**self.table.get_or_init(|| self.variant.table(&self.policies, self.handicap))
    }
}

impl Table for Deferred {
    fn play(&self, seed: u64, deals: Range<u64>) -> Vec<Result<Row, Failure>> {
        self.table().play(seed, deals)
    }

    fn play_and_tally(&self, seed: u64, deals: Range<u64>) -> (Vec<Result<Row, Failure>>, Tallies) {
        self.table().play_and_tally(seed, deals)
    }

    fn transcript(&self, seed: u64, deal: u64) -> Transcript {
        self.table().transcript(seed, deal)
    }
}
