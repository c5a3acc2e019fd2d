//! The effect `move_cards`, which takes cards one at a time from any pile or hand to another.

use brink_kernel::Observer;

use super::Engine;
use crate::card::{Card, CardSet, MAX_CARDS};
use crate::decision::{CardPurpose, Decision, Draw};
use crate::game_event::GameEvent;
use crate::picks::Picks;
use crate::rules::Rules;
use crate::side::Side;
use crate::state::State;
use crate::vocabulary::{Address, CardMove, EffectKind, Pile, Step};

impl State {
    /// The `move_cards` under way, while a side or chance picks a card for it.
    pub(crate) fn card_move<'a>(&self, rules: &'a Rules) -> &'a CardMove {
        match rules.step(self.picks.step) {
            Step::MoveCards(effect) => effect,
            step => unreachable!("{step:?} moves no cards"),
        }
    }

    /// The source and destination piles, while a card is being picked to be [moved](CardPurpose::Move).
    pub fn card_route(&self, rules: &Rules) -> (Pile, Pile) {
        let effect = self.card_move(rules);
        (effect.from.of(self.picks.actor), effect.to.of(self.picks.actor))
    }

    /// Puts `card` where the pending pick would, and does no more. A policy may do this on a copy, to judge the pick.
    pub fn suppose_moved(&mut self, rules: &Rules, card: Card) {
        let (from, to) = self.card_route(rules);
        self.piles.transfer(
            card,
            from,
            to,
            Side::BOTH.map(|side| from.is_seen_by(side) || to.is_seen_by(side)),
        );
    }

    pub(crate) fn movable_cards(&self, rules: &Rules) -> CardSet {
        let cards = self.card_move(rules).cards.select(rules, self.picks.actor);
        cards & self.piles.get(self.card_route(rules).0)
    }
}

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn begin_card_move(&mut self, effect: &CardMove, address: Address, actor: Side) {
        let (rules, pile) = (self.rules, self.state.piles.get(effect.from.of(actor)));
        let count = match &effect.count {
            Some(count) => count.value(rules, self.state, actor).clamp(0, MAX_CARDS as i32) as u8,
            None => (pile & effect.cards.select(rules, actor)).len() as u8,
        };
        self.state.picks = Picks::of_cards(address, actor, count);
        self.ask_card_to_move();
    }

    fn ask_card_to_move(&mut self) {
        let (rules, actor) = (self.rules, self.state.picks.actor);
        let (effect, (from, _)) = (self.state.card_move(rules), self.state.card_route(rules));
        if self.state.picks.left() == 0 {
            return;
        }
        let wanted = effect.cards.select(rules, actor);
        if from == Pile::Draw
            && self.state.movable_cards(rules).is_empty()
            && wanted.meets(self.state.piles.discards)
        {
            self.reshuffle();
        }
        let cards = self.state.movable_cards(rules);
        let takes_all = from != Pile::Draw && cards.len() as i32 <= self.state.picks.left();
        match effect.by.map(|who| who.side(actor)) {
            _ if cards.is_empty() || takes_all && !effect.may => {
                cards.iter().for_each(|card| self.move_card(card, None))
            }
            Some(side) => {
                // A side that searches the draw pile can tell what the other holds.
                let seen = if from == Pile::Draw { rules.deck.all() } else { wanted };
                if !from.is_seen_by(side) {
                    self.state.piles.show(side.foe(), seen);
                }
                self.ask(Decision::Card(side, CardPurpose::Move));
            }
            None => self.ask(Decision::Draw(actor, Draw::Move)),
        }
    }

    pub(super) fn card_picked_to_move(&mut self, card: Card, by: Option<Side>) {
        self.move_card(card, by);
        self.ask_card_to_move();
    }

    fn move_card(&mut self, card: Card, picked_by: Option<Side>) {
        let (from, to) = self.state.card_route(self.rules);
        let sees =
            |side: Side| from.is_seen_by(side) || to.is_seen_by(side) || picked_by == Some(side);
        let sees = Side::BOTH.map(sees);
        self.state.picks.record_card();
        if let Pile::Hand(_) = from {
            self.leave_hand(card);
        }
        self.state.piles.transfer(card, from, to, sees);
        for side in Side::BOTH {
            if self.state.in_force.has(side, EffectKind::OpenHand) {
                self.state.piles.show(side, self.state.hand(side));
            }
        }
        self.tell(match (from, to) {
            (Pile::Hand(side), Pile::Discards) => GameEvent::Discarded(side, card),
            _ => GameEvent::Moved(card, from, to),
        });
        if from == Pile::Draw {
            self.pile_drawn_from();
        }
    }
}
