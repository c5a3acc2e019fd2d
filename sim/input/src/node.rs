//! The tree of TOML values: reading its nodes, and merging one tree over another.

use std::fmt;
use std::sync::Arc;

use toml_writer::ToTomlKey;

use crate::diagnostic::{Diagnostic, Place};

/// A TOML value that knows its file, its line and its key. Clones share their contents.
///
/// Two nodes are equal when their values are, wherever and in whatever order they were written.
#[derive(Clone)]
pub struct Node(Arc<Contents>);

struct Contents {
    value: Value,
    place: Option<Place>,
    path: KeyPath,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Value {
    Boolean(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    Table(Vec<(Node, Node)>),
}

/// The keys that lead to a node. It is a linked list, so that siblings share their parent's path.
#[derive(Clone, Default)]
pub(crate) struct KeyPath(Option<Arc<(KeyPath, String)>>);

impl KeyPath {
    pub(crate) fn join(&self, key: &str) -> KeyPath {
        KeyPath(Some(Arc::new((self.clone(), key.to_toml_key()))))
    }
}

impl fmt::Display for KeyPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_deref() {
            None => Ok(()),
            Some((KeyPath(None), key)) => f.write_str(key),
            Some((parent, key)) => write!(f, "{parent}.{key}"),
        }
    }
}

impl Node {
    pub(crate) fn new(value: Value, place: Option<Place>, path: KeyPath) -> Node {
        Node(Arc::new(Contents { value, place, path }))
    }

    /// A table with no keys, from no file.
    pub fn empty_table() -> Node {
        Node::new(Value::Table(Vec::new()), None, KeyPath::default())
    }

    pub(crate) fn value(&self) -> &Value {
        &self.0.value
    }

    /// A mistake at this node.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.locate(Diagnostic::new(message))
    }

    /// Places a mistake at this node, unless it has a place already.
    pub fn locate(&self, mistake: Diagnostic) -> Diagnostic {
        mistake.or_at(self.0.place.as_ref(), &self.0.path)
    }

    /// The text, if this is a string.
    pub fn as_str(&self) -> Option<&str> {
        if let Value::Text(text) = self.value() { Some(text) } else { None }
    }

    /// The number, if this is a whole one: `2`, or as people also write it, `2.0` or `"+2"`.
    pub fn as_integer(&self) -> Option<i64> {
        /// Beyond this, a float may not be the number that was written.
        const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        match self.value() {
            Value::Integer(number) => Some(*number),
            Value::Float(_) if self.may_be_thousands() => None,
            Value::Float(number) => {
                (number.fract() == 0.0 && number.abs() < EXACT).then_some(*number as i64)
            }
            Value::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    /// Whether this is written like `10.000`, which in much of the world is ten thousand.
    pub(crate) fn may_be_thousands(&self) -> bool {
        self.as_written().ends_with(".000")
    }

    /// The value, if this is `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        if let Value::Boolean(value) = self.value() { Some(*value) } else { None }
    }

    /// The items, if this is a list.
    pub fn as_list(&self) -> Option<&[Node]> {
        if let Value::List(items) = self.value() { Some(items) } else { None }
    }

    pub(crate) fn as_table(&self) -> Option<&[(Node, Node)]> {
        if let Value::Table(entries) = self.value() { Some(entries) } else { None }
    }

    /// Whether this is a table.
    pub fn is_table(&self) -> bool {
        self.as_table().is_some()
    }

    /// A list's items, or else the node itself.
    pub fn one_or_many(&self) -> &[Node] {
        self.as_list().unwrap_or(std::slice::from_ref(self))
    }

    /// The value under `key`, if this is a table that has it.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let entry = self.as_table()?.iter().find(|(name, _)| name.as_str() == Some(key));
        entry.map(|(_, value)| value)
    }

    /// This tree with `over` laid on it. Tables merge key by key and keep their order; anything else,
    /// a list too, is replaced. What both trees hold is from then on reported at its place in `over`.
    #[must_use]
    pub fn merged(&self, over: &Node) -> Node {
        let (Some(base), Some(changes)) = (self.as_table(), over.as_table()) else {
            return over.clone();
        };
        let mut entries = base.to_vec();
        for (key, change) in changes {
            match base.iter().position(|(name, _)| name == key) {
                Some(index) => entries[index] = (key.clone(), base[index].1.merged(change)),
                None => entries.push((key.clone(), change.clone())),
            }
        }
        if over.0.place.is_some() { over } else { self }.with_entries(entries)
    }

    /// This table less one key. Anything but a table is returned as it is.
    #[must_use]
    pub fn without(&self, key: &str) -> Node {
        let Some(entries) = self.as_table() else { return self.clone() };
        let rest = entries.iter().filter(|(name, _)| name.as_str() != Some(key));
        self.with_entries(rest.cloned().collect())
    }

    /// A table of one entry, for laying over another. It is reported at the place of `value`.
    pub fn table(key: &str, value: Node) -> Node {
        let key = value.with_value(Value::Text(key.to_owned()));
        value.with_entries(vec![(key, value.clone())])
    }

    pub(crate) fn with_entries(&self, entries: Vec<(Node, Node)>) -> Node {
        self.with_value(Value::Table(entries))
    }

    pub(crate) fn with_value(&self, value: Value) -> Node {
        self.in_place(value, self.0.path.clone())
    }

    /// Whether two keys were written in the same table of the same file.
    pub fn is_written_with(&self, other: &Node) -> bool {
        let places = self.0.place.as_ref().zip(other.0.place.as_ref());
        places.is_some_and(|(one, other)| Arc::ptr_eq(&one.source, &other.source))
            && self.0.path.to_string() == other.0.path.to_string()
    }

    /// The node's text, exactly as written in its file.
    pub(crate) fn as_written(&self) -> &str {
        self.0.place.as_ref().map_or("", |place| &place.source.text[place.span.clone()])
    }

    /// A new node with this node's place in its file.
    pub(crate) fn in_place(&self, value: Value, path: KeyPath) -> Node {
        Node::new(value, self.0.place.clone(), path)
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Node) -> bool {
        match (self.as_table(), other.as_table()) {
            (Some(a), Some(b)) => a.len() == b.len() && a.iter().all(|entry| b.contains(entry)),
            _ => self.value() == other.value(),
        }
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.inline())
    }
}
