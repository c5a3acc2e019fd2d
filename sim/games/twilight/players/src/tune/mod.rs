//! Fitting the network by self-play: it learns to predict who wins its own games, and so plays them better.
//!
//! Nothing but the results of games is fitted to. Learning goes on without a break; from time to time the
//! weights so far [challenge](challenge) the best yet, and only a winner is accepted.

mod challenge;
mod checkpoint;
mod gradient;
mod learner;
mod record;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use brink_kernel::{Stream, mix};
use brink_twilight::Rules;
use rayon::prelude::*;

pub use self::challenge::Challenge;
use self::learner::{Course, Learner};
use self::record::Record;
use crate::network::{LOGIT, Layout, Weights};
use crate::player::{Kind, Player};
use crate::standard::{Mind, Standard, Temper};

/// The games played by one set of weights, which make one batch to learn from.
const BATCH: u64 = 128;

/// The most batches in a stage. No game is kept from one stage to the next, so a checkpoint is small.
const STAGE: u64 = 160;

/// The steps taken while a batch is played: one on the batch before, and the rest on any of the last few.
const STEPS: usize = 3;
const RECENT: usize = 64;

/// Untrained weights play no game worth learning from, so `novice` plays the first batches.
const APPRENTICESHIP: u64 = 100;

/// The size of the first step: from nothing, and from fitted weights.
const RATES: [f32; 2] = [0.002, 0.0006];

/// Large steps soon add more noise than they learn, so the rate falls as the root of the batches beyond these.
const YOUTH: f32 = 800.0;

/// The most challenges in a fit, and the fewest batches between two.
const CHALLENGES: u64 = 6;
const INTERVAL: u64 = 400;

/// Wild enough to find out what the moves that it dislikes are worth.
const CURIOUS: Temper = Temper { noise: LOGIT / 25, taste: LOGIT / 64, whim: 24, ..Temper::STEADY };

/// What a fit is to do.
#[derive(Clone)]
pub struct Fit {
    /// The weights to start from, or `None` to start from nothing.
    pub start: Option<Weights>,
    /// The games to learn from, which are rounded up to whole batches.
    pub games: u64,
    /// Whether the learner plays the starting weights, held fixed, and not itself.
    pub against_start: bool,
    /// The seed. No study has the deals that follow from it.
    pub seed: u64,
}

impl Fit {
    /// A fit by self-play with these fields.
    pub fn new(start: Option<Weights>, games: u64, seed: u64) -> Fit {
        Fit { start, games, against_start: false, seed }
    }
}

/// A fit under way. It plays on rayon's threads, and its result does not depend on their number.
pub struct Tuner {
    fit: Fit,
    /// What all its luck follows from.
    key: u64,
    /// Each arm's rules, and its place among the `courses`. Arms with the same rows share one.
    arms: Vec<(Rules, usize)>,
    courses: Vec<Course>,
    learner: Learner,
    batches: u64,
    /// The weights last accepted, with their score in the challenge that they won.
    accepted: Option<(Weights, f64)>,
}

impl Tuner {
    /// A fit whose games are shared equally among `arms`.
    ///
    /// # Panics
    /// If there are no arms.
    pub fn new(arms: Vec<Rules>, mut fit: Fit) -> Tuner {
        assert!(!arms.is_empty(), "a fit needs rules to play by");
        fit.start = fit.start.map(|start| start.for_rules(&arms).with_priors_fixed(&arms));
        let start = fit.start.clone().unwrap_or_default();
        // A fit that follows another must not meet the same deals.
        let (mut learner, key) = (Learner::new(&start), mix(fit.seed) ^ start.digest());
        let mut courses: Vec<Course> = Vec::new();
        let enrol = |rules: Rules| {
            let layout = Layout::new(&rules);
            let known = courses.iter().position(|course| course.layout.is_like(&layout));
            let course = known.unwrap_or_else(|| {
                courses.push(learner.enrol(layout, fit.start.is_none()));
                courses.len() - 1
            });
            (rules, course)
        };
        let arms = arms.into_iter().map(enrol).collect();
        Tuner { fit, key, arms, courses, learner, batches: 0, accepted: None }
    }

