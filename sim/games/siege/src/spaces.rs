//! All the moves of a set of rules, and all the numbers in a view.

use brink_kernel::{ObservationSpace, Spaces};
use strum::VariantNames;

use crate::pack::{Deposit, MAX_COUP_MARKERS};
use crate::{Answer, Decision, Faction, Front, Question, Rules, Side, State};

/// The paths of [`Json::view`](crate::json::Json::view).
const VIEW: &str = "
    {side|runs_communism}/{side} turn round total_war
    {order|prestige|pp|vp|military_vp|cubes|mr|trained|hand_sizes|rerolls_used|has_reality}/{side}
    regimes/{area}/{box} cells/{region}/{side} {claims|ceded}/{side}/{deposit} conquests/{side}/{area}
    armaments/{power} {despotic|at_war}/{area} treaties/{power}/{area}
    conflicts/{front}/{box|stalemate} conflicts/{front}/{a|b}/{side}
    coups/{coup}/{side|cells}/{side} coups/{coup}/region/{region} coups/{coup}/target/{area}
    {hands|chosen|played}/{side}/{card} {table|standing_by|reserves|discards|removed|performed|lasting}/{card}
    decision/kind/{question} decision/side/{side} decision/{left|total} decision/card/{card} decision/area/{area}";

impl Rules {
    fn fronts(&self) -> impl Iterator<Item = Front> {
        self.map.all().map(Front::Uprising).chain(self.deck.all().iter().map(Front::War))
    }

    fn deposits(&self) -> impl Iterator<Item = Deposit> {
        self.map.all().flat_map(|area| self.map.area(area).deposits | self.map.area(area).cedable)
    }
}

impl Spaces for Rules {
    fn actions(&self) -> Vec<(u64, String)> {
        let Rules { map, deck, track, .. } = self;
        let numbers = (0..=self.cubes.max(20)).map(Answer::Number);
        let mut answers = vec![Answer::Pass, Answer::Yes, Answer::Train];
        answers.extend(numbers.clone().chain(Side::ALL.map(Answer::Side)));
        answers.extend(deck.all().iter().map(Answer::Card).chain(track.all().map(Answer::Box)));
        answers.extend(
            map.all_regions().map(Answer::Region).chain(self.deposits().map(Answer::Claim)),
        );
        for area in map.all() {
            answers.extend([Answer::Area(area), Answer::Join(area)]);
            answers.extend(track.all().map(|to| Answer::Move(area, to)));
            answers.extend(map.all_regions().map(|from| Answer::Coup(from, area)));
        }
        for front in self.fronts() {
            answers.extend(Faction::BOTH.map(|faction| Answer::Commit(front, faction)));
            answers.push(Answer::Fight(front));
        }
        let (side, nation) = Default::default();
        let action = |question, answer| {
            let decision = Decision::Ask(side, question);
            (key(decision, answer), self.notation(decision, answer))
        };
        let backing = numbers.map(|number| action(Question::Backing(nation), number));
        answers.into_iter().map(|answer| action(Question::Act, answer)).chain(backing).collect()
    }

    fn action_key(&self, state: &State, answer: Answer) -> u64 {
        key(state.decision, answer)
    }

    fn observation_space(&self) -> ObservationSpace {
        let Rules { map, deck, track, .. } = self;
        let deposits = Vec::from_iter(self.deposits().map(|deposit| self.deposit_name(deposit)));
        let coups =
            Vec::from_iter((0..Side::ALL.len() * MAX_COUP_MARKERS).map(|place| place.to_string()));
        ObservationSpace::new(
            VIEW,
            &[
                ("side", &Side::ALL.map(Side::id)),
                ("area", &Vec::from_iter(map.all().map(|area| &*map.area(area).id))),
                ("power", &Vec::from_iter(map.powers().map(|(area, _)| &*map.area(area).id))),
                (
                    "region",
                    &Vec::from_iter(map.all_regions().map(|region| &*map.region(region).id)),
                ),
                ("box", &Vec::from_iter(track.all().map(|regime| track.id(regime)))),
                ("card", &Vec::from_iter(deck.cards().iter().map(|card| &*card.id))),
                ("front", &Vec::from_iter(self.fronts().map(|front| self.front_id(front)))),
                ("deposit", &Vec::from_iter(deposits.iter().map(String::as_str))),
                ("coup", &Vec::from_iter(coups.iter().map(String::as_str))),
                ("question", Question::VARIANTS),
            ],
        )
    }
}

/// A number is written `back 2` when a coup is backed, and as an option otherwise.
fn key(decision: Decision, answer: Answer) -> u64 {
    let is_backing =
        matches!((decision, answer), (Decision::Ask(_, Question::Backing(_)), Answer::Number(_)));
    answer.code() << 1 | u64::from(is_backing)
}
