//! Pricing the money actions, their pieces, and the missions of spies.

use brink_superpowers::Side;

use super::Planner;
use super::features::{READY_SPIES, TRACKS};
use super::prices::Change;
use crate::pack::{Ability, Country, CountrySet, Mission, Piece};
use crate::{
    Action, Answer, Board, Choices, CountryAction, Decision, Origin, PlacementAction, Question,
};

/// The best three of some gains, the best first.
#[derive(Clone, Copy)]
struct Best([i32; 3]);

impl Best {
    fn of(gains: impl Iterator<Item = i32>) -> Best {
        let mut best = [0; 3];
        for mut gain in gains {
            for place in &mut best {
                (*place, gain) = ((*place).max(gain), (*place).min(gain));
            }
        }
        Best(best)
    }
}

impl Planner<'_> {
    /// Offers each money action with its gain. One that places pieces gains about what the best countries for them do.
    pub(super) fn money_actions(
        &mut self,
        side: Side,
        legal: &Choices,
        offer: &mut impl FnMut(Answer, i32),
    ) {
        let (rules, state) = (self.rules, self.evaluator.state());
        let (board, area) = (&state.board, rules.scenario.area);
        let (open, held) =
            (rules.scenario.abroad - board.at_war, board.held[side] & rules.scenario.abroad);
        let Best([roll, second_roll, _]) = self.best(board, side, CountryAction::Influence, open);
        let Best([mut investment, second_investment, _]) =
            self.best(board, side, CountryAction::Invest, area);
        let Best([spy, second_spy, _]) = self.best(board, side, CountryAction::Spy, area);
        if board.warheads[side] > 0 {
            investment = investment.max(self.best(board, side, CountryAction::Deploy, held).0[0]);
        }
        let (spy, second_spy) =
            (spy + self.new_spy(board, side), second_spy + self.new_spy(board, side));
        let mut best = 0;
        for &answer in legal {
            let Answer::Act(action) = answer else { continue };
            let gain = match action {
                // About one first roll in three fails, and is tried again in the same country.
                Action::Place(PlacementAction::TwoRolls) => roll + (roll + 2 * second_roll) / 3,
                Action::Place(PlacementAction::RollAndInvestment) => open
                    .iter()
                    .map(|at| self.invested_roll(board, side, at))
                    .fold(roll + investment, i32::max),
                Action::Place(PlacementAction::TwoInvestments) => investment + second_investment,
                Action::Place(PlacementAction::ThreeInvestments) => {
                    self.best(board, side, CountryAction::Invest, area & board.small).0.iter().sum()
                }
                Action::Place(PlacementAction::SpyAndRoll) => spy + roll,
                Action::Place(PlacementAction::SpyAndInvestment) => spy + investment,
                Action::Place(PlacementAction::TwoSpies) => spy + second_spy,
                Action::Place(PlacementAction::LiftAndInvestment) => {
                    let lifts = (held & board.occupied)
                        .iter()
                        .map(|at| self.piece(board, side, CountryAction::Lift, at));
                    lifts.max().unwrap_or(0)
                        + investment
                        + self.changing(|board| board.reform_cubes += u8::from(side == Side::Ussr))
                }
                Action::Research => {
                    let has_extra = board.has(rules, side, Ability::Transistor)
                        || board.has(rules, side, Ability::Supercomputer) && board.computing[side];
                    self.best_cube(side, Origin::Own) * (1 + i32::from(has_extra))
                }
                Action::Occupy(at) => self.gain(board, at, Change::Occupation(true)),
                Action::Aggression(bonus)
                    if let Some(right) = board.aggression_right(rules, side, bonus) =>
                {
                    let (question, targets) =
                        (Question::Attack(right), board.targets(rules, side, right));
                    let priced = targets
                        .iter()
                        .map(|at| (self.price(board, side, question, Answer::Country(at)), at));
                    // The price leaves out the penalties, so an attack that is not the best by it cannot be by the engine.
                    match priced.max() {
                        Some((price, at)) if price > best => {
                            self.after(state, Decision::Ask(side, question), Answer::Country(at))
                                - self.present_value()
                        }
                        _ => continue,
                    }
                }
                _ => self.after(state, state.decision, answer) - self.present_value(),
            };
            best = best.max(gain);
            offer(answer, gain);
        }
    }

    /// Offers each place for the next piece of a money action. Rolls go last, since an investment or a spy may help them.
    pub(super) fn pieces(
        &mut self,
        side: Side,
        legal: &Choices,
        offer: &mut impl FnMut(Answer, i32),
    ) {
        let (rules, state) = (self.rules, self.evaluator.state());
        let (board, open) = (&state.board, rules.scenario.abroad - state.board.at_war);
        let is_roll = |answer: &Answer| matches!(answer, Answer::Do(CountryAction::Influence, _));
        let waits = state.pieces.rolls > 0 && !legal.iter().all(is_roll);
        let roll =
            if waits { self.best(board, side, CountryAction::Influence, open).0[0] } else { 0 };
        for &answer in legal.iter().filter(|answer| !waits || !is_roll(answer)) {
            let Answer::Do(deed, at) = answer else { continue };
            let alone = self.piece(board, side, deed, at);
            let gain = match deed {
                // The free action that is due there has been counted with the first investment.
                CountryAction::Invest if state.invested[side].contains(at) => {
                    alone - self.followed_up(board, at, *board.place(at), side)
                        + self.worth(at, board.place(at))
                }
                CountryAction::Invest if waits && open.contains(at) => {
                    alone.max(self.invested_roll(board, side, at) - roll)
                }
                CountryAction::Spy if waits && open.contains(at) => {
                    alone
                        + (self.gain(board, at, Change::Sway(side))
                            * self.chance(board, side, at, 0, true)
                            / 36
                            - roll)
                            .max(0)
                }
                _ => alone,
            };
            offer(answer, gain);
        }
    }

    fn best(
        &mut self,
        board: &Board,
        side: Side,
        deed: CountryAction,
        countries: CountrySet,
    ) -> Best {
        Best::of(countries.iter().map(|at| self.piece(board, side, deed, at)))
    }

    #[inline]
    fn piece(&mut self, board: &Board, side: Side, deed: CountryAction, at: Country) -> i32 {
        match deed {
            CountryAction::Influence => {
                self.gain(board, at, Change::Sway(side)) * self.chance(board, side, at, 0, false)
                    / 36
            }
            CountryAction::Spy => self.gain(board, at, Change::Spy(side)),
            CountryAction::Lift => self.gain(board, at, Change::Occupation(false)),
            CountryAction::Deploy => self.adjusting(board, at, Piece::Nuke, side, 1),
            _ => self.gain(board, at, Change::UsedInvestment(side)),
        }
    }

    /// The chance in 36 that an influence roll succeeds with `more` investment, and with a re-roll if a spy is there.
    #[inline]
    fn chance(&self, board: &Board, side: Side, at: Country, more: i32, has_new_spy: bool) -> i32 {
        let (of, modifier) =
            (&self.rules.influence, board.influence_modifier(self.rules, side, at) + more);
        let failing = (of.target - modifier - 1).max(of.fails).min(6);
        36 - failing * if has_new_spy || board.place(at).ready[side] > 0 { failing } else { 6 }
    }

    /// The gain from an investment and then a roll, in one country.
    fn invested_roll(&mut self, board: &Board, side: Side, at: Country) -> i32 {
        let more = i32::from(board.place(at).count(Piece::Investment, side.foe()) == 0);
        let chance = self.chance(board, side, at, more, false);
        (chance * self.gain(board, at, Change::InvestedSway(side))
            + (36 - chance) * self.gain(board, at, Change::Investment(side)))
            / 36
    }

    /// The gain if `side` had `more` ready spies, wherever they were.
    fn readying(&self, board: &Board, side: Side, more: i32) -> i32 {
        let tracks = &self.evaluator.features().tracks;
        let worth =
            |count| self.evaluator.worth(TRACKS, &[tracks.at(READY_SPIES + side as usize, count)]);
        worth(board.ready_spies(side) + more) - worth(board.ready_spies(side))
    }

    /// What a spy gains by being ready, less what is lost by recalling one if the pool is empty.
    fn new_spy(&mut self, board: &Board, side: Side) -> i32 {
        let ready = self.readying(board, side, 1);
        if board.spies_out[side] < self.rules.spies_of(side) {
            return ready;
        }
        ready
            + board.spied[side]
                .iter()
                .map(|at| self.adjusting(board, at, Piece::Spy, side, -1))
                .max()
                .unwrap_or(0)
    }

    /// Offers each mission and free action with its gain. A spy is ready again next turn, so using it costs nothing.
    pub(super) fn missions(
        &mut self,
        side: Side,
        legal: &Choices,
        offer: &mut impl FnMut(Answer, i32),
    ) {
        let state = self.evaluator.state();
        for &answer in legal {
            let gain = match answer {
                Answer::Pass => 1,
                Answer::Mission(from, mission, target) => {
                    self.mission(&state.board, side, mission, target, 1 + i32::from(from == target))
                }
                _ => self.after(state, state.decision, answer) - self.present_value(),
            };
            offer(answer, gain);
        }
    }

    /// The gain from a mission that is rolled with this many `dice`.
    pub(super) fn mission(
        &mut self,
        board: &Board,
        side: Side,
        mission: Mission,
        at: Country,
        dice: i32,
    ) -> i32 {
        let hitting = (7 - self.rules.target_of(mission)
            + board.mission_modifier(side, mission, at))
        .clamp(0, 6);
        let (once, twice) = if dice == 1 {
            (6 * hitting, 0)
        } else {
            (2 * hitting * (6 - hitting), hitting * hitting)
        };
        let mut gain = |hits: i32| match mission {
            Mission::Unrest => self.gain(board, at, Change::Unrest(hits)),
            Mission::Suppress => self.gain(board, at, Change::Unrest(-hits)),
            Mission::Secure => self.adjusting(board, at, Piece::TechTheft, side, -hits),
            Mission::Counter => {
                let caught = hits.min(board.place(at).spies[side.foe()].into());
                self.adjusting(board, at, Piece::Spy, side.foe(), -caught)
                    + self.readying(board, side.foe(), -caught)
            }
            Mission::Steal => {
                let thefts = hits.min(board.place(at).tech_theft.into());
                self.adjusting(board, at, Piece::TechTheft, side, -thefts)
                    + thefts * self.rules.research.stolen * self.best_cube(side, Origin::Stolen)
            }
            Mission::Reform => self.changing(|board| board.reform_cubes += hits as u8),
            Mission::Confiscate if hits < 2 => 0,
            Mission::Confiscate => self.changing(|board| {
                board.on_offer.iter_mut().filter(|of| **of).take(1).for_each(|of| *of = false)
            }),
        };
        (once * gain(1) + if twice > 0 { twice * gain(2) } else { 0 }) / 36
    }
}
