//! Aggressions.

use brink_kernel::Observer;
use brink_superpowers::Side;

use crate::pack::{Country, Grade, Mission, Piece, Track};
use crate::{
    AggressionRight, Attack, Engine, GameEvent, Outcome, ProgressSource, Question, Roll, Rules,
    Task, Terms,
};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn attack(&mut self, side: Side, right: AggressionRight, target: Country) {
        let (rules, board) = (self.rules, &self.state.board);
        let attack = board.attack(rules, side, right, target);
        self.state.counts.aggressions += 1;
        match board.mad(rules, side, target) {
            Some((dice, _)) => self.roll(side.foe(), Roll::Mad(attack), dice),
            None => self.roll(side, Roll::Aggression(attack), 2),
        }
        self.shift(
            Track::Owed,
            side,
            (right.terms == Terms::OnCredit).into(),
            ProgressSource::Countries,
        );
        let penalty = rules.penalty(side, attack.grade);
        match (side, right.terms) {
            (_, Terms::Blitzkrieg(_)) => {}
            (Side::Us, _) => self.add_homeland_unrest(side, penalty),
            (Side::Ussr, _) => {
                self.shift(Track::Embargo, side, penalty, ProgressSource::Countries);
                if self.state.board.items().next().is_some() {
                    self.roll(Side::Us, Roll::Mission(Mission::Confiscate, target), 2);
                }
            }
        }
    }

    pub(super) fn mad_has_been_rolled(&mut self, side: Side, attack: Attack, high: i32) {
        let mad = self.state.board.mad(self.rules, side, attack.target);
        if mad.is_some_and(|(_, least)| high >= least) {
            self.tell(GameEvent::StoodOff);
        } else {
            self.roll(side, Roll::Aggression(attack), 2);
        }
    }

    /// Applies the choice of the defender, `side`, on using its navy, which takes from the attacker's higher die.
    pub(super) fn use_navy(&mut self, side: Side, attack: Attack, high: i8, low: i8, uses: bool) {
        let defence = i8::from(uses) * self.state.board.naval_box(self.rules, side).defence;
        self.then([Task::Resolve(side.foe(), attack, high - defence, low)]);
        if uses {
            self.roll(side, Roll::Navy, 1);
        }
    }

    pub(super) fn resolve(&mut self, side: Side, attack: Attack, high: i8, low: i8) {
        let Attack { target, grade, .. } = attack;
        let (rules, outcome) = (self.rules, self.rules.outcome_of(high.into()));
        self.tell(GameEvent::Attacked(outcome));
        if outcome == Outcome::Blitzkrieg {
            self.ask(
                side,
                Question::Attack(AggressionRight { grade, terms: Terms::Blitzkrieg(target) }),
            );
        }
        match outcome {
            Outcome::Failure => {
                self.adjust(target, Piece::Unrest, side, 1);
                self.add_homeland_unrest(side, if low.min(high) <= 1 { 2 } else { 1 });
            }
            Outcome::Political => self.ask(side, Question::Pressure(target)),
            Outcome::Success | Outcome::Blitzkrieg => {
                let board = &self.state.board;
                let occupies = board.uses_force(side);
                self.put(target, board.place(target).after_invasion(rules, target, side, occupies));
                let has_no_army = self.state.board.place(target).armies == Default::default();
                self.adjust(target, Piece::Army, side, (occupies && has_no_army).into());
            }
        }
    }

    /// Applies a political success. Its influence is placed even during a civil war, which normally bars influence.
    pub(super) fn pressure(&mut self, side: Side, target: Country, sways: bool) {
        if sways {
            self.alter(target, |place| place.shift_influence(self.rules, side, 1));
        } else {
            self.adjust(target, Piece::Unrest, side, 1);
            self.adjust(target, Piece::Investment, side, 1);
        }
    }
}

impl Rules {
    /// The US's unrest for an aggression, or the USSR's embargo markers.
    pub(crate) fn penalty(&self, side: Side, grade: Grade) -> i32 {
        let of = &self.aggression;
        [[of.minor_unrest, of.major_unrest], [of.minor_embargo, of.major_embargo]][side as usize]
            [grade as usize]
    }
}
