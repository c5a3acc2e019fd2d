//! Whole games: the conformance check, hidden cards, and how well `standard` plays.

use brink_kernel::harness::{mixed_seating, wins_by_seat};
use brink_kernel::{Stream, conform};
use brink_packed::Player;

use super::*;

fn player(name: &str, rules: &Rules) -> Player<Rules> {
    Player::named(name, rules).unwrap()
}

fn check(changes: &str, deals: u64) {
    let rules = rules(changes).unwrap();
    let players = ["random", "standard"].map(|name| player(name, &rules));
    for deal in 0..deals {
        let seats = mixed_seating(&rules, &players, deal);
        conform(&rules, &seats, 1, deal, &mut ())
            .unwrap_or_else(|failure| panic!("{changes}: {failure}"));
    }
}

#[test]
fn all_sixteen_modes_conform() {
    for mode in 0..16 {
        let [shifting, extended, historical] = [2, 4, 8].map(|bit| mode & bit != 0);
        check(
            &format!(
                "players = {}\nshifting = {shifting}\nextended = {extended}\nhistorical = {historical}",
                2 + mode % 2
            ),
            8,
        );
    }
}

#[test]
fn so_do_the_other_readings_and_far_fetched_house_rules() {
    let readings = "[readings]\npowers_share_resources = false\nforce_vp_are_banked = false\nidle_uprisings_drift = false
        rerolls_are_shared = false\nearly_line_on_turn_3 = 'any-deck'\nanarchy_gives_power_vp = true
        total_war_has_coups = true\ntotal_war_has_stand_by = true\ncommunism_may_build = false";
    let lavish = "cubes = 99\nstart.mr.nazism = 99\nidle_pp = 20\nhand = 12\nrounds = 9\nturns = 12\nrerolls = 20\nswaps = 20
        limits = { pp = 20, prestige = 99, wars = 6, uprisings = 10, coups = 3 }\nvictory = { vp = 255, early_vp = 255 }\nvp.most = 255";
    for changes in [
        readings,
        &format!("players = 2\n{readings}"),
        lavish,
        "cubes = 3\nhand = 1\nturns = 20\ndice.faces = [0]",
        "dice.faces = [20]\nlimits.uprisings = 1",
    ] {
        check(changes, 8);
    }
}

#[test]
fn a_seat_sees_the_hand_of_communism_only_while_it_runs_it() {
    let mut table = TestGame::dealt("players = 2");
    table.until(|table| table.is_asked(N, Question::Mulligan));
    let seen = |seat: Side| {
        Side::ALL.map(|side| table.rules.view(&table.state, seat as usize).hand(side).len())
    };
    assert_eq!([seen(D), seen(N)], [[5, 0, 0], [0, 5, 5]]);
    let imagined = table.rules.determinize(table.rules.view(&table.state, 0), &mut Stream::new(1));
    assert!(imagined.hands != table.state.hands && table.hand(D).is_within(imagined.hands));
}

#[test]
fn standard_beats_two_random_players_from_each_seat() {
    let rules = rules("").unwrap();
    let wins = wins_by_seat(&rules, player("standard", &rules), player("random", &rules), 100);
    assert!(wins.len() == 3 && wins.iter().all(|&wins| wins >= 90), "{wins:?}");
}

#[test]
fn standard_leans_against_the_leader() {
    for (leader, target) in [(N, "spain"), (C, "poland")] {
        let mut table = TestGame::new("areas.spain.vp = 6\nareas.poland.vp = 6");
        (table.turn, table.military_vp[leader]) = (5, 30);
        table.level().put("spain", "nazism").put("poland", "communism").cubes[D] = 0;
        *table.regimes =
            table.regimes.map(|regime| regime.filter(|regime| regime.pole().is_some()));
        let legal = table.act(D, 4).answers().into_iter().collect();
        let choice = brink_kernel::Policy::choose(
            &mut player("standard", &table.rules),
            table.rules.view(&table.state, 0),
            &legal,
            &mut Stream::new(1),
        );
        assert!(table.spell(choice).starts_with(&format!("move {target}")));
    }
}
