//! The balance between equal players, from real games between unequal ones.
//!
//! The model is Bradley and Terry's, with a term for the side and one for the handicap:
//!
//! ```text
//! log odds that the first side wins = side + slope × handicap + its player's rating − the other's
//! ```
//!
//! It is fitted twice. If the stronger player mostly takes one side, shrinking the ratings would credit part of their
//! strength to that side. So the terms come from a fit with no shrinking, whose bias from having so many ratings is taken
//! out by Firth's correction. The ratings then come from a fit with those terms held, and are shrunk toward the mean by as
//! much as the games show that they should be.
//!
//! Newton's steps are solved by conjugate gradients, so that time and memory grow only in proportion to the games.

use std::array::from_fn;

use statrs::function::logistic::logistic;

use crate::interval::{ALPHA, Interval, critical_value};
use crate::ratings::ELO;

/// The terms that all games share: the side, the slope, and a shift where the handicap is unknown.
const TERMS: usize = 3;

/// The variance of the priors of a term, and of a rating that is not shrunk, in squared logits. They only keep a figure
/// finite where the games say nothing of it.
const TERM_VARIANCE: f64 = 10.0;
const UNSHRUNK_VARIANCE: f64 = 200.0;

/// A first guess at the variance of the ratings, which counts as this many players whose ratings are known.
const USUAL_VARIANCE: f64 = 0.5;
const USUAL_WEIGHT: f64 = 2.0;

/// Firth's correction moves as the fit does, so a whole step would overshoot.
const DAMPING: f64 = 0.7;

const MOST_STEPS: usize = 60;
const MOST_GRADIENTS: usize = 200;

/// One real game.
#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    /// The index of the first side's player, and of the second's.
    pub players: [usize; 2],
    /// The handicap, positive for the first side, if it is known.
    pub handicap: Option<f64>,
    /// What the first side scored: 1, ½ or 0.
    pub score: f64,
}

/// The model, fitted to a league's games.
#[derive(Clone, Debug)]
pub struct LeagueFit {
    mean_handicap: f64,
    /// The share of the games that give no handicap.
    unknown_share: f64,
    terms: [f64; TERMS],
    covariance: [[f64; TERMS]; TERMS],
    has_slope: bool,
    /// Each player's rating in Elo points, where the league's mean is 0.
    pub ratings: Vec<Interval>,
}

impl LeagueFit {
    /// Fits the `games` of this many `players`. There is no fit without games.
    ///
    /// ```
    /// # use brink_stats::{LeagueFit, Pairing};
    /// // The stronger player wins three games in four on either side, and takes the first side nine times in ten.
    /// let game = |at: usize| {
    ///     let (has_first, wins) = (at % 10 > 0, at / 10 % 4 > 0);
    ///     Pairing { players: if has_first { [0, 1] } else { [1, 0] }, handicap: None, score: f64::from(has_first == wins) }
    /// };
    /// let fit = LeagueFit::new(&Vec::from_iter((0..4000).map(game)), 2).unwrap();
    /// assert!((fit.between_equals(None).estimate - 0.5).abs() < 0.005, "the raw score is 70%");
    /// ```
    pub fn new(games: &[Pairing], players: usize) -> Option<LeagueFit> {
        games.first()?;
        let known = || games.iter().filter_map(|game| game.handicap);
        let mean_handicap = known().sum::<f64>() / known().count().max(1) as f64;
        let unknown_share = 1.0 - known().count() as f64 / games.len() as f64;
        let row = |&Pairing { players, handicap, score }: &Pairing| {
            let (ahead, unknown) =
                (handicap.map_or(0.0, |own| own - mean_handicap), f64::from(handicap.is_none()));
            Row { players, inputs: [1.0, ahead, unknown - unknown_share], offset: 0.0, score }
        };
        let model = Model::fitted(games.iter().map(row).collect(), players, false);
        let terms: [f64; TERMS] = from_fn(|term| model.means[term]);
        let covariance = from_fn(|term| {
            let column = model.covariances(term);
            from_fn(|other| column[other])
        });
        let held = |row: Row| Row { offset: dot(&row.inputs, &terms), inputs: [0.0; TERMS], ..row };
        let shrunk = Model::fitted(model.rows.into_iter().map(held).collect(), players, true);
        let rating =
            |(&mean, &variance): (&f64, &f64)| normal(mean, variance).map(|logits| ELO * logits);
        Some(LeagueFit {
            mean_handicap,
            unknown_share,
            terms,
            covariance,
            has_slope: known().any(|handicap| (handicap - mean_handicap).abs() > 1e-9),
            ratings: shrunk.means[TERMS..].iter().zip(&shrunk.variances).map(rating).collect(),
        })
    }

