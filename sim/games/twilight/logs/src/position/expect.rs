//! Comparing a position file's `[expect]` with where its moves led.
//!
//! A misspelt name is an error, not a difference: otherwise `illegal` could never fail.

use brink_input::{Diagnostic, Node};
use brink_kernel::Game;
use brink_twilight::{Choice, Rules, Side, State, description};
use serde_json::{Value, json};

use super::print::position;

pub(super) const KEYS: [&str; 24] = [
    "turn",
    "round",
    "to_play",
    "defcon",
    "vp",
    "milops",
    "space",
    "space_attempts",
    "china",
    "influence",
    "hands",
    "seen",
    "in_play",
    "table",
    "discards",
    "removed",
    "draw",
    "winner",
    "ending",
    "pending",
    "legal",
    "illegal",
    "located",
    "nothing_else",
];

/// What `nothing_else` requires to be as it was, unless it is listed.
const MARKERS: [&str; 7] = ["defcon", "vp", "milops", "space", "china", "influence", "winner"];

const PLACES: [&str; 7] = ["us", "ussr", "table", "discards", "removed", "draw", "nowhere"];

/// The differences between `expect` and `state`.
pub(super) fn check(
    expect: &Node,
    rules: &Rules,
    state: &State,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    expect.check_keys(&KEYS)?;
    let mut check = Check {
        rules,
        state,
        found: position(rules, state),
        compared: Vec::new(),
        failures: Vec::new(),
    };
    for (key, value) in expect.entries()? {
        check.key(key.text()?, value)?;
    }
    if let Some(node) = expect.get("nothing_else")
        && node.boolean()?
    {
        check.nothing_else(node);
    }
    Ok(check.failures)
}

struct Check<'a> {
    rules: &'a Rules,
    state: &'a State,
    found: Value,
    /// The JSON pointers of what has been compared.
    compared: Vec<String>,
    failures: Vec<Diagnostic>,
}

impl Check<'_> {
    fn key(&mut self, key: &str, node: &Node) -> Result<(), Diagnostic> {
        let rules = self.rules;
        match key {
            "turn" | "round" | "defcon" | "vp" => self.compare(key, node, number(node)?),
            "to_play" => self.compare(key, node, side_or_none(node)?),
            "milops" | "space" | "space_attempts" => self.each_side(key, node, number)?,
            "hands" | "seen" => self.each_side(key, node, |node| cards(rules, node))?,
            "in_play" => self.each_side(key, node, |node| {
                node.list()?.iter().map(|node| event(rules, node)).collect()
            })?,
            "table" | "discards" | "removed" | "draw" => {
                self.compare(key, node, cards(rules, node)?)
            }
            "influence" => {
                for (country, amounts) in node.entries()? {
                    let id = &rules.map().country(rules.map().read(country)?).id;
                    self.each_side(&format!("influence/{id}"), amounts, number)?;
                }
            }
            "china" => self.table(
                key,
                node,
                &[("holder", &side_or_none), ("face_up", &|node| Ok(json!(node.boolean()?)))],
            )?,
            "pending" => {
                let moves = |node: &Node| {
                    node.list()?
                        .iter()
                        .map(|node| Ok(rules.notation(choice(rules, node)?)))
                        .collect()
                };
                self.table(key, node, &[("side", &side_or_none), ("choices", &moves)])?;
            }
            "winner" if node.as_str() == Some("draw") => self.compare(key, node, json!("draw")),
            "winner" => self.compare(key, node, side_or_none(node)?),
            "ending" => {
                let endings = &description().endings;
                let index = node.one_of(
                    "ending",
                    endings.iter().map(|ending| ending.id.as_str()).chain(["none"]),
                )?;
                self.compare(key, node, json!(endings.get(index).map(|ending| &ending.id)));
            }
            "legal" | "illegal" => node
                .one_or_many()
                .iter()
                .try_for_each(|node| self.legality(node, key == "legal"))?,
            "located" => {
                node.entries()?.iter().try_for_each(|(card, place)| self.located(card, place))?
            }
            _ => {}
        }
        Ok(())
    }

    fn each_side(
        &mut self,
        path: &str,
        node: &Node,
        read: impl Fn(&Node) -> Result<Value, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        for (side, value) in node.entries()? {
            self.compare(&format!("{path}/{}", Side::read(side)?.id()), value, read(value)?);
        }
        Ok(())
    }

    fn table(
        &mut self,
        path: &str,
        node: &Node,
        keys: &[(&str, Reader)],
    ) -> Result<(), Diagnostic> {
        node.check_keys(&keys.iter().map(|&(key, _)| key).collect::<Vec<_>>())?;
        for (key, read) in keys {
            if let Some(value) = node.get(key) {
                self.compare(&format!("{path}/{key}"), value, read(value)?);
            }
        }
        Ok(())
    }

    fn compare(&mut self, path: &str, node: &Node, expected: Value) {
        let (expected, found) = (unordered(expected), unordered(at(&self.found, path)));
        if expected != found {
            let message =
                format!("{} is {found}, where {expected} was expected", path.replace('/', "."));
            self.failures.push(node.error(message));
        }
        self.compared.push(path.to_owned());
    }

    fn legality(&mut self, node: &Node, expected: bool) -> Result<(), Diagnostic> {
        if self.state.choices(self.rules).contains(choice(self.rules, node)?) != expected {
            let found = if expected { "not legal" } else { "legal" };
            self.failures.push(node.error(format!("`{}` is {found}", node.text()?)));
        }
        Ok(())
    }

    fn located(&mut self, card: &Node, place: &Node) -> Result<(), Diagnostic> {
        let card = self.rules.deck().read(card)?;
        let expected = match Side::named(place.text()?) {
            Some(side) => side.id(),
            None => PLACES[place.one_of("place", PLACES)?],
        };
        let state = self.state;
        let piles = [
            state.hand(Side::Us),
            state.hand(Side::Ussr),
            state.table(),
            state.discards(),
            state.removed(),
            state.draw_pile(),
        ];
        let found =
            PLACES[piles.iter().position(|pile| pile.contains(card)).unwrap_or(piles.len())];
        if found != expected {
            let name = &self.rules.card(card).name;
            self.failures.push(
                place.error(format!("{name} is in `{found}`, where `{expected}` was expected")),
            );
        }
        Ok(())
    }

    fn nothing_else(&mut self, node: &Node) {
        let start = position(self.rules, &self.rules.start());
        let mut paths = Vec::new();
        for marker in MARKERS {
            leaves(marker.to_owned(), &start[marker], &mut paths);
            leaves(marker.to_owned(), &self.found[marker], &mut paths);
        }
        for path in paths {
            if !self.compared.contains(&path) {
                self.compare(&path, node, at(&start, &path));
            }
        }
    }
}

