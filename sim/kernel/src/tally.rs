//! Counts of what happens within games, summed over many: too much to keep for each.
//!
//! Sums are whole numbers, so they come out the same in whatever order the games are added.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use foldhash::fast::FixedState;

use crate::arm_runner::{ArmRunner, Match, Narrator, Transcript};
use crate::chance::Luck;
use crate::failure::Failure;
use crate::game::{Game, Observer, Policy};
use crate::row::Row;

/// The place of one sum among a game's tallies.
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

    /// The same, for one side.
    #[must_use]
    pub const fn of_side(self, side: u8) -> Slot {
        Slot { side: Some(side), ..self }
    }

    /// The same, for one item.
    #[must_use]
    pub const fn of_item(self, item: u16) -> Slot {
        Slot { item: Some(item), ..self }
    }
}

/// An observer that counts what happens in one game.
pub trait Counter<G: Game>: Observer<G> + Default {
    /// The ids of the things that it counts one by one under these rules, such as cards.
    fn items(game: &G) -> Vec<String>;

    /// What the game adds to each slot. A slot may come more than once.
    fn into_counts(self) -> Vec<(Slot, i64)>;
}

/// The sums over some games of one arm.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tallies {
    games: u64,
    items: Arc<[String]>,
    /// The standard library's hasher would take longer than all the rest of the counting.
    sums: HashMap<Slot, i64, FixedState>,
}

impl Tallies {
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

    fn add(&mut self, games: u64, counts: impl IntoIterator<Item = (Slot, i64)>) {
        self.games += games;
        for (slot, count) in counts {
            *self.sums.entry(slot).or_default() += count;
        }
    }
}

/// A [`Match`] whose games `C` counts.
struct Counted<G, P, N, C> {
    runner: Match<G, P, N>,
    items: Arc<[String]>,
    counter: PhantomData<fn() -> C>,
}

impl<G: Game, P: Policy<G>, N: Narrator<G>> Match<G, P, N> {
    /// The same match, with `C` keeping the tallies that the game's description declares.
    pub fn counted_by<C: Counter<G>>(self) -> impl ArmRunner {
        let items = C::items(&self.game).into();
        Counted::<G, P, N, C> { runner: self, items, counter: PhantomData }
    }
}

impl<G: Game, P: Policy<G>, N: Narrator<G>, C: Counter<G>> ArmRunner for Counted<G, P, N, C> {
    fn play(&self, seed: u64, deals: Range<u64>) -> Vec<Result<Row, Failure>> {
        self.runner.play(seed, deals)
    }

    fn play_and_tally(&self, seed: u64, deals: Range<u64>) -> (Vec<Result<Row, Failure>>, Tallies) {
        let mut tallies = Tallies { items: Arc::clone(&self.items), ..Tallies::default() };
        let play = |deal| {
            let mut counter = C::default();
            let row = self.runner.play_one(seed, deal, &mut counter)?;
            tallies.add(1, counter.into_counts());
            Ok(row)
        };
        (deals.map(play).collect(), tallies)
    }

    fn reseed(&mut self, part: Luck) {
        self.runner.reseed(part);
    }

    fn transcript(&self, seed: u64, deal: u64) -> Transcript {
        self.runner.transcript(seed, deal)
    }
}
