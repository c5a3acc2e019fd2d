//! One way to play a card or spend ops, and trying it in full.

use brink_kernel::Stream;
use brink_twilight::{Card, Choice, Decision, Rules};

use super::judge::Judge;
use super::menu::Use;
use super::peril::{at_risk, caution};
use super::trial::{Shortlist, Trial};
use crate::network::{LOGIT, Row, WIN};

/// What the rough price of ops spent as planned may fall short by.
const DOUBT: i32 = LOGIT / 128;

#[derive(Clone, Copy)]
pub(crate) struct Play {
    pub(crate) worth: i32,
    /// `None` where the card has been played already, and only its ops are left to spend.
    pub(super) choice: Option<Choice>,
    /// The foe's card that goes with it, if it suppresses an event.
    pub(super) partner: Option<Card>,
    pub(super) plan: Option<Use>,
    /// What the plan gains.
    pub(super) gain: i32,
    /// What has been added to the result of a trial: noise, caution, and the correction for its event.
    pub(super) extra: i32,
    pub(super) correction: Option<Row>,
    /// What its rough price may fall short by, until it has been tried.
    pub(super) doubt: Option<i32>,
    /// Whether it was made to explore a card, and not for being the best.
    pub(crate) is_exploring: bool,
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
        doubt: Some(DOUBT),
        is_exploring: false,
    };

    pub(super) fn of(choice: Choice) -> Play {
        Play { choice: Some(choice), ..Play::NONE }
    }

    /// What its trial found.
    pub(crate) fn promise(&self) -> i32 {
        self.worth - self.extra
    }

    /// The row that corrects its trial, unless that showed the end of the game.
    pub(crate) fn correction(&self) -> Option<Row> {
        self.correction.filter(|_| self.worth.abs() < WIN / 2)
    }

    /// The card whose event it sets off, if any, and whether as a headline.
    #[inline]
    pub(crate) fn event(&self) -> Option<(Card, bool)> {
        match self.choice? {
            Choice::Headline(card) => Some((card, true)),
            choice => self.correction.and(choice.card()).map(|card| (card, false)),
        }
    }

    /// Whether it hangs on a die, whose faces its trial has all tried.
    pub(crate) fn is_gamble(&self, rules: &Rules) -> bool {
        let is_war = |card: Card| self.correction.is_some() && rules.card(card).outline == "w";
        self.promise().abs() < 8 * LOGIT
            && match self.choice {
                Some(Choice::Space(_)) => true,
                Some(Choice::Event(card) | Choice::Ops(card) | Choice::EventFirst(card))
                    if is_war(card) =>
                {
                    true
                }
                _ => matches!(self.plan, Some(Use::Coup(..))),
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

impl Judge<'_> {
    /// Replaces the rough price of `play` with the result of playing it on a copy.
    pub(super) fn try_in_full(&self, play: &mut Play, shortlist: Shortlist, stream: &mut Stream) {
        let mut trial = Trial::new(self, stream);
        let (trial, now) = (trial.within(shortlist), self.now);
        let card = if play.choice.is_some() { play.ops_card() } else { now.ops().card() };
        (trial.plan, trial.partner) = (play.plan.map(|plan| (card, plan, play.gain)), play.partner);

        let value = match play.choice {
            Some(choice @ Choice::Headline(_)) if self.sees_foe_headline() => {
                trial.after(now, choice, 0)
            }
            Some(Choice::Headline(card)) => {
                let exposure = match () {
                    () if self.rules.deck().scoring().contains(card) => self.peril_of_scoring(card),
                    () if self.is_exposed(card) => self.peril_of_headline(card),
                    () => 0,
                };
                let value = trial.event(card);
                trial.peril += exposure;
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
                trial.settle(&mut state, 0)
            }
        };
        play.extra -= caution(trial.peril);
        (play.worth, play.doubt) = (value + play.extra, None);
    }
}
