//! Fitting the weights that all cards with one kind of effect share, on decks with random new cards.

use std::sync::Arc;

use brink_agents::network::{Features, Weights};
use brink_agents::train::{ChosenFactors, Lstd, UNIT, training_seed};
use brink_input::Node;
use brink_twilight::{CardSet, Rules, Side};

use super::HANDICAP;
use super::house_rules::HouseRule;
use super::trace::{INTERCEPTS, InputMap, explore};
use crate::network::{CardKeys, INPUTS, Model, groups, knows_card, shares};

/// The new cards in a deck, the games that are played with it, and the decks between two updates.
const CARDS: u64 = 4;
const GAMES: u64 = 64;
const DECKS: usize = 16;

/// At each update, the weight of all earlier games is multiplied by this.
const KEPT: f64 = 0.98;

/// How strongly a weight is pulled toward zero. It keeps those of rare kinds modest.
const PRECISION: f64 = 3.0;

struct Deck {
    rules: Rules,
    cards: CardSet,
    input_map: InputMap,
}

/// `start`, with the shared weights of every kind fitted afresh on about this many games.
pub(crate) fn fit_kinds(start: &Weights, games: u64, seed: u64) -> Weights {
    let mut names = Vec::new();
    let decks =
        (0..games.div_ceil(GAMES)).filter_map(|number| deck(start, seed, number, &mut names));
    let decks: Vec<Deck> = decks.collect();
    let mut solver = Lstd::new(INTERCEPTS, vec![(0.0, PRECISION); names.len()]);
    let weights = |solver: &Lstd| {
        let numbers = (INTERCEPTS..).map(|at| vec![solver.weight(at)]);
        let linear = names.iter().cloned().zip(numbers).filter(|(_, numbers)| numbers[0] != 0);
        let mut weights = start.clone();
        weights.linear = Arc::new(linear.collect());
        weights
    };
    for (batch, decks) in (0..).zip(decks.chunks(DECKS)) {
        let (weights, mut traces) = (weights(&solver), Vec::new());
        for (number, Deck { rules, cards, input_map }) in (batch * DECKS as u64..).zip(decks) {
            let mut model = Model::new(rules, &weights);
            model.linear.include(rules, *cards);
            let chosen = ChosenFactors::new(model.features.set(), &[]);
            let (model, deals) = (Arc::new(model), number * GAMES..(number + 1) * GAMES);
            traces.extend(explore(
                rules,
                &[model],
                *cards,
                (&chosen, input_map),
                training_seed(seed),
                deals,
            ));
        }
        solver.learn(&traces, KEPT);
    }
    weights(&solver)
}

/// The published deck plus some random cards, sometimes with re-rolls or dice decks, or `None` if those changes are
/// invalid together. The names of new shared weights are added to `names`.
fn deck(start: &Weights, seed: u64, number: u64, names: &mut Vec<String>) -> Option<Deck> {
    let cards =
        (0..CARDS).map(|at| HouseRule::card(seed, number * CARDS + at, &format!("new-{at}")));
    let dice = match number % 8 {
        0 => format!("rerolls = {{ us = {}, ussr = {} }}", number / 8 % 5, number / 40 % 5),
        1 => format!("dice.decks = {}", 1 + number / 8 % 3),
        _ => String::new(),
    };
    let changes = cards.map(|rule| rule.changes).collect::<String>() + &dice;
    let rules = Rules::with_changes(&Node::parse("a random deck", &changes).ok()?).ok()?;
    let keys = CardKeys::new(&rules);
    let cards = rules.deck().played_with().filter(|card| {
        rules.card(card).id.starts_with("new-") && !knows_card(start, keys.of(card))
    });
    let cards = cards | rules.deck().house_rules();
    let mut input_map = vec![Vec::new(); INPUTS];
    for card in cards {
        for group in groups(&rules, keys.of(card), card) {
            for share in shares(&rules, card, group.subject) {
                let at = names.iter().position(|name| *name == share.name).unwrap_or_else(|| {
                    names.push(share.name);
                    names.len() - 1
                });
                let multiplier = share.size as f32 / UNIT as f32;
                input_map[group.inputs.start + share.input]
                    .push(((INTERCEPTS + at) as u32, multiplier));
            }
        }
    }
    Some(Deck { rules: rules.with_handicap(Side::Us, HANDICAP), cards, input_map })
}
