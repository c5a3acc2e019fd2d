//! Uprisings and Wars.

use super::*;

const STRONG: u8 = 0;
const WEAK: u8 = 1;

/// Italy against Ethiopia, on a track of three boxes.
const WAR: &str = "cards.n19.war = { cost = 2, track = [1, 0, -1], start = 2 }";

fn roll<'a>(table: &'a mut TestGame, die: &str) -> &'a mut TestGame {
    table.conflicts[0].is_fought = false;
    table.run(&[Task::Roll(N, Roll::Fight(table.conflicts[0].front))]).say(die).finish()
}

fn boxes_from_anarchy(table: &TestGame, nation: &str) -> u8 {
    table.rules.track.distance(
        N,
        crate::side::Pole::Anarchy,
        table.regime(table.area(nation)).unwrap(),
    )
}

#[test]
fn an_mr_joins_either_side_of_an_uprising_for_two_if_weak_and_one_if_strong() {
    for (position, left) in [(WEAK, 0), (STRONG, 2)] {
        let mut table = TestGame::new("");
        table.open("spain", position).act(D, 4).say("commit spain A, commit spain B");
        assert_eq!(
            (table.pp[D], table.mr[D], table.conflicts[0].modifier(&table.rules, &table)),
            (left, 1, 0)
        );
    }
}

#[test]
fn a_fight_costs_one_needs_an_own_mr_and_comes_once_an_impulse() {
    let mut table = TestGame::new("");
    assert!(!table.open("n12", 1).back(C, 1).act(N, 3).may("fight n12"));
    table.back(N, -1).put("spain", "anarchy").act(N, 3).say("fight n12, 3");
    assert!(table.pp[N] == 2 && !table.may("fight n12") && table.act(C, 1).may("fight n12"));
}

#[test]
fn an_uprising_flips_and_drifts_toward_anarchy() {
    let still = "readings.idle_uprisings_drift = false";
    for (changes, from, die, to, drift) in [
        ("", WEAK, "5", STRONG, 1),
        ("", STRONG, "2", WEAK, 2),
        ("", WEAK, "3", WEAK, 2),
        ("", STRONG, "4", STRONG, 1),
        (still, WEAK, "4", WEAK, 0),
    ] {
        let mut table = TestGame::new(changes);
        let before = boxes_from_anarchy(table.put("spain", "liberal").open("spain", from), "spain");
        roll(&mut table, die);
        assert_eq!(
            (table.conflicts[0].position, before - boxes_from_anarchy(&table, "spain")),
            (to, drift)
        );
    }
}

#[test]
fn mrs_modify_a_fight_and_instability_pulls_it_to_the_middle() {
    let mut table = TestGame::new("");
    table.put("spain", "riots").open("spain", WEAK).back(D, 2).back(C, -1);
    assert_eq!(roll(&mut table, "4").conflicts[0].position, WEAK);
    assert_eq!(roll(&mut table, "1").conflicts[0].position, WEAK);
    assert_eq!(roll(&mut table, "5").conflicts[0].position, STRONG);
}

#[test]
fn a_government_victory_only_clears_the_uprising() {
    let mut table = TestGame::new("");
    roll(table.put("spain", "centre").claim(D, "spain").open("spain", WEAK).back(C, -1), "3");
    assert!(
        table.conflicts.is_empty()
            && (table.at("spain"), table.cubes[C], table.claims[D].len()) == ("centre", 37, 1)
    );
}

#[test]
fn a_rebel_victory_goes_to_the_side_with_most_rebels_or_else_to_anarchy() {
    for (nazis, end) in [(0, "communism"), (1, "anarchy")] {
        let mut table = TestGame::new("");
        roll(
            table
                .put("spain", "caretaker")
                .claim(C, "spain")
                .open("spain", STRONG)
                .back(C, 1)
                .back(N, nazis),
            "4",
        );
        assert_eq!((table.at("spain"), table.cubes[C], table.conflicts.len()), (end, 37, 0));
    }
}

