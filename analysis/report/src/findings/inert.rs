//! Detects that two arms played exactly the same games, which means that the difference in their rules had no effect.

use std::collections::HashSet;

use brink_dataset::{Results, StoredGame, StoredSum};
use brink_kernel::{BLOCK, Fingerprint, Winner};

use super::{Counts, are_twins};
use crate::Error;

/// Blocks of deals are hashed into this many buckets. In an unfinished run, two arms can then still be compared in the
/// buckets where both have played the same number of games.
const BUCKETS: u64 = 256;

/// Hashes of an arm's games, which do not depend on their order.
#[derive(Default)]
pub(super) struct Hashes {
    buckets: Vec<Bucket>,
    /// The number of games tallied, and a hash of their sums. Both are 0 unless [`hash_tallies`] needs them.
    tallies: (i64, u64),
}

#[derive(Clone, Copy, Default)]
struct Bucket {
    games: u64,
    /// The sum of a hash of each game's deal number, result, columns and fingerprint.
    fingerprints: u64,
    /// The same sum, without the fingerprints.
    results: u64,
}

impl Hashes {
    pub(super) fn add(&mut self, game: &StoredGame) {
        let index = (game.deal / BLOCK % BUCKETS) as usize;
        self.buckets.resize(self.buckets.len().max(index + 1), Bucket::default());
        let (mut hash, bucket) = (Fingerprint::default(), &mut self.buckets[index]);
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

    /// Whether `hash` matches in every bucket where both arms have the same number of games. False if there is no such
    /// bucket.
    fn agree(&self, other: &Hashes, hash: fn(&Bucket) -> u64) -> bool {
        let pairs = self.buckets.iter().zip(&other.buckets);
        let mut level = pairs.filter(|(a, b)| a.games == b.games && a.games > 0).peekable();
        level.peek().is_some() && level.all(|(a, b)| hash(a) == hash(b))
    }
}

/// Hashes the tallies of the arms whose results match the baseline's although their fingerprints do not. A fingerprint
/// covers the final state, so it differs even if only an unused card lies elsewhere.
pub(super) fn hash_tallies(arms: &mut [Counts], results: &Results) -> Result<(), Error> {
    let played = arms.iter().filter(|of| of.has_own_games());
    let (usual, variants): (Vec<_>, Vec<_>) = played.partition(|of| of.is_baseline);
    let mut wanted = HashSet::new();
    for own in variants {
        if let Some(twin) = usual.iter().find(|twin| are_twins(twin.arm, own.arm))
            && !own.played_the_same_as(twin)
            && own.hashes.agree(&twin.hashes, |bucket| bucket.results)
        {
            wanted.extend([own.index, twin.index]);
        }
    }
    if wanted.is_empty() {
        return Ok(());
    }
    Ok(results.for_each_sum(|sum| {
        let Some(&arm) = wanted.get(&sum.arm) else { return };
        let (games, hash) = &mut arms[arm].hashes.tallies;
        if sum.tally == StoredSum::GAMES {
            *games = games.saturating_add(sum.value);
        }
        // The key's hash is multiplied by the value, so that it does not matter how a sum is split among batches.
        *hash = hash.wrapping_add(key(&sum).wrapping_mul(sum.value.cast_unsigned()));
    })?)
}

fn key(sum: &StoredSum) -> u64 {
    let mut hash = Fingerprint::default();
    for id in [Some(sum.tally), sum.item, sum.period, sum.side, Some(sum.measure)] {
        hash.add(id.map_or(0, brink_kernel::name_key));
    }
    hash.add(sum.turn.unwrap_or(0).cast_unsigned().into());
    hash.finish()
}

impl Counts<'_> {
    /// Whether two arms have the same fingerprints, or else the same results and tallies.
    pub(super) fn played_the_same_as(&self, other: &Counts) -> bool {
        let agree = |hash| self.hashes.agree(&other.hashes, hash);
        let tallies_agree =
            self.hashes.tallies.0 > 0 && self.hashes.tallies == other.hashes.tallies;
        // A failed game might have differed between the arms, so none may have failed.
        self.record.failed() + other.record.failed() == 0
            && (agree(|of| of.fingerprints) || agree(|of| of.results) && tallies_agree)
    }
}
