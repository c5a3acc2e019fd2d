//! Forgiving name matching, and the advice given for a name that is not known.

use crate::diagnostic::Diagnostic;

/// The most names that advice spells out.
const MAX_LISTED: usize = 12;

/// The most wrong letters that still count as a typo.
const MAX_TYPOS: usize = 3;

/// The shortest part of a name for which the whole name is suggested.
const MIN_SUBSTRING: usize = 4;

/// The most characters of a user's text that a message repeats.
const MAX_QUOTED: usize = 60;

/// A name in lower case with only its letters and digits, so that its spellings compare equal.
///
/// ```
/// assert_eq!(brink_input::fold_name("Red Scare/Purge"), brink_input::fold_name("red-scare-purge"));
/// ```
pub fn fold_name(name: &str) -> String {
    name.chars().flat_map(char::to_lowercase).filter(|letter| letter.is_alphanumeric()).collect()
}

impl Diagnostic {
    /// An error that says `name` is no known `kind` of thing, and suggests the nearest of `candidates` if one is close.
    pub fn unknown<'a>(
        kind: &str,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Diagnostic {
        let name = shorten(name);
        let candidates: Vec<&str> = candidates.into_iter().collect();
        Diagnostic::new(format!("unknown {kind} `{name}`")).with_help(advice(&name, &candidates))
    }
}

fn advice(name: &str, candidates: &[&str]) -> String {
    let name = fold_name(name);
    let rated = |known: &str| {
        let known = fold_name(known);
        // To break ties, prefer a name of the same length (a wrong or swapped letter is likelier than a missing or
        // extra one), and then one with the same first letter.
        let starts_otherwise = known.chars().next() != name.chars().next();
        Some((distance(&name, &known)?, known.len() != name.len(), starts_otherwise))
    };
    let near = candidates.iter().filter_map(|known| Some((rated(known)?, known)));
    match (near.min_by_key(|&(rating, _)| rating), candidates.len()) {
        (Some((_, nearest)), _) => format!("did you mean `{nearest}`?"),
        (None, 0) => "there are none to choose from here".to_owned(),
        (None, ..=MAX_LISTED) => format!("choose from `{}`", candidates.join("`, `")),
        (None, count) => format!("none of the {count} to choose from here is spelt like it"),
    }
}

/// The edit distance from `name` to `known`, if they are near: at most one letter in three is wrong, or
/// one name is a long enough part of the other.
fn distance(name: &str, known: &str) -> Option<usize> {
    let (edits, length) = (strsim::osa_distance(name, known), name.chars().count());
    let is_typo = edits < length && edits <= (length / 3).clamp(1, MAX_TYPOS);
    let is_shortened = length >= MIN_SUBSTRING && known.contains(name)
        || length == MIN_SUBSTRING - 1 && known.starts_with(name);
    let is_lengthened = name.contains(known) && 2 * known.chars().count() > length;
    (is_typo || is_shortened || is_lengthened).then_some(edits)
}

pub(crate) fn missing(key: &str) -> Diagnostic {
    Diagnostic::new(format!("the key `{key}` is missing"))
}

/// `text`, cut to [`MAX_QUOTED`] characters for quoting in a message.
pub(crate) fn shorten(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
