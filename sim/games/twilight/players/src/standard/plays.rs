//! Choosing a card and its use. Every play is first priced roughly, as the hand that it leaves plus the best
//! use of its ops. Then the most promising get a full trial, until the best play is one that has had its trial.

use arrayvec::ArrayVec;
use brink_agents::network::{Feature, LOGIT, WIN};
use brink_kernel::Stream;
use brink_twilight::{Card, CardSet, Choice, Choices, Decision, Die, Ops, Verb};

use super::eval_cache::EvalCache;
use super::evaluator::{Evaluator, WIN_AT_TURN_END};
use super::expectimax::{Expectimax, Shortlist};
use super::ops_planner::{OpsPlanner, Targets, Uses, best_of};
use super::play::Play;
use crate::network::EventTiming;

/// The most plays that are kept. Beyond this the worst are dropped, which no published rules lead to.
const MAX_PLAYS: usize = 96;

/// The pruning margin where ops are planned again after the foe's event.
const FRESH_MARGIN: i32 = LOGIT / 32;

/// The same, for an event that was tried in an earlier round.
const STALE_MARGIN: i32 = LOGIT / 16;

/// After this many trials, rough prices get no pruning margin.
const FULL_TRIALS: usize = 4;

/// Rough prices ignore the triggers that a play sets off. While such a trigger is in force, the first number replaces
/// `FULL_TRIALS`, and the second is added to every pruning margin.
const TRIGGER_TRIALS: (usize, i32) = (10, LOGIT / 6);

/// Exploration picks only events within one logit of the best play.
const EPSILON_MARGIN: i32 = LOGIT;

pub(crate) struct Plays {
    list: ArrayVec<Play, MAX_PLAYS>,
    noise: u64,
    tried: usize,
    shortlist: Shortlist,
}

impl Plays {
    #[inline(always)]
    pub(crate) fn new(stream: &mut Stream) -> Plays {
        Plays { list: ArrayVec::new(), noise: stream.word(), tried: 0, shortlist: None }
    }

    /// Lists the ways to answer a headline, a round, or ops in hand.
    pub(crate) fn list(
        &mut self,
        eval: &Evaluator,
        cache: &mut EvalCache,
        legal: &Choices,
        stream: &mut Stream,
    ) -> &mut Plays {
        let mut others =
            legal.with::<Card>(Verb::Card).iter().map(Choice::Card).chain([Choice::Pass]);
        match eval.now.decision() {
            Decision::Headline(_) => self.add_headlines(eval, legal, stream),
            Decision::Ops(_) => self.add_uses_of_ops(eval, legal, stream),
            _ => self.add_cards(eval, cache, legal, stream),
        }
        while let Some(choice) = others.find(|&choice| legal.contains(choice)) {
            self.add_tried(eval, Play::from(choice), stream);
        }
        self
    }

    /// The play to make.
    pub(super) fn pick(&mut self, eval: &Evaluator, stream: &mut Stream) -> Option<Play> {
        let best = self.take_best(eval, stream)?;
        if let Some(play) = self.explore(eval, best, stream) {
            return Some(play);
        }
        if eval.exploration.epsilon == 0 || stream.below(1024) >= eval.exploration.epsilon {
            return Some(best);
        }
        let events = || {
            let plays = self.list.iter();
            plays.filter(|play| {
                play.correction.is_some()
                    && play.pruning_margin.is_none()
                    && play.worth > best.worth - EPSILON_MARGIN
            })
        };
        events().nth(stream.below(events().count())).copied().or(Some(best))
    }

    pub(super) fn retain(&mut self, is_wanted: impl Fn(&Play) -> bool) {
        self.list.retain(|play| is_wanted(play));
    }

    /// Takes the best play off the list.
    pub(crate) fn take_best(&mut self, eval: &Evaluator, stream: &mut Stream) -> Option<Play> {
        let is_won = self.list.iter().any(|play| play.worth > WIN / 2);
        let has_triggers =
            eval.rules.has_waiting_triggers() && eval.now.has_triggers_on_plays(eval.rules);
        let (trials, unpriced) = if has_triggers { TRIGGER_TRIALS } else { (FULL_TRIALS, 0) };
        loop {
            // If one play wins at the end of the turn, others may also win, and by more, so they get trials too.
            let benefit = |pruning_margin: i32| match self.tried < trials {
                true => pruning_margin + unpriced + if is_won { WIN_AT_TURN_END } else { 0 },
                false => 0,
            };
            let hope = |at: &usize| {
                self.list[*at].worth + self.list[*at].pruning_margin.map_or(0, benefit)
            };
            let best = (0..self.list.len()).max_by_key(hope)?;
            if self.list[best].pruning_margin.is_none() {
                return Some(self.list.swap_remove(best));
            }
            eval.try_in_full(&mut self.list[best], self.shortlist, stream);
            self.tried += 1;
        }
    }

