//! §3.0 and §3.2: influence, investment, occupation and what follows from them; §4.9: re-rolls.

use super::*;

/// The least die with which an influence roll in Turkey adds a Soviet cube.
fn needed(prepare: impl Fn(&mut TestGame)) -> u8 {
    let succeeds = |&die: &u8| {
        let mut t = TestGame::new("");
        prepare(&mut t);
        t.spend(Ussr, &format!("SpyAndRoll, spy ussr, influence turkey, {die}"))
            .at("turkey")
            .influence
            < 0
    };
    (1..=6).find(succeeds).unwrap()
}

#[test]
fn t1_what_an_influence_roll_needs() {
    assert_eq!(needed(|_| {}), 6);
    assert_eq!(needed(|t| _ = t.cubes_in("ukraine", -1)), 6);
    assert_eq!(needed(|t| _ = t.cubes_in("ukraine", 2)), 6);
    assert_eq!(needed(|t| _ = t.cubes_in("ukraine", -2)), 5);
    assert_eq!(
        needed(
            |t| _ = t.cubes_in("ukraine", -2).set("turkey", |place| place.government = Communist)
        ),
        5
    );
    assert_eq!(
        needed(|t| _ = t.cubes_in("ukraine", -2).set("turkey", |place| place.investment = -1)),
        4
    );
    assert_eq!(needed(|t| _ = t.set("turkey", |place| place.investment = -5)), 3);
}

#[test]
fn t1_a_government_changes_on_one_cube_or_on_two_under_occupation() {
    for (cubes, is_occupied, may) in
        [(0, false, false), (-1, false, true), (-1, true, false), (-2, true, true)]
    {
        let mut t = TestGame::new("");
        t.cubes_in("turkey", cubes)
            .set("turkey", |place| (place.is_occupied, place.investment) = (is_occupied, -2));
        assert_eq!(t.money(Ussr).say("SpyAndRoll, spy ussr, influence turkey, 4").may("yes"), may);
        if may {
            let turkey = t.say("yes").at("turkey");
            assert_eq!(
                (turkey.government, turkey.unrest, turkey.investment, turkey.influence),
                (Communist, 1, -1, cubes)
            );
        }
    }
}

#[test]
fn each_action_places_what_it_says() {
    let mut t = TestGame::new("");
    t.spend(Us, "TwoRolls, influence iraq, 6, influence iran, 6");
    t.spend(Us, "RollAndInvestment, invest syria, influence syria, 5");
    t.spend(Us, "TwoInvestments, invest japan, invest uk");
    t.spend(Us, "SpyAndInvestment, spy china, invest japan");
    t.spend(Us, "TwoSpies, spy china, spy ussr");
    assert_eq!(["iraq", "iran", "syria"].map(|id| t.at(id).influence), [1; 3]);
    assert_eq!(
        (t.at("japan").investment, t.at("uk").investment, t.at("china").ready[Us], t.spies_out[Us]),
        (2, 1, 2, 3)
    );
}

#[test]
fn three_investments_go_only_where_the_uncovered_worth_is_at_most_one() {
    let mut t = TestGame::set_up("");
    t.money(Us).say("ThreeInvestments");
    assert_eq!(
        ["iraq", "west-germany", "uk", "usa"].map(|id| t.may(&format!("invest {id}"))),
        [true, true, false, false]
    );
    assert_eq!(t.say("invest iraq, invest iraq, invest iraq").finish().at("iraq").investment, 3);
}

#[test]
fn influence_cannot_be_rolled_for_in_a_civil_war_or_a_homeland() {
    let mut t = TestGame::set_up("");
    t.money(Us).say("TwoRolls");
    assert_eq!(
        ["iraq", "greece", "ussr"].map(|id| t.may(&format!("influence {id}"))),
        [true, false, false]
    );
}

#[test]
fn two_investments_clear_two_unrest_only_in_a_democracy() {
    for (side, home, left) in [(Us, "usa", 0), (Ussr, "ussr", 1)] {
        let mut t = TestGame::new("");
        t.stir(home, 2).money(side).say(&format!("TwoInvestments, invest {home}, invest {home}"));
        while t.may(&format!("calm {home}")) {
            t.say(&format!("calm {home}"));
        }
        assert_eq!((t.at(home).unrest, t.at(home).investment.unsigned_abs()), (left, left));
    }
}

#[test]
fn a_trade_roll_takes_off_the_leftmost_marker_less_its_number_and_all_investment() {
    // The UK's trade marker takes 2 from the roll.
    for (die, worth, investment) in [(5, 2, 2), (6, 4, 0)] {
        let mut t = TestGame::set_up("");
        t.spend(Us, &format!("TwoInvestments, invest uk, invest uk, trade uk, 1, {die}"));
        assert_eq!(
            (t.at("uk").worth, t.at("uk").investment, t.gains()[0]),
            (worth, investment, i32::from(worth) - 2)
        );
    }
}

#[test]
fn a_trade_roll_needs_an_investment_that_is_still_there() {
    let mut t = TestGame::set_up("");
    t.set("uk", |uk| uk.unrest = 2).money(Us).say("TwoInvestments, invest uk, invest uk, calm uk");
    assert!(t.may("trade uk"));
    assert!(!t.say("calm uk").may("trade uk"));
}

#[test]
fn the_ussr_alone_occupies_and_only_what_it_holds() {
    let mut t = TestGame::set_up("");
    t.money(Ussr);
    assert_eq!(
        ["hungary", "czechoslovakia", "poland"].map(|id| t.may(&format!("occupy {id}"))),
        [true, false, false]
    );
    assert!(t.say("occupy hungary").at("hungary").is_occupied);
    assert!(!t.money(Us).may("occupy uk"));
}

#[test]
fn lifting_an_occupation_comes_with_an_investment_and_gives_the_ussr_a_reform_cube() {
    let mut t = TestGame::set_up("");
    t.money(Us).say("LiftAndInvestment");
    assert!(!t.may("lift egypt") && !t.may("lift poland"));
    assert_eq!(t.say("lift japan, invest iraq").finish().reform_cubes, 0);
    t.spend(Ussr, "LiftAndInvestment, lift poland, invest iran");
    assert_eq!(
        (
            t.at("japan").is_occupied,
            t.at("poland").is_occupied,
            t.at("iran").investment,
            t.reform_cubes
        ),
        (false, false, -1, 1)
    );
}

#[test]
fn a_spy_in_the_country_rolls_a_failure_again_and_no_die_is_rolled_a_third_time() {
    let mut t = TestGame::new("");
    t.rerolls = BySide::new(1, 1);
    t.post(Us, "iraq", 2)
        .money(Us)
        .say("SpyAndRoll, spy usa, influence iraq, 5, reroll 1 by spy, 4");
    assert!(!t.legal().iter().any(|answer| answer.starts_with("reroll")));
    assert_eq!((t.at("iraq").ready[Us], t.at("iraq").influence), (1, 0));
}

#[test]
fn intelligence_rolls_any_one_die_again_even_the_foes_but_not_at_the_turns_end() {
    let mut t = TestGame::new("");
    t.rerolls[Us] = 2;
    t.post(Ussr, "iraq", 1)
        .spies(Ussr)
        .say("unrest iraq, 3, 6, reroll 2 by intelligence, 1")
        .finish();
    assert_eq!((t.at("iraq").unrest, t.rerolls[Us]), (0, 1));
    t.run(&[Task::NextCard]).say("1");
    assert!(t.plan.is_some());
}
