//! `brink analyse`, and positions that Brink writes and reads back.

use std::io::{Seek, Write};
use std::process::Command;

use serde_json::{Value, json};

use crate::process::{brink, errors, json, said};
use crate::sandbox::Sandbox;

/// The last round of a game of one turn. The USSR will win in final scoring, by its control of Europe, unless the US first
/// gains the 2 VP that it lacks.
const LAST_ROUND: &str = "rules.turns = 1
round = 6
to_play = 'us'
vp = 18
milops = { us = 5, ussr = 5 }
china.holder = 'none'
influence = { france.ussr = 20, italy.ussr = 20, west-germany.ussr = 20, east-germany.ussr = 20, poland.ussr = 20 }
";

/// `brink COMMAND - --json`, with `position` on its standard input.
fn given(command: &str, position: &str) -> Command {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(position.as_bytes()).and_then(|()| input.rewind()).unwrap();
    let mut brink = Command::new(env!("CARGO_BIN_EXE_brink"));
    brink.args([command, "-", "--json"]).stdin(input);
    brink
}

fn output(command: &str, position: &str) -> Value {
    json(&mut given(command, position), 0)
}

#[test]
fn it_says_when_a_position_leaves_most_of_the_map_empty() {
    let analysis =
        output("analyse", &format!("{LAST_ROUND}hands = {{ us = ['comecon'], ussr = [] }}"));
    assert!(analysis["situation"].to_string().contains("Most of the map is empty"), "{analysis}");
}

/// Only the space race can gain VP here. It gives 2 on a roll of 1 to 3, so it wins half of the time, and all else loses.
#[test]
fn it_gives_the_exact_chance_of_a_gamble_and_ranks_it_first() {
    let analysis =
        output("analyze", &format!("{LAST_ROUND}hands = {{ us = ['comecon'], ussr = [] }}"));
    let plays = analysis["plays"].as_array().unwrap();
    assert_eq!(
        (&plays[0]["moves"], &plays[0]["words"]),
        (&json!(["space comecon"]), &json!("Send COMECON to the space race"))
    );
    assert!((analysis["score_us"].as_f64().unwrap() - 0.5).abs() < 0.01, "{analysis}");
    assert!(
        plays[0]["low"].as_f64() < Some(0.505) && plays[0]["high"].as_f64() > Some(0.495),
        "{analysis}"
    );
    assert!(plays.len() > 1 && plays[1..].iter().all(|play| play["high"] == 0.0), "{analysis}");
}

#[test]
fn the_foes_hand_changes_nothing_and_no_play_uses_a_card_that_the_file_does_not_give() {
    let with = |foes: &str| {
        output(
            "analyse",
            &format!(
                "{LAST_ROUND}deal = true\nhands = {{ us = ['nato'], ussr = ['{foes}', 'nasser'] }}"
            ),
        )
    };
    let (one, other) = (with("fidel"), with("asia-scoring"));
    let first_moves = |analysis: &Value| {
        Vec::from_iter(
            analysis["plays"].as_array().unwrap().iter().map(|play| play["moves"][0].to_string()),
        )
    };
    assert!(first_moves(&one).iter().all(|text| text.ends_with(" nato\"")), "{one}");
    assert!(one["situation"].as_str().unwrap().contains("NATO, and 1 more"));
    // A USSR that is seen to hold Asia Scoring would be sure to lose.
    assert!(
        (one["score_us"].as_f64().unwrap() - other["score_us"].as_f64().unwrap()).abs() < 0.02,
        "{one} {other}"
    );
}

#[test]
fn a_positions_json_is_read_back_between_rounds_and_within_a_card() {
    for moves in ["['event fidel']", "['event decolonization', 'place angola']"] {
        let file = format!(
            "rules.cards.fidel.ops = 3\nhands = {{ ussr = ['fidel', 'decolonization'], us = ['nato'] }}\nmoves = {moves}"
        );
        let mut first = output("position", &file);
        let mut again = output("position", &first.to_string());
        assert_eq!(first["from"].is_object(), moves.contains("angola"));
        (first["transcript"], again["transcript"]) = (json!([]), json!([]));
        assert_eq!(first, again);

        first["defcon"] = json!(2);
        match first["from"].is_object() {
            true => {
                let refusal = errors(&mut given("position", &first.to_string()), 2);
                assert!(refusal.contains("`defcon` is not what `from` leads to"), "{refusal}");
            }
            false => assert_eq!(output("position", &first.to_string())["defcon"], 2),
        }
    }
}

#[test]
fn a_new_game_takes_a_handicap() {
    let set_up = ["place poland"; 6].into_iter().chain(["place italy"; 7]);
    let file = |handicap: &str| {
        format!("new_game = true\n{handicap}\nmoves = {:?}", Vec::from_iter(set_up.clone()))
    };
    let choices = |handicap| output("position", &file(handicap))["pending"]["choices"].to_string();
    assert!(choices("").contains("headline") && choices("handicap.us = 2").contains("place iran"));
    assert!(
        errors(&mut given("analyse", "handicap.us = 2"), 2).contains("needs `new_game = true`")
    );
}

#[test]
fn show_writes_the_position_at_any_round_under_any_rules() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "../study.toml",
        "games = 1\nplayers = 'novice'\nhandicap.us = 2\nrules.turns = 2
         variants = { zero.scenario = 'turn-zero', tokens = { rerolls.us = 2, dice.decks = 1, start.vp = 3 } }",
    );
    said(&sandbox, &["run", "study.toml", "--out", "out", "--no-report"]);
    for variant in ["baseline", "zero", "tokens"] {
        let arm = format!("{variant}/novice/us+2");
        let show = ["show", "out", "--arm", &arm, "--deal", "0"];
        let position =
            output("position", &said(&sandbox, &[&show[..], &["--position", "2:3:US"]].concat()));
        assert_eq!(
            [&position["turn"], &position["round"], &position["pending"]["side"]],
            [&json!(2), &json!(3), &json!("us")]
        );
        // The transcript has the card that the US went on to play.
        let transcript = said(&sandbox, &show);
        let line =
            transcript.lines().filter(|line| line.contains("Round 3: the US ")).nth(1).unwrap();
        let rules = brink_twilight::Rules::official();
        let name = |id: &Value| &rules.card(rules.deck().named(id.as_str().unwrap()).unwrap()).name;
        assert!(
            line.contains("China")
                || position["hands"]["us"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .any(|id| line.contains(name(id))),
            "{line}"
        );
    }
    let late = ["show", "out", "--arm", "baseline/novice/us+2", "--deal", "0", "--position", "3"];
    assert!(errors(&mut brink(&sandbox, &late), 2).contains("the game has no round 3:0"));
}

#[test]
fn a_hand_that_is_left_out_is_not_taken_to_be_empty() {
    let position =
        "game = 'democracy-under-siege'\nhands = { democracy = ['d1', 'd2'], nazism = [] }";
    let refusal = errors(&mut given("analyse", position), 2);
    assert!(refusal.contains("Communism's hand is left out"), "{refusal}");
}

#[test]
fn a_position_takes_the_place_of_the_one_that_a_study_starts_from() {
    let sandbox = Sandbox::new();
    sandbox.write("../study.toml", "[rules.start.position]\nturn = 4\ndeal = true");
    sandbox.write("../mine.toml", "turn = 2\nhands.ussr = ['fidel']");
    let played = said(&sandbox, &["position", "mine.toml", "--study", "study.toml", "--json"]);
    assert_eq!(serde_json::from_str::<Value>(&played).unwrap()["turn"], 2);
}
