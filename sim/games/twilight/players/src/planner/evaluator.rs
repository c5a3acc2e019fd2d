//! What a state is worth to one side, at one decision.

use brink_agents::network::{LOGIT, WIN};
use brink_kernel::Stream;
use brink_twilight::{
    Card, CardPurpose, CardSet, Choice, Choices, Decision, MAX_COUNTRIES, Rules, Side, State, View,
};

use super::endgame::turn_is_settled;
use super::expectimax::Expectimax;
use super::risk::fatal_headline;
use super::{Effort, Exploration};

use crate::network::{Accumulators, Hazards, Model, Moment, Observation};
use crate::turn_zero;

/// The value of a win that comes at the end of the turn. It is less than a win now, since the loser may yet be saved.
pub(super) const WIN_AT_TURN_END: i32 = WIN * 3 / 4;

/// The most that the network's evaluation may add to or take from `WIN_AT_TURN_END`, to break ties.
pub(super) const TIE_BREAK: i32 = WIN / 8;

/// The value of holding more scoring cards than there are rounds left: almost a loss. It is worse than any loss at
/// the end of the turn, so a trial does not hope that realignments will save the game.
pub(super) const HELD_SCORING_CARD: i32 = -WIN * 15 / 16;

/// The same, once the last round is gone. It is worse than any loss that playing the card brings, since the rules say
/// that it must be played.
pub(super) const UNPLAYED_SCORING_CARD: i32 = -2 * WIN;

/// What keeping a statecraft card is worth, and how far the choice of one is disguised.
const STATECRAFT: turn_zero::StatecraftWeights =
    turn_zero::StatecraftWeights { reserve: LOGIT / 100, bluff: LOGIT / 24 };

