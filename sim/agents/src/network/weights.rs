//! The fitted numbers, and the file that holds them.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;
use brink_input::{Diagnostic, Node};
use brink_kernel::{Fingerprint, name_key};
use toml_writer::{ToTomlKey, ToTomlValue};

use super::accumulator::{LANES, ONE, OUTPUT};
use super::feature_set::FeatureSet;
use super::value::{LOGIT, WIN};

const FORMAT: i64 = 3;

/// The numbers of one factor: its values, and then its gates.
pub type Factor = [i16; 2 * LANES];

/// A player's weights, as `brink tune` writes them. They are looked up by name, so one file works with any rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weights {
    /// The network's [factors](FeatureSet). The file calls them `terms`.
    pub factors: Arc<BTreeMap<String, Factor>>,
    /// Lists of plain weights, for a game that has a linear layer beside the network.
    pub linear: Arc<BTreeMap<String, Vec<i32>>>,
    /// Whether the factors still have the names of format 2.
    is_format_2: bool,
}

impl Weights {
    /// Reads the table of a weights file. One of format 2 must be [migrated](Self::migrated) before it plays.
    pub fn decode(file: &Node) -> Result<Weights, Diagnostic> {
        let format = file.get("weights_format").ok_or_else(|| {
            file.error("this is not a file of weights").with_help("`brink tune` writes one")
        })?;
        if !matches!(format.as_integer(), Some(2..=FORMAT)) {
            return Err(format.error(format!("this version of Brink reads formats 2 to {FORMAT}")));
        }
        file.check_keys(&["weights_format", "count", "linear", "terms"])?;
        let (count, factors) = (file.need("count")?, file.need("terms")?.entries()?);
        let linear = file.get("linear").map_or(Ok(&[][..]), Node::entries)?;
        let found = factors.len() + linear.len();
        if count.as_integer() != Some(found as i64) {
            return Err(count.error(format!("the file has {found} terms, so it was cut or edited")));
        }
        let is_format_2 = format.as_integer() == Some(2);
        let factor = |(name, numbers): &(Node, Node)| {
            let factor = from_base64(numbers.text()?, is_format_2)
                .ok_or_else(|| numbers.error("these numbers are damaged"))?;
            Ok((name.text()?.to_owned(), factor))
        };
        let list = |(name, numbers): &(Node, Node)| {
            let numbers = numbers.list()?.iter().map(|number| number.number(-WIN..=WIN));
            Ok((name.text()?.to_owned(), numbers.collect::<Result<_, _>>()?))
        };
        Ok(Weights {
            factors: Arc::new(factors.iter().map(factor).collect::<Result<_, Diagnostic>>()?),
            linear: Arc::new(linear.iter().map(list).collect::<Result<_, Diagnostic>>()?),
            is_format_2,
        })
    }

    /// These weights with current factor names. If they are in format 2, the game's `migrate` renames the factors.
    #[must_use]
    pub fn migrated(
        &self,
        migrate: impl FnOnce(&BTreeMap<String, Factor>) -> BTreeMap<String, Factor>,
    ) -> Weights {
        if !self.is_format_2 {
            return self.clone();
        }
        Weights { factors: Arc::new(migrate(&self.factors)), ..Weights::default() }
    }

    /// Refuses weights, which were read from `file`, if most of their factors are not in `set`.
    pub fn check_against(&self, set: &FeatureSet, file: &Node) -> Result<(), Diagnostic> {
        let known = set.factor_names().filter(|name| self.factors.contains_key(&**name)).count();
        if 2 * known > self.factors.len() {
            return Ok(());
        }
        let mistake =
            format!("only {known} of these {} terms are the network's", self.factors.len());
        let help = "a player would know next to nothing: fit new weights with `brink tune`";
        Err(file.need("count")?.error(mistake).with_help(help))
    }

    /// The text of a weights file, which opens with `comment`.
    pub fn to_toml(&self, comment: &str) -> String {
        let mut text: String = comment.lines().map(|line| format!("# {line}\n")).collect();
        debug_assert!(!self.is_format_2, "weights are migrated before they are written");
        let count = self.factors.len() + self.linear.len();
        let _ = write!(text, "weights_format = {FORMAT}\ncount = {count}\n\n[linear]\n");
        let key = |name: &str| toml_writer::TomlKeyBuilder::new(name).as_basic().to_toml_key();
        for (name, numbers) in self.linear.iter() {
            let _ = writeln!(text, "{} = {}", key(name), numbers.to_toml_value());
        }
        text += "\n[terms]\n";
        for (name, factor) in self.factors.iter() {
            let _ = writeln!(text, "{} = \"{}\"", key(name), to_base64(factor));
        }
        text
    }

    /// A hash of every name and number.
    pub fn digest(&self) -> u64 {
        let mut hash = Fingerprint::default();
        let factors =
            self.factors.iter().map(|(name, factor)| (name, factor.map(i32::from).to_vec()));
        for (name, numbers) in factors.chain(self.linear.iter().map(|of| (of.0, of.1.clone()))) {
            hash.add(name_key(name));
            numbers.into_iter().for_each(|number| hash.add(number.cast_unsigned().into()));
        }
        hash.finish()
    }

    /// A factor that was never fitted is all zeros.
    pub(crate) fn factor(&self, name: &str) -> Factor {
        self.factors.get(name).copied().unwrap_or([0; 2 * LANES])
    }

    /// Makes the factor called `name` worth `gain` more, where the gates are wide open.
    pub fn raise(&mut self, name: &str, gain: i32) {
        let step = (gain / (LOGIT / ONE * LANES as i32 / OUTPUT)).clamp(-8 * ONE, 8 * ONE) as i16;
        let factor = Arc::make_mut(&mut self.factors).entry(name.to_owned()).or_insert([0; _]);
        factor[..LANES].iter_mut().for_each(|value| *value = value.saturating_add(step));
    }
}

/// Each value is followed by its gate, so that a narrow network's unused lanes are trailing zeros.
fn to_base64(factor: &Factor) -> String {
    let mut numbers =
        Vec::from_iter((0..LANES).flat_map(|lane| [factor[lane], factor[LANES + lane]]));
    numbers.truncate(numbers.iter().rposition(|&number| number != 0).map_or(0, |last| last + 1));
    BASE64.encode(Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes())))
}

/// Format 2 has 16 values and then 16 gates. The lanes that it lacks are left at zero, and so add nothing.
fn from_base64(text: &str, is_format_2: bool) -> Option<Factor> {
    let (bytes, mut factor) = (BASE64.decode(text).ok()?, [0; 2 * LANES]);
    let (pairs, []) = bytes.as_chunks::<2>() else { return None };
    for (at, &pair) in pairs.iter().enumerate() {
        let (lane, is_gate) = if is_format_2 { (at % 16, at / 16) } else { (at / 2, at % 2) };
        *factor.chunks_mut(LANES).nth(is_gate)?.get_mut(lane)? = i16::from_le_bytes(pair);
    }
    Some(factor)
}
