//! The technology research chart.

use brink_input::{Diagnostic, Node, words};
use brink_kernel::{Member, Set};
use brink_superpowers::{BySide, Side};
use serde::Serialize;

use super::effects::EffectSource;
use super::{Compiler, Ids, MAX_TECHS, Script, Tech, TechRow, TechSet, small};

pub(super) const MAX_ROWS: usize = 12;

const KEYS: [&str; 11] = [
    "name",
    "row",
    "cost",
    "after",
    "only",
    "setback",
    "money",
    "first_only",
    "grants",
    "effects",
    "lapse",
];

words! {
    /// What a technology changes in the rules.
    Ability "ability" {
        Mad "mad", SecondStrike "second-strike", Mainframe "mainframe", Supercomputer "supercomputer",
        Transistor "transistor"
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct RowInfo {
    #[serde(skip)]
    pub(crate) name: String,
    pub(crate) techs: TechSet,
    /// Whether a theft or a purchase gives it only one cube.
    pub(crate) is_slow: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct TechInfo {
    #[serde(skip)]
    pub(crate) name: String,
    pub(crate) row: TechRow,
    pub(crate) cost: u8,
    /// Its prerequisites, and the technologies that it is a prerequisite of.
    pub(crate) after: TechSet,
    pub(crate) opens: TechSet,
    /// Bit N: a face of N loses the last cube.
    pub(crate) setback: u8,
    /// What it costs to make active, once researched.
    pub(crate) money: u8,
    pub(crate) is_first_only: bool,
    pub(crate) ability: Option<Ability>,
    pub(crate) effects: Script,
    pub(crate) lapse: Script,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Chart {
    pub(crate) ids: Ids,
    pub(crate) row_ids: Ids,
    pub(super) techs: Vec<TechInfo>,
    pub(super) rows: Vec<RowInfo>,
    /// What each side may research.
    pub(crate) open_to: BySide<TechSet>,
    pub(crate) lapsing: TechSet,
    /// By ability.
    pub(super) granting: [TechSet; Ability::ALL.len()],
    pub(crate) land_air: TechRow,
    pub(crate) farming: TechRow,
}

impl Chart {
    pub(crate) fn read(tree: &Node, compiler: &mut Compiler) -> Result<Chart, Diagnostic> {
        let (row_ids, rows) = Ids::of(tree.need("rows")?, "row", MAX_ROWS)?;
        let (ids, techs) = Ids::of(tree.need("techs")?, "technology", MAX_TECHS)?;
        let row = |node: &Node| {
            let fields = node.fields(&["name", "slow"])?;
            let name = fields.need("name")?.text()?.to_owned();
            Ok(RowInfo { name, techs: Set::EMPTY, is_slow: fields.flag_or("slow", false)? })
        };
        let mut chart = Chart {
            techs: Vec::new(),
            rows: rows.iter().map(row).collect::<Result<_, Diagnostic>>()?,
            open_to: BySide::default(),
            lapsing: Set::EMPTY,
            granting: Default::default(),
            land_air: row_ids.need("land-air", tree.need("rows")?)?,
            farming: row_ids.need("farming", tree.need("rows")?)?,
            ids,
            row_ids,
        };
        techs.iter().try_for_each(|node| chart.add(node.fields(&KEYS)?, compiler))?;
        let (all, mut reached): (TechSet, TechSet) = (chart.ids.all().collect(), Set::EMPTY);
        for tech in all {
            reached = all.filter(|next| chart.tech(next).after.is_within(reached));
            chart.techs[tech.index()].opens =
                all.filter(|next| chart.tech(next).after.contains(tech));
        }
        for side in Side::BOTH {
            if let Some(cut_off) = chart.open_to[side]
                .iter()
                .find(|&tech| !chart.tech(tech).after.is_within(chart.open_to[side]))
            {
                return Err(techs[cut_off.index()].need("after")?.error(format!(
                    "the {side} may research this, but not all that it comes after"
                )));
            }
        }
        match (all - reached).first() {
            Some(stuck) => Err(techs[stuck.index()]
                .need("after")?
                .error("these prerequisites go round in a circle")),
            None => Ok(chart),
        }
    }

    fn add(&mut self, fields: &Node, compiler: &mut Compiler) -> Result<(), Diagnostic> {
        let (tech, only) =
            (Tech::from_index(self.techs.len()), fields.optional("only", Side::read)?);
        let faces = fields.items("setback").iter();
        let info = TechInfo {
            name: fields.need("name")?.text()?.to_owned(),
            row: self.row_ids.read(fields.need("row")?)?,
            cost: fields.need_number("cost", 1..=20)? as u8,
            after: self.ids.read_all(fields.get("after"))?.into_iter().collect(),
            opens: Set::EMPTY,
            setback: faces
                .map(|face| face.number(1..=6))
                .try_fold(0, |all, face| face.map(|face| all | 1 << face))?,
            money: small(fields, "money", 20)?,
            is_first_only: fields.flag_or("first_only", false)?,
            ability: fields.optional("grants", Ability::read)?,
            effects: compiler.script(fields.get("effects"), EffectSource::Tech)?,
            lapse: compiler.script(fields.get("lapse"), EffectSource::Tech)?,
        };
        for side in Side::BOTH {
            self.open_to[side].set(tech, only.is_none_or(|only| only == side));
        }
        self.lapsing.set(tech, fields.get("lapse").is_some());
        self.rows[info.row.index()].techs.insert(tech);
        info.ability.into_iter().for_each(|ability| self.granting[ability as usize].insert(tech));
        self.techs.push(info);
        Ok(())
    }

    pub(crate) fn tech(&self, tech: Tech) -> &TechInfo {
        &self.techs[tech.index()]
    }

    pub(crate) fn row(&self, row: TechRow) -> &RowInfo {
        &self.rows[row.index()]
    }

    pub(crate) fn granting(&self, ability: Ability) -> TechSet {
        self.granting[ability as usize]
    }
}
