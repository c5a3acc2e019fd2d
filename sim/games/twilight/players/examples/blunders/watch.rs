//! Watching a game for the round in which its loser lost.

use brink_kernel::Observer;
use brink_twilight::{
    Ability, BySide, Card, Choice, Decision, Ending, GameEvent, Rules, Side, State,
};

/// An action round or a headline of one side.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    pub(crate) side: Side,
    /// Where a search of it starts.
    pub(crate) start: State,
    /// The card that the side played.
    pub(crate) card: Option<Card>,
}

#[derive(Default)]
pub(crate) struct Watch {
    latest: BySide<Option<Round>>,
    turn_ended: bool,
    /// The loser's round and the ending, if it lost in its own round or by holding a scoring card.
    pub(crate) loss: Option<(Round, Ending)>,
}

impl Watch {
    /// Lifting the crisis repeats a decision, so only the first time counts.
    fn begin(&mut self, side: Side, state: &State) {
        let time = |state: &State| (state.turn(), state.round());
        if self.latest[side].is_none_or(|round| time(&round.start) != time(state)) {
            self.latest[side] = Some(Round { side, start: *state, card: None });
        }
    }
}

impl Observer<Rules> for Watch {
    fn chose(&mut self, rules: &Rules, state: &State, _: Option<usize>, choice: Choice) {
        let (Decision::Round(side) | Decision::Headline(side)) = state.decision() else { return };
        self.turn_ended = false;
        self.begin(side, state);
        if state.round() == 0 && !state.has_ability(rules, side.foe(), Ability::SeeHeadline) {
            self.begin(side.foe(), state);
        }
        if let Some(round) = &mut self.latest[side] {
            round.card = choice.card();
        }
    }

    fn saw(&mut self, _: &Rules, state: &State, game_event: GameEvent) {
        match game_event {
            GameEvent::TurnEnds => self.turn_ended = true,
            GameEvent::Over(Some(winner), ending) => {
                let in_own_round = !self.turn_ended && state.phasing() != winner;
                if in_own_round || ending == Ending::HeldScoringCard {
                    self.loss = self.latest[winner.foe()].map(|round| (round, ending));
                }
            }
            _ => {}
        }
    }
}
