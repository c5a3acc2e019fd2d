//! Writes a game's transcript in plain English.

use brink_kernel::Observer;

use crate::pack::wording::lasting;
use crate::pack::{Area, Card, CardSet, Resources, Treaty};
use crate::{
    Answer, Band, Board, BySide, Faction, Fate, Front, GameEvent, Question, Roll, Rules, Side,
    State, VpSource,
};

/// Appends lines of transcript for each game event. The transcript shows the hidden hands too.
impl Observer<Rules> for Vec<String> {
    fn saw(&mut self, rules: &Rules, state: &State, event: GameEvent) {
        let board = &state.board;
        let words = Wording { rules, board, hands: state.hands };
        match event {
            GameEvent::TurnBegins => {
                let order = board.order.map(Side::name).join(", ");
                let mut heading = format!("Turn {}. The order is {order}.", board.turn);
                if rules.two_players {
                    heading += &format!(" {} runs Communism.", board.runner.name());
                }
                self.extend([String::new(), heading]);
            }
            GameEvent::RoundBegins => {
                for side in board.order.into_iter().filter(|_| board.round == 1) {
                    self.push(format!("    {} holds {}", side.name(), words.hand(side)));
                }
                self.push(format!("  Round {}", board.round));
            }
            GameEvent::Revealed => self.extend(board.order.map(|side| {
                format!("    {} plays {}", side.name(), words.cards(board.played[side].cards()))
            })),
            GameEvent::Cleanup => self.push("  Cleanup".to_owned()),
            GameEvent::TurnEnds => {
                let tracks = [("VP", board.vp), ("Prestige", board.prestige), ("MRs", board.mr)];
                self.extend(tracks.map(|(name, track)| format!("    {name}: {}", by_side(track))));
            }
            GameEvent::Answered(side, question, answer) => {
                let deed = words.answer(side, question, answer);
                self.extend(deed.map(|deed| format!("    {} {deed}", side.name())));
            }
            _ => {
                self.extend(words.step(event).map(|line| format!("    {line}")));
                self.extend(words.consequence(event).map(|line| format!("      {line}")));
            }
        }
    }
}

fn by_side(track: BySide<u8>) -> String {
    Side::ALL.map(|side| format!("{} {}", side.name(), track[side])).join(", ")
}

#[derive(Clone, Copy)]
struct Wording<'a> {
    rules: &'a Rules,
    board: &'a Board,
    hands: CardSet,
}

