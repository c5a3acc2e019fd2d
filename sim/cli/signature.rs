//! The engine's signature for a game: a hash of fixed games, which changes when play does.

use brink_input::Node;
use brink_kernel::{Fingerprint, Table};
use brink_study::Module;

use crate::outcome::Problem;

/// The seed of the games that are hashed, and of those that are timed.
pub(crate) const SEED: u64 = 1;

/// The deals under the published rules, and under each variant. They are few, because every run takes the
/// signature.
const DEALS: u64 = 64;
const VARIANT_DEALS: u64 = 6;

/// Covers every policy, under the published rules and under each of the benchmark's variants.
pub(crate) fn signature(module: &dyn Module) -> Result<String, Problem> {
    let mut hash = Fingerprint::default();
    for rules in [""].iter().chain(module.benchmark().variants) {
        for table in self_play(module, rules)? {
            for result in table.play(SEED, 0..if rules.is_empty() { DEALS } else { VARIANT_DEALS })
            {
                hash.add(result.map_or(0, |row| row.fingerprint.cast_unsigned()));
            }
        }
    }
    Ok(format!("{:016x}", hash.finish()))
}

/// A table for each policy against itself, at the benchmark's handicap where `rules` allow that.
pub(crate) fn self_play(module: &dyn Module, rules: &str) -> Result<Vec<Box<dyn Table>>, Problem> {
    let variant =
        Node::parse("the benchmark's rules", rules).and_then(|rules| module.compile(&rules));
    let variant = variant.map_err(Problem::Failed)?;
    let largest = if variant.no_handicap().is_some() { 0 } else { variant.largest_handicap() };
    let handicap = module.benchmark().handicap.filter(|of| of.amount <= largest);
    let table = |policy| variant.table(&vec![policy; variant.seats().len()], handicap);
    Ok((0..module.policies().len()).map(table).collect())
}
