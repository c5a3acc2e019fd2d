//! A tree of nodes to and from JSON.

use serde_json::Value as Json;

use crate::node::{KeyPath, Node, Value};

impl Node {
    /// The same values as `json`. A mistake in them is reported by its key alone. TOML has no null, so that becomes the
    /// text `none`.
    pub fn from_json(json: &Json) -> Node {
        node(json, KeyPath::default())
    }

    /// The same values as JSON.
    pub fn to_json(&self) -> Json {
        match self.value() {
            Value::Boolean(value) => (*value).into(),
            Value::Integer(number) => (*number).into(),
            Value::Float(number) => (*number).into(),
            Value::Text(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(Node::to_json).collect(),
            Value::Table(entries) => entries
                .iter()
                .map(|(key, value)| (key.as_str().unwrap_or_default(), value.to_json()))
                .collect(),
        }
    }
}

fn node(json: &Json, path: KeyPath) -> Node {
    let value = match json {
        Json::Null => Value::Text("none".to_owned()),
        Json::Bool(value) => Value::Boolean(*value),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => Value::Integer(whole),
            None => Value::Float(number.as_f64().unwrap_or(f64::NAN)),
        },
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => {
            Value::List(items.iter().map(|item| node(item, path.clone())).collect())
        }
        Json::Object(entries) => {
            let entry = |(key, value): (&String, &Json)| {
                (
                    Node::new(Value::Text(key.clone()), None, path.clone()),
                    node(value, path.join(key)),
                )
            };
            Value::Table(entries.iter().map(entry).collect())
        }
    };
    Node::new(value, None, path)
}
