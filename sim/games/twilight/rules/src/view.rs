//! What one side may know. This is all that a policy is given.

use brink_kernel::{Member, Stream};

use crate::board::Board;
use crate::card::{Card, CardSet, MAX_CARDS};
use crate::decision::{CardPurpose, Decision};
use crate::ops::Ops;
use crate::picks::Picks;
use crate::rules::Rules;
use crate::side::Side;
use crate::state::{Stage, State};

/// The public state of a game, with one side's hand and what it has seen of the other's.
#[derive(Clone, Copy)]
pub struct View<'a> {
    rules: &'a Rules,
    state: &'a State,
    side: Side,
}

impl<'a> View<'a> {
    /// What `side` may know of `state`.
    #[inline]
    pub fn new(rules: &'a Rules, state: &'a State, side: Side) -> View<'a> {
        View { rules, state, side }
    }

    /// The rules being played.
    #[inline]
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The side whose view this is.
    #[inline]
    pub fn side(&self) -> Side {
        self.side
    }

    /// What the game is waiting for.
    #[inline]
    pub fn decision(&self) -> Decision {
        self.state.decision
    }

    /// The influence on the map, and who controls each country.
    #[inline]
    pub fn board(&self) -> &'a Board {
        &self.state.board
    }

    /// The ops being spent, while the decision is [`Decision::Ops`].
    #[inline]
    pub fn ops(&self) -> Option<&'a Ops> {
        matches!(self.state.decision, Decision::Ops(_)).then_some(&self.state.ops)
    }

    /// The picks being made, while the decision is [`Decision::Pick`].
    #[inline]
    pub fn picks(&self) -> Option<&'a Picks> {
        matches!(self.state.decision, Decision::Pick(_)).then_some(&self.state.picks)
    }

    /// This side's hand.
    #[inline]
    pub fn hand(&self) -> CardSet {
        self.state.hand(self.side)
    }

    /// The cards that this side knows to be in the foe's hand.
    #[inline]
    pub fn seen(&self) -> CardSet {
        self.state.piles.shown(self.side.foe())
    }

    /// The cards that this side knows the foe's hand to lack.
    #[inline]
    pub fn ruled_out(&self) -> CardSet {
        self.state.piles.known[self.side.foe()] - self.seen()
    }

    /// A whole state that fits all this side knows, with the hidden cards drawn afresh from `stream`.
    pub fn determinize(&self, stream: &mut Stream) -> State {
        let (mut state, foe) = (*self.state, self.side.foe());
        let sealed = state.headlines[foe].is_some_and(|card| state.hand(foe).contains(card));
        let packet = state.packet(foe);
        let piles = &mut state.piles;
        let unseen_in_hand = piles.hands[foe] - piles.known[foe];
        let sifting = state.decision == Decision::Card(self.side, CardPurpose::Sift);
        let unseen_lifted = if sifting { CardSet::EMPTY } else { piles.lifted };
        let unseen = unseen_in_hand | unseen_lifted | piles.draw;

        let in_hand = sample(unseen - piles.known[foe], unseen_in_hand.len(), stream);
        let lifted = sample(unseen - in_hand, unseen_lifted.len(), stream);
        piles.hands[foe] = piles.shown(foe) | in_hand;
        piles.lifted = (piles.lifted - unseen_lifted) | lifted;
        piles.draw = unseen - in_hand - lifted;
        // Forget which cards the foe knows this side to lack: that could reveal cards that only the foe has seen.
        piles.known[self.side] &= piles.hands[self.side];

        if !state.piles.packets.is_empty() {
            state.determinize_draft(foe, packet.len(), stream);
        }
        if state.stage == Stage::TurnZero {
            state.turn_zero.determinize(self.rules, foe, stream);
        }
        if sealed {
            let allowed = state.headline_cards(self.rules, foe);
            let cards = if allowed.is_empty() { state.hand(foe) } else { allowed };
            state.headlines[foe] = sample(cards, 1, stream).first();
        }
        state
    }
}

/// A uniform random sample of `count` of `cards`.
pub(crate) fn sample(cards: CardSet, count: usize, stream: &mut Stream) -> CardSet {
    let mut sample = CardSet::EMPTY;
    if count > 0 {
        let (mut pool, mut size) = ([Card::from_index(0); MAX_CARDS], 0);
        for card in cards {
            pool[size % MAX_CARDS] = card;
            size += 1;
        }
        for left in (1..=size).rev().take(count) {
            let pick = stream.below(left);
            sample.insert(pool[pick]);
            pool[pick] = pool[left - 1];
        }
    }
    sample
}
