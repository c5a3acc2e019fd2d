//! Looking for blind spots by restricted play: rivals that always or never do one thing meet the player.
//!
//! A rival is the player itself but for one habit, so its game is the player's own until it first chooses otherwise.
//! Only the rest is played again, with the same luck.

use std::panic::{AssertUnwindSafe, catch_unwind};

use brink_kernel::{Game, Policy};
use rayon::prelude::*;

use crate::network::{Choice, Features, State};
use crate::{Next, Playout};

/// The deals between two looks at the results.
const BATCH: u64 = 192;

/// One audit may take the whole budget divided by this.
const SHARE: u64 = 4;

/// A rival that surely gains less than this is let go.
const HARMLESS: f64 = 0.02;

/// The standard errors by which a gain is sure. The results are looked at many times, so it is more than the usual 2.
const SURE: f64 = 2.5;

/// The games that a pilot has taken and may take.
pub struct Budget<'a> {
    /// The games played so far.
    pub spent: u64,
    /// The most that may be played.
    pub most: u64,
    /// Is told of each batch of games.
    pub played: &'a mut (dyn FnMut(u64) + Send),
}

impl Budget<'_> {
    /// The games that may still be played.
    pub fn left(&self) -> u64 {
        self.most.saturating_sub(self.spent)
    }

    /// Counts a batch of games.
    pub fn spend(&mut self, games: u64) {
        self.spent += games;
        (self.played)(games);
    }
}

/// How long an audit goes on with a rival.
#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// For a change that the network sees already: a rival must show a sign of winning to be played on.
    Short,
    /// A rival is played on until it is known to be harmless.
    Full,
}

/// A fixed habit that a player can be restricted to, in one seat.
pub trait Rival: Copy + PartialEq + Sync {
    /// The features of the game, which know what a result scores for each seat.
    type Features: Features;
    /// The player that is audited.
    type Player: Policy<<Self::Features as Features>::Game>;

    /// The seat that it plays.
    fn seat(&self) -> usize;
    /// Whether its habit bears on the decision that is pending in `state`.
    fn is_concerned(&self, state: &State<Self::Features>) -> bool;
    /// Whether it might not have made the `choice` that `player` has just made at such a decision.
    fn might_differ(
        &self,
        state: &State<Self::Features>,
        choice: Choice<Self::Features>,
        player: &Self::Player,
    ) -> bool;
    /// Gives `player` the habit.
    fn restrict(&self, player: &mut Self::Player);
    /// Whether no player could have both habits.
    fn excludes(&self, other: &Self) -> bool;
}

/// A mean of paired differences in score.
#[derive(Clone, Copy, Default)]
pub struct Gain {
    /// The number of differences.
    pub deals: u64,
    sum: f64,
    squares: f64,
}

impl Gain {
    fn add(&mut self, gain: f32) {
        let gain = f64::from(gain);
        (self.deals, self.sum, self.squares) =
            (self.deals + 1, self.sum + gain, self.squares + gain * gain);
    }

    /// Their mean.
    pub fn mean(self) -> f64 {
        self.sum / self.deals.max(1) as f64
    }

    /// Its standard error. One more win and one more loss are counted, so that a few like deals prove nothing.
    pub fn error(self) -> f64 {
        (self.squares + 2.0 - self.sum * self.mean()).sqrt() / self.deals.max(1) as f64
    }

    fn exceeds(self, bar: f64, errors: f64) -> bool {
        self.mean() - errors * self.error() > bar
    }

    /// Whether more deals are needed to settle it.
    fn is_open(self, strictness: Strictness) -> bool {
        let is_possible = match strictness {
            Strictness::Short => self.exceeds(0.0, 0.75),
            Strictness::Full => self.exceeds(HARMLESS, -1.5),
        };
        is_possible && !self.exceeds(0.0, SURE)
    }
}

/// Sets rivals against a player, each for only as many deals as it takes to tell whether it wins.
pub struct Auditor<R> {
    rivals: Vec<(R, Gain)>,
    /// Those that won the last audit.
    winners: Vec<R>,
    seed: u64,
    deals: u64,
}

impl<R: Rival> Auditor<R> {
    /// An auditor whose deals follow from `seed`.
    pub fn new(rivals: Vec<R>, seed: u64) -> Auditor<R> {
        let rivals = rivals.into_iter().map(|rival| (rival, Gain::default())).collect();
        Auditor { rivals, winners: Vec::new(), seed, deals: 0 }
    }

