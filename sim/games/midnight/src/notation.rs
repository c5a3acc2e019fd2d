//! Move notation, which writes an answer as text: `two-rolls`, `influence turkey`, `roll 4`, `pass`.

use crate::{Action, Answer, Decision, Rules};

impl Rules {
    /// The move notation for `answer`, given in reply to `decision`.
    pub(crate) fn notation(&self, decision: Decision, answer: Answer) -> String {
        let (countries, bonuses) = (&self.map.ids, &self.mats.president.ids);
        match answer {
            Answer::Pass if decision == Decision::Begin => "begin".to_owned(),
            Answer::Pass => "pass".to_owned(),
            Answer::Yes => "yes".to_owned(),
            Answer::Number(face) if matches!(decision, Decision::Die(_)) => format!("roll {face}"),
            Answer::Number(nth) => format!("option {}", nth + 1),
            Answer::Card(card) => format!("draw {}", self.deck.ids.id(card)),
            Answer::Country(at) => format!("target {}", countries.id(at)),
            Answer::Tech(tech) => format!("tech {}", self.chart.ids.id(tech)),
            Answer::Weapon(weapon) => format!("cancel {}", weapon.id()),
            Answer::Item(item) => format!("remove {}", item.id()),
            Answer::Bonus(bonus) => format!("use {}", bonuses.id(bonus)),
            Answer::Repress => "repress".to_owned(),
            Answer::Act(Action::Place(placement)) => placement.id().to_owned(),
            Answer::Act(Action::Research) => "research".to_owned(),
            Answer::Act(Action::Fund(tech)) => format!("fund {}", self.chart.ids.id(tech)),
            Answer::Act(Action::Build(weapon)) => format!("build {}", weapon.id()),
            Answer::Act(Action::SendArmy(at)) => format!("army {}", countries.id(at)),
            Answer::Act(Action::Aggression(None)) => "aggression".to_owned(),
            Answer::Act(Action::Aggression(Some(by))) => {
                format!("aggression by {}", bonuses.id(by))
            }
            Answer::Act(Action::Occupy(at)) => format!("occupy {}", countries.id(at)),
            Answer::Act(Action::Buy(item)) => format!("buy {}", item.id()),
            Answer::Do(country_action, at) => {
                format!("{} {}", country_action.id(), countries.id(at))
            }
            Answer::Mission(from, mission, at) => {
                format!("{} {} from {}", mission.id(), countries.id(at), countries.id(from))
            }
            Answer::Reroll(die, means) => format!("reroll {} by {}", die + 1, means.id()),
        }
    }
}
