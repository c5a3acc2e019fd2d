//! What cards do, in a small vocabulary that is compiled to one flat list.

use brink_input::effects::{EffectList, Grammar, Language, Script};
use brink_input::{Node, Result, read_each, words};
use brink_kernel::{Member, Set};
use serde::Serialize;

use super::condition::{CONDITIONS, Test};
use super::map::Kind;
use super::{Area, AreaSet, Card, Condition, Deposit, Map, Modifier, Resources, Track, named};
use crate::{Pole, Side};

const MAX_MODIFIERS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Treaty {
    Pact,
    Alliance,
}

/// What an [`Effect::Among`] does to each area that it affects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum AreaEffect {
    /// The area's Regime Marker moves this many boxes toward the pole.
    Shift(Pole, u8),
    Uprising,
    ClearClaims,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) enum Effect {
    /// Applies `area_effect` to all of `areas`, or to `pick` of them, chosen by the acting side.
    Among { areas: AreaSet, pick: Option<u8>, area_effect: AreaEffect },
    /// The side gains this much Prestige, or loses it.
    Prestige(Side, i32),
    /// The side's Force Pool gains this many MRs, or loses them.
    Mr(Side, i32),
    /// The side gains this many Military VP, or loses them.
    Vp(Side, i32),
    /// The side gains this many PPs, or loses them: at once if the round's PPs have been given, and else with the next.
    Pp(Side, i32),
    /// Two nations sign a treaty. The first of them is always a Power.
    Treaty(Treaty, Area, Area),
    /// A war with no War Card, which never ends.
    DeclareWar { by: Area, on: Area },
    /// Up to this many MRs go from the Cube Reserve into one conflict.
    Support(u8),
    /// The Power buys its next Armaments Level.
    Upgrade(Area),
    /// `count` of these resource boxes belong to the Power `to` from now on.
    Cede { deposits: Set<Deposit>, count: usize, to: Area },
    /// `by` conquers the area and scores `vp`. If `jointly`, it is annexed only once a second side conquers it.
    Conquer { area: Area, by: Side, vp: i32, jointly: bool },
    /// Whether the Power is Despotic from now on.
    Despotic(Area, bool),
    /// Ends the card's Stand-by and its modifiers.
    Cancel(Card),
    /// Puts the modifier in force.
    Modifier(Modifier),
    /// The side `to` may pay `cost` Prestige to have `accepted` carried out instead of `refused`.
    Offer { to: Side, cost: u8, accepted: Script, refused: Script },
    /// The first script if the condition holds, and else the second.
    If(Condition, Script, Script),
    /// This side makes the choices in the script.
    As(Side, Script),
    /// One of these, as the acting side chooses.
    Choose(Vec<Script>),
}

words! {
    /// When a lasting effect ends.
    Until "end" { Round "round-end", Turn "turn-end", NextTurn "next-turn-end", Game "game-end" }
}

/// A lasting effect.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ModifierInfo {
    pub(crate) card: Card,
    pub(crate) side: Side,
    pub(crate) attempts: i32,
    pub(crate) pp: i32,
    /// What it adds to the roll of a fight, in favour of the side's faction, and to that of a coup that the side started.
    pub(crate) fights: i32,
    pub(crate) coups: i32,
    /// What it does in the Events step of each later round.
    pub(crate) each_round: Script,
    pub(crate) until: Until,
}

const EFFECTS: Grammar = Grammar {
    kind: "effect",
    words: &[],
    keys: &["pact", "alliance", "support", "upgrade", "despotic", "not_despotic", "cancel"],
    phrases: &[
        ("shift", &["pick", "boxes", "toward"]),
        ("uprising", &["pick"]),
        ("clear_claims", &["pick"]),
        ("prestige", &["side"]),
        ("mr", &["side"]),
        ("vp", &["side"]),
        ("pp", &["side"]),
        ("declare_war", &["by"]),
        ("cede", &["count", "from", "to"]),
        ("conquer", &["by", "worth", "jointly"]),
        ("modifier", &["side", "until"]),
        ("each_round", &["until"]),
        ("as", &["then"]),
        ("offer", &["cost", "accepted", "refused"]),
        ("choose", &[]),
        Grammar::IF,
    ],
};

