//! The files and the figures that ship with a game.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use brink_agents::analysis::RolloutCounts;
use brink_agents::network::Weights;
use brink_input::{Node, Pack, Rulebook};

use crate::Components;

/// What a game has built into it.
pub struct GameData {
    /// The text of its `rules.toml`, which has the rulebook's numbers.
    pub numbers: &'static str,
    /// The text of its `keys.toml`.
    pub keys: &'static str,
    /// The text of the stand-in: the pack that ships with Brink, in which most values are invented.
    pub stand_in: &'static str,
    /// The weights files of `standard` and `expert`: one for each seed of the [`Recipe`](crate::Recipe).
    pub fits: &'static [&'static str],
    /// The weights file of `novice`, which comes from a short fit and never changes.
    pub novice: &'static str,
    /// The games that each fit has learned from.
    pub fit_games: u64,
    /// The games that `novice` has learned from.
    pub novice_games: u64,
    /// The standard deviation between the fits' scores with the written stand-in, as measured.
    pub spread_between_fits: f64,
    /// The kinds of action that are counted but are no moves, so that a script cannot force or forbid them.
    pub only_counted: &'static [&'static str],
    /// The published ways to play, as TOML, each with its share of a fit's games. They need no pilot.
    pub modes: &'static [(&'static str, usize)],
    /// The variants that the signature covers.
    pub variants: &'static [&'static str],
    /// Rules under which a game is short enough for `expert` to play it for the signature.
    pub short_variants: &'static [&'static str],
    /// How to list its cards.
    pub cards: Components,
    /// How to list the places on its map.
    pub countries: Components,
    /// The tables that a blank pack keeps in CSV files, each with its columns, separated by spaces.
    pub sheets: &'static [(&'static str, &'static str)],
    /// The rollouts for each of `expert`'s decisions.
    pub simulations: u32,
    /// The rollouts for an analysis, which should take about five seconds of two cores.
    pub analysis: RolloutCounts,
}

/// A game's [`GameData`], and what has been read from it so far.
pub struct Shipped {
    pub(crate) data: &'static GameData,
    pub(crate) rulebook: Rulebook,
    fits: OnceLock<Vec<Weights>>,
    novice: OnceLock<Weights>,
    /// The packs that have been read or drawn, by the hash of what they come from. A study's variants share them.
    pub(crate) packs: Mutex<HashMap<u64, Arc<Pack>>>,
}

impl Shipped {
    /// Reads the `data` of the game with this id.
    ///
    /// # Panics
    /// If the stand-in is not a pack for that game.
    pub fn new(id: &'static str, data: &'static GameData) -> Shipped {
        let rulebook =
            Rulebook::new(id, data.numbers, data.stand_in).expect("the shipped files are valid");
        Shipped {
            data,
            rulebook,
            fits: OnceLock::new(),
            novice: OnceLock::new(),
            packs: Mutex::default(),
        }
    }

    pub(crate) fn fits(&self) -> &[Weights] {
        self.fits.get_or_init(|| self.data.fits.iter().copied().map(weights).collect())
    }

    pub(crate) fn novice(&self) -> &Weights {
        self.novice.get_or_init(|| weights(self.data.novice))
    }
}

fn weights(text: &str) -> Weights {
    Weights::decode(&Node::built_in("the shipped weights", text))
        .expect("the shipped weights are valid")
}
