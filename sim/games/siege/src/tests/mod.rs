//! Cases written from the rulebook. Each sets up part of a game, and answers its decisions in words.
//!
//! A case that needs a component takes the stand-in's, or says what it needs as a house rule.

mod actions;
mod cards;
mod cleanup;
mod coups;
mod fights;
mod lasting_effects;
mod odds;
mod order;
mod packs;
mod politics;
mod total_war;
mod whole_games;

use brink_input::{Diagnostic, Node};
use brink_kernel::harness::Harness;
use brink_kernel::{Game, Member};
use brink_packed::PackedRules;

use crate::choice::{Answer, Question, Roll};
use crate::conflict::{Conflict, Front};
use crate::pack::{Area, Card, CardSet, Region};
use crate::play::Engine;
use crate::rules::Rules;
use crate::side::Side::{self, Communism as C, Democracy as D, Nazism as N};
use crate::state::{Decision, State, Step, Task};

fn rules(changes: &str) -> Result<Rules, Diagnostic> {
    Ok(Rules::with_changes(&Node::parse("rules.toml", changes)?)?.0)
}

fn name(text: &str) -> Node {
    Node::parse("name", &format!("name = '{text}'")).unwrap().need("name").unwrap().clone()
}

struct TestGame {
    rules: Rules,
    state: State,
}

impl std::ops::Deref for TestGame {
    type Target = crate::board::Board;

    fn deref(&self) -> &Self::Target {
        &self.state.board
    }
}

impl std::ops::DerefMut for TestGame {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.state.board
    }
}

impl Harness for TestGame {
    type Game = Rules;

    const PASSES_BY_ITSELF: bool = false;

    fn game(&self) -> (&Rules, &State) {
        (&self.rules, &self.state)
    }

    fn game_mut(&mut self) -> (&Rules, &mut State) {
        (&self.rules, &mut self.state)
    }

    fn chance_answers(&self) -> Vec<Answer> {
        match self.state.decision {
            Decision::Draw(side) => {
                (self.state.piles & self.rules.deck.of[side]).iter().map(Answer::Card).collect()
            }
            Decision::Roll(..) if !self.is_done() => (1..=6).map(Answer::Number).collect(),
            _ => Vec::new(),
        }
    }

    fn spell(&self, answer: Answer) -> String {
        let Rules { map, deck, track, .. } = &self.rules;
        let front = |front| match front {
            Front::Uprising(nation) => &map.area(nation).id,
            Front::War(card) => &deck.card(card).id,
        };
        match answer {
            Answer::Pass => "pass".into(),
            Answer::Yes => "yes".into(),
            Answer::Train => "train".into(),
            Answer::Number(number) => number.to_string(),
            Answer::Card(card) => deck.card(card).id.clone(),
            Answer::Side(side) => side.id().into(),
            Answer::Area(area) => map.area(area).id.clone(),
            Answer::Box(regime) => track.id(regime).into(),
            Answer::Region(region) => map.region(region).id.clone(),
            Answer::Move(nation, to) => format!("move {} {}", map.area(nation).id, track.id(to)),
            Answer::Claim(deposit) => {
                let (area, kind) = map.deposit(deposit);
                format!("claim {} {}", map.area(area).id, crate::pack::Resources::IDS[kind])
            }
            Answer::Coup(_, nation) => format!("coup {}", map.area(nation).id),
            Answer::Join(nation) => format!("join {}", map.area(nation).id),
            Answer::Commit(of, faction) => format!("commit {} {faction:?}", front(of)),
            Answer::Fight(of) => format!("fight {}", front(of)),
        }
    }
}

impl TestGame {
    /// The set-up in the first round, with no cards anywhere.
    fn new(changes: &str) -> TestGame {
        let mut table = TestGame::dealt(changes);
        (table.state.hands, table.state.piles, table.round) = (CardSet::EMPTY, CardSet::EMPTY, 1);
        table
    }

    /// A new game, at its first draw.
    fn dealt(changes: &str) -> TestGame {
        let rules = rules(changes).unwrap();
        let mut table = TestGame { state: rules.start(), rules };
        table.take(Answer::Pass);
        table
    }

    /// What stands beneath the tasks of a case, to show that they are done.
    fn end(&self) -> (Side, Roll) {
        (D, Roll::Coup(self.area("usa")))
    }

    fn is_done(&self) -> bool {
        self.state.decision == Decision::Roll(self.end().0, self.end().1)
    }

    /// Starts on `tasks`, in place of whatever was waiting.
    fn run(&mut self, tasks: &[Task]) -> &mut TestGame {
        let end = Task::Roll(self.end().0, self.end().1);
        self.state.agenda = [end].into_iter().chain(tasks.iter().rev().copied()).collect();
        Engine { rules: &self.rules, state: &mut self.state, observer: &mut () }.advance();
        self
    }

