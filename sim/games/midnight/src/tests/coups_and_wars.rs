//! §3.3 to §3.5: coups, civil wars and armies.

use super::*;

#[test]
fn t2_a_coup_in_iraq() {
    for (die, influence, government) in
        [(6, -1, Communist), (5, 0, Communist), (4, 0, Authoritarian)]
    {
        let mut t = TestGame::new("");
        let iraq =
            t.cubes_in("iraq", 1).stir("iraq", 2).say(&format!("2, {die}")).finish().at("iraq");
        assert_eq!((iraq.influence, iraq.government, iraq.unrest), (influence, government, 1));
    }
}

#[test]
fn a_low_coup_starts_a_civil_war_unless_the_country_is_rich_or_occupied() {
    for (id, is_occupied, war, worth) in
        [("turkey", false, 1, 0), ("turkey", true, 0, 1), ("india", false, 0, 2)]
    {
        let mut t = TestGame::new("");
        let place = t
            .cubes_in(id, 1)
            .set(id, |place| place.is_occupied = is_occupied)
            .stir(id, 3)
            .say("3, 1")
            .finish()
            .at(id);
        assert_eq!((place.civil_war, place.worth, t.gains()[0]), (war, worth, -i32::from(war)));
        assert!(war == 1 || place.all_unrest() == 1);
    }
}

#[test]
fn a_coup_with_no_cubes_restores_the_printed_government_and_may_drift() {
    for (die, influence) in [(1, 1), (2, 0), (4, 0), (5, -1), (6, -1)] {
        let mut t = TestGame::new("");
        let iraq = t
            .set("iraq", |iraq| iraq.government = Democratic)
            .stir("iraq", 3)
            .say(&die.to_string())
            .finish()
            .at("iraq");
        assert_eq!((iraq.influence, iraq.government, iraq.unrest), (influence, Authoritarian, 1));
    }
}

#[test]
fn the_ussr_may_occupy_on_credit_after_seeing_the_coup_and_so_keep_its_government() {
    for (answer, government, owed) in [("yes", Communist, 1), ("pass", Democratic, 0)] {
        let mut t = TestGame::new("");
        let hungary = t
            .cubes_in("hungary", -2)
            .stir("hungary", 3)
            .say("5, 1")
            .say(answer)
            .finish()
            .at("hungary");
        assert_eq!(
            (hungary.government, hungary.influence, hungary.all_unrest(), t.owed[Ussr]),
            (government, -1, 1, owed)
        );
    }
}

#[test]
fn a_card_may_cap_its_coups() {
    let mut t = TestGame::new("");
    t.cubes_in("iraq", 2)
        .stir("iraq", 1)
        .draw("authoritarian-unrest")
        .say("3, iraq, sweden, 6, 6")
        .finish();
    assert_eq!((t.at("iraq").influence, t.at("iraq").government), (1, Authoritarian));
}

/// A war in Estonia, with these markers and one Soviet cube.
fn war(changes: &str, markers: u8, prepare: impl FnOnce(&mut Place)) -> TestGame {
    let mut t = TestGame::new(changes);
    t.set("estonia", |place| {
        (place.civil_war, place.influence) = (markers, -1);
        prepare(place);
    });
    t.draw("civil-war");
    t
}

#[test]
fn t3_the_civil_war_in_estonia() {
    let mut t = war("", 2, |place| {
        (place.armies[Ussr], place.investment, place.covered, place.worth) = (1, -1, 1, 0)
    });
    let estonia = t.say("3, 4, 4, 2, 6").finish().at("estonia");
    assert_eq!(
        (estonia.civil_war, estonia.investment, estonia.is_occupied, estonia.unrest),
        (0, 0, true, 0)
    );
    assert_eq!((t.at("ussr").unrest, t.armies_out[Ussr], t.gains()), (1, 0, [0, 2]));
}

