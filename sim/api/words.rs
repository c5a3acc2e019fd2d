//! Numbers as they are written in messages.

/// A number with commas between its thousands.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A count with its noun, like "1 arm" or "2,000 games".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Numbers with their runs joined, like "1-3,7", which is how Slurm takes them too.
pub(crate) fn spans(numbers: &std::collections::BTreeSet<u32>) -> String {
    let span = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let numbers = Vec::from_iter(numbers.iter().copied());
    numbers.chunk_by(|one, next| one + 1 == *next).map(span).collect::<Vec<_>>().join(",")
}
