//! How each row should change to predict a batch of games better, by TD(λ).
//!
//! This repeats the network's forward pass in floating point. A row's gradient is the sum of its accumulator's
//! gradients over the states in which its feature was active, so each state costs only as much as the features that
//! changed.

use super::episode::Episode;
use crate::network::{ACCUMULATORS, Feature, LANES, LOGIT, MAX_ERROR, ONE, OUTPUT, win_chance};

/// The values and then the gates of one row or factor, where 1 is a gate wide open.
pub(super) type Lanes = [f32; 2 * LANES];

pub(super) const ZEROS: Lanes = [0.0; _];

/// The activation penalty on a value, as a share of that on a gate. Without it, a value behind a shut gate could
/// grow until its sum wraps.
const VALUE_PENALTY: f32 = 0.02;

/// Adds `scale` × `lanes` to `sum`. It works on copies, since the compiler would not vectorize it otherwise.
#[inline(always)]
pub(super) fn add(sum: &mut Lanes, scale: f32, lanes: &Lanes) {
    let mut total = *sum;
    total.iter_mut().zip(*lanes).for_each(|(sum, lane)| *sum += scale * lane);
    *sum = total;
}

#[inline(always)]
fn logits(sums: &[Lanes; ACCUMULATORS]) -> f32 {
    let mut lanes = [0.0; LANES];
    for sum in sums {
        for lane in 0..LANES {
            lanes[lane] += sum[lane] * sum[LANES + lane].clamp(0.0, 1.0);
        }
    }
    lanes.iter().sum::<f32>() / OUTPUT as f32
}

#[derive(Default)]
pub(super) struct Gradient {
    /// Each feature's weights, in floating point.
    pub(super) rows: Vec<Lanes>,
    /// The gradient for each of `rows`.
    pub(super) slopes: Vec<Lanes>,
    /// For each state of the current episode, its accumulators and its predicted chance of winning.
    pub(super) sums: Vec<([Lanes; ACCUMULATORS], f32)>,
}

impl Gradient {
    /// Adds the gradient of `episode` to `slopes`. A state's target is (1 - `lambda`) × the next state's prediction,
    /// plus `lambda` × the next state's target, less the luck between them. Each state also pulls every gate toward the
    /// range 0 to 1 with the strength `penalty`, and every value toward zero more gently. The rows of the episode's
    /// output begin at `first_row`.
    #[inline(always)]
    pub(super) fn learn(&mut self, episode: &Episode, first_row: usize, lambda: f32, penalty: f32) {
        let row = |feature: Feature| first_row + usize::from(feature);
        let swaps = |state: usize| {
            let from = state.checked_sub(1).map_or(0, |last| episode.states[last].end);
            let swaps = &episode.swaps[from as usize..episode.states[state].end as usize];
            swaps
                .iter()
                .map(|&(accumulator, old, new)| (usize::from(accumulator), row(old), row(new)))
        };
        let mut sums = [ZEROS; ACCUMULATORS];
        self.sums.clear();
        for state in 0..episode.states.len() {
            for (accumulator, old, new) in swaps(state) {
                add(&mut sums[accumulator], -1.0, &self.rows[old]);
                add(&mut sums[accumulator], 1.0, &self.rows[new]);
            }
            self.sums.push((sums, win_chance(logits(&sums) + episode.states[state].offset)));
        }
        let (mut target, mut later) = (episode.result, [ZEROS; ACCUMULATORS]);
        for (state, (sums, predicted)) in self.sums.iter().enumerate().rev() {
            target -= episode.states[state].luck + episode.states[state].windfall * predicted;
            let error = (target - predicted) / OUTPUT as f32;
            for (later, sum) in later.iter_mut().zip(sums) {
                let (mut slopes, mut pull) = (ZEROS, ZEROS);
                for lane in 0..LANES {
                    let (value, gate) = (sum[lane], sum[LANES + lane]);
                    slopes[lane] = gate.clamp(0.0, 1.0);
                    (pull[lane], pull[LANES + lane]) =
                        (-VALUE_PENALTY * value, slopes[lane] - gate);
                    slopes[LANES + lane] = if slopes[lane] == gate { value } else { 0.0 };
                }
                add(later, error, &slopes);
                add(later, penalty, &pull);
            }
            for (accumulator, old, new) in swaps(state) {
                add(&mut self.slopes[old], -1.0, &later[accumulator]);
                add(&mut self.slopes[new], 1.0, &later[accumulator]);
            }

            target = lambda * target + (1.0 - lambda) * predicted;
        }

        for &(feature, promised, found) in &episode.forecasts {
            let (row, promised) = (row(feature), promised as f32 / LOGIT as f32);
            self.slopes[row][0] += found - win_chance(promised + self.rows[row][0]);
        }
        for (feature, gates, found) in &episode.estimates {
            let (row, gates) = (row(*feature), gates.0.map(|gate| f32::from(gate) / ONE as f32));
            let estimate = self.rows[row].iter().zip(gates).map(|(weight, gate)| weight * gate);
            let error = *found as f32 / LOGIT as f32 - estimate.sum::<f32>() / OUTPUT as f32;
            let most = MAX_ERROR as f32 / LOGIT as f32;
            let error = error.clamp(-most, most);
            add(&mut self.slopes[row], error, &gates);
            self.slopes[row + 1][0] += error.abs() - most - self.rows[row + 1][0];
        }
    }
}

/// Quantizes a factor to the integers that the players use.
pub(super) fn round(lanes: &Lanes) -> [i16; 2 * LANES] {
    lanes.map(|lane| (lane * ONE as f32).round() as i16)
}
