//! The answers to a decision that a search may try, each with its worth by a trial.

use brink_agents::network::LOGIT;
use brink_agents::search::MAX_CANDIDATES;
use brink_kernel::Stream;
use brink_twilight::{CardPurpose, Choice, Choices, Decision, Side, State, View};

use super::expectimax::Expectimax;
use super::picks::PlannedPicks;
use super::{Play, PlayPlanner};
use crate::points::Points;

/// The planner's best plays that are looked through, and how many of those with one card are offered.
const BEST_PLAYS: usize = 12;
const PLAYS_OF_A_CARD: usize = 2;

/// The planner knows only one best placement and one best coup. To find others, it is asked for `NOISY_PLAYS` more, with
/// up to `COUNTRY_NOISE` added to each country's worth.
const NOISY_PLAYS: usize = 3;
const COUNTRY_NOISE: i32 = LOGIT / 33;

/// One answer to a decision, with whatever is planned to follow it.
#[derive(Clone, Copy)]
pub(crate) enum Candidate {
    Play(Play),
    /// The countries to pick for an event or the set-up.
    Picks(PlannedPicks),
    /// A choice within an event.
    Choice(Choice),
}

impl From<Choice> for Candidate {
    fn from(choice: Choice) -> Candidate {
        Candidate::Choice(choice)
    }
}

impl PlayPlanner {
    /// Offers the answers that are worth a search. There are none where the player has a rule of its own.
    pub(crate) fn offer_candidates(
        &mut self,
        view: View<'_>,
        legal: &Choices,
        stream: &mut Stream,
        mut offer: impl FnMut(Candidate, i32),
    ) {
        match view.decision() {
            Decision::Headline(_) | Decision::Round(_) | Decision::Ops(_) => {
                for play in self.varied_plays(view, legal, stream) {
                    offer(Candidate::Play(play), play.worth);
                }
            }
            Decision::Pick(_) => {
                for (picks, worth) in self.varied_picks(view, stream) {
                    offer(Candidate::Picks(picks), worth);
                }
            }
            Decision::Option(..)
            | Decision::War(..)
            | Decision::Borrowed(..)
            | Decision::Card(..) => {
                self.tried_choices(view, legal, stream, |choice, worth| {
                    offer(choice.into(), worth)
                });
            }
            _ => {}
        }
    }

    fn varied_plays(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Vec<Play> {
        let mut plays = Vec::<Play>::new();
        let mut add = |play: Play| {
            let with_card = plays.iter().filter(|other| other.ops_card() == play.ops_card());
            let has_room = play.ops_card().is_none() || with_card.count() < PLAYS_OF_A_CARD;
            if has_room && !plays.iter().any(|other| other.is_like(&play)) {
                plays.push(play);
            }
        };
        self.best_plays(view, legal, stream, BEST_PLAYS, &mut add);
        if !matches!(view.decision(), Decision::Headline(_)) {
            let mut noisy = self.with_country_noise(COUNTRY_NOISE, stream);
            noisy.best_plays(view, legal, stream, NOISY_PLAYS, &mut add);
        }
        plays
    }

    /// The picks that this player would make, and those that it would with more and more noise.
    fn varied_picks(&self, view: View<'_>, stream: &mut Stream) -> Vec<(PlannedPicks, i32)> {
        let mut all = Vec::<(PlannedPicks, i32)>::new();
        for step in 0..MAX_CANDIDATES as i32 {
            let mut noisy = self.with_country_noise(step * COUNTRY_NOISE / 3, stream);
            let Some((picks, worth)) = noisy.tried_picks(view, stream) else { break };
            if !all.iter().any(|(other, _)| other.is_like(picks)) {
                all.push((picks, worth));
            }
        }
        all
    }

    /// The picks that this player would make, one after another. `None` if they are already under way, if it would make
    /// none, or if the event goes on to use them.
    fn tried_picks(&mut self, view: View<'_>, stream: &mut Stream) -> Option<(PlannedPicks, i32)> {
        let (rules, side, now) = (view.rules(), view.side(), view.determinize(stream));
        if now.picks().made() > 0 || now.picks().next_step_uses_picks(rules) {
            return None;
        }
        let (eval, _) = self.evaluator(view, &now, stream);
        let (mut state, mut accumulators, mut picks) = (now, *eval.accumulators, Vec::new());
        state.isolate();
        while is_picking(&state, side, picks.len()) && picks.len() < Points::MOST {
            eval.look_at(&state, &mut accumulators);
            let legal = state.choices(rules);
            let Some(pick) = eval.picks(&accumulators, &state, side, &legal).next() else { break };
            state.try_choice(rules, legal.contains(pick).then_some(pick)?);
            picks.push(pick);
        }
        let picks = PlannedPicks::of(now.picks().change(rules).0.verb(), &picks)?;
        Some((picks, Expectimax::new(&eval, stream).settle(&mut state, 0)))
    }

    /// Remembers `picks`, and gives the first.
    pub(crate) fn begin_picks(&mut self, mut picks: PlannedPicks, view: View<'_>) -> Choice {
        let first = picks.next().unwrap_or(Choice::Pass);
        self.memory.picks = view.picks().map(|of| (picks, of.made() + 1));
        first
    }

    /// Offers each of `legal`, unless the player answers this decision by a rule of its own.
    fn tried_choices(
        &mut self,
        view: View<'_>,
        legal: &Choices,
        stream: &mut Stream,
        mut offer: impl FnMut(Choice, i32),
    ) {
        use CardPurpose::{Draft, Held, Order, Redraw, Sift};
        let now = view.determinize(stream);
        let (eval, _) = self.evaluator(view, &now, stream);
        match now.decision() {
            Decision::Card(_, Redraw(_) | Draft | Order | Sift | Held) => return,
            Decision::Option(side, at) if eval.habitual_option(side, at).is_some() => return,
            _ => {}
        }
        let mut state = now;
        state.isolate();
        for choice in legal.iter().filter(|choice| !matches!(choice, Choice::LiftCrisis(_))) {
            offer(choice, Expectimax::new(&eval, stream).thorough().after(&state, choice, 0));
        }
    }
}

/// Whether `side` is still making the picks of which it has `made` so many.
fn is_picking(state: &State, side: Side, made: usize) -> bool {
    state.decision() == Decision::Pick(side) && state.picks().made() == made as i32
}
