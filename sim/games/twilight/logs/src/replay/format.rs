//! Telling a log that can be replayed from a file of another kind, or a game of another scenario.

/// The most characters of a line that a message quotes.
const MAX_QUOTED: usize = 200;

/// How a terminal's codes for colours begin.
pub(super) const TERMINAL_CODE: &str = "\u{1b}[";

/// The opening characters of file formats that users mistake for logs, each with its error message.
const OTHER_FORMATS: [(&[&str], &str); 3] = [
    (&["PK\u{3}\u{4}"], "it is a zip archive: unpack it first"),
    (&["{", "[{", "[\"", "[\n"], "it is JSON, and not the text that the TSEspionage mod writes"),
    (&["<"], "it is HTML or XML, and not the text that the TSEspionage mod writes"),
];

/// Why a file cannot be replayed at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    /// The number of the line at fault, from 1.
    pub line: usize,
    /// What the file is instead.
    pub reason: String,
}

impl Unreadable {
    /// The error for a `text` that does not start with `SETUP:`. `first` is its first line, and `line` that line's
    /// number.
    pub(super) fn no_log(text: &str, line: usize, first: &str) -> Unreadable {
        let begins_with = |start: &&str| text.trim_start().starts_with(start);
        let known = OTHER_FORMATS.iter().find(|(starts, _)| starts.iter().any(begins_with));
        let is_binary =
            text.contains(|letter: char| letter.is_control() && !letter.is_whitespace());
        let cause = match known {
            Some((_, cause)) => (*cause).to_owned(),
            None if is_binary => "it is not text".to_owned(),
            None if first.is_empty() => "it is empty".to_owned(),
            None => format!("it begins with {}, and not with `SETUP:`", quoted(first)),
        };
        Unreadable { line, reason: format!("this is not a log of the digital edition: {cause}") }
    }

    /// The error for a line that has a control character, which the digital edition never writes.
    pub(super) fn control_character(line: usize, text: &str) -> Unreadable {
        let what = match text.contains(TERMINAL_CODE) {
            true => "a terminal's colour codes",
            false => "a control character",
        };
        let reason = format!("this line has {what}, which must be taken out: {}", quoted(text));
        Unreadable { line, reason }
    }

    /// The error for a line of the set-up that asks for something other than the standard game.
    pub(super) fn other_game(line: usize, text: &str) -> Unreadable {
        let what = match text.strip_prefix("Scenario:") {
            Some(scenario) => format!("this game is of the scenario {}", quoted(scenario)),
            None => format!("the set-up has the unknown option {}", quoted(text)),
        };
        let reason = format!(
            "{what}, and only the standard scenario can be replayed, with or without the optional cards"
        );
        Unreadable { line, reason }
    }
}

/// `line` in backquotes and cut short. What a terminal would hide or act on is written as an escape.
pub(super) fn quoted(line: &str) -> String {
    let shown = line.trim().chars().take(MAX_QUOTED).map(|letter| match letter {
        ' '..='~' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    });
    format!("`{}`", shown.collect::<String>())
}
