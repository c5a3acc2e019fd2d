//! The terms being fitted, and the Adam steps that move them.

use std::collections::BTreeMap;
use std::sync::Arc;

use brink_kernel::{Stream, name_key};
use brink_twilight::Rules;

use super::gradient::{Gradient, Lanes, ZEROS, add, round};
use super::record::Record;
use brink_kernel::simd_dispatch;

use crate::network::{LANES, Layout, Linear, Network, ONE, WHOLE, Weights};

/// How much of a state's target comes from beyond the next state. Games are so noisy that 0.4 to 0.7 learn
/// clearly faster than 0.9.
const LAMBDA: f32 = 0.55;

/// A gate that is shut or wide open has no slope, so most would drift out of range and never learn again.
const TETHER: f32 = 2e-5;

/// What Adam keeps of its momentum and its variance at each step.
const KEEP: (f32, f32) = (0.9, 0.998);

/// Slopes smaller than this move a term less than a full step, so that rare terms stay modest.
const EPSILON: f32 = 0.01;
const DECAY: f32 = 0.01;

/// The steps over which the rate rises from nothing, and about those that a term's average covers.
const WARM_UP: f32 = 50.0;
const AVERAGED: f32 = 200.0;

#[derive(Clone)]
pub(super) struct Term {
    pub(super) now: Lanes,
    /// A running average of `now`. It is the steadier, and is what plays.
    pub(super) average: Lanes,
    pub(super) momentum: Lanes,
    pub(super) variance: Lanes,
}

/// A layout, with the place of each of its terms among the learner's.
pub(super) struct Course {
    pub(super) layout: Arc<Layout>,
    terms: Vec<usize>,
}

pub(super) struct Learner {
    pub(super) names: BTreeMap<String, usize>,
    pub(super) terms: Vec<Term>,
    pub(super) steps: u64,
    /// The linear layer's weights, which stay as they were at the start.
    fixed: Weights,
    gradient: Gradient,
    slopes: Vec<Lanes>,
}

impl Learner {
    pub(super) fn new(start: &Weights) -> Learner {
        let mut learner = Learner {
            names: BTreeMap::new(),
            terms: Vec::new(),
            steps: 0,
            fixed: start.clone(),
            gradient: Gradient::default(),
            slopes: Vec::new(),
        };
        for (name, term) in start.terms.iter() {
            learner.insert(name, term.map(|number| f32::from(number) / ONE as f32));
        }
        learner
    }

    fn insert(&mut self, name: &str, now: Lanes) -> usize {
        self.names.insert(name.to_owned(), self.terms.len());
        self.terms.push(Term { now, average: now, momentum: ZEROS, variance: ZEROS });
        self.slopes.push(ZEROS);

        self.terms.len() - 1
    }

    /// Takes on the terms of `layout`. With `scatter`, new ones start at random where lanes must be told apart.
    pub(super) fn enrol(&mut self, layout: Layout, scatter: bool) -> Course {
        let place = |name: &String| match self.names.get(name) {
            Some(&place) => place,
            None => self.insert(name, if scatter { first_guess(name) } else { ZEROS }),
        };
        Course { terms: layout.names().iter().map(place).collect(), layout: layout.into() }
    }

    pub(super) fn network(&self, course: &Course, rules: &Rules) -> Network {
        let terms: Vec<_> =
            course.terms.iter().map(|&term| round(&self.terms[term].average)).collect();
        Network::of_terms(self.linear(course, rules), course.layout.clone(), &terms)
    }

    pub(super) fn linear(&self, course: &Course, rules: &Rules) -> Linear {
        Linear::new(rules, &course.layout.keys, &self.fixed)
    }

    pub(super) fn weights(&self) -> Weights {
        let terms =
            self.names.iter().map(|(name, &term)| (name.clone(), round(&self.terms[term].average)));
        self.with_terms(terms.filter(|(_, term)| term.iter().any(|&number| number != 0)).collect())
    }

    /// Weights that have these terms in the network.
    pub(super) fn with_terms(&self, terms: BTreeMap<String, [i16; 2 * LANES]>) -> Weights {
        let mut weights = self.fixed.clone();
        weights.terms = Arc::new(terms);
        weights
    }

