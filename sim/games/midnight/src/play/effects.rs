//! Carrying out effects.

use brink_kernel::{Member, Observer};
use brink_superpowers::Side;

use crate::pack::{Bonus, Context, Country, CountrySet, Effect, Power, Script};
use crate::{AggressionRight, Engine, Origin, Question, Roll, Rules, Task, Terms};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn next_effect(&mut self, context: Context, Script { first: at, end }: Script) {
        if at == end {
            return;
        }
        let (rules, side) = (self.rules, context.side);
        self.carry_out(context, Script { first: at + 1, end });
        match *rules.scripts.at(at) {
            Effect::Adjust(site, piece, who, count) => {
                self.adjust(site.country(context), piece, who.side(side), count.into());
            }
            Effect::Govern(site, government) => {
                let (country, government) = (site.country(context), government.government(context));
                if rules.scenario.abroad.contains(country) {
                    self.alter(country, |place| place.government = government);
                }
            }
            Effect::Shift(track, who, by, source) => self.shift(track, who.side(side), by, source),
            Effect::Research(field, cubes) => self.offer_research(side, field, Origin::Own, cubes),
            Effect::Unlock(weapon, count) => self.unlock(side, weapon, count),
            Effect::Retire(weapon, count) => {
                (0..count).for_each(|_| self.ask(side, Question::Retire(weapon)))
            }
            Effect::AddCard { card, count, is_now } => self.add_card(card, count, is_now),
            Effect::RemoveCard(card) => self.remove_card(card),
            Effect::Coup(site) => {
                if (rules.scenario.abroad - self.state.board.at_war).contains(site.country(context))
                {
                    self.start_coup(site.country(context));
                }
            }
            Effect::Money { may_trade } => self.pay(side, may_trade),
            Effect::Mission(site, mission) => {
                let target = site.country(context);
                let can_attempt = self.state.board.can_attempt(rules, side, mission, target);
                if can_attempt && rules.scenario.area.contains(target) {
                    self.roll(side, Roll::Mission(mission, target), 2);
                }
            }
            Effect::SpyAgain => self.ask(side, Question::SpyAgain),
            Effect::Aggression { grade, is_free } => {
                let terms = if is_free { Terms::Free } else { Terms::OnCredit };
                self.ask(side, Question::Attack(AggressionRight { grade, terms }));
            }
            Effect::NewLeader(bonus) => self.roll(Side::Ussr, Roll::Leader(bonus), 1),
            Effect::Flag(flag, is_set) => self.state.board.flags.set(flag, is_set),
            Effect::Cycle(cycles) => {
                self.state.card.iter_mut().for_each(|playing| playing.cycles = cycles)
            }
            Effect::Pick { count: Some(count), .. } => {
                self.state.picked = CountrySet::EMPTY;
                self.ask(side, Question::Pick(context, at, count));
            }
            // For `each`, list the qualifying countries first, so that changing one cannot affect which others qualify.
            Effect::Pick { count: None, .. } => {
                self.state.picked = self.state.board.pickable(rules, context, at);
                self.then([Task::Each(context, at)]);
            }
            Effect::Roll(ref table) => {
                self.roll(side, Roll::Event(context, at), 1 + u8::from(table.two_dice.is_some()))
            }
            Effect::Choose(_) => self.ask(side, Question::Option(context, at)),
            Effect::If(ref condition, then, otherwise) => {
                let holds = condition.holds((rules, &self.state.board, context));
                self.carry_out(context, if holds { then } else { otherwise });
            }
            Effect::As(who, then) => {
                self.carry_out(Context { side: who.side(side), ..context }, then)
            }
            Effect::EachSide(first, then) => {
                let sides = [first, first.foe()];
                self.then(sides.map(|side| Task::Effects(Context { side, ..context }, then)));
            }
        }
    }

    pub(super) fn pick(&mut self, context: Context, at: u16, left: u8, country: Country) {
        let may_repeat = matches!(self.rules.scripts.at(at), Effect::Pick { may_repeat: true, .. });
        self.state.picked.set(country, !may_repeat);
        self.ask(context.side, Question::Pick(context, at, left - 1));
        self.visit(context.at(country), at);
    }

    pub(super) fn next_of_each(&mut self, context: Context, at: u16) {
        let Some(country) = self.state.picked.first() else { return };
        self.state.picked.remove(country);
        self.then([Task::Each(context, at)]);
        self.visit(context.at(country), at);
    }

    fn visit(&mut self, context: Context, at: u16) {
        if let Effect::Pick { then, .. } = *self.rules.scripts.at(at) {
            self.carry_out(context, then);
        }
    }

    pub(super) fn use_bonus(&mut self, bonus: Bonus) {
        self.state.board.bonuses[bonus.index()] -= 1;
        if let Power::Effects(script) = self.rules.mats.president.bonus(bonus).power {
            self.then([Task::Effects(Context::of(Side::Us), script), Task::Settle]);
        }
    }
}
