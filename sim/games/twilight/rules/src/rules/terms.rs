//! Reading the terms of effects: sides, countries, quantities and conditions.

use std::cmp::Ordering::{Equal, Greater};
use std::ops::RangeInclusive;

use brink_input::effects::Grammar;
use brink_input::{Diagnostic, Node};

use super::card_moves::read_pile;
use super::effects::Compiler;
use crate::decision::Die;
use crate::side::Side;
use crate::vocabulary::{
    Action, Actions, AreaModifier, Condition, Countries, Filter, Quantity, Test, Who,
};

/// The keys with which an effect names countries.
pub(super) const COUNTRIES_KEYS: [&str; 3] = ["in", "except", "where"];

pub(super) const QUANTITIES: Grammar = Grammar {
    kind: "quantity",
    words: &[
        "defcon",
        "turn",
        "vp-lead",
        "regions-dominated",
        "picks-made",
        "cards-moved",
        "amount",
        "roll",
    ],
    keys: &[
        "milops",
        "space",
        "hand",
        "countries",
        "influence",
        "counter",
        "foe_counter",
        "cards",
        "sum",
        "difference",
        "product",
        "half",
    ],
    phrases: &[],
};

pub(super) const CONDITIONS: Grammar = Grammar {
    kind: "condition",
    words: &[
        "action-round",
        "late-war",
        "civil-war",
        "holds-foe-card",
        "coup-removed-influence",
        "coup-lowered-defcon",
    ],
    keys: &[
        "more",
        "at_least",
        "equal",
        "after",
        "controls",
        "china",
        "actor",
        "played_by",
        "playing",
        "crisis_roll",
        "multiple_of",
        "die",
    ],
    phrases: &[],
};

pub(super) const FILTERS: Grammar = Grammar {
    kind: "test of a country",
    words: Filter::WORDS,
    keys: &["stability_at_most", "both_at_least", "within_links"],
    phrases: &[],
};

impl Actions {
    pub(super) fn read(node: &Node) -> Result<Actions, Diagnostic> {
        let actions: Vec<Action> =
            node.one_or_many().iter().map(Node::decode).collect::<Result<_, _>>()?;
        Ok(Actions::of(&actions))
    }
}

