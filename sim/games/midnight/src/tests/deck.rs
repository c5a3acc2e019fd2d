//! §2.1 and §2.3 to §2.5: the deck, money, debt and money owed.

use super::*;

#[test]
fn the_first_deck_has_five_money_a_side_among_32_cards() {
    let mut t = TestGame::set_up("");
    assert_eq!(t.finish().cards_left, 32);
    assert_eq!(
        ["us-money", "soviet-money", "military-exports", "civil-war"].map(|id| t.in_deck(id)),
        [5, 4, 1, 2]
    );
}

#[test]
fn a_card_is_removed_or_cycles_as_its_result_says() {
    let mut t = TestGame::new("");
    t.draw("tito")
        .say("1")
        .finish()
        .draw("war-reparations")
        .say("1")
        .finish()
        .draw("war-reparations")
        .say("3")
        .finish();
    assert_eq!([t.waiting("tito"), t.waiting("war-reparations")], [0, 1]);
}

#[test]
fn the_next_deck_has_the_cycled_cards_the_new_ones_and_the_turns_money() {
    let mut t = TestGame::new("money.turn_2 = { us = 2, ussr = 7 }");
    t.draw("proxy-war").finish().spend(Us, "Research, missile-research");
    t.turn = 2;
    t.run(&[Task::BeginTurn]).finish();
    let ids = [
        "proxy-war",
        "korea",
        "suez",
        "stalin",
        "us-money",
        "soviet-money",
        "destalinisation",
        "soviet-diplomacy",
    ];
    assert_eq!(ids.map(|id| t.in_deck(id)), [1, 1, 0, 0, 2, 7, 0, 0]);
}

#[test]
fn money_that_an_event_adds_for_the_next_turn_is_extra() {
    let mut t =
        TestGame::new("cards.tito.effects = [{ add_card = 'us-money', when = 'next-turn' }]");
    t.draw("tito").finish().run(&[Task::BeginTurn]);
    assert_eq!(t.in_deck("us-money"), 6);
}

#[test]
fn oil_is_sold_for_one_action_and_a_card_for_each_further_point_of_its_price() {
    for price in 1..=3 {
        let mut t = TestGame::new("");
        (t.oil_price, t.on_offer) = (price, [true; 3]);
        assert!(t.draw("oil-sale").may("buy technology"));
        assert_eq!(t.in_deck("oil-money"), price - 1);
        assert_eq!(t.say("Research, machinery").finish().waiting("oil-sale"), 0);
    }
}

#[test]
fn borrowing_two_boxes_adds_two_money_to_this_deck() {
    let mut t = TestGame::new("");
    (t.debt, t.cards_left) = (6, 1);
    t.run(&[Task::NextCard]).say("yes, yes").finish();
    assert_eq!((t.debt, t.in_deck("debt-money"), t.cards_left), (4, 2, 3));
}

#[test]
fn nothing_can_be_borrowed_into_an_empty_deck_or_past_the_last_box() {
    let mut t = TestGame::new("");
    assert!(!t.run(&[Task::NextCard]).may("yes"));
    (t.debt, t.cards_left) = (0, 1);
    assert!(!t.run(&[Task::NextCard]).may("yes"));
}

#[test]
fn borrowing_can_be_kept_to_the_start_of_the_turn() {
    let mut t = TestGame::set_up("readings.borrows_before_any_draw = false");
    assert!(t.say("pass").may("yes"));
    assert!(!t.say("tito, 1").may("yes"));
}

#[test]
fn a_box_that_is_entered_leftward_may_waste_the_loan_or_bring_unrest() {
    // The third box wastes the loan on 5 or more, and brings unrest on 5 or more.
    for (dice, money, unrest) in [("4, 5", 1, 1), ("5, 4", 0, 0)] {
        let mut t = TestGame::new("");
        (t.debt, t.cards_left) = (3, 1);
        t.run(&[Task::NextCard]).say("yes").say(dice).finish();
        assert_eq!((t.in_deck("debt-money"), t.at("usa").unrest), (money, unrest));
    }
    let mut t = TestGame::new("");
    t.debt = 1;
    assert_eq!(t.step(11, "").at("usa").unrest, 0);
}

#[test]
fn the_markers_at_the_ends_of_the_debt_track_are_held_only_there() {
    // The reading is of the nuclear track alone.
    for reading in ["", "readings.track_markers_are_held = false"] {
        let mut t = TestGame::new(reading);
        (t.debt, t.cards_left) = (1, 1);
        t.run(&[Task::NextCard]).say("yes, 1").finish();
        assert_eq!((t.markers[Ussr], t.at("usa").unrest), (6, 1));
        assert_eq!(t.step(11, "").markers[Ussr], 5);
        t.debt = 7;
        assert_eq!(t.step(11, "").markers[Us], 6);
        assert_eq!(t.run(&[Task::NextCard]).say("yes").markers[Us], 5);
    }
}

#[test]
fn the_star_of_the_debt_track_is_for_its_own_box_alone() {
    let mut t = TestGame::new("debt = { box_8.marker = 'us', box_9 = { replace = true } }");
    t.debt = 6;
    assert_eq!([(); 2].map(|()| t.step(11, "").markers[Us]), [6, 5]);
}

#[test]
fn money_owed_outlasts_the_turn_and_takes_an_action_but_not_the_spies() {
    let mut t = TestGame::new("");
    t.owed[Us] = 1;
    t.post(Us, "iraq", 1).run(&[Task::TurnEnd(1)]).say("1, 1, 1, 4, 4").finish();
    t.say("us-money, unrest iraq, 6, 1").finish();
    assert_eq!((t.owed[Us], t.state.counts.actions, t.at("iraq").unrest), (0, 0, 1));
}
