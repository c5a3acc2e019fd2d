//! Players that adapt to a house rule: their pilots, how those are stored, and what the report says of them.

use std::fs;

use serde_json::Value;

use crate::process::{brink, errors, json, said};
use crate::sandbox::{Sandbox, fingerprints};

/// A short game with a card that wins it: 1 VP for the US in each of its rounds.
const ENGINE: &str = "
[variants.engine.new_cards.engine]
name = 'Engine'
period = 'early'
side = 'us'
ops = 3
deal_to = 'us'
event = [{ lasting = { trigger = { on = 'action-round', do = [{ vp = 1 }] } } }]
";

fn study(games: u64, adapt: &str, variants: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let study = format!("games = {games}\nadapt = {adapt}\nrules.turns = 2\n{variants}");
    sandbox.write("../study.toml", &study);
    sandbox
}

/// What the run says of its progress.
fn run(sandbox: &Sandbox, options: &[&str]) -> String {
    errors(&mut brink(sandbox, &[&["run", "study.toml", "--out", "out"], options].concat()), 0)
}

fn usage(sandbox: &Sandbox, variant: &str, item: &str) -> Value {
    let summary = sandbox.json("summary.json");
    let mut entries = summary["usage"].as_array().unwrap().iter();
    entries.find(|of| of["variant"] == variant && of["item"] == item).unwrap().clone()
}

/// The fingerprints of the arm at this index, by deal.
fn games_of(sandbox: &Sandbox, arm: usize, games: usize) -> Vec<Option<i64>> {
    fingerprints(&sandbox.rows())[arm * games..][..games].to_vec()
}

#[test]
fn a_card_that_wins_the_game_is_played_and_the_report_says_so() {
    let sandbox = study(200, "1500", ENGINE);
    assert!(run(&sandbox, &[]).contains("Adapting the players to “engine”"));
    let (summary, engine) = (sandbox.json("summary.json"), usage(&sandbox, "engine", "engine"));
    // Twelve VP in a game of two turns are far more than three ops can buy.
    assert!(engine["used"]["event_share"].as_f64().unwrap() > 0.9, "{engine}");
    assert_eq!(engine["baseline"]["plays"], 0);
    assert_eq!(summary["variants"][0]["verdict"], "helps");
    assert!(sandbox.read("summary.md").contains("The event of Engine occurs in"));

    let pilot = &summary["pilots"][0];
    assert!(pilot["games"].as_u64().unwrap() <= 1500);
    let rivals = pilot["rivals"].as_array().unwrap();
    let never = rivals.iter().find(|of| of["side"] == "us" && of["habit"] == "never").unwrap();
    assert!(never["high"].as_f64().unwrap() < 0.0, "{never}");
}

#[test]
fn a_card_that_loses_the_game_is_avoided_and_the_report_says_that_this_is_right() {
    let harmful = ENGINE.replace("vp = 1", "vp = -1").replace("side = 'us'", "side = 'neutral'");
    let sandbox = study(100, "1500", &harmful);
    run(&sandbox, &[]);
    assert!(usage(&sandbox, "engine", "engine")["used"]["event_share"].as_f64().unwrap() < 0.05);
    assert!(
        sandbox.read("summary.md").contains("Rivals that always played that event did no better.")
    );
}

#[test]
fn a_pilot_gives_the_same_games_on_any_threads_and_shards_and_is_played_once() {
    let options = |threads| ["--no-report", "--threads", threads];
    let [one, two, sharded] = [(); 3].map(|()| study(300, "600", ENGINE));
    run(&one, &options("1"));
    run(&two, &options("2"));
    assert!(run(&sharded, &["--shard", "2/2", "--no-report"]).contains("Adapting"));
    assert!(!run(&sharded, &["--shard", "1/2", "--no-report", "--fresh"]).contains("Adapting"));
    let pilot = |sandbox: &Sandbox| fs::read(&sandbox.files("pilots")[0]).unwrap();
    for other in [&two, &sharded] {
        assert!(pilot(&one) == pilot(other) && one.contents() == other.contents());
    }

    // More games need no second pilot, and neither does `brink show`. Without the file it plays the pilot again.
    assert!(!run(&one, &["--games", "310", "--no-report"]).contains("Adapting"));
    let show = ["show", "out", "--arm", "engine/standard/none", "--deal", "7", "--json"];
    assert!(!errors(&mut brink(&one, &show), 0).contains("Adapting"));
    fs::write(&one.files("pilots")[0], "{").unwrap();
    assert_eq!(json(&mut brink(&one, &show), 0)["agrees"], true);
    assert!(run(&one, &["--games", "310", "--no-report"]).contains("Adapting"));
    assert!(pilot(&one) == pilot(&two));
}

#[test]
fn a_variant_that_changes_nothing_plays_the_baselines_games_even_where_those_needed_a_pilot() {
    let baseline = ENGINE.replace("variants.engine", "rules");
    let variants = "[variants.same]\ncards.fidel.ops = 2";
    let sandbox = study(30, "600", &(baseline + variants));
    let said = run(&sandbox, &["--no-report"]);
    assert!(
        said.contains("players to “baseline”") && !said.contains("players to “same”"),
        "{said}"
    );
    assert_eq!(games_of(&sandbox, 0, 30), games_of(&sandbox, 1, 30));
}

