//! A random player that steers clear of sudden endings. Uniform play rarely lasts three turns, and so
//! would leave most of the deck unchecked.

use brink_kernel::{Choices as _, Policy, Stream};
use brink_twilight::{Choice, Choices, Decision, Rules, State, View};

/// How many random choices are tried before the least risky one is taken.
const TRIES: usize = 6;

#[derive(Clone)]
pub(crate) struct CautiousRandom;

impl Policy<Rules> for CautiousRandom {
    fn choose(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Choice {
        let mut choice = legal.nth(stream.below(legal.count()));
        if matches!(choice, Choice::Place(_) | Choice::Remove(_) | Choice::Realign(_)) {
            return choice;
        }
        let (rules, state) = (view.rules(), view.determinize(stream));
        if let Decision::Round(side) = state.decision() {
            let scoring = view.hand() & rules.deck().scoring();
            let due = scoring.len() as i32 > state.last_round(rules, side) - state.round() - 1;
            if let Some(play) =
                scoring.iter().map(Choice::Event).find(|&play| due && legal.contains(play))
            {
                return play;
            }
        }
        let calm = (rules.victory_vp() / 4).max(state.vp().abs() - 1);
        let mut safest = (i32::MAX, choice);
        for _ in 0..TRIES {
            let lead = lead_after(rules, state, choice, stream);
            if lead <= calm {
                return choice;
            }
            if lead < safest.0 {
                safest = (lead, choice);
            }
            choice = legal.nth(stream.below(legal.count()));
        }
        safest.1
    }
}

/// The leader's VP lead once `choice` has been played out at random, or `i32::MAX` if the game ends.
fn lead_after(rules: &Rules, mut state: State, mut choice: Choice, stream: &mut Stream) -> i32 {
    if matches!(choice, Choice::Ops(card) if rules.card(card).side != Some(state.phasing().foe())) {
        return state.vp().abs();
    }
    state.isolate();
    loop {
        state.try_choice(rules, choice);
        match state.decision() {
            Decision::Over(..) => return i32::MAX,
            Decision::TrialOver => return state.vp().abs(),
            _ => {
                let legal = state.choices(rules);
                choice = legal.nth(stream.below(legal.count()));
            }
        }
    }
}
