//! Ranks the plays in a position.

use std::num::NonZeroUsize;

use brink_kernel::{Adaptation, Description};
use brink_runner::{Progress, Runner};
use brink_study::Variant;
use brink_study::analysis::{Analysis, RankedPlay};
use serde_json::{Value, json};

use super::position::LoadedPosition;
use super::{Catalog, Error, Monitor, PositionOptions};

/// A position's analysis, with the game that it is of.
#[derive(Debug)]
pub struct AnalysedPosition<'a> {
    /// The game.
    pub game: &'a Description,
    /// The analysis.
    pub analysis: Analysis,
}

/// Finds the chance of winning and the best plays, as the side to move sees them. Under a house rule, the players adapt first.
pub fn analyse<'a>(
    catalog: Catalog<'a>,
    options: &PositionOptions,
    threads: Option<NonZeroUsize>,
    monitor: &dyn Monitor,
) -> Result<AnalysedPosition<'a>, Error> {
    let LoadedPosition { plugin, file, rules, pilot_budget } =
        LoadedPosition::of(catalog, options)?;
    // This finds any mistake in the file before time is spent on a pilot.
    let played = plugin.play_position(&file.without("expect"), &rules)?;
    if !played.json["winner"].is_null() {
        let result = played.text.lines().last().unwrap_or_default();
        return Err(file
            .error(format!("the game is over before anybody has a move. {result}"))
            .into());
    }
    let variant =
        plugin.compile(&file.get("rules").map_or(rules.clone(), |own| rules.merged(own)))?;
    let runner = Runner::new(threads, monitor)?;
    let learned = adapt(&*variant, pilot_budget, &runner);
    let analysis = runner.pool.install(|| variant.analyse(&file, learned.as_ref()))?;
    Ok(AnalysedPosition { game: plugin.description(), analysis })
}

/// What the players learn of `variant` in a pilot of this `budget`, or else the usual. `None` if they learn nothing.
fn adapt(variant: &dyn Variant, budget: Option<u64>, runner: &Runner) -> Option<Adaptation> {
    let trainer = variant.trainer(None)?;
    let budget = Some(budget.unwrap_or(trainer.usual_budget())).filter(|&games| games > 0)?;
    let progress =
        Progress::new("Adapting the players to these rules, in up to", budget, runner.monitor);
    let learned = runner
        .pool
        .install(|| trainer.train(None, 1, budget, &mut |games| progress.advance(games)));
    progress.finish();
    Some(learned)
}

impl AnalysedPosition<'_> {
    /// The output of `brink analyse --json`.
    pub fn to_json(&self) -> Value {
        let (Analysis { side, situation, plays, fits }, sides) = (&self.analysis, &self.game.sides);
        let play = |RankedPlay { play, scores, loss }: &RankedPlay| {
            let mut entry = json!(scores[*side]);
            (entry["moves"], entry["words"], entry["lost"]) =
                (json!(play.moves), json!(play.words), json!(loss));
            entry
        };
        let scores = || sides.iter().map(|side| side.id.as_str()).zip(&plays[0].scores);
        let mut json = json!({
            "to_move": sides[*side].id,
            "situation": situation.join(" "),
            "fits": fits,
            "score": Value::from_iter(scores().map(|(id, score)| (id, json!(score)))),
            "plays": Value::from_iter(plays.iter().map(play)),
        });
        scores().for_each(|(id, score)| json[format!("score_{id}")] = json!(score.estimate));
        json
    }
}
