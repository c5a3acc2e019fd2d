//! The engine, which advances a game from one decision to the next. Each phase of the turn has a file.

mod actions;
mod attempt;
mod cards;
mod cleanup;
mod coup;
mod effects;
mod fight;
pub(crate) mod order;
mod tracks;

use brink_kernel::Observer;

use crate::pack::{Effect, Modifier, Script};
use crate::{Answer, Choices, Decision, GameEvent, Question, Roll, Rules, Side, State, Step, Task};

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
            (Decision::Roll(side, roll), Answer::Number(face)) => match roll {
                Roll::Fight(front) => self.fight(side, front, face),
                Roll::Attempt | Roll::Coup(_) => self.rolled(side, roll, face),
            },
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
        // A turn's last task ends the game or begins the next, so only a player's look-ahead runs out of tasks.
        self.state.decision = Decision::Begin;
    }

    fn work(&mut self, task: Task) -> Option<Decision> {
        let order = self.state.board.order;
        match task {
            Task::Ask(side, question) => return self.put_question(side, question),
            Task::Roll(side, roll) => return Some(Decision::Roll(side, roll)),
            Task::Do(side, Step::Deal) => return self.deal(side),
            Task::Count => return self.count(),
            Task::AskEach(question) => self.then(order.map(|side| Task::Ask(side, question))),
            Task::DoEach(step) => self.then(order.map(|side| Task::Do(side, step))),
            Task::Do(side, Step::Choose) => {
                let questions = [Question::Action, Question::Event(0), Question::Event(1)];
                self.then(questions.map(|question| Task::Ask(side, question)));
            }
            Task::Do(side, Step::AllEvents) => {
                self.then([Task::Continue(side, Modifier::default()), Task::Do(side, Step::Events)])
            }
            Task::Continue(side, from) => self.continue_events(side, from),
            Task::Do(side, Step::Events) => self.activate_next_event(side),
            Task::Do(side, Step::Attempt) => self.attempt(side),
            Task::Do(side, Step::Impulse) => self.begin_impulse(side),
            Task::Do(side, Step::StandBy) => self.resolve_next_stand_by(side),
            Task::Do(side, Step::Attrition) => self.attrition(side),
            Task::Effects(side, script) => self.next_effect(side, script),
            Task::Each(side, at) => self.reach_next(side, at),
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

    /// A question with no legal answer is skipped, and one with a single answer answers itself.
    fn put_question(&mut self, side: Side, question: Question) -> Option<Decision> {
        let mut legal = Choices::default();
        self.state.list(self.rules, side, question, &mut legal);
        match legal[..] {
            [] => {}
            [only] => self.answer(side, question, only),
            _ => return Some(Decision::Ask(side, question)),
        }
        None
    }

    fn answer(&mut self, side: Side, question: Question, answer: Answer) {
        self.tell(GameEvent::Answered(side, question, answer));
        let (is_yes, State { board, sealed, .. }) = (answer == Answer::Yes, &mut *self.state);
        match (question, answer) {
            (Question::Reroll(roll, total), _) => self.reroll_or_accept(side, roll, total, is_yes),
            (Question::Keep(card), _) => self.keep_or_discard(card, is_yes),
            (Question::Offer(at), _) => self.answer_offer(side, at, is_yes),
            (_, Answer::Pass) => {}
            (Question::Exploit, _) => {
                self.state.modifier += 1;
                self.add_prestige(side, -1);
            }
            (Question::Discard, Answer::Card(card)) => self.discard(side, card),
            (Question::Era, _) => board.has_reality[side] = true,
            (Question::Mulligan, _) => self.mulligan(side),
            (Question::Reserve, Answer::Card(card)) => self.reserve(side, card),
            (Question::Action, Answer::Card(card)) => sealed[side].action = Some(card),
            (Question::Event(slot), Answer::Card(card)) => {
                sealed[side].events[usize::from(slot)] = Some(card)
            }
            (Question::Replace, Answer::Card(card)) => board.played[side].action = Some(card),
            (Question::Swap(chances), Answer::Side(other)) => self.swap(side, other, chances),
            (Question::Pick(at, left), Answer::Area(area)) => self.pick(side, at, left, area),
            (Question::Step(nation, pole, left), Answer::Box(to)) => {
                self.set_regime(nation, Some(to));
                self.shift(side, nation, pole, i32::from(left) - 1);
            }
            (Question::Support(left, _), Answer::Commit(front, faction)) => {
                self.support(side, left, front, faction)
            }
            (Question::Option(at), Answer::Number(nth)) => {
                let Effect::Choose(options) = self.rules.deck.effect(at) else { return };
                self.carry_out(side, options[usize::from(nth)]);
            }
            (Question::Declare, Answer::Region(region)) => self.declare_coup(side, region),
            (Question::Buy, _) => self.buy_pp(side),
            (Question::Act, _) => self.act(side, answer),
            (Question::React(nation), _) => {
                self.ask(side, question);
                self.react(side, nation);
            }
            (Question::NextCoup, Answer::Area(nation)) => self.begin_resolving(side, nation),
            (Question::Backing(nation), Answer::Number(count)) => self.back(side, nation, count),
            (Question::Deploy, Answer::Region(region)) => {
                self.ask(side, question);
                self.deploy(side, region);
            }
            (Question::NextFight, Answer::Fight(front)) => {
                self.then([Task::Roll(side, Roll::Fight(front)), Task::Ask(side, question)]);
            }
            (Question::Attrition(_), Answer::Commit(war, from)) => self.withdraw(side, war, from),
            (Question::Overdue, Answer::Card(card)) => self.play_overdue(side, card),
            _ => unreachable!("{answer:?} is never offered for {question:?}"),
        }
    }

    /// Schedules `tasks` to run next, in the order given, ahead of everything already on the agenda.
    fn then(&mut self, tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>) {
        self.state.agenda.extend(tasks.into_iter().rev());
    }

    fn ask(&mut self, side: Side, question: Question) {
        self.state.agenda.push(Task::Ask(side, question));
    }

    fn carry_out(&mut self, actor: Side, script: Script) {
        self.state.agenda.push(Task::Effects(actor, script));
    }

    fn tell(&mut self, event: GameEvent) {
        self.observer.saw(self.rules, self.state, event);
    }
}
