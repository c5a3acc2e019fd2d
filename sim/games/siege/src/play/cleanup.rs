//! The Cleanup Phase, and the end of the game.

use brink_kernel::{Observer, Set};

use crate::pack::Until;
use crate::{
    Board, BySide, Decision, EarlyLine, Ending, Engine, Front, GameEvent, Question, Rules, Side,
    Step, Task, VpSource,
};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn cleanup(&mut self) {
        let board = &mut self.state.board;
        (board.rerolls, board.attempted) = (BySide::default(), Set::EMPTY);
        board.conflicts.iter_mut().for_each(|conflict| conflict.is_fought = false);
        let first = board.order[0];
        self.tell(GameEvent::Cleanup);
        self.then([
            Task::AskEach(Question::Deploy),
            Task::Ask(first, Question::NextFight),
            Task::DoEach(Step::Attrition),
            Task::AskEach(Question::Overdue),
            Task::Produce,
            Task::Count,
        ]);
    }

    pub(super) fn attrition(&mut self, side: Side) {
        for conflict in self.state.board.conflicts.into_iter().rev().filter(|_| self.rules.extended)
        {
            if let Front::War(card) = conflict.front {
                self.ask(side, Question::Attrition(card));
            }
        }
    }

    pub(super) fn produce(&mut self) {
        let rules = self.rules;
        for side in self.state.board.order {
            let made = self.add_mr(side, self.state.board.production(rules, side));
            let is_due = i32::from(self.state.board.turn) >= rules.upkeep.from_turn;
            let upkeep = if is_due { self.state.board.upkeep(rules, side) } else { 0 };
            let paid = -self.add_mr(side, -upkeep);
            self.tell(GameEvent::Produced(side, made, paid));
        }
    }

    /// Updates the VP Track, and ends the game or else the turn.
    pub(super) fn count(&mut self) -> Option<Decision> {
        let (rules, order) = (self.rules, self.state.board.order);
        for side in order.into_iter().filter(|_| rules.readings.force_vp_are_banked) {
            self.score(
                side,
                VpSource::Forces,
                rules.vp.for_forces(self.state.board.mr[side].into()),
            );
        }
        let board = &mut self.state.board;
        let vp = BySide::from_fn(|side| board.standing(rules, side).min(rules.vp.most) as u8);
        self.state.counts.lead_changes +=
            u8::from(board.turn > 1 && vp.leader() != board.vp.leader());
        board.vp = vp;
        self.tell(GameEvent::TurnEnds);
        let Some((leader, ending)) = self.state.board.ending(rules) else {
            self.end_active_cards();
            self.then([Task::BeginTurn]);
            return None;
        };
        self.tell(GameEvent::GameEnds);
        Some(Decision::Over(self.state.board.winner(rules, leader), ending))
    }

    fn end_active_cards(&mut self) {
        let new = std::mem::take(&mut self.state.board.new_modifiers);
        self.end_modifiers(|one, until| {
            until <= Until::Turn || until == Until::NextTurn && !new.contains(one)
        });
    }
}

impl Board {
    /// The VP that `side` needs for an early victory, or `None` if it cannot win one this turn.
    pub(crate) fn early_line(&self, rules: &Rules, side: Side) -> Option<i32> {
        let keeps_hope = match rules.early_line {
            EarlyLine::Own => !self.has_reality[side],
            EarlyLine::Any => self.has_reality.0.contains(&false),
            EarlyLine::Every => !self.has_reality.0.contains(&true),
        };
        let is_early = i32::from(self.turn) <= rules.victory.early_turns
            || self.turn == rules.reality_turn && keeps_hope && !rules.historical;
        is_early.then_some(rules.victory.early_vp)
    }

    /// The leading side and the kind of ending, if the game ends with the VP just counted.
    fn ending(&self, rules: &Rules) -> Option<(Side, Ending)> {
        let reaches = |side: Side, line: i32| i32::from(self.vp[side]) >= line;
        let automatic = |side: Side| match self.early_line(rules, side) {
            Some(line) => reaches(side, line).then_some((side, Ending::EarlyVictory)),
            None => {
                let is_alone = side.rivals().iter().all(|&rival| !reaches(rival, rules.victory.vp));
                (reaches(side, rules.victory.vp) && is_alone)
                    .then_some((side, Ending::AutomaticVictory))
            }
        };
        let is_last = self.turn >= rules.turns;
        let ending = if self.is_total_war { Ending::TotalWar } else { Ending::LastTurn };
        let on_points = (self.is_total_war || is_last).then_some((self.vp.leader(), ending));
        self.vp.sole_leader().filter(|_| !is_last).and_then(automatic).or(on_points)
    }

    /// The winner when the game ends with `leader` ahead. With two players, a lead for Communism can be a draw.
    pub(crate) fn winner(&self, rules: &Rules, leader: Side) -> Option<Side> {
        if !rules.two_players || leader != Side::Communism {
            return Some(leader);
        }
        let (one, other) = (Side::Democracy, Side::Nazism);
        let more_turns =
            i32::from(self.communism_turns[one]) - i32::from(self.communism_turns[other]);
        if rules.extended && more_turns.abs() >= rules.victory.communism_turns {
            return Some(if more_turns > 0 { one } else { other });
        }
        rules.no_draws.then_some(if self.vp[one] > self.vp[other] { one } else { other })
    }
}
