//! How the lead in VP has gone so far. No rule asks: it is kept for a game's row.

use crate::side::{BySide, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lead {
    /// The side that led last, even if the score has been level since.
    leader: Option<Side>,
    pub(crate) changes: u8,
    pub(crate) greatest: BySide<u8>,
}

impl Lead {
    /// Notes that the score stands at `vp`.
    pub(crate) fn note(&mut self, vp: i32) {
        let Some(side) = Side::favoured_by(vp) else { return };
        let has_passed = self.leader.replace(side) == Some(side.foe());
        self.changes = self.changes.saturating_add(has_passed.into());
        self.greatest[side] = self.greatest[side].max(vp.abs().min(255) as u8);
    }
}
