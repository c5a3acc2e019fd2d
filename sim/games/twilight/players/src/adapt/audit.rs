//! Looking for blind spots by restricted play: rivals that always or never play a card's event meet the player.
//!
//! A rival is the player itself but for one habit, so its game is the player's own until it first chooses otherwise.
//! Only the rest is played again, with the same luck.

use std::sync::Arc;

use brink_kernel::{Audit, CardName, Habit};
use brink_twilight::{Card, CardSet, Choice, Decision, Rules, Side};
use rayon::prelude::*;

use super::Budget;
use super::game::{Game, Step, unless_it_fails};
use crate::standard::{Mind, Standard, Temper};

/// The deals between two looks at the results.
const BATCH: u64 = 192;

/// One audit may take this share of a pilot's budget.
const SHARE: u64 = 4;

/// A rival that surely gains less than this is let go.
const HARMLESS: f64 = 0.02;

/// The standard errors by which a gain is sure. The results are looked at many times, so it is more than the usual 2.
const SURE: f64 = 2.5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strictness {
    /// For a change that the network sees already: a rival must show a sign of winning to be played on.
    Short,
    /// A rival is played on until it is known to be harmless.
    Full,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rival {
    pub(super) card: Card,
    pub(super) side: Side,
    pub(super) habit: Habit,
}

/// A mean of paired differences in score.
#[derive(Clone, Copy, Default)]
struct Gain {
    deals: u64,
    sum: f64,
    squares: f64,
}

impl Gain {
    fn add(&mut self, gain: f32) {
        let gain = f64::from(gain);
        (self.deals, self.sum, self.squares) =
            (self.deals + 1, self.sum + gain, self.squares + gain * gain);
    }

    fn mean(self) -> f64 {
        self.sum / self.deals.max(1) as f64
    }

    /// One more win and one more loss are counted, so that a few deals that all went alike prove nothing.
    fn error(self) -> f64 {
        (self.squares + 2.0 - self.sum * self.mean()).sqrt() / self.deals.max(1) as f64
    }

    fn exceeds(self, bar: f64, errors: f64) -> bool {
        self.mean() - errors * self.error() > bar
    }

    fn is_open(self, strictness: Strictness) -> bool {
        let is_possible = match strictness {
            Strictness::Short => self.exceeds(0.0, 0.75),
            Strictness::Full => self.exceeds(HARMLESS, -1.5),
        };
        is_possible && !self.exceeds(0.0, SURE)
    }
}

pub(super) struct Auditor<'a> {
    rules: &'a Rules,
    rivals: Vec<(Rival, Gain)>,
    /// Those that won the last audit.
    winners: Vec<Rival>,
    seed: u64,
    deals: u64,
}

