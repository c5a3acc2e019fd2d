//! Writes a game's transcript in plain English.

use brink_kernel::Observer;
use brink_superpowers::Side;

use crate::pack::{Country, Piece, Track};
use crate::{
    Action, Answer, Board, CountryAction, GameEvent, Outcome, Place, PlacementAction, Question,
    RerollSource, Roll, Rules, State, Throw,
};

/// Appends lines of transcript for each game event.
impl Observer<Rules> for Vec<String> {
    fn saw(&mut self, rules: &Rules, state: &State, event: GameEvent) {
        let words = Wording { rules, board: &state.board };
        match event {
            GameEvent::TurnBegins => {
                let Board { turn, cards_left, .. } = state.board;
                let heading = format!("{}, turn {turn}: {cards_left} cards", rules.scenario.name);
                self.extend([String::new(), heading]);
            }
            GameEvent::Drawn(card) => self.push(format!("  {}", rules.deck.card(card).name)),
            GameEvent::TurnEnds => {
                let [us, ussr] = Side::BOTH.map(|side| words.score(side));
                self.push(format!("  End of the turn. {us}. {ussr}"));
            }
            GameEvent::Answered(side, question, answer) => {
                self.extend(words.answer(question, answer).map(|text| format!("    {side} {text}")))
            }
            GameEvent::Thrown => self.push(format!("    {}", words.throw(&state.throw))),
            _ => self.extend(words.consequence(event).map(|line| format!("      {line}"))),
        }
    }
}

struct Wording<'a> {
    rules: &'a Rules,
    board: &'a Board,
}

fn spaced(id: &str) -> String {
    id.replace('-', " ")
}

