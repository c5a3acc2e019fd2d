//! Several fits and measured luck, from the rows to the report, on games whose true odds are known.

use serde_json::{Value, json};

use crate::report::assert_finds;
use crate::sandbox::{Sandbox, brink, succeeds};

pub(crate) fn fitted(study: &str) -> Sandbox {
    Sandbox::after(&format!("game = 'fitted-duel'\n{study}"), &[])
}

fn reach(interval: &Value) -> f64 {
    (interval["high"].as_f64().unwrap() - interval["low"].as_f64().unwrap()) / 2.0
}

#[test]
fn rows_name_their_fit_and_hold_each_sides_luck() {
    let rows = fitted("games = 7\nplayers = ['standard', 'random']").rows();
    let fits = Vec::from_iter(rows.column("fit").unwrap().i32().unwrap().iter());
    assert_eq!(fits[..7], [0, 1, 2, 3, 4, 0, 1].map(Some));
    assert_eq!(fits[7..], [None; 7]);
    let luck =
        |name: &str| Vec::from_iter(rows.column(name).unwrap().f32().unwrap().iter().flatten());
    assert_eq!(
        luck("luck_dice_us"),
        Vec::from_iter(luck("luck_dice_ussr").iter().map(|luck| -luck))
    );
    assert!(luck("luck_dice_us").iter().all(|luck| luck.abs() > 0.0));
    assert_eq!(luck("luck_cards_us"), [0.0; 14]);
}

#[test]
fn luck_is_taken_out_of_scores_unless_the_study_says_not_to() {
    let [with, without] = ["", "adjust_for_luck = false"].map(|key| {
        let sandbox = fitted(&format!("games = 20_000\nplayers = 'random'\nrules.lean = 7\n{key}"));
        (sandbox.json("summary.json"), sandbox.rows().column("luck_dice_us").unwrap().null_count())
    });
    let [adjusted, plain] = [&with, &without].map(|(summary, _)| &summary["arms"][0]);
    assert_eq!((&adjusted["wins"], with.1, without.1), (&plain["wins"], 0, 20_000));
    assert_finds(&adjusted["score"]["us"], 0.495, 0.01);
    // The luck explains 80% of the result, so a game is worth five.
    assert!(
        (reach(&plain["score"]["us"]) / reach(&adjusted["score"]["us"]) - 5_f64.sqrt()).abs() < 0.1
    );
    assert_finds(&with.0["luck_shares"][0]["dice"], 0.81, 0.03);
    assert_eq!(without.0["luck_shares"], json!([]));
}

#[test]
fn every_interval_holds_the_differences_between_the_fits() {
    // The fits' fair handicaps are 2.5 less −2, −1, 0, 1 and 2 thirds, with `lean` moving them all by a third.
    let sandbox = fitted(
        "games = 50_000\nhandicap.us = [0, 1, 2, 3, 4, 5]\nrules = { spread = 10, lean = 1 }",
    );
    let summary = sandbox.json("summary.json");
    let (arm, fair) = (&summary["arms"][0], &summary["fair_handicap"][0]);
    assert_eq!((&arm["fits"], &arm["covers"]), (&json!(5), &json!("chance-and-fits")));
    // Their scores have a standard deviation of 1.58 points, and Student's t is 2.776.
    assert!((reach(&arm["score"]["us"]) - 0.0196).abs() < 0.004, "{arm}");
    assert!((reach(fair) - 0.65).abs() < 0.13, "{fair}");
    for (fit, truth) in fair["by_fit"].as_array().unwrap().iter().zip([2.83, 2.5, 2.17, 1.83, 1.5])
    {
        assert!((fit.as_f64().unwrap() - truth).abs() < 0.3, "{fair}");
    }
    let agreeing = fair["best_whole"]["fits_agreeing"].as_u64().unwrap();
    assert!(fair["best_whole"]["handicap"] == 2 && (2..=4).contains(&agreeing), "{fair}");
    let post = sandbox.read("summary.md");
    assert!(
        post.contains(&format!("{agreeing} of 5 fits pick US +2"))
            && post.contains("with US +3 close behind"),
        "{post}"
    );
    assert!(!sandbox.page().contains("resamples"));
}

#[test]
fn a_player_without_fits_is_said_to_be_measured_for_chance_alone() {
    let sandbox = fitted("games = 500\nplayers = 'random'");
    assert_eq!(sandbox.json("summary.json")["arms"][0]["covers"], "chance");
    assert!(sandbox.read("summary.md").contains("The ranges cover chance alone"));
}

#[test]
fn a_precision_below_the_floor_is_given_up_and_said_to_be_out_of_reach() {
    let sandbox = fitted("games = 1_000_000\nprecision = 0.002\nrules = { spread = 10, lean = 7 }");
    // Play stops once chance is a third of the interval. Without its luck, a game is worth about five plain ones.
    let arm = &sandbox.json("summary.json")["arms"][0];
    let needed = (3.0 * 0.98 / reach(&arm["score"]["us"])).powi(2) / 5.0;
    assert!((0.7..1.4).contains(&(arm["games"].as_f64().unwrap() / needed)), "{arm}");
    assert!(sandbox.read("summary.md").contains("More games cannot help"));
    let plan =
        succeeds(brink(&["plan", sandbox.out().with_file_name("study.toml").to_str().unwrap()]));
    assert!(plan.contains("no number of games") && plan.contains("±2.0"), "{plan}");
}

#[test]
fn a_precision_above_the_floor_is_met_with_the_fits_counted() {
    let summary = fitted("games = 1_000_000\nprecision = 0.03\nrules = { spread = 10, lean = 7 }")
        .json("summary.json");
    assert!(reach(&summary["arms"][0]["score"]["us"]) <= 0.03);
}

#[test]
fn a_sweep_gets_the_value_at_which_the_game_is_even() {
    let sandbox = fitted(
        "games = 5_000\nhandicap.us = 1\nsweeps.tilt = { key = 'lean', values = [12, 0, 4, 8] }",
    );
    let fair = &sandbox.json("summary.json")["fair_value"][0];
    assert_eq!([&fair["sweep"], &fair["key"], &fair["players"]], ["tilt", "lean", "standard"]);
    assert_finds(fair, 4.5, 2.0);
    assert!(sandbox.read("summary.md").contains("even when lean is about 4."));

    // A wider spread moves no mean score, so no value is even.
    let sandbox = fitted("games = 2_000\nsweeps.wide = { key = 'spread', values = [0, 5] }");
    let fair = &sandbox.json("summary.json")["fair_value"][0];
    assert!(fair["estimate"].is_null() && fair["reason"].is_string());
}
