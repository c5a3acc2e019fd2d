//! Move notation, which writes an answer as text: `two-rolls`, `influence turkey`, `roll 4`, `pass`.

use crate::pack::{Item, Mission, Weapon};
use crate::{Action, Answer, CountryAction, Decision, PlacementAction, RerollSource, Rules};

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

    /// Every move that can be written with these components, whether or not it is ever legal.
    pub(crate) fn all_notations(&self) -> Vec<String> {
        let mut answers = vec![Answer::Pass, Answer::Yes, Answer::Repress];
        let mut actions = vec![Action::Research, Action::Aggression(None)];
        actions.extend(PlacementAction::ALL.iter().copied().map(Action::Place));
        actions.extend(self.chart.ids.all().map(Action::Fund));
        actions.extend(Weapon::ALL.iter().copied().map(Action::Build));
        actions.extend(Item::ALL.iter().copied().map(Action::Buy));
        actions.extend(self.mats.president.ids.all().map(Some).map(Action::Aggression));
        answers.extend(self.deck.ids.all().map(Answer::Card));
        answers.extend(self.chart.ids.all().map(Answer::Tech));
        answers.extend(Weapon::ALL.iter().copied().map(Answer::Weapon));
        answers.extend(Item::ALL.iter().copied().map(Answer::Item));
        answers.extend(self.mats.president.ids.all().map(Answer::Bonus));
        // No card has more options than this, and no throw more dice.
        for number in 0..12 {
            answers.push(Answer::Number(number));
            answers.extend(RerollSource::ALL.iter().map(|&means| Answer::Reroll(number, means)));
        }
        for at in self.map.ids.all() {
            actions.extend([Action::SendArmy(at), Action::Occupy(at)]);
            answers.push(Answer::Country(at));
            answers.extend(
                CountryAction::ALL.iter().map(|&country_action| Answer::Do(country_action, at)),
            );
            for &mission in Mission::ALL {
                answers.extend(self.map.ids.all().map(|from| Answer::Mission(from, mission, at)));
            }
        }
        answers.extend(actions.into_iter().map(Answer::Act));
        let rolls = (1..=6).map(|face| self.notation(Decision::Die(0), Answer::Number(face)));
        answers
            .into_iter()
            .map(|answer| self.notation(Decision::Draw, answer))
            .chain(rolls)
            .collect()
    }
}
