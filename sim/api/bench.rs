//! Measures each policy's speed on one thread, in a unit that can be compared between machines.
//!
//! That unit, the yardstick, is the time of one random draw. The yardstick and the policies take turns in time
//! slices of equal length, and each gets its median, so a busy or throttled machine slows them all alike.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use brink_kernel::ArmRunner;
use rand_core::RngCore;
use rand_pcg::Pcg64;
use serde::Serialize;

use super::signature::{SEED, self_play, signature};
use super::{Catalog, Error};

const SLICES: usize = 25;
const SLICE: Duration = Duration::from_millis(40);

/// A game's speed and signature.
#[derive(Debug, Serialize)]
pub struct Measurements<'a> {
    /// The game's id.
    pub game: &'a str,
    /// A hash of fixed games, which changes when play does.
    pub signature: String,
    /// The nanoseconds that one random draw takes.
    pub yardstick_ns: f64,
    /// The speed of each policy against itself.
    pub players: BTreeMap<&'a str, Speed>,
}

/// One policy's speed. A cost in draws is a time divided by the yardstick.
#[derive(Debug, Serialize)]
#[expect(missing_docs, reason = "each field is named by its unit")]
pub struct Speed {
    pub games_per_second: f64,
    pub rounds_per_second: f64,
    pub draws_per_game: f64,
    pub draws_per_round: f64,
}

/// Times every policy of `game`, or else of the first game, and takes the engine's signature.
pub fn bench<'a>(catalog: Catalog<'a>, game: Option<&str>) -> Result<Measurements<'a>, Error> {
    let plugin = catalog.game(game)?;
    let (game, rounds) = (plugin.description(), plugin.benchmark().rounds_column);
    let rounds_column = game.columns.iter().position(|column| column.id == rounds);
    let rounds_column = rounds_column
        .ok_or_else(|| Error::failed(format!("{} has no column `{rounds}`", game.name)))?;
    let timer = |runner| Timer { runner, rounds_column, games: 0, rounds: 0, slices: Vec::new() };
    let policies: Vec<_> = (0..plugin.policies().len()).collect();
    let mut timers: Vec<_> = self_play(plugin, "", &policies)?.into_iter().map(timer).collect();

    let mut yardsticks = Vec::new();
    for _ in 0..SLICES {
        yardsticks.push(time_yardstick());
        timers.iter_mut().try_for_each(Timer::time_slice)?;
    }
    let yardstick = median(yardsticks);
    let speeds = timers.into_iter().map(|timer| timer.speed(yardstick));
    Ok(Measurements {
        game: &game.id,
        signature: signature(plugin)?,
        yardstick_ns: yardstick * 1e9,
        players: plugin.policies().into_iter().zip(speeds).collect(),
    })
}

/// The seconds that one `Pcg64::next_u64` takes in a summing loop.
fn time_yardstick() -> f64 {
    const DRAWS: u32 = 100_000;
    let mut generator = Pcg64::new(black_box(1), black_box(1));
    let (start, mut loops) = (Instant::now(), 0);
    while start.elapsed() < SLICE {
        black_box((0..DRAWS).fold(0u64, |sum, _| sum.wrapping_add(generator.next_u64())));
        loops += 1;
    }
    start.elapsed().as_secs_f64() / (f64::from(loops) * f64::from(DRAWS))
}

/// One policy's games so far.
struct Timer {
    runner: Box<dyn ArmRunner>,
    rounds_column: usize,
    games: u64,
    rounds: i64,
    /// For each time slice, the mean seconds per game.
    slices: Vec<f64>,
}

impl Timer {
    /// Plays games for one time slice. No deal is played twice, so the CPU's branch predictor cannot learn the games.
    fn time_slice(&mut self) -> Result<(), Error> {
        let (start, first) = (Instant::now(), self.games);
        while start.elapsed() < SLICE {
            // As in a run, a call plays as many games as should fill the time. At first that is not known, so calls grow.
            let fitting = self.slices.last().map(|game| (SLICE.as_secs_f64() / game) as u64);
            let deals = self.games..self.games + 1 + fitting.unwrap_or((self.games - first) / 8);
            self.games = deals.end;
            for result in self.runner.play(SEED, deals) {
                self.rounds +=
                    i64::from(result.map_err(Error::failed)?.columns[self.rounds_column]);
            }
        }
        self.slices.push(start.elapsed().as_secs_f64() / (self.games - first) as f64);
        Ok(())
    }

    fn speed(self, yardstick: f64) -> Speed {
        let game = median(self.slices);
        let round = game * self.games as f64 / self.rounds as f64;
        Speed {
            games_per_second: 1.0 / game,
            rounds_per_second: 1.0 / round,
            draws_per_game: game / yardstick,
            draws_per_round: round / yardstick,
        }
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
