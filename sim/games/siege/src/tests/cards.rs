//! The Card Phase, the choice of cards, and where they go.

use super::*;
use crate::pack::Era;

fn has_entered(table: &TestGame, era: Era) -> [bool; 3] {
    let entered = table.state.piles | table.state.hands;
    Side::ALL.map(|side| {
        (entered & table.rules.deck.of[side])
            .iter()
            .any(|card| table.rules.deck.card(card).era == era)
    })
}

fn dealt(table: &TestGame) -> bool {
    matches!(table.state.decision, Decision::Ask(_, Question::Mulligan))
}

#[test]
fn kept_cards_may_be_discarded_and_are_shuffled_back_in() {
    let mut table = TestGame::new("");
    table.reserves = table.cards("d5");
    table.hold("d1 d2").run(&[Task::BeginTurn]);
    assert_eq!(table.legal(), ["d1", "d2", "d5", "pass"]);
    table.say("d5, d1, pass");
    assert_eq!(["d1", "d2", "d5"].map(|id| table.place(id)), ["pile", "hand", "pile"]);
}

#[test]
fn with_two_players_communism_loses_its_hand_but_may_keep_its_reserve() {
    let mut table = TestGame::new("players = 2");
    table.reserves = table.cards("c3");
    table.hold("c1 c2").run(&[Task::BeginTurn]);
    assert_eq!(table.legal(), ["c3", "pass"]);
    assert!(table.hand(C).is_empty());
}

#[test]
fn reality_enters_on_turn_3_unless_a_green_side_waits_and_despair_on_turn_6() {
    let mut table = TestGame::new("");
    (table.turn, table.prestige.0) = (2, [7, 6, 8]);
    table.run(&[Task::BeginTurn]).say("yes, pass");
    assert_eq!(has_entered(&table, Era::Reality), [false, true, true]);
    assert_eq!(has_entered(table.run(&[Task::BeginTurn]), Era::Reality), [true; 3]);
    assert_eq!(has_entered(table.run(&[Task::BeginTurn]), Era::Despair), [false; 3]);
    assert_eq!(has_entered(table.run(&[Task::BeginTurn]), Era::Despair), [true; 3]);
}

#[test]
fn historical_cards_enter_by_their_own_turn() {
    let mut table =
        TestGame::dealt("historical = true\ncards.d1.entry_turn = 3\ncards.d36.entry_turn = 2");
    table.prestige[D] = 9;
    assert_eq!([table.place("d1"), table.place("d36")], ["nowhere"; 2]);
    table.run(&[Task::BeginTurn]);
    assert_eq!([table.place("d1"), table.place("d36")], ["nowhere", "pile"]);
    assert_eq!(table.run(&[Task::BeginTurn]).place("d1"), "pile");
}

#[test]
fn hands_are_filled_to_five_or_in_extended_play_six() {
    for (changes, size) in [("", 5), ("extended = true", 6)] {
        let mut table = TestGame::dealt(changes);
        table.until(dealt);
        assert_eq!(Side::ALL.map(|side| table.hand(side).len()), [size; 3]);
    }
}

#[test]
fn a_mulligan_is_shown_and_taken_once_and_an_empty_deck_is_rebuilt() {
    let mut table = TestGame::new("");
    (table.state.piles, table.reserves) = (table.cards("n7 n8"), table.cards("n9"));
    table.hold("n1 n2 n3 n4 n5").run(&[Task::Ask(N, Question::Mulligan)]).say("yes");
    assert_eq!(
        (table.discards, table.legal()),
        (table.cards("n1 n2 n3 n4 n5"), vec!["n7".to_owned(), "n8".to_owned()])
    );
    table.say("n7, n8, n1, n2, n3");
    assert!(table.is_done() && table.discards.is_empty() && table.place("n9") == "reserve");
}

#[test]
fn democracy_reserves_two_actions_and_the_others_one() {
    let mut table = TestGame::new("");
    table.hold("n1 n2 n3 d1 d2 d3 d4").run(&[Task::AskEach(Question::Reserve)]);
    assert_eq!(table.legal(), ["n1", "n2", "pass"]);
    assert!(table.say("n1, d1, d2").is_done());
}

