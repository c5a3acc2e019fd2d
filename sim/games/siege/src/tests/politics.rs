//! Events, attempts and their effects.

use super::*;

#[test]
fn t3_a_reroll_keeps_the_first_modifier() {
    let mut table = TestGame::new("areas.france.despotic = true");
    table.prestige[D] = 8;
    table.attempt("d23").say("yes");
    assert_eq!((table.prestige[D], table.state.modifier), (7, 2));
    table.say("2, yes");
    assert_eq!((table.prestige[D], table.rerolls[D][0]), (6, 1));
    table.say("3").finish();
    assert!(table.performed.contains(table.card("d23")) && table.prestige[D] == 7);
    assert!(table.diplomacy.are_bound(table.area("france"), table.area("italy")));
}

/// Where a card of Democracy's may take Spain from one box, in one step.
fn first_steps(from: &str, toward: &str, changes: &str) -> Vec<String> {
    let mut table = TestGame::new(&format!(
        "cards.d3.effects = {{ shift = 'spain', toward = '{toward}' }}\n{changes}"
    ));
    table.put("spain", from).perform("d3");
    if table.is_done() { vec![table.at("spain").to_owned()] } else { table.legal() }
}

#[test]
fn t3_a_marker_takes_a_shortest_path_that_avoids_third_parties() {
    assert_eq!(first_steps("caretaker", "anarchy", ""), ["strikes", "riots"]);
    assert_eq!(first_steps("conservative", "democracy", ""), ["liberal"]);
    // This box is three steps from Communism by either link, but one of them is Nazism.
    let short_cut = "boxes.island = { zone = 'neutral', links = ['nazism', 'centre-left'] }
        boxes.bridge = { zone = 'neutral', links = ['nazism', 'communism', 'soviets'] }";
    assert_eq!(first_steps("island", "communism", short_cut), ["centre-left"]);
    assert_eq!(first_steps("nazism", "communism", short_cut), ["bridge"], "with no exit cost");
    assert_eq!(first_steps("communism", "communism", ""), ["communism"]);
}

#[test]
fn t4_a_replacement_cancels_a_stand_by_card() {
    for (order, c15_roll, is_war) in
        [([N, C, D], "6", true), ([N, C, D], "1, pass, pass", false), ([N, D, C], "6", false)]
    {
        let mut table = TestGame::new(
            "cards.c15.effects = { alliance = ['ussr', 'czechoslovakia'] }\ncards.c15.difficulty = 6",
        );
        (table.turn, table.round, table.order, table.mr.0) = (5, 2, order, [0; 3]);
        table.hold("n33 c15 d15 d36").run(&[Task::BeginRound]).say("d15, d36");
        assert_eq!(table.place("d15"), "hand");
        for side in order {
            table.say("pass").say(if side == C { c15_roll } else { "6" });
        }
        table.until(|table| table.turn == 6);
        assert!(table.conquests[N].is_empty() && table.place("n33") == "removed");
        assert_eq!(table.diplomacy.at_war().contains(table.area("ussr")), is_war);
    }
}

#[test]
fn a_stand_by_effect_waits_for_the_end_of_the_last_round() {
    let mut table = TestGame::new("");
    table.perform("n33").run(&[Task::EndRound]).until(|table| table.round == 3);
    assert!(table.conquests[N].is_empty() && table.place("n33") == "table");
    table.until(|table| table.turn == 2);
    assert!(table.conquests[N].contains(table.area("sudeten")) && table.place("n33") == "removed");
}

#[test]
fn t5_despotic_powers_add_one_each_and_having_none_adds_one_in_all() {
    let modifier = |card: &str, despots: &str, china: &str| {
        let mut table = TestGame::new(
            "cards.c6.icons = 'despotic'\ncards.d1.icons = 'despotic'\ncards.d2.icons = 'non-despotic'",
        );
        table.despotic = despots.split_whitespace().map(|id| table.area(id)).collect();
        table.put("china", china).attempt(card).state.modifier
    };
    assert_eq!(modifier("c6", "ussr china", "communism"), 2);
    assert_eq!(modifier("c6", "ussr china", "soviets"), 1);
    assert_eq!(modifier("d1", "france britain china", "democracy"), 3);
    assert_eq!(modifier("d2", "", "democracy"), 1);
    assert_eq!(modifier("d2", "china", "democracy"), 0);
    assert_eq!(modifier("d2", "china", "liberal"), 1);
}

#[test]
fn a_power_under_enemy_control_is_not_counted_for_its_policy() {
    let mut table = TestGame::new("areas.france.despotic = true\ncards.d2.icons = 'non-despotic'");
    assert_eq!(table.attempt("d2").state.modifier, 0);
    assert_eq!(table.put("france", "anarchy").attempt("d2").state.modifier, 1);
}

