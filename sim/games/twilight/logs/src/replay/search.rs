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
use super::parse::Line;
use super::readings::{Reader, Reading, own_roll};
use super::statement::{Statement, Verdict};

/// A real game takes a few thousand. The limit keeps a mangled log from taking for ever.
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
    action: Option<Action>,
    /// The cards that the title of the latest headline phase names.
    headlines: CardSet,
    state: State,
    matcher: LogMatcher,
    dealer: Dealer<'a>,
}

/// How far a log could be played.
pub(super) struct SearchResult {
    pub(super) settled: usize,
    pub(super) decisions: usize,
    /// The winner and the ending, if the game is over within the move on which the log stops.
    pub(super) result: Option<(Option<Side>, Ending)>,
    /// What the engine has in place of the next statement, unless all were settled.
    pub(super) obstacle: Option<String>,
    /// What the first pass inferred on the way, each with the number of statements settled by then.
    pub(super) clues: Vec<(Clue, usize)>,
}

/// Plays `lines` as far as they go. Each of `dead_ends` is a list of clues that no deal fits, and any path whose
/// clues begin with one is skipped.
pub(super) fn search(
    rules: &Rules,
    lines: &[Line],
    dealer: Dealer,
    dead_ends: &[Vec<Clue>],
) -> SearchResult {
    let (state, matcher) = (rules.start(), LogMatcher::new(rules));
    let start = Path {
        settled: 0,
        decisions: 0,
        action: None,
        headlines: CardSet::EMPTY,
        state,
        matcher,
        dealer,
    };
    let (mut open, mut clues) = (vec![(start, 0)], Vec::new());
    let mut seen: HashMap<(usize, u64, usize), Vec<Path>> = HashMap::new();
    let mut furthest: Option<SearchResult> = None;

    for step in 0..=MAX_STEPS {
        let Some((mut path, known)) = open.pop() else { break };
        clues.truncate(known);
        path.collect_clues(&mut clues);
        path.settle(rules, lines);
        let ahead = &lines[path.settled..];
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
            return SearchResult {
                settled: lines.len(),
                decisions: path.decisions,
                result: path.result(lines),
                obstacle: None,
                clues,
            };
        }

        let readings = path.readings(rules, ahead);
        if readings.len() > 1 {
            // Points placed in another order, and dice that the log hides, lead to the same place.
            // A path that is heading for a dead end cannot stand in for one that is not.
            let heading = dead_ends.iter().position(follows).unwrap_or(dead_ends.len());
            let same = seen.entry((path.settled, rules.digest(&path.state), heading)).or_default();
            let key = Path { decisions: 0, ..path.clone() };
            if same.contains(&key) {
                continue;
            }
            same.push(key);
        }
        let before = open.len();
        open.extend(
            readings
                .iter()
                .rev()
                .filter_map(|&reading| Some((path.after(rules, reading)?, clues.len()))),
        );
        let rolling = if let Decision::Roll(side, _) = path.state.decision() {
            own_roll(ahead, side)
        } else {
            0
        };
        let settled = path.settled + rolling;
        if (open.len() == before || step == MAX_STEPS)
            && furthest.as_ref().is_none_or(|reach| settled > reach.settled)
        {
            let obstacle = Some(explain(
                rules,
                &path.state,
                &path.matcher,
                lines[settled].statement,
                &readings,
            ));
            furthest = Some(SearchResult {
                settled,
                decisions: path.decisions,
                result: None,
                obstacle,
                clues: clues.clone(),
            });
        }
    }
    furthest.unwrap_or(SearchResult {
        settled: 0,
        decisions: 0,
        result: None,
        obstacle: Some("no way to play this line".to_owned()),
        clues,
    })
}

impl<'a> Path<'a> {
    fn collect_clues(&mut self, clues: &mut Vec<(Clue, usize)>) {
        if let Dealer::Inferring(inference) = &mut self.dealer {
            clues.extend(inference.clues.drain(..).map(|clue| (clue, self.settled)));
        }
    }

    fn result(&self, lines: &[Line]) -> Option<(Option<Side>, Ending)> {
        let Decision::Over(winner, ending) = self.state.decision() else { return None };
        let is_shown = ending == Ending::VictoryPoints && self.matcher.score() == self.state.vp()
            || !self.matcher.is_ahead_of(lines.last()?.statement.card());
        is_shown.then_some((winner, ending))
    }

    /// Settles statements for as long as the engine has already done what they say.
    fn settle(&mut self, rules: &Rules, lines: &[Line]) {
        while let Some(&Line { statement, .. }) = lines.get(self.settled) {
            let next = lines.get(self.settled + 1).map(|line| line.statement);
            let settled = match (statement, self.state.decision()) {
                (Statement::HeadlinePhase(1, _), Decision::Headline(_)) => {
                    self.headlines.is_empty() && self.state.turn() == 1 && self.matcher.close(true)
                }
                // The game is not over until a held card has been kept or discarded.
                (Statement::LastEntry, Decision::Card(..))
                    if !matches!(next, Some(Statement::Discards(..))) =>
                {
                    false
                }
                (Statement::Result(..), _) if next.is_some() => false,
                (Statement::Ops(..), _) => {
                    !matches!(next, Some(Statement::Target(_) | Statement::Influence { .. }))
                        && self.matcher.take_lapsed_ops()
                }
                _ => self.matcher.settle(rules, &self.state, statement),
            };
            if !settled {
                return;
            }
            if let Statement::HeadlinePhase(_, cards) = statement {
                self.headlines = cards;
            }
            self.settled += 1;
        }
    }

