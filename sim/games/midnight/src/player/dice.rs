//! Averaging a throw. Dice that are read alike are played out only once.

use arrayvec::ArrayVec;
use brink_agents::network::Mean;
use brink_kernel::Member;
use brink_superpowers::Side;

use super::Planner;
use super::lookahead::THROWS;
use crate::pack::{Effect, Keep, Power};
use crate::{Answer, Choices, RerollSource, Roll, Rules, State, Task, Throw};

/// The most ways in which a throw can be read.
const READINGS: usize = 36;

/// The value of each reading of one throw that has been played out so far.
type Known = ArrayVec<(i32, i32), READINGS>;

impl Planner<'_> {
    /// The value of `state`, in which `die` is about to be rolled.
    pub(super) fn thrown(&mut self, state: &State, die: u8, throws: u32) -> i32 {
        self.mean(state, state.throw, die..end_of(&state.throw, die), throws, &mut Known::new())
    }

    /// Offers each face of `die`, which is about to be rolled, with its value.
    pub(super) fn faces(&mut self, die: u8, mut offer: impl FnMut(Answer, u32, i32)) {
        let (state, mut known) = (self.evaluator.state(), Known::new());
        for face in 1..=6 {
            let mut throw = state.throw;
            throw.faces[usize::from(die)] = face;
            offer(
                Answer::Number(face),
                1,
                self.mean(state, throw, die + 1..end_of(&throw, die), THROWS - 1, &mut known),
            );
        }
    }

    /// Rates keeping the dice as they are, and rolling each again by each means.
    pub(super) fn rerolls(
        &mut self,
        side: Side,
        legal: &Choices,
        offer: &mut impl FnMut(Answer, i32),
    ) {
        let (rules, state, mut known) = (self.rules, self.evaluator.state(), Known::new());
        let kept = self.mean(state, state.throw, 0..0, THROWS - 1, &mut known);
        for &answer in legal {
            let Answer::Reroll(die, means) = answer else {
                offer(answer, kept);
                continue;
            };
            let again = self.mean(
                state,
                Throw { rerolled: 1 << die, ..state.throw },
                die..die + 1,
                THROWS - 1,
                &mut known,
            );
            if again <= kept && legal.contains(&Answer::Pass) {
                continue;
            }
            let cost = self.changing(|board| match (means, state.throw.roll) {
                (RerollSource::Spy, Roll::Influence(at)) => {
                    board.places[at.index()].ready[side] -= 1
                }
                (RerollSource::President, _) => {
                    let bonus = board.powers(rules).find(|of| of.1 == Power::Reroll);
                    bonus.into_iter().for_each(|(bonus, _)| board.bonuses[bonus.index()] -= 1);
                }
                _ => board.rerolls[side] -= 1,
            });
            offer(answer, again + cost.min(0));
        }
    }

    /// The mean value of `throw` once these `dice` of it have been rolled.
    fn mean(
        &mut self,
        state: &State,
        throw: Throw,
        dice: std::ops::Range<u8>,
        throws: u32,
        known: &mut Known,
    ) -> i32 {
        let mut ways = ArrayVec::<(i32, Throw, usize), READINGS>::new();
        ways.push((reading(self.rules, &throw), throw, 1));
        for die in dice {
            for (_, mut throw, weight) in std::mem::take(&mut ways) {
                for face in 1..=6 {
                    throw.faces[usize::from(die)] = face;
                    // Only the dice rolled so far are read, unless this one is being rolled again.
                    let key = reading(
                        self.rules,
                        &Throw {
                            count: if throw.rerolled == 0 { die + 1 } else { throw.count },
                            ..throw
                        },
                    );
                    match ways.iter_mut().find(|way| way.0 == key) {
                        Some(way) => way.2 += weight,
                        None => ways.push((key, throw, weight)),
                    }
                }
            }
        }
        Mean::of(ways.into_iter().map(|(key, throw, weight)| {
            let value = known.iter().find(|of| of.0 == key).map(|of| of.1).unwrap_or_else(|| {
                let mut next = State { throw, ..*state };
                let read = state.agenda.iter().rposition(|&task| task == Task::Read).unwrap_or(0);
                // In the state that the decision began with, the tasks below are the rest of the game.
                next.agenda.truncate(if std::ptr::eq(state, self.evaluator.state()) {
                    0
                } else {
                    read
                });
                next.agenda.push(Task::Read);
                self.advance(&mut next);
                let value = self.play_out(&mut next, throws);
                known.push((key, value));
                value
            });
            (weight, value)
        }))
    }
}

/// The die after the last that is still to be rolled, if `die` is next.
fn end_of(throw: &Throw, die: u8) -> u8 {
    if throw.rerolled == 0 { throw.count } else { die + 1 }
}

/// A key that groups throws by result: two throws share it if they have the same effect, whatever any further dice show.
fn reading(rules: &Rules, throw: &Throw) -> i32 {
    let (high, face) = (throw.high(), throw.faces[0]);
    let reached = |targets: &[i32]| targets.iter().filter(|&&target| high >= target).count() as i32;
    match throw.roll {
        Roll::Event(_, at) if let Effect::Roll(table) = rules.scripts.at(at) => {
            match (table.two_dice, table.total(throw)) {
                (Some(Keep::Sum), total) => total,
                (_, total) => table.bands.partition_point(|band| band.0 < total) as i32,
            }
        }
        Roll::Influence(_) => rules.influence_succeeds(face.into(), throw.modifier).into(),
        Roll::Trade(_) => reached(&[rules.investment.trade_target]),
        Roll::Mission(mission, _) => throw.hits(rules.target_of(mission)),
        Roll::Coup(_) => {
            let of = &rules.coup;
            reached(&[of.us_drift + 1, of.ussr_drift, of.strongman, of.success, of.triumph])
        }
        Roll::Government(_) | Roll::Rebels(..) => throw.hits(rules.civil_war.hit),
        Roll::Aggression(_) => {
            let of = &rules.aggression;
            2 * reached(&[of.political, of.success, of.blitzkrieg]) + i32::from(throw.low() <= 1)
        }
        Roll::ArmyResearch => reached(&[rules.civil_war.army_research]),
        Roll::Navy => reached(&[rules.aggression.navy_unrest + 1]),
        Roll::Setback(tech) => (rules.chart.tech(tech).setback >> face & 1).into(),
        Roll::Interceptor => reached(&[rules.research.interceptor]),
        Roll::Waste(least) | Roll::DebtUnrest(least) | Roll::OilSale(least) => {
            (face >= least).into()
        }
        // These matter too little to be told apart.
        Roll::President | Roll::Plan | Roll::TechTheft | Roll::TradeItem => 0,
        _ => high,
    }
}
