//! The end of a turn, and of the game.

use brink_kernel::Observer;

use super::Engine;
use crate::card::{CardSet, Period};
use crate::decision::{CardPurpose, Ending};
use crate::game_event::{GameEvent, VpSource};
use crate::rules::{Ability, Rules};
use crate::scoring::Score;
use crate::side::Side;
use crate::state::Stage;
use crate::vocabulary::Until;

#[derive(Clone, Copy)]
enum Check {
    MilOps,
    ScoringCards,
    HeldCard,
}

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Takes the next end-of-turn step, after the first `done`. Rulebooks differ on the order of the steps.
    pub(super) fn end_turn(&mut self, done: u8) {
        use Check::{HeldCard, MilOps, ScoringCards};
        let switches = &self.rules.switches;
        let order = match (switches.scoring_check_before_milops, switches.held_discard_before_check)
        {
            (false, false) => [MilOps, ScoringCards, HeldCard],
            (false, true) => [MilOps, HeldCard, ScoringCards],
            (true, false) => [ScoringCards, MilOps, HeldCard],
            (true, true) => [HeldCard, ScoringCards, MilOps],
        };
        self.state.stage = Stage::TurnEnds(done + 1);
        match order.get(usize::from(done)) {
            Some(MilOps) => self.check_milops(),
            Some(ScoringCards) => self.check_scoring_cards(),
            Some(HeldCard) => {
                // At most one side has a space race ability at a time.
                if let Some(side) = Side::BOTH.into_iter().find(|&side| {
                    self.state.has_ability(self.rules, side, Ability::DiscardHeldCard)
                }) {
                    self.ask_card(side, CardPurpose::Held);
                }
            }
            None => self.next_turn(),
        }
    }

    /// The marker moves once, by the net VP, so neither side can win halfway through the check.
    fn check_milops(&mut self) {
        let short = |side: Side| (self.state.defcon() - self.state.milops(side)).max(0);
        self.gain_vp(Side::Us, short(Side::Ussr) - short(Side::Us), VpSource::MilOps);
    }

    fn check_scoring_cards(&mut self) {
        let scoring = self.rules.deck.scoring;
        let holding = Side::BOTH.map(|side| self.state.hand(side).meets(scoring));
        for side in Side::BOTH.into_iter().filter(|&side| !holding[side as usize]) {
            self.tell(GameEvent::Lacks(side, scoring));
        }
        match holding {
            [false, false] => {}
            [true, true] if !self.rules.switches.ussr_declares_scoring_first => {
                self.finish(None, Ending::HeldScoringCard)
            }
            [true, false] => self.finish(Some(Side::Ussr), Ending::HeldScoringCard),
            [_, true] => self.finish(Some(Side::Us), Ending::HeldScoringCard),
        }
    }

    fn next_turn(&mut self) {
        let (rules, turn) = (self.rules, self.state.turn() + 1);
        for side in Side::BOTH {
            self.end_lasting(rules.lasting.ending(Until::TurnEnd, side));
        }
        self.end_lasting(
            self.state
                .in_force
                .any()
                .filter(|one| rules.lasting.get(one).last_turn.is_some_and(|last| last < turn)),
        );
        if turn > rules.turns {
            return self.final_scoring();
        }
        if let Some(china) = &mut self.state.china {
            china.face_up = true;
        }
        let tracks = &mut self.state.tracks;
        (tracks.turn, tracks.round) = (turn as u8, 0);
        (tracks.milops, tracks.space_attempts) = Default::default();
        self.tell(GameEvent::TurnBegins);
        self.set_defcon(self.state.defcon() + 1);

        // New cards join the draw pile only: the discards wait for the next reshuffle.
        let postponed = if turn == rules.first_turn(Period::Mid) {
            rules.deck.postponable
        } else {
            CardSet::EMPTY
        };
        let entering =
            (rules.cards_entering(turn - 1, turn) | postponed) - self.state.piles.placed();
        self.state.piles.draw |= entering;
        self.deal_assigned_cards(entering);
        self.state.stage = Stage::Deal(Side::Ussr);
    }

    /// Adds up every region before finding the winner, so passing the winning score partway through does not win.
    fn final_scoring(&mut self) {
        let mut net = self.state.china.map_or(0, |china| china.holder.sign() * self.rules.china_vp);
        for index in 0..self.rules.map.regions.len() {
            match self.state.score(self.rules, self.state.region(self.rules, index), false) {
                Score::Victory(side) => return self.finish(Some(side), Ending::EuropeControl),
                Score::Points(points) => {
                    self.tell(GameEvent::Scored(index, points));
                    net += points[Side::Us] - points[Side::Ussr];
                }
            }
        }
        self.move_vp_marker(net, VpSource::FinalScoring);
        self.finish_on_points(self.rules.us_needs_vp, Ending::FinalScoring);
    }

    /// Ends the game in favour of the leader. If `us_needs` is set, the US wins only with at least that score.
    pub(super) fn finish_on_points(&mut self, us_needs: Option<i32>, ending: Ending) {
        let by_line =
            us_needs.map(|needed| if self.state.vp() >= needed { Side::Us } else { Side::Ussr });
        self.finish(by_line.or(Side::favoured_by(self.state.vp())), ending);
    }
}
