//! Picking a card that a house rule lets a side take, keep or give up, by what the network makes of each hand.

use brink_twilight::{Card, CardSet, Choice, Choices, Side, State, Verb};

use super::evaluator::Evaluator;
use crate::network::{Accumulators, Observation};

impl Evaluator<'_> {
    /// The card to keep from a draft packet. The rest go to the foe, so a card counts for its worth in this side's hand
    /// plus its worth in the foe's.
    pub(super) fn draft(&self, legal: &Choices) -> Choice {
        let mut passed = *self.now;
        passed.pass_packets();
        let [own, foe] = [(self.now, self.me), (&passed, self.me.foe())].map(|(state, side)| {
            let mut accumulators = *self.accumulators;
            let obs = Observation::between_rounds(self.rules, state, side);
            accumulators.see(self.model, self.rules, None, &obs);
            move |card: Card| {
                -accumulators.suppose(self.model, side, &obs.without(self.rules, card))
            }
        });
        let packet: CardSet = legal.with(Verb::Card);
        packet.iter().max_by_key(|&card| own(card) + foe(card)).map_or(Choice::Pass, Choice::Card)
    }

    /// The card that `side` should move next in a trial, judged as if no more would follow.
    #[cold]
    pub(super) fn card_to_move(
        &self,
        state: &State,
        side: Side,
        accumulators: &mut Accumulators,
    ) -> Choice {
        let legal = state.choices(self.rules);
        let worth = |&choice: &Choice| {
            let mut moved = *state;
            choice.card().into_iter().for_each(|card| moved.suppose_moved(self.rules, card));
            // The network knows little of a hand that it cannot see, so each side judges from its own seat.
            let obs = Observation::between_rounds(self.rules, &moved, side);
            accumulators.see(self.model, self.rules, Some(moved.board()), &obs);
            accumulators.value(side)
        };
        let picks = legal.iter().filter(|choice| !matches!(choice, Choice::LiftCrisis(_)));
        picks.max_by_key(worth).unwrap_or(Choice::Pass)
    }
}
