//! Search by successive halving over determinized rollouts.
//!
//! A *determinization* is a whole state that fits a seat's view, with the hidden parts drawn at random. Every candidate
//! play is rolled out in the same ones, with the same dice, so a few dozen rollouts can tell close plays apart.

mod candidate;
mod planner;
mod pruning;
mod sampler;

use brink_kernel::{Choices, Game, Stream};

use self::candidate::Candidate;
pub use self::planner::{Planner, Rollouts};
pub use self::pruning::Pruning;
use self::sampler::Sampler;

/// The most plays that are searched at one decision.
pub const MAX_CANDIDATES: usize = 8;

/// Less is at stake in a game that is nearly decided, and it gets fewer rollouts: down to this share of them.
const LEAST_SHARE: f32 = 0.25;

/// A planner that tries its likeliest plays in rollouts before it makes one.
#[derive(Clone)]
pub struct Search<P> {
    pub(crate) planner: P,
    simulations: u32,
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

/// Each stage gets an equal share of the rollouts that are left, and drops the worse half of the candidates. One that
/// has no hope of being much the best is dropped at once.
fn best_play<G: Game, P: Rollouts<G>>(
    planner: &mut P,
    simulations: u32,
    game: &G,
    view: G::View<'_>,
    legal: &G::Choices,
    stream: &mut Stream,
) -> Option<P::Play> {
    let mut candidates = Vec::new();
    planner.candidates(game, view, legal, stream, |play, estimate| {
        candidates.push(Candidate::new(play, estimate, P::PRIOR_WEIGHT));
    });
    candidates.sort_by_key(|candidate| -candidate.estimate);
    let least = candidates.first()?.estimate - P::PRUNING.margin;
    candidates.retain(|candidate| candidate.estimate >= least);
    candidates.truncate(MAX_CANDIDATES);

    let chance = candidates[0].prior();
    let share = (4.0 * chance * (1.0 - chance)).max(LEAST_SHARE);
    let mut left =
        ((simulations as f32 * share) as usize).max(MAX_CANDIDATES.min(simulations as usize));
    // A small budget goes on fewer plays, so that each is rolled out in every stage.
    let stages = |count: usize| count.next_power_of_two().ilog2() as usize;
    while candidates.len() * stages(candidates.len()) > left {
        candidates.pop();
    }

    let mut sampler = None;
    for stages in (1..=stages(candidates.len())).rev() {
        let sampler = sampler.get_or_insert_with(|| Sampler::new(game, planner));
        let survivors = candidates.len().div_ceil(2);
        for _ in 0..left / stages / candidates.len() {
            sampler.draw(view, stream)?;
            for candidate in &mut candidates {
                candidate.add(sampler.score(&candidate.play, view, legal));
            }
            left -= candidates.len();
            candidates.sort_by(|one, other| other.mean().total_cmp(&one.mean()));
            let best = candidates.remove(0);
            candidates.retain(|other| !best.rules_out(other, &P::PRUNING));
            if candidates.is_empty() {
                return Some(best.play);
            }
            candidates.insert(0, best);
        }
        candidates.truncate(survivors);
    }
    Some(candidates[0].play)
}
