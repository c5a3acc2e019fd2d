//! A table of the amounts of influence worth placing in a country, and their cost in ops, for every `CountryKey`.

use std::sync::LazyLock;

use brink_twilight::{BySide, Side};

use crate::knapsack::MAX_OPS;
use crate::network::{CountryKey, Shift};

/// Placements are priced up to this far beyond control of a battleground.
pub(super) const CUSHION: i32 = 3;

#[derive(Clone, Copy)]
pub(super) struct Amount {
    pub(super) ops: u8,
    pub(super) points: u8,
    pub(super) shift: Shift,
}

/// The cheapest come first. Unused entries cost more ops than any card has.
pub(super) type Amounts = [Amount; MAX_OPS + 1];

/// The amounts for `side`, indexed by [`CountryKey`].
#[inline]
pub(super) fn amounts(side: Side) -> &'static [Amounts] {
    static AMOUNTS: LazyLock<BySide<Vec<Amounts>>> = LazyLock::new(|| {
        BySide::from_fn(|side| CountryKey::all().map(|key| amounts_for(key, side)).collect())
    });
    &AMOUNTS[side]
}

fn amounts_for(key: CountryKey, side: Side) -> Amounts {
    let (own, foe, stability) = (key.influence(side), key.influence(side.foe()), key.stability());
    let (short, dear) = (foe + stability - own, (foe - own - stability + 1).max(0));
    let is_worthwhile = |&points: &i32| match () {
        () if key.is_battleground() => points <= (short + CUSHION).max(1),
        () if key.is_civil_war() => points <= short,
        // Elsewhere only a first point or a change of control is worth much.
        () => points == dear.max(1) || points == short,
    };
    let amount = |points: i32| Amount {
        ops: (points + points.min(dear)) as u8,
        points: points as u8,
        shift: key.shift(side.sign() * (own + points - foe), foe.min(own + points)),
    };
    let mut rungs = (1..=MAX_OPS as i32).filter(is_worthwhile).map(amount);
    let beyond = Amount { ops: u8::MAX, points: 0, shift: Shift::default() };
    std::array::from_fn(|_| rungs.next().unwrap_or(beyond))
}
