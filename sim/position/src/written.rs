//! Writing a position so that it can be read back, and reading it.
//!
//! Where set-up keys can describe a position, its JSON has them. Elsewhere, as in the middle of a card, the JSON carries
//! the file that led to the position, under `from`.

use brink_input::{Diagnostic, Node, Result};
use serde_json::{Value, json};

use crate::PlayedPosition;
use crate::format::{PositionFormat, StateOf};

/// The keys of the JSON that follow from the rest.
const DERIVED: [&str; 5] = ["winner", "ending", "pending", "transcript", "table"];

/// A user's position, from TOML or from the JSON that Brink prints.
#[derive(Debug)]
pub struct PositionFile {
    /// The position, with the keys of a TOML file.
    pub keys: Node,
    /// The whole JSON, if it had a `from`. Its other keys claim to be the position that `from` leads to.
    printed: Option<Value>,
}

impl PositionFile {
    /// Parses the `text` of the file called `name`.
    pub fn parse(name: &str, text: &str) -> Result<PositionFile> {
        if !text.trim_start().starts_with('{') {
            return Ok(PositionFile { keys: Node::parse(name, text)?, printed: None });
        }
        let json: Value = serde_json::from_str(text)
            .map_err(|cause| Diagnostic::new(format!("{name} is not valid JSON: {cause}")))?;
        let all = Node::from_json(&json);
        // The limits on a file's size are those of its TOML.
        Node::parse(name, &all.to_toml())?;
        Ok(match all.get("from") {
            Some(from) => PositionFile { keys: from.clone(), printed: Some(json) },
            None => PositionFile {
                keys: DERIVED.iter().fold(all, |rest, key| rest.without(key)),
                printed: None,
            },
        })
    }

    /// Refuses JSON whose other keys differ from the position that its `from` leads to, since such an edit would be
    /// ignored. `play` plays the [`keys`](Self::keys).
    pub fn check(&self, play: impl FnOnce() -> Result<PlayedPosition>) -> Result<()> {
        let Some(Value::Object(printed)) = &self.printed else { return Ok(()) };
        let played = play()?.json;
        let mut compared =
            printed.iter().filter(|(key, _)| !["from", "transcript"].contains(&key.as_str()));
        let Some((key, _)) = compared.find(|&(key, value)| played[key] != *value) else {
            return Ok(());
        };
        let help = "this position is reached by the moves under `from`, so make any change there, and delete the other keys";
        Err(Diagnostic::new(format!("`{key}` is not what `from` leads to")).with_help(help))
    }
}

/// The position file that has these set-up `keys`, and names its game and its `rules`.
pub fn file_of<F: PositionFormat>(keys: &Node, rules: &Node) -> Node {
    let mut heading = json!({ "game": F::description().id });
    let rules = F::rules_to_carry(rules, keys);
    if rules != Node::empty_table() {
        heading["rules"] = rules.to_json();
    }
    Node::from_json(&heading).merged(keys)
}

/// `file` as TOML, with a line for each entry of a long table.
pub fn file_as_toml(file: &Node) -> String {
    const WIDTH: usize = 100;
    let lines = |(key, value): &(Node, Node)| {
        let name = key.as_str().unwrap_or_default();
        match Node::table(name, value.clone()).to_toml() {
            line if line.len() > WIDTH && value.is_table() => value.to_dotted_toml(name),
            line => line,
        }
    };
    file.entries().unwrap_or_default().iter().map(lines).collect()
}

/// Adds to `json`, which is of `state`, what it takes to read it back. `file` led there under `rules`.
pub(crate) fn make_readable<F: PositionFormat>(
    json: &mut Value,
    file: &Node,
    rules: &Node,
    game: &F::Game,
    state: &StateOf<F>,
) {
    let Some(keys) = F::keys_of(game, state) else {
        json["from"] =
            file_of::<F>(&file.without("rules").without("expect").without("game"), rules).to_json();
        return;
    };
    let Value::Object(all) = file_of::<F>(&Node::from_json(&keys), rules).to_json() else { return };
    all.into_iter().for_each(|(key, value)| {
        if json.get(&key).is_none() {
            json[key] = value;
        }
    });
}
