//! The Political Regimes Track: a network of boxes, and the shortest ways through it.

use brink_input::{Node, Result};
use brink_kernel::{Member, Set};
use serde::Serialize;

use super::{Regime, named};
use crate::{BySide, Pole, Side};

pub(crate) const MAX_BOXES: usize = 48;
pub(crate) const MAX_LINKS: usize = 8;

/// The distance to a box that cannot be reached.
const FAR: u8 = u8::MAX;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Track {
    pub(super) boxes: Vec<BoxInfo>,
    /// The names that a pack can use for a set of boxes: each zone's id, and each single box's id.
    #[serde(skip)]
    pub(super) zones: Vec<(String, Set<Regime>)>,
    /// The Influence Areas that are friendly to each side.
    pub(crate) friendly: BySide<Set<Regime>>,
    /// Anarchy, and the Instability Area.
    pub(crate) unstable: Set<Regime>,
    /// `distances[mover][pole][box]` is the number of steps from the box to the pole's Control Area.
    #[serde(skip)]
    pub(super) distances: BySide<[Vec<u8>; 4]>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct BoxInfo {
    pub(super) id: String,
    pub(super) links: Vec<Regime>,
}

impl Pole {
    /// The box that is this pole's Control Area.
    pub(crate) fn regime(self) -> Regime {
        Regime::from_index(self.index())
    }
}

impl Regime {
    /// The pole whose Control Area this box is, or `None` for any other box.
    pub(crate) fn pole(self) -> Option<Pole> {
        Pole::ALL.get(self.index()).copied()
    }
}

impl Track {
    pub(crate) fn read(zones: &Node, boxes: &Node) -> Result<Track> {
        let listed =
            boxes.things("boxes besides the Control Areas", MAX_BOXES - Pole::ALL.len())?;
        let ids =
            Pole::IDS.map(str::to_owned).into_iter().chain(listed.iter().map(|of| of.0.clone()));
        let zones = zones.things("zones", MAX_BOXES)?;
        let mut track = Track {
            boxes: ids.map(|id| BoxInfo { id, links: Vec::new() }).collect(),
            zones: zones.iter().map(|(id, _)| (id.clone(), Set::EMPTY)).collect(),
            unstable: Set::only(Pole::Anarchy.regime()),
            ..Track::default()
        };
        for (index, (id, node)) in (Pole::ALL.len()..).zip(&listed) {
            let is_pole = Pole::IDS.contains(&id.as_str());
            node.ensure(!is_pole, "a Control Area is not listed: other boxes link to it")?;
            let (fields, own) = (node.fields(&["zone", "links"])?, Regime::from_index(index));
            let zone = fields.need("zone")?.one_of("zone", zones.iter().map(|of| of.0.as_str()))?;
            track.zones[zone].1.insert(own);
            for link in fields.items("links") {
                track.link(own, link)?;
            }
        }
        for (index, (_, node)) in zones.iter().enumerate() {
            let (fields, members) = (node.fields(&["friendly", "unstable"])?, track.zones[index].1);
            for side in fields.items("friendly") {
                track.friendly[Side::read(side)?] |= members;
            }
            if fields.flag_or("unstable", false)? {
                track.unstable |= members;
            }
        }
        let alone = track.all().map(|own| (track.id(own).to_owned(), Set::only(own)));
        track.zones.extend(alone.collect::<Vec<_>>());
        track.distances = BySide::from_fn(|side| Pole::ALL.map(|pole| track.measure(side, pole)));
        track.check_paths(boxes).map(|()| track)
    }

    fn link(&mut self, own: Regime, name: &Node) -> Result<()> {
        let other = self.read_box(name)?;
        name.ensure(other != own, "a box cannot link to itself")?;
        for (from, to) in [(own, other), (other, own)] {
            let BoxInfo { id, links } = &mut self.boxes[from.index()];
            if !links.contains(&to) {
                links.push(to);
            }
            name.ensure(
                links.len() <= MAX_LINKS,
                format!("`{id}` may have at most {MAX_LINKS} links"),
            )?;
        }
        Ok(())
    }

    /// Each box's distance from `pole`. A marker may leave a rival's Control Area, but not pass through one.
    fn measure(&self, mover: Side, pole: Pole) -> Vec<u8> {
        let (mut distances, mut reached) = (vec![FAR; self.boxes.len()], vec![pole.regime()]);
        distances[pole.index()] = 0;
        let mut next = 0;
        while let Some(&from) = reached.get(next) {
            next += 1;
            for &to in self.links(from).iter().filter(|_| may_enter(from, mover, pole)) {
                if distances[to.index()] == FAR {
                    distances[to.index()] = distances[from.index()] + 1;
                    reached.push(to);
                }
            }
        }
        distances
    }

    fn check_paths(&self, boxes: &Node) -> Result<()> {
        let ways = Side::ALL.into_iter().flat_map(|side| Pole::ALL.map(|pole| (side, pole)));
        for (side, pole) in ways {
            // Report the last such box, since the Control Areas come first and have no line in the pack.
            let cut_off = self.all().filter(|&from| self.distance(side, pole, from) == FAR);
            let Some(cut) = cut_off.last() else { continue };
            let (id, to) = (self.id(cut), pole.name());
            return Err(boxes.get(id).unwrap_or(boxes).error(format!(
                "no path leads from `{id}` to {to} without crossing another Ideology's Control Area"
            )));
        }
        Ok(())
    }

    pub(crate) fn read_box(&self, name: &Node) -> Result<Regime> {
        named(name, "box", self.boxes.iter().map(|of| &*of.id))
    }

    /// The boxes of one or more zones, boxes or Control Areas.
    pub(crate) fn read_zones(&self, names: &Node) -> Result<Set<Regime>> {
        let ids = || self.zones.iter().map(|(id, _)| id.as_str());
        let add = |all, name: &Node| Ok(all | self.zones[name.one_of("zone", ids())?].1);
        names.one_or_many().iter().try_fold(Set::EMPTY, add)
    }

    pub(super) fn zone(&self, id: &str) -> Set<Regime> {
        self.zones.iter().find(|of| of.0 == id).map_or(Set::EMPTY, |of| of.1)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Regime> + use<> {
        (0..self.boxes.len()).map(Regime::from_index)
    }

    pub(crate) fn id(&self, regime: Regime) -> &str {
        &self.boxes[regime.index()].id
    }

    pub(crate) fn links(&self, regime: Regime) -> &[Regime] {
        &self.boxes[regime.index()].links
    }

    pub(crate) fn distance(&self, mover: Side, pole: Pole, from: Regime) -> u8 {
        self.distances[mover][pole.index()][from.index()]
    }

    /// The boxes next to `from` that take a marker closer to `pole`, when the side `by` moves it.
    pub(crate) fn steps(&self, by: Side, pole: Pole, from: Regime) -> impl Iterator<Item = Regime> {
        let distances = &self.distances[by][pole.index()];
        self.links(from).iter().copied().filter(move |&to| {
            distances[to.index()] < distances[from.index()] && may_enter(to, by, pole)
        })
    }
}

fn may_enter(regime: Regime, mover: Side, pole: Pole) -> bool {
    !matches!(regime.pole(), Some(own @ Pole::Of(side)) if side != mover && own != pole)
}
