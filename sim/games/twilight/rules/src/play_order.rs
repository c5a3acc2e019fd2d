//! The order in which a side must play its hand, once its foe has fixed that (the original Aldrich Ames).

use crate::card::{Card, CardSet};
use crate::rules::Rules;
use crate::side::Side;
use crate::state::State;
use crate::vocabulary::EffectKind;

/// Cards beyond this many are left unordered.
const MAX_ORDERED: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PlayOrder {
    cards: [Card; MAX_ORDERED],
    len: u8,
}

impl PlayOrder {
    fn cards(self) -> impl Iterator<Item = Card> {
        self.cards.into_iter().take(usize::from(self.len))
    }

    /// The cards of `hand` that can still be added to the order.
    pub(crate) fn unplaced(self, hand: CardSet) -> CardSet {
        if usize::from(self.len) < MAX_ORDERED {
            hand - self.cards().collect()
        } else {
            CardSet::EMPTY
        }
    }

    /// Drops a card that has left the hand, so that it has no place in the order if it comes back.
    #[inline]
    pub(crate) fn forget(&mut self, gone: Card) {
        if self.len > 0 {
            self.remove(gone);
        }
    }

    #[cold]
    fn remove(&mut self, gone: Card) {
        let kept = std::mem::take(self).cards().filter(|&card| card != gone);
        kept.for_each(|card| self.push(card));
    }

    pub(crate) fn push(&mut self, card: Card) {
        self.cards[usize::from(self.len)] = card;
        self.len += 1;
    }
}

impl State {
    /// The earliest of `cards` in the order fixed for `side`; `None` if there is no order, or none of them is in it.
    #[inline]
    pub(crate) fn first_in_order(&self, rules: &Rules, side: Side, cards: CardSet) -> Option<Card> {
        if self.in_force_on(rules, side, EffectKind::Ordered).is_empty() {
            return None;
        }
        self.order.cards().find(|&card| cards.contains(card))
    }
}
