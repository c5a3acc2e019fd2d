//! The docs' tables of keys are generated from each game's `keys.toml`.
//!
//! After editing one, `UPDATE_DOCS=1 cargo test --test brink key_tables` rewrites the pages.

use std::fs;
use std::path::Path;

use brink::api::{self, BUILT_IN};
use brink_study::{KeyTable, Listing, Topic};

/// Each game's id, and the pages that hold its tables.
const PAGES: [(&str, &[&str]); 3] = [
    ("twilight-struggle", &["rules.md", "effects.md", "players.md", "policies.md"]),
    ("democracy-under-siege", &["siege.md", "stand-ins.md"]),
    ("two-minutes-to-midnight", &["midnight.md", "stand-ins.md"]),
];

/// The line above a generated table starts with this, and goes on with the table's title.
const MARK: &str = "<!-- Generated from the game's keys.toml: ";

pub(crate) fn tables(game: &str, topic: Topic) -> Vec<KeyTable> {
    match api::list(BUILT_IN, Some(game), topic, None).unwrap() {
        Listing::Keys(tables) => tables,
        Listing::Table(_) | Listing::Text(_) => Vec::new(),
    }
}

fn markdown(table: &KeyTable) -> String {
    let row = |cells: &[String]| {
        let cell = |cell: &String| format!(" {}", cell.replace('|', "\\|")).trim_end().to_owned();
        format!("|{} |\n", cells.iter().map(cell).collect::<Vec<_>>().join(" |"))
    };
    let rule = vec!["---".to_owned(); table.columns.len()];
    let keys = table.keys.iter().map(|key| &key.cells);
    [&table.columns, &rule].into_iter().chain(keys).map(|cells| row(cells)).collect()
}

/// `page` with each marked table generated afresh. The tables that it uses are taken out of `unused`.
fn regenerate(page: &str, unused: &mut Vec<KeyTable>) -> String {
    let (mut text, mut lines) = (String::new(), page.lines().peekable());
    while let Some(line) = lines.next() {
        text += &format!("{line}\n");
        if let Some(title) = line.strip_prefix(MARK).map(|rest| rest.trim_end_matches(" -->")) {
            let index = unused.iter().position(|table| table.title == title);
            text +=
                &markdown(&unused.remove(index.unwrap_or_else(|| panic!("no table `{title}`"))));
            while lines.next_if(|line| line.starts_with('|')).is_some() {}
        }
    }
    text
}

#[test]
fn the_docs_hold_every_table_of_keys_as_the_game_gives_it() {
    assert_eq!(PAGES.len(), BUILT_IN.games.len());
    for (game, pages) in PAGES {
        let mut unused = [tables(game, Topic::Rules), tables(game, Topic::Policies)].concat();
        assert!(!unused.is_empty(), "{game}");
        for name in pages {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name);
            let page = fs::read_to_string(&path).unwrap();
            let fresh = regenerate(&page, &mut unused);
            if std::env::var_os("UPDATE_DOCS").is_some() {
                fs::write(&path, fresh).unwrap();
            } else {
                let differing = page.lines().zip(fresh.lines()).find(|(old, new)| old != new);
                assert!(
                    page == fresh,
                    "edit keys.toml and set UPDATE_DOCS=1: {name} {differing:?}"
                );
            }
        }
        let titles: Vec<_> = unused.iter().map(|table| &table.title).collect();
        assert!(titles.is_empty(), "no page of {game} has a mark for {titles:?}");
    }
}
