//! Plays a position file, under a study's rules if one is given.

use std::path::Path;

use brink_input::{Diagnostic, Node};
use brink_position::PlayedPosition;

use super::{Catalog, Error, Request};

/// Sets up the position in `file` and plays its moves, under the rules of a `study`'s `variant` if one is given.
pub fn position(
    catalog: Catalog,
    file: &Path,
    study: Option<&Path>,
    variant: Option<&str>,
) -> Result<PlayedPosition, Error> {
    let file = Node::read(file)?;
    let ids = catalog.games.iter().map(|game| game.description().id.as_str());
    let named = file.get("game").map(|name| name.one_of("game", ids)).transpose()?;
    let Some(study) = study else {
        return Ok(catalog.games[named.unwrap_or(0)].play_position(&file, &Node::empty_table())?);
    };
    let (_, plan) = Request { study: study.to_owned(), ..Request::default() }.plan(catalog)?;
    let mut variants: Vec<&str> = plan.arms.iter().map(|arm| arm.record.variant.as_str()).collect();
    variants.dedup();
    let variant = variant.unwrap_or(variants[0]);
    let arm = plan.arms.iter().find(|arm| arm.record.variant.eq_ignore_ascii_case(variant));
    let arm = arm.ok_or_else(|| Diagnostic::unknown("variant", variant, variants))?;
    let game = plan.plugin.description();
    if named.is_some_and(|index| catalog.games[index].description().id != game.id) {
        let cause = format!("the study is of another game, {}", game.name);
        return Err(file.need("game")?.error(cause).into());
    }
    Ok(plan.plugin.play_position(&file, &arm.rules)?)
}
