//! Whether the parts of a script fire: what is refused before play, and what is counted in it.

use serde_json::{Value, json};

use crate::inert::report;
use crate::policies::run;
use crate::process::errors;
use crate::sandbox::Sandbox;

/// No headline can bring US influence to Paraguay by the first round, so it cannot be couped.
const IDLE: &str = "policies.idle = { base = 'random', rules = [{ turn = 1, round = 1, play = 'coup paraguay' }] }";

#[test]
fn each_part_is_counted_and_a_script_that_never_fired_is_not_ranked() {
    let (printed, summary) = report(
        &Sandbox::new(),
        &format!(
            "games = 10
             handicap.ussr = 2
             players = ['random', {{ us = 'random', ussr = 'idle' }}, {{ us = 'random', ussr = 'busy' }}]
             rules = {{ turns = 1, cards.nasser.deal_to = 'ussr' }}
             {IDLE}
             [policies.busy]
             base = 'random'
             setup = {{ ussr.poland = 6, us.italy = 7 }}
             handicap.ussr.iraq = 2
             rules = [{{ play = 'headline nasser' }}, {{ turn = 1, round = 1, play = 'coup paraguay' }}]"
        ),
    );
    let row =
        |of: &Value| json!([of["player"], of["part"], of["times"], of["games_fired"], of["games"]]);
    assert_eq!(
        Value::from_iter(summary["scripts"].as_array().unwrap().iter().map(row)),
        json!([
            ["idle", "rule-1", 0, 0, 10],
            ["busy", "setup", 60, 10, 10],
            ["busy", "handicap", 20, 10, 10],
            ["busy", "rule-1", 10, 10, 10],
            ["busy", "rule-2", 0, 0, 10],
        ])
    );
    assert_eq!(summary["options"].as_array().unwrap().len(), 2);
    assert!(!format!("{}{}", summary["options"], summary["ratings"]).contains("idle"));
    assert!(
        printed.contains(
            "“idle” never fired, so it played as its base player would, and is not ranked."
        ),
        "{printed}"
    );
    assert!(
        printed.contains("“busy” has 1 part that never fired. No game used rule-2"),
        "{printed}"
    );
}

#[test]
fn a_script_that_never_fired_is_not_rated_against_its_base() {
    let study =
        format!("games = 10\nplayers.between = ['random', 'idle']\nrules.turns = 1\n{IDLE}");
    let (_, summary) = report(&Sandbox::new(), &study);
    assert_eq!([&summary["ratings"], &summary["head_to_head"]], [&json!([]); 2]);
}

#[test]
fn a_rule_that_can_never_fire_is_refused_at_its_line() {
    let sandbox = Sandbox::new();
    for (rule, cause) in [
        ("turn = 11, play = 'coup iran'", "none of the game's turns, which are 1 to 10"),
        ("turn = { max = 3 }, period = 'mid', play = 'pass'", "none of the game's turns"),
        ("round = 9, play = 'pass'", "more than 8 action rounds"),
        ("round = 1, play = 'headline fidel'", "a headline is chosen in round 0"),
        ("vp = { max = -20 }, play = 'pass'", "ends at a lead of 20 VP"),
        ("control = { us = 'iran', nobody = 'iran' }, play = 'pass'", "lists Iran in two ways"),
        ("holding = 'fidel', lacking = 'fidel', play = 'pass'", "`holding` and `lacking` Fidel"),
        ("period = 'mid', play = 'event wargames'", "Wargames cannot be in a hand by turn 7"),
        ("turn = 1, play = 'coup iran', with = 'junta'", "Junta cannot be in a hand by turn 1"),
        ("play = 'space asia-scoring'", "a scoring card has no ops"),
        ("play = 'headline the-china-card'", "cannot be a headline"),
        ("side = 'us', play = 'event fidel'", "the US cannot play `event fidel`"),
        ("play = 'event-first olympic-games'", "is for a foe's card"),
    ] {
        let study = format!("[policies.mine]\nrules = [\n{{ play = 'pass' }},\n{{ {rule} }},\n]");
        let message = errors(&mut run(&sandbox, &study), 2);
        for wanted in ["this rule can never fire", cause, "study.toml:4:1"] {
            assert!(message.contains(wanted), "expected `{wanted}` in: {message}");
        }
    }
}

#[test]
fn a_rule_need_fire_under_only_one_variant() {
    let study = "games = 1
        players = 'random'
        rules.turns = 2
        variants.longer.turns = 3
        policies.mine.rules = [{ turn = 3, play = 'coup iran' }]";
    errors(&mut run(&Sandbox::new(), study), 0);
}
