//! Fits a narrow network from nothing on few games, and prints its weights. Those of `novice` came from this.
//!
//! `cargo run --release -p brink-twilight-players --example fit_novice -- GAMES`

use brink_agents::train::{Fit, Trainer};
use brink_twilight::{Rules, Side};
use brink_twilight_players::{Player, shipped_weights};

const LANES: usize = 4;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let games = std::env::args().nth(1).ok_or("give the number of games")?.parse()?;
    let arms = (0..4).map(|handicap| Rules::official().with_handicap(Side::Us, handicap));
    let mut trainer =
        Trainer::<Player>::new(arms.collect(), Fit { lanes: LANES, ..Fit::new(None, games, 1) });
    while trainer.progress().0 < trainer.progress().1 {
        trainer.stage(|_| {});
    }
    let mut weights = trainer.weights();
    // It values a card that it has never met as the other players do.
    weights.linear = shipped_weights().linear;
    print!(
        "{}",
        weights.to_toml(&format!("From the example `fit_novice {games}`. These never change."))
    );
    Ok(())
}
