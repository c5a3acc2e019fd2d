//! Sets of up to 128 small things, such as countries or cards, held as bits.

use std::fmt;
use std::hint::select_unpredictable;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

/// Something numbered below 128.
pub trait Member: Copy {
    /// Its number.
    fn index(self) -> usize;
    /// The one with that number.
    fn from_index(index: usize) -> Self;
}

/// A set of [`Member`]s. `|`, `&` and `-` are union, intersection and difference.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
// A `u128` would be aligned to 16 bytes, and pad every struct that holds a set.
#[repr(Rust, packed(8))]
pub struct Set<T>(u128, PhantomData<T>);

/// Entry N has only bit N set. Looking one up is faster than shifting a `u128`.
static BITS: [u128; 128] = {
    let (mut bits, mut at) = ([0; _], 0);
    while at < bits.len() {
        bits[at] = 1 << at;
        at += 1;
    }
    bits
};

/// For each value of a byte, the positions of its set bits, from the lowest.
static PLACES: [[u8; 8]; 256] = {
    let (mut places, mut at) = ([[0; _]; _], 0);
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        places[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        at += 1;
    }
    places
};

impl<T: Member> Set<T> {
    /// No members.
    pub const EMPTY: Self = Set(0, PhantomData);

    /// The set whose bit N says whether it holds member N.
    #[inline]
    pub const fn from_bits(bits: u128) -> Self {
        Set(bits, PhantomData)
    }

    /// The members numbered below `count`.
    pub fn first_n(count: usize) -> Self {
        (0..count).map(T::from_index).collect()
    }

    /// Just `member`.
    #[inline]
    pub fn only(member: T) -> Self {
        Self::from_bits(BITS[member.index() & 127])
    }

    /// Bit N says whether the set holds member N.
    #[inline]
    pub const fn bits(self) -> u128 {
        self.0
    }

    /// Whether `member` is in the set.
    #[inline]
    pub fn contains(self, member: T) -> bool {
        let index = member.index();
        let half = if index & 64 == 0 { self.0 as u64 } else { (self.0 >> 64) as u64 };
        half >> (index & 63) & 1 != 0
    }

    /// Adds `member`.
    #[inline]
    pub fn insert(&mut self, member: T) {
        *self |= Self::only(member);
    }

    /// Takes `member` out.
    #[inline]
    pub fn remove(&mut self, member: T) {
        *self -= Self::only(member);
    }

    /// Adds or takes out `member`.
    #[inline]
    pub fn set(&mut self, member: T, present: bool) {
        let bit = Self::only(member).0;
        self.0 = self.0 & !bit | if present { bit } else { 0 };
    }

    /// The number of members.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the two sets share a member.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether every member is also in `other`.
    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// The members, lowest number first.
    #[inline]
    pub fn iter(self) -> Members<T> {
        Members { low: self.0 as u64, high: (self.0 >> 64) as u64, of: PhantomData }
    }

    /// The lowest-numbered member.
    #[inline]
    pub fn first(self) -> Option<T> {
        self.iter().next()
    }

    /// The member at position `rank`, counting from 0 in ascending order. `rank` must be below the set's length.
    #[inline(always)]
    pub fn nth(self, rank: usize) -> T {
        debug_assert!(rank < self.len());
        // A binary search down to one byte. It has no branches, since the CPU could not predict them.
        let (mut bits, mut rank, mut first) = (self.0 as u64, rank as u32, 0);
        for width in [64, 32, 16, 8] {
            let below = (bits & (u64::MAX >> (64 - width))).count_ones();
            let upper = if width == 64 { (self.0 >> 64) as u64 } else { bits >> width };
            let is_above = rank >= below;
            bits = select_unpredictable(is_above, upper, bits);
            rank = select_unpredictable(is_above, rank.wrapping_sub(below), rank);
            first += width * usize::from(is_above);
        }
        T::from_index(first + usize::from(PLACES[usize::from(bits as u8)][rank as usize % 8]))
    }

    /// The members that pass `test`.
    #[inline]
    pub fn filter(self, mut test: impl FnMut(T) -> bool) -> Self {
        self.iter().filter(|&member| test(member)).collect()
    }
}

/// The members of a [`Set`], lowest number first.
#[derive(Clone, Debug)]
pub struct Members<T> {
    low: u64,
    high: u64,
    of: PhantomData<T>,
}

impl<T: Member> Iterator for Members<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let index = if self.low != 0 {
            let index = self.low.trailing_zeros();
            self.low &= self.low - 1;
            index
        } else if self.high != 0 {
            let index = 64 + self.high.trailing_zeros();
            self.high &= self.high - 1;
            index
        } else {
            return None;
        };
        Some(T::from_index(index as usize))
    }
}

impl<T: Member> IntoIterator for Set<T> {
    type Item = T;
    type IntoIter = Members<T>;

    #[inline]
    fn into_iter(self) -> Members<T> {
        self.iter()
    }
}

impl<T: Member> FromIterator<T> for Set<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::only(member))
    }
}

impl<T: Member> Default for Set<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Member> fmt::Debug for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(T::index)).finish()
    }
}

macro_rules! operator {
    ($name:ident::$method:ident $(, $assign:ident::$assign_method:ident)?: |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Member> $name for Set<T> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self::from_bits($bits)
            }
        }
        $(impl<T: Member> $assign for Set<T> {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = $name::$method(*self, other);
            }
        })?
    };
}

operator!(BitOr::bitor, BitOrAssign::bitor_assign: |a, b| a | b);
operator!(BitAnd::bitand, BitAndAssign::bitand_assign: |a, b| a & b);
operator!(Sub::sub, SubAssign::sub_assign: |a, b| a & !b);
operator!(BitXor::bitxor: |a, b| a ^ b);

/// Declares `u8` id types, such as one for cards, for use in a [`Set`] and as an index.
#[macro_export]
macro_rules! members {
    ($($(#[$attribute:meta])* $visibility:vis $name:ident;)*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        $visibility struct $name(u8);

        impl $crate::Member for $name {
            #[inline]
            fn index(self) -> usize {
                usize::from(self.0)
            }

            #[inline]
            fn from_index(index: usize) -> $name {
                $name(index as u8)
            }
        }
    )*};
}
