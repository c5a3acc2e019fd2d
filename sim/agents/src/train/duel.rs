//! Whether a pilot has made the players better.

use brink_kernel::{Game, Policy, of_deal};
use rayon::prelude::*;

use super::audit::BATCH;
use super::{Budget, Gain, Strictness, catch_panic};
use crate::Playout;
use crate::network::Features;

/// Whether `new` surely beats `old`, fit against fit, taking each seat in turn. It stops once that looks unlikely.
pub fn duel<F: Features, P: Policy<F::Game>>(
    games: &[&F::Game],
    features: &F,
    [new, old]: [&[P]; 2],
    seed: u64,
    budget: &mut Budget,
) -> bool {
    let (mut gain, mut first, end) =
        (Gain::default(), 0, budget.spent + budget.most / Budget::SHARE);
    let seats = games[0].seats();
    let score = |own: usize, deal: u64| {
        let game = *of_deal(games, deal);
        let player = |seat| of_deal(if seat == own { new } else { old }, deal).clone();
        let winner = catch_panic(|| Playout::new(game, player, seed, deal).finish(game))?;
        Some(features.set().score(winner, own))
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
