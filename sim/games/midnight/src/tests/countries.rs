//! §1.3, §2.2, §5.0, §5.2 and §5.3: countries, unrest, crises and progress.

use super::*;

#[test]
fn a_country_counts_with_a_cube_the_government_and_peace_for_its_uncovered_worth() {
    let mut t = TestGame::set_up("");
    assert_eq!(
        ["uk", "west-germany", "egypt", "vietnam"].map(|id| t.at(id).progress(Us)),
        [2, 0, 0, 0]
    );
    assert_eq!(t.set("uk", |uk| uk.civil_war = 1).at("uk").progress(Us), 0);
    let (iran, uk) = (t.rules.map.country(t.country("iran")), t.rules.map.country(t.country("uk")));
    assert_eq!((t.at("iran").worth, iran.oil, iran.government), (1, 1, Authoritarian));
    assert!(uk.links.contains(t.country("west-germany")) && uk.borders.is_empty());
}

#[test]
fn opposing_cubes_go_first_and_three_is_the_most() {
    for (before, after) in [(-1, 0), (0, 1), (2, 3), (3, 3)] {
        let mut t = TestGame::new("");
        t.cubes_in("turkey", before).spend(Us, "SpyAndRoll, spy usa, influence turkey, 6");
        assert_eq!(t.at("turkey").influence, after);
    }
}

#[test]
fn a_coup_comes_at_two_unrest_if_authoritarian_or_else_at_three_or_as_printed() {
    for (id, is_occupied, needed) in [
        ("iraq", false, 2),
        ("iraq", true, 1),
        ("turkey", false, 3),
        ("hungary", false, 3),
        ("west-germany", true, 3),
    ] {
        let mut t = TestGame::new("");
        t.set(id, |place| place.is_occupied = is_occupied).stir(id, needed - 1).finish();
        assert!(t.stir(id, 1).may("6"), "{id}");
    }
}

#[test]
fn no_unrest_goes_past_a_coup_or_into_a_civil_war_and_a_homeland_takes_any() {
    let mut t = TestGame::new("");
    assert_eq!(t.stir("iraq", 5).at("iraq").unrest, 2);
    t.say("3").set("syria", |place| place.civil_war = 1);
    assert_eq!(t.stir("syria", 1).finish().at("syria").unrest, 0);
    assert_eq!(t.stir("ussr", 9).finish().at("ussr").unrest, 9);
}

#[test]
fn a_crisis_leaves_only_the_actions_that_ease_it_with_a_piece_going_home() {
    let mut t = TestGame::new("");
    t.stir("ussr", 3).stir("usa", 2);
    assert_eq!(t.money(Ussr).legal(), ["TwoInvestments", "SpyAndInvestment", "TwoSpies"]);
    assert_eq!(t.say("TwoSpies, spy iraq").finish().at("ussr").spies[Ussr], 1);
    assert!(t.money(Us).may("Research"));
    t.stir("usa", 1).money(Us).say("invest iraq, calm usa").finish();
    assert_eq!(t.at("usa").unrest, 2);
}

#[test]
fn a_crisis_can_be_read_as_keeping_both_pieces_at_home() {
    let mut t = TestGame::new("readings.crisis_pieces_go_abroad = false");
    assert_eq!(t.stir("usa", 3).money(Us).at("usa").investment, 2);
}

#[test]
fn t8_progress_wraps_both_ways() {
    let TestGame { rules, state: State { mut board, .. } } = TestGame::new("");
    (board.progress[Us], board.markers) = (4, BySide::new(0, 0));
    for (side, by, progress, markers) in
        [(Us, 2, 0, [1, 0]), (Us, -1, 5, [0, 0]), (Ussr, -1, 3, [1, 0]), (Ussr, 6, 1, [1, 2])]
    {
        board.advance(&rules, side, by);
        assert_eq!(
            (board.progress[side], Side::BOTH.map(|side| board.markers[side])),
            (progress, markers)
        );
    }
}

#[test]
fn the_handicap_is_starting_progress() {
    let board = rules("").unwrap().with_handicap(0, 3).start().board;
    assert_eq!((board.markers[Us], board.progress[Us], board.progress[Ussr]), (2, 1, 3));
}

#[test]
fn holding_a_country_beside_the_foe_gives_intelligence_while_it_lasts() {
    let mut t = TestGame::new("");
    t.cubes_in("cuba", -1).spend(Ussr, "SpyAndRoll, spy ussr, influence cuba, 6, yes");
    assert_eq!((t.track(Track::Intelligence, Ussr), t.rerolls[Ussr], t.gains()), (1, 1, [0, 1]));
    t.spend(Us, "SpyAndRoll, spy usa, influence cuba, 6");
    assert_eq!((t.track(Track::Intelligence, Ussr), t.gains()), (0, [0, 0]));
}

#[test]
fn a_waterway_moves_the_naval_track_for_the_ussr_alone() {
    let mut t = TestGame::new("");
    t.spend(Us, "SpyAndRoll, spy usa, influence turkey, 6");
    assert_eq!(t.track(Track::Naval, Us), 0);
    t.cubes_in("egypt", -1).spend(Ussr, "SpyAndRoll, spy ussr, influence egypt, 6, yes");
    assert_eq!(t.track(Track::Naval, Ussr), 1);
}
