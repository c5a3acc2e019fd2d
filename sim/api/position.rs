//! Plays a position file, under a study's rules if one is given.

use std::path::Path;

use brink_input::{Diagnostic, Node};
use brink_study::Overrides;
use brink_twilight_logs::Played;

use super::source::StudySource;
use super::{Catalog, Error};

/// Sets up the position in `file` and plays its moves, under the rules of a `study`'s `variant` if one is given.
pub fn position(
    catalog: Catalog,
    file: &Path,
    study: Option<&Path>,
    variant: Option<&str>,
) -> Result<Played, Error> {
    let file = Node::read(file)?;
    let rules = match study {
        Some(study) => variant_rules(study, variant, catalog)?,
        None => Node::empty_table(),
    };
    Ok(Played::new(&file, &rules)?)
}

fn variant_rules(
    study: &Path,
    variant: Option<&str>,
    catalog: Catalog,
) -> Result<Node, Diagnostic> {
    let name = study.display().to_string();
    let plan = StudySource::find(study, catalog)?.plan(catalog.games, Overrides::default())?;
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
