//! The Actions step.

use super::*;

#[test]
fn each_side_has_one_impulse_and_may_first_buy_a_pp() {
    let mut table = TestGame::new("");
    (table.pp.0, table.prestige[D]) = ([1, 1, 0], 0);
    table.run(&[Task::DoEach(Step::Impulse), Task::EndActions]).say("yes");
    assert_eq!((table.pp[N], table.prestige[N], table.mr[N]), (2, 5, 2));
    assert!(table.say("pass").is_asked(D, Question::Act), "with no Prestige, it cannot buy");
    assert_eq!(table.pp[N], 2, "what is left serves for reactions");
    assert!(table.say("pass, pass").is_done() && table.pp.0 == [0; 3]);
}

#[test]
fn a_move_costs_two_and_more_out_of_a_control_area() {
    for (from, to, cost) in [
        ("centre", "liberal", 2),
        ("anarchy", "riots", 3),
        ("nazism", "junta", 4),
        ("democracy", "liberal", 4),
    ] {
        let (mut table, action) = (TestGame::new(""), format!("move spain {to}"));
        assert!(!table.put("spain", from).act(D, cost - 1).may(&action));
        assert_eq!(table.act(D, 5).say(&action).pp[D], 5 - cost);
    }
}

#[test]
fn a_move_may_enter_any_control_area() {
    let mut table = TestGame::new("");
    assert_eq!(table.put("spain", "junta").act(D, 2).say("move spain nazism").prestige[N], 7);
}

#[test]
fn claims_are_in_own_powers_conquests_and_friendly_nations() {
    let mut table = TestGame::new("");
    table.level().put("spain", "democracy").put("greece", "liberal").put("finland", "junta");
    let sudeten = table.area("sudeten");
    table.conquests[D].insert(sudeten);
    let claims = table
        .act(D, 1)
        .legal()
        .into_iter()
        .filter_map(|legal| Some(legal.strip_prefix("claim ")?.split(' ').next()?.to_owned()));
    let claims: std::collections::BTreeSet<_> = claims.collect();
    assert_eq!(Vec::from_iter(claims), ["greece", "india", "spain", "sudeten", "tunisia"]);
}

#[test]
fn a_claim_takes_a_cube_fills_its_box_and_outlasts_the_alignment() {
    let mut table = TestGame::new("areas.greece.resources.factories = 1");
    let before = table.resources(&table.rules, D).0[1];
    table.put("greece", "liberal").act(D, 2).say("claim greece factories");
    assert!(!table.may("claim greece factories") && (table.pp[D], table.cubes[D]) == (1, 36));
    assert!(!table.put("greece", "nazism").act(N, 2).may("claim greece factories"));
    assert_eq!(table.resources(&table.rules, D).0[1], before + 1);
}

#[test]
fn a_cell_is_trained_and_deployed_for_one_pp_each() {
    let mut table = TestGame::new("");
    assert!(!table.act(C, 2).may("balkans"));
    assert!(table.say("train, balkans").is_done());
    assert_eq!(
        (table.cells[table.region("balkans").index()][C], table.trained[C], table.cubes[C]),
        (1, 0, 36)
    );
}

#[test]
fn with_no_cube_left_nothing_is_placed() {
    let mut table = TestGame::new("cubes = 3");
    assert!(
        table.act(D, 2).legal().iter().all(|legal| legal.starts_with("move") || legal == "pass")
    );
    assert_eq!(table.run(&[Task::Produce]).mr.0, [3; 3]);
    assert!(table.open("spain", 1).perform("d7").finish().conflicts[0].mr_of(D) == 0);
}

#[test]
fn with_two_players_communisms_pps_serve_only_communism() {
    let tried =
        ["move spain soviets", "move spain caretaker", "commit n12 B", "commit n12 A", "train"];
    for (changes, allowed) in [
        ("", [true; 5]),
        ("players = 2", [true, false, true, false, true]),
        ("players = 2\nreadings.communism_may_build = false", [true, false, true, false, false]),
    ] {
        let mut table = TestGame::new(changes);
        table.put("spain", "centre-left").open("n12", 1).act(C, 2);
        assert_eq!(tried.map(|action| table.may(action)), allowed, "{changes}");
    }
}
