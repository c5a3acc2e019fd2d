//! Move notation, which writes an answer as text: `move spain junta`, `card d1`, `roll 4`, `pass`.

use crate::pack::{Deposit, Resources};
use crate::{Answer, Decision, Faction, Front, Question, Rules};

impl Rules {
    /// The move notation for `answer`, given in reply to `decision`.
    pub(crate) fn notation(&self, decision: Decision, answer: Answer) -> String {
        let Rules { map, deck, track, .. } = self;
        let (area, region) = (|area| &map.area(area).id, |region| &map.region(region).id);
        match answer {
            Answer::Pass if decision == Decision::Begin => "begin".to_owned(),
            Answer::Pass => "pass".to_owned(),
            Answer::Yes => "yes".to_owned(),
            Answer::Number(number) => match decision {
                Decision::Ask(_, Question::Backing(_)) => format!("back {number}"),
                Decision::Ask(..) => format!("option {}", number + 1),
                _ => format!("roll {number}"),
            },
            Answer::Card(card) if matches!(decision, Decision::Draw(_)) => {
                format!("draw {}", deck.card(card).id)
            }
            Answer::Card(card) => format!("card {}", deck.card(card).id),
            Answer::Side(side) => format!("swap {}", side.id()),
            Answer::Area(target) => format!("target {}", area(target)),
            Answer::Box(regime) => format!("step {}", track.id(regime)),
            Answer::Region(to) => format!("region {}", region(to)),
            Answer::Move(nation, to) => format!("move {} {}", area(nation), track.id(to)),
            Answer::Claim(deposit) => format!("claim {}", self.deposit_name(deposit)),
            Answer::Train => "train".to_owned(),
            Answer::Coup(from, nation) => format!("coup {} from {}", area(nation), region(from)),
            Answer::Join(nation) => format!("join {}", area(nation)),
            Answer::Commit(front, Faction::A) => format!("commit {} a", self.front_id(front)),
            Answer::Commit(front, Faction::B) => format!("commit {} b", self.front_id(front)),
            Answer::Fight(front) => format!("fight {}", self.front_id(front)),
        }
    }

    /// A conflict's id in notation: the nation's for an Uprising, and the card's for a War.
    pub(crate) fn front_id(&self, front: Front) -> &str {
        match front {
            Front::Uprising(nation) => &self.map.area(nation).id,
            Front::War(card) => &self.deck.card(card).id,
        }
    }

    /// A resource box's name in notation: its area and its resource, like `spain raw`.
    pub(crate) fn deposit_name(&self, deposit: Deposit) -> String {
        let (area, kind) = self.map.deposit(deposit);
        format!("{} {}", self.map.area(area).id, Resources::IDS[kind])
    }
}
