//! Playing a pilot's games, and keeping what each side saw of them between action rounds.

use std::ops::Range;
use std::sync::Arc;

use brink_agents::network::{Features, LOGIT};
use brink_agents::train::{ChosenFactors, PredictedValue, Slopes, Trace, UNIT, catch_panic};
use brink_agents::{Next, Playout};
use brink_kernel::{Observer, of_deal};
use brink_twilight::{CardSet, Decision, GameEvent, Rules, Side, State};
use rayon::prelude::*;

use crate::network::{FeatureTracker, INPUTS, Model, Observation, event_input};
use crate::planner::{Exploration, Play, PlayPlanner};

/// For each input, the solver's weights that it feeds, each with a multiplier. The linear layer's inputs come first,
/// and the network's chosen factors after them.
pub(super) type InputMap = Vec<Vec<(u32, f32)>>;

/// The solver has one intercept (a bias weight) for each tenth of the game.
pub(super) const INTERCEPTS: usize = 10;

/// Plays these deals by `models` in turn, with both sides exploring `cards`, and gives the traces in order.
pub(super) fn explore(
    rules: &Rules,
    models: &[Arc<Model>],
    cards: CardSet,
    (chosen, input_map): (&ChosenFactors, &InputMap),
    seed: u64,
    deals: Range<u64>,
) -> Vec<Trace> {
    let exploration = Exploration { cards, ..Exploration::STEADY };
    let player = |model: &Arc<Model>| PlayPlanner::new(model.clone(), rules, exploration);
    let players: Vec<_> = models.iter().map(player).collect();
    let play = |deal: u64| {
        let (model, player) = (of_deal(models, deal), of_deal(&players, deal));
        let seats = [(); 2].map(|()| {
            let mut slopes = Slopes::new(&model.network, 0, chosen);
            (FeatureTracker::new(rules, &model.features, &mut slopes), slopes, Trace::default())
        });
        let recorder = TraceRecorder { model, input_map, seats, has_explored: false };
        catch_panic(|| recorder.record(rules, Playout::new(rules, |_| player.clone(), seed, deal)))
    };
    deals.into_par_iter().flat_map_iter(|deal| play(deal).into_iter().flatten()).collect()
}

struct TraceRecorder<'a> {
    model: &'a Model,
    input_map: &'a InputMap,
    seats: [(FeatureTracker, Slopes<'a>, Trace); 2],
    has_explored: bool,
}

impl TraceRecorder<'_> {
    fn record(
        mut self,
        rules: &Rules,
        mut playout: Playout<Rules, PlayPlanner>,
    ) -> Option<[Trace; 2]> {
        let winner = loop {
            let decision = playout.state.decision();
            if matches!(decision, Decision::Round(_)) {
                self.add_state(rules, &playout.state);
            }
            let choice = match playout.choose(rules) {
                Next::Choice(choice) => choice,
                Next::Over(winner) => break winner?,
            };
            if let Decision::Headline(side) | Decision::Round(side) = decision
                && let Some(play) = playout.players[side as usize].played
            {
                self.add_play(side, play);
            }
            if let Decision::Option(side, _) = decision
                && std::mem::take(&mut playout.players[side as usize].has_explored_option)
            {
                self.has_explored = true;
                self.seats.iter_mut().for_each(|(.., trace)| trace.drop_open_forecasts());
            }
            playout.apply(rules, choice, &mut self);
        };
        let result = self.model.features.set().score(winner, Side::Us as usize);
        self.seats.iter_mut().for_each(|(.., trace)| trace.result = result);
        Some(self.seats.map(|(.., trace)| trace))
    }

    fn add_state(&mut self, rules: &Rules, state: &State) {
        let follows_exploration = std::mem::take(&mut self.has_explored);
        for (side, (tracker, slopes, trace)) in Side::BOTH.into_iter().zip(&mut self.seats) {
            let obs = Observation::between_rounds(rules, state, side);
            tracker.follow(rules, &self.model.features, state.board(), &obs, slopes);
            trace.add_input(((state.turn() - 1) * INTERCEPTS as i32 / rules.turns()) as u32, 1.0);
            let mut add = |input: usize, size: i32| {
                for &(weight, multiplier) in self.input_map[input].iter().filter(|_| size != 0) {
                    trace.add_input(weight, multiplier * size as f32 / UNIT as f32);
                }
            };
            self.model.linear.inputs(&obs, &mut add);
            (INPUTS..).zip(slopes.slopes()).for_each(|(input, slope)| add(input, slope));
            let value = slopes.value() + self.model.linear.value(&obs);
            trace.end_state(value as f32 / LOGIT as f32, follows_exploration);
        }
    }

    fn add_play(&mut self, side: Side, play: Play) {
        self.has_explored |= play.is_exploring;
        let Some(((card, is_headline), feature)) = play.event().zip(play.correction()) else {
            return;
        };
        let input = event_input(card, side, is_headline);
        let corrections = self.model.network.correction(feature) + self.model.linear.weights[input];
        let expected = (side.sign() * play.promise() + corrections) as f32 / LOGIT as f32;
        let weights = self.input_map[input].clone();
        if !weights.is_empty() {
            self.seats[side as usize].2.add_forecast(PredictedValue { expected, weights });
        }
    }
}

impl Observer<Rules> for TraceRecorder<'_> {
    fn saw(&mut self, rules: &Rules, state: &State, game_event: GameEvent) {
        if game_event == GameEvent::TurnEnds {
            self.add_state(rules, state);
        }
    }
}
