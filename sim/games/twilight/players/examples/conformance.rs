//! Runs the conformance check on many games, and counts the events and options that they reach.
//!
//! `cargo run --release -p brink-twilight-players --example conformance -- RANDOM STANDARD`, where the
//! two numbers count games. Half of the random games are of the kind that avoids sudden endings.
//! With `--validator-only`, each state is validated but no hidden cards are redrawn, which is faster.

use std::collections::BTreeMap;
use std::process::ExitCode;

use brink_kernel::{Failure, Observer, conform, play};
use brink_twilight::{Card, Choice, GameEvent, Rules, Side, State};
use brink_twilight_players::Player;
use rayon::prelude::*;

/// How often each event fired, and each of its options was taken.
#[derive(Default)]
struct Coverage {
    counts: BTreeMap<(Card, Option<Choice>), u64>,
    games: u64,
    last_turns: u64,
    validates: bool,
    fault: Option<String>,
}

fn main() -> ExitCode {
    let (flags, counts): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|argument| argument == "--validator-only");
    let counts: Vec<Option<u64>> =
        counts.iter().map(|count| brink_input::parse_count(count)).collect();
    let [Some(random), Some(standard)] = counts[..] else {
        eprintln!("usage: conformance RANDOM_GAMES STANDARD_GAMES [--validator-only]");
        return ExitCode::from(2);
    };
    let rules = Rules::official().with_handicap(Side::Us, 2);
    let named = |name: &str| Player::named(name, &rules).expect("a shipped player");
    let kinds = [
        ("random", named("random"), random / 2),
        ("enduring", Player::enduring(), random - random / 2),
        ("standard", named("standard"), standard),
    ];
    let mut total = Coverage::default();
    for (name, player, games) in kinds {
        match check(&rules, &[player.clone(), player], games, !flags.is_empty()) {
            Ok(coverage) => {
                println!(
                    "{name}: {} games passed, {} of them reaching the last turn",
                    coverage.games, coverage.last_turns
                );
                total = total.merged(coverage);
            }
            Err(failure) => {
                eprintln!("{name}: {failure}");
                return ExitCode::FAILURE;
            }
        }
    }
    if total.print(&rules) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn check(
    rules: &Rules,
    players: &[Player],
    games: u64,
    validator_only: bool,
) -> Result<Coverage, Failure> {
    let play_one = |mut coverage: Coverage, deal: u64| {
        coverage.validates = validator_only;
        let row =
            if validator_only { play } else { conform }(rules, players, 1, deal, &mut coverage)?;
        if let Some(fault) = &coverage.fault {
            return Err(Failure::Broken(format!("deal {deal}: {fault}")));
        }
        coverage.games += 1;
        coverage.last_turns += u64::from(i32::from(row.outcome.end_turn) == rules.turns());
        Ok(coverage)
    };
    (0..games)
        .into_par_iter()
        .try_fold(Coverage::default, play_one)
        .try_reduce(Coverage::default, |one, other| Ok(one.merged(other)))
}

impl Observer<Rules> for Coverage {
    fn chose(&mut self, rules: &Rules, state: &State, _: Option<usize>, choice: Choice) {
        self.validate(rules, state);
        if let Some(card) = rules.card_offering(state.decision()) {
            *self.counts.entry((card, Some(choice))).or_default() += 1;
        }
    }

    fn saw(&mut self, rules: &Rules, state: &State, game_event: GameEvent) {
        match game_event {
            GameEvent::Event(_, card) => *self.counts.entry((card, None)).or_default() += 1,
            GameEvent::Over(..) => self.validate(rules, state),
            _ => {}
        }
    }
}

impl Coverage {
    fn validate(&mut self, rules: &Rules, state: &State) {
        if self.validates && self.fault.is_none() {
            self.fault = state.validate(rules).err();
        }
    }

    fn merged(mut self, other: Coverage) -> Coverage {
        other
            .counts
            .into_iter()
            .for_each(|(key, count)| *self.counts.entry(key).or_default() += count);
        Coverage {
            games: self.games + other.games,
            last_turns: self.last_turns + other.last_turns,
            ..self
        }
    }

    /// Lists every event and option, the rarest last, and says whether all were reached.
    fn print(&self, rules: &Rules) -> bool {
        let cards = rules.deck().all().iter().filter(|&card| Some(card) != rules.deck().china());
        let keys = cards.flat_map(|card| {
            [None]
                .into_iter()
                .chain(rules.options_of(card).into_iter().map(Some))
                .map(move |option| (card, option))
        });
        let mut rows: Vec<_> =
            keys.map(|key| (self.counts.get(&key).copied().unwrap_or(0), key)).collect();
        rows.sort_by(|one, other| other.cmp(one));
        for &(count, (card, option)) in &rows {
            let option =
                option.map_or_else(String::new, |option| format!(": {}", rules.notation(option)));
            println!("{count:>12}  {}{option}", rules.card(card).name);
        }
        let missed = rows.iter().filter(|(count, _)| *count == 0).count();
        println!("{} events and options, of which {missed} were never reached", rows.len());
        missed == 0
    }
}
