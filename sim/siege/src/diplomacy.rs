//! Pacts, Alliances and declarations of war, and how one war draws in the others.

use brink_kernel::{Member, Set};

use crate::pack::{Area, AreaSet, MAX_POWERS, Map, Treaty};

/// Each list is by Power. What binds two Powers is listed under both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Diplomacy {
    pacts: [AreaSet; MAX_POWERS],
    allies: [AreaSet; MAX_POWERS],
    /// The Powers that each is at war with.
    foes: [AreaSet; MAX_POWERS],
}

fn relate(lists: &mut [AreaSet; MAX_POWERS], map: &Map, pair: [Area; 2], holds: bool) {
    for [one, other] in [pair, [pair[1], pair[0]]] {
        if map.power(one).is_some() {
            lists[one.index()].set(other, holds);
        }
    }
}

impl Diplomacy {
    pub(crate) fn sign(&mut self, map: &Map, treaty: Treaty, power: Area, nation: Area) {
        let lists = if treaty == Treaty::Pact { &mut self.pacts } else { &mut self.allies };
        relate(lists, map, [power, nation], true);
    }

    /// Whether there is a Pact or an Alliance between them.
    pub(crate) fn are_bound(&self, power: Area, nation: Area) -> bool {
        (self.pacts[power.index()] | self.allies[power.index()]).contains(nation)
    }

    pub(crate) fn at_war(&self) -> AreaSet {
        self.foes.iter().fold(Set::EMPTY, |all, &foes| all | foes)
    }

    /// Ends any treaty between the two, and tells `declared` of this declaration and each that follows from it.
    pub(crate) fn declare(
        &mut self,
        map: &Map,
        by: Area,
        on: Area,
        declared: &mut impl FnMut(Area, Area),
    ) {
        relate(&mut self.pacts, map, [by, on], false);
        relate(&mut self.allies, map, [by, on], false);
        if map.power(on).is_some() {
            relate(&mut self.foes, map, [by, on], true);
        }
        declared(by, on);
        for (ally, _) in map.powers() {
            let is_called = ally != by && self.allies[ally.index()].contains(on);
            if is_called && !self.are_bound(ally, by) && !self.foes[ally.index()].contains(by) {
                self.declare(map, ally, by, declared);
            }
        }
    }

    /// Ends the war between two factions. A Power stays at war with any that intervened.
    pub(crate) fn make_peace(&mut self, map: &Map, [a, b]: [AreaSet; 2]) {
        for pair in a.iter().flat_map(|one| b.iter().map(move |other| [one, other])) {
            relate(&mut self.foes, map, pair, false);
        }
    }
}