    /// Passes, or else takes the first answer, until `stop` holds.
    fn until(&mut self, stop: impl Fn(&TestGame) -> bool) -> &mut TestGame {
        while !stop(self) {
            assert!(!self.is_done(), "the tasks ended first");
            self.take(self.answer_spelt("pass").unwrap_or(self.answers()[0]));
        }
        self
    }

    fn finish(&mut self) -> &mut TestGame {
        self.until(TestGame::is_done)
    }

    fn is_asked(&self, side: Side, question: Question) -> bool {
        self.state.decision == Decision::Ask(side, question)
    }

    fn is_putting_away(&self) -> bool {
        matches!(self.state.decision, Decision::Ask(_, Question::Keep(_)))
    }

    fn area(&self, id: &str) -> Area {
        self.rules.map.read_area(&name(id)).unwrap()
    }

    fn region(&self, id: &str) -> Region {
        self.rules.map.all_regions().find(|&region| self.rules.map.region(region).id == id).unwrap()
    }

    fn card(&self, id: &str) -> Card {
        Card::from_index(self.rules.deck.cards().iter().position(|card| card.id == id).unwrap())
    }

    fn cards(&self, ids: &str) -> CardSet {
        ids.split_whitespace().map(|id| self.card(id)).collect()
    }

    fn hold(&mut self, ids: &str) -> &mut TestGame {
        self.state.hands |= self.cards(ids);
        self
    }

    fn hand(&self, side: Side) -> CardSet {
        self.state.hands & self.rules.deck.of[side]
    }

    /// Where a card is.
    fn place(&self, id: &str) -> &'static str {
        let places = [
            self.state.hands,
            self.state.piles,
            self.table,
            self.reserves,
            self.discards,
            self.removed,
        ];
        let found = places.iter().position(|place| place.contains(self.card(id)));
        found
            .map_or("nowhere", |at| ["hand", "pile", "table", "reserve", "discards", "removed"][at])
    }

    fn put(&mut self, nation: &str, regime: &str) -> &mut TestGame {
        let at = self.area(nation).index();
        self.regimes[at] = Some(self.rules.track.read_box(&name(regime)).unwrap());
        self
    }

    fn at(&self, nation: &str) -> &str {
        self.regime(self.area(nation)).map_or("off", |regime| self.rules.track.id(regime))
    }

    /// Takes every Regime Marker to the Neutral Zone.
    fn level(&mut self) -> &mut TestGame {
        let centre = self.rules.track.read_box(&name("centre")).unwrap();
        *self.regimes = self.regimes.map(|regime| regime.and(Some(centre)));
        self
    }

    /// Begins the attempt at a card, which has been played.
    fn attempt(&mut self, id: &str) -> &mut TestGame {
        let (card, side) = (self.card(id), self.rules.deck.card(self.card(id)).side);
        self.discards.remove(card);
        self.reserves.remove(card);
        self.table.insert(card);
        self.played[side].action = Some(card);
        self.run(&[Task::Do(side, Step::Attempt)])
    }

    /// Attempts a card, and succeeds without spending Prestige.
    fn perform(&mut self, id: &str) -> &mut TestGame {
        self.attempt(id).until(|table| matches!(table.state.decision, Decision::Roll(..))).say("6")
    }

    /// Begins an impulse, with no PP bought.
    fn act(&mut self, side: Side, pp: u8) -> &mut TestGame {
        self.pp[side] = pp;
        self.conflicts.iter_mut().for_each(|conflict| conflict.is_fought = false);
        self.run(&[Task::Ask(side, Question::Act)])
    }

    fn post(&mut self, side: Side, region: &str, cells: u8) -> &mut TestGame {
        let at = self.region(region).index();
        self.cells[at][side] += cells;
        self.cubes[side] -= cells;
        self
    }

    /// Gives `side` the first empty box of an area.
    fn claim(&mut self, side: Side, area: &str) -> &mut TestGame {
        let taken = self.claims.0.iter().fold(Default::default(), |all, &some| some | all);
        let deposit = (self.rules.map.area(self.area(area)).deposits - taken).first().unwrap();
        self.claims[side].insert(deposit);
        self.cubes[side] -= 1;
        self
    }

    /// Opens an Uprising in a nation, or the war of a card, with the marker in this box.
    fn open(&mut self, id: &str, position: u8) -> &mut TestGame {
        let front = match self.rules.map.read_area(&name(id)) {
            Ok(nation) => Front::Uprising(nation),
            Err(_) => {
                let card = self.card(id);
                self.table.insert(card);
                self.performed.insert(card);
                Front::War(card)
            }
        };
        self.conflicts.push(Conflict::new(front, position));
        self
    }

    /// Puts MRs in the conflict opened last: for faction A if `count` is positive, and else for B.
    fn back(&mut self, side: Side, count: i8) -> &mut TestGame {
        self.conflicts.last_mut().unwrap().mr[usize::from(count < 0)][side] += count.unsigned_abs();
        self.cubes[side] -= count.unsigned_abs();
        self
    }
}
