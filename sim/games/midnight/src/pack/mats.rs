//! The player mats: US debt and the president; Soviet leaders, reforms, the plan and oil; and tech theft.

use std::collections::BTreeSet;

use brink_input::{Node, Result, read_each};
use brink_kernel::Member;
use brink_superpowers::{BySide, Side};
use serde::Serialize;

use super::effects::EffectSource;
use super::{
    Bonus, Compiler, Condition, CountrySet, Grade, Ids, Leader, MAX_ARMIES, MAX_BONUSES, Script,
    TechRow, by_side, numbered, small,
};

pub(super) const MAX_LEADERS: usize = 8;
const MAX_BOXES: usize = 16;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct DebtBox {
    /// When the US borrows into this box: the lowest roll that wastes the loan, and the lowest that brings unrest.
    pub(crate) wasted_on: Option<u8>,
    pub(crate) unrest_on: Option<u8>,
    pub(crate) marker: Option<Side>,
}

/// What a presidential bonus does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Power {
    Effects(Script),
    /// Rolls one influence die again.
    Reroll,
    /// Allows an aggression, which must still be paid for.
    Aggression(Grade),
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct BonusInfo {
    #[serde(skip)]
    pub(crate) name: String,
    /// The lowest modified roll that gives this bonus.
    pub(super) from: i32,
    pub(crate) is_at_once: bool,
    pub(crate) power: Power,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct President {
    pub(crate) ids: Ids,
    pub(crate) bonuses: Vec<BonusInfo>,
    pub(crate) modifiers: Vec<(Condition, i32)>,
    /// The highest unmodified total of the two dice that brings an assassination, and the assassination's effects.
    pub(crate) assassination: (i32, Script),
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct LeaderInfo {
    #[serde(skip)]
    pub(crate) name: String,
    /// The lowest modified roll that brings this leader to power. `None` for Stalin.
    pub(super) from: Option<i32>,
    /// The reform cubes that he adds at the end of each turn.
    pub(crate) reform: u8,
    /// His modifier to the roll for the next leader.
    pub(crate) next_roll: i32,
    pub(crate) is_progressive: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Reform {
    pub(crate) cubes: u8,
    pub(crate) effects: Script,
    pub(crate) allows_progressive: bool,
    pub(crate) leadership: i32,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct OilBox {
    pub(crate) sales: u8,
    /// The lowest face on which there is one more sale.
    pub(crate) sale_on: Option<u8>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Mats {
    pub(crate) armies: BySide<u8>,
    /// The debt track, starting from the deepest debt.
    pub(crate) debt: Vec<DebtBox>,
    pub(crate) president: President,
    pub(crate) leader_ids: Ids,
    pub(crate) leaders: Vec<LeaderInfo>,
    pub(crate) stalin: Leader,
    pub(crate) reforms: Vec<Reform>,
    pub(crate) oil: Vec<OilBox>,
    /// The plan and the theft table are indexed by the face of the die.
    pub(crate) plan: Vec<TechRow>,
    pub(crate) theft: Vec<CountrySet>,
}

impl Mats {
    pub(crate) fn read(tree: &Node, compiler: &mut Compiler) -> Result<Mats> {
        let (leader_ids, leaders) = Ids::of(tree.need("leaders")?, "leader", MAX_LEADERS)?;
        let oil = |node: &Node| {
            let fields = node.fields(&["sales", "sale_on"])?;
            Ok(OilBox { sales: small(fields, "sales", 9)?, sale_on: face(fields, "sale_on")? })
        };
        let armies = |count: &Node| Ok(count.number(0..=MAX_ARMIES)? as u8);
        let mats = Mats {
            armies: by_side(Some(tree.need("armies")?), armies)?,
            debt: numbered(tree.need("debt")?, "box", MAX_BOXES, read_debt)?,
            president: President::read(tree.need("president")?, compiler)?,
            leaders: read_each(&leaders, read_leader)?,
            stalin: leader_ids.need("stalin", tree.need("leaders")?)?,
            leader_ids,
            reforms: numbered(tree.need("reforms")?, "step", MAX_BOXES, |node| {
                read_reform(node, compiler)
            })?,
            oil: numbered(tree.need("oil")?, "box", MAX_BOXES, oil)?,
            plan: by_face(tree.need("plan")?, |row| compiler.rows.read(row))?,
            theft: by_face(tree.need("theft")?, |names| compiler.map.read_countries(names))?,
        };
        refuse_ties(&leaders)?;
        let has_heir = mats.leaders.iter().any(|of| of.from.is_some() && !of.is_progressive);
        tree.ensure_at("leaders", has_heir, "some leader besides a progressive needs a `from`")?;
        Ok(mats)
    }

    pub(crate) fn leader(&self, leader: Leader) -> &LeaderInfo {
        &self.leaders[leader.index()]
    }

    /// The leader for this total. A progressive who is not yet allowed gives way to the next leader down the table.
    pub(crate) fn successor(&self, total: i32, allows_progressive: bool) -> Leader {
        let is_allowed = |leader: &LeaderInfo| allows_progressive || !leader.is_progressive;
        let starts = self.leaders.iter().map(|leader| leader.from.filter(|_| is_allowed(leader)));
        Leader::from_index(look_up(starts, total))
    }

    /// Whether `side` holds a marker while the US debt is in box `debt`. The US holds its marker only in the marked
    /// box, and the USSR in the marked box or any deeper one.
    pub(crate) fn has_debt_marker(&self, side: Side, debt: u8) -> bool {
        let boxes = &self.debt[debt.into()..];
        let boxes = if side == Side::Us { &boxes[..1] } else { boxes };
        boxes.iter().any(|of| of.marker == Some(side))
    }
}

fn refuse_ties(entries: &[Node]) -> Result<()> {
    let mut totals = BTreeSet::new();
    for from in entries.iter().filter_map(|entry| entry.get("from")) {
        from.ensure(totals.insert(from.as_integer()), "another comes from this total already")?;
    }
    Ok(())
}

/// Looks `total` up in a table of thresholds. Returns the index of the highest one reached, or else of the lowest.
fn look_up(starts: impl Iterator<Item = Option<i32>>, total: i32) -> usize {
    let known = starts.enumerate().filter_map(|(index, from)| Some((index, from?)));
    known.min_by_key(|&(_, from)| (from > total, (from - total).abs())).map_or(0, |of| of.0)
}

impl President {
    fn read(table: &Node, compiler: &mut Compiler) -> Result<President> {
        let fields = table.fields(&["bonuses", "modifiers", "assassination"])?;
        let (ids, tables) = Ids::of(fields.need("bonuses")?, "bonus", MAX_BONUSES)?;
        fields.ensure_at("bonuses", !tables.is_empty(), "the president needs a bonus")?;
        refuse_ties(&tables)?;
        let death = fields.need("assassination")?.fields(&["up_to", "effects"])?;
        let bonuses = read_each(&tables, |node| read_bonus(node, compiler))?;
        let modifiers = compiler.modifiers(fields)?;
        let up_to = death.need_number("up_to", 0..=12)?;
        let effects = compiler.script(death.get("effects"), EffectSource::President)?;
        Ok(President { ids, bonuses, modifiers, assassination: (up_to, effects) })
    }

    pub(crate) fn bonus(&self, bonus: Bonus) -> &BonusInfo {
        &self.bonuses[bonus.index()]
    }

    pub(crate) fn result(&self, total: i32) -> Bonus {
        Bonus::from_index(look_up(self.bonuses.iter().map(|of| Some(of.from)), total))
    }
}

fn face(fields: &Node, key: &str) -> Result<Option<u8>> {
    fields.optional(key, |face| Ok(face.number(1..=6)? as u8))
}

fn by_face<T>(table: &Node, read: impl FnMut(&Node) -> Result<T>) -> Result<Vec<T>> {
    table.need("face_6")?;
    numbered(table, "face", 6, read)
}

fn read_debt(node: &Node) -> Result<DebtBox> {
    let fields = node.fields(&["wasted_on", "unrest_on", "marker"])?;
    Ok(DebtBox {
        wasted_on: face(fields, "wasted_on")?,
        unrest_on: face(fields, "unrest_on")?,
        marker: fields.optional("marker", Side::read)?,
    })
}

fn read_bonus(node: &Node, compiler: &mut Compiler) -> Result<BonusInfo> {
    let kind = ["reroll", "aggression"].into_iter().find(|key| node.get(key).is_some());
    let own_keys = kind.map_or(vec!["effects", "at_once"], |key| vec![key]);
    let fields = node.fields(&[vec!["name", "from"], own_keys].concat())?;
    let value = fields.need(kind.unwrap_or("effects"))?;
    let power = match kind {
        Some("reroll") => value.one_of("roll", ["influence"]).map(|_| Power::Reroll)?,
        Some(_) => Power::Aggression(Grade::read(value)?),
        None => Power::Effects(compiler.script(Some(value), EffectSource::President)?),
    };
    Ok(BonusInfo {
        name: fields.need("name")?.text()?.to_owned(),
        from: fields.need_number("from", -20..=20)?,
        is_at_once: fields.flag_or("at_once", false)?,
        power,
    })
}

fn read_leader(node: &Node) -> Result<LeaderInfo> {
    let fields = node.fields(&["name", "from", "reform", "next_roll", "progressive"])?;
    Ok(LeaderInfo {
        name: fields.need("name")?.text()?.to_owned(),
        from: fields.optional("from", |total| total.number(-20..=20))?,
        reform: small(fields, "reform", 9)?,
        next_roll: fields.number_or("next_roll", -6..=6, 0)?,
        is_progressive: fields.flag_or("progressive", false)?,
    })
}

fn read_reform(node: &Node, compiler: &mut Compiler) -> Result<Reform> {
    let fields = node.fields(&["cubes", "effects", "allows_progressive", "leadership"])?;
    Ok(Reform {
        cubes: fields.need_number("cubes", 1..=40)? as u8,
        effects: compiler.script(fields.get("effects"), EffectSource::Reform)?,
        allows_progressive: fields.flag_or("allows_progressive", false)?,
        leadership: fields.number_or("leadership", 0..=6, 0)?,
    })
}
