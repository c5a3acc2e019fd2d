//! A variant's pilot: the short run of games in which its players learn what it changes, before any that count.
//!
//! A variant's pilot starts from the result of the baseline's, and learns only what differs. If nothing does, the
//! variant shares the baseline's pilot.

use std::sync::{Arc, OnceLock};

use brink_input::{Diagnostic, Node};
use brink_kernel::{Adaptation, name_key};

use crate::file::MAX_GAMES;
use crate::{PilotTrainer, Variant};

/// The most games that a pilot takes, unless the study says otherwise.
pub const PILOT_BUDGET: u64 = 10_000;

/// A pilot that a plan needs. Its arms cannot be played until it has an [`outcome`](Self::outcome).
pub struct PlannedPilot {
    /// The name of the variant that it is for.
    pub variant: String,
    /// A hash of everything that decides the pilot's outcome, except the seed and the engine.
    pub digest: u64,
    /// The most games that it may take.
    pub budget: u64,
    /// An estimate of the number of games that it will take.
    pub likely_games: u64,
    /// The baseline's pilot, if this one starts from its result.
    pub after: Option<Arc<PlannedPilot>>,
    trainer: Box<dyn PilotTrainer>,
    outcome: OnceLock<Adaptation>,
}

/// The budget that a study's `adapt` key gives: 0 where players are not to adapt, and `None` for each pilot's usual one.
pub(crate) fn budget(adapt: Option<&Node>) -> Result<Option<u64>, Diagnostic> {
    let Some(adapt) = adapt else { return Ok(None) };
    match adapt.as_bool() {
        Some(adapts) => Ok((!adapts).then_some(0)),
        None => adapt.count_in(0..=MAX_GAMES).map(Some).map_err(|mistake| {
            mistake.with_help("write `true`, `false`, or the most games that a pilot may take")
        }),
    }
}

impl PlannedPilot {
    /// The pilot that the players of `variant` need, which may be the `baseline`'s or none.
    pub(crate) fn of(
        name: &str,
        variant: &dyn Variant,
        baseline: Option<(&dyn Variant, Option<&Arc<PlannedPilot>>)>,
        budget: Option<u64>,
    ) -> Option<Arc<PlannedPilot>> {
        if budget == Some(0) {
            return None;
        }
        // Rules that the shipped weights already know need no pilot, whatever the baseline's pilot has learned.
        let from_shipped = variant.trainer(None)?;
        let (trainer, after) = match baseline {
            Some((baseline, Some(pilot))) => match variant.trainer(Some(baseline)) {
                Some(trainer) => (trainer, Some(Arc::clone(pilot))),
                None => return Some(Arc::clone(pilot)),
            },
            _ => (from_shipped, None),
        };
        let budget = budget.unwrap_or(trainer.usual_budget());
        let earlier = after.as_ref().map_or(0, |pilot| pilot.digest);
        let digest = name_key(&format!("{} {earlier} {budget}", trainer.digest()));
        let (variant, outcome) = (name.to_owned(), OnceLock::new());
        let likely_games = trainer.likely_games(budget);
        Some(Arc::new(PlannedPilot {
            variant,
            digest,
            budget,
            likely_games,
            after,
            trainer,
            outcome,
        }))
    }

    /// Plays the pilot on rayon's threads, calling `played` with the size of each batch of games. The outcome depends
    /// only on the digest, the `seed` and the engine.
    ///
    /// # Panics
    /// If the pilot in [`after`](Self::after) has no outcome yet.
    pub fn play(&self, seed: u64, played: &mut (dyn FnMut(u64) + Send)) -> Adaptation {
        let start = self.after.as_deref().map(PlannedPilot::outcome);
        self.trainer.train(start, seed, self.budget, played)
    }

    /// Plays the pilot with a small `budget`, only so that it can be timed. Returns the number of games played.
    pub fn sample(&self, seed: u64, budget: u64) -> u64 {
        self.trainer.train(None, seed, budget, &mut |_| {}).games
    }

    /// Sets the pilot's outcome, whether just played or read from disk. Later calls are ignored.
    pub fn set_outcome(&self, outcome: Adaptation) {
        self.outcome.get_or_init(|| outcome);
    }

    pub(crate) fn outcome(&self) -> &Adaptation {
        self.outcome.get().expect("a pilot comes before the games that need it")
    }
}
