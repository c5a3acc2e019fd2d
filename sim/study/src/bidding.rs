//! A study's `bidding` key: what opponents are known to bid in an auction for sides.

use brink_input::{Diagnostic, Node};
use brink_kernel::SideInfo;

use crate::record::FieldBid;
use crate::{file, sides};

const EXAMPLE: &str = "write it like `bidding.field = { 2 = 0.6, 3 = 0.4 }`";

/// Reads `bidding.field`: each bid up to `largest`, with the share of opponents who make it.
pub(crate) fn field(
    bidding: &Node,
    sides: &[SideInfo],
    largest: u32,
) -> Result<Vec<FieldBid>, Diagnostic> {
    file::table(bidding, EXAMPLE)?;
    bidding.check_keys(&["field"])?;
    let field = bidding.need("field")?;
    if sides.len() != 2 {
        return Err(field.error("only a game of two sides has an auction for them"));
    }
    let (mut bids, mut are_counts) = (Vec::<FieldBid>::new(), true);
    for entry @ (key, value) in file::table(field, EXAMPLE)? {
        let (side, entries) = match value.entries() {
            Ok(entries) => (Some(sides[sides::read(key, sides)?].id.clone()), entries),
            Err(_) => (None, std::slice::from_ref(entry)),
        };
        for (key, value) in entries {
            let bid = key.text()?.parse().ok().filter(|&bid| bid <= largest);
            let mistake = || key.error(format!("a bid is a whole number from 0 to {largest}"));
            let bid = bid.ok_or_else(|| mistake().with_help(EXAMPLE))?;
            let share = value.decode::<f64>().ok().filter(|share| (0.0..=1e9).contains(share));
            let share = share.ok_or_else(|| value.expected("a share, or a count of players"))?;
            if bids.iter().any(|earlier| earlier.side == side && earlier.bid == bid) {
                return Err(key.error("this bid is listed twice"));
            }
            are_counts &= value.as_integer().is_some();
            bids.push(FieldBid { side: side.clone(), bid, share });
        }
    }
    let total: f64 = bids.iter().map(|bid| bid.share).sum();
    // The tolerance allows for rounding, such as thirds written as 0.33.
    if total == 0.0 || !are_counts && (total - 1.0).abs() > 0.021 {
        return Err(field
            .error(format!("these shares add up to {:.2}, and not to 1", total.abs()))
            .with_help("whole numbers are taken as counts of players, and need not"));
    }
    let made = bids.into_iter().filter(|bid| bid.share > 0.0);
    Ok(made.map(|bid| FieldBid { share: bid.share / total, ..bid }).collect())
}