impl<'a> Auditor<'a> {
    pub(super) fn new(rules: &'a Rules, cards: CardSet, seed: u64) -> Auditor<'a> {
        let (deck, mut rivals) = (rules.deck(), Vec::new());
        for card in (cards & deck.played_with()).filter(|card| Some(card) != deck.china()) {
            for side in Side::BOTH {
                let is_foes = deck.owned_by(side.foe()).contains(card);
                let habits = [Habit::Always, Habit::Never].into_iter();
                let habits = habits.chain((!is_foes).then_some(Habit::Headline));
                rivals.extend(habits.map(|habit| (Rival { card, side, habit }, Gain::default())));
            }
        }
        Auditor { rules, rivals, winners: Vec::new(), seed, deals: 0 }
    }

    /// Sets every rival against a player with this mind, on fresh deals. Gives the best winner for each card and side.
    pub(super) fn audit(
        &mut self,
        mind: &Arc<Mind>,
        strictness: Strictness,
        budget: &mut Budget,
    ) -> Vec<Rival> {
        let player = Standard::new(mind.clone(), self.rules, Temper::STEADY);
        self.rivals.iter_mut().for_each(|(_, gain)| *gain = Gain::default());
        let mut open: Vec<usize> = (0..self.rivals.len()).collect();
        let end = budget.spent + budget.most / SHARE;
        while !open.is_empty() && budget.spent < end {
            let deals = BATCH.min(budget.left() / (open.len() as u64 + 1));
            if deals == 0 {
                break;
            }
            let rivals: Vec<Rival> = open.iter().map(|&at| self.rivals[at].0).collect();
            let play = |deal| {
                let game = Game::new(self.rules, [player.clone(), player.clone()], self.seed, deal);
                unless_it_fails(|| play_with_rivals(self.rules, game, &rivals))
            };
            let results: Vec<_> =
                (self.deals..self.deals + deals).into_par_iter().map(play).collect();
            let mut replayed = 0.0;
            for (&at, (gain, share)) in
                results.into_iter().flatten().flat_map(|of| open.iter().zip(of))
            {
                self.rivals[at].1.add(gain);
                replayed += share;
            }
            self.deals += deals;
            budget.spend(deals + replayed as u64);
            open.retain(|&at| self.rivals[at].1.is_open(strictness));
        }
        // A rival that has won once need only stay ahead.
        let errors = |rival: &Rival| if self.winners.contains(rival) { 1.0 } else { 2.0 };
        let mut winners: Vec<_> =
            self.rivals.iter().filter(|(rival, gain)| gain.exceeds(0.0, errors(rival))).collect();
        winners.sort_by(|(_, one), (_, other)| other.mean().total_cmp(&one.mean()));
        let mut best: Vec<Rival> = Vec::new();
        for &(rival, _) in winners {
            let is_first = best.iter().all(|of| (of.card, of.side) != (rival.card, rival.side));
            best.extend(is_first.then_some(rival));
        }
        self.winners = best;
        self.winners.clone()
    }

    /// How each rival did in the last audit. The winners' habits are to be the player's.
    pub(super) fn results(&self) -> Vec<Audit> {
        let result = |&(rival, gain): &(Rival, Gain)| {
            let info = self.rules.card(rival.card);
            let owner = info.side.map(|side| side.id().to_owned());
            Audit {
                card: CardName { id: info.id.clone(), name: info.name.clone(), owner },
                side: rival.side.id().to_owned(),
                habit: rival.habit,
                deals: gain.deals,
                gain: gain.mean(),
                margin: 1.96 * gain.error(),
                adopted: self.winners.contains(&rival),
            }
        };
        self.rivals.iter().filter(|(_, gain)| gain.deals > 0).map(result).collect()
    }
}

impl Rival {
    /// Whether it might not have made the player's `choice` at this decision, with its card in hand.
    fn might_differ(self, decision: Decision, choice: Choice, has_event: bool) -> bool {
        let plays_it = has_event && choice.card() == Some(self.card);
        match self.habit {
            Habit::Always => !plays_it && matches!(decision, Decision::Round(_)),
            Habit::Headline => !plays_it,
            Habit::Never => plays_it,
        }
    }
}

/// Plays `game`, and gives each rival's gain in it with the share of a game that finding that out took.
fn play_with_rivals(rules: &Rules, mut game: Game, rivals: &[Rival]) -> Option<Vec<(f32, f32)>> {
    let mut branches: Vec<Option<Game>> = vec![None; rivals.len()];
    let score = loop {
        let decision = game.state.decision();
        let is_concerned = |rival: &Rival| {
            matches!(decision, Decision::Headline(side) | Decision::Round(side) if side == rival.side)
                && game.state.hand(rival.side).contains(rival.card)
        };
        let concerned: Vec<usize> = (0..rivals.len())
            .filter(|&at| branches[at].is_none() && is_concerned(&rivals[at]))
            .collect();
        let before = (!concerned.is_empty()).then(|| game.clone());
        let choice = match game.choose(rules) {
            Step::Chose(choice) => choice,
            Step::Over(score) => break score?,
        };
        for at in concerned {
            let played = game.players[rivals[at].side as usize].played;
            if rivals[at].might_differ(
                decision,
                choice,
                played.is_some_and(|of| of.event().is_some()),
            ) {
                branches[at].clone_from(&before);
            }
        }
        game.apply(rules, choice, &mut ());
    };
    let finish = |(rival, branch): (&Rival, Option<Game>)| {
        let Some(mut game) = branch else { return Some((0.0, 0.0)) };
        let shared = game.decisions;
        game.players[rival.side as usize].take_up(rival.card, rival.habit);
        let gain = rival.side.sign() as f32 * (game.finish(rules)? - score);
        Some((gain, 1.0 - shared as f32 / game.decisions as f32))
    };
    rivals.iter().zip(branches).map(finish).collect()
}

/// Whether the first of `minds` surely beats the second, over both seats. It stops once that looks unlikely.
pub(super) fn duel(rules: &Rules, minds: [Arc<Mind>; 2], seed: u64, budget: &mut Budget) -> bool {
    let [new, old] = minds.map(|mind| Standard::new(mind, rules, Temper::STEADY));
    let (mut gain, mut first, end) = (Gain::default(), 0, budget.spent + budget.most / SHARE);
    loop {
        let deals = BATCH.min(end.min(budget.most).saturating_sub(budget.spent) / 2);
        let score = |players: [&Standard; 2], deal| {
            unless_it_fails(|| {
                Game::new(rules, players.map(Standard::clone), seed, deal).finish(rules)
            })
        };
        let play = |deal| Some((score([&new, &old], deal)? - score([&old, &new], deal)?) / 2.0);
        let results: Vec<_> = (first..first + deals).into_par_iter().filter_map(play).collect();
        results.into_iter().for_each(|result| gain.add(result));
        first += deals;
        budget.spend(2 * deals);
        if deals == 0 || !gain.is_open(Strictness::Full) {
            return gain.exceeds(0.0, 2.0);
        }
    }
}
