//! Runs the conformance check on so many games, shared among the scenarios and the readings, and counts every money
//! action and ending.
//!
//! `cargo run --release -p brink-midnight --example midnight_conformance -- 100000`

use std::process::ExitCode;

use brink_input::Node;
use brink_kernel::{Failure, Observer, conform};
use brink_midnight::{Choice, Player, Rules, State, description};
use rayon::prelude::*;

const MODES: [&str; 4] = [
    "",
    "scenario = 'introductory'",
    "victory.lead = 99",
    "[readings]\neach_spy_fights = false\none_army = false\ncrisis_pieces_go_abroad = false
     aggression_clears_cubes = true\ntrack_markers_are_held = false\nborrows_before_any_draw = false",
];

const ACTIONS: usize = 12;

/// By money action, and then by ending.
#[derive(Default)]
struct Counts([u64; ACTIONS + 4]);

impl Observer<Rules> for Counts {
    fn chose(&mut self, _: &Rules, _: &State, _: Option<usize>, choice: Choice) {
        State::action_number(choice).into_iter().for_each(|action| self.0[action] += 1);
    }
}

fn check(mode: usize, games: u64) -> Result<Counts, Failure> {
    let rules = Node::parse("mode", MODES[mode]).and_then(|changes| Rules::with_changes(&changes));
    let (rules, mut counts) = (rules.expect("each mode is valid").0, Counts::default());
    for deal in 0..games {
        // The bits of the deal pick the players, so that every seating comes up.
        let seats = [0, 1].map(|seat| Player::new((deal >> seat & 1) as usize));
        let row = conform(&rules, &seats, mode as u64, deal, &mut counts)?;
        counts.0[ACTIONS + usize::from(row.outcome.ending)] += 1;
    }
    Ok(counts)
}

fn main() -> ExitCode {
    let games = std::env::args().nth(1).and_then(|games| games.parse::<u64>().ok()).unwrap_or(1000);
    let games = games.div_ceil(MODES.len() as u64);
    let modes: Result<Vec<_>, _> =
        (0..MODES.len()).into_par_iter().map(|mode| check(mode, games)).collect();
    let Ok(modes) = modes.inspect_err(|failure| eprintln!("{failure}")) else {
        return ExitCode::FAILURE;
    };
    println!("{} games passed", MODES.len() as u64 * games);
    let actions = description()
        .tallies
        .iter()
        .filter(|tally| tally.id == "actions")
        .flat_map(|tally| &tally.measures);
    let names = actions
        .map(|action| &action.id)
        .chain(description().endings.iter().map(|ending| &ending.id));
    let count = |nth: usize| modes.iter().map(|counts| counts.0[nth]).sum::<u64>();
    names.enumerate().for_each(|(nth, name)| println!("{:>12} {name}", count(nth)));
    if (0..ACTIONS + 4).all(|nth| count(nth) > 0) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
