//! Dotted keys, like `cards.fidel.ops`: reaching deep into a tree, and building one from a key.

use crate::diagnostic::Diagnostic;
use crate::node::{KeyPath, Node, Value};

impl Node {
    /// The value under a dotted `key`, like `cards.fidel.ops`. The key's parts cannot be quoted.
    pub fn get_dotted(&self, key: &str) -> Option<&Node> {
        key.split('.').try_fold(self, Node::get)
    }

    /// This tree with `value` in place of whatever [`get_dotted`](Self::get_dotted) finds under `key`.
    /// Everything keeps its own place.
    #[must_use]
    pub fn replaced(&self, key: &str, value: &Node) -> Node {
        let Some(entries) = self.as_table() else { return self.clone() };
        let (first, rest) = key.split_once('.').map_or((key, None), |(a, b)| (a, Some(b)));
        let entry = |(name, old): &(Node, Node)| match rest {
            _ if name.as_str() != Some(first) => (name.clone(), old.clone()),
            Some(rest) => (name.clone(), old.replaced(rest, value)),
            None => (name.clone(), value.clone()),
        };
        self.with_entries(entries.iter().map(entry).collect())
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
        let Some((first, rest)) = parts.split_first() else { return value.moved_to(&path) };
        let key = self.in_place(Value::Text(first.clone()), path.clone());
        let inner = self.nest(rest, value, path.join(first));
        self.in_place(Value::Table(vec![(key, inner)]), path)
    }

    fn moved_to(&self, path: &KeyPath) -> Node {
        let entry = |(key, value): &(Node, Node)| {
            (key.moved_to(path), value.moved_to(&path.join(key.as_str().unwrap_or_default())))
        };
        let value = match self.value() {
            Value::List(items) => Value::List(items.iter().map(|it| it.moved_to(path)).collect()),
            Value::Table(entries) => Value::Table(entries.iter().map(entry).collect()),
            plain => plain.clone(),
        };
        self.in_place(value, path.clone())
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
