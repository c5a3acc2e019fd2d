//! The legal answers to each question. An answer is checked against the same list that offers it.

use brink_kernel::Member;
use brink_superpowers::Side;

use crate::pack::{
    Bonus, Context, Country, CountrySet, Effect, Grade, Item, Mission, Piece, Power, Weapon,
};
use crate::{
    Action, AggressionRight, Answer, Board, Choices, CountryAction, Field, Government, Origin,
    PlacementAction, Question, RerollSource, Roll, Rules, State, Terms,
};

/// Builds the list of legal answers.
struct Offers<'a>(&'a mut Choices);

impl Offers<'_> {
    fn countries(&mut self, countries: CountrySet) {
        self.0.extend(countries.iter().map(Answer::Country));
    }

    fn country_actions(&mut self, country_action: CountryAction, countries: CountrySet) {
        self.0.extend(countries.iter().map(|country| Answer::Do(country_action, country)));
    }

    fn offer(&mut self, answer: Answer, is_legal: bool) {
        if is_legal {
            self.0.push(answer);
        }
    }
}

impl State {
    /// Lists the legal answers. A question with none is skipped, and one with a single answer is not asked.
    pub(crate) fn list(&self, rules: &Rules, side: Side, question: Question, list: &mut Choices) {
        let (board, foe, list) = (&self.board, side.foe(), &mut Offers(list));
        let mut may_pass = true;
        match question {
            Question::Borrow => list.offer(Answer::Yes, board.debt > 0),
            Question::Spies(left) => {
                if left > 0 {
                    board.list_missions(rules, side, true, list);
                }
                board.list_bonuses(rules, side, false, list);
                list.offer(Answer::Repress, side == Side::Ussr && board.can_repress(rules));
            }
            Question::SpyAgain => board.list_missions(rules, side, false, list),
            Question::Inaugural => board.list_bonuses(rules, side, true, list),
            Question::Repress => {
                list.offer(Answer::Repress, board.can_repress(rules) && board.is_reform_due(rules))
            }
            Question::Act(may_trade) => return board.list_actions(rules, side, may_trade, list),
            Question::Spend => return self.list_pieces(rules, side, list),
            Question::Recall => return list.countries(board.spied[side]),
            Question::Convert(at) => {
                list.offer(Answer::Yes, board.place(at).can_convert(rules, side))
            }
            Question::FollowUp => self.list_follow_ups(side, list),
            Question::Reroll => self.list_rerolls(rules, side, list),
            Question::Occupy(at, _) => list.offer(Answer::Yes, board.can_occupy(rules, at)),
            Question::Casualty(_, 0) | Question::Research(.., 0) | Question::Pick(.., 0) => return,
            Question::Casualty(country, _) => {
                let place = board.place(country);
                let has_french = place.garrison() > place.armies[foe];
                list.offer(Answer::Country(rules.map.homeland[foe]), place.armies[foe] > 0);
                return list.offer(Answer::Country(rules.map.france), has_french);
            }
            Question::Withdraw(at) => list.offer(Answer::Yes, board.place(at).garrison() > 0),
            Question::Attack(right) => {
                list.countries(board.targets(rules, side, right));
                may_pass = right.terms != Terms::Paid;
            }
            Question::Navy(..) => list.offer(Answer::Yes, board.naval_box(rules, side).defence > 0),
            Question::Pressure(_) => list.offer(Answer::Yes, true),
            Question::Research(field, origin, _) => {
                let techs = board.researchable(rules, side, field, origin);
                return list.0.extend(techs.iter().map(Answer::Tech));
            }
            Question::Cancel(weapon) => {
                list.0.extend(board.cancellable(side, weapon).map(Answer::Weapon));
                may_pass = weapon != Weapon::Bunker;
            }
            Question::Retire(weapon) => {
                list.offer(Answer::Yes, board.weapons[foe][weapon as usize] > 0)
            }
            Question::Capture(country) => {
                let near = rules.map.country(country).in_range | CountrySet::only(country);
                list.countries(near & (rules.scenario.abroad - board.at_war));
            }
            Question::Confiscate => return list.0.extend(board.items().map(Answer::Item)),
            Question::Leak(face) => {
                let has_room = |at| board.can_adjust(rules, at, Piece::TechTheft, side, 1);
                return list.countries(rules.mats.theft[usize::from(face) - 1].filter(has_room));
            }
            Question::Pick(context, at, _) => {
                list.countries(board.pickable(rules, context, at) - self.picked);
                may_pass = matches!(rules.scripts.at(at), Effect::Pick { may_stop: true, .. });
            }
            Question::Option(_, at) => {
                let Effect::Choose(options) = rules.scripts.at(at) else { return };
                return list.0.extend((0..options.len() as u8).map(Answer::Number));
            }
        }
        list.offer(Answer::Pass, may_pass);
    }