fn choosing(hand: &str, reserve: &str) -> TestGame {
    let mut table = TestGame::new("");
    table.reserves = table.cards(reserve);
    table.hold(hand).run(&[Task::Do(N, Step::Choose)]);
    table
}

#[test]
fn an_action_must_be_played_with_at_most_one_event() {
    let mut table = choosing("n1 n2 n10 n13", "n4");
    assert_eq!(table.legal(), ["n1", "n2", "n4"]);
    assert_eq!(table.say("n4").legal(), ["n10", "n13", "pass"]);
    assert!(
        table.say("n10").is_done() && table.played[N].cards().is_empty(),
        "they are still secret"
    );
}

#[test]
fn with_no_action_in_hand_the_reserve_is_optional_and_two_events_may_be_played() {
    let mut table = choosing("n10 n13 n20", "n5");
    assert_eq!(table.legal(), ["n5", "pass"], "a Mandatory card in Reserve is not forced");
    assert!(table.say("pass, n10, n13").is_done());
}

#[test]
fn mandatory_cards_come_first_but_an_event_only_if_its_conditions_hold() {
    let table = choosing("n1 n5 n3 n13", "n4");
    assert!(table.is_done() && table.state.sealed[N].cards() == table.cards("n5 n3"));
    let mut table = TestGame::new("");
    table.hold("c17 c16").run(&[Task::Do(C, Step::Choose)]);
    assert_eq!(table.legal(), ["c16", "pass"]);
}

#[test]
fn a_card_is_removed_when_performed_and_otherwise_discarded_or_reserved() {
    let mut table = TestGame::new("");
    assert_eq!(table.perform("c6").finish().place("c6"), "removed");
    assert_eq!(table.attempt("d3").say("pass, 1, pass, pass").place("d3"), "discards");
    assert_eq!(table.attempt("d3").say("pass, 1, pass, yes").place("d3"), "reserve");
}

#[test]
fn multiple_cards_return_and_two_plays_cards_return_once() {
    let mut table = TestGame::new("");
    assert_eq!([(); 3].map(|()| table.perform("d1").finish().place("d1")), ["discards"; 3]);
    assert_eq!(table.perform("n7").finish().place("n7"), "discards");
    assert_eq!(table.attempt("n7").say("pass, 1").finish().place("n7"), "discards");
    assert_eq!(table.perform("n7").finish().place("n7"), "removed");
}

#[test]
fn an_active_card_lies_on_the_table_until_its_effect_ends() {
    let mut table = TestGame::new("");
    table
        .hold("n10 n1")
        .run(&[Task::BeginRound])
        .say("n10")
        .until(|table| table.is_asked(N, Question::Exploit));
    assert_eq!(
        (table.place("n10"), table.state.modifier),
        ("table", 1 + 2),
        "two Despotic Powers add 2"
    );
    table.run(&[Task::Count]);
    assert!(table.modifiers.is_empty() && table.place("n10") == "removed");
}

#[test]
fn in_extended_play_an_armaments_card_is_attempted_once_a_turn() {
    for (changes, is_attempted) in [("", true), ("extended = true", false)] {
        let mut table = TestGame::new(changes);
        table.attempt("n8").say("pass, 1").finish();
        assert_eq!(table.attempt("n8").is_asked(N, Question::Exploit), is_attempted);
        table.run(&[Task::Cleanup]);
        assert!(table.attempt("n8").is_asked(N, Question::Exploit));
    }
}

#[test]
fn an_upgrade_is_paid_for_in_mrs() {
    let mut table = TestGame::new("areas.germany.level_2.cost = 2\nareas.germany.level_3.cost = 2");
    table.perform("n8").finish();
    assert_eq!(
        (table.armaments[table.area("germany").index()], table.mr[N], table.cubes[N]),
        (1, 1, 39)
    );
    assert!(
        !table.attempt("n8").is_asked(N, Question::Exploit),
        "one MR does not buy the next level"
    );
}
