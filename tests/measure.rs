//! `measure.cards` and `measure.luck`.

use serde_json::Value;

use crate::process::brink;
use crate::report::{assert_finds, duel, sections};
use crate::sandbox::{Sandbox, succeeds};

fn twilight(study: &str, command: &[&str]) -> (Sandbox, std::process::Output) {
    let sandbox = Sandbox::new();
    sandbox.write("../study.toml", study);
    let output = brink(&sandbox, command).output().unwrap();
    (sandbox, output)
}

fn card<'a>(summary: &'a Value, id: &str) -> &'a Value {
    summary["cards"].as_array().unwrap().iter().find(|of| of["card"] == id).unwrap()
}

/// One new card wins the game for whoever plays its event, and another never enters a game of one turn.
#[test]
fn a_card_is_measured_by_what_changing_it_does() {
    let (sandbox, output) = twilight(
        "games = 60\nplayers = ['novice', { us = 'novice', ussr = 'random' }]\nmeasure.cards = ['Trump', 'junta']
         [rules]\nturns = 1\nstart.vp = -10
         new_cards.Trump = { period = 'early', side = 'us', ops = 1, deal_to = 'us', event = [{ vp = 40 }] }",
        &["run", "study.toml", "--out", "out"],
    );
    assert!(output.status.success(), "{output:?}");
    let summary = sandbox.json("summary.json");
    assert_eq!(summary["arms"].as_array().unwrap().len(), 2 + 2 * 3, "a mismatch is not probed");
    let (trump, junta) = (&summary["cards"][0], card(&summary, "junta"));
    assert!(
        trump["event"]["estimate"].as_f64().unwrap() > 0.8 && trump["event"]["verdict"] == "helps"
    );
    // The USSR sends it to space or keeps it, so it is worth as much to hold.
    assert!(trump["holding"]["estimate"].as_f64().unwrap() > 0.6, "{trump}");
    // Junta comes in the Mid War.
    for question in ["event", "holding"] {
        assert_eq!(
            (&junta[question]["estimate"], &junta[question]["verdict"]),
            (&0.0.into(), &"inert".into())
        );
    }
    assert!(sections(&sandbox).contains(&"cards".to_owned()));
    assert!(sandbox.read("tables/card-use.csv").contains(",novice,US,60,"));
    let shown =
        brink(&sandbox, &["show", "out", "--arm", "junta-to-ussr/novice/none", "--deal", "3"])
            .output()
            .unwrap();
    assert!(String::from_utf8_lossy(&shown.stdout).contains("This matches the stored row."));
}

/// The US needs both twins to make up its start, so each event matters, and neither is the stronger.
#[test]
fn a_ranking_of_events_is_not_stated_as_a_fact() {
    let twin = "{ period = 'early', side = 'us', ops = 1, deal_to = 'us', event = [{ vp = 18 }] }";
    let (sandbox, output) = twilight(
        &format!(
            "games = 60\nplayers = 'novice'\nmeasure.cards = ['Castor', 'Pollux']
             [rules]\nturns = 1\nstart.vp = -19\nnew_cards.Castor = {twin}\nnew_cards.Pollux = {twin}"
        ),
        &["run", "study.toml", "--out", "out"],
    );
    assert!(output.status.success(), "{output:?}");
    let post = sandbox.read("summary.md");
    assert!(post.contains("The strongest events in the bots' games look to be"), "{post}");
}

/// Of 110 cards, the China Card alone has no event to blank.
#[test]
fn one_line_measures_every_card_under_any_published_rules() {
    let arms = |rules: &str| {
        let (_, output) = twilight(
            &format!("players = 'random'\nmeasure.cards = 'all'\n[rules]\n{rules}"),
            &["plan", "study.toml", "--games", "1"],
        );
        assert!(output.status.success(), "{rules}: {output:?}");
        String::from_utf8_lossy(&output.stdout).matches("/random/none").count()
    };
    assert_eq!(arms("cards.'Red Scare/Purge'.ops = 3"), 1 + 3 * 110 - 1);
    assert_eq!(arms("optional_cards = false\nscenario = 'late-war'"), 1 + 3 * 103 - 1);
}

