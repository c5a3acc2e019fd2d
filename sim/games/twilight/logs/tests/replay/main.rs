//! The replayer, on a log written for it and on logs of simulated games.

mod departures;
mod lasting;
mod scribe;
mod staging;

use std::sync::LazyLock;

use brink_input::Node;
use brink_kernel::{Outcome, Winner, play};
use brink_twilight::{Rules, Side};
use brink_twilight_logs::{Replay, Replayer};
use brink_twilight_players::Player;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::scribe::Scribe;

/// Every figure in it was worked out from the rules.
const LOG: &str = include_str!("../logs/two-turns.txt");

static REPLAYER: LazyLock<Replayer> = LazyLock::new(Replayer::default);

#[track_caller]
fn replayed(log: &str) -> Replay {
    REPLAYER.replay(log).expect("a log")
}

#[track_caller]
fn agrees(log: &str) {
    let tail = Vec::from_iter(log.lines().skip(log.lines().count().saturating_sub(30)));
    assert_eq!(replayed(log).disagreement, None, "in a log that ends:\n{}", tail.join("\n"));
}

/// Replaces `old` by `new`, and expects a disagreement that says `reason`, at the line that holds `at`.
#[track_caller]
fn disagrees(old: &str, new: &str, at: &str, reason: &str) {
    assert!(LOG.contains(old));
    let log = LOG.replacen(old, new, 1);
    let found = replayed(&log).disagreement.expect("a disagreement");
    assert_eq!(Some(found.line - 1), log.lines().position(|line| line.contains(at)), "{found:?}");
    assert!(found.reason.contains(reason), "{found:?}");
}

#[test]
fn a_good_log_agrees_however_it_is_saved_or_wherever_it_stops() {
    agrees(&LOG.replace('\n', "\r\n"));
    agrees(&LOG.replace("SETUP: : Red", "SETUP: José María, Turn 1: AR1"));
    agrees(&LOG.replace(
        "Handicap influence",
        "Red bids 0 Influence for USSR\nAdditional Influence from bidding",
    ));
    for lines in 1..=LOG.lines().count() {
        agrees(&LOG.lines().take(lines).collect::<Vec<_>>().join("\n"));
    }
    agrees(&format!("{LOG}\nUS wins by Forfeit\n"));
    agrees(&format!("{LOG}\nUnknown wins by Unknown\n"));
}

#[test]
fn a_figure_that_does_not_add_up_is_named_with_what_the_engine_has() {
    disagrees(
        "SUCCESS: 3 [",
        "SUCCESS: 4 [",
        "SUCCESS: 4 [ + 4",
        "die 4 + 4 ops +0 - 2 x stability 2 = 4",
    );
    disagrees(
        "3 [ + 4 - 2x2 = 3",
        "4 [ + 4 - 2x2 = 4",
        "USSR +1 in Iran [0][1]",
        "USSR +2 in Iran [0][2]",
    );
    disagrees("France [3][0]", "France [4][0]", "France [", "US +3 in France [3][0]");
    disagrees("6 VP. Score is USSR 7", "6 VP. Score is USSR 6", "6 VP", "a score of USSR 7");
    disagrees("6 VP. Score is USSR 7", "7 VP. Score is USSR 8", "7 VP", "6 VP to the USSR");
    disagrees(
        "Military Ops to 4",
        "Military Ops to 3",
        "Military Ops to 3",
        "military operations at 4",
    );
    disagrees("degrades to 4", "degrades to 3", "degrades to 3", "DEFCON moving to 4");
    disagrees("advances to 1", "advances to 2", "advances to 2", "box 1");
    disagrees("rolls 2 (+2) = 4", "rolls 2 (+1) = 3", "rolls 2", "USSR rolling 2 +2 = 4");
    disagrees("DEFCON degrades to 4\n", "US wins by Forfeit\n", "Forfeit", "goes on");
    disagrees(
        "India [0][3]\n",
        "India [0][3]\nContainment is now in play.\n",
        "Containment is",
        "",
    );
    disagrees("DEFCON degrades to 4\n", "", "US AR1", "DEFCON moving to 4");
    disagrees("Marshall Plan*:", "Marshall Plan*:\nUS wins by DEFCON", "wins by", "");
}

#[test]
fn the_card_that_leaves_play_is_given_by_its_name() {
    let wrong = "NATO* is no longer";
    disagrees("Containment* is no longer", wrong, wrong, "has Containment leaving play");
}

