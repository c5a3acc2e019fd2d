//! How long a plan will take, from a short timed sample of its games.
//!
//! The players decide a game's cost far more than the rules do, so each seating gets a share of the time
//! and spreads it over its arms. Every core plays, since cores that share a processor slow each other.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use brink_kernel::Adaptation;
use brink_study::{Arm, Pilot, Plan};

/// The time for the whole sample. It is overrun only to give every seating one game.
const BUDGET: Duration = Duration::from_millis(500);

/// The budget of the pilot that is timed.
const PILOT_SAMPLE: u64 = 400;

/// A prime above the most arms: steps of this size visit every arm, and neighbours far apart in time.
const STRIDE: u64 = 1_000_003;

/// The seconds that `plan` should take on this many cores, or else how a game of the sample failed.
pub(crate) fn seconds_to_play(plan: &Plan, cores: usize) -> Result<f64, String> {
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
        work += sample.seconds_a_game(cores)? * games as f64;
    }
    let pilot_games: u64 = pilots.iter().map(|pilot| pilot.likely_games()).sum();
    let adapting = pilots.first().map_or(0.0, |pilot| seconds_a_pilot_game(pilot, plan.seed));
    Ok(work / plan.games().min(cores as u64) as f64 + adapting * pilot_games as f64)
}

/// A pilot has players of its own, so the arms say nothing of its speed. This times a short one on every core.
fn seconds_a_pilot_game(pilot: &Pilot, seed: u64) -> f64 {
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
    fn seconds_a_game(&self, cores: usize) -> Result<f64, String> {
        let tallies = thread::scope(|scope| {
            // A thread that the system refuses only makes the sample smaller.
            let start = |_| thread::Builder::new().spawn_scoped(scope, || self.play()).ok();
            let others: Vec<_> = (1..cores).filter_map(start).collect();
            let mut tallies = vec![self.play()];
            tallies.extend(others.into_iter().filter_map(|other| other.join().ok()));
            tallies.into_iter().collect::<Result<Vec<_>, _>>()
        })?;
        let (games, times): (Vec<u64>, Vec<Duration>) = tallies.into_iter().unzip();
        Ok(times.iter().sum::<Duration>().as_secs_f64() / games.iter().sum::<u64>().max(1) as f64)
    }

    /// One thread's games, and the time that they took.
    fn play(&self) -> Result<(u64, Duration), String> {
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
            // Playing no deals sets the table, which a run does once and so must not be timed.
            arm.runner.play(self.seed, 0..0);
            let begun = Instant::now();
            if let Some(Err(failure)) = arm.runner.play(self.seed, deal..deal + 1).pop() {
                return Err(format!(
                    "deal {deal} of `{}` failed in the sample: {failure}",
                    arm.name
                ));
            }
            playing += begun.elapsed();
            played += 1;
        }
        Ok((played, playing))
    }
}