    /// The games learned from so far, and in all.
    pub fn progress(&self) -> (u64, u64) {
        (self.batches * BATCH, self.all_batches() * BATCH)
    }

    /// The last weights to have won a challenge.
    pub fn accepted(&self) -> Option<&Weights> {
        self.accepted.as_ref().map(|(weights, _)| weights)
    }

    /// Plays and learns for about a minute, telling `played` of each batch's games. The stage may end in a
    /// challenge, and the last one does.
    pub fn stage(&mut self, mut played: impl FnMut(u64)) -> Option<Challenge> {
        let all = self.all_batches();
        let challenges = (all / INTERVAL).clamp(1, CHALLENGES);
        let due =
            (1..=challenges).map(|nth| all * nth / challenges).find(|&due| due > self.batches)?;
        let end = due.min(self.batches + STAGE.min(all.div_ceil(2)));
        let mut recent: Vec<(usize, Vec<Record>)> = Vec::new();
        while self.batches < end {
            let batch = self.play_and_learn(&recent);
            recent.truncate(RECENT - 1);
            recent.insert(0, batch);
            self.batches += 1;
            played(BATCH);
        }
        let rate = self.rate();
        self.learner.step(&self.courses[recent[0].0], &recent[0].1, rate);
        (end == due).then(|| self.challenge((all * BATCH / challenges / 50).clamp(50, 10_000)))
    }

    fn all_batches(&self) -> u64 {
        self.fit.games.div_ceil(BATCH)
    }

    fn rate(&self) -> f32 {
        let done = self.batches as f32 / self.all_batches() as f32;
        let age = (1.0 + self.batches as f32 / YOUTH).sqrt();
        RATES[usize::from(self.fit.start.is_some())] * (1.0 - 0.975 * done) / age
    }

    /// A seed for one purpose that no study can have, since theirs fit in 63 bits.
    fn seed(&self, purpose: u64) -> u64 {
        mix(self.key ^ purpose) | 1 << 63
    }

    /// `standard` with these weights, or `novice` where there are none.
    fn player(rules: &Rules, weights: Option<&Weights>) -> Player {
        match weights {
            Some(weights) => Player::standard(rules, weights),
            None => Player(Kind::Novice(crate::novice::Novice::new(rules))),
        }
    }

    /// Plays the next batch while learning from the `recent` ones, and gives it with its course.
    fn play_and_learn(&mut self, recent: &[(usize, Vec<Record>)]) -> (usize, Vec<Record>) {
        let (rules, course) = &self.arms[(self.batches % self.arms.len() as u64) as usize];
        let pupil = if self.fit.start.is_none() && self.batches < APPRENTICESHIP {
            Tuner::player(rules, None)
        } else {
            let mind = Mind::new(self.learner.network(&self.courses[*course], rules), rules);
            Player(Kind::Standard(Standard::new(Arc::new(mind), rules, CURIOUS).into()))
        };
        let fixed = self.fit.against_start.then(|| Tuner::player(rules, self.fit.start.as_ref()));
        let linear = self.learner.linear(&self.courses[*course], rules);
        let (seed, first, rate) = (self.seed(0), self.batches * BATCH, self.rate());
        let play = |deal: u64| {
            let (seat, mut players) = ((deal % 2) as usize, [pupil.clone(), pupil.clone()]);
            fixed.iter().for_each(|fixed| players[1 - seat] = fixed.clone());
            let layout = &self.courses[*course].layout;
            let records =
                record::play(rules, (layout, &linear), players, seed, deal).into_iter().flatten();
            let is_own = fixed.is_none();
            records
                .enumerate()
                .filter(move |&(side, _)| is_own || side == seat)
                .map(|(_, record)| record)
        };
        let learn = || {
            let stream = &mut Stream::new(seed ^ first);
            for step in 0..STEPS.min(recent.len()) {
                let (course, records) =
                    &recent[if step == 0 { 0 } else { stream.below(recent.len()) }];
                self.learner.step(&self.courses[*course], records, rate);
            }
        };
        let play = || (first..first + BATCH).into_par_iter().flat_map_iter(play).collect();
        (*course, rayon::join(learn, play).1)
    }
}
