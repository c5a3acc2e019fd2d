//! The manual's SQL query for a side's score. Python's own SQLite stands in for DuckDB.

use std::process::Command;

use serde_json::json;

use crate::inert::report;
use crate::process::json;
use crate::sandbox::{Sandbox, texts};

const RUN_QUERY: &str = "
import json, sqlite3, sys
db = sqlite3.connect(':memory:')
db.execute('create table \"reports/handicap/games/*.parquet\" (arm, winner, unplaced_handicap)')
for winner in json.loads(sys.argv[2]):
    db.execute('insert into \"reports/handicap/games/*.parquet\" values (0, ?, 0)', [winner])
print(db.execute(sys.argv[1]).fetchone()[1])
";

#[test]
fn it_counts_a_draw_as_half_a_win_as_the_report_does() {
    let sandbox = Sandbox::new();
    let (_, summary) = report(
        &sandbox,
        "games = 128\nplayers = 'random'\nrules.turns = 1\nadjust_for_luck = false",
    );
    let rows = sandbox.rows();
    let winners = texts(&rows, "winner");
    let count = |name| winners.iter().filter(|&&winner| winner == Some(name)).count() as f64;
    assert!(count("draw") > 0.0);
    let score = (count("us") + count("draw") / 2.0) / 128.0;

    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/results.md")).unwrap();
    let query = manual.split("\"\"\"").nth(1).unwrap();
    let mut python = Command::new("python3");
    python.args(["-c", RUN_QUERY, query, &json!(winners).to_string()]);
    assert_eq!(json(&mut python, 0), score);
    let reported = summary["arms"][0]["score"]["us"]["estimate"].as_f64().unwrap();
    assert!((reported - score).abs() < 1e-4, "{reported} is not {score}");
}
