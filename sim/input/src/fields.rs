//! Reading the keys of one table, each checked for its type and range.

use std::ops::RangeInclusive;

use crate::diagnostic::Diagnostic;
use crate::names::fold_name;
use crate::node::{Node, Value};

/// A table whose keys are all known.
#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a Node);

impl<'a> Fields<'a> {
    /// Requires a table whose keys are all among `keys`.
    pub fn new(node: &'a Node, keys: &[&str]) -> Result<Fields<'a>, Diagnostic> {
        node.check_keys(keys).map(|()| Fields(node))
    }

    /// The value under `key`, if there is one.
    pub fn get(self, key: &str) -> Option<&'a Node> {
        self.0.get(key)
    }

    /// The value under `key`, which must be there.
    pub fn need(self, key: &str) -> Result<&'a Node, Diagnostic> {
        self.0.need(key)
    }

    /// The value under `key` as `read` takes it, if there is one.
    pub fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(&'a Node) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.get(key).map(read).transpose()
    }

    /// The whole number under `key`, which must be there.
    pub fn number(self, key: &str, range: RangeInclusive<i32>) -> Result<i32, Diagnostic> {
        self.need(key)?.number(range)
    }

    /// The whole number under `key`, or else `default`.
    pub fn number_or(
        self,
        key: &str,
        range: RangeInclusive<i32>,
        default: i32,
    ) -> Result<i32, Diagnostic> {
        Ok(self.optional(key, |node| node.number(range))?.unwrap_or(default))
    }

    /// The `true` or `false` under `key`, or else `default`.
    pub fn flag_or(self, key: &str, default: bool) -> Result<bool, Diagnostic> {
        Ok(self.optional(key, Node::boolean)?.unwrap_or(default))
    }
}

impl Node {
    /// As [`integer_in`](Self::integer_in), for the small numbers of a game.
    pub fn number(&self, range: RangeInclusive<i32>) -> Result<i32, Diagnostic> {
        let (least, most) = range.into_inner();
        self.integer_in(least.into()..=most.into()).map(|number| number as i32)
    }

    /// The entries of a table whose keys name things. A name has several spellings, which TOML takes for several
    /// keys. Written in one table they are a mistake; brought together by a merge, the later is laid over the earlier.
    pub fn distinct<T: PartialEq>(
        &self,
        read: impl Fn(&Node) -> Result<T, Diagnostic>,
    ) -> Result<Vec<(T, Node)>, Diagnostic> {
        Ok(self.united(read)?.into_iter().map(|(thing, _, value)| (thing, value)).collect())
    }

    /// As [`distinct`](Self::distinct), with each thing's last key.
    fn united<T: PartialEq>(
        &self,
        read: impl Fn(&Node) -> Result<T, Diagnostic>,
    ) -> Result<Vec<(T, &Node, Node)>, Diagnostic> {
        let mut entries: Vec<(T, &Node, Node)> = Vec::new();
        for (key, value) in self.entries()? {
            let thing = read(key)?;
            match entries.iter_mut().find(|(earlier, ..)| *earlier == thing) {
                None => entries.push((thing, key, value.clone())),
                Some((_, earlier, _)) if earlier.is_written_with(key) => {
                    let name = key.text()?;
                    return Err(
                        key.error(format!("`{name}` is given twice, in different spellings"))
                    );
                }
                Some(entry) => (entry.1, entry.2) = (key, entry.2.merged(value)),
            }
        }
        Ok(entries)
    }

    /// This tree with every key that `usual` knows, at any depth, in the spelling that it gives.
    pub fn respelt(
        &self,
        usual: &impl Fn(&str) -> Option<&'static str>,
    ) -> Result<Node, Diagnostic> {
        match self.value() {
            Value::List(items) => {
                let items = items.iter().map(|item| item.respelt(usual));
                Ok(self.with_value(Value::List(items.collect::<Result<_, _>>()?)))
            }
            Value::Table(_) => {
                let name =
                    |key: &Node| key.text().map(|name| usual(name).unwrap_or(name).to_owned());
                let entries = self.united(name)?.into_iter();
                let entries = entries.map(|(name, key, value)| {
                    Ok((key.with_value(Value::Text(name)), value.respelt(usual)?))
                });
                Ok(self.with_entries(entries.collect::<Result<_, Diagnostic>>()?))
            }
            _ => Ok(self.clone()),
        }
    }

    /// Requires that wherever `model` has a table, this tree has one too, with none but the model's keys.
    pub(crate) fn check_keys_like(&self, model: &Node) -> Result<(), Diagnostic> {
        let Some(known) = model.as_table() else { return Ok(()) };
        self.check_keys(&Vec::from_iter(known.iter().filter_map(|(key, _)| key.as_str())))?;
        let mut pairs = known.iter().filter_map(|(key, of)| Some((self.get(key.as_str()?)?, of)));
        pairs.try_for_each(|(own, model)| own.check_keys_like(model))
    }

    /// The one of `verbs` that is a key of this table, with its value. `kind` says what such a table is.
    pub fn verb<'v>(&self, kind: &str, verbs: &[&'v str]) -> Result<(&'v str, &Node), Diagnostic> {
        let entries = self.entries()?;
        let found = entries.iter().find_map(|(key, value)| {
            Some((*verbs.iter().find(|&&verb| key.as_str() == Some(verb))?, value))
        });
        found.ok_or_else(|| match entries.first() {
            Some((key, _)) => key.unknown(kind, verbs.iter().copied()),
            None => self.error(format!("this {kind} is empty")),
        })
    }

    /// As [`verb`](Self::verb), where each verb comes with the only other keys that its table may have.
    pub fn phrase<'v>(
        &self,
        kind: &str,
        verbs: &[(&'v str, &[&str])],
    ) -> Result<(&'v str, &Node, Fields<'_>), Diagnostic> {
        let (verb, value) = self.verb(kind, &Vec::from_iter(verbs.iter().map(|of| of.0)))?;
        let others = verbs.iter().find(|of| of.0 == verb).map_or(&[][..], |of| of.1);
        Ok((verb, value, Fields::new(self, &[&[verb], others].concat())?))
    }

    /// The entries of a table of up to `most` things, each with its id. No two ids are spelt alike.
    pub fn things(&self, kinds: &str, most: usize) -> Result<Vec<(String, Node)>, Diagnostic> {
        if let Some((extra, _)) = self.entries()?.get(most) {
            return Err(extra.error(format!("there may be at most {most} {kinds}")));
        }
        let keys = || self.as_table().into_iter().flatten().filter_map(|(key, _)| key.as_str());
        // The first spelling is the thing's own, and a later one belongs to a change.
        let id = |folded: &str| {
            keys().find(|key| fold_name(key) == folded).unwrap_or_default().to_owned()
        };
        let things = self.distinct(|key| key.text().map(fold_name))?.into_iter();
        Ok(things.map(|(folded, value)| (id(&folded), value)).collect())
    }
}
