//! Checking that a pack keeps the values that the rulebook gives.

use crate::diagnostic::Diagnostic;
use crate::names::fold_name;
use crate::node::Node;

/// Adds a mistake for each value in `fact` that `value` lacks or contradicts.
pub(super) fn disagreements(value: &Node, fact: &Node, mistakes: &mut Vec<Diagnostic>) {
    let is_quoted = value.as_str().and(value.as_integer()).and(fact.as_integer()).is_some();
    match fact.as_table() {
        Some(_) if !value.is_table() => mistakes.push(value.expected("a table")),
        Some(_) => {
            for (key, fact) in fact.named_entries() {
                match value.get(key) {
                    Some(value) => disagreements(value, fact, mistakes),
                    None => mistakes
                        .push(value.error(format!("`{key}` is missing, and the rulebook has it"))),
                }
            }
        }
        None if is_alike(value, fact) => {}
        None if is_quoted => {
            mistakes.push(value.expected("a number").with_help("write it without quotes"))
        }
        None => {
            let mistake = value.error(format!("the rulebook gives {} here", fact.to_toml()));
            mistakes.push(
                mistake
                    .with_help("to play it otherwise, set this key under `[rules]` in the study"),
            );
        }
    }
}

/// Whether two values are equal, ignoring the case and punctuation of names and the order of lists.
pub(super) fn is_alike(one: &Node, other: &Node) -> bool {
    let covers = |all: &[Node], some: &[Node]| {
        some.iter().all(|one| all.iter().any(|other| is_alike(one, other)))
    };
    match (one.as_str(), other.as_str()) {
        (Some(one), Some(other)) => fold_name(one) == fold_name(other),
        _ if one.as_list().or(other.as_list()).is_some() => {
            let (one, other) = (one.one_or_many(), other.one_or_many());
            covers(one, other) && covers(other, one)
        }
        _ => one == other,
    }
}
