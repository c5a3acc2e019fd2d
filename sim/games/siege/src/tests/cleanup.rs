//! The Cleanup Phase, and who wins.

use super::*;
use crate::state::Ending::{self, AutomaticVictory, EarlyVictory, LastTurn};

#[test]
fn rerolls_return_cells_deploy_free_and_each_conflict_gets_one_roll() {
    let mut table = TestGame::new("");
    (table.rerolls[C], table.trained[C], table.cubes[C]) = ([2, 0], 2, 35);
    table
        .put("spain", "anarchy")
        .put("greece", "anarchy")
        .open("spain", 1)
        .open("greece", 1)
        .run(&[Task::Cleanup])
        .say("balkans, far-east");
    assert!(table.is_asked(N, Question::NextFight), "the first side picks the order");
    table.say("fight greece, 3, 3");
    assert_eq!((table.turn, table.rerolls[C], table.trained[C]), (2, [0, 0], 0));
}

#[test]
fn in_extended_play_each_side_loses_an_mr_in_each_war() {
    for (changes, left) in [("", [2, 2, 1]), ("extended = true", [2, 1, 0])] {
        let mut table = TestGame::new(changes);
        table
            .open("greece", 1)
            .back(D, 2)
            .open("n12", 1)
            .back(N, 2)
            .back(C, -1)
            .run(&[Task::DoEach(Step::Attrition)]);
        assert_eq!(
            [table.conflicts[0].mr_of(D), table.conflicts[1].mr_of(N), table.conflicts[1].mr_of(C)],
            left
        );
    }
}

#[test]
fn a_mandatory_event_still_in_hand_is_played_if_it_now_can_be() {
    let mut table = TestGame::new("");
    table.hold("c5 c17 c16").run(&[Task::Cleanup]);
    assert_eq!(["c5", "c17", "c16"].map(|id| table.place(id)), ["removed", "hand", "hand"]);
}

/// Germany alone has resources, and Italy alone shares its rate.
fn output(more: &str, italy: &str) -> i32 {
    let changes = "areas.germany.pool = { raw = 14, factories = 8, oil = 3 }
        areas.italy = { pool = { raw = 0, factories = 0 }, cedable.raw = 0, level_1 = { raw = 2, factories = 4, oil = 3 } }
        areas.japan = { pool = { raw = 0, factories = 0 }, cedable.raw = 0 }
        cards.n28.war.b_wins = []
        cards.c25.war.a_wins = []";
    let mut table = TestGame::new(&format!("{changes}\n{more}"));
    table.put("japan", "anarchy").put("italy", italy);
    table.production(&table.rules, N)
}

#[test]
fn t6_germany_makes_two_mrs_and_a_power_under_enemy_control_none() {
    assert_eq!(output("", "communism"), 2);
}

#[test]
fn each_power_uses_the_whole_pool_or_else_they_divide_it() {
    assert_eq!(output("", "junta"), 2 + 2 + 1);
    assert_eq!(output("readings.powers_share_resources = false", "junta"), 2 + 1);
}

#[test]
fn chinas_resources_come_and_go_with_it() {
    let mut table = TestGame::new("areas.china.pool = { raw = 3, factories = 1 }");
    for (regime, resources) in [("communism", [9, 5, 1]), ("soviets", [6, 4, 1])] {
        table.put("china", regime);
        assert_eq!(table.resources(&table.rules, C).0, resources);
    }
}

#[test]
fn upkeep_is_one_mr_for_two_minor_nations_from_turn_2() {
    let pools = [1, 2].map(|turn| {
        let mut table = TestGame::new("");
        table.turn = turn;
        ["spain", "greece", "iraq", "france"]
            .into_iter()
            .for_each(|nation| _ = table.put(nation, "democracy"));
        table.run(&[Task::Produce]).mr[D]
    });
    assert_eq!(pools[0] - pools[1], 1);
}

#[test]
fn uncommitted_mrs_score_by_the_table_and_add_up_unless_that_is_switched_off() {
    for (mr, vp) in [(0, 0), (1, 1), (3, 1), (4, 2), (8, 2), (9, 4), (20, 4), (21, 8)] {
        for (changes, turns) in [("", 2), ("readings.force_vp_are_banked = false", 1)] {
            let mut table = TestGame::new(changes);
            table.level().mr[C] = mr;
            assert_eq!(table.run(&[Task::Count]).run(&[Task::Count]).vp[C], turns * vp);
        }
    }
}

