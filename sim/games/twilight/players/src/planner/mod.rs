//! The player behind `novice`, `fast` and `standard`, which differ in their weights and their [`Effort`].
//!
//! At each decision it determinizes its view once, and makes *trials*: it plays a choice out on a copy of that state, by
//! [`expectimax`]. The [network](crate::network) says which result is likeliest to win.

mod candidates;
mod card_prices;
mod coups;
mod effort;
mod endgame;
mod eval_cache;
mod evaluator;
mod expectimax;
mod habit;
mod hands;
mod ops_planner;
mod picks;
mod placements;
mod play;
mod plays;
mod realignments;
mod redraw;
mod rewards;
mod risk;
mod rounds;

use std::sync::Arc;

use brink_agents::network::LOGIT;
use brink_kernel::{Policy, Stream};
use brink_twilight::{
    Card, CardPurpose, CardSet, Choice, Choices, Decision, MAX_COUNTRIES, Rules, Side, State, View,
};

use self::evaluator::Evaluator;

pub(crate) use self::candidates::Candidate;
pub(crate) use self::card_prices::Example;
pub(crate) use self::effort::Effort;
use self::eval_cache::EvalCache;
use self::ops_planner::Use;
use self::picks::PlannedPicks;
pub(crate) use self::play::Play;
use self::plays::Plays;
use crate::network::{Accumulators, CardHabit, Model, Observation};

/// How far a player strays from what it thinks best.
#[derive(Clone, Copy)]
pub(crate) struct Exploration {
    /// Up to this much is added at random to the worth of each play.
    pub(crate) noise: i32,
    /// Each game, each country's worth is shifted by up to this much, so that list order breaks no ties.
    pub(crate) country_noise: i32,
    /// In the set-up, up to this much more is added to that limit, so that unusual openings are met too.
    pub(crate) setup_noise: i32,
    /// The chance, in 1024, of playing an event that does not look best.
    pub(crate) epsilon: usize,
    /// Now and then it plays one of these cards, with its event or without, whatever it thinks of that.
    pub(crate) cards: CardSet,
    /// A card that it plays in a fixed way.
    pub(crate) habit: Option<CardHabit>,
}

impl Exploration {
    /// For normal play: just enough noise to vary among nearly equal moves.
    pub(crate) const STEADY: Exploration = Exploration {
        noise: LOGIT / 128,
        country_noise: LOGIT / 512,
        setup_noise: 0,
        epsilon: 0,
        cards: CardSet::EMPTY,
        habit: None,
    };

    /// For training: enough noise to find out what the moves that look worse are worth.
    pub(crate) const TRAINING: Exploration = Exploration {
        noise: LOGIT / 20,
        country_noise: LOGIT / 52,
        setup_noise: LOGIT / 12,
        epsilon: 32,
        ..Exploration::STEADY
    };
}

#[derive(Clone)]
pub(crate) struct PlayPlanner {
    model: Arc<Model>,
    pub(crate) effort: Effort,
    exploration: Exploration,
    accumulators: Accumulators,
    country_noise: Option<[i16; MAX_COUNTRIES]>,
    has_setup_noise: bool,
    memory: Memory,
    cache: EvalCache,
    /// The play of the last card, which training compares with how it turned out.
    pub(crate) played: Option<Play>,
    /// Set when it takes an option only to explore it, for a pilot to read and clear.
    pub(crate) has_explored_option: bool,
}

/// The rest of a chosen play, remembered for the next few decisions.
#[derive(Clone, Copy, Default)]
struct Memory {
    /// What is still to be done with the ops of this card.
    plan: Option<(Option<Card>, Use)>,
    partner: Option<Card>,
    /// The picks still to be made for an event, and the number made so far.
    picks: Option<(PlannedPicks, i32)>,
}

