//! A scenario's own conditions of victory.

use super::*;

fn result(t: &mut TestGame, turn: u8, lead: u8) -> Option<(Ending, Option<Side>)> {
    (t.turn, t.markers) = (turn, BySide::new(5 + lead, 5));
    Some((t.ending(&t.rules)?, t.winner(&t.rules)))
}

#[test]
fn a_scenario_may_set_a_par_and_name_the_winner_of_a_level_game() {
    let t = &mut TestGame::new(
        "scenarios.campaign.victory = { par = 1, level = 'ussr', lead = 2, from_turn = 2 }",
    );
    assert_eq!(result(t, 9, 1), Some((Ending::MinorVictory, Some(Ussr))));
    assert_eq!(result(t, 9, 2), Some((Ending::MinorVictory, Some(Us))));
    assert_eq!([result(t, 1, 3), result(t, 2, 3)], [None, Some((Ending::SuddenDeath, Some(Us)))]);
}

#[test]
fn a_side_that_meets_its_condition_wins_at_the_turns_end_though_it_trails() {
    let goal = "{ countries = [{ among = ['iran', 'turkey', 'greece'] }, { has = 'influence' }], at_least = 2 }";
    let t = &mut TestGame::new(&format!("scenarios.campaign.victory.ussr = {goal}"));
    assert_eq!(result(t.cubes_in("iran", -1).cubes_in("turkey", 1), 1, 2), None);
    assert_eq!(result(t.cubes_in("greece", -1), 1, 2), Some((Ending::SuddenDeath, Some(Ussr))));
}
