//! A Power's resources, and the rates at which it turns them into MRs.

use std::ops::{Add, Sub};

use brink_input::{Diagnostic, Node, Result, read_each};
use serde::Serialize;

use crate::Side;

pub(crate) const MAX_POWERS: usize = 10;

/// Raw Materials, Factories and Oil.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Resources(pub(crate) [i32; 3]);

impl Resources {
    pub(crate) const IDS: [&str; 3] = ["raw", "factories", "oil"];
    pub(crate) const NAMES: [&str; 3] = ["Raw Materials", "a Factory", "Oil"];

    /// Reads a table such as `{ oil = 2 }`, or nothing.
    pub(super) fn read(node: Option<&Node>) -> Result<Resources> {
        let Some(node) = node else { return Ok(Resources::default()) };
        let fields = node.fields(&Resources::IDS)?;
        let [raw, factories, oil] = Resources::IDS.map(|key| fields.number_or(key, 0..=30, 0));
        Ok(Resources([raw?, factories?, oil?]))
    }
}

impl Add for Resources {
    type Output = Resources;

    fn add(self, other: Resources) -> Resources {
        Resources(std::array::from_fn(|kind| self.0[kind] + other.0[kind]))
    }
}

impl Sub for Resources {
    type Output = Resources;

    fn sub(self, other: Resources) -> Resources {
        Resources(std::array::from_fn(|kind| self.0[kind] - other.0[kind]))
    }
}

/// One level of an Armaments Track.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Rate {
    /// The price of one MR: either these Raw Materials and Factories together, or this much Oil.
    pub(crate) needs: Resources,
    /// The MRs that it costs to upgrade to this level.
    pub(crate) cost: u8,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct PowerInfo {
    /// `None` for China, which belongs to whichever of `joins` holds it.
    pub(crate) side: Option<Side>,
    pub(crate) joins: Vec<Side>,
    pub(crate) pool: Resources,
    pub(crate) levels: [Rate; 3],
    pub(crate) starts_despotic: bool,
}

impl PowerInfo {
    pub(super) const KEYS: [&str; 8] =
        ["side", "joins", "pool", "cedable", "despotic", "level_1", "level_2", "level_3"];

    pub(super) fn read(fields: &Node, is_major: bool) -> Result<PowerInfo> {
        let may_join = !is_major && fields.get("side").is_none();
        let rule = "only an Influenceable Power with no `side` joins others";
        fields.ensure_at("joins", may_join, rule)?;
        let mut joins = read_each(fields.items("joins"), Side::read)?;
        let has_side = fields.get("joins").is_none();
        let side = if has_side { Some(Side::read(fields.need("side")?)?) } else { None };
        joins.sort_by_key(|&side| side as u8);
        let level = |key: &str| {
            let is_first = key == "level_1";
            let keys = ["raw", "factories", "oil", "cost"];
            let level = fields.need(key)?.fields(&keys[..if is_first { 3 } else { 4 }])?;
            let [raw, factories, oil] = Resources::IDS.map(|key| level.need_number(key, 1..=99));
            let cost = if is_first { 0 } else { level.need_number("cost", 0..=99)? as u8 };
            Ok::<_, Diagnostic>(Rate { needs: Resources([raw?, factories?, oil?]), cost })
        };
        Ok(PowerInfo {
            side,
            joins,
            pool: Resources::read(Some(fields.need("pool")?))?,
            levels: [level("level_1")?, level("level_2")?, level("level_3")?],
            starts_despotic: fields.flag_or("despotic", false)?,
        })
    }
}
