//! The shipped players as one type, which a table can seat without a virtual call.

use std::sync::Arc;

use brink_input::{Diagnostic, Node};
use brink_kernel::{Policy, Stream, Uniform, name_key};
use brink_twilight::{Choice, Choices, Rules, View};

use crate::enduring::Enduring;
use crate::expert::{self, Expert};
use crate::network::Weights;
use crate::novice::Novice;
use crate::standard::Standard;

/// Seats a player that has been checked already. It is given the arm's rules, handicap and all.
pub(crate) type Recipe = Arc<dyn Fn(&Rules) -> Player + Send + Sync>;

/// Any of the players, ready for one set of rules.
#[derive(Clone)]
pub struct Player(pub(crate) Kind);

#[derive(Clone)]
#[expect(
    clippy::large_enum_variant,
    reason = "a player is cloned once a game, and play must not allocate"
)]
pub(crate) enum Kind {
    Random,
    Enduring,
    Novice(Novice),
    /// These two are kilobytes, which every other player would pay to copy. A box costs them one allocation a game.
    Standard(Box<Standard>),
    Expert(Box<Expert>),
}

impl Player {
    /// The names that a study may use.
    pub const NAMES: &[&str] = &["random", "novice", "standard", "expert"];

    /// The player called `name`, one of [`NAMES`](Self::NAMES), for games under `rules`.
    pub fn named(name: &str, rules: &Rules) -> Option<Player> {
        match name {
            "random" => Some(Player(Kind::Random)),
            "novice" => Some(Player(Kind::Novice(Novice::new(rules)))),
            "standard" => Some(Player::standard(rules, &Weights::shipped())),
            "expert" => Some(Player::expert(rules, &Weights::shipped(), expert::SIMULATIONS)),
            _ => None,
        }
    }

    pub(crate) fn standard(rules: &Rules, weights: &Weights) -> Player {
        Player(Kind::Standard(Standard::steady(rules, weights).into()))
    }

    fn expert(rules: &Rules, weights: &Weights, simulations: u32) -> Player {
        Player(Kind::Expert(Expert::new(Standard::steady(rules, weights), simulations).into()))
    }

    /// Checks the base of a script: `name`, one of [`NAMES`](Self::NAMES), with a table of weights and a
    /// search budget. Gives it with a hash of the three. A mistake that is given no place is put at the script's `weights` key.
    pub(crate) fn based_on(
        name: &'static str,
        weights: Option<&Node>,
        simulations: Option<&Node>,
    ) -> Result<(Recipe, u64), Diagnostic> {
        if weights.is_some() && !matches!(name, "standard" | "expert") {
            return Err(Diagnostic::new(format!("`{name}` takes no weights"))
                .with_help("`standard` and `expert` do"));
        }
        if let Some(simulations) = simulations.filter(|_| name != "expert") {
            return Err(simulations
                .error(format!("`{name}` takes no simulations"))
                .with_help("add `base = \"expert\"`"));
        }
        let weights = weights.map(Weights::read).transpose()?;
        let simulations = simulations.map(|node| node.count_in(1..=expert::MAX_SIMULATIONS));
        let simulations =
            simulations.transpose()?.map_or(expert::SIMULATIONS, |count| count as u32);
        let fitted = weights.as_ref().map(|weights| weights.to_toml("")).unwrap_or_default();
        let digest = name_key(&format!("{name} {simulations} {fitted}"));
        let weights = move || weights.clone().unwrap_or_else(Weights::shipped);
        let seat = move |rules: &Rules| match name {
            "standard" => Player::standard(rules, &weights()),
            "expert" => Player::expert(rules, &weights(), simulations),
            _ => Player::named(name, rules).expect("the name is a shipped one"),
        };
        Ok((Arc::new(seat), digest))
    }

    /// A random player that steers clear of sudden endings, so that checks of the rules reach the Late War.
    pub fn enduring() -> Player {
        Player(Kind::Enduring)
    }
}

impl Policy<Rules> for Player {
    #[inline(always)]
    fn choose(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Choice {
        match &mut self.0 {
            Kind::Random => Policy::<Rules>::choose(&mut Uniform, view, legal, stream),
            Kind::Enduring => Enduring.choose(view, legal, stream),
            Kind::Novice(novice) => novice.choose(view, legal, stream),
            Kind::Standard(standard) => standard.choose(view, legal, stream),
            Kind::Expert(expert) => expert.choose(view, legal, stream),
        }
    }
}
