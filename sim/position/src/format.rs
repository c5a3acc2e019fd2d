//! What a game supplies so that its position files can be played.

use brink_input::{Node, Result};
use brink_kernel::{Description, Game, Narrator};
use serde_json::Value;

/// The state of the game of format `F`.
pub type StateOf<F> = <<F as PositionFormat>::Game as Game>::State;

/// One game's part of a position file. A game can be played without overriding any item that has a default.
///
/// A *path* is a place in [`to_json`](Self::to_json), written with slashes, like `influence/cuba/us`.
pub trait PositionFormat {
    /// The game.
    type Game: Game<GameEvent: Copy>;
    /// What writes its transcript.
    type Narrator: Narrator<Self::Game>;

    /// The keys with which a position file sets up this game.
    const KEYS: &[&str];
    /// The keys of the state's JSON, such as `vp`, that must not change unless listed, if `[expect]` sets
    /// `nothing_else`.
    const MARKERS: &[&str];
    /// What comes before a side's name at the start of a sentence, like `"The "`.
    const ARTICLE: &str = "";

    /// Its sides and endings.
    fn description() -> &'static Description;

    /// Builds the game under `rules`, and the state that the table `keys` describes. It has only keys from
    /// [`KEYS`](Self::KEYS).
    fn set_up(rules: &Node, keys: &Node) -> Result<(Self::Game, StateOf<Self>)>;

    /// All of `state`, hidden cards included, as a JSON object. A count that is left out stands for 0.
    fn to_json(game: &Self::Game, state: &StateOf<Self>) -> Value;

    /// The set-up keys that give `state`, if any do. They are those of its JSON, and perhaps a few more.
    fn keys_of(_game: &Self::Game, _state: &StateOf<Self>) -> Option<Value> {
        None
    }

    /// Those of `rules` that a position file with these set-up `keys` may carry.
    fn rules_to_carry(rules: &Node, _keys: &Node) -> Node {
        rules.without("pack")
    }

    /// `choices`, which one seat makes in turn from `state`, for people to read.
    fn play_in_words(
        game: &Self::Game,
        state: &StateOf<Self>,
        choices: &[<Self::Game as Game>::Choice],
    ) -> String {
        crate::moves_as_text(game, state, choices).join(", ")
    }

    /// The text of every move, legal or not, by which a misspelt move is told from an illegal one. A game that
    /// [reads illegal moves](Game::READS_ILLEGAL_MOVES) needs none.
    fn all_moves(_game: &Self::Game) -> Vec<String> {
        Vec::new()
    }

    /// More keys that `[expect]` may ask about, which are not printed.
    fn unprinted_json(_game: &Self::Game, _state: &StateOf<Self>) -> Vec<(&'static str, Value)> {
        Vec::new()
    }

    /// `state` for people to read. Without it, the JSON is printed as an outline.
    fn describe(_game: &Self::Game, _state: &StateOf<Self>) -> Option<String> {
        None
    }

    /// Refuses a file whose keys, though valid one by one, do not go together.
    fn check_file(_file: &Node) -> Result<()> {
        Ok(())
    }

    /// The JSON key that the user's `key` stands for, in the table at `path`. With `None`, the caller matches `key`
    /// against the keys that the JSON has.
    fn read_key(_game: &Self::Game, _path: &str, _key: &Node) -> Result<Option<String>> {
        Ok(None)
    }

    /// The id of the card, side or other thing that `name` stands for at `path`. A drawn card's path is `draws`.
    fn read_name(_game: &Self::Game, _path: &str, name: &Node) -> Result<String> {
        name.text().map(str::to_owned)
    }

    /// Why the move or draw `text` is refused in `state`, if there is more to say than that it is not on offer.
    fn explain_refusal(_game: &Self::Game, _state: &StateOf<Self>, _text: &str) -> Option<String> {
        None
    }
}
