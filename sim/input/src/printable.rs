//! Removing control characters from users' text before it is shown.

/// Whether `letter` is safe to show. An unsafe one could send commands to a terminal, reverse the text that follows it,
/// or make XML malformed.
pub(crate) fn is_printable(letter: char) -> bool {
    let is_override = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    !(letter.is_control() || is_override || matches!(letter, '\u{fffe}' | '\u{ffff}'))
}

/// `text` on one line, with a space for each character that cannot be shown.
///
/// ```
/// assert_eq!(brink_input::printable("Élan\u{1b}[2J\n"), "Élan [2J ");
/// ```
pub fn printable(text: &str) -> String {
    text.replace(|letter| !is_printable(letter), " ")
}

/// As [`printable`], but its lines and tabs stay.
pub fn printable_lines(text: &str) -> String {
    text.replace(|letter| !is_printable(letter) && !matches!(letter, '\n' | '\t'), " ")
}
