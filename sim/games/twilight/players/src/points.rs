//! A planned placement, small enough to copy freely.

use brink_kernel::Member;
use brink_twilight::Country;

/// A stack of up to 8 influence points. Each byte is a country's index plus one, and the lowest byte is placed next.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Points(u64);

impl Points {
    pub(crate) const MOST: usize = 8;

    #[inline]
    pub(crate) fn with(self, country: Country, points: u8) -> Points {
        let (bits, bytes) = (8 * (points & 7), (country.index() as u64 + 1) * (u64::MAX / 255));
        Points(self.0 << bits | bytes & ((1 << bits) - 1))
    }
}

impl Iterator for Points {
    type Item = Country;

    #[inline]
    fn next(&mut self) -> Option<Country> {
        let country = usize::from(self.0 as u8).checked_sub(1).map(Country::from_index);
        self.0 >>= 8;
        country
    }
}