pub(super) struct Compiler<'a> {
    pub(super) map: &'a Map,
    pub(super) track: &'a Track,
    pub(super) card_ids: Vec<String>,
    pub(super) effects: EffectList<Effect>,
    pub(super) modifiers: Vec<ModifierInfo>,
    /// The card being read, and its side.
    pub(super) owner: (Card, Side),
    /// Each card that a `cancel` effect names, with the TOML node to point at in an error.
    pub(super) cancels: Vec<(Card, Node)>,
}

impl Language for Compiler<'_> {
    type Test = Test;
    type Effect = Effect;
    type Block = Script;

    const TESTS: Grammar = CONDITIONS;
    /// Limits the nesting of effects, so that they fit on `State::agenda`, a stack of fixed size.
    const MAX_DEPTH: usize = 6;
    const MAX_EFFECTS: usize = 10_000;

    fn compiled(&mut self) -> &mut EffectList<Effect> {
        &mut self.effects
    }

    fn test(&mut self, verb: &str, value: &Node, node: &Node) -> Result<Condition> {
        self.read_test(verb, value, node).map(Condition::Test)
    }

    fn block(&mut self, effects: &[Node]) -> Result<Script> {
        let effects = read_each(effects, |effect| self.effect(effect))?;
        Ok(self.effects.add(effects))
    }
}

