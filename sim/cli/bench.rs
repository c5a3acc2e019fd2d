//! `brink bench`: each policy's speed on one thread, in a unit that carries from machine to machine.
//!
//! The yardstick and the policies take turns in slices of equal length, and each gets its median. A busy
//! or throttled machine then slows them alike, and a passing disturbance changes nothing.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use brink_kernel::ArmRunner;
use brink_study::GamePlugin;
use rand_core::RngCore;
use rand_pcg::Pcg64;
use serde::Serialize;

use crate::arguments;
use crate::outcome::{Outcome, Problem};
use crate::signature::{SEED, self_play, signature};

const SLICES: usize = 25;
const SLICE: Duration = Duration::from_millis(40);

#[derive(Serialize)]
struct Measurements<'a> {
    game: &'a str,
    signature: String,
    yardstick_ns: f64,
    players: BTreeMap<&'a str, Speed>,
}

#[derive(Serialize)]
struct Speed {
    games_per_second: f64,
    rounds_per_second: f64,
    draws_per_game: f64,
    draws_per_round: f64,
}

pub(crate) fn bench(
    arguments: &arguments::Bench,
    games: &[&dyn GamePlugin],
) -> Result<Outcome, Problem> {
    let measurements = measure(crate::list::game(arguments.game.as_deref(), games)?)?;
    Ok(Outcome::success(if arguments.json {
        serde_json::to_string_pretty(&measurements).map_err(Problem::failed)? + "\n"
    } else {
        measurements.to_text()
    }))
}

fn measure(plugin: &dyn GamePlugin) -> Result<Measurements<'_>, Problem> {
    let (game, rounds) = (plugin.description(), plugin.benchmark().rounds_column);
    let rounds_column = game.columns.iter().position(|column| column.id == rounds);
    let rounds_column = rounds_column
        .ok_or_else(|| Problem::failed(format!("{} has no column `{rounds}`", game.name)))?;
    let trial = |runner| Trial { runner, rounds_column, games: 0, rounds: 0, slices: Vec::new() };
    let policies: Vec<_> = (0..plugin.policies().len()).collect();
    let mut trials: Vec<_> = self_play(plugin, "", &policies)?.into_iter().map(trial).collect();

    let mut yardsticks = Vec::new();
    for _ in 0..SLICES {
        yardsticks.push(time_yardstick());
        trials.iter_mut().try_for_each(Trial::time_slice)?;
    }
    let yardstick = median(yardsticks);
    let speeds = trials.into_iter().map(|trial| trial.speed(yardstick));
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
struct Trial {
    runner: Box<dyn ArmRunner>,
    rounds_column: usize,
    games: u64,
    rounds: i64,
    /// The seconds a game in each slice.
    slices: Vec<f64>,
}

impl Trial {
    /// No deal is played twice, so the processor cannot learn its branches.
    fn time_slice(&mut self) -> Result<(), Problem> {
        let (start, first) = (Instant::now(), self.games);
        while start.elapsed() < SLICE {
            // The steps grow, so that a fast policy seldom reads the clock and a slow one stops in time.
            let deals = self.games..self.games + 1 + (self.games - first) / 8;
            self.games = deals.end;
            for result in self.runner.play(SEED, deals) {
                self.rounds +=
                    i64::from(result.map_err(Problem::failed)?.columns[self.rounds_column]);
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

impl Measurements<'_> {
    fn to_text(&self) -> String {
        let Measurements { game, signature, yardstick_ns, players } = self;
        let row = |name: &str, cells: [String; 4]| {
            format!("{name:<12}{}\n", cells.map(|cell| format!("{cell:>14}")).concat())
        };
        let mut text = format!(
            "game        {game}\nsignature   {signature}\nyardstick   {yardstick_ns:.2} ns a draw\n\n"
        );
        text +=
            &row("player", ["games/s", "rounds/s", "draws/game", "draws/round"].map(Into::into));
        for (name, speed) in players {
            let Speed { games_per_second, rounds_per_second, draws_per_game, draws_per_round } =
                speed;
            let numbers = [games_per_second, rounds_per_second, draws_per_game, draws_per_round];
            text += &row(name, numbers.map(|number| format!("{number:.0}")));
        }
        text
    }
}
