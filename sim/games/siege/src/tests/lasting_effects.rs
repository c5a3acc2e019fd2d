//! Effects that last, or that act for another side, and the conditions on a side's tracks.

use super::*;
use crate::conflict::WEAK;

/// A game in which `d1` can always be attempted, and has these `effects`.
fn with(effects: &str) -> TestGame {
    TestGame::new(&format!("cards.d1 = {{ needs = [], icons = [], effects = {effects} }}"))
}

fn end_round(table: &mut TestGame) -> &mut TestGame {
    table.run(&[Task::EndRound]).until(|table| table.round == 2 || table.is_done())
}

#[test]
fn a_continuing_event_acts_in_each_later_round_until_it_ends() {
    let mut table = with("{ each_round = { vp = 1 }, until = 'game-end' }");
    assert_eq!(table.perform("d1").finish().military_vp[D], 0);
    for vp in 1..=2 {
        assert_eq!(table.run(&[Task::Do(D, Step::AllEvents)]).finish().military_vp[D], vp);
    }
    assert_eq!(table.run(&[Task::Do(N, Step::AllEvents)]).finish().military_vp[D], 2);
    assert_eq!(table.place("d1"), "table");
}

#[test]
fn a_modifier_lasts_for_the_round_the_turn_the_next_turn_or_the_game() {
    for (until, is_in_force) in [
        ("round-end", [false, false, false]),
        ("turn-end", [true, false, false]),
        ("next-turn-end", [true, true, false]),
        ("game-end", [true, true, true]),
    ] {
        let mut table = with(&format!("{{ modifier = {{ pp = 2 }}, until = '{until}' }}"));
        let has_it = |table: &TestGame| table.income(&table.rules, D, None) == 1 + 2;
        assert!(has_it(table.perform("d1").finish()));
        let mut found = vec![has_it(end_round(&mut table))];
        for turn in [2, 3] {
            table.round = table.rules.rounds;
            found.push(has_it(table.run(&[Task::EndRound]).until(|table| table.turn == turn)));
            (table.state.hands, table.state.piles) = (CardSet::EMPTY, CardSet::EMPTY);
        }
        assert_eq!(found, is_in_force, "{until}");
    }
}

#[test]
fn a_fight_modifier_favours_the_faction_that_its_side_backs() {
    for (mr, modifier) in [(1, 1 + 2), (-1, -1 - 2), (0, 0)] {
        let mut table = with("{ modifier = { fights = 2 } }");
        table.perform("d1").finish().open("spain", WEAK).back(D, mr);
        assert_eq!(table.conflicts[0].modifier(&table.rules, &table), modifier);
    }
}

#[test]
fn a_coup_modifier_helps_only_its_sides_coups() {
    let mut table = with("{ modifier = { coups = 1 } }");
    let spain = table.perform("d1").finish().level().area("spain");
    assert_eq!([D, N].map(|side| table.coup_modifier(&table.rules, side, spain)), [1, 0]);
}

#[test]
fn another_side_can_be_made_to_choose() {
    let mut table = with("{ as = 'nazism', then = { choose = [{ vp = 1 }, { vp = 2 }] } }");
    assert!(matches!(table.perform("d1").state.decision, Decision::Ask(N, Question::Option(_))));
    // The effects still belong to the card's own side.
    assert_eq!(table.say("1").finish().military_vp.0, [2, 0, 0]);
}

#[test]
fn pps_come_at_once_if_the_rounds_have_been_paid_and_else_with_them() {
    let mut table = with("{ pp = 2 }");
    (table.impulses, table.pp[D]) = (Some(0), 3);
    assert_eq!(table.perform("d1").finish().pp[D], 5);
    let mut table = with("{ pp = 2 }");
    table.perform("d1").finish();
    assert_eq!((table.pp[D], table.income(&table.rules, D, None)), (0, 1 + 2));
}

#[test]
fn a_condition_can_ask_for_prestige_or_mrs() {
    let effects = "[{ if = { prestige = 7 }, then = { vp = 1 } }, { if = { mr = 4, side = 'nazism' }, then = { vp = 2 } }]";
    for (prestige, mr, vp) in [(6, 3, 0), (7, 3, 1), (6, 4, 2)] {
        let mut table = with(effects);
        (table.prestige[D], table.mr[N]) = (prestige, mr);
        assert_eq!(table.perform("d1").finish().military_vp[D], vp);
    }
}

#[test]
fn what_is_ceded_to_china_goes_to_whichever_side_holds_it() {
    let mut table = with("{ cede = 'raw', from = 'ussr', to = 'china', count = 1 }");
    let raw = |table: &mut TestGame, regime| {
        table.put("china", regime);
        [D, C].map(|side| table.resources(&table.rules, side).0[0])
    };
    let (neutral, held) = (raw(&mut table, "centre"), raw(&mut table, "democracy"));
    table.perform("d1").finish();
    assert_eq!(raw(&mut table, "centre"), [neutral[0], neutral[1] - 1]);
    assert_eq!(raw(&mut table, "democracy"), [held[0] + 1, held[1] - 1]);
}
