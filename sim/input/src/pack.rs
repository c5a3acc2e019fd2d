//! Content packs: the components of a game that its rulebook does not give, with where each value came from.
//!
//! Any table may mark some of its keys, or all of them with `true`, as `invented`, `inferred` or `public`. An
//! unmarked value is from the rulebook, or from a copy of the game.

use crate::diagnostic::Diagnostic;
use crate::names::fold_name;
use crate::node::Node;

const FORMAT: i64 = 1;

/// The marks, from the least trusted source to the most.
const MARKS: [&str; 3] = ["invented", "inferred", "public"];

/// The key of a component whose real behaviour a pack cannot express.
const UNSUPPORTED: &str = "unsupported";

/// With this key set, a house rule's table replaces the pack's table instead of merging with it.
const REPLACE: &str = "replace";

/// The key of a printed name. Names need not match the stand-in's: they are only displayed, and editions differ.
const NAME: &str = "name";

/// The key of a component's effects. A house rule always replaces them whole, since merging them would give nonsense.
const EFFECTS: &str = "effects";

/// A content pack for any game, with its marks counted and taken out.
#[derive(Clone, Debug)]
pub struct Pack {
    values: Node,
    /// The unmarked values, which come from the rulebook.
    facts: Node,
    provenance: Provenance,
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
}

impl Provenance {
    /// Whether results from this pack are not those of the published game.
    pub fn is_stand_in(&self) -> bool {
        self.invented > 0 || !self.unsupported.is_empty()
    }
}

