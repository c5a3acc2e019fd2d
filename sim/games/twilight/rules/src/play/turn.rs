//! The order of a turn: the deal, set-up, headlines, and action rounds.

use brink_kernel::Observer;

use super::Engine;
use crate::card::{Card, CardSet};
use crate::decision::{Decision, Draw};
use crate::game_event::GameEvent;
use crate::rules::{Ability, Rules};
use crate::side::{BySide, Side};
use crate::stack::Frame;
use crate::state::{RoundMemo, Stage, State};
use crate::vocabulary::{GameEventKind, Roles, Subject, Trigger};

impl State {
    /// The size to which the hand of `side` is filled. In mid-turn it is smaller by the cards already played.
    #[inline]
    pub(crate) fn full_hand(&self, rules: &Rules, side: Side) -> usize {
        let full = rules.hand_size(self.turn());
        let has_moved = side != self.phasing && side == self.first_side(rules);
        if self.round() == 0 {
            full
        } else {
            full.saturating_sub(self.round() as usize + usize::from(has_moved))
        }
    }

    /// Whether cards are being dealt for the start of a turn, and not drawn by a trigger during that deal.
    pub(super) fn is_dealing_for_a_turn(&self) -> bool {
        matches!(self.stage, Stage::Deal(_))
            && self.round() == 0
            && self.stack.firings().next().is_none()
    }
}

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Takes the next step of the turn, once nothing else is waiting.
    #[inline]
    pub(super) fn advance(&mut self) {
        match self.state.stage {
            Stage::TurnZero => self.advance_turn_zero(),
            Stage::HouseRules(done) => self.next_house_rule(done),
            Stage::BeforeFirstDeal => self.before_first_deal(),
            Stage::Deal(side) => self.deal_next(side),
            Stage::Draft { asked, has_passed } => self.advance_draft(asked, has_passed),
            Stage::SetUp => self.set_up(),
            Stage::TurnStarts => {
                self.state.stage = Stage::ChooseHeadlines(0);
                self.happens_to_both(GameEventKind::TurnStart);
            }
            Stage::ChooseHeadlines(chosen) => self.ask_headline(chosen),
            Stage::ResolveHeadlines => self.resolve_next_headline(),
            Stage::Round => self.begin_round(),
            Stage::RoundEnds => {
                self.state.stage = Stage::NextRound;
                self.finish_round();
            }
            Stage::NextRound => self.next_round(),
            Stage::TurnEnds(done) => self.end_turn(done),
            Stage::TrialOfRound => {
                self.state.stage = Stage::Trial;
                self.finish_round();
            }
            Stage::Trial => self.ask(Decision::TrialOver),
        }
    }

    /// The house rules take effect in order, each for the USSR and then for the US.
    fn next_house_rule(&mut self, done: u8) {
        match self.rules.house_rules_in_order().nth(usize::from(done)) {
            Some((rule, side)) => {
                self.state.stage = Stage::HouseRules(done + 1);
                self.begin_phasing(side);
                self.push(Frame::Event(rule, Roles::both(side)));
            }
            None => self.state.stage = Stage::BeforeFirstDeal,
        }
    }

    fn before_first_deal(&mut self) {
        self.state.stage = Stage::Deal(Side::Ussr);
        self.deal_assigned_cards(self.state.piles.draw);
        Side::BOTH.into_iter().for_each(|side| self.trigger(side, Trigger::FirstDeal));
    }

    /// Gives each side the cards among `entering` whose `deal_to` key names that side.
    pub(super) fn deal_assigned_cards(&mut self, entering: CardSet) {
        for side in Side::BOTH {
            (entering & self.rules.deck.dealt_to[side])
                .iter()
                .for_each(|card| self.state.piles.give_openly(side, card));
        }
    }

    /// Cards are dealt alternately, which decides who gets the last of a pile that runs out.
    #[inline]
    fn deal_next(&mut self, next: Side) {
        let short = [next, next.foe()]
            .into_iter()
            .find(|&side| self.state.hand(side).len() < self.state.full_hand(self.rules, side));
        match short {
            Some(side) if self.refill_draw_pile() => {
                self.state.stage = Stage::Deal(side.foe());
                self.ask(Decision::Draw(side, Draw::Deal));
            }
            _ if self.state.piles.packets.is_empty() => self.finish_deal(),
            _ => self.state.stage = Stage::Draft { asked: 0, has_passed: false },
        }
    }

    /// Moves on from the deal: to the set-up, or straight to an action round for a position dealt in mid-turn.
    pub(super) fn finish_deal(&mut self) {
        self.state.stage = if self.state.round() > 0 { Stage::Round } else { Stage::SetUp };
        self.happens_to_both(GameEventKind::Deal);
    }

    /// The USSR places, then the US, and any handicap comes last.
    fn set_up(&mut self) {
        self.state.stage = Stage::TurnStarts;
        if !std::mem::take(&mut self.state.awaits_setup) {
            return;
        }
        for side in Side::BOTH {
            self.push(Frame::Script(self.rules.handicap_script, Roles::both(side)));
        }
        for side in Side::BOTH {
            self.push(Frame::Script(self.rules.setup_scripts[side], Roles::both(side)));
        }
    }

    fn ask_headline(&mut self, chosen: u8) {
        let sees = |side: Side| self.state.has_ability(self.rules, side, Ability::SeeHeadline);
        let first = if sees(Side::Ussr) { Side::Us } else { Side::Ussr };
        if chosen < 2 {
            self.state.stage = Stage::ChooseHeadlines(chosen + 1);
            self.ask(Decision::Headline(if chosen == 0 { first } else { first.foe() }));
        } else {
            // Both headlines leave the hands now, so that the first event cannot take or discard the other card.
            for card in Side::BOTH.map(|side| self.state.headlines[side]).into_iter().flatten() {
                self.put_on_table(card);
            }
            self.state.stage = Stage::ResolveHeadlines;
        }
    }

    pub(super) fn choose_headline(&mut self, side: Side, card: Card) {
        self.state.headlines[side] = Some(card);
        if self.state.has_ability(self.rules, side.foe(), Ability::SeeHeadline) {
            self.put_on_table(card);
        }
    }

    fn resolve_next_headline(&mut self) {
        let rank = |side: Side| {
            let card = self.state.headlines[side]?;
            let info = self.rules.card(card);
            let cancels =
                self.rules.deck.headline_cancellers.contains(card) && info.actor(side) == side;
            Some((cancels, info.ops))
        };
        let side = if rank(Side::Us) >= rank(Side::Ussr) { Side::Us } else { Side::Ussr };
        if let Some(card) = self.state.headlines[side].take() {
            self.begin_phasing(side);
            self.play_for_event(side, card);
        } else {
            self.open_round(1);
        }
    }

    pub(super) fn cancel_headline(&mut self, side: Side) {
        if let Some(card) = self.state.headlines[side].take() {
            self.state.piles.discard(card);
            self.tell(GameEvent::HeadlineCancelled(card));
            self.happens_to_card(side, GameEventKind::HeadlineCancelled, card);
        }
    }

    #[inline]
    pub(crate) fn begin_phasing(&mut self, side: Side) {
        self.state.phasing = side;
        self.state.memo = RoundMemo::default();
        self.state.presence_at_round_start =
            BySide::from_fn(|side| self.state.board.presence(side));
    }

    #[inline]
    fn begin_round(&mut self) {
        let side = self.state.phasing;
        if self.state.round() <= self.state.last_round(self.rules, side) {
            self.begin_phasing(side);
            self.state.stage = Stage::RoundEnds;
            self.ask(Decision::Round(side));
        } else {
            self.state.stage = Stage::NextRound;
        }
    }

    /// An event gives `side` an action round, in which it is the phasing side.
    pub(super) fn begin_extra_round(&mut self, side: Side) {
        self.push(Frame::AfterExtraRound(self.state.phasing, self.state.memo.defcons_reached));
        self.push(Frame::ExtraRoundEnds);
        self.begin_phasing(side);
        self.ask(Decision::Round(side));
    }

    #[inline]
    pub(super) fn finish_round(&mut self) {
        if !self.rules.lasting.timed.is_empty() {
            self.push(Frame::TimersRunOut);
        }
        self.happens(self.state.phasing, GameEventKind::RoundEnd, Subject::Nothing, 0);
        let reached = self.state.memo.defcons_reached;
        if reached != 0 {
            for level in (1..8).filter(|level| reached >> level & 1 != 0) {
                self.trigger(self.state.phasing, Trigger::Defcon(level));
            }
        }
    }

    #[inline]
    fn next_round(&mut self) {
        let (rules, state) = (self.rules, &mut *self.state);
        let round = state.round();
        if state.phasing == state.first_side(rules) {
            (state.phasing, state.stage) = (state.phasing.foe(), Stage::Round);
        } else if Side::BOTH.into_iter().any(|side| round < state.last_round(rules, side)) {
            self.open_round(round as u8 + 1);
        } else {
            (state.went_first, state.stage) = (None, Stage::TurnEnds(0));
            self.tell(GameEvent::TurnEnds);
        }
    }

    /// Moves on to action round `number`, and settles who goes first in it.
    #[inline]
    fn open_round(&mut self, number: u8) {
        let (first, state) = (self.state.next_first_side(self.rules), &mut *self.state);
        (state.tracks.round, state.stage) = (number, Stage::Round);
        (state.phasing, state.went_first) = (first, Some(first));
    }
}
