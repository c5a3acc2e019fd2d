//! Tracks which of the deals that a run asks for have been found in batches, so that each is used once.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::batch_dir::{StoredBatch, has_own_name};
use crate::columns::Selection;
use crate::metadata::{ArmDeals, BatchMetadata, Kind};
use crate::{Deals, Fault, Run};

/// The deals whose games, or whose tallies, a run asks for, and which of them have been found so far.
pub(crate) struct Coverage<'a> {
    run: &'a Run,
    kind: Kind,
    arms: HashMap<&'a str, usize>,
    seats: Vec<String>,
    /// For each arm, the deals found so far.
    pub(crate) held: Vec<Deals>,
}

impl<'a> Coverage<'a> {
    pub(crate) fn new(run: &'a Run, kind: Kind) -> Coverage<'a> {
        let arms = run.arms.iter().map(|arm| arm.key.as_str()).zip(0..).collect();
        let held = vec![Deals::default(); run.arms.len()];
        Coverage { run, kind, arms, seats: run.seats(kind), held }
    }

    /// The index of a piece's arm, if the run has that arm, and the piece's deals that the run asks for.
    pub(crate) fn wanted(&self, piece: &ArmDeals) -> Option<(usize, Deals)> {
        let arm = *self.arms.get(piece.key.as_str())?;
        Some((arm, piece.deals.below(self.run.wants(self.kind, arm))))
    }

    /// Whether a batch can be used as it is: the run asks for all its deals, with the same names of arms and seats.
    pub(crate) fn fits(&self, meta: &BatchMetadata) -> bool {
        let fits = |piece: &ArmDeals| {
            self.wanted(piece).is_some_and(|(arm, deals)| {
                deals == piece.deals && self.run.arms[arm].arm == piece.arm
            })
        };
        meta.kind == self.kind && meta.seats == self.seats && meta.pieces.iter().all(fits)
    }

    /// Whether every deal of a batch has been found.
    pub(crate) fn covers(&self, meta: &BatchMetadata) -> bool {
        meta.pieces.iter().all(|piece| {
            self.wanted(piece)
                .is_some_and(|(arm, _)| piece.deals.without(&self.held[arm]).is_empty())
        })
    }

    /// Marks a batch's deals as found. It fails unless the run asks for all of them and had none of them.
    pub(crate) fn admit(&mut self, meta: &BatchMetadata) -> Result<(), Fault> {
        let selected = meta.pieces.iter().filter_map(|piece| self.take(meta, piece)).collect();
        if !self.fits(meta) {
            return Err(Fault::Stray);
        }
        (size(&selected) == meta.games()).then_some(()).ok_or(Fault::Doubled)
    }

    /// Chooses which batch supplies each missing deal, and returns what is taken from each batch.
    pub(crate) fn select_from(&mut self, batches: &[StoredBatch]) -> Vec<Selection> {
        let mut pieces = Vec::new();
        for (at, batch) in batches.iter().enumerate() {
            let Ok(meta) = &batch.meta else { continue };
            // Prefer batches that need no rewriting, then live ones, then large ones, then originals over copies.
            let is_copy = !has_own_name(&batch.path);
            let rank = (!self.fits(meta), batch.is_aside, Reverse(meta.games()), is_copy);
            for piece in &meta.pieces {
                // A sum cannot be split by deal, so of two overlapping pieces of tallies, prefer the one that ends at
                // the later deal.
                let reach = if self.kind == Kind::Tallies { piece.deals.span().end } else { 0 };
                pieces.push(((Reverse(reach), rank, at), meta, piece));
            }
        }
        pieces.sort_by_key(|&(order, ..)| order);
        let mut selections = vec![Selection::new(); batches.len()];
        for ((.., at), meta, piece) in pieces {
            selections[at].extend(self.take(meta, piece));
        }
        selections
    }

    /// Marks as found those deals of a piece that were missing, and gives them as an entry of a [`Selection`].
    fn take(&mut self, meta: &BatchMetadata, piece: &ArmDeals) -> Option<(String, (usize, Deals))> {
        let (arm, wanted) = self.wanted(piece).filter(|_| meta.kind == self.kind)?;
        let deals = wanted.without(&self.held[arm]);
        if deals.is_empty() || self.kind == Kind::Tallies && deals != piece.deals {
            return None;
        }
        self.held[arm].add(&deals);
        Some((piece.arm.clone(), (arm, deals)))
    }
}

/// The number of deals selected.
pub(crate) fn size(selected: &Selection) -> u64 {
    selected.values().map(|(_, deals)| deals.count()).sum()
}
