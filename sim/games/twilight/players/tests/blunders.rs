//! The blunder counter, on rounds whose verdict follows from the rules.

#[path = "../examples/blunders/search.rs"]
mod search;
#[path = "../examples/blunders/watch.rs"]
mod watch;

use brink_input::Node;
use brink_kernel::{Chance, Game, Observer};
use brink_twilight::Rules;

use crate::search::{Verdict, search};
use crate::watch::Watch;

/// The last round of the first turn at DEFCON 2, with a battleground of each side's open to a coup.
const BASE: &str = "round = 6\ndefcon = 2\nchina.holder = 'none'\nhands.us = ['nato', 'containment']
influence = { cuba.ussr = 3, panama.us = 1, iran.ussr = 2, iraq.ussr = 3, japan.us = 4, israel.us = 1 }";

/// Plays `moves`, and judges the loss that they lead to: the first move of a safe line, or "forced".
fn judged(position: &str, moves: &[&str]) -> Option<String> {
    let [base, position] = [BASE, position].map(|text| Node::parse("position", text).unwrap());
    let rules = Rules::official().starting_from(&base.merged(&position)).unwrap();
    let (mut state, mut luck, mut watch) = (rules.start(), Chance::new(1, 0), Watch::default());
    let mut moves = moves.iter();
    while state.choices(&rules).iter().next().is_some() {
        let choice = match state.decision().chooser() {
            Some(_) => rules.read_move(moves.next().unwrap()).unwrap(),
            None => rules.chance(&state, &mut luck),
        };
        watch.chose(&rules, &state, None, choice);
        state.apply(&rules, choice, &mut watch);
    }
    let (round, _) = watch.loss?;
    Some(match search(&rules, &round.start, round.side) {
        Verdict::Safe(choice) => rules.notation(choice),
        verdict => format!("{verdict:?}").to_lowercase(),
    })
}

#[track_caller]
fn assert_judged(position: &str, moves: &[&str], verdict: &str) {
    assert_eq!(judged(position, moves).as_deref(), Some(verdict));
}

#[test]
fn a_fatal_card_is_a_blunder_only_if_there_was_a_way_out() {
    let (hand, moves) = (
        "hands.ussr = ['cia-created', 'duck-and-cover']",
        ["event-first cia-created", "coup cuba"],
    );
    assert_judged(hand, &moves, "space duck-and-cover");
    assert_judged(&format!("{hand}\nspace_attempts.ussr = 1"), &moves, "forced");
}

#[test]
fn a_move_that_luck_or_the_foe_can_make_fatal_is_no_way_out() {
    // Five Year Plan fires Duck and Cover half the time, and Grain Sales lets the US attempt a coup.
    let moves = ["event-first duck-and-cover"];
    let hand = "hands.ussr = ['duck-and-cover', 'five-year-plan', 'grain-sales-to-soviets']";
    assert_judged(&format!("{hand}\nturn = 4\nspace_attempts.ussr = 1"), &moves, "forced");
    let games = ["event olympic-games", "option boycott"];
    assert_judged("hands.ussr = ['olympic-games']", &games, "ops olympic-games");
}

#[test]
fn a_placement_that_averts_the_loss_is_found() {
    // OPEC pays 2 VP, for Iran and Iraq. Three ops from Jordan can break control of only one.
    let position = |vp: i32| {
        format!(
            "turn = 4\nto_play = 'us'\nvp = {vp}\nspace_attempts.us = 1\nhands.us = ['opec']\ninfluence.jordan.us = 1"
        )
    };
    assert_judged(&position(-18), &["event-first opec"], "ops opec");
    assert_judged(&position(-19), &["event-first opec"], "forced");
}

#[test]
fn a_scoring_card_must_go_in_the_last_round_and_may_wait_before_it() {
    // Asia pays the US 4 VP.
    let (hand, score) = ("hands.ussr = ['asia-scoring', 'nasser']", ["event asia-scoring"]);
    assert_judged(&format!("{hand}\nvp = 16"), &score, "forced");
    assert_judged(&format!("{hand}\nvp = 16\nround = 5"), &score, "event nasser");
    assert_judged(hand, &["event nasser", "event containment"], "event asia-scoring");
}

#[test]
fn a_headline_must_be_safe_against_any_that_the_foe_could_have_sealed() {
    // After Cuban Missile Crisis, which goes first, the USSR may boycott the games.
    let position = |us: &str| {
        format!(
            "turn = 4\nround = 0\ndefcon = 3\nvp = -19\nhands = {{ ussr = ['asia-scoring', 'cuban-missile-crisis'], us = ['willy-brandt', '{us}'] }}"
        )
    };
    let moves = ["headline asia-scoring", "headline willy-brandt"];
    assert_judged(&position("olympic-games"), &moves, "forced");
    assert_judged(&position("containment"), &moves, "headline containment");
}

#[test]
fn a_loss_in_the_round_of_the_foe_is_not_judged() {
    let position = "to_play = 'us'\nvp = 16\nhands.us = ['asia-scoring']";
    assert_eq!(judged(position, &["event asia-scoring"]), None);
}
