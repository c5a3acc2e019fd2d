//! Rating the plays of one position, with intervals, as a backgammon program does by rollouts.
//!
//! A *play* is the choices that one seat makes in a row, until chance or another seat decides, a new round begins, or
//! the seat learns of a hidden card. Short rollouts pick out the best plays by successive halving. Those are then rolled
//! out afresh and further, so that their scores are not flattered by having been picked.

mod plays;
mod rollouts;

use brink_kernel::{Game, Judge, MAX_SEATS, Pending};
use brink_stats::{Interval, mean_over_fits};

pub use self::plays::length_of_play;
use self::rollouts::{Horizon, RolloutRunner, Scores};
use crate::search::Rollouts;

/// The rounds that a rollout lasts: when plays are sifted, and when they are rated.
const SHORT: Horizon = Horizon { rounds: 4, seed: 1 };
const LONG: Horizon = Horizon { rounds: 20, seed: 2 };

/// Sifting stops at this many plays.
const SHORTLIST: usize = 5;

/// The most plays that a ranking gives, and the most of those that begin alike.
const MOST_RANKED: usize = 9;
const MOST_ALIKE: usize = 2;

/// In a comparison, a play that the sifting puts within this of the best gets only a quarter of the usual rollouts.
const CLOSE: f32 = 0.02;

/// A player that can analyse positions.
#[expect(unused_variables, reason = "the names document methods that have plain defaults")]
pub trait Analyst<G: Game>: Rollouts<G> {
    /// What measures the luck of a rollout, so that it can be taken out.
    type Judge: Judge<G>;

    /// A judge for rollouts from about the state that this player last saw.
    fn judge(&self) -> Self::Judge;

    /// Whether the decision pending in `state` is the first of a round.
    fn begins_round(game: &G, state: &G::State) -> bool;

    /// Each side's chance of winning by these `players`, one a seat, if `state` is of a kind that they can value.
    fn chances(players: &mut [Self], game: &G, state: &G::State) -> Option<[f32; MAX_SEATS]>;

    /// Those of `legal` that pass `test`.
    fn narrowed(legal: &G::Choices, test: impl FnMut(G::Choice) -> bool) -> G::Choices;

    /// Whether `seat` has learned of a hidden card between two states.
    fn has_learned(game: &G, before: &G::State, after: &G::State, seat: usize) -> bool {
        false
    }
}

/// A position to analyse, of which not everything need be known.
pub struct Position<'a, G: Game, P> {
    /// The game.
    pub game: &'a G,
    /// The analyst of each fit. They take turns at the rollouts.
    pub fits: &'a [P],
    /// States that it might be, each as likely as the next. They differ only in hidden cards, and there is at least one.
    pub states: &'a [G::State],
    /// Seeds the rollouts.
    pub seed: u64,
}

/// Whether a choice may be recommended in a state. It rules out those that need a card the mover is not known to hold.
pub type Filter<'a, G> = &'a (dyn Fn(&<G as Game>::State, <G as Game>::Choice) -> bool + Sync);

/// How many rollouts an analysis takes.
#[derive(Clone, Copy, Debug)]
pub struct RolloutCounts {
    /// For each play, in the first stage of sifting. Later stages have fewer plays, and give them more.
    pub sifting: usize,
    /// In all, for the plays that are then rated.
    pub rating: usize,
}

impl RolloutCounts {
    /// For one position. In Twilight Struggle it takes about five seconds of two cores.
    pub const THOROUGH: RolloutCounts = RolloutCounts { sifting: 200, rating: 36_000 };
}

/// A play, and what it leads to.
#[derive(Clone, Debug)]
pub struct RatedPlay<C> {
    /// Its choices, in order.
    pub choices: Vec<C>,
    /// Each side's chance of winning after it.
    pub scores: Vec<Interval>,
    /// How much less the mover scores than with the best play, in the same rollouts.
    pub loss: Interval,
}

/// A play that was made, against the best that was found.
#[derive(Clone, Debug)]
pub struct Comparison<C> {
    /// The best play, which may be the one that was made.
    pub best: Vec<C>,
    /// How much less the mover scores than with that.
    pub loss: Interval,
    /// The place of the play that was made among all those tried, from 1, and the number of those.
    pub rank: (usize, usize),
}

