//! §4.0 to §4.4: the president, the five-year plan, trade, leaders and reforms.

use super::*;

fn bonuses(t: &TestGame) -> Vec<&str> {
    t.powers(&t.rules).map(|(bonus, _)| t.rules.mats.president.ids.id(bonus)).collect()
}

#[test]
fn each_die_gives_the_president_a_bonus_in_place_of_the_last_ones() {
    let mut t = TestGame::set_up("");
    assert_eq!(bonuses(t.step(10, "1, 3")), ["civil-rights", "economy"]);
    t.markers[Ussr] += 1;
    assert_eq!(bonuses(t.step(10, "1, 3")), ["economy", "containment"]);
}

#[test]
fn civil_rights_and_economy_may_be_used_at_once_and_the_rest_on_a_us_card() {
    let mut t = TestGame::new("");
    t.run(&[Task::TurnEnd(10)]).say("2, 5");
    assert_eq!(t.legal(), ["economy", "pass"]);
    assert_eq!(t.say("economy").debt, 7);
    assert!(!t.draw("soviet-money").may("trade"));
    t.draw("us-money").say("trade, iraq, iran");
    assert_eq!((t.at("iran").investment, bonuses(&t).len()), (1, 0));
}

#[test]
fn a_presidents_aggression_costs_money_and_unrest_and_is_used_once() {
    let mut t = TestGame::set_up("");
    t.spend(Us, "aggression by intervention, spain, 4, 3, yes");
    assert_eq!(
        (t.at("usa").unrest, t.at("spain").influence, bonuses(&t)),
        (1, 1, vec!["containment"])
    );
}

#[test]
fn a_president_may_be_assassinated() {
    assert_eq!(
        ["1, 1", "1, 2"].map(|dice| TestGame::new("").step(10, dice).at("usa").unrest),
        [1, 0]
    );
}

#[test]
fn the_plan_is_met_once_by_a_technology_of_its_row_but_not_by_codebreaking() {
    let mut t = TestGame::new("techs.mainframe.cost = 1\ntechs.supercomputer.cost = 1");
    t.step(3, "5").spend(Ussr, "Research, codebreaking, 6").spend(Ussr, "Research, machinery");
    assert_eq!(t.spend(Us, "Research, mainframe").gains(), [0, 0]);
    assert_eq!(
        t.spend(Ussr, "Research, mainframe").spend(Ussr, "Research, supercomputer").gains(),
        [0, 1]
    );
}

#[test]
fn a_trade_item_comes_on_four_or_more_and_one_later_under_stalin() {
    for (leader, die, item) in [
        ("reformer", 3, None),
        ("reformer", 4, Some(0)),
        ("reformer", 5, Some(1)),
        ("reformer", 6, Some(2)),
        ("stalin", 4, None),
        ("stalin", 6, Some(1)),
    ] {
        let offered = TestGame::new("").lead_by(leader).step(4, &die.to_string()).on_offer;
        assert_eq!(offered.iter().position(|&is| is), item);
    }
}

#[test]
fn only_exports_and_oil_buy_a_trade_item_and_not_under_embargo() {
    let mut t = TestGame::new("");
    t.on_offer = [true; 3];
    assert!(!t.money(Ussr).may("buy agriculture"));
    t.draw("military-exports").say("buy agriculture").finish();
    assert_eq!((t.knows(Ussr, "machinery"), t.cubes_on(Ussr, "fertilisers")), (true, 1));
    assert_eq!(t.draw("oil-money").say("buy oil-industry").finish().oil_equipment, 1);
    t.embargo = 1;
    assert!(!t.draw("oil-money").may("buy technology"));
    t.step(9, "").draw("oil-money").say("buy technology, mainframe").finish();
    assert_eq!((t.cubes_on(Ussr, "mainframe"), t.on_offer), (1, [false; 3]));
}

#[test]
fn t5_the_old_guard_gives_way_to_a_reformer() {
    let mut t = TestGame::new("");
    t.turn = 4;
    assert_eq!(t.lead_by("old-guard").step(6, "3").leader_id(), "reformer");
    assert_eq!(t.step(6, "4").leader_id(), "old-guard");
}

#[test]
fn no_leader_is_rolled_for_under_stalin_or_on_an_odd_turn() {
    for (leader, turn) in [("stalin", 2), ("reformer", 3)] {
        let mut t = TestGame::new("");
        t.turn = turn;
        assert_eq!(t.lead_by(leader).step(6, "").leader_id(), leader);
    }
}

#[test]
fn a_progressive_must_be_unlocked_and_then_ends_soviet_occupation_for_good() {
    let mut t = TestGame::set_up("");
    t.turn = 2;
    assert_eq!(t.lead_by("old-guard").step(6, "6").leader_id(), "reformer");
    // The fifth reform adds 2, and the reformer takes 1.
    t.reforms = 5;
    assert_eq!(t.step(6, "5").leader_id(), "progressive");
    assert_eq!(
        ["poland", "east-germany", "japan"].map(|id| t.at(id).is_occupied),
        [false, false, true]
    );
    assert_eq!(t.step(6, "1").leader_id(), "old-guard");
    assert!(!t.money(Ussr).may("occupy hungary"));
}

