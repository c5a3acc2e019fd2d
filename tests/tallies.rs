//! `tallies/`: what it holds.

use brink_dataset::Results;

use crate::sandbox::{Sandbox, fails, texts};

/// The sum of one measure over the whole folder.
fn total(sandbox: &Sandbox, measure: &str) -> i64 {
    let (results, mut total) = (Results::open(&sandbox.out()).unwrap(), 0);
    results.for_each_sum(|sum| total += sum.value * i64::from(sum.measure == measure)).unwrap();
    total
}

#[test]
fn they_have_the_promised_columns() {
    let sandbox = Sandbox::after("games = 40\nplayers = 'walker'", &["--no-report"]);
    let sums = sandbox.parquet("tallies");
    let schema: Vec<_> =
        sums.schema().iter().map(|(name, kind)| format!("{name}:{kind}")).collect();
    assert_eq!(
        schema.join(" "),
        "arm:str batch:i64 tally:str item:str turn:i32 period:str side:str measure:str value:i64"
    );
    // The count of games, the bonuses, and a walk by each of three sides on each of eight turns.
    assert_eq!(sums.height(), 2 + 3 * 8);
    let last = |column| sums.column(column).unwrap().get(25).unwrap().str_value().into_owned();
    let columns = ["arm", "batch", "tally", "item", "turn", "period", "side", "measure", "value"];
    assert_eq!(
        columns.map(last).join(" "),
        "baseline/walker/none 0 course walk 8 null fox moves 40"
    );
}

#[test]
fn they_agree_with_the_rows_on_any_number_of_threads_and_leave_out_failed_games() {
    let study =
        "games = 34_000\nplayers = ['random', 'standard']\nrules = { turns = 2, faulty = true }";
    brink_runner::silence_game_panics();
    let [one, two] = ["1", "2"].map(|threads| {
        let sandbox = Sandbox::new();
        fails(sandbox.run(study, &["--no-report", "--threads", threads]), 1, "failed");
        sandbox
    });
    assert_eq!(one.files("tallies").len(), 2);
    assert!(one.parquet("tallies").equals_missing(&two.parquet("tallies")));

    let rows = one.rows();
    let finished = texts(&rows, "winner").iter().flatten().count() as i64;
    let moves: i32 = rows.column("moves").unwrap().i32().unwrap().iter().flatten().sum();
    assert!(finished < 60_000);
    let totals = ["games", "bonuses", "moves"].map(|measure| total(&one, measure));
    assert_eq!(totals, [finished, 3 * finished, moves.into()]);
}
