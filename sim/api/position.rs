//! Plays a position file, under a study's rules if one is given.

use std::path::Path;

use brink_input::{Diagnostic, Node};
use brink_position::PlayedPosition;
use brink_study::{GamePlugin, Overrides};

use super::source::StudySource;
use super::{Catalog, Error};

/// Sets up the position in `file` and plays its moves, under the rules of a `study`'s `variant` if one is given.
pub fn position(
    catalog: Catalog,
    file: &Path,
    study: Option<&Path>,
    variant: Option<&str>,
) -> Result<PlayedPosition, Error> {
    let (file, games) = (Node::read(file)?, catalog.games);
    let ids = games.iter().map(|game| game.description().id.as_str());
    let named = file.get("game").map(|name| name.one_of("game", ids)).transpose()?;
    let (game, rules) = match study {
        Some(study) => variant_rules(study, variant, catalog)?,
        None => (games[named.unwrap_or(0)], Node::empty_table()),
    };
    if named.is_some_and(|index| games[index].description().id != game.description().id) {
        let cause = format!("the study is of another game, {}", game.description().name);
        return Err(file.need("game")?.error(cause).into());
    }
    Ok(game.play_position(&file, &rules)?)
}

/// The game of a study, and the rules of one of its variants.
fn variant_rules<'a>(
    study: &Path,
    variant: Option<&str>,
    catalog: Catalog<'a>,
) -> Result<(&'a dyn GamePlugin, Node), Diagnostic> {
    let plan = StudySource::find(study, catalog)?.plan(catalog.games, Overrides::default())?;
    let mut variants: Vec<&str> = plan.arms.iter().map(|arm| arm.variant.as_str()).collect();
    variants.dedup();
    let variant = variant.unwrap_or(variants[0]);
    let arm = plan.arms.iter().find(|arm| arm.variant.eq_ignore_ascii_case(variant));
    arm.map(|arm| (plan.plugin, arm.rules.clone()))
        .ok_or_else(|| Diagnostic::unknown("variant", variant, variants.iter().copied()))
}
