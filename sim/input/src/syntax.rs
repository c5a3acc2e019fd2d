//! The usual causes of a line that is not TOML, in words that say how to mend it.

use toml_writer::ToTomlValue;

use crate::count::parse_count;
use crate::diagnostic::Diagnostic;
use crate::names::shorten;

const CURLY: [char; 4] = ['“', '”', '‘', '’'];

/// The parser's messages for an unquoted word. It guesses from the first letter that `true`, `false`, `nan` or `inf`
/// was meant.
const BARE_WORD: [&str; 3] = ["must be quoted", "invalid boolean", "invalid float"];

/// Turns the TOML parser's `complaint` into an error with advice. `before` and `after` are the line's text on each side
/// of the error, and `after` begins with the offending text, `at_fault`.
pub(crate) fn explain(complaint: &str, before: &str, after: &str, at_fault: &str) -> Diagnostic {
    let line = format!("{before}{after}");
    let is_unclosed =
        complaint.contains("invalid basic string") || complaint.contains("invalid literal string");
    if after.contains(CURLY) || is_unclosed && before.contains(CURLY) {
        return Diagnostic::new("curly quotes are not valid TOML")
            .with_help("use straight quotes, like \"this\"");
    }
    if line.trim_start().starts_with("```") {
        return Diagnostic::new("this line is a Markdown code fence, and not TOML")
            .with_help("delete it, and the one that closes it");
    }
    let mistake = Diagnostic::new(format!("this is not valid TOML: {complaint}"));
    let (key, value) = line.split_once('=').unwrap_or((&line, ""));
    let value = value.split('#').next().unwrap_or_default().trim();
    // Text pasted from a web page brings odd spaces, and the excerpt cannot show them.
    let special = line.chars().find(|letter| letter.is_whitespace() && !letter.is_ascii());
    let help = if let Some(code) = special.map(u32::from) {
        format!("this line has a special space (U+{code:04X}): type a plain one instead")
    } else if before.len() <= key.len() && !value.is_empty() && key.trim().contains([' ', '/']) {
        "a name with a space or a slash needs quotes, as in `cards.\"Red Scare/Purge\".ops`"
            .to_owned()
    } else if parse_count(value).is_some() && before.len() > key.len() {
        format!("a count like this needs quotes: \"{value}\"")
    } else if after.contains(['−', '–']) {
        "type a plain hyphen for a minus sign".to_owned()
    } else if complaint.contains("escape") {
        "write `/` in a path, or put it in 'single quotes', where `\\` stands for itself".to_owned()
    } else if at_fault.starts_with(char::is_alphabetic)
        && BARE_WORD.iter().any(|words| complaint.contains(words))
    {
        return unquoted(at_fault);
    } else {
        return mistake;
    };
    mistake.with_help(help)
}

fn unquoted(word: &str) -> Diagnostic {
    let word = shorten(word);
    let help = match word.to_lowercase().as_str() {
        "true" | "yes" | "on" => "to turn something on, write `true`".to_owned(),
        "false" | "no" | "off" => "to turn something off, write `false`".to_owned(),
        _ => format!("text needs quotes: {}", word.to_toml_value()),
    };
    Diagnostic::new(format!("`{word}` is an unquoted word")).with_help(help)
}
