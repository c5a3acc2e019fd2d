//! What the generic [trainer](brink_agents::train::Trainer) needs to fit `standard`: its players, and the states of
//! their games between action rounds.

use std::sync::Arc;

use brink_agents::network::{Features, LOGIT, Network, Weights, value_of_score};
use brink_agents::train::{Episode, Trainable};
use brink_agents::{Next, Playout};
use brink_kernel::{Stream, mix};
use brink_twilight::{Decision, Rules, Side, State, View};

use crate::network::{
    FeatureTracker, Linear, Model, Observation, TwilightFeatures, event_input, format_2,
    with_priors_fixed,
};
use crate::planner::{Example, Exploration, PlayPlanner};
use crate::player::{Kind, Player};
use crate::turn_end::TurnEnd;

/// One action round in this many gives examples for the estimates of events.
const EXAMPLES_EVERY: usize = 48;

impl Trainable for Player {
    type Game = Rules;
    type Features = TwilightFeatures;

    fn untrained(rules: &Rules) -> Player {
        Player::named("novice", rules).expect("this name is a player's")
    }

    fn with_network(
        rules: &Rules,
        features: &Arc<TwilightFeatures>,
        network: Network,
        weights: &Weights,
        explores: bool,
    ) -> Player {
        let model = Arc::new(Model::of(rules, features, network, weights));
        let exploration = if explores { Exploration::TRAINING } else { Exploration::STEADY };
        Player(Kind::Planner(PlayPlanner::new(model, rules, exploration).into()))
    }

    fn prepare(start: Weights, arms: &[Rules]) -> Weights {
        with_priors_fixed(start.migrated(|old| format_2::migrate(old, arms)), arms)
    }

    fn recorder(
        rules: &Rules,
        features: &TwilightFeatures,
        weights: &Weights,
    ) -> impl Fn(&[&Player], u64, u64) -> Vec<Episode> + Sync {
        let linear = Linear::new(rules, &features.keys, weights);
        move |players, seed, deal| {
            let mut playout = Playout::new(rules, |seat| players[seat].clone(), seed, deal);
            playout.streams = [Stream::new(mix(!seed) ^ deal)].into_iter().collect();
            let seats = [0, 1].map(|seat| {
                let mut episode = Episode { seat, ..Episode::default() };
                (FeatureTracker::new(rules, features, &mut episode.swaps), episode)
            });
            Recorder { rules, features, linear: &linear, seats }.record(playout)
        }
    }
}

struct Recorder<'a> {
    rules: &'a Rules,
    features: &'a TwilightFeatures,
    linear: &'a Linear,
    seats: [(FeatureTracker, Episode); 2],
}

impl Recorder<'_> {
    fn record(mut self, mut playout: Playout<Rules, Player>) -> Vec<Episode> {
        let mut turn_end = TurnEnd::default();
        let winner = loop {
            if let Some(state) = turn_end.0.take() {
                self.add_state(&state, &mut playout.players);
            }
            if matches!(playout.state.decision(), Decision::Round(_)) {
                self.add_state(&playout.state, &mut playout.players);
                self.add_examples(&mut playout);
            }
            match playout.choose(self.rules) {
                Next::Choice(choice) => playout.apply(self.rules, choice, &mut turn_end),
                Next::Over(Some(winner)) => break winner,
                Next::Over(None) => return Vec::new(),
            }
        };
        let result = self.features.score(winner, Side::Us as usize);
        self.add_forecasts(&mut playout.players, |_, _| value_of_score(result));
        self.seats.map(|(_, episode)| Episode { result, ..episode }).into()
    }

    /// Now and then, tries every event in the hand of the side to play, so that their estimates can learn.
    fn add_examples(&mut self, playout: &mut Playout<Rules, Player>) {
        let (side, stream) = (playout.state.phasing(), &mut playout.streams[0]);
        if stream.below(EXAMPLES_EVERY) == 0
            && let Kind::Planner(player) = &mut playout.players[side as usize].0
        {
            let examples: Vec<Example> =
                player.examples(View::new(self.rules, &playout.state, side), stream);
            self.seats[side as usize].1.estimates.extend(examples);
        }
    }

    fn add_state(&mut self, state: &State, players: &mut [Player]) {
        let rules = self.rules;
        for (side, (tracker, episode)) in Side::BOTH.into_iter().zip(&mut self.seats) {
            let obs = Observation::between_rounds(rules, state, side);
            tracker.follow(rules, self.features, state.board(), &obs, &mut episode.swaps);
            let linear = self.linear.value(&obs) as f32 / LOGIT as f32;
            episode.states.push((episode.swaps.len() as u32, linear));
        }
        self.add_forecasts(players, |player, side| {
            side.sign() * player.evaluate(rules, state, side)
        });
    }

    /// For each event just played, records the value to the US that its trial predicted, and the value `found` now.
    fn add_forecasts(
        &mut self,
        players: &mut [Player],
        found: impl Fn(&mut PlayPlanner, Side) -> i32,
    ) {
        for (side, player) in Side::BOTH.into_iter().zip(players) {
            if let Kind::Planner(player) = &mut player.0
                && let Some(play) = player.played.take()
                && let Some(((card, is_headline), feature)) = play.event().zip(play.correction())
            {
                let missed = self.linear.weights[event_input(card, side, is_headline)];
                let forecast =
                    (feature, side.sign() * play.promise() + missed, found(player, side));
                self.seats[side as usize].1.forecasts.push(forecast);
            }
        }
    }
}
