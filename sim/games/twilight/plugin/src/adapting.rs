//! Joins a study's pilots to the players of Twilight Struggle.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use brink_input::Node;
use brink_kernel::{Adaptation, CardName, mix};
use brink_study::PilotTrainer;
use brink_twilight::Rules;
use brink_twilight_players::{Pilot, Profile, Weights, adapted_fits};

/// The keys that select a published variant. The shipped weights were fitted to the published variants.
const PUBLISHED_KEYS: [&str; 6] =
    ["rulebook", "edition", "scenario", "optional_cards", "promo_cards", "chinese_civil_war"];

/// Summaries of a variant's rules and of the published rules that it changes, which a pilot compares.
pub(super) struct Profiles {
    own: Profile,
    published: Arc<Profile>,
}

impl Profiles {
    /// Summarises `rules`. `written` is the TOML that they were compiled from.
    pub(super) fn new(rules: &Rules, written: &Node) -> Profiles {
        Profiles { own: Profile::of(rules), published: published(written) }
    }

    pub(super) fn changed_cards(&self, baseline: Option<&Profiles>) -> Vec<CardName> {
        self.own.changed_cards(baseline.map_or(&self.published, |baseline| &baseline.own))
    }

    pub(super) fn trainer(
        &self,
        rules: &Rules,
        baseline: Option<&Profiles>,
        rules_digest: impl FnOnce() -> u64,
    ) -> Option<Box<dyn PilotTrainer>> {
        let pilot = Pilot::new(rules, &self.own, &self.published, baseline.map(|of| &of.own))?;
        Some(Box::new(Training { digest: mix(rules_digest()) ^ pilot.digest(), pilot }))
    }

    pub(super) fn fits(&self, learned: &Adaptation) -> Vec<Weights> {
        adapted_fits(learned, &self.own, &self.published)
    }
}

/// The profile of the published variant that `written` selects. It is cached, since many variants share one.
fn published(written: &Node) -> Arc<Profile> {
    static KNOWN: LazyLock<Mutex<HashMap<String, Arc<Profile>>>> = LazyLock::new(Mutex::default);
    let of_position = written.get_dotted("start.position.rules");
    let written = of_position.map_or_else(|| written.clone(), |rules| rules.merged(written));
    let selection = PUBLISHED_KEYS.iter().fold(Node::empty_table(), |selection, key| {
        written
            .get(key)
            .map_or(selection.clone(), |of| selection.merged(&Node::table(key, of.clone())))
    });
    let profile = || {
        // Some selections can be played only with the study's other changes.
        let rules = Rules::with_changes(&selection).unwrap_or_else(|_| Rules::official());
        Arc::new(Profile::of(&rules))
    };
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    Arc::clone(known.entry(selection.to_toml()).or_insert_with(profile))
}

struct Training {
    pilot: Pilot,
    digest: u64,
}

impl PilotTrainer for Training {
    fn digest(&self) -> u64 {
        self.digest
    }

    fn likely_games(&self, budget: u64) -> u64 {
        self.pilot.likely_games(budget)
    }

    fn train(
        &self,
        start: Option<&Adaptation>,
        seed: u64,
        budget: u64,
        played: &mut (dyn FnMut(u64) + Send),
    ) -> Adaptation {
        self.pilot.run(start, seed, budget, played)
    }
}
