//! The lines of JSON that pass between Brink and a program. `docs/policies.md` describes them for users.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The protocol's version. Raise it when a JSON key changes its meaning, but not when a key is added.
pub(crate) const PROTOCOL: u32 = 1;

/// One decision, put to a program.
#[derive(Serialize)]
pub(crate) struct Question<'a> {
    pub(crate) protocol: u32,
    pub(crate) new_game: bool,
    /// Every language's random number generator takes a seed of 32 bits.
    pub(crate) seed: u32,
    pub(crate) moves: Vec<String>,
    pub(crate) view: Value,
    pub(crate) history: Vec<PastMove>,
    /// The rules are long, so they go only with the first question of a game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rules: Option<&'a Value>,
}

/// The last message of a game, for a program that asked for it. It takes no answer.
#[derive(Serialize)]
pub(crate) struct GameOver<'a> {
    pub(crate) protocol: u32,
    pub(crate) result: GameResult<'a>,
    pub(crate) view: Value,
    pub(crate) history: Vec<PastMove>,
}

#[derive(Serialize)]
pub(crate) struct GameResult<'a> {
    /// The id of a side, or `draw`.
    pub(crate) winner: &'a str,
    pub(crate) ending: &'a str,
    pub(crate) turn: u8,
}

/// A move by a seat, or by chance where `seat` is `None`.
#[derive(Serialize)]
pub(crate) struct PastMove {
    pub(crate) seat: Option<usize>,
    pub(crate) r#move: String,
}

/// A program's answer to a [`Question`].
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Reply {
    pub(crate) r#move: Option<String>,
    /// The shipped player that makes this decision in the program's place.
    pub(crate) delegate: Option<String>,
    /// Asks for a [`GameOver`] at the end of this game.
    pub(crate) send_result: bool,
}

impl Reply {
    /// Reads a line that is either a JSON object or a bare move.
    pub(crate) fn read(line: &str) -> serde_json::Result<Reply> {
        if line.starts_with('{') {
            serde_json::from_str(line)
        } else {
            Ok(Reply { r#move: Some(line.to_owned()), ..Reply::default() })
        }
    }
}

pub(crate) fn to_line(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("every key of a message is a string") + "\n"
}