impl<'a> Wording<'a> {
    fn area(self, area: Area) -> &'a str {
        &self.rules.map.area(area).name
    }

    fn card(self, card: Card) -> String {
        let info = self.rules.deck.card(card);
        format!("{} {}", info.id.to_uppercase(), info.name)
    }

    fn cards(self, cards: CardSet) -> String {
        let names: Vec<_> = cards.iter().map(|card| self.card(card)).collect();
        if names.is_empty() { "nothing".to_owned() } else { names.join(", ") }
    }

    fn hand(self, side: Side) -> String {
        self.cards(self.hands & self.rules.deck.of[side])
    }

    fn front(self, front: Front) -> String {
        match front {
            Front::Uprising(nation) => format!("the Uprising in {}", self.area(nation)),
            Front::War(card) => self.card(card),
        }
    }

    fn faction(self, front: Front, faction: Faction) -> String {
        let Front::War(card) = front else {
            return ["the Rebels", "the Government"][faction as usize].to_owned();
        };
        let nations = self.rules.deck.war(card).factions[faction as usize].iter();
        match nations.map(|nation| self.area(nation)).collect::<Vec<_>>()[..] {
            [] => format!("faction {faction:?}"),
            ref names => names.join(" and "),
        }
    }

    /// Describes a side's answer. `None` if it needs no line, or a later game event will describe it.
    fn answer(self, side: Side, question: Question, answer: Answer) -> Option<String> {
        let (map, pp) = (&self.rules.map, self.board.pp[side]);
        let region = |region| &map.region(region).name;
        Some(match (question, answer) {
            (Question::Era, Answer::Pass) => "keeps to the Hope deck".to_owned(),
            (Question::Act, Answer::Pass) if pp > 0 => format!("passes, with {pp} PP"),
            (_, Answer::Pass) => return None,
            (Question::Discard, Answer::Card(card)) => format!("discards {}", self.card(card)),
            (Question::Mulligan, _) => format!("takes a mulligan, showing {}", self.hand(side)),
            (Question::Reserve, Answer::Card(card)) | (Question::Keep(card), _) => {
                format!("puts {} in Reserve", self.card(card))
            }
            (Question::Replace, Answer::Card(card)) => {
                format!("replaces its card with {}", self.card(card))
            }
            (_, Answer::Side(other)) => format!("pays to change places with {}", other.name()),
            (Question::Exploit, _) => "spends Prestige on its attempt".to_owned(),
            (Question::Reroll(..), _) => "rolls again".to_owned(),
            (Question::Offer(_), _) => "reacts".to_owned(),
            (Question::Option(_), Answer::Number(nth)) => format!("takes option {}", nth + 1),
            (Question::Buy, _) => "buys a PP".to_owned(),
            (Question::Declare, Answer::Region(at)) => format!("declares a coup in {}", region(at)),
            (_, Answer::Region(to)) => format!("deploys a Coup Cell to {}", region(to)),
            (Question::Backing(nation), Answer::Number(backers)) => {
                let cells = self.board.coup_in(nation)?.cells[side];
                format!("backs the coup in {} with {backers} of its {cells}", self.area(nation))
            }
            (Question::React(nation), _) | (_, Answer::Join(nation)) => {
                format!("sends a Coup Cell to {}", self.area(nation))
            }
            (_, Answer::Move(nation, _)) => format!("moves {}", self.area(nation)),
            (_, Answer::Claim(deposit)) => {
                let (area, resource) = map.deposit(deposit);
                format!("claims {} in {}", Resources::NAMES[resource], self.area(area))
            }
            (_, Answer::Train) => "trains a Coup Cell".to_owned(),
            (_, Answer::Coup(_, nation)) => format!("starts a coup in {}", self.area(nation)),
            (Question::Attrition(card), _) => format!("loses an MR in {}", self.card(card)),
            (_, Answer::Commit(front, faction)) => {
                format!("sends an MR to {} in {}", self.faction(front, faction), self.front(front))
            }
            _ => return None,
        })
    }

    fn step(self, event: GameEvent) -> Option<String> {
        Some(match event {
            GameEvent::Fate(card, Fate::Event) => format!("Event: {}", self.card(card)),
            GameEvent::Paid => format!("PPs: {}", by_side(self.board.pp)),
            GameEvent::Fate(card, Fate::NotAttempted) if self.board.is_total_war => {
                format!("{} is stopped by Total War", self.card(card))
            }
            GameEvent::Fate(card, Fate::NotAttempted) => {
                format!("{} cannot take effect", self.card(card))
            }
            GameEvent::Continues(card) => format!("Continuing: {}", self.card(card)),
            GameEvent::StandBy(card) => format!("Stand-by: {}", self.card(card)),
            GameEvent::Rolled(side, roll, face, modifier) => {
                let purpose = match roll {
                    Roll::Attempt => {
                        let card = self.board.played[side].action?;
                        let difficulty = self.rules.deck.card(card).difficulty;
                        format!("{}, needing {difficulty}", self.card(card))
                    }
                    Roll::Coup(nation) => format!("the coup in {}", self.area(nation)),
                    Roll::Fight(front) => self.front(front),
                };
                format!("{} rolls {face}{modifier:+} for {purpose}", side.name())
            }
            GameEvent::Produced(side, made, paid) => {
                format!("{} makes {made} MR, and pays {paid}", side.name())
            }
            GameEvent::TotalWar => "Total War breaks out".to_owned(),
            _ => return None,
        })
    }

    fn consequence(self, event: GameEvent) -> Option<String> {
        Some(match event {
            GameEvent::Fate(_, Fate::Performed) => "performed".to_owned(),
            GameEvent::Fate(_, Fate::Failed) => "failed".to_owned(),
            GameEvent::Fought(Front::War(_), Band::Middle) => "Stalemate".to_owned(),
            GameEvent::Fought(_, Band::Middle) => "no change".to_owned(),
            GameEvent::Fought(front, band) => {
                let gainer = if band == Band::High { Faction::A } else { Faction::B };
                format!("ground gained by {}", self.faction(front, gainer))
            }
            GameEvent::Won(front, faction) => {
                format!("victory for {}", self.faction(front, faction))
            }
            GameEvent::BrokeOut(front) => format!("{} breaks out", self.front(front)),
            GameEvent::Moved(nation, from, to) => {
                let track = &self.rules.track;
                format!("{}: {} to {}", self.area(nation), track.id(from), track.id(to))
            }
            GameEvent::Prestige(side, change) if change != 0 => {
                format!("{} Prestige {change:+}, to {}", side.name(), self.board.prestige[side])
            }
            GameEvent::Mr(side, change) if change != 0 => format!("{} MRs {change:+}", side.name()),
            GameEvent::Scored(side, source, vp) if vp != 0 => {
                let cause = if source == VpSource::Forces { " for its Force Pool" } else { "" };
                format!("{} VP {vp:+}{cause}", side.name())
            }
            GameEvent::Signed(treaty, power, nation) => {
                let treaty = if treaty == Treaty::Pact { "Pact" } else { "Alliance" };
                format!("{treaty} of {} and {}", self.area(power), self.area(nation))
            }
            GameEvent::Declared(by, on) => {
                format!("{} declares war on {}", self.area(by), self.area(on))
            }
            GameEvent::Upgraded(power) => {
                format!("{} raises its Armaments Level", self.area(power))
            }
            GameEvent::Conquered(side, area) => {
                format!("{} conquers {}", side.name(), self.area(area))
            }
            GameEvent::Overtaken(card) => format!("{} is over", self.card(card)),
            GameEvent::ClaimsLost(side, area, lost @ 1..) => {
                format!("{} loses {lost} of the resource boxes in {}", side.name(), self.area(area))
            }
            GameEvent::Ceded(deposit, to) => {
                let (area, resource) = self.rules.map.deposit(deposit);
                format!(
                    "{} cedes {} to {}",
                    self.area(area),
                    Resources::NAMES[resource],
                    self.area(to)
                )
            }
            GameEvent::Policy(power, is_despotic) => {
                format!("{} is {}Despotic", self.area(power), if is_despotic { "" } else { "not " })
            }
            GameEvent::Pp(side, change) => format!("{} PPs {change:+}", side.name()),
            GameEvent::Modified(modifier) => lasting(self.rules.deck.modifier(modifier)),
            GameEvent::Cancelled(card) => format!("{} is cancelled", self.card(card)),
            _ => return None,
        })
    }
}
