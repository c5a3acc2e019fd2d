//! Reading a user's text file.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::node::Node;

/// Far more than a whole game's cards take.
const MAX_BYTES: u64 = 4 << 20;

/// The text of a user's file, with `\n` ending its lines. The file must be UTF-8, or else UTF-16 with
/// a byte-order mark.
pub fn read_text(path: impl AsRef<Path>) -> Result<String, Diagnostic> {
    let path = path.as_ref();
    let refuse = |cause: &str| Diagnostic::new(format!("cannot read {}: {cause}", path.display()));
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)).map_err(
        |error| match error.kind() {
            ErrorKind::NotFound => refuse("there is no such file"),
            ErrorKind::IsADirectory => refuse("it is a folder"),
            _ => refuse(&error.to_string()),
        },
    )?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(refuse(&format!("it is larger than {} MiB", MAX_BYTES >> 20)));
    }
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    // A NUL is valid UTF-8, but no text file holds one.
    let is_bad = |letter| letter == '\0' || is_malformed && letter == char::REPLACEMENT_CHARACTER;
    if let Some(at) = text.find(is_bad) {
        let cause = format!("line {} is not {}", text[..at].split('\n').count(), encoding.name());
        let help = "save it as UTF-8 text or, if it is compressed with gzip or zip, unpack it";
        return Err(refuse(&format!("{cause} text")).with_help(help));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

impl Node {
    /// Reads and parses a TOML file.
    pub fn read(path: impl AsRef<Path>) -> Result<Node, Diagnostic> {
        Node::parse(&path.as_ref().display().to_string(), &read_text(&path)?)
    }
}
