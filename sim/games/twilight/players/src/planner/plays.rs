//! Choosing a card and its use. Every play is first priced roughly, as the hand that it leaves plus the best
//! use of its ops. Then the most promising get a full trial, until the best play is one that has had its trial.

use arrayvec::ArrayVec;
use brink_agents::network::{Feature, LOGIT, WIN};
use brink_kernel::{Stream, simd_dispatch};
use brink_twilight::{Card, Choice, Choices, Decision, Verb};

use super::card_prices::EventPrices;
use super::eval_cache::{EvalCache, awaits_one_time_trigger};
use super::evaluator::{Evaluator, WIN_AT_TURN_END};
use super::ops_planner::{OpsPlanner, Shortlist, Targets, Use, Uses, best_of};
use super::play::Play;
use crate::network::EventTiming;

/// The most plays that are kept. Beyond this the worst are dropped, which no published rules lead to.
const MAX_PLAYS: usize = 96;

/// Rough prices ignore the triggers that a play sets off. While such a trigger is in force, these replace the effort's
/// number of trials and its extra margin.
const TRIGGER_TRIALS: (usize, i32) = (10, LOGIT / 6);

/// No space attempt or published trigger gives more VP than this.
const TRIGGER_VP: i32 = 4;

/// Exploration picks only events within one logit of the best play.
const EPSILON_MARGIN: i32 = LOGIT;

pub(crate) struct Plays {
    list: ArrayVec<Play, MAX_PLAYS>,
    /// The highest worth that a play has had when it was added.
    pub(super) best: i32,
    noise: u64,
    tried: usize,
    pub(super) shortlist: Option<Shortlist>,
}

