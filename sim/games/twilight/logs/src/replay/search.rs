//! Playing a log through the engine: a depth-first search for choices that account for every line.

use std::collections::HashMap;

use brink_kernel::{Game, Observer};
use brink_twilight::{
    Action, Card, CardSet, Choice, Decision, Draw, Ending, Roll, Rules, Side, State,
};

use super::deal::Clue;
use super::explain::explain;
use super::hand_inference::HandInference;
use super::log_matcher::{LogMatcher, is_realignment_roll};
use super::readings::{Reader, Reading, implied, own_roll};
use super::statement::Statement;

/// The most search steps. A real game takes a few thousand, and the limit keeps a mangled log from taking for ever.
const MAX_STEPS: usize = 30_000;

/// Where the hidden cards come from.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Dealer<'a> {
    /// The first pass, which hands out whichever cards the log needs.
    Inferring(HandInference),
    /// The cards still to be dealt, in order.
    Fixed(&'a [Card]),
}

/// One way of playing a log up to some statement.
#[derive(Clone, PartialEq)]
struct Path<'a> {
    /// The number of statements accounted for.
    settled: usize,
    decisions: usize,
    /// The answer to the latest of those.
    latest: Option<Choice>,
    /// How the log has said that the pending ops are spent.
    action: Option<Action>,
    /// The cards that the title of the latest headline phase names.
    headlines: CardSet,
    state: State,
    matcher: LogMatcher,
    dealer: Dealer<'a>,
}

/// How far a log could be played.
#[derive(Default)]
pub(super) struct SearchResult {
    pub(super) settled: usize,
    pub(super) decisions: usize,
    /// The winner and the ending, if the game is over within the move on which the log stops.
    pub(super) result: Option<(Option<Side>, Ending)>,
    /// Why the next statement could not be matched. `None` if every statement was.
    pub(super) obstacle: Option<String>,
    /// What the first pass inferred on the way, each with the number of statements settled by then.
    pub(super) clues: Vec<(Clue, usize)>,
    /// If every statement was matched: the answer to each decision.
    pub(super) choices: Vec<Choice>,
}

/// Plays `log` as far as it goes. Each of `dead_ends` is a list of clues that no deal fits, and any path whose
/// clues begin with one is skipped.
pub(super) fn search(
    rules: &Rules,
    log: &[Statement],
    dealer: Dealer,
    dead_ends: &[Vec<Clue>],
) -> SearchResult {
    let (state, matcher, headlines) = (rules.start(), LogMatcher::new(rules), CardSet::EMPTY);
    let start = Path {
        settled: 0,
        decisions: 0,
        latest: None,
        action: None,
        headlines,
        state,
        matcher,
        dealer,
    };
    // The paths still to be followed, each with the number of `clues` that were known where it branched off.
    let (mut open, mut clues) = (vec![(start, 0)], Vec::new());
    let mut seen: HashMap<(usize, u64, usize), Vec<Path>> = HashMap::new();
    let (mut furthest, mut choices) = (None::<SearchResult>, Vec::new());

    for step in 0..=MAX_STEPS {
        let Some((mut path, known)) = open.pop() else { break };
        clues.truncate(known);
        choices.truncate(path.decisions.saturating_sub(1));
        choices.extend(path.latest);
        path.collect_clues(&mut clues);
        while path.settle(rules, &log[path.settled..]) {
            path.settled += 1;
        }
        let (ahead, decisions) = (&log[path.settled..], path.decisions);
        if let Dealer::Inferring(inference) = &mut path.dealer {
            inference.arrange(rules, &mut path.state, ahead);
        }
        let finished = path.is_finished(rules, ahead);
        path.collect_clues(&mut clues);
        let follows = |dead_end: &Vec<Clue>| clues.iter().zip(dead_end).all(|((a, _), b)| a == b);
        if dead_ends.iter().any(|dead_end| dead_end.len() <= clues.len() && follows(dead_end)) {
            continue;
        }
        if finished {
            let result = path.result(log);
            return SearchResult {
                settled: log.len(),
                decisions,
                result,
                obstacle: None,
                clues,
                choices,
            };
        }

        let readings = path.readings(rules, ahead);
        if readings.len() > 1 {
            // Skip transpositions: influence placed in another order, or other hidden dice, can reach the same state.
            // Paths merge only if their clues so far match the same one of `dead_ends`, or none.
            let heading = dead_ends.iter().position(follows).unwrap_or(dead_ends.len());
            let same = seen.entry((path.settled, rules.digest(&path.state), heading)).or_default();
            let key = Path { decisions: 0, latest: None, ..path.clone() };
            if same.contains(&key) {
                continue;
            }
            same.push(key);
        }
        let before = open.len();
        let branches = readings.iter().rev().filter_map(|&reading| path.after(rules, reading));
        open.extend(branches.map(|branch| (branch, clues.len())));
        let settled = match path.state.decision() {
            Decision::Roll(side, _) => path.settled + own_roll(ahead, side),
            _ => path.settled,
        };
        let is_stuck = open.len() == before || step == MAX_STEPS;
        if is_stuck && furthest.as_ref().is_none_or(|reach| settled > reach.settled) {
            let cause = explain(rules, &path.state, &path.matcher, log[settled], &readings);
            let (obstacle, clues) = (Some(cause), clues.clone());
            furthest = Some(SearchResult {
                settled,
                decisions,
                obstacle,
                clues,
                ..SearchResult::default()
            });
        }
    }
    let obstacle = Some("no way to play this line".to_owned());
    furthest.unwrap_or(SearchResult { obstacle, clues, ..SearchResult::default() })
}

