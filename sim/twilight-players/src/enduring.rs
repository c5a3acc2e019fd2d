//! A random player that steers clear of sudden endings. Uniform play rarely lasts three turns, and so
//! would leave most of the deck unchecked.

use brink_kernel::{Choices as _, Policy, Stream};
use brink_twilight::{Choice, Choices, Decision, Rules, State, View};

/// How many random choices are tried before the least risky one is taken.
const TRIES: usize = 6;

#[derive(Clone)]
pub(crate) struct Enduring;

impl Policy<Rules> for Enduring {
    fn choose(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Choice {
        let (rules, state) = (view.rules(), view.imagine(stream));
        if let Decision::Round(side) = state.decision() {
            let scoring = view.hand() & rules.deck().scoring();
            let due = scoring.len() as i32 > state.last_round(rules, side) - state.round() - 1;
            if let Some(play) =
                scoring.iter().map(Choice::Event).find(|&play| due && legal.contains(play))
            {
                return play;
            }
        }
        let mut safest = (i32::MAX, Choice::Pass);
        for _ in 0..TRIES {
            let choice = legal.nth(stream.below(legal.count()));
            let risk = risk(rules, state, choice, stream);
            if risk == 0 {
                return choice;
            }
            if risk < safest.0 {
                safest = (risk, choice);
            }
        }
        safest.1
    }
}

/// Plays `choice` out at random, and says how near the end that leaves the game.
fn risk(rules: &Rules, mut state: State, mut choice: Choice, stream: &mut Stream) -> i32 {
    let calm = rules.victory_vp() / 8;
    state.isolate();
    loop {
        state.apply(rules, choice, &mut ());
        match state.decision() {
            Decision::Over(..) => return i32::MAX - 1,
            Decision::TrialOver => return (state.vp().abs() - calm).max(0),
            _ => {
                let legal = state.choices(rules);
                choice = legal.nth(stream.below(legal.count()));
            }
        }
    }
}
