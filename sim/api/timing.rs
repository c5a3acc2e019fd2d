//! How long a plan will take, from a short timed sample of its games.
//!
//! The players decide a game's cost far more than the rules do, so each seating gets a share of the time
//! and spreads it over its arms. Every core plays, since cores that share a processor slow each other.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use brink_kernel::Adaptation;
use brink_study::{Arm, Pilot, Plan};

use super::Error;

/// The time for the whole sample. It is overrun only to give every seating one game.
const BUDGET: Duration = Duration::from_millis(500);

/// The budget of the pilot that is timed.
const PILOT_SAMPLE: u64 = 400;

/// A prime larger than any number of arms. Steps of this size visit every arm, in a scattered order.
const STRIDE: u64 = 1_000_003;

/// The seconds that `plan` should take on rayon's threads. It is an error if a game of the sample fails.
pub(super) fn seconds_to_play(plan: &Plan) -> Result<f64, Error> {
    // What a player has learned hardly changes its speed, so the sample need not wait for the pilots.
    let pilots = plan.pilots();
    pilots.iter().for_each(|pilot| pilot.set_outcome(Adaptation::default()));
    let mut seatings: BTreeMap<&str, Vec<&Arm>> = BTreeMap::new();
    for arm in &plan.arms {
        seatings.entry(&arm.players).or_default().push(arm);
    }
    let share = BUDGET / seatings.len().max(1) as u32;
    let mut work = 0.0;
    for arms in seatings.values() {
        let games = arms.iter().map(|arm| arm.games).sum();
        let sample = Sample { arms, games, seed: plan.seed, share, next: AtomicU64::new(0) };
        work += sample.seconds_per_game()? * games as f64;
    }
    let pilot_games: u64 = pilots.iter().map(|pilot| pilot.likely_games()).sum();
    let adapting = pilots.first().map_or(0.0, |pilot| seconds_per_pilot_game(pilot, plan.seed));
    Ok(work / plan.games().min(rayon::current_num_threads() as u64) as f64
        + adapting * pilot_games as f64)
}

/// A pilot has players of its own, so the arms say nothing of its speed. This times a short one on every core.
fn seconds_per_pilot_game(pilot: &Pilot, seed: u64) -> f64 {
    let begun = Instant::now();
    let games = pilot.sample(seed, PILOT_SAMPLE);
    begun.elapsed().as_secs_f64() / games.max(1) as f64
}

/// Some of the games of one seating.
struct Sample<'a> {
    arms: &'a [&'a Arm],
    games: u64,
    seed: u64,
    share: Duration,
    next: AtomicU64,
}

impl Sample<'_> {
    fn seconds_per_game(&self) -> Result<f64, Error> {
        let threads =
            rayon::broadcast(|_| self.play()).into_iter().collect::<Result<Vec<_>, _>>()?;
        let (games, times): (Vec<u64>, Vec<Duration>) = threads.into_iter().unzip();
        Ok(times.iter().sum::<Duration>().as_secs_f64() / games.iter().sum::<u64>().max(1) as f64)
    }

    /// One thread's games, and the time that they took.
    fn play(&self) -> Result<(u64, Duration), Error> {
        let (start, arms, mut played) = (Instant::now(), self.arms.len() as u64, 0);
        let mut playing = Duration::ZERO;
        while played == 0 || start.elapsed() < self.share {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            if index >= self.games {
                break;
            }
            let arm = self.arms[(index % arms * STRIDE % arms) as usize];
            // Deals differ in length more than arms do, so the sample takes as many as it can.
            let deal = index % arm.games;
            // Playing no deals builds the arm's players. A run does that only once, so it is not timed.
            arm.runner.play(self.seed, 0..0);
            let begun = Instant::now();
            if let Some(Err(failure)) = arm.runner.play(self.seed, deal..deal + 1).pop() {
                let game = format!("deal {deal} of `{}`", arm.name);
                return Err(Error::failed(format!("{game} failed in the sample: {failure}")));
            }
            playing += begun.elapsed();
            played += 1;
        }
        Ok((played, playing))
    }
}
