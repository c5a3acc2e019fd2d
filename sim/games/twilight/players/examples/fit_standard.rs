//! Fits `standard` from nothing, which takes about four hours of one core.
//!
//! `cargo run --release -p brink-twilight-players --example fit_standard -- FIT FILE [GAMES]`
//!
//! About once a minute it writes `FILE.checkpoint`, from which the same command goes on.

use std::error::Error;
use std::{env, fs};

use brink_kernel::mix;
use brink_twilight_players::Recipe;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [fit, file, rest @ ..] = &arguments[..] else {
        return Err("give the number of a fit, and a file for its weights".into());
    };
    let (fit, games) = (fit.parse()?, rest.first().map_or(Ok(Recipe::GAMES), |of| of.parse())?);
    let (recipe, key) = (Recipe::new(fit, games), mix(fit) ^ games);
    let (mut trainer, checkpoint) = (recipe.trainer(), format!("{file}.checkpoint"));
    if fs::exists(&checkpoint)? && !trainer.resume(key, &fs::read(&checkpoint)?) {
        return Err(format!("{checkpoint} is damaged, or belongs to another fit").into());
    }
    while trainer.progress().0 < trainer.progress().1 {
        trainer.stage(|_| {});
        let unfinished = format!("{checkpoint}.part");
        fs::write(&unfinished, trainer.checkpoint(key))?;
        fs::rename(&unfinished, &checkpoint)?;
        eprintln!("{} of {} games", trainer.progress().0, trainer.progress().1);
    }
    let comment = format!("Fit {fit}, made from {games} games by the example `fit_standard`.");
    fs::write(file, recipe.finish(trainer.weights()).to_toml(&comment))?;
    Ok(fs::remove_file(checkpoint)?)
}
