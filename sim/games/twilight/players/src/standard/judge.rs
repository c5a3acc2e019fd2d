//! What a state is worth to one side, at one decision.

use brink_kernel::Stream;
use brink_twilight::{
    Card, CardPurpose, CardSet, Choice, Choices, Decision, Die, MAX_COUNTRIES, Rules, Side, State,
    View,
};

use super::Temper;
use super::endgame::turn_is_settled;
use super::trial::Trial;
use crate::dice::Gaps;
use crate::network::{Facts, Hazards, LOGIT, Moment, Network, Outlook, WIN};
use crate::turn_zero;

/// A result at the end of the turn. Until it has come, the loser may yet be saved.
pub(super) const LATER: i32 = WIN * 3 / 4;

/// How far the evaluation may move such a result.
pub(super) const TIE_BREAK: i32 = WIN / 8;

/// More scoring cards than rounds: all but lost, and no realignment can help.
const STRANDED: i32 = -WIN * 15 / 16;

/// What keeping a statecraft card is worth, and how far the choice of one is disguised.
const STATECRAFT: turn_zero::Thrift = turn_zero::Thrift { reserve: LOGIT / 100, bluff: LOGIT / 24 };

/// What the player works out once for a set of rules.
pub(crate) struct Mind {
    pub(crate) network: Network,
    pub(super) realignment_gaps: Gaps,
}

impl Mind {
    pub(crate) fn new(network: Network, rules: &Rules) -> Mind {
        Mind { network, realignment_gaps: Gaps::of(rules.faces(Die::Realignment)) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub(super) mind: &'a Mind,
    pub(super) network: &'a Network,
    pub(super) rules: &'a Rules,
    /// The state as this side imagines it.
    pub(super) now: &'a State,
    /// `now`, as if the round under way were over.
    pub(super) outlook: &'a Outlook,
    pub(super) me: Side,
    pub(super) taste: &'a [i16; MAX_COUNTRIES],
    pub(super) temper: Temper,
    /// Whether the foe's headline is still among its cards.
    foe_has_headline: bool,
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        mind: &'a Mind,
        view: View<'a>,
        now: &'a State,
        outlook: &'a mut Outlook,
        taste: &'a [i16; MAX_COUNTRIES],
        temper: Temper,
    ) -> Judge<'a> {
        let (rules, me, network) = (view.rules(), view.side(), &mind.network);
        let foes = now.hand(me.foe());
        let foe_has_headline = matches!(now.decision(), Decision::Headline(_))
            && now.headline(me.foe()).is_none_or(|card| foes.contains(card));
        let hidden = (foes | now.draw_pile()) - view.seen();
        let mut facts =
            Facts::of(rules, now, Moment::After, me, hidden, Hazards::of(rules, now, me));
        facts.foe_cards = facts.foe_cards.saturating_sub(u8::from(foe_has_headline));
        outlook.see(network, rules, Some(now.board()), &facts);
        Judge { mind, network, rules, now, outlook, me, taste, temper, foe_has_headline }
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
        self.outlook.facts().unseen
    }

    /// What a trial shows of the foe's imagined hand is not known, so those cards stay hidden.
    #[inline]
    pub(super) fn facts(&self, state: &State) -> Facts {
        let hazards = self.outlook.facts().hazards.revised(self.rules, self.now, state, self.me);
        // Only a trial of both headlines runs on into a round.
        let begins = matches!(state.decision(), Decision::Round(_));
        let anew = || {
            let moment = if begins { Moment::Before } else { Moment::After };
            Facts::of(self.rules, state, moment, self.me, self.hidden(), hazards)
        };
        let revised =
            if begins { None } else { self.outlook.facts().revised(self.now, state, hazards) };
        let mut facts = revised.unwrap_or_else(anew);
        facts.foe_cards = facts.foe_cards.saturating_sub(u8::from(self.foe_has_headline));
        facts
    }

    /// Moves `outlook` on to `state`.
    #[inline]
    pub(super) fn look_at(&self, state: &State, outlook: &mut Outlook) {
        outlook.see(self.network, self.rules, Some(state.board()), &self.facts(state));
    }

    /// The worth of `state`, at the end of a trial that `outlook` has followed.
    pub(super) fn value(&self, state: &State, outlook: &mut Outlook) -> i32 {
        if let Decision::Over(winner, _) = state.decision() {
            return winner.map_or(0, |winner| self.sign(winner) * WIN);
        }
        self.look_at(state, outlook);
        let (value, rounds) = (outlook.value(self.me), outlook.facts().rounds);
        if let Some(loss) = self.stranded(outlook.facts()) {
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
                self.sign(winner) * LATER + value.clamp(-TIE_BREAK, TIE_BREAK)
            });
        }
        value
    }

    /// The worth of holding a scoring card that has no round left to be played in, if this side does.
    #[inline]
    fn stranded(&self, facts: &Facts) -> Option<i32> {
        let (scoring, rounds) = (facts.hand & self.rules.deck().scoring(), facts.rounds[self.me]);
        // In the last round it is worse than any loss that playing it brings: the rules say that it must be played.
        (!scoring.is_empty() && scoring.len() > rounds.into()).then_some(if rounds == 0 {
            -2 * WIN
        } else {
            STRANDED
        })
    }

    /// The worth of the present board with these facts.
    #[inline]
    pub(super) fn suppose(&self, facts: &Facts) -> i32 {
        if let Some(loss) = self.stranded(facts) {
            return loss;
        }
        self.outlook.suppose(self.network, self.me, facts)
    }

    /// Its worth once `card`, which is no scoring card, has been played to no effect.
    #[inline]
    pub(super) fn without(&self, card: Card) -> i32 {
        let facts = self.outlook.facts();
        if !facts.hand.contains(card) {
            return self.suppose(&facts.without(self.rules, card));
        }
        self.stranded(facts).unwrap_or_else(|| self.outlook.without(self.network, card))
    }

    /// Answers any decision but that of a card to play, or of how to spend ops.
    pub(super) fn answer(&self, legal: &Choices, stream: &mut Stream) -> Choice {
        let now = self.now;
        match now.decision() {
            Decision::Statecraft(_) => {
                let value = |state: &mut State, stream: &mut Stream| {
                    Trial::new(self, stream).settle(state, 0)
                };
                turn_zero::statecraft(self.rules, now, self.me, STATECRAFT, stream, value)
            }
            Decision::Pick(side) if !now.picks().leads_on(self.rules) => {
                self.picks(self.outlook, now, side, legal).next().unwrap_or(Choice::Pass)
            }
            Decision::Card(_, CardPurpose::Redraw(drawn)) => self.redraw(drawn, stream),
            Decision::Card(side, purpose @ CardPurpose::Order) => {
                self.by_face(side, purpose, legal)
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
        let best = Trial::new(self, stream).best_of(&state, self.me, legal.iter(), 0).1;
        // Lifting the crisis is never tried, and may be all that a script has left.
        if legal.contains(best) { best } else { legal.iter().next().unwrap_or(best) }
    }
}
