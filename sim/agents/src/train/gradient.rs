//! How each row should change to predict a batch of games better, by TD(λ).
//!
//! This is the network again, in floating point. A row's gradient is the sum of its accumulator's over the states
//! in which it stood, so a state costs only as much as its changes.

use super::episode::Episode;
use crate::network::{ACCUMULATORS, Feature, LANES, LOGIT, ONE, OUTPUT, win_chance};

/// The values and then the gates of one row or factor, where 1 is a gate wide open.
pub(super) type Lanes = [f32; 2 * LANES];

pub(super) const ZEROS: Lanes = [0.0; _];

/// The activation penalty on a value, as a share of that on a gate. Without it, a value behind a shut gate could
/// grow until its sum wraps.
const VALUE_PENALTY: f32 = 0.02;

/// All is read before any is written, or the compiler would not use vectors.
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
    pub(super) rows: Vec<Lanes>,
    pub(super) slopes: Vec<Lanes>,
    sums: Vec<([Lanes; ACCUMULATORS], f32)>,
}

impl Gradient {
    /// Adds to `slopes` what `episode` teaches. Each state's target gives the next state's prediction the
    /// weight 1 - `lambda`, and that state's own target the rest. Each state also pulls every gate toward its
    /// range with the strength `penalty`, and every value toward zero more gently. The rows of the episode's output
    /// begin at `first_row`.
    #[inline(always)]
    pub(super) fn learn(&mut self, episode: &Episode, first_row: usize, lambda: f32, penalty: f32) {
        let swaps = |state: usize| {
            let from = state.checked_sub(1).map_or(0, |last| episode.states[last].0);
            let swaps = &episode.swaps[from as usize..episode.states[state].0 as usize];
            swaps.iter().map(|&(accumulator, old, new): &(u8, Feature, Feature)| {
                (
                    usize::from(accumulator),
                    first_row + usize::from(old),
                    first_row + usize::from(new),
                )
            })
        };
        let mut sums = [ZEROS; ACCUMULATORS];
        self.sums.clear();
        for state in 0..episode.states.len() {
            for (accumulator, old, new) in swaps(state) {
                add(&mut sums[accumulator], -1.0, &self.rows[old]);
                add(&mut sums[accumulator], 1.0, &self.rows[new]);
            }
            self.sums.push((sums, win_chance(logits(&sums) + episode.states[state].1)));
        }
        let (mut target, mut later) = (episode.result, [ZEROS; ACCUMULATORS]);
        for (state, (sums, predicted)) in self.sums.iter().enumerate().rev() {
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

        for &(row, promised, found) in &episode.forecasts {
            let [promised, found] = [promised, found].map(|value| value as f32 / LOGIT as f32);
            let row = first_row + usize::from(row);
            self.slopes[row][0] += win_chance(found) - win_chance(promised + self.rows[row][0]);
        }
    }
}

/// A factor as the players use it.
pub(super) fn round(lanes: &Lanes) -> [i16; 2 * LANES] {
    lanes.map(|lane| (lane * ONE as f32).round() as i16)
}

#[cfg(test)]
mod tests {
    use brink_kernel::Stream;

    use super::*;

    const ROWS: usize = 12;

    /// The sum over the states of the log of the chance that they give to a win.
    fn log_likelihood(episode: &Episode, rows: &[Lanes]) -> f64 {
        let (mut sums, mut from, mut total) = ([[0.0; 2 * LANES]; ACCUMULATORS], 0, 0.0);
        for &(end, _) in &episode.states {
            for &(at, old, new) in &episode.swaps[from..end as usize] {
                for (lane, sum) in sums[usize::from(at)].iter_mut().enumerate() {
                    *sum += f64::from(rows[usize::from(new)][lane])
                        - f64::from(rows[usize::from(old)][lane]);
                }
            }
            let gated = sums
                .iter()
                .flat_map(|sum| (0..LANES).map(|at| sum[at] * sum[LANES + at].clamp(0.0, 1.0)));
            total -= (-gated.sum::<f64>() / 16.0).exp().ln_1p();
            from = end as usize;
        }
        total
    }

    #[test]
    fn the_slopes_are_those_of_the_log_likelihood_of_the_result() {
        let (mut stream, mut active) = (Stream::new(1), [0; 2 * ACCUMULATORS]);
        let mut episode = Episode { result: 1.0, ..Episode::default() };
        for _ in 0..40 {
            for _ in 0..3 {
                let (slot, new) = (stream.below(active.len()), stream.below(ROWS) as Feature);
                episode.swaps.push((
                    slot as u8 / 2,
                    std::mem::replace(&mut active[slot], new),
                    new,
                ));
            }
            episode.states.push((episode.swaps.len() as u32, 0.0));
        }
        let mut rows = vec![ZEROS; ROWS];
        rows[1..].as_flattened_mut().fill_with(|| stream.below(100) as f32 / 100.0 - 0.3033);
        // The episode is of a second output, whose rows follow the first's.
        let both = [vec![ZEROS; ROWS], rows.clone()].concat();
        let mut gradient = Gradient { rows: both, slopes: vec![ZEROS; 2 * ROWS], sums: Vec::new() };
        // With λ at 1, every state's target is the result.
        gradient.learn(&episode, ROWS, 1.0, 0.0);

        let mut steep = 0;
        for (row, lane) in (1..ROWS).flat_map(|row| (0..2 * LANES).map(move |lane| (row, lane))) {
            let mut moved = rows.clone();
            moved[row][lane] += 1e-4;
            let slope = (log_likelihood(&episode, &moved) - log_likelihood(&episode, &rows)) / 1e-4;
            let found = f64::from(gradient.slopes[ROWS + row][lane]);
            assert!((slope - found).abs() < 1e-3 + slope.abs() / 20.0, "{slope} {found}");
            steep += usize::from(slope.abs() > 0.05);
        }
        assert!(steep >= 50 && gradient.slopes[..ROWS] == [ZEROS; ROWS]);
    }

    #[test]
    fn a_gate_that_has_drifted_shut_is_pulled_back() {
        let episode = Episode {
            swaps: vec![(0, 0, 1)],
            states: vec![(1, 0.0)],
            result: 0.5,
            ..Episode::default()
        };
        let mut gradient =
            Gradient { rows: vec![ZEROS; 2], slopes: vec![ZEROS; 2], sums: Vec::new() };
        gradient.rows[1][LANES..][..3].copy_from_slice(&[-2.0, 0.5, 4.0]);
        gradient.learn(&episode, 0, 1.0, 0.25);
        assert_eq!(gradient.slopes[1][LANES..][..3], [0.5, 0.0, -0.75]);
    }
}
