//! §4.5 and §4.6: research and tech theft markers.

use super::*;

#[test]
fn a_technology_needs_everything_that_points_to_it() {
    let mut t = TestGame::new("");
    let is_open = |t: &mut TestGame, id| t.money(Us).say("Research").may(id);
    assert!(!is_open(t.learn(Us, &["atomic-bomb", "hydrogen-bomb"]), "icbm"));
    assert!(is_open(t.learn(Us, &["missile-research", "space-launch-vehicle"]), "icbm"));
    assert!(!t.may("atomic-bomb") && !t.may("machinery"));
}

#[test]
fn a_setback_loses_the_last_cube() {
    let mut t = TestGame::new("");
    t.learn(Ussr, &["missile-research", "space-launch-vehicle"]).spend(Ussr, "Research, satellite");
    assert_eq!(t.spend(Ussr, "Research, satellite, 1").cubes_on(Ussr, "satellite"), 1);
    assert!(t.spend(Ussr, "Research, satellite, 2").knows(Ussr, "satellite"));
}

#[test]
fn a_first_only_reward_goes_to_the_first() {
    let mut t = TestGame::new("techs.moon-landing = { cost = 1, after = [], setback = [] }");
    t.spend(Ussr, "Research, moon-landing").spend(Us, "Research, moon-landing");
    assert_eq!((t.knows(Us, "moon-landing"), t.markers), (true, BySide::new(5, 6)));
}

#[test]
fn the_moon_base_pays_once_three_money_has_been_spent_on_it() {
    let mut t = TestGame::new("techs.moon-base = { cost = 1, after = [], setback = [] }");
    t.spend(Us, "Research, moon-base").spend(Us, "fund moon-base");
    assert_eq!(t.spend(Us, "fund moon-base").markers[Us], 5);
    assert_eq!(t.spend(Us, "fund moon-base").markers[Us], 6);
    assert!(!t.money(Us).may("fund moon-base"));
}

#[test]
fn a_technology_grants_nothing_until_it_is_paid_for() {
    let changes = "techs.mainframe = { cost = 1, after = [], setback = [], money = 1 }";
    let (mut t, rules) = (TestGame::new(changes), rules(changes).unwrap());
    let mainframe = crate::pack::Ability::Mainframe;
    assert!(!t.spend(Us, "Research, mainframe").has(&rules, Us, mainframe));
    assert!(t.spend(Us, "fund mainframe").has(&rules, Us, mainframe));
}

#[test]
fn a_supercomputer_adds_a_cube_to_every_second_research_and_a_transistor_to_each() {
    for (techs, cubes) in
        [(&[][..], 4), (&["supercomputer"], 6), (&["supercomputer", "silicon-transistor"], 8)]
    {
        let mut t = TestGame::new("techs.atomic-bomb.cost = 20");
        t.learn(Us, techs);
        for _ in 0..4 {
            t.money(Us).say("Research");
            while t.may("atomic-bomb") {
                t.say("atomic-bomb");
            }
        }
        assert_eq!(t.cubes_on(Us, "atomic-bomb"), cubes);
    }
}

#[test]
fn interceptors_bring_down_a_bomber_on_five_if_the_us_has_two() {
    for (bombers, die, left) in [(2, ", 5", 1), (2, ", 4", 2), (1, "", 1)] {
        let mut t = TestGame::new("techs.jet-fighters.cost = 1");
        t.weapons[Us][0] = bombers;
        assert_eq!(t.spend(Ussr, &format!("Research, jet-fighters{die}")).weapons[Us][0], left);
        assert_eq!(t.track(Track::Conventional, Ussr), 1);
    }
}

#[test]
fn every_second_us_technology_rolls_for_a_theft_marker() {
    let mut t = TestGame::new("techs.jet-fighters.cost = 1");
    t.spend(Us, "Research, missile-research").spend(Ussr, "Research, missile-research");
    t.spend(Us, "Research, jet-fighters, 5, italy");
    assert_eq!((t.theft_box, t.at("italy").tech_theft), (0, 1));
}

#[test]
fn a_country_holds_two_theft_markers_and_the_usa_any_number() {
    let mut t = TestGame::new("");
    t.step(5, "2").step(5, "4, uk").step(5, "4, uk").step(5, "6").step(5, "6").step(5, "6");
    assert_eq!([t.at("uk").tech_theft, t.at("usa").tech_theft], [2, 3]);
    assert_eq!(t.run(&[Task::TurnEnd(5)]).say("4").legal(), ["canada", "west-germany"]);
}
