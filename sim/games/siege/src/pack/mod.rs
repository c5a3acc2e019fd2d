//! The components, compiled from a content pack: the Political Regimes Track, the map and the cards.

mod cards;
mod condition;
mod effects;
pub(crate) mod facts;
mod map;
mod powers;
pub(crate) mod redraw;
mod track;
pub(crate) mod wording;

use brink_input::{Node, Result};
use brink_kernel::{Member, Set, members};
use serde::Serialize;

pub(crate) use self::cards::{Deck, Era, Icon, Plays, War};
pub(crate) use self::condition::{Condition, Test};
pub(crate) use self::effects::{AreaEffect, Effect, ModifierInfo, Treaty, Until};
pub(crate) use self::map::{Kind, MAX_AREAS, MAX_REGIONS, Map};
pub(crate) use self::powers::{MAX_POWERS, Rate, Resources};
pub(crate) use self::track::{MAX_LINKS, Track};
pub(crate) use brink_input::effects::Script;

/// The text of the shipped pack. Most of its values are invented, and marked so.
pub const STAND_IN: &str = include_str!("../../data/stand-in.toml");

pub(crate) const MAX_WARS: usize = 6;
pub(crate) const MAX_UPRISINGS: usize = 10;
pub(crate) const MAX_COUP_MARKERS: usize = 3;

members! {
    /// A nation or a Territory. The Powers come first.
    pub(crate) Area;
    pub(crate) Region;
    /// A box of the Political Regimes Track. The Control Areas come first.
    pub(crate) Regime;
    /// A Resource Exploitation Box.
    pub(crate) Deposit;
    pub(crate) Card;
    /// A lasting effect, such as a change to one side's attempts.
    pub(crate) Modifier;
}

pub(crate) type AreaSet = Set<Area>;
pub(crate) type CardSet = Set<Card>;

/// The limits that the components set: the lengths of the tracks, and the numbers of counters.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Limits {
    pub(crate) prestige: i32,
    /// The highest Prestige in the track's red sector, and the lowest in its green sector.
    pub(crate) red_prestige: i32,
    pub(crate) green_prestige: i32,
    pub(crate) pp: i32,
    pub(crate) wars: usize,
    pub(crate) uprisings: usize,
    pub(crate) coups: usize,
    /// Pairs of a turn and the number of Powers at war that brings Total War from that turn on. Latest turn first.
    total_war: Vec<(i32, usize)>,
}

impl Limits {
    pub(crate) fn read(node: &Node) -> Result<Limits> {
        let tracks = ["prestige", "red_prestige", "green_prestige", "pp"];
        let fields =
            node.fields(&[tracks, ["wars", "uprisings", "coups", "total_war"]].concat())?;
        let green_prestige = fields.need_number("green_prestige", 1..=99)?;
        let turn = |key: &Node| {
            let turn = key.text()?.strip_prefix("turn_").and_then(|turn| turn.parse().ok());
            turn.ok_or_else(|| key.expected("a key like `turn_5`"))
        };
        let mut total_war = Vec::new();
        for (turn, powers) in fields.need("total_war")?.distinct::<i32>(turn)? {
            total_war.push((turn, powers.number(2..=99)? as usize));
        }
        total_war.sort_by_key(|&(turn, _)| std::cmp::Reverse(turn));
        Ok(Limits {
            prestige: fields.need_number("prestige", green_prestige..=99)?,
            red_prestige: fields.need_number("red_prestige", -1..=green_prestige - 1)?,
            green_prestige,
            pp: fields.need_number("pp", 1..=20)?,
            wars: fields.need_number("wars", 1..=MAX_WARS as i32)? as usize,
            uprisings: fields.need_number("uprisings", 1..=MAX_UPRISINGS as i32)? as usize,
            coups: fields.need_number("coups", 1..=MAX_COUP_MARKERS as i32)? as usize,
            total_war,
        })
    }

    /// The Powers at war that bring Total War on this turn, if any number does.
    pub(crate) fn total_war(&self, turn: u8) -> Option<usize> {
        self.total_war.iter().find(|&&(from, _)| from <= turn.into()).map(|&(_, powers)| powers)
    }
}

/// Looks `name` up among `ids`, and returns its index as a `T`.
fn named<'a, T: Member>(name: &Node, kind: &str, ids: impl Iterator<Item = &'a str>) -> Result<T> {
    name.one_of(kind, ids).map(T::from_index)
}
