//! Forgiving name matching, and the advice given for a name that is not known.

use crate::diagnostic::Diagnostic;

/// The most names that advice spells out.
const MOST_LISTED: usize = 12;

/// The Jaro-Winkler likeness at which one name is probably a slip for another.
const LIKELY_SLIP: f64 = 0.8;

/// The most characters of a user's text that a message repeats.
const MOST_QUOTED: usize = 60;

/// A name in lower case with only its letters and digits, so that its spellings compare equal.
///
/// ```
/// assert_eq!(brink_input::fold_name("Red Scare/Purge"), brink_input::fold_name("red-scare-purge"));
/// ```
pub fn fold_name(name: &str) -> String {
    name.chars().flat_map(char::to_lowercase).filter(|letter| letter.is_alphanumeric()).collect()
}

impl Diagnostic {
    /// The mistake of `name` naming no known `kind` of thing, with the nearest of `candidates`.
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
    let likeness = |known: &str| {
        let known = fold_name(known);
        // One wrong letter, or two swapped, is the likeliest slip of all.
        let is_typo = known.len() == name.len() && strsim::osa_distance(&name, &known) <= 1;
        strsim::jaro_winkler(&name, &known) + f64::from(u8::from(is_typo))
    };
    let rated = candidates.iter().map(|known| (likeness(known), known));
    match rated.min_by(|a, b| b.0.total_cmp(&a.0)) {
        None => "there are none to choose from here".to_owned(),
        Some((likeness, nearest)) if likeness >= LIKELY_SLIP => {
            format!("did you mean `{nearest}`?")
        }
        Some(_) if candidates.len() <= MOST_LISTED => {
            format!("choose from `{}`", candidates.join("`, `"))
        }
        Some((_, nearest)) => format!("the nearest is `{nearest}`"),
    }
}

pub(crate) fn missing(key: &str) -> Diagnostic {
    Diagnostic::new(format!("the key `{key}` is missing"))
}

/// As much of a user's text as belongs in a message.
pub(crate) fn shorten(text: &str) -> String {
    match text.char_indices().nth(MOST_QUOTED) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
