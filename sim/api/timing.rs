//! How long a plan will take, from a short timed sample of its games.
//!
//! The players decide a game's cost far more than the rules do, so each seating gets a share of the time
//! and spreads it over its arms. Every core plays, since cores that share a processor slow each other.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use brink_kernel::Adaptation;
use brink_study::{Plan, PlannedArm};

use super::Error;

/// The time for the whole sample. It is overrun only to give every seating one game.
const BUDGET: Duration = Duration::from_millis(500);

/// The most games in the short pilot that is played for timing.
const PILOT_SAMPLE: u64 = 400;

/// A prime larger than any number of arms. Steps of this size visit every arm, in a scattered order.
const STRIDE: u64 = 1_000_003;

/// The seconds that `plan` should take on rayon's threads. It is an error if a game of the sample fails.
pub(super) fn seconds_to_play(plan: &Plan) -> Result<f64, Error> {
    // What a player has learned hardly changes its speed, so the sample need not wait for the pilots.
    let pilots = plan.pilots();
    pilots.iter().for_each(|pilot| pilot.set_outcome(Adaptation::default()));
    let mut seatings: BTreeMap<&str, Vec<&PlannedArm>> = BTreeMap::new();
    for arm in &plan.arms {
        seatings.entry(&arm.record.players).or_default().push(arm);
    }
    let (share, seed) = (BUDGET / seatings.len().max(1) as u32, plan.study.seed);
    let threads = plan.games().min(rayon::current_num_threads() as u64);
    let mut seconds = 0.0;
    for arms in seatings.values() {
        seconds += thread_seconds(arms, seed, share)? / threads as f64;
    }
    // A pilot has players of its own, so the arms say nothing of its speed. This times a short one on every core.
    if let Some(pilot) = pilots.first() {
        let (begun, games) = (Instant::now(), pilot.sample(seed, PILOT_SAMPLE).max(1));
        let all: u64 = pilots.iter().map(|pilot| pilot.likely_games).sum();
        seconds += begun.elapsed().as_secs_f64() * all as f64 / games as f64;
    }
    Ok(seconds)
}

/// The seconds that one thread would take for all the games of `arms`, from a sample that lasts for `share`.
fn thread_seconds(arms: &[&PlannedArm], seed: u64, share: Duration) -> Result<f64, Error> {
    let (games, count): (u64, _) =
        (arms.iter().map(|arm| arm.record.games).sum(), arms.len() as u64);
    let next = AtomicU64::new(0);
    let threads = rayon::broadcast(|_| {
        let (start, mut times) = (Instant::now(), Vec::new());
        while times.is_empty() || start.elapsed() < share {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= games {
                break;
            }
            let PlannedArm { runner, record, extras, .. } =
                arms[(index % count * STRIDE % count) as usize];
            // Deals differ in length more than arms do, so the sample takes as many as it can.
            let deal = index % record.games;
            // Playing no deals builds the arm's players. A run does that only once, so it is not timed.
            runner.play(seed, 0..0);
            let begun = Instant::now();
            if let Some(Err(failure)) = runner.play_with(seed, deal..deal + 1, *extras).0.pop() {
                let game = format!("deal {deal} of `{}`", record.arm);
                return Err(Error::failed(format!("{game} failed in the sample: {failure}")));
            }
            times.push(begun.elapsed().as_secs_f64());
        }
        Ok(times)
    });
    let times = threads.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
    Ok(times.iter().sum::<f64>() / times.len() as f64 * games as f64)
}
