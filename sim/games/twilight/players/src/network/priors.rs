//! A new card's prior: until weights are fitted to it, it is worth as much as cards with the same kinds of effect.
//!
//! Each kind of effect has a shared weight, fitted on [random house rules](crate::adapt::fit_kinds). An effect adds
//! that weight in proportion to its size and its area, for the side that it is on.

use std::sync::Arc;

use brink_agents::network::Weights;
use brink_agents::train::UNIT;
use brink_kernel::Game;
use brink_twilight::{Card, CountrySet, EffectSummary, Rules, Side, Span};

use super::card_keys::CardKeys;
use super::linear::{Subject, counter_input, groups};
use super::weights::knows_card;

/// A battleground counts for this many other countries, in the size of an area.
const BATTLEGROUND: usize = 4;

/// Part of one input's weight: so many [`UNIT`]s of the shared weight of this name.
pub(crate) struct Share {
    /// Which of its group's inputs.
    pub(crate) input: usize,
    pub(crate) name: String,
    pub(crate) size: i32,
}

/// `fixed`, with the prior of each new card in `arms` written out as that card's own weights. A fit of
/// the network then adds to that, and does not take its place.
pub(crate) fn with_priors_fixed(mut fixed: Weights, arms: &[Rules]) -> Weights {
    for rules in arms {
        let keys = CardKeys::new(rules);
        for card in rules.deck().all().filter(|card| !knows_card(&fixed, keys.of(card))) {
            for group in groups(rules, keys.of(card), card) {
                let prior = weights(rules, card, group.subject, &fixed);
                if prior.iter().any(|&weight| weight != 0) {
                    Arc::make_mut(&mut fixed.linear).entry(group.name).or_insert(prior);
                }
            }
        }
    }
    fixed
}

/// The weights that a group of inputs starts from.
pub(super) fn weights(rules: &Rules, card: Card, subject: Subject, shared: &Weights) -> Vec<i32> {
    let mut weights = Vec::new();
    for Share { input, name, size } in shares(rules, card, subject) {
        let weight = shared.linear.get(&name).and_then(|numbers| numbers.first());
        weights.resize(weights.len().max(input + 1), 0);
        weights[input] +=
            (i64::from(weight.copied().unwrap_or(0)) * i64::from(size) / i64::from(UNIT)) as i32;
    }
    weights
}

pub(crate) fn shares(rules: &Rules, card: Card, subject: Subject) -> Vec<Share> {
    let share = |input: usize, span: &str, of: &EffectSummary| Share {
        input,
        name: format!("kind/{span}/{}", of.kind),
        size: size(rules, of),
    };
    match subject {
        Subject::Place | Subject::Bars => Vec::new(),
        Subject::DiceDecks => {
            let surplus = |side: Side| Share {
                input: side as usize,
                name: "kind/dice-deck".to_owned(),
                size: side.sign() * UNIT,
            };
            Side::BOTH.map(surplus).into()
        }
        // Only a counter that is spent on re-rolls has a prior.
        Subject::Counter(counter) if !rules.pays_for_rolls(counter) => Vec::new(),
        Subject::Counter(counter) => {
            let of_side = |side: Side| {
                let first = counter_input(counter, side) - counter_input(counter, Side::Us);
                let name = move |input: usize| format!("kind/rerolls/{input}");
                (0..4).map(move |input| Share {
                    input: first + input,
                    name: name(input),
                    size: side.sign() * UNIT,
                })
            };
            Side::BOTH.into_iter().flat_map(of_side).collect()
        }
        Subject::Event => {
            let of_side = |side: Side| {
                let effects = rules.hidden_effects(card, side).into_iter();
                effects.flat_map(move |of| {
                    [0, 1].map(|at| share(2 * side as usize + at, "event", &of))
                })
            };
            Side::BOTH.into_iter().flat_map(of_side).collect()
        }
        Subject::Effect(one) => {
            let (_, lasting) =
                rules.lasting_effects().find(|of| of.0 == one).expect("it is the card's");
            // An effect that lasts a turn is worth the rounds left. One that lasts the game follows the square root of
            // the time left, which fades slowly, since late gains count for more.
            let (span, input) = match rules.span(lasting) {
                Span::Once => ("once", 0),
                Span::Through(_) => ("game", 1),
                Span::Turn | Span::Rounds(_) => ("turn", 2),
            };
            let inputs = if lasting.stacks() { &[input, 3][..] } else { &[input] };
            let effects = rules.lasting_summaries(one);
            effects
                .iter()
                .flat_map(|of| inputs.iter().map(move |&at| share(at, span, of)))
                .collect()
        }
    }
}

/// An effect's size for the US, in [`UNIT`]s. Twice the amount or the area is worth less than twice as much.
fn size(rules: &Rules, of: &EffectSummary) -> i32 {
    let battlegrounds = rules.start().board().battlegrounds();
    let extent =
        |area: CountrySet| (area.len() + (BATTLEGROUND - 1) * (area & battlegrounds).len()) as i64;
    let (area, world) = (extent(of.area), extent(rules.map().world()).max(1));
    let size = (i64::from(of.size.abs()) * i64::from(UNIT * UNIT) * area / world).isqrt() as i32;
    size * of.size.signum() * of.side.sign()
}