impl<'a> Path<'a> {
    fn collect_clues(&mut self, clues: &mut Vec<(Clue, usize)>) {
        if let Dealer::Inferring(inference) = &mut self.dealer {
            clues.extend(inference.clues.drain(..).map(|clue| (clue, self.settled)));
        }
    }

    fn result(&self, log: &[Statement]) -> Option<(Option<Side>, Ending)> {
        let Decision::Over(winner, ending) = self.state.decision() else { return None };
        let is_shown = ending == Ending::VictoryPoints && self.matcher.score == self.state.vp()
            || !self.matcher.is_ahead_of(log.last()?.card());
        is_shown.then_some((winner, ending))
    }

    /// Settles the first statement `ahead`, if the engine has already done what it says.
    fn settle(&mut self, rules: &Rules, ahead: &[Statement]) -> bool {
        let (Some(&statement), next) = (ahead.first(), ahead.get(1)) else { return false };
        let is_settled = match (statement, self.state.decision()) {
            (Statement::HeadlinePhase(1, _), Decision::Headline(_)) => {
                self.headlines.is_empty() && self.state.turn() == 1 && self.matcher.close(true)
            }
            // The game is not over until a held card has been kept or discarded.
            (Statement::LastEntry, Decision::Card(..)) => {
                matches!(next, Some(Statement::Discards(..)))
                    && self.matcher.settle(rules, &self.state, statement)
            }
            (Statement::GameOver(..), _) if next.is_some() => false,
            (Statement::Ops(..), _) => {
                !matches!(next, Some(Statement::Target(_) | Statement::Influence { .. }))
                    && std::mem::take(&mut self.matcher.lapsed_ops)
            }
            _ => self.matcher.settle(rules, &self.state, statement),
        };
        if is_settled && let Statement::HeadlinePhase(_, cards) = statement {
            self.headlines = cards;
        }
        is_settled
    }

    /// Whether the log stops here, with nothing `ahead` but the start of the pending move.
    fn is_finished(&mut self, rules: &Rules, ahead: &[Statement]) -> bool {
        match (self.state.decision(), ahead) {
            (_, []) => true,
            // The engine reports a roll only once it is complete.
            (Decision::Roll(_, Roll::War(_, target)), _) => {
                ahead.iter().all(|&line| line == Statement::WarIn(target))
            }
            (Decision::Roll(_, Roll::Realignment(target, _)), &[line]) => {
                is_realignment_roll(rules, &self.state, target, line)
            }
            (
                Decision::Round(mover),
                &[Statement::Round { turn, round, side, card }, ref rest @ ..],
            ) => {
                (turn, round, side) == (self.state.turn(), self.state.round(), mover)
                    && self.stops_at_card(rules, side, card, rest)
            }
            _ => false,
        }
    }

