//! A tree as a flat list of settings, each a dotted key with its value.

use toml_writer::{ToTomlKey, ToTomlValue};

use crate::node::Node;

/// One value of a tree that is not itself a table.
#[derive(Clone, Debug)]
pub struct Setting<'a> {
    /// The parts of its dotted key.
    pub key: Vec<&'a str>,
    /// Its value.
    pub value: &'a Node,
}

impl Setting<'_> {
    /// The line of TOML that makes this setting.
    pub fn to_line(&self) -> String {
        let key = Vec::from_iter(self.key.iter().map(|part| part.to_toml_key()));
        format!("{} = {}", key.join("."), self.value.inline())
    }

    /// Whether `tree` has the same setting.
    pub fn is_in(&self, tree: &Node) -> bool {
        self.key.iter().try_fold(tree, |node, part| node.get(part)).is_some_and(|other| {
            other == self.value
                || other.as_integer().is_some_and(|number| self.value.as_integer() == Some(number))
        })
    }
}

impl Node {
    /// Every setting of this table, in the order written.
    ///
    /// ```
    /// let tree = brink_input::Node::parse("", "start = { vp = 2, influence.'el salvador'.us = 1 }")?;
    /// let lines = Vec::from_iter(tree.settings().iter().map(|setting| setting.to_line()));
    /// assert_eq!(lines, ["start.vp = 2", "start.influence.\"el salvador\".us = 1"]);
    /// # Ok::<(), brink_input::Diagnostic>(())
    /// ```
    pub fn settings(&self) -> Vec<Setting<'_>> {
        let Some(entries) = self.as_table() else {
            return vec![Setting { key: Vec::new(), value: self }];
        };
        let mut all = Vec::new();
        for (key, inner) in entries {
            for mut setting in inner.settings() {
                setting.key.insert(0, key.as_str().unwrap_or_default());
                all.push(setting);
            }
        }
        all
    }
}

/// `text` as a TOML string.
pub fn quoted(text: &str) -> String {
    text.to_toml_value()
}
