//! The odds of two dice rolled against each other.

use std::collections::BTreeMap;

fn pairs(faces: &[u8]) -> impl Iterator<Item = (u8, u8)> {
    faces.iter().flat_map(|&own| faces.iter().map(move |&foe| (own, foe)))
}

/// Each difference between the two, from the lowest, with the number of ways to roll it.
pub(crate) fn gaps(faces: &[u8]) -> Vec<(i32, i32)> {
    let mut ways = BTreeMap::new();
    for (own, foe) in pairs(faces) {
        *ways.entry(i32::from(own) - i32::from(foe)).or_insert(0) += 1;
    }
    ways.into_iter().collect()
}

/// The ways for the second die to win, and then the first, which has `edge` added, each with one such roll.
/// Ties are left out: one is either rolled again or does nothing.
pub(crate) fn wins(faces: &[u8], edge: i32) -> impl Iterator<Item = (usize, u8, u8)> {
    [-1, 1].into_iter().filter_map(move |winner| {
        let mut wins = pairs(faces)
            .filter(|&(own, foe)| (i32::from(own) + edge - i32::from(foe)).signum() == winner);
        let (own, foe) = wins.next()?;
        Some((1 + wins.count(), own, foe))
    })
}
