//! Laying a study's house rules over a pack.

use super::Pack;
use crate::diagnostic::Diagnostic;
use crate::names::fold_name;
use crate::node::Node;

/// With this key set, a house rule's table replaces the pack's table instead of merging with it.
const REPLACE: &str = "replace";

/// The key of a component's effects. A house rule always replaces them whole, since merging them would give nonsense.
const EFFECTS: &str = "effects";

impl Pack {
    /// Merges a study's `changes` over the pack's values, and passes the result to `read`.
    pub(crate) fn read_changed<T>(
        &self,
        changes: &Node,
        read: impl Fn(&Node) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let (kept, changes) = apply_replacements(&self.values, changes)?;
        read(&kept.merged(&changes)).map_err(|mistake| {
            let is_left_over = mistake.file() == self.values.error("").file()
                && mistake.message().starts_with("unknown key")
                && read(&self.values).is_ok();
            if is_left_over {
                mistake.with_help(format!(
                    "a house rule has left this key without a meaning: give it all the keys of that table, and `{REPLACE} = true`"
                ))
            } else {
                mistake
            }
        })
    }
}

/// Handles `replace = true`. Returns `base` with each replaced table emptied, and `changes` without its `replace` keys.
fn apply_replacements(base: &Node, changes: &Node) -> Result<(Node, Node), Diagnostic> {
    let Some(entries) = changes.without(REPLACE).as_table().map(<[_]>::to_vec) else {
        return Ok((base.clone(), changes.clone()));
    };
    let replaces = changes.flag_or(REPLACE, false)?;
    let mut kept = base.as_table().filter(|_| !replaces).unwrap_or_default().to_vec();
    let mut changed = Vec::new();
    for (key, change) in entries {
        let name = fold_name(key.text()?);
        let is_own = |of: &(Node, Node)| of.0.as_str().map(fold_name).as_ref() == Some(&name);
        kept.retain(|of| name != EFFECTS || !is_own(of));
        let own = kept.iter_mut().find(|of| is_own(of));
        let (left, change) =
            apply_replacements(own.as_ref().map_or(&Node::empty_table(), |of| &of.1), &change)?;
        own.into_iter().for_each(|own| own.1 = left.clone());
        changed.push((key, change));
    }
    Ok((base.with_entries(kept), changes.with_entries(changed)))
}
