//! Deals are folded by their numbers into buckets, which are the same in every arm. So memory does not grow with the
//! games, and arms can still be compared on the luck that they share.

/// Deal N goes into bucket N mod this. With so many, resampling buckets is as good as resampling deals. The number of
/// a player's fits must divide it, so that all the deals of a bucket are one fit's.
pub const BUCKETS: u64 = 960;

/// One side's results in the deals of one bucket.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bucket {
    pub(crate) points: f64,
    /// The number of games that finished. `failed` counts the others.
    pub(crate) games: f64,
    pub(crate) failed: f64,
}

impl Bucket {
    pub(crate) fn total<'a>(buckets: impl IntoIterator<Item = &'a Bucket>) -> Bucket {
        buckets.into_iter().fold(Bucket::default(), |sum, of| Bucket {
            points: sum.points + of.points,
            games: sum.games + of.games,
            failed: sum.failed + of.failed,
        })
    }

    /// The bucket of games that all finished.
    pub(crate) fn finished(points: f64, games: f64) -> Bucket {
        Bucket { points, games, failed: 0.0 }
    }

    /// The points of an average game, if any finished.
    pub(crate) fn mean(self) -> Option<f64> {
        (self.games > 0.0).then(|| self.points / self.games)
    }

    /// `buckets` as they would be, had every failed game finished with `points`.
    pub(crate) fn completed(buckets: &[Bucket], points: f64) -> Vec<Bucket> {
        let complete =
            |of: &Bucket| Bucket::finished(of.points + points * of.failed, of.games + of.failed);
        buckets.iter().map(complete).collect()
    }

    /// The total of the buckets that one of this many `fits` played.
    pub(crate) fn of_fit(buckets: &[Bucket], fit: usize, fits: usize) -> Bucket {
        Bucket::total(buckets.iter().skip(fit).step_by(fits))
    }

    /// The total of the buckets that the other fits played, or of all if they played none.
    pub(crate) fn without_fit(buckets: &[Bucket], fit: usize, fits: usize) -> Bucket {
        let others = buckets.iter().enumerate().filter(|(at, _)| at % fits != fit);
        let others = Bucket::total(others.map(|(_, bucket)| bucket));
        if others.games > 0.0 { others } else { Bucket::total(buckets) }
    }

    /// The mean without each of this many `fits` in turn.
    pub(crate) fn means_without_each(buckets: &[Bucket], fits: usize) -> Vec<f64> {
        (0..fits).filter_map(|fit| Bucket::without_fit(buckets, fit, fits).mean()).collect()
    }
}