impl PlayPlanner {
    pub(crate) fn new(model: Arc<Model>, rules: &Rules, exploration: Exploration) -> PlayPlanner {
        let accumulators = Accumulators::new(&model, rules);
        PlayPlanner {
            model,
            effort: Effort::STANDARD,
            exploration,
            accumulators,
            country_noise: None,
            has_setup_noise: false,
            memory: Memory::default(),
            cache: EvalCache::NONE,
            played: None,
            has_explored_option: false,
        }
    }

    pub(crate) fn steady(model: &Arc<Model>, rules: &Rules) -> PlayPlanner {
        PlayPlanner::new(Arc::clone(model), rules, Exploration::STEADY)
    }

    pub(crate) fn model(&self) -> &Arc<Model> {
        &self.model
    }

    pub(crate) fn accumulators(&self) -> &Accumulators {
        &self.accumulators
    }

    pub(crate) fn with_effort(self, effort: Effort) -> PlayPlanner {
        PlayPlanner { effort, ..self }
    }

    /// Examples for the estimates of the events in the hand of the side that is to play in `view`.
    pub(crate) fn examples(&mut self, view: View<'_>, stream: &mut Stream) -> Vec<Example> {
        let now = view.determinize(stream);
        self.evaluator(view, &now, stream).0.examples(view.hand(), stream).collect()
    }

    /// This player, with new noise of up to `most` on each country's worth.
    pub(crate) fn with_country_noise(&self, most: i32, stream: &mut Stream) -> PlayPlanner {
        PlayPlanner { country_noise: Some(country_noise(most, stream)), ..self.clone() }
    }

    /// From now on, plays by this habit.
    pub(crate) fn adopt_habit(&mut self, habit: CardHabit) {
        self.exploration.habit = Some(habit);
    }

    /// Takes the seat of `side` in `state`, remembering nothing.
    pub(crate) fn begin_afresh(&mut self, rules: &Rules, state: &State, side: Side) {
        (self.memory, self.cache, self.played, self.country_noise) =
            (Memory::default(), EvalCache::NONE, None, Some([0; _]));
        self.evaluate(rules, state, side);
    }

    /// Calls `take` with up to `most` plays, best first, at an action round or a decision on spending ops.
    pub(crate) fn best_plays(
        &mut self,
        view: View<'_>,
        legal: &Choices,
        stream: &mut Stream,
        most: usize,
        take: &mut impl FnMut(Play),
    ) {
        let now = view.determinize(stream);
        let (eval, cache) = self.evaluator(view, &now, stream);
        let mut plays = Plays::new(stream);
        plays.list(&eval, cache, legal, stream);
        std::iter::from_fn(|| plays.take_best(&eval, stream)).take(most).for_each(take);
    }

