//! Which lines the log owes for each thing that the engine does.

use super::{Due, Expected, LogMatcher};
use crate::replay::statement::Statement;
use brink_kernel::Observer;
use brink_twilight::{
    BySide, Card, CardSet, Choice, Country, Decision, Die, Draw, Effect, GameEvent, Rules, Side,
    State, Throw, VpSource,
};

impl Observer<Rules> for LogMatcher {
    fn chose(&mut self, rules: &Rules, state: &State, _: Option<usize>, choice: Choice) {
        self.triggered = false;
        match (state.decision(), choice) {
            (Decision::Draw(side, Draw::DiscardOrFire), Choice::Draw(card))
                if rules.card(card).side == Some(side) =>
            {
                self.expect_line(Statement::Discards(side.foe(), card), Due::Now);
            }
            (decision, Choice::Space(card)) => {
                let ops = state.ops_value(
                    rules,
                    decision.chooser().unwrap_or(state.phasing()),
                    rules.card(card).ops,
                );
                self.expect_line(Statement::SpaceRace(ops), Due::Now);
            }
            (Decision::Draw(side, Draw::Borrow), Choice::Draw(card)) => {
                [Due::Now, Due::Optional]
                    .into_iter()
                    .for_each(|due| self.expect_line(Statement::Reveals(side.foe(), card), due));
            }
            _ => {}
        }
    }

    fn saw(&mut self, rules: &Rules, state: &State, game_event: GameEvent) {
        match game_event {
            GameEvent::TurnEnds => {
                self.triggered = false;
                self.expect_line(Statement::Cleanup, Due::Optional);
            }
            GameEvent::TurnBegins => {
                self.milops = BySide::default();
                self.expect_line(Statement::HeadlinePhase(state.turn(), CardSet::EMPTY), Due::Now);
            }
            GameEvent::Event(_, card) => self.expect_event(rules, card),
            GameEvent::NoEvent(card) => self.expect_line(Statement::Event(card), Due::Optional),
            GameEvent::Ends(card) => {
                self.expect_line(Statement::NoLongerInPlay(card), Due::Optional)
            }
            GameEvent::Triggered(_) => self.triggered = true,
            GameEvent::OpsLapsed(_) => self.lapsed_ops = true,
            GameEvent::Reshuffle => self.expect_line(Statement::Reshuffle, Due::Now),
            GameEvent::Discarded(side, card) => {
                self.expect_line(Statement::Discards(side, card), Due::Now)
            }
            GameEvent::Shown(side, among) => {
                let shown = state.hand(side) & among;
                shown
                    .iter()
                    .for_each(|card| self.expect_line(Statement::Reveals(side, card), Due::Now));
                if shown.is_empty() {
                    self.expect_line(Statement::NothingToReveal(side), Due::Optional);
                }
            }
            GameEvent::Influence(side, country, change) => {
                self.expect_influence(side, country, change)
            }
            GameEvent::Vp(change, source) => {
                let usual = if self.triggered { Due::InEntry } else { Due::Now };
                self.expect_line(
                    Statement::Vp { change, score: state.vp() },
                    if source == VpSource::MilOps { Due::Optional } else { usual },
                );
            }
            GameEvent::NoVp => {
                self.expect_line(Statement::Vp { change: 0, score: state.vp() }, Due::Optional)
            }
            GameEvent::Defcon(change) => self.expect_line(
                Statement::Defcon { improves: change > 0, level: state.defcon() },
                Due::Now,
            ),
            GameEvent::MilOps(side) => {
                let changed = std::mem::replace(&mut self.milops[side], state.milops(side))
                    != state.milops(side);
                self.expect_line(
                    Statement::MilOps(side, state.milops(side)),
                    if changed { Due::Now } else { Due::Optional },
                );
            }
            GameEvent::Space(side) => {
                self.expect_line(Statement::Space(side, state.space(side) as i32), Due::Now)
            }
            _ => self.expect_roll(rules, state, game_event),
        }
    }
}

impl LogMatcher {
    /// Changes are kept sorted, so that points placed in any order leave the same list.
    fn expect_influence(&mut self, side: Side, country: Country, change: i32) {
        let sorts_later = |owed: &&Expected| matches!(owed.statement, Statement::Influence { country: other, .. } if other > country);
        let place = self.owed.len() - self.owed.iter().rev().take_while(sorts_later).count();
        let statement = Statement::Influence { side, country, change, totals: BySide::default() };
        self.owed.insert(place, Expected { statement, due: Due::Now });
    }

    fn expect_event(&mut self, rules: &Rules, card: Card) {
        self.triggered = false;
        self.expect_line(Statement::Event(card), Due::Now);
        // An event with options may be named again once one is taken.
        if !rules.options_of(card).is_empty() {
            self.expect_line(Statement::Event(card), Due::Optional);
        }
    }

    fn expect_roll(&mut self, rules: &Rules, state: &State, game_event: GameEvent) {
        match game_event {
            GameEvent::Coup(_, coup, throw @ Throw { die, modifier }) => {
                let (ops, stability) = (i32::from(coup.ops), state.board().stability(coup.target));
                let margin = throw.total() + ops - 2 * stability;
                self.expect_line(
                    Statement::Coup { success: margin > 0, die, ops, modifier, stability, margin },
                    Due::Now,
                );
            }
            GameEvent::Realignment(target, throws) => {
                for side in [Side::Ussr, Side::Us] {
                    self.expect_line(
                        realignment_roll(rules, state, side, target, throws[side].die),
                        Due::Now,
                    );
                }
            }
            GameEvent::War(_, target, throw @ Throw { die, modifier }, needed) => {
                self.expect_line(Statement::WarIn(target), Due::Now);
                self.expect_line(
                    Statement::War { victory: throw.total() >= needed, die, modifier, needed },
                    Due::Now,
                );
            }
            GameEvent::SpaceRoll(_, die, needed) => self.expect_line(
                Statement::SpaceRoll { success: die <= needed, die, needed },
                Due::Now,
            ),
            GameEvent::TrapRoll(_, die, needed) => self
                .expect_line(Statement::TrapRoll { escaped: die <= needed, die, needed }, Due::Now),
            _ => {}
        }
    }
}

/// Whether `line` is a possible roll by either side in a realignment in `target`.
pub(in crate::replay) fn is_realignment_roll(
    rules: &Rules,
    state: &State,
    target: Country,
    line: Statement,
) -> bool {
    let faces = rules.faces(Die::Realignment).iter();
    faces
        .flat_map(|&die| {
            Side::BOTH.map(|side| realignment_roll(rules, state, side, target, i32::from(die)))
        })
        .any(|roll| roll == line)
}

/// A lasting effect on a realignment roll is applied, but left out of the printed sum.
fn realignment_roll(
    rules: &Rules,
    state: &State,
    side: Side,
    target: Country,
    die: i32,
) -> Statement {
    let unprinted = state.lasting(rules).map(|(lasting, actor, times)| match lasting.effect {
        Effect::RealignmentRoll(local)
            if lasting.is_on(side, actor) && local.area.contains(target) =>
        {
            times * local.amount
        }
        _ => 0,
    });
    let modifier = state.realignment_modifier(rules, side, target) - unprinted.sum::<i32>();
    Statement::Realignment { side, die, modifier, total: die + modifier }
}
