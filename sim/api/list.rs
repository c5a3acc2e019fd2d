//! What a game can say about itself: the names that a study may use, and the odds of its dice.

use brink_input::{Diagnostic, fold_name};
use brink_kernel::OddsTable;
use brink_study::{GamePlugin, Listing, Topic};

use super::{Catalog, Error};

/// Lists `topic` for `game`, or else for the first game: every entry, or only the one called `name`.
pub fn list(
    catalog: Catalog,
    game: Option<&str>,
    topic: Topic,
    name: Option<&str>,
) -> Result<Listing, Error> {
    let plugin = catalog.game(game)?;
    let kinds = match (plugin.list(topic, name)?, topic) {
        (Some(listing), _) => return Ok(listing),
        (None, Topic::Policies) => return Ok(Listing::Text(policy_names(plugin, name)?)),
        (None, Topic::Cards) => "cards",
        (None, Topic::Countries) => "countries",
        (None, Topic::Rules) => "rules",
    };
    Err(Error::bad_input(format!("{} has no list of {kinds}", plugin.description().name)))
}

/// The list of policies for a game that does not describe them.
fn policy_names(plugin: &dyn GamePlugin, name: Option<&str>) -> Result<String, Diagnostic> {
    let policies = plugin.policies();
    let Some(name) = name else { return Ok(policies.join("\n") + "\n") };
    let policy = policies.iter().find(|policy| fold_name(policy) == fold_name(name));
    Ok(format!(
        "{}\n",
        policy.ok_or_else(|| Diagnostic::unknown("policy", name, plugin.policies()))?
    ))
}

/// The exact odds of a game's dice, under the published rules.
pub fn odds(catalog: Catalog, game: &str) -> Result<Vec<OddsTable>, Error> {
    let plugin = catalog.game(Some(game))?;
    let (tables, name) = (plugin.odds(), &plugin.description().name);
    if tables.is_empty() {
        return Err(Error::bad_input(format!("{name} has no tables of odds")));
    }
    Ok(tables)
}
