//! Carrying out effects.

use brink_kernel::{Member, Observer};
use brink_superpowers::Side;

use super::Engine;
use crate::choice::{Licence, Origin, Question, Terms};
use crate::pack::{Bonus, Context, Country, CountrySet, Effect, Power, Script};
use crate::rules::Rules;
use crate::state::Task;
use crate::throw::Roll;

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn next_effect(&mut self, context: Context, Script { first: at, end }: Script) {
        if at == end {
            return;
        }
        let (rules, side) = (self.rules, context.side);
        self.then([Task::Effects(context, Script { first: at + 1, end })]);
        match *rules.scripts.at(at) {
            Effect::Adjust(site, piece, who, count) => {
                self.adjust(site.country(context), piece, who.side(context.side), count.into());
            }
            Effect::Govern(site, regime)
                if rules.scenario.abroad.contains(site.country(context)) =>
            {
                self.alter(site.country(context), |place| {
                    place.government = regime.government(context)
                });
            }
            Effect::Shift(track, who, by, source) => {
                self.shift(track, who.side(context.side), by, source)
            }
            Effect::Research(field, cubes) => {
                self.then([Task::Ask(side, Question::Research(field, Origin::Own, cubes))])
            }
            Effect::Unlock(weapon, count) => self.unlock(side, weapon, count),
            Effect::Retire(weapon, count) => {
                (0..count).for_each(|_| self.then([Task::Ask(side, Question::Retire(weapon))]))
            }
            Effect::AddCard { card, count, is_now } => self.add_card(card, count, is_now),
            Effect::Money { may_trade } => self.pay(side, may_trade),
            Effect::Mission(site, mission) => {
                let target = site.country(context);
                if rules.scenario.area.contains(target)
                    && self.state.board.can_attempt(rules, side, mission, target)
                {
                    self.then([Task::Throw(side, Roll::Mission(mission, target), 2)]);
                }
            }
            Effect::SpyAgain => self.then([Task::Ask(side, Question::SpyAgain)]),
            Effect::Aggression { grade, is_free } => {
                let terms = if is_free { Terms::Free } else { Terms::OnCredit };
                self.then([Task::Ask(side, Question::Attack(Licence { grade, terms }))]);
            }
            Effect::NewLeader(bonus) => {
                self.then([Task::Throw(Side::Ussr, Roll::Leader(bonus), 1)])
            }
            Effect::Flag(flag, is_set) => self.state.board.flags.set(flag, is_set),
            Effect::Cycle(cycles) => {
                self.state.card.iter_mut().for_each(|playing| playing.cycles = cycles)
            }
            Effect::Pick { count: Some(count), .. } => {
                self.state.picked = CountrySet::EMPTY;
                self.then([Task::Ask(side, Question::Pick(context, at, count))]);
            }
            // Those that qualify are fixed before any is changed.
            Effect::Pick { count: None, .. } => {
                self.state.picked = self.state.board.pickable(rules, context, at);
                self.then([Task::Each(context, at)]);
            }
            Effect::Roll(_) => self.then([Task::Throw(side, Roll::Event(context, at), 1)]),
            Effect::Choose(_) => self.then([Task::Ask(side, Question::Option(context, at))]),
            Effect::If(ref condition, then, otherwise) => {
                let holds = condition.holds((rules, &self.state.board, context));
                self.then([Task::Effects(context, if holds { then } else { otherwise })]);
            }
            Effect::As(who, then) => self
                .then([Task::Effects(Context { side: who.side(context.side), ..context }, then)]),
            Effect::EachSide(first, then) => {
                self.then(
                    [first, first.foe()]
                        .map(|side| Task::Effects(Context { side, ..context }, then)),
                );
            }
            Effect::Govern(..) => {}
        }
    }

    pub(super) fn pick(&mut self, context: Context, at: u16, left: u8, country: Country) {
        let may_repeat = matches!(self.rules.scripts.at(at), Effect::Pick { may_repeat: true, .. });
        self.state.picked.set(country, !may_repeat);
        self.then([Task::Ask(context.side, Question::Pick(context, at, left - 1))]);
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
            self.then([Task::Effects(context, then)]);
        }
    }

    pub(super) fn take_option(&mut self, context: Context, at: u16, nth: u8) {
        let Effect::Choose(options) = self.rules.scripts.at(at) else { return };
        self.then([Task::Effects(context, options[usize::from(nth)])]);
    }

    pub(super) fn use_bonus(&mut self, bonus: Bonus) {
        self.state.board.bonuses[bonus.index()] -= 1;
        if let Power::Effects(script) = self.rules.mats.president.bonus(bonus).power {
            self.then([Task::Effects(Context::of(Side::Us), script), Task::Settle]);
        }
    }
}
