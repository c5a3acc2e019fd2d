//! Finding all of a pack's mistakes at once.
//!
//! Reading stops at the first mistake. So the value at fault is taken out, or replaced by the stand-in's, and the pack is
//! read again. A mistake that only follows from such a repair is not the owner's, and is not reported.

use super::marks::Path;
use crate::diagnostic::Diagnostic;
use crate::dotted::key_parts;
use crate::names::fold_name;
use crate::node::Node;

/// The most times that a pack is read. It allows a few repairs for each of some hundreds of mistakes.
const MOST_READINGS: usize = 2_000;

/// Repairs `values` until `read` accepts them. Returns the result, and the mistakes that were their writer's.
pub(super) fn repair(
    mut values: Node,
    stand_in: &Node,
    read: impl Fn(&Node) -> Result<(), Diagnostic>,
) -> (Node, Vec<Diagnostic>) {
    let (mut mistakes, mut repaired) = (Vec::new(), Vec::<Path>::new());
    for _ in 0..MOST_READINGS {
        let Err(mistake) = read(&values) else { break };
        let subject = mistake.message().split('`').nth(1).unwrap_or_default().to_owned();
        let mut path = key_parts(mistake.key(), true).unwrap_or_default();
        // A mistake within a list is one of the whole list.
        while values.at(&path).is_none() {
            path.pop();
        }
        let (table, inner) = (
            values.at(&path).filter(|of| of.is_table()),
            [&path[..], std::slice::from_ref(&subject)].concat(),
        );
        let is_lacking = table.is_some_and(|table| table.get(&subject).is_none());
        let model = model(stand_in, &inner, mistake.message()).filter(|_| is_lacking);
        let is_stray = table.is_some() && !is_lacking && mistake.message().starts_with("unknown");
        let is_removed = |other: &Path| {
            other.len() <= 2 && other.last().is_some_and(|id| fold_name(id) == fold_name(&subject))
        };
        let follows = mistake.is_built_in()
            || repaired.contains(&inner)
            || repaired.contains(&path)
            || repaired.iter().any(is_removed);
        // A key that has been taken out and put back, and is still at fault, takes its whole table with it.
        let mut target = if model.is_some() || is_stray { inner } else { path };
        while repaired.iter().filter(|&other| *other == target).count() >= 2 && !target.is_empty() {
            target.pop();
        }
        if !follows || target.len() < 2 && mistakes.is_empty() {
            mistakes.push(mistake);
        }
        if target.len() < 2 {
            break;
        }
        values = values.with_at(&target, model.filter(|_| values.at(&target).is_none()));
        repaired.push(target);
    }
    (values, mistakes)
}

/// The stand-in's value for `path`. For a key that is missing, that of any entry of the same table will do.
fn model<'a>(stand_in: &'a Node, path: &[String], message: &str) -> Option<&'a Node> {
    let of_another = || {
        let (table, key) = (stand_in.get(path.first()?)?, path.get(2..)?);
        table
            .named_entries()
            .find_map(|(_, entry)| entry.at(key))
            .filter(|_| message.ends_with("is missing"))
    };
    stand_in.at(path).or_else(of_another)
}
