//! The order of a turn: the deal, set-up, headlines, action rounds, the end of the turn and of the game.

use brink_kernel::Observer;

use super::Play;
use crate::card::Card;
use crate::decision::{CardPurpose, Decision, Draw, Ending};
use crate::happening::{Happening, VpSource};
use crate::rules::{Ability, Rules};
use crate::scoring::Score;
use crate::side::{BySide, Side};
use crate::stack::Frame;
use crate::state::{RoundMemo, Stage};
use crate::vocabulary::{Roles, Trigger, Until};

impl<O: Observer<Rules>> Play<'_, O> {
    /// Takes the next step of the turn, once nothing else is waiting.
    #[inline]
    pub(super) fn advance(&mut self) {
        match self.state.stage {
            Stage::Deal(side) => self.deal_next(side),
            Stage::ChooseHeadlines(chosen) => self.ask_headline(chosen),
            Stage::ResolveHeadlines => self.resolve_next_headline(),
            Stage::Round => self.begin_round(),
            Stage::RoundEnds => self.end_round(),
            Stage::NextRound => self.next_round(),
            Stage::HeldCard(side) => self.offer_held_discard(side),
            Stage::NextTurn => self.next_turn(),
            Stage::Trial => self.ask(Decision::TrialOver),
        }
    }

    /// Cards are dealt alternately, which decides who gets the last of a pile that runs out.
    #[inline]
    fn deal_next(&mut self, next: Side) {
        let full = self.rules.hand_size(self.state.turn());
        let short = [next, next.foe()].into_iter().find(|&side| self.state.hand(side).len() < full);
        match short {
            Some(side) if self.refill_draw_pile() => {
                self.state.stage = Stage::Deal(side.foe());
                self.ask(Decision::Draw(side, Draw::Deal));
            }
            _ => {
                self.state.stage = Stage::ChooseHeadlines(0);
                if self.state.turn() == 1 {
                    self.set_up();
                }
            }
        }
    }

    /// The USSR places, then the US, and any handicap comes last.
    fn set_up(&mut self) {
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
            // Both leave the hands now, so that neither event can reach the other card there.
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
            self.state.tracks.round = 1;
            self.state.phasing = self.rules.first_side;
            self.state.stage = Stage::Round;
        }
    }

    pub(super) fn cancel_headline(&mut self, side: Side) {
        if let Some(card) = self.state.headlines[side].take() {
            self.state.piles.discard(card);
            self.tell(Happening::HeadlineCancelled(card));
        }
    }

    #[inline]
    pub(crate) fn begin_phasing(&mut self, side: Side) {
        self.state.phasing = side;
        self.state.memo = RoundMemo::default();
        self.state.footholds = BySide::from_fn(|side| self.state.board.presence(side));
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

    #[inline]
    fn end_round(&mut self) {
        self.state.stage = Stage::NextRound;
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
        if state.phasing != rules.first_side {
            if Side::BOTH.into_iter().all(|side| state.round() >= state.last_round(rules, side)) {
                return self.end_turn();
            }
            state.tracks.round += 1;
        }
        state.phasing = state.phasing.foe();
        state.stage = Stage::Round;
    }

    fn end_turn(&mut self) {
        self.tell(Happening::TurnEnds);
        self.state.stage = Stage::HeldCard(Side::Ussr);
        // Only the net moves the marker, so neither side can win on half of the check.
        let short = |side: Side| (self.state.defcon() - self.state.milops(side)).max(0);
        self.gain_vp(Side::Us, short(Side::Ussr) - short(Side::Us), VpSource::MilOps);

        let holds_scoring = |side: Side| self.state.hand(side).meets(self.rules.deck.scoring);
        let holding = Side::BOTH.map(holds_scoring);
        for side in Side::BOTH {
            if !holding[side as usize] && !self.waiting {
                self.tell(Happening::Lacks(side, self.rules.deck.scoring));
            }
        }
        match holding {
            [false, false] => {}
            [true, true] => self.finish(None, Ending::HeldScoringCard),
            [true, false] => self.finish(Some(Side::Ussr), Ending::HeldScoringCard),
            [false, true] => self.finish(Some(Side::Us), Ending::HeldScoringCard),
        }
    }

    fn offer_held_discard(&mut self, side: Side) {
        self.state.stage =
            if side == Side::Ussr { Stage::HeldCard(Side::Us) } else { Stage::NextTurn };
        if self.state.has_ability(self.rules, side, Ability::DiscardHeldCard) {
            self.ask_card(side, CardPurpose::Held);
        }
    }

    fn next_turn(&mut self) {
        for side in Side::BOTH {
            self.end_lasting(self.rules.lasting.ending(Until::TurnEnd, side));
        }
        if self.state.turn() >= self.rules.turns {
            return self.final_scoring();
        }
        if let Some(china) = &mut self.state.china {
            china.face_up = true;
        }
        let tracks = &mut self.state.tracks;
        (tracks.turn, tracks.round) = (tracks.turn + 1, 0);
        (tracks.milops, tracks.space_attempts) = Default::default();
        self.tell(Happening::TurnBegins);
        self.set_defcon(self.state.defcon() + 1);

        // New cards join the draw pile only: the discards wait for the next reshuffle.
        let turn = self.state.turn();
        self.state.piles.draw |=
            self.rules.cards_entering(turn - 1, turn) - self.state.piles.placed();
        self.state.stage = Stage::Deal(Side::Ussr);
    }

    /// Every region counts before the winner is read, so passing the winning score on the way means nothing.
    fn final_scoring(&mut self) {
        let mut net = self.state.china.map_or(0, |china| china.holder.sign() * self.rules.china_vp);
        for (index, region) in self.rules.map.regions.iter().enumerate() {
            match self.state.score(self.rules, region, false) {
                Score::Victory(side) => return self.finish(Some(side), Ending::EuropeControl),
                Score::Points(points) => {
                    self.tell(Happening::Scored(index, points));
                    net += points[Side::Us] - points[Side::Ussr];
                }
            }
        }
        self.move_vp_marker(net, VpSource::FinalScoring);
        self.finish(Side::favoured_by(self.state.vp()), Ending::FinalScoring);
    }
}
