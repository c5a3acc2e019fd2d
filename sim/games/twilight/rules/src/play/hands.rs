//! Cards that move other than by being played: draws, discards, and events that reach into a hand or a pile.

use brink_kernel::Observer;

use super::Engine;
use crate::card::{Card, CardSet};
use crate::choice::Choice;
use crate::decision::{CardPurpose, Decision, Draw};
use crate::game_event::GameEvent;
use crate::rules::Rules;
use crate::side::Side;
use crate::stack::Frame;
use crate::vocabulary::{EffectKind, Roles};

impl<O: Observer<Rules>> Engine<'_, O> {
    #[inline]
    pub(super) fn put_on_table(&mut self, card: Card) {
        self.waive_duty(card);
        self.state.piles.put_on_table(card);
    }

    pub(super) fn discard(&mut self, side: Side, card: Card) {
        self.leave_hand(card);
        self.state.piles.discard(card);
        self.tell(GameEvent::Discarded(side, card));
    }

    /// Ends any duty to play `card`, which is leaving a hand unplayed.
    pub(super) fn leave_hand(&mut self, card: Card) {
        self.waive_duty(card);
        self.state.order.forget(card);
    }

    /// The duty to play a card ends when the card is played or discarded.
    #[inline]
    fn waive_duty(&mut self, card: Card) {
        let duties =
            |side: Side| self.state.in_force_on(self.rules, side, EffectKind::MustPlayForOps);
        let duties = duties(Side::Us) | duties(Side::Ussr);
        if !duties.is_empty() {
            self.end_lasting(duties & self.rules.card(card).lasting);
        }
    }

    /// Lets the foe of `side` learn which of `cards` it holds.
    pub(super) fn show(&mut self, side: Side, cards: CardSet) {
        self.state.piles.show(side, cards);
        self.tell(GameEvent::Shown(side, cards));
    }

    /// Reshuffles if the draw pile is empty, and says whether it then has a card.
    #[inline]
    pub(super) fn refill_draw_pile(&mut self) -> bool {
        if self.state.piles.draw.is_empty() && !self.state.piles.discards.is_empty() {
            self.reshuffle();
        }
        !self.state.piles.draw.is_empty()
    }

    pub(super) fn reshuffle(&mut self) {
        self.state.piles.reshuffle();
        self.tell(GameEvent::Reshuffle);
    }

    /// Officially the reshuffle comes as soon as the pile is empty, not when the next card is needed.
    #[inline]
    pub(super) fn pile_drawn_from(&mut self) {
        if self.rules.switches.reshuffle_at_once {
            self.refill_draw_pile();
        }
    }

    /// Asks chance for the first of `count` cards, and queues the rest. If the source runs out, fewer are drawn.
    pub(super) fn draw(&mut self, side: Side, draw: Draw, count: u8) {
        if count > 0 && matches!(draw, Draw::Deal | Draw::Lift | Draw::Burn) {
            self.refill_draw_pile();
        }
        if count > 0 && !self.state.source_of(self.rules, side, draw).is_empty() {
            if count > 1 {
                self.push(Frame::Draw(side, draw, count - 1));
            }
            self.ask(Decision::Draw(side, draw));
        } else if draw == Draw::Borrow {
            self.skip_step();
        }
    }

    #[inline]
    pub(super) fn drawn(&mut self, side: Side, draw: Draw, card: Card) {
        match draw {
            Draw::Deal => {
                self.state.piles.deal(side, card);
                if self.rules.deck.draft.is_some() && self.state.is_dealing_for_a_turn() {
                    self.state.piles.packets.insert(card);
                }
                if !self.state.in_force_on(self.rules, side, EffectKind::OpenHand).is_empty() {
                    self.state.piles.known[side].insert(card);
                }
                self.pile_drawn_from();
            }
            Draw::Burn => {
                self.discard(side, card);
                self.pile_drawn_from();
            }
            Draw::Move => self.card_picked_to_move(card, None),
            Draw::Crisis => self.begin_crisis(card),
            Draw::Lift => self.state.piles.lift(card),
            Draw::DiscardOrFire if self.rules.card(card).side == Some(side) => {
                self.put_on_table(card);
                self.push(Frame::PutAway(card, false));
                self.queue_event(card, Roles { actor: side, player: self.state.phasing });
            }
            Draw::Discard | Draw::DiscardOrFire => self.discard(side.foe(), card),
            Draw::Borrow => {
                self.state.piles.give_openly(side, card);
                self.ask(Decision::Borrowed(side, card));
            }
        }
    }

    pub(super) fn use_borrowed(&mut self, side: Side, card: Card, choice: Choice) {
        match choice {
            Choice::Option(_) => {
                self.state.piles.give_openly(side.foe(), card);
                self.skip_step();
            }
            Choice::Event(suppressor) if suppressor != card => {
                self.state.memo.partner = Some(card);
                self.play_card(side, choice);
            }
            _ => self.play_card(side, choice),
        }
    }

    /// Asks `side` for a card, if there is one to pick.
    pub(super) fn ask_card(&mut self, side: Side, purpose: CardPurpose) {
        // A side is asked to discard even when it has no suitable card: skipping the question would reveal that.
        if matches!(purpose, CardPurpose::Demand(_))
            || !self.state.cards_for(self.rules, side, purpose).is_empty()
        {
            self.ask(Decision::Card(side, purpose));
        } else {
            self.no_card_picked(side, purpose);
        }
    }

    pub(super) fn card_picked(&mut self, side: Side, purpose: CardPurpose, card: Card) {
        match purpose {
            CardPurpose::Partner => {
                self.state.memo.partner = None;
                self.play_without_event(side, card);
            }
            CardPurpose::Demand(_) | CardPurpose::Held => self.discard(side, card),
            CardPurpose::Surrender(exchanged) => self.exchange(side.foe(), exchanged, card),
            CardPurpose::FoeDiscard => self.discard(side.foe(), card),
            CardPurpose::Redraw(discarded) => {
                self.discard(side, card);
                self.ask_card(side, CardPurpose::Redraw(discarded + 1));
            }
            CardPurpose::Order => {
                self.state.order.push(card);
                self.ask_card(side, purpose);
            }
            CardPurpose::Move => self.card_picked_to_move(card, Some(side)),
            CardPurpose::Draft => self.draft(side, card),
            CardPurpose::Reclaim => self.state.piles.give_openly(side, card),
            CardPurpose::Replay => self.play_for_event(side, card),
            CardPurpose::Sift => {
                self.discard(side, card);
                self.ask_card(side, purpose);
            }
        }
    }

    pub(super) fn no_card_picked(&mut self, side: Side, purpose: CardPurpose) {
        match purpose {
            CardPurpose::Demand(_) => self.skip_step(),
            CardPurpose::Redraw(discarded) => self.draw(side, Draw::Deal, discarded),
            CardPurpose::Sift => {
                let piles = &mut self.state.piles;
                piles.known[side.foe()] |= piles.lifted;
                piles.draw |= std::mem::take(&mut piles.lifted);
                self.pile_drawn_from();
            }
            _ => {}
        }
    }

    /// `actor` gives its foe the card `given`, and must use the card `taken` at once.
    fn exchange(&mut self, actor: Side, given: Card, taken: Card) {
        let foe = actor.foe();
        let higher = self.state.worth_at_least(
            self.rules,
            foe,
            self.state.ops_value(self.rules, foe, self.rules.card(taken).ops) + 1,
        );
        self.state.piles.show(foe, higher);
        self.tell(GameEvent::Lacks(foe, higher));
        self.state.piles.give_openly(foe, given);
        let duty = self.rules.card(given).lasting
            & self.rules.lasting.of_kind(EffectKind::MustPlayForOps, foe);
        duty.iter().for_each(|duty| self.begin_lasting(duty));

        if self.rules.card(taken).side == Some(foe) {
            self.state.memo.may_go_to_space =
                self.rules.switches.exchanged_card_may_go_to_space.then_some(taken);
            self.play_without_event(actor, taken);
        } else {
            self.play_for_event(actor, taken);
        }
    }
}
