//! A played position, as JSON and for people.

use brink_kernel::{Game, Pending, Winner};
use serde_json::{Value, json};

use crate::format::{PositionFormat, StateOf};

/// The game's own JSON, with the result or the pending choices.
pub(crate) fn to_json<F: PositionFormat>(game: &F::Game, state: &StateOf<F>) -> Value {
    let (mut json, description) = (F::to_json(game, state), F::description());
    for key in ["winner", "ending", "pending"] {
        json[key] = Value::Null;
    }
    match game.pending(state) {
        Pending::Over(outcome) => {
            json["winner"] = json!(description.winner_id(outcome.winner));
            json["ending"] = json!(description.endings[usize::from(outcome.ending)].id);
        }
        Pending::Seat(seat, _) => {
            let side = &description.sides[seat].id;
            json["pending"] = json!({ "side": side, "choices": game.answers_as_text(state) });
        }
        Pending::Chance => {}
    }
    json
}

/// The transcript and the final position as text. `unused` is how many of the dice, and of the draws, were not needed.
pub(crate) fn to_text<F: PositionFormat>(
    game: &F::Game,
    state: &StateOf<F>,
    transcript: &[String],
    unused: [usize; 2],
) -> String {
    let (mut lines, description) = (transcript.to_vec(), F::description());
    let unused = ["Dice", "Draws"].into_iter().zip(unused).filter(|&(_, count)| count > 0);
    lines.extend(unused.map(|(what, count)| format!("{what} left unused: {count}")));
    lines.extend((!transcript.is_empty()).then(String::new));
    lines.push(F::describe(game, state).unwrap_or_else(|| outline(&F::to_json(game, state))));
    let subject = |side: usize| format!("{}{}", F::ARTICLE, description.sides[side].name);
    match game.pending(state) {
        Pending::Over(outcome) => {
            let ending = &description.endings[usize::from(outcome.ending)].name;
            lines.push(match outcome.winner {
                Winner::Side(side) => format!("{} wins: {ending}", subject(side.into())),
                Winner::Draw => format!("The game is drawn: {ending}"),
            });
        }
        Pending::Seat(seat, _) => {
            lines.push(format!("{} chooses among:", subject(seat)));
            lines.extend(game.answers_as_text(state).iter().map(|text| format!("  {text}")));
        }
        Pending::Chance => {}
    }
    lines.join("\n") + "\n"
}

/// `state` for people to read, hidden cards included, with the result or the legal moves.
pub fn position_as_text<F: PositionFormat>(game: &F::Game, state: &StateOf<F>) -> String {
    to_text::<F>(game, state, &[], [0, 0])
}

/// A line for each key of `json` that has something to show. A large table gets a line for each of its entries.
fn outline(json: &Value) -> String {
    const MOST_IN_LINE: usize = 4;
    let mut text = String::new();
    for (key, value) in entries(json) {
        if entries(value).count() > MOST_IN_LINE {
            text += &format!("{key}:\n");
            text.extend(entries(value).map(|(key, value)| format!("  {key}: {}\n", inline(value))));
        } else {
            text += &format!("{key}: {}\n", inline(value));
        }
    }
    text
}

/// The entries of a table, without those that are null, false, zero or empty.
fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten().filter(|(_, value)| !inline(value).is_empty())
}

/// `value` on one line, or nothing if it is null, false, zero or empty.
fn inline(value: &Value) -> String {
    let entry = |(key, value): (&String, &Value)| match value {
        Value::Object(_) | Value::Array(_) => format!("{key} ({})", inline(value)),
        _ => format!("{key} {}", inline(value)),
    };
    match value {
        Value::Null | Value::Bool(false) => String::new(),
        Value::Number(_) if *value == 0 => String::new(),
        Value::Number(_) | Value::Bool(true) => value.to_string(),
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(inline)).join(", "),
        Value::Object(_) => Vec::from_iter(entries(value).map(entry)).join(", "),
    }
}
