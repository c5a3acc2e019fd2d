//! Writing out the terms that effects are built from: sides, countries, cards, quantities and conditions.

use std::cmp::Ordering;
use std::cmp::Reverse;
use std::fmt::Display;

use crate::card::{Card, CardSet};
use crate::counters::Counter;
use crate::map::CountrySet;
use crate::rules::{PILES, Rules};
use crate::side::Side;
use crate::vocabulary::{
    Action, Actions, AreaModifier, CardGroup, Cards, Condition, Countries, Filter, Pile, Quantity,
    Test, Who,
};

/// How much of an event is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Exact,
    /// Each number is reduced to its sign.
    SignsOnly,
}

pub(super) struct Writer<'a> {
    pub(super) rules: &'a Rules,
    /// The card being encoded. Its own id is written as `self`, so that a copy of the card encodes the same.
    card: Option<Card>,
    pub(super) detail: Detail,
}

/// These words with spaces between them. Empty ones are left out.
pub(super) fn spaced(words: impl IntoIterator<Item = impl Display>) -> String {
    let words = words.into_iter().map(|word| word.to_string()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// Like `(head first second)`.
pub(super) fn list(head: &str, items: impl IntoIterator<Item = impl Display>) -> String {
    format!("({})", spaced([head, &spaced(items)]))
}

/// `word` if it `holds`, and otherwise nothing.
pub(super) fn flag(word: &str, holds: bool) -> &str {
    if holds { word } else { "" }
}

pub(super) fn who(who: Who) -> &'static str {
    match who {
        Who::Actor => "actor",
        Who::Foe => "foe",
        Who::Side(side) => side.id(),
    }
}

pub(super) fn pile(pile: Pile<Who>) -> &'static str {
    PILES.iter().find(|of| of.1 == pile).expect("each pile has its word").0
}

pub(super) fn actions(actions: Actions) -> String {
    let all = [Action::Place, Action::Coup, Action::Realign, Action::War];
    list("actions", all.into_iter().filter(|&action| actions.contains(action)).map(Action::id))
}

