//! Looks for cards that `standard` misplays, by setting scripts with one fixed habit against it at US +2.
//!
//! `cargo run --release -p brink-twilight-players --example blind_spots -- SEED [GAMES]`
//!
//! For each card and side, one script always plays the event, one always headlines the card, one never plays the event,
//! and one always takes each of its options. Each plays until its gain is known to be above one point or below it. The
//! command fails if any surely gains more.

use std::error::Error;
use std::process::ExitCode;

use brink_input::Node;
use brink_twilight::{Rules, Side};
use brink_twilight_players::{blind_spots, shipped_fits};

/// The gain in score that makes a blind spot.
const BAR: f64 = 0.01;

/// The number of scripts that are listed.
const LISTED: usize = 20;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let numbers: Vec<u64> =
        std::env::args().skip(1).map(|word| word.parse()).collect::<Result<_, _>>()?;
    let &seed = numbers.first().ok_or("give a seed")?;
    let rules = Rules::with_changes(&Node::parse("rules", "promo_cards = true")?)?;
    let (rules, games) = (rules.with_handicap(Side::Us, 2), *numbers.get(1).unwrap_or(&400_000));
    let mut scripts = blind_spots(&rules, shipped_fits(), seed, BAR, games);
    scripts.sort_by(|one, other| (other.gain - other.margin).total_cmp(&(one.gain - one.margin)));
    println!(" gain      ±   deals  script");
    for script in scripts.iter().take(LISTED) {
        let (gain, margin) = (100.0 * script.gain, 100.0 * script.margin);
        let habit = script.option.clone().unwrap_or_else(|| format!("{:?}", script.habit));
        let (deals, side, card) = (script.deals, &script.side, &script.card.name);
        println!("{gain:+5.2} {margin:6.2} {deals:7}  {card}, {side}: {}", habit.to_lowercase());
    }
    let above = scripts.iter().filter(|script| script.gain - script.margin > BAR).count();
    let below = scripts.iter().filter(|script| script.gain + script.margin <= BAR).count();
    println!(
        "Of {} scripts, {above} surely gain more than a point, and {below} surely do not.",
        scripts.len()
    );
    Ok(if above == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