#[test]
fn the_baselines_card_is_learned_afresh_in_a_longer_game_and_audited_under_any_other_change() {
    let baseline = ENGINE.replace("variants.engine", "rules");
    let variants = "[variants.longer]\nturns = 3\n[variants.ahead]\nstart.vp = 1";
    let (together, alone) = (study(30, "600", &format!("{baseline}{variants}")), Sandbox::new());
    alone.write("../study.toml", &format!("games = 30\nadapt = 600\nrules.turns = 3\n{baseline}"));
    assert!(run(&together, &[]).contains("players to “ahead”"));
    run(&alone, &["--no-report"]);
    assert_eq!(games_of(&together, 1, 30), games_of(&alone, 0, 30));
    assert!(usage(&together, "longer", "engine")["used"]["plays"].as_u64().unwrap() >= 30);
}

#[test]
fn a_pilot_that_is_too_short_and_an_event_that_is_blank_are_reported_as_such() {
    let sandbox = study(
        50,
        "60",
        "variants.blank.cards.red-scare-purge.event = []\nvariants.short.cards.red-scare-purge.ops = 1",
    );
    run(&sandbox, &[]);
    assert!(sandbox.read("summary.md").contains("The pilot of “short” was too short"));
    assert_eq!(usage(&sandbox, "blank", "red-scare-purge")["used"]["times"], 0);
}

#[test]
fn published_rules_probes_and_players_without_weights_need_no_pilot() {
    for keys in [
        "variants.first.edition = 'first'\nvariants.glass.rulebook = 'glass'\n\
         variants.late.scenario = 'late-war'\nvariants.zero.scenario = 'turn-zero'\n\
         variants.promos.promo_cards = true\nvariants.china.chinese_civil_war = true",
        "measure.cards = ['red-scare-purge', 'containment']",
        "variants.backwards.dice.coup = [6, 5, 4, 3, 2, 1]",
        "sweeps.lead = { key = 'start.vp', values = [1, 2, 3] }",
        &format!("players = 'novice'\n{ENGINE}"),
        &format!("adapt = false\n{ENGINE}"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("../study.toml", &format!("games = 1\n{keys}"));
        assert!(!said(&sandbox, &["plan", "study.toml"]).contains("pilot"), "{keys}");
    }
    assert!(
        said(&study(1, "true", ENGINE), &["plan", "study.toml"]).contains("in 1 pilot of about")
    );
}

#[test]
fn a_copy_under_a_new_id_is_played_as_the_original_without_a_pilot() {
    let copy = "[variants.copy]\ncards.red-scare-purge.in_deck = false\n\
                new_cards.twin = { period = 'early', side = 'neutral', ops = 4, event = \
                [{ lasting = { side = 'foe', until = 'turn-end', ops = -1 } }] }";
    let sandbox = study(1000, "true", copy);
    assert!(!run(&sandbox, &[]).contains("Adapting"));
    let twin = &usage(&sandbox, "copy", "twin")["used"]["event_share"];
    let original = &usage(&sandbox, "copy", "red-scare-purge")["baseline"]["event_share"];
    assert!(
        (twin.as_f64().unwrap() - original.as_f64().unwrap()).abs() < 0.05,
        "{twin} {original}"
    );
}

#[test]
fn a_rule_that_stops_coups_is_reported_as_a_large_change() {
    let sandbox =
        study(100, "false", "variants.no-luck.dice.coup = [0]\nvariants.ahead.start.vp = 1");
    run(&sandbox, &[]);
    let coups = usage(&sandbox, "no-luck", "coups");
    let per_game = |key: &str| coups[key]["per_game"].as_f64().unwrap();
    assert!(per_game("used") < per_game("baseline"), "{coups}");
    assert!(sandbox.page().contains(" coups, against "));
    let summary = sandbox.json("summary.json");
    assert!(summary["usage"].as_array().unwrap().iter().all(|of| of["variant"] != "ahead"));
}

#[test]
fn a_habit_that_the_player_had_to_take_over_is_reported() {
    let sandbox = study(20, "600", ENGINE);
    run(&sandbox, &[]);
    let notice = "In “engine”, the US always plays the event of Engine.";
    assert!(!sandbox.read("summary.md").contains(notice));

    let path = &sandbox.files("pilots")[0];
    let mut pilot: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let audits = pilot["audits"].as_array_mut().unwrap();
    let rival = audits.iter_mut().find(|of| of["side"] == "us" && of["habit"] == "always");
    rival.unwrap()["adopted"] = true.into();
    fs::write(path, pilot.to_string()).unwrap();
    run(&sandbox, &[]);
    assert!(sandbox.read("summary.md").contains(notice));
}

#[test]
fn a_bad_budget_is_refused_at_its_line() {
    for adapt in ["-1", "'often'", "[true]"] {
        let message = errors(&mut brink(&study(1, adapt, ""), &["plan", "study.toml"]), 2);
        assert!(message.contains("study.toml:2") && message.contains("`false`"), "{message}");
    }
}
