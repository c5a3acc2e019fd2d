//! Measures the judge of luck on one thread: that its terms have a mean of zero, what they save, and what they cost.
//!
//! `cargo run --release -p brink-twilight-plugin --example luck -- GAMES [PLAYER [RULES]]`
//!
//! It plays US +2. `RULES` are lines of a study's `[rules]`. `PLAYER` is a shipped player, or the keys of a script. Every
//! tenth block of deals is also played with no judge, for the time. The command fails if a mean is not zero.

use std::error::Error;
use std::process::ExitCode;
use std::time::Instant;

use brink_input::Node;
use brink_kernel::{Extras, Winner};
use brink_study::OwnPolicy;
use brink_twilight_plugin::PLUGIN;

const BLOCK: u64 = 50;

/// A mean that is further than this many standard errors from zero is a fault.
const SURE: f64 = 3.3;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let games: u64 = arguments.first().ok_or("give a number of games")?.parse()?;
    let mut variant =
        PLUGIN.compile(&Node::parse("rules", arguments.get(2).map_or("", String::as_str))?)?;
    let (player, shipped) =
        (arguments.get(1).map_or("standard", String::as_str), PLUGIN.policies());
    let policy = shipped.iter().position(|name| *name == player).unwrap_or(shipped.len());
    if policy == shipped.len() {
        variant.add_policy(&OwnPolicy::Script(Node::parse("the script", player)?))?;
    }
    let arm = variant.runner(&[policy; 2], PLUGIN.benchmark().handicap, None);

    let (mut rows, mut seconds) = (Vec::new(), [0.0; 2]);
    for block in 0..games.div_ceil(BLOCK) {
        // The two take turns to go first, so that neither finds the caches warm.
        let turns: &[bool] = match block % 20 {
            0 => &[true, false],
            10 => &[false, true],
            _ => &[true],
        };
        for &luck in turns {
            let start = Instant::now();
            let (played, _) = arm.play_with(
                1,
                block * BLOCK..(block + 1) * BLOCK,
                Extras { tallies: true, luck },
            );
            seconds[usize::from(luck)] +=
                if turns.len() > 1 { start.elapsed().as_secs_f64() } else { 0.0 };
            for row in played {
                let row = row?;
                let score = if let Winner::Side(side) = row.outcome.winner {
                    f64::from(1 - side)
                } else {
                    0.5
                };
                rows.extend(
                    row.luck.map(|luck| [score, luck.dice[0].into(), luck.cards[0].into()]),
                );
            }
        }
    }

    let mean = |of: &dyn Fn([f64; 3]) -> f64| {
        rows.iter().copied().map(of).sum::<f64>() / rows.len() as f64
    };
    let variance = |of: &dyn Fn([f64; 3]) -> f64| mean(&|row| of(row).powi(2)) - mean(of).powi(2);
    let mut is_biased = false;
    for (at, name) in [(1, "dice"), (2, "cards")] {
        let (luck, error) =
            (mean(&|row| row[at]), (variance(&|row| row[at]) / rows.len() as f64).sqrt());
        println!(
            "The mean luck of the {name} is {:+.3} points (±{:.3}).",
            100.0 * luck,
            196.0 * error
        );
        is_biased |= luck.abs() > SURE * error;
    }
    let worth =
        variance(&|[score, ..]| score) / variance(&|[score, dice, cards]| score - dice - cards);
    let time = seconds[1] / seconds[0];
    println!("Without its luck, a game is worth {worth:.2}. It takes {time:.2} times as long.");
    println!("So a given sampling error costs {:.2} of the time.", time / worth);
    Ok(if is_biased { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
