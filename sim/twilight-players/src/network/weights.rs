//! The fitted numbers, and the file that holds them.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;
use brink_input::{Diagnostic, Node};

use super::block::LANES;

const FORMAT: i64 = 2;

pub(crate) type Term = [i16; 2 * LANES];

/// The numbers that `standard` and `expert` judge by, as `brink tune` writes them. They suit any rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weights(pub(crate) Arc<BTreeMap<String, Term>>);

impl Weights {
    /// The weights of the shipped players.
    pub fn shipped() -> Weights {
        static SHIPPED: LazyLock<Weights> = LazyLock::new(|| {
            let tree = Node::parse("standard.toml", include_str!("../../data/standard.toml"));
            tree.and_then(|tree| Weights::read(&tree)).expect("the shipped weights are valid")
        });
        SHIPPED.clone()
    }

    /// Reads the table of a weights file.
    pub fn read(file: &Node) -> Result<Weights, Diagnostic> {
        let format = file.get("weights_format").ok_or_else(|| {
            file.error("this is not a file of weights").with_help("`brink tune` writes one")
        })?;
        if format.as_integer() != Some(FORMAT) {
            return Err(format.error(format!("this version of Brink reads format {FORMAT} only")));
        }
        file.check_keys(&["weights_format", "count", "terms"])?;
        let (count, entries) = (file.need("count")?, file.need("terms")?.entries()?);
        if count.as_integer() != Some(entries.len() as i64) {
            let found = entries.len();
            return Err(count.error(format!("the file has {found} terms, so it was cut or edited")));
        }
        let read = |(name, numbers): &(Node, Node)| {
            let term = decode(numbers.text()?)
                .ok_or_else(|| numbers.error("these numbers are damaged"))?;
            Ok((name.text()?.to_owned(), term))
        };
        Ok(Weights(Arc::new(entries.iter().map(read).collect::<Result<_, Diagnostic>>()?)))
    }

    /// The text of a weights file, which opens with `comment`.
    pub fn to_toml(&self, comment: &str) -> String {
        let mut text: String = comment.lines().map(|line| format!("# {line}\n")).collect();
        let _ = write!(text, "weights_format = {FORMAT}\ncount = {}\n\n[terms]\n", self.0.len());
        for (name, term) in self.0.iter() {
            let used = term.iter().rposition(|&number| number != 0).map_or(0, |last| last + 1);
            let bytes: Vec<u8> =
                term[..used].iter().flat_map(|number| number.to_le_bytes()).collect();
            let _ = writeln!(text, "{name:?} = \"{}\"", BASE64.encode(bytes));
        }
        text
    }

    /// A term that was never fitted is all zeros.
    pub(crate) fn term(&self, name: &str) -> Term {
        self.0.get(name).copied().unwrap_or([0; 2 * LANES])
    }
}

fn decode(text: &str) -> Option<Term> {
    let (bytes, mut term) = (BASE64.decode(text).ok()?, [0; 2 * LANES]);
    let (pairs, []) = bytes.as_chunks::<2>() else { return None };
    for (at, &pair) in pairs.iter().enumerate() {
        *term.get_mut(at)? = i16::from_le_bytes(pair);
    }
    Some(term)
}
