//! The parts of a scripted policy. The results count how often each part is used.

use serde::{Deserialize, Serialize};

use crate::Slot;

/// One thing that a script can do in place of its base player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptPart {
    /// Placing a point of the set-up.
    Setup,
    /// Placing a point of the handicap.
    Handicap,
    /// Making a random play, as the script's `error_rate` asks.
    Error,
    /// Playing the rule at this index.
    Rule(u8),
}

impl ScriptPart {
    /// How many there are.
    pub const COUNT: usize = ScriptPart::Rule(u8::MAX).index() + 1;

    /// Every part, in the order of their indices.
    pub fn all() -> impl Iterator<Item = ScriptPart> {
        let rules = (0..=u8::MAX).map(ScriptPart::Rule);
        [ScriptPart::Setup, ScriptPart::Handicap, ScriptPart::Error].into_iter().chain(rules)
    }

    /// Its place in [`Policy::times_fired`](crate::Policy::times_fired).
    pub const fn index(self) -> usize {
        match self {
            ScriptPart::Setup => 0,
            ScriptPart::Handicap => 1,
            ScriptPart::Error => 2,
            ScriptPart::Rule(index) => 3 + index as usize,
        }
    }

    /// What one game adds to the `tally` of scripts, where the parts in `seat` fired this many `times`. The tally's measures
    /// are the times and the games, and the parts are its items from `first_item` on.
    pub fn counts(
        times: &[u32],
        tally: u8,
        seat: usize,
        first_item: u16,
    ) -> impl Iterator<Item = (Slot, i64)> {
        let fired = times.iter().zip(first_item..).filter(|&(&times, _)| times > 0);
        fired.flat_map(move |(&times, item)| {
            let slot = |measure| Slot::new(tally, 0, measure).of_side(seat as u8).of_item(item);
            [(slot(0), times.into()), (slot(1), 1)]
        })
    }

    /// Its name in results. Rules count from 1.
    pub fn id(self) -> String {
        match self {
            ScriptPart::Setup => "setup".to_owned(),
            ScriptPart::Handicap => "handicap".to_owned(),
            ScriptPart::Error => "error_rate".to_owned(),
            ScriptPart::Rule(index) => format!("rule-{}", u32::from(index) + 1),
        }
    }
}

/// One part of the script that plays in one seat, for code that knows no game, such as the report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatedPart {
    /// The seat's name.
    pub seat: String,
    /// The part's [`id`](ScriptPart::id).
    pub id: String,
    /// The part as the study writes it, in TOML.
    pub text: String,
}