type Reader<'a> = &'a dyn Fn(&Node) -> Result<Value, Diagnostic>;

/// An empty country is left out of a position, and stands for no influence.
fn at(position: &Value, path: &str) -> Value {
    let missing = if path.starts_with("influence") { json!(0) } else { Value::Null };
    position.pointer(&format!("/{path}")).cloned().unwrap_or(missing)
}

fn leaves(path: String, value: &Value, paths: &mut Vec<String>) {
    match value.as_object() {
        Some(table) => {
            table.iter().for_each(|(key, value)| leaves(format!("{path}/{key}"), value, paths))
        }
        None => paths.push(path),
    }
}

fn unordered(mut value: Value) -> Value {
    if let Some(list) = value.as_array_mut() {
        list.sort_by_key(Value::to_string);
    }
    value
}

fn number(node: &Node) -> Result<Value, Diagnostic> {
    Ok(json!(node.integer_in(-9_999..=9_999)?))
}

/// TOML has no null, so "none" stands for it.
fn side_or_none(node: &Node) -> Result<Value, Diagnostic> {
    if node.text()? == "none" { Ok(Value::Null) } else { Ok(json!(Side::read(node)?.id())) }
}

fn cards(rules: &Rules, node: &Node) -> Result<Value, Diagnostic> {
    node.list()?.iter().map(|card| Ok(rules.card(rules.deck().read(card)?).id.as_str())).collect()
}

fn event(rules: &Rules, node: &Node) -> Result<String, Diagnostic> {
    let with_option = node.as_str().and_then(|text| text.split_once(':'));
    match with_option.and_then(|(card, option)| Some((rules.deck().named(card)?, option))) {
        Some((card, option)) => Ok(format!("{}:{}", rules.card(card).id, option.trim())),
        None => Ok(rules.card(rules.deck().read(node)?).id.clone()),
    }
}

fn choice(rules: &Rules, node: &Node) -> Result<Choice, Diagnostic> {
    let text = node.text()?;
    rules.read_move(text).ok_or_else(|| node.error(format!("`{text}` is not a move")))
}
