//! `brink position`: plays a position file, under a study's rules if one is given.

use std::path::Path;

use brink_input::{Diagnostic, Node};
use brink_study::{GamePlugin, Overrides};

use crate::arguments;
use crate::outcome::{Outcome, Problem};
use crate::source::{Shipped, Source};

pub(crate) fn position(
    arguments: &arguments::Position,
    games: &[&dyn GamePlugin],
    shipped: Shipped,
) -> Result<Outcome, Problem> {
    let file = Node::read(&arguments.file)?;
    let ids = games.iter().map(|game| game.description().id.as_str());
    let named = file.get("game").map(|name| name.one_of("game", ids)).transpose()?;
    let (game, rules) = match &arguments.study {
        Some(study) => variant_rules(study, arguments.variant.as_deref(), games, shipped)?,
        None => (games[named.unwrap_or(0)], Node::empty_table()),
    };
    if named.is_some_and(|index| games[index].description().id != game.description().id) {
        let cause = format!("the study is of another game, {}", game.description().name);
        return Err(file.need("game")?.error(cause).into());
    }
    let played = game.play_position(&file, &rules)?;
    let output = if arguments.json { format!("{:#}\n", played.json) } else { played.text };
    let problem = played.failures.split_first().map(|(first, others)| {
        let others: Vec<&str> = others.iter().map(Diagnostic::message).collect();
        Problem::Failed(if others.is_empty() {
            first.clone()
        } else {
            first.clone().with_help(format!("also, {}", others.join("; ")))
        })
    });
    Ok(Outcome { output, problem })
}

/// The game of a study, and the rules of one of its variants.
fn variant_rules<'a>(
    study: &Path,
    variant: Option<&str>,
    games: &[&'a dyn GamePlugin],
    shipped: Shipped,
) -> Result<(&'a dyn GamePlugin, Node), Diagnostic> {
    let plan = Source::find(study, shipped)?.plan(games, Overrides::default())?;
    let mut variants: Vec<&str> = plan.arms.iter().map(|arm| arm.variant.as_str()).collect();
    variants.dedup();
    let variant = variant.unwrap_or(variants[0]);
    let arm = plan.arms.iter().find(|arm| arm.variant.eq_ignore_ascii_case(variant));
    arm.map(|arm| (plan.plugin, arm.rules.clone()))
        .ok_or_else(|| Diagnostic::unknown("variant", variant, variants.iter().copied()))
}
