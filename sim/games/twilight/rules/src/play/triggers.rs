//! Triggers that go off after something has happened, once the ops or the event under way are finished.
//!
//! Each such trigger waits on the stack. While it runs, a `Frame::Firing` marks it, beneath whatever it sets off.
//! The markers show which triggers are running, and a running trigger cannot fire again, so no chain is endless.

use brink_kernel::{Member, Observer};

use super::Engine;
use crate::card::Card;
use crate::game_event::{GameEvent, VpSource};
use crate::map::{Country, CountrySet};
use crate::overflow::Overflow;
use crate::rules::Rules;
use crate::side::Side;
use crate::stack::Frame;
use crate::state::{Stage, State};
use crate::vocabulary::{
    Effect, EffectKind, Firing, GameEventKind as Kind, InForce, InForceSet, Roles, Subject,
    Subjects, Trigger,
};

impl State {
    /// The triggers on `side` that something of this `kind` would set off now.
    pub(crate) fn triggers_after(&self, rules: &Rules, side: Side, kind: Kind) -> InForceSet {
        self.in_force_on(rules, side, EffectKind::Trigger).filter(|one| {
            rules.lasting.get(one).trigger == Some(Trigger::After(kind))
                && self.stack.firings().all(|firing| firing.trigger != one)
        })
    }

    /// The countries in which the trigger `one` can be set off.
    pub(crate) fn trigger_area(&self, rules: &Rules, one: InForce) -> CountrySet {
        match &rules.lasting.get(one).subjects {
            Subjects::Countries(countries) => countries.select(rules, self, one.actor()),
            Subjects::Any | Subjects::Cards(_) | Subjects::Counter(_) => rules.map.world,
        }
    }