/// Everything that one decision is judged by.
#[derive(Clone, Copy)]
pub(crate) struct Evaluator<'a> {
    pub(super) model: &'a Model,
    pub(super) rules: &'a Rules,
    /// A determinization of this side's view.
    pub(super) now: &'a State,
    /// The accumulators for `now`, as if the round under way were over.
    pub(super) accumulators: &'a Accumulators,
    pub(super) me: Side,
    pub(super) country_noise: &'a [i16; MAX_COUNTRIES],
    pub(super) effort: Effort,
    pub(super) exploration: Exploration,
    /// Whether the foe's headline is still among its cards.
    foe_has_headline: bool,
    /// The side whose headline is still to come, if that would lose the game at DEFCON 2.
    fatal_headline: Option<Side>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(
        model: &'a Model,
        view: View<'a>,
        now: &'a State,
        accumulators: &'a mut Accumulators,
        country_noise: &'a [i16; MAX_COUNTRIES],
        effort: Effort,
        exploration: Exploration,
    ) -> Evaluator<'a> {
        let (rules, me) = (view.rules(), view.side());
        let foes = now.hand(me.foe());
        let foe_has_headline = matches!(now.decision(), Decision::Headline(_))
            && now.headline(me.foe()).is_none_or(|card| foes.contains(card));
        let hidden = (foes | now.draw_pile()) - view.seen();
        let mut obs =
            Observation::of(rules, now, Moment::After, me, hidden, Hazards::of(rules, now, me));
        obs.foe_cards = obs.foe_cards.saturating_sub(u8::from(foe_has_headline));
        accumulators.see(model, rules, Some(now.board()), &obs);
        Evaluator {
            model,
            rules,
            now,
            accumulators,
            me,
            country_noise,
            effort: effort.at(accumulators.value(me)),
            exploration,
            foe_has_headline,
            fatal_headline: fatal_headline(rules, now),
        }
    }

    /// The side that loses to its own headline if DEFCON is 2 when the first headline, under way in `state`, is over.
    #[inline]
    pub(super) fn loser_at_defcon_2(&self, state: &State) -> Option<Side> {
        self.fatal_headline.filter(|&side| state.headline(side).is_some())
    }

    /// Whether this is a choice of headline with the foe's face up, so that the two can be played out.
    pub(super) fn sees_foe_headline(&self) -> bool {
        matches!(self.now.decision(), Decision::Headline(_)) && !self.foe_has_headline
    }

    /// 1 for this side, and -1 for its foe.
    #[inline]
    pub(super) fn sign(&self, side: Side) -> i32 {
        if side == self.me { 1 } else { -1 }
    }

    /// The cards whose place this side does not know.
    #[inline]
    pub(super) fn hidden(&self) -> CardSet {
        self.accumulators.observation().unseen
    }

    /// This side's observation of `state`, reached in a trial. The foe's determinized cards are only a guess, so they
    /// stay hidden even if the trial reveals them.
    #[inline]
    pub(super) fn observe(&self, state: &State) -> Observation {
        let hazards =
            self.accumulators.observation().hazards.revised(self.rules, self.now, state, self.me);
        // Only a trial of both headlines runs on into a round.
        let begins = matches!(state.decision(), Decision::Round(_));
        let anew = || {
            let moment = if begins { Moment::Before } else { Moment::After };
            Observation::of(self.rules, state, moment, self.me, self.hidden(), hazards)
        };
        let revised = if begins {
            None
        } else {
            self.accumulators.observation().revised(self.rules, self.now, state, hazards)
        };
        let mut obs = revised.unwrap_or_else(anew);
        obs.foe_cards = obs.foe_cards.saturating_sub(u8::from(self.foe_has_headline));
        obs
    }

    /// Moves `accumulators` on to `state`.
    #[inline]
    pub(super) fn look_at(&self, state: &State, accumulators: &mut Accumulators) {
        accumulators.see(self.model, self.rules, Some(state.board()), &self.observe(state));
    }

    /// The worth of `state`, at the end of a trial that `accumulators` has followed.
    pub(super) fn value(&self, state: &State, accumulators: &mut Accumulators) -> i32 {
        if let Decision::Over(winner, _) = state.decision() {
            return winner.map_or(0, |winner| self.sign(winner) * WIN);
        }
        if let Some(loser) = self.loser_at_defcon_2(state).filter(|_| state.defcon() == 2) {
            return -self.sign(loser) * WIN;
        }
        self.look_at(state, accumulators);
        let (value, rounds) = (accumulators.value(self.me), accumulators.observation().rounds);
        if let Some(loss) = self.stranded(accumulators.observation()) {
            return loss;
        }
        let may_end = state.turn() == self.rules.turns()
            || state.vp().abs() + state.defcon() >= self.rules.victory_vp();
        if may_end
            && turn_is_settled(self.rules, state, rounds)
            && let Some(Decision::Over(winner, _)) = state.end_of_turn(self.rules)
        {
            // The evaluation breaks ties, so that a settled game is still played sensibly.
            return winner.map_or(0, |winner| {
                self.sign(winner) * WIN_AT_TURN_END + value.clamp(-TIE_BREAK, TIE_BREAK)
            });
        }
        value
    }

    /// The worth of holding a scoring card that has no round left to be played in, if this side does.
    #[inline]
    fn stranded(&self, obs: &Observation) -> Option<i32> {
        let (scoring, rounds) = (obs.hand & self.rules.deck().scoring(), obs.rounds[self.me]);
        (!scoring.is_empty() && scoring.len() > rounds.into()).then_some(if rounds == 0 {
            UNPLAYED_SCORING_CARD
        } else {
            HELD_SCORING_CARD
        })
    }

    /// The worth of the present board with this observation.
    #[inline]
    pub(super) fn suppose(&self, obs: &Observation) -> i32 {
        if let Some(loss) = self.stranded(obs) {
            return loss;
        }
        self.accumulators.suppose(self.model, self.me, obs)
    }

    /// The worth of the present state once `card`, which is not a scoring card, has been played to no effect.
    #[inline]
    pub(super) fn without(&self, card: Card) -> i32 {
        let obs = self.accumulators.observation();
        if !obs.hand.contains(card) {
            return self.suppose(&obs.without(self.rules, card));
        }
        self.stranded(obs).unwrap_or_else(|| self.accumulators.without(self.model, card))
    }

    /// Answers any decision but that of a card to play, or of how to spend ops.
    pub(super) fn answer(&self, legal: &Choices, stream: &mut Stream) -> Choice {
        let now = self.now;
        match now.decision() {
            Decision::Statecraft(_) => {
                let value = |state: &mut State, stream: &mut Stream| {
                    Expectimax::new(self, stream).settle(state, 0)
                };
                turn_zero::statecraft(self.rules, now, self.me, STATECRAFT, stream, value)
            }
            Decision::Card(_, CardPurpose::Redraw(drawn)) => self.redraw(drawn, stream),
            Decision::Card(_, CardPurpose::Draft) => self.draft(legal),
            Decision::Card(side, purpose @ CardPurpose::Order) => {
                self.pick_by_printed_ops(side, purpose, legal)
            }
            Decision::Option(side, address)
                if let Some(option) = self.habitual_option(side, address) =>
            {
                option
            }
            _ => self.try_each(legal, stream),
        }
    }

    /// The best of `legal`, each tried to the end of the event under way.
    pub(super) fn try_each(&self, legal: &Choices, stream: &mut Stream) -> Choice {
        let mut state = *self.now;
        match state.decision() {
            Decision::Round(_) | Decision::Ops(_) => state.isolate_round(),
            _ => state.isolate(),
        }
        let best =
            Expectimax::new(self, stream).thorough().best_of(&state, self.me, legal.iter(), 0).1;
        // Trials skip lifting a crisis (as in Cuban Missile Crisis), but a script may have left no other choice.
        if legal.contains(best) { best } else { legal.iter().next().unwrap_or(best) }
    }
}
