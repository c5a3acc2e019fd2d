//! The shipped players as one type, which an arm can seat without a virtual call.

use std::sync::Arc;

use brink_agents::network::Weights;
use brink_agents::search::Search;
use brink_input::{Diagnostic, Node};
use brink_kernel::{Policy, Stream, Uniform};
use brink_twilight::{Choice, Choices, Rules, View};

use crate::cautious_random::CautiousRandom;
use crate::expert;
use crate::network::{Model, novice_weights, read_weights, shipped_fits};
use crate::planner::{Effort, PlayPlanner};

/// A shipped player, with the weights and the search budget that a script gives it.
pub(crate) struct Base {
    name: &'static str,
    weights: Option<Weights>,
    simulations: u32,
}

/// Any of the players, ready for one set of rules.
#[derive(Clone)]
pub struct Player(pub(crate) Kind);

#[derive(Clone)]
pub(crate) enum Kind {
    Random,
    CautiousRandom,
    /// `Planner` and `Expert` take kilobytes, so they are boxed to keep the other players cheap to clone.
    Planner(Box<PlayPlanner>),
    Expert(Box<Search<PlayPlanner>>),
}

impl Player {
    /// The names that a study may use.
    pub const NAMES: &[&str] = &["random", "novice", "fast", "standard", "expert"];

    /// The player called `name`, one of [`NAMES`](Self::NAMES), for games under `rules`. It plays by the first fit.
    pub fn named(name: &str, rules: &Rules) -> Option<Player> {
        Player::with_weights(name, rules, &shipped_fits()[0])
    }

    /// As [`named`](Self::named), where a player that [`is_fitted`](Self::is_fitted) judges by `weights`.
    pub fn with_weights(name: &str, rules: &Rules, weights: &Weights) -> Option<Player> {
        Player::with_model(name, rules, &Model::new(rules, weights).into())
    }

    /// As [`with_weights`](Self::with_weights), with weights that are already laid out for `rules`.
    pub fn with_model(name: &str, rules: &Rules, model: &Arc<Model>) -> Option<Player> {
        match name {
            "random" => Some(Player(Kind::Random)),
            "novice" => {
                let own = Model::with_features(rules, &model.features, &novice_weights());
                Some(Player::planner(rules, &own.into(), Effort::FAST))
            }
            "fast" => Some(Player::planner(rules, model, Effort::FAST)),
            "standard" => Some(Player::planner(rules, model, Effort::STANDARD)),
            "expert" => Some(Player::expert(rules, model, expert::SIMULATIONS)),
            _ => None,
        }
    }

    /// Whether the player called `name` plays by the shipped fits, or by a study's weights. `novice` has its own.
    pub fn is_fitted(name: &str) -> bool {
        matches!(name, "fast" | "standard" | "expert")
    }

    fn planner(rules: &Rules, model: &Arc<Model>, effort: Effort) -> Player {
        Player(Kind::Planner(PlayPlanner::steady(model, rules).with_effort(effort).into()))
    }

    fn expert(rules: &Rules, model: &Arc<Model>, simulations: u32) -> Player {
        Player(Kind::Expert(Search::new(PlayPlanner::steady(model, rules), simulations).into()))
    }

    /// A random player that steers clear of sudden endings, so that checks of the rules reach the Late War.
    pub fn cautious_random() -> Player {
        Player(Kind::CautiousRandom)
    }
}

impl Base {
    /// Checks the base of a script: `name`, one of [`NAMES`](Player::NAMES), with a table of weights and a
    /// search budget. The caller points an error that has no location at the script's `weights` key.
    pub(crate) fn read(
        name: &'static str,
        weights: Option<&Node>,
        simulations: Option<&Node>,
    ) -> Result<Base, Diagnostic> {
        if weights.is_some() && !Player::is_fitted(name) {
            return Err(Diagnostic::new(format!("`{name}` takes no weights"))
                .with_help("`fast`, `standard` and `expert` do"));
        }
        if let Some(simulations) = simulations.filter(|_| name != "expert") {
            return Err(simulations
                .error(format!("`{name}` takes no simulations"))
                .with_help("add `base = \"expert\"`"));
        }
        let weights = weights.map(read_weights).transpose()?;
        let simulations = simulations.map(|node| node.count_in(1..=expert::MAX_SIMULATIONS));
        let simulations =
            simulations.transpose()?.map_or(expert::SIMULATIONS, |count| count as u32);
        Ok(Base { name, weights, simulations })
    }

    /// Whether this player uses the shipped fits, and so is affected by a pilot.
    pub(crate) fn uses_fits(&self) -> bool {
        Player::is_fitted(self.name) && self.weights.is_none()
    }

    /// Builds the player for an arm's rules. It uses the `shipped` model unless it has weights of its own.
    pub(crate) fn seat(&self, rules: &Rules, shipped: &Arc<Model>) -> Player {
        let own = |weights| Arc::new(Model::with_features(rules, &shipped.features, weights));
        let model = &self.weights.as_ref().map_or_else(|| Arc::clone(shipped), own);
        match self.name {
            "expert" => Player::expert(rules, model, self.simulations),
            name => Player::with_model(name, rules, model).expect("the name is a shipped one"),
        }
    }

    pub(crate) fn encoding(&self) -> String {
        let weights =
            self.weights.as_ref().map_or("shipped".to_owned(), |of| of.digest().to_string());
        format!("base {} {} {weights}", self.name, self.simulations)
    }
}

impl Policy<Rules> for Player {
    #[inline(always)]
    fn choose(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Choice {
        match &mut self.0 {
            Kind::Random => Policy::<Rules>::choose(&mut Uniform, view, legal, stream),
            Kind::CautiousRandom => CautiousRandom.choose(view, legal, stream),
            Kind::Planner(planner) => planner.choose(view, legal, stream),
            Kind::Expert(search) => expert::choose(search, view, legal, stream),
        }
    }
}
