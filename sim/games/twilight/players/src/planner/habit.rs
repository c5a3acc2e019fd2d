//! Playing a card against the network's judgement: by habit, or to find out what its event is worth.

use brink_agents::network::{LOGIT, WIN};
use brink_kernel::{Choices as _, Habit, Stream};
use brink_twilight::{Address, Choice, Choices, Decision, Side};

use super::evaluator::Evaluator;
use super::expectimax::Expectimax;
use super::play::Play;
use super::plays::Plays;
use crate::network::{CardHabit, event_input};

/// The bonus or penalty that enforces a habit. It outweighs any ordinary evaluation, but not an immediate loss.
const FORCE: i32 = 16 * LOGIT;

/// The chance in 1024, at each headline and action round, of exploring a card in hand.
const EXPLORATION: usize = 160;

/// The chance in 1024 of exploring a choice among that card's options.
const OPTION_EXPLORATION: usize = 400;

/// The same, for an option that is offered at every roll. A higher rate would spend all re-roll tokens by the Mid War.
const ROLL_EXPLORATION: usize = 8;

impl Evaluator<'_> {
    /// The player's habits. The one that an audit is testing takes precedence over those stored in the weights.
    fn habits(&self) -> impl Iterator<Item = &CardHabit> {
        self.exploration.habit.iter().chain(&self.model.linear.habits)
    }

    /// The answer that `side` always gives to the choice among options at `address`, if it has such a habit.
    #[inline]
    pub(super) fn habitual_option(&self, side: Side, address: Address) -> Option<Choice> {
        let mut options = self.habits().filter(|of| of.side == side).filter_map(|of| of.option);
        options.find(|option| option.0 == address).map(|option| option.1)
    }

    /// Sometimes returns a random option, if the pending choice belongs to a card that the player is exploring.
    pub(super) fn explore_option(&self, legal: &Choices, stream: &mut Stream) -> Option<Choice> {
        let decision @ Decision::Option(..) = self.now.decision() else { return None };
        let is_explored = self.exploration.cards.contains(self.rules.card_offering(decision)?);
        let chance =
            if self.now.open_roll().is_some() { ROLL_EXPLORATION } else { OPTION_EXPLORATION };
        if !is_explored || stream.below(1024) >= chance {
            return None;
        }
        let (option, mut state) = (legal.nth(stream.below(legal.count())), *self.now);
        state.isolate();
        // Ending the game teaches nothing of the card.
        (Expectimax::new(self, stream).after(&state, option, 0).abs() < WIN / 2).then_some(option)
    }

    /// What `play` gains beyond its trial and the network's correction: by the linear layer, and by habit.
    #[inline(always)]
    pub(super) fn bias(&self, play: &Play) -> i32 {
        let linear = &self.model.linear;
        if linear.cards.is_empty() && self.exploration.habit.is_none() {
            return 0;
        }
        let Some((card, is_headline)) = play.event() else { return 0 };
        let is_about_it =
            |of: &&CardHabit| (of.card, of.side) == (card, self.me) && of.option.is_none();
        let force = match self.habits().find(is_about_it).map(|of| of.habit) {
            Some(Habit::Always) if !is_headline => FORCE,
            Some(Habit::Headline) => FORCE,
            Some(Habit::Never) => -FORCE,
            Some(Habit::Always | Habit::Option) | None => 0,
        };
        let missed =
            play.correction.map_or(0, |_| linear.weights[event_input(card, self.me, is_headline)]);
        force + self.me.sign() * missed
    }
}

impl Plays {
    /// Now and then, in place of `best`, a play of a card that the player is to explore: half the time with its
    /// event, and half the time without.
    pub(super) fn explore(
        &mut self,
        eval: &Evaluator,
        best: Play,
        stream: &mut Stream,
    ) -> Option<Play> {
        let cards = eval.now.hand(eval.me) & eval.exploration.cards;
        if cards.is_empty() || best.choice.is_none() || stream.below(1024) >= EXPLORATION {
            return None;
        }
        let (card, with_event) = (cards.nth(stream.below(cards.len())), stream.below(2) == 0);
        let is_wanted = |play: &Play| {
            play.choice.and_then(Choice::card) == Some(card) && play.event().is_some() == with_event
        };
        self.retain(is_wanted);
        let other = if is_wanted(&best) { None } else { self.take_best(eval, stream) };
        // Losing at once teaches nothing of the card.
        let play = other.filter(|play| play.worth > -WIN / 2).unwrap_or(best);
        Some(Play { is_exploring: true, ..play })
    }
}
