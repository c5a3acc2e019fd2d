//! Tallies: counts of what happens within games. They are summed over many games, since they are too large to store for
//! each.
//!
//! Sums are whole numbers, so they come out the same in whatever order the games are added.

use std::collections::HashMap;
use std::sync::Arc;

use foldhash::fast::FixedState;

use crate::game::{Game, Observer};

/// The key of one sum among a game's tallies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot {
    /// An index into the tallies of the game's [`Description`](crate::Description).
    pub tally: u8,
    /// An index into the [`Counter`]'s items, if the sum is about one.
    pub item: Option<u16>,
    /// An index into that tally's periods or, where it has none, the turn.
    pub time: u8,
    /// An index into the game's sides, if the sum is about one.
    pub side: Option<u8>,
    /// An index into that tally's measures.
    pub measure: u8,
}

impl Slot {
    /// The slot of a sum that is about no side and no item.
    pub const fn new(tally: u8, time: u8, measure: u8) -> Slot {
        Slot { tally, item: None, time, side: None, measure }
    }

    /// This slot, restricted to one side.
    #[must_use]
    pub const fn of_side(self, side: u8) -> Slot {
        Slot { side: Some(side), ..self }
    }

    /// This slot, restricted to one item, such as a card.
    #[must_use]
    pub const fn of_item(self, item: u16) -> Slot {
        Slot { item: Some(item), ..self }
    }
}

/// An observer that counts what happens in one game.
pub trait Counter<G: Game>: Observer<G> + Default {
    /// The ids of the items that get sums of their own under these rules, such as the cards.
    fn items(game: &G) -> Vec<String>;

    /// What the game adds to each slot. A slot may come more than once.
    fn into_counts(self) -> Vec<(Slot, i64)>;
}

/// The sums over some games of one arm.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tallies {
    games: u64,
    items: Arc<[String]>,
    /// Uses foldhash, since the standard library's hasher would take longer than all the rest of the counting.
    sums: HashMap<Slot, i64, FixedState>,
}

impl Tallies {
    /// Empty tallies, for a counter with these [`items`](Counter::items).
    pub(crate) fn new(items: Arc<[String]>) -> Tallies {
        Tallies { items, ..Tallies::default() }
    }

    /// The number of games summed. Failed games are never among them.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Each slot that a game has added to, in order, with the id of its item and its sum.
    pub fn sums(&self) -> Vec<(Slot, Option<&str>, i64)> {
        let item = |slot: Slot| Some(self.items[usize::from(slot.item?)].as_str());
        let mut sums: Vec<_> =
            self.sums.iter().map(|(&slot, &sum)| (slot, item(slot), sum)).collect();
        sums.sort_unstable_by_key(|&(slot, ..)| slot);
        sums
    }

    /// Adds other games of the same arm.
    pub fn merge(&mut self, other: Tallies) {
        if self.games == 0 {
            *self = other;
        } else {
            self.add(other.games, other.sums);
        }
    }

    pub(crate) fn add(&mut self, games: u64, counts: impl IntoIterator<Item = (Slot, i64)>) {
        self.games += games;
        for (slot, count) in counts {
            *self.sums.entry(slot).or_default() += count;
        }
    }
}
