//! A game under one set of rules, for a caller that makes the moves itself.

use std::sync::{Arc, OnceLock};

use brink_input::{Diagnostic, fold_name};
use brink_kernel::{Adaptation, Description};
use brink_runner::Runner;
use brink_study::stepping::{DynGame, DynState};
use brink_study::{GamePlugin, PlannedPilot, Variant};

use super::pilots::play_pilot;
use super::{AnalysedPosition, Catalog, Error, Monitor, Request};

/// The seed of a pilot, which is a study's usual one.
const SEED: u64 = 1;

/// The rules and the handicap of one arm, with the shipped players as advisers.
pub struct SteppedGame<'a> {
    /// Starts games, and lists their moves and the numbers of their views.
    pub game: Arc<dyn DynGame>,
    plugin: &'a dyn GamePlugin,
    variant: Arc<dyn Variant>,
    /// The players' pilot, if they need one, and its outcome. It is played when they are first asked for advice.
    pilot: Option<(Arc<PlannedPilot>, OnceLock<Adaptation>)>,
}

impl<'a> SteppedGame<'a> {
    /// The game of the study that `request` names, which must have just one arm.
    pub fn new(catalog: Catalog<'a>, request: &Request) -> Result<Self, Error> {
        let (_, plan) = request.plan(catalog)?;
        let [arm] = &plan.arms[..] else {
            return Err(Error::bad_input("a game has one handicap, for one side"));
        };
        let refusal = || Error::bad_input("this game cannot be played a move at a time");
        let game = Arc::clone(&arm.variant).stepped(arm.handicap).ok_or_else(refusal)?;
        Ok(SteppedGame {
            game,
            plugin: plan.plugin,
            variant: Arc::clone(&arm.variant),
            pilot: arm.pilot.clone().map(|pilot| (pilot, OnceLock::new())),
        })
    }

    /// Its names, sides and endings.
    pub fn description(&self) -> &'a Description {
        self.plugin.description()
    }

    /// The names of the seats, in order.
    pub fn seats(&self) -> Vec<&str> {
        self.variant.seats()
    }

    /// The seat called `name`.
    pub fn seat(&self, name: &str) -> Result<usize, Error> {
        find("side", name, self.seats())
    }

    /// The action that the shipped `player` would take in `state`.
    pub fn suggest(
        &self,
        state: &dyn DynState,
        player: &str,
        monitor: &dyn Monitor,
    ) -> Result<u32, Error> {
        let policy = find("player", player, self.plugin.policies())?;
        let learned = if self.variant.uses_fits(policy) { self.learned(monitor)? } else { None };
        state.suggest(policy, learned).ok_or_else(game_over)
    }

    /// The best plays in `state`, as the side to move sees them.
    pub fn analyse(
        &self,
        state: &dyn DynState,
        monitor: &dyn Monitor,
    ) -> Result<AnalysedPosition<'a>, Error> {
        let (learned, runner) = (self.learned(monitor)?, Runner::new(None, monitor)?);
        let analysis = runner.pool.install(|| state.analyse(learned)).ok_or_else(game_over)?;
        Ok(AnalysedPosition { game: self.description(), analysis })
    }

    fn learned(&self, monitor: &dyn Monitor) -> Result<Option<&Adaptation>, Error> {
        let Some((pilot, learned)) = &self.pilot else { return Ok(None) };
        if learned.get().is_none() {
            let runner = Runner::new(None, monitor)?;
            learned.get_or_init(|| play_pilot(pilot, SEED, &runner));
        }
        Ok(learned.get())
    }
}

fn find(kind: &str, name: &str, names: Vec<&str>) -> Result<usize, Error> {
    let place =
        names.iter().position(|known| *known == name || fold_name(known) == fold_name(name));
    Ok(place.ok_or_else(|| Diagnostic::unknown(kind, name, names))?)
}

fn game_over() -> Error {
    Error::bad_input("the game is over")
}
