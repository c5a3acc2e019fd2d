//! Reading a user's text file.

use std::fs::File;
use std::io::{ErrorKind, Read, stdin};
use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::node::Node;

/// Far more than a whole game's cards take.
const MAX_BYTES: u64 = 4 << 20;

/// The text of a user's file, by [`text_of`]. The path `-` stands for standard input.
pub fn read_text(path: impl AsRef<Path>) -> Result<String, Diagnostic> {
    text_of(path.as_ref(), &read_bytes(path.as_ref(), MAX_BYTES)?)
}

/// The contents of a user's file, which may have up to `most` bytes. The path `-` stands for standard input.
pub fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>, Diagnostic> {
    let too_large = || refusal(path, &format!("it is larger than {} MiB", most >> 20));
    if path.metadata().is_ok_and(|file| file.len() > most) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let read = match path.as_os_str() == "-" {
        true => stdin().take(most + 1).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)),
    };
    read.map_err(|error| match error.kind() {
        ErrorKind::NotFound => refusal(path, "there is no such file"),
        ErrorKind::IsADirectory => refusal(path, "it is a folder"),
        _ => refusal(path, &error.to_string()),
    })?;
    if bytes.len() as u64 > most { Err(too_large()) } else { Ok(bytes) }
}

/// The `bytes` of the file at `path` as text, with `\n` ending its lines. They must be UTF-8, or else UTF-16 with a
/// byte-order mark.
pub fn text_of(path: &Path, bytes: &[u8]) -> Result<String, Diagnostic> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // A NUL is valid UTF-8, but no text file holds one.
    let is_bad = |letter| letter == '\0' || is_malformed && letter == char::REPLACEMENT_CHARACTER;
    if let Some(at) = text.find(is_bad) {
        let cause = format!("line {} is not {}", text[..at].split('\n').count(), encoding.name());
        let help = "save it as UTF-8 text or, if it is compressed with gzip or zip, unpack it";
        return Err(refusal(path, &format!("{cause} text")).with_help(help));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn refusal(path: &Path, cause: &str) -> Diagnostic {
    Diagnostic::new(format!("cannot read {}: {cause}", path.display()))
}

impl Node {
    /// Reads and parses a TOML file.
    pub fn read(path: impl AsRef<Path>) -> Result<Node, Diagnostic> {
        Node::parse(&path.as_ref().display().to_string(), &read_text(&path)?)
    }
}
