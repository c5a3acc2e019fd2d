//! Values are the log-odds of winning, in fixed point. Gains add as log-odds, and dice are averaged as probabilities.

/// A value of one logit: odds of e to 1.
pub const LOGIT: i32 = 4096;

/// The value of having won. No evaluation comes near it.
pub const WIN: i32 = 256 * LOGIT;

/// A probability of 1, in fixed point.
const CERTAIN: i64 = 1 << 40;
const STEP: i32 = LOGIT / 16;

/// The probability of losing when ahead by 0, 1, 2… `STEP`s. At 16 logits it is taken to be 0.
const LOSS_PROBABILITY: [i64; 257] = {
    // e^(-1/16), out of `CERTAIN`.
    const RATIO: i128 = 1_032_895_585_848;
    let (mut table, mut odds, mut step) = ([0; 257], CERTAIN as i128, 0);
    while step < 256 {
        table[step] = (odds * CERTAIN as i128 / (odds + CERTAIN as i128)) as i64;
        (odds, step) = (odds * RATIO / CERTAIN as i128, step + 1);
    }
    table
};

fn chance(value: i32) -> i64 {
    let (step, within) = ((value.abs() / STEP) as usize, i64::from(value.abs() % STEP));
    let upset = match LOSS_PROBABILITY.get(step..step + 2) {
        Some(&[near, far]) => near + (far - near) * within / i64::from(STEP),
        _ => 0,
    };
    if value > 0 { CERTAIN - upset } else { upset }
}

/// The chance of winning at this many logits. It comes from the table, so every CPU gets the same.
pub fn win_chance(logits: f32) -> f32 {
    chance((logits.clamp(-32.0, 32.0) * LOGIT as f32) as i32) as f32 / CERTAIN as f32
}

/// The chance of winning at this `value` of the network.
pub fn chance_of(value: i32) -> f32 {
    win_chance(value as f32 / LOGIT as f32)
}

fn value_of(chance: i64) -> i32 {
    let upset = chance.min(CERTAIN - chance);
    let step = LOSS_PROBABILITY[1..256].partition_point(|&far| far >= upset);
    let (near, far) = (LOSS_PROBABILITY[step], LOSS_PROBABILITY[step + 1]);
    let lead = step as i32 * STEP + ((near - upset) * i64::from(STEP) / (near - far)) as i32;
    if chance > upset { lead } else { -lead }
}

/// The value of a finished game with this score, from 0 to 1.
pub(crate) fn value_of_score(score: f32) -> i32 {
    match score {
        ..=0.0 => -WIN,
        1.0.. => WIN,
        _ => value_of((score * CERTAIN as f32) as i64),
    }
}

/// Averages random outcomes, added one at a time. The result is the log-odds of their mean win probability.
pub struct Mean {
    weight: i64,
    values: i64,
    chances: i64,
    lost: i64,
    range: (i32, i32),
}

impl Mean {
    /// No outcomes yet.
    pub const NONE: Mean =
        Mean { weight: 0, values: 0, chances: 0, lost: 0, range: (i32::MAX, i32::MIN) };

    /// The mean of these outcomes, each a weight (such as the number of die faces that give it) and a value.
    pub fn of(outcomes: impl IntoIterator<Item = (usize, i32)>) -> i32 {
        let mut mean = Mean::NONE;
        outcomes.into_iter().for_each(|(ways, value)| mean.add(ways, value));
        mean.value()
    }

    /// Adds an outcome that can come about in this many `ways`.
    #[inline]
    pub fn add(&mut self, ways: usize, value: i32) {
        if ways > 0 {
            self.weight += ways as i64;
            self.values += ways as i64 * i64::from(value);
            self.lost += ways as i64 * i64::from(value == -WIN);
            self.chances += ways as i64 * chance(value);
            self.range = (self.range.0.min(value), self.range.1.max(value));
        }
    }

    /// The share of the outcomes that lose at once, out of `whole`.
    pub fn share_lost(&self, whole: usize) -> usize {
        (self.lost * whole as i64 / self.weight.max(1)) as usize
    }

    /// The value of the whole gamble. With no outcomes it is 0.
    #[inline]
    pub fn value(&self) -> i32 {
        let (least, most) = self.range;
        if self.weight == 0 {
            0
        } else if most - least >= LOGIT / 8 && least <= 12 * LOGIT && most >= -12 * LOGIT {
            value_of(self.chances / self.weight)
        } else if most - least < WIN / 2 {
            // The outcomes are too close or too lopsided for the probability table, so average the log-odds. This also
            // keeps a certain win at `WIN`.
            (self.values / self.weight) as i32
        } else if least > 0 {
            least + LOGIT
        } else {
            most - LOGIT
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean(outcomes: &[(usize, f64)]) -> f64 {
        let mut mean = Mean::NONE;
        for &(ways, logits) in outcomes {
            mean.add(ways, (logits * f64::from(LOGIT)) as i32);
        }
        f64::from(mean.value()) / f64::from(LOGIT)
    }

    #[test]
    fn a_gamble_is_worth_the_log_odds_of_its_mean_chance() {
        let chance = |logits: f64| 1.0 / (1.0 + (-logits).exp());
        for (one, other) in [(0.0, 1.0), (-3.0, 2.5), (6.0, -256.0), (-1.0, 256.0), (7.0, 9.0)] {
            let both = (5.0 * chance(one) + chance(other)) / 6.0;
            let expected = (both / (1.0 - both)).ln();
            assert!((mean(&[(5, one), (1, other)]) - expected).abs() < 0.003, "{one} {other}");
        }
        assert_eq!(mean(&[(1, 256.0), (2, 256.0)]), 256.0);
    }

    #[test]
    fn a_chance_of_a_third_is_odds_of_one_to_two() {
        let two_to_one = (2_f64.ln() * f64::from(LOGIT)) as i32;
        assert!((value_of_score(1.0 / 3.0) + two_to_one).abs() < 4);
    }
}
