//! Throwing dice, rolling them again, and what each kind of throw then does.

use brink_kernel::{Member, Observer};
use brink_superpowers::Side;

use crate::pack::{Effect, Power, Weapon};
use crate::{Engine, Field, GameEvent, Origin, Question, RerollSource, Roll, Rules, Task, Throw};

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Starts a throw of `count` dice. The throwing side gets the first chance to re-roll, and then its foe.
    pub(super) fn throw(&mut self, side: Side, roll: Roll, count: u8) {
        let modifier = self.state.board.modifier(self.rules, side, roll);
        self.state.throw = Throw { side, roll, modifier, count, ..Throw::default() };
        self.then([Task::Ask(side.foe(), Question::Reroll), Task::Read]);
        self.then([Task::Die(0), Task::Ask(side, Question::Reroll)]);
    }

    /// Records the face that one die shows, and moves on to the next die if any is still to be rolled.
    pub(super) fn record_die(&mut self, die: u8, face: u8) {
        let throw = &mut self.state.throw;
        throw.faces[usize::from(die)] = face;
        if throw.rerolled == 0 && die + 1 < throw.count {
            self.then([Task::Die(die + 1)]);
        } else {
            self.tell(GameEvent::Thrown);
        }
    }

    pub(super) fn reroll(&mut self, side: Side, die: u8, means: RerollSource) {
        let board = &mut self.state.board;
        match (means, self.state.throw.roll) {
            (RerollSource::Spy, Roll::Influence(at)) => {
                self.alter(at, |place| place.ready[side] -= 1)
            }
            (RerollSource::President, _) => {
                let bonus = board.powers(self.rules).find(|of| of.1 == Power::Reroll);
                bonus.into_iter().for_each(|(bonus, _)| board.bonuses[bonus.index()] -= 1);
            }
            _ => board.rerolls[side] -= 1,
        }
        self.state.throw.rerolled |= 1 << die;
        self.then([Task::Die(die), Task::Ask(side, Question::Reroll)]);
    }

    /// Applies the result of the finished throw.
    pub(super) fn read(&mut self) {
        let (rules, throw) = (self.rules, self.state.throw);
        let (side, high, face) = (throw.side, throw.high(), throw.faces[0]);
        let hits = throw.hits(rules.civil_war.hit);
        match throw.roll {
            Roll::Event(context, at) if let Effect::Roll(table) = rules.scripts.at(at) => {
                self.carry_out(context, table.result(table.total(&throw)))
            }
            Roll::Influence(country) if rules.influence_succeeds(face.into(), throw.modifier) => {
                self.ask(side, Question::Convert(country));
            }
            Roll::Trade(country) if high >= rules.investment.trade_target => {
                self.alter(country, |place| {
                    place.rebuild(rules.map.country(country));
                    place.investment = 0;
                })
            }
            Roll::Mission(mission, target) => self.finish_mission(throw, mission, target),
            Roll::Coup(country) => self.ask(Side::Ussr, Question::Occupy(country, high as u8)),
            Roll::Government(country) => self.government_has_fought(side, country, hits),
            Roll::Rebels(at, theirs) => self.rebels_have_fought(side, at, [theirs.into(), hits]),
            Roll::ArmyResearch if high >= rules.civil_war.army_research => {
                self.offer_research(side, Field::Row(rules.chart.land_air), Origin::Own, 1)
            }
            Roll::Mad(attack) => self.mad_has_been_rolled(side.foe(), attack, high),
            Roll::Aggression(attack) => {
                self.ask(side.foe(), Question::Navy(attack, high as i8, throw.low() as i8))
            }
            Roll::Navy if high <= rules.aggression.navy_unrest => self.add_homeland_unrest(side, 1),
            Roll::Setback(tech) => {
                self.finish_research(side, tech, rules.chart.tech(tech).setback >> face & 1 == 1)
            }
            Roll::Interceptor if high >= rules.research.interceptor => {
                self.retire(Side::Us, Weapon::Bomber, true)
            }
            Roll::TechTheft => self.ask(Side::Ussr, Question::Leak(face)),
            Roll::Waste(least) if face < least => self.add_card(rules.deck.debt_money, 1, true),
            Roll::DebtUnrest(least) if face >= least => self.add_homeland_unrest(side, 1),
            Roll::OilSale(least) if face >= least => self.add_card(rules.deck.oil_sale, 1, true),
            Roll::Leader(_) => self.install_leader(high),
            Roll::Plan => {
                self.state.board.plan = Some(rules.mats.plan[usize::from(face) - 1]);
                self.tell(GameEvent::NewPlan);
            }
            Roll::TradeItem => self.offer_item(high),
            Roll::President => self.elect(throw),
            _ => {}
        }
    }
}