    #[inline(always)]
    fn add(&mut self, eval: &Evaluator, mut play: Play) {
        self.noise = self.noise.wrapping_mul(0x2545_f491_4f6c_dd1d).wrapping_add(1);
        let correction =
            play.correction.map_or(0, |row| eval.me.sign() * eval.model.network.correction(row));
        let noise = (((self.noise >> 48) * eval.exploration.noise as u64) >> 16) as i32;
        let extra = correction + eval.bias(&play) + noise;
        (play.worth, play.extra) = (play.worth + extra, play.extra + extra);
        if !self.list.is_full() {
            self.list.push(play);
        } else if let Some(worst) = self.list.iter_mut().min_by_key(|other| other.worth) {
            *worst = std::cmp::max_by_key(*worst, play, |play| play.worth);
        }
    }

    /// Gives `play` a full trial, adds it to the list, and returns its worth.
    fn add_tried(&mut self, eval: &Evaluator, mut play: Play, stream: &mut Stream) -> i32 {
        eval.try_in_full(&mut play, self.shortlist, stream);
        self.add(eval, play);
        play.worth
    }

    fn add_uses(&mut self, eval: &Evaluator, play: Play, uses: &Uses) {
        for &(gain, plan) in uses.iter().flatten() {
            self.add(eval, Play { worth: play.worth + gain, gain, plan: Some(plan), ..play });
        }
    }

    fn add_headlines(&mut self, eval: &Evaluator, legal: &Choices, stream: &mut Stream) {
        for card in legal.with::<Card>(Verb::Headline) {
            if eval.sees_foe_headline() {
                self.add_tried(eval, Play::from(Choice::Headline(card)), stream);
                continue;
            }
            let manner = match eval.now.defcon() {
                4.. => EventTiming::Headline,
                _ if eval.is_exposed(card) => EventTiming::ExposedHeadline,
                _ => EventTiming::TenseHeadline,
            };
            let correction = Some(eval.correction(card, manner));
            self.add_tried(eval, Play { correction, ..Play::from(Choice::Headline(card)) }, stream);
        }
    }

    fn add_uses_of_ops(&mut self, eval: &Evaluator, legal: &Choices, stream: &mut Stream) {
        for card in legal.with(Verb::Space) {
            self.add_tried(eval, Play::from(Choice::Space(card)), stream);
        }
        let ops = eval.now.ops();
        let uses = eval.planner(ops.is_free()).uses(ops, Targets::among(legal));
        self.add_uses(eval, Play { worth: eval.accumulators.value(eval.me), ..Play::NONE }, &uses);
    }

