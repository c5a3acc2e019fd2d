//! The fitted numbers, and the file that holds them.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::ops::Bound;
use std::sync::{Arc, LazyLock};

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;
use brink_input::{Diagnostic, Node};
use brink_kernel::{Fingerprint, name_key};
use brink_twilight::Rules;
use toml_writer::ToTomlKey;

use super::block::LANES;
use super::format_2;
use super::layout::Layout;
use super::value::WIN;

const FORMAT: i64 = 3;

pub(crate) type Term = [i16; 2 * LANES];

/// The numbers that `standard` and `expert` judge by, as `brink tune` writes them. They suit any rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weights {
    /// The network's.
    pub(crate) terms: Arc<BTreeMap<String, Term>>,
    /// The [linear layer](super::linear)'s.
    pub(crate) linear: Arc<BTreeMap<String, Vec<i32>>>,
    /// Whether they still have the names of [format 2](format_2).
    pub(crate) is_format_2: bool,
}

impl Weights {
    /// The weights of the shipped players.
    pub fn shipped() -> Weights {
        static SHIPPED: LazyLock<Weights> = LazyLock::new(|| {
            let tree = Node::parse("standard.toml", include_str!("../../data/standard.toml"));
            tree.and_then(|tree| Weights::decode(&tree)).expect("the shipped weights are valid")
        });
        SHIPPED.clone()
    }

    /// Reads the table of a weights file.
    pub fn read(file: &Node) -> Result<Weights, Diagnostic> {
        static PUBLISHED: LazyLock<(Rules, HashSet<String>)> = LazyLock::new(|| {
            let rules = Rules::official();
            let names = Layout::new(&rules).names().iter().cloned().collect();
            (rules, names)
        });
        let ((rules, names), weights) = (&*PUBLISHED, Weights::decode(file)?);
        let terms = weights.for_rules([rules]).terms;
        let known = terms.keys().filter(|name| names.contains(*name)).count();
        if 2 * known <= terms.len() {
            return Err(file
                .need("count")?
                .error(format!("only {known} of these {} terms are the network's", terms.len()))
                .with_help(
                    "a player would know next to nothing: fit new weights with `brink tune`",
                ));
        }
        Ok(weights)
    }

    fn decode(file: &Node) -> Result<Weights, Diagnostic> {
        let format = file.get("weights_format").ok_or_else(|| {
            file.error("this is not a file of weights").with_help("`brink tune` writes one")
        })?;
        if !matches!(format.as_integer(), Some(2..=FORMAT)) {
            return Err(format.error(format!("this version of Brink reads formats 2 to {FORMAT}")));
        }
        file.check_keys(&["weights_format", "count", "linear", "terms"])?;
        let (count, terms) = (file.need("count")?, file.need("terms")?.entries()?);
        let linear = file.get("linear").map_or(Ok(&[][..]), Node::entries)?;
        let found = terms.len() + linear.len();
        if count.as_integer() != Some(found as i64) {
            return Err(count.error(format!("the file has {found} terms, so it was cut or edited")));
        }
        let term = |(name, numbers): &(Node, Node)| {
            let term = from_base64(numbers.text()?)
                .ok_or_else(|| numbers.error("these numbers are damaged"))?;
            Ok((name.text()?.to_owned(), term))
        };
        let list = |(name, numbers): &(Node, Node)| {
            let numbers = numbers.list()?.iter().map(|number| number.number(-WIN..=WIN));
            Ok((name.text()?.to_owned(), numbers.collect::<Result<_, _>>()?))
        };
        Ok(Weights {
            terms: Arc::new(terms.iter().map(term).collect::<Result<_, Diagnostic>>()?),
            linear: Arc::new(linear.iter().map(list).collect::<Result<_, Diagnostic>>()?),
            is_format_2: format.as_integer() == Some(2),
        })
    }

    /// These weights under today's names. Those of an older file follow from the rules that it is to play by.
    #[must_use]
    pub fn for_rules<'a>(&self, rules: impl IntoIterator<Item = &'a Rules>) -> Weights {
        if !self.is_format_2 {
            return self.clone();
        }
        Weights { terms: Arc::new(format_2::migrate(&self.terms, rules)), ..Weights::default() }
    }

    /// The text of a weights file, which opens with `comment`.
    pub fn to_toml(&self, comment: &str) -> String {
        let mut text: String = comment.lines().map(|line| format!("# {line}\n")).collect();
        let format = if self.is_format_2 { 2 } else { FORMAT };
        let count = self.terms.len() + self.linear.len();
        let _ = write!(text, "weights_format = {format}\ncount = {count}\n\n[linear]\n");
        let key = |name: &str| toml_writer::TomlKeyBuilder::new(name).as_basic().to_toml_key();
        for (name, numbers) in self.linear.iter() {
            let numbers: Vec<_> = numbers.iter().map(i32::to_string).collect();
            let _ = writeln!(text, "{} = [{}]", key(name), numbers.join(", "));
        }
        text += "\n[terms]\n";
        for (name, term) in self.terms.iter() {
            let _ = writeln!(text, "{} = \"{}\"", key(name), to_base64(term));
        }
        text
    }

    /// A hash of every name and number.
    pub fn digest(&self) -> u64 {
        let mut hash = Fingerprint::default();
        let terms = self.terms.iter().map(|(name, term)| (name, term.map(i32::from).to_vec()));
        for (name, numbers) in terms.chain(self.linear.iter().map(|of| (of.0, of.1.clone()))) {
            hash.add(name_key(name));
            numbers.into_iter().for_each(|number| hash.add(number.cast_unsigned().into()));
        }
        hash.finish()
    }

    /// A term that was never fitted is all zeros.
    pub(crate) fn term(&self, name: &str) -> Term {
        self.terms.get(name).copied().unwrap_or([0; 2 * LANES])
    }

    /// Whether the network was fitted to the card with this key.
    pub(crate) fn knows_card(&self, key: &str) -> bool {
        has_prefix(&self.terms, &format!("tracks/{key}/"))
    }

    pub(super) fn has_linear_terms(&self, key: &str) -> bool {
        has_prefix(&self.linear, &format!("{key}/"))
    }
}

fn has_prefix<T>(map: &BTreeMap<String, T>, prefix: &str) -> bool {
    let mut later = map.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
    later.next().is_some_and(|(name, _)| name.starts_with(prefix))
}

fn to_base64(term: &Term) -> String {
    let used = term.iter().rposition(|&number| number != 0).map_or(0, |last| last + 1);
    BASE64.encode(term[..used].iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>())
}

fn from_base64(text: &str) -> Option<Term> {
    let (bytes, mut term) = (BASE64.decode(text).ok()?, [0; 2 * LANES]);
    let (pairs, []) = bytes.as_chunks::<2>() else { return None };
    for (at, &pair) in pairs.iter().enumerate() {
        *term.get_mut(at)? = i16::from_le_bytes(pair);
    }
    Some(term)
}
