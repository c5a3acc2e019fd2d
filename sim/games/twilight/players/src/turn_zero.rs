//! Choosing a statecraft card for a crisis of Turn Zero.

use brink_kernel::Stream;
use brink_twilight::{Choice, Die, Rules, Side, State, Statecraft};

/// Adjustments to the worth of playing a statecraft card, in the player's own evaluation units.
#[derive(Clone, Copy)]
pub(crate) struct StatecraftWeights {
    /// The worth of saving a card, per remaining crisis and per point of its roll modifier.
    pub(crate) reserve: i32,
    /// Up to this much is added at random, so that the foe cannot predict the choice.
    pub(crate) bluff: i32,
}

/// The card that gains most against the foe's remaining ones, less what keeping it is worth. `settle` plays
/// out the result of a crisis, and gives its worth.
pub(crate) fn statecraft(
    rules: &Rules,
    now: &State,
    me: Side,
    weights: StatecraftWeights,
    stream: &mut Stream,
    settle: impl Fn(&mut State, &mut Stream) -> i32,
) -> Choice {
    let mut gains = [None; 128];
    let mut gain_of = |total: i32, stream: &mut Stream| {
        let result = rules.crisis_result(total);
        *gains[result as usize].get_or_insert_with(|| {
            let mut state = *now;
            state.try_crisis(rules, result);
            settle(&mut state, stream)
        })
    };
    let later_crises = now.crises_left(rules).len() as i32 - 1;
    let foes = || now.statecraft(rules, me.foe());
    let worth = |own: &&Statecraft| {
        let (mut sum, mut cases) = (0, 0);
        for foe in foes().map(Some).chain(foes().next().is_none().then_some(None)) {
            for &face in rules.faces(Side::Us, Die::Crisis) {
                sum += gain_of(i32::from(face) + Statecraft::modifier_of(Some(own), foe), stream);
                cases += 1;
            }
        }
        let strength = if own.returns { 0 } else { own.modifier.abs() + i32::from(own.voids) };
        sum / cases - strength * later_crises * weights.reserve
            + stream.below(weights.bluff as usize + 1) as i32
    };
    let best = now.statecraft(rules, me).max_by_key(worth);
    best.map_or(Choice::Pass, |card| Choice::Option(card.option))
}
