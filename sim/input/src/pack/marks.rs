//! The marks that say where a pack's values come from.

use std::collections::BTreeMap;

use super::NAME;
use crate::diagnostic::Diagnostic;
use crate::node::Node;

/// The keys that lead to a value. A list is one value.
pub type Path = Vec<String>;

/// Where a value comes from, the least trusted first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Invented,
    Inferred,
    Public,
    /// Its owner has compared it with the printed game.
    Checked,
}

const MARKS: [(&str, Origin); 4] = [
    ("invented", Origin::Invented),
    ("inferred", Origin::Inferred),
    ("public", Origin::Public),
    ("checked", Origin::Checked),
];

/// The key of a component whose real behaviour a pack cannot express.
const UNSUPPORTED: &str = "unsupported";

/// What a value's mark says, and how many keys lead to the table that bears the mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark {
    pub(super) source: Origin,
    pub(super) depth: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    pub(super) of: BTreeMap<Path, Mark>,
    /// The keys of the components that do not play as printed.
    pub(super) unsupported: Vec<String>,
}

impl Marks {
    /// Takes the marks out of `table`, which `path` leads to. Returns all its values, and then only the unmarked ones.
    /// `inherited` is the mark of an enclosing table.
    pub(super) fn take_from(
        &mut self,
        table: &Node,
        path: &[String],
        inherited: Option<Mark>,
    ) -> Result<(Node, Node), Diagnostic> {
        if table.flag_or(UNSUPPORTED, false)? {
            self.unsupported.extend(path.last().cloned());
        }
        let plain =
            MARKS.iter().fold(table.without(UNSUPPORTED), |rest, mark| rest.without(mark.0));
        let (mut values, mut facts) = (Vec::new(), Vec::new());
        for ((key, value), own) in plain.entries()?.iter().zip(sources(table, &plain)?) {
            let own = own.map(|source| Mark { source, depth: path.len() });
            let (mark, path) = (
                own.into_iter().chain(inherited).min(),
                [path, &[key.text()?.to_owned()]].concat(),
            );
            let is_marked_whole =
                MARKS.iter().any(|mark| value.get(mark.0).and_then(Node::as_bool) == Some(true));
            let (value, fact) = if value.is_table() {
                self.take_from(value, &path, mark)?
            } else {
                self.of.extend(mark.map(|mark| (path, mark)));
                (value.clone(), value.clone())
            };
            values.push((key.clone(), value));
            if mark.is_none() && !is_marked_whole && key.as_str() != Some(NAME) {
                facts.push((key.clone(), fact));
            }
        }
        Ok((plain.with_entries(values), plain.with_entries(facts)))
    }

    pub(super) fn source(&self, path: &[String]) -> Option<Origin> {
        self.of.get(path).map(|mark| mark.source)
    }
}

/// The source that the marks of `table` give each key of `plain`.
fn sources(table: &Node, plain: &Node) -> Result<Vec<Option<Origin>>, Diagnostic> {
    let keys = plain.keys();
    let mut sources = vec![None; keys.len()];
    for (word, source) in MARKS.into_iter().rev() {
        let Some(marked) = table.get(word) else { continue };
        match marked.as_bool() {
            Some(true) => sources.fill(Some(source)),
            Some(false) => {}
            None if marked.as_list().is_some() || marked.as_str().is_some() => {
                for name in marked.one_or_many() {
                    sources[name.one_of("key", keys.iter().copied())?] = Some(source);
                }
            }
            None => return Err(marked.expected("true, or a list of this table's keys")),
        }
    }
    Ok(sources)
}
