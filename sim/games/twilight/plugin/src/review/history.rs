//! A real game as it went with one deal, choice by choice.

use std::ops::Range;
use std::sync::Arc;

use brink_kernel::{Game, Judge};
use brink_twilight::{Choice, Decision, Rules, Side, State};
use brink_twilight_players::{LuckJudge, Model};

use super::is_dealing;

pub(super) struct History {
    pub(super) steps: Vec<PastChoice>,
}

/// One choice of a side.
pub(super) struct PastChoice {
    pub(super) side: Side,
    pub(super) choice: Choice,
    pub(super) before: State,
    /// The number of cards that had been dealt by then.
    pub(super) dealt: usize,
    /// The state once chance has had its say too, but before the next turn's deal.
    pub(super) after: State,
    /// What the dice and the cards have given the US by then.
    luck: [f32; 2],
}

/// The set-up, a turn's headlines, or an action round.
pub(super) struct Phase {
    /// The turn, which is 0 for the set-up.
    pub(super) turn: i32,
    pub(super) round: i32,
    /// The side whose action round it is. In the set-up and the headlines, each side in the order of its first choice.
    pub(super) sides: Vec<Side>,
    pub(super) steps: Range<usize>,
}

impl History {
    /// The game that `choices` play, with its luck as `model` judges it.
    pub(super) fn of(rules: &Rules, model: &Arc<Model>, choices: &[Choice]) -> History {
        let (mut state, mut judge) = (rules.start(), LuckJudge::new(model, rules));
        let (mut steps, mut dealt, mut is_between_turns) = (Vec::<PastChoice>::new(), 0, false);
        for &choice in choices {
            if let Some(side) = state.decision().chooser() {
                steps.push(PastChoice {
                    side,
                    choice,
                    before: state,
                    dealt,
                    after: state,
                    luck: [0.0; 2],
                });
                is_between_turns = false;
            }
            dealt += usize::from(is_dealing(&state));
            is_between_turns |= is_dealing(&state)
                && steps.last().is_some_and(|last| last.before.turn() < state.turn());
            judge.hear(rules, &state, choice);
            state.try_choice(rules, choice);
            if let Some(last) = steps.last_mut().filter(|_| !is_between_turns) {
                let terms = judge.terms().unwrap_or_default();
                (last.after, last.luck) = (state, [terms.dice[0], terms.cards[0]]);
            }
        }
        History { steps }
    }

    /// The number of cards that `choices` deal.
    pub(super) fn cards_dealt(rules: &Rules, choices: &[Choice]) -> usize {
        let mut state = rules.start();
        let deals = |&&choice: &&Choice| {
            let is_dealt = is_dealing(&state);
            state.try_choice(rules, choice);
            is_dealt
        };
        choices.iter().filter(deals).count()
    }

    /// What the dice and the cards gave the US in these `steps`, and in any deal just before them.
    pub(super) fn luck(&self, steps: &Range<usize>) -> [f32; 2] {
        let before = steps.start.checked_sub(1).map_or([0.0; 2], |last| self.steps[last].luck);
        [0, 1].map(|source| self.steps[steps.end - 1].luck[source] - before[source])
    }

    pub(super) fn phases(&self) -> Vec<Phase> {
        let mut phases = Vec::<Phase>::new();
        for (at, PastChoice { side, before, .. }) in self.steps.iter().enumerate() {
            let turn = if before.is_setting_up() && before.turn() == 1 { 0 } else { before.turn() };
            let is_asked_again = self.steps[..at]
                .last()
                .is_some_and(|last| matches!(last.choice, Choice::LiftCrisis(_)));
            let begins = match (before.decision(), phases.last()) {
                (Decision::Headline(_), Some(last)) => (last.turn, last.round) != (turn, 0),
                (Decision::Round(_), _) => !is_asked_again,
                (_, last) => last.is_none(),
            };
            if begins {
                phases.push(Phase {
                    turn,
                    round: before.round(),
                    sides: vec![*side],
                    steps: at..at,
                });
            }
            let phase = phases.last_mut().expect("the first step begins a phase");
            phase.steps.end = at + 1;
            if phase.round == 0 && !phase.sides.contains(side) {
                phase.sides.push(*side);
            }
        }
        phases
    }
}
