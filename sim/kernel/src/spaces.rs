//! A game's moves and views as arrays of a fixed size: the action and observation spaces of reinforcement learning.

use std::collections::HashMap;
use std::fmt::Write;

use serde_json::Value;

use crate::game::Game;

/// Lists all that a seat can ever do or see under one set of rules.
pub trait Spaces: Game {
    /// Every move that a seat can be offered, with its [key](Self::action_key) and its [text](Game::move_to_text).
    fn actions(&self) -> Vec<(u64, String)>;

    /// A number that differs between two choices whenever their texts do.
    fn action_key(&self, _state: &Self::State, choice: Self::Choice) -> u64 {
        self.code(choice)
    }

    /// Every number that a [view's JSON](Game::view_to_json) can hold.
    fn observation_space(&self) -> ObservationSpace;
}

/// Turns the JSON of a view into numbers, each named by its path.
///
/// A number or a truth value keeps its own path. A name, alone or in a list, counts 1 at its path followed by the name.
/// Any other item of a list goes by its place, from 0. Whatever is absent or null is 0.
///
/// ```
/// use brink_kernel::ObservationSpace;
///
/// let space = ObservationSpace::new("turn hand/{card} dice/{place}", &[("card", &["ace", "king"]), ("place", &["0", "1"])]);
/// assert_eq!(space.names(), ["turn", "hand/ace", "hand/king", "dice/0", "dice/1"]);
/// let view = serde_json::json!({ "turn": 3, "hand": ["king"], "dice": [6] });
/// assert_eq!(space.encode(&view), Ok(vec![3.0, 0.0, 1.0, 6.0, 0.0]));
/// ```
pub struct ObservationSpace {
    names: Vec<String>,
    places: HashMap<String, usize>,
}

impl ObservationSpace {
    /// The paths that the words of `patterns` stand for. `{NAME}` is each member of that one of `sets`, and `{a|b}` is
    /// each of the words listed.
    pub fn new(patterns: &str, sets: &[(&str, &[&str])]) -> ObservationSpace {
        let mut space = ObservationSpace { names: Vec::new(), places: HashMap::new() };
        patterns.split_whitespace().for_each(|pattern| space.add(pattern, sets));
        space
    }

    fn add(&mut self, pattern: &str, sets: &[(&str, &[&str])]) {
        let split =
            pattern.split_once('{').and_then(|(head, rest)| Some((head, rest.split_once('}')?)));
        if let Some((head, (name, tail))) = split {
            let set = sets.iter().find(|set| set.0 == name);
            let members = set.map_or_else(|| name.split('|').collect(), |set| set.1.to_vec());
            members.iter().for_each(|member| self.add(&format!("{head}{member}{tail}"), sets));
        } else if !self.places.contains_key(pattern) {
            self.places.insert(pattern.to_owned(), self.names.len());
            self.names.push(pattern.to_owned());
        }
    }

    /// The path of each number.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The numbers of `view`, in the order of [`names`](Self::names). An error is a path that the space lacks.
    pub fn encode(&self, view: &Value) -> Result<Vec<f32>, String> {
        let mut numbers = vec![0.0; self.names.len()];
        self.write(view, &mut String::new(), &mut numbers).map(|()| numbers)
    }

    fn write(&self, value: &Value, path: &mut String, numbers: &mut [f32]) -> Result<(), String> {
        let mut under = |key: &dyn std::fmt::Display, value: &Value| {
            let length = path.len();
            write!(path, "/{key}").expect("a string takes any text");
            self.write(value, path, numbers).map(|()| path.truncate(length))
        };
        let number = match value {
            Value::Null => return Ok(()),
            Value::Bool(is_so) => f32::from(*is_so),
            Value::Number(number) => number.as_f64().unwrap_or_default() as f32,
            Value::String(name) => return under(name, &Value::Bool(true)),
            Value::Object(entries) => {
                return entries.iter().try_for_each(|(key, value)| under(key, value));
            }
            Value::Array(items) => {
                return items.iter().enumerate().try_for_each(|(place, item)| match item {
                    Value::String(name) => under(name, &Value::Bool(true)),
                    _ => under(&place, item),
                });
            }
        };
        let path = path.trim_start_matches('/');
        numbers[*self.places.get(path).ok_or(path)?] += number;
        Ok(())
    }
}
