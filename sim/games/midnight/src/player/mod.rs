//! The players. `standard` gives each legal answer a value by rules of thumb, and takes the best.

mod dice;
mod effects;
mod money;
mod places;
mod tracks;

use brink_kernel::{Member, Policy, Stream, Uniform};
use brink_superpowers::{BySide, Side};

use self::places::Appraisal;
use crate::board::Board;
use crate::choice::{Answer, Choices, CountryAction, Question};
use crate::game::View;
use crate::pack::{Country, Effect, MAX_COUNTRIES, Piece, Track};
use crate::place::Place;
use crate::rules::Rules;
use crate::state::{Decision, State};

/// The value of one marker (a star, or a hammer and sickle). It sets the scale for all other values.
const MARKER: i32 = 1200;

/// The estimated value of an average money action.
const MONEY: i32 = 180;

/// Random noise below this is added to each value, so that ties are not broken by the order of the legal answers.
const NOISE: u64 = 4;

/// One of the shipped players.
#[derive(Clone, Debug)]
pub struct Player {
    is_random: bool,
    /// A cached evaluation of each country. Few countries change between one decision and the next.
    appraisals: Vec<Appraisal>,
    /// The value of `RecentChanges::changes` when `appraisals` was last updated.
    as_of: Option<usize>,
    /// The cached value of the next reform, keyed by the turn and the number of reforms so far.
    reform: ((u8, u8), i32),
}

impl Player {
    /// The names that a study uses.
    pub const NAMES: [&str; 2] = ["random", "standard"];

    /// The player whose name is at `index` in [`NAMES`](Self::NAMES).
    pub fn new(index: usize) -> Player {
        Player {
            is_random: index == 0,
            appraisals: Vec::new(),
            as_of: None,
            reform: Default::default(),
        }
    }
}

impl Policy<Rules> for Player {
    fn choose(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Answer {
        let View { rules, state } = view;
        let (Decision::Ask(side, question), false) = (state.decision, self.is_random) else {
            return Policy::<Rules>::choose(&mut Uniform, view, legal, stream);
        };
        let prices =
            BySide::from_fn(|owner| side.sign() * owner.sign() * MARKER / rules.progress[owner]);
        let mut evaluator = Evaluator {
            rules,
            state,
            board: &state.board,
            side,
            appraisals: &[],
            prices,
            reform: 0,
        };
        if question != Question::Borrow {
            self.appraisals.resize(MAX_COUNTRIES, Appraisal::default());
            let changed =
                self.as_of.replace(state.trail.changes).and_then(|then| state.trail.since(then));
            for country in rules.scenario.abroad & changed.unwrap_or(rules.scenario.abroad) {
                self.appraisals[country.index()].renew(&evaluator, country);
            }
            evaluator.appraisals = &self.appraisals;
            let stage = (state.board.turn, state.board.reforms);
            if self.reform.0 != stage {
                self.reform = (stage, evaluator.next_reform());
            }
            evaluator.reform = self.reform.1;
        }
        let offers = matches!(question, Question::Act { .. }).then(|| evaluator.offers());
        let worth = |answer: Answer| match (answer, &offers) {
            (Answer::Act(action), Some(offers)) => evaluator.action(action, offers),
            (Answer::Do(country_action, at), _) if question == Question::Spend => {
                evaluator.piece(country_action, at)
            }
            _ => evaluator.answer(question, answer),
        };
        let noisy = |&answer: &Answer| worth(answer) + (stream.word() % NOISE) as i32;
        legal.iter().copied().max_by_key(noisy).unwrap_or(Answer::Pass)
    }
}

/// The standard player's evaluation. Values are from the point of view of `side`, unless a method says otherwise.
#[derive(Clone, Copy)]
struct Evaluator<'a> {
    rules: &'a Rules,
    state: &'a State,
    board: &'a Board,
    side: Side,
    appraisals: &'a [Appraisal],
    /// What a point of each side's progress is worth.
    prices: BySide<i32>,
    /// What the next reform is worth.
    reform: i32,
}

