//! Replaying a log of the digital edition through the engine that plays the studies.
//!
//! The hands are hidden, so a log is played twice. The first pass infers what the deal must have been. The
//! second plays one deal that fits, under every rule, and gives the verdict. No result that the log states is
//! ever put into the state.

mod deal;
mod explain;
mod format;
mod hand_inference;
mod log_matcher;
mod normalise;
mod parse;
mod readings;
mod real_game;
mod search;
mod statement;

use brink_input::Node;
use brink_kernel::Game;
use brink_twilight::{BySide, Ending, Rules, Side};

use self::deal::Clue;
pub use self::format::Unreadable;
use self::format::quoted;
use self::hand_inference::{HandInference, HeldScoringCards};
use self::parse::Log;
pub use self::real_game::RealGame;
use self::search::{Dealer, SearchResult, search};
use self::statement::Statement;

/// More statements than any entry of a log has. A disagreement further than this from the end is not in the last
/// entry, so it cannot be caused by how the game ends.
const NEAR_THE_END: usize = 60;

/// The most readings of one log for which a deal is sought. Few lines can be read in two ways.
const MAX_INFERENCES: usize = 8;

/// The result of checking a log against the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The number of decisions replayed, by the sides and by chance, up to the end or the disagreement.
    pub steps: usize,
    /// The winner (`None` for a draw) and the ending, if the engine's game is over where the log stops.
    pub result: Option<(Option<Side>, Ending)>,
    /// The first line that the rules cannot account for.
    pub disagreement: Option<Disagreement>,
}

/// A line that the rules cannot account for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disagreement {
    /// The line's number, from 1.
    pub line: usize,
    /// What the log says, and what the engine expected.
    pub reason: String,
}

/// Replays logs under the Deluxe rules, with the digital edition's known departures.
#[derive(Debug)]
pub struct Replayer {
    /// Indexed by whether the optional cards are used, and then by whether lasting effects pay their VP late.
    rules: [[Rules; 2]; 2],
}

impl Default for Replayer {
    fn default() -> Replayer {
        let compile = |optional_cards: bool, late: bool| {
            let changes = format!(
                "optional_cards = {optional_cards}\ntriggers_come_late = {late}\n{}",
                include_str!("digital-edition.toml")
            );
            let rules = Node::parse("digital-edition.toml", &changes)
                .and_then(|changes| Rules::with_changes(&changes));
            rules.expect("the shipped departures are valid")
        };
        let rules = [false, true].map(|optional| [false, true].map(|late| compile(optional, late)));
        Replayer { rules }
    }
}

impl Replayer {
    /// Replays the log in `text`, unless that is no log of the standard scenario.
    pub fn replay(&self, text: &str) -> Result<Replay, Unreadable> {
        let log = Log::parse(text, &self.rules[1][0])?;
        Ok(verdict(text, &log, &self.furthest(&log, &log.statements()).1))
    }

    /// The rules under which `statements`, which are the first of `log`, can be played furthest, and how far that is.
    fn furthest(&self, log: &Log, statements: &[Statement]) -> (Rules, SearchResult) {
        let (side, influence) = log.handicap.unwrap_or((Side::Us, 0));
        let timings = self.rules[usize::from(log.optional_cards)].clone();
        let timings = timings.map(|rules| rules.with_handicap(side, influence));

        // VP may be printed anywhere in their entry, so when they are paid matters only if they end the game.
        let held = held_cards(&timings[0], statements);
        let ways = timings.iter().flat_map(|rules| held.iter().map(move |&held| (rules, held)));
        let mut attempts = ways.map(|(rules, held)| (rules, attempt(rules, statements, held)));
        let mut best = attempts.next().expect("there is always one attempt");
        while best.1.obstacle.is_some()
            && best.1.settled + NEAR_THE_END >= statements.len()
            && let Some(next) = attempts.next()
        {
            best = if next.1.settled > best.1.settled { next } else { best };
        }
        (best.0.clone(), best.1)
    }
}