    /// Whether the log is cut off after naming the `card` that `side` plays, without saying how it is played.
    fn stops_at_card(
        &mut self,
        rules: &Rules,
        side: Side,
        card: Option<Card>,
        rest: &[Statement],
    ) -> bool {
        // UN Intervention cannot be played until its partner has been named.
        let lone_event = card.filter(|&card| rules.deck().suppressors().contains(card));
        let rest = lone_event
            .and_then(|card| rest.strip_prefix(&[Statement::Event(card)]))
            .unwrap_or(rest);
        let is_open = card.is_none_or(|card| {
            let ways =
                self.state.choices(rules).iter().filter(|way| way.card() == Some(card)).count();
            ways > 1 || ways == 1 && rules.card(card).ops > 0
        });
        let stops = matches!(rest, [] | [Statement::GameOver(_, None)])
            && is_open
            && self.matcher.close(true);
        if stops && let Dealer::Inferring(inference) = &mut self.dealer {
            inference.note_held(&self.state, side, card.into_iter().collect());
        }
        stops
    }

    fn readings(&self, rules: &Rules, ahead: &[Statement]) -> Vec<Reading> {
        let Path { state, matcher, action, .. } = self;
        let Decision::Draw(side, Draw::Deal) = state.decision() else {
            let legal = &state.choices(rules);
            return Reader { rules, state, legal, matcher, ahead, action: *action }.readings();
        };
        let card = match &self.dealer {
            Dealer::Inferring(inference) => inference.deal(rules, state, side, ahead),
            Dealer::Fixed(cards) => cards.first().copied().or(state.draw_pile().first()),
        };
        implied(card.map(Choice::Draw))
    }

    /// A copy of this path with `reading` applied, or `None` if the rules or the lines so far forbid it.
    fn after(&self, rules: &Rules, reading: Reading) -> Option<Path<'a>> {
        let mut path = self.clone();
        let (choice, statements) = match reading {
            Reading::OpsHeader(action) => {
                (path.action, path.settled) = (Some(action), path.settled + 1);
                return path.matcher.close(false).then_some(path);
            }
            Reading::Choice(choice, statements) => (choice, statements),
        };
        let contradicts_title =
            matches!(choice, Choice::Headline(card) if !self.headlines.contains(card));
        if contradicts_title || !self.state.choices(rules).contains(choice) {
            return None;
        }
        let lifts_crisis = matches!(choice, Choice::LiftCrisis(_));
        let new_entry = matches!(self.state.decision(), Decision::Round(_)) && !lifts_crisis;
        if (statements > 0 || new_entry) && !path.matcher.close(new_entry) {
            return None;
        }
        (path.settled, path.decisions) = (path.settled + statements, path.decisions + 1);
        path.latest = Some(choice);
        path.apply(rules, choice);
        let same_ops = match path.state.decision() {
            Decision::Ops(_) => path.state.ops().spent() > 0 || lifts_crisis,
            other => matches!(other, Decision::Roll(_, Roll::Realignment(..))),
        };
        path.action = path.action.filter(|_| same_ops);
        Some(path)
    }

    fn apply(&mut self, rules: &Rules, choice: Choice) {
        let seat = self.state.decision().chooser().map(|side| side as usize);
        self.matcher.chose(rules, &self.state, seat, choice);
        match &mut self.dealer {
            Dealer::Inferring(inference) => {
                inference.chose(rules, &self.state, seat, choice);
                self.state.apply(rules, choice, &mut (&mut self.matcher, &mut *inference));
                inference.note_new_cards(&self.state);
            }
            Dealer::Fixed(cards) => {
                let is_dealt = matches!(self.state.decision(), Decision::Draw(_, Draw::Deal));
                *cards = if is_dealt { cards.get(1..).unwrap_or_default() } else { cards };
                self.state.apply(rules, choice, &mut self.matcher);
            }
        }
    }
}
