//! What the generic [trainer](brink_agents::train::Trainer) needs to fit `standard`: its players, and the states of
//! their games between action rounds.

use std::sync::Arc;

use brink_agents::network::{Features, LOGIT, Network, Weights, chance_of};
use brink_agents::train::{Episode, Step, Trainable};
use brink_agents::{Next, Playout};
use brink_kernel::{Stream, mix};
use brink_twilight::{BySide, Decision, Rules, Side, State, View};

use crate::luck::{LuckEstimator, LuckSample};
use crate::network::{
    FeatureTracker, Linear, Model, Observation, TwilightFeatures, event_input, format_2,
    with_priors_fixed,
};
use crate::planner::{Effort, Example, Exploration, PlayPlanner};
use crate::player::{Kind, Player};
use crate::turn_end::TurnEnd;

/// One action round in this many gives examples for the estimates of events.
const EXAMPLES_EVERY: usize = 48;

/// A game stops at the end of a turn if both sides agree that one of them leads by this much: a chance of 95%. The
/// rest of it would teach little. One game in `PLAYED_OUT` goes on regardless, so that a wrong verdict is corrected.
const DECIDED: i32 = 3 * LOGIT;
const PLAYED_OUT: usize = 3;

impl Trainable for Player {
    type Game = Rules;
    type Features = TwilightFeatures;

    /// Results are so noisy that a λ of 0.4 to 0.7 learns clearly faster than one of 0.9.
    const LAMBDA: f32 = 0.6;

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
        let (exploration, effort) = match explores {
            true => (Exploration::TRAINING, Effort::ROLLOUT),
            false => (Exploration::STEADY, Effort::STANDARD),
        };
        let planner = PlayPlanner::new(model, rules, exploration).with_effort(effort);
        Player(Kind::Planner(planner.into()))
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
            let planner = |seat: usize| match &players[seat].0 {
                Kind::Planner(planner) => PlayPlanner::clone(planner),
                _ => unreachable!("a trainer seats only the players that this trait makes"),
            };
            let mut playout = Playout::new(rules, planner, seed, deal);
            playout.streams = [Stream::new(mix(!seed) ^ deal)].into_iter().collect();
            let seats = [0, 1].map(|seat| {
                let mut episode = Episode { seat, ..Episode::default() };
                (FeatureTracker::new(rules, features, &mut episode.swaps), episode)
            });
            Recorder { rules, features, linear: &linear, seats, dice_luck: 0.0 }.record(playout)
        }
    }
}

struct Recorder<'a> {
    rules: &'a Rules,
    features: &'a TwilightFeatures,
    linear: &'a Linear,
    seats: [(FeatureTracker, Episode); 2],
    /// The luck of the dice since the last state.
    dice_luck: f32,
}

impl Recorder<'_> {
    fn record(mut self, mut playout: Playout<Rules, PlayPlanner>) -> Vec<Episode> {
        let mut judge = LuckEstimator::new(playout.players[0].model().clone(), self.rules);
        let mut turn_end = TurnEnd::default();
        let is_played_out = playout.streams[0].below(PLAYED_OUT) == 0;
        let result = loop {
            if let Some(state) = turn_end.0.take() {
                self.add_state(&state, &mut playout.players);
                if !is_played_out && let Some(chance) = self.verdict(&state, &mut playout.players) {
                    break chance;
                }
            }
            if matches!(playout.state.decision(), Decision::Round(_)) {
                self.add_state(&playout.state, &mut playout.players);
                self.add_examples(&mut playout);
            }
            let choice = match playout.choose(self.rules) {
                Next::Choice(choice) => choice,
                Next::Over(Some(winner)) => {
                    break self.features.set().score(winner, Side::Us as usize);
                }
                Next::Over(None) => return Vec::new(),
            };
            if let Some(stroke) = judge.hear(self.rules, &playout.state, choice) {
                self.add_luck(stroke);
            }
            playout.apply(self.rules, choice, &mut turn_end);
        };
        self.add_forecasts(&mut playout.players, |_, _| result);
        self.seats.map(|(_, episode)| Episode { result, ..episode }).into()
    }

    /// The US's chance in `state`, if the game is as good as decided.
    fn verdict(&self, state: &State, players: &mut [PlayPlanner]) -> Option<f32> {
        let [one, other] = Side::BOTH
            .map(|side| side.sign() * players[side as usize].evaluate(self.rules, state, side));
        let is_decided = one.min(other) > DECIDED || one.max(other) < -DECIDED;
        // The last turns decide themselves, and only their real results can teach the endgame.
        (is_decided && state.turn() + 1 < self.rules.turns())
            .then(|| (chance_of(one) + chance_of(other)) / 2.0)
    }

    /// Now and then, tries every event in the hand of the side to play, so that their estimates can learn.
    fn add_examples(&mut self, playout: &mut Playout<Rules, PlayPlanner>) {
        let (side, stream) = (playout.state.phasing(), &mut playout.streams[0]);
        if stream.below(EXAMPLES_EVERY) == 0 {
            let view = View::new(self.rules, &playout.state, side);
            let examples: Vec<Example> = playout.players[side as usize].examples(view, stream);
            self.seats[side as usize].1.estimates.extend(examples);
        }
    }

    /// A side's value does not move with the cards that its foe is dealt, so those are no luck of its episode.
    fn add_luck(&mut self, stroke: LuckSample) {
        for (side, (_, episode)) in Side::BOTH.into_iter().zip(&mut self.seats) {
            let luck = match stroke {
                LuckSample::Deal(to, _) if to != side => 0.0,
                LuckSample::Dice(luck) | LuckSample::Deal(_, luck) | LuckSample::Draw(luck) => luck,
            };
            episode.states.last_mut().into_iter().for_each(|step| step.luck += luck);
        }
        if let LuckSample::Dice(luck) = stroke {
            self.dice_luck += luck;
        }
    }

    fn add_state(&mut self, state: &State, players: &mut [PlayPlanner]) {
        let rules = self.rules;
        for (side, (tracker, episode)) in Side::BOTH.into_iter().zip(&mut self.seats) {
            let obs = Observation::between_rounds(rules, state, side);
            tracker.follow(rules, self.features, state.board(), &obs, &mut episode.swaps);
            let offset = self.linear.value(&obs) as f32 / LOGIT as f32;
            episode.states.push(Step {
                end: episode.swaps.len() as u32,
                offset,
                ..Step::default()
            });
        }
        self.add_forecasts(players, |player, side| {
            chance_of(side.sign() * player.evaluate(rules, state, side))
        });
    }

    /// For each event just played, records the value to the US that its trial predicted, and the US's chance as it is
    /// `found` now, less the luck of the dice.
    fn add_forecasts(
        &mut self,
        players: &mut [PlayPlanner],
        found: impl Fn(&mut PlayPlanner, Side) -> f32,
    ) {
        let plays = BySide::from_fn(|side| players[side as usize].played.take());
        let dice_luck = std::mem::take(&mut self.dice_luck);
        for (side, player) in Side::BOTH.into_iter().zip(players) {
            if let Some(play) = plays[side]
                && let Some(((card, is_headline), feature)) = play.event().zip(play.correction())
            {
                let missed = self.linear.weights[event_input(card, side, is_headline)];
                let foes = plays[side.foe()].map_or(0, |play| play.headline_gain());
                let promised = side.sign() * (play.promise() - foes) + missed;
                let forecast = (feature, promised, found(player, side) - dice_luck);
                self.seats[side as usize].1.forecasts.push(forecast);
            }
        }
    }
}