#[test]
fn reform_cubes_come_from_the_leader_from_winning_and_from_free_neighbours() {
    let mut t = TestGame::new("");
    assert_eq!(t.step(7, "").reform_cubes, 0);
    assert_eq!(t.lead_by("progressive").step(7, "").reform_cubes, 3);
    t.markers[Ussr] += 1;
    t.lead_by("stalin")
        .set("sweden", |place| (place.influence, place.government) = (1, Democratic));
    assert_eq!(t.step(7, "").reform_cubes, 5);
}

#[test]
fn a_reform_takes_all_the_cubes_unless_spies_hold_it_back_at_the_cost_of_unrest() {
    let mut t = TestGame::new("reforms.step_2.cubes = 4");
    (t.reforms, t.reform_cubes) = (1, 5);
    t.post(Ussr, "ussr", 3).step(8, "repress, repress");
    assert_eq!(
        (t.reforms, t.reform_cubes, t.at("ussr").unrest, t.at("ussr").ready[Ussr]),
        (1, 3, 2, 1)
    );
    t.reform_cubes = 20;
    assert_eq!((t.step(8, "").reforms, t.reform_cubes, t.markers[Ussr]), (2, 0, 6));
}

#[test]
fn the_us_places_a_reforms_unrest_in_the_ussr_or_beside_ukraine_as_it_likes() {
    let mut t = TestGame::new("");
    (t.reforms, t.reform_cubes) = (2, 20);
    t.run(&[Task::TurnEnd(8)]);
    assert_eq!(t.legal(), ["ussr", "poland", "hungary", "romania", "pass"]);
    t.say("ussr, poland, ussr");
    assert_eq!([t.at("ussr").unrest, t.at("poland").unrest], [2, 1]);
}

#[test]
fn after_a_progressive_the_ussr_occupies_by_no_route_and_the_us_still_does() {
    let renounced = |changes: &str| {
        let mut t = TestGame::new(changes);
        t.has_renounced_force = true;
        t
    };
    // A government that wins with an army is left on one unrest, which is an occupation only for the US.
    for (side, is_occupied, unrest) in [(Ussr, false, 1), (Us, true, 0)] {
        let mut t = renounced("");
        t.set("estonia", |place| {
            (place.civil_war, place.influence, place.armies[side]) = (1, side.sign() as i8, 1)
        });
        let win = Task::Win(side, t.country("estonia"));
        let estonia = t.run(&[win]).finish().at("estonia");
        assert_eq!((estonia.is_occupied, estonia.unrest), (is_occupied, unrest));
    }

    // An aggression still changes the government. With no occupation, no army stays for the civil war.
    let mut t = renounced("");
    *t.cubes_in("georgia", -1).balance_mut(Track::Conventional) = -1;
    let iran =
        t.set("iran", |at| at.civil_war = 1).spend(Ussr, "aggression, iran, 5, 1").at("iran");
    assert_eq!((iran.government, iran.is_occupied, iran.armies[Ussr]), (Communist, false, 0));

    let effects = "[{ add = 'occupation', in = 'hungary' }, { add = 'occupation', in = 'japan' }]";
    let mut t = renounced(&format!("cards.nazi-spies.effects = {effects}"));
    t.cubes_in("hungary", -1).cubes_in("japan", 1).draw("nazi-spies").finish();
    assert_eq!(["hungary", "japan"].map(|id| t.at(id).is_occupied), [false, true]);
}

#[test]
fn the_one_oil_industry_counter_is_not_offered_again_until_it_is_used() {
    let mut t = TestGame::new("cards.nazi-spies.effects = { track = 'oil-equipment', by = 2 }");
    t.lead_by("old-guard").step(4, "5").draw("oil-money").say("buy oil-industry").finish();
    assert_eq!(t.step(4, "5").on_offer, [false; 3]);
    t.oil_equipment = 0;
    assert_eq!(t.step(4, "5").on_offer, [false, true, false]);
    t.state.is_turn_end = false;
    t.draw("nazi-spies").finish();
    assert_eq!((t.oil_equipment, t.on_offer), (1, [false; 3]));
}

/// Each of the stand-in's tracks ends at a lead of 3.
#[test]
fn a_gain_past_the_end_of_a_track_is_lost() {
    for track in [Track::Conventional, Track::Naval, Track::Intelligence] {
        let id = track.id();
        let gain =
            |side: &str, by: i32| format!("{{ track = '{id}', by = {by}, side = '{side}' }}");
        let effects =
            format!("cards.nazi-spies.effects = [{}, {}]", gain("ussr", 5), gain("us", 2));
        assert_eq!(
            TestGame::new(&effects).draw("nazi-spies").finish().track(track, Ussr),
            1,
            "{id}"
        );

        let mut t = TestGame::set_up(&format!(
            "scenarios.campaign = {{ us.{id} = 0, ussr.{id} = 9 }}\ncards.nazi-spies.effects = {}",
            gain("us", 2)
        ));
        assert_eq!(t.draw("nazi-spies").finish().track(track, Ussr), 1, "{id} at the set-up");
    }
}
