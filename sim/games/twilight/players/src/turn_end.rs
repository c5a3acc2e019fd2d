//! Catching the state at the end of a turn, which is gone by the next decision.

use brink_kernel::Observer;
use brink_twilight::{GameEvent, Rules, State};

/// Keeps the state as the turn ends, before the next deal adds its luck.
#[derive(Default)]
pub(crate) struct TurnEnd(pub(crate) Option<State>);

impl Observer<Rules> for TurnEnd {
    #[inline]
    fn saw(&mut self, _: &Rules, state: &State, game_event: GameEvent) {
        if game_event == GameEvent::TurnEnds {
            self.0 = Some(*state);
        }
    }
}
