//! Estimates the time left. Games are timed by kind, because one kind may cost a thousand times another.

use std::time::Duration;

pub(crate) struct Eta {
    kinds: Vec<Workload>,
}

/// The games of one kind: how many are planned and played, and the total cost of those played.
struct Workload {
    planned: u64,
    played: u64,
    cost: f64,
}

impl Eta {
    /// Starts an estimate. `games` holds the number of games planned of each kind.
    pub(crate) fn new(games: &[u64]) -> Eta {
        let kind = |&planned| Workload { planned, played: 0, cost: 0.0 };
        Eta { kinds: games.iter().map(kind).collect() }
    }

    /// Records that `games` games of `kind` took `cost` in all. Any unit will do, if every call uses the same.
    pub(crate) fn learn(&mut self, kind: usize, games: u64, cost: f64) {
        let kind = &mut self.kinds[kind];
        (kind.played, kind.cost) = (kind.played + games, kind.cost + cost);
    }

    /// Whether every kind has been timed. Until then, [`left`](Self::left) is a lower bound.
    pub(crate) fn has_seen_every_kind(&self) -> bool {
        self.kinds.iter().all(|kind| kind.planned == 0 || kind.played > 0)
    }

    /// The time still to come, if the games so far took `elapsed`. A kind not yet seen counts for nothing.
    pub(crate) fn left(&self, elapsed: Duration) -> Duration {
        let rest = |kind: &Workload| {
            kind.planned.saturating_sub(kind.played) as f64 * kind.cost / kind.played.max(1) as f64
        };
        let spent: f64 = self.kinds.iter().map(|kind| kind.cost).sum();
        let ratio = self.kinds.iter().map(rest).sum::<f64>() / spent;
        Duration::try_from_secs_f64(elapsed.as_secs_f64() * ratio).unwrap_or_default()
    }
}
