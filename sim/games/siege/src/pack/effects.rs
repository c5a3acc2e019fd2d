//! What cards do, in a small vocabulary that is compiled to one flat list.

use brink_input::{Diagnostic, Fields, Node};
use brink_kernel::{Member, Set};

use super::map::Kind;
use super::{Area, AreaSet, Card, Condition, Deposit, Map, Modifier, Resources, Track, named};
use crate::side::{Pole, Side};

/// The deepest that effects may lie within effects. The stack of waiting work has room for this.
const MAX_DEPTH: usize = 6;
const MAX_EFFECTS: usize = 10_000;
const MAX_MODIFIERS: usize = 128;
const MAX_OPTIONS: usize = 12;

/// A run of the list of effects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Script {
    pub(crate) first: u16,
    pub(crate) end: u16,
}

impl Script {
    pub(crate) fn is_empty(self) -> bool {
        self.first == self.end
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Treaty {
    Pact,
    Alliance,
}

/// What is done to each of some areas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    /// Its Regime Marker moves this many boxes.
    Shift(Pole, u8),
    Uprising,
    ClearClaims,
}

#[derive(Clone, Debug)]
pub(crate) enum Effect {
    /// Done to all of the areas, or to as many as are picked.
    Among {
        areas: AreaSet,
        pick: Option<u8>,
        deed: Deed,
    },
    Prestige(Side, i32),
    Mr(Side, i32),
    Vp(Side, i32),
    Treaty(Treaty, Area, Area),
    DeclareWar {
        by: Area,
        on: Area,
    },
    /// Up to this many MRs go from the Cube Reserve into one conflict.
    Support(u8),
    Upgrade(Area),
    Cede {
        deposits: Set<Deposit>,
        count: usize,
        to: Side,
    },
    /// A joint conquest takes the area off the board only once another side has made it too.
    Conquer {
        area: Area,
        by: Side,
        vp: i32,
        jointly: bool,
    },
    Despotic(Area, bool),
    Cancel(Card),
    Modifier(Modifier),
    Offer {
        to: Side,
        cost: u8,
        accepted: Script,
        refused: Script,
    },
    If(Condition, Script, Script),
    Choose(Vec<Script>),
}

#[derive(Clone, Debug)]
pub(crate) struct ModifierInfo {
    pub(crate) card: Card,
    pub(crate) side: Side,
    pub(crate) attempts: i32,
    pub(crate) pp: i32,
    /// Whether it outlasts the turn.
    pub(crate) is_lasting: bool,
}

/// Each verb, with the other keys that it takes.
const VERBS: [(&str, &[&str]); 20] = [
    ("shift", &["pick", "boxes", "toward"]),
    ("uprising", &["pick"]),
    ("clear_claims", &["pick"]),
    ("prestige", &["side"]),
    ("mr", &["side"]),
    ("vp", &["side"]),
    ("pact", &[]),
    ("alliance", &[]),
    ("declare_war", &["by"]),
    ("support", &[]),
    ("upgrade", &[]),
    ("cede", &["count", "from", "to"]),
    ("conquer", &["by", "worth", "jointly"]),
    ("despotic", &[]),
    ("not_despotic", &[]),
    ("cancel", &[]),
    ("modifier", &["side", "until"]),
    ("offer", &["cost", "accepted", "refused"]),
    ("if", &["then", "else"]),
    ("choose", &[]),
];

pub(super) struct Compiler<'a> {
    pub(super) map: &'a Map,
    pub(super) track: &'a Track,
    pub(super) card_ids: Vec<String>,
    pub(super) effects: Vec<Effect>,
    pub(super) modifiers: Vec<ModifierInfo>,
    /// The card being read, and its side.
    pub(super) owner: (Card, Side),
    /// The cards that others cancel, each with the place that names it.
    pub(super) cancels: Vec<(Card, Node)>,
    pub(super) depth: usize,
}

