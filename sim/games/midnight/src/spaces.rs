//! All the moves of a set of rules, and all the numbers in a view.

use brink_kernel::{ObservationSpace, Spaces};
use brink_superpowers::Side;
use strum::VariantNames;

use crate::pack::{CountrySet, Grade, Item, Mission, Piece, Track, Weapon};
use crate::throw::MAX_DICE;
use crate::{
    Action, Answer, CountryAction, Decision, Government, PlacementAction, Question, RerollSource,
    Rules,
};

/// No card has more options than this, and no throw more dice.
const MOST_NUMBERED: u8 = 12;

/// The paths of [`json::view`](crate::json::view).
const VIEW: &str = "
    {shared-track} {own-track}/{side} rerolls/{side} {card|deck|next_deck}/{card}
    countries/{country}/government/{government} countries/{country}/worth
    countries/{country}/{shared-piece} countries/{country}/{own-piece}/{side}
    flags/{flag} ready_spies/{country}/{side} {techs|cubes}/{side}/{tech} {weapons|pool}/{side}/{weapon}
    president/{bonus} leader/{leader} plan/{row} trade_items/{item}
    decision/kind/{question} decision/{side|roller}/{side} decision/{left|modifier} decision/dice/{die}
    decision/country/{country} decision/grade/{grade} decision/weapon/{weapon}";

impl Spaces for Rules {
    fn actions(&self) -> Vec<(u64, String)> {
        let mut answers = vec![Answer::Pass, Answer::Yes, Answer::Repress];
        let mut actions = vec![Action::Research, Action::Aggression(None)];
        actions.extend(PlacementAction::ALL.iter().copied().map(Action::Place));
        actions.extend(self.chart.ids.all().map(Action::Fund));
        actions.extend(Weapon::ALL.iter().copied().map(Action::Build));
        actions.extend(Item::ALL.iter().copied().map(Action::Buy));
        actions.extend(self.mats.president.ids.all().map(Some).map(Action::Aggression));
        answers.extend(self.chart.ids.all().map(Answer::Tech));
        answers.extend(Weapon::ALL.iter().copied().map(Answer::Weapon));
        answers.extend(Item::ALL.iter().copied().map(Answer::Item));
        answers.extend(self.mats.president.ids.all().map(Answer::Bonus));
        for number in 0..MOST_NUMBERED {
            answers.push(Answer::Number(number));
            answers.extend(RerollSource::ALL.iter().map(|&means| Answer::Reroll(number, means)));
        }
        for at in self.map.ids.all() {
            actions.extend([Action::SendArmy(at), Action::Occupy(at)]);
            answers.push(Answer::Country(at));
            answers.extend(CountryAction::ALL.iter().map(|&action| Answer::Do(action, at)));
            for target in self.links(at) | CountrySet::only(at) {
                answers.extend(
                    Mission::ALL.iter().map(|&mission| Answer::Mission(at, mission, target)),
                );
            }
        }
        let answers = answers.into_iter().chain(actions.into_iter().map(Answer::Act));
        answers.map(|answer| (answer.code(), self.notation(Decision::Draw, answer))).collect()
    }

    fn observation_space(&self) -> ObservationSpace {
        let tracks = |is_owned| {
            Vec::from_iter(
                Track::ALL.iter().filter(|of| of.is_owned() == is_owned).map(|of| of.id()),
            )
        };
        let pieces = |is_owned| {
            Vec::from_iter(
                Piece::ALL.iter().filter(|of| of.is_owned() == is_owned).map(|of| of.id()),
            )
        };
        let dice = Vec::from_iter((0..MAX_DICE).map(|place| place.to_string()));
        ObservationSpace::new(
            VIEW,
            &[
                ("side", &Side::BOTH.map(Side::id)),
                ("shared-track", &tracks(false)),
                ("own-track", &tracks(true)),
                ("shared-piece", &pieces(false)),
                ("own-piece", &pieces(true)),
                ("flag", &self.flags.names()),
                ("card", &self.deck.ids.names()),
                ("country", &self.map.ids.names()),
                ("tech", &self.chart.ids.names()),
                ("row", &self.chart.row_ids.names()),
                ("bonus", &self.mats.president.ids.names()),
                ("leader", &self.mats.leader_ids.names()),
                ("government", &Vec::from_iter(Government::ALL.iter().map(|of| of.id()))),
                ("weapon", &Vec::from_iter(Weapon::ALL.iter().map(|of| of.id()))),
                ("item", &Vec::from_iter(Item::ALL.iter().map(|of| of.id()))),
                ("grade", &Vec::from_iter(Grade::ALL.iter().map(|of| of.id()))),
                ("die", &Vec::from_iter(dice.iter().map(String::as_str))),
                ("question", Question::VARIANTS),
            ],
        )
    }
}
