//! Carrying out a choice, and playing on to the next decision.
//!
//! Each rule lives once, as a method of [`Engine`]. A method that needs an answer calls `ask` and returns;
//! what is to follow waits on the stack, and when that is empty the turn's [`Stage`](crate::state::Stage)
//! says what comes next.

mod card_moves;
mod cards;
mod draft;
mod ending;
mod events;
mod hands;
mod lasting;
mod rolls;
mod spending;
mod tracks;
mod triggers;
mod turn;
mod wars_and_contests;

use brink_kernel::Observer;

pub(crate) use self::rolls::MAX_FACE;
pub use self::rolls::OpenRoll;
use crate::choice::Choice;
use crate::decision::{Decision, Ending, Roll};
use crate::game_event::GameEvent;
use crate::ops::Ops;
use crate::overflow::Overflow;
use crate::rules::{DrawRule, Rules};
use crate::side::Side;
use crate::stack::Frame;
use crate::state::State;

/// Applies the rules to a state until the next decision, and tells an observer what happens.
pub(crate) struct Engine<'a, O> {
    pub(crate) rules: &'a Rules,
    pub(crate) state: &'a mut State,
    observer: &'a mut O,
    /// A decision is pending or the game is over, so play must stop here.
    waiting: bool,
}

impl State {
    /// Takes `choice`, which must be among the [`choices`](State::choices), and plays on to the next decision.
    #[inline]
    pub fn apply(&mut self, rules: &Rules, choice: Choice, observer: &mut impl Observer<Rules>) {
        // Drawing the hidden cards afresh may leave a side that was asked for a card with none to give. It then passes.
        let has_no_card = || matches!(self.decision, Decision::Card(side, why) if self.cards_for(rules, side, why).is_empty());
        debug_assert!(
            self.choices(rules).contains(choice) || choice == Choice::Pass && has_no_card(),
            "{choice:?} does not answer {:?}",
            self.decision
        );
        let mut play = Engine::new(rules, self, observer);
        play.answer(choice);
        play.run();
    }
}

impl<'a, O: Observer<Rules>> Engine<'a, O> {
    #[inline]
    pub(crate) fn new(rules: &'a Rules, state: &'a mut State, observer: &'a mut O) -> Self {
        Engine { rules, state, observer, waiting: false }
    }

    #[inline]
    fn answer(&mut self, choice: Choice) {
        match (self.state.decision, choice) {
            (decision, Choice::LiftCrisis(country)) => self.lift_crisis(decision, country),
            (Decision::Draw(side, draw), Choice::Draw(card)) => self.drawn(side, draw, card),
            (Decision::Roll(side, roll), Choice::Roll(die)) => self.rolled(side, roll, die),
            (Decision::Headline(side), Choice::Headline(card)) => self.choose_headline(side, card),
            (Decision::Round(side), _) => self.take_round(side, choice),
            (Decision::Borrowed(side, card), _) => self.use_borrowed(side, card, choice),
            (Decision::Ops(side), Choice::Place(country)) => self.place(side, country),
            (Decision::Ops(side), Choice::Coup(target)) => self.declare_coup(side, target),
            (Decision::Ops(side), Choice::Realign(target)) => {
                self.declare_realignment(side, target)
            }
            (
                Decision::Pick(_),
                Choice::Place(country) | Choice::Remove(country) | Choice::Target(country),
            ) => {
                self.pick(country);
            }
            (Decision::Ops(side), Choice::Space(_)) => self.declare_space_attempt(side),
            (Decision::War(side, war), Choice::Target(target)) => {
                self.ask_roll(side, Roll::War(war, target))
            }
            (Decision::Option(_, options), Choice::Option(option)) => {
                self.take_option(options, option)
            }
            (Decision::Card(side, purpose), Choice::Card(card)) => {
                self.card_picked(side, purpose, card)
            }
            (Decision::Card(side, purpose), Choice::Pass) => self.no_card_picked(side, purpose),
            (Decision::Launch(side), Choice::Option(_)) => self.ask_roll(side, Roll::Space),
            (Decision::Statecraft(side), Choice::Option(option)) => {
                self.commit_statecraft(side, Some(option))
            }
            (Decision::Statecraft(side), Choice::Pass) => self.commit_statecraft(side, None),
            (_, Choice::Pass) => {}
            (decision, choice) => unreachable!("{choice:?} does not answer {decision:?}"),
        }
    }

