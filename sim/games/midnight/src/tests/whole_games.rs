//! Whole games: the conformance check, and how well `standard` plays.

use brink_kernel::conform;
use brink_kernel::harness::{mixed_seating, wins_by_seat};
use brink_kernel::{Pending, Policy, Stream};
use brink_packed::Player;

use super::*;

fn players(rules: &Rules) -> [Player<Rules>; 2] {
    ["random", "standard"].map(|name| Player::named(name, rules).unwrap())
}

#[test]
fn each_scenario_each_reading_and_far_fetched_house_rules_conform() {
    let readings = "[readings]\neach_spy_fights = false\none_army = false\ncrisis_pieces_go_abroad = false
        aggression_clears_cubes = true\ntrack_markers_are_held = false\nborrows_before_any_draw = false";
    let lavish = "victory.lead = 99\nprogress = { us = 1, ussr = 1 }\nspies = { us = 12, ussr = 12, per_card = 12, unrest = 1 }
        influence = { target = 1, fails = 0, most = 9 }\ncivil_war.markers = 9\nnukes.range = 9
        aggression = { blitzkrieg = 1, most_modifier = 0 }\narmies = { us = 5, ussr = 5 }\nreadings.one_army = false";
    let meagre = "spies.per_card = 0\ninfluence = { target = 12, fails = 6 }\nunrest.crisis = 1\ncivil_war.hit = 12";
    for changes in ["", "scenario = 'introductory'", "victory.lead = 99", readings, lavish, meagre]
    {
        let rules = rules(changes).unwrap();
        let players = players(&rules);
        for deal in 0..8 {
            let seats = mixed_seating(&rules, &players, deal);
            conform(&rules, &seats, 1, deal, &mut ())
                .unwrap_or_else(|failure| panic!("{changes}: {failure}"));
        }
    }
}

#[test]
fn standard_beats_random_from_each_seat() {
    let rules = rules("").unwrap();
    let [random, standard] = players(&rules);
    let wins = wins_by_seat(&rules, standard, random, 100);
    assert!(wins.len() == 2 && wins.iter().all(|&wins| wins >= 90), "{wins:?}");
}

/// Trade gives two free investments, and lapses with the president.
#[test]
fn standard_uses_a_presidents_bonus_and_does_not_hoard_it() {
    let mut t = TestGame::set_up("");
    t.run(&[Task::TurnEnd(10)]).say("5, 5").draw("us-money");
    let [_, mut standard] = players(&t.rules);
    let Pending::Seat(seat, legal) = t.rules.pending(&t.state) else { panic!("the US is to act") };
    let choice = standard.choose(t.rules.view(&t.state, seat), &legal, &mut Stream::new(1));
    assert_eq!(t.rules.move_to_text(&t.state, choice), "use trade");
}
