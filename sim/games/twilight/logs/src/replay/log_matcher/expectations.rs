//! The lines that the log must print, or may print, for each thing that the engine does.

use brink_kernel::Observer;
use brink_twilight::{
    BySide, CardSet, Choice, Country, Decision, Die, Draw, Effect, GameEvent, ModifiedRoll, Rules,
    Side, State, VpSource,
};

use super::{Due, Expected, LogMatcher};
use crate::replay::statement::Statement::{self, *};

impl Observer<Rules> for LogMatcher {
    fn chose(&mut self, rules: &Rules, state: &State, _: Option<usize>, choice: Choice) {
        self.triggered = false;
        match (state.decision(), choice) {
            (Decision::Draw(side, Draw::DiscardOrFire), Choice::Draw(card))
                if rules.card(card).side == Some(side) =>
            {
                self.require(Discards(side.foe(), card));
            }
            (decision, Choice::Space(card)) => {
                let side = decision.chooser().unwrap_or(state.phasing());
                self.require(SpaceRace(state.ops_value(rules, side, rules.card(card).ops)));
            }
            (Decision::Draw(side, Draw::Borrow), Choice::Draw(card)) => {
                self.require(Reveals(side.foe(), card));
                self.allow(Reveals(side.foe(), card));
            }
            _ => {}
        }
    }

    fn saw(&mut self, rules: &Rules, state: &State, game_event: GameEvent) {
        let (score, level) = (state.vp(), state.defcon());
        match game_event {
            GameEvent::TurnEnds => {
                self.triggered = false;
                self.allow(Cleanup);
            }
            GameEvent::TurnBegins => {
                self.milops = BySide::default();
                self.require(HeadlinePhase(state.turn(), CardSet::EMPTY));
            }
            GameEvent::Event(_, card) => {
                self.triggered = false;
                self.require(Event(card));
                // An event with options may be named again once one is taken.
                if !rules.options_of(card).is_empty() {
                    self.allow(Event(card));
                }
            }
            GameEvent::NoEvent(card) => self.allow(Event(card)),
            GameEvent::Ends(card) => self.allow(NoLongerInPlay(card)),
            GameEvent::Triggered(_) => self.triggered = true,
            GameEvent::OpsLapsed(_) => self.lapsed_ops = true,
            GameEvent::Reshuffle => self.require(Reshuffle),
            GameEvent::Discarded(side, card) => self.require(Discards(side, card)),
            GameEvent::Shown(side, among) => match state.hand(side) & among {
                none if none.is_empty() => self.allow(NothingToReveal(side)),
                shown => shown.iter().for_each(|card| self.require(Reveals(side, card))),
            },
            GameEvent::Influence(side, at, change) => self.require_influence(side, at, change),
            GameEvent::Vp(change, VpSource::MilOps) => self.allow(Vp { change, score }),
            GameEvent::Vp(change, _) => {
                let due = if self.triggered { Due::InEntry } else { Due::Now };
                self.owed.push(Expected { statement: Vp { change, score }, due });
            }
            GameEvent::NoVp => self.allow(Vp { change: 0, score }),
            GameEvent::Defcon(change) => self.require(Defcon { improves: change > 0, level }),
            GameEvent::MilOps(side) if self.milops[side] == state.milops(side) => {
                self.allow(MilOps(side, self.milops[side]));
            }
            GameEvent::MilOps(side) => {
                self.milops[side] = state.milops(side);
                self.require(MilOps(side, self.milops[side]));
            }
            GameEvent::Space(side) => self.require(Space(side, state.space(side) as i32)),
            GameEvent::Coup(_, coup, throw @ ModifiedRoll { die, modifier }) => {
                let (ops, stability) = (i32::from(coup.ops), state.board().stability(coup.target));
                let margin = throw.total() + ops - 2 * stability;
                self.require(Coup { success: margin > 0, die, ops, modifier, stability, margin });
            }
            GameEvent::Realignment(target, throws) => {
                for side in [Side::Ussr, Side::Us] {
                    self.require(realignment_roll(rules, state, side, target, throws[side].die));
                }
            }
            GameEvent::War(_, target, throw @ ModifiedRoll { die, modifier }, needed) => {
                self.require(WarIn(target));
                self.require(War { success: throw.total() >= needed, die, modifier, needed });
            }
            GameEvent::SpaceRoll(_, die, needed) => {
                self.require(SpaceRoll { success: die <= needed, die, needed });
            }
            GameEvent::TrapRoll(_, die, needed) => {
                self.require(TrapRoll { success: die <= needed, die, needed });
            }
            _ => {}
        }
    }
}

impl LogMatcher {
    fn require(&mut self, statement: Statement) {
        self.owed.push(Expected { statement, due: Due::Now });
    }

    fn allow(&mut self, statement: Statement) {
        self.owed.push(Expected { statement, due: Due::Optional });
    }

    /// Changes are kept sorted, so that points placed in any order leave the same list.
    fn require_influence(&mut self, side: Side, country: Country, change: i32) {
        let sorts_later = |owed: &&Expected| matches!(owed.statement, Influence { country: other, .. } if other > country);
        let place = self.owed.len() - self.owed.iter().rev().take_while(sorts_later).count();
        let statement = Influence { side, country, change, totals: BySide::default() };
        self.owed.insert(place, Expected { statement, due: Due::Now });
    }
}

/// Whether `line` is a possible roll by either side in a realignment in `target`.
pub(in crate::replay) fn is_realignment_roll(
    rules: &Rules,
    state: &State,
    target: Country,
    line: Statement,
) -> bool {
    let Realignment { side, die, .. } = line else { return false };
    rules.faces(Side::Us, Die::Realignment).iter().any(|&face| i32::from(face) == die)
        && line == realignment_roll(rules, state, side, target, die)
}

/// The line that the log prints for a realignment roll. A lasting effect's modifier applies, but the log leaves it out.
fn realignment_roll(rules: &Rules, state: &State, side: Side, at: Country, die: i32) -> Statement {
    let mut modifier = state.realignment_modifier(rules, side, at);
    for (lasting, actor, times) in state.lasting(rules) {
        if let Effect::RealignmentRoll(local) = lasting.effect
            && lasting.is_on(side, actor)
            && local.area.contains(at)
        {
            modifier -= times * local.amount;
        }
    }
    Realignment { side, die, modifier, total: die + modifier }
}