impl<G: Game<State: Send + Sync, Choice: Send + Sync>, P: Analyst<G>> Position<'_, G, P> {
    /// The best plays, as the seat to move sees them, best first. There are none if no seat is to move, or if `filter`
    /// allows nothing.
    pub fn ranking(&self, filter: Filter<G>, budget: RolloutCounts) -> Vec<RatedPlay<G::Choice>> {
        let Some(runner) = self.for_mover() else { return Vec::new() };
        let mut kept = Vec::<Vec<G::Choice>>::new();
        for (play, _) in sift(&runner, plays::candidates(self, filter, None), budget.sifting, false)
        {
            let alike = kept.iter().filter(|other| other[0] == play[0]).count();
            if kept.len() < MOST_RANKED && alike < MOST_ALIKE {
                kept.push(play);
            }
        }
        let plays = Vec::from_iter(kept.iter().map(Vec::as_slice));
        let scores = runner.run(&plays, LONG, 0..budget.rating / plays.len().max(1));
        let mut rated = Vec::from_iter(kept.into_iter().zip(scores));
        // Taking luck out can carry a mean past certainty, where it must not outrank a play that is certain.
        let own = |scores: &[Scores]| {
            let is_certain = scores.iter().all(|of| of[runner.side] == 1.0);
            (mean(scores, runner.side).clamp(0.0, 1.0), is_certain)
        };
        rated.sort_by(|one, other| {
            own(&other.1).partial_cmp(&own(&one.1)).expect("no score is NaN")
        });
        let rate = |(choices, scores): &(Vec<G::Choice>, Vec<Scores>)| RatedPlay {
            choices: choices.clone(),
            scores: (0..self.game.seats()).map(|side| self.chance(scores, side)).collect(),
            loss: self.gap(&rated[0].1, scores, runner.side),
        };
        rated.iter().map(rate).collect()
    }

    /// Sets `played` against the best play that the mover could see. `None` if it had no other.
    pub fn compare(
        &self,
        played: &[G::Choice],
        filter: Filter<G>,
        budget: RolloutCounts,
    ) -> Option<Comparison<G::Choice>> {
        let runner = self.for_mover()?;
        let candidates =
            Some(plays::candidates(self, filter, Some(played))).filter(|all| all.len() > 1)?;
        let sifted = sift(&runner, candidates, budget.sifting, true);
        let place = sifted.iter().position(|(play, _)| play == played)?;
        let none = Interval { estimate: 0.0, low: 0.0, high: 0.0 };
        let as_played =
            Comparison { best: played.to_vec(), loss: none, rank: (place + 1, sifted.len()) };
        if place == 0 {
            return Some(as_played);
        }
        let (best, lead) = (&sifted[0].0, sifted[0].1 - sifted[place].1);
        let rollouts = budget.rating / if lead < CLOSE { 8 } else { 2 };
        let scores = runner.run(&[best, played], LONG, 0..rollouts);
        let loss = self.gap(&scores[0], &scores[1], runner.side);
        Some(if loss.estimate > 0.0 {
            Comparison { best: best.clone(), loss, ..as_played }
        } else {
            as_played
        })
    }

    /// The chance that `side` wins, to an onlooker who knows the states, by this many `rollouts` of at least this many
    /// `rounds`.
    pub fn value(&self, side: usize, rollouts: usize, rounds: u32) -> Interval {
        let horizon = Horizon { rounds: rounds.max(SHORT.rounds), ..SHORT };
        self.chance(&RolloutRunner::new(self, None).run(&[&[]], horizon, 0..rollouts)[0], side)
    }

    fn for_mover(&self) -> Option<RolloutRunner<'_, G, P>> {
        let Pending::Seat(seat, _) = self.game.pending(&self.states[0]) else { return None };
        Some(RolloutRunner::new(self, Some(seat)))
    }

    fn chance(&self, scores: &[Scores], side: usize) -> Interval {
        let own = Vec::from_iter(scores.iter().map(|of| of[side]));
        mean_over_fits(&own, self.fits.len()).map(|score| score.clamp(0.0, 1.0))
    }

    fn gap(&self, one: &[Scores], other: &[Scores], side: usize) -> Interval {
        let gaps =
            Vec::from_iter(one.iter().zip(other).map(|(one, other)| one[side] - other[side]));
        mean_over_fits(&gaps, self.fits.len()).map(|gap| gap.clamp(-1.0, 1.0))
    }
}

/// Orders `plays` by successive halving, the best first, each with its mean score. With `keeps_first`, the first play
/// stays in to the end, whatever it scores.
fn sift<G: Game<State: Send + Sync, Choice: Send + Sync>, P: Analyst<G>>(
    runner: &RolloutRunner<G, P>,
    plays: Vec<Vec<G::Choice>>,
    rollouts: usize,
    keeps_first: bool,
) -> Vec<(Vec<G::Choice>, f32)> {
    let mut scores = vec![Vec::<Scores>::new(); plays.len()];
    let (mut field, mut dropped) = (Vec::from_iter(0..plays.len()), Vec::new());
    let mut numbers = 0..rollouts;
    loop {
        let racing = Vec::from_iter(field.iter().map(|&at| &plays[at][..]));
        let more = runner.run(&racing, SHORT, numbers.clone());
        field.iter().zip(more).for_each(|(&at, more)| scores[at].extend(more));
        let own = |at: usize| mean(&scores[at], runner.side).min(1.0);
        field.sort_by(|&one, &other| own(other).total_cmp(&own(one)));
        if field.len() <= SHORTLIST + 1 && numbers.end >= 4 * rollouts {
            break;
        }
        let out = field.split_off(field.len().div_ceil(2).max(SHORTLIST).min(field.len()));
        field.extend(out.iter().filter(|&&at| keeps_first && at == 0));
        dropped.splice(0..0, out.into_iter().filter(|&at| !keeps_first || at != 0));
        numbers = numbers.end..2 * numbers.end;
    }
    field
        .into_iter()
        .chain(dropped)
        .map(|at| (plays[at].clone(), mean(&scores[at], runner.side)))
        .collect()
}

fn mean(scores: &[Scores], side: usize) -> f32 {
    scores.iter().map(|of| of[side]).sum::<f32>() / scores.len() as f32
}
