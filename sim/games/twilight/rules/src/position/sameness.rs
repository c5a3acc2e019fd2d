//! Checking that a position is unchanged after being written to a file and read back.

use crate::card::CardSet;
use crate::decision::Decision;
use crate::rules::Rules;
use crate::side::{BySide, Side};
use crate::state::State;

impl State {
    /// Whether this and `other`, both at the start of a round or of the headlines, would be played alike. They may differ
    /// in their past, and in which cards a side knows the other to lack.
    pub fn is_same_position(&self, other: &State, rules: &Rules) -> bool {
        self.without_its_past(rules) == other.without_its_past(rules)
    }

    fn without_its_past(&self, rules: &Rules) -> State {
        let (blank, mut piles) = (State::blank(self.board), self.piles);
        piles.known = BySide::from_fn(|side| self.piles.shown(side));
        let in_force: CardSet = self.lasting(rules).map(|(lasting, ..)| lasting.card).collect();
        State {
            piles,
            in_force: self.in_force,
            occurred: self.occurred & (rules.deck.remembered | in_force),
            barred: self.barred - piles.removed,
            decision: self.decision,
            stage: self.stage,
            tracks: self.tracks,
            counters: self.counters,
            dice_drawn: self.dice_drawn,
            china: self.china,
            headlines: self.headlines,
            phasing: if matches!(self.decision, Decision::Round(_)) {
                self.phasing
            } else {
                Side::Ussr
            },
            order: self.order,
            // A position file cannot hold waiting work, so any that there is counts as a difference.
            stack: if self.stack.frames().is_empty() { blank.stack } else { self.stack },
            ..blank
        }
    }
}
