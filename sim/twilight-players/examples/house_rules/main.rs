//! Measures how well the players adapt to random house rules, one of each kind.
//!
//! `cargo run --release -p brink-twilight-players --example house_rules -- SEED [GAMES [BUDGET [FIRST [COUNT]]]]`
//!
//! For each rule it prints what two scripts gain over the adapted player, in points: one that always plays the new
//! card's event, and one that never does. A budget of 0 measures the player without a pilot.

mod scripts;

use brink_twilight_players::{HOUSE_RULE_KINDS, HouseRule};

use self::scripts::{ALWAYS_AND_NEVER, BUDGET, adapt, gains};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers: Vec<u64> =
        std::env::args().skip(1).map(|word| word.parse()).collect::<Result<_, _>>()?;
    let &seed = numbers.first().ok_or("give a seed")?;
    let number = |at: usize, default: u64| numbers.get(at).copied().unwrap_or(default);
    let (games, budget, first) = (number(1, 4_000), number(2, BUDGET), number(3, 0));
    let (mut best, mut costs) = (Vec::new(), Vec::new());
    println!("rule  score  always   never  pilot  habits  event");
    for number in first..first + number(4, HOUSE_RULE_KINDS) {
        let HouseRule { changes, event, player } = HouseRule::new(seed, number, "new");
        let (rules, weights, learned) = adapt(&changes, seed, budget);
        let (score, scripts) = gains((&rules, &weights), ("new", player), ALWAYS_AND_NEVER, games);
        let [always, never] = scripts.map(|gain| 100.0 * gain);
        let habits = learned.audits.iter().filter(|audit| audit.adopted).count();
        println!(
            "{number:4} {:6.1} {always:+7.1} {never:+7.1} {:6} {habits:7}  {event}",
            100.0 * score,
            learned.games
        );
        best.push(always.max(never));
        costs.push(learned.games);
    }
    println!(
        "The better script gains {:+.2} points on average, and at most {:+.1}. A pilot takes {} games on average, and at most {}.",
        best.iter().sum::<f64>() / best.len() as f64,
        best.iter().copied().fold(f64::MIN, f64::max),
        costs.iter().sum::<u64>() / costs.len().max(1) as u64,
        costs.iter().max().unwrap_or(&0),
    );
    Ok(())
}
