//! A ready-made [`GamePlugin`](brink_study::GamePlugin) for any game whose components come from a content pack.
//!
//! A game implements [`PackedRules`], and [`Packed`] is then its plug-in. That gives it fitted players and their
//! [`Recipe`], pilots, luck terms and analysis, stand-ins that are [drawn at random](Redraw), and `brink pack`.
//!
//! ```
//! use brink_packed::PackedRules;
//!
//! let changes = brink_input::Node::parse("mine.toml", "turns = 2")?;
//! let (rules, provenance) = brink_siege::Rules::with_changes(&changes)?;
//! assert!(provenance.is_stand_in() && rules.cards().len() == 108);
//! # Ok::<(), brink_input::Diagnostic>(())
//! ```

mod adapting;
mod advisers;
mod analysis;
mod components;
mod data;
mod lineups;
mod owner;
mod players;
mod plugin;
mod recipe;
mod redraw;
mod script_counter;
mod stand_ins;
mod template;
mod variant;
pub mod words;

use brink_agents::Lookahead;
use brink_input::{Diagnostic, Node, Provenance};
use brink_kernel::{CardName, Counter, Game, OddsTable, Spaces};
use brink_position::PositionFormat;
use brink_study::SmallChange;
use serde::Serialize;

pub use crate::components::Components;
pub use crate::data::{GameData, Shipped};
pub use crate::players::Player;
pub use crate::plugin::Packed;
pub use crate::recipe::Recipe;
pub use crate::redraw::Redraw;
pub use crate::stand_ins::stand_in;

/// The rules of a game with a content pack. With N seats, the players are the game's first N sides.
pub trait PackedRules:
    Game<
        State: Send + Sync,
        Choice: Send + Sync,
        Choices: FromIterator<<Self as Game>::Choice>,
        GameEvent: Copy,
    > + PositionFormat<Game = Self>
    + Spaces
    + Clone
    + Serialize
    + 'static
{
    /// Its network's inputs, and its planner. Its kinds of action are the measures of the tally of uses.
    type Features: Lookahead<Game = Self>;
    /// The observer that counts the game's tallies.
    type Counter: Counter<Self> + 'static;

    /// What ships with it.
    fn shipped() -> &'static Shipped;

    /// Compiles a tree that has the rulebook's numbers and a pack's tables.
    fn read(tree: &Node) -> Result<Self, Diagnostic>;

    /// Checks these rules, which were read from `tree`, against the rulebook's facts that fix only part of a value.
    fn broken_facts(&self, tree: &Node) -> Vec<Diagnostic>;

    /// Draws a pack's invented values afresh.
    fn redraw(draw: &mut Redraw);

    /// The exact odds of its dice.
    fn odds(&self) -> Vec<OddsTable>;

    /// The largest handicap that the side at this index has room for.
    fn largest_handicap(&self, side: usize) -> u32;

    /// These rules with a handicap for the side at this index.
    #[must_use]
    fn with_handicap(self, side: usize, amount: u32) -> Self;

    /// Its cards, in the order of their numbers.
    fn cards(&self) -> Vec<CardName>;

    /// The card with this number in English, a line for each part of it.
    fn card_in_words(&self, card: usize) -> Vec<String>;

    /// The keys of a card's table that leave it with no effect, as TOML. `None` if it has no effect to measure.
    fn blanking(&self, card: usize) -> Option<String>;

    /// The changes that `brink balance` tries. Some may turn out not to be valid.
    fn small_changes(&self) -> Vec<SmallChange>;

    /// The side that is to move in `state`, and sentences on what it has to decide.
    fn situation(&self, state: &Self::State) -> (usize, Vec<String>);

    /// The published rules with a study's changes, and where the values of their pack come from. `changes` may have the
    /// table of a pack under `pack`. Without one, the stand-in is played as it is written.
    fn with_changes(changes: &Node) -> Result<(Self, Provenance), Diagnostic> {
        let pack = stand_ins::pack_of::<Self>(changes)?;
        Ok((Self::shipped().rulebook.compile(&pack, changes, Self::read)?, pack.provenance()))
    }
}
