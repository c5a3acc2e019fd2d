//! §4.7 and §4.8: deployed weapons and the nuclear balance.

use super::*;

#[test]
fn t6_a_weapon_in_west_germany_and_then_one_in_cuba() {
    let mut t = TestGame::new("");
    t.warheads = BySide::new(1, 1);
    t.cubes_in("west-germany", 1).cubes_in("iraq", 1).money(Us).say("TwoInvestments");
    assert!(!t.may("deploy iraq") && !t.say("deploy west-germany").may("deploy west-germany"));
    assert_eq!(t.say("invest uk").step(13, "").step(13, "").at("ussr").unrest, 2);
    assert_eq!(t.learn(Ussr, &["slbm"]).step(13, "").at("ussr").unrest, 2);
    t.set("cuba", |place| (place.influence, place.government) = (-1, Communist));
    t.spend(Ussr, "TwoInvestments, deploy cuba, invest cuba").step(13, "");
    assert_eq!(
        (t.at("west-germany").nukes[Us], t.at("cuba").nukes[Ussr], t.at("usa").unrest),
        (0, 0, 0)
    );
    assert_eq!(t.warheads, BySide::new(0, 0));
}

#[test]
fn a_distant_weapon_or_a_nations_own_brings_no_unrest() {
    let mut t = TestGame::new("");
    t.set("australia", |place| place.nukes[Us] = 1)
        .set("west-germany", |place| place.has_arsenal = true);
    assert_eq!(t.step(13, "").at("ussr").unrest, 0);
}

#[test]
fn captured_weapons_give_one_influence_within_two_spaces() {
    let mut t = TestGame::new("");
    t.set("turkey", |place| (place.nukes[Us], place.influence) = (2, 1))
        .stir("turkey", 3)
        .say("5, 5");
    assert!(!t.may("nigeria"));
    assert_eq!(
        (t.say("israel").finish().at("israel").influence, t.at("turkey").nukes[Us]),
        (-1, 0)
    );
}

#[test]
fn t7_an_icbm_against_two_bombers() {
    for (answer, lead) in [("pass", 1), ("cancel bomber", 2)] {
        let mut t = TestGame::new("");
        (t.weapons[Us][Weapon::Bomber as usize], t.pool[Ussr][Weapon::Icbm as usize]) = (2, 1);
        assert_eq!(t.track(Track::Nuclear, Us), 3);
        assert_eq!(t.spend(Ussr, &format!("build icbm, {answer}")).track(Track::Nuclear, Us), lead);
        assert_eq!((t.markers[Us], t.at("usa").unrest, t.at("ussr").unrest), (4, 0, 0));
        assert!(!t.money(Ussr).may("build icbm"));
    }
}

#[test]
fn each_weapon_cancels_what_the_rulebook_lists() {
    let cancelled = |weapon: &Weapon| {
        let mut t = TestGame::new("");
        t.weapons[Ussr] = [1, 1, 1, 1, 1, 0];
        t.cancellable(Us, *weapon).map(Weapon::id).collect::<Vec<_>>().join(" ")
    };
    let all = "bomber icbm slbm mirv mobile-missile";
    let expected = ["bomber", "bomber icbm", "bomber icbm slbm", "mirv", "mobile-missile", all];
    assert_eq!(Weapon::ALL.iter().map(cancelled).collect::<Vec<_>>(), expected);
}

#[test]
fn a_bunker_takes_a_cube_and_a_money_and_can_only_cancel() {
    let mut t = TestGame::new("techs.bunker.after = []");
    assert!(!t.spend(Ussr, "Research, bunker").money(Ussr).may("build bunker"));
    t.weapons[Us][Weapon::Mirv as usize] = 1;
    assert_eq!(t.spend(Ussr, "build bunker").weapons, BySide::default());
}

#[test]
fn a_unit_can_be_retired_before_it_is_unlocked() {
    let mut t = TestGame::new(
        "techs.guided-missiles = { cost = 1, after = [] }\ntechs.atomic-bomb.cost = 1",
    );
    t.spend(Us, "Research, guided-missiles").spend(Ussr, "Research, atomic-bomb");
    assert_eq!(t.pool[Ussr][Weapon::Bomber as usize], 2);
}
