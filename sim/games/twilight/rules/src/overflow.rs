//! Reporting a count that has outgrown its storage, as can happen under house rules. Such a game has no result.

use crate::map::Country;
use crate::rules::Rules;
use crate::side::Side;
use crate::small_counts::MAX_COUNT;
use crate::stack::MAX_FRAMES;
use crate::state::State;

/// The most influence of one side in a country, and the most picks of one effect.
pub(crate) const MAX_BYTE_COUNT: i32 = u8::MAX as i32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overflow {
    Influence(Side, Country),
    Picks,
    /// A trigger's `amount`.
    Amount,
    /// The triggers and effects that wait at one time.
    Stack,
    /// The copies in force of one lasting effect that adds up.
    Copies,
}

impl State {
    #[cold]
    pub(crate) fn note_overflow(&mut self, overflow: Overflow) {
        self.overflow.get_or_insert(overflow);
    }

    /// A message that says which count overflowed, if any did.
    pub(crate) fn describe_overflow(&self, rules: &Rules) -> Option<String> {
        let what = match self.overflow? {
            Overflow::Influence(side, country) => {
                format!(
                    "{side} influence in {} passed {MAX_BYTE_COUNT}",
                    rules.map.country(country).name
                )
            }
            Overflow::Picks => format!("the number of picks in an event passed {MAX_BYTE_COUNT}"),
            Overflow::Amount => format!("the `amount` of a trigger passed {}", i8::MAX),
            Overflow::Copies => format!("the copies of one lasting effect passed {MAX_COUNT}"),
            Overflow::Stack => {
                format!("the triggers and effects waiting at once passed {MAX_FRAMES}")
            }
        };
        Some(format!("{what}, the most that Brink can count"))
    }
}
