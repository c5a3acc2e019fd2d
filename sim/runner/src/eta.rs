//! Estimates the time left. Games are timed by kind, because one kind may cost a thousand times another.

use std::time::Duration;

pub(crate) struct Eta {
    kinds: Vec<Workload>,
}

#[derive(Clone, Copy, Default)]
struct Workload {
    planned: u64,
    played: u64,
    cost: f64,
}

impl Eta {
    /// For this many games of each kind.
    pub(crate) fn new(games: &[u64]) -> Eta {
        Eta {
            kinds: games
                .iter()
                .map(|&planned| Workload { planned, ..Workload::default() })
                .collect(),
        }
    }

    /// Learns what some games of `kind` cost together, in any one unit.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_slow_games_do_not_stand_for_the_many_quick_ones() {
        let mut eta = Eta::new(&[1000, 10, 500]);
        assert_eq!(eta.left(Duration::from_secs(1)), Duration::ZERO);
        eta.learn(0, 100, 100.0);
        eta.learn(1, 3, 900.0);
        // 900 games at 1 and 7 at 300 come to 3,000, where 1,000 took 10 seconds.
        assert_eq!(eta.left(Duration::from_secs(10)), Duration::from_secs(30));
        assert!(!eta.has_seen_every_kind());
        // 250 more at 4 make that 4,000, where 2,000 took 20 seconds.
        eta.learn(2, 250, 1000.0);
        assert_eq!(eta.left(Duration::from_secs(20)), Duration::from_secs(40));
        assert!(eta.has_seen_every_kind());
    }
}
