//! Reading the terms of effects: sides, countries, quantities and conditions.

use std::cmp::Ordering::{Equal, Greater};

use std::ops::RangeInclusive;

use brink_input::{Diagnostic, Fields, Node};

use super::effects::Compiler;
use crate::side::Side;
use crate::vocabulary::{Action, Actions, Condition, Countries, Filter, Local, Quantity, Who};

/// The keys with which an effect names countries.
pub(super) const COUNTRIES_KEYS: [&str; 3] = ["in", "except", "where"];

pub(super) const QUANTITY_WORDS: [&str; 5] =
    ["defcon", "turn", "vp-lead", "regions-dominated", "picks-made"];
pub(super) const QUANTITY_KEYS: [&str; 7] =
    ["milops", "space", "hand", "countries", "influence", "difference", "half"];
pub(super) const CONDITION_WORDS: [&str; 5] =
    ["action-round", "late-war", "civil-war", "holds-foe-card", "coup-removed-influence"];
pub(super) const CONDITION_KEYS: [&str; 11] = [
    "not",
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
];
pub(super) const FILTER_KEYS: [&str; 3] = ["stability_at_most", "both_at_least", "within_links"];

pub(super) const FILTERS: [(&str, Filter); 12] = [
    ("actor-leads", Filter::ActorLeads),
    ("just-picked", Filter::JustPicked),
    ("actor-controlled", Filter::ActorControlled),
    ("foe-controlled", Filter::FoeControlled),
    ("not-foe-controlled", Filter::NotFoeControlled),
    ("uncontrolled", Filter::Uncontrolled),
    ("empty", Filter::Empty),
    ("actor-present", Filter::ActorPresent),
    ("battleground", Filter::Battleground),
    ("non-battleground", Filter::NonBattleground),
    ("not-just-couped", Filter::NotJustCouped),
    ("scored-by-seen-cards", Filter::ScoredBySeenCards),
];

