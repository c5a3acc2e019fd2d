//! A difference in score between arms that played the same deals, and what may be said of it.

use brink_stats::{Difference, Interval, Verdict};

use super::Counts;

/// An arm, and the one that it is set against.
pub(crate) type Pair<'a> = [&'a Counts<'a>; 2];

/// Whether the two arms of every pair played the same games.
pub(super) fn are_same_games(pairs: &[Pair]) -> bool {
    pairs.iter().all(|[one, other]| one.played_the_same_as(other))
}

/// A difference in score, judged.
#[derive(Clone, Copy)]
pub(crate) struct Effect {
    pub(crate) interval: Interval,
    /// Allows for the number of comparisons made, so that chance alone seldom yields a finding.
    pub(crate) simultaneous: Interval,
    /// What that wider interval shows.
    pub(crate) verdict: Verdict,
    /// About how many games an arm would give a verdict, where there is none yet.
    pub(crate) games_needed: Option<u64>,
    /// Whether it has no verdict, and no number of games would make sure of one while as many fail.
    pub(crate) has_too_many_failures: bool,
    pub(crate) pairing_gain: Option<f64>,
}

/// Comparisons that are judged together.
#[derive(Clone, Copy)]
pub(crate) struct Family {
    pub(crate) size: usize,
    pub(crate) margin: f64,
}

impl Family {
    /// The score of `side` in the first arm of a pair less that in the second, on average. There is none if
    /// an arm has no games.
    pub(crate) fn effect(self, pairs: &[Pair], side: usize) -> Option<Effect> {
        let records: Vec<_> =
            pairs.iter().map(|[one, other]| (&one.record, &other.record)).collect();
        let difference = Difference::between(&records, side)?;
        let simultaneous = difference.interval_among(self.size);
        let verdict = simultaneous.verdict(0.0, self.margin);
        let is_open = verdict == Verdict::TooFewGames;
        let needed = difference.games_to_decide(self.size, records[0].0.games(), self.margin);
        Some(Effect {
            interval: difference.interval(),
            simultaneous,
            verdict,
            games_needed: needed.filter(|_| is_open),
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
    /// With the verdict [`Verdict::Inert`] in place of one on its size, if the arms compared played the same games.
    pub(super) fn or_inert(self, are_same_games: bool) -> Effect {
        let inert = Effect { verdict: Verdict::Inert, games_needed: None, ..self };
        if are_same_games { inert } else { self }
    }

    pub(crate) fn size(&self) -> f64 {
        self.interval.estimate.abs()
    }

    /// Whether it is surely not zero, and may matter.
    pub(crate) fn is_finding(&self) -> bool {
        matches!(self.verdict, Verdict::Helps | Verdict::Hurts)
    }
}
