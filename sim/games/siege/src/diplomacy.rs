//! Pacts, Alliances and declarations of war, and how one war draws in the others.

use brink_kernel::Member;
use tinyvec::ArrayVec;

use crate::pack::{Area, AreaSet, Card, MAX_POWERS, MAX_WARS, Map, Treaty};

/// For each Power, a bit for every Power that it is at war with.
type Foes = [u16; MAX_POWERS];

/// Treaties and wars. Each list is indexed by Power, and a treaty between two Powers is listed under both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Diplomacy {
    pacts: [AreaSet; MAX_POWERS],
    allies: [AreaSet; MAX_POWERS],
    /// Who is at war with whom, grouped by the War Card that started the war. A war with no card never ends.
    foes: ArrayVec<[(Option<Card>, Foes); MAX_WARS + 1]>,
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
        let bits = self.foes.iter().flat_map(|of| of.1).fold(0, |all, foes| all | foes);
        (0..MAX_POWERS).filter(|at| bits >> at & 1 == 1).map(Area::from_index).collect()
    }

    fn foes_in(&mut self, war: Option<Card>) -> &mut Foes {
        let at = self.foes.iter().position(|of| of.0 == war).unwrap_or_else(|| {
            self.foes.push((war, Foes::default()));
            self.foes.len() - 1
        });
        &mut self.foes[at].1
    }

    /// `by` declares war on `on`, which ends any treaty between them and may draw in the allies of `on`.
    /// Calls `declared` for each declaration. Returns whether any was made on a Power, which is an Escalation.
    pub(crate) fn declare(
        &mut self,
        map: &Map,
        war: Option<Card>,
        [by, on]: [Area; 2],
        declared: &mut impl FnMut(Area, Area),
    ) -> bool {
        relate(&mut self.pacts, map, [by, on], false);
        relate(&mut self.allies, map, [by, on], false);
        let mut escalates = map.power(on).is_some();
        if escalates {
            let foes = self.foes_in(war);
            foes[by.index()] |= 1 << on.index();
            foes[on.index()] |= 1 << by.index();
        }
        declared(by, on);
        for (ally, _) in map.powers() {
            let is_called = ally != by && self.allies[ally.index()].contains(on);
            let may_join = is_called && !self.are_bound(ally, by);
            if may_join && self.foes_in(war)[ally.index()] >> by.index() & 1 == 0 {
                escalates |= self.declare(map, war, [ally, by], declared);
            }
        }
        escalates
    }

    /// Ends a War Card's war. Unless `is_general`, only its two factions make peace: intervening Powers fight on.
    pub(crate) fn make_peace(&mut self, card: Card, [a, b]: [AreaSet; 2], is_general: bool) {
        let Some(at) = self.foes.iter().position(|of| of.0 == Some(card)) else { return };
        let (_, foes) = self.foes.remove(at);
        let are_factions = |one, other| a.contains(one) && b.contains(other);
        let pairs = (0..MAX_POWERS).flat_map(|one| (0..MAX_POWERS).map(move |other| (one, other)));
        for (one, other) in pairs {
            let pair = [one, other].map(Area::from_index);
            if !(is_general || are_factions(pair[0], pair[1]) || are_factions(pair[1], pair[0])) {
                self.foes_in(None)[one] |= foes[one] & 1 << other;
            }
        }
    }
}
