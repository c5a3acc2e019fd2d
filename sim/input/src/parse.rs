//! From TOML text to a tree of nodes.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Diagnostic, Place, SourceFile};
use crate::node::{KeyPath, Node, Value};
use crate::syntax;

/// Keeps every recursive walk of a tree well within the stack.
const MAX_DEPTH: usize = 40;

/// The most keys in a table. That leaves room for a file of weights, and keeps merging and comparing quick, though they search
/// a table key by key.
pub const MAX_KEYS: usize = 25_000;

/// Each value needs one of the [`SEPARATORS`], so this bounds a tree's memory before any is spent on it.
const MAX_VALUES: usize = 100_000;
const SEPARATORS: [char; 5] = ['=', ',', '.', '[', '{'];

impl Node {
    /// Parses a TOML document. Mistakes will be reported as being in `file_name`.
    pub fn parse(file_name: &str, text: &str) -> Result<Node, Diagnostic> {
        let text = text.trim_start_matches('\u{feff}');
        let builder = Builder(Arc::new(SourceFile { name: file_name.into(), text: text.into() }));
        if let Some((at, _)) = text.match_indices(SEPARATORS).nth(MAX_VALUES) {
            let mistake = format!("{file_name} has more than {MAX_VALUES} keys and values");
            let help = format!("the limit is reached on line {}", text[..at].lines().count());
            return Err(Diagnostic::new(mistake).with_help(help));
        }
        let document = DeTable::parse(text).map_err(|error| builder.syntax_error(&error))?;
        let root = Spanned::new(0..0, DeValue::Table(document.into_inner()));
        builder.node(&root, &KeyPath::default(), 0)
    }
}

struct Builder(Arc<SourceFile>);

impl Builder {
    fn place(&self, span: Range<usize>) -> Place {
        let text = &self.0.text;
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        Place { source: Arc::clone(&self.0), span }
    }

    fn node(
        &self,
        raw: &Spanned<DeValue>,
        path: &KeyPath,
        depth: usize,
    ) -> Result<Node, Diagnostic> {
        let place = self.place(raw.span());
        let refuse = |cause: &str| Diagnostic::new(cause).or_at(Some(&place), path);
        if depth > MAX_DEPTH {
            return Err(refuse(&format!("this is nested more than {MAX_DEPTH} deep")));
        }
        let too_large = || refuse("this number is too large");
        let value = match raw.get_ref() {
            DeValue::Boolean(value) => Value::Boolean(*value),
            DeValue::Integer(number) => Value::Integer(
                i64::from_str_radix(number.as_str(), number.radix()).map_err(|_| too_large())?,
            ),
            DeValue::Float(real) => Value::Float(real.as_str().parse().map_err(|_| too_large())?),
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Datetime(moment) => Value::Text(moment.to_string()),
            DeValue::Array(items) => {
                let items = items.iter().map(|item| self.node(item, path, depth + 1));
                Value::List(items.collect::<Result<_, _>>()?)
            }
            DeValue::Table(table) if table.len() > MAX_KEYS => {
                return Err(refuse(&format!("this table has more than {MAX_KEYS} keys")));
            }
            DeValue::Table(table) => {
                let mut entries: Vec<_> = table.iter().collect();
                // The parser moves a table to the end each time that it is opened again.
                entries.sort_by_key(|(key, _)| key.span().start);
                let entries = entries.into_iter().map(|(key, value)| {
                    let (name, place) = (key.get_ref(), self.place(key.span()));
                    let key = Node::new(Value::Text(name.to_string()), Some(place), path.clone());
                    Ok((key, self.node(value, &path.join(name), depth + 1)?))
                });
                Value::Table(entries.collect::<Result<_, Diagnostic>>()?)
            }
        };
        Ok(Node::new(value, Some(place), path.clone()))
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Diagnostic {
        let place = self.place(error.span().unwrap_or_default());
        let rest_of_line = self.0.text[place.span.start..].lines().next().unwrap_or_default();
        let line_so_far = self.0.text[..place.span.start].rsplit('\n').next().unwrap_or_default();
        let at_fault = &self.0.text[place.span.clone()];
        let mistake = syntax::explain(error.message(), line_so_far, rest_of_line, at_fault);
        mistake.or_at(Some(&place), "")
    }
}