    fn list_pieces(&self, rules: &Rules, side: Side, list: &mut Offers) {
        let (board, pieces) = (&self.board, self.pieces);
        let area = match pieces.homeward {
            left if left >= pieces.count() => CountrySet::only(rules.map.homeland[side]),
            _ if pieces.is_small_only => rules.scenario.area & board.small,
            _ => rules.scenario.area,
        };
        let only_if = |left: u8| if left > 0 { area } else { CountrySet::EMPTY };
        let held = board.held[side] & rules.scenario.abroad;
        list.country_actions(
            CountryAction::Influence,
            only_if(pieces.rolls) & (rules.scenario.abroad - board.at_war),
        );
        list.country_actions(CountryAction::Invest, only_if(pieces.investments));
        list.country_actions(
            CountryAction::Deploy,
            only_if(pieces.investments.min(board.warheads[side])) & held,
        );
        list.country_actions(CountryAction::Spy, only_if(pieces.spies));
        list.country_actions(CountryAction::Lift, only_if(pieces.lifts) & held & board.occupied);
    }

    fn list_follow_ups(&self, side: Side, list: &mut Offers) {
        for country in self.invested[side] {
            let place = self.board.place(country);
            let is_funded = place.count(Piece::Investment, side) > 0;
            let may_calm =
                place.government == Government::Democratic || !self.calmed.contains(country);
            list.offer(
                Answer::Do(CountryAction::Calm, country),
                is_funded && place.unrest > 0 && may_calm,
            );
            let may_trade = place.covered != 0 && !self.traded.contains(country);
            list.offer(Answer::Do(CountryAction::Trade, country), is_funded && may_trade);
        }
    }

    fn list_rerolls(&self, rules: &Rules, side: Side, list: &mut Offers) {
        let (board, throw) = (&self.board, &self.throw);
        let has_intelligence = board.rerolls[side] > 0 && !self.is_turn_end;
        for die in (0..throw.count).filter(|die| throw.rerolled >> die & 1 == 0) {
            list.offer(Answer::Reroll(die, RerollSource::Intelligence), has_intelligence);
            if let (Roll::Influence(country), true) = (throw.roll, side == throw.side) {
                let has_failed = !rules.influence_succeeds(throw.faces[0].into(), throw.modifier);
                let has_spy = board.place(country).ready[side] > 0;
                let has_bonus = board.powers(rules).any(|(_, power)| power == Power::Reroll);
                list.offer(Answer::Reroll(die, RerollSource::Spy), has_failed && has_spy);
                list.offer(
                    Answer::Reroll(die, RerollSource::President),
                    side == Side::Us && has_bonus,
                );
            }
        }
    }
}

impl Board {
    fn list_actions(&self, rules: &Rules, side: Side, may_trade: bool, list: &mut Offers) {
        let (is_in_crisis, abroad) = (self.is_in_crisis(rules, side), rules.scenario.abroad);
        let mut offer = |action, is_legal| list.offer(Answer::Act(action), is_legal);
        for &placement in PlacementAction::ALL {
            let pieces = placement.pieces();
            let is_possible = (pieces.spies == 0 || rules.spies_of(side) > 0)
                && (pieces.lifts == 0 || (self.held[side] & abroad).meets(self.occupied));
            let eases_crisis = placement == PlacementAction::TwoInvestments
                || side == Side::Ussr
                    && matches!(
                        placement,
                        PlacementAction::SpyAndInvestment | PlacementAction::TwoSpies
                    );
            offer(Action::Place(placement), is_possible && (!is_in_crisis || eases_crisis));
        }
        if is_in_crisis {
            return;
        }
        let researchable = self.researchable(rules, side, Field::Any, Origin::Own);
        offer(Action::Research, !researchable.is_empty());
        for tech in self.techs[side] {
            offer(Action::Fund(tech), self.cubes[side][tech.index()] > 0);
        }
        for &weapon in Weapon::ALL {
            let has_use =
                weapon != Weapon::Bunker || self.cancellable(side, weapon).next().is_some();
            offer(Action::Build(weapon), self.pool[side][weapon as usize] > 0 && has_use);
        }
        for country in self.at_war & abroad {
            offer(Action::SendArmy(country), self.can_send_army(rules, side, country));
        }
        let by_bonus = self.powers(rules).filter(|_| side == Side::Us).map(|of| Some(of.0));
        for bonus in [None].into_iter().chain(by_bonus) {
            let has_target = |right| !self.targets(rules, side, right).is_empty();
            let is_legal = self.aggression_right(rules, side, bonus).is_some_and(has_target);
            offer(Action::Aggression(bonus), is_legal);
        }
        if side == Side::Ussr {
            for country in self.held[side] {
                offer(Action::Occupy(country), self.can_occupy(rules, country));
            }
            self.items().for_each(|item| offer(Action::Buy(item), may_trade && self.embargo == 0));
        }
    }

    fn list_missions(&self, rules: &Rules, side: Side, is_ready: bool, list: &mut Offers) {
        for from in self.spied[side] {
            let place = self.place(from);
            if place.ready[side] == if is_ready { 0 } else { place.spies[side] } {
                continue;
            }
            for target in rules.links(from) | CountrySet::only(from) {
                for &mission in Mission::ALL {
                    let is_in_reach =
                        target == from || !matches!(mission, Mission::Confiscate | Mission::Reform);
                    if is_in_reach && self.can_attempt(rules, side, mission, target) {
                        list.0.push(Answer::Mission(from, mission, target));
                    }
                }
            }
        }
    }