#[test]
fn political_vp_are_counted_afresh() {
    let count = |changes: &str| {
        let mut table = TestGame::new(&format!(
            "areas.spain.vp = 6\nareas.france.vp = 7\nareas.italy.vp = 5\n{changes}"
        ));
        table.mr.0 = [0; 3];
        table
            .level()
            .put("spain", "democracy")
            .put("italy", "communism")
            .put("france", "anarchy")
            .put("iraq", "anarchy");
        table
            .put("greece", "conservative")
            .put("japan", "conservative")
            .run(&[Task::Count])
            .run(&[Task::Count])
            .vp
            .0
    };
    assert_eq!(count(""), [6, 2, 5]);
    assert_eq!(count("extended = true"), [7, 3, 5]);
    assert_eq!(count("readings.anarchy_gives_power_vp = true"), [6, 8, 5]);
}

fn ending(
    changes: &str,
    turn: u8,
    vp: [u8; 3],
    change: fn(&mut TestGame),
) -> Option<(Option<Side>, Ending)> {
    let mut table = TestGame::new(changes);
    (table.turn, table.military_vp.0, table.mr.0, table.has_reality.0) =
        (turn, vp, [0; 3], [turn >= 3; 3]);
    change(table.level());
    if let Decision::Over(winner, ending) = table.run(&[Task::Count]).state.decision {
        Some((winner, ending))
    } else {
        None
    }
}

#[test]
fn forty_vp_win_in_the_first_two_turns_and_eighty_later_but_not_on_the_last() {
    for (turn, vp, expected) in [
        (2, [39, 0, 0], None),
        (1, [40, 0, 0], Some((D, EarlyVictory))),
        (2, [41, 40, 42], Some((C, EarlyVictory))),
        (2, [41, 41, 0], None),
        (3, [79, 0, 0], None),
        (7, [0, 80, 79], Some((N, AutomaticVictory))),
        (7, [80, 80, 0], None),
        (8, [80, 0, 0], Some((D, LastTurn))),
        (8, [9, 9, 9], Some((N, LastTurn))),
        (8, [9, 8, 9], Some((D, LastTurn))),
    ] {
        assert_eq!(
            ending("", turn, vp, |_| ()),
            expected.map(|(side, how)| (Some(side), how)),
            "{turn} {vp:?}"
        );
    }
}

#[test]
fn vp_stop_at_eighty() {
    let both_over = |table: &mut TestGame| table.put("spain", "democracy").mr[D] = 21;
    assert_eq!(ending("", 8, [80, 80, 0], both_over), Some((Some(N), LastTurn)));
}

#[test]
fn on_turn_3_the_lower_line_follows_the_hope_deck() {
    let waits = |table: &mut TestGame| table.has_reality[D] = false;
    let wins = |reading: &str, vp| {
        ending(&format!("readings.early_line_on_turn_3 = '{reading}'"), 3, vp, waits).is_some()
    };
    assert_eq!(
        ["own-deck", "any-deck", "every-deck"].map(|reading| wins(reading, [40, 0, 0])),
        [true, true, false]
    );
    assert_eq!(
        ["own-deck", "any-deck", "every-deck"].map(|reading| wins(reading, [0, 40, 0])),
        [false, true, false]
    );
    assert_eq!(ending("historical = true", 3, [40, 0, 0], waits), None);
}

#[test]
fn with_two_players_a_communist_lead_is_a_draw_unless_a_variant_settles_it() {
    let winner = |changes: &str, change| {
        ending(&format!("players = 2\n{changes}"), 8, [5, 4, 9], change).unwrap().0
    };
    assert_eq!(winner("", |table| table.communism_turns.0 = [3, 5, 0]), None);
    assert_eq!(winner("extended = true", |table| table.communism_turns.0 = [3, 5, 0]), Some(N));
    assert_eq!(winner("extended = true", |table| table.communism_turns.0 = [3, 4, 0]), None);
    assert_eq!(winner("no_draws = true", |_| ()), Some(D));
    assert_eq!(ending("players = 2", 1, [0, 0, 40], |_| ()), Some((None, EarlyVictory)));
}
