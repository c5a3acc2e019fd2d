//! Telling whether two arms played the same games, in which case what sets them apart never acted.

use std::collections::HashMap;

use brink_dataset::{Results, StoredGame, StoredSum};
use brink_kernel::{BLOCK, Fingerprint, Winner};

use super::{Findings, Pair, are_twins};
use crate::Error;

/// Blocks of deals are folded into this many buckets, so that an unfinished run still has some that are whole in
/// every arm.
const BUCKETS: u64 = 256;

/// Hashes of an arm's games, which do not depend on their order.
#[derive(Default)]
pub(super) struct Hashes(Vec<Bucket>);

#[derive(Clone, Copy, Default)]
struct Bucket {
    games: u64,
    /// Of each deal with its fingerprint.
    fingerprints: u64,
    /// Of each deal with its other columns.
    results: u64,
}

impl Hashes {
    pub(super) fn add(&mut self, game: &StoredGame) {
        let index = (game.deal / BLOCK % BUCKETS) as usize;
        self.0.resize(self.0.len().max(index + 1), Bucket::default());
        let (mut hash, bucket) = (Fingerprint::default(), &mut self.0[index]);
        hash.add(game.deal);
        if let Ok(row) = &game.result {
            let winner = if let Winner::Side(side) = row.outcome.winner { side } else { u8::MAX };
            hash.add_bytes(&[winner, row.outcome.ending, row.outcome.end_turn]);
            row.columns.iter().for_each(|column| hash.add(column.cast_unsigned().into()));
        }
        bucket.games += 1;
        bucket.results = bucket.results.wrapping_add(hash.finish());
        hash.add(game.result.as_ref().map_or(0, |row| row.fingerprint.cast_unsigned()));
        bucket.fingerprints = bucket.fingerprints.wrapping_add(hash.finish());
    }

    /// Whether `hash` is the same in every bucket that both have played equally far, of which there must be one.
    fn agree(&self, other: &Hashes, hash: fn(&Bucket) -> u64) -> bool {
        let pairs = self.0.iter().zip(&other.0);
        let mut level = pairs.filter(|(a, b)| a.games == b.games && a.games > 0).peekable();
        level.peek().is_some() && level.all(|(a, b)| hash(a) == hash(b))
    }
}

/// By arm, the number of games tallied and a hash of their sums. Only arms that need it have one.
#[derive(Default)]
pub(super) struct TallyHashes(HashMap<usize, (i64, u64)>);

/// Hashes the tallies of the arms whose results match the baseline's although their fingerprints do not. A fingerprint
/// covers the final state, so it differs even if only an unused card lies elsewhere.
pub(super) fn tally_hashes(findings: &Findings, results: &Results) -> Result<TallyHashes, Error> {
    let mut hashes = HashMap::new();
    let usual: Vec<_> = findings.baselines().flat_map(|series| &series.arms).collect();
    for &arm in findings.series.iter().filter(|of| !of.is_baseline).flat_map(|of| &of.arms) {
        let own = &findings.arms[arm];
        let twin = usual.iter().find(|&&&twin| are_twins(findings.arms[twin].arm, own.arm));
        if let Some(&&twin) = twin
            && !findings.are_same_games((arm, twin))
            && own.hashes.agree(&findings.arms[twin].hashes, |bucket| bucket.results)
        {
            hashes.extend([arm, twin].map(|arm| (arm, (0i64, 0u64))));
        }
    }
    if !hashes.is_empty() {
        results.for_each_sum(|sum| {
            let Some((games, hash)) = hashes.get_mut(&sum.arm) else { return };
            if sum.tally == StoredSum::GAMES {
                *games = games.saturating_add(sum.value);
            }
            // A product, so that it does not matter how the sum is split among batches.
            *hash = hash.wrapping_add(key(&sum).wrapping_mul(sum.value.cast_unsigned()));
        })?;
    }
    Ok(TallyHashes(hashes))
}

fn key(sum: &StoredSum) -> u64 {
    let mut hash = Fingerprint::default();
    for id in [Some(sum.tally), sum.item, sum.period, sum.side, Some(sum.measure)] {
        hash.add(id.map_or(0, brink_kernel::name_key));
    }
    hash.add(sum.turn.unwrap_or(0).cast_unsigned().into());
    hash.finish()
}

impl<'a> Findings<'a> {
    /// Whether two arms played the same games: with the same fingerprints, or else the same results and tallies.
    pub(super) fn are_same_games(&self, (one, other): Pair) -> bool {
        let agree = |hash| self.arms[one].hashes.agree(&self.arms[other].hashes, hash);
        let tallies = |arm: usize| self.tally_hashes.0.get(&arm).filter(|(games, _)| *games > 0);
        // A game that failed might have gone otherwise.
        if [one, other].iter().any(|&arm| self.arms[arm].record.failed() > 0) {
            return false;
        }
        agree(|bucket| bucket.fingerprints)
            || agree(|bucket| bucket.results)
                && tallies(one).is_some_and(|own| Some(own) == tallies(other))
    }

    /// The names of the variants whose every game was the baseline's.
    pub(crate) fn inert_variants(&self) -> Vec<&'a str> {
        let is_inert = |series: usize| {
            self.comparisons.iter().any(|of| of.series == series && of.is_wholly_inert())
        };
        let indices: Vec<_> = (0..self.series.len()).collect();
        let variant = |series: usize| self.series[series].first.variant.as_str();
        let variants = indices.chunk_by(|&a, &b| variant(a) == variant(b));
        variants
            .filter(|all| all.iter().copied().all(is_inert))
            .map(|all| variant(all[0]))
            .collect()
    }
}
