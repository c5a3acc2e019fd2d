//! From a tree of nodes back to TOML text.

use toml_writer::{ToTomlKey, ToTomlValue};

use crate::node::{Node, Value};

/// The longest line on which a list of tables is left whole.
const WIDTH: usize = 100;

impl Node {
    /// A table as a TOML document, one top-level key a line, which parses back to an equal node.
    /// Any other value is given as it would be written after `=`.
    pub fn to_toml(&self) -> String {
        match self.as_table() {
            Some(entries) => entries.iter().map(|entry| assignment(entry) + "\n").collect(),
            None => self.inline(),
        }
    }

    /// A table as one line for each key, with `prefix` and a dot before it, so that the lines can stand
    /// under any heading. A long list of tables has one item a line.
    pub fn to_dotted_toml(&self, prefix: &str) -> String {
        let line = |entry: &(Node, Node)| {
            let (whole, (key, value)) = (format!("{prefix}.{}\n", assignment(entry)), entry);
            match value.as_list() {
                Some(items) if whole.len() > WIDTH && items.iter().any(Node::is_table) => {
                    let key = key.as_str().unwrap_or_default().to_toml_key();
                    let items = items.iter().map(|item| format!("  {},\n", item.inline()));
                    format!("{prefix}.{key} = [\n{}]\n", items.collect::<String>())
                }
                _ => whole,
            }
        };
        self.as_table().unwrap_or_default().iter().map(line).collect()
    }

    /// Any value, a table too, as it would be written after `=`.
    pub fn inline(&self) -> String {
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
