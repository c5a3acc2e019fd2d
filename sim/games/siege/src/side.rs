//! The three Ideologies, which are the sides, and the four poles of the Political Regimes Track: those and Anarchy.

use std::ops::{Index, IndexMut};

use brink_input::{Node, Result};
use brink_kernel::{Member, Set};
use serde::Serialize;

use crate::rules::DESCRIPTION;

/// An Ideology.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) enum Side {
    #[default]
    Democracy,
    Nazism,
    Communism,
}

impl Side {
    pub(crate) const ALL: [Side; 3] = [Side::Democracy, Side::Nazism, Side::Communism];

    /// The Tie-Breaking Order.
    pub(crate) const BY_TIES: [Side; 3] = [Side::Nazism, Side::Democracy, Side::Communism];

    pub(crate) fn id(self) -> &'static str {
        Pole::IDS[self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        &DESCRIPTION.sides[self as usize].name
    }

    pub(crate) fn read(node: &Node) -> Result<Side> {
        Ok(Side::ALL[node.one_of("side", Side::ALL.map(Side::id))?])
    }

    pub(crate) fn rivals(self) -> [Side; 2] {
        [1, 2].map(|step| Side::ALL[(self as usize + step) % 3])
    }
}

/// The owner of a Control Area: one of the four ends of the Political Regimes Track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Pole {
    Of(Side),
    Anarchy,
}

impl Pole {
    pub(crate) const ALL: [Pole; 4] = [
        Pole::Of(Side::Democracy),
        Pole::Of(Side::Nazism),
        Pole::Of(Side::Communism),
        Pole::Anarchy,
    ];
    pub(crate) const IDS: [&str; 4] = ["democracy", "nazism", "communism", "anarchy"];

    pub(crate) fn index(self) -> usize {
        if let Pole::Of(side) = self { side as usize } else { 3 }
    }

    pub(crate) fn name(self) -> &'static str {
        if let Pole::Of(side) = self { side.name() } else { "Anarchy" }
    }

    pub(crate) fn read(node: &Node) -> Result<Pole> {
        Ok(Pole::ALL[node.one_of("Control Area", Pole::IDS)?])
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct BySide<T>(pub(crate) [T; 3]);

impl<T> BySide<T> {
    pub(crate) fn from_fn(value: impl FnMut(Side) -> T) -> BySide<T> {
        BySide(Side::ALL.map(value))
    }
}

impl<T: Member> BySide<Set<T>> {
    /// The union of all three sides' sets.
    pub(crate) fn union(self) -> Set<T> {
        self.0[0] | self.0[1] | self.0[2]
    }
}

impl BySide<u8> {
    pub(crate) fn total(self) -> i32 {
        self.0.into_iter().map(i32::from).sum()
    }

    /// The side that has more than either other.
    pub(crate) fn sole_leader(self) -> Option<Side> {
        let leads = |&side: &Side| side.rivals().iter().all(|&rival| self[side] > self[rival]);
        Side::ALL.into_iter().find(leads)
    }

    /// The side that has the most. The Tie-Breaking Order settles a tie.
    pub(crate) fn leader(self) -> Side {
        let better = |best: Side, side: Side| if self[side] > self[best] { side } else { best };
        Side::BY_TIES.into_iter().fold(Side::BY_TIES[0], better)
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