    /// The first side's score between equal players, at this `handicap` or else over all the league's games.
    pub fn between_equals(&self, handicap: Option<f64>) -> Interval {
        let inputs = handicap.map_or([1.0, 0.0, 0.0], |handicap| self.inputs_at(handicap));
        normal(dot(&inputs, &self.terms), self.covariance_of(inputs, inputs)).map(logistic)
    }

    /// What each term is multiplied by in a game that is known to have had this `handicap`.
    fn inputs_at(&self, handicap: f64) -> [f64; TERMS] {
        [1.0, handicap - self.mean_handicap, -self.unknown_share]
    }

    /// The covariance of two weighted sums of the terms.
    fn covariance_of(&self, one: [f64; TERMS], other: [f64; TERMS]) -> f64 {
        dot(&one, &self.covariance.map(|row| dot(&row, &other)))
    }

    /// The handicap at which equal players score alike, if more of it surely helps. The interval is Fieller's.
    pub fn fair_handicap(&self) -> Option<Interval> {
        let (at_mean, one_more) = (self.inputs_at(self.mean_handicap), [0.0, 1.0, 0.0]);
        let [side, slope] = [at_mean, one_more].map(|inputs| dot(&inputs, &self.terms));
        let [of_side, shared, of_slope] =
            [(at_mean, at_mean), (at_mean, one_more), (one_more, one_more)]
                .map(|(one, other)| self.covariance_of(one, other));
        let z2 = critical_value(ALPHA).powi(2);
        let (a, b, c) =
            (slope * slope - z2 * of_slope, side * slope - z2 * shared, side * side - z2 * of_side);
        (self.has_slope && slope > 0.0 && a > 0.0).then(|| {
            let reach = (b * b - a * c).max(0.0).sqrt();
            Interval::around(-side / slope, (-b - reach) / a, (-b + reach) / a)
                .map(|ahead| ahead + self.mean_handicap)
        })
    }
}

struct Row {
    players: [usize; 2],
    inputs: [f64; TERMS],
    /// What the terms that are held add to its log odds.
    offset: f64,
    score: f64,
}

impl Row {
    /// What `values` add to its log odds, where they are the terms and then the players.
    fn logit(&self, values: &[f64]) -> f64 {
        dot(&self.inputs, values) + values[TERMS + self.players[0]]
            - values[TERMS + self.players[1]]
    }

    fn add_to(&self, sums: &mut [f64], size: f64) {
        self.inputs.iter().zip(&mut *sums).for_each(|(input, sum)| *sum += size * input);
        sums[TERMS + self.players[0]] += size;
        sums[TERMS + self.players[1]] -= size;
    }
}

/// A logistic regression with an effect for each player.
struct Model {
    rows: Vec<Row>,
    /// The terms, and then each player's effect.
    means: Vec<f64>,
    /// The variance of each player's effect, given the others'.
    variances: Vec<f64>,
    /// Whether the effects are shrunk, and the variance of their prior.
    is_shrunk: bool,
    spread: f64,
    /// The curvature of each row's likelihood, and the diagonal of the whole.
    weights: Vec<f64>,
    diagonal: Vec<f64>,
}

