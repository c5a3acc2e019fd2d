//! The shipped weights, and reading a user's.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::LazyLock;

use brink_agents::network::{Features, Weights};
use brink_input::{Diagnostic, Node};
use brink_twilight::Rules;

use super::{TwilightFeatures, format_2};

/// The files of the shipped fits.
const FITS: [&str; 5] = [
    include_str!("../../data/standard-0.toml"),
    include_str!("../../data/standard-1.toml"),
    include_str!("../../data/standard-2.toml"),
    include_str!("../../data/standard-3.toml"),
    include_str!("../../data/standard-4.toml"),
];

/// The number of shipped fits.
pub const FIT_COUNT: usize = FITS.len();

/// The standard deviation between the fits' own scores, at US +2 under the published rules. It comes from the study
/// `handicap-in-depth`, with the variance that chance explains taken out.
pub const SPREAD_BETWEEN_FITS: f64 = 0.003;

/// The weights of `fast`, `standard` and `expert`: one set for each seed of the [`Recipe`](crate::Recipe).
pub fn shipped_fits() -> &'static [Weights] {
    static SHIPPED: LazyLock<Vec<Weights>> = LazyLock::new(|| FITS.map(built_in).into());
    &SHIPPED
}

/// The weights of `novice`, which come from a short fit of a narrow network and never change.
pub(crate) fn novice_weights() -> Weights {
    static NOVICE: LazyLock<Weights> =
        LazyLock::new(|| built_in(include_str!("../../data/novice.toml")));
    NOVICE.clone()
}

fn built_in(text: &str) -> Weights {
    Node::parse("the shipped weights", text)
        .and_then(|tree| Weights::decode(&tree))
        .expect("the shipped weights are valid")
}

/// Reads the table of a weights file, and checks that it is for this game.
pub fn read_weights(file: &Node) -> Result<Weights, Diagnostic> {
    static PUBLISHED: LazyLock<(Rules, TwilightFeatures)> = LazyLock::new(|| {
        let rules = Rules::official();
        let features = TwilightFeatures::new(&rules);
        (rules, features)
    });
    let ((rules, features), weights) = (&*PUBLISHED, Weights::decode(file)?);
    weights.migrated(|old| format_2::migrate(old, [rules])).check_against(features.set(), file)?;
    Ok(weights)
}

/// Whether the network was fitted to the card with this key.
pub(crate) fn knows_card(weights: &Weights, key: &str) -> bool {
    has_prefix(&weights.factors, &format!("tracks/{key}/"))
}

pub(super) fn has_linear_weights(weights: &Weights, key: &str) -> bool {
    has_prefix(&weights.linear, &format!("{key}/"))
}

fn has_prefix<T>(map: &BTreeMap<String, T>, prefix: &str) -> bool {
    let mut later = map.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
    later.next().is_some_and(|(name, _)| name.starts_with(prefix))
}
