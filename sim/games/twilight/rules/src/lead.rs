//! The history of the lead in VP. The rules never read it: it is kept for the results.

use crate::side::{BySide, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LeadHistory {
    /// The side that led last, even if the score has been level since.
    leader: Option<Side>,
    pub(crate) changes: u8,
    pub(crate) greatest: BySide<u8>,
}

impl LeadHistory {
    /// Notes that the score stands at `vp`.
    pub(crate) fn note(&mut self, vp: i32) {
        let Some(side) = Side::favoured_by(vp) else { return };
        let has_passed = self.leader.replace(side) == Some(side.foe());
        self.changes = self.changes.saturating_add(has_passed.into());
        self.greatest[side] = self.greatest[side].max(vp.abs().min(255) as u8);
    }
}
