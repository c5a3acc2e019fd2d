//! Comparing a position file's `[expect]` with where its moves led.
//!
//! A misspelt key or move is an error, and not a difference. So is a misspelt name, wherever the game can tell.

use brink_input::{Diagnostic, Node, Result};
use brink_kernel::Game;
use serde_json::{Value, json};

use crate::format::{PositionFormat, StateOf};
use crate::moves::is_move;
use crate::output;

/// Everything that `[expect]` can compare.
fn facts<F: PositionFormat>(game: &F::Game, state: &StateOf<F>) -> Value {
    let mut json = output::to_json::<F>(game, state);
    F::unprinted_json(game, state).into_iter().for_each(|(key, value)| json[key] = value);
    json
}

fn keys(table: &Value) -> impl Iterator<Item = &str> {
    table.as_object().into_iter().flatten().map(|(key, _)| key.as_str())
}

/// Requires that the table `expect` has only keys that can be asked of `state`.
pub fn check_expected_keys<F: PositionFormat>(
    expect: &Node,
    game: &F::Game,
    state: &StateOf<F>,
) -> Result<()> {
    let facts = facts::<F>(game, state);
    expect.check_keys(&Vec::from_iter(keys(&facts).chain(["legal", "illegal", "nothing_else"])))
}

/// The differences between `expect` and `state`, which was reached from `start`.
pub(crate) fn check<F: PositionFormat>(
    expect: &Node,
    game: &F::Game,
    start: &StateOf<F>,
    state: &StateOf<F>,
) -> Result<Vec<Diagnostic>> {
    check_expected_keys::<F>(expect, game, state)?;
    let found = facts::<F>(game, state);
    let mut check = Check::<F> { game, state, found, compared: Vec::new(), failures: Vec::new() };
    for (key, node) in expect.entries()? {
        match key.text()? {
            "legal" => check.legality(node, true)?,
            "illegal" => check.legality(node, false)?,
            "nothing_else" => {}
            path => check.compare_node(path, node)?,
        }
    }
    if expect.flag_or("nothing_else", false)? {
        check.nothing_else(expect.need("nothing_else")?, &facts::<F>(game, start));
    }
    Ok(check.failures)
}

struct Check<'a, F: PositionFormat> {
    game: &'a F::Game,
    state: &'a StateOf<F>,
    found: Value,
    /// The paths that have been compared.
    compared: Vec<String>,
    failures: Vec<Diagnostic>,
}

impl<F: PositionFormat> Check<'_, F> {
    /// Reads `node` as the kind of value that is found at `path`, and compares the two.
    fn compare_node(&mut self, path: &str, node: &Node) -> Result<()> {
        let expected = match self.found.pointer(&format!("/{path}")) {
            _ if path == "pending/choices" => self.read_list(path, node)?,
            _ if path == "pending/side" => self.read_name(path, node)?,
            Some(Value::Object(_)) => return self.compare_table(path, node),
            Some(Value::Null) | None if node.is_table() => return self.compare_table(path, node),
            Some(Value::Array(_)) => self.read_list(path, node)?,
            Some(Value::Bool(_)) => json!(node.boolean()?),
            Some(Value::Number(_)) | None => json!(node.integer_in(-9_999..=9_999)?),
            Some(Value::String(_) | Value::Null) => self.read_name(path, node)?,
        };
        self.compare(path, node, expected);
        Ok(())
    }

    fn compare_table(&mut self, path: &str, table: &Node) -> Result<()> {
        let found = at(&self.found, path);
        let known =
            if path == "pending" { vec!["side", "choices"] } else { keys(&found).collect() };
        for (key, node) in table.entries()? {
            let key = match F::read_key(self.game, path, key)? {
                Some(key) => key,
                None => known[key.one_of("key", known.iter().copied())?].to_owned(),
            };
            self.compare_node(&format!("{path}/{key}"), node)?;
        }
        Ok(())
    }

    fn read_list(&self, path: &str, list: &Node) -> Result<Value> {
        let has_numbers = at(&self.found, path)[0].is_number();
        let read = |item: &Node| match has_numbers {
            true => Ok(json!(item.integer_in(-9_999..=9_999)?)),
            false => self.read_name(path, item),
        };
        list.list()?.iter().map(read).collect()
    }

    fn read_name(&self, path: &str, name: &Node) -> Result<Value> {
        let endings = &F::description().endings;
        Ok(match (path, name.as_str()) {
            // TOML has no null, so "none" stands for it.
            (_, Some("none")) => Value::Null,
            ("winner", Some("draw")) => json!("draw"),
            ("ending", _) => {
                let ids = endings.iter().map(|ending| ending.id.as_str());
                json!(endings[name.one_of("ending", ids)?].id)
            }
            ("pending/choices", _) => match self.read_move(name)? {
                Some(choice) => json!(self.game.move_to_text(self.state, choice)),
                None => json!(name.text()?),
            },
            _ => json!(F::read_name(self.game, path, name)?),
        })
    }

    /// Reads a move, and fails if it is misspelt. Gives `None` for an illegal move, in a game that can parse only legal
    /// ones.
    fn read_move(&self, node: &Node) -> Result<Option<<F::Game as Game>::Choice>> {
        let text = node.text()?;
        node.ensure(is_move::<F>(self.game, self.state, text), format!("`{text}` is not a move"))?;
        Ok(self.game.move_from_text(self.state, text))
    }

    fn compare(&mut self, path: &str, node: &Node, mut expected: Value) {
        let mut found = at(&self.found, path);
        for list in [&mut expected, &mut found].into_iter().filter_map(Value::as_array_mut) {
            list.sort_by_key(Value::to_string);
        }
        if expected != found {
            let fault =
                format!("{} is {found}, where {expected} was expected", path.replace('/', "."));
            self.failures.push(node.error(fault));
        }
        self.compared.push(path.to_owned());
    }

    fn legality(&mut self, moves: &Node, expected: bool) -> Result<()> {
        let legal = self.game.answers(self.state);
        for node in moves.one_or_many() {
            if self.read_move(node)?.is_some_and(|choice| legal.contains(&choice)) != expected {
                let found = if expected { "not legal" } else { "legal" };
                self.failures.push(node.error(format!("`{}` is {found}", node.text()?)));
            }
        }
        Ok(())
    }

    /// Checks `nothing_else = true`: the winner and the game's `MARKERS` must be as at `start`, unless `[expect]` lists
    /// them.
    fn nothing_else(&mut self, node: &Node, start: &Value) {
        let mut paths = Vec::new();
        for &marker in F::MARKERS.iter().chain(&["winner"]) {
            leaf_paths(marker.to_owned(), &start[marker], &mut paths);
            leaf_paths(marker.to_owned(), &self.found[marker], &mut paths);
        }
        for path in paths {
            if !self.compared.contains(&path) {
                self.compare(&path, node, at(start, &path));
            }
        }
    }
}

/// The value at `path`. A count that is left out is 0, and whatever is under a null is null.
fn at(position: &Value, path: &str) -> Value {
    let zero = json!(0);
    let mut value = position;
    for key in path.split('/') {
        value = value.get(key).unwrap_or(if value.is_null() { value } else { &zero });
    }
    value.clone()
}

fn leaf_paths(path: String, value: &Value, paths: &mut Vec<String>) {
    match value.as_object() {
        Some(table) => {
            table.iter().for_each(|(key, value)| leaf_paths(format!("{path}/{key}"), value, paths));
        }
        None => paths.push(path),
    }
}
