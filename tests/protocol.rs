//! What passes between Brink and an outside program, in every game. The programs are shell scripts.

use std::fs;

use serde_json::{Value, json};

use crate::policies::{run, write};
use crate::process::errors;
use crate::sandbox::{Sandbox, fingerprints, succeeds, texts};

const OPTIONS: [&str; 3] = ["--allow-commands", "--threads", "1"];
const BOT: &str = "policies.bot.command = ['sh', 'bot.sh']";

/// An answer that makes the first legal move, and asks for the result.
const FIRST_MOVE: &str = r#""{\"move\":\"${moves%%'"'*}\",\"send_result\":true}""#;

/// A sandbox with a program that keeps every message, and gives `answer`, a word of the shell, to each question.
fn with_bot(answer: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let script = format!(
        r#"while read -r line; do
          printf '%s\n' "$line" >> messages
          case $line in '{{"protocol":1,"result":'*) continue;; esac
          moves=${{line#*'"moves":["'}}
          echo {answer}
        done"#
    );
    write(&sandbox, "bot.sh", &script);
    sandbox
}

fn messages(sandbox: &Sandbox) -> Vec<Value> {
    let text = fs::read_to_string(sandbox.out().with_file_name("messages")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Twenty games of the toy race, with `hare` against two walkers.
fn race(hare: &str, answer: &str) -> Sandbox {
    let sandbox = with_bot(answer);
    let study = format!(
        "games = 20\nplayers = {{ hare = '{hare}', tortoise = 'walker', fox = 'walker' }}\n{BOT}"
    );
    succeeds(sandbox.run(&study, &[&OPTIONS[..], &["--no-report"]].concat()));
    sandbox
}

/// Runs `study` of a shipped game, which must end with `status`.
fn play(study: &str, answer: &str, status: i32) -> Sandbox {
    let sandbox = with_bot(answer);
    errors(run(&sandbox, &format!("{BOT}\n{study}")).args(OPTIONS), status);
    sandbox
}

fn history(message: &Value) -> &[Value] {
    message["history"].as_array().unwrap()
}

fn assert_results_match_rows(sandbox: &Sandbox) {
    let (rows, messages) = (sandbox.rows(), messages(sandbox));
    for key in ["winner", "ending"] {
        let told: Vec<_> =
            messages.iter().filter_map(|one| Some(one.get("result")?[key].as_str())).collect();
        assert_eq!(told, texts(&rows, key));
    }
}

#[test]
fn a_program_plays_the_toy_game_as_the_player_that_it_copies_or_delegates_to() {
    let games = |hare: &str, answer: &str| fingerprints(&race(hare, answer).rows());
    // In this game `standard` always leaps.
    assert_eq!(games("bot", "leap"), games("standard", ""));
    assert_eq!(games("bot", r#"'{"delegate":"walker"}'"#), games("walker", ""));
    assert_ne!(games("standard", ""), games("walker", ""));
}

#[test]
fn the_history_accounts_for_every_step_and_shows_only_its_own_bonus() {
    let sandbox = race("bot", r#"'{"move":"leap","send_result":true}'"#);
    let mut steps = [0; 3];
    for message in messages(&sandbox) {
        let mut moves = history(&message);
        if message["new_game"] == true {
            let bonus = &message["view"]["bonuses"][0];
            assert_eq!(moves, [json!({ "seat": null, "move": format!("roll {bonus}") })]);
            (steps, moves) = ([0; 3], &[]);
        }
        for past in moves {
            match past["move"].as_str().unwrap() {
                "walk" => steps[past["seat"].as_u64().unwrap() as usize] += 2,
                "leap" => assert_eq!(past["seat"], 0),
                roll => steps[0] += roll.strip_prefix("roll ").unwrap().parse::<i32>().unwrap(),
            }
        }
        assert_eq!(message["view"]["steps"], json!(steps));
    }
    assert_results_match_rows(&sandbox);
}

#[test]
fn only_a_program_that_asks_is_sent_the_result() {
    assert!(messages(&race("bot", "leap")).iter().all(|message| message.get("moves").is_some()));
}

#[test]
fn a_program_plays_siege_and_sees_only_its_own_cards() {
    let players = "players = { democracy = 'bot', nazism = 'random', communism = 'random' }";
    let sandbox = play(
        &format!("game = 'democracy-under-siege'\ngames = 2\nrules.turns = 2\n{players}"),
        FIRST_MOVE,
        0,
    );
    assert_results_match_rows(&sandbox);
    let messages = messages(&sandbox);
    let (view, cards) = (&messages[0]["view"], &messages[0]["rules"]["cards"]);
    assert_eq!(view["decision"], json!({ "kind": "mulligan", "side": "democracy" }));
    assert_eq!(view["hand_sizes"], json!({ "democracy": 5, "nazism": 5, "communism": 5 }));
    assert!(view["hands"]["nazism"].is_null() && view["hands"]["democracy"][4].is_string());
    let moves = messages.iter().flat_map(history).map(|past| past["move"].as_str().unwrap());
    let drawn: Vec<_> = moves.filter_map(|text| text.strip_prefix("draw ")).collect();
    assert!(drawn.len() >= 10 && drawn.iter().all(|&card| cards[card]["side"] == "democracy"));
}

#[test]
fn a_program_plays_midnight() {
    let study =
        "game = 'two-minutes-to-midnight'\ngames = 1\nplayers = { us = 'bot', ussr = 'random' }
        rules = { scenario = 'introductory', scenarios.introductory.last_turn = 1 }";
    for answer in [FIRST_MOVE, r#"'{"delegate":"standard","send_result":true}'"#] {
        let sandbox = play(study, answer, 0);
        assert_results_match_rows(&sandbox);
        let first = messages(&sandbox).swap_remove(0);
        assert_eq!(first["rules"]["progress_per_marker"], json!({ "us": 6, "ussr": 4 }));
        assert_eq!(first["view"]["decision"]["side"], "us");
    }
}

#[test]
fn a_headline_enters_the_history_only_once_it_is_shown() {
    let study = "games = 1\nplayers = { us = 'bot', ussr = 'random' }
        rules.turns = 1
        rules.start.position = { round = 0, hands = { us = ['nato'], ussr = ['fidel'] } }";
    let messages = messages(&play(study, FIRST_MOVE, 0));
    assert_eq!(messages[0]["history"], json!([]));
    assert_eq!(
        history(&messages[1])[..2],
        [
            json!({ "seat": 0, "move": "headline nato" }),
            json!({ "seat": 1, "move": "headline fidel" })
        ]
    );
}

#[test]
fn a_side_hears_of_its_own_deal_and_of_what_its_delegate_chose() {
    let study = "games = 1\nrules.turns = 1\nplayers = { us = 'random', ussr = 'bot' }";
    let sandbox = play(study, r#"'{"delegate":"standard","send_result":true}'"#, 0);
    assert_results_match_rows(&sandbox);
    let messages = messages(&sandbox);
    let hand = messages[0]["view"]["hand"].as_array().unwrap();
    let is_dealt = |card: &Value| {
        history(&messages[0])
            .contains(&json!({ "seat": null, "move": format!("draw {}", card.as_str().unwrap()) }))
    };
    assert!(history(&messages[0]).len() == 8 && hand.iter().all(is_dealt));
    assert!(messages[0]["moves"].as_array().unwrap().contains(&history(&messages[1])[0]["move"]));
}

#[test]
fn a_bad_answer_in_json_fails_the_game_and_names_the_cause() {
    for (answer, cause) in [
        (
            r#"'{"delegate":"oracle"}'"#,
            "handed a decision to \"oracle\", but the shipped players are random",
        ),
        (r#"'{"mvoe":"pass"}'"#, "which cannot be read: unknown field `mvoe`"),
        (r#"'{"move":"pass","delegate":"random"}'"#, "must have either `move` or `delegate`"),
        ("'{}'", "must have either `move` or `delegate`"),
    ] {
        let rows = play("games = 1\nplayers = 'bot'", answer, 1).rows();
        let failure = texts(&rows, "failure")[0].unwrap();
        assert!(failure.contains(cause), "{failure}");
    }
}
