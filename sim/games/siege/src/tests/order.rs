//! The set-up, and the Order of Play Phase.

use super::*;
use crate::play::order::shifted;

fn next_turn(table: &mut TestGame, prestige: [u8; 3]) -> ([Side; 3], Side) {
    table.prestige.0 = prestige;
    table.run(&[Task::BeginTurn]);
    (table.order, table.runner)
}

#[test]
fn the_set_up_is_the_rulebooks() {
    let table = TestGame::dealt("");
    assert_eq!(
        (table.order, table.prestige.0, table.mr.0, table.cubes.0),
        ([N, D, C], [5, 6, 4], [3; 3], [37; 3])
    );
    assert!(table.armaments.iter().all(|&level| level == 0) && table.vp.0 == [0; 3]);
    assert_eq!((table.at("poland"), table.at("ethiopia")), ("autocracy", "off"));
    assert_eq!(table.owner(&table.rules, table.area("china")), None);
    let hope = table
        .rules
        .deck
        .all()
        .filter(|card| table.rules.deck.card(card).era == crate::pack::Era::Hope);
    assert_eq!(table.state.piles, hope);
}

#[test]
fn ireland_enters_on_turn_4() {
    let mut table = TestGame::new("");
    let entered = [2, 3, 4].map(|_| table.run(&[Task::BeginTurn]).at("ireland") != "off");
    assert_eq!(entered, [false, false, true]);
}

#[test]
fn the_order_goes_by_prestige_and_then_nazism_democracy_communism() {
    let mut table = TestGame::new("");
    assert_eq!(next_turn(&mut table, [4, 3, 5]).0, [C, D, N]);
    assert_eq!(next_turn(&mut table, [5, 5, 5]).0, [N, D, C]);
    assert_eq!(next_turn(&mut table, [5, 2, 5]).0, [D, C, N]);
}

#[test]
fn t1_shifting_swaps_the_places_that_have_not_changed() {
    let cases = [
        ("", "ABC"),
        ("1", "BAC"),
        ("2", "ACB"),
        ("3", "CBA"),
        ("12", "CAB"),
        ("13", "CBA"),
        ("23", "ACB"),
        ("123", "CAB"),
    ];
    for (marked, expected) in cases {
        let order = shifted(['A', 'B', 'C'], ['1', '2', '3'].map(|place| marked.contains(place)));
        assert_eq!(String::from_iter(order), expected, "{marked}");
    }
    let mut table = TestGame::new("shifting = true");
    assert_eq!(table.order, [N, D, C], "there is no earlier turn to have stayed from");
    table.order = [C, N, D];
    assert_eq!(next_turn(&mut table, [5, 4, 6]).0, [D, C, N]);
}

#[test]
fn communism_goes_to_whoever_has_run_it_less_then_to_fewer_vp_then_to_nazism() {
    let mut table = TestGame::new("players = 2");
    assert_eq!((table.runner, table.communism_turns.0), (N, [0, 1, 0]));
    assert_eq!(next_turn(&mut table, [5; 3]).1, D);
    table.vp.0 = [3, 4, 0];
    assert_eq!([(); 2].map(|()| next_turn(&mut table, [5; 3]).1), [D, N]);
    table.vp.0 = [4, 4, 0];
    assert_eq!((next_turn(&mut table, [5; 3]).1, table.communism_turns.0), (N, [2, 3, 0]));
}

#[test]
fn t2_in_extended_play_communism_goes_to_the_side_furthest_from_it() {
    let mut table = TestGame::new("players = 2\nextended = true");
    assert_eq!(next_turn(&mut table, [6, 5, 4]), ([D, N, C], D));
    assert_eq!(next_turn(&mut table, [4, 6, 5]), ([N, C, D], D));
    assert_eq!(next_turn(&mut table, [5, 6, 4]), ([N, D, C], N));
    assert_eq!(next_turn(&mut table, [4, 5, 6]), ([C, N, D], D));
    assert_eq!(table.communism_turns.0, [3, 2, 0]);
}

#[test]
fn a_swap_with_a_neighbour_costs_prestige_and_an_mr_and_may_be_bought_twice() {
    let mut table = TestGame::new("");
    table.mr[D] = 0;
    table.run(&[Task::AskEach(Question::Swap(2))]).say("pass");
    assert_eq!(table.legal(), ["democracy", "pass"], "Democracy has no MR, and is not asked");
    table.say("democracy, nazism");
    assert!(table.is_done());
    assert_eq!((table.order, table.prestige[C], table.mr[C]), ([C, N, D], 2, 1));
}
