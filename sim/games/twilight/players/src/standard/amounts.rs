//! The amounts worth placing in a country, with what each costs, for every way that a country can stand.

use std::sync::LazyLock;

use brink_twilight::{BySide, Side};

use crate::knapsack::MAX_OPS;
use crate::network::{Cell, Shift};

/// Placements are priced up to this far beyond control of a battleground.
pub(super) const CUSHION: i32 = 3;

#[derive(Clone, Copy)]
pub(super) struct Rung {
    pub(super) ops: u8,
    pub(super) points: u8,
    pub(super) shift: Shift,
}

/// From the cheapest. Those left over cost more than any ops.
pub(super) type Ladder = [Rung; MAX_OPS + 1];

/// By [`Cell`].
#[inline]
pub(super) fn ladders(side: Side) -> &'static [Ladder] {
    static LADDERS: LazyLock<BySide<Vec<Ladder>>> = LazyLock::new(|| {
        BySide::from_fn(|side| Cell::all().map(|cell| ladder(cell, side)).collect())
    });
    &LADDERS[side]
}

fn ladder(cell: Cell, side: Side) -> Ladder {
    let (own, foe, stability) =
        (cell.influence(side), cell.influence(side.foe()), cell.stability());
    let (short, dear) = (foe + stability - own, (foe - own - stability + 1).max(0));
    let is_worthwhile = |&points: &i32| match () {
        () if cell.is_battleground() => points <= (short + CUSHION).max(1),
        () if cell.is_civil_war() => points <= short,
        // Elsewhere only a first point or a change of control is worth much.
        () => points == dear.max(1) || points == short,
    };
    let rung = |points: i32| Rung {
        ops: (points + points.min(dear)) as u8,
        points: points as u8,
        shift: cell.shift(side.sign() * (own + points - foe), foe.min(own + points)),
    };
    let mut rungs = (1..=MAX_OPS as i32).filter(is_worthwhile).map(rung);
    let beyond = Rung { ops: u8::MAX, points: 0, shift: Shift::default() };
    std::array::from_fn(|_| rungs.next().unwrap_or(beyond))
}
