//! Adapting the fitted players to house rules, in a pilot of some thousands of games.
//!
//! 1. [`changes`] finds what the rules have that the players do not know.
//! 2. [`learner`] fits the few weights that this touches, from games that explore the changed cards.
//! 3. An audit sets [`rivals`] with fixed habits against the result. If one wins, learning goes on. If one still wins
//!    when the budget is spent, its habit becomes the player's.
//!
//! The shipped fits take turns to play a pilot's games, and all get the same weights from it.

mod changes;
mod house_rules;
mod kinds;
mod learner;
mod rivals;
mod trace;

use std::collections::BTreeMap;
use std::sync::Arc;

use brink_agents::network::Weights;
use brink_agents::train::{Auditor, Budget, Strictness, duel, training_seed};
use brink_kernel::{Adaptation, mix, name_key};
use brink_twilight::{CardSet, InForceSet, Rules, Side, Span};

pub use self::changes::Profile;
pub use self::house_rules::{HOUSE_RULE_KINDS, HouseRule};
pub(crate) use self::kinds::fit_kinds;
use self::learner::{Learner, NETWORK, with_terms};
pub use self::rivals::blind_spots;
use self::rivals::{audit, rivals};
use crate::network::{CardHabit, Model, counters_of, shipped_fits};
use crate::planner::PlayPlanner;

/// A hash of what one small pilot gives, which a test checks. It is part of every pilot's digest, so that a change
/// of method keeps new games apart from stored ones.
pub const METHOD: u64 = 15_925_153_363_429_129_779;

/// Where the rules allow one, a pilot plays at the handicap that the shipped weights were mostly fitted at.
const HANDICAP: u8 = 2;

/// The games in the first round of learning, by the kind of card: one with an effect that outlasts the turn, whose
/// worth shows only in results; one with a shorter or a hidden effect; and one whose event a trial shows in full.
const FIT_GAMES: [u64; 3] = [3072, 1536, 512];

/// What the players have to learn of one set of rules.
pub struct Pilot {
    rules: Rules,
    /// The new or changed cards, which are audited.
    audited: CardSet,
    /// The cards that the existing weights cannot evaluate.
    unknown: CardSet,
    /// The network's factors that a change of the map or the dice touches.
    board_factors: Vec<String>,
    /// The name prefixes of the terms that can be kept from the baseline's pilot.
    kept: Vec<String>,
}

impl Pilot {
    /// A pilot for `rules`, whose profile is `own`. It learns only what differs from the `published` rules and from any
    /// `baseline` that has been learned already. `None` if there is nothing to learn.
    pub fn new(
        rules: &Rules,
        own: &Profile,
        published: &Profile,
        baseline: Option<&Profile>,
    ) -> Option<Pilot> {
        // What a card is worth in a game of another length says little, so that is learned from the beginning.
        let baseline = baseline.filter(|baseline| own.is_as_long_as(baseline));
        let known: Vec<_> = [published].into_iter().chain(baseline).collect();
        let unknown = own.cards_unknown_to(&known);
        // Any other change may alter the worth of the baseline's new cards, so they are audited again.
        let is_baseline = baseline.is_some_and(|baseline| own.is_same_as(baseline));
        let audited = if is_baseline { CardSet::EMPTY } else { own.cards_unlike(&[published]) };
        let is_board_known =
            baseline.is_some_and(|baseline| own.board_factors(baseline).is_empty());
        let board_factors = if is_board_known { Vec::new() } else { own.board_factors(published) };
        let mut kept = baseline.map(|_| own.changed_keys(published)).unwrap_or_default();
        kept.extend(is_board_known.then(|| NETWORK.to_owned()));
        let handicap = if rules.starts_before_setup() { HANDICAP } else { 0 };
        let has_cards = !unknown.is_empty() || !rivals(rules, audited).is_empty();
        (has_cards || !board_factors.is_empty()).then(|| {
            let rules = rules.clone().with_handicap(Side::Us, handicap);
            Pilot { rules, audited, unknown, board_factors, kept }
        })
    }

    /// A hash of the method and of what is to be learned. The rules are no part of it.
    pub fn digest(&self) -> u64 {
        let (audited, unknown) = (self.audited.bits(), self.unknown.bits());
        name_key(&format!("{METHOD} {audited} {unknown} {}", self.board_factors.join(" ")))
    }

    /// About how many games it will take, given at most `budget`.
    pub fn likely_games(&self, budget: u64) -> u64 {
        let audit = if self.unknown.is_empty() { 500 } else { 1_500 };
        let board = if self.board_factors.is_empty() { 0 } else { 2 * FIT_GAMES[1] };
        (self.first_fit(budget) + audit * self.audited.len() as u64 + board).min(budget)
    }

