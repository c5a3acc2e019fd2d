//! The plug-in that gives studies the rules, players and tallies of Democracy under Siege.

use std::marker::PhantomData;

use brink_input::{Node, Provenance, Result};
use brink_kernel::OddsTable;
use brink_study::{Components, GamePlugin, Packed, PackedRules};

use crate::rules::RULEBOOK;
use crate::{Player, Rules, Scorekeeper, pack};

/// The game, as a study names and plays it.
pub const PLUGIN: &dyn GamePlugin = &Packed::<Rules>(PhantomData);

impl PackedRules for Rules {
    type Player = Player;
    type Counter = Scorekeeper;

    const STAND_IN: &str = crate::STAND_IN;
    const RULE_KEYS: &str = include_str!("../data/keys.toml");
    const VARIANTS: &[&str] = &[
        "players = 2",
        "shifting = true\nextended = true\nhistorical = true",
        "players = 2\nshifting = true\nextended = true",
    ];
    const CARDS: Components = Components {
        key: "cards",
        kind: "card",
        columns: &[("name", ""), ("kind", ""), ("era", ""), ("pp", "-"), ("difficulty", "-")],
    };
    const COUNTRIES: Components = Components {
        key: "areas",
        kind: "area",
        columns: &[("name", ""), ("kind", ""), ("vp", "-"), ("start", "-"), ("regions", "-")],
    };

    fn players() -> Vec<(&'static str, Player)> {
        Player::ALL.to_vec()
    }

    fn with_changes(changes: &Node) -> Result<(Rules, Provenance)> {
        RULEBOOK.compile(changes, pack::facts::check, Rules::read)
    }

    fn odds(&self) -> Vec<OddsTable> {
        crate::odds::odds(self)
    }

    /// A handicap is Prestige at the start, up to the top of the track.
    fn largest_handicap(&self, side: usize) -> u32 {
        self.limits.prestige as u32 - u32::from(self.start_prestige.0[side])
    }

    fn with_handicap(mut self, side: usize, prestige: u32) -> Rules {
        self.start_prestige.0[side] += prestige.min(self.largest_handicap(side)) as u8;
        self
    }
}
