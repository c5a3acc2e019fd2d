//! Spending ops: placement, coups and realignments, whether a card or an event pays for them.

use brink_kernel::Observer;

use super::Engine;
use crate::decision::{Coup, Decision, Ending, Roll};
use crate::game_event::{GameEvent, ModifiedRoll};
use crate::map::{Country, CountrySet};
use crate::ops::Ops;
use crate::rules::Rules;
use crate::side::{BySide, Side};
use crate::stack::Frame;
use crate::state::State;
use crate::vocabulary::{Action, Trigger};

impl State {
    /// By how much `coup` succeeds with this roll, or 0 if it fails.
    #[inline]
    pub(super) fn coup_margin(&self, coup: Coup, throw: ModifiedRoll) -> i32 {
        (throw.total() + i32::from(coup.ops) - 2 * self.board.stability(coup.target)).max(0)
    }
}

impl<O: Observer<Rules>> Engine<'_, O> {
    #[inline]
    pub(super) fn begin_ops(&mut self, ops: Ops) {
        self.state.ops = ops;
        (self.state.memo.coup_removed_influence, self.state.memo.coup_lowered_defcon) =
            (false, false);
        self.ask_ops();
        if !self.waiting {
            self.tell(GameEvent::OpsLapsed(ops.side));
        }
    }

    #[inline]
    pub(super) fn ask_ops(&mut self) {
        if self.state.ops.can_be_spent(self.rules, self.state) {
            self.ask(Decision::Ops(self.state.ops.side));
        }
    }

    #[inline(always)]
    pub(super) fn place(&mut self, side: Side, country: Country) {
        let cost = if self.state.board.control(side.foe()).contains(country) { 2 } else { 1 };
        self.state.ops.spend(self.rules, Action::Place, country, cost);
        self.add_influence(side, country, 1);
        if self.rules.map.civil_war == Some(country) {
            self.settle_civil_war(side);
        }
        self.ask_ops();
    }

    #[cold]
    fn settle_civil_war(&mut self, side: Side) {
        if self.state.open_civil_war(self.rules).is_empty() && self.rules.deck.china.is_some() {
            self.give_china(side, true);
        }
    }

    pub(super) fn declare_coup(&mut self, side: Side, target: Country) {
        if self.state.in_crisis(self.rules, side) && !self.rules.switches.crisis_coup_is_rolled {
            return self.finish(Some(side.foe()), Ending::CubanMissileCrisis);
        }
        let ops = self.state.ops.left_for(self.rules, self.state, CountrySet::only(target));
        self.state.memo.coup =
            Some(Coup { target, ops: ops.clamp(0, 255) as u8, free: self.state.ops.is_free() });
        // What is pushed last happens first.
        if self.rules.switches.triggers_come_late {
            self.trigger(side, Trigger::Coup);
            self.push(Frame::Coup(side));
        } else {
            self.push(Frame::Coup(side));
            self.trigger(side, Trigger::Coup);
        }
    }

    /// A coup earns military operations and can lower DEFCON even when it fails.
    pub(super) fn coup(&mut self, side: Side, coup: Coup, die: u8) {
        let (target, ops) = (coup.target, i32::from(coup.ops));
        let throw = ModifiedRoll {
            die: i32::from(die),
            modifier: self.state.coup_modifier(self.rules, side, target),
        };
        self.tell(GameEvent::Coup(side, coup, throw));

        let margin = self.state.coup_margin(coup, throw);
        let removed = margin.min(self.state.board.influence(side.foe(), target));
        self.add_influence(side.foe(), target, -removed);
        self.add_influence(side, target, margin - removed);
        self.state.memo.coup_removed_influence = removed > 0;

        if !coup.free {
            self.credit_milops(side, ops);
        }
        if self.state.in_crisis(self.rules, side) {
            self.finish(Some(side.foe()), Ending::CubanMissileCrisis);
        }
        if self.state.coups_lowering_defcon(self.rules, side).contains(target) {
            let before = self.state.defcon();
            self.set_defcon(before - 1);
            self.state.memo.coup_lowered_defcon = self.state.defcon() < before;
        }
    }

    pub(super) fn declare_realignment(&mut self, side: Side, target: Country) {
        self.state.ops.spend(self.rules, Action::Realign, target, 1);
        self.ask_roll(side, Roll::Realignment(target, None));
    }

    /// The lower roller loses the difference, even if it started the realignment.
    pub(super) fn realign(&mut self, side: Side, target: Country, own_die: u8, foe_die: u8) {
        let dice = BySide::with(side, own_die, foe_die);
        let throws = BySide::from_fn(|side| ModifiedRoll {
            die: i32::from(dice[side]),
            modifier: self.state.realignment_modifier(self.rules, side, target),
        });
        self.tell(GameEvent::Realignment(target, throws));
        let margin = throws[side].total() - throws[side.foe()].total();
        let loser = if margin > 0 { side.foe() } else { side };
        if !self.state.is_spared_in_realignment(self.rules, loser) {
            self.add_influence(loser, target, -margin.abs());
        }
        self.ask_ops();
    }
}
