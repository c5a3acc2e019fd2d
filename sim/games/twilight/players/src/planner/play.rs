//! One way to play a card or spend ops, and trying it in full.

use brink_agents::network::{Feature, LOGIT, WIN};
use brink_kernel::Stream;
use brink_twilight::{Card, Choice, Decision};

use super::evaluator::Evaluator;
use super::expectimax::Expectimax;
use super::ops_planner::{Shortlist, Use};
use super::risk::{at_risk, caution};

/// The pruning margin of ops that are spent as planned.
const PLANNED_MARGIN: i32 = LOGIT / 128;

#[derive(Clone, Copy)]
pub(crate) struct Play {
    pub(crate) worth: i32,
    /// `None` where the card has been played already, and only its ops are left to spend.
    pub(super) choice: Option<Choice>,
    /// The foe's card that is played with this one, if this one cancels an event, as UN Intervention does.
    pub(super) partner: Option<Card>,
    pub(super) plan: Option<Use>,
    /// What the plan gains, or for a headline what its event gains.
    pub(super) gain: i32,
    /// What has been added to the result of a trial: noise, caution, and the correction for its event.
    pub(super) extra: i32,
    /// The feature that learns the bias in trials of this play's event. It is `None` if no event is set off, or for a
    /// headline chosen with the foe's face up.
    pub(super) correction: Option<Feature>,
    /// How much the rough price may underestimate the play. The play gets a full trial if that much more would make it
    /// the best. This is `None` after the trial.
    pub(super) pruning_margin: Option<i32>,
    /// Whether its worth is a rough price that is taken on trust.
    pub(super) is_trusted: bool,
    /// Whether it was made to explore a card, and not for being the best.
    pub(crate) is_exploring: bool,
}

impl From<Choice> for Play {
    fn from(choice: Choice) -> Play {
        Play { choice: Some(choice), ..Play::NONE }
    }
}

impl Play {
    pub(super) const NONE: Play = Play {
        worth: 0,
        choice: None,
        partner: None,
        plan: None,
        gain: 0,
        extra: 0,
        correction: None,
        pruning_margin: Some(PLANNED_MARGIN),
        is_trusted: false,
        is_exploring: false,
    };

    /// This play, which gets no full trial if it `is_trusted`.
    #[inline(always)]
    pub(super) fn trusted_if(self, is_trusted: bool) -> Play {
        Play { pruning_margin: self.pruning_margin.filter(|_| !is_trusted), is_trusted, ..self }
    }

    /// The value that the trial predicted, without `extra`.
    pub(crate) fn promise(&self) -> i32 {
        self.worth - self.extra
    }

    /// What the event was expected to gain, if this is a headline chosen unseen that does not end the game. The trial
    /// of the other side's headline knows nothing of that, so training allows for it.
    pub(crate) fn headline_gain(&self) -> i32 {
        let is_blind =
            matches!(self.choice, Some(Choice::Headline(_))) && self.correction.is_some();
        if is_blind && self.gain.abs() < 4 * LOGIT { self.gain } else { 0 }
    }

    /// The feature that corrects this play's trial, or `None` if it had none or that reached the end of the game.
    pub(crate) fn correction(&self) -> Option<Feature> {
        self.correction.filter(|_| self.worth.abs() < WIN / 2 && !self.is_trusted)
    }

    /// The card whose event it sets off, if any, and whether as a headline.
    #[inline]
    pub(crate) fn event(&self) -> Option<(Card, bool)> {
        match self.choice? {
            Choice::Headline(card) => Some((card, true)),
            choice => self.correction.and(choice.card()).map(|card| (card, false)),
        }
    }

    /// Whether `other` makes the same choices.
    pub(crate) fn is_like(&self, other: &Play) -> bool {
        (self.choice, self.partner, self.plan) == (other.choice, other.partner, other.plan)
    }

    /// The card whose ops the plan is for.
    pub(super) fn ops_card(&self) -> Option<Card> {
        self.partner.or(self.choice.and_then(Choice::card))
    }
}

impl Evaluator<'_> {
    /// Replaces the rough price of `play` with the result of playing it on a copy.
    pub(super) fn try_in_full(
        &self,
        play: &mut Play,
        shortlist: Option<Shortlist>,
        stream: &mut Stream,
    ) {
        let mut expectimax = Expectimax::new(self, stream);
        let (expectimax, now) = (expectimax.within(shortlist), self.now);
        let card = if play.choice.is_some() { play.ops_card() } else { now.ops().card() };
        (expectimax.plan, expectimax.partner) =
            (play.plan.map(|plan| (card, plan, play.gain)), play.partner);

        let value = match play.choice {
            Some(choice @ Choice::Headline(_)) if self.sees_foe_headline() => {
                expectimax.after(now, choice, 0)
            }
            Some(Choice::Headline(card)) => {
                let exposure = match () {
                    () if self.rules.deck().scoring().contains(card) => self.risk_of_scoring(card),
                    () if self.is_exposed(card) => self.risk_of_headline(card),
                    () => 0,
                };
                let value = expectimax.event(card);
                expectimax.loss_probability += exposure;
                at_risk(value, exposure)
            }
            choice => {
                let mut state = *now;
                // The ops that an event grants are judged with the rest of that event alone.
                let is_granted =
                    matches!(state.decision(), Decision::Ops(_)) && state.ops().card().is_none();
                if is_granted {
                    state.isolate()
                } else {
                    state.isolate_round()
                }
                choice.into_iter().for_each(|choice| state.try_choice(self.rules, choice));
                expectimax.settle(&mut state, 0)
            }
        };
        play.extra -= caution(expectimax.loss_probability);
        (play.worth, play.pruning_margin) = (value + play.extra, None);
    }
}
