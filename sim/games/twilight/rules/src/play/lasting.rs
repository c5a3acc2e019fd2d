//! How lasting effects begin, are set off and end.

use brink_kernel::{Member, Observer};

use super::Engine;
use crate::decision::Decision;
use crate::game_event::GameEvent;
use crate::map::Country;
use crate::overflow::Overflow;
use crate::rules::Rules;
use crate::side::Side;
use crate::small_counts::MAX_COUNT;
use crate::stack::Frame;
use crate::vocabulary::{
    Effect, EffectKind, GameEventKind, InForce, InForceSet, Lasting, Roles, Trigger, Until,
};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn begin_lasting(&mut self, lasting: InForce) {
        let effect @ &Lasting { card, .. } = self.rules.lasting.get(lasting);
        if self.state.in_force.get(lasting) == MAX_COUNT && effect.stacks() {
            self.state.note_overflow(Overflow::Copies);
        }
        self.state.begin_lasting(self.rules, lasting);
        self.tell(GameEvent::Begins(card));
        self.happens_to_card(lasting.actor(), GameEventKind::EffectBegins, card);
        for side in Side::BOTH {
            if self.rules.lasting.of_kind(EffectKind::OpenHand, side).contains(lasting) {
                self.state.piles.show(side, self.state.hand(side));
            }
        }
    }

    /// Ends those of `ending` that are in force.
    #[inline]
    pub(super) fn end_lasting(&mut self, ending: InForceSet) {
        for one in ending & self.state.in_force.any() {
            self.end_one(one);
        }
    }

    #[cold]
    fn end_one(&mut self, one: InForce) {
        self.state.in_force.end(&self.rules.lasting, one);
        let Lasting { card, timer, .. } = *self.rules.lasting.get(one);
        if let Some(timer) = timer {
            self.state.counters[timer.counter][one.actor()] = 0;
        }
        self.tell(GameEvent::Ends(card));
        self.happens_to_card(one.actor(), GameEventKind::EffectEnds, card);
        if self.rules.card(card).stays_on_table && !self.state.is_being_played(card) {
            self.put_away(card, true);
        }
    }

    #[cold]
    pub(super) fn end_run_out_effects(&mut self) {
        let rules = self.rules;
        self.end_lasting(rules.lasting.timed.filter(|one| self.state.has_run_out(rules, one)));
    }

    /// Ends those of `used` that last only until they are used.
    pub(super) fn use_up(&mut self, used: InForceSet) {
        self.end_lasting(used.filter(|one| self.rules.lasting.get(one).until == Until::Used));
    }

    /// Fires the effects on `side` that have this `trigger`. They happen before anything already on the stack.
    #[inline]
    pub(super) fn trigger(&mut self, side: Side, trigger: Trigger) {
        if self.state.in_force.has(side, EffectKind::Trigger) {
            let waiting = self.state.in_force_on(self.rules, side, EffectKind::Trigger);
            self.queue_trigger(side, Some(trigger), waiting);
        }
    }

    /// Triggers go off one at a time, so that any number of them takes the same room on the stack.
    fn queue_trigger(&mut self, side: Side, trigger: Option<Trigger>, among: InForceSet) {
        if let Some(first) =
            among.iter().find(|&one| self.rules.lasting.get(one).trigger == trigger)
        {
            self.push(Frame::Trigger(side, first, 0));
        }
    }

    /// Fires one copy of the trigger `one`, of which `times` have already fired, and queues the next copy or trigger.
    pub(super) fn set_off(&mut self, side: Side, one: InForce, times: u8) {
        let (lasting, count) = (self.rules.lasting.get(one), self.state.in_force.get(one));
        if times + 1 < count {
            self.push(Frame::Trigger(side, one, times + 1));
        } else {
            let later = self
                .state
                .in_force_on(self.rules, side, EffectKind::Trigger)
                .filter(|other| other.index() > one.index());
            self.queue_trigger(side, lasting.trigger, later);
        }
        if let Effect::Trigger(effects) = lasting.effect
            && times < count
        {
            self.tell(GameEvent::Triggered(lasting.card));
            self.push(Frame::Script(effects, Roles { actor: one.actor(), player: side }));
            if times + 1 == count {
                self.use_up(InForceSet::only(one));
            }
        }
    }

    pub(super) fn escape_attempt(&mut self, side: Side, die: u8) {
        let Some((_, escape)) = self.state.trap(self.rules, side) else { return };
        self.tell(GameEvent::TrapRoll(side, i32::from(die), escape));
        if i32::from(die) <= escape {
            self.end_lasting(self.rules.lasting.of_kind(EffectKind::Trap, side));
        }
    }

    /// Lifts the Cuban Missile Crisis by removing influence from `country`. Play then returns to the `interrupted`
    /// decision, unless the changed board leaves it no choices.
    pub(super) fn lift_crisis(&mut self, interrupted: Decision, country: Country) {
        let Some(side) = interrupted.chooser() else { return };
        if let Some((cost, _)) = self.state.crisis_price(self.rules, side) {
            self.add_influence(side, country, -cost);
        }
        self.end_lasting(self.rules.lasting.of_kind(EffectKind::Crisis, side));
        match interrupted {
            Decision::Ops(_) => self.ask_ops(),
            Decision::Pick(_) => self.ask_pick(),
            Decision::War(_, war) => self.declare_war(side, war),
            _ => self.ask(interrupted),
        }
    }
}
