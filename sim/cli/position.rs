//! `brink position`: plays a position file, under a study's rules if one is given.

use std::path::Path;

use brink_input::{Diagnostic, Node};
use brink_study::{GamePlugin, Overrides};
use brink_twilight_logs::Played;

use crate::arguments;
use crate::outcome::{Outcome, Problem};
use crate::source::{Shipped, Source};

pub(crate) fn position(
    arguments: &arguments::Position,
    games: &[&dyn GamePlugin],
    shipped: Shipped,
) -> Result<Outcome, Problem> {
    let file = Node::read(&arguments.file)?;
    let rules = match &arguments.study {
        Some(study) => variant_rules(study, arguments.variant.as_deref(), games, shipped)?,
        None => Node::empty_table(),
    };
    let played = Played::new(&file, &rules)?;
    let output =
        if arguments.json { format!("{:#}\n", played.to_json()) } else { played.to_string() };
    let problem = played.failures().split_first().map(|(first, others)| {
        let others: Vec<&str> = others.iter().map(Diagnostic::message).collect();
        Problem::Failed(if others.is_empty() {
            first.clone()
        } else {
            first.clone().with_help(format!("also, {}", others.join("; ")))
        })
    });
    Ok(Outcome { output, problem })
}

fn variant_rules(
    study: &Path,
    variant: Option<&str>,
    games: &[&dyn GamePlugin],
    shipped: Shipped,
) -> Result<Node, Diagnostic> {
    let name = study.display().to_string();
    let plan = Source::find(study, shipped)?.plan(games, Overrides::default())?;
    let (game, wanted) = (plan.plugin.description(), brink_twilight::description());
    if game.id != wanted.id {
        return Err(Diagnostic::new(format!(
            "{name} is a study of {}, and positions are of {}",
            game.name, wanted.name
        )));
    }
    let mut variants: Vec<&str> = plan.arms.iter().map(|arm| arm.variant.as_str()).collect();
    variants.dedup();
    let variant = variant.unwrap_or(variants[0]);
    let arm = plan.arms.iter().find(|arm| arm.variant.eq_ignore_ascii_case(variant));
    arm.map(|arm| arm.rules.clone())
        .ok_or_else(|| Diagnostic::unknown("variant", variant, variants.iter().copied()))
}