#[test]
fn an_illegal_move_is_named() {
    disagrees(
        "Target: Syria",
        "Target: Pakistan",
        "Target: Pakistan",
        "`coup pakistan` is not legal",
    );
    disagrees("+3 in India", "+3 in Chile", "Chile", "`place chile` is not legal");
    disagrees("+3 in India [0][3]", "+2 in India [0][2]", "US AR6", "the USSR to choose");
    disagrees(
        "US +1 in Iran [2][0]",
        "US +1 in Chile [1][0]",
        "Chile",
        "`place chile` is not legal",
    );
    disagrees("Turn 1, US AR5", "Turn 1, US AR4", "Captured Nazi", "round 5");
}

#[test]
fn a_card_cannot_come_from_where_it_is_not() {
    disagrees(
        "AR1: Truman Doctrine*",
        "AR1: Nasser*",
        "AR1: Nasser",
        "Nasser removed from the game",
    );
    disagrees(
        "AR1: Truman Doctrine*",
        "AR1: Olympic Games",
        "AR1: Olympic",
        "in the discard pile, with no reshuffle",
    );
    disagrees("AR1: Truman Doctrine*", "AR1: Allende*", "Allende", "outside the deck");
    disagrees("AR6: COMECON*", "AR6: Suez Crisis*", "Suez", "not legal");
    disagrees("Marshall Plan*:", "Truman Doctrine*:", "US AR1: Truman", "removed from the game");
}

#[test]
fn a_line_that_is_not_understood_is_never_skipped() {
    disagrees(
        "War in South Korea",
        "War in South Korea\nThe bear growls",
        "bear",
        "not a line that the replayer understands",
    );
    disagrees("+4 in Poland", "+4 in Polska", "Polska", "not a line");
    disagrees("AR6: COMECON*", "AR6: COMINTERN*", "COMINTERN", "not a line");
}

#[test]
fn a_note_is_no_part_of_the_log() {
    agrees(&format!("{LOG}\n# Winner: USSR\n#\n  # downloaded on Friday\n"));
    agrees(&format!("# Round 3\n{}", LOG.replace("Target: Syria", "# A slip.\nTarget: Syria")));
}

#[test]
fn a_file_of_another_format_or_scenario_is_named_as_that() {
    let with_option = LOG.replace("Optional Cards Added", "Promo Cards Added");
    let late_war = LOG.replace("Scenario: Standard", "Shuffled\nScenario: Late War");
    for (text, line, cause) in [
        ("", 1, "it is empty"),
        ("PK\u{3}\u{4}\0", 1, "a zip archive"),
        ("\u{fffd}PNG\n\u{1a}\n\0", 1, "it is not text"),
        ("{\"all_turns\": []}", 1, "it is JSON"),
        ("<!DOCTYPE html>", 1, "it is HTML"),
        ("\n* USSR headlines Nasser", 2, "begins with `* USSR headlines Nasser`"),
        ("\u{1b}[1mSETUP:\u{1b}[0m", 1, "colour codes"),
        (
            "SETUP:\nTarget\0: Syria",
            2,
            "a control character, which must be taken out: `Target\\0: Syria`",
        ),
        (&with_option, 5, "the unknown option `Promo Cards Added`"),
        (&late_war, 5, "of the scenario `Late War`"),
    ] {
        let refusal = REPLAYER.replay(text).unwrap_err();
        assert_eq!(refusal.line, line, "{refusal:?}");
        assert!(refusal.reason.contains(cause), "{refusal:?}");
        assert!(!refusal.reason.contains(char::is_control), "{refusal:?}");
    }
}

/// The trapped USSR may play a scoring card as it holds a second, which the end of the game leaves unnamed.
#[test]
fn a_scoring_card_may_be_due_because_of_one_that_is_never_shown() {
    let log = include_str!("../logs/unseen-scoring-card.txt");
    agrees(log);

    // A round earlier it would need a third, or nothing to discard, and no deal allows either.
    let early = log[..log.find("Turn 7, USSR AR4").unwrap()].to_owned()
        + "Turn 7, USSR AR4: Bear Trap*: Event: Bear Trap*\n\
           Place Influence (3 Ops):\n\
           USSR +2 in Algeria [4][4]\n\
           Turn 7, US AR4: Red Scare/Purge: Place Influence (4 Ops):\n\
           US +2 in East Germany [2][4]\n\
           Turn 7, USSR AR5: Middle East Scoring: Event: Middle East Scoring";
    let found = replayed(&early).disagreement.expect("a disagreement");
    assert_eq!(found.line, early.lines().count(), "{found:?}");
    assert!(found.reason.contains("no deal that fits"), "{found:?}");
}

