//! Looking for a player's blind spots, by playing it against *rivals*: copies of it with one fixed habit, such as
//! always or never playing a certain card.
//!
//! A rival's game is the same as the player's until the habit first changes a choice. So only the rest of the game is
//! replayed, with the same cards and dice.

use brink_kernel::{Policy, of_deal};
use rayon::prelude::*;

use super::{Budget, catch_panic};
use crate::network::{Choice, Features, State};
use crate::{Next, Playout};

/// The number of deals played between two checks of the results.
pub(super) const BATCH: u64 = 192;

/// A rival is dropped once its gain in score is confidently below this.
const HARMLESS: f64 = 0.02;

/// A gain is significant at this many standard errors. It is above the usual 2, since results are checked many times.
const SURE: f64 = 2.5;

/// The same, among the hundreds of rivals that all the cards have.
const SURE_AMONG_MANY: f64 = 4.0;

/// How long an audit goes on with a rival.
#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// Drops a rival unless it shows a sign of winning. This is for changes that the network can already evaluate.
    Short,
    /// Keeps testing a rival until it is known to win or to be harmless.
    Full,
    /// Keeps testing a rival, which is one of hundreds, until its gain is known to be above this, or below it.
    Against(f64),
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
    /// Whether the habit could rule out the `choice` that `player` has just made, at a decision that concerns it.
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

/// How much more one player scores than another, averaged over deals that both played.
#[derive(Clone, Copy, Default)]
pub struct Gain {
    /// The number of differences.
    pub deals: u64,
    sum: f64,
    squares: f64,
}

impl Gain {
    pub(super) fn add(&mut self, gain: f32) {
        let gain = f64::from(gain);
        (self.deals, self.sum, self.squares) =
            (self.deals + 1, self.sum + gain, self.squares + gain * gain);
    }

    /// Their mean.
    pub fn mean(self) -> f64 {
        self.sum / self.deals.max(1) as f64
    }

    /// The mean's standard error. An extra win and an extra loss are counted, so a few equal results prove nothing.
    pub fn error(self) -> f64 {
        (self.squares + 2.0 - self.sum * self.mean()).sqrt() / self.deals.max(1) as f64
    }

    pub(super) fn exceeds(self, bar: f64, errors: f64) -> bool {
        self.mean() - errors * self.error() > bar
    }

    /// Whether more deals are needed to tell if the gain is real.
    pub(super) fn is_open(self, strictness: Strictness) -> bool {
        let is_possible = match strictness {
            Strictness::Short => self.exceeds(0.0, 0.75),
            Strictness::Full => self.exceeds(HARMLESS, -1.5),
            Strictness::Against(bar) => {
                return self.exceeds(bar, -2.0) && !self.exceeds(bar, SURE_AMONG_MANY);
            }
        };
        is_possible && !self.exceeds(0.0, SURE)
    }
}

/// Sets rivals against a player, each for only as many deals as it takes to tell whether it wins.
pub struct Auditor<R> {
    rivals: Vec<(R, Gain)>,
    /// The rivals that beat the player in the last audit.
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

    /// Sets every rival against a player, whose `fits` take turns on fresh deals. Gives the winners, less any that a
    /// better one excludes.
    pub fn audit(
        &mut self,
        game: &<R::Features as Features>::Game,
        features: &R::Features,
        fits: &[R::Player],
        strictness: Strictness,
        budget: &mut Budget,
    ) -> Vec<R> {
        self.rivals.iter_mut().for_each(|(_, gain)| *gain = Gain::default());
        let mut open: Vec<usize> = (0..self.rivals.len()).collect();
        let end = budget.spent + budget.most / Budget::SHARE;
        while !open.is_empty() && budget.spent < end {
            let deals = BATCH.min(budget.left() / (open.len() as u64 + 1));
            if deals == 0 {
                break;
            }
            let rivals: Vec<R> = open.iter().map(|&at| self.rivals[at].0).collect();
            let play = |deal| {
                let playout = Playout::new(game, |_| of_deal(fits, deal).clone(), self.seed, deal);
                catch_panic(|| play_with_rivals(game, features, playout, &rivals))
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
        // A winner of the last audit needs a lead of only one standard error, instead of two.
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

/// Plays one deal. Returns each rival's gain in score, and the fraction of a game that was replayed to measure it.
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
        let gain =
            features.set().score(branch.finish(game)?, seat) - features.set().score(winner, seat);
        Some((gain, 1.0 - shared as f32 / branch.decisions as f32))
    };
    rivals.iter().zip(branches).map(|(rival, branch)| finish(rival, branch)).collect()
}
