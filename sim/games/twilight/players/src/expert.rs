//! The `expert` player is the generic [search](brink_agents::search), with `standard` as its planner.
//!
//! In a rollout, the planner plays both sides until the foe has had two action rounds, and the searcher's best answer
//! to those is scored. The luck of the dice is taken out of the score, so that fewer rollouts are needed.

use brink_agents::Playout;
use brink_agents::network::{LOGIT, chance_of};
use brink_agents::search::{Planner, Pruning, Rollouts, Search};
use brink_kernel::{Observer, Policy, Stream};
use brink_twilight::{Choice, Choices, Decision, Ending, GameEvent, Rules, Side, State, View};

use crate::luck::{LuckEstimator, LuckSample};
use crate::planner::{Candidate, Effort, PlayPlanner};
use crate::turn_end::TurnEnd;

/// The most rollouts for each decision, unless a study sets its own.
pub(crate) const SIMULATIONS: u32 = 128;
pub(crate) const MAX_SIMULATIONS: u64 = 100_000;

/// The foe's action rounds in a rollout.
const REPLIES: u32 = 2;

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
    type Play = Candidate;

    fn planned(&mut self, view: View<'_>, legal: &Choices) -> Option<Choice> {
        self.planned_choice(view, legal)
    }

    fn candidates(
        &mut self,
        _: &Rules,
        view: View<'_>,
        legal: &Choices,
        stream: &mut Stream,
        offer: impl FnMut(Candidate, i32),
    ) {
        self.offer_candidates(view, legal, stream, offer);
    }

    fn commit(&mut self, candidate: &Candidate, view: View<'_>, legal: &Choices) -> Choice {
        match *candidate {
            Candidate::Play(play) => self.begin_play(&play, view, legal),
            Candidate::Picks(picks) => self.begin_picks(picks, view),
            Candidate::Choice(choice) => choice,
        }
    }
}

/// How far a rollout has come.
pub(crate) struct RolloutProgress {
    turn_end: TurnEnd,
    /// The action rounds that the searcher's foe has begun.
    replies: u32,
    judge: LuckEstimator,
    /// What the dice have added to the US's chance.
    luck: f32,
}

impl Observer<Rules> for RolloutProgress {
    #[inline]
    fn chose(&mut self, rules: &Rules, state: &State, _: Option<usize>, choice: Choice) {
        if matches!(choice, Choice::Roll(_))
            && let Some(LuckSample::Dice(luck)) = self.judge.hear(rules, state, choice)
        {
            self.luck += luck;
        }
    }

    #[inline]
    fn saw(&mut self, rules: &Rules, state: &State, game_event: GameEvent) {
        self.turn_end.saw(rules, state, game_event);
    }
}

impl Rollouts<Rules> for PlayPlanner {
    type Progress = RolloutProgress;

    // Most of the search's gain comes from the few plays that the planner misjudges badly, and a few rollouts show those.
    // So many plays are tried, and each is soon dropped.
    const PRUNING: Pruning =
        Pruning { margin: LOGIT / 2, least_rollouts: 4, standard_errors: 1.3, tolerance: 0.0025 };

    fn progress(&self) -> RolloutProgress {
        let judge = LuckEstimator::seeing(self.model().clone(), self.accumulators());
        RolloutProgress { turn_end: TurnEnd::default(), replies: 0, judge, luck: 0.0 }
    }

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

    fn take_seat(
        &mut self,
        rules: &Rules,
        state: &mut State,
        seat: usize,
        searcher: usize,
        stream: &mut Stream,
    ) {
        self.effort = Effort::ROLLOUT;
        if seat != searcher {
            let side = Side::BOTH[seat];
            self.begin_afresh(rules, state, side);
            // A determinization seals a random headline, and the foe would have chosen better.
            if state.unseal_headline(side) {
                let choice =
                    self.choose(View::new(rules, state, side), &state.choices(rules), stream);
                state.try_choice(rules, choice);
            }
        }
    }

    #[inline]
    fn leaf_score(
        rules: &Rules,
        playout: &mut Playout<Rules, PlayPlanner>,
        progress: &mut RolloutProgress,
        seat: usize,
    ) -> Option<f32> {
        let (Playout { state, players, streams, .. }, me) = (playout, Side::BOTH[seat]);
        let score = match (state.decision(), &progress.turn_end.0) {
            // The foe would not have held a scoring card that it is only guessed to have.
            (Decision::Over(winner, ending), _)
                if ending != Ending::HeldScoringCard || winner != Some(me) =>
            {
                winner.map_or(0.5, |winner| f32::from(winner == me))
            }
            (_, Some(between)) => chance_of(players[seat].evaluate(rules, between, me)),
            (Decision::Round(side), _) if side != me => {
                progress.replies += 1;
                return None;
            }
            (Decision::Round(_), _) if progress.replies >= REPLIES => {
                let (view, legal, mut value) =
                    (View::new(rules, state, me), state.choices(rules), None);
                let stream = &mut streams[seat];
                players[seat]
                    .best_plays(view, &legal, stream, 1, &mut |best| value = Some(best.worth));
                chance_of(value?)
            }
            _ => return None,
        };
        Some(score - me.sign() as f32 * progress.luck)
    }
}
