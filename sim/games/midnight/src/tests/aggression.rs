//! §3.6: aggression, with the conventional and naval tracks of §1.6.

use super::*;
use crate::choice::{AggressionRight, Terms};
use crate::pack::Grade;

/// The USSR holds Georgia, and leads on the conventional track by so much.
fn armed(changes: &str, lead: i16) -> TestGame {
    let mut t = TestGame::new(changes);
    *t.cubes_in("georgia", -1).balance_mut(Track::Conventional) = -lead;
    t
}

#[test]
fn t4_world_war_three() {
    let mut t = TestGame::set_up("");
    t.money(Ussr).say("aggression, west-germany");
    assert_eq!(t.embargo, 3);
    assert_eq!(t.mad(&t.rules, Ussr, t.country("west-germany")), Some((1, 3)));
    assert_eq!(t.say("1, 5, 3").state.throw.modifier, -1);
    t.say("yes, 4").finish();
    assert_eq!(["west-germany", "ussr", "usa"].map(|id| t.at(id).unrest), [1, 2, 0]);
    assert_eq!(t.at("west-germany").government, Democratic);
}

#[test]
fn the_track_says_what_may_be_attacked_from_a_country_that_is_held() {
    assert!(
        !armed("", 0).money(Ussr).may("aggression") && !armed("", 2).money(Us).may("aggression")
    );
    for (lead, may) in [(1, [true, false, false, false]), (2, [true, true, true, false])] {
        let mut t = armed("", lead);
        t.set("turkey", |place| place.is_occupied = true).money(Ussr).say("aggression");
        assert_eq!(["iran", "turkey", "sweden", "iraq"].map(|id| t.may(id)), may);
    }
}

#[test]
fn each_result_does_what_the_table_says() {
    let after = |dice: &str| {
        let mut t = armed("", 1);
        t.spend(Ussr, &format!("aggression, iran, {dice}"));
        let iran = t.at("iran");
        (
            iran.influence,
            iran.investment,
            iran.unrest,
            t.at("ussr").unrest,
            iran.is_occupied,
            iran.worth,
            t.embargo,
        )
    };
    assert_eq!(after("3, 2"), (0, 0, 1, 1, false, 1, 2));
    assert_eq!(after("3, 1"), (0, 0, 1, 2, false, 1, 2));
    assert_eq!(after("4, 1, yes"), (-1, 0, 0, 0, false, 1, 2));
    assert_eq!(after("4, 1, pass"), (0, -1, 1, 0, false, 1, 2));
    assert_eq!(after("5, 1"), (-1, 0, 0, 0, true, 0, 2));
}

#[test]
fn a_success_takes_one_step_of_influence_or_by_the_other_reading_clears_the_cubes() {
    for (changes, influence) in [("", 1), ("readings.aggression_clears_cubes = true", -1)] {
        let mut t = armed(changes, 1);
        let iran = t.cubes_in("iran", 2).spend(Ussr, "aggression, iran, 5, 1").at("iran");
        assert_eq!((iran.influence, iran.government), (influence, Communist));
    }
}

#[test]
fn a_blitzkrieg_goes_on_next_door_at_no_further_cost() {
    let mut t = armed("", 1);
    assert!(!t.money(Ussr).say("aggression, iran, 6, 1").may("estonia"));
    t.say("iraq, 6, 1, syria, 5, 1").finish();
    assert_eq!(
        (["iran", "iraq", "syria"].map(|id| t.at(id).holder()), t.embargo),
        ([Some(Ussr); 3], 2)
    );
}

#[test]
fn mad_needs_the_bomb_covers_the_foes_government_and_doubles_with_weapons_there() {
    let mut t = armed("", 1);
    let mad = |t: &TestGame, id| t.mad(&t.rules, Ussr, t.country(id));
    assert_eq!(mad(&t, "turkey"), None);
    t.learn(Us, &["atomic-bomb"]);
    assert_eq!([mad(&t, "turkey"), mad(&t, "iran")], [Some((1, 4)), None]);
    t.set("turkey", |place| place.has_arsenal = true).spend(Ussr, "aggression, turkey, 1, 4");
    assert_eq!((t.at("turkey").all_unrest(), t.embargo), (0, 2));
}

#[test]
fn neighbours_the_sea_and_a_civil_war_change_the_roll_by_at_most_two() {
    let mut t = TestGame::new("");
    let modifier = |t: &TestGame, side, id| {
        t.attack(
            &t.rules,
            side,
            AggressionRight { grade: Grade::Major, terms: Terms::Paid },
            t.country(id),
        )
        .modifier
    };
    t.cubes_in("kazakhstan", -1).cubes_in("ukraine", -1).cubes_in("france", 1);
    // Beside China; by sea; by sea and beside France; beside France, West Germany and the UK.
    assert_eq!(
        ["north-korea", "turkey", "algeria", "benelux"].map(|id| modifier(&t, Ussr, id)),
        [-2, -1, -2, -2]
    );
    *t.balance_mut(Track::Naval) = -1;
    assert_eq!(["north-korea", "turkey", "algeria"].map(|id| modifier(&t, Ussr, id)), [-1, 0, 0]);
    assert_eq!(modifier(t.set("turkey", |place| place.civil_war = 1), Ussr, "turkey"), 1);
    assert_eq!(modifier(t.set("turkey", |place| place.armies[Us] = 1), Ussr, "turkey"), 0);
}

#[test]
fn the_us_pays_in_unrest_and_a_navy_that_is_used_may_cost_more() {
    let mut t = TestGame::new("");
    *t.balance_mut(Track::Conventional) = 2;
    *t.balance_mut(Track::Naval) = -1;
    // Mexico is worth 2, and lies beside the USA.
    t.spend(Us, "aggression, mexico, 4, 3, yes, 3, yes");
    assert_eq!((t.at("usa").unrest, t.at("ussr").unrest, t.at("mexico").influence), (2, 1, 1));
}

#[test]
fn a_soviet_attack_lets_the_us_roll_against_a_trade_item() {
    let mut t = armed("", 1);
    t.on_offer[0] = true;
    assert_eq!(t.spend(Ussr, "aggression, iran, 4, 4, 5, 5").on_offer, [false; 3]);
}

#[test]
fn a_civil_war_goes_on_under_the_invaders_army() {
    let mut t = armed("", 1);
    let iran = t
        .set("iran", |place| place.civil_war = 2)
        .spend(Ussr, "aggression, iran, 4, 1, 1")
        .at("iran");
    assert_eq!((iran.civil_war, iran.armies[Ussr], iran.is_occupied), (2, 1, true));
}

#[test]
fn an_army_that_is_in_the_war_already_stays_and_keeps_the_invaders_out() {
    let mut t = armed("", 1);
    t.set("iran", |place| (place.civil_war, place.influence, place.armies[Us]) = (2, 2, 1));
    assert_eq!(t.spend(Ussr, "aggression, iran, 5, 1").at("iran").armies, BySide::new(1, 0));
}