impl Wording<'_> {
    fn name(&self, country: Country) -> &str {
        &self.rules.map.country(country).name
    }

    fn score(&self, side: Side) -> String {
        let Board { markers, progress, .. } = self.board;
        format!("{side}: markers {}, progress {}", markers[side], progress[side])
    }

    /// Describes a side's answer. `None` if it needs no line, or a later game event will describe it.
    fn answer(&self, question: Question, answer: Answer) -> Option<String> {
        let (rules, name) = (self.rules, |country| self.name(country));
        Some(match (question, answer) {
            (Question::Borrow, Answer::Yes) => "borrows".to_owned(),
            (Question::Occupy(at, _), Answer::Yes) => format!("sends the army into {}", name(at)),
            (Question::Withdraw(at), Answer::Yes) => format!("withdraws from {}", name(at)),
            (Question::Navy(..), Answer::Yes) => "uses its navy".to_owned(),
            (Question::Attack(_), Answer::Country(at)) => format!("attacks {}", name(at)),
            (Question::Pick(..), Answer::Country(at)) => format!("picks {}", name(at)),
            (_, Answer::Weapon(weapon)) => format!("cancels one {}", spaced(weapon.id())),
            (_, Answer::Number(nth)) => format!("takes option {}", nth + 1),
            (_, Answer::Tech(tech)) => format!("puts a cube on {}", rules.chart.tech(tech).name),
            (_, Answer::Item(item)) => format!("removes the {} trade", spaced(item.id())),
            (_, Answer::Bonus(bonus)) => format!("uses {}", rules.mats.president.bonus(bonus).name),
            (_, Answer::Repress) => "holds back reform with a spy".to_owned(),
            (_, Answer::Act(action)) => self.action(action),
            (_, Answer::Do(CountryAction::Calm, at)) => {
                format!("spends an investment on unrest in {}", self.name(at))
            }
            (_, Answer::Mission(from, ..)) => format!("uses a spy in {}", self.name(from)),
            (_, Answer::Reroll(die, means)) => {
                let means = match means {
                    RerollSource::Intelligence => "its intelligence",
                    RerollSource::Spy => "a spy",
                    RerollSource::President => "its president",
                };
                format!("has die {} rolled again, by {means}", die + 1)
            }
            _ => return None,
        })
    }

    fn action(&self, action: Action) -> String {
        let bought = match action {
            Action::Place(PlacementAction::TwoRolls) => "two influence rolls",
            Action::Place(PlacementAction::RollAndInvestment) => {
                "an influence roll and an investment"
            }
            Action::Place(PlacementAction::TwoInvestments) => "two investments",
            Action::Place(PlacementAction::ThreeInvestments) => {
                "three investments in small countries"
            }
            Action::Place(PlacementAction::SpyAndRoll) => "a spy and an influence roll",
            Action::Place(PlacementAction::SpyAndInvestment) => "a spy and an investment",
            Action::Place(PlacementAction::TwoSpies) => "two spies",
            Action::Place(PlacementAction::LiftAndInvestment) => {
                "an end to an occupation, and an investment"
            }
            Action::Research => "research",
            Action::Fund(tech) => &self.rules.chart.tech(tech).name,
            Action::Build(weapon) => &format!("one {}", spaced(weapon.id())),
            Action::SendArmy(at) => &format!("an army in {}", self.name(at)),
            Action::Aggression(_) => "an aggression",
            Action::Occupy(at) => &format!("the occupation of {}", self.name(at)),
            Action::Buy(item) => &format!("the {} trade", spaced(item.id())),
        };
        format!("pays for {bought}")
    }

    fn throw(&self, throw: &Throw) -> String {
        let at = |what: &str, country| format!("{what} in {}", self.name(country));
        let purpose = match throw.roll {
            Roll::Event(..) => "for the event",
            Roll::Influence(country) => &at("for influence", country),
            Roll::Trade(country) => &at("to remove a marker", country),
            Roll::Mission(mission, country) => {
                &at(&format!("for the mission \"{}\"", spaced(mission.id())), country)
            }
            Roll::Coup(country) => &at("for a coup", country),
            Roll::Government(country) => &at("for the government", country),
            Roll::Rebels(country, _) => &at("for the rebels", country),
            Roll::ArmyResearch => "for what its army learns",
            Roll::Mad(_) => "for MAD",
            Roll::Aggression(_) => "for the aggression",
            Roll::Navy => "for its navy's losses",
            Roll::Setback(_) => "for a setback",
            Roll::Interceptor => "for its interceptors",
            Roll::TechTheft => "for a tech theft marker",
            Roll::Waste(_) => "for the loan",
            Roll::DebtUnrest(_) => "for unrest over the debt",
            Roll::Leader(_) => "for its leader",
            Roll::Plan => "for the five-year plan",
            Roll::TradeItem => "for a trade item",
            Roll::President => "for its president",
            Roll::OilSale(_) => "for an oil sale",
        };
        let faces = Vec::from_iter(throw.dice().iter().map(u8::to_string));
        let modifier =
            if throw.modifier == 0 { String::new() } else { format!(" at {:+}", throw.modifier) };
        format!("{} rolls {}{modifier} {purpose}", throw.side, faces.join(", "))
    }

    fn consequence(&self, event: GameEvent) -> Option<String> {
        let Wording { rules, board } = *self;
        Some(match event {
            GameEvent::Changed(country, before) => self.changes(country, &before)?,
            GameEvent::Progressed(side, _, progress) => {
                format!("{} ({progress:+})", self.score(side))
            }
            GameEvent::Shifted(Track::Debt, _) => format!("US debt is in box {}", board.debt + 1),
            GameEvent::Shifted(track, side) => {
                let owner = if track.is_owned() { format!("{side} ") } else { String::new() };
                format!("{owner}{}: {}", spaced(track.id()), board.read(rules, track, side))
            }
            GameEvent::Repaid(side) => format!("{side} pays what it owes"),
            GameEvent::Added(card, count @ 1.., is_now) => {
                let deck = if is_now { "this" } else { "the next" };
                format!("{count} × {} for {deck} deck", rules.deck.card(card).name)
            }
            GameEvent::Removed(card) => format!("{} leaves the game", rules.deck.card(card).name),
            GameEvent::WarWon(side, at) => {
                format!("{side} wins the civil war in {}", self.name(at))
            }
            GameEvent::StoodOff => "the attacker backs down".to_owned(),
            GameEvent::Attacked(Outcome::Failure) => "it fails".to_owned(),
            GameEvent::Attacked(Outcome::Political) => "a political success".to_owned(),
            GameEvent::Attacked(Outcome::Success) => "it succeeds".to_owned(),
            GameEvent::Attacked(Outcome::Blitzkrieg) => "a Blitzkrieg".to_owned(),
            GameEvent::Setback => "the cube is lost".to_owned(),
            GameEvent::Researched(side, tech) => {
                format!("{side} has {}", rules.chart.tech(tech).name)
            }
            GameEvent::Unlocked(side, weapon, count) => {
                format!("{side} may build {count} × {}", spaced(weapon.id()))
            }
            GameEvent::Retired(side, weapon) => format!("{side} loses one {}", spaced(weapon.id())),
            GameEvent::NewPlan => format!("the plan is {}", rules.chart.row(board.plan?).name),
            GameEvent::Offered(item) => format!("the {} trade is on offer", spaced(item.id())),
            GameEvent::NewLeader => {
                format!("the leader is: {}", rules.mats.leader(board.leader).name)
            }
            GameEvent::Reformed => format!("reform {} takes place", board.reforms),
            GameEvent::Granted(bonus) => {
                format!("the president brings {}", rules.mats.president.bonus(bonus).name)
            }
            GameEvent::Assassinated => "the president is assassinated".to_owned(),
            _ => return None,
        })
    }

    /// Describes what has changed in a country since `before`, giving the new values.
    fn changes(&self, country: Country, before: &Place) -> Option<String> {
        let (after, mut parts) = (self.board.place(country), Vec::new());
        if after.government != before.government {
            parts.push(after.government.id().to_owned());
        }
        let counters = Piece::ALL.iter().flat_map(|&piece| Side::BOTH.map(|side| (piece, side)));
        for (piece, side) in counters {
            let count = after.count(piece, side);
            parts.extend(match piece {
                _ if count == before.count(piece, side) => None,
                _ if piece.is_owned() => Some(format!("{side} {} {count}", spaced(piece.id()))),
                _ if side == Side::Ussr => None,
                Piece::Destruction => Some(format!("worth {}", after.worth)),
                Piece::Occupation if after.is_occupied => Some("occupied".to_owned()),
                Piece::Occupation => Some("no longer occupied".to_owned()),
                _ => Some(format!("{} {count}", spaced(piece.id()))),
            });
        }
        (!parts.is_empty()).then(|| format!("{}: {}", self.name(country), parts.join(", ")))
    }
}
