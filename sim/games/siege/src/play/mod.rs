//! Playing on from one decision to the next. Each phase of the turn has a file.

mod actions;
mod attempt;
mod cards;
mod cleanup;
mod coup;
mod effects;
mod fight;
mod order;
mod tracks;

use brink_kernel::Observer;

#[cfg(test)]
pub(crate) use self::order::shifted;
use crate::choice::{Answer, Choices, Question, Roll};
use crate::game_event::{GameEvent, News};
use crate::rules::Rules;
use crate::side::Side;
use crate::state::{Decision, State, Step, Task};

pub(crate) struct Engine<'a, O> {
    pub(crate) rules: &'a Rules,
    pub(crate) state: &'a mut State,
    pub(crate) observer: &'a mut O,
}

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Takes a legal answer to the pending decision, and plays on to the next.
    pub(crate) fn apply(&mut self, answer: Answer) {
        match (self.state.decision, answer) {
            (Decision::Ask(side, question), _) => self.answer(side, question, answer),
            (Decision::Draw(side), Answer::Card(card)) => self.draw(side, card),
            (Decision::Roll(side, Roll::Fight(front)), Answer::Number(face)) => {
                self.fight(side, front, face)
            }
            (Decision::Roll(side, roll), Answer::Number(face)) => self.rolled(side, roll, face),
            (Decision::Begin, _) => {}
            _ => return,
        }
        self.advance();
    }

    /// Works through the agenda until something must be decided.
    pub(crate) fn advance(&mut self) {
        while let Some(task) = self.state.agenda.pop() {
            if let Some(decision) = self.work(task) {
                self.state.decision = decision;
                return;
            }
        }
    }

    fn work(&mut self, task: Task) -> Option<Decision> {
        let order = self.state.board.order;
        match task {
            Task::Ask(side, question) => return self.ask(side, question),
            Task::Roll(side, roll) => return Some(Decision::Roll(side, roll)),
            Task::Do(side, Step::Deal) => return self.deal(side),
            Task::Count => return self.count(),
            Task::AskEach(question) => self.then(order.map(|side| Task::Ask(side, question))),
            Task::DoEach(step) => self.then(order.map(|side| Task::Do(side, step))),
            Task::Do(side, Step::Choose) => {
                self.then(
                    [Question::Action, Question::Event(0), Question::Event(1)]
                        .map(|of| Task::Ask(side, of)),
                );
            }
            Task::Do(side, Step::Events) => self.activate_next_event(side),
            Task::Do(side, Step::Attempt) => self.attempt(side),
            Task::Do(side, Step::Impulse) => self.begin_impulse(side),
            Task::Do(side, Step::StandBy) => self.resolve_next_stand_by(side),
            Task::Do(side, Step::Attrition) => self.attrition(side),
            Task::Effects(side, script) => self.next_effect(side, script),
            Task::Reach(side, at) => self.reach_next(side, at),
            Task::Launch(card) => self.launch(card),
            Task::File(card) => self.file(card),
            Task::Drift(side, card, from) => self.drift(side, card, from),
            Task::BeginTurn => self.begin_turn(),
            Task::Shuffle => self.shuffle(),
            Task::BeginRound => self.begin_round(),
            Task::Reveal => self.reveal(),
            Task::LayDown => self.lay_down(),
            Task::BeginAttempts => self.give_pp(),
            Task::EndAttempts => self.end_attempts(),
            Task::EndActions => self.end_actions(),
            Task::EndRound => self.end_round(),
            Task::Cleanup => self.cleanup(),
            Task::Produce => self.produce(),
        }
        None
    }

    fn ask(&mut self, side: Side, question: Question) -> Option<Decision> {
        let mut legal = Choices::default();
        self.state.list(self.rules, side, question, &mut legal);
        match legal.0[..] {
            [] => {}
            [only] => self.answer(side, question, only),
            _ => return Some(Decision::Ask(side, question)),
        }
        None
    }

    fn answer(&mut self, side: Side, question: Question, answer: Answer) {
        self.tell(News::Answered(side, question, answer));
        let is_yes = answer == Answer::Yes;
        match (question, answer) {
            (Question::Exploit, _) => self.exploit(side, is_yes),
            (Question::Reroll(roll, total), _) => self.reroll_or_accept(side, roll, total, is_yes),
            (Question::Keep(card), _) => self.keep_or_discard(card, is_yes),
            (Question::Offer(at), _) => self.answer_offer(side, at, is_yes),
            (_, Answer::Pass) => {}
            (Question::Discard, Answer::Card(card)) => self.discard(side, card),
            (Question::Era, _) => self.add_reality(side),
            (Question::Mulligan, _) => self.mulligan(side),
            (Question::Reserve, Answer::Card(card)) => self.reserve(side, card),
            (Question::Action, Answer::Card(card)) => self.state.sealed[side].action = Some(card),
            (Question::Event(slot), Answer::Card(card)) => {
                self.state.sealed[side].events[usize::from(slot)] = Some(card)
            }
            (Question::Replace, Answer::Card(card)) => {
                self.state.board.played[side].action = Some(card)
            }
            (Question::Swap(chances), Answer::Side(other)) => self.swap(side, other, chances),
            (Question::Pick(at, left), Answer::Area(area)) => self.pick(side, at, left, area),
            (Question::Step(nation, pole, left), Answer::Box(to)) => {
                self.set_regime(nation, Some(to));
                self.shift(side, nation, pole, i32::from(left) - 1);
            }
            (Question::Support(left, _), Answer::Commit(front, faction)) => {
                self.support(side, left, front, faction)
            }
            (Question::Option(at), Answer::Number(nth)) => self.take_option(side, at, nth),
            (Question::Declare, Answer::Region(region)) => self.declare_coup(side, region),
            (Question::Buy, _) => self.buy_pp(side),
            (Question::Act, _) => self.act(side, answer),
            (Question::React(nation), _) => {
                self.then([Task::Ask(side, question)]);
                self.react(side, nation);
            }
            (Question::NextCoup, Answer::Area(nation)) => self.begin_resolving(side, nation),
            (Question::Backing(nation), Answer::Number(backers)) => {
                self.back(side, nation, backers)
            }
            (Question::Deploy, Answer::Region(region)) => {
                self.then([Task::Ask(side, question)]);
                self.deploy(side, region);
            }
            (Question::NextFight, Answer::Fight(front)) => {
                self.then([Task::Roll(side, Roll::Fight(front)), Task::Ask(side, question)]);
            }
            (Question::Attrition(_), Answer::Commit(front, faction)) => {
                self.withdraw(side, front, faction)
            }
            (Question::Overdue, Answer::Card(card)) => self.play_overdue(side, card),
            _ => unreachable!("{answer:?} is never offered for {question:?}"),
        }
    }

    /// Puts `tasks` before all that waits, to be done in the order given.
    fn then(&mut self, tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>) {
        self.state.agenda.extend(tasks.into_iter().rev());
    }

    fn tell(&mut self, news: News) {
        self.observer.saw(self.rules, self.state, GameEvent(news));
    }
}