#[test]
fn a_mistake_is_refused_at_its_place() {
    for (study, cause) in [
        ("measure = 'all'", "measure.cards"),
        ("measure.card = 'all'", "did you mean `cards`"),
        ("measure.cards = true", "\"all\", or a list"),
        ("measure.cards = ['fidle']", "did you mean `fidel`"),
        ("measure.cards = ['fidel', 8]", "listed twice"),
        ("measure.cards = 'norad'\nrules.optional_cards = false", "`norad` is not dealt"),
        ("measure.luck = 'yes'", "true or false"),
        ("measure.luck = true\n[variants.reseeded-dice]", "another name"),
    ] {
        let (_, output) = twilight(study, &["plan", "study.toml"]);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2)
                && message.contains(cause)
                && message.contains("study.toml:1"),
            "{message}"
        );
    }
}

/// A duel is settled by its dice alone. A score of 70% gives skill the share (2 × 0.7 − 1)².
#[test]
fn luck_is_traced_to_its_source() {
    let sandbox = duel(
        "games = 3000\nmeasure.luck = true\nplayers = ['standard', { between = ['standard', 'random'] }]",
    );
    let summary = sandbox.json("summary.json");
    let [cards, dice, choices] = [0, 1, 2].map(|at| &summary["luck"][at]);
    assert_eq!(
        [&cards["reseeded"], &dice["reseeded"], &choices["reseeded"]],
        ["cards", "dice", "choices"]
    );
    assert_eq!([&cards["correlation"]["estimate"], &choices["correlation"]["estimate"]], [1.0; 2]);
    assert_finds(&dice["correlation"], 0.0, 0.1);
    assert_finds(&dice["changed"], 1.0 - 0.42 * 0.42 - 0.57 * 0.57, 0.05);
    let answers = sandbox.read("summary.md");
    assert!(answers.contains("with other deals in 0%."), "{answers}");
    let skill: f64 = answers.split("skill explains ").nth(1).unwrap()[..2].parse().unwrap();
    assert!((skill - 16.0).abs() < 3.0);
    assert_eq!(summary["effects"], serde_json::json!([]));
    succeeds(sandbox.report());
}

/// The first hands are the cards' doing alone, so they differ only where the cards are drawn afresh.
#[test]
fn each_replay_changes_its_own_part_of_the_luck() {
    let (sandbox, _) = twilight(
        "games = 1\nplayers = 'random'\nmeasure.luck = true",
        &["run", "study.toml", "--out", "out"],
    );
    let transcript = |variant: &str| {
        let shown = brink(
            &sandbox,
            &["show", "out", "--arm", &format!("{variant}/random/none"), "--deal", "0", "--json"],
        );
        let game: Value = serde_json::from_slice(&{ shown }.output().unwrap().stdout).unwrap();
        assert_eq!(game["agrees"], true);
        Vec::from_iter(
            game["transcript"]
                .as_array()
                .unwrap()
                .iter()
                .map(|line| line.as_str().unwrap().to_owned()),
        )
    };
    let hands = |transcript: &[String]| {
        transcript.iter().find(|line| line.starts_with("USSR hand")).cloned()
    };
    let [usual, cards, dice, choices] =
        ["baseline", "reseeded-cards", "reseeded-dice", "reseeded-choices"].map(transcript);
    assert!(hands(&usual).is_some() && hands(&cards) != hands(&usual));
    assert!(hands(&dice) == hands(&usual) && hands(&choices) == hands(&usual));
    let same = |other: &[String]| usual.iter().zip(other).take_while(|(a, b)| a == b).count();
    assert!(same(&choices) < same(&dice), "the set-up comes before any roll");
}