#[test]
fn the_prestige_sector_modifies_an_attempt_and_only_an_icon_lets_prestige_be_spent() {
    for (prestige, modifier) in [(2, -1), (3, 0), (6, 0), (7, 1)] {
        let mut table = TestGame::new("limits.red_prestige = 2\ncards.c6.icons = []");
        table.prestige[C] = prestige;
        table.attempt("c6");
        assert_eq!(
            (table.state.modifier, table.state.decision),
            (modifier, Decision::Roll(C, Roll::Attempt))
        );
    }
}

#[test]
fn there_are_two_rerolls_a_turn_and_none_without_prestige() {
    let mut table = TestGame::new("");
    table.attempt("d3").say("pass, 1, yes, 1, yes, 1");
    assert!(table.is_asked(D, Question::Keep(table.card("d3"))) && table.prestige[D] == 3);
    table.prestige[C] = 0;
    assert!(table.attempt("c6").say("1").is_putting_away());
}

#[test]
fn t8_pps_come_whatever_becomes_of_the_card_and_one_comes_without_a_card() {
    let mut table = TestGame::new("cards.d7.pp = 2\ncards.n4.pp = 5");
    table.mr.0 = [0; 3];
    table.hold("d7 n4").run(&[Task::BeginRound]).say("pass, 1, pass, pass");
    assert!(
        table.is_asked(D, Question::Keep(table.card("d7"))),
        "D7 has nothing to support, so there is no roll"
    );
    assert_eq!(table.pp.0, [2, 5, 1]);
}

#[test]
fn a_card_whose_conditions_fail_is_not_attempted() {
    let mut table = TestGame::new("");
    assert!(table.attempt("c27").is_putting_away());
}

#[test]
fn every_event_comes_before_any_attempt() {
    let mut table =
        TestGame::new("cards.c5.effects = { prestige = 1, side = 'nazism' }\ncards.n2.icons = []");
    table.mr.0 = [0; 3];
    table.hold("n2 c5").run(&[Task::BeginRound]);
    assert_eq!((table.state.decision, table.state.modifier), (Decision::Roll(N, Roll::Attempt), 1));
}

#[test]
fn a_turn_has_three_rounds_or_in_extended_play_four() {
    for (changes, rounds) in [("", 3), ("extended = true", 4)] {
        let mut table = TestGame::dealt(changes);
        assert_eq!(table.until(|table| table.turn == 2).state.counts.impulses, 3 * rounds);
    }
}

#[test]
fn a_control_area_gives_and_takes_prestige_and_twice_as_much_for_a_power() {
    for (nation, worth) in [("spain", 1), ("italy", 2)] {
        let mut table =
            TestGame::new(&format!("cards.d3.effects = {{ shift = '{nation}', boxes = 9 }}"));
        table.put(nation, "nazism").perform("d3").finish();
        assert_eq!((table.at(nation), table.prestige.0), ("democracy", [5 + worth, 6 - worth, 4]));
    }
}

#[test]
fn influenceable_powers_fall_under_enemy_control_and_china_joins_two_sides() {
    let mut table = TestGame::new("");
    let mut commanders = |power: &str| {
        ["democracy", "nazism", "communism", "anarchy", "centre"].map(|regime| {
            table.put(power, regime);
            table.commander(&table.rules, table.area(power))
        })
    };
    assert_eq!(commanders("france"), [Some(D), None, None, None, Some(D)]);
    assert_eq!(commanders("italy"), [None, Some(N), None, None, Some(N)]);
    assert_eq!(commanders("japan"), [None, Some(N), None, None, Some(N)]);
    assert_eq!(commanders("china"), [Some(D), None, Some(C), None, None]);
}

#[test]
fn democracy_may_pay_to_cancel_c23() {
    let mut table = TestGame::new("");
    table.put("france", "centre-left").perform("c23").say("yes");
    assert_eq!((table.at("france"), table.prestige[D]), ("centre-left", 4));
    let mut table = TestGame::new("");
    assert_eq!(
        table.put("france", "centre-left").perform("c23").say("pass").finish().at("france"),
        "communism"
    );
}

#[test]
fn the_pact_of_c9_passes_a_raw_material_to_germany() {
    let mut table = TestGame::new("");
    let raw = |table: &TestGame| [N, C].map(|side| table.resources(&table.rules, side).0[0]);
    let [nazi, soviet] = raw(&table);
    assert_eq!((soviet, raw(table.perform("c9").finish())), (6, [nazi + 1, 5]));
}
