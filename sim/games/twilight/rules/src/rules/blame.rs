//! Moving a mistake that shows in the shipped data to the key of the user's that brought it about.

use brink_input::{Diagnostic, Node};

use super::Rules;
use super::layers::is_shipped;

/// These choose published rules, which are sound until something else changes them.
const SELECTORS: [&str; 5] =
    ["scenario", "edition", "rulebook", "promo_cards", "chinese_civil_war"];

/// `mistake`, which compiling `changes` gave, at a place that the user can edit.
pub(super) fn on_changes(mistake: Diagnostic, changes: &Node) -> Diagnostic {
    if !is_shipped(&mistake) {
        return mistake;
    }
    let is_mended = |changes: Node| match Rules::compile(&changes) {
        Ok(_) => true,
        Err(other) => is_shipped(&other) && other.to_string() != mistake.to_string(),
    };
    let (key, cause) = (mistake.key(), mistake.message());
    culprit(changes, &is_mended)
        .error(format!("this does not fit `{key}` in the published rules: {cause}"))
        .with_help(format!("change this, or set `{key}` to fit"))
}

/// The innermost part of `node` without which the mistake goes, or else `node` itself.
fn culprit<'a>(node: &'a Node, is_mended: &dyn Fn(Node) -> bool) -> &'a Node {
    let entries = node.entries().unwrap_or_default().iter();
    // A variant's keys follow the baseline's, and are the likelier cause.
    let mut entries: Vec<_> =
        entries.rev().filter_map(|(key, value)| Some((key.as_str()?, value))).collect();
    entries.sort_by_key(|(key, _)| SELECTORS.contains(key));
    match entries.into_iter().find(|(key, _)| is_mended(node.without(key))) {
        Some((key, value)) => {
            culprit(value, &|rest| is_mended(node.without(key).merged(&Node::table(key, rest))))
        }
        None => node,
    }
}
