//! The engine, which advances a game from one decision to the next. Each part of the rules has a file.

mod aggression;
mod cards;
mod countries;
mod coups_and_wars;
mod dice;
mod effects;
mod money;
mod research;
mod spies;
mod tracks;
mod turn_end;
mod weapons;

use brink_kernel::Observer;
use brink_superpowers::Side;

use crate::pack::{Context, Effect, Piece, Script};
use crate::{
    Answer, Choices, Decision, Field, GameEvent, Origin, Question, Roll, Rules, State, Task,
};

pub(crate) struct Engine<'a, O> {
    pub(crate) rules: &'a Rules,
    pub(crate) state: &'a mut State,
    pub(crate) observer: &'a mut O,
}

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Takes a legal answer to the pending decision, and plays on to the next.
    pub(crate) fn apply(&mut self, answer: Answer) {
        match (self.state.decision, answer) {
            (Decision::Over(_), _) => return,
            (Decision::Ask(side, question), _) => self.answer(side, question, answer),
            (Decision::Draw, Answer::Card(card)) => self.reveal(card),
            (Decision::Die(die), Answer::Number(face)) => self.record_die(die, face),
            _ => {}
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
        match task {
            Task::Ask(side, question) => {
                let mut answers = Choices::default();
                self.state.list(self.rules, side, question, &mut answers);
                match answers[..] {
                    [] => {}
                    [only] => self.answer(side, question, only),
                    _ => return Some(Decision::Ask(side, question)),
                }
            }
            Task::Draw => return Some(Decision::Draw),
            Task::Die(die) => return Some(Decision::Die(die)),
            Task::TurnEnd(step) => return self.end_turn(step).map(Decision::Over),
            Task::Throw(side, roll, dice) => self.throw(side, roll, dice),
            Task::Read => self.read(),
            Task::Effects(context, script) => self.next_effect(context, script),
            Task::Each(context, at) => self.next_of_each(context, at),
            Task::Adjust(at, piece, side, count) => self.adjust(at, piece, side, count.into()),
            Task::Settle => self.settle(),
            Task::Coups => self.next_coup(),
            Task::Wars(from) => self.next_war(from),
            Task::Resolve(side, attack, high, low) => self.resolve(side, attack, high, low),
            Task::Win(side, country) => self.win(side, country),
            Task::BeginTurn => self.begin_turn(),
            Task::NextCard => self.next_card(),
            Task::SpiesAfter(side) => self.offer_spies(side),
            Task::File => self.file(),
            Task::Reform => self.reform(),
            Task::Lapse(side) => self.lapse(side),
        }
        None
    }

    fn answer(&mut self, side: Side, question: Question, answer: Answer) {
        self.tell(GameEvent::Answered(side, question, answer));
        let yes = answer == Answer::Yes;
        match (question, answer) {
            (Question::Convert(country), _) => self.influence(side, country, yes),
            (Question::Occupy(country, face), _) => self.finish_coup(country, face, yes),
            (Question::Navy(attack, high, low), _) => self.use_navy(side, attack, high, low, yes),
            (Question::Pressure(country), _) => self.pressure(side, country, yes),
            (Question::Retire(weapon), _) => self.retire(side.foe(), weapon, yes),
            (_, Answer::Weapon(cancelled)) => self.change_weapons(side.foe(), cancelled, -1),
            (Question::Cancel(weapon), _) => self.change_weapons(side, weapon, 1),
            (Question::FollowUp, Answer::Pass) => self.end_follow_ups(side),
            (_, Answer::Pass) => {}
            (Question::Borrow, _) => self.borrow(),
            (_, Answer::Bonus(bonus)) => {
                self.ask(side, question);
                self.use_bonus(bonus);
            }
            (_, Answer::Repress) => {
                self.ask(side, question);
                self.repress();
            }
            (_, Answer::Mission(from, mission, target)) => {
                if let Question::Spies(left) = question {
                    self.exhaust_spy(side, from, left);
                }
                self.roll(side, Roll::Mission(mission, target), 1 + u8::from(from == target));
            }
            (_, Answer::Act(action)) => self.act(side, action),
            (Question::Spend, Answer::Do(deed, country)) => self.spend(side, deed, country),
            (_, Answer::Do(deed, country)) => self.follow_up(side, deed, country),
            (_, Answer::Reroll(die, means)) => self.reroll(side, die, means),
            (Question::Recall, Answer::Country(country)) => self.recall(side, country),
            (Question::Casualty(war, left), Answer::Country(home)) => {
                self.ask(side, Question::Casualty(war, left - 1));
                self.adjust(home, Piece::Unrest, side, 1);
            }
            (Question::Withdraw(country), _) => self.withdraw(side, country),
            (Question::Attack(right), Answer::Country(at)) => self.attack(side, right, at),
            (Question::Research(field, origin, left), Answer::Tech(tech)) => {
                let row = self.rules.chart.tech(tech).row;
                if origin == Origin::Own {
                    self.offer_research(side, field, origin, left - 1);
                } else if !self.rules.chart.row(row).is_slow {
                    self.offer_research(side, Field::Row(row), origin, left - 1);
                }
                self.research(side, tech);
            }
            (Question::Capture(_), Answer::Country(at)) => {
                self.adjust(at, Piece::Influence, side, 1)
            }
            (Question::Leak(_), Answer::Country(at)) => self.adjust(at, Piece::TechTheft, side, 1),
            (_, Answer::Item(item)) => self.state.board.on_offer[item as usize] = false,
            (Question::Pick(context, at, left), Answer::Country(country)) => {
                self.pick(context, at, left, country)
            }
            (Question::Option(context, at), Answer::Number(nth)) => {
                let Effect::Choose(options) = self.rules.scripts.at(at) else { return };
                self.carry_out(context, options[usize::from(nth)]);
            }
            _ => unreachable!("{question:?} never offers {answer:?}"),
        }
    }

    /// Schedules `tasks` to run next, in the order given, ahead of everything already on the agenda.
    fn then<const N: usize>(&mut self, mut tasks: [Task; N]) {
        tasks.reverse();
        self.state.agenda.extend_from_slice(&tasks);
    }

    fn ask(&mut self, side: Side, question: Question) {
        self.then([Task::Ask(side, question)]);
    }

    fn roll(&mut self, side: Side, roll: Roll, dice: u8) {
        self.then([Task::Throw(side, roll, dice)]);
    }

    fn carry_out(&mut self, context: Context, script: Script) {
        self.then([Task::Effects(context, script)]);
    }

    fn tell(&mut self, event: GameEvent) {
        self.observer.saw(self.rules, self.state, event);
    }
}
