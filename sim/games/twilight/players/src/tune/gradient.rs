//! How each row should change to predict a batch of games better, by TD(λ).
//!
//! This is the network again, in floating point. A row's gradient is the sum of its block's over the states
//! in which it stood, so a state costs only as much as its changes.

use super::record::Record;
use crate::network::{BLOCKS, LANES, LOGIT, ONE, OUTPUT, Row, win_chance};

/// The values and then the gates of one row or term, where 1 is a gate wide open.
pub(super) type Lanes = [f32; 2 * LANES];

pub(super) const ZEROS: Lanes = [0.0; _];

/// The pull on a value, beside that on a gate. Behind a shut gate, one could otherwise grow until its sum wraps.
const VALUE_TETHER: f32 = 0.02;

/// All is read before any is written, or the compiler would not use vectors.
#[inline(always)]
pub(super) fn add(sum: &mut Lanes, scale: f32, lanes: &Lanes) {
    let mut total = *sum;
    total.iter_mut().zip(*lanes).for_each(|(sum, lane)| *sum += scale * lane);
    *sum = total;
}

#[inline(always)]
fn logits(sums: &[Lanes; BLOCKS]) -> f32 {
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
    pub(super) rows: Vec<Lanes>,
    pub(super) slopes: Vec<Lanes>,
    sums: Vec<([Lanes; BLOCKS], f32)>,
}

impl Gradient {
    /// Adds to `slopes` what `record` teaches. Each state's target gives the next state's prediction the
    /// weight 1 - `lambda`, and that state's own target the rest. Each state also pulls every gate toward its
    /// range with the strength `tether`, and every value toward zero more gently.
    #[inline(always)]
    pub(super) fn learn(&mut self, record: &Record, lambda: f32, tether: f32) {
        let swaps = |state: usize| {
            let from = state.checked_sub(1).map_or(0, |last| record.states[last]);
            let swaps = &record.swaps[from as usize..record.states[state] as usize];
            swaps.iter().map(|&(block, old, new): &(u8, Row, Row)| {
                (usize::from(block), usize::from(old), usize::from(new))
            })
        };
        let mut sums = [ZEROS; BLOCKS];
        self.sums.clear();
        for state in 0..record.states.len() {
            for (block, old, new) in swaps(state) {
                add(&mut sums[block], -1.0, &self.rows[old]);
                add(&mut sums[block], 1.0, &self.rows[new]);
            }
            self.sums.push((sums, win_chance(logits(&sums) + record.linear[state])));
        }
        let (mut target, mut later) = (record.result, [ZEROS; BLOCKS]);
        for (state, (sums, predicted)) in self.sums.iter().enumerate().rev() {
            let error = (target - predicted) / OUTPUT as f32;
            for (later, sum) in later.iter_mut().zip(sums) {
                let (mut slopes, mut pull) = (ZEROS, ZEROS);
                for lane in 0..LANES {
                    let (value, gate) = (sum[lane], sum[LANES + lane]);
                    slopes[lane] = gate.clamp(0.0, 1.0);
                    (pull[lane], pull[LANES + lane]) = (-VALUE_TETHER * value, slopes[lane] - gate);
                    slopes[LANES + lane] = if slopes[lane] == gate { value } else { 0.0 };
                }
                add(later, error, &slopes);
                add(later, tether, &pull);
            }
            for (block, old, new) in swaps(state) {
                add(&mut self.slopes[old], -1.0, &later[block]);
                add(&mut self.slopes[new], 1.0, &later[block]);
            }

            target = lambda * target + (1.0 - lambda) * predicted;
        }

        for &(row, promised, found) in &record.forecasts {
            let [promised, found] = [promised, found].map(|value| value as f32 / LOGIT as f32);
            let row = usize::from(row);
            self.slopes[row][0] += win_chance(found) - win_chance(promised + self.rows[row][0]);
        }
    }
}

/// A term as the players use it.
pub(super) fn round(lanes: &Lanes) -> [i16; 2 * LANES] {
    lanes.map(|lane| (lane * ONE as f32).round() as i16)
}
