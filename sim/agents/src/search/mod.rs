//! Search by successive halving over determinized rollouts.
//!
//! A *determinization* is a whole state that fits a seat's view, with the hidden parts drawn at random. Every candidate
//! play is rolled out in the same ones, with the same dice, so a few dozen rollouts can tell close plays apart.

mod planner;

use arrayvec::ArrayVec;
use brink_kernel::{Chance, Choices, Game, Pending, Stream};

pub use self::planner::{Planner, Rollouts};
use crate::network::{LOGIT, Mean};
use crate::{Next, Playout};

/// The most plays that are searched at one decision.
pub const MAX_CANDIDATES: usize = 8;

/// A play whose estimate is further than this below the best is not searched.
const PRUNING_MARGIN: i32 = LOGIT / 5;

/// A rollout is given up after this many decisions, so that no house rule can make it endless.
const MAX_DECISIONS: usize = 2_000;

/// A planner that tries its likeliest plays in rollouts before it makes one.
#[derive(Clone)]
pub struct Search<P> {
    pub(crate) planner: P,
    simulations: u32,
}

struct Candidate<Play> {
    play: Play,
    estimate: i32,
    results: Mean,
}

impl<P> Search<P> {
    /// Searches with up to this many rollouts a decision.
    pub fn new(planner: P, simulations: u32) -> Search<P> {
        Search { planner, simulations }
    }

    /// Picks one of `legal`. Where the planner offers nothing to search, it chooses by itself.
    pub fn decide<G: Game>(
        &mut self,
        game: &G,
        view: G::View<'_>,
        legal: &G::Choices,
        stream: &mut Stream,
    ) -> G::Choice
    where
        P: Rollouts<G>,
    {
        if let Some(choice) = self.planner.planned(view, legal) {
            return choice;
        }
        let play = best_play(&mut self.planner, self.simulations, game, view, legal, stream);
        let choice = play.map(|play| self.planner.commit(&play, view, legal));
        let choice = choice.filter(|&choice| legal.contains(choice));
        choice.unwrap_or_else(|| self.planner.choose(view, legal, stream))
    }
}

/// Each stage gets an equal share of the `simulations`, and drops the worse half of the candidates.
fn best_play<G: Game, P: Rollouts<G>>(
    planner: &mut P,
    simulations: u32,
    game: &G,
    view: G::View<'_>,
    legal: &G::Choices,
    stream: &mut Stream,
) -> Option<P::Play> {
    let mut candidates = ArrayVec::new();
    planner.candidates(game, view, legal, stream, |play, estimate| {
        keep_if_best(&mut candidates, Candidate { play, estimate, results: Mean::NONE });
    });
    let least = candidates.first()?.estimate - PRUNING_MARGIN;
    candidates.retain(|candidate| candidate.estimate >= least);
    // A small budget goes on fewer plays, so that each is rolled out in every stage.
    let stages = |count: usize| count.next_power_of_two().ilog2();
    while candidates.len() as u32 * stages(candidates.len()) > simulations {
        candidates.pop();
    }
    if candidates.len() == 1 {
        return Some(candidates[0].play);
    }
    // Players can be large, so `playout` and `players` are made once and overwritten in place for each rollout.
    let mut playout = Playout::new(game, |_| planner.clone(), 0, 0);
    let mut players = playout.players.clone();
    let (mut left, mut each) = (simulations, 0);
    for stages in (1..=stages(candidates.len())).rev() {
        let samples = left / stages / candidates.len() as u32;
        for _ in 0..samples {
            let (state, key) = (planner.determinize(game, view, stream), stream.word());
            let Pending::Seat(searcher, _) = game.pending(&state) else { return None };
            for (seat, player) in players.iter_mut().enumerate() {
                player.take_seat(game, &state, seat, searcher);
            }
            for candidate in &mut candidates {
                playout.players.clone_from(&players);
                playout.streams =
                    (0..game.seats()).map(|at| Stream::new(key ^ at as u64)).collect();
                (playout.state, playout.luck, playout.decisions) = (state, Chance::new(key, 0), 0);
                let first = Some(playout.players[searcher].commit(&candidate.play, view, legal));
                let first = first.filter(|&choice| legal.contains(choice));
                let value = first.and_then(|first| roll_out(game, &mut playout, first, searcher));
                candidate.results.add(1, value.unwrap_or(candidate.estimate));
            }
        }
        (left, each) = (left - samples * candidates.len() as u32, each + i64::from(samples));
        candidates.sort_by_key(|one| {
            -(P::PRIOR_WEIGHT * i64::from(one.estimate) + each * i64::from(one.results.value()))
        });
        candidates.truncate(candidates.len().div_ceil(2));
    }
    Some(candidates[0].play)
}

/// Inserts `new` into `best`, which holds the top candidates, highest estimate first. Ties keep their order.
fn keep_if_best<Play>(best: &mut ArrayVec<Candidate<Play>, MAX_CANDIDATES>, new: Candidate<Play>) {
    let place = best.partition_point(|other| other.estimate >= new.estimate);
    if place < MAX_CANDIDATES {
        best.truncate(MAX_CANDIDATES - 1);
        best.insert(place, new);
    }
}

/// Plays on from `choice` to a leaf, and gives its value to `seat`.
fn roll_out<G: Game, P: Rollouts<G>>(
    game: &G,
    playout: &mut Playout<G, P>,
    mut choice: G::Choice,
    seat: usize,
) -> Option<i32> {
    let mut progress = P::Progress::default();
    for _ in 0..MAX_DECISIONS {
        playout.apply(game, choice, &mut progress);
        if let Some(value) = P::leaf_value(game, playout, &mut progress, seat) {
            return Some(value);
        }
        let Next::Choice(next) = playout.choose(game) else { break };
        choice = next;
    }
    None
}