    /// A log may stop anywhere, even after naming a card and before saying how it was played.
    fn is_finished(&mut self, rules: &Rules, ahead: &[Line]) -> bool {
        let side = match self.state.decision() {
            Decision::Round(side) => side,
            // The engine reports a roll only once it is complete.
            Decision::Roll(_, Roll::War(_, target)) => {
                return ahead.iter().all(|line| line.statement == Statement::WarIn(target));
            }
            Decision::Roll(_, Roll::Realignment(target, _)) if let [line] = ahead => {
                return is_realignment_roll(rules, &self.state, target, line.statement);
            }
            _ => return ahead.is_empty(),
        };
        let Some((first, rest)) = ahead.split_first() else { return true };
        let stops = rest.iter().enumerate().all(|(index, line)| match line.statement {
            Statement::Result(_, verdict) => {
                !matches!(verdict, Verdict::By(_)) && index + 1 == rest.len()
            }
            // Its partner, without which it cannot be played, has yet to be named.
            Statement::Event(event) => {
                index == 0
                    && first.statement.card() == Some(event)
                    && rules.deck().suppressors().contains(event)
            }
            _ => false,
        });
        let Statement::Round { turn, round, side: named, card } = first.statement else {
            return false;
        };
        let ways = self
            .state
            .choices(rules)
            .iter()
            .filter(|choice| card.is_some() && choice.card() == card)
            .count();
        let open_ended = card.is_none()
            || ways > 1
            || ways == 1 && card.is_some_and(|card| rules.card(card).ops > 0);
        if !stops
            || !open_ended
            || (turn, round, named) != (self.state.turn(), self.state.round(), side)
            || !self.matcher.close(true)
        {
            return false;
        }
        if let Dealer::Inferring(inference) = &mut self.dealer {
            inference.note_held(&self.state, side, card.into_iter().collect());
        }
        true
    }

    fn readings(&self, rules: &Rules, ahead: &[Line]) -> Vec<Reading> {
        let Decision::Draw(side, Draw::Deal) = self.state.decision() else {
            return Reader {
                rules,
                state: &self.state,
                matcher: &self.matcher,
                ahead,
                action: self.action,
            }
            .readings();
        };
        let card = match &self.dealer {
            Dealer::Inferring(inference) => inference.deal(rules, &self.state, side, ahead),
            Dealer::Fixed(cards) => cards.first().copied().or(self.state.draw_pile().first()),
        };
        card.map(|card| Reading::Choice(Choice::Draw(card), 0)).into_iter().collect()
    }

    /// This path one reading further on, unless the rules or the lines so far forbid it.
    fn after(&self, rules: &Rules, reading: Reading) -> Option<Path<'a>> {
        let mut path = self.clone();
        let (choice, statements) = match reading {
            Reading::OpsHeader(action) => {
                (path.action, path.settled) = (Some(action), path.settled + 1);
                return path.matcher.close(false).then_some(path);
            }
            Reading::Choice(choice, statements) => (choice, statements),
        };
        let decision = self.state.decision();
        let in_title = |card: Card| {
            !matches!(decision, Decision::Headline(_)) || self.headlines.contains(card)
        };
        if !self.state.choices(rules).contains(choice) || !choice.card().is_none_or(in_title) {
            return None;
        }
        let new_entry =
            matches!(decision, Decision::Round(_)) && !matches!(choice, Choice::LiftCrisis(_));
        if (statements > 0 || new_entry) && !path.matcher.close(new_entry) {
            return None;
        }
        (path.settled, path.decisions) = (path.settled + statements, path.decisions + 1);
        path.apply(rules, decision.chooser(), choice);
        let same_ops = match path.state.decision() {
            Decision::Ops(_) => {
                path.state.ops().spent() > 0 || matches!(choice, Choice::LiftCrisis(_))
            }
            Decision::Roll(_, Roll::Realignment(..)) => true,
            _ => false,
        };
        path.action = path.action.filter(|_| same_ops);
        Some(path)
    }

    fn apply(&mut self, rules: &Rules, chooser: Option<Side>, choice: Choice) {
        let (seat, dealing) = (
            chooser.map(|side| side as usize),
            matches!(self.state.decision(), Decision::Draw(_, Draw::Deal)),
        );
        self.matcher.chose(rules, &self.state, seat, choice);
        match &mut self.dealer {
            Dealer::Inferring(inference) => {
                inference.chose(rules, &self.state, seat, choice);
                self.state.apply(rules, choice, &mut (&mut self.matcher, &mut *inference));
                inference.note_new_cards(&self.state);
            }
            Dealer::Fixed(cards) => {
                *cards = if dealing { cards.get(1..).unwrap_or_default() } else { cards };
                self.state.apply(rules, choice, &mut self.matcher);
            }
        }
    }
}
