//! Named counters, with one value for each side. An effect that lasts some action rounds also uses one, as a countdown.

use crate::card::Card;
use crate::rules::Rules;
use crate::side::{BySide, Side};
use crate::state::State;
use crate::vocabulary::InForce;

/// The most counters that a set of rules may have.
pub const MAX_COUNTERS: usize = 6;

/// Every counter stays within plus or minus this.
pub(crate) const COUNTER_LIMIT: i32 = 100;

/// What the rules say of one counter.
#[derive(Clone, Debug)]
pub struct Counter {
    /// Its name in files.
    pub id: String,
    /// The lowest that it goes.
    pub min: i32,
    /// The highest that it goes.
    pub max: i32,
    /// The first card or house rule whose effects change it; `None` for a countdown of action rounds.
    pub changed_by: Option<Card>,
    pub(crate) start: BySide<i32>,
}

/// Each counter's number for each side.
pub type Counts = [BySide<i8>; MAX_COUNTERS];

impl Rules {
    /// The counters, in the order of [`State::counters`].
    #[inline]
    pub fn counters(&self) -> &[Counter] {
        &self.counters
    }
}

impl State {
    /// The current value of each counter.
    #[inline]
    pub fn counters(&self) -> &Counts {
        &self.counters
    }

    /// Puts the lasting effect `one` in force. An effect with a countdown restarts it, and does not stack.
    pub(crate) fn begin_lasting(&mut self, rules: &Rules, one: InForce) {
        if let Some(timer) = rules.lasting.get(one).timer {
            self.counters[timer.counter][one.actor()] = timer.rounds;
            self.in_force.end(&rules.lasting, one);
        }
        self.in_force.begin(&rules.lasting, one);
    }

    /// Takes 1 off the countdown of each timed effect on `side`, which is beginning an action round.
    #[cold]
    pub(crate) fn count_round(&mut self, rules: &Rules, side: Side) {
        for one in self.in_force.any() & rules.lasting.timed {
            let lasting = rules.lasting.get(one);
            if let Some(timer) = lasting.timer.filter(|_| lasting.is_on(side, one.actor())) {
                let left = &mut self.counters[timer.counter][one.actor()];
                *left = (*left - 1).max(0);
            }
        }
    }

    /// Whether the effect `one` has a countdown that has reached 0, so that its last action round has begun.
    pub(crate) fn has_run_out(&self, rules: &Rules, one: InForce) -> bool {
        let timer = rules.lasting.get(one).timer;
        timer.is_some_and(|timer| self.counters[timer.counter][one.actor()] == 0)
    }
}
