//! Sets of up to 128 small things, such as countries or cards, held as bits.

use std::fmt;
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
#[derive(Clone, Copy, PartialEq, Eq)]
// A `u128` would be aligned to 16 bytes, and pad every struct that holds a set.
#[repr(Rust, packed(8))]
pub struct Set<T>(u128, PhantomData<T>);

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
        Self::from_bits(1 << (member.index() & 127))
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

/// Declares types that each number one kind of thing, for use in a [`Set`] and as an index.
#[macro_export]
macro_rules! members {
    ($($(#[$attribute:meta])* $visibility:vis $name:ident;)*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
