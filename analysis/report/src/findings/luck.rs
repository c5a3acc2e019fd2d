//! How often a result changes when part of a deal's luck is drawn afresh, and how much of a result skill explains.

use std::collections::HashMap;

use brink_dataset::{Run, StoredGame};
use brink_kernel::{BLOCK, Luck, Probe, Winner};
use brink_stats::{Interval, Rematch};

use super::{Counts, Duel, Findings, are_twins};

/// One of the baseline's arms, played again with one kind of luck (cards, dice or the players' choices) drawn afresh.
pub(crate) struct Replay {
    /// An index into the run's arms.
    pub(crate) arm: usize,
    pub(crate) reseeded: Luck,
    pub(crate) results: Rematch,
}

impl Replay {
    /// The share of the result's variance that is explained by all but the redrawn luck. It is the correlation between
    /// the two plays, raised to zero if negative, since only sampling noise can make it so.
    pub(crate) fn share_kept(&self) -> Option<Interval> {
        let correlation = self.results.correlation()?;
        let high = correlation.high.max(correlation.high - correlation.estimate);
        Some(Interval { high, ..correlation.map(|value| value.max(0.0)) })
    }
}

/// Pairs each deal's original game with its replay as the rows are read. Arms are played in turn, a block of deals at a
/// time, so few games wait for their pair, unless an arm was added to the study later.
pub(super) struct ReplayMatcher {
    replays: Vec<Replay>,
    /// For each arm, the indices of the `replays` in which it is the original or the rerun.
    parts: Vec<Vec<usize>>,
    /// Keyed by replay and block: the number of games that wait for their pair, and their winners.
    waiting: HashMap<(usize, u64), (usize, Winners)>,
}

/// For each deal of a block: `None` if no game has been read, `Some(None)` if the game failed, or else its winner.
type Winners = Vec<Option<Option<Winner>>>;

impl ReplayMatcher {
    pub(super) fn new(run: &Run) -> ReplayMatcher {
        let (mut replays, mut parts) = (Vec::new(), vec![Vec::new(); run.arms.len()]);
        for (again, probe) in run.arms.iter().enumerate() {
            let Some(Probe::Reseeded(reseeded)) = probe.probe else { continue };
            // The baseline's arms come first.
            let twin = run.arms[..again].iter().position(|usual| are_twins(usual, probe));
            let Some(arm) = twin else { continue };
            [arm, again].into_iter().for_each(|arm| parts[arm].push(replays.len()));
            replays.push(Replay { arm, reseeded, results: Rematch::new(run.game.sides.len()) });
        }
        ReplayMatcher { replays, parts, waiting: HashMap::new() }
    }

    pub(super) fn add(&mut self, game: &StoredGame) {
        let winner = game.result.as_ref().ok().map(|row| row.outcome.winner);
        for &replay in &self.parts[game.arm] {
            let block = (replay, game.deal / BLOCK);
            let (count, winners) =
                self.waiting.entry(block).or_insert_with(|| (0, vec![None; BLOCK as usize]));
            let Some(other) = winners[(game.deal % BLOCK) as usize].replace(winner) else {
                *count += 1;
                continue;
            };
            *count = count.saturating_sub(1);
            if *count == 0 {
                self.waiting.remove(&block);
            }
            // A correlation is the same whichever comes first.
            match winner.zip(other) {
                Some((one, other)) => self.replays[replay].results.add([one, other]),
                None => self.replays[replay].results.add_failure(),
            }
        }
    }

    pub(super) fn finish(mut self, arms: &[Counts]) -> Vec<Replay> {
        self.replays.retain(|of| of.results.deals() > 0 && arms[of.arm].shortfall.is_none());
        self.replays
    }
}

impl<'a> Findings<'a> {
    /// One head-to-head for each pair of players in the baseline, the closest contest first. Each is taken at the
    /// handicap nearest to the one that is most even between equal players.
    pub(crate) fn skill_gaps(&self) -> Vec<&Duel<'a>> {
        let even = self.typical().next().map_or(0, |series| series.most_even.handicap_for(0));
        let pair =
            |&Duel { players: [one, other], .. }: &Duel<'a>| (one.min(other), one.max(other));
        let mut duels: Vec<_> = self.duels.iter().filter(|duel| duel.arms[0].is_baseline).collect();
        duels.sort_by_key(|duel| (pair(duel), duel.arms[0].handicap_for(0).abs_diff(even)));
        duels.dedup_by_key(|duel| pair(duel));
        duels.sort_by(|a, b| a.score.estimate.total_cmp(&b.score.estimate));
        duels
    }
}

impl Duel<'_> {
    /// The share of the result's variance that is explained by which side the stronger player has. If that player
    /// scores p, its side and the result have a correlation of 2p − 1, and the share is the square of that.
    pub(crate) fn share_settled(&self) -> Interval {
        self.score.map(|score| (2.0 * score - 1.0).max(0.0).powi(2))
    }
}
