//! Fitting the weights that all cards with one kind of trait share, on decks with random new cards.

use std::sync::Arc;

use brink_input::Node;
use brink_kernel::mix;
use brink_twilight::{CardSet, Rules, Side};

use super::HANDICAP;
use super::house_rules::HouseRule;
use super::learner::{PULL_ON_TURN, as_played, explore, fixed};
use super::solver::Solver;
use super::trace::{TURNS, Wiring};
use crate::network::{CardKeys, ChosenTerms, INPUTS, Network, UNIT, Weights, groups, shares};
use crate::standard::Mind;

/// The new cards in a deck, the games that are played with it, and the decks between two updates.
const CARDS: u64 = 4;
const GAMES: u64 = 64;
const DECKS: usize = 16;

/// What the games so far count for at each update.
const KEPT: f64 = 0.98;

/// How strongly a weight is pulled toward zero. It keeps those of rare kinds modest.
const PULL: f64 = 3.0;

struct Deck {
    rules: Rules,
    cards: CardSet,
    wiring: Wiring,
}

/// `start`, with the shared weights of every kind fitted afresh on about this many games.
pub fn fit_kinds(start: &Weights, games: u64, seed: u64) -> Weights {
    let mut names = Vec::new();
    let decks =
        (0..games.div_ceil(GAMES)).filter_map(|number| deck(start, seed, number, &mut names));
    let decks: Vec<Deck> = decks.collect();
    let priors = [vec![(0.0, PULL_ON_TURN); TURNS], vec![(0.0, PULL); names.len()]].concat();
    let mut solver = Solver::new(priors);
    let weights = |solver: &Solver| {
        let numbers = solver.weights[TURNS..].iter().map(|&weight| vec![fixed(weight)]);
        let linear = names.iter().cloned().zip(numbers).filter(|(_, numbers)| numbers[0] != 0);
        Weights { linear: Arc::new(linear.collect()), ..start.clone() }
    };
    for (batch, decks) in (0..).zip(decks.chunks(DECKS)) {
        let (weights, mut traces) = (weights(&solver), Vec::new());
        for (number, Deck { rules, cards, wiring }) in (batch * DECKS as u64..).zip(decks) {
            let mut network = Network::new(rules, &weights);
            network.linear.include(rules, *cards);
            let chosen = ChosenTerms::new(&network.layout, &[]);
            let (mind, deals) =
                (Arc::new(Mind::new(network, rules)), number * GAMES..(number + 1) * GAMES);
            traces.extend(explore(
                rules,
                &mind,
                *cards,
                (&chosen, wiring),
                mix(seed) | 1 << 63,
                deals,
            ));
        }
        solver.learn(&traces, &as_played(&solver), KEPT);
    }
    weights(&solver)
}

/// The published deck with some random cards, unless they cannot go together. New kinds are added to `names`.
fn deck(start: &Weights, seed: u64, number: u64, names: &mut Vec<String>) -> Option<Deck> {
    let cards =
        (0..CARDS).map(|at| HouseRule::card(seed, number * CARDS + at, &format!("new-{at}")));
    let changes: String = cards.map(|rule| rule.changes).collect();
    let rules = Rules::with_changes(&Node::parse("a random deck", &changes).ok()?).ok()?;
    let keys = CardKeys::new(&rules);
    let cards = rules
        .deck()
        .played_with()
        .filter(|card| rules.card(card).id.starts_with("new-") && !start.knows_card(keys.of(card)));
    let mut wiring = vec![Vec::new(); INPUTS];
    for card in cards {
        for group in groups(&rules, keys.of(card), card) {
            for share in shares(&rules, card, group.subject) {
                let at = names.iter().position(|name| *name == share.name).unwrap_or_else(|| {
                    names.push(share.name);
                    names.len() - 1
                });
                let factor = share.size as f32 / UNIT as f32;
                wiring[group.inputs.start + share.input].push(((TURNS + at) as u32, factor));
            }
        }
    }
    Some(Deck { rules: rules.with_handicap(Side::Us, HANDICAP), cards, wiring })
}
