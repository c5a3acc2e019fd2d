//! The odds of two dice rolled against each other.

use arrayvec::ArrayVec;

fn pairs<'a>(own: &'a [u8], foe: &'a [u8]) -> impl Iterator<Item = (u8, u8)> + 'a {
    own.iter().flat_map(move |&own| foe.iter().map(move |&foe| (own, foe)))
}

/// The distribution of the *gap* between two dice: one's own roll minus the foe's.
#[derive(Clone)]
pub(crate) struct DiceDifference {
    widest: i32,
    /// Cumulative counts: entry N is the number of rolls whose gap is less than N - `widest`. No face is above 100.
    below: ArrayVec<u16, 202>,
}

impl DiceDifference {
    pub(crate) fn of(own: &[u8], foe: &[u8]) -> DiceDifference {
        let gaps = || pairs(own, foe).map(|(own, foe)| i32::from(own) - i32::from(foe));
        let widest = gaps().map(i32::abs).max().unwrap_or(0);
        let mut below: ArrayVec<u16, _> = (-widest..=widest + 1).map(|_| 0).collect();
        gaps().for_each(|gap| below[(gap + widest + 1) as usize] += 1);
        (1..below.len()).for_each(|at| below[at] += below[at - 1]);
        DiceDifference { widest, below }
    }

    /// The number of possible rolls of the two dice, such as 36.
    #[inline(always)]
    pub(crate) fn rolls(&self) -> i32 {
        self.below(self.widest + 1)
    }

    /// The ways to roll a gap of less than `bound`.
    #[inline(always)]
    pub(crate) fn below(&self, bound: i32) -> i32 {
        self.below[((bound + self.widest).max(0) as usize).min(self.below.len() - 1)].into()
    }

    /// Each value of the gap plus the modifier `edge`, clamped to `least..=most`, with the number of rolls that give
    /// it.
    #[inline(always)]
    pub(crate) fn changes(
        &self,
        edge: i32,
        least: i32,
        most: i32,
    ) -> impl Iterator<Item = (i32, i32)> {
        let [first, last] =
            [edge - self.widest, edge + self.widest].map(|end| end.max(least).min(most));
        let mut counted = 0;
        (first..last + 1).map(move |change| {
            let so_far = if change == last { self.rolls() } else { self.below(change + 1 - edge) };
            (change, so_far - std::mem::replace(&mut counted, so_far))
        })
    }
}

/// The rolls that `foe` wins, and then those that `own` wins, where `own` has `edge` added. Each item is the number of
/// such rolls, and the two faces of one example. Ties are left out, since a tie is either rolled again or does nothing.
pub(crate) fn wins<'a>(
    own: &'a [u8],
    foe: &'a [u8],
    edge: i32,
) -> impl Iterator<Item = (usize, u8, u8)> + 'a {
    [-1, 1].into_iter().filter_map(move |winner| {
        let mut wins = pairs(own, foe)
            .filter(|&(own, foe)| (i32::from(own) + edge - i32::from(foe)).signum() == winner);
        let (own, foe) = wins.next()?;
        Some((1 + wins.count(), own, foe))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_count_the_rolls_of_two_dice() {
        let gaps = DiceDifference::of(&[1, 2, 3, 4, 5, 6], &[1, 2, 3, 4, 5, 6]);
        assert_eq!(
            [-9, -5, -4, 0, 1, 6, 9].map(|bound| gaps.below(bound)),
            [0, 0, 1, 15, 21, 36, 36]
        );
        // With an edge of 1, where the roller has 1 to lose and the foe 2.
        let changes: Vec<_> = gaps.changes(1, -1, 2).collect();
        assert_eq!(changes, [(-1, 10), (0, 5), (1, 6), (2, 15)]);
        assert_eq!(gaps.changes(9, -1, 2).collect::<Vec<_>>(), [(2, 36)]);
    }
}
