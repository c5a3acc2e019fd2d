//! A study's `handicap` key: which side gets how much, in each arm.

use brink_input::{Diagnostic, Node};
use brink_kernel::SideInfo;

use crate::file::VariantEntry;
use crate::plugin::Variant;

/// A head start for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicap {
    /// An index into the sides of the game's description.
    pub side: usize,
    /// How much, in the game's own unit. It is at least 1: an arm without a handicap has `None`.
    pub amount: u32,
}

/// A handicap's part of an arm's name.
pub(crate) fn name(handicap: Option<Handicap>, sides: &[SideInfo]) -> String {
    match handicap {
        Some(Handicap { side, amount }) => format!("{}+{amount}", sides[side].id),
        None => "none".to_owned(),
    }
}

/// The handicaps that `entry` asks for: by side and amount or, with two sides, along one signed scale.
pub(crate) fn read(
    entry: &VariantEntry,
    variant: &dyn Variant,
    sides: &[SideInfo],
) -> Result<Vec<Option<Handicap>>, Diagnostic> {
    let Some(table) = &entry.handicap else { return Ok(vec![None]) };
    let ids = || sides.iter().map(|side| side.id.as_str());
    let example = format!("handicap.{} = [0, 1, 2]", ids().next().unwrap_or_default());
    let entries = table.entries().ok().filter(|entries| !entries.is_empty()).ok_or_else(|| {
        table.error("a handicap needs a side").with_help(format!("write it like `{example}`"))
    })?;

    let mut handicaps = Vec::new();
    for (key, amounts) in entries {
        let side = crate::sides::read(key, sides)?;
        if amounts.one_or_many().is_empty() {
            return Err(amounts.error("this list of handicaps is empty"));
        }
        for node in amounts.one_or_many() {
            if let Some(reason) = variant.no_handicap()
                && node.as_integer().is_some_and(i64::is_positive)
            {
                return Err(node
                    .error(format!("`{}` can take no handicap: {reason}", entry.name))
                    .with_help(format!("set `handicap.{} = 0` {}", sides[side].id, entry.home)));
            }
            let largest = variant.largest_handicap(side);
            let amount = amount(node, largest).map_err(|mistake| match node.as_integer() {
                Some(1..) => mistake.with_help(format!(
                    "in the variant `{}`, no game has room for more than `{}+{largest}`",
                    entry.name, sides[side].id
                )),
                _ => mistake,
            })?;
            let handicap = (amount > 0).then_some(Handicap { side, amount });
            if handicaps.contains(&handicap) {
                return Err(node
                    .error(format!("the handicap `{}` is listed twice", name(handicap, sides)))
                    .with_help("list each once; 0 is the same arm for every side"));
            }
            handicaps.push(handicap);
        }
    }
    handicaps.sort_by_key(|handicap| match *handicap {
        None => (0, 0),
        Some(Handicap { side: 1, amount }) if sides.len() == 2 => (0, -i64::from(amount)),
        Some(Handicap { side, amount }) => (side, i64::from(amount)),
    });
    Ok(handicaps)
}

fn amount(node: &Node, largest: u32) -> Result<u32, Diagnostic> {
    if node.as_integer().is_some_and(i64::is_negative) {
        return Err(node
            .error("a handicap cannot be negative")
            .with_help("give a positive one to another side"));
    }
    Ok(node.integer_in(0..=largest.into())? as u32)
}