    /// Takes one step of this size toward predicting `records`.
    pub(super) fn step(&mut self, course: &Course, records: &[Record], rate: f32) {
        simd_dispatch(
            #[inline(always)]
            || {
                self.find_slopes(course, records);
                self.adam(rate);
            },
        );
    }

    #[inline(always)]
    fn find_slopes(&mut self, course: &Course, records: &[Record]) {
        let (gradient, layout) = (&mut self.gradient, &course.layout);
        let mut used = vec![false; layout.rows().len()];
        for record in records {
            record.swaps.iter().for_each(|&(_, _, new)| used[usize::from(new)] = true);
            record.forecasts.iter().for_each(|&(row, ..)| used[usize::from(row)] = true);
        }
        let used = || used.iter().enumerate().filter(|&(_, &used)| used).map(|(row, _)| row);
        let parts = |row: usize| {
            let parts = layout.terms(row).iter();
            parts.map(|&(term, share)| {
                (course.terms[term as usize], f32::from(share) / WHOLE as f32)
            })
        };
        gradient.rows.resize(layout.rows().len(), ZEROS);
        gradient.slopes.resize(layout.rows().len(), ZEROS);
        for row in used() {
            (gradient.rows[row], gradient.slopes[row]) = (ZEROS, ZEROS);
            parts(row).for_each(|(term, share)| {
                add(&mut gradient.rows[row], share, &self.terms[term].now)
            });
        }

        for record in records {
            gradient.learn(record, LAMBDA, TETHER);
        }
        for row in used() {
            parts(row).for_each(|(term, share)| {
                add(&mut self.slopes[term], share, &gradient.slopes[row])
            });
        }
    }

    #[inline(always)]
    fn adam(&mut self, rate: f32) {
        self.steps += 1;
        let ((b1, b2), steps) = (KEEP, self.steps as f32);
        let rate = rate * (steps / WARM_UP).min(1.0);
        let unbias = 1.0 / (1.0 - power(b2, self.steps));
        let follow = (1.0 / AVERAGED).max(8.0 / (steps + 7.0));
        for (stored, slopes) in self.terms.iter_mut().zip(&mut self.slopes) {
            let mut term = stored.clone();
            for (lane, slope) in std::mem::replace(slopes, ZEROS).into_iter().enumerate() {
                // The tiny constants keep unused terms from decaying into slow, subnormal numbers.
                term.momentum[lane] = b1 * term.momentum[lane] + (1.0 - b1) * slope + 1e-20;
                term.variance[lane] = b2 * term.variance[lane] + (1.0 - b2) * slope * slope + 1e-20;
                let step = term.momentum[lane] / ((term.variance[lane] * unbias).sqrt() + EPSILON);
                term.now[lane] += rate * (step - DECAY * term.now[lane]);
                term.average[lane] += follow * (term.now[lane] - term.average[lane]);
            }
            *stored = term;
        }
    }
}

/// By squaring, since `powi` and `powf` may differ from one system to another.
fn power(base: f32, exponent: u64) -> f32 {
    match exponent {
        0 => 1.0,
        _ => power(base * base, exponent / 2) * if exponent % 2 == 1 { base } else { 1.0 },
    }
}

/// Lanes that start alike would stay alike, so the gates are scattered by the commonest terms.
fn first_guess(name: &str) -> Lanes {
    let (mut stream, mut lanes) = (Stream::new(name_key(name)), ZEROS);
    let mut scatter = |width: f32| width * (stream.below(2001) as f32 / 1000.0 - 1.0);
    let is_shared = ["region/", "battleground/", "tracks/", "hand/", "vp/", "fatal/"]
        .iter()
        .any(|kind| name.starts_with(kind));
    if ["region/always", "tracks/always", "hand/always"].contains(&name) {
        lanes[LANES..].fill_with(|| 0.4 + scatter(0.4));
    } else if is_shared && !name.contains(':') {
        lanes[LANES..].fill_with(|| scatter(0.1));
    }
    lanes
}