    fn list_bonuses(&self, rules: &Rules, side: Side, is_at_once: bool, list: &mut Offers) {
        for (bonus, power) in self.powers(rules).filter(|_| side == Side::Us) {
            let is_timely = !is_at_once || rules.mats.president.bonus(bonus).is_at_once;
            list.offer(Answer::Bonus(bonus), is_timely && matches!(power, Power::Effects(_)));
        }
    }

    #[inline]
    pub(crate) fn can_attempt(
        &self,
        rules: &Rules,
        side: Side,
        mission: Mission,
        target: Country,
    ) -> bool {
        let (place, is_us) = (self.place(target), side == Side::Us);
        match mission {
            Mission::Suppress => {
                !is_us && place.government == Government::Communist && place.unrest > 0
            }
            Mission::Steal => !is_us && place.tech_theft > 0,
            Mission::Secure => is_us && place.tech_theft > 0,
            Mission::Confiscate => is_us && self.on_offer != [false; 3],
            Mission::Unrest => place.civil_war == 0,
            Mission::Reform => is_us && target == rules.map.homeland[Side::Ussr],
            Mission::Counter => {
                place.spies[side.foe()] > 0 && place.government != Government::of(side.foe())
            }
        }
    }

    fn can_send_army(&self, rules: &Rules, side: Side, country: Country) -> bool {
        let place = self.place(country);
        place.aligned_to() == Some(side)
            && place.armies[side.foe()] == 0
            && (place.armies[side] == 0 || !rules.readings.one_army)
            && self.armies_out[side] < rules.mats.armies[side]
    }

    fn can_repress(&self, rules: &Rules) -> bool {
        self.reform_cubes > 0 && self.home(rules, Side::Ussr).ready[Side::Ussr] > 0
    }

    pub(crate) fn is_reform_due(&self, rules: &Rules) -> bool {
        let next = rules.mats.reforms.get(usize::from(self.reforms));
        next.is_some_and(|next| self.reform_cubes >= next.cubes)
    }

    /// Whether `at` is in play, and adding `by` pieces there (or removing them, if negative) would change anything.
    fn can_adjust(&self, rules: &Rules, at: Country, piece: Piece, side: Side, by: i32) -> bool {
        let would_change = self.adjusted(rules, at, piece, side, by) != *self.place(at);
        would_change && rules.scenario.area.contains(at)
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = Item> {
        Item::ALL.iter().copied().filter(|&item| self.on_offer[item as usize])
    }

    pub(crate) fn cancellable(&self, side: Side, weapon: Weapon) -> impl Iterator<Item = Weapon> {
        let is_built = move |other: Weapon| self.weapons[side.foe()][other as usize] > 0;
        Weapon::ALL.iter().copied().filter(move |&other| weapon.cancels(other) && is_built(other))
    }

    /// The aggression that a money action may buy, under the bonus `by` or, if that is `None`, the conventional track.
    pub(crate) fn aggression_right(
        &self,
        rules: &Rules,
        side: Side,
        by: Option<Bonus>,
    ) -> Option<AggressionRight> {
        let grade = match by.map(|bonus| rules.mats.president.bonus(bonus).power) {
            None => self.conventional_box(rules, side).aggression?,
            Some(Power::Aggression(grade)) => grade,
            Some(_) => return None,
        };
        Some(AggressionRight { grade, terms: Terms::Paid })
    }

    pub(crate) fn targets(&self, rules: &Rules, side: Side, right: AggressionRight) -> CountrySet {
        let AggressionRight { grade, terms } = right;
        let reach = rules.map.beside(self.bases(rules, side, terms)) & rules.scenario.abroad;
        // Without this a Blitzkrieg could go back and forth for ever.
        let is_overrun = |at: Country| {
            self.occupied.contains(at) && self.place(at).government == Government::of(side)
        };
        let reach = reach.filter(|at| !is_overrun(at));
        if grade == Grade::Minor { reach & (self.small - self.occupied) } else { reach }
    }

    /// The countries that the `pick` or `each` effect at index `at` may visit: they meet its condition and, for a `pick`,
    /// its first effect can be done there.
    pub(crate) fn pickable(&self, rules: &Rules, context: Context, at: u16) -> CountrySet {
        let Effect::Pick { within, ref among, then, count, .. } = *rules.scripts.at(at) else {
            return CountrySet::EMPTY;
        };
        let can_begin = |country| match rules.scripts.of(then).first() {
            _ if count.is_none() => true,
            Some(&Effect::Adjust(site, piece, who, count)) if site.0.is_none() => {
                self.can_adjust(rules, country, piece, who.side(context.side), count.into())
            }
            Some(&Effect::Coup(site)) if site.0.is_none() => !self.at_war.contains(country),
            _ => true,
        };
        let qualifies = |country| among.holds((rules, self, context.at(country)));
        (rules.scenario.area & within).filter(|country| qualifies(country) && can_begin(country))
    }
}