#[test]
fn a_war_card_takes_a_slot_until_its_war_ends() {
    let mut table = TestGame::new(&format!("{WAR}\nlimits.wars = 1"));
    assert_eq!((table.perform("n19").place("n19"), table.conflicts[0].position), ("table", 1));
    assert!(!table.attempt("n9").is_asked(N, Question::Exploit), "there is no slot for another");
    roll(&mut table, "5");
    roll(&mut table, "4");
    assert_eq!((table.place("n19"), table.conquests[N].len()), ("removed", 1));
}

#[test]
fn the_long_march_can_break_out_again() {
    let mut table = TestGame::new("");
    assert_eq!(roll(table.open("c19", 0), "6").place("c19"), "discards");
}

#[test]
fn a_war_is_joined_by_its_powers_and_by_the_holder_of_its_minor_nation() {
    let backers = |table: &mut TestGame, war: &str| {
        Side::ALL.map(|side| {
            ["A", "B"]
                .into_iter()
                .filter(|faction| table.act(side, 9).may(&format!("commit {war} {faction}")))
                .collect::<String>()
        })
    };
    let mut table = TestGame::new("");
    assert_eq!(backers(table.open("n35", 1), "n35"), ["", "A", ""]);
    assert_eq!(backers(table.put("poland", "communism"), "n35"), ["", "A", "B"]);
    assert_eq!(backers(table.open("n19", 1).put("italy", "anarchy"), "n19"), [""; 3]);
    assert_eq!(backers(table.open("c19", 1), "c19"), ["AB"; 3]);
    assert_eq!(backers(table.open("n12", 1), "n12"), ["", "AB", "AB"]);
    assert_eq!(backers(table.perform("d11").finish(), "n12"), ["AB"; 3]);
}

#[test]
fn volunteers_come_from_the_cube_reserve_to_a_minor_nation() {
    for (card, side) in [("d7", D), ("c3", C)] {
        let mut table = TestGame::new("");
        assert_eq!(
            table.open("n25", 1).open("n19", 1).perform(card).legal(),
            ["commit n19 B", "pass"]
        );
        table.say("commit n19 B, commit n19 B");
        assert_eq!((table.conflicts[1].mr[1][side], table.mr[side], table.cubes[side]), (2, 3, 35));
    }
}

#[test]
fn a_stalemate_drifts_its_nations_raises_the_cost_and_pulls_the_next_roll() {
    let mut table = TestGame::new(WAR);
    let before = boxes_from_anarchy(table.open("n19", 1), "italy");
    assert_eq!(table.act(N, 2).legal().iter().filter(|legal| *legal == "commit n19 A").count(), 1);
    roll(&mut table, "3");
    assert!(table.conflicts[0].is_stalemate && boxes_from_anarchy(&table, "italy") == before - 1);
    assert!(!table.act(N, 2).may("commit n19 A") && table.act(N, 3).may("commit n19 A"));
    assert_eq!(roll(&mut table, "2").conflicts[0].position, 1);
    assert_eq!(
        (roll(&mut table, "1").conflicts[0].position, table.conflicts[0].is_stalemate),
        (2, false)
    );
}

#[test]
fn a_lost_war_brings_its_indemnity_and_peace() {
    let mut table = TestGame::new("cards.c25.war = { track = [0], start = 1 }");
    assert_eq!(table.perform("c25").diplomacy.at_war().len(), 2);
    roll(table.back(C, 1), "1");
    assert_eq!(
        (
            table.resources(&table.rules, C).0[0],
            table.ceded_to(&table.rules, N).len(),
            table.cubes[C]
        ),
        (5, 1, 37)
    );
    assert!(table.diplomacy.at_war().is_empty());
}

#[test]
fn a_conquest_clears_the_nation_and_scores_it() {
    let mut table = TestGame::new("areas.austria.vp = 5\ncards.n27.needs = []");
    table
        .put("austria", "democracy")
        .claim(N, "austria")
        .open("austria", WEAK)
        .back(C, 1)
        .perform("n27");
    assert_eq!((table.at("austria"), table.military_vp[N], table.prestige[D]), ("off", 5, 4));
    assert!(table.conflicts.is_empty() && table.cubes.0 == [37; 3]);
    assert!(table.act(N, 1).may("claim austria raw") && !table.act(D, 1).may("claim austria raw"));
}

