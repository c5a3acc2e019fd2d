//! A difference in score between arms that played the same deals, with its intervals and its verdict.

use brink_stats::{Breakdown, Difference, Interval, PooledSpread, Rotation, Verdict};

use super::Counts;

/// An arm, and then the arm that it is compared with.
pub(crate) type Pair<'a> = [&'a Counts<'a>; 2];

/// Whether the two arms of every pair played the same games.
pub(super) fn are_same_games(pairs: &[Pair]) -> bool {
    pairs.iter().all(|[one, other]| one.played_the_same_as(other))
}

/// The score of `side` in the first arm of a pair minus its score in the second, averaged over `pairs`.
fn difference(pairs: &[Pair], side: usize) -> Option<Difference> {
    if are_same_games(pairs) {
        // Under other rules the same game may be judged to have had other luck, which would only add noise here.
        let plain =
            Vec::from_iter(pairs.iter().map(|pair| pair.map(|of| of.record.with_luck_left_in())));
        return Difference::between(
            &Vec::from_iter(plain.iter().map(|[one, other]| (one, other))),
            side,
        );
    }
    let records = pairs.iter().map(|[one, other]| (&one.record, &other.record));
    Difference::between(&Vec::from_iter(records), side)
}

/// The same difference in the games of each fit, or of each pack.
pub(super) fn breakdown(pairs: &[Pair], side: usize) -> Breakdown {
    difference(pairs, side).map(|difference| difference.breakdown().clone()).unwrap_or_default()
}

/// A difference in score, with a verdict on it.
#[derive(Clone, Copy)]
pub(crate) struct Effect {
    pub(crate) interval: Interval,
    /// The interval widened for the number of comparisons made, so that chance alone seldom yields a finding.
    pub(crate) simultaneous: Interval,
    /// The verdict, which goes by `simultaneous`.
    pub(crate) verdict: Verdict,
    /// Roughly how many games per arm would give a verdict, if there is none yet.
    pub(crate) games_needed: Option<u64>,
    /// Whether there is no verdict, and so many games fail that playing more would not guarantee one.
    pub(crate) has_too_many_failures: bool,
    /// The fits or the packs, if there is no verdict because they surely differ. Playing more would not give one.
    pub(crate) disagreeing: Option<Rotation>,
    /// How many times more games the same precision would take if the arms did not share their deals.
    pub(crate) pairing_gain: Option<f64>,
}

/// A set of comparisons whose intervals are widened to all hold at once (the Bonferroni correction).
#[derive(Clone, Copy)]
pub(crate) struct Family {
    pub(crate) size: usize,
    /// A difference in score that is smaller than this does not matter.
    pub(crate) margin: f64,
    pub(crate) spread: PooledSpread,
}

impl Family {
    /// This family, knowing how far the fits differ over all of its `members`, each of which is some pairs.
    pub(crate) fn pooling<'a>(
        self,
        members: impl Iterator<Item = Vec<Pair<'a>>>,
        side: usize,
    ) -> Family {
        let acted = members.filter(|pairs| !are_same_games(pairs));
        Family {
            spread: Difference::pool(acted.filter_map(|pairs| difference(&pairs, side))),
            ..self
        }
    }

    /// The score of `side` in the first arm of a pair minus its score in the second, averaged over `pairs`. `None` if
    /// an arm has no games.
    pub(crate) fn effect(self, pairs: &[Pair], side: usize) -> Option<Effect> {
        let difference = difference(pairs, side)?.among(self.spread);
        let simultaneous = difference.interval_among(self.size);
        let verdict = simultaneous.verdict(0.0, self.margin);
        let is_open = verdict == Verdict::TooFewGames;
        let do_fits_disagree = is_open && difference.do_fits_disagree();
        let needed = difference.games_to_decide(self.size, pairs[0][0].record.games(), self.margin);
        // With packs, their spread sets most of the interval, so the games needed cannot be estimated.
        let is_by_pack = matches!(difference.breakdown().by, Rotation::Packs(_));
        Some(Effect {
            interval: difference.interval(),
            simultaneous,
            verdict,
            games_needed: needed.filter(|_| is_open && !do_fits_disagree && !is_by_pack),
            disagreeing: do_fits_disagree.then_some(difference.breakdown().by),
            has_too_many_failures: is_open && needed.is_none(),
            pairing_gain: difference.pairing_gain(),
        })
    }

    /// The effect within each pair.
    pub(super) fn each_effect<'a>(
        self,
        pairs: &[Pair<'a>],
        side: usize,
    ) -> Vec<(Pair<'a>, Effect)> {
        let effect = |pair| Some(self.effect(&[pair], side)?.or_inert(are_same_games(&[pair])));
        pairs.iter().filter_map(|&pair| Some((pair, effect(pair)?))).collect()
    }
}

impl Effect {
    /// This effect, with its verdict replaced by [`Verdict::Inert`] if the arms compared played the same games.
    pub(super) fn or_inert(self, are_same_games: bool) -> Effect {
        let inert = Effect { verdict: Verdict::Inert, games_needed: None, ..self };
        if are_same_games { inert } else { self }
    }

    pub(crate) fn size(&self) -> f64 {
        self.interval.estimate.abs()
    }

    /// Whether the effect is surely not zero, and may be large enough to matter.
    pub(crate) fn is_finding(&self) -> bool {
        matches!(self.verdict, Verdict::Helps | Verdict::Hurts)
    }
}