impl Pack {
    /// Reads the table of a pack for the game with this id.
    pub fn read(file: &Node, game: &str) -> Result<Pack, Diagnostic> {
        let format = file.get("pack_format").ok_or_else(|| {
            file.error("this is not a content pack").with_help(format!(
                "`brink init {game}` writes one. A house rule goes under `[rules]`, without `pack.`"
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
        let (body, mut provenance) =
            (file.without("pack_format").without("game").without("edition"), Provenance::default());
        let (values, facts) = split_marks(&body, "", None, &mut provenance)?;
        Ok(Pack { values, facts, provenance })
    }

    /// Its tree, without the marks.
    pub fn values(&self) -> &Node {
        &self.values
    }

    /// Where its values come from.
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// Merges a study's `changes` over the pack's values, and passes the result to `read`.
    pub(crate) fn read_changed<T>(
        &self,
        changes: &Node,
        read: impl Fn(&Node) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let (kept, changes) = apply_replacements(&self.values, changes)?;
        read(&kept.merged(&changes)).map_err(|mistake| {
            let is_left_over = mistake.file() == self.values.error("").file()
                && mistake.message().starts_with("unknown key")
                && read(&self.values).is_ok();
            if is_left_over {
                mistake.with_help(format!(
                    "a house rule has left this key without a meaning: give it all the keys of that table, and `{REPLACE} = true`"
                ))
            } else {
                mistake
            }
        })
    }

    /// Checks that this pack agrees with every value that `stand_in` leaves unmarked, which are the rulebook's.
    pub(crate) fn check_facts(&self, stand_in: &Pack) -> Result<(), Diagnostic> {
        check_agrees(&self.values, &stand_in.facts)
    }
}

/// Handles `replace = true`. Returns `base` with each replaced table emptied, and `changes` without its `replace` keys.
fn apply_replacements(base: &Node, changes: &Node) -> Result<(Node, Node), Diagnostic> {
    let Some(entries) = changes.without(REPLACE).as_table().map(<[_]>::to_vec) else {
        return Ok((base.clone(), changes.clone()));
    };
    let replaces = changes.flag_or(REPLACE, false)?;
    let mut kept = base.as_table().filter(|_| !replaces).unwrap_or_default().to_vec();
    let mut changed = Vec::new();
    for (key, change) in entries {
        let name = fold_name(key.text()?);
        let is_own = |of: &(Node, Node)| of.0.as_str().map(fold_name).as_ref() == Some(&name);
        kept.retain(|of| name != EFFECTS || !is_own(of));
        let own = kept.iter_mut().find(|of| is_own(of));
        let (left, change) =
            apply_replacements(own.as_ref().map_or(&Node::empty_table(), |of| &of.1), &change)?;
        own.into_iter().for_each(|own| own.1 = left.clone());
        changed.push((key, change));
    }
    Ok((base.with_entries(kept), changes.with_entries(changed)))
}

/// Takes the marks out of `table`, and counts them in `provenance`. Returns all its values, and then only the unmarked
/// ones. `inherited` is the mark of an enclosing table.
fn split_marks(
    table: &Node,
    name: &str,
    inherited: Option<usize>,
    provenance: &mut Provenance,
) -> Result<(Node, Node), Diagnostic> {
    if table.flag_or(UNSUPPORTED, false)? {
        provenance.unsupported.push(name.to_owned());
    }
    let plain = MARKS.iter().fold(table.without(UNSUPPORTED), |rest, mark| rest.without(mark));
    let (mut values, mut facts) = (Vec::new(), Vec::new());
    let marks = marks(table, &plain)?;
    for ((key, value), own) in plain.entries()?.iter().zip(marks) {
        let mark = own.into_iter().chain(inherited).min();
        let is_marked_whole =
            MARKS.iter().any(|mark| value.get(mark).and_then(Node::as_bool) == Some(true));
        let (value, fact) = if value.is_table() {
            split_marks(value, key.text()?, mark, provenance)?
        } else {
            provenance.values += 1;
            let counts =
                [&mut provenance.invented, &mut provenance.inferred, &mut provenance.public];
            mark.into_iter().for_each(|mark| *counts[mark] += 1);
            (value.clone(), value.clone())
        };
        values.push((key.clone(), value));
        if mark.is_none() && !is_marked_whole && key.as_str() != Some(NAME) {
            facts.push((key.clone(), fact));
        }
    }
    Ok((plain.with_entries(values), plain.with_entries(facts)))
}

/// The mark that `table` gives each key of `plain`, as an index into [`MARKS`].
fn marks(table: &Node, plain: &Node) -> Result<Vec<Option<usize>>, Diagnostic> {
    let keys = plain.keys();
    let mut marks = vec![None; keys.len()];
    for (mark, word) in MARKS.into_iter().enumerate().rev() {
        let Some(marked) = table.get(word) else { continue };
        match (marked.as_bool(), marked.as_list()) {
            (Some(true), _) => marks.fill(Some(mark)),
            (Some(false), _) => {}
            (_, Some(names)) => {
                for name in names {
                    marks[name.one_of("key", keys.iter().copied())?] = Some(mark);
                }
            }
            _ => return Err(marked.expected("true, or a list of this table's keys")),
        }
    }
    Ok(marks)
}

/// Requires that `value` has every value in `fact`.
fn check_agrees(value: &Node, fact: &Node) -> Result<(), Diagnostic> {
    let is_quoted = value.as_str().and(value.as_integer()).and(fact.as_integer()).is_some();
    let facts = match fact.as_table() {
        Some(facts) => facts,
        None if is_alike(value, fact) => return Ok(()),
        None if is_quoted => {
            return Err(value.expected("a number").with_help("write it without quotes"));
        }
        None => {
            let mistake = value.error(format!("the rulebook gives {} here", fact.to_toml()));
            return Err(mistake
                .with_help("to play it otherwise, set this key under `[rules]` in the study"));
        }
    };
    value.entries()?;
    facts.iter().try_for_each(|(key, fact)| {
        let key = key.text()?;
        let missing = || value.error(format!("`{key}` is missing, and the rulebook has it"));
        check_agrees(value.get(key).ok_or_else(missing)?, fact)
    })
}

/// Whether two values are equal, ignoring the case and punctuation of names and the order of lists.
fn is_alike(one: &Node, other: &Node) -> bool {
    let covers = |all: &[Node], some: &[Node]| {
        some.iter().all(|one| all.iter().any(|other| is_alike(one, other)))
    };
    match (one.as_str(), other.as_str()) {
        (Some(one), Some(other)) => fold_name(one) == fold_name(other),
        _ if one.as_list().or(other.as_list()).is_some() => {
            let (one, other) = (one.one_or_many(), other.one_or_many());
            covers(one, other) && covers(other, one)
        }
        _ => one == other,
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
        let Provenance { values, invented, inferred, public, .. } = *pack.provenance();
        assert_eq!((values, invented, inferred, public), (5, 2, 1, 0));
        assert!(pack.provenance().is_stand_in() && !pack.values().to_toml().contains("invented"));
    }

    #[test]
    fn only_invented_values_and_unsupported_components_make_a_stand_in() {
        assert!(!pack("a = { b = 1, inferred = true }").unwrap().provenance().is_stand_in());
        let provenance = pack("cards.c3.unsupported = true").unwrap().provenance;
        assert!(provenance.is_stand_in() && provenance.unsupported == ["c3"]);
    }

    #[test]
    fn a_pack_must_keep_the_rulebooks_facts_and_no_others() {
        let check = |body: &str| pack(body)?.check_facts(&pack(STAND_IN)?);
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
