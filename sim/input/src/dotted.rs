//! Dotted keys, like `cards.fidel.ops`: reaching deep into a tree, and building one from a key.

use crate::diagnostic::Diagnostic;
use crate::node::{KeyPath, Node, Value};
use crate::pack::Path;

impl Node {
    /// The value under a dotted `key`, like `cards.fidel.ops`. The key's parts cannot be quoted.
    pub fn get_dotted(&self, key: &str) -> Option<&Node> {
        key.split('.').try_fold(self, Node::get)
    }

    /// Every value in this tree of tables, in the order written.
    pub fn leaves(&self) -> Vec<(Path, &Node)> {
        if !self.is_table() {
            return vec![(Path::new(), self)];
        }
        let mut leaves = Vec::new();
        for (key, value) in self.named_entries() {
            leaves.extend(
                value
                    .leaves()
                    .into_iter()
                    .map(|(path, leaf)| ([vec![key.to_owned()], path].concat(), leaf)),
            );
        }
        leaves
    }

    /// The keys and values of a table. Anything else has none.
    pub fn named_entries(&self) -> impl Iterator<Item = (&str, &Node)> {
        self.as_table()
            .into_iter()
            .flatten()
            .filter_map(|(key, value)| Some((key.as_str()?, value)))
    }

    /// What `path` leads to.
    pub fn at(&self, path: &[String]) -> Option<&Node> {
        path.iter().try_fold(self, |node, key| node.get(key))
    }

    /// This tree with `value` at the end of `path`, or with nothing there. Everything else keeps its place and order.
    #[must_use]
    pub fn with_at(&self, path: &[String], value: Option<&Node>) -> Node {
        let Some((key, rest)) = path.split_first() else { return value.unwrap_or(self).clone() };
        match (self.get(key), value) {
            (_, None) if rest.is_empty() => self.without(key),
            (None, None) => self.clone(),
            (old, _) => {
                let new = old.unwrap_or(&self.with_entries(Vec::new())).with_at(rest, value);
                let mut entries = self.as_table().unwrap_or_default().to_vec();
                match entries.iter_mut().find(|(name, _)| name.as_str() == Some(key)) {
                    Some(entry) => entry.1 = new,
                    None => entries
                        .extend(Node::table(key, new).as_table().unwrap_or_default().to_vec()),
                }
                self.with_entries(entries)
            }
        }
    }

    /// Builds the table that the TOML line `KEY = VALUE` would give, where this node is a string that holds KEY.
    ///
    /// A mistake in a part of the key is reported at this string, and one in `value` at its own place
    /// but under that key.
    pub fn assigned(&self, value: &Node) -> Result<Node, Diagnostic> {
        let text = self.text()?;
        // Trying two values refuses text like `a = true #`, which would set its own value.
        let parts = key_parts(text, true).and(key_parts(text, false)).ok_or_else(|| {
            self.expected("a dotted key").with_help("write it as it would stand before `=`")
        })?;
        Ok(self.nest(&parts, value, KeyPath::default()))
    }

    fn nest(&self, parts: &[String], value: &Node, path: KeyPath) -> Node {
        let Some((first, rest)) = parts.split_first() else { return value.moved_to(&path, None) };
        let key = self.in_place(Value::Text(first.clone()), path.clone());
        let inner = self.nest(rest, value, path.join(first));
        self.in_place(Value::Table(vec![(key, inner)]), path)
    }

    /// These values under another `path`. Each keeps its place in its file, unless all are to take that of `place`.
    pub(crate) fn moved_to(&self, path: &KeyPath, place: Option<&Node>) -> Node {
        let entry = |(key, value): &(Node, Node)| {
            (
                key.moved_to(path, place),
                value.moved_to(&path.join(key.as_str().unwrap_or_default()), place),
            )
        };
        let value = match self.value() {
            Value::List(items) => {
                Value::List(items.iter().map(|it| it.moved_to(path, place)).collect())
            }
            Value::Table(entries) => Value::Table(entries.iter().map(entry).collect()),
            plain => plain.clone(),
        };
        place.unwrap_or(self).in_place(value, path.clone())
    }
}

/// Splits a dotted `key` by parsing `KEY = PROBE`. `None` unless that line sets just that key to `probe`.
pub(crate) fn key_parts(key: &str, probe: bool) -> Option<Vec<String>> {
    let tree = Node::parse("", &format!("{key} = {probe}")).ok()?;
    let (mut node, mut parts) = (&tree, Vec::new());
    while let Some([(part, inner)]) = node.as_table() {
        parts.push(part.as_str()?.to_owned());
        node = inner;
    }
    (node.as_bool() == Some(probe) && !key.contains('\n')).then_some(parts)
}