    fn trigger_is_about(&self, rules: &Rules, one: InForce, subject: Subject) -> bool {
        match (subject, &rules.lasting.get(one).subjects) {
            (Subject::Country(country), _) => self.trigger_area(rules, one).contains(country),
            (Subject::Area(area), _) => area.is_within(self.trigger_area(rules, one)),
            (Subject::Card(card), Subjects::Cards(cards)) => {
                cards.select(rules, one.actor()).contains(card)
            }
            (Subject::Counter(counter), Subjects::Counter(wanted)) => counter == *wanted,
            _ => true,
        }
    }
}

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Queues the triggers that fire when a game event of this `kind` happens to `side`.
    #[inline(always)]
    pub(crate) fn happens(&mut self, side: Side, kind: Kind, subject: Subject, amount: i32) {
        if self.rules.lasting.has_waiting_triggers {
            self.queue_firings(kind, subject, &[(side, amount)]);
        }
    }

    /// As [`happens`](Self::happens), for a game event that happens to both sides at once. The USSR goes first.
    #[inline(always)]
    pub(crate) fn happens_to_both(&mut self, kind: Kind) {
        if self.rules.lasting.has_waiting_triggers {
            self.queue_firings(kind, Subject::Nothing, &[(Side::Ussr, 0), (Side::Us, 0)]);
        }
    }

    #[inline(always)]
    pub(super) fn happens_to_card(&mut self, side: Side, kind: Kind, card: Card) {
        if self.rules.lasting.has_waiting_triggers {
            self.queue_firings(kind, Subject::Card(card), &[(side, self.rules.card(card).ops)]);
        }
    }

    /// Queues the triggers that fire when `area` is scored. `net` is the VP scored, positive for the US.
    #[inline(always)]
    pub(super) fn scoring_happens(&mut self, area: CountrySet, net: i32) {
        if self.rules.lasting.has_waiting_triggers {
            self.queue_firings(Kind::Scoring, Subject::Area(area), &for_and_against_us(net));
        }
    }

    /// Translates `game_event` into a side, a kind, a subject and an amount, and queues the triggers that match.
    #[cold]
    #[inline(never)]
    pub(super) fn queue_firings_for(&mut self, game_event: GameEvent) {
        let (state, nothing) = (&*self.state, Subject::Nothing);
        let (side, kind, subject, amount) = match game_event {
            GameEvent::TurnEnds => return self.happens_to_both(Kind::TurnEnd),
            GameEvent::Reshuffle => return self.happens_to_both(Kind::Reshuffle),
            GameEvent::Discarded(side, card) => {
                return self.happens_to_card(side, Kind::Discard, card);
            }
            GameEvent::NoEvent(card) => {
                return self.happens_to_card(state.phasing, Kind::EventFailed, card);
            }
            GameEvent::Influence(side, country, change) => {
                return self.influence_changed(side, country, change);
            }
            GameEvent::Contest(throws) => {
                let margin = throws[Side::Us].total() - throws[Side::Ussr].total();
                return self.queue_firings(Kind::Contest, nothing, &for_and_against_us(margin));
            }
            GameEvent::Coup(side, coup, throw) => {
                let margin = state.coup_margin(coup, throw);
                (side, Kind::CoupResult, Subject::Country(coup.target), margin)
            }
            GameEvent::Realignment(target, throws) => {
                let side = state.ops.side;
                let margin = throws[side].total() - throws[side.foe()].total();
                (side, Kind::Realignment, Subject::Country(target), margin)
            }
            GameEvent::War(side, target, throw, needed) => {
                (side, Kind::War, Subject::Country(target), i32::from(throw.total() >= needed))
            }
            GameEvent::SpaceRoll(side, die, most) => {
                (side, Kind::SpaceAttempt, nothing, i32::from(die <= most))
            }
            GameEvent::TrapRoll(side, die, most) => {
                (side, Kind::EscapeAttempt, nothing, i32::from(die <= most))
            }
            GameEvent::Vp(_, VpSource::FinalScoring) => return,
            GameEvent::Vp(net, _) => {
                let Some(side) = Side::favoured_by(net) else { return };
                (side, Kind::VpGained, nothing, net.abs())
            }
            GameEvent::Space(side) => (side, Kind::SpaceAdvance, nothing, state.space(side) as i32),
            // No side causes DEFCON's improvement between turns, so it fires no trigger.
            GameEvent::Defcon(_) if state.turn_has_ended() && state.round() == 0 => return,
            GameEvent::Defcon(change) => (state.phasing, Kind::DefconChange, nothing, change),
            GameEvent::Counter(side, counter, change) => {
                (side, Kind::CounterChange, Subject::Counter(counter), change)
            }
            GameEvent::Shown(side, _) => (side, Kind::HandShown, nothing, 0),
            GameEvent::China(side) => (side, Kind::ChinaReceived, nothing, 0),
            GameEvent::OpsLapsed(side) => (side, Kind::OpsLapsed, nothing, 0),
            // These do not say enough, so the code that reports them queues their triggers itself.
            GameEvent::TurnBegins
            | GameEvent::Event(..)
            | GameEvent::HeadlineCancelled(_)
            | GameEvent::Begins(_)
            | GameEvent::Ends(_)
            | GameEvent::MilOps(_)
            | GameEvent::Scored(..) => return,
            // These only add detail to others, or come when no trigger can be in force.
            GameEvent::Over(..)
            | GameEvent::Lacks(..)
            | GameEvent::NoVp
            | GameEvent::Triggered(_)
            | GameEvent::TriggerEnds
            | GameEvent::Moved(..)
            | GameEvent::RollChanged(..)
            | GameEvent::DiceShuffled(_)
            | GameEvent::Crisis(_) => return,
        };
        self.happens(side, kind, subject, amount);
    }

    fn influence_changed(&mut self, side: Side, country: Country, change: i32) {
        // Influence placed in the set-up fires none of these triggers.
        if self.state.stage == Stage::TurnStarts {
            return;
        }
        let kind = if change > 0 { Kind::InfluenceGained } else { Kind::InfluenceLost };
        self.happens(side, kind, Subject::Country(country), change.abs());
        let board = &self.state.board;
        let (lead, stability) = (board.lead(side, country) - change, board.stability(country));
        self.control_may_have_changed(side.foe(), country, -lead >= stability);
        self.control_may_have_changed(side, country, lead >= stability);
    }

    pub(super) fn control_may_have_changed(&mut self, side: Side, country: Country, had: bool) {
        if had != self.state.board.control(side).contains(country) {
            let kind = if had { Kind::ControlLost } else { Kind::ControlGained };
            self.happens(side, kind, Subject::Country(country), 0);
        }
    }

    /// Triggers go off in the order in which they are written, each for the `sides` in turn, with their amounts.
    #[cold]
    #[inline(never)]
    fn queue_firings(&mut self, kind: Kind, subject: Subject, sides: &[(Side, i32)]) {
        let rules = self.rules;
        let mut firings = arrayvec::ArrayVec::<_, 256>::new();
        for &(side, amount) in sides {
            let triggers = self.state.triggers_after(rules, side, kind);
            let triggers = triggers.filter(|one| self.state.trigger_is_about(rules, one, subject));
            firings.extend(triggers.iter().map(|one| (one, side, amount)));
        }
        firings.sort_unstable_by_key(|&(one, side, _)| (one.index() / 2, side == Side::Us, one));
        for (one, side, amount) in firings {
            let Ok(amount) = i8::try_from(amount) else { return self.give_up(Overflow::Amount) };
            for _ in 0..self.state.in_force.get(one) {
                if !self.state.stack.enqueue(Firing::new(rules, one, side, subject, amount)) {
                    return self.give_up(Overflow::Stack);
                }
            }
        }
    }

    /// Carries out a trigger that has waited, unless it has ended since.
    #[cold]
    pub(super) fn fire_trigger(&mut self, firing: Firing) {
        let (one, side) = (firing.trigger, firing.side());
        let lasting = self.rules.lasting.get(one);
        let (Effect::Trigger(effects), 1..) = (&lasting.effect, self.state.in_force.get(one))
        else {
            return;
        };
        // Outside the action rounds, the trigger's side becomes phasing. It then loses if DEFCON reaches 1, and where
        // it may place influence is worked out from the present board.
        let is_between_rounds = match lasting.trigger {
            Some(Trigger::After(Kind::TurnStart | Kind::TurnEnd)) => true,
            Some(Trigger::After(Kind::Deal)) => self.state.round() == 0,
            _ => false,
        };
        if is_between_rounds {
            self.begin_phasing(side);
        }
        self.push(Frame::Firing(firing));
        self.push(Frame::Script(*effects, Roles { actor: one.actor(), player: side }));
        // Each copy of the trigger waits by itself, and using one up ends them all.
        if !self.state.stack.frames().contains(&Frame::Waiting(firing)) {
            self.use_up(InForceSet::only(one));
        }
        self.tell(GameEvent::Triggered(lasting.card));
    }
}

/// Turns an amount that is positive for the US into one amount for each side, positive in that side's favour.
fn for_and_against_us(amount: i32) -> [(Side, i32); 2] {
    [(Side::Ussr, -amount), (Side::Us, amount)]
}
