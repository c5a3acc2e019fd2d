//! Content packs: the components of a game that its rulebook does not give, with where each value came from.
//!
//! Any table may mark some of its keys, or all of them with `true`, as `invented`, `inferred`, `public` or `checked`. An
//! unmarked value is from the rulebook, or from a copy of the game.

mod completion;
mod facts;
mod house_rules;
mod marks;
mod repair;

pub use self::marks::Path;
use self::marks::{Marks, Origin};
use crate::diagnostic::Diagnostic;
use crate::names::fold_name;
use crate::node::Node;

const FORMAT: i64 = 1;

/// The key under which a pack names the CSV file of each table that has one.
pub const SHEETS: &str = "sheets";

/// The keys of a pack that are not components.
const HEADER: [&str; 5] = ["pack_format", "game", "edition", "unfinished", SHEETS];

/// The key of a printed name. Names need not match the stand-in's: they are only displayed, and editions differ.
const NAME: &str = "name";

/// A content pack for any game, with its marks taken out.
#[derive(Clone, Debug)]
pub struct Pack {
    values: Node,
    /// The unmarked values, as they were written.
    facts: Node,
    marks: Marks,
    /// The tables whose blanks are filled from the stand-in.
    unfinished: Vec<String>,
    /// The keys of the tables that are the stand-in's, though they do not say so.
    copied: Vec<String>,
    /// The ids of the cards whose effects have been left out.
    without_effects: Vec<String>,
}

/// How many of a pack's values come from where. A list is one value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Provenance {
    /// The number of values in all.
    pub values: usize,
    /// Those that were made up.
    pub invented: usize,
    /// Those that were worked out from the rulebook, but are not confirmed.
    pub inferred: usize,
    /// Those from a public source other than the rulebook.
    pub public: usize,
    /// The keys of the components that do not play as printed.
    pub unsupported: Vec<String>,
    /// The keys of the tables that count as invented though they are not marked so, since they are the stand-in's.
    pub copied: Vec<String>,
    /// The ids of the cards that have not been given any effects, even an empty list.
    pub without_effects: Vec<String>,
}

impl Provenance {
    /// Whether results from this pack are not those of the published game.
    pub fn is_stand_in(&self) -> bool {
        self.invented > 0 || !self.unsupported.is_empty() || !self.without_effects.is_empty()
    }
}

impl Pack {
    /// Reads the table of a pack for the game with this id.
    pub fn read(file: &Node, game: &str) -> Result<Pack, Diagnostic> {
        let format = file.get("pack_format").ok_or_else(|| {
            file.error("this is not a content pack").with_help(format!(
                "`brink pack new {game}` writes one. A house rule goes under `[rules]`, without `pack.`"
            ))
        })?;
        if format.integer_in(1..=999)? != FORMAT {
            return Err(format.error(format!("this version of Brink reads format {FORMAT} only")));
        }
        let named = file.need("game")?;
        if fold_name(named.text()?) != fold_name(game) {
            return Err(named.error(format!("the study needs a pack for `{game}`")));
        }
        file.need("edition")?.text()?;
        let mut body = HEADER.iter().fold(file.clone(), |rest, key| rest.without(key));
        for (table, sheet) in file.get(SHEETS).into_iter().flat_map(Node::named_entries) {
            sheet.ensure(sheet.is_table(), "only a pack in a file of its own can name a sheet")?;
            let sheet = Node::table(table, sheet.clone());
            for (path, cell) in sheet.leaves() {
                if let Some(other) = body.at(&path).filter(|other| !facts::is_alike(cell, other)) {
                    return Err(other
                        .error(format!("the sheet gives {} for this", cell.inline()))
                        .with_help("keep one of the two"));
                }
            }
            body = sheet.merged(&body);
        }
        let mut marks = Marks::default();
        let (values, facts) = marks.take_from(&body, &[], None)?;
        let unfinished = file.items("unfinished").iter().map(|name| name.text().map(str::to_owned));
        Ok(Pack {
            values,
            facts,
            marks,
            unfinished: unfinished.collect::<Result<_, _>>()?,
            copied: Vec::new(),
            without_effects: Vec::new(),
        })
    }

