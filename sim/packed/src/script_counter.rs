//! Adds the tally of how often scripts fire to a game's own tallies.

use brink_kernel::{Counter, Observer, ScriptPart, Slot};

use crate::PackedRules;

/// The game's own counter `C`, and the counts for the tally `scripts`. The parts of a script come after the game's items.
#[derive(Default)]
pub(crate) struct ScriptCounter<C> {
    own: C,
    fired: Vec<(Slot, i64)>,
}

impl<R: PackedRules, C: Counter<R>> Observer<R> for ScriptCounter<C> {
    fn chose(&mut self, rules: &R, state: &R::State, seat: Option<usize>, choice: R::Choice) {
        self.own.chose(rules, state, seat, choice);
    }

    fn saw(&mut self, rules: &R, state: &R::State, game_event: R::GameEvent) {
        self.own.saw(rules, state, game_event);
    }

    fn script_fired(&mut self, rules: &R, seat: usize, times: &[u32]) {
        let game = R::description();
        let is_scripts = |id: &String| Some(id) == game.timeline.scripts.as_ref();
        let Some(tally) = game.tallies.iter().position(|of| is_scripts(&of.id)) else { return };
        if times.iter().any(|&times| times > 0) {
            let first_item = C::items(rules).len();
            self.fired.extend(ScriptPart::counts(times, tally as u8, seat, first_item as u16));
        }
    }
}

impl<R: PackedRules, C: Counter<R>> Counter<R> for ScriptCounter<C> {
    fn items(rules: &R) -> Vec<String> {
        C::items(rules).into_iter().chain(ScriptPart::all().map(ScriptPart::id)).collect()
    }

    fn into_counts(self) -> Vec<(Slot, i64)> {
        [self.own.into_counts(), self.fired].concat()
    }
}
