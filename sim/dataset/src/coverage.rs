//! Tracks which of the deals that a run asks for have been found in batches, so that each is used once.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::batch_dir::StoredBatch;
use crate::deals::Deals;
use crate::metadata::{BatchMetadata, Kind, Piece};
use crate::run::Run;

/// The deals of one kind that a run asks for, and those found so far.
pub(crate) struct Coverage<'a> {
    run: &'a Run,
    kind: Kind,
    arms: HashMap<&'a str, usize>,
    seats: Vec<String>,
    /// By arm.
    pub(crate) held: Vec<Deals>,
}

/// The deals that the run takes from one piece of a batch.
pub(crate) struct Subset {
    /// Indices into the batch's pieces, and into the run's arms.
    pub(crate) piece: usize,
    pub(crate) arm: usize,
    pub(crate) deals: Deals,
}

/// Why a batch cannot be among the results as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    /// Some of it is of other arms or deals, or has other names.
    #[error("holds games that the study in run.json does not ask for")]
    Stray,
    /// Some of it is in another batch too.
    #[error("holds games that are stored twice")]
    Doubled,
}

impl<'a> Coverage<'a> {
    pub(crate) fn new(run: &'a Run, kind: Kind) -> Coverage<'a> {
        let arms = run.arms.iter().map(|arm| arm.key.as_str()).zip(0..).collect();
        let held = vec![Deals::default(); run.arms.len()];
        Coverage { run, kind, arms, seats: run.seats(kind), held }
    }

    /// The arm that a piece is of, and those of its deals that the run asks for.
    pub(crate) fn wanted(&self, piece: &Piece) -> Option<(usize, Deals)> {
        let arm = *self.arms.get(piece.key.as_str())?;
        Some((arm, piece.deals.below(self.run.wants(self.kind, arm))))
    }

    /// Whether the run asks for all of a batch, under the names that it has.
    pub(crate) fn fits(&self, meta: &BatchMetadata) -> bool {
        let fits = |piece: &Piece| {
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
    pub(crate) fn admit(&mut self, meta: &BatchMetadata) -> Result<(), Mismatch> {
        let subsets: Vec<_> = (0..meta.pieces.len()).filter_map(|at| self.take(meta, at)).collect();
        if !self.fits(meta) {
            return Err(Mismatch::Stray);
        }
        (size(&subsets) == meta.games()).then_some(()).ok_or(Mismatch::Doubled)
    }

    /// Chooses which batch supplies each missing deal, and returns what is taken from each batch.
    pub(crate) fn select_from(&mut self, batches: &[StoredBatch]) -> Vec<Vec<Subset>> {
        let mut pieces = Vec::new();
        for (at, batch) in batches.iter().enumerate() {
            let Ok(meta) = &batch.meta else { continue };
            // Prefer batches that need no rewriting, then live ones, then large ones, then originals over copies.
            let is_copy = !crate::batch_dir::has_own_name(&batch.path);
            let rank = (!self.fits(meta), batch.is_aside, Reverse(meta.games()), is_copy);
            for (index, piece) in meta.pieces.iter().enumerate() {
                // Tallies cannot be cut, so of two that overlap the one that reaches further is taken.
                let reach = if self.kind == Kind::Tallies { piece.deals.span().end } else { 0 };
                pieces.push(((Reverse(reach), rank, at, index), meta));
            }
        }
        pieces.sort_by_key(|&(order, _)| order);
        let mut subsets: Vec<_> = batches.iter().map(|_| Vec::new()).collect();
        for ((.., at, index), meta) in pieces {
            subsets[at].extend(self.take(meta, index));
        }
        subsets
    }

    fn take(&mut self, meta: &BatchMetadata, piece: usize) -> Option<Subset> {
        let (arm, wanted) = self.wanted(&meta.pieces[piece]).filter(|_| meta.kind == self.kind)?;
        let deals = wanted.without(&self.held[arm]);
        if deals.is_empty() || self.kind == Kind::Tallies && deals != meta.pieces[piece].deals {
            return None;
        }
        self.held[arm].add(&deals);
        Some(Subset { piece, arm, deals })
    }
}

/// The number of deals in these subsets.
pub(crate) fn size(subsets: &[Subset]) -> u64 {
    subsets.iter().map(|subset| subset.deals.count()).sum()
}
