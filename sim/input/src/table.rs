//! Reading the values of a table, each checked for its type and range.

use std::ops::RangeInclusive;

use crate::diagnostic::Diagnostic;
use crate::names::fold_name;
use crate::node::{Node, Value};

impl Node {
    /// This table, after checking that its keys are all among `keys`.
    pub fn fields(&self, keys: &[&str]) -> Result<&Node, Diagnostic> {
        self.check_keys(keys).map(|()| self)
    }

    /// The keys of a table, in the order written. Anything else has none.
    pub fn keys(&self) -> Vec<&str> {
        self.as_table().into_iter().flatten().filter_map(|(key, _)| key.as_str()).collect()
    }

    /// Applies `read` to the value under `key`, if there is one.
    pub fn optional<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Node) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.get(key).map(read).transpose()
    }

    /// The items under `key`, which may hold a list or a single value, or be missing.
    pub fn items(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Node::one_or_many)
    }

    /// The whole number under `key`, which must be there.
    pub fn need_number(&self, key: &str, range: RangeInclusive<i32>) -> Result<i32, Diagnostic> {
        self.need(key)?.number(range)
    }

    /// The whole number under `key`, or else `default`.
    pub fn number_or(
        &self,
        key: &str,
        range: RangeInclusive<i32>,
        default: i32,
    ) -> Result<i32, Diagnostic> {
        self.get(key).map_or(Ok(default), |node| node.number(range))
    }

    /// The `true` or `false` under `key`, or else `default`.
    pub fn flag_or(&self, key: &str, default: bool) -> Result<bool, Diagnostic> {
        self.get(key).map_or(Ok(default), Node::boolean)
    }

    /// As [`integer_in`](Self::integer_in), for the small numbers of a game.
    pub fn number(&self, range: RangeInclusive<i32>) -> Result<i32, Diagnostic> {
        let (least, most) = range.into_inner();
        self.integer_in(least.into()..=most.into()).map(|number| number as i32)
    }

    /// The entries of a table, with each key turned by `read` into the thing that it names.
    ///
    /// Two spellings of one name are a mistake if they were written in the same table. If a merge
    /// brought them together, the later value is laid over the earlier.
    pub fn distinct<T: PartialEq>(
        &self,
        read: impl Fn(&Node) -> Result<T, Diagnostic>,
    ) -> Result<Vec<(T, Node)>, Diagnostic> {
        let entries = self.merge_spellings(read)?;
        Ok(entries.into_iter().map(|(thing, _, value)| (thing, value)).collect())
    }

    /// As [`distinct`](Self::distinct), with the last key that named each thing.
    fn merge_spellings<T: PartialEq>(
        &self,
        read: impl Fn(&Node) -> Result<T, Diagnostic>,
    ) -> Result<Vec<(T, &Node, Node)>, Diagnostic> {
        let mut entries: Vec<(T, &Node, Node)> = Vec::new();
        for (key, value) in self.entries()? {
            let thing = read(key)?;
            match entries.iter_mut().find(|(earlier, ..)| *earlier == thing) {
                None => entries.push((thing, key, value.clone())),
                Some((_, earlier, _)) if earlier.is_written_with(key) => {
                    let twice = format!("`{}` is given twice, in different spellings", key.text()?);
                    return Err(key.error(twice));
                }
                Some(entry) => (entry.1, entry.2) = (key, entry.2.merged(value)),
            }
        }
        Ok(entries)
    }

    /// This tree with its keys respelt at every depth. `usual` gives the standard spelling of a key, if any.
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
                let entries = self.merge_spellings(name)?.into_iter();
                let entries = entries.map(|(name, key, value)| {
                    Ok((key.with_value(Value::Text(name)), value.respelt(usual)?))
                });
                Ok(self.with_entries(entries.collect::<Result<_, Diagnostic>>()?))
            }
            _ => Ok(self.clone()),
        }
    }

    /// Refuses any key that `model` lacks, at every depth where `model` has a table.
    pub(crate) fn check_keys_like(&self, model: &Node) -> Result<(), Diagnostic> {
        let Some(known) = model.as_table() else { return Ok(()) };
        self.check_keys(&model.keys())?;
        let mut pairs = known.iter().filter_map(|(key, of)| Some((self.get(key.as_str()?)?, of)));
        pairs.try_for_each(|(own, model)| own.check_keys_like(model))
    }

    /// The (id, value) pairs of a table of at most `most` components, such as cards. Spellings of one id are merged as
    /// in [`distinct`](Self::distinct). `kinds` is the plural noun for errors.
    pub fn things(&self, kinds: &str, most: usize) -> Result<Vec<(String, Node)>, Diagnostic> {
        if let Some((extra, _)) = self.entries()?.get(most) {
            return Err(extra.error(format!("there may be at most {most} {kinds}")));
        }
        // The first spelling is the thing's own id. A later one comes from a house rule.
        let keys = self.keys();
        self.distinct(|key| {
            let name = fold_name(key.text()?);
            Ok(keys.iter().find(|id| fold_name(id) == name).map_or("", |id| *id).to_owned())
        })
    }
}
