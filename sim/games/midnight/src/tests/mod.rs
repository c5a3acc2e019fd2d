//! Cases written from the rulebook. Each sets up part of a game, and answers its decisions in words.
//!
//! A case that needs a component takes the stand-in's, or says what it needs as a house rule.

mod aggression;
mod countries;
mod coups_and_wars;
mod deck;
mod events;
mod money;
mod odds;
mod packs;
mod spies;
mod superpowers;
mod technology;
mod turn_end;
mod tutorial;
mod victory;
mod weapons;
mod whole_games;

use brink_input::{Diagnostic, Node};
use brink_kernel::harness::Harness;
use brink_kernel::{Game, Member};
use brink_packed::PackedRules;
use brink_superpowers::BySide;
use brink_superpowers::Side::{self, Us, Ussr};

use crate::board::Board;
use crate::choice::{Action, Answer, Question};
use crate::pack::{Card, Country, Piece, Tech, Track, Weapon};
use crate::place::Government::{Authoritarian, Communist, Democratic};
use crate::place::Place;
use crate::play::Engine;
use crate::rules::Rules;
use crate::state::{Decision, Ending, State, Task};

fn rules(changes: &str) -> Result<Rules, Diagnostic> {
    Ok(Rules::with_changes(&Node::parse("rules.toml", changes)?)?.0)
}

struct TestGame {
    rules: Rules,
    state: State,
}

impl std::ops::Deref for TestGame {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.state.board
    }
}

impl std::ops::DerefMut for TestGame {
    fn deref_mut(&mut self) -> &mut Board {
        &mut self.state.board
    }
}

impl Harness for TestGame {
    type Game = Rules;

    const PASSES_BY_ITSELF: bool = true;

    fn game(&self) -> (&Rules, &State) {
        (&self.rules, &self.state)
    }

    fn game_mut(&mut self) -> (&Rules, &mut State) {
        (&self.rules, &mut self.state)
    }

    fn chance_answers(&self) -> Vec<Answer> {
        match self.state.decision {
            Decision::Draw => {
                let cards = self.rules.deck.ids.all::<Card>();
                cards.filter(|card| self.deck[card.index()] > 0).map(Answer::Card).collect()
            }
            Decision::Die(_) => (1..=6).map(Answer::Number).collect(),
            _ => vec![Answer::Pass],
        }
    }

    fn spell(&self, answer: Answer) -> String {
        let Rules { map, deck, chart, mats, .. } = &self.rules;
        let lower = |text: String| text.to_lowercase();
        match answer {
            Answer::Number(face) if matches!(self.state.decision, Decision::Die(_)) => {
                face.to_string()
            }
            Answer::Number(nth) => format!("option {}", nth + 1),
            Answer::Card(card) => deck.ids.id(card).into(),
            Answer::Country(country) => map.ids.id(country).into(),
            Answer::Tech(tech) => chart.ids.id(tech).into(),
            Answer::Weapon(weapon) => format!("cancel {}", weapon.id()),
            Answer::Item(item) => item.id().into(),
            Answer::Bonus(bonus) => mats.president.ids.id(bonus).into(),
            Answer::Act(Action::Place(mix)) => format!("{mix:?}"),
            Answer::Act(Action::Research) => "Research".into(),
            Answer::Act(Action::Fund(tech)) => format!("fund {}", chart.ids.id(tech)),
            Answer::Act(Action::Build(weapon)) => format!("build {}", weapon.id()),
            Answer::Act(Action::SendArmy(at)) => format!("army {}", map.ids.id(at)),
            Answer::Act(Action::Aggression(None)) => "aggression".into(),
            Answer::Act(Action::Aggression(Some(by))) => {
                format!("aggression by {}", mats.president.ids.id(by))
            }
            Answer::Act(Action::Occupy(at)) => format!("occupy {}", map.ids.id(at)),
            Answer::Act(Action::Buy(item)) => format!("buy {}", item.id()),
            Answer::Do(deed, at) => lower(format!("{deed:?} {}", map.ids.id(at))),
            Answer::Mission(from, mission, at) if from == at => {
                lower(format!("{mission:?} {}", map.ids.id(at)))
            }
            Answer::Mission(from, mission, at) => {
                lower(format!("{mission:?} {} from {}", map.ids.id(at), map.ids.id(from)))
            }
            Answer::Reroll(die, means) => lower(format!("reroll {} by {means:?}", die + 1)),
            Answer::Pass | Answer::Yes | Answer::Repress => lower(format!("{answer:?}")),
        }
    }
}

impl TestGame {
    /// The map as printed, with level tracks, no technology and no cards. Each side has five markers.
    fn new(changes: &str) -> TestGame {
        let mut table = TestGame::set_up(changes);
        table.state.board = Board::new(&table.rules, 1);
        (table.markers, table.debt, table.oil_price) = (BySide::new(5, 5), 5, 1);
        table
    }

    /// The scenario's set-up, before its first deck is made.
    fn set_up(changes: &str) -> TestGame {
        let rules = rules(changes).unwrap();
        TestGame { state: rules.start(), rules }
    }

