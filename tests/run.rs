//! `brink run` and `brink bench`: the rows that a study gives.

use serde_json::Value;

use crate::sandbox::{Sandbox, brink, fails, fingerprints, succeeds, texts};

#[test]
fn rows_have_the_promised_columns() {
    let sandbox = Sandbox::after(
        "games = 1\nplayers = 'walker'\nhandicap.fox = [0, 3]\nvariants.pair.two_seats = true",
        &["--no-report", "--seed", "7"],
    );
    let rows = sandbox.rows();
    let schema: Vec<_> =
        rows.schema().iter().map(|(name, kind)| format!("{name}:{kind}")).collect();
    assert_eq!(
        schema.join(" "),
        "arm:str variant:str players:str player_hare:str player_tortoise:str player_fox:str \
         player_left:str player_right:str handicap_side:str handicap:i32 seed:i64 deal:i64 \
         winner:str ending:str end_turn:i32 fingerprint:i64 moves:i32 fit:i32 \
         luck_dice_hare:f32 luck_cards_hare:f32 luck_dice_tortoise:f32 luck_cards_tortoise:f32 \
         luck_dice_fox:f32 luck_cards_fox:f32 failure:str"
    );
    assert_eq!(texts(&rows, "arm")[3], Some("pair/walker/fox+3"));
    assert_eq!(texts(&rows, "handicap_side"), [None, Some("fox"), None, Some("fox")]);
    assert_eq!(texts(&rows, "player_left"), [None, None, Some("walker"), Some("walker")]);
    // Walkers make 16 steps in 8 turns, which is short of the goal even from 3 steps ahead.
    assert_eq!(texts(&rows, "ending"), [Some("dusk"); 4]);
    let last = |column| rows.column(column).unwrap().get(3).unwrap().to_string();
    assert_eq!(
        ["handicap", "seed", "deal", "end_turn", "moves"].map(last),
        ["3", "7", "0", "8", "24"]
    );
    assert!(!sandbox.out().join("index.html").exists());
}

#[test]
fn the_rows_are_the_same_on_one_thread_and_on_two() {
    let study =
        "games = 17_000\nplayers = ['random', 'standard']\nhandicap.fox = [0, 1]\nrules.turns = 3";
    let [one, two] = ["1", "2"].map(|n| Sandbox::after(study, &["--no-report", "--threads", n]));
    assert_eq!((one.files("games").len(), one.rows().height()), (2, 68_000));
    assert!(one.rows().equals_missing(&two.rows()));
}

#[test]
fn a_deal_depends_on_the_seed_and_not_on_the_arm_or_the_count() {
    let played =
        |study, seed| fingerprints(&Sandbox::after(study, &["--no-report", "--seed", seed]).rows());
    let both = played("games = 50\n[variants.same]", "1");
    assert_eq!(both[..50], both[50..]);
    assert_eq!(played("games = 20", "1"), both[..20]);
    assert!(played("games = 50", "2").iter().all(|game| !both.contains(game)));
}

#[test]
fn a_game_that_panics_is_a_failed_row_and_the_run_goes_on() {
    let sandbox = Sandbox::new();
    let output =
        fails(sandbox.run("games = 60\nrules.faulty = true", &[]), 1, "of the games failed");
    let rows = sandbox.rows();
    let failed: Vec<_> =
        (0..60).filter(|&deal| texts(&rows, "ending")[deal] == Some("failed")).collect();
    let hare_rolls_0 = |&deal: &usize| brink_kernel::Chance::new(1, deal as u64).roll(0, 3, 6) == 0;
    assert_eq!(failed, (0..60).filter(hare_rolls_0).collect::<Vec<_>>());
    assert_eq!((texts(&rows, "winner")[failed[0]], fingerprints(&rows)[failed[0]]), (None, None));

    let arm = &sandbox.json("summary.json")["arms"][0];
    assert_eq!([&arm["failed"], &arm["games"]], [failed.len(), 60 - failed.len()]);
    let notice = format!("{} games failed", failed.len());
    assert!(output.contains(&notice) && sandbox.page().contains(&notice));
    fails(sandbox.show("baseline/standard/none", failed[0] as u64, &[]), 1, "the hare fell asleep");
    fails(sandbox.run("games = 60\nrules.faulty = true", &["--no-report"]), 1, "failed");
}

#[test]
fn a_shipped_study_runs_by_its_name() {
    let sandbox = Sandbox::new();
    fails(sandbox.run_named("sprnt", &[]), 2, "did you mean `sprint`?");
    fails(sandbox.run_named("sprint.toml", &[]), 2, "there is no such file");
    succeeds(sandbox.run_named("sprint", &["--no-report"]));
    assert_eq!(sandbox.rows().height(), 5);
}

#[test]
fn bench_measures_every_policy_and_gives_the_signature_that_runs_store() {
    let bench: Value = serde_json::from_str(&succeeds(brink(&["bench", "--json"]))).unwrap();
    let run = Sandbox::after("games = 1", &["--no-report"]).json("run.json");
    assert_eq!(bench["signature"], run["engine"]["signature"]);
    assert_eq!(bench["players"].as_object().unwrap().len(), 3);

    // Whatever the machine's speed, a game of walkers is 24 moves and the units must agree.
    let walker = |key: &str| bench["players"]["walker"][key].as_f64().unwrap();
    let nanoseconds_a_game = walker("draws_per_game") * bench["yardstick_ns"].as_f64().unwrap();
    assert!((walker("rounds_per_second") / walker("games_per_second") - 24.0).abs() < 1e-6);
    assert!((nanoseconds_a_game * walker("games_per_second") - 1e9).abs() < 1.0);
}
