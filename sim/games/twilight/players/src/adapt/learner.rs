//! Fitting the weights of a few cards, or a few of the network's factors, by self-play.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use brink_agents::network::{Features, LOGIT, Weights};
use brink_agents::train::{Budget, ChosenFactors, Lstd};
use brink_twilight::{CardSet, Rules};
use rayon::prelude::*;

use super::trace::{INTERCEPTS, InputMap, explore};
use crate::network::{CardHabit, INPUTS, Linear, Model, Subject, TwilightFeatures, groups};

/// An adaptation is stored as *terms*, which are named lists of weights. A term with this prefix raises a factor of the
/// network, and the rest belong to the linear layer.
pub(super) const NETWORK: &str = "network/";

/// The games between two updates: at first, and at most. Early weights are far off, and soon replaced.
const BATCHES: (u64, u64) = (128, 512);

/// At each update, the weight of all earlier games is multiplied by this.
const KEPT: f64 = 0.8;

/// The priors' precisions (1 / variance). A lasting effect may decide the game, so its prior is weak. A factor of the
/// network is nearly right already, so its prior is strong.
const EFFECT_PRECISION: f64 = 0.5;
const CARD_PRECISION: f64 = 2.0;
const FACTOR_PRECISION: f64 = 10.0;

pub(super) struct Learner<'a> {
    rules: &'a Rules,
    /// The weights of each fit, which all get the same terms.
    start: Vec<Weights>,
    features: Arc<TwilightFeatures>,
    cards: CardSet,
    chosen: ChosenFactors,
    /// The name of each list of weights, and where it lies among the solver's.
    names: Vec<(String, Range<usize>)>,
    input_map: InputMap,
    solver: Lstd,
    seed: u64,
    deals: u64,
}

impl<'a> Learner<'a> {
    /// Starts from the fits in `start`, to fit the weights of `cards` and the network's `factors`. The prior of a weight
    /// is its mean over the fits.
    pub(super) fn new(
        rules: &'a Rules,
        start: Vec<Weights>,
        cards: CardSet,
        factors: &[String],
        seed: u64,
    ) -> Learner<'a> {
        let features = Arc::new(TwilightFeatures::new(rules));
        let linear =
            Vec::from_iter(start.iter().map(|fit| Linear::new(rules, &features.keys, fit)));
        let (mut names, mut priors) = (Vec::<(String, _)>::new(), Vec::new());
        let mut input_map = vec![Vec::new(); INPUTS + factors.len()];
        let mut connect = |name: String, inputs: Range<usize>, precision: f64| {
            // Copies of one card share their weights.
            let known = names.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
                let first = INTERCEPTS + priors.len();
                names.push((name, first..first + inputs.len()));
                let weight = |input: usize| {
                    let each = linear.iter().filter_map(|fit| fit.weights.get(input));
                    each.copied().map(f64::from).sum::<f64>() / linear.len() as f64
                };
                priors.extend(
                    inputs.clone().map(|input| (weight(input) / f64::from(LOGIT), precision)),
                );
                names.len() - 1
            });
            inputs
                .zip(names[known].1.clone())
                .for_each(|(input, at)| input_map[input].push((at as u32, 1.0)));
        };
        for group in cards.iter().flat_map(|card| groups(rules, features.keys.of(card), card)) {
            let is_effect = matches!(group.subject, Subject::Effect(_) | Subject::Bars);
            connect(
                group.name,
                group.inputs,
                if is_effect { EFFECT_PRECISION } else { CARD_PRECISION },
            );
        }
        for (input, factor) in (INPUTS..).zip(factors) {
            connect(format!("{NETWORK}{factor}"), input..input + 1, FACTOR_PRECISION);
        }
        let (chosen, solver) =
            (ChosenFactors::new(features.set(), factors), Lstd::new(INTERCEPTS, priors));
        Learner { rules, start, features, cards, chosen, names, input_map, solver, seed, deals: 0 }
    }

    /// Plays by `habit` from now on, and gives the term under which that is stored.
    pub(super) fn adopt(&mut self, habit: CardHabit) -> (String, Vec<i32>) {
        let (name, flags) = habit.term(self.rules, self.features.keys.of(habit.card));
        for fit in &mut self.start {
            Arc::make_mut(&mut fit.linear).insert(name.clone(), flags.clone());
        }
        (name, flags)
    }

    /// The current weights, in the form that an `Adaptation` stores.
    pub(super) fn terms(&self) -> BTreeMap<String, Vec<i32>> {
        let numbers = |range: Range<usize>| range.map(|at| self.solver.weight(at)).collect();
        self.names.iter().map(|(name, range)| (name.clone(), numbers(range.clone()))).collect()
    }

    /// The model of each fit, with the current weights.
    pub(super) fn models(&self) -> Vec<Arc<Model>> {
        let terms = self.terms();
        let model = |fit: &Weights| {
            let weights = with_terms(fit.clone(), &terms);
            let mut model = Model::with_features(self.rules, &self.features, &weights);
            model.linear.include(self.rules, self.cards);
            Arc::new(model)
        };
        self.start.par_iter().map(model).collect()
    }

    /// Learns from this many more games.
    pub(super) fn learn(&mut self, games: u64, budget: &mut Budget) {
        let end = self.deals + games.min(budget.left());
        while self.deals < end {
            let batch = self.deals.clamp(BATCHES.0, BATCHES.1).min(end - self.deals);
            let deals = self.deals..self.deals + batch;
            let models = self.models();
            let traces = explore(
                self.rules,
                &models,
                self.cards,
                (&self.chosen, &self.input_map),
                self.seed,
                deals,
            );
            self.solver.learn(&traces, KEPT);
            self.deals += batch;
            budget.spend(batch);
        }
    }
}

/// `weights`, with these terms of an adaptation.
pub(super) fn with_terms(mut weights: Weights, terms: &BTreeMap<String, Vec<i32>>) -> Weights {
    for (name, numbers) in terms {
        match name.strip_prefix(NETWORK) {
            Some(name) => weights.raise(name, numbers.first().copied().unwrap_or(0)),
            None => drop(Arc::make_mut(&mut weights.linear).insert(name.clone(), numbers.clone())),
        }
    }
    weights
}
