//! Runs the conformance check on many games, and counts the events and actions that they reach.
//!
//! `cargo run --release --example conformance -- democracy-under-siege 100000`
//!
//! It fails if a game does, or if something that the rules offer was never reached. With
//! `--validator-only`, each state is validated but no hidden cards are redrawn, which is faster.

use std::collections::BTreeMap;
use std::process::ExitCode;

use brink_input::{Node, parse_count};
use brink_kernel::harness::mixed_seating;
use brink_kernel::{Description, Failure, Game, Observer, Policy, conform, play};
use brink_midnight as midnight;
use brink_packed::{PackedRules, Player, stand_in};
use brink_siege as siege;
use brink_twilight as twilight;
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
            run(&twilight_batches(random, standard), validates)
        }
        (Some("democracy-under-siege"), &[Some(games)]) => run(&siege_batches(games), validates),
        (Some("two-minutes-to-midnight"), &[Some(games)]) => {
            run(&midnight_batches(games), validates)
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

/// Half of the random games are by a player that avoids sudden endings, and so reaches the Late War.
fn twilight_batches(
    random: u64,
    standard: u64,
) -> [Batch<twilight::Rules, brink_twilight_players::Player>; 3] {
    use brink_twilight_players::Player;
    let rules = twilight::Rules::official().with_handicap(twilight::Side::Us, 2);
    let named = |name: &str| Player::named(name, &rules).expect("a shipped player");
    [
        ("random", named("random"), random / 2),
        ("enduring", Player::cautious_random(), random - random / 2),
        ("standard", named("standard"), standard),
    ]
    .map(|(name, player, games)| Batch {
        name: name.to_owned(),
        rules: rules.clone(),
        players: [player.clone(), player],
        games,
    })
}

/// Every card's event, and each of its options.
impl Coverage for twilight::Rules {
    fn description() -> &'static Description {
        twilight::description()
    }

    fn targets(&self) -> Vec<String> {
        let mut targets = Vec::new();
        for card in self.deck().all().iter().filter(|&card| Some(card) != self.deck().china()) {
            let (name, options) = (&self.card(card).name, self.options_of(card).into_iter());
            targets.push(name.clone());
            targets.extend(options.map(|option| format!("{name}: {}", self.notation(option))));
        }
        targets
    }

    fn target_of_choice(&self, state: &Self::State, choice: Self::Choice) -> Option<String> {
        let card = self.card_offering(state.decision())?;
        Some(format!("{}: {}", self.card(card).name, self.notation(choice)))
    }

    fn target_of_event(&self, event: Self::GameEvent) -> Option<String> {
        let twilight::GameEvent::Event(_, card) = event else { return None };
        Some(self.card(card).name.clone())
    }
}

fn siege_batches(games: u64) -> Vec<Batch<siege::Rules, Player<siege::Rules>>> {
    let mode = |bits: u8| {
        let [shifting, extended, historical] = [2, 4, 8].map(|bit| bits & bit != 0);
        let variants =
            format!("shifting = {shifting}\nextended = {extended}\nhistorical = {historical}");
        format!("players = {}\n{variants}", 2 + bits % 2)
    };
    by_mode(&Vec::from_iter((0..16).map(mode)), games)
}

/// The Actions that PPs can buy, by the verbs of their moves. `region` deploys a Coup Cell.
const SIEGE_ACTIONS: [&str; 10] = [
    "move",
    "claim",
    "train",
    "region",
    "coup",
    "join",
    "commit (Uprising)",
    "commit (War)",
    "fight (Uprising)",
    "fight (War)",
];

/// Every Action and every ending.
impl Coverage for siege::Rules {
    fn description() -> &'static Description {
        siege::PLUGIN.description()
    }

    fn targets(&self) -> Vec<String> {
        endings(siege::PLUGIN.description()).chain(SIEGE_ACTIONS.map(String::from)).collect()
    }

    fn target_of_choice(&self, state: &Self::State, choice: Self::Choice) -> Option<String> {
        let text = state.is_choosing_an_action().then(|| self.move_to_text(state, choice))?;
        let mut words = text.split(' ');
        let verb = words.next().filter(|&verb| verb != "pass")?;
        if !matches!(verb, "commit" | "fight") {
            return Some(verb.to_owned());
        }
        // A War goes by its card, whose id ends in a number, and an Uprising by its nation.
        let is_war = words.next()?.ends_with(|last: char| last.is_ascii_digit());
        Some(format!("{verb} ({})", if is_war { "War" } else { "Uprising" }))
    }
}

fn midnight_batches(games: u64) -> Vec<Batch<midnight::Rules, Player<midnight::Rules>>> {
    let other_readings = "[readings]\neach_spy_fights = false\none_army = false\n\
        crisis_pieces_go_abroad = false\naggression_clears_cubes = true\n\
        track_markers_are_held = false\nborrows_before_any_draw = false";
    let modes =
        ["scenario = 'campaign'", "scenario = 'introductory'", "victory.lead = 99", other_readings];
    by_mode(&modes.map(String::from), games)
}

fn money_actions() -> impl Iterator<Item = String> {
    let tallies =
        midnight::PLUGIN.description().tallies.iter().filter(|tally| tally.id == "actions");
    tallies.flat_map(|tally| &tally.measures).map(|action| action.id.clone())
}

/// Every money action and every ending.
impl Coverage for midnight::Rules {
    fn description() -> &'static Description {
        midnight::PLUGIN.description()
    }

    fn targets(&self) -> Vec<String> {
        endings(midnight::PLUGIN.description()).chain(money_actions()).collect()
    }

    fn target_of_choice(&self, _: &Self::State, choice: Self::Choice) -> Option<String> {
        money_actions().nth(midnight::State::action_number(choice)?)
    }
}
