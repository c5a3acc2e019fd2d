//! Measures how well the players adapt to random house rules, one of each kind.
//!
//! `cargo run --release -p brink-twilight-players --example house_rules -- SEED [GAMES [BUDGET [FIRST [COUNT]]]]`
//!
//! For each rule it prints what three scripts gain over the adapted player, in points. They always play the new
//! card's event, always headline it, and never play it. A budget of 0 measures the player without a pilot.

mod scripts;

use brink_twilight_players::{HOUSE_RULE_KINDS, HouseRule};

use self::scripts::{BUDGET, adapt, gains};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers: Vec<u64> =
        std::env::args().skip(1).map(|word| word.parse()).collect::<Result<_, _>>()?;
    let &seed = numbers.first().ok_or("give a seed")?;
    let number = |at: usize, default: u64| numbers.get(at).copied().unwrap_or(default);
    let (games, budget, first) = (number(1, 4_000), number(2, BUDGET), number(3, 0));
    let (mut best, mut costs) = (Vec::new(), Vec::new());
    println!("rule  score  always  headline   never  pilot  habits  event");
    for number in first..first + number(4, HOUSE_RULE_KINDS) {
        let HouseRule { changes, event, player } = HouseRule::new(seed, number, "new");
        let (rules, fits, learned) = adapt(&changes, seed, budget);
        let gains = gains(&rules, &fits, player, games);
        let [score, always, headline, never] =
            [gains.score, gains.always, gains.headline, gains.never].map(|share| 100.0 * share);
        let habits = learned.audits.iter().filter(|audit| audit.adopted).count();
        println!(
            "{number:4} {score:6.1} {always:+7.1} {headline:+9.1} {never:+7.1} {:6} {habits:7}  {event}",
            learned.games
        );
        best.push(100.0 * gains.best());
        costs.push(learned.games);
    }
    println!(
        "The best script gains {:+.2} points on average, and at most {:+.1}. A pilot takes {} games on average, and at most {}.",
        best.iter().sum::<f64>() / best.len() as f64,
        best.iter().copied().fold(f64::MIN, f64::max),
        costs.iter().sum::<u64>() / costs.len().max(1) as u64,
        costs.iter().max().unwrap_or(&0),
    );
    Ok(())
}