#[test]
fn poland_is_annexed_only_when_both_have_conquered_it() {
    let mut table = TestGame::new("");
    roll(table.claim(D, "poland").open("n35", 0), "6");
    assert_eq!((table.at("poland"), table.claims[D].len()), ("autocracy", 1));
    table.perform("c27");
    assert_eq!((table.at("poland"), table.claims[D].len()), ("off", 0));
    assert_eq!(Side::ALL.map(|side| table.conquests[side].len()), [0, 1, 1]);
}

#[test]
fn poland_is_annexed_once_both_cards_are_performed_even_with_its_war_open() {
    let mut table = TestGame::new("");
    table.perform("n35").finish().back(N, 2).perform("c27").finish();
    assert_eq!((table.at("poland"), table.place("n35"), table.wars().len()), ("off", "removed", 0));
    assert_eq!(table.cubes[N], 40 - 3);
}

#[test]
fn volunteers_for_spain_wait_for_d11() {
    let mut table = TestGame::new("");
    table.open("n12", 1);
    assert!(!table.can_attempt(&table.rules, table.card("d7")));
    assert!(table.can_attempt(&table.rules, table.card("c3")));
    let d11 = table.card("d11");
    table.performed.insert(d11);
    assert!(table.can_attempt(&table.rules, table.card("d7")));
}

#[test]
fn with_two_players_communism_backs_one_faction_only() {
    let mut table = TestGame::new("players = 2");
    table.open("spain", 0).back(C, 1).act(C, 3);
    assert!(table.may("commit spain A") && !table.may("commit spain B"));
}

/// Who is asked to pick within the reward of `war`, once Democracy has rolled `die` to end it.
fn picker(war: &str, die: &str, prepare: fn(&mut TestGame) -> &mut TestGame) -> Side {
    let reward = "[{ shift = 'everywhere', pick = 1 }]";
    let mut table = TestGame::new(&format!(
        "cards.{war}.war = {{ track = [0], start = 1, a_wins = {reward}, b_wins = {reward} }}"
    ));
    let front = prepare(table.level().open(war, 0)).conflicts[0].front;
    match table.run(&[Task::Roll(D, Roll::Fight(front))]).say(die).state.decision {
        Decision::Ask(side, Question::Pick(..)) => side,
        other => panic!("nobody picks: {other:?}"),
    }
}

#[test]
fn the_winner_of_a_war_chooses_within_its_reward_whoever_rolled() {
    // Japan attacks China, and the USSR attacks Japan.
    assert_eq!(picker("n9", "6", |table| table), N);
    assert_eq!(picker("c25", "6", |table| table), C);
    assert_eq!(picker("c25", "1", |table| table), N);
    // Poland holds out, for the side that holds it or else for its volunteers.
    assert_eq!(picker("n35", "1", |table| table.put("poland", "communism").back(D, -1)), C);
    assert_eq!(picker("n35", "1", |table| table.back(C, -1)), C);
    // Any side may win the Spanish Civil War. If none does, the card's own side chooses.
    assert_eq!(picker("n12", "6", |table| table.back(C, 2).back(N, 1)), C);
    assert_eq!(picker("n12", "1", |table| table), N);
}

#[test]
fn the_side_that_wins_an_uprising_picks_the_path_whoever_rolled() {
    let mut table = TestGame::new("");
    let (track, pole) = (&table.rules.track, crate::side::Pole::Of(C));
    let fork = track.all().find(|&from| track.steps(C, pole, from).count() > 1).unwrap();
    let fork = track.id(fork).to_owned();
    let front = table.put("spain", &fork).open("spain", STRONG).back(C, 1).conflicts[0].front;
    table.run(&[Task::Roll(D, Roll::Fight(front))]).say("6");
    assert!(
        matches!(table.state.decision, Decision::Ask(C, Question::Step(..))),
        "{:?}",
        table.state.decision
    );
}
