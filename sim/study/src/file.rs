//! The keys of a study file, and what the command line may change of them.

use brink_input::{Diagnostic, Node};
use serde::Deserialize;

/// The most games in one arm.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000;

/// The largest seed, which is the largest integer of both TOML and the stored rows.
pub(crate) const MAX_SEED: u64 = i64::MAX.cast_unsigned();

/// The name of the variant that `[rules]` describes.
const BASELINE: &str = "baseline";

const DEFAULT_GAMES: u64 = 10_000;
const MAX_TITLE: usize = 300;
const MAX_NAME: usize = 48;

/// Values that replace a study's own.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Overrides {
    /// The games in every arm, even one whose players have a count of their own.
    pub games: Option<u64>,
    /// The seed.
    pub seed: Option<u64>,
}

impl Overrides {
    /// Overrides with these fields.
    pub const fn new(games: Option<u64>, seed: Option<u64>) -> Overrides {
        Overrides { games, seed }
    }
}

/// A study as written. A value stays a [`Node`] where checking it takes more than its type.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StudyFile {
    title: Option<Node>,
    pub(crate) game: Option<Node>,
    games: Option<Node>,
    pub(crate) seed: Option<u64>,
    pub(crate) players: Option<Node>,
    handicap: Option<Node>,
    rules: Option<Node>,
    variants: Option<Node>,
}

/// One variant, with everything that it inherits from the study filled in.
pub(crate) struct VariantEntry {
    pub(crate) name: String,
    pub(crate) rules: Node,
    pub(crate) handicap: Option<Node>,
}

impl StudyFile {
    pub(crate) fn title(&self) -> Result<Option<String>, Diagnostic> {
        let Some(node) = &self.title else { return Ok(None) };
        let title = node.text()?.split_whitespace().collect::<Vec<_>>().join(" ");
        if title.chars().count() > MAX_TITLE || title.contains(char::is_control) {
            return Err(node.error(format!("a title is at most {MAX_TITLE} printable characters")));
        }
        Ok(Some(title).filter(|title| !title.is_empty()))
    }

    pub(crate) fn games(&self) -> Result<u64, Diagnostic> {
        self.games.as_ref().map_or(Ok(DEFAULT_GAMES), games)
    }

    /// The baseline, and then the variants in the order written.
    pub(crate) fn variants(&self) -> Result<Vec<VariantEntry>, Diagnostic> {
        let rules = self.rules.clone().unwrap_or_else(Node::empty_table);
        rules.entries()?;
        if let Some(handicap) = rules.get("handicap") {
            return Err(handicap
                .error("the study's handicap does not go under `[rules]`")
                .with_help("move this line above the first `[heading]`"));
        }
        let (name, handicap) = (BASELINE.to_owned(), self.handicap.clone());
        let mut variants = vec![VariantEntry { name, rules: rules.clone(), handicap }];
        for (key, changes) in self.variants.as_ref().map_or(Ok(&[][..]), Node::entries)? {
            changes.entries().map_err(|mistake| {
                mistake.with_help("put a variant's changes under `[variants.NAME]`")
            })?;
            variants.push(VariantEntry {
                name: variant_name(key, &variants)?,
                rules: rules.merged(&changes.without("handicap")),
                handicap: changes.get("handicap").or(self.handicap.as_ref()).cloned(),
            });
        }
        Ok(variants)
    }
}

/// A number of games in an arm.
pub(crate) fn games(node: &Node) -> Result<u64, Diagnostic> {
    node.count_in(1..=MAX_GAMES)
}

/// Names end up in commands and file names, where letter case may be lost.
fn variant_name(key: &Node, earlier: &[VariantEntry]) -> Result<String, Diagnostic> {
    let name = key.text()?;
    let is_plain = name.starts_with(|letter: char| letter.is_ascii_alphanumeric())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    if !is_plain || name.len() > MAX_NAME {
        return Err(key.error("this cannot be a variant's name").with_help(format!(
            "use up to {MAX_NAME} letters, digits, `-` and `_`, starting with a letter or a digit"
        )));
    }
    if name.eq_ignore_ascii_case(BASELINE) {
        return Err(key
            .error("`baseline` is the name of the study's own rules")
            .with_help("put these keys under `[rules]`, or give the variant another name"));
    }
    match earlier.iter().find(|variant| variant.name.eq_ignore_ascii_case(name)) {
        Some(twin) => Err(key.error(format!("there is already a variant called `{}`", twin.name))),
        None => Ok(name.to_owned()),
    }
}
