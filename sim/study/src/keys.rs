//! Reads a game's `keys.toml`, from which both `brink list` and the tables in the docs are made.

use brink_input::{Diagnostic, Node, fold_name};

/// A table of related keys. Its texts mark code with backticks.
#[derive(Clone, Debug)]
pub struct KeyTable {
    /// Its title, which no other table of the game has.
    pub title: String,
    /// What a reader who does not have the docs must know first.
    pub about: Option<String>,
    /// The headings of its columns. The first column shows how a key is written.
    pub columns: Vec<String>,
    /// Its rows.
    pub keys: Vec<Key>,
}

/// One row of a [`KeyTable`].
#[derive(Clone, Debug)]
pub struct Key {
    /// The dotted names by which it is found.
    pub names: Vec<String>,
    /// A text for each column, which may be empty.
    pub cells: Vec<String>,
}

/// The tables that `file`, the text of a `keys.toml`, has for one `kind` of key: "rule" or "policy".
///
/// Given a `name`, it keeps only the keys that start with it. If none do, it keeps those with `name` as a later part,
/// so `ops` finds `cards.CARD.ops`.
pub fn list_keys(file: &str, kind: &str, name: Option<&str>) -> Result<Vec<KeyTable>, Diagnostic> {
    let file = Node::parse("keys.toml", file)?;
    let tables: Vec<_> = file.need(kind)?.list()?.iter().map(read).collect::<Result<_, _>>()?;
    let Some(wanted) = name else { return Ok(tables) };
    for matches in [starts_with, has_part] {
        let mut found = tables.clone();
        found.retain_mut(|table| {
            table.about = None;
            table.keys.retain(|key| key.names.iter().any(|name| matches(name, wanted)));
            !table.keys.is_empty()
        });
        if !found.is_empty() {
            return Ok(found);
        }
    }
    let names = tables.iter().flat_map(|table| &table.keys).flat_map(|key| &key.names);
    Err(Diagnostic::unknown(kind, wanted, names.map(String::as_str)))
}

fn read(table: &Node) -> Result<KeyTable, Diagnostic> {
    let text = |node: &Node| node.text().map(str::to_owned);
    let texts = |node: &Node| node.list()?.iter().map(text).collect::<Result<Vec<_>, _>>();
    let columns = texts(table.need("columns")?)?;
    let read_key = |key: &Node| {
        let names = texts(key.need("names")?)?;
        let cell = |heading: &String| match key.get(&heading.to_lowercase().replace(' ', "_")) {
            Some(cell) => text(cell),
            None if *heading == columns[0] => Ok(format!("`{}`", names.join("`, `"))),
            None => Ok(String::new()),
        };
        Ok(Key { cells: columns.iter().map(cell).collect::<Result<_, _>>()?, names })
    };
    let keys =
        table.need("keys")?.list()?.iter().map(read_key).collect::<Result<_, Diagnostic>>()?;
    let about = table.get("about").map(text).transpose()?;
    Ok(KeyTable { title: text(table.need("title")?)?, about, columns, keys })
}

/// Whether the dotted key `name` starts with `wanted`. A part in capitals is a wildcard, so `cards.fidel.ops` finds
/// `cards.CARD.ops`.
fn starts_with(name: &str, wanted: &str) -> bool {
    let mut parts = name.split('.').enumerate();
    wanted.trim_end_matches('.').split('.').map(fold_name).all(|wanted| {
        parts.next().is_some_and(|(index, part)| {
            let is_any = index > 0 && part.chars().all(|letter| letter.is_ascii_uppercase());
            is_any || (!wanted.is_empty() && fold_name(part).starts_with(&wanted))
        })
    })
}

fn has_part(name: &str, wanted: &str) -> bool {
    name.split('.').any(|part| fold_name(part) == fold_name(wanted))
}
