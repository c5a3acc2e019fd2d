//! The VP that each side would have if they were counted now.

use brink_kernel::Member;

use crate::pack::Kind;
use crate::{Board, BySide, Rules, Side};

/// What the Regime Markers give each side.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nations {
    vp: BySide<i32>,
    /// The Minor Nations that cost upkeep.
    policed: BySide<i32>,
}

impl Nations {
    pub(crate) fn of(rules: &Rules, board: &Board) -> Nations {
        let mut sum = Nations::default();
        let markers = rules.map.all().zip(board.regimes.iter());
        for (info, (nation, at)) in rules.map.areas.iter().zip(markers) {
            let Some(at) = *at else { continue };
            if let Some(&holder) = Side::ALL.get(at.index()) {
                sum.vp[holder] += info.vp;
                sum.policed[holder] += i32::from(info.kind == Kind::Minor);
            } else if rules.extended || at.pole().is_some() {
                for side in Side::ALL {
                    sum.vp[side] += rules.vp_at(side, nation, at).map_or(0, |of| of.1);
                }
            }
        }
        sum
    }

    /// The VP of each side if they were counted after its next `production`.
    #[inline]
    pub(crate) fn standings(
        self,
        rules: &Rules,
        board: &Board,
        production: BySide<i32>,
    ) -> BySide<i32> {
        let is_due = i32::from(board.turn) >= rules.upkeep.from_turn;
        BySide::from_fn(|side| {
            let upkeep = if is_due { self.policed[side] / rules.upkeep.nations } else { 0 };
            let made = production[side].min(board.cubes[side].into());
            let military = i32::from(board.military_vp[side])
                + rules.vp.for_forces(i32::from(board.mr[side]) + made - upkeep);
            (self.vp[side] + military).min(rules.vp.most)
        })
    }
}
