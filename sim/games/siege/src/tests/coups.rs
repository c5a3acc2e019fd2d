//! Coups, from their declaration to their result.

use super::*;

const COSTS: &str =
    "regions.iberian-peninsula = { coups = { spain = 3, portugal = 2 }, anarchy_discount = 1 }";
const STEPS: [Task; 3] = [Task::EndAttempts, Task::DoEach(Step::Impulse), Task::EndActions];

/// Each side has these cells in Iberia, these PPs, and no MR with which to buy more.
fn iberia(changes: &str, cells: [u8; 3], pp: [u8; 3]) -> TestGame {
    let mut table = TestGame::new(&format!("{COSTS}\n{changes}"));
    (table.mr.0, table.pp.0) = ([0; 3], pp);
    Side::ALL
        .into_iter()
        .for_each(|side| _ = table.post(side, "iberian-peninsula", cells[side as usize]));
    table.put("spain", "centre").put("portugal", "centre");
    table
}

#[test]
fn a_declaration_needs_a_cell_a_target_and_the_undiscounted_price() {
    let can = |cells: u8, pp: u8, change: fn(&mut TestGame) -> &mut TestGame| {
        let mut table = iberia("", [0, cells, 0], [0, pp, 0]);
        change(&mut table).run(&[Task::EndAttempts]).may("iberian-peninsula")
    };
    assert!(can(1, 2, |table| table) && !can(0, 9, |table| table));
    assert!(!can(1, 1, |table| table.put("portugal", "anarchy")));
    assert!(
        !can(1, 2, |table| table.open("portugal", 1))
            && can(1, 3, |table| table.open("portugal", 1))
    );
    assert!(!can(1, 9, |table| table.open("portugal", 1).open("n12", 1)));
}

#[test]
fn a_declared_coup_is_binding_and_an_undeclared_one_is_barred() {
    let mut table = iberia("", [0, 1, 0], [0, 3, 0]);
    assert!(!table.run(&STEPS).say("pass").may("coup spain"));
    table.run(&STEPS).say("iberian-peninsula");
    assert!(table.may("train") && !table.may("pass") && !table.may("move spain liberal"));
    table.say("train");
    assert_eq!(
        table.coups[0].target,
        Some(table.area("portugal")),
        "that is all that it can still pay for"
    );
}

#[test]
fn a_coup_lapses_if_rivals_take_its_targets() {
    let mut table = iberia("", [1, 1, 0], [2, 2, 0]);
    table.run(&STEPS).say("iberian-peninsula, iberian-peninsula");
    assert!(table.is_asked(D, Question::Act) && table.may("pass") && table.may("join portugal"));
    assert_eq!(table.say("pass").coups.len(), 1);
}

#[test]
fn a_coup_lapses_if_its_last_cell_has_been_spent() {
    let mut table = iberia("", [0, 1, 0], [0, 4, 0]);
    table.run(&[Task::EndAttempts]).say("iberian-peninsula");
    table.cells = Default::default();
    assert!(!table.run(&STEPS[1..]).may("coup spain") && table.may("pass"));
}

#[test]
fn earlier_sides_react_at_once_and_later_ones_in_their_own_impulse() {
    let mut table = iberia("", [2, 1, 1], [6, 3, 3]);
    table.run(&STEPS).say("pass, iberian-peninsula, pass, pass, coup spain");
    assert!(table.is_asked(N, Question::React(table.area("spain"))));
    table.say("yes, join spain, join spain");
    assert_eq!(table.coups[0].cells.0, [2, 1, 1]);
    // The others say how their cells count before the owner does.
    assert!(table.is_asked(N, Question::Backing(table.area("spain"))));
    // One of the others' cells counts against the coup, and the rest for it.
    assert_eq!(table.say("0, 1, 2").state.modifier, 2);
}

#[test]
fn anarchy_makes_a_coup_cheaper_and_harder() {
    let mut table = iberia("", [0, 1, 0], [0, 3, 0]);
    assert_eq!(
        table.put("spain", "anarchy").run(&STEPS).say("iberian-peninsula, coup spain").pp[N],
        1
    );
    assert_eq!(table.say("pass, 1").state.modifier, 0);
}

#[test]
fn a_coup_ends_in_an_uprising_in_nothing_or_in_success() {
    for (die, regime, uprisings, claims) in [
        ("1", "riots", 1, 1),
        ("2", "centre", 0, 1),
        ("3", "centre", 0, 1),
        ("4", "communism", 0, 0),
    ] {
        let mut table = iberia("", [0, 0, 1], [0, 0, 2]);
        table.claim(C, "portugal").run(&STEPS).say("iberian-peninsula, 1").say(die).say("pass");
        if die == "1" {
            table.say("caretaker, riots");
        }
        table.finish();
        assert_eq!(
            (table.at("portugal"), table.conflicts.len(), table.claims[C].len()),
            (regime, uprisings, claims)
        );
        assert!(table.conflicts.iter().all(|uprising| uprising.position == crate::conflict::WEAK));
        assert_eq!(usize::from(table.cubes[C]), 37 - claims, "its cell has gone back");
    }
}

#[test]
fn success_favours_the_side_with_most_cells_and_in_a_tie_the_owner() {
    for (joins, backing, winner) in [
        ("join portugal, pass", "1, 1", "nazism"),
        ("join portugal, join portugal", "0, 1", "democracy"),
    ] {
        let mut table = iberia("", [2, 1, 0], [4, 2, 0]);
        table
            .run(&STEPS)
            .say("iberian-peninsula, pass")
            .say(joins)
            .say(backing)
            .say("6, pass")
            .finish();
        assert_eq!(table.at("portugal"), winner);
    }
}

#[test]
fn a_coup_may_be_rolled_again_with_the_rerolls_that_attempts_leave() {
    for (changes, may_reroll) in [("", false), ("readings.rerolls_are_shared = false", true)] {
        let mut table = iberia(changes, [0, 1, 0], [0, 2, 0]);
        table.rerolls[N] = [1, 0];
        table.run(&STEPS).say("iberian-peninsula, 1, 6, yes, 3");
        assert_eq!(
            (table.may("yes"), table.prestige[N], table.at("portugal")),
            (may_reroll, 5, "centre")
        );
    }
}

#[test]
fn with_two_players_communism_must_back_its_own_coup() {
    for (players, is_asked) in [(3, true), (2, false)] {
        let mut table = iberia(&format!("players = {players}"), [0, 0, 1], [0, 0, 3]);
        table.run(&STEPS).say("iberian-peninsula, coup spain");
        assert_eq!(table.is_asked(C, Question::Backing(table.area("spain"))), is_asked);
        assert!(is_asked || table.state.modifier == 1);
    }
}
