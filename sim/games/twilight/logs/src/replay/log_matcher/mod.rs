//! Matching what the engine does with what the log prints.
//!
//! Everything that the engine does is recorded as a statement that the log *owes*. Each line of the log must match
//! one of these, which *settles* it. Within an event the two may differ in order, so the running totals that a line
//! prints are checked against the engine's own changes, added up in the log's order.

mod expectations;

use std::mem::discriminant;
use std::ops::Range;

use brink_kernel::Game;
use brink_twilight::{Board, BySide, Card, CardSet, Country, Decision, Ending, Rules, Side, State};

pub(super) use self::expectations::is_realignment_roll;
use super::statement::Statement::{self, *};

/// How soon the log must print something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Due {
    /// Before the next event or move.
    Now,
    /// Anywhere in this entry of the log (a headline phase, an action round or a turn's cleanup). The VP of a lasting
    /// effect may be printed late, or ahead of what set it off.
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
    /// The board, and below it the VP, after those of the engine's changes that the log has printed so far.
    board: Board,
    pub(super) score: i32,
    milops: BySide<i32>,
    /// The cards whose events have occurred in the game so far.
    fired: CardSet,
    /// The cards whose events occurred in this entry, and that the log has not yet said are in play.
    fresh: CardSet,
    /// The events that the log has said are in play, each as often as it has said so.
    in_play: Vec<Card>,
    /// The next VP come from a lasting effect.
    triggered: bool,
    /// Whether ops went unspent for lack of a target. The log may then print a header like `Coup (3 Ops):` alone.
    pub(super) lapsed_ops: bool,
}

impl LogMatcher {
    pub(super) fn new(rules: &Rules) -> LogMatcher {
        let start = rules.start();
        LogMatcher {
            owed: Vec::new(),
            board: *start.board(),
            score: start.vp(),
            milops: BySide::default(),
            fired: CardSet::EMPTY,
            fresh: CardSet::EMPTY,
            in_play: Vec::new(),
            triggered: false,
            lapsed_ops: false,
        }
    }

    /// Settles `line` against what is owed, and says whether anything accounts for it.
    pub(super) fn settle(&mut self, rules: &Rules, state: &State, line: Statement) -> bool {
        let over = matches!(state.decision(), Decision::Over(..));
        match line {
            Influence { side, country, change, totals } => {
                let parts = self.parts_of(side, country, change);
                let Some(parts) = parts.filter(|_| totals == self.totals(side, country, change))
                else {
                    return false;
                };
                self.board.set_influence(side, country, totals[side]);
                parts.into_iter().rev().for_each(|index| _ = self.owed.remove(index));
                true
            }
            Vp { change, score } => self.settle_vp(change, score),
            HeadlinePhase(turn, _) => self.take(HeadlinePhase(turn, CardSet::EMPTY)),
            Cleanup => {
                let settled = self.take(Cleanup);
                // A log that has cleanup entries also prints the VP for military operations, so require them.
                if settled && let Some(award) = self.milops_award() {
                    self.owed[award].due = Due::Now;
                }
                settled
            }
            LastEntry => self.take(Cleanup) || over,
            // Whatever is owed is dropped, since the last VP line is often missing before a result.
            GameOver(winner, ending) if is_result(state, winner, ending) => {
                self.owed.clear();
                true
            }
            InPlay(card)
                if self.fresh.contains(card) && rules.deck().has_lasting_consequence(card) =>
            {
                self.fresh.remove(card);
                self.in_play.push(card);
                true
            }
            NoLongerInPlay(card) => {
                let in_force = state.lasting(rules).any(|(lasting, ..)| lasting.card == card);
                // The log says that a prerequisite card leaves play once the event that needs it occurs.
                let served = self.fired.iter().any(|next| rules.card(next).follows.contains(card));
                let announced = self.in_play.iter().position(|&other| other == card);
                let settled =
                    self.take(line) || announced.is_some() && (over || served || !in_force);
                if settled && let Some(index) = announced {
                    self.in_play.remove(index);
                }
                settled
            }
            NothingToDiscard(side) | NothingToReveal(side) => {
                self.take(line) || state.hand(side).is_empty()
            }
            // The USSR's roll is printed first.
            Realignment { side: Side::Us, .. } => {
                !matches!(self.first_due(), Some(Realignment { side: Side::Ussr, .. }))
                    && self.take(line)
            }
            _ => self.take(line),
        }
    }

    fn settle_vp(&mut self, change: i32, score: i32) -> bool {
        if self.score + change == score && self.take(Vp { change, score }) {
            self.score = score;
            return true;
        }
        // The VP for military operations may be missing from a log, but not from its later scores.
        let Some(award) = self.milops_award() else { return false };
        let mut awarded = self.clone();
        awarded.drop_optional(award..award + 1);
        let settled = awarded.settle_vp(change, score);
        if settled {
            *self = awarded;
        }
        settled
    }

    /// The engine moves influence a point at a time, and a line gives the sum. Returns the indices in `owed` of the
    /// changes that add up to `change`.
    fn parts_of(&self, side: Side, country: Country, change: i32) -> Option<Vec<usize>> {
        let (mut sum, mut indices) = (0, Vec::new());
        for (index, part) in self.changes(side, country, change) {
            sum += part;
            indices.push(index);
            if sum == change {
                return Some(indices);
            }
        }
        None
    }

    /// The influence in `country` as the log should print it, after this `change` to that of `side`.
    fn totals(&self, side: Side, country: Country, change: i32) -> BySide<i32> {
        let mut totals = BySide::from_fn(|whose| self.board.influence(whose, country));
        totals[side] += change;
        totals
    }

