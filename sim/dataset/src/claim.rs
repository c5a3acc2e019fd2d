//! Which batches hold the deals that a run asks for, each deal once.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::deals::Deals;
use crate::label::{Kind, Label, Piece};
use crate::run::Run;
use crate::shelf::Filed;

/// The deals of one kind that a run asks for, and those found so far.
pub(crate) struct Claim<'a> {
    run: &'a Run,
    kind: Kind,
    arms: HashMap<&'a str, usize>,
    seats: Vec<String>,
    /// By arm.
    pub(crate) held: Vec<Deals>,
}

/// What the run takes from one piece of a batch.
pub(crate) struct Share {
    /// Indices into the label's pieces, and into the run's arms.
    pub(crate) piece: usize,
    pub(crate) arm: usize,
    pub(crate) deals: Deals,
}

/// Why a batch cannot be among the results as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    /// Some of it is of other arms or deals, or has other names.
    #[error("holds games that the study in run.json does not ask for")]
    Stray,
    /// Some of it is in another batch too.
    #[error("holds games that are stored twice")]
    Doubled,
}

impl<'a> Claim<'a> {
    pub(crate) fn new(run: &'a Run, kind: Kind) -> Claim<'a> {
        let arms = run.arms.iter().map(|arm| arm.key.as_str()).zip(0..).collect();
        let held = vec![Deals::default(); run.arms.len()];
        Claim { run, kind, arms, seats: run.seats(kind), held }
    }

    /// The arm that a piece is of, and those of its deals that the run asks for.
    pub(crate) fn wanted(&self, piece: &Piece) -> Option<(usize, Deals)> {
        let arm = *self.arms.get(piece.key.as_str())?;
        Some((arm, piece.deals.below(self.run.wants(self.kind, arm))))
    }

    /// Whether the run asks for all of a batch, under the names that it has.
    pub(crate) fn fits(&self, label: &Label) -> bool {
        let fits = |piece: &Piece| {
            self.wanted(piece).is_some_and(|(arm, deals)| {
                deals == piece.deals && self.run.arms[arm].arm == piece.arm
            })
        };
        label.kind == self.kind && label.seats == self.seats && label.pieces.iter().all(fits)
    }

    /// Whether every deal of a batch has been found.
    pub(crate) fn covers(&self, label: &Label) -> bool {
        label.pieces.iter().all(|piece| {
            self.wanted(piece)
                .is_some_and(|(arm, _)| piece.deals.without(&self.held[arm]).is_empty())
        })
    }

    /// Takes what the run lacks of a batch, which should be all of it.
    pub(crate) fn admit(&mut self, label: &Label) -> Result<(), Misfit> {
        let shares: Vec<_> =
            (0..label.pieces.len()).filter_map(|at| self.take(label, at)).collect();
        if !self.fits(label) {
            return Err(Misfit::Stray);
        }
        (size(&shares) == label.games()).then_some(()).ok_or(Misfit::Doubled)
    }

    /// Takes what the run lacks from these batches, and gives the shares of each.
    pub(crate) fn share_out(&mut self, batches: &[Filed]) -> Vec<Vec<Share>> {
        let mut pieces = Vec::new();
        for (at, batch) in batches.iter().enumerate() {
            let Ok(label) = &batch.label else { continue };
            // Batches that can stay as they are come first, and Brink's own before any copies.
            let is_copy = !crate::shelf::has_own_name(&batch.path);
            let rank = (!self.fits(label), batch.is_aside, Reverse(label.games()), is_copy);
            for (index, piece) in label.pieces.iter().enumerate() {
                // Tallies cannot be cut, so of two that overlap the one that reaches further is taken.
                let reach = if self.kind == Kind::Tallies { piece.deals.span().end } else { 0 };
                pieces.push(((Reverse(reach), rank, at, index), label));
            }
        }
        pieces.sort_by_key(|&(order, _)| order);
        let mut shares: Vec<_> = batches.iter().map(|_| Vec::new()).collect();
        for ((.., at, index), label) in pieces {
            shares[at].extend(self.take(label, index));
        }
        shares
    }

    fn take(&mut self, label: &Label, piece: usize) -> Option<Share> {
        let (arm, wanted) =
            self.wanted(&label.pieces[piece]).filter(|_| label.kind == self.kind)?;
        let deals = wanted.without(&self.held[arm]);
        if deals.is_empty() || self.kind == Kind::Tallies && deals != label.pieces[piece].deals {
            return None;
        }
        self.held[arm].add(&deals);
        Some(Share { piece, arm, deals })
    }
}

/// The number of deals in these shares.
pub(crate) fn size(shares: &[Share]) -> u64 {
    shares.iter().map(|share| share.deals.count()).sum()
}
