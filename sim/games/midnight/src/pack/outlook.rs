//! The strategic outlook chart: what a lead on each of its tracks is worth.

use brink_input::{Node, Result};
use serde::Serialize;

use super::{Grade, Track, numbered, small};

const MAX_LEAD: usize = 9;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct ConventionalBox {
    pub(crate) aggression: Option<Grade>,
    pub(crate) modifier: i32,
}

/// What a lead on the naval track does for an aggression.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct NavalBox {
    /// Whether the leader attacks by sea with no penalty.
    pub(crate) lands: bool,
    /// Whether its attacks ignore hostile neighbours that are linked only by sea.
    pub(crate) blockades: bool,
    /// What it may take from the higher die of an attack on it.
    pub(crate) defence: i8,
}

/// The naval advantage as the rulebook describes it.
const ADVANTAGE: NavalBox = NavalBox { lands: true, blockades: true, defence: 1 };

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct NuclearBox {
    /// The least MAD roll that succeeds, for the leader and for its foe.
    pub(crate) mad: [Option<i32>; 2],
    /// The unrest that the foe's homeland gets when the leader reaches this box.
    pub(crate) unrest: u8,
    pub(crate) has_marker: bool,
}

/// The strategic outlook chart. Each list of boxes starts at a lead of one.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Outlook {
    pub(crate) conventional: Vec<ConventionalBox>,
    pub(crate) nuclear: Vec<NuclearBox>,
    /// The lowest MAD roll that succeeds when neither side has a nuclear lead.
    pub(crate) level_mad: i32,
    pub(crate) naval: Vec<NavalBox>,
    /// The greatest possible lead on the intelligence track.
    pub(crate) intelligence: i32,
}

impl Outlook {
    pub(crate) fn read(table: &Node) -> Result<Outlook> {
        let fields =
            table.fields(&["conventional", "nuclear", "level_mad", "naval", "intelligence"])?;
        let conventional = |node: &Node| {
            let fields = node.fields(&["aggression", "modifier"])?;
            let aggression = fields.optional("aggression", Grade::read)?;
            Ok(ConventionalBox { aggression, modifier: fields.number_or("modifier", -6..=6, 0)? })
        };
        let nuclear = |node: &Node| {
            let fields = node.fields(&["mad", "foe_mad", "unrest", "marker"])?;
            let mad = |key| fields.optional(key, |least| least.number(1..=7));
            Ok(NuclearBox {
                mad: [mad("mad")?, mad("foe_mad")?],
                unrest: small(fields, "unrest", 9)?,
                has_marker: fields.flag_or("marker", false)?,
            })
        };
        let naval_box = |node: &Node| {
            let fields = node.fields(&["lands", "blockades", "defence"])?;
            let (lands, blockades) =
                (fields.flag_or("lands", false)?, fields.flag_or("blockades", false)?);
            Ok(NavalBox { lands, blockades, defence: small(fields, "defence", 6)? as i8 })
        };
        let naval = match fields.need("naval")? {
            boxes if boxes.is_table() => numbered(boxes, "lead", MAX_LEAD, naval_box)?,
            length => vec![ADVANTAGE; length.number(1..=MAX_LEAD as i32)? as usize],
        };
        Ok(Outlook {
            conventional: numbered(fields.need("conventional")?, "lead", MAX_LEAD, conventional)?,
            nuclear: numbered(fields.need("nuclear")?, "lead", MAX_LEAD, nuclear)?,
            level_mad: fields.need_number("level_mad", 1..=7)?,
            naval,
            intelligence: fields.need_number("intelligence", 1..=MAX_LEAD as i32)?,
        })
    }

    /// The greatest possible lead on `track`, which must be one of the chart's four tracks.
    pub(crate) fn greatest_lead(&self, track: Track) -> i32 {
        match track {
            Track::Conventional => self.conventional.len() as i32,
            Track::Naval => self.naval.len() as i32,
            Track::Intelligence => self.intelligence,
            _ => self.nuclear.len() as i32,
        }
    }

    /// The boxes that a side with this lead has reached.
    pub(crate) fn nuclear_to(&self, lead: i32) -> &[NuclearBox] {
        &self.nuclear[..(lead.max(0) as usize).min(self.nuclear.len())]
    }

    /// The least MAD roll that succeeds for a side with this lead, which may be negative.
    pub(crate) fn mad(&self, lead: i32) -> Option<i32> {
        let reached = self.nuclear_to(lead.abs()).last();
        reached.map_or(Some(self.level_mad), |reached| reached.mad[usize::from(lead < 0)])
    }
}