    /// The unprinted changes to the influence of `side` in `at` that have this `sign`, with their indices in `owed`.
    fn changes(&self, side: Side, at: Country, sign: i32) -> impl Iterator<Item = (usize, i32)> {
        self.within_reach().iter().enumerate().filter_map(move |(index, owed)| {
            let Influence { side: whose, country, change, .. } = owed.statement else {
                return None;
            };
            ((whose, country) == (side, at) && change * sign > 0).then_some((index, change))
        })
    }

    /// How much of a change in the direction of `change` the engine has made and the log not yet printed.
    pub(super) fn unprinted(&self, side: Side, country: Country, change: i32) -> i32 {
        self.changes(side, country, change).map(|(_, part)| part).sum()
    }

    /// The owed statements that the next line may match: those up to the first barrier that must be printed.
    fn within_reach(&self) -> &[Expected] {
        let blocks = |owed: &Expected| is_barrier(owed.statement) && owed.due != Due::Optional;
        self.owed.split_inclusive(blocks).next().unwrap_or_default()
    }

    /// Takes `line` off what is owed, if it may be printed now.
    fn take(&mut self, line: Statement) -> bool {
        let matches = |owed: &Expected| match (owed.statement, line) {
            // The engine's running score is added up in another order than the log's.
            (Vp { change, .. }, Vp { change: printed, .. }) => change == printed,
            (owed, _) => owed == line,
        };
        let in_order =
            self.within_reach().iter().position(|owed| owed.due != Due::InEntry && matches(owed));
        let mut entry = self.owed.iter().take_while(|owed| !owed.statement.is_header());
        let anywhere = entry.position(|owed| owed.due == Due::InEntry && matches(owed));
        let Some(index) = in_order.or(anywhere) else { return false };
        if is_barrier(line) && !self.may_skip(index, line.is_header()) {
            return false;
        }
        // An event that could not occur may be named, but enables nothing and is never in play.
        if let Expected { statement: Event(card), due: Due::Now } = self.owed.remove(index) {
            self.fired.insert(card);
            self.fresh.insert(card);
        }
        if is_barrier(line) {
            self.drop_optional(0..index);
        }
        true
    }

    /// Whether the first `count` owed statements may stay unprinted as the log moves on, to a new entry if `new_entry`.
    fn may_skip(&self, count: usize, new_entry: bool) -> bool {
        let can_wait = |due| due == Due::Optional || due == Due::InEntry && !new_entry;
        self.owed[..count].iter().all(|owed| can_wait(owed.due))
    }

    /// Drops the optional statements at these `indices`. Their VP still count.
    fn drop_optional(&mut self, indices: Range<usize>) {
        for owed in self.owed.extract_if(indices, |owed| owed.due == Due::Optional) {
            if let Vp { change, .. } = owed.statement {
                self.score += change;
            }
        }
    }

    fn milops_award(&self) -> Option<usize> {
        let is_vp = |owed: &Expected| matches!(owed.statement, Vp { .. });
        self.owed.iter().position(|owed| is_vp(owed) && owed.due == Due::Optional)
    }

    /// Whether the log has printed all that it must before its next move, or with `new_entry` before its next
    /// entry. If it has, the optional statements that it left out are dropped.
    pub(super) fn close(&mut self, new_entry: bool) -> bool {
        let clear = self.may_skip(self.owed.len(), new_entry);
        if clear {
            self.drop_optional(0..self.owed.len());
            self.lapsed_ops = false;
            self.fresh = if new_entry { CardSet::EMPTY } else { self.fresh };
        }
        clear
    }

    /// Whether the engine has gone on to the event of a card other than `named`, of which the log shows nothing.
    pub(super) fn is_ahead_of(&self, named: Option<Card>) -> bool {
        let unseen = |statement| matches!(statement, Event(card) if Some(card) != named);
        self.owed.iter().any(|owed| owed.due == Due::Now && unseen(owed.statement))
    }

    fn first_due(&self) -> Option<Statement> {
        self.owed.iter().find(|owed| owed.due != Due::Optional).map(|owed| owed.statement)
    }

    /// The statement that the engine expected in place of `line`, with the running totals that the log should show.
    pub(super) fn instead_of(&self, line: Statement) -> Option<Statement> {
        let alike = |owed: &Statement| match (*owed, line) {
            (Influence { side, country, .. }, Influence { side: whose, country: place, .. }) => {
                (side, country) == (whose, place)
            }
            (Realignment { side, .. }, Realignment { side: whose, .. }) => side == whose,
            _ => discriminant(owed) == discriminant(&line) && !is_barrier(line),
        };
        let owed = self.within_reach().iter().map(|owed| owed.statement).rfind(alike);
        let owed = owed.or(self.first_due())?;
        let Influence { side, country, change, .. } = owed else { return Some(owed) };
        let change = self.unprinted(side, country, change);
        Some(Influence { side, country, change, totals: self.totals(side, country, change) })
    }
}

/// Whether `statement` is a barrier: the log never reorders other lines across it.
fn is_barrier(statement: Statement) -> bool {
    matches!(statement, Event(_) | HeadlinePhase(..) | Cleanup)
}

/// Whether a log may end in `state` by stating this `winner` and this `ending`.
fn is_result(state: &State, winner: Option<Side>, ending: Option<Ending>) -> bool {
    let Decision::Over(won, how) = state.decision() else { return ending.is_none() };
    // A winner of "Unknown" matches any result, except in a game lost by a held scoring card. There it must mean a
    // draw, since the replayer infers from this line who held such a card.
    let any_winner = winner.is_none() && ending != Some(Ending::HeldScoringCard);
    (any_winner || winner == won) && ending.is_none_or(|ending| ending == how)
}
