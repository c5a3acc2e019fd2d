//! A table that is set when it is first played at.
//!
//! Seating a player takes milliseconds, and checking a study or showing one game needs few of its arms.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use brink_kernel::{Failure, Luck, Probe, Row, Table, Tallies, Transcript};

use crate::handicap::Handicap;
use crate::module::Variant;

pub(crate) struct Deferred {
    variant: Arc<dyn Variant>,
    policies: Vec<usize>,
    handicap: Option<Handicap>,
    reseeded: Option<Luck>,
    /// A study may have hundreds of probes, whose tallies would far outweigh their games.
    keeps_tallies: bool,
    table: OnceLock<Box<dyn Table>>,
}

impl Deferred {
    pub(crate) fn new(
        variant: &Arc<dyn Variant>,
        policies: &[usize],
        handicap: Option<Handicap>,
        probe: Option<&Probe>,
    ) -> Deferred {
        let (variant, policies) = (Arc::clone(variant), policies.to_vec());
        let reseeded = if let Some(&Probe::Reseeded(part)) = probe { Some(part) } else { None };
        Deferred {
            variant,
            policies,
            handicap,
            reseeded,
            keeps_tallies: probe.is_none(),
            table: OnceLock::new(),
        }
    }

    fn table(&self) -> &dyn Table {
        &**self.table.get_or_init(|| {
            let mut table = self.variant.table(&self.policies, self.handicap);
            self.reseeded.into_iter().for_each(|part| table.reseed(part));
            table
        })
    }
}

impl Table for Deferred {
    fn play(&self, seed: u64, deals: Range<u64>) -> Vec<Result<Row, Failure>> {
        self.table().play(seed, deals)
    }

    fn play_and_tally(&self, seed: u64, deals: Range<u64>) -> (Vec<Result<Row, Failure>>, Tallies) {
        if self.keeps_tallies {
            self.table().play_and_tally(seed, deals)
        } else {
            (self.play(seed, deals), Tallies::default())
        }
    }

    fn reseed(&mut self, part: Luck) {
        (self.reseeded, self.table) = (Some(part), OnceLock::new());
    }

    fn transcript(&self, seed: u64, deal: u64) -> Transcript {
        self.table().transcript(seed, deal)
    }
}