impl Compiler<'_> {
    /// Reads the [`COUNTRIES_KEYS`] of a table. With none of them it means the whole world.
    pub(super) fn countries(&self, fields: &Node) -> Result<Countries, Diagnostic> {
        let area = |key: &str| fields.optional(key, |area| self.map.read_area(area));
        let filters = fields.items("where").iter().map(|node| match FILTERS.read(node)? {
            ("stability_at_most", most) => most.number(1..=9).map(Filter::StabilityAtMost),
            ("both_at_least", least) => least.number(1..=99).map(Filter::BothAtLeast),
            ("within_links", links) => links.number(1..=9).map(Filter::WithinLinks),
            ("triggering", _) => self.need_country(node).map(|()| Filter::Triggering),
            (_, word) => Ok(Filter::PLAIN[word.one_of("word", Filter::WORDS.iter().copied())?]),
        });
        Ok(Countries {
            area: area("in")?.unwrap_or(self.map.world) - area("except")?.unwrap_or_default(),
            filters: filters.collect::<Result<_, _>>()?,
        })
    }

    pub(super) fn area_modifier(
        &self,
        node: &Node,
        range: RangeInclusive<i32>,
    ) -> Result<AreaModifier, Diagnostic> {
        let fields = node.fields(&["amount", "in", "except"])?;
        Ok(AreaModifier {
            amount: fields.need_number("amount", range)?,
            area: self.countries(fields)?.area,
        })
    }

    pub(super) fn quantity(&self, node: &Node) -> Result<Quantity, Diagnostic> {
        if node.as_str().is_none() && !node.is_table() {
            return node.number(-100..=100).map(Quantity::Fixed);
        }
        Ok(match QUANTITIES.read(node)? {
            ("defcon", _) => Quantity::Defcon,
            ("turn", _) => Quantity::Turn,
            ("vp-lead", _) => Quantity::VpLead,
            ("regions-dominated", _) => Quantity::RegionsDominated,
            ("picks-made" | "cards-moved", _) => Quantity::PicksMade,
            ("amount", _) => self.need_amount(node).map(|()| Quantity::Amount)?,
            ("roll", _) => self.need_roll(node).map(|()| Quantity::Roll)?,
            ("counter", name) => Quantity::Counter(Who::Actor, self.counter(name)?),
            ("foe_counter", name) => Quantity::Counter(Who::Foe, self.counter(name)?),
            ("cards", cards) => {
                let fields = cards.fields(&["in", "only", "except"])?;
                Quantity::Cards(read_pile(fields.need("in")?)?, self.cards(fields)?)
            }
            ("sum", pair) => Quantity::Sum(self.pair(pair)?),
            ("product", pair) => Quantity::Product(self.pair(pair)?),
            ("milops", who) => Quantity::MilOps(Who::read(who)?),
            ("hand", who) => Quantity::Hand(Who::read(who)?),
            ("space", who) => Quantity::Space(Who::read(who)?),
            ("countries", countries) => {
                Quantity::Countries(self.countries(countries.fields(&COUNTRIES_KEYS)?)?)
            }
            ("influence", influence) => {
                let fields = influence.fields(&[&COUNTRIES_KEYS[..], &["side"]].concat())?;
                Quantity::Influence(Who::read(fields.need("side")?)?, self.countries(fields)?)
            }
            ("difference", pair) => Quantity::Difference(self.pair(pair)?),
            (_, whole) => Quantity::Half(Box::new(self.quantity(whole)?)),
        })
    }

    fn pair(&self, node: &Node) -> Result<Box<[Quantity; 2]>, Diagnostic> {
        match node.list()? {
            [first, second] => Ok(Box::new([self.quantity(first)?, self.quantity(second)?])),
            _ => Err(node.error("this takes exactly two quantities")),
        }
    }

    /// Reads one of the [`CONDITIONS`].
    pub(super) fn read_test(&mut self, verb: &str, value: &Node) -> Result<Condition, Diagnostic> {
        Ok(Condition::Test(match (verb, value) {
            ("action-round", _) => Test::ActionRound,
            ("civil-war", _) if self.map.civil_war.is_none() => return Ok(Condition::NEVER),
            ("civil-war", _) => Test::CivilWar,
            ("crisis_roll", results) => {
                let results =
                    results.one_or_many().iter().map(|result| Ok(result.number(0..=100)? as u8));
                Test::CrisisRoll(results.collect::<Result<_, Diagnostic>>()?)
            }
            ("late-war", _) => Test::LateWar,
            ("holds-foe-card", _) => Test::HoldsFoeCard,
            ("coup-removed-influence", _) => Test::CoupRemovedInfluence,
            ("coup-lowered-defcon", _) => Test::CoupLoweredDefcon,
            ("multiple_of", pair) => match pair.list()? {
                [number, of] => Test::MultipleOf(self.quantity(number)?, of.number(2..=100)?),
                _ => {
                    return Err(
                        pair.error("this takes a quantity and a number, like `[\"turn\", 2]`")
                    );
                }
            },
            ("die", dice) => {
                self.need_roll(dice)?;
                Test::Die(dice.one_or_many().iter().map(Die::read).collect::<Result<_, _>>()?)
            }
            ("more", pair) => Test::Compare(self.pair(pair)?, Greater..=Greater),
            ("at_least", pair) => Test::Compare(self.pair(pair)?, Equal..=Greater),
            ("equal", pair) => Test::Compare(self.pair(pair)?, Equal..=Equal),
            ("after", cards) => {
                let cards = self.deck.read_set(cards)?;
                self.follows |= cards;
                Test::After(cards)
            }
            ("controls", area) => Test::Controls(self.map.read_area(area)?),
            ("china", who) => Test::China(Who::read(who)?),
            ("actor", side) => Test::Actor(Side::read(side)?),
            ("played_by", who) => Test::PlayedBy(Who::read(who)?),
            (_, card) => Test::Playing(self.deck.read(card)?),
        }))
    }
}