impl Compiler<'_> {
    fn effect(&mut self, fields: &Node) -> Result<Effect> {
        let ((verb, value), map) = (EFFECTS.read(fields)?, self.map);
        let side = fields.optional("side", Side::read)?.unwrap_or(self.owner.1);
        let amount = || value.number(-40..=40);
        Ok(match verb {
            "shift" | "uprising" | "clear_claims" => self.among(verb, value, fields)?,
            "prestige" => Effect::Prestige(side, amount()?),
            "mr" => Effect::Mr(side, amount()?),
            "vp" => Effect::Vp(side, amount()?),
            "pp" => Effect::Pp(side, value.number(-9..=9)?),
            "pact" | "alliance" => {
                let (power, nation) = self.parties(value)?;
                let treaty = if verb == "pact" { Treaty::Pact } else { Treaty::Alliance };
                Effect::Treaty(treaty, power, nation)
            }
            "declare_war" => match (map.read_power(fields.need("by")?)?, map.read_nation(value)?) {
                (by, on) if by == on => return Err(value.error("a Power cannot attack itself")),
                (by, on) => Effect::DeclareWar { by, on },
            },
            "support" => Effect::Support(value.number(1..=20)? as u8),
            "upgrade" => Effect::Upgrade(map.read_power(value)?),
            "cede" => self.cede(value, fields)?,
            "conquer" => {
                let area = map.read_conquerable(value)?;
                let by = self.side_of(fields.need("by")?)?;
                let vp = fields.number_or("worth", 0..=40, map.area(area).vp)?;
                Effect::Conquer { area, by, vp, jointly: fields.flag_or("jointly", false)? }
            }
            "despotic" => Effect::Despotic(map.read_power(value)?, true),
            "not_despotic" => Effect::Despotic(map.read_power(value)?, false),
            "cancel" => {
                let card = self.card(value)?;
                value.ensure(card != self.owner.0, "a card cannot cancel itself")?;
                self.cancels.push((card, value.clone()));
                Effect::Cancel(card)
            }
            "modifier" | "each_round" => self.modifier(verb, value, side, fields)?,
            "as" => Effect::As(Side::read(value)?, self.effects(fields.need("then")?)?),
            "offer" => Effect::Offer {
                to: Side::read(value)?,
                cost: fields.need_number("cost", 0..=20)? as u8,
                accepted: self.effects_at(fields, "accepted")?,
                refused: self.effects_at(fields, "refused")?,
            },
            "if" => self.branch(fields).map(|(test, then, other)| Effect::If(test, then, other))?,
            _ => Effect::Choose(self.options(value)?),
        })
    }

    fn among(&self, verb: &str, names: &Node, fields: &Node) -> Result<Effect> {
        let toward = fields.optional("toward", Pole::read)?.unwrap_or(Pole::Of(self.owner.1));
        let area_effect = match verb {
            "shift" => AreaEffect::Shift(toward, fields.number_or("boxes", 1..=20, 1)? as u8),
            "uprising" => AreaEffect::Uprising,
            _ => AreaEffect::ClearClaims,
        };
        let areas = self.map.read_areas(names)?.filter(|area| {
            let info = self.map.area(area);
            match area_effect {
                AreaEffect::Shift(..) => info.start.is_some(),
                AreaEffect::Uprising => info.start.is_some() && info.kind == Kind::Minor,
                AreaEffect::ClearClaims => !info.deposits.is_empty(),
            }
        });
        names.ensure(!areas.is_empty(), format!("`{verb}` can do nothing to any of these"))?;
        let pick = fields.optional("pick", |count| count.number(1..=20))?.map(|count| count as u8);
        Ok(Effect::Among { areas, pick, area_effect })
    }

    fn cede(&self, resource: &Node, fields: &Node) -> Result<Effect> {
        let (from, to) =
            (self.map.read_power(fields.need("from")?)?, self.map.read_power(fields.need("to")?)?);
        fields.ensure_at("to", from != to, "a Power cannot cede to itself")?;
        let from = self.map.area(from);
        let deposits =
            from.cedable & self.map.of_resource[resource.one_of("resource", Resources::IDS)?];
        let fault = format!("{} has none of this among its `cedable` boxes", from.name);
        resource.ensure(!deposits.is_empty(), fault)?;
        let count = fields.number_or("count", 1..=20, 1)? as usize;
        Ok(Effect::Cede { deposits, count, to })
    }

    fn modifier(&mut self, verb: &str, value: &Node, side: Side, fields: &Node) -> Result<Effect> {
        let (amounts, each_round) = match verb {
            "each_round" => (&Node::empty_table(), self.effects(value)?),
            _ if value.entries()?.is_empty() => {
                return Err(value.expected("`attempts`, `pp`, `fights` or `coups`"));
            }
            _ => (value.fields(&["attempts", "pp", "fights", "coups"])?, Script::default()),
        };
        let has_room = self.modifiers.len() < MAX_MODIFIERS;
        value.ensure(
            has_room,
            format!("the cards may have at most {MAX_MODIFIERS} lasting effects"),
        )?;
        let amount = |key: &str| amounts.number_or(key, -9..=9, 0);
        self.modifiers.push(ModifierInfo {
            card: self.owner.0,
            side,
            attempts: amount("attempts")?,
            pp: amount("pp")?,
            fights: amount("fights")?,
            coups: amount("coups")?,
            each_round,
            until: fields.optional("until", Until::read)?.unwrap_or(Until::Turn),
        });
        Ok(Effect::Modifier(Modifier::from_index(self.modifiers.len() - 1)))
    }

    pub(super) fn card(&self, name: &Node) -> Result<Card> {
        named(name, "card", self.card_ids.iter().map(String::as_str))
    }

    /// Reads the two parties to a treaty, and returns them with a Power first.
    pub(super) fn parties(&self, pair: &Node) -> Result<(Area, Area)> {
        let [one, other] = pair.list()? else { return Err(pair.expected("two nations")) };
        let (one, other) = (self.map.read_nation(one)?, self.map.read_nation(other)?);
        let (power, nation) = (one.min(other), one.max(other));
        let is_treaty = power != nation && self.map.power(power).is_some();
        pair.ensure(is_treaty, "a treaty is between a Power and another nation")?;
        Ok((power, nation))
    }

    fn side_of(&self, power: &Node) -> Result<Side> {
        let side = self.map.power(self.map.read_power(power)?).and_then(|info| info.side);
        side.ok_or_else(|| power.expected("a Power that has a `side`"))
    }
}
