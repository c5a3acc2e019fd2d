//! A study's `[sweeps.NAME]`: one key, and a variant for each of its values.

use std::collections::HashSet;

use brink_input::{Diagnostic, Node};
use serde::Deserialize;

use crate::file::MAX_NAME;
use crate::record::SweepStep;

/// Keeps the search for a repeated value quick.
const MAX_VALUES: usize = 1_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sweep {
    key: Node,
    values: Node,
    pub(crate) handicap: Option<Node>,
}

impl Sweep {
    /// The name and the value of each variant of the sweep called `name`, in the order written.
    pub(crate) fn steps(&self, name: &str) -> Result<Vec<(String, &Node)>, Diagnostic> {
        let values = self.values.list()?;
        if !(1..=MAX_VALUES).contains(&values.len()) {
            let cause = format!("expected 1 to {MAX_VALUES} values, found {}", values.len());
            return Err(self.values.error(cause));
        }
        if let Some(repeat) = (0..values.len()).find(|&at| values[..at].contains(&values[at])) {
            return Err(values[repeat].error("this value is listed twice"));
        }
        Ok(names(name, values).into_iter().zip(values).collect())
    }

    /// The record of the variant in which the sweep called `name` has this `value`.
    pub(crate) fn step(&self, name: &str, value: &Node) -> Result<SweepStep, Diagnostic> {
        let (name, key) = (name.to_owned(), self.key.text()?.to_owned());
        Ok(SweepStep { name, key, number: value.as_integer() })
    }

    /// A table that sets the sweep's key to `value`.
    pub(crate) fn changes(&self, value: &Node) -> Result<Node, Diagnostic> {
        let changes = self.key.assigned(value)?;
        if changes.get("handicap").is_some() {
            let help = "give it a list of its own: `handicap.SIDE = [0, 1, 2]`";
            return Err(self.key.error("a handicap needs no sweep").with_help(help));
        }
        Ok(changes)
    }
}

/// Names the variants after their values, like `goal-9`. If that gives names that clash or are too long, they are
/// numbered instead.
fn names(sweep: &str, values: &[Node]) -> Vec<String> {
    let spelt: Vec<_> = values.iter().map(|value| format!("{sweep}-{}", spell(value))).collect();
    let mut seen = HashSet::new();
    let will_do = |name: &String| name.len() <= MAX_NAME && !name.ends_with('-');
    // Integers are always spelt out, since `goal-1` would read as the value 1.
    if values.iter().all(|value| value.as_integer().is_some())
        || spelt.iter().all(|name| will_do(name) && seen.insert(name))
    {
        return spelt;
    }
    (1..=values.len()).map(|number| format!("{sweep}-{number}")).collect()
}

fn spell(value: &Node) -> String {
    let parts: Vec<String> = if let Some(number) = value.as_integer() {
        vec![number.to_string().replace('-', "minus-")]
    } else if let Some(text) = value.as_str() {
        let file = text.strip_suffix(".toml").and_then(|path| path.rsplit(['/', '\\']).next());
        let words = file.unwrap_or(text).split(|letter: char| !letter.is_ascii_alphanumeric());
        words.filter(|word| !word.is_empty()).map(str::to_ascii_lowercase).collect()
    } else if let Some(items) = value.as_list() {
        items.iter().map(spell).collect()
    } else if let Ok(entries) = value.entries() {
        entries.iter().flat_map(|(key, value)| [spell(key), spell(value)]).collect()
    } else {
        vec![value.to_toml().replace('-', "minus-").replace('+', "").replace('.', "_")]
    };
    if parts.is_empty() && value.as_str().is_none() { "none".to_owned() } else { parts.join("-") }
}
