//! Twilight Struggle's self-play beside people's games.

use std::fs;

use assert_cmd::assert::OutputAssertExt;
use brink_dataset::{Results, StoredSum};
use serde_json::{Value, json};

use crate::process::brink;
use crate::report::sections;
use crate::sandbox::{Sandbox, fails, succeeds, texts};

const GAMES: usize = 40;

fn run(study: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("../study.toml", study);
    brink(&sandbox, &["run", "study.toml", "--out", "out"]).assert().success();
    sandbox
}

/// The first entry of a list that has all the keys of `wanted`.
#[track_caller]
fn find(list: &Value, wanted: Value) -> &Value {
    let fits =
        |entry: &&Value| wanted.as_object().unwrap().iter().all(|(key, is)| entry[key] == *is);
    list.as_array().unwrap().iter().find(fits).unwrap()
}

#[track_caller]
fn assert_is(measured: &Value, expected: f64, within: f64) {
    assert!((measured["estimate"].as_f64().unwrap() - expected).abs() < within, "{measured}");
}

#[test]
fn the_figures_follow_from_the_rows_and_the_tallies() {
    let sandbox = run(&format!("games = {GAMES}\nplayers = 'novice'\nhandicap.us = 2"));
    let (summary, rows) = (sandbox.json("summary.json"), sandbox.rows());
    let (figures, cards) =
        (&summary["human_play"][0]["figures"], &summary["human_play"][0]["cards"]);
    let turns = rows.column("end_turn").unwrap().i32().unwrap();
    let turns: Vec<i32> = turns.iter().flatten().collect();
    let scored = texts(&rows, "ending").iter().filter(|&&of| of == Some("final-scoring")).count();
    assert!(scored > 0);

    let length = find(figures, json!({ "topic": "length" }));
    let elevens = f64::from(turns.iter().sum::<i32>()) + scored as f64;
    assert_is(&length["players"], elevens / GAMES as f64, 1e-9);
    let ending = find(figures, json!({ "figure": "final-scoring" }));
    assert_is(&ending["players"], scored as f64 / GAMES as f64, 1e-9);
    assert_is(&figures[0]["people"], (21_888.0 + 451.0 / 2.0) / 44_136.0, 1e-9);

    let results = Results::open(&sandbox.out()).unwrap();
    let sum = |is_wanted: &dyn Fn(StoredSum) -> bool| {
        let mut total = 0;
        results.for_each_sum(|sum| total += sum.value * i64::from(is_wanted(sum))).unwrap();
        total as f64
    };
    for turn in [1, 6, 9] {
        let vp = find(figures, json!({ "figure": "vp", "turn": turn }));
        let went_on = turns.iter().filter(|&&last| last > turn).count();
        let total = sum(&|sum| sum.measure == "vp" && sum.turn == Some(turn));
        assert_eq!(vp["players"]["count"], went_on);
        assert_is(&vp["players"], total / went_on as f64, 1e-9);
    }
    let coups = find(figures, json!({ "figure": "coup", "side": "ussr", "period": "mid" }));
    let is_play = |sum: StoredSum| {
        (sum.tally, sum.side, sum.period) == ("cards", Some("ussr"), Some("mid"))
            && sum.measure != "headline"
    };
    let share = sum(&|sum| is_play(sum) && sum.measure == "coup") / sum(&is_play);
    assert_is(&coups["players"], share, 1e-9);

    // People's figures are those of the published table.
    for (card, habit, side, uses, people) in [
        ("duck-and-cover", "event", Some("us"), &["headline", "event"][..], 0.306),
        ("duck-and-cover", "space", Some("ussr"), &["space"], 0.5),
        ("red-scare-purge", "event", None, &["headline", "event"], 0.682),
    ] {
        let entry = find(cards, json!({ "card": card, "habit": habit }));
        let is_play = |sum: StoredSum| {
            (sum.tally, sum.item) == ("cards", Some(card)) && (side.is_none() || sum.side == side)
        };
        let share = sum(&|sum| is_play(sum) && uses.contains(&sum.measure)) / sum(&is_play);
        assert_is(&entry["players"], share, 1e-9);
        assert_is(&entry["people"], people, 0.0005);
    }
    for figure in figures.as_array().unwrap().iter().filter(|of| of["topic"] == "card-use") {
        assert_eq!(figure["marked"], figure["gap"].as_f64().unwrap().abs() > 0.06);
    }
    assert!(sections(&sandbox).contains(&"people".to_owned()));
    assert!(!sandbox.page().contains(" of people's."), "so few games are no ground for a remark");
}

#[test]
fn only_self_play_at_their_handicap_is_compared_and_only_the_published_game_is_shown() {
    let sandbox = run("games = 1
         players = ['random', { us = 'random', ussr = 'novice' }]
         handicap = { us = [0, 2], ussr = 2 }
         rules.optional_cards = true
         variants.short = { turns = 3, periods.mid.hand = 9 }");
    let summary = sandbox.json("summary.json");
    let arms = summary["human_play"].as_array().unwrap().iter();
    assert_eq!(
        Value::from_iter(arms.map(|of| json!([of["arm"], of["other_rules"]]))),
        json!([["baseline/random/us+2", []], ["short/random/us+2", ["turns = 3"]]])
    );
    assert!(
        !sandbox
            .page()
            .split_once("<section id=\"people\">")
            .unwrap()
            .1
            .split("</section>")
            .next()
            .unwrap()
            .contains("short/")
    );
    assert!(sections(&sandbox).contains(&"people".to_owned()));
}

#[test]
fn missing_or_damaged_tallies_are_reported_as_such() {
    let sandbox = run("games = 40\nplayers = 'random'\nhandicap.us = 2");
    let file = &sandbox.files("tallies")[0];
    fs::write(file, "cut").unwrap();
    fails(sandbox.report(), 1, ".parquet is damaged");

    fs::remove_file(file).unwrap();
    succeeds(sandbox.report());
    assert!(sandbox.page().contains("cover 0 of its 40 games"));
    assert!(sections(&sandbox).contains(&"people".to_owned()));

    let mut record = sandbox.json("run.json");
    record["game"]["reference"]["outcomes"]["endings"][0]["share"] = json!(41.5);
    sandbox.write("run.json", &record.to_string());
    fails(sandbox.report(), 1, "a figure of human play is out of range");
}
