//! Reading a text file as editors really save it: UTF-8 or UTF-16, with any line ends.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::node::Node;

/// Far more than a whole game's cards take.
const MAX_BYTES: u64 = 4 << 20;

/// The text of a user's file, without a byte-order mark and with `\n` ending its lines.
pub fn read_text(path: impl AsRef<Path>) -> Result<String, Diagnostic> {
    read(path.as_ref(), decode)
}

/// As [`read_text`], for text in which a letter from an older Windows encoding does no harm, such as a
/// player's name in a log. Each becomes U+FFFD.
pub fn read_prose(path: impl AsRef<Path>) -> Result<String, Diagnostic> {
    read(path.as_ref(), |bytes| {
        Ok(decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned()))
    })
}

fn read(path: &Path, decode: fn(&[u8]) -> Result<String, String>) -> Result<String, Diagnostic> {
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
    let text = decode(&bytes).map_err(|cause| refuse(&cause).with_help("save it as UTF-8 text"))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode(bytes: &[u8]) -> Result<String, String> {
    // Without a byte-order mark, UTF-16 shows in the zero half of its first ASCII character.
    let unit = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => {
            return str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
                let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
                format!("line {line} is not UTF-8")
            });
        }
    };
    let (pairs, odd_byte) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
    text.ok().filter(|_| odd_byte.is_empty()).ok_or_else(|| "it is not valid UTF-16".to_owned())
}

impl Node {
    /// Reads and parses a TOML file.
    pub fn read(path: impl AsRef<Path>) -> Result<Node, Diagnostic> {
        Node::parse(&path.as_ref().display().to_string(), &read_text(&path)?)
    }
}
