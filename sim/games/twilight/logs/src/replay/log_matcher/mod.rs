//! Matching what the engine does with what the log prints.
//!
//! Everything that the engine does is recorded as a statement that the log *owes*. Each line of the log must match
//! one of these, which *settles* it. Within an event the two may differ in order, so the running totals that a line prints are checked
//! against the engine's own changes, added up in the log's order.

mod expectations;

use brink_kernel::Game;
use brink_twilight::{Board, BySide, Card, CardSet, Country, Decision, Ending, Rules, Side, State};

use super::statement::{Statement, Verdict};

pub(super) use self::expectations::is_realignment_roll;

/// How soon the log must print something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Due {
    /// Before the next event or move.
    Now,
    /// Anywhere in this entry: the VP of a lasting effect may be printed late, or ahead of what set it off.
    InEntry,
    /// It need not be printed at all.
    Optional,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Expected {
    statement: Statement,
    due: Due,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct LogMatcher {
    owed: Vec<Expected>,
    /// The engine's changes that the log has printed so far, added up.
    board: Board,
    score: i32,
    milops: BySide<i32>,
    /// The events that have happened, and those of this entry.
    fired: CardSet,
    fresh: CardSet,
    /// The events that the log has said are in play, each as often as it has said so.
    in_play: Vec<Card>,
    /// The next VP come from a lasting effect.
    triggered: bool,
    /// Ops have gone unspent for want of a target, so the log may show their header alone.
    lapsed_ops: bool,
}

impl LogMatcher {
    pub(super) fn new(rules: &Rules) -> LogMatcher {
        let (start, none) = (rules.start(), CardSet::EMPTY);
        let (board, score, milops) = (*start.board(), start.vp(), BySide::default());
        LogMatcher {
            owed: Vec::new(),
            board,
            score,
            milops,
            fired: none,
            fresh: none,
            in_play: Vec::new(),
            triggered: false,
            lapsed_ops: false,
        }
    }

    fn expect_line(&mut self, statement: Statement, due: Due) {
        self.owed.push(Expected { statement, due });
    }

    /// Settles `line` against the engine's entries, and says whether one accounts for it.
    pub(super) fn settle(&mut self, rules: &Rules, state: &State, line: Statement) -> bool {
        let over = matches!(state.decision(), Decision::Over(..));
        match line {
            Statement::Influence { side, country, change, totals } => {
                self.settle_influence(side, country, change, totals)
            }
            Statement::Vp { change, score } => {
                let adds_up = self.score + change == score;
                let same = |owed: Statement| matches!(owed, Statement::Vp { change: moved, .. } if moved == change);
                let settled = adds_up && self.take(same);
                self.score += if settled { change } else { 0 };
                // The VP for military operations may be missing from a log, but not from its later scores.
                settled || self.forgo_milops_award(|matcher| matcher.settle(rules, state, line))
            }
            Statement::HeadlinePhase(turn, _) => {
                let begins = |owed: Statement| matches!(owed, Statement::HeadlinePhase(next, _) if next == turn);
                self.take(begins)
            }
            Statement::Cleanup => {
                let settled = self.take(|owed| owed == line);
                // A log that has these entries prints the award.
                self.milops_award()
                    .filter(|_| settled)
                    .into_iter()
                    .for_each(|award| self.owed[award].due = Due::Now);
                settled
            }
            Statement::LastEntry => self.take(|owed| owed == Statement::Cleanup) || over,
            Statement::Result(winner, verdict) => self.settle_result(state, winner, verdict),
            Statement::InPlay(card) => {
                let settled = self.fresh.contains(card) && rules.deck().leaves_a_mark(card);
                if settled {
                    self.fresh.remove(card);
                    self.in_play.push(card);
                }
                settled
            }
            Statement::NoLongerInPlay(card) => {
                let in_force = state.lasting(rules).any(|(lasting, ..)| lasting.card == card);
                // A card that enables another is said to leave play with it, whatever else it does.
                let served =
                    self.fired.iter().any(|later| rules.card(later).follows.contains(card));
                let announced = self.in_play.iter().position(|&other| other == card);
                let settled = self.take(|owed| owed == line)
                    || announced.is_some() && (over || served || !in_force);
                if let Some(index) = announced.filter(|_| settled) {
                    self.in_play.remove(index);
                }
                settled
            }
            Statement::NothingToDiscard(side) | Statement::NothingToReveal(side) => {
                self.take(|owed| owed == line) || state.hand(side).is_empty()
            }
            // The USSR's roll is printed first.
            Statement::Realignment { side: Side::Us, .. }
                if matches!(
                    self.first_due(),
                    Some(Statement::Realignment { side: Side::Ussr, .. })
                ) =>
            {
                false
            }
            _ => self.take(|owed| owed == line),
        }
    }

    /// The last VP line is often missing before a result.
    fn settle_result(&mut self, state: &State, winner: Option<Side>, verdict: Verdict) -> bool {
        let agrees = match (state.decision(), verdict) {
            // Only for held cards does "Unknown" have to mean a draw: who held one is taken from this line.
            (Decision::Over(won, ending), Verdict::By(stated)) => {
                ending == stated
                    && (won == winner || winner.is_none() && ending != Ending::HeldScoringCard)
            }
            (Decision::Over(won, _), _) => winner.is_none_or(|side| won == Some(side)),
            (_, verdict) => !matches!(verdict, Verdict::By(_)),
        };
        if agrees {
            self.owed.clear();
        }
        agrees
    }

    /// A line sums the points placed or removed one at a time.
    fn settle_influence(
        &mut self,
        side: Side,
        country: Country,
        change: i32,
        totals: BySide<i32>,
    ) -> bool {
        let (mut sum, mut parts) = (0, Vec::new());
        for (index, part) in self.changes(side, country).filter(|&(_, part)| part * change > 0) {
            if sum != change {
                sum += part;
                parts.push(index);
            }
        }
        let mut board = self.board;
        board.set_influence(side, country, board.influence(side, country) + change);
        let settled = change != 0
            && sum == change
            && totals == BySide::from_fn(|side| board.influence(side, country));
        if settled {
            self.board = board;
            parts.into_iter().rev().for_each(|index| _ = self.owed.remove(index));
        }
        settled
    }

    /// The unprinted changes to one side's influence in `country`, with their indices in `owed`.
    fn changes(&self, side: Side, country: Country) -> impl Iterator<Item = (usize, i32)> {
        self.owed[..self.horizon()].iter().enumerate().filter_map(move |(index, owed)| {
            match owed.statement {
                Statement::Influence { side: whose, country: place, change, .. }
                    if (whose, place) == (side, country) =>
                {
                    Some((index, change))
                }
                _ => None,
            }
        })
    }

    /// How much of a change in the direction of `change` the engine has made and the log not yet printed.
    pub(super) fn unprinted(&self, side: Side, country: Country, change: i32) -> i32 {
        self.changes(side, country).map(|(_, part)| part).filter(|part| part * change > 0).sum()
    }

    /// How many owed statements the next line may match. The log prints an event or a new turn before anything
    /// that follows from it, so the count stops at the first of those.
    fn horizon(&self) -> usize {
        let barrier = self
            .owed
            .iter()
            .position(|owed| is_barrier(owed.statement) && owed.due != Due::Optional);
        barrier.map_or(self.owed.len(), |index| index + 1)
    }

    fn take(&mut self, matches: impl Fn(Statement) -> bool) -> bool {
        let in_order = self.owed[..self.horizon()]
            .iter()
            .position(|owed| owed.due != Due::InEntry && matches(owed.statement));
        let anywhere_in_entry = || {
            let mut entry = self.owed.iter().take_while(|owed| !owed.statement.is_header());
            entry.position(|owed| owed.due == Due::InEntry && matches(owed.statement))
        };
        let Some(index) = in_order.or_else(anywhere_in_entry) else { return false };
        let Expected { statement, due } = self.owed[index];
        if is_barrier(statement) {
            let overdue = |owed: &Expected| {
                owed.due == Due::Now || owed.due == Due::InEntry && statement.is_header()
            };
            if self.owed[..index].iter().any(overdue) {
                return false;
            }
            self.owed.remove(index);
            self.drop_optional(index);
        } else {
            self.owed.remove(index);
        }
        // An event that could not occur may be named, but enables nothing and is never in play.
        if let (Statement::Event(card), Due::Now) = (statement, due) {
            self.fired.insert(card);
            self.fresh.insert(card);
        }
        true
    }

    /// Drops the optional statements among the first `count`.
    fn drop_optional(&mut self, count: usize) {
        let later = self.owed.split_off(count);
        for owed in self.owed.extract_if(.., |owed| owed.due == Due::Optional) {
            if let Statement::Vp { change, .. } = owed.statement {
                self.score += change;
            }
        }
        self.owed.extend(later);
    }

    fn milops_award(&self) -> Option<usize> {
        self.owed.iter().position(|owed| {
            matches!(owed.statement, Statement::Vp { .. }) && owed.due == Due::Optional
        })
    }

    /// Counts the award for military operations without a line for it, if `then` succeeds once that is done.
    fn forgo_milops_award(&mut self, then: impl FnOnce(&mut LogMatcher) -> bool) -> bool {
        let Some(award) = self.milops_award() else { return false };
        let mut matcher = self.clone();
        if let Statement::Vp { change, .. } = matcher.owed.remove(award).statement {
            matcher.score += change;
        }
        let settled = then(&mut matcher);
        if settled {
            *self = matcher;
        }
        settled
    }

    /// Whether the log has printed all that it must before its next move, or with `new_entry` before its next
    /// entry. If it has, the optional statements that it left out are dropped.
    pub(super) fn close(&mut self, new_entry: bool) -> bool {
        let clear = self
            .owed
            .iter()
            .all(|owed| owed.due == Due::Optional || owed.due == Due::InEntry && !new_entry);
        if clear {
            self.drop_optional(self.owed.len());
            self.lapsed_ops = false;
            self.fresh = if new_entry { CardSet::EMPTY } else { self.fresh };
        }
        clear
    }

    /// Uses up the header of ops that had nowhere to go, if there were any.
    pub(super) fn take_lapsed_ops(&mut self) -> bool {
        std::mem::take(&mut self.lapsed_ops)
    }

    /// Whether the engine has gone on to the event of a card other than `named`, of which the log shows nothing.
    pub(super) fn is_ahead_of(&self, named: Option<Card>) -> bool {
        let unseen = |owed: &Expected| matches!(owed.statement, Statement::Event(card) if Some(card) != named);
        self.owed.iter().any(|owed| owed.due == Due::Now && unseen(owed))
    }

    /// The score that the log has printed so far.
    pub(super) fn score(&self) -> i32 {
        self.score
    }

    fn first_due(&self) -> Option<Statement> {
        self.owed.iter().find(|owed| owed.due != Due::Optional).map(|owed| owed.statement)
    }

    /// What the engine has in place of `line`, with running totals as the log should have printed them.
    pub(super) fn instead_of(&self, line: Statement) -> Option<Statement> {
        let alike = |owed: &Statement| match (*owed, line) {
            (
                Statement::Influence { side, country, .. },
                Statement::Influence { side: whose, country: place, .. },
            ) => (side, country) == (whose, place),
            (Statement::Realignment { side, .. }, Statement::Realignment { side: whose, .. }) => {
                side == whose
            }
            (owed, line) => {
                std::mem::discriminant(&owed) == std::mem::discriminant(&line)
                    && !matches!(line, Statement::Influence { .. })
            }
        };
        let owed = self.owed[..self.horizon()]
            .iter()
            .rev()
            .map(|owed| owed.statement)
            .find(|owed| alike(owed) && !is_barrier(*owed));
        Some(match owed.or(self.first_due())? {
            Statement::Influence { side, country, change, .. } => {
                let change = self.unprinted(side, country, change);
                let totals = BySide::from_fn(|whose| {
                    self.board.influence(whose, country) + if whose == side { change } else { 0 }
                });
                Statement::Influence { side, country, change, totals }
            }
            other => other,
        })
    }
}

fn is_barrier(statement: Statement) -> bool {
    matches!(statement, Statement::Event(_) | Statement::HeadlinePhase(..) | Statement::Cleanup)
}