impl Compiler<'_> {
    /// Reads the effects under `key`, of which there may be none.
    pub(super) fn script_at(&mut self, fields: Fields, key: &str) -> Result<Script, Diagnostic> {
        Ok(fields.optional(key, |node| self.script(node))?.unwrap_or_default())
    }

    fn script(&mut self, node: &Node) -> Result<Script, Diagnostic> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(node.error(format!("effects may lie at most {MAX_DEPTH} deep")));
        }
        let effects = node.one_or_many().iter().map(|effect| self.effect(effect));
        let effects = effects.collect::<Result<Vec<_>, _>>()?;
        if self.effects.len() + effects.len() > MAX_EFFECTS {
            return Err(node.error(format!("the cards may have at most {MAX_EFFECTS} effects")));
        }
        let first = self.effects.len() as u16;
        self.effects.extend(effects);
        self.depth -= 1;
        Ok(Script { first, end: self.effects.len() as u16 })
    }

    fn effect(&mut self, node: &Node) -> Result<Effect, Diagnostic> {
        let ((verb, value, fields), map) = (node.phrase("effect", &VERBS)?, self.map);
        let side = fields.optional("side", Side::read)?.unwrap_or(self.owner.1);
        let amount = || value.number(-40..=40);
        Ok(match verb {
            "shift" | "uprising" | "clear_claims" => self.among(verb, value, fields)?,
            "prestige" => Effect::Prestige(side, amount()?),
            "mr" => Effect::Mr(side, amount()?),
            "vp" => Effect::Vp(side, amount()?),
            "pact" | "alliance" => {
                let (power, nation) = self.parties(value)?;
                Effect::Treaty(
                    if verb == "pact" { Treaty::Pact } else { Treaty::Alliance },
                    power,
                    nation,
                )
            }
            "declare_war" => match (map.read_power(fields.need("by")?)?, map.read_nation(value)?) {
                (by, on) if by == on => return Err(value.error("a Power cannot attack itself")),
                (by, on) => Effect::DeclareWar { by, on },
            },
            "support" => Effect::Support(value.number(1..=20)? as u8),
            "upgrade" => Effect::Upgrade(map.read_power(value)?),
            "cede" => self.cede(value, fields)?,
            "conquer" => {
                let area = map.read_kind(value, "a Minor Nation or a Territory", |kind| {
                    kind >= Kind::Minor
                })?;
                Effect::Conquer {
                    area,
                    by: self.side_of(fields.need("by")?)?,
                    vp: fields.number_or("worth", 0..=40, map.area(area).vp)?,
                    jointly: fields.flag_or("jointly", false)?,
                }
            }
            "despotic" | "not_despotic" => {
                Effect::Despotic(map.read_power(value)?, verb == "despotic")
            }
            "cancel" if self.card(value)? == self.owner.0 => {
                return Err(value.error("a card cannot cancel itself"));
            }
            "cancel" => {
                self.cancels.push((self.card(value)?, value.clone()));
                Effect::Cancel(self.card(value)?)
            }
            "modifier" => self.modifier(value, side, fields)?,
            "offer" => Effect::Offer {
                to: Side::read(value)?,
                cost: fields.number("cost", 0..=20)? as u8,
                accepted: self.script_at(fields, "accepted")?,
                refused: self.script_at(fields, "refused")?,
            },
            "if" => Effect::If(
                self.condition(value)?,
                self.script_at(fields, "then")?,
                self.script_at(fields, "else")?,
            ),
            _ if !(2..=MAX_OPTIONS).contains(&value.list()?.len()) => {
                return Err(value.error(format!("there must be from 2 to {MAX_OPTIONS} options")));
            }
            _ => Effect::Choose(
                value.list()?.iter().map(|option| self.script(option)).collect::<Result<_, _>>()?,
            ),
        })
    }

    fn among(&self, verb: &str, names: &Node, fields: Fields) -> Result<Effect, Diagnostic> {
        let toward = fields.optional("toward", Pole::read)?.unwrap_or(Pole::Of(self.owner.1));
        let deed = match verb {
            "shift" => Deed::Shift(toward, fields.number_or("boxes", 1..=20, 1)? as u8),
            "uprising" => Deed::Uprising,
            _ => Deed::ClearClaims,
        };
        let areas = self.map.read_areas(names)?.filter(|area| {
            let info = self.map.area(area);
            match deed {
                Deed::Shift(..) => info.start.is_some(),
                Deed::Uprising => info.start.is_some() && info.kind == Kind::Minor,
                Deed::ClearClaims => !info.deposits.is_empty(),
            }
        });
        if areas.is_empty() {
            return Err(names.error(format!("`{verb}` can do nothing to any of these")));
        }
        let pick = fields.optional("pick", |count| count.number(1..=20))?.map(|count| count as u8);
        Ok(Effect::Among { areas, pick, deed })
    }

    fn cede(&self, resource: &Node, fields: Fields) -> Result<Effect, Diagnostic> {
        let from = self.map.area(self.map.read_power(fields.need("from")?)?);
        let deposits =
            from.cedable & self.map.of_resource[resource.one_of("resource", Resources::IDS)?];
        if deposits.is_empty() {
            return Err(
                resource.error(format!("{} has none of this among its `cedable` boxes", from.name))
            );
        }
        let count = fields.number_or("count", 1..=20, 1)? as usize;
        Ok(Effect::Cede { deposits, count, to: self.side_of(fields.need("to")?)? })
    }

    fn modifier(
        &mut self,
        amounts: &Node,
        side: Side,
        fields: Fields,
    ) -> Result<Effect, Diagnostic> {
        if self.modifiers.len() == MAX_MODIFIERS {
            return Err(
                amounts.error(format!("the cards may have at most {MAX_MODIFIERS} modifiers"))
            );
        }
        if amounts.entries()?.is_empty() {
            return Err(amounts.expected("`attempts`, `pp` or both"));
        }
        let amounts = Fields::new(amounts, &["attempts", "pp"])?;
        let until = fields.optional("until", |end| end.one_of("end", ["turn-end", "game-end"]))?;
        self.modifiers.push(ModifierInfo {
            card: self.owner.0,
            side,
            attempts: amounts.number_or("attempts", -9..=9, 0)?,
            pp: amounts.number_or("pp", -9..=9, 0)?,
            is_lasting: until == Some(1),
        });
        Ok(Effect::Modifier(Modifier::from_index(self.modifiers.len() - 1)))
    }

    pub(super) fn card(&self, name: &Node) -> Result<Card, Diagnostic> {
        named(name, "card", &self.card_ids)
    }

    /// A Power, and the nation that it treats with.
    pub(super) fn parties(&self, pair: &Node) -> Result<(Area, Area), Diagnostic> {
        let [one, other] = pair.list()? else { return Err(pair.expected("two nations")) };
        let (one, other) = (self.map.read_nation(one)?, self.map.read_nation(other)?);
        let (power, nation) = (one.min(other), one.max(other));
        if power == nation || self.map.power(power).is_none() {
            return Err(pair.error("a treaty is between a Power and another nation"));
        }
        Ok((power, nation))
    }

    fn side_of(&self, power: &Node) -> Result<Side, Diagnostic> {
        let side = self.map.power(self.map.read_power(power)?).and_then(|info| info.side);
        side.ok_or_else(|| power.expected("a Power that has a `side`"))
    }
}
