//! Fitting the weights of a few cards, or a few of the network's terms, by self-play.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use brink_twilight::{Card, CardSet, Rules};
use rayon::prelude::*;

use super::game::{Game, unless_it_fails};
use super::solver::Solver;
use super::trace::{self, TURNS, Trace, Wiring};
use super::{Budget, NETWORK};
use crate::network::{
    ChosenTerms, INPUTS, LOGIT, Layout, Linear, Network, Subject, Weights, groups, raised,
};
use crate::standard::{Mind, Standard, Temper};

/// The games between two updates: at first, and at most. Early weights are far off, and soon replaced.
const BATCHES: (u64, u64) = (128, 512);

/// What the games so far count for at each update.
const KEPT: f64 = 0.8;

/// How strongly a weight is pulled toward where it started: 1 over the square of how far it is likely to move, in
/// logits. An effect may decide the game, where a term of the network is nearly right already.
pub(super) const PULL_ON_TURN: f64 = 1.0;
const PULL_ON_EFFECT: f64 = 0.5;
const PULL_ON_CARD: f64 = 2.0;
const PULL_ON_TERM: f64 = 10.0;

pub(super) struct Learner<'a> {
    rules: &'a Rules,
    start: Weights,
    layout: Arc<Layout>,
    cards: CardSet,
    chosen: ChosenTerms,
    /// The name of each list of weights, and where it lies among the solver's.
    names: Vec<(String, Range<usize>)>,
    wiring: Wiring,
    solver: Solver,
    seed: u64,
    deals: u64,
}

impl<'a> Learner<'a> {
    /// Starts from `start`, to fit the weights of `cards` and the network's `terms`.
    pub(super) fn new(
        rules: &'a Rules,
        start: &Weights,
        cards: CardSet,
        terms: &[String],
        seed: u64,
    ) -> Learner<'a> {
        let layout = Arc::new(Layout::new(rules));
        let linear = Linear::new(rules, &layout.keys, start);
        let (mut names, mut priors) = (Vec::<(String, _)>::new(), vec![(0.0, PULL_ON_TURN); TURNS]);
        let mut wiring = vec![Vec::new(); INPUTS + terms.len()];
        let mut connect = |name: String, inputs: Range<usize>, pull: f64| {
            // Copies of one card share their weights.
            let known = names.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
                names.push((name, priors.len()..priors.len() + inputs.len()));
                let weight =
                    |input: usize| f64::from(linear.weights.get(input).copied().unwrap_or(0));
                priors.extend(inputs.clone().map(|input| (weight(input) / f64::from(LOGIT), pull)));
                names.len() - 1
            });
            inputs
                .zip(names[known].1.clone())
                .for_each(|(input, at)| wiring[input].push((at as u32, 1.0)));
        };
        for group in cards.iter().flat_map(|card| groups(rules, layout.keys.of(card), card)) {
            let is_effect = matches!(group.subject, Subject::Effect(_));
            connect(
                group.name,
                group.inputs,
                if is_effect { PULL_ON_EFFECT } else { PULL_ON_CARD },
            );
        }
        for (input, term) in (INPUTS..).zip(terms) {
            connect(format!("{NETWORK}{term}"), input..input + 1, PULL_ON_TERM);
        }
        let (chosen, solver) = (ChosenTerms::new(&layout, terms), Solver::new(priors));
        Learner {
            rules,
            start: start.clone(),
            layout,
            cards,
            chosen,
            names,
            wiring,
            solver,
            seed,
            deals: 0,
        }
    }

    pub(super) fn key(&self, card: Card) -> &str {
        self.layout.keys.of(card)
    }

    /// The weights as they stand, as an adaptation keeps them.
    pub(super) fn terms(&self) -> BTreeMap<String, Vec<i32>> {
        let numbers =
            |range: Range<usize>| self.solver.weights[range].iter().map(|&of| fixed(of)).collect();
        self.names.iter().map(|(name, range)| (name.clone(), numbers(range.clone()))).collect()
    }

    /// A player's mind with those weights.
    pub(super) fn mind(&self) -> Arc<Mind> {
        let mut weights = self.start.clone();
        for (name, numbers) in self.terms() {
            match name.strip_prefix(NETWORK) {
                Some(name) => {
                    let term = raised(self.start.term(name), numbers[0]);
                    Arc::make_mut(&mut weights.terms).insert(name.to_owned(), term);
                }
                None => drop(Arc::make_mut(&mut weights.linear).insert(name, numbers)),
            }
        }
        let mut network = Network::with_layout(self.rules, self.layout.clone(), &weights);
        network.linear.include(self.rules, self.cards);
        Arc::new(Mind::new(network, self.rules))
    }

    /// Learns from this many more games.
    pub(super) fn learn(&mut self, games: u64, budget: &mut Budget) {
        let end = self.deals + games.min(budget.left());
        while self.deals < end {
            let batch = self.deals.clamp(BATCHES.0, BATCHES.1).min(end - self.deals);
            let deals = self.deals..self.deals + batch;
            let mind = self.mind();
            let traces = explore(
                self.rules,
                &mind,
                self.cards,
                (&self.chosen, &self.wiring),
                self.seed,
                deals,
            );
            self.solver.learn(&traces, &as_played(&self.solver), KEPT);
            self.deals += batch;
            budget.spend(batch);
        }
    }
}

/// A weight in the evaluation's units.
pub(super) fn fixed(logits: f64) -> i32 {
    (logits.clamp(-16.0, 16.0) * f64::from(LOGIT)) as i32
}

/// The weights that a player gets: none of the turns', and the rest rounded.
pub(super) fn as_played(solver: &Solver) -> Vec<f64> {
    let rounded = solver.weights[TURNS..].iter().map(|&of| f64::from(fixed(of)) / f64::from(LOGIT));
    std::iter::repeat_n(0.0, TURNS).chain(rounded).collect()
}

/// Plays these deals with both sides exploring `cards`, and gives the traces in order.
pub(super) fn explore(
    rules: &Rules,
    mind: &Arc<Mind>,
    cards: CardSet,
    (chosen, wiring): (&ChosenTerms, &Wiring),
    seed: u64,
    deals: Range<u64>,
) -> Vec<Trace> {
    let player = Standard::new(mind.clone(), rules, Temper { explores: cards, ..Temper::STEADY });
    let play = |deal: u64| {
        let game = Game::new(rules, [player.clone(), player.clone()], seed, deal);
        unless_it_fails(|| trace::record(rules, game, &mind.network, chosen, wiring))
    };
    deals.into_par_iter().flat_map_iter(|deal| play(deal).into_iter().flatten()).collect()
}
