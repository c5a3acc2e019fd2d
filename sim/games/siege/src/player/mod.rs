//! The players. `standard` gives each legal answer a value by rules of thumb, and takes the best.

mod actions;
mod cards;
mod conflicts_and_coups;
mod evaluator;

use brink_kernel::{Policy, Stream, Uniform};

use self::evaluator::Evaluator;
use crate::choice::{Answer, Choices, Question, Roll};
use crate::conflict::{Conflict, Faction, Front};
use crate::pack::Effect;
use crate::rules::Rules;
use crate::side::Side;
use crate::state::Decision;
use crate::view::View;

/// Random noise below this is added to each value, so that ties are not broken by the order of the legal answers.
const NOISE: usize = 8;

/// One of the shipped players.
#[derive(Clone, Copy, Debug)]
pub struct Player {
    is_random: bool,
}

impl Player {
    /// Every shipped player, with the name that a study uses for it.
    pub const ALL: [(&str, Player); 2] =
        [("random", Player { is_random: true }), ("standard", Player { is_random: false })];
}

impl Policy<Rules> for Player {
    fn choose(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Answer {
        let (Decision::Ask(side, question), false) = (view.decision(), self.is_random) else {
            return Policy::<Rules>::choose(&mut Uniform, view, legal, stream);
        };
        let evaluator = Evaluator::new(view, side);
        match question {
            Question::Act => evaluator.best_action(legal, stream),
            _ => best(legal, stream, |answer| evaluator.answer(question, answer)),
        }
    }
}

fn best(answers: &[Answer], stream: &mut Stream, worth: impl Fn(Answer) -> i32) -> Answer {
    let noisy = |&answer: &Answer| worth(answer) + stream.below(NOISE) as i32;
    answers.iter().copied().max_by_key(noisy).unwrap_or(Answer::Pass)
}

impl Evaluator<'_> {
    /// The value of an answer. It is comparable only with those of other answers to the same question.
    fn answer(&self, question: Question, answer: Answer) -> i32 {
        let Evaluator { rules, board, side, .. } = *self;
        match (question, answer) {
            (Question::Offer(at), _) => match *rules.deck.effect(at) {
                Effect::Offer { cost, accepted, .. } if answer == Answer::Yes => {
                    self.script(accepted) + self.prestige(side, -i32::from(cost))
                }
                Effect::Offer { refused, .. } => self.script(refused),
                _ => 0,
            },
            (Question::Action, Answer::Pass) => self.pp(board.income(rules, side, None)),
            // Passing outscores the noise, so a move with no value is never picked by chance.
            (_, Answer::Pass) => NOISE as i32,
            (Question::Discard, Answer::Card(card)) => -self.keeping(card),
            (Question::Era, _) => self.adding_reality(),
            (Question::Mulligan, _) => self.mulligan(),
            (Question::Reserve, Answer::Card(card)) => self.reserving(card),
            (Question::Keep(card), _) => self.keeping(card),
            (Question::Replace, Answer::Card(card)) => {
                self.playing(card) - board.played[side].action.map_or(0, |old| self.playing(old))
            }
            (_, Answer::Card(card)) => self.playing(card),
            (Question::Swap(_), Answer::Side(other)) => self.swapping(other),
            (Question::Exploit, _) => {
                self.attempting(1) - self.attempting(0) + self.prestige(side, -1)
            }
            (Question::Reroll(Roll::Coup(nation), total), _) => {
                self.rerolling_coup(nation, total.into()) + self.prestige(side, -1)
            }
            (Question::Reroll(..), _) => self.attempting(0) + self.prestige(side, -1),
            (Question::Pick(at, _), Answer::Area(area)) => match *rules.deck.effect(at) {
                Effect::Among { area_effect, .. } => self.area_effect(area_effect, area),
                _ => 0,
            },
            (Question::Step(nation, pole, left), Answer::Box(to)) => {
                self.place(nation, self.walk(side, nation, to, pole, i32::from(left) - 1))
            }
            (Question::Support(..), Answer::Commit(front, faction)) => {
                self.committing(front, faction, 1)
            }
            (Question::Attrition(_), Answer::Commit(front, faction)) => {
                self.committing(front, faction, -1)
            }
            (Question::Option(at), Answer::Number(nth)) => match rules.deck.effect(at) {
                Effect::Choose(options) => self.script(options[usize::from(nth)]),
                _ => 0,
            },
            (Question::Declare, Answer::Region(region)) => self.best_coup(region),
            (Question::Deploy, Answer::Region(region)) => self.posting(region),
            (Question::Buy, _) => self.buying(),
            (Question::React(nation), _) => self.joining(nation),
            (Question::Backing(nation), Answer::Number(backers)) => self.backing(nation, backers),
            _ => 0,
        }
    }

    /// The net value of swapping places with `other`. Going later is a gain only in the game's last round.
    fn swapping(&self, other: Side) -> i32 {
        let place = |side: Side| self.board.order.iter().position(|&one| one == side);
        let gain = if self.rounds_left == 0 && place(other) > place(self.side) {
            self.pp(1)
        } else {
            -self.pp(1).abs()
        };
        gain + self.prestige(self.side, -1) + self.mr(self.side, -1)
    }

    fn committing(&self, front: Front, faction: Faction, count: i8) -> i32 {
        let Some(&before) = self.board.conflict(front) else { return 0 };
        let mut mr = before.mr;
        mr[faction as usize][self.side] =
            mr[faction as usize][self.side].saturating_add_signed(count);
        self.conflict(&Conflict { mr, ..before }) - self.conflict(&before)
    }
}