/// What it means that `log`, which was parsed from `text`, could be played as far as `reach`.
fn verdict(text: &str, log: &Log, reach: &SearchResult) -> Replay {
    let disagreement = reach.obstacle.as_ref().map(|obstacle| {
        let line = log.lines[reach.settled].number;
        let said = quoted(text.lines().nth(line - 1).unwrap_or_default());
        Disagreement { line, reason: format!("the log says {said}, but {obstacle}") }
    });
    Replay { steps: reach.decisions, result: reach.result, disagreement }
}

/// A log does not say which scoring card lost a game, so each is tried. Where nobody won, both sides had one.
fn held_cards(rules: &Rules, log: &[Statement]) -> Vec<HeldScoringCards> {
    let Some(&Statement::GameOver(winner, Some(Ending::HeldScoringCard))) = log.last() else {
        return vec![BySide::default()];
    };
    let any = Vec::from_iter(rules.deck().scoring().iter().map(Some));
    let [us, ussr] = Side::BOTH.map(|side| if winner == Some(side) { &[None] } else { &any[..] });
    us.iter().flat_map(|&us| ussr.iter().map(move |&ussr| BySide::new(us, ussr))).collect()
}

/// Plays both passes over a log. A line may be ambiguous about the hands, as when a discard could come from a hand or
/// from the draw pile. So if no deal fits the inferred clues, another reading of the log is tried.
fn attempt(rules: &Rules, log: &[Statement], held: HeldScoringCards) -> SearchResult {
    let inference = || Dealer::Inferring(HandInference::new(&rules.start(), held));
    let (mut dead_ends, mut best) = (Vec::new(), None::<SearchResult>);
    for _ in 0..MAX_INFERENCES {
        let is_further = |settled| best.as_ref().is_none_or(|best| settled > best.settled);
        let inferred = search(rules, log, inference(), &dead_ends);
        if !is_further(inferred.settled) {
            break;
        }
        let clues: Vec<Clue> = inferred.clues.iter().map(|&(clue, _)| clue).collect();
        if let Some(deal) = deal::solve(rules, &clues) {
            let played = search(rules, log, Dealer::Fixed(&deal), &[]);
            // If both passes stop at the same line, the first explains it better, since it held the cards needed.
            let alike = played.obstacle.is_some() && played.settled == inferred.settled;
            return if alike { inferred } else { SearchResult { clues: inferred.clues, ..played } };
        }

        // Each clue only narrows the possible deals, so binary search finds the first clue that no deal fits.
        let fitting = Vec::from_iter(1..clues.len())
            .partition_point(|&count| deal::solve(rules, &clues[..count]).is_some());
        let (clue, settled) = inferred.clues[fitting];
        let (settled, obstacle) = (source_of(log, settled, clue), Some(no_deal(rules, clue)));
        if is_further(settled) {
            let decisions = search(rules, &log[..settled], inference(), &dead_ends).decisions;
            best = Some(SearchResult { settled, obstacle, decisions, ..SearchResult::default() });
        }
        dead_ends.push(clues[..=fitting].to_vec());
    }
    best.expect("the first pass always gives a result")
}

/// The explanation to report when `clue` is the first clue that no deal fits.
fn no_deal(rules: &Rules, clue: Clue) -> String {
    let name = |card| &rules.card(card).name;
    let cause = match clue {
        Clue::Holds(side, card) => format!("{} in the hand of the {side} here", name(card)),
        Clue::Undealt(card) => format!("{} still in the draw pile here", name(card)),
        _ => "the hands as they would have to be here".to_owned(),
    };
    format!("no deal that fits the earlier lines has {cause}")
}

/// The index of the statement that gave `clue`. `settled` statements had been matched when it was noted.
fn source_of(log: &[Statement], settled: usize, clue: Clue) -> usize {
    let last = settled.min(log.len()).saturating_sub(1);
    let (Clue::Holds(_, card) | Clue::Undealt(card)) = clue else { return last };
    (last..log.len()).take(12).find(|&index| log[index].card() == Some(card)).unwrap_or(last)
}
