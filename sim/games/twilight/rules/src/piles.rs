//! Where each card is, and what each side has learned of the other's hand.
//!
//! Every pile is a set: the draw pile has no order that could leak.

use crate::card::{Card, CardSet};
use crate::side::{BySide, Side};
use crate::vocabulary::Pile;

/// The places where a card can be. A card of a period still to come is in none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Piles {
    pub(crate) hands: BySide<CardSet>,
    pub(crate) draw: CardSet,
    pub(crate) discards: CardSet,
    pub(crate) removed: CardSet,
    /// Face up in play: being resolved, waiting as a headline, or lying there until used.
    pub(crate) table: CardSet,
    /// Lifted off the draw pile for one side to look at.
    pub(crate) lifted: CardSet,
    /// The cards in both hands that are still being passed in a draft.
    pub(crate) packets: CardSet,
    /// For each side, the cards that its foe knows to be in its hand, or knows not to be.
    pub(crate) known: BySide<CardSet>,
}

impl Piles {
    pub(crate) fn places(&self) -> [CardSet; 7] {
        let hands = self.hands;
        [
            hands[Side::Us],
            hands[Side::Ussr],
            self.draw,
            self.discards,
            self.removed,
            self.table,
            self.lifted,
        ]
    }

    /// The cards that are in any of these places.
    pub(crate) fn placed(&self) -> CardSet {
        self.places().into_iter().fold(CardSet::EMPTY, |all, place| all | place)
    }

    pub(crate) fn get(&self, pile: Pile) -> CardSet {
        match pile {
            Pile::Hand(side) => self.hands[side],
            Pile::Draw => self.draw,
            Pile::Discards => self.discards,
            Pile::Removed => self.removed,
        }
    }

    /// Moves `card` between two piles. `sees` says, for each side, whether it learns which card moved.
    pub(crate) fn transfer(&mut self, card: Card, from: Pile, to: Pile, sees: [bool; 2]) {
        for side in Side::BOTH {
            if sees[side.foe() as usize] {
                self.known[side].insert(card);
            } else if from == Pile::Hand(side) {
                // Any of the cards that the foe has seen could be the one that left.
                self.known[side] -= self.hands[side];
            } else if to == Pile::Hand(side) {
                self.known[side] &= self.hands[side];
            }
        }
        self.take(card);
        self.removed.remove(card);
        match to {
            Pile::Hand(side) => self.hands[side].insert(card),
            Pile::Draw => self.draw.insert(card),
            Pile::Discards => self.discards.insert(card),
            Pile::Removed => self.removed.insert(card),
        }
    }

    /// Takes `card` from wherever it is, except from the removed cards.
    #[inline]
    fn take(&mut self, card: Card) {
        let card = CardSet::only(card);
        for side in Side::BOTH {
            self.hands[side] -= card;
        }
        self.draw -= card;
        self.discards -= card;
        self.table -= card;
        self.lifted -= card;
    }

    #[inline]
    pub(crate) fn put_on_table(&mut self, card: Card) {
        self.take(card);
        self.table.insert(card);
    }

    #[inline]
    pub(crate) fn discard(&mut self, card: Card) {
        self.take(card);
        self.discards.insert(card);
    }

    #[inline]
    pub(crate) fn remove(&mut self, card: Card) {
        self.take(card);
        self.removed.insert(card);
    }

    pub(crate) fn lift(&mut self, card: Card) {
        self.take(card);
        self.lifted.insert(card);
    }

    /// Puts `card` in the hand of `side` with both sides watching.
    pub(crate) fn give_openly(&mut self, side: Side, card: Card) {
        self.take(card);
        self.hands[side].insert(card);
        self.known[side].insert(card);
    }

    /// Deals `card` from the draw pile, face down.
    #[inline]
    pub(crate) fn deal(&mut self, side: Side, card: Card) {
        self.draw.remove(card);
        self.known[side] &= self.hands[side];
        self.hands[side].insert(card);
    }

    /// Lets the foe of `side` learn which of `cards` it holds.
    pub(crate) fn show(&mut self, side: Side, cards: CardSet) {
        self.known[side] |= cards;
    }

    /// The cards of the hand of `side` that its foe knows to be there.
    #[inline]
    pub(crate) fn shown(&self, side: Side) -> CardSet {
        self.known[side] & self.hands[side]
    }

    pub(crate) fn reshuffle(&mut self) {
        if (self.lifted | self.draw).is_empty() {
            // With the pile gone, every card that a side has not seen must be in the other hand.
            self.known = BySide::from_fn(|side| self.known[side] | self.hands[side]);
        }
        self.draw |= std::mem::take(&mut self.discards);
    }
}