impl<'a> Writer<'a> {
    pub(super) fn new(rules: &'a Rules, card: Option<Card>, detail: Detail) -> Writer<'a> {
        Writer { rules, card, detail }
    }

    pub(super) fn number(&self, number: impl Into<i32>) -> String {
        match (self.detail, number.into()) {
            (Detail::Exact, number) => number.to_string(),
            (Detail::SignsOnly, ..0) => "-".to_owned(),
            (Detail::SignsOnly, 0..) => "+".to_owned(),
        }
    }

    /// Like `(head 1 2)`, or `(head + +)` when only signs are written.
    pub(super) fn numbered<const N: usize>(&self, head: &str, numbers: [i32; N]) -> String {
        list(head, numbers.map(|number| self.number(number)))
    }

    /// `text` if the encoding is exact, and otherwise nothing.
    pub(super) fn if_exact(&self, text: &str) -> String {
        flag(text, self.detail == Detail::Exact).to_owned()
    }

    pub(super) fn cards(&self, head: &str, cards: CardSet) -> String {
        let id = |card| if self.card == Some(card) { "self" } else { &self.rules.card(card).id };
        list(head, cards.iter().map(id))
    }

    pub(super) fn ids(&self, countries: CountrySet) -> impl Iterator<Item = &'a String> + use<'a> {
        let map = &self.rules.map;
        countries.iter().map(|country| &map.country(country).id)
    }

    /// Whole regions go by their names, so that an event about Africa stays the same when Africa changes.
    pub(super) fn area(&self, area: CountrySet) -> String {
        let mut named: Vec<_> = self.rules.map.areas.iter().collect();
        named.sort_by_key(|(_, countries)| Reverse(countries.len()));
        let (mut words, mut rest) = (Vec::new(), area);
        for (id, countries) in named {
            if countries.is_within(area) && countries.meets(rest) {
                words.push(id);
                rest -= *countries;
            }
        }
        words.extend(self.ids(rest));
        words.sort();
        list("in", words)
    }

    /// The counter at this index, with its limits and its start.
    pub(super) fn counter(&self, counter: usize) -> String {
        let Counter { id, min, max, start, .. } = &self.rules.counters[counter];
        let numbers = spaced([*min, *max, start[Side::Us], start[Side::Ussr]]);
        list("counter", [id, &self.if_exact(&numbers)])
    }

    pub(super) fn card_groups(&self, cards: &Cards) -> String {
        let group = |group: &CardGroup| match *group {
            CardGroup::Named(cards) => self.cards("cards", cards),
            CardGroup::Scoring => "scoring".to_owned(),
            CardGroup::ActorEvents => "actor-events".to_owned(),
            CardGroup::FoeEvents => "foe-events".to_owned(),
            CardGroup::NeutralEvents => "neutral-events".to_owned(),
            CardGroup::OpsAtLeast(ops) => self.numbered("ops-at-least", [ops as i32]),
        };
        spaced([
            list("only", cards.only.iter().map(group)),
            list("except", cards.except.iter().map(group)),
        ])
    }

    pub(super) fn area_modifier(&self, head: &str, local: AreaModifier) -> String {
        list(head, [self.number(local.amount), self.area(local.area)])
    }

    pub(super) fn countries(&self, countries: &Countries) -> String {
        let filters = countries.filters.iter().map(|&filter| self.filter(filter));
        spaced([self.area(countries.area)].into_iter().chain(filters))
    }

    fn filter(&self, filter: Filter) -> String {
        match filter {
            Filter::StabilityAtMost(most) => self.numbered("stability-at-most", [most]),
            Filter::BothAtLeast(least) => self.numbered("both-at-least", [least]),
            Filter::WithinLinks(links) => self.numbered("within-links", [links]),
            Filter::BelowCap { cap, counts_foe } => {
                list("below-cap", [&self.number(cap), flag("counts-foe", counts_foe)])
            }
            plain => {
                let index = Filter::PLAIN.iter().position(|&known| known == plain);
                Filter::WORDS[index.expect("a filter without a value has a word")].to_owned()
            }
        }
    }

    pub(super) fn quantity(&self, quantity: &Quantity) -> String {
        match quantity {
            Quantity::Fixed(number) => self.number(*number),
            Quantity::Defcon => "defcon".to_owned(),
            Quantity::Turn => "turn".to_owned(),
            Quantity::VpLead => "vp-lead".to_owned(),
            Quantity::RegionsDominated => "regions-dominated".to_owned(),
            Quantity::PicksMade => "picks-made".to_owned(),
            Quantity::Handicap => "handicap".to_owned(),
            Quantity::Amount => "amount".to_owned(),
            Quantity::Roll => "roll".to_owned(),
            Quantity::Counter(side, counter) => list(who(*side), [self.counter(*counter)]),
            Quantity::Cards(within, cards) => {
                list("cards", [pile(*within), &self.card_groups(cards)])
            }
            Quantity::Sum(pair) => list("sum", self.pair(pair)),
            Quantity::Product(pair) => list("product", self.pair(pair)),
            Quantity::MilOps(side) => list("milops", [who(*side)]),
            Quantity::Space(side) => list("space", [who(*side)]),
            Quantity::Hand(side) => list("hand", [who(*side)]),
            Quantity::Countries(countries) => list("countries", [self.countries(countries)]),
            Quantity::Influence(side, countries) => {
                list("influence", [who(*side), &self.countries(countries)])
            }
            Quantity::Difference(pair) => list("difference", self.pair(pair)),
            Quantity::Half(whole) => list("half", [self.quantity(whole)]),
        }
    }

    fn pair(&self, pair: &[Quantity; 2]) -> [String; 2] {
        pair.each_ref().map(|quantity| self.quantity(quantity))
    }

    pub(super) fn condition(&self, condition: &Condition) -> String {
        condition.to_text(&|test| self.test(test))
    }

    fn test(&self, test: &Test) -> String {
        match test {
            Test::Compare(pair, ways) => {
                let signs =
                    [(Ordering::Less, "<"), (Ordering::Greater, ">"), (Ordering::Equal, "=")];
                let sign = signs.map(|(way, sign)| flag(sign, ways.contains(&way))).concat();
                list(&sign, self.pair(pair))
            }
            Test::After(cards) => self.cards("after", *cards),
            Test::Controls(area) => list("controls", [self.area(*area)]),
            Test::China(side) => list("china", [who(*side)]),
            Test::Actor(side) => list("actor", [side.id()]),
            Test::PlayedBy(side) => list("played-by", [who(*side)]),
            Test::Playing(card) => self.cards("playing", CardSet::only(*card)),
            Test::ActionRound => "action-round".to_owned(),
            Test::LateWar => "late-war".to_owned(),
            Test::HoldsFoeCard => "holds-foe-card".to_owned(),
            Test::CoupRemovedInfluence => "coup-removed-influence".to_owned(),
            Test::CoupLoweredDefcon => "coup-lowered-defcon".to_owned(),
            Test::MultipleOf(number, of) => {
                list("multiple-of", [self.quantity(number), self.number(*of)])
            }
            Test::Die(dice) => list("die", dice.iter().map(|die| die.id())),
            Test::CivilWar => "civil-war".to_owned(),
            Test::CrisisRoll(rolls) => list("crisis-roll", [self.if_exact(&spaced(rolls))]),
        }
    }
}

impl Action {
    /// Its name in files.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Action::Place => "place",
            Action::Coup => "coup",
            Action::Realign => "realign",
            Action::War => "war",
        }
    }
}