    fn first_fit(&self, budget: u64) -> u64 {
        let rules = &self.rules;
        let games = |card| {
            let spans = rules.lasting_effects().filter(|(_, lasting)| lasting.card == card);
            let longest = spans
                .map(|(_, lasting)| !matches!(rules.span(lasting), Span::Turn | Span::Rounds(_)))
                .max();
            let effects = rules.lasting_effects().filter(|(_, lasting)| lasting.card == card);
            let effects: InForceSet = effects.map(|(one, _)| one).collect();
            match longest {
                _ if counters_of(rules, CardSet::only(card)).next().is_some() => FIT_GAMES[0],
                _ if rules.deck().dice_decks() == Some(card) => FIT_GAMES[1],
                // No play changes whether such a house rule is in force.
                Some(_) if effects.is_within(rules.permanent_effects()) => FIT_GAMES[2],
                Some(true) => FIT_GAMES[0],
                _ if !rules.card(card).bars.is_empty() => FIT_GAMES[0],
                None if rules.hidden_effects(card, Side::Us).is_empty() => FIT_GAMES[2],
                _ => FIT_GAMES[1],
            }
        };
        self.unknown.iter().map(games).max().unwrap_or(0).min(budget / 3)
    }

    /// Plays at most `most` games on rayon's threads, going on from `start`, and tells `played` of each batch.
    pub fn run(
        &self,
        start: Option<&Adaptation>,
        seed: u64,
        most: u64,
        played: &mut (dyn FnMut(u64) + Send),
    ) -> Adaptation {
        let budget = &mut Budget { spent: 0, most, played };
        let mut terms = start.map(|start| start.terms.clone()).unwrap_or_default();
        terms.retain(|name, _| self.kept.iter().any(|kept| name.starts_with(kept)));
        let seed = |purpose: u64| training_seed(mix(seed) ^ purpose);
        if !self.board_factors.is_empty() {
            terms.extend(self.learn_the_board(&terms, [seed(0), seed(1)], budget));
        }
        let mut learner = Learner::new(&self.rules, adapted(&terms), self.audited, &[], seed(2));
        let mut auditor = Auditor::new(rivals(&self.rules, self.audited), seed(3));
        let (mut games, mut has_learned, mut audits) = (self.first_fit(most), false, Vec::new());
        loop {
            has_learned |= games > 0;
            learner.learn(games, budget);
            let strictness = if has_learned { Strictness::Full } else { Strictness::Short };
            let models = learner.models();
            let (features, fits) = (&*models[0].features, players(&self.rules, &models));
            let winners = auditor.audit(&self.rules, features, &fits, strictness, budget);
            // Half of the remaining budget is saved for the next audit.
            games = (budget.left() / 2).min(FIT_GAMES[0]);
            let is_last = winners.is_empty() || games < FIT_GAMES[2];
            // When to play an event depends on the option that will be taken, so an option is settled first.
            let is_adopted = |rival: &CardHabit| is_last || has_learned && rival.option.is_some();
            let adopted: Vec<_> = winners.into_iter().filter(is_adopted).collect();
            let results = auditor.results().filter(|result| is_last || adopted.contains(&result.0));
            audits.extend(results.map(|result| audit(&self.rules, result)));
            auditor.dismiss(&adopted);
            terms.extend(adopted.into_iter().map(|habit| learner.adopt(habit)));
            if is_last {
                break;
            }
        }
        if has_learned {
            terms.extend(learner.terms());
        }
        Adaptation { games: budget.spent, audits, terms }
    }

    /// Fits the network's factors for a changed map or die, and gives them only if they surely play better. Merely
    /// having had more training must not set a variant's players apart from the baseline's.
    fn learn_the_board(
        &self,
        terms: &BTreeMap<String, Vec<i32>>,
        [fit_seed, duel_seed]: [u64; 2],
        budget: &mut Budget,
    ) -> BTreeMap<String, Vec<i32>> {
        let mut learner = Learner::new(
            &self.rules,
            adapted(terms),
            CardSet::EMPTY,
            &self.board_factors,
            fit_seed,
        );
        let (old, games) = (learner.models(), FIT_GAMES[1].min(budget.most / 6));
        learner.learn(games, budget);
        let [new, before] = [&learner.models(), &old].map(|models| players(&self.rules, models));
        let wins = duel(&[&self.rules], &*old[0].features, [&new, &before], duel_seed, budget);
        if wins { learner.terms() } else { BTreeMap::new() }
    }
}

/// `standard`, as it plays by each of `models`.
fn players(rules: &Rules, models: &[Arc<Model>]) -> Vec<PlayPlanner> {
    models.iter().map(|model| PlayPlanner::steady(model, rules)).collect()
}

/// The shipped fits, with these terms of an adaptation.
fn adapted(terms: &BTreeMap<String, Vec<i32>>) -> Vec<Weights> {
    shipped_fits().iter().map(|fit| with_terms(fit.clone(), terms)).collect()
}

/// The shipped fits plus what a pilot has `learned`, keeping only the terms about changes that `own` also has.
pub fn adapted_fits(learned: &Adaptation, own: &Profile, published: &Profile) -> Vec<Weights> {
    let mut kept = own.changed_keys(published);
    kept.extend((!own.board_factors(published).is_empty()).then(|| NETWORK.to_owned()));
    let mut terms = learned.terms.clone();
    terms.retain(|name, _| kept.iter().any(|kept| name.starts_with(kept)));
    adapted(&terms)
}