    /// Starts on `tasks`, in place of whatever was waiting. A draw follows them.
    fn run(&mut self, tasks: &[Task]) -> &mut TestGame {
        self.state.agenda = [Task::Draw].into_iter().chain(tasks.iter().rev().copied()).collect();
        Engine { rules: &self.rules, state: &mut self.state, observer: &mut () }.advance();
        self
    }

    /// Turns over this card, from a deck that holds another.
    fn draw(&mut self, id: &str) -> &mut TestGame {
        let (card, spare) = (self.card(id), self.card("summit"));
        self.deck[card.index()] += 1;
        self.deck[spare.index()] += 1;
        self.cards_left += 2;
        self.run(&[]).take(Answer::Card(card));
        self
    }

    /// Plays a money card with these answers, up to the next draw.
    #[track_caller]
    fn spend(&mut self, side: Side, answers: &str) -> &mut TestGame {
        self.money(side).say(answers).finish()
    }

    /// Turns over a money card, and goes on to the choice of action.
    fn money(&mut self, side: Side) -> &mut TestGame {
        self.draw(["us-money", "soviet-money"][side as usize]);
        self.pass_until(|table| {
            matches!(table.state.decision, Decision::Ask(_, Question::Act { .. }))
        })
    }

    /// Offers `side` its spies, as a card of its colour does.
    fn spies(&mut self, side: Side) -> &mut TestGame {
        self.run(&[Task::Ask(side, Question::Spies(2))])
    }

    /// Plays this step of the turn's end alone, with these answers.
    #[track_caller]
    fn step(&mut self, step: u8, answers: &str) -> &mut TestGame {
        self.state.is_turn_end = true;
        self.state.agenda = [Task::Draw].into_iter().collect();
        Engine { rules: &self.rules, state: &mut self.state, observer: &mut () }.take_step(step);
        Engine { rules: &self.rules, state: &mut self.state, observer: &mut () }.advance();
        self.say(answers).finish()
    }

    /// Requires that nothing but passes is left before the next draw.
    #[track_caller]
    fn finish(&mut self) -> &mut TestGame {
        self.pass_until(|_| false);
        assert_eq!(self.state.decision, Decision::Draw, "left over: {:?}", self.legal());
        self
    }

    fn country(&self, id: &str) -> Country {
        self.rules.map.ids.find(id).unwrap()
    }

    fn card(&self, id: &str) -> Card {
        self.rules.deck.ids.find(id).unwrap()
    }

    fn tech(&self, id: &str) -> Tech {
        self.rules.chart.ids.find(id).unwrap()
    }

    fn at(&self, id: &str) -> Place {
        *self.place(self.country(id))
    }

    /// Changes a country, with none of the consequences.
    fn set(&mut self, id: &str, change: impl FnOnce(&mut Place)) -> &mut TestGame {
        let (country, mut place) = (self.country(id), self.at(id));
        change(&mut place);
        self.state.board.put(&self.rules, country, place);
        self
    }

    /// Positive for the US.
    fn cubes_in(&mut self, id: &str, influence: i8) -> &mut TestGame {
        self.set(id, |place| place.influence = influence)
    }

    fn post(&mut self, side: Side, id: &str, spies: u8) -> &mut TestGame {
        self.set(id, |place| (place.spies[side], place.ready[side]) = (spies, spies))
    }

    fn learn(&mut self, side: Side, techs: &[&str]) -> &mut TestGame {
        for id in techs {
            let tech = self.tech(id);
            self.techs[side].insert(tech);
        }
        self
    }

    fn knows(&self, side: Side, id: &str) -> bool {
        self.techs[side].contains(self.tech(id))
    }

    fn cubes_on(&self, side: Side, id: &str) -> u8 {
        self.cubes[side][self.tech(id).index()]
    }

    fn lead_by(&mut self, id: &str) -> &mut TestGame {
        self.leader = self.rules.mats.leader_ids.find(id).unwrap();
        self
    }

    fn leader_id(&self) -> &str {
        self.rules.mats.leader_ids.id(self.leader)
    }

    /// Adds unrest, and goes on to any coup.
    fn stir(&mut self, id: &str, unrest: i8) -> &mut TestGame {
        self.run(&[Task::Adjust(self.country(id), Piece::Unrest, Us, unrest), Task::Settle])
    }

    fn track(&self, track: Track, side: Side) -> i32 {
        self.read(&self.rules, track, side)
    }

    fn balance_mut(&mut self, track: Track) -> &mut i16 {
        &mut self.balances[track as usize - Track::Conventional as usize]
    }

    fn in_deck(&self, id: &str) -> u8 {
        self.deck[self.card(id).index()]
    }

    fn waiting(&self, id: &str) -> u8 {
        self.discards[self.card(id).index()]
    }

    /// The progress that each side has made, the US first.
    fn gains(&self) -> [i32; 2] {
        Side::BOTH.map(|side| self.state.counts.progress[side])
    }
}
