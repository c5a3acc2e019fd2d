//! The expected value of missions and aggressions, and the value of dice already rolled, for deciding on re-rolls.

use brink_superpowers::Side;

use super::{Evaluator, MONEY};
use crate::choice::{AggressionRight, RerollSource, Terms};
use crate::pack::{Country, Effect, Mission, Piece, Track};
use crate::rules::Rules;
use crate::throw::{Outcome, Roll, Throw};

impl Evaluator<'_> {
    pub(super) fn mission(
        &self,
        spy: Side,
        mission: Mission,
        target: Country,
        has_two_dice: bool,
    ) -> i32 {
        let ways = (7 - self.rules.target_of(mission)
            + self.board.mission_modifier(spy, mission, target))
        .clamp(0, 6);
        let worth = |successes| self.successes(spy, mission, target, successes);
        match (mission, has_two_dice) {
            (Mission::Confiscate, _) => worth(1) * ways * ways / 36,
            (_, true) => (worth(1) * 2 * ways * (6 - ways) + worth(2) * ways * ways) / 36,
            (_, false) => worth(1) * ways / 6,
        }
    }

    fn successes(&self, spy: Side, mission: Mission, target: Country, count: i32) -> i32 {
        let is_abroad = self.rules.scenario.abroad.contains(target);
        match mission {
            _ if count == 0 => 0,
            Mission::Suppress if is_abroad => self.appraisal(target).unrest[0],
            Mission::Suppress => self.adjustment(target, Piece::Unrest, spy, -count),
            Mission::Unrest if is_abroad => self.appraisal(target).unrest[count as usize],
            Mission::Unrest => self.adjustment(target, Piece::Unrest, spy, count),
            Mission::Steal => {
                self.sign(spy) * count.min(self.board.place(target).tech_theft.into()) * MONEY * 3
                    / 2
            }
            Mission::Secure => self.adjustment(target, Piece::TechTheft, spy, -count),
            Mission::Confiscate => self.sign(spy) * MONEY / 2,
            Mission::Reform => self.shift(Track::ReformCubes, spy, count),
            Mission::Counter => self.adjustment(target, Piece::Spy, spy.foe(), -count),
        }
    }

    /// The value of the attack that is best for `attacker`, or 0 if it has no target.
    pub(super) fn best_attack(&self, attacker: Side, licence: AggressionRight) -> i32 {
        let (own, targets) =
            (self.sign(attacker), self.board.targets(self.rules, attacker, licence));
        own * targets
            .iter()
            .map(|target| own * self.attack(attacker, licence, target))
            .max()
            .unwrap_or(0)
    }

    pub(super) fn attack(&self, attacker: Side, licence: AggressionRight, target: Country) -> i32 {
        let Evaluator { rules, board, .. } = *self;
        let attack = board.attack(rules, attacker, licence, target);
        let penalty = match (licence.terms, attacker) {
            (Terms::Blitzkrieg(_), _) => 0,
            (_, Side::Us) => self.trouble(attacker, rules.penalty(attacker, attack.grade)),
            (_, Side::Ussr) => {
                self.shift(Track::Embargo, attacker, rules.penalty(attacker, attack.grade))
            }
        };
        let (dice, least) = board.mad(rules, attacker, target).unwrap_or((0, 7));
        let goes_on = (least - 1).pow(dice.into()) * 36 / 6_i32.pow(dice.into());
        self.assault(attacker, target, attack.modifier.into()) * goes_on / 36
            + penalty
            + self.shift(Track::Owed, attacker, (licence.terms == Terms::OnCredit).into())
    }

    /// The expected value of an aggression that no MAD roll has stopped. A defender with the navy is assumed to use it.
    fn assault(&self, attacker: Side, target: Country, modifier: i32) -> i32 {
        let modifier = modifier - i32::from(self.board.rules_the_sea(self.rules, attacker.foe()));
        let outcome = |face: &i32| self.rules.outcome_of(face + modifier).min(Outcome::Success);
        let band = |faces: &[i32]| {
            faces.iter().map(|face| 2 * face - 1).sum::<i32>()
                * self.invasion(attacker, target, faces[0] + modifier, 2 + modifier)
        };
        [1, 2, 3, 4, 5, 6]
            .chunk_by(|one, other| outcome(one) == outcome(other))
            .map(band)
            .sum::<i32>()
            / 36
    }

    /// The value of an aggression whose higher and lower modified dice are `high` and `low`.
    pub(super) fn invasion(&self, attacker: Side, target: Country, high: i32, low: i32) -> i32 {
        let own = self.sign(attacker);
        match self.rules.outcome_of(high) {
            Outcome::Failure => {
                self.appraisal(target).unrest[1] + self.trouble(attacker, 1 + i32::from(low <= 1))
            }
            Outcome::Political => {
                own * [true, false]
                    .map(|sways| own * self.pressure(attacker, target, sways))
                    .into_iter()
                    .fold(i32::MIN, i32::max)
            }
            Outcome::Success | Outcome::Blitzkrieg => {
                let (place, occupies) = (self.board.place(target), self.board.uses_force(attacker));
                self.change(target, place.after_invasion(self.rules, target, attacker, occupies))
            }
        }
    }

    pub(super) fn pressure(&self, attacker: Side, target: Country, sways: bool) -> i32 {
        let mut place = *self.board.place(target);
        place.shift_influence(self.rules, attacker, 1);
        if sways {
            self.change(target, place)
        } else {
            self.appraisal(target).unrest[1] + self.sign(attacker) * MONEY / 6
        }
    }

    /// The expected gain from re-rolling `die`, less the re-roll's cost. An unused re-roll is lost at the end of the
    /// turn, so the cost falls as the deck runs down.
    pub(super) fn rerolling(&self, die: u8, means: RerollSource) -> i32 {
        let with = |face| {
            let mut throw = self.state.throw;
            throw.faces[usize::from(die)] = face;
            self.throw(&throw)
        };
        let cost = match means {
            RerollSource::Intelligence => 3 * i32::from(self.board.cards_left).min(MONEY / 4),
            RerollSource::Spy => MONEY / 6,
            RerollSource::President => i32::from(self.board.cards_left),
        };
        (1..=6).map(with).sum::<i32>() / 6 - self.throw(&self.state.throw) - cost
    }

    fn throw(&self, throw: &Throw) -> i32 {
        let (Evaluator { rules, board, .. }, side, high, face) =
            (*self, throw.side, throw.high(), throw.faces[0]);
        let stakes = |at: Country| {
            self.victory(at, board.place(at), side) - self.victory(at, board.place(at), side.foe())
        };
        match throw.roll {
            Roll::Event(context, at) => match rules.scripts.at(at) {
                Effect::Roll(table) => self.script(context, table.result(high)),
                _ => 0,
            },
            Roll::Influence(at) if rules.sways(face.into(), throw.modifier) => {
                self.shift_influence(side, at)
            }
            Roll::Trade(at) if high >= rules.investment.trade_target => self.rebuilding(side, at),
            Roll::Mission(mission, target) => {
                self.successes(side, mission, target, throw.successes(rules, mission))
            }
            Roll::Coup(at) => self.change(at, board.place(at).after_coup(rules, at, high)),
            Roll::Government(at)
                if throw.hits(rules.civil_war.hit) >= board.place(at).civil_war.into() =>
            {
                stakes(at) / 2
            }
            Roll::Rebels(at, hits) => {
                let (place, hits) =
                    (board.place(at), [hits.into(), throw.hits(rules.civil_war.hit)]);
                i32::from(
                    Rules::war_result(place.civil_war, place.garrison() > 0, hits) == Some(false),
                ) * stakes(at)
                    / 2
            }
            Roll::Mad(attack)
                if board.mad(rules, side.foe(), attack.target).is_some_and(|of| high < of.1) =>
            {
                self.assault(side.foe(), attack.target, attack.modifier.into())
            }
            Roll::Aggression(attack) => self.invasion(side, attack.target, high, throw.low()),
            Roll::Setback(tech) if rules.chart.tech(tech).setback >> face & 1 == 1 => {
                -self.sign(side) * MONEY
            }
            Roll::Waste(least) if face >= least => -self.sign(side) * MONEY,
            _ => 0,
        }
    }
}
