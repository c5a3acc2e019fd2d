//! Scripted players of Twilight Struggle. Each sees only its [`View`].

mod enduring;
mod novice;
mod script;

use std::sync::Arc;

use brink_input::{Diagnostic, Node};
use brink_kernel::{Policy, Stream, Uniform};
use brink_twilight::{Choice, Choices, Rules, View};

use crate::enduring::Enduring;
use crate::novice::Novice;
pub use crate::script::{Script, Scripted};

/// Seats a player that has been checked already. It is given the arm's rules, handicap and all.
type Recipe = Arc<dyn Fn(&Rules) -> Player + Send + Sync>;

/// Any of the players, ready for one set of rules.
#[derive(Clone)]
pub struct Player(Kind);

#[derive(Clone)]
#[expect(
    clippy::large_enum_variant,
    reason = "a player is cloned once a game, and play must not allocate"
)]
enum Kind {
    Random,
    Enduring,
    Novice(Novice),
}

impl Player {
    /// The names that a study may use.
    pub const NAMES: &[&str] = &["random", "novice", "standard"];

    /// The player called `name`, one of [`NAMES`](Self::NAMES), for games under `rules`.
    pub fn named(name: &str, rules: &Rules) -> Option<Player> {
        match name {
            "random" => Some(Player(Kind::Random)),
            "novice" | "standard" => Some(Player(Kind::Novice(Novice::new(rules)))),
            _ => None,
        }
    }

    /// Checks the base of a script: `name`, one of [`NAMES`](Self::NAMES), with a table of weights and a
    /// search budget. A mistake that is given no place is put at the script's `weights` key.
    fn based_on(
        name: &'static str,
        weights: Option<&Node>,
        simulations: Option<&Node>,
        _rules: &Rules,
    ) -> Result<Recipe, Diagnostic> {
        if weights.is_some() {
            return Err(Diagnostic::new(format!("`{name}` takes no weights")));
        }
        if let Some(simulations) = simulations {
            return Err(simulations.error(format!("`{name}` takes no simulations")));
        }
        Ok(Arc::new(move |rules| Player::named(name, rules).expect("the name is a shipped one")))
    }

    /// A random player that steers clear of sudden endings, so that checks of the rules reach the Late War.
    pub fn enduring() -> Player {
        Player(Kind::Enduring)
    }
}

impl Policy<Rules> for Player {
    #[inline]
    fn choose(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Choice {
        match &mut self.0 {
            Kind::Random => Policy::<Rules>::choose(&mut Uniform, view, legal, stream),
            Kind::Enduring => Enduring.choose(view, legal, stream),
            Kind::Novice(novice) => novice.choose(view, legal, stream),
        }
    }
}
