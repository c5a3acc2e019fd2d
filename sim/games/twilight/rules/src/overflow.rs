//! Counts that a house rule has driven past the byte in which they are kept.

use crate::map::Country;
use crate::rules::Rules;
use crate::side::Side;
use crate::state::State;

/// The most influence of one side in a country, and the most picks of one effect.
pub(crate) const MAX_BYTE_COUNT: i32 = u8::MAX as i32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overflow {
    Influence(Side, Country),
    Picks,
}

impl State {
    #[cold]
    pub(crate) fn note_overflow(&mut self, overflow: Overflow) {
        self.overflow.get_or_insert(overflow);
    }

    /// What has passed the most that can be counted, if anything has.
    pub(crate) fn describe_overflow(&self, rules: &Rules) -> Option<String> {
        let what = match self.overflow? {
            Overflow::Influence(side, country) => {
                format!("{side} influence in {}", rules.map.country(country).name)
            }
            Overflow::Picks => "the number of picks in an event".to_owned(),
        };
        Some(format!("{what} passed {MAX_BYTE_COUNT}, the most that Brink can count"))
    }
}