    /// Brings the accumulators up to `now`, a determinization of `view`.
    fn evaluator<'a>(
        &'a mut self,
        view: View<'a>,
        now: &'a State,
        stream: &mut Stream,
    ) -> (Evaluator<'a>, &'a mut EvalCache) {
        let Exploration { country_noise: most, setup_noise, .. } = self.exploration;
        let more = if now.is_setting_up() { setup_noise as usize } else { 0 };
        if std::mem::replace(&mut self.has_setup_noise, more > 0) != (more > 0) {
            self.country_noise = None;
        }
        let draw = || country_noise(most + stream.below(more) as i32, stream);
        let country_noise = self.country_noise.get_or_insert_with(draw);
        (
            Evaluator::new(
                &self.model,
                view,
                now,
                &mut self.accumulators,
                country_noise,
                self.effort,
                self.exploration,
            ),
            &mut self.cache,
        )
    }

    /// What `state`, which is between action rounds, is worth to `side` by what it can see.
    pub(crate) fn evaluate(&mut self, rules: &Rules, state: &State, side: Side) -> i32 {
        self.accumulators.see(
            &self.model,
            rules,
            Some(state.board()),
            &Observation::between_rounds(rules, state, side),
        );
        self.accumulators.value(side)
    }

    /// The choice, where there is only one or it has been planned already.
    #[inline]
    pub(crate) fn planned_choice(&mut self, view: View<'_>, legal: &Choices) -> Option<Choice> {
        let planned = match view.decision() {
            Decision::Ops(_) => self.memory.next_of_plan(view, legal),
            Decision::Pick(_) => self.memory.next_pick(view),
            Decision::Card(_, CardPurpose::Partner) => self.memory.partner.take().map(Choice::Card),
            Decision::Round(_) | Decision::Headline(_) => {
                (self.memory, self.played) = (Memory::default(), None);
                None
            }
            _ => None,
        };
        planned.or_else(|| legal.forced()).filter(|&choice| legal.contains(choice))
    }

    /// Remembers what `play` means to do next, and gives its first choice.
    pub(crate) fn begin_play(&mut self, play: &Play, view: View<'_>, legal: &Choices) -> Choice {
        let card = play.ops_card().or_else(|| view.ops().and_then(|ops| ops.card()));
        self.memory =
            Memory { plan: play.plan.map(|plan| (card, plan)), partner: play.partner, picks: None };
        // Ops that follow an event are part of the play of its card.
        self.played = self.played.filter(|_| play.choice.is_none()).or(Some(*play));
        play.choice.or_else(|| self.memory.next_of_plan(view, legal)).unwrap_or(Choice::Pass)
    }
}

fn country_noise(most: i32, stream: &mut Stream) -> [i16; MAX_COUNTRIES] {
    std::array::from_fn(|_| (stream.below(2 * most as usize + 1) as i32 - most) as i16)
}

impl Policy<Rules> for PlayPlanner {
    fn choose(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Choice {
        if let Some(choice) = self.planned_choice(view, legal) {
            return choice;
        }
        let now = view.determinize(stream);
        let (eval, cache) = self.evaluator(view, &now, stream);
        let choice = match now.decision() {
            Decision::Headline(_) | Decision::Round(_) | Decision::Ops(_) => {
                let play = Plays::new(stream).list(&eval, cache, legal, stream).pick(&eval, stream);
                play.map(|play| self.begin_play(&play, view, legal))
            }
            Decision::Pick(side) if !now.picks().next_step_uses_picks(view.rules()) => {
                let mut picks = eval.picks(eval.accumulators, &now, side, legal);
                let first = picks.next().unwrap_or(Choice::Pass);
                self.memory.picks = (self.effort.plans_picks_once && !now.is_setting_up())
                    .then_some((picks, now.picks().made() + 1));
                Some(first)
            }
            _ if let Some(option) = eval.explore_option(legal, stream) => {
                self.has_explored_option = true;
                Some(option)
            }
            _ => Some(eval.answer(legal, stream)),
        };
        // Where nothing is worth doing and something must be done, each choice is tried.
        let choice = choice.filter(|&choice| legal.contains(choice));
        choice.unwrap_or_else(|| self.evaluator(view, &now, stream).0.try_each(legal, stream))
    }
}

impl Memory {
    #[inline]
    fn next_pick(&mut self, view: View<'_>) -> Option<Choice> {
        let (mut picks, made) = self
            .picks
            .take()
            .filter(|&(_, made)| Some(made) == view.picks().map(|of| of.made()))?;
        let pick = picks.next()?;
        self.picks = Some((picks, made + 1));
        Some(pick)
    }

    /// A placement goes on point by point; after a roll, the ops are planned afresh.
    #[inline]
    fn next_of_plan(&mut self, view: View<'_>, legal: &Choices) -> Option<Choice> {
        let (card, mut plan) =
            self.plan.take_if(|(card, _)| Some(*card) == view.ops().map(|ops| ops.card()))?;
        let choice = plan.next(legal)?;
        if matches!(choice, Choice::Place(_) | Choice::LiftCrisis(_)) {
            self.plan = Some((card, plan));
        }
        Some(choice)
    }
}
