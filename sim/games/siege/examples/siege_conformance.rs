//! Runs the conformance check on so many games, shared among the 16 modes, and counts every Action and ending.
//!
//! `cargo run --release -p brink-siege --example siege_conformance -- 100000`

use std::collections::BTreeMap;
use std::process::ExitCode;

use brink_input::Node;
use brink_kernel::{Failure, Game, Observer, conform};
use brink_siege::{Choice, Player, Rules, State, description};
use rayon::prelude::*;

/// How often each kind of answer was given.
#[derive(Default)]
struct Counts(BTreeMap<&'static str, u64>);

impl Observer<Rules> for Counts {
    fn chose(&mut self, _: &Rules, state: &State, _: Option<usize>, choice: Choice) {
        if let Some(action) = state.action_name(choice) {
            *self.0.entry(action).or_default() += 1;
        }
    }
}

fn check(mode: usize, games: u64) -> Result<Counts, Failure> {
    let [two, shifting, extended, historical] = [1, 2, 4, 8].map(|bit| mode & bit != 0);
    let players = if two { 2 } else { 3 };
    let text = format!(
        "players = {players}\nshifting = {shifting}\nextended = {extended}\nhistorical = {historical}"
    );
    let rules = Node::parse("mode", &text).and_then(|changes| Rules::with_changes(&changes));
    let (rules, mut counts) = (rules.expect("each mode is valid").0, Counts::default());
    for deal in 0..games {
        // The bits of the deal pick the players, so that every seating comes up.
        let seats: Vec<_> =
            (0..rules.seats()).map(|seat| Player::ALL[(deal >> seat & 1) as usize].1).collect();
        let row = conform(&rules, &seats, mode as u64, deal, &mut counts)?;
        *counts.0.entry(&description().endings[usize::from(row.outcome.ending)].id).or_default() +=
            1;
    }
    Ok(counts)
}

fn main() -> ExitCode {
    let games = std::env::args()
        .nth(1)
        .and_then(|games| games.parse::<u64>().ok())
        .unwrap_or(1600)
        .div_ceil(16);
    let modes: Result<Vec<_>, _> = (0..16).into_par_iter().map(|mode| check(mode, games)).collect();
    let Ok(modes) = modes.inspect_err(|failure| eprintln!("{failure}")) else {
        return ExitCode::FAILURE;
    };
    println!("{} games passed", 16 * games);
    let endings = description().endings.iter().map(|ending| ending.id.as_str());
    let mut has_all = true;
    for name in State::ACTION_NAMES.into_iter().chain(endings) {
        let count: u64 = modes.iter().filter_map(|counts| counts.0.get(name)).sum();
        println!("{count:>12} {name}");
        has_all &= count > 0;
    }
    if has_all { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
