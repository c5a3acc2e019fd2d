//! A study's `handicap` key: which side gets how much, in each arm.

use brink_input::{Diagnostic, Node};
use brink_kernel::SideInfo;

use crate::file::VariantEntry;
use crate::plugin::Variant;

/// A head start for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handicap {
    /// An index into the sides of the game's description.
    pub side: usize,
    /// How much, in the game's own unit. An arm without a handicap has `None`, and never 0.
    pub amount: u32,
}

/// The handicap as it appears in an arm's name, like `us+2` or `none`.
pub(crate) fn name(handicap: Option<Handicap>, sides: &[SideInfo]) -> String {
    match handicap {
        Some(Handicap { side, amount }) => format!("{}+{amount}", sides[side].id),
        None => "none".to_owned(),
    }
}

/// The handicaps that `entry` asks for, sorted by side and amount. With two sides they form one scale, like `ussr+1`,
/// `none`, `us+1`.
pub(crate) fn read(
    entry: &VariantEntry,
    variant: &dyn Variant,
    sides: &[SideInfo],
) -> Result<Vec<Option<Handicap>>, Diagnostic> {
    let Some(table) = &entry.handicap else { return Ok(vec![None]) };
    let help = format!("write it like `handicap.{} = [0, 1, 2]`", sides[0].id);
    let entries = table.entries().ok().filter(|entries| !entries.is_empty());
    let entries = entries.ok_or_else(|| table.error("a handicap needs a side").with_help(help))?;

    let mut handicaps = Vec::new();
    for (key, amounts) in entries {
        let side = crate::sides::read(key, sides)?;
        if amounts.one_or_many().is_empty() {
            return Err(amounts.error("this list of handicaps is empty"));
        }
        for node in amounts.one_or_many() {
            let amount = amount(node, entry, variant, side, &sides[side].id)?;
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

/// Reads and checks one handicap amount, for the side that has this index and `id`.
fn amount(
    node: &Node,
    entry: &VariantEntry,
    variant: &dyn Variant,
    side: usize,
    id: &str,
) -> Result<u32, Diagnostic> {
    let (VariantEntry { name, home, .. }, largest) = (entry, variant.largest_handicap(side));
    let in_range = node.integer_in(0..=largest.into()).map(|amount| amount as u32);
    match (node.as_integer(), variant.no_handicap()) {
        (Some(..=-1), _) => Err(node
            .error("a handicap cannot be negative")
            .with_help("give a positive one to another side")),
        (Some(1..), Some(reason)) => Err(node
            .error(format!("`{name}` can take no handicap: {reason}"))
            .with_help(format!("set `handicap.{id} = 0` {home}"))),
        (Some(1..), None) => in_range.map_err(|mistake| {
            mistake.with_help(format!(
                "in the variant `{name}`, no game has room for more than `{id}+{largest}`"
            ))
        }),
        _ => in_range,
    }
}
