//! Small helpers for messages in English.

/// `items` with commas between them, and `last` before the last: "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl AsRef<str>>, last: &str) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.as_ref().to_owned()));
    match items.split_last() {
        Some((end, others @ [_, ..])) => format!("{} {last} {end}", others.join(", ")),
        _ => items.concat(),
    }
}

/// `text` with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
