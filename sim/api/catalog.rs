//! The games and the studies that Brink ships with.

use brink_input::{Diagnostic, fold_name};
use brink_study::GamePlugin;

/// The games and the ready-made studies that a call may name.
#[derive(Clone, Copy)]
pub struct Catalog<'a> {
    /// The games. A study that names none is about the first.
    pub games: &'a [&'a dyn GamePlugin],
    /// The path and the text of each shipped file. Those in no folder are the studies, and the rest are files
    /// that the studies refer to.
    pub configs: &'a [(&'a str, &'a str)],
}

impl<'a> Catalog<'a> {
    /// The game called `name`, or else the first.
    pub fn game(self, name: Option<&str>) -> Result<&'a dyn GamePlugin, Diagnostic> {
        let ids = || self.games.iter().map(|plugin| plugin.description().id.as_str());
        let index = ids().position(|id| name.is_none_or(|name| fold_name(name) == fold_name(id)));
        let unknown = || Diagnostic::unknown("game", name.unwrap_or_default(), ids());
        Ok(self.games[index.ok_or_else(unknown)?])
    }
}

/// Brink's own games and studies.
pub const BUILT_IN: Catalog = Catalog {
    games: &[brink_twilight_plugin::PLUGIN, brink_siege::PLUGIN, brink_midnight::PLUGIN],
    configs: CONFIGS,
};

macro_rules! configs {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("../../configs/", $path)))),*] };
}

/// The files of `configs/`, built in so that they work in any folder. `brink init` lists them in this order.
const CONFIGS: &[(&str, &str)] = configs! {
    "handicap.toml",
    "handicap-in-depth.toml",
    "balance.toml",
    "bidding.toml",
    "cards.toml",
    "luck.toml",
    "variants.toml",
    "optional-cards.toml",
    "chinese-civil-war.toml",
    "glass.toml",
    "editions.toml",
    "turn-zero.toml",
    "late-war.toml",
    "designers-rules.toml",
    "coup-dice.toml",
    "red-scare-purge.toml",
    "new-card.toml",
    "house-rules.toml",
    "ussr-openings.toml",
    "handicap-placement.toml",
    "ladder.toml",
    "outside-program.toml",
    "tuning.toml",
    "tuning-deluxe.toml",
    "democracy-under-siege.toml",
    "siege-two-players.toml",
    "two-minutes-to-midnight.toml",
    "midnight-variants.toml",
    "bots/greedy.py",
};
