//! §3.1: spies.

use super::*;

#[test]
fn two_spies_act_on_a_card_of_their_colour_before_it_or_after_it() {
    let mut t = TestGame::new("");
    t.post(Ussr, "iraq", 4).post(Us, "iraq", 1);
    t.draw("red-army").say("unrest iraq, 1, 1, pass, 3");
    assert!(!t.may("unrest iraq"));
    t.draw("red-army").say("3, unrest iraq, 1, 1, unrest iraq, 1, 1");
    assert!(!t.may("unrest iraq"));
    assert!(!t.draw("tito").may("unrest iraq") && !t.say("1").may("unrest iraq"));
    assert_eq!(t.at("iraq").ready, BySide::new(1, 1));
}

#[test]
fn a_spy_rolls_two_dice_in_the_ussr_and_one_from_georgia() {
    let mut t = TestGame::new("");
    t.stir("ussr", 4).post(Ussr, "ussr", 1).post(Ussr, "georgia", 1).spies(Ussr);
    assert_eq!(t.say("suppress ussr, 5, 6").at("ussr").unrest, 2);
    assert_eq!(t.say("suppress ussr from georgia, 4").finish().at("ussr").unrest, 2);
}

#[test]
fn only_the_ussr_suppresses_and_only_under_communism() {
    let mut t = TestGame::new("");
    t.stir("turkey", 1).stir("ukraine", 1).post(Ussr, "turkey", 1).post(Us, "ukraine", 1);
    assert!(t.spies(Ussr).may("suppress ukraine from turkey") && !t.may("suppress turkey"));
    assert!(!t.spies(Us).may("suppress ukraine"));
}

#[test]
fn with_none_in_the_pool_a_spy_is_taken_from_the_map() {
    for (side, pool) in [(Us, 6), (Ussr, 8)] {
        let mut t = TestGame::new("");
        t.post(side, "iraq", pool - 1).spend(side, "TwoSpies, spy iran, spy cuba, iraq");
        assert_eq!(
            (t.spies_out[side], t.at("iraq").spies[side], t.at("cuba").ready[side]),
            (pool, pool - 2, 1)
        );
    }
}

#[test]
fn a_theft_takes_a_marker_for_two_cubes_on_what_the_us_has_or_one_on_a_slow_row() {
    let mut t = TestGame::new("");
    t.learn(Us, &["jet-fighters", "mainframe"])
        .set("uk", |uk| uk.tech_theft = 2)
        .post(Ussr, "uk", 3);
    t.spies(Ussr).say("steal uk, 5, 5, steal uk, 6, 6");
    assert_eq!(t.legal(), ["jet-fighters", "mainframe", "machinery"]);
    t.say("jet-fighters, mainframe").finish();
    assert_eq!(
        (t.knows(Ussr, "jet-fighters"), t.cubes_on(Ussr, "mainframe"), t.at("uk").tech_theft),
        (true, 1, 0)
    );
    assert!(!t.spies(Ussr).may("steal uk"));
}

#[test]
fn the_us_secures_a_secret_on_five() {
    let mut t = TestGame::new("");
    t.set("uk", |uk| uk.tech_theft = 2).post(Us, "uk", 1).spies(Us).say("secure uk, 4, 5").finish();
    assert_eq!(t.at("uk").tech_theft, 1);
}

#[test]
fn a_trade_item_is_removed_from_anywhere_when_both_dice_show_four() {
    let mut t = TestGame::new("");
    t.on_offer = [true, false, true];
    t.post(Us, "chile", 2)
        .spies(Us)
        .say("confiscate chile, 6, 3, confiscate chile, 4, 4, technology")
        .finish();
    assert_eq!(t.on_offer, [true, false, false]);
}

#[test]
fn unrest_is_easier_to_place_in_a_small_country_that_has_some() {
    for (id, unrest, after) in [("turkey", 0, 0), ("turkey", 1, 2), ("uk", 1, 1)] {
        let mut t = TestGame::new("");
        t.stir(id, unrest)
            .post(Ussr, id, 1)
            .spies(Ussr)
            .say(&format!("unrest {id}, 5, 4"))
            .finish();
        assert_eq!(t.at(id).unrest, after);
    }
}

#[test]
fn a_us_spy_in_the_ussr_may_place_reform_cubes() {
    let mut t = TestGame::new("");
    assert!(!t.post(Us, "georgia", 1).spies(Us).may("reform ussr from georgia"));
    assert_eq!(t.post(Us, "ussr", 1).spies(Us).say("reform ussr, 6, 5").finish().reform_cubes, 1);
}

#[test]
fn counterintelligence_gains_by_the_government_and_by_numbers_and_is_barred_under_the_foes() {
    for (id, spies, dice, left) in
        [("uk", 1, "5, 5", 1), ("uk", 2, "5, 4", 1), ("iraq", 1, "5, 1", 0), ("iraq", 2, "4, 4", 0)]
    {
        let mut t = TestGame::new("");
        t.post(Us, id, 1)
            .post(Ussr, id, spies)
            .spies(Us)
            .say(&format!("counter {id}, {dice}"))
            .finish();
        assert_eq!(t.spies_out[Ussr], left);
    }
    assert!(
        !TestGame::new("").post(Us, "ussr", 1).post(Ussr, "ussr", 1).spies(Us).may("counter ussr")
    );
}
