//! The components, compiled from a content pack: the map, the technology chart, the tracks, the cards and the scenarios.

mod cards;
mod chart;
mod condition;
mod effects;
pub(crate) mod facts;
mod map;
mod mats;
mod outlook;
pub(crate) mod redraw;
mod scenario;
mod victory;
mod wording;
mod words;

use brink_input::{Node, Result, read_each};
use brink_kernel::{Member, Set, members};
use brink_superpowers::{BySide, Side};
use serde::Serialize;

pub(crate) use self::cards::{Deck, Entry};
pub(crate) use self::chart::{Ability, Chart};
pub(crate) use self::condition::{Condition, Test};
pub(crate) use self::effects::{Compiler, CountryRef, Effect, GovernmentRef, Keep, RollTable};
pub(crate) use self::map::{CountryInfo, Map};
pub(crate) use self::mats::{DebtBox, Mats, Power};
pub(crate) use self::outlook::{ConventionalBox, NavalBox, Outlook};
pub(crate) use self::scenario::Scenario;
pub(crate) use self::victory::Goals;
pub(crate) use self::words::{Context, Grade, Item, Mission, Piece, Track, Weapon};
pub(crate) use brink_input::effects::Script;
pub(crate) use brink_superpowers::Who;

/// The text of the shipped pack. Most of its values are invented, and marked so.
pub const STAND_IN: &str = include_str!("../../data/stand-in.toml");

pub(crate) const MAX_COUNTRIES: usize = 96;
pub(crate) const MAX_LINKS: usize = 14;
pub(crate) const MAX_FACTORIES: usize = 6;
pub(crate) const MAX_CARDS: usize = 192;
pub(crate) const MAX_TECHS: usize = 64;
pub(crate) const MAX_BONUSES: usize = 12;
pub(crate) const MAX_ARMIES: i32 = 5;

members! {
    /// A space of the map, homelands included.
    pub(crate) Country;
    /// A card's identity, which all its copies share.
    pub(crate) Card;
    pub(crate) Tech;
    /// A row of the technology chart.
    pub(crate) TechRow;
    /// A presidential bonus: one box of the president's display.
    pub(crate) Bonus;
    pub(crate) Leader;
    /// A named fact that one card sets and a later one tests.
    pub(crate) Flag;
}

pub(crate) type CountrySet = Set<Country>;
pub(crate) type TechSet = Set<Tech>;

/// The ids of one table of components, in order.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Ids {
    #[serde(skip)]
    kind: &'static str,
    ids: Vec<String>,
}

impl Ids {
    /// Reads a table of at most `most` components of this `kind`. Returns their ids, and each component's own table.
    fn of(table: &Node, kind: &'static str, most: usize) -> Result<(Ids, Vec<Node>)> {
        let (ids, tables) = table.things("of these", most)?.into_iter().unzip();
        Ok((Ids { kind, ids }, tables))
    }

    pub(crate) fn read<T: Member>(&self, name: &Node) -> Result<T> {
        name.one_of(self.kind, self.ids.iter().map(String::as_str)).map(T::from_index)
    }

    /// Reads one name, a list of names, or nothing.
    fn read_all<T: Member>(&self, names: Option<&Node>) -> Result<Vec<T>> {
        read_each(names.map_or(&[][..], Node::one_or_many), |name| self.read(name))
    }

    /// Finds a component that the rules refer to by `id`. It is an error if `table` lacks it.
    fn need<T: Member>(&self, id: &str, table: &Node) -> Result<T> {
        self.find(id).ok_or_else(|| table.error(format!("the rules need the {} `{id}`", self.kind)))
    }

    pub(crate) fn find<T: Member>(&self, id: &str) -> Option<T> {
        self.ids.iter().position(|known| known == id).map(T::from_index)
    }

    pub(crate) fn id(&self, member: impl Member) -> &str {
        &self.ids[member.index()]
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.ids.iter().map(String::as_str).collect()
    }

    pub(crate) fn all<T: Member>(&self) -> impl Iterator<Item = T> + use<T> {
        (0..self.ids.len()).map(T::from_index)
    }
}

/// Reads a table like `{ us = 1, ussr = 2 }`, in which either may be left out.
fn by_side<T: Default>(table: Option<&Node>, read: fn(&Node) -> Result<T>) -> Result<BySide<T>> {
    let mut values = BySide::default();
    for (side, value) in table.map_or(Ok(Vec::new()), |table| table.distinct(Side::read))? {
        values[side] = read(&value)?;
    }
    Ok(values)
}

/// Reads the keys `PREFIX_1`, `PREFIX_2` and so on, of which there must be from 1 to `most` with no gap.
fn numbered<T>(
    table: &Node,
    prefix: &str,
    most: usize,
    read: impl FnMut(&Node) -> Result<T>,
) -> Result<Vec<T>> {
    let keys: Vec<_> = (1..=most).map(|nth| format!("{prefix}_{nth}")).collect();
    let fields = table.fields(&Vec::from_iter(keys.iter().map(String::as_str)))?;
    let boxes = read_each(&keys[..table.entries()?.len().max(1)], |key| fields.need(key))?;
    read_each(boxes, read)
}

/// Reads the count at `key`, from 0 to `most`. A missing key counts as 0.
fn small(fields: &Node, key: &str, most: i32) -> Result<u8> {
    Ok(fields.number_or(key, 0..=most, 0)? as u8)
}
