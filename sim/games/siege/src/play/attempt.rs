//! A round of the Political Phase, up to the end of its Strategy Cards Play.

use brink_kernel::Observer;

use crate::pack::{Card, CardSet, Until};
use crate::{BySide, Engine, Fate, GameEvent, Question, Roll, Rules, Side, Step, Task};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn begin_round(&mut self) {
        self.state.board.round += 1;
        self.tell(GameEvent::RoundBegins);
        self.then([
            Task::DoEach(Step::Choose),
            Task::Reveal,
            Task::AskEach(Question::Replace),
            Task::AskEach(Question::Swap(self.rules.swaps)),
            Task::LayDown,
            Task::DoEach(Step::AllEvents),
            Task::BeginAttempts,
            Task::DoEach(Step::Attempt),
            Task::EndAttempts,
            Task::DoEach(Step::Impulse),
            Task::EndActions,
            Task::EndRound,
        ]);
    }

    pub(super) fn reveal(&mut self) {
        self.state.board.played = std::mem::take(&mut self.state.sealed);
        self.tell(GameEvent::Revealed);
    }

    pub(super) fn lay_down(&mut self) {
        for played in self.state.board.played.0 {
            self.put_on_table(played.cards());
        }
    }

    pub(super) fn activate_next_event(&mut self, side: Side) {
        let events = &mut self.state.board.played[side].events;
        let Some(card) = events.iter_mut().find_map(Option::take) else { return };
        self.then([Task::Do(side, Step::Events)]);
        self.activate(card);
    }

    pub(super) fn play_overdue(&mut self, side: Side, card: Card) {
        self.put_on_table(CardSet::only(card));
        self.ask(side, Question::Overdue);
        self.activate(card);
    }

    /// Performs an Event if its conditions still hold. An earlier Event may have made them false.
    fn activate(&mut self, card: Card) {
        if self.rules.deck.card(card).needs.holds(&self.state.board) {
            self.perform(card, Fate::Event);
        } else {
            self.come_to_nothing(card, Fate::NotAttempted);
        }
    }

    pub(super) fn give_pp(&mut self) {
        let board = &self.state.board;
        self.state.board.pp =
            BySide::from_fn(|side| board.income(self.rules, side, board.played[side].action) as u8);
        (self.state.board.pp_due, self.state.board.impulses) = (BySide::default(), Some(0));
        self.tell(GameEvent::Paid);
    }

    pub(super) fn attempt(&mut self, side: Side) {
        let board = &mut self.state.board;
        let Some(card) = board.played[side].action else { return };
        if board.is_total_war || !board.can_attempt(self.rules, card) {
            return self.come_to_nothing(card, Fate::NotAttempted);
        }
        board.attempted.insert(card);
        // The modifier uses the side's sector of the Prestige track from before it spends any on this attempt.
        self.state.modifier = board.attempt_modifier(self.rules, card);
        self.then([Task::Ask(side, Question::Exploit), Task::Roll(side, Roll::Attempt)]);
    }

    /// Handles the die just rolled for an attempt or a coup. A failed attempt may be re-rolled, and so may any coup.
    pub(super) fn rolled(&mut self, side: Side, roll: Roll, face: u8) {
        self.tell(GameEvent::Rolled(side, roll, face, self.state.modifier));
        let total = (i32::from(face) + self.state.modifier).clamp(-99, 99);
        let action = self.state.board.played[side].action.filter(|_| roll == Roll::Attempt);
        match action.filter(|&card| total >= self.rules.deck.card(card).difficulty) {
            Some(card) => self.perform(card, Fate::Performed),
            None => self.ask(side, Question::Reroll(roll, total as i8)),
        }
    }

    pub(super) fn reroll_or_accept(&mut self, side: Side, roll: Roll, total: i8, rerolls: bool) {
        if rerolls {
            self.state.board.rerolls[side][self.rules.reroll_box(roll != Roll::Attempt)] += 1;
            self.add_prestige(side, -1);
            self.then([Task::Roll(side, roll)]);
        } else if let Roll::Coup(nation) = roll {
            self.resolve_coup(nation, total.into());
        } else if let Some(card) = self.state.board.played[side].action {
            self.come_to_nothing(card, Fate::Failed);
        }
    }

    fn perform(&mut self, card: Card, fate: Fate) {
        let (info, board) = (self.rules.deck.card(card), &mut self.state.board);
        board.performed_twice.set(card, board.performed.contains(card));
        board.performed.insert(card);
        board.standing_by.set(card, !info.stand_by.is_empty());
        self.tell(GameEvent::Fate(card, fate));
        self.then([Task::Effects(info.side, info.effects), Task::Launch(card), Task::File(card)]);
    }

    fn come_to_nothing(&mut self, card: Card, fate: Fate) {
        self.tell(GameEvent::Fate(card, fate));
        self.then([Task::File(card)]);
    }

    pub(super) fn end_attempts(&mut self) {
        self.state.board.played = BySide::default();
        if !self.state.board.is_total_war || self.rules.readings.total_war_has_coups {
            self.then([Task::AskEach(Question::Declare)]);
        }
    }

    pub(super) fn end_round(&mut self) {
        self.end_modifiers(|_, until| until == Until::Round);
        let (rules, board) = (self.rules, &self.state.board);
        if !board.is_total_war && board.round < rules.rounds {
            self.then([Task::BeginRound]);
        } else if !board.is_total_war || rules.readings.total_war_has_stand_by {
            self.then([Task::DoEach(Step::StandBy), Task::Cleanup]);
        } else {
            self.then([Task::Cleanup]);
        }
    }

    pub(super) fn resolve_next_stand_by(&mut self, side: Side) {
        let deck = &self.rules.deck;
        let Some(card) = (self.state.board.standing_by & deck.of[side]).first() else { return };
        self.state.board.standing_by.remove(card);
        self.tell(GameEvent::StandBy(card));
        self.then([Task::File(card), Task::Do(side, Step::StandBy)]);
        self.carry_out(side, deck.card(card).stand_by);
    }
}
