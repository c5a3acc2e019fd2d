//! Runs the conformance check on many games, and counts the events and actions that they reach.
//!
//! `cargo run --release --example conformance -- democracy-under-siege 100000`
//!
//! It fails if a game does, or if something that the rules offer was never reached. With
//! `--validator-only`, each state is validated but no hidden cards are redrawn, which is faster.

mod midnight;
mod siege;
mod twilight;

use std::collections::BTreeMap;
use std::process::ExitCode;

use brink_input::{Node, parse_count};
use brink_kernel::harness::mixed_seating;
use brink_kernel::{Description, Failure, Game, Observer, Policy, conform, play};
use brink_packed::{PackedRules, Player, stand_in};
use rayon::prelude::*;

const USAGE: &str =
    "usage: conformance twilight-struggle RANDOM_GAMES STANDARD_GAMES [--validator-only]
       conformance democracy-under-siege GAMES [--validator-only]
       conformance two-minutes-to-midnight GAMES [--validator-only]";

/// A game that can name what its games ought to reach.
trait Coverage: Game {
    fn description() -> &'static Description;

    /// Everything that must be reached.
    fn targets(&self) -> Vec<String>;

    /// The target that `choice` reaches, if any.
    fn target_of_choice(&self, state: &Self::State, choice: Self::Choice) -> Option<String>;

    /// The target that `event` reaches, if any.
    fn target_of_event(&self, _event: Self::GameEvent) -> Option<String> {
        None
    }
}

/// Some games under one set of rules, with each seat given to one of two players.
struct Batch<G, P> {
    name: String,
    rules: G,
    players: [P; 2],
    games: u64,
}

/// How often each target and each ending was reached.
#[derive(Default)]
struct Counts(BTreeMap<String, u64>);

impl Counts {
    fn add(&mut self, name: Option<String>) {
        name.into_iter().for_each(|name| *self.0.entry(name).or_default() += 1);
    }

    fn merged(mut self, other: Counts) -> Counts {
        other.0.into_iter().for_each(|(name, count)| *self.0.entry(name).or_default() += count);
        self
    }
}

/// Watches one game.
struct Watcher<'a, G: Game> {
    counts: &'a mut Counts,
    /// Set when the watcher validates each state itself, in place of the conformance check.
    validates: bool,
    fault: Option<String>,
    /// The state before the latest choice, and that choice, from which the final state follows.
    latest: Option<(G::State, G::Choice)>,
}

impl<G: Coverage> Observer<G> for Watcher<'_, G> {
    fn chose(&mut self, game: &G, state: &G::State, _: Option<usize>, choice: G::Choice) {
        self.counts.add(game.target_of_choice(state, choice));
        if self.validates && self.fault.is_none() {
            (self.fault, self.latest) = (game.validate(state).err(), Some((*state, choice)));
        }
    }

    fn saw(&mut self, game: &G, _: &G::State, event: G::GameEvent) {
        self.counts.add(game.target_of_event(event));
    }
}

fn check<G: Coverage, P: Policy<G>>(
    Batch { rules, players, games, .. }: &Batch<G, P>,
    seed: u64,
    validates: bool,
) -> Result<Counts, Failure> {
    let play_one = |mut counts: Counts, deal: u64| {
        let seats = mixed_seating(rules, players, deal);
        let mut watcher = Watcher { counts: &mut counts, validates, fault: None, latest: None };
        let row = if validates { play } else { conform }(rules, &seats, seed, deal, &mut watcher)?;
        let final_fault = watcher.latest.and_then(|(mut state, choice)| {
            rules.apply(&mut state, choice, &mut ());
            rules.validate(&state).err()
        });
        if let Some(fault) = watcher.fault.or(final_fault) {
            return Err(Failure::Broken(format!("seed {seed}, deal {deal}: {fault}")));
        }
        counts.add(Some(G::description().endings[usize::from(row.outcome.ending)].id.clone()));
        Ok(counts)
    };
    (0..*games)
        .into_par_iter()
        .try_fold(Counts::default, play_one)
        .try_reduce(Counts::default, |one, other| Ok(one.merged(other)))
}

/// Checks every batch, and lists what they reached with the rarest last.
fn run<G: Coverage, P: Policy<G>>(batches: &[Batch<G, P>], validates: bool) -> ExitCode {
    let mut total = Counts(batches[0].rules.targets().into_iter().map(|name| (name, 0)).collect());
    for (seed, batch) in (1..).zip(batches) {
        match check(batch, seed, validates) {
            Ok(counts) => total = total.merged(counts),
            Err(failure) => {
                eprintln!("{}: {failure}", batch.name);
                return ExitCode::FAILURE;
            }
        }
        println!("{}: {} games passed", batch.name, batch.games);
    }
    let mut rows = Vec::from_iter(total.0);
    rows.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    rows.iter().for_each(|(name, count)| println!("{count:>12}  {name}"));
    let missed = rows.iter().filter(|(_, count)| *count == 0).count();
    println!("{missed} of these {} were never reached", rows.len());
    if missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn main() -> ExitCode {
    let (flags, words): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|argument| argument == "--validator-only");
    let counts = Vec::from_iter(words.iter().skip(1).map(|count| parse_count(count)));
    let validates = !flags.is_empty();
    match (words.first().map(String::as_str), &counts[..]) {
        (Some("twilight-struggle"), &[Some(random), Some(standard)]) => {
            run(&twilight::batches(random, standard), validates)
        }
        (Some("democracy-under-siege"), &[Some(games)]) => run(&siege::batches(games), validates),
        (Some("two-minutes-to-midnight"), &[Some(games)]) => {
            run(&midnight::batches(games), validates)
        }
        _ => {
            eprintln!("{USAGE}");
            ExitCode::from(2)
        }
    }
}

fn endings(description: &Description) -> impl Iterator<Item = String> {
    description.endings.iter().map(|ending| ending.id.clone())
}

/// Shares `games` among some `modes`, each of which is a change of rules, and among a few stand-in packs.
fn by_mode<G: PackedRules>(modes: &[String], games: u64) -> Vec<Batch<G, Player<G>>> {
    const PACKS: u64 = 5;
    let batch = |(mode, pack): (&String, u64)| {
        let changes = Node::parse("mode", mode).expect("each mode is valid TOML");
        let rules = stand_in(&changes, pack).expect("a valid mode");
        Batch {
            name: format!("{}, pack {pack}", mode.replace('\n', ", ")),
            players: ["random", "standard"]
                .map(|name| Player::named(name, &rules).expect("a shipped player")),
            rules,
            games: games.div_ceil(PACKS * modes.len() as u64),
        }
    };
    modes.iter().flat_map(|mode| (0..PACKS).map(move |pack| (mode, pack))).map(batch).collect()
}