#[test]
fn rebels_who_hit_where_there_is_no_army_take_the_cubes_and_topple_the_government() {
    let mut t = war("", 2, |place| (place.influence, place.is_occupied) = (-2, true));
    let estonia = t.say("6, 1, 6, 1").finish().at("estonia");
    assert_eq!(
        (estonia.influence, estonia.government, estonia.is_occupied, estonia.unrest),
        (2, Authoritarian, false, 1)
    );
    assert_eq!(t.gains(), [1, 0]);
}

#[test]
fn the_government_wins_first_and_an_undecided_war_grows_only_if_it_scored_no_hit() {
    assert_eq!(war("", 1, |_| {}).say("6, 1, 6, 6").finish().gains(), [0, 2]);
    for (markers, dice, after) in [(1, "1, 1", 2), (3, "1, 1", 3), (3, "6, 6", 1)] {
        assert_eq!(
            war("", markers, |_| {}).say(dice).say("1, 1").finish().at("estonia").civil_war,
            after
        );
    }
}

#[test]
fn spies_investment_and_three_markers_add_up_to_three() {
    let added = |changes: &str, side: Side, markers, spies, investment| {
        let t = war(changes, markers, |place| {
            (place.spies[side], place.investment) = (spies, investment)
        });
        t.at("estonia").war_modifier(&t.rules, side)
    };
    assert_eq!(
        [
            added("", Us, 3, 0, 0),
            added("", Ussr, 3, 0, 0),
            added("", Us, 1, 2, 0),
            added("", Us, 3, 2, 2)
        ],
        [1, 0, 2, 3]
    );
    assert_eq!(added("readings.each_spy_fights = false", Us, 1, 2, 0), 1);
}

#[test]
fn the_cubes_say_who_governs_and_then_the_government_and_then_the_us() {
    let defender =
        |influence, government| Place { influence, government, ..Place::default() }.defender();
    assert_eq!(
        [defender(1, Communist), defender(0, Communist), defender(0, Authoritarian)],
        [Us, Ussr, Us]
    );
}

#[test]
fn an_army_needs_a_cube_and_no_other_army_troubles_the_us_and_may_teach() {
    let mut t = TestGame::set_up("");
    t.money(Us);
    assert_eq!(
        ["vietnam", "greece", "estonia", "uk"].map(|id| t.may(&format!("army {id}"))),
        [true, false, false, false]
    );
    t.say("army vietnam, 3").finish();
    assert_eq!(
        (t.at("usa").unrest, t.cubes_on(Us, "jet-fighters"), t.at("vietnam").garrison()),
        (1, 1, 2)
    );
    assert!(!t.money(Ussr).may("army estonia"));
    let mut t = TestGame::set_up("readings.one_army = false");
    t.spend(Ussr, "army estonia, 2");
    assert_eq!((t.at("ussr").unrest, t.cubes_on(Ussr, "jet-fighters")), (1, 0));
}

#[test]
fn an_army_that_has_not_won_may_withdraw() {
    let mut t = war("", 1, |place| place.armies[Ussr] = 1);
    t.say("1, 1, 1, 6, 6, yes").finish();
    assert_eq!((t.at("ussr").unrest, t.armies_out[Ussr], t.at("estonia").civil_war), (2, 0, 2));
}

#[test]
fn the_french_army_bleeds_france_earns_no_extra_progress_and_moves_to_algeria() {
    let mut t = TestGame::new("");
    t.set("vietnam", |place| (place.civil_war, place.has_french_army) = (1, true));
    t.draw("algeria").say("3").finish();
    assert_eq!([t.at("vietnam").has_french_army, t.at("algeria").has_french_army], [false, true]);
    t.set("vietnam", |place| place.civil_war = 0).draw("civil-war").say("5, 5, 1, 6, 1").finish();
    assert_eq!((t.at("france").unrest, t.at("usa").unrest, t.gains()), (1, 0, [1, 0]));
}
