//! Finding the verb of an effect, a condition or another term.
//!
//! The verb is the word that names the term: `vp` in `{ vp = 2 }`.

use crate::diagnostic::Diagnostic;
use crate::node::Node;

type Names = &'static [&'static str];

/// The ways to write one kind of term.
pub struct Grammar {
    /// What errors call such a term, like "effect".
    pub kind: &'static str,
    /// The verbs that are written as a bare string, like `"see-hand"`.
    pub words: Names,
    /// The verbs that are the only key of a table, like `{ vp = 2 }`.
    pub keys: Names,
    /// The verbs whose table may have other keys, each paired with those keys, like `if` with `then` and `else`.
    pub phrases: &'static [(&'static str, Names)],
}

impl Grammar {
    /// The phrase that [`Language::branch`](super::Language::branch) compiles.
    pub const IF: (&str, Names) = ("if", &["then", "else"]);
    /// The verbs that combine conditions in every game.
    pub const CONNECTIVES: [&str; 3] = ["all", "any", "not"];

    /// Every verb, with the bare words first.
    pub fn verbs(&self) -> impl Iterator<Item = &'static str> {
        let phrases = self.phrases.iter().map(|phrase| phrase.0);
        self.words.iter().chain(self.keys).copied().chain(phrases)
    }

    /// The verb of `node`, and the value under it. A bare word is its own value.
    pub fn read<'n>(&self, node: &'n Node) -> Result<(&'static str, &'n Node), Diagnostic> {
        self.read_with(node, &[])
    }

    /// As [`read`](Self::read), with some `extra` verbs that are written as keys.
    pub(super) fn read_with<'n>(
        &self,
        node: &'n Node,
        extra: &[&'static str],
    ) -> Result<(&'static str, &'n Node), Diagnostic> {
        let (kind, verbs) = (self.kind, Vec::from_iter(self.verbs().chain(extra.iter().copied())));
        if node.as_str().is_some() {
            let index = node.one_of(kind, verbs.iter().copied())?;
            let not_bare =
                || node.expected(&format!("a table, as in `{{ {} = ... }}`", verbs[index]));
            return self.words.get(index).map(|&word| (word, node)).ok_or_else(not_bare);
        }
        let keys = &verbs[self.words.len()..];
        let verb_of = |key: &Node| key.one_of(kind, keys.iter().copied()).map(|index| keys[index]);
        let entries = node.entries()?;
        let first = entries.first().ok_or_else(|| node.error(format!("this {kind} is empty")))?;
        let (key, value) = entries.iter().find(|(key, _)| verb_of(key).is_ok()).unwrap_or(first);
        let verb = verb_of(key)?;
        let others = self.phrases.iter().find(|of| of.0 == verb).map_or(&[][..], |of| of.1);
        for (other, _) in entries.iter().filter(|(other, _)| other != key) {
            if others.contains(&other.text()?) {
                continue;
            }
            return Err(match verb_of(other) {
                Ok(_) => other
                    .error(format!("a table holds one {kind} only"))
                    .with_help("write several as a list of tables"),
                Err(_) => other.unknown("key", others.iter().copied().chain([verb])),
            });
        }
        Ok((verb, value))
    }
}
