//! How the network's player explores in training, and what is recorded of its games.

use std::mem::take;
use std::sync::Arc;

use brink_kernel::{Choices, Game, Pending, Stream, mix};

use super::{Lookahead, NetworkJudge, NetworkPlayer};
use crate::network::{
    Choice, LOGIT, Legal, NarrowNetwork, Network, State, View, Weights, chance_of,
};
use crate::train::{Episode, Step, Trainable};
use crate::{Next, Playout};

/// In training, noise of up to this much is added to the value of each choice.
const NOISE: i32 = LOGIT / 100;

/// In each game, a player favours about one in `FAVOURED` of the kinds of action, and adds up to `BONUS` to their values.
const BONUS: i32 = LOGIT / 5;
const FAVOURED: u64 = 8;

/// Epsilon-greedy exploration: one choice in `RANDOM_EVERY` is made at random, among those within `RANDOM_MARGIN` of the best.
const RANDOM_EVERY: usize = 25;
const RANDOM_MARGIN: i32 = LOGIT / 2;

/// How a player strays from its best play in one game.
#[derive(Clone, Copy, Default)]
pub(super) struct Exploration {
    /// Picks the kinds of action that it favours. It is drawn at the first decision.
    key: Option<u64>,
    /// The chance of winning that its last choice gave up.
    regret: f32,
    /// That regret, as a share of the chance that its rivals then had.
    windfall: f32,
}

impl<F: Lookahead> NetworkPlayer<F> {
    pub(super) fn explore(
        &mut self,
        view: View<'_, F>,
        legal: &Legal<F>,
        stream: &mut Stream,
    ) -> Choice<F> {
        let key = self.exploration.and_then(|of| of.key).unwrap_or_else(|| stream.word());
        let mut rated = Vec::new();
        self.rate(view, legal, stream, |choice, value| rated.push((choice, value)));
        let bonus = |action: usize| match mix(key ^ action as u64) {
            hash if hash % FAVOURED == 0 => (hash >> 33) as i32 % BONUS,
            _ => 0,
        };
        let noisy = |&&(choice, value): &&(Choice<F>, i32)| {
            let action = F::exploration_key(&self.game, self.evaluator.state(), choice);
            value + action.map_or(0, bonus) + stream.below(NOISE as usize) as i32
        };
        let Some(&favourite) = rated.iter().max_by_key(noisy) else { return legal.nth(0) };
        let best = rated.iter().map(|of| of.1).fold(favourite.1, i32::max);
        let (choice, value) = if stream.below(RANDOM_EVERY) == 0 {
            rated.retain(|of| of.1 >= best - RANDOM_MARGIN);
            rated[stream.below(rated.len())]
        } else {
            favourite
        };
        let regret = chance_of(best) - chance_of(value);
        let windfall = regret / (1.0 - chance_of(value)).max(f32::EPSILON);
        self.exploration = Some(Exploration { key: Some(key), regret, windfall });
        choice
    }

    pub(super) fn exploring(self) -> Self {
        NetworkPlayer { exploration: Some(Exploration::default()), ..self }
    }
}

impl<F: Lookahead> Trainable for NetworkPlayer<F> {
    type Game = F::Game;
    type Features = F;

    const LANES: usize = crate::network::NARROW_LANES;

    /// A batch is of one set of rules, and small batches let a fit meet many.
    const BATCH: u64 = 32;

    const LAMBDA: f32 = 0.8;

    /// A game costs far more to play than to learn from.
    const STEPS: usize = 12;

    /// A batch is of one pack, which makes its gradient noisy.
    const RATE: f32 = 0.7;

    const GATE_RATE: f32 = <F as Lookahead>::GATE_RATE;

    /// Without weights all choices tie, so it plays at random until the end of the game is in sight.
    fn untrained(game: &F::Game) -> Self {
        NetworkPlayer::new(game, &Weights::default())
    }

    fn with_network(
        game: &F::Game,
        features: &Arc<F>,
        network: Network,
        _: &Weights,
        explores: bool,
    ) -> Self {
        let player = NetworkPlayer::sharing(
            &Arc::new(game.clone()),
            features,
            &Arc::new(NarrowNetwork::of(&network)),
        );
        if explores { player.exploring() } else { player }
    }

    fn recorder(
        game: &F::Game,
        _: &F,
        _: &Weights,
    ) -> impl Fn(&[&Self], u64, u64) -> Vec<Episode> + Sync {
        move |players, seed, deal| record(game, players, seed, deal)
    }
}

/// Plays one deal, and records each view whenever the game is at rest. A game that is given up has no episodes.
pub(super) fn record<F: Lookahead>(
    game: &F::Game,
    players: &[&NetworkPlayer<F>],
    seed: u64,
    deal: u64,
) -> Vec<Episode> {
    let learner = players.iter().position(|player| player.exploration.is_some()).unwrap_or(0);
    let (features, mut judge) =
        (&*players[learner].evaluator.features, NetworkJudge::new(players[learner]));
    let (set, seats) = (features.set(), if F::HAS_ONE_VIEW { 1 } else { game.seats() });
    let offset = set.par() as f32 / LOGIT as f32;
    let episode = |seat| Episode { seat, output: seat % set.outputs(), ..Episode::default() };
    let mut episodes = Vec::from_iter((0..seats).map(episode));
    // What `seat` gains by luck, or gives up by exploring, is no part of what the network should predict.
    let discount = |episode: &mut Episode, seat: usize, gain: f32, windfall: f32| match episode
        .states
        .last_mut()
    {
        Some(step) if seat == episode.output => step.luck += gain,
        Some(step) if game.seats() == 2 => step.luck -= gain,
        Some(step) => step.windfall += windfall,
        None => {}
    };
    let (mut playout, mut last) =
        (Playout::new(game, |seat| players[seat].clone(), seed, deal), None::<State<F>>);
    let winner = loop {
        if F::is_at_rest(game, &playout.state) {
            for Episode { seat, swaps, states, .. } in &mut episodes {
                let old = last.as_ref().map(|last| game.view(last, *seat));
                features.update(game, old, game.view(&playout.state, *seat), swaps);
                states.push(Step { end: swaps.len() as u32, offset, ..Step::default() });
            }
            last = Some(playout.state);
        }
        let choice = match playout.choose(game) {
            Next::Choice(choice) => choice,
            Next::Over(Some(winner)) => break winner,
            Next::Over(None) => return Vec::new(),
        };
        if let Pending::Seat(seat, ()) = F::turn(game, &playout.state) {
            if let Some(last) = &mut playout.players[seat].exploration {
                let (regret, windfall) = (take(&mut last.regret), take(&mut last.windfall));
                episodes.iter_mut().for_each(|episode| discount(episode, seat, -regret, windfall));
            }
        } else {
            for (episode, luck) in episodes.iter_mut().zip(judge.by_view(&playout.state, choice)) {
                discount(episode, episode.seat, luck.map_or(0.0, |of| of.1), 0.0);
            }
        }
        playout.apply(game, choice, &mut ());
    };
    for episode in &mut episodes {
        episode.result = set.score(winner, episode.output);
        episode.seat = if F::HAS_ONE_VIEW { learner } else { episode.seat };
    }
    episodes
}
