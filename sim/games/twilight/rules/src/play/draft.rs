//! The draft. The cards dealt to a side are its packet. Both sides keep one card and pass the rest, until none is left.
//!
//! A packet lies in the hand of the side that holds it, so what each side learns of the other's cards is recorded as
//! for any hand.

use brink_kernel::{Observer, Stream};

use super::Engine;
use crate::card::{Card, CardSet};
use crate::decision::CardPurpose;
use crate::rules::Rules;
use crate::side::Side;
use crate::state::{Stage, State};
use crate::view::sample;

impl State {
    /// The cards in the hand of `side` that it has not kept yet. There are none outside a draft.
    #[inline]
    pub fn packet(&self, side: Side) -> CardSet {
        self.piles.packets & self.hand(side)
    }

    fn drafts(&self, rules: &Rules, side: Side) -> bool {
        (self.hand(side) - self.piles.packets).len() < self.full_hand(rules, side)
    }

    /// Hands each side the other's packet. A policy may do this on a copy, to see what a card is worth to the foe.
    pub fn pass_packets(&mut self) {
        for (side, packet) in Side::BOTH.map(|side| (side, self.packet(side))) {
            for card in packet {
                self.piles.give_openly(side.foe(), card);
                self.piles.known[side].insert(card);
            }
        }
    }

    /// Draws afresh what `foe` has hidden in a draft: which `size` cards of its hand are its packet, and its pick.
    #[cold]
    pub(crate) fn determinize_draft(&mut self, foe: Side, size: usize, stream: &mut Stream) {
        if !matches!(self.stage, Stage::Draft { has_passed: true, .. }) {
            self.piles.packets = self.packet(foe.foe()) | sample(self.hand(foe), size, stream);
        }
        // The USSR picks first.
        if foe == Side::Ussr && self.memo.drafted.is_some() {
            self.memo.drafted = sample(self.packet(foe), 1, stream).first();
        }
    }
}

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Takes the next step of the draft. `asked` is how many sides have been asked to pick from the present packets.
    pub(super) fn advance_draft(&mut self, asked: u8, has_passed: bool) {
        let (rules, state) = (self.rules, &mut *self.state);
        if let Some(&side) = [Side::Ussr, Side::Us].get(usize::from(asked)) {
            state.stage = Stage::Draft { asked: asked + 1, has_passed };
            if state.drafts(rules, side) {
                self.ask_card(side, CardPurpose::Draft);
            }
            return;
        }
        state.piles.packets -= state.memo.drafted.take().into_iter().collect();
        let is_left = |side: Side| !state.packet(side).is_empty();
        if Side::BOTH.into_iter().any(is_left)
            && Side::BOTH.into_iter().any(|side| state.drafts(rules, side))
        {
            state.pass_packets();
            state.stage = Stage::Draft { asked: 0, has_passed: true };
        } else {
            state.piles.packets = CardSet::EMPTY;
            self.finish_deal();
        }
    }

    /// The USSR's pick stays sealed until the US has made its own.
    pub(super) fn draft(&mut self, side: Side, card: Card) {
        match side {
            Side::Ussr => self.state.memo.drafted = Some(card),
            Side::Us => self.state.piles.packets.remove(card),
        }
    }
}
