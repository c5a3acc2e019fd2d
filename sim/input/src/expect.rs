//! Asking a node for a kind of value, and saying what is wrong when it is something else.

use std::ops::RangeInclusive;

use crate::diagnostic::Diagnostic;
use crate::names::{self, fold_name};
use crate::node::{Node, Value};

impl Node {
    /// The text of a string.
    pub fn text(&self) -> Result<&str, Diagnostic> {
        self.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// The value of `true` or `false`.
    pub fn boolean(&self) -> Result<bool, Diagnostic> {
        self.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    /// The items of a list.
    pub fn list(&self) -> Result<&[Node], Diagnostic> {
        self.as_list().ok_or_else(|| self.expected("a list"))
    }

    /// An integer within `range`.
    pub fn integer_in(&self, range: RangeInclusive<i64>) -> Result<i64, Diagnostic> {
        self.as_integer().filter(|number| range.contains(number)).ok_or_else(|| {
            self.expected(&match range.into_inner() {
                (i64::MIN, i64::MAX) => "a whole number".to_owned(),
                (least, i64::MAX) => format!("a whole number of at least {least}"),
                (least, most) => format!("a whole number from {least} to {most}"),
            })
        })
    }

    /// The keys and values of a table, in the order written. Each key is a string with its own place.
    pub fn entries(&self) -> Result<&[(Node, Node)], Diagnostic> {
        self.as_table().ok_or_else(|| self.expected("a table"))
    }

    /// The value under `key` in a table that must have it.
    pub fn need(&self, key: &str) -> Result<&Node, Diagnostic> {
        self.entries()?;
        self.get(key).ok_or_else(|| self.locate(names::missing(key)))
    }

    /// Requires a table whose keys are all among `known`.
    pub fn check_keys(&self, known: &[&str]) -> Result<(), Diagnostic> {
        for (key, _) in self.entries()? {
            if !known.contains(&key.text()?) {
                return Err(key.unknown("key", known.iter().copied()));
            }
        }
        Ok(())
    }

    /// The index of the candidate that this string names, whatever its case and punctuation.
    pub fn one_of<'a>(
        &self,
        kind: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Result<usize, Diagnostic> {
        let candidates: Vec<&str> = candidates.into_iter().collect();
        let name = self.text()?;
        let exact = candidates.iter().position(|candidate| *candidate == name);
        exact
            .or_else(|| candidates.iter().position(|known| fold_name(known) == fold_name(name)))
            .ok_or_else(|| self.unknown(kind, candidates))
    }

    /// An error that says this string names no known `kind` of thing, and suggests the nearest of `candidates`.
    pub fn unknown<'a>(
        &self,
        kind: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Diagnostic {
        let name = self.as_str().map_or_else(|| self.inline(), str::to_owned);
        self.locate(Diagnostic::unknown(kind, &name, candidates))
    }

    /// An error that says "expected `wanted`, found …". `wanted` is a phrase like "a list of cards".
    pub fn expected(&self, wanted: &str) -> Diagnostic {
        let found = match self.value() {
            Value::List(_) => "a list".to_owned(),
            Value::Table(_) => "a table".to_owned(),
            Value::Text(text) => format!("the text \"{}\"", names::shorten(text)),
            _ if self.may_be_thousands() => {
                format!("{}, whose point may mark decimals or thousands", self.as_written())
            }
            _ => self.inline(),
        };
        self.error(format!("expected {wanted}, found {found}"))
    }
}
