//! The plug-in that gives studies the rules, players and tallies of 2 Minutes to Midnight.

use std::marker::PhantomData;

use brink_input::{Node, Provenance, Result};
use brink_kernel::OddsTable;
use brink_study::{Components, GamePlugin, Packed, PackedRules};
use brink_superpowers::Side;

use crate::rules::RULEBOOK;
use crate::{Player, Rules, Scorekeeper, pack};

/// The game, as a study names and plays it.
pub const PLUGIN: &dyn GamePlugin = &Packed::<Rules>(PhantomData);

impl PackedRules for Rules {
    type Player = Player;
    type Counter = Scorekeeper;

    const STAND_IN: &str = crate::STAND_IN;
    const RULE_KEYS: &str = include_str!("../data/keys.toml");
    const VARIANTS: &[&str] = &["scenario = 'introductory'"];
    const CARDS: Components = Components {
        key: "cards",
        kind: "card",
        columns: &[("name", ""), ("enters", ""), ("colour", "-"), ("fate", "remove")],
    };
    const COUNTRIES: Components = Components {
        key: "countries",
        kind: "country",
        columns: &[("name", ""), ("region", "-"), ("government", ""), ("factories", "-")],
    };

    fn players() -> Vec<(&'static str, Player)> {
        Player::NAMES.into_iter().zip((0..).map(Player::new)).collect()
    }

    fn with_changes(changes: &Node) -> Result<(Rules, Provenance)> {
        RULEBOOK.compile(changes, |tree| pack::facts::check(&Rules::read(tree)?, tree), Rules::read)
    }

    fn odds(&self) -> Vec<OddsTable> {
        crate::odds::odds(self)
    }

    /// A handicap is progress at the start.
    fn largest_handicap(&self, _side: usize) -> u32 {
        48
    }

    fn with_handicap(mut self, side: usize, progress: u32) -> Rules {
        let mut start = self.scenario.start;
        start.advance(&self, Side::BOTH[side], progress.min(self.largest_handicap(side)) as i32);
        self.scenario.start = start;
        self
    }
}