impl Plays {
    #[inline(always)]
    pub(crate) fn new(stream: &mut Stream) -> Plays {
        Plays {
            list: ArrayVec::new(),
            best: i32::MIN,
            noise: stream.word(),
            tried: 0,
            shortlist: None,
        }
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
            Decision::Headline(_) => self.add_headlines(eval, cache, legal, stream),
            Decision::Ops(_) => self.add_uses_of_ops(eval, legal, stream),
            _ => simd_dispatch(
                #[inline(always)]
                || self.add_cards(eval, cache, legal, stream),
            ),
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
                matches!(play.choice, Some(Choice::Event(_) | Choice::Headline(_)))
                    && play.correction.is_some()
                    && play.worth > best.worth - EPSILON_MARGIN
            })
        };
        let Some(mut event) = events().nth(stream.below(events().count())).copied() else {
            return Some(best);
        };
        if event.pruning_margin.is_some() {
            eval.try_in_full(&mut event, self.shortlist, stream);
        }
        Some(if event.worth > best.worth - EPSILON_MARGIN { event } else { best })
    }

    pub(super) fn retain(&mut self, is_wanted: impl Fn(&Play) -> bool) {
        self.list.retain(|play| is_wanted(play));
    }

    /// Takes the best play off the list.
    pub(crate) fn take_best(&mut self, eval: &Evaluator, stream: &mut Stream) -> Option<Play> {
        let is_won = self.list.iter().any(|play| play.worth > WIN / 2);
        let has_triggers =
            eval.rules.has_waiting_triggers() && eval.now.has_triggers_on_plays(eval.rules);
        let (trials, unpriced) = if has_triggers {
            TRIGGER_TRIALS
        } else {
            (eval.effort.trials, eval.effort.extra_margin)
        };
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
    pub(super) fn add(&mut self, eval: &Evaluator, mut play: Play) {
        self.noise = self.noise.wrapping_mul(0x2545_f491_4f6c_dd1d).wrapping_add(1);
        let noise = (((self.noise >> 48) * eval.exploration.noise as u64) >> 16) as i32;
        let extra = eval.correction_of(&play) + noise;
        (play.worth, play.extra) = (play.worth + extra, play.extra + extra);
        self.best = self.best.max(play.worth);
        if !self.list.is_full() {
            self.list.push(play);
        } else if let Some(worst) = self.list.iter_mut().min_by_key(|other| other.worth) {
            *worst = std::cmp::max_by_key(*worst, play, |play| play.worth);
        }
    }

    /// Gives `play` a full trial, and adds it to the list.
    pub(super) fn add_tried(&mut self, eval: &Evaluator, mut play: Play, stream: &mut Stream) {
        eval.try_in_full(&mut play, self.shortlist, stream);
        self.add(eval, play);
    }

    /// Adds `play` with each of the better `uses`. A placement is always added, since it is the likeliest to be safe.
    #[inline(always)]
    pub(super) fn add_uses(&mut self, eval: &Evaluator, play: Play, uses: &Uses) {
        let least = best_of(*uses).map_or(0, |(gain, _)| gain - eval.effort.use_margin);
        for &(gain, plan) in uses.iter().flatten() {
            if gain >= least || matches!(plan, Use::Place(_)) {
                self.add(eval, Play { worth: play.worth + gain, gain, plan: Some(plan), ..play });
            }
        }
    }

    fn add_headlines(
        &mut self,
        eval: &Evaluator,
        cache: &mut EvalCache,
        legal: &Choices,
        stream: &mut Stream,
    ) {
        let mut events = EventPrices::new();
        cache.revise(eval.rules, eval.now);
        for card in legal.with::<Card>(Verb::Headline) {
            if eval.sees_foe_headline() {
                self.add_tried(eval, Play::from(Choice::Headline(card)), stream);
                continue;
            }
            let timing = match eval.now.defcon() {
                4.. => EventTiming::Headline,
                _ if eval.is_exposed(card) => EventTiming::ExposedHeadline,
                _ => EventTiming::TenseHeadline,
            };
            let correction = Some(eval.correction(card, timing));
            let play = Play { correction, ..Play::from(Choice::Headline(card)) };
            events.push(eval.first_price(card, eval.without(card), play, 0, cache));
        }
        eval.try_events(&mut events, i32::MIN, None, cache, stream);
        for event in &events {
            self.add(eval, Play { gain: event.play.promise() - event.without_card, ..event.play });
        }
    }

    fn add_uses_of_ops(&mut self, eval: &Evaluator, legal: &Choices, stream: &mut Stream) {
        for card in legal.with(Verb::Space) {
            self.add_tried(eval, Play::from(Choice::Space(card)), stream);
        }
        let ops = eval.now.ops();
        let uses = eval.planner(ops.is_free()).uses(ops, Targets::among(legal));
        let is_trusted = ops.card().is_some() && eval.trusts_prices();
        let play = Play { worth: eval.accumulators.value(eval.me), ..Play::NONE };
        self.add_uses(eval, play.trusted_if(is_trusted), &uses);
    }
}

impl Evaluator<'_> {
    pub(super) fn planner(&self, free: bool) -> OpsPlanner<'_> {
        OpsPlanner {
            eval: self,
            accumulators: self.accumulators,
            state: self.now,
            side: self.me,
            free,
        }
    }

    /// What `play` is worth beyond its trial: by the correction for its event, the linear layer and any habit.
    #[inline(always)]
    pub(super) fn correction_of(&self, play: &Play) -> i32 {
        let correction = play.correction.map_or(0, |row| self.model.network.correction(row));
        self.me.sign() * correction + self.bias(play)
    }

    /// Whether ops and space attempts may go without a trial now: no trigger is pending, and the game cannot end.
    #[inline]
    pub(super) fn trusts_prices(&self) -> bool {
        self.effort.trusts_prices
            && !self.is_near_the_end(TRIGGER_VP)
            && !self.rules.has_waiting_triggers()
            && !awaits_one_time_trigger(self.rules, self.now)
    }

    pub(super) fn correction(&self, card: Card, timing: EventTiming) -> Feature {
        self.model.features.cards.correction(card, self.me, timing)
    }
}