    /// Sets every rival against `player`, on fresh deals. Gives the winners, less any that a better one excludes.
    pub fn audit(
        &mut self,
        game: &<R::Features as Features>::Game,
        features: &R::Features,
        player: &R::Player,
        strictness: Strictness,
        budget: &mut Budget,
    ) -> Vec<R> {
        self.rivals.iter_mut().for_each(|(_, gain)| *gain = Gain::default());
        let mut open: Vec<usize> = (0..self.rivals.len()).collect();
        let end = budget.spent + budget.most / SHARE;
        while !open.is_empty() && budget.spent < end {
            let deals = BATCH.min(budget.left() / (open.len() as u64 + 1));
            if deals == 0 {
                break;
            }
            let rivals: Vec<R> = open.iter().map(|&at| self.rivals[at].0).collect();
            let play = |deal| {
                let playout = Playout::new(game, |_| player.clone(), self.seed, deal);
                unless_it_fails(|| play_with_rivals(game, features, playout, &rivals))
            };
            let results = (self.deals..self.deals + deals).into_par_iter().filter_map(play);
            let mut replayed = 0.0;
            for gains in results.collect::<Vec<_>>() {
                for (&at, (gain, share)) in open.iter().zip(gains) {
                    self.rivals[at].1.add(gain);
                    replayed += share;
                }
            }
            self.deals += deals;
            budget.spend(deals + replayed as u64);
            open.retain(|&at| self.rivals[at].1.is_open(strictness));
        }
        // A rival that has won once need only stay ahead.
        let errors = |rival: &R| if self.winners.contains(rival) { 1.0 } else { 2.0 };
        let mut winners: Vec<_> =
            self.rivals.iter().filter(|(rival, gain)| gain.exceeds(0.0, errors(rival))).collect();
        winners.sort_by(|(_, one), (_, other)| other.mean().total_cmp(&one.mean()));
        let mut best: Vec<R> = Vec::new();
        for &(rival, _) in winners {
            let is_first = best.iter().all(|of| !of.excludes(&rival));
            best.extend(is_first.then_some(rival));
        }
        self.winners = best;
        self.winners.clone()
    }

    /// Leaves out of later audits the rivals whose habits the player has `adopted`, and any that those exclude.
    pub fn dismiss(&mut self, adopted: &[R]) {
        self.rivals.retain(|(rival, _)| adopted.iter().all(|of| !of.excludes(rival)));
    }

    /// Each rival that played in the last audit, with its gain and whether it was among the winners.
    pub fn results(&self) -> impl Iterator<Item = (R, Gain, bool)> {
        let played = self.rivals.iter().filter(|(_, gain)| gain.deals > 0);
        played.map(|&(rival, gain)| (rival, gain, self.winners.contains(&rival)))
    }
}

/// Plays one deal, and gives each rival's gain in it with the share of a game that finding that out took.
fn play_with_rivals<F: Features, R: Rival<Features = F>>(
    game: &F::Game,
    features: &F,
    mut playout: Playout<F::Game, R::Player>,
    rivals: &[R],
) -> Option<Vec<(f32, f32)>> {
    let mut branches: Vec<Option<_>> = vec![None; rivals.len()];
    let winner = loop {
        let is_concerned =
            |&at: &usize| branches[at].is_none() && rivals[at].is_concerned(&playout.state);
        let concerned: Vec<usize> = (0..rivals.len()).filter(is_concerned).collect();
        let before = (!concerned.is_empty()).then(|| playout.clone());
        let choice = match playout.choose(game) {
            Next::Choice(choice) => choice,
            Next::Over(winner) => break winner?,
        };
        for at in concerned {
            if rivals[at].might_differ(&playout.state, choice, &playout.players[rivals[at].seat()])
            {
                branches[at].clone_from(&before);
            }
        }
        playout.apply(game, choice, &mut ());
    };
    let finish = |rival: &R, branch: Option<Playout<F::Game, R::Player>>| {
        let Some(mut branch) = branch else { return Some((0.0, 0.0)) };
        let (seat, shared) = (rival.seat(), branch.decisions);
        rival.restrict(&mut branch.players[seat]);
        let gain = features.score(branch.finish(game)?, seat) - features.score(winner, seat);
        Some((gain, 1.0 - shared as f32 / branch.decisions as f32))
    };
    rivals.iter().zip(branches).map(|(rival, branch)| finish(rival, branch)).collect()
}

/// Whether `new` surely beats `old`, taking each seat in turn. It stops once that looks unlikely.
pub fn duel<F: Features, P: Policy<F::Game>>(
    game: &F::Game,
    features: &F,
    [new, old]: [P; 2],
    seed: u64,
    budget: &mut Budget,
) -> bool {
    let (mut gain, mut first, end) = (Gain::default(), 0, budget.spent + budget.most / SHARE);
    let seats = game.seats();
    let score = |own: usize, deal: u64| {
        let player = |seat| if seat == own { new.clone() } else { old.clone() };
        let winner = unless_it_fails(|| Playout::new(game, player, seed, deal).finish(game))?;
        Some(features.score(winner, own))
    };
    let play = |deal| {
        Some(((0..seats).map(|own| score(own, deal)).sum::<Option<f32>>()? - 1.0) / seats as f32)
    };
    loop {
        let deals = BATCH.min(end.min(budget.most).saturating_sub(budget.spent) / seats as u64);
        let results: Vec<_> = (first..first + deals).into_par_iter().filter_map(play).collect();
        results.into_iter().for_each(|result| gain.add(result));
        first += deals;
        budget.spend(seats as u64 * deals);
        if deals == 0 || !gain.is_open(Strictness::Full) {
            return gain.exceeds(0.0, 2.0);
        }
    }
}

/// A game that panics teaches nothing, and must not end a pilot. The run that follows reports such games.
pub fn unless_it_fails<T>(play: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(play)).ok().flatten()
}
