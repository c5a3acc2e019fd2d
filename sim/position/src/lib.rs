//! Position files, for any game: set up a position, play its moves with its dice, and see where that leads.
//!
//! A game implements [`PositionFormat`], which reads its set-up and gives a state as JSON. The moves, the dice, the
//! draws, `[expect]` and the output are handled here. [`play`] gives a [`PlayedPosition`].
//!
//! ```
//! use brink_input::{Node, Result};
//! use brink_position::{PositionFormat, play};
//!
//! /// Whether the moves in `text` lead where its `[expect]` says, under the published rules.
//! fn holds<F: PositionFormat>(text: &str) -> Result<bool> {
//!     let file = Node::parse("position.toml", text)?;
//!     Ok(play::<F>(&file, &Node::empty_table())?.failures.is_empty())
//! }
//! ```

mod expect;
mod format;
mod moves;
mod output;
mod written;

use brink_input::{Diagnostic, Node, Result};
use brink_kernel::{Game, Narrator, Observer};
use serde_json::{Value, json};

pub use crate::expect::check_expected_keys;
pub use crate::format::{PositionFormat, StateOf};
use crate::moves::MoveList;
pub use crate::moves::{moves_as_text, refuse_move};
pub use crate::output::position_as_text;
pub use crate::written::{PositionFile, file_as_toml, file_of};

/// The keys of a position file that are the same in every game.
const SHARED_KEYS: [&str; 8] =
    ["game", "title", "rules", "moves", "dice", "draws", "seed", "expect"];

/// A position file, played to the end of its moves.
#[derive(Debug)]
pub struct PlayedPosition {
    /// The transcript, the final position and the result or the legal moves, for people to read.
    pub text: String,
    /// The transcript, the final position and the result or the legal moves, as JSON.
    pub json: Value,
    /// Each way in which the final position differs from the file's `[expect]`.
    pub failures: Vec<Diagnostic>,
}

/// The seed of whatever luck a position `file` leaves open.
pub fn seed_of(file: &Node) -> Result<u64> {
    file.get("seed").map_or(Ok(1), |seed| seed.count_in(0..=u64::MAX))
}

/// Plays `file` under `rules`, a table such as a study's `[rules]`. The file's own `rules` are merged over them.
pub fn play<F: PositionFormat>(file: &Node, rules: &Node) -> Result<PlayedPosition> {
    play_observed::<F>(file, rules, &mut ()).map(|(played, ..)| played)
}

/// As [`play`], with `observer` listening. It also gives the game and its final state.
pub fn play_observed<F: PositionFormat>(
    file: &Node,
    rules: &Node,
    observer: &mut impl Observer<F::Game>,
) -> Result<(PlayedPosition, F::Game, StateOf<F>)> {
    let set_up = set_up_keys::<F>(file)?;
    let changes = file.get("rules").map_or_else(|| rules.clone(), |own| rules.merged(own));
    F::check_file(file)?;
    let (game, start) = F::set_up(&changes, &set_up)?;

    let mut moves = MoveList::<F>::read(file, &game)?;
    let (mut state, mut narrator) = (start, F::Narrator::default());
    let mut observers = (&mut narrator, observer);
    while let Some((seat, choice)) = moves.next_choice(&state)? {
        observers.chose(&game, &state, seat, choice);
        game.apply(&mut state, choice, &mut observers);
    }

    let check = |expect| expect::check::<F>(expect, &game, &start, &state);
    let failures = file.get("expect").map_or(Ok(Vec::new()), check)?;
    let transcript = narrator.into_lines();
    let text = output::to_text::<F>(&game, &state, &transcript, moves.unused());
    let mut json = output::to_json::<F>(&game, &state);
    json["transcript"] = json!(transcript);
    written::make_readable::<F>(&mut json, file, &changes, &game, &state);
    Ok((PlayedPosition { text, json, failures }, game, state))
}

/// Checks the keys of `file`, and gives those that are the game's own.
pub fn set_up_keys<F: PositionFormat>(file: &Node) -> Result<Node> {
    if file.entries()?.is_empty() {
        return Err(file.error("this position is empty").with_help("give at least its `turn`"));
    }
    file.get("game").map(|game| game.one_of("game", [F::description().id.as_str()])).transpose()?;
    file.get("title").map(Node::text).transpose()?;
    file.check_keys(&[F::KEYS, &SHARED_KEYS].concat())?;
    Ok(SHARED_KEYS.iter().fold(file.clone(), |rest, key| rest.without(key)))
}
