//! The usual causes of a line that is not TOML, in words that say how to mend it.

use crate::count::parse_count;
use crate::diagnostic::Diagnostic;

const CURLY: [char; 4] = ['“', '”', '‘', '’'];

/// The mistake that the parser calls `complaint`, found between these two parts of a line.
pub(crate) fn explain(complaint: &str, before: &str, after: &str) -> Diagnostic {
    let line = format!("{before}{after}");
    let is_unclosed =
        complaint.contains("invalid basic string") || complaint.contains("invalid literal string");
    if after.contains(CURLY) || is_unclosed && before.contains(CURLY) {
        return Diagnostic::new("curly quotes are not valid TOML")
            .with_help("use straight quotes, like \"this\"");
    }
    let mistake = Diagnostic::new(format!("this is not valid TOML: {complaint}"));
    let (key, value) = line.split_once('=').unwrap_or((&line, ""));
    let value = value.split('#').next().unwrap_or_default().trim();
    // Text pasted from a web page brings odd spaces, and the excerpt cannot show them.
    let help = if let Some(space) =
        line.chars().find(|letter| letter.is_whitespace() && !letter.is_ascii())
    {
        format!(
            "this line has a special space (U+{:04X}): type a plain one instead",
            u32::from(space)
        )
    } else if before.len() <= key.len() && !value.is_empty() && key.trim().contains([' ', '/']) {
        "a name with a space or a slash needs quotes, as in `cards.\"Red Scare/Purge\".ops`"
            .to_owned()
    } else if parse_count(value).is_some() && before.len() > key.len() {
        format!("a count like this needs quotes: \"{value}\"")
    } else if after.contains(['−', '–']) {
        "type a plain hyphen for a minus sign".to_owned()
    } else if complaint.contains("escape") {
        "write `/` in a path, or put it in 'single quotes', where `\\` stands for itself".to_owned()
    } else {
        return mistake;
    };
    mistake.with_help(help)
}