impl Model {
    fn fitted(rows: Vec<Row>, players: usize, is_shrunk: bool) -> Model {
        let (means, variances, weights) =
            (vec![0.0; TERMS + players], vec![0.0; players], vec![0.0; rows.len()]);
        let spread = if is_shrunk { USUAL_VARIANCE } else { UNSHRUNK_VARIANCE };
        let mut model =
            Model { rows, diagonal: means.clone(), means, variances, is_shrunk, spread, weights };
        // The first call only finds the variances, which Firth's correction needs.
        model.linearise();
        for _ in 0..MOST_STEPS {
            let gradient = model.linearise();
            let step = model.solve(&gradient);
            let longest = step.iter().fold(0.0_f64, |most, of| most.max(of.abs()));
            model
                .means
                .iter_mut()
                .zip(&step)
                .for_each(|(mean, step)| *mean += DAMPING * step / longest.max(1.0));
            if is_shrunk {
                // MacKay's update: the effects' squares, over the number of effects that the games have settled.
                let squares = dot(&model.means[TERMS..], &model.means[TERMS..]);
                let settled: f64 =
                    model.variances.iter().map(|variance| 1.0 - variance / model.spread).sum();
                model.spread = (squares + USUAL_WEIGHT * USUAL_VARIANCE) / (settled + USUAL_WEIGHT);
            }
            if longest < 1e-3 {
                break;
            }
        }
        model.linearise();
        model
    }

    /// The covariance of one `term` with each term and each player's effect.
    fn covariances(&self, term: usize) -> Vec<f64> {
        self.solve(&Vec::from_iter((0..self.means.len()).map(|at| f64::from(at == term))))
    }

    fn prior_precision(&self, at: usize) -> f64 {
        1.0 / if at < TERMS { TERM_VARIANCE } else { self.spread }
    }

    /// Works out the curvature where the means now are, and gives the gradient there.
    fn linearise(&mut self) -> Vec<f64> {
        self.diagonal = (0..self.means.len()).map(|at| self.prior_precision(at)).collect();
        let mut gradient = Vec::from_iter(
            self.means.iter().zip(&self.diagonal).map(|(mean, precision)| -mean * precision),
        );
        for (row, weight) in self.rows.iter().zip(&mut self.weights) {
            let chance = logistic(row.offset + row.logit(&self.means));
            *weight = chance * (1.0 - chance);
            // Firth's correction adds to each game a drawn one, weighted by how far the game can move its own fit.
            let variance: f64 = row.players.iter().map(|&player| self.variances[player]).sum();
            let leverage = if self.is_shrunk { 0.0 } else { (*weight * variance).min(1.0) };
            row.add_to(&mut gradient, row.score - chance + leverage * (0.5 - chance));
            row.inputs
                .iter()
                .zip(&mut self.diagonal)
                .for_each(|(input, sum)| *sum += *weight * input * input);
            row.players.iter().for_each(|&player| self.diagonal[TERMS + player] += *weight);
        }
        self.variances = self.diagonal[TERMS..].iter().map(|curvature| curvature.recip()).collect();
        gradient
    }

    /// The vector that the curvature turns into `target`, by conjugate gradients with Jacobi's preconditioner.
    fn solve(&self, target: &[f64]) -> Vec<f64> {
        let scaled = |of: &[f64]| {
            Vec::from_iter(of.iter().zip(&self.diagonal).map(|(value, scale)| value / scale))
        };
        let (mut solution, mut residual, mut direction) =
            (vec![0.0; target.len()], target.to_vec(), scaled(target));
        let mut size = dot(&residual, &direction);
        let enough = 1e-8 * size;
        for _ in 0..MOST_GRADIENTS {
            if size <= enough {
                break;
            }
            let mut product = Vec::from_iter(
                direction.iter().enumerate().map(|(at, value)| value * self.prior_precision(at)),
            );
            self.rows
                .iter()
                .zip(&self.weights)
                .for_each(|(row, weight)| row.add_to(&mut product, weight * row.logit(&direction)));
            let alpha = size / dot(&direction, &product);
            solution.iter_mut().zip(&direction).for_each(|(value, step)| *value += alpha * step);
            residual.iter_mut().zip(&product).for_each(|(value, step)| *value -= alpha * step);
            let next = scaled(&residual);
            let beta = dot(&residual, &next) / size;
            direction.iter_mut().zip(&next).for_each(|(value, next)| *value = next + beta * *value);
            size *= beta;
        }
        solution
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn normal(estimate: f64, variance: f64) -> Interval {
    let reach = critical_value(ALPHA) * variance.sqrt();
    Interval { estimate, low: estimate - reach, high: estimate + reach }
}