    /// Plays on until a decision is pending.
    #[inline]
    pub(crate) fn run(&mut self) {
        while !self.waiting {
            if self.state.memo.round_trigger_deferred {
                self.trigger_round_if_settled();
            }
            match self.state.stack.pop() {
                None => self.advance(),
                Some(Frame::Script(address, roles)) => self.carry_out(address, roles),
                Some(Frame::Event(card, roles)) => self.fire(card, roles),
                Some(Frame::Ops(side, card)) => {
                    self.begin_ops(Ops::of_card(self.rules, self.state, side, card))
                }
                Some(Frame::PutAway(card, fired)) => self.put_away(card, fired),
                Some(Frame::Draw(side, draw, count)) => self.draw(side, draw, count),
                Some(Frame::Trigger(side, one, times)) => self.set_off(side, one, times),
                Some(Frame::Coup(side)) => self
                    .state
                    .memo
                    .coup
                    .into_iter()
                    .for_each(|coup| self.ask_roll(side, Roll::Coup(coup))),
                Some(Frame::Space(side)) if self.rules.switches.space_roll_is_optional => {
                    self.ask(Decision::Launch(side))
                }
                Some(Frame::Space(side)) => self.ask_roll(side, Roll::Space),
                Some(Frame::Escape(side)) => self.ask_roll(side, Roll::Trap),
                Some(Frame::Waiting(firing)) => self.fire_trigger(firing),
                Some(Frame::Firing(_)) => {}
                Some(Frame::RollTriggers(side)) => self.trigger_on_roll(side),
                Some(Frame::RollResult) => self.close_roll(),
                Some(Frame::TimersRunOut) => self.end_run_out_effects(),
                Some(Frame::ExtraRoundEnds) => self.finish_round(),
                Some(Frame::AfterExtraRound(side, defcons)) => {
                    self.begin_phasing(side);
                    self.state.memo.defcons_reached = defcons;
                }
                Some(Frame::Resume) => {
                    self.rules.resumes_at.into_iter().for_each(|decision| self.ask(decision))
                }
            }
        }
    }

    /// Makes `decision` pending, unless one already is. This stops a later decision from overwriting `Decision::Over`.
    #[inline]
    pub(crate) fn ask(&mut self, decision: Decision) {
        if !self.waiting {
            (self.state.decision, self.waiting) = (decision, true);
        }
    }

    fn finish(&mut self, winner: Option<Side>, ending: Ending) {
        let winner = winner.or(match self.rules.draw_rule {
            DrawRule::Nobody => None,
            DrawRule::Us => Some(Side::Us),
            DrawRule::Ussr => Some(Side::Ussr),
            DrawRule::ChinaCard => self.state.china.map(|china| china.holder),
        });
        if !self.waiting {
            self.ask(Decision::Over(winner, ending));
            self.tell(GameEvent::Over(winner, ending));
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, frame: Frame) {
        if !self.state.stack.push(frame) {
            self.give_up(Overflow::Stack);
        }
    }

    /// Stops a game that cannot go on. It has no result.
    #[cold]
    fn give_up(&mut self, overflow: Overflow) {
        self.state.note_overflow(overflow);
        (self.state.decision, self.waiting) = (Decision::Over(None, Ending::FinalScoring), true);
    }

    #[inline]
    pub(crate) fn tell(&mut self, game_event: GameEvent) {
        self.observer.saw(self.rules, self.state, game_event);
        if self.rules.lasting.has_waiting_triggers {
            self.queue_firings_for(game_event);
        }
    }
}