/// Reads a term that is one of the bare `words`, or a table with exactly one of the `keys`.
/// Gives the word with `node`, or the key with its value.
pub(super) fn keyword<'n>(
    node: &'n Node,
    kind: &str,
    words: &[&'static str],
    keys: &[&'static str],
) -> Result<(&'static str, &'n Node), Diagnostic> {
    if node.as_str().is_some() {
        let index = node.one_of(kind, words.iter().chain(keys).copied())?;
        return match words.get(index) {
            Some(word) => Ok((word, node)),
            None => Err(node
                .expected(&format!("a table, as in `{{ {} = ... }}`", keys[index - words.len()]))),
        };
    }
    match node.entries()? {
        [(key, value)] => Ok((keys[key.one_of(kind, keys.iter().copied())?], value)),
        [_, (second, _), ..] => Err(second
            .error(format!("a table holds one {kind} only"))
            .with_help("write several as a list of tables")),
        [] => Err(node.error(format!("this table names no {kind}"))),
    }
}

impl Who {
    pub(super) fn read(node: &Node) -> Result<Who, Diagnostic> {
        match Side::named(node.text()?) {
            Some(side) => Ok(Who::Side(side)),
            None => {
                Ok([Who::Actor, Who::Foe][node.one_of("side", ["actor", "foe", "us", "ussr"])?])
            }
        }
    }
}

impl Actions {
    pub(super) fn read(node: &Node) -> Result<Actions, Diagnostic> {
        let actions: Vec<Action> =
            node.one_or_many().iter().map(Node::decode).collect::<Result<_, _>>()?;
        Ok(Actions::of(&actions))
    }
}

impl Compiler<'_> {
    /// Reads the [`COUNTRIES_KEYS`] of a table. With none of them it means the whole world.
    pub(super) fn countries(&self, fields: Fields) -> Result<Countries, Diagnostic> {
        let area = |key: &str| fields.optional(key, |area| self.map.read_area(area));
        let filters = fields.get("where").map_or(&[][..], Node::one_or_many).iter().map(|node| {
            let (name, value) =
                keyword(node, "test of a country", &FILTERS.map(|(name, _)| name), &FILTER_KEYS)?;
            match FILTERS.iter().find(|(known, _)| *known == name) {
                Some(&(_, filter)) => Ok(filter),
                None if name == "stability_at_most" => {
                    value.number(1..=9).map(Filter::StabilityAtMost)
                }
                None if name == "both_at_least" => value.number(1..=99).map(Filter::BothAtLeast),
                None => value.number(1..=9).map(Filter::WithinLinks),
            }
        });
        Ok(Countries {
            area: area("in")?.unwrap_or(self.map.world) - area("except")?.unwrap_or_default(),
            filters: filters.collect::<Result<_, _>>()?,
        })
    }

    pub(super) fn local(
        &self,
        node: &Node,
        range: RangeInclusive<i32>,
    ) -> Result<Local, Diagnostic> {
        let fields = Fields::new(node, &["amount", "in", "except"])?;
        Ok(Local { amount: fields.number("amount", range)?, area: self.countries(fields)?.area })
    }

    pub(super) fn quantity(&self, node: &Node) -> Result<Quantity, Diagnostic> {
        if node.as_str().is_none() && !node.is_table() {
            return node.number(-100..=100).map(Quantity::Fixed);
        }
        Ok(match keyword(node, "quantity", &QUANTITY_WORDS, &QUANTITY_KEYS)? {
            ("defcon", _) => Quantity::Defcon,
            ("turn", _) => Quantity::Turn,
            ("vp-lead", _) => Quantity::VpLead,
            ("regions-dominated", _) => Quantity::RegionsDominated,
            ("picks-made", _) => Quantity::PicksMade,
            ("milops", who) => Quantity::MilOps(Who::read(who)?),
            ("hand", who) => Quantity::Hand(Who::read(who)?),
            ("space", who) => Quantity::Space(Who::read(who)?),
            ("countries", countries) => {
                Quantity::Countries(self.countries(Fields::new(countries, &COUNTRIES_KEYS)?)?)
            }
            ("influence", influence) => {
                let fields = Fields::new(influence, &[&COUNTRIES_KEYS[..], &["side"]].concat())?;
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

    /// A list of conditions means all of them.
    pub(super) fn condition(&mut self, node: &Node) -> Result<Condition, Diagnostic> {
        if let Some(all) = node.as_list() {
            let mut all: Vec<Condition> =
                all.iter().map(|node| self.condition(node)).collect::<Result<_, _>>()?;
            return Ok(match all.as_slice() {
                [] => Condition::Fixed(true),
                [_] => all.remove(0),
                _ if all.iter().any(|one| matches!(one, Condition::Fixed(false))) => {
                    Condition::Fixed(false)
                }
                _ => Condition::All(all),
            });
        }
        Ok(match keyword(node, "condition", &CONDITION_WORDS, &CONDITION_KEYS)? {
            ("action-round", _) => Condition::ActionRound,
            ("civil-war", _) if self.map.civil_war.is_none() => Condition::Fixed(false),
            ("civil-war", _) => Condition::CivilWar,
            ("crisis_roll", results) => {
                let results =
                    results.one_or_many().iter().map(|result| Ok(result.number(0..=100)? as u8));
                Condition::CrisisRoll(results.collect::<Result<_, Diagnostic>>()?)
            }
            ("late-war", _) => Condition::LateWar,
            ("holds-foe-card", _) => Condition::HoldsFoeCard,
            ("coup-removed-influence", _) => Condition::CoupRemovedInfluence,
            ("not", condition) => Condition::Not(Box::new(self.condition(condition)?)),
            ("more", pair) => Condition::Compare(self.pair(pair)?, Greater..=Greater),
            ("at_least", pair) => Condition::Compare(self.pair(pair)?, Equal..=Greater),
            ("equal", pair) => Condition::Compare(self.pair(pair)?, Equal..=Equal),
            ("after", cards) => {
                let cards = self.deck.read_set(cards)?;
                self.follows |= cards;
                Condition::After(cards)
            }
            ("controls", area) => Condition::Controls(self.map.read_area(area)?),
            ("china", who) => Condition::China(Who::read(who)?),
            ("actor", side) => Condition::Actor(Side::read(side)?),
            ("played_by", who) => Condition::PlayedBy(Who::read(who)?),
            (_, card) => Condition::Playing(self.deck.read(card)?),
        })
    }
}
