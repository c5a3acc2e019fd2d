//! The `expert` player is the generic [search](brink_agents::search), with `standard` as its planner.
//!
//! In a rollout, `standard` finishes the play, makes the foe's reply, and finds the best answer to that. To cut the
//! variance, the luck of each coup, war or space attempt (its result minus its expected value) is subtracted.

use arrayvec::ArrayVec;
use brink_agents::Playout;
use brink_agents::network::{LOGIT, WIN};
use brink_agents::search::{MAX_CANDIDATES, Planner, Rollouts, Search};
use brink_kernel::{Observer, Stream};
use brink_twilight::{Choice, Choices, Decision, Ending, GameEvent, Rules, Side, State, View};

use crate::planner::{Play, PlayPlanner};
use crate::turn_end::TurnEnd;

/// The rollouts for each choice of a card or of a use for ops, unless a study sets its own.
pub(crate) const SIMULATIONS: u32 = 96;
pub(crate) const MAX_SIMULATIONS: u64 = 100_000;

/// `standard` offers only one best placement and one best coup. To find others, it is asked `RESAMPLES` more times, for
/// `PLAYS_EACH` plays each time, with up to `COUNTRY_NOISE` added to each country's worth.
const RESAMPLES: usize = 3;
const PLAYS_EACH: usize = 3;
const COUNTRY_NOISE: i32 = LOGIT / 33;

/// The action rounds in a rollout, the one under way included.
const ROUNDS: u32 = 2;

/// The most determinizations tried, to find one where the foe has enough rounds left to play its scoring cards.
const TRIES: usize = 8;

/// Makes a choice for `expert`. This wrapper makes the generic search compile in this crate, beside its planner.
#[inline(never)]
pub(crate) fn choose(
    expert: &mut Search<PlayPlanner>,
    view: View<'_>,
    legal: &Choices,
    stream: &mut Stream,
) -> Choice {
    expert.decide(view.rules(), view, legal, stream)
}

impl Planner<Rules> for PlayPlanner {
    type Play = Play;

    fn planned(&mut self, view: View<'_>, legal: &Choices) -> Option<Choice> {
        self.planned_choice(view, legal)
    }

    /// Only action rounds and ops are searched.
    fn candidates(
        &mut self,
        _: &Rules,
        view: View<'_>,
        legal: &Choices,
        stream: &mut Stream,
        mut offer: impl FnMut(Play, i32),
    ) {
        if !matches!(view.decision(), Decision::Round(_) | Decision::Ops(_)) {
            return;
        }
        let mut offered = ArrayVec::<Play, { MAX_CANDIDATES + RESAMPLES * PLAYS_EACH }>::new();
        let mut offer_once = |play: Play| {
            if !offered.iter().any(|other| other.is_like(&play)) {
                offered.push(play);
                offer(play, play.worth);
            }
        };
        self.best_plays(view, legal, stream, MAX_CANDIDATES, &mut offer_once);
        for _ in 0..RESAMPLES {
            let mut noisy = self.with_country_noise(COUNTRY_NOISE, stream);
            noisy.best_plays(view, legal, stream, PLAYS_EACH, &mut offer_once);
        }
    }

    fn commit(&mut self, play: &Play, view: View<'_>, legal: &Choices) -> Choice {
        self.begin_play(play, view, legal)
    }
}

/// How far a rollout has come.
#[derive(Default)]
pub(crate) struct RolloutProgress {
    turn_end: TurnEnd,
    rounds: u32,
    /// The searcher's luck so far: the actual value of its own and the foe's dice plays, minus their expected value.
    luck: i32,
}

impl Observer<Rules> for RolloutProgress {
    #[inline]
    fn saw(&mut self, rules: &Rules, state: &State, game_event: GameEvent) {
        self.turn_end.saw(rules, state, game_event);
    }
}

impl Rollouts<Rules> for PlayPlanner {
    type Progress = RolloutProgress;

    fn determinize(&self, rules: &Rules, view: View<'_>, stream: &mut Stream) -> State {
        let foe = view.side().foe();
        let is_plausible = |state: &State| {
            let to_come =
                state.round() > 0 && state.phasing() != foe && state.first_side(rules) != foe;
            let rounds = state.last_round(rules, foe) - state.round() + i32::from(to_come);
            (state.hand(foe) & rules.deck().scoring()).len() as i32 <= rounds
        };
        let state = (0..TRIES).map(|_| view.determinize(stream)).find(is_plausible);
        state.unwrap_or_else(|| view.determinize(stream))
    }

    fn take_seat(&mut self, rules: &Rules, state: &State, seat: usize, searcher: usize) {
        self.played = None;
        if seat != searcher {
            self.begin_afresh(rules, state, Side::BOTH[seat]);
        }
    }

    #[inline]
    fn leaf_value(
        rules: &Rules,
        playout: &mut Playout<Rules, PlayPlanner>,
        progress: &mut RolloutProgress,
        seat: usize,
    ) -> Option<i32> {
        let (Playout { state, players, streams, .. }, me) = (playout, Side::BOTH[seat]);
        match state.decision() {
            // The foe would not have held a scoring card that it is only guessed to have.
            Decision::Over(winner, Ending::HeldScoringCard) if winner == Some(me) => {}
            Decision::Over(winner, _) => {
                return Some(winner.map_or(0, |side| me.sign() * side.sign() * WIN));
            }
            _ => {}
        }
        if let Some(between) = &progress.turn_end.0 {
            let value = players[seat].evaluate(rules, between, me);
            return Some(value - progress.luck - luck_of(players, rules, between, me));
        }
        let Decision::Round(side) = state.decision() else { return None };
        progress.rounds += 1;
        progress.luck += luck_of(players, rules, state, me);
        if progress.rounds < ROUNDS {
            return None;
        }
        let mut value = players[seat].evaluate(rules, state, me);
        if side == me {
            let (view, legal) = (View::new(rules, state, me), state.choices(rules));
            players[seat]
                .best_plays(view, &legal, &mut streams[seat], 1, &mut |best| value = best.worth);
        }
        Some(value - progress.luck)
    }
}

/// The luck of `me` in the dice plays just made: their value in `state`, minus their expected value.
fn luck_of(players: &mut [PlayPlanner], rules: &Rules, state: &State, me: Side) -> i32 {
    let luck = |(side, player): (Side, &mut PlayPlanner)| {
        let gamble = player.played.take().filter(|play| play.is_gamble(rules))?;
        Some(me.sign() * side.sign() * (player.evaluate(rules, state, side) - gamble.promise()))
    };
    Side::BOTH.into_iter().zip(players).filter_map(luck).sum()
}
