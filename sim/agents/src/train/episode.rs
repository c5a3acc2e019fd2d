//! The record of a game that the trainer learns from.

use brink_kernel::{Game, Pending, Policy};

use crate::network::{Feature, Features, Gates, LOGIT, Swap};
use crate::{Next, Playout};

/// One game as one seat saw it, to train one of the network's outputs.
#[derive(Clone, Default)]
pub struct Episode {
    /// The seat whose views these are.
    pub seat: usize,
    /// The side whose chance of winning is predicted. With two sides it is always the first.
    pub output: usize,
    /// How the features of each state differ from those of the one before.
    pub swaps: Vec<Swap>,
    /// The states, in the order of the game.
    pub states: Vec<Step>,
    /// Plays that a look-ahead may misjudge. Each has the feature that learns its
    /// [correction](crate::network::Network::correction), the value that was expected, and the chance of
    /// winning that followed.
    pub forecasts: Vec<(Feature, i32, f32)>,
    /// Examples for [estimates](crate::network::Network::estimate). Each has the feature, its inputs, and the value that
    /// a look-ahead found.
    pub estimates: Vec<(Feature, Gates, i32)>,
    /// The side's score.
    pub result: f32,
}

/// One state of an [`Episode`].
#[derive(Clone, Copy, Default)]
pub struct Step {
    /// The end of its range in the episode's `swaps`.
    pub end: u32,
    /// A fixed offset in logits, which is added to the output.
    pub offset: f32,
    /// What luck added to the side's chance between this state and the next. Its mean must be zero. It is taken out of
    /// the target, which is then less noisy.
    pub luck: f32,
}

/// Plays one deal, and records each seat's view at every decision. A game that is given up has no episodes.
pub(super) fn record<F: Features, P: Policy<F::Game>>(
    game: &F::Game,
    features: &F,
    players: &[&P],
    seed: u64,
    deal: u64,
) -> Vec<Episode> {
    let mut playout = Playout::new(game, |seat| players[seat].clone(), seed, deal);
    let mut seats = vec![(Episode::default(), Vec::<Swap>::new()); game.seats()];
    let par = features.set().par() as f32 / LOGIT as f32;
    let winner = loop {
        if matches!(game.pending(&playout.state), Pending::Seat(..)) {
            for (seat, (episode, inputs)) in seats.iter_mut().enumerate() {
                // The last view's features are taken out again, and this one's put in.
                episode.swaps.extend(inputs.drain(..).map(|(at, old, new)| (at, new, old)));
                features.write(game, game.view(&playout.state, seat), inputs);
                episode.swaps.extend_from_slice(inputs);
                episode.states.push(Step {
                    end: episode.swaps.len() as u32,
                    offset: par,
                    luck: 0.0,
                });
            }
        }
        match playout.choose(game) {
            Next::Choice(choice) => playout.apply(game, choice, &mut ()),
            Next::Over(Some(winner)) => break winner,
            Next::Over(None) => return Vec::new(),
        }
    };
    let (set, mut episodes) = (features.set(), Vec::new());
    for (seat, (episode, _)) in seats.iter().enumerate() {
        for output in 0..set.outputs() {
            let result = set.score_of_side(winner, output);
            episodes.push(Episode { seat, output, result, ..episode.clone() });
        }
    }
    episodes
}
