//! Influence on the map, with control kept up to date as it changes.

use brink_kernel::Member;
use wide::u8x16;

use crate::map::{Country, CountrySet, MAX_COUNTRIES};
use crate::side::{BySide, Side};

/// Influence, and the facts of the map that an event can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    control: BySide<CountrySet>,
    presence: BySide<CountrySet>,
    pub(crate) battlegrounds: CountrySet,
    /// The countries adjacent to each superpower.
    pub(crate) beside_superpower: BySide<CountrySet>,
    influence: BySide<[u8; MAX_COUNTRIES]>,
    stability: [u8; MAX_COUNTRIES],
}

impl Board {
    pub(crate) const EMPTY: Board = Board {
        control: BySide::new(CountrySet::EMPTY, CountrySet::EMPTY),
        presence: BySide::new(CountrySet::EMPTY, CountrySet::EMPTY),
        battlegrounds: CountrySet::EMPTY,
        beside_superpower: BySide::new(CountrySet::EMPTY, CountrySet::EMPTY),
        influence: BySide::new([0; MAX_COUNTRIES], [0; MAX_COUNTRIES]),
        stability: [1; MAX_COUNTRIES],
    };

    /// The influence of `side` in `country`.
    #[inline]
    pub fn influence(&self, side: Side, country: Country) -> i32 {
        i32::from(self.influence[side][country.index()])
    }

    /// By how much the influence of `side` in `country` exceeds its foe's.
    #[inline]
    pub fn lead(&self, side: Side, country: Country) -> i32 {
        self.influence(side, country) - self.influence(side.foe(), country)
    }

    /// The stability of `country`.
    #[inline]
    pub fn stability(&self, country: Country) -> i32 {
        i32::from(self.stability[country.index()])
    }

    /// The countries that `side` controls.
    #[inline]
    pub fn control(&self, side: Side) -> CountrySet {
        self.control[side]
    }

    /// The countries where `side` has influence.
    #[inline]
    pub fn presence(&self, side: Side) -> CountrySet {
        self.presence[side]
    }

    /// The battleground countries.
    #[inline]
    pub fn battlegrounds(&self) -> CountrySet {
        self.battlegrounds
    }

    /// The countries linked to the superpower `side` itself.
    #[inline]
    pub fn beside_superpower(&self, side: Side) -> CountrySet {
        self.beside_superpower[side]
    }

    /// Whether both boards have the same stabilities, battlegrounds and links to the superpowers.
    #[inline(always)]
    pub fn same_map(&self, other: &Board) -> bool {
        let [us, ussr] =
            Side::BOTH.map(|side| self.beside_superpower[side] ^ other.beside_superpower[side]);
        ((self.battlegrounds ^ other.battlegrounds)
            | us
            | ussr
            | differing([&self.stability], [&other.stability]))
        .is_empty()
    }

    /// The countries whose influence differs between this board and `other`.
    #[inline(always)]
    pub fn differences(&self, other: &Board) -> CountrySet {
        let [own, others] =
            [self, other].map(|board| Side::BOTH.map(|side| &board.influence[side]));
        differing(own, others)
    }

    /// Sets the influence of `side` in `country`, kept within 0 to 255.
    #[inline]
    pub fn set_influence(&mut self, side: Side, country: Country, amount: i32) {
        self.influence[side][country.index()] = amount.clamp(0, 255) as u8;
        self.presence[side].set(country, amount > 0);
        self.settle_control(country);
    }

    /// Takes all influence off the map.
    pub(crate) fn clear(&mut self) {
        let Board { control, presence, influence, .. } = Board::EMPTY;
        *self = Board { control, presence, influence, ..*self };
    }

    /// Sets the stability, battleground status and superpower link of each country in `area`. `None` changes nothing.
    pub(crate) fn alter(
        &mut self,
        area: CountrySet,
        stability: Option<u8>,
        battleground: Option<bool>,
        link: Option<Side>,
    ) {
        for country in area {
            stability.into_iter().for_each(|stability| self.set_stability(country, stability));
            battleground
                .into_iter()
                .for_each(|battleground| self.battlegrounds.set(country, battleground));
            link.into_iter().for_each(|side| self.beside_superpower[side].insert(country));
        }
    }

    pub(crate) fn set_stability(&mut self, country: Country, stability: u8) {
        self.stability[country.index()] = stability;
        self.settle_control(country);
    }

    pub(crate) fn influence_bytes(&self, side: Side) -> &[u8] {
        &self.influence[side]
    }

    #[inline]
    fn settle_control(&mut self, country: Country) {
        let (lead, stability) = (self.lead(Side::Us, country), self.stability(country));
        self.control[Side::Us].set(country, lead >= stability);
        self.control[Side::Ussr].set(country, -lead >= stability);
    }
}

/// The countries at which an array of `one` differs from its partner in `other`, found with SIMD.
#[inline(always)]
fn differing<const N: usize>(
    one: [&[u8; MAX_COUNTRIES]; N],
    other: [&[u8; MAX_COUNTRIES]; N],
) -> CountrySet {
    let mut bits = 0;
    for part in 0..MAX_COUNTRIES.div_ceil(16) {
        let first = (16 * part).min(MAX_COUNTRIES - 16);
        let load = |list: &[u8; MAX_COUNTRIES]| {
            u8x16::from_array(list[first..].first_chunk().copied().unwrap_or_default())
        };
        let apart = (0..N).fold(u8x16::ZERO, |apart, at| apart | (load(one[at]) ^ load(other[at])));
        bits |= u128::from(!apart.simd_eq(u8x16::ZERO).to_bitmask() as u16) << first;
    }
    CountrySet::from_bits(bits)
}
