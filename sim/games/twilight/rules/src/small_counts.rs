//! A count from 0 to 7 for each member of a set, stored as three bit planes.

use brink_kernel::{Member, Set};

/// The highest count kept; adding more leaves it there.
pub(crate) const MAX_COUNT: u8 = 7;

/// Plane N holds the members whose count has bit N set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SmallCounts<T: Member>([Set<T>; 3]);

impl<T: Member> SmallCounts<T> {
    pub(crate) const ZERO: Self = SmallCounts([Set::EMPTY; 3]);

    #[inline]
    pub(crate) fn get(&self, member: T) -> u8 {
        self.0.iter().rev().fold(0, |count, plane| 2 * count + u8::from(plane.contains(member)))
    }

    #[inline]
    pub(crate) fn add_one(&mut self, member: T) {
        let mut carry = Set::only(member) - self.at_least(MAX_COUNT);
        for plane in &mut self.0 {
            (*plane, carry) = (*plane ^ carry, *plane & carry);
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self, members: Set<T>) {
        for plane in &mut self.0 {
            *plane -= members;
        }
    }

    /// The members whose count differs from that in `other`.
    #[inline]
    pub(crate) fn differences(&self, other: &Self) -> Set<T> {
        (0..3).fold(Set::EMPTY, |all, plane| all | (self.0[plane] ^ other.0[plane]))
    }

    /// The members whose count is above 0.
    #[inline]
    pub(crate) fn any(&self) -> Set<T> {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// The members counted `least` times or more, for `least` from 1.
    #[inline]
    pub(crate) fn at_least(&self, least: u8) -> Set<T> {
        let [ones, twos, fours] = self.0;
        match least {
            0 | 1 => ones | twos | fours,
            2 => twos | fours,
            3 => ones & twos | fours,
            4 => fours,
            5 => fours & (ones | twos),
            6 => fours & twos,
            7 => fours & twos & ones,
            _ => Set::EMPTY,
        }
    }
}

impl<T: Member> std::fmt::Debug for SmallCounts<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_map()
            .entries(self.any().iter().map(|member| (member.index(), self.get(member))))
            .finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Country;

    #[test]
    fn counts_up_to_seven_and_stays_there() {
        let (country, other) = (Country::from_index(70), Country::from_index(3));
        let mut counts = SmallCounts::ZERO;
        for added in 1..=9u8 {
            counts.add_one(country);
            assert_eq!((counts.get(country), counts.get(other)), (added.min(7), 0));
            for least in 1..=8 {
                assert_eq!(counts.at_least(least).contains(country), added.min(7) >= least);
            }
        }
    }
}
