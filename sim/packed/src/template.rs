//! A blank pack, which has only what the rulebook gives.

use std::fmt::Write;

use brink_input::{Node, Pack, Path};
use brink_study::Files;

use crate::PackedRules;

/// The pack, in the file called `name`, and its sheets.
pub(crate) fn files<R: PackedRules>(name: &str) -> Files {
    let (shipped, game) = (R::shipped(), R::description());
    let (stand_in, mut files) = (shipped.rulebook.stand_in(), Files::new());
    let tables = stand_in.values().keys();
    let sheets = shipped.data.sheets.iter().map(|(table, _)| format!("{table} = \"{table}.csv\""));
    let mut text = format!(
        "# A blank pack for {}. It has only what the rulebook gives.\n\
         # Fill in the CSV files, and the lines below that end in `=`. Then take the `#` off those lines.\n\
         # `brink pack check {name}` finds mistakes, and `brink list rules --game {id}` explains every key.\n\n\
         pack_format = 1\ngame = \"{id}\"\nedition = \"my copy\"\nsheets = {{ {} }}\n\n\
         # In these tables, whatever you have not begun is taken from the stand-in. Delete each name when its table is done.\n\
         unfinished = {tables:?}\n",
        game.name,
        Vec::from_iter(sheets).join(", "),
        id = game.id,
    );
    for table in tables {
        let columns = shipped
            .data
            .sheets
            .iter()
            .find(|sheet| sheet.0 == table)
            .map(|sheet| Vec::from_iter(sheet.1.split(' ')));
        files.extend(
            columns
                .as_ref()
                .map(|columns| (format!("{table}.csv"), sheet::<R>(stand_in, table, columns))),
        );
        text += &lines(stand_in, table, columns.as_deref());
    }
    files.insert(name.to_owned(), text);
    files
}

/// The value at `path`, if the rulebook gives it. It gives the name of any component that it mentions, unless that is marked.
pub(crate) fn known<'a>(stand_in: &'a Pack, path: &Path) -> Option<&'a Node> {
    let is_named = || path.last().is_some_and(|key| key == "name") && stand_in.is_unmarked(path);
    stand_in.facts().at(path).or(stand_in.values().at(path).filter(|_| is_named()))
}

/// The TOML for one table. One that has a sheet with these `columns` needs only the facts that are in no column.
fn lines(stand_in: &Pack, table: &str, columns: Option<&[&str]>) -> String {
    let (mut text, mut heading) = (String::new(), String::new());
    let mut leaves = stand_in.values().get(table).map(Node::leaves).unwrap_or_default();
    // A table's own values come before the headings of its entries.
    leaves.sort_by_key(|(key, _)| key.len() > 1);
    for (key, _) in leaves {
        let path = [vec![table.to_owned()], key].concat();
        let (above, rest) = path.split_at(2.min(path.len() - 1));
        let (rest, value) = (rest.join("."), known(stand_in, &path));
        // The rulebook does not say that an invented component exists, so only the first is shown, as a pattern.
        let is_known = above.len() == 1 || stand_in.facts().at(above).is_some();
        let is_shown = match columns {
            Some(columns) => value.is_some() && !columns.contains(&rest.as_str()),
            None => is_known || heading.is_empty() || heading == above.join("."),
        };
        if is_shown && heading != above.join(".") {
            heading = above.join(".");
            let _ = writeln!(text, "\n{}[{heading}]", if is_known { "" } else { "# " });
        }
        if is_shown {
            let _ = writeln!(
                text,
                "{}",
                value.map_or(format!("# {rest} ="), |value| format!("{rest} = {}", value.inline()))
            );
        }
    }
    text
}

/// The CSV for one table, with a row for each component that the rulebook mentions, or that the game must have.
fn sheet<R: PackedRules>(stand_in: &Pack, table: &str, columns: &[&str]) -> String {
    let is_needed = |id: &&str| {
        let path = [table.to_owned(), id.to_string()];
        let without = R::shipped().rulebook.tree(&stand_in.values().with_at(&path, None));
        stand_in.facts().at(&path).is_some()
            || R::read(&without).is_err_and(|fault| fault.key() == table)
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut write = |cells: Vec<String>| writer.write_record(cells).expect("memory takes any text");
    write(["id"].iter().chain(columns).map(|heading| heading.to_string()).collect());
    for id in stand_in
        .values()
        .get(table)
        .map(Node::keys)
        .unwrap_or_default()
        .into_iter()
        .filter(is_needed)
    {
        let cell = |column: &&str| {
            let path =
                [table, id].into_iter().chain(column.split('.')).map(str::to_owned).collect();
            let word = |one: &Node| one.as_str().map_or_else(|| one.inline(), str::to_owned);
            known(stand_in, &path).map_or(String::new(), |value| {
                Vec::from_iter(value.one_or_many().iter().map(word)).join(", ")
            })
        };
        write([id.to_owned()].into_iter().chain(columns.iter().map(cell)).collect());
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