    /// Reads an owner's pack, which must keep every value that `stand_in` takes from the rulebook and be accepted by
    /// `read`. An error holds all the mistakes that were found.
    pub(crate) fn of_owner(
        file: &Node,
        game: &str,
        stand_in: &Pack,
        read: impl Fn(&Node) -> Result<(), Diagnostic>,
    ) -> Result<Pack, Diagnostic> {
        let (mut pack, tables) = (Pack::read(file, game)?, stand_in.values.keys());
        pack.values.check_keys(&tables)?;
        let named = file
            .items("unfinished")
            .iter()
            .map(|name| name.one_of("table", tables.iter().copied()));
        pack.unfinished =
            named.map(|at| Ok(tables[at?].to_owned())).collect::<Result<_, Diagnostic>>()?;
        pack.fill_blanks(stand_in);
        pack.mark_copies(stand_in);
        pack.without_effects = pack.cards_without_effects(stand_in);
        let mut mistakes = Vec::new();
        facts::disagreements(&pack.values, &stand_in.facts, &mut mistakes);
        let (values, others) = repair::repair(pack.values.clone(), &stand_in.values, read);
        let subject = |of: &Diagnostic| {
            (
                of.key().to_owned(),
                of.message()
                    .split('`')
                    .nth(1)
                    .filter(|_| of.message().contains("missing"))
                    .map(str::to_owned),
            )
        };
        let known = Vec::from_iter(mistakes.iter().map(subject));
        mistakes.extend(others.into_iter().filter(|of| !known.contains(&subject(of))));
        Diagnostic::all(mistakes).map(|()| Pack { values, ..pack })
    }

    /// Its tree, without the marks.
    pub fn values(&self) -> &Node {
        &self.values
    }

    /// Its unmarked values, less the names. In a stand-in, they are the rulebook's.
    pub fn facts(&self) -> &Node {
        &self.facts
    }

    /// Whether the value that `path` leads to was made up.
    pub fn is_invented(&self, path: &[String]) -> bool {
        self.marks.source(path) == Some(Origin::Invented)
    }

    /// Whether the value that `path` leads to has no mark.
    pub fn is_unmarked(&self, path: &[String]) -> bool {
        self.marks.source(path).is_none()
    }

    /// The same pack with other `values`, which have the same keys.
    #[must_use]
    pub fn with_values(&self, values: Node) -> Pack {
        Pack { values, ..self.clone() }
    }

    /// Where its values come from.
    pub fn provenance(&self) -> Provenance {
        let sources =
            Vec::from_iter(self.values.leaves().iter().map(|(path, _)| self.marks.source(path)));
        let count = |source: Origin| sources.iter().filter(|&&of| of == Some(source)).count();
        Provenance {
            values: sources.len(),
            invented: count(Origin::Invented),
            inferred: count(Origin::Inferred),
            public: count(Origin::Public),
            unsupported: self.marks.unsupported.clone(),
            copied: self.copied.clone(),
            without_effects: self.without_effects.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pack(body: &str) -> Result<Pack, Diagnostic> {
        let text = format!("pack_format = 1\ngame = 'go'\nedition = 'first'\n{body}");
        Pack::read(&Node::parse("pack.toml", &text)?, "go")
    }

    const STAND_IN: &str = "
        board = { lines = 19, stars = 9, names = ['a', 'b'], inferred = ['stars'] }
        bowls.black = { stones = 181, lid.width = 3, invented = true }";

    #[test]
    fn marks_are_counted_and_taken_out() {
        let pack = pack(STAND_IN).unwrap();
        let Provenance { values, invented, inferred, public, .. } = pack.provenance();
        assert_eq!((values, invented, inferred, public), (5, 2, 1, 0));
        assert!(pack.provenance().is_stand_in() && !pack.values().to_toml().contains("invented"));
    }

    #[test]
    fn only_invented_values_and_unsupported_components_make_a_stand_in() {
        assert!(!pack("a = { b = 1, inferred = true }").unwrap().provenance().is_stand_in());
        let provenance = pack("cards.c3.unsupported = true").unwrap().provenance();
        assert!(provenance.is_stand_in() && provenance.unsupported == ["c3"]);
    }

    #[test]
    fn a_pack_must_keep_the_rulebooks_facts_and_no_others() {
        let check = |body: &str| {
            let mut mistakes = Vec::new();
            facts::disagreements(&pack(body)?.values, &pack(STAND_IN)?.facts, &mut mistakes);
            Diagnostic::all(mistakes)
        };
        check("board = { lines = 19, names = ['B', 'a'] }\nbowls = {}").unwrap();
        for (body, cause) in [
            (
                "bowls = {}\nboard = { lines = 13, names = ['a', 'b'] }",
                "pack.toml:5:19: in `board.lines`: the rulebook gives 19",
            ),
            ("board.lines = 19", "`names` is missing"),
            ("board = { lines = 19, invented = ['line'] }", "did you mean `lines`?"),
            ("board.invented = 1", "expected true, or a list"),
        ] {
            let mistake = check(body).unwrap_err().to_string();
            assert!(mistake.contains(cause), "{mistake}");
        }
    }
}
