//! `brink list`: asks a game for the names that a study may use, and lays out its answer.

use brink_input::{Diagnostic, fold_name};
use brink_study::{GamePlugin, Listing, Topic};

use crate::arguments::{self, What};
use crate::layout::table;
use crate::manual;
use crate::outcome::{Outcome, Problem};

pub(crate) fn list(
    arguments: &arguments::List,
    games: &[&dyn GamePlugin],
) -> Result<Outcome, Problem> {
    let (plugin, name) = (game(arguments.game.as_deref(), games)?, arguments.name.as_deref());
    let (topic, kind, kinds) = match arguments.what {
        What::Cards => (Topic::Cards, "card", "cards"),
        What::Countries => (Topic::Countries, "country", "countries"),
        What::Rules => (Topic::Rules, "rule", "rules"),
        What::Policies => (Topic::Policies, "policy", "policies"),
    };
    Ok(Outcome::success(match plugin.list(topic, name)? {
        Some(Listing::Table(rows)) => table(&rows),
        Some(Listing::Text(text)) => text,
        Some(Listing::Manual(markdown)) => match name {
            Some(name) => manual::look_up(markdown, kind, name)?,
            None => manual::render(markdown),
        },
        None if topic == Topic::Policies => policy_names(plugin, name)?,
        _ => {
            let game = &plugin.description().name;
            return Err(Diagnostic::new(format!("{game} has no list of {kinds}")).into());
        }
    }))
}

/// The game called `name`, or else the first.
pub(crate) fn game<'a>(
    name: Option<&str>,
    games: &[&'a dyn GamePlugin],
) -> Result<&'a dyn GamePlugin, Diagnostic> {
    let ids = || games.iter().map(|plugin| plugin.description().id.as_str());
    let index = ids().position(|id| name.is_none_or(|name| fold_name(name) == fold_name(id)));
    index
        .map(|index| games[index])
        .ok_or_else(|| Diagnostic::unknown("game", name.unwrap_or_default(), ids()))
}

/// Every game can give this much of its policies.
fn policy_names(plugin: &dyn GamePlugin, name: Option<&str>) -> Result<String, Diagnostic> {
    let mut policies = plugin.policies();
    if let Some(name) = name {
        policies.retain(|policy| fold_name(policy) == fold_name(name));
        if policies.is_empty() {
            return Err(Diagnostic::unknown("policy", name, plugin.policies()));
        }
    }
    Ok(policies.join("\n") + "\n")
}
