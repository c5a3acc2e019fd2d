//! Fits the weights by which the players value cards that they were not fitted to, and prints the shipped weights
//! with those in place.
//!
//! `cargo run --release -p brink-twilight-players --example fit_kinds -- GAMES SEED`

use brink_twilight_players::{fit_kinds, shipped_weights};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers: Vec<u64> =
        std::env::args().skip(1).map(|word| word.parse()).collect::<Result<_, _>>()?;
    let &[games, seed] = &numbers[..] else {
        return Err("give the number of games and a seed".into());
    };
    let comment = format!(
        "The terms come from `brink tune`, and the linear weights from the example `fit_kinds {games} {seed}`.\n\
         docs/players.md has the commands."
    );
    print!("{}", fit_kinds(&shipped_weights(), games, seed).to_toml(&comment));
    Ok(())
}
