//! Laying a study's changes over the rules that ship with a game.

use crate::diagnostic::Diagnostic;
use crate::node::Node;

/// The start of every shipped file's name in errors. No file of a user's has it.
const BUILT_IN: &str = "<built-in>/";

impl Node {
    /// Whether this was written in a data file that ships with Brink.
    pub fn is_built_in(&self) -> bool {
        self.error("").is_built_in()
    }
}

impl Diagnostic {
    /// Whether the mistake lies in a data file that ships with Brink, which the user cannot edit.
    pub fn is_built_in(&self) -> bool {
        self.file().is_some_and(|file| file.starts_with(BUILT_IN))
    }

    /// If this mistake points into the shipped data, points it instead at the key of the user's `changes` that caused
    /// it.
    ///
    /// That key is found by taking keys away until `compile` no longer gives this mistake. The keys in
    /// `unlikely` are tried last. A mistake anywhere else is returned as it is.
    #[must_use]
    pub fn blamed_on<T>(
        self,
        changes: &Node,
        unlikely: &[&str],
        compile: impl Fn(&Node) -> Result<T, Diagnostic>,
    ) -> Diagnostic {
        if !self.is_built_in() {
            return self;
        }
        let is_mended = |changes: Node| match compile(&changes) {
            Ok(_) => true,
            Err(other) => other.is_built_in() && other.to_string() != self.to_string(),
        };
        let (key, cause) = (self.key(), self.message());
        culprit(changes, unlikely, &is_mended)
            .error(format!("this does not fit `{key}` in the published rules: {cause}"))
            .with_help(format!("change this, or set `{key}` to fit"))
    }
}

/// The innermost part of `node` whose removal mends the mistake, or else `node` itself.
fn culprit<'a>(node: &'a Node, unlikely: &[&str], is_mended: &dyn Fn(Node) -> bool) -> &'a Node {
    let entries = node.entries().unwrap_or_default().iter();
    // A variant's keys follow the baseline's, and are the likelier cause.
    let mut entries: Vec<_> =
        entries.rev().filter_map(|(key, value)| Some((key.as_str()?, value))).collect();
    entries.sort_by_key(|(key, _)| unlikely.contains(key));
    match entries.into_iter().find(|(key, _)| is_mended(node.without(key))) {
        Some((key, value)) => culprit(value, unlikely, &|rest| is_mended(node.with(key, rest))),
        None => node,
    }
}

impl Node {
    /// Parses a data file that ships with Brink.
    ///
    /// # Panics
    /// If `text` is not valid TOML.
    pub fn built_in(name: &str, text: &str) -> Node {
        Node::parse(&format!("{BUILT_IN}{name}"), text).expect("the shipped data is valid TOML")
    }

    /// This table with `value` under `key`, which comes last. Whatever was under `key` is dropped.
    #[must_use]
    pub fn with(&self, key: &str, value: Node) -> Node {
        self.without(key).merged(&Node::table(key, value))
    }
}