/// With no Cleanup entry, the discard of a held card looks like one more by Our Man in Tehran.
#[test]
fn a_discard_that_no_deal_has_in_the_draw_pile_may_be_from_the_hand() {
    let log = include_str!("../logs/held-card-after-tehran.txt");
    agrees(log);

    // The reading that was given up is not blamed for a later fault.
    let wrong = log.replace("USSR +2 in Chile [0][2]", "USSR +2 in Chile [0][3]");
    let found = replayed(&wrong).disagreement.expect("a disagreement");
    assert_eq!(found.line, log.lines().count(), "{found:?}");
}

/// Our Man in Tehran lifts the last of the draw pile, and CIA Created follows with no decision between.
#[test]
fn a_hand_may_be_shown_straight_after_the_draw_pile_is_sifted() {
    agrees(include_str!("../logs/hand-shown-after-tehran.txt"));
}

/// A simulated game's log, and how it really ended.
fn simulated(deal: u64) -> (String, Outcome) {
    static RULES: LazyLock<(Rules, [Player; 3])> = LazyLock::new(|| {
        let departures =
            Node::parse("departures", include_str!("../../src/replay/digital-edition.toml"))
                .unwrap();
        let rules = Rules::with_changes(&departures).unwrap().with_handicap(Side::Us, 2);
        let named = |name: &str| Player::named(name, &rules).unwrap();
        let players = [named("standard"), Player::cautious_random(), named("random")];
        (rules, players)
    });
    let (rules, players) = &*RULES;
    let (player, mut scribe) = (&players[deal as usize % 3], Scribe::new(deal.is_multiple_of(2)));
    let row = play(rules, &[player.clone(), player.clone()], 1, deal, &mut scribe).unwrap();
    (scribe.finish(row.outcome), row.outcome)
}

#[test]
fn simulated_games_replay_to_their_own_ending() {
    for deal in 0..300 {
        let (log, outcome) = simulated(deal);
        let replay = replayed(&log);
        let result = replay.result.map(|(winner, ending)| {
            (winner.map_or(Winner::Draw, |side| Winner::Side(side as u8)), ending as u8)
        });
        assert_eq!(
            result,
            Some((outcome.winner, outcome.ending)),
            "deal {deal}: {:?}",
            replay.disagreement
        );
    }
}

#[test]
fn a_simulated_game_may_stop_at_any_line_of_its_later_turns() {
    for deal in [0, 3] {
        let log = simulated(deal).0;
        let lines: Vec<&str> = log.lines().collect();
        let delicate = |line: &str| {
            line.contains("Event:") || line.contains("reveals") || line.contains("Headlines")
        };
        (lines.len() / 3..lines.len())
            .filter(|&end| delicate(lines[end]))
            .for_each(|end| agrees(&lines[..=end].join("\n")));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_mangled_log_gets_a_verdict_and_no_panic(
        deal in 0..12u64,
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<prop::sample::Index>(), 0..5u8, "\\PC{0,6}|-?[0-9]{1,12}"), 1..4),
    ) {
        let mut lines: Vec<String> = simulated(deal).0.lines().map(str::to_owned).collect();
        for (here, there, edit, text) in edits {
            let (index, other) = (here.index(lines.len()), there.index(lines.len()));
            match edit {
                0 => drop(lines.remove(index)),
                1 => lines.swap(index, other),
                2 => lines.insert(index, lines[other].clone()),
                3 => lines[index] = lines[index].replacen(|letter: char| letter.is_ascii_digit(), &text, 1),
                _ => lines[index] = lines[index].chars().take(other % 40).chain(text.chars()).collect(),
            }
        }
        let blamed = match REPLAYER.replay(&lines.join("\n")) {
            Ok(replay) => replay.disagreement.map(|found| found.line),
            Err(unreadable) => Some(unreadable.line),
        };
        prop_assert!(blamed.is_none_or(|line| (1..=lines.len()).contains(&line)));
    }
}
