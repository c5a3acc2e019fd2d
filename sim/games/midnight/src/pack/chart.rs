//! The technology research chart.

use brink_input::{Node, Result, read_each, words};
use brink_kernel::{Member, Set};
use brink_superpowers::{BySide, Side};
use serde::Serialize;

use super::effects::EffectSource;
use super::{Compiler, Ids, MAX_TECHS, Script, Tech, TechRow, TechSet, small};

pub(super) const MAX_ROWS: usize = 12;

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
    /// Whether a theft or a purchase places only one cube in this row.
    pub(crate) is_slow: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct TechInfo {
    #[serde(skip)]
    pub(crate) name: String,
    pub(crate) row: TechRow,
    pub(crate) cost: u8,
    /// The technology's prerequisites.
    pub(crate) after: TechSet,
    /// A bit mask of die faces. If bit N is set, rolling N on completing the research is a setback, which loses a cube.
    pub(crate) setback: u8,
    /// The money that it costs to activate the technology, once researched.
    pub(crate) money: u8,
    pub(crate) is_first_only: bool,
    pub(crate) ability: Option<Ability>,
    pub(crate) effects: Script,
    pub(crate) lapse: Script,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Chart {
    pub(crate) ids: Ids,
    pub(crate) row_ids: Ids,
    pub(super) techs: Vec<TechInfo>,
    pub(super) rows: Vec<RowInfo>,
    /// What each side may research.
    pub(crate) open_to: BySide<TechSet>,
    /// The technologies that a side loses again at the end of each turn.
    pub(crate) lapsing: TechSet,
    /// The technologies that grant each [`Ability`].
    pub(crate) granting: [TechSet; Ability::ALL.len()],
    pub(crate) land_air: TechRow,
    pub(crate) farming: TechRow,
}

impl Chart {
    pub(crate) fn read(tree: &Node, compiler: &mut Compiler) -> Result<Chart> {
        let (row_ids, rows) = Ids::of(tree.need("rows")?, "row", MAX_ROWS)?;
        let (ids, techs) = Ids::of(tree.need("techs")?, "technology", MAX_TECHS)?;
        let row = |node: &Node| {
            let fields = node.fields(&["name", "slow"])?;
            let name = fields.need("name")?.text()?.to_owned();
            Ok(RowInfo { name, techs: Set::EMPTY, is_slow: fields.flag_or("slow", false)? })
        };
        let mut chart = Chart {
            rows: read_each(&rows, row)?,
            land_air: row_ids.need("land-air", tree.need("rows")?)?,
            farming: row_ids.need("farming", tree.need("rows")?)?,
            ids,
            row_ids,
            ..Chart::default()
        };
        techs.iter().try_for_each(|node| chart.add(node, compiler))?;
        let (all, mut reached): (TechSet, TechSet) = (chart.ids.all().collect(), Set::EMPTY);
        for _ in all {
            reached = all.filter(|next| chart.tech(next).after.is_within(reached));
        }
        for (side, open) in Side::BOTH.map(|side| (side, chart.open_to[side])) {
            let fault = format!("the {side} may research this, but not all that it comes after");
            for tech in open {
                let is_reachable = chart.tech(tech).after.is_within(open);
                techs[tech.index()].ensure_at("after", is_reachable, &fault)?;
            }
        }
        for (tech, node) in all.iter().zip(&techs) {
            node.ensure_at(
                "after",
                reached.contains(tech),
                "these prerequisites go round in a circle",
            )?;
        }
        Ok(chart)
    }

    fn add(&mut self, node: &Node, compiler: &mut Compiler) -> Result<()> {
        let research = ["name", "row", "cost", "after", "only", "setback"];
        let rewards = ["money", "first_only", "grants", "effects", "lapse"];
        let fields = node.fields(&[&research[..], &rewards].concat())?;
        let (tech, only) =
            (Tech::from_index(self.techs.len()), fields.optional("only", Side::read)?);
        let faces = read_each(fields.items("setback"), |face| face.number(1..=6))?;
        let info = TechInfo {
            name: fields.need("name")?.text()?.to_owned(),
            row: self.row_ids.read(fields.need("row")?)?,
            cost: fields.need_number("cost", 1..=20)? as u8,
            after: self.ids.read_all(fields.get("after"))?.into_iter().collect(),
            setback: faces.iter().fold(0, |all, face| all | 1 << face),
            money: small(fields, "money", 20)?,
            is_first_only: fields.flag_or("first_only", false)?,
            ability: fields.optional("grants", Ability::read)?,
            effects: compiler.script(fields.get("effects"), EffectSource::Tech)?,
            lapse: compiler.script(fields.get("lapse"), EffectSource::Tech)?,
        };
        fields.ensure_at(
            "lapse",
            info.money == 0 && !info.is_first_only,
            "with `money` or `first_only`, this could take back a reward that was never given",
        )?;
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
}
