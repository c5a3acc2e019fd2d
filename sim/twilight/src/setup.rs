//! What can be said of the set-up and the handicap before they are placed.

use crate::board::Board;
use crate::map::CountrySet;
use crate::picks::Picks;
use crate::rules::Rules;
use crate::side::Side;
use crate::state::State;
use crate::vocabulary::Quantity;

impl Rules {
    /// How much influence `side` places in its free set-up, and where it may go.
    pub fn free_setup(&self, side: Side) -> (i32, CountrySet) {
        let effect = Picks::new(self, self.setup_scripts[side], side, 0).effect(self);
        match effect.picks {
            Some(Quantity::Fixed(amount)) => (amount, effect.countries.area),
            _ => unreachable!("a free set-up has a fixed size"),
        }
    }

    /// Where a point of the handicap of `side` could go, if the set-up left `board`.
    pub fn handicap_targets(&self, side: Side, board: &Board) -> CountrySet {
        let state = State { board: *board, ..self.start };
        Picks::new(self, self.handicap_script, side, 1).targets(self, &state)
    }
}

impl Picks {
    /// Whether these are a side's free set-up.
    pub fn is_setup(&self, rules: &Rules) -> bool {
        self.step == rules.setup_scripts[self.actor]
    }

    /// Whether these are a side's handicap.
    pub fn is_handicap(&self, rules: &Rules) -> bool {
        self.step == rules.handicap_script
    }
}
