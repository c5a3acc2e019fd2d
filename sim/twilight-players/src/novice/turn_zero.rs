//! Choosing a statecraft card for a crisis of Turn Zero.

use brink_kernel::Stream;
use brink_twilight::{CardSet, Choice, Die, Statecraft};

use super::judge::Judge;
use super::trial::Trial;

impl Judge<'_> {
    /// The card that gains most against the foe's remaining ones, less what keeping it is worth.
    pub(super) fn statecraft(&self, stream: &mut Stream) -> Choice {
        let (rules, weights) = (self.rules, &self.tables.weights.turn_zero);
        let mut gains = [None; 128];
        let mut gain_of = |total: i32, stream: &mut Stream| {
            let result = rules.crisis_result(total);
            *gains[result as usize].get_or_insert_with(|| {
                let mut state = *self.now;
                state.try_crisis(rules, result);
                Trial { judge: self, played: CardSet::EMPTY, stream }.settle(&mut state, 0)
            })
        };
        let later_crises = self.now.crises_left(rules).len() as i32 - 1;
        let foes = || self.now.statecraft(rules, self.me.foe());
        let worth = |own: &&Statecraft| {
            let (mut sum, mut cases) = (0, 0);
            for foe in foes().map(Some).chain(foes().next().is_none().then_some(None)) {
                for &face in rules.faces(Die::Crisis) {
                    sum +=
                        gain_of(i32::from(face) + Statecraft::modifier_of(Some(own), foe), stream);
                    cases += 1;
                }
            }
            let strength = if own.returns { 0 } else { own.modifier.abs() + i32::from(own.voids) };
            sum / cases - strength * later_crises * weights.reserve
                + stream.below(weights.bluff as usize + 1) as i32
        };
        self.now
            .statecraft(rules, self.me)
            .max_by_key(worth)
            .map_or(Choice::Pass, |card| Choice::Option(card.option))
    }
}
