//! Plays a position file, under a study's rules if one is given.

use brink_input::{Diagnostic, Node, read_text};
use brink_position::{PlayedPosition, PositionFile};
use brink_study::GamePlugin;

use super::{Catalog, Error, PositionOptions, Request};

/// Sets up a position and plays its moves.
pub fn position(catalog: Catalog, options: &PositionOptions) -> Result<PlayedPosition, Error> {
    let LoadedPosition { plugin, file, rules, .. } = LoadedPosition::of(catalog, options)?;
    Ok(plugin.play_position(&file, &rules)?)
}

/// A position file, with its game and the rules that its own are laid over.
pub(super) struct LoadedPosition<'a> {
    pub(super) plugin: &'a dyn GamePlugin,
    pub(super) file: Node,
    pub(super) rules: Node,
    /// What the study's `adapt` key allows, if there is one.
    pub(super) pilot_budget: Option<u64>,
}

impl<'a> LoadedPosition<'a> {
    pub(super) fn of(catalog: Catalog<'a>, options: &PositionOptions) -> Result<Self, Error> {
        let read = match (&options.unsaved, &options.file) {
            (Some(text), _) => PositionFile::parse("<position>", text),
            (None, file) if file.as_os_str() == "-" => {
                PositionFile::parse("standard input", &read_text(file)?)
            }
            (None, file) => PositionFile::parse(&file.display().to_string(), &read_text(file)?),
        }?;
        let ids = catalog.games.iter().map(|game| game.description().id.as_str());
        let named = read
            .keys
            .get("game")
            .map(|name| name.one_of("game", ids))
            .transpose()?
            .map(|index| catalog.games[index]);
        let (plugin, rules, pilot_budget) = match &options.study {
            Some(study) => {
                let request = Request { study: study.clone(), ..Request::default() };
                of_study(catalog, &request, options.variant.as_deref())?
            }
            None => (named.unwrap_or(catalog.games[0]), Node::empty_table(), None),
        };
        if named.is_some_and(|named| named.description().id != plugin.description().id) {
            let cause = format!("the study is of another game, {}", plugin.description().name);
            return Err(read.keys.need("game")?.error(cause).into());
        }
        read.check(|| plugin.play_position(&read.keys, &rules))?;
        Ok(LoadedPosition { plugin, file: read.keys, rules, pilot_budget })
    }
}

/// The game of a study, the rules of its `variant` or else of its baseline, and its pilots' budget.
fn of_study<'a>(
    catalog: Catalog<'a>,
    request: &Request,
    variant: Option<&str>,
) -> Result<(&'a dyn GamePlugin, Node, Option<u64>), Error> {
    let (_, plan) = request.plan(catalog)?;
    let mut variants: Vec<&str> = plan.arms.iter().map(|arm| arm.record.variant.as_str()).collect();
    variants.dedup();
    let variant = variant.unwrap_or(variants[0]);
    let arm = plan.arms.iter().find(|arm| arm.record.variant.eq_ignore_ascii_case(variant));
    Ok((
        plan.plugin,
        arm.ok_or_else(|| Diagnostic::unknown("variant", variant, variants))?.rules.clone(),
        plan.pilot_budget,
    ))
}