impl Evaluator<'_> {
    /// 1 if `owner` is the evaluating side, and -1 if it is the foe. Multiply by it to switch a value's point of view.
    fn sign(&self, owner: Side) -> i32 {
        self.side.sign() * owner.sign()
    }

    /// The number of turns left after the current one.
    fn turns_left(&self) -> i32 {
        i32::from(self.rules.scenario.last_turn) - i32::from(self.board.turn)
    }

    /// The value of an answer. It is comparable only with those of other answers to the same question.
    fn answer(&self, question: Question, answer: Answer) -> i32 {
        let Evaluator { rules, board, side, .. } = *self;
        let (foe, is_yes) = (side.foe(), answer == Answer::Yes);
        let becomes = |country: Country, after: &dyn Fn(Place) -> Place| {
            self.change(country, after(*board.place(country)))
        };
        match (question, answer) {
            (Question::Convert(at), _) => {
                becomes(at, &|place| place.after_influence(rules, side, is_yes))
            }
            (Question::Occupy(at, face), _) => {
                let after = |place: Place| {
                    Place { is_occupied: place.is_occupied || is_yes, ..place }.after_coup(
                        rules,
                        at,
                        face.into(),
                    )
                };
                becomes(at, &after) - i32::from(is_yes) * MONEY
            }
            (Question::Navy(attack, high, low), _) => {
                self.invasion(foe, attack.target, i32::from(high) - i32::from(is_yes), low.into())
                    + i32::from(is_yes) * self.trouble(side, 1) * rules.aggression.navy_unrest / 6
            }
            (Question::Pressure(at), _) => self.pressure(side, at, is_yes),
            (Question::Cancel(_), Answer::Weapon(other)) => self.weapons(foe, other, -1),
            (Question::Cancel(weapon), _) => self.weapons(side, weapon, 1),
            // Passing outscores the noise, so a move with no value is never picked by chance.
            (_, Answer::Pass) => NOISE as i32,
            (Question::Borrow, _) => self.borrowing(),
            (Question::Retire(weapon), _) => self.weapons(foe, weapon, -1) + 2 * NOISE as i32,
            (Question::Withdraw(at), _) => becomes(at, &|place| Place {
                armies: Default::default(),
                has_french_army: false,
                ..place
            }),
            (Question::Inaugural, Answer::Bonus(bonus)) => self.bonus(bonus) - MONEY / 4,
            (_, Answer::Bonus(bonus)) => {
                self.bonus(bonus) - i32::from(board.cards_left).min(MONEY / 4)
            }
            (Question::Repress, _) => self.trouble(side, 1) - self.reform,
            (_, Answer::Repress) => self.trouble(side, 1),
            (_, Answer::Mission(from, mission, target)) => {
                self.mission(side, mission, target, from == target)
            }
            (_, Answer::Do(CountryAction::Calm, at)) => self.calming(at),
            (_, Answer::Do(CountryAction::Trade, at)) => {
                self.rebuilding(side, at) + 2 * NOISE as i32
            }
            (_, Answer::Reroll(die, means)) => self.rerolling(die, means),
            (Question::Recall, Answer::Country(at)) => -self.posting(at),
            (Question::Casualty(..), Answer::Country(at)) => {
                self.adjustment(at, Piece::Unrest, side, 1)
            }
            (Question::Attack(licence), Answer::Country(at)) => self.attack(side, licence, at),
            (Question::Capture(_), Answer::Country(at)) => {
                self.adjustment(at, Piece::Influence, side, 1)
            }
            (Question::Leak(_), Answer::Country(at)) => {
                i32::from(board.place(at).spies[side]) * MONEY
                    + i32::from(rules.links(at).meets(board.spied[side])) * MONEY / 2
            }
            (_, Answer::Tech(tech)) => self.cube(side, tech),
            (_, Answer::Item(item)) => -self.item(item),
            (Question::Pick(context, at, _), Answer::Country(country)) => {
                match *rules.scripts.at(at) {
                    Effect::Pick { then, .. } => self.script(context.at(country), then),
                    _ => 0,
                }
            }
            (Question::Option(context, at), Answer::Number(nth)) => match rules.scripts.at(at) {
                Effect::Choose(options) => self.script(context, options[usize::from(nth)]),
                _ => 0,
            },
            _ => 0,
        }
    }

    /// The value of a money action's next piece. Influence rolls go last, since an investment or a spy may help.
    fn piece(&self, country_action: CountryAction, country: Country) -> i32 {
        let pieces = self.state.pieces;
        if country_action == CountryAction::Influence && pieces.count() > pieces.rolls {
            -MARKER
        } else {
            self.country_action(country_action, country)
        }
    }

    fn borrowing(&self) -> i32 {
        let entered = &self.rules.mats.debt[usize::from(self.board.debt) - 1];
        let sixths = entered.wasted_on.map_or(6, |least| i32::from(least) - 1);
        MONEY * sixths / 6 + self.shift(Track::Debt, self.side, -1)
    }
}
