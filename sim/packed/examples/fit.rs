//! Fits a player of a game with a content pack, from nothing. A fit takes under ten minutes of one core.
//!
//! `cargo run --release -p brink-packed --example fit -- siege|midnight FIT|novice FILE`

use std::error::Error;
use std::{env, fs};

use brink_agents::network::Weights;
use brink_packed::{PackedRules, Recipe};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [game, which, file] = &arguments[..] else {
        return Err(
            "give a game, the number of a fit or `novice`, and a file for its weights".into()
        );
    };
    let weights = match game.as_str() {
        "siege" => fit::<brink_siege::Rules>(which)?,
        "midnight" => fit::<brink_midnight::Rules>(which)?,
        _ => return Err("the game is `siege` or `midnight`".into()),
    };
    let comment =
        format!("Made by the example `fit` of brink-packed, with the arguments `{game} {which}`.");
    Ok(fs::write(file, weights.to_toml(&comment))?)
}

fn fit<R: PackedRules>(which: &str) -> Result<Weights, Box<dyn Error>> {
    let recipe = if which == "novice" {
        Recipe::novice::<R>()
    } else {
        Recipe::standard::<R>(which.parse()?)
    };
    let mut trainer = recipe.trainer::<R>();
    while trainer.progress().0 < recipe.games {
        trainer.stage(|_| {});
        eprintln!("{} of {} games", trainer.progress().0, trainer.progress().1);
    }
    Ok(Recipe::finish(trainer.weights()))
}
