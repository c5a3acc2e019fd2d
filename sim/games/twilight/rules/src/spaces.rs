//! All the moves of a set of rules, and all the numbers in a view.

use brink_kernel::{Game, Member, ObservationSpace, Spaces};

use crate::choice::{Choice, OptionId};
use crate::decision::Die;
use crate::rules::Rules;
use crate::side::Side;

/// The paths of [`json::view`](crate::json::view).
const VIEW: &str = "
    side/{side} turn round last_round to_play/{side} defcon vp draw_size
    {milops|space|space_attempts|hand_sizes}/{side} china/holder/{side} china/face_up
    influence/{country}/{side} control/{side}/{country}
    {hand|seen|ruled_out|table|discards|removed}/{card} headlines/{side}/{card} in_play/{side}/{event}
    counters/{counter}/{side} dice_decks/{side}/{die}/{place}
    decision/kind/{setup|handicap|headline|round|ops|pick|war|option|borrowed|card|launch|statecraft}
    decision/{card|granted_by|packet}/{card} decision/{ops|spent|left|amount} decision/whose/{side}
    decision/change/{add|remove|remove-all|remove-half|take-control|match|double|set}
    decision/purpose/{partner|demand|surrender|foe-discard|redraw|reclaim|replay|sift|held|order|move|draft}
    decision/{from|to}/{us|ussr|draw|discards|removed}
    decision/roll/{side|shows}/{side} decision/roll/die/{any-die} decision/roll/country/{country} decision/roll/ops";

impl Spaces for Rules {
    fn actions(&self) -> Vec<(u64, String)> {
        use Choice::*;

        let mut choices = vec![Pass];
        for verb in [Headline, Event, Ops, EventFirst, Space, Card] {
            choices.extend(self.deck().all().iter().map(verb));
        }
        for verb in [Place, Remove, Coup, Realign, Target, LiftCrisis] {
            choices.extend(self.map().spaces().iter().map(verb));
        }
        choices.extend((0..self.option_count()).map(OptionId::from_index).map(Option));
        choices.into_iter().map(|choice| (self.code(choice), self.notation(choice))).collect()
    }

    fn observation_space(&self) -> ObservationSpace {
        let cards = Vec::from_iter(self.deck().all().iter().map(|card| &*self.card(card).id));
        let countries =
            Vec::from_iter(self.map().spaces().iter().map(|at| &*self.map().country(at).id));
        let with_option = self.lasting.all.iter().filter_map(|lasting| {
            Some(format!("{}:{}", self.card(lasting.card).id, lasting.option.as_ref()?))
        });
        let with_option = Vec::from_iter(with_option);
        let faces =
            Side::BOTH.iter().flat_map(|&side| Die::OWN.map(|die| self.faces(side, die).len()));
        let places = 0..faces.max().unwrap_or(0) * self.dice_decks() as usize;
        let places = Vec::from_iter(places.map(|place| place.to_string()));
        ObservationSpace::new(
            VIEW,
            &[
                ("side", &Side::BOTH.map(Side::id)),
                ("card", &cards),
                ("country", &countries),
                (
                    "event",
                    &Vec::from_iter(
                        cards.iter().copied().chain(with_option.iter().map(String::as_str)),
                    ),
                ),
                ("counter", &Vec::from_iter(self.counters().iter().map(|counter| &*counter.id))),
                ("die", &Die::OWN.map(Die::id)),
                ("any-die", &Die::ALL.map(Die::id)),
                ("place", &Vec::from_iter(places.iter().map(String::as_str))),
            ],
        )
    }
}
