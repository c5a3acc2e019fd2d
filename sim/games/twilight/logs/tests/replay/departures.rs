//! Plays that the digital edition allows and the rules do not, and lines that it prints more than once.

use brink_twilight::Side::{Us, Ussr};
use brink_twilight::{Ending, Rules, State};

use crate::staging::{Scene, cut};
use crate::{agrees, disagrees, replayed};

#[test]
fn a_take_back_repeats_the_lines_of_grain_sales() {
    let scene = Scene {
        us: &["grain-sales"],
        ussr: &["abm-treaty"],
        moves: &[(1, Us, "event grain-sales"), (1, Us, "ops abm-treaty")],
        ..Scene::MID_WAR
    };
    let log = scene.log();
    let (before, lines, after) = cut(&log, "USSR reveals ABM Treaty\n", 4);
    let [reveals, from_hand, plays, _] = lines[..] else { panic!("{lines:?}") };
    let returns = "US returns ABM Treaty to USSR\n";
    let with = |lines: &[&str]| [before, &lines.concat(), after].concat();
    agrees(&with(&lines.repeat(2)));
    agrees(&with(&[reveals, from_hand, plays, from_hand, plays, from_hand, plays, plays]));
    agrees(&with(&[reveals, from_hand, plays, plays, plays]));
    agrees(&with(&[reveals, from_hand, returns, reveals, from_hand, plays, plays]));

    // The last choice stands, and a take-back draws no other card.
    for wrong in [
        &[reveals, from_hand, plays, from_hand, returns][..],
        &[reveals, from_hand, plays, "USSR reveals Junta from hand\n", plays],
    ] {
        assert!(replayed(&with(wrong)).disagreement.is_some(), "{wrong:?}");
    }
}

#[test]
fn the_china_card_may_be_played_in_the_last_round_beside_a_scoring_card() {
    let scene = Scene {
        turn: 1,
        // The hand is shown, so no deal can spare the USSR the scoring card.
        us: &["cia-created"],
        ussr: &["asia-scoring"],
        moves: &[(5, Us, "event cia-created"), (6, Ussr, "ops the-china-card")],
        ..Scene::MID_WAR
    };
    agrees(&scene.log());

    let lost = Scene {
        moves: &[(6, Ussr, "ops the-china-card"), (6, Us, "ops")],
        wanted: |_, state| state.turn() == 1 && state.decision().chooser().is_none(),
        ..scene
    };
    let replay = replayed(&(lost.log() + "US wins by Held Scoring Card\n"));
    assert_eq!(replay.result, Some((Some(Us), Ending::HeldScoringCard)), "{replay:?}");
}

#[test]
fn voice_of_america_may_stop_short() {
    let scene = Scene {
        us: &["voice-of-america"],
        moves: &[
            (1, Us, "event the-voice"),
            (1, Us, "remove"),
            (1, Us, "remove"),
            (1, Us, "remove"),
            (1, Us, "pass"),
            (2, Ussr, "ops"),
        ],
        ..Scene::MID_WAR
    };
    agrees(&scene.log());
}

#[test]
fn an_event_that_cannot_occur_may_be_played_for_nothing() {
    let lacks_the_uk = |rules: &Rules, state: &State| {
        state.decision().chooser().is_some()
            && !state.board().control(Us).contains(rules.map().named("uk").unwrap())
    };
    let scene = Scene {
        turn: 1,
        us: &["special-relationship"],
        ussr: &["suez-crisis"],
        moves: &[
            (1, Ussr, "event suez"),
            (1, Ussr, "remove uk"),
            (1, Us, "event special-relationship"),
        ],
        wanted: lacks_the_uk,
        ..Scene::MID_WAR
    };
    // The edition names the event all the same.
    let log = scene.log() + "Event: Special Relationship\n";
    agrees(&log);
    assert!(replayed(&(log + "US +1 in Norway [1][0]\n")).disagreement.is_some());

    disagrees("Event: NATO*\n", "Event: NATO*\nNATO* is now in play.\n", "NATO* is now", "");
}