    /// Adds every way of playing a card in an action round.
    fn add_cards(
        &mut self,
        eval: &Evaluator,
        cache: &mut EvalCache,
        legal: &Choices,
        stream: &mut Stream,
    ) {
        let Evaluator { rules, now, me, .. } = *eval;
        let (deck, obs) = (rules.deck(), eval.accumulators.observation());
        let [events, with_ops, event_first, to_space] =
            [Verb::Event, Verb::Ops, Verb::EventFirst, Verb::Space]
                .map(|verb| legal.with::<Card>(verb));
        let (suppressors, foes) =
            (events & deck.suppressors(), now.hand(me) & deck.owned_by(me.foe()));
        let partners = if suppressors.is_empty() { CardSet::EMPTY } else { foes };
        let cards = events | with_ops | event_first | to_space | partners;
        let most = cards.iter().map(|card| rules.card(card).ops).max().unwrap_or(0);
        let (planner, plain) = (eval.planner(false), Ops::plain(rules, now, me, most));
        let options = planner.options(Targets::of(eval, now, &plain), plain.value());
        let (attempt, success) = if to_space.is_empty() { (0, 0) } else { eval.space_gains() };
        self.shortlist = options.shortlist().map(|countries| (countries, plain.value()));
        cache.revise(rules, now);

        for card in cards {
            let correction = Some(eval.correction(card, EventTiming::Round));
            let event = Play { correction, ..Play::from(Choice::Event(card)) };
            if deck.scoring().contains(card) {
                self.add_tried(eval, event, stream);
                continue;
            }
            let rest = || obs.without(rules, card);
            let (bare, cached) = (eval.without(card), cache.gain(card));
            let stale = if cached.is_some() { STALE_MARGIN } else { 0 };
            let fires = foes.contains(card) && !obs.hazards.dead.contains(card);
            let by_choice = (events - suppressors).contains(card);
            let worth = match cached {
                _ if !fires && !by_choice => bare,
                Some(gain) => bare + gain,
                None if fires => Expectimax::new(eval, stream).within(self.shortlist).event(card),
                None => self.add_tried(eval, event, stream),
            };
            match cached {
                Some(_) if by_choice => {
                    self.add(eval, Play { worth, pruning_margin: Some(stale), ..event })
                }
                None if fires || by_choice => cache.store(rules, now, card, worth - bare),
                _ => {}
            }

            let mut uses = options.uses(now.ops_value(rules, me, rules.card(card).ops));
            if !now.bonus_area(rules, me, Some(card)).is_empty() {
                let ops = Ops::of_card(rules, now, me, card);
                uses = planner.or_with_bonus(&ops, Targets::of(eval, now, &ops), uses);
            }
            let play = Play { worth: bare, ..Play::from(Choice::Ops(card)) };
            let play = if fires { Play { worth, correction, ..play } } else { play };
            if with_ops.contains(card) {
                self.add_uses(eval, play, &uses);
            }
            if event_first.contains(card) && (fires || !with_ops.contains(card)) {
                let worth = play.worth + best_of(uses).map_or(0, |(gain, _)| gain);
                let (choice, pruning_margin) =
                    (Some(Choice::EventFirst(card)), Some(FRESH_MARGIN + stale / 2));
                self.add(eval, Play { worth, choice, pruning_margin, ..play });
            }
            if to_space.contains(card) {
                // Using up an attempt costs the same whatever the card, unless a fatal one needs it.
                let worth = if obs.hazards.fatal.is_empty() {
                    bare + attempt
                } else {
                    let mut rest = rest();
                    rest.attempts[me] -= 1;
                    eval.suppose(&rest)
                };
                self.add(
                    eval,
                    Play {
                        worth: worth + success,
                        pruning_margin: Some(FRESH_MARGIN),
                        ..Play::from(Choice::Space(card))
                    },
                );
            }
            for suppressor in suppressors.iter().filter(|_| partners.contains(card)) {
                let (worth, partner) =
                    (eval.suppose(&rest().without(rules, suppressor)), Some(card));
                self.add_uses(
                    eval,
                    Play { worth, partner, ..Play::from(Choice::Event(suppressor)) },
                    &uses,
                );
            }
        }
    }
}

impl Evaluator<'_> {
    fn planner(&self, free: bool) -> OpsPlanner<'_> {
        OpsPlanner {
            eval: self,
            accumulators: self.accumulators,
            state: self.now,
            side: self.me,
            free,
        }
    }

    fn correction(&self, card: Card, manner: EventTiming) -> Feature {
        self.model.features.cards.correction(card, self.me, manner)
    }

    /// What using up a space attempt gains, and what its chance of success adds.
    fn space_gains(&self) -> (i32, i32) {
        let (me, mut obs) = (self.me, *self.accumulators.observation());
        let Some(next) = self.rules.space_track().get(self.now.space(me)) else { return (0, 0) };
        // The card to be spaced stays in this hand. That does not matter, since only differences are returned.
        obs.hand -= self.rules.deck().scoring();
        let is_whole = obs.hand == self.accumulators.observation().hand;
        let before = if is_whole { self.accumulators.value(me) } else { self.suppose(&obs) };
        obs.attempts[me] -= 1;
        let failed = self.suppose(&obs);
        obs.space[me] += 1;
        obs.vp += me.sign() * next.vp[usize::from(obs.space[me.foe()] >= obs.space[me])];
        let wins = me.sign() * obs.vp >= self.rules.victory_vp();
        let prize = if wins { 16 * LOGIT } else { self.suppose(&obs) - failed };
        let faces = self.now.faces(self.rules, me, Die::Space);
        let ways = faces.iter().filter(|&&face| i32::from(face) <= next.roll).count();
        (failed - before, prize * ways as i32 / faces.len() as i32)
    }
}
