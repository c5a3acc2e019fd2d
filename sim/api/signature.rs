//! The engine's signature for a game: a hash of fixed games, which changes when play does.

use brink_input::Node;
use brink_kernel::{ArmRunner, Fingerprint};
use brink_study::GamePlugin;
use rayon::prelude::*;

use super::Error;

/// The seed of the games that are hashed, and of those that are timed.
pub(super) const SEED: u64 = 1;

/// How many deals are hashed under the published rules, and under each variant. They are few, because every run
/// computes the signature.
const DEALS: u64 = 32;
const VARIANT_DEALS: u64 = 3;

/// Hashes games of every policy. The quick ones play the published rules and each of the benchmark's variants,
/// and the slow ones play only short games.
pub(super) fn signature(plugin: &dyn GamePlugin) -> Result<String, Error> {
    let (benchmark, names) = (plugin.benchmark(), plugin.policies());
    let (slow, quick): (Vec<_>, Vec<_>) =
        (0..names.len()).partition(|&policy| benchmark.slow_policies.contains(&names[policy]));
    let mut sets = vec![("", &quick, DEALS)];
    sets.extend(benchmark.variants.iter().map(|&rules| (rules, &quick, VARIANT_DEALS)));
    sets.extend(benchmark.short_variants.iter().map(|&rules| (rules, &slow, 1)));
    let played = sets.into_par_iter().map(|(rules, policies, deals)| {
        let runners = self_play(plugin, rules, policies)?;
        Ok(runners.iter().flat_map(|runner| runner.play(SEED, 0..deals)).collect::<Vec<_>>())
    });
    let mut hash = Fingerprint::default();
    for result in played.collect::<Result<Vec<_>, Error>>()?.into_iter().flatten() {
        hash.add(result.map_or(0, |row| row.fingerprint.cast_unsigned()));
    }
    Ok(format!("{:016x}", hash.finish()))
}

/// A runner for each of `policies` against itself, at the benchmark's handicap where `rules` allow that.
pub(super) fn self_play(
    plugin: &dyn GamePlugin,
    rules: &str,
    policies: &[usize],
) -> Result<Vec<Box<dyn ArmRunner>>, Error> {
    let variant =
        Node::parse("the benchmark's rules", rules).and_then(|rules| plugin.compile(&rules));
    let variant = variant.map_err(Error::Failed)?;
    let handicap = plugin.benchmark().handicap.filter(|of| {
        variant.no_handicap().is_none() && of.amount <= variant.largest_handicap(of.side)
    });
    let runner = |&policy| variant.runner(&vec![policy; variant.seats().len()], handicap, None);
    Ok(policies.iter().map(runner).collect())
}
