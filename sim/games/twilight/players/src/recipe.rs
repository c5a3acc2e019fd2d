//! The recipe for fitting `standard` from nothing: which rules it plays, and in what shares.

use std::collections::HashSet;
use std::sync::Arc;

use brink_agents::network::{Features, Weights};
use brink_agents::train::{Fit, Trainer};
use brink_input::Node;
use brink_kernel::{Stream, mix};
use brink_twilight::{Rules, Side};

use crate::adapt::{HouseRule, fit_kinds};
use crate::network::TwilightFeatures;
use crate::player::Player;

/// The published rules: a study's `[rules]`, the US's handicap (negative for the USSR's), and the games in a thousand.
/// The handicaps teach the players to lead and to trail.
const PUBLISHED: [(&str, i8, u64); 15] = [
    ("", -2, 15),
    ("", -1, 25),
    ("", 0, 110),
    ("", 1, 150),
    ("", 2, 230),
    ("", 3, 120),
    ("", 4, 50),
    ("", 6, 20),
    ("chinese_civil_war = true", 0, 35),
    ("scenario = 'turn-zero'", 2, 40),
    ("scenario = 'late-war'", 0, 50),
    ("rulebook = 'glass'", 2, 25),
    ("promo_cards = true", 2, 25),
    ("optional_cards = false", 2, 5),
    ("edition = 'first'", 2, 10),
];

/// The number of random house rules, each of which has one game in a thousand, and the new cards in each.
const RANDOM_RULES: u64 = 90;
const NEW_CARDS: u64 = 3;

/// Changes to the whole game. A random house rule has each of them one time in eight.
const CHANGES: [&str; 7] = [
    "realignment_ignores_defcon = true",
    "realignment_spares_phasing_side = true",
    "mix_placement_and_realignment = true",
    "remove_starred_cards = false",
    "first_side = 'us'",
    "victory_vp = 15",
    "turns = 7",
];

/// The kinds of new effect are fitted on one game for every this many that fit the network.
const KINDS_SHARE: u64 = 50;

/// One fit of `standard`, from nothing.
pub struct Recipe {
    seed: u64,
    games: u64,
}

impl Recipe {
    /// The games of a full fit.
    pub const GAMES: u64 = 6_000_000;

    /// The fit with this `seed`, on this many `games`.
    pub fn new(seed: u64, games: u64) -> Recipe {
        Recipe { seed, games }
    }

    /// The fit of the network, not yet begun.
    pub fn trainer(&self) -> Trainer<Player> {
        let random = (0..).filter_map(|number| self.random_rules(number));
        let random = random.take(RANDOM_RULES as usize).map(|rules| (rules, 1));
        let (arms, shares) = published().chain(random).unzip();
        Trainer::new(arms, Fit { shares, is_gated: false, ..Fit::new(None, self.games, self.seed) })
    }

    /// The finished weights, given those of the [`trainer`](Self::trainer). The random cards' own factors are dropped,
    /// and what each kind of new effect is worth is fitted.
    pub fn finish(&self, mut weights: Weights) -> Weights {
        let mut known = HashSet::new();
        for (rules, _) in published() {
            known.extend(TwilightFeatures::new(&rules).set().factor_names().map(String::from));
        }
        let is_of_a_card = |name: &str| name.contains("card:") || name.starts_with("estimate/");
        Arc::make_mut(&mut weights.factors)
            .retain(|name, _| known.contains(name) || !is_of_a_card(name));
        fit_kinds(&weights, self.games / KINDS_SHARE, self.seed)
    }

    /// Some new cards, with changes to the dice and to the whole game. `None` if they are invalid together.
    fn random_rules(&self, number: u64) -> Option<Rules> {
        let (seed, stream) = (mix(!self.seed), &mut Stream::new(mix(self.seed) ^ number));
        let card = |at: u64| HouseRule::card(seed, number * NEW_CARDS + at, &format!("new-{at}"));
        let mut lines: Vec<String> = (0..NEW_CARDS).map(|at| card(at).changes).collect();
        lines.extend(CHANGES.into_iter().filter(|_| stream.below(8) == 0).map(String::from));
        for die in ["coup", "realignment", "war", "space"] {
            let whose = ["", "us.", "ussr."].get(stream.below(9));
            let faces = ["1, 2, 3", "1, 2, 3, 4", "2, 3, 4, 5, 6, 7", "4, 5, 6"][stream.below(4)];
            lines.extend(whose.map(|whose| format!("dice.{whose}{die} = [{faces}]")));
        }
        Some(with_changes(&lines.join("\n"))?.with_handicap(Side::Us, 2))
    }
}

fn published() -> impl Iterator<Item = (Rules, u64)> {
    PUBLISHED.into_iter().map(|(changes, handicap, share)| {
        let side = if handicap < 0 { Side::Ussr } else { Side::Us };
        let rules = with_changes(changes).expect("these are published rules");
        (rules.with_handicap(side, handicap.unsigned_abs()), share)
    })
}

fn with_changes(changes: &str) -> Option<Rules> {
    Rules::with_changes(&Node::parse("the recipe", changes).ok()?).ok()
}
