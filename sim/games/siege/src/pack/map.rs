//! The map: Powers, Minor Nations and Territories, with their resources, and the Regions in which coups are made.

use brink_input::{Node, Result, fold_name, read_each, words};
use brink_kernel::{Member, Set};
use serde::Serialize;

use super::powers::{MAX_POWERS, PowerInfo, Resources};
use super::{Area, AreaSet, Deposit, Regime, Region, Track, named};

pub(crate) const MAX_AREAS: usize = 56;
pub(crate) const MAX_REGIONS: usize = 12;
const MAX_DEPOSITS: usize = 128;

words! {
    Kind "kind" { Major "major", Influenceable "influenceable", Minor "minor", Territory "territory" }
}

impl Kind {
    fn keys(self) -> Vec<&'static str> {
        let own: &[&str] = match self {
            Kind::Major => &[],
            Kind::Influenceable => &["vp", "start", "regions"],
            Kind::Minor => &["vp", "start", "regions", "enters"],
            Kind::Territory => &["vp", "of"],
        };
        let of_powers = if self < Kind::Minor { &PowerInfo::KEYS[..] } else { &[] };
        [&["name", "kind", "resources"], own, of_powers].concat()
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct AreaInfo {
    pub(crate) id: String,
    #[serde(skip)]
    pub(crate) name: String,
    pub(crate) kind: Kind,
    /// The nation that a Territory belongs to, or else the area itself.
    pub(crate) nation: Area,
    pub(crate) vp: i32,
    /// Where its Regime Marker starts, if it has one, and on which turn.
    pub(crate) start: Option<(Regime, u8)>,
    /// The area's resource boxes: those that can be claimed, and those that a Power can cede (marked with *).
    pub(crate) deposits: Set<Deposit>,
    pub(crate) cedable: Set<Deposit>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct RegionInfo {
    pub(crate) id: String,
    #[serde(skip)]
    pub(crate) name: String,
    pub(crate) nations: AreaSet,
    /// The nations in which its Coup Cells can act, each with the cost.
    pub(crate) targets: Vec<(Area, i32)>,
    pub(crate) anarchy_discount: i32,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Map {
    pub(crate) areas: Vec<AreaInfo>,
    pub(crate) regions: Vec<RegionInfo>,
    pub(super) powers: Vec<PowerInfo>,
    /// Each deposit's area, and its resource as an index into [`Resources`].
    pub(super) deposits: Vec<(Area, usize)>,
    /// All the deposits of each resource, in the order of [`Resources`].
    pub(crate) of_resource: [Set<Deposit>; 3],
}

impl Map {
    pub(crate) fn read(areas: &Node, regions: &Node, track: &Track) -> Result<Map> {
        let mut listed = Vec::new();
        for (id, node) in areas.things("areas", MAX_AREAS)? {
            listed.push((Kind::read(node.need("kind")?)?, id, node));
        }
        listed.sort_by_key(|&(kind, ..)| kind);
        let mut map = Map::default();
        for (kind, id, node) in &listed {
            map.add_area(*kind, id, node.fields(&kind.keys())?, track)?;
        }
        for (id, node) in regions.things("regions", MAX_REGIONS)? {
            map.add_region(id, node.fields(&["name", "coups", "anarchy_discount"])?)?;
        }
        for (index, (kind, _, node)) in listed.iter().enumerate() {
            if *kind == Kind::Territory {
                map.areas[index].nation = map.read_nation(node.need("of")?)?;
            }
            for name in node.items("regions") {
                let region: Region = named(name, "region", map.regions.iter().map(|of| &*of.id))?;
                map.regions[region.index()].nations.insert(Area::from_index(index));
            }
        }
        Ok(map)
    }

    fn add_area(&mut self, kind: Kind, id: &str, fields: &Node, track: &Track) -> Result<()> {
        let (area, cedable) = (Area::from_index(self.areas.len()), fields.get("cedable"));
        if kind < Kind::Minor {
            let has_room = self.powers.len() < MAX_POWERS;
            fields.ensure(has_room, format!("there may be at most {MAX_POWERS} Powers"))?;
            let power = PowerInfo::read(fields, kind == Kind::Major)?;
            let fits = (power.pool - Resources::read(cedable)?).0.iter().all(|&left| left >= 0);
            fields.ensure_at("cedable", fits, "this is more than the Power's `pool`")?;
            self.powers.push(power);
        }
        // `none` is for Ethiopia, which is never on the track.
        let start = match fields.get("start") {
            Some(none) if kind == Kind::Minor && none.as_str() == Some("none") => None,
            _ if matches!(kind, Kind::Major | Kind::Territory) => None,
            _ => Some(track.read_box(fields.need("start")?)?),
        };
        fields.ensure_at("enters", start.is_some(), "this nation has no Regime Marker to enter")?;
        let enters = fields.number_or("enters", 1..=99, 1)? as u8;
        let info = AreaInfo {
            id: id.to_owned(),
            name: fields.need("name")?.text()?.to_owned(),
            kind,
            nation: area,
            vp: if kind == Kind::Major { 0 } else { fields.need_number("vp", 0..=40)? },
            start: start.map(|start| (start, enters)),
            deposits: self.add_deposits(area, fields.get("resources"))?,
            cedable: self.add_deposits(area, cedable)?,
        };
        self.areas.push(info);
        Ok(())
    }

    fn add_deposits(&mut self, area: Area, table: Option<&Node>) -> Result<Set<Deposit>> {
        let Some(node) = table else { return Ok(Set::EMPTY) };
        let (Resources(counts), mut added) = (Resources::read(table)?, Set::EMPTY);
        let fits = self.deposits.len() + counts.iter().sum::<i32>() as usize <= MAX_DEPOSITS;
        node.ensure(fits, format!("the map may have at most {MAX_DEPOSITS} resource boxes"))?;
        for (resource, count) in counts.into_iter().enumerate() {
            for _ in 0..count {
                let deposit = Deposit::from_index(self.deposits.len());
                added.insert(deposit);
                self.of_resource[resource].insert(deposit);
                self.deposits.push((area, resource));
            }
        }
        Ok(added)
    }

    fn add_region(&mut self, id: String, fields: &Node) -> Result<()> {
        let is_new = self.areas.iter().all(|area| fold_name(&area.id) != fold_name(&id));
        fields.ensure(is_new, format!("`{id}` is an area's id already"))?;
        let minor = |name: &Node| {
            self.read_kind(name, "a Minor Nation", |kind| kind == Kind::Minor)?;
            self.read_marked(name)
        };
        let coups = fields.distinct_at("coups", minor)?;
        self.regions.push(RegionInfo {
            id,
            name: fields.need("name")?.text()?.to_owned(),
            nations: Set::EMPTY,
            targets: read_each(coups, |(nation, cost)| Ok((nation, cost.number(1..=20)?)))?,
            anarchy_discount: fields.number_or("anarchy_discount", 0..=20, 0)?,
        });
        Ok(())
    }

    pub(crate) fn read_area(&self, name: &Node) -> Result<Area> {
        named(name, "area", self.areas.iter().map(|of| &*of.id))
    }

    /// Reads the name of an area whose kind passes `fits`. `wanted` describes those kinds in the error message.
    fn read_kind(&self, name: &Node, wanted: &str, fits: fn(Kind) -> bool) -> Result<Area> {
        let area = self.read_area(name)?;
        if fits(self.area(area).kind) { Ok(area) } else { Err(name.expected(wanted)) }
    }

    pub(super) fn read_power(&self, name: &Node) -> Result<Area> {
        self.read_kind(name, "a Power", |kind| kind < Kind::Minor)
    }

    pub(super) fn read_nation(&self, name: &Node) -> Result<Area> {
        self.read_kind(name, "a nation", |kind| kind != Kind::Territory)
    }

    pub(super) fn read_conquerable(&self, name: &Node) -> Result<Area> {
        self.read_kind(name, "a Minor Nation or a Territory", |kind| kind >= Kind::Minor)
    }

    /// Reads the name of a nation that has a Regime Marker.
    pub(super) fn read_marked(&self, name: &Node) -> Result<Area> {
        let nation = Some(self.read_area(name)?).filter(|&area| self.area(area).start.is_some());
        nation.ok_or_else(|| name.expected("a nation with a Regime Marker"))
    }

    /// One or more areas and Regions. `"everywhere"` is every area.
    pub(super) fn read_areas(&self, names: &Node) -> Result<AreaSet> {
        let areas = self.all().map(|area| (self.area(area).id.as_str(), Set::only(area)));
        let regions = self.regions.iter().map(|region| (region.id.as_str(), region.nations));
        let known: Vec<_> =
            areas.chain(regions).chain([("everywhere", self.all().collect())]).collect();
        let add = |all, name: &Node| {
            Ok(all | known[name.one_of("area or region", known.iter().map(|of| of.0))?].1)
        };
        names.one_or_many().iter().try_fold(Set::EMPTY, add)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Area> + use<> {
        (0..self.areas.len()).map(Area::from_index)
    }

    pub(crate) fn area(&self, area: Area) -> &AreaInfo {
        &self.areas[area.index()]
    }

    pub(crate) fn all_regions(&self) -> impl Iterator<Item = Region> + use<> {
        (0..self.regions.len()).map(Region::from_index)
    }

    pub(crate) fn region(&self, region: Region) -> &RegionInfo {
        &self.regions[region.index()]
    }

    pub(crate) fn powers(&self) -> impl Iterator<Item = (Area, &PowerInfo)> {
        self.all().zip(&self.powers)
    }

    pub(crate) fn power(&self, area: Area) -> Option<&PowerInfo> {
        self.powers.get(area.index())
    }

    /// A deposit's area, and its resource as an index into [`Resources`].
    pub(crate) fn deposit(&self, deposit: Deposit) -> (Area, usize) {
        self.deposits[deposit.index()]
    }

    #[inline(always)]
    pub(crate) fn yield_of(&self, deposits: Set<Deposit>) -> Resources {
        let count = |resource: usize| (self.of_resource[resource] & deposits).len() as i32;
        Resources([count(0), count(1), count(2)])
    }
}
