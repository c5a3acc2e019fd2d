//! Answers as moves are written: `two-rolls`, `influence turkey`, `roll 4`, `pass`.

use crate::choice::{Action, Answer, Deed, Means, Mix};
use crate::rules::Rules;
use crate::state::Decision;

impl Rules {
    /// `answer` to `decision`, as a move.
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
            Answer::Act(Action::Place(mix)) => mix_id(mix).to_owned(),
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
            Answer::Do(deed, at) => format!("{} {}", deed_id(deed), countries.id(at)),
            Answer::Mission(from, mission, at) => {
                format!("{} {} from {}", mission.id(), countries.id(at), countries.id(from))
            }
            Answer::Reroll(die, Means::Intelligence) => {
                format!("reroll {} by intelligence", die + 1)
            }
            Answer::Reroll(die, Means::Spy) => format!("reroll {} by spy", die + 1),
            Answer::Reroll(die, Means::President) => format!("reroll {} by president", die + 1),
        }
    }
}

fn mix_id(mix: Mix) -> &'static str {
    match mix {
        Mix::TwoRolls => "two-rolls",
        Mix::RollAndInvestment => "roll-and-investment",
        Mix::TwoInvestments => "two-investments",
        Mix::ThreeInvestments => "three-investments",
        Mix::SpyAndRoll => "spy-and-roll",
        Mix::SpyAndInvestment => "spy-and-investment",
        Mix::TwoSpies => "two-spies",
        Mix::LiftAndInvestment => "lift-and-investment",
    }
}

fn deed_id(deed: Deed) -> &'static str {
    match deed {
        Deed::Influence => "influence",
        Deed::Invest => "invest",
        Deed::Deploy => "deploy",
        Deed::Spy => "spy",
        Deed::Lift => "lift",
        Deed::Calm => "calm",
        Deed::Trade => "trade",
    }
}
