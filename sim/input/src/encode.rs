//! A stable encoding of compiled rules. Its hash is part of the key under which their games are stored.

use serde::Serialize;

/// `rules` in postcard's wire format, as hexadecimal text.
///
/// That format holds values by position and no names, so renaming a type, a field or a case changes nothing. Reordering
/// them does, and makes stored games look like those of other rules. So add an enum's new case at its end, and have
/// serde skip a new field while it has its default. Always skip a field that is only displayed, or is derived from
/// other fields.
pub fn encode(rules: &impl Serialize) -> String {
    let bytes = postcard::to_allocvec(rules).expect("every list in the rules has a known length");
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
