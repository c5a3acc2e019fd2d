//! Treaties, escalation and the short last turn.

use super::*;
use crate::pack::Treaty::{self, Alliance, Pact};
use crate::state::Ending;

fn with_treaties(changes: &str, turn: u8, treaties: &[(Treaty, &str, &str)]) -> TestGame {
    let mut table = TestGame::new(changes);
    table.turn = turn;
    for &(treaty, power, nation) in treaties {
        let (power, nation) = (table.area(power), table.area(nation));
        table.state.board.diplomacy.sign(&table.rules.map, treaty, power, nation);
    }
    table
}

fn at_war(table: &TestGame) -> Vec<&str> {
    table.diplomacy.at_war().iter().map(|power| table.rules.map.area(power).id.as_str()).collect()
}

const EXAMPLE: &[(Treaty, &str, &str)] = &[
    (Alliance, "france", "poland"),
    (Alliance, "ussr", "poland"),
    (Alliance, "ussr", "france"),
    (Alliance, "britain", "france"),
    (Alliance, "italy", "germany"),
    (Pact, "ussr", "germany"),
];

#[test]
fn t7_an_attack_on_poland_draws_in_five_powers() {
    let mut table = with_treaties("", 7, EXAMPLE);
    assert_eq!(at_war(table.perform("n35")), ["germany", "britain", "ussr", "italy", "france"]);
    assert!(
        table.is_total_war && table.diplomacy.are_bound(table.area("ussr"), table.area("germany"))
    );
}

#[test]
fn a_pact_keeps_an_ally_out_and_a_war_on_a_minor_alone_flags_nobody() {
    let mut table = with_treaties(
        "",
        7,
        &[(Alliance, "ussr", "poland"), (Pact, "ussr", "germany"), (Pact, "france", "poland")],
    );
    assert!(at_war(table.perform("n35")).is_empty());
}

#[test]
fn the_threshold_goes_by_the_turn_and_there_is_none_before_turn_5() {
    assert!(!with_treaties("", 4, EXAMPLE).perform("n35").is_total_war);
    assert!(!with_treaties("", 7, &EXAMPLE[..1]).perform("n35").is_total_war);
    assert!(with_treaties("", 7, &EXAMPLE[..2]).perform("n35").is_total_war);
}

#[test]
fn attacking_a_partner_breaks_the_treaty_and_costs_prestige() {
    for treaty in [Pact, Alliance] {
        let mut table = with_treaties("", 7, &[(treaty, "germany", "poland")]);
        assert_eq!(table.perform("n35").prestige[N], 5);
        assert!(!table.diplomacy.are_bound(table.area("germany"), table.area("poland")));
    }
}

#[test]
fn total_war_stops_the_attempts_but_not_the_pps_and_ends_the_game_after_cleanup() {
    for readings in [false, true] {
        let changes = format!(
            "cards.d3.pp = 4\nreadings = {{ total_war_has_coups = {readings}, total_war_has_stand_by = {readings} }}"
        );
        let mut table = with_treaties(&changes, 7, EXAMPLE);
        table.mr.0 = [0; 3];
        table
            .perform("n33")
            .post(D, "balkans", 1)
            .hold("n35 d3")
            .run(&[Task::BeginRound])
            .say("pass, 6, pass");
        assert!(table.pp[D] == 4 && !table.performed.contains(table.card("d3")));
        assert_eq!(table.is_asked(D, Question::Declare), readings);
        table.until(|table| matches!(table.state.decision, Decision::Over(..)));
        assert!(
            matches!(table.state.decision, Decision::Over(_, Ending::TotalWar)) && table.round == 2
        );
        assert_eq!(table.conquests[N].contains(table.area("sudeten")), readings);
        assert!(table.vp[C] > 0, "its new MRs were counted");
    }
}

#[test]
fn an_intervention_ends_with_its_war_unless_it_is_read_otherwise() {
    for (ends, left) in [(true, &[][..]), (false, &["germany", "france"])] {
        let mut table =
            with_treaties(&format!("readings.interventions_end = {ends}"), 4, &EXAMPLE[..1]);
        assert_eq!(at_war(table.perform("n35").finish()), ["germany", "france"]);
        table.back(N, 1).act(N, 1).say("fight n35, 6").finish();
        assert_eq!((table.wars().len(), &at_war(&table)[..]), (0, left));
    }
}

#[test]
fn only_an_escalation_brings_total_war() {
    let mut table = with_treaties("", 4, EXAMPLE);
    table.perform("n35").finish().turn = 7;
    assert!(!table.perform("n19").finish().is_total_war);
    assert!(table.perform("c25").is_total_war);
}
