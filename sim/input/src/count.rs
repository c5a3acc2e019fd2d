//! Large counts as people write them: `10_000`, `"10,000"`, `"1.5M"` or `1e6`.

use std::ops::RangeInclusive;

use crate::diagnostic::Diagnostic;
use crate::node::{Node, Value};

/// Reads a count such as `2500`, `10,000`, `50k`, `1.5M` or `1e6`.
///
/// ```
/// assert_eq!(brink_input::parse_count("1.5M"), Some(1_500_000));
/// assert_eq!(brink_input::parse_count("1,5M"), None);
/// ```
pub fn parse_count(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    let suffixes = [('k', 3), ('m', 6), ('b', 9)];
    let suffixed = suffixes.iter().find_map(|&(end, power)| Some((text.strip_suffix(end)?, power)));
    let (number, power): (&str, u32) = match (suffixed, text.split_once('e')) {
        (Some((number, power)), _) => (number.trim_end(), power),
        (None, Some((number, power))) => (number, power.parse().ok()?),
        (None, None) => (&text, 0),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));

    // Where a comma or a point may be either a decimal mark or a separator, no guess is made.
    let mut groups = whole.split([',', '_', ' ']);
    if groups.next()?.is_empty() || groups.any(|group| group.len() != 3) {
        return None;
    }
    let zeros = power.checked_sub(u32::try_from(fraction.len()).ok()?)?;
    let digits = whole.replace([',', '_', ' '], "") + fraction;
    digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
}

impl Node {
    /// A count within `range`, written as a number or as text that [`parse_count`] reads.
    pub fn count_in(&self, range: RangeInclusive<u64>) -> Result<u64, Diagnostic> {
        let count = match self.value() {
            Value::Integer(number) => u64::try_from(*number).ok(),
            Value::Float(_) if self.may_be_thousands() => None,
            Value::Float(number) => parse_count(&number.to_string()),
            Value::Text(text) => parse_count(text),
            _ => None,
        };
        count.filter(|count| range.contains(count)).ok_or_else(|| {
            self.expected(&format!("a count from {} to {}", range.start(), range.end()))
                .with_help("write it like 10_000, \"10,000\", \"50k\", \"1M\" or 1e6")
        })
    }
}
