//! From a tree of nodes back to TOML text.

use toml_writer::{ToTomlKey, ToTomlValue};

use crate::node::{Node, Value};

impl Node {
    /// A table as a TOML document, one top-level key a line, which parses back to an equal node.
    /// Any other value is given as it would be written after `=`.
    pub fn to_toml(&self) -> String {
        match self.as_table() {
            Some(entries) => entries.iter().map(|entry| assignment(entry) + "\n").collect(),
            None => self.inline(),
        }
    }

    pub(crate) fn inline(&self) -> String {
        match self.value() {
            Value::Boolean(value) => value.to_toml_value(),
            Value::Integer(number) => number.to_toml_value(),
            Value::Float(number) => number.to_toml_value(),
            Value::Text(text) => text.to_toml_value(),
            Value::List(items) => {
                format!("[{}]", items.iter().map(Node::inline).collect::<Vec<_>>().join(", "))
            }
            Value::Table(entries) if entries.is_empty() => "{}".to_owned(),
            Value::Table(entries) => {
                format!("{{ {} }}", entries.iter().map(assignment).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

fn assignment((key, value): &(Node, Node)) -> String {
    format!("{} = {}", key.as_str().unwrap_or_default().to_toml_key(), value.inline())
}
