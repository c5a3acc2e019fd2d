//! `tallies/`: what it holds, and whose files are whose.

use std::fs;
use std::path::Path;

use brink_dataset::Results;

use crate::sandbox::{Sandbox, fails, succeeds, texts};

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

#[test]
fn a_new_run_replaces_brinks_tallies_and_no_other_files() {
    let sandbox = Sandbox::new();
    sandbox.write("tallies/mine.parquet", "mine");
    succeeds(sandbox.run("games = 5", &["--no-report"]));
    succeeds(sandbox.run("games = 9", &["--no-report"]));
    assert_eq!((sandbox.files("tallies").len(), total(&sandbox, "games")), (2, 9));

    // A game that keeps no tallies owns no file there, whatever its name.
    succeeds(sandbox.run("game = 'duel'\ngames = 2", &["--fresh", "--no-report"]));
    let namesake = format!("tallies/{}", name(&sandbox.files("games")[0]));
    sandbox.write(&namesake, "mine");
    succeeds(sandbox.run("game = 'duel'\ngames = 3", &["--no-report"]));
    assert_eq!([sandbox.read("tallies/mine.parquet"), sandbox.read(&namesake)], ["mine"; 2]);
}

#[test]
fn a_file_where_they_would_go_stops_the_run() {
    let sandbox = Sandbox::after("games = 5", &["--no-report"]);
    let taken = format!("tallies/{}", name(&sandbox.files("tallies")[0]));
    for name in [&taken, "tallies"] {
        fs::remove_dir_all(sandbox.out()).unwrap();
        sandbox.write(name, "mine");
        fails(sandbox.run("games = 5", &["--fresh"]), 2, &format!("{name} is in the way"));
        assert_eq!((sandbox.read(name), sandbox.files("").len()), ("mine".to_owned(), 1));
    }
}

#[test]
fn those_of_a_batch_whose_games_were_never_stored_do_not_count() {
    let sandbox = Sandbox::after("games = 5", &["--no-report"]);
    fs::remove_file(&sandbox.files("games")[0]).unwrap();
    assert_eq!(total(&sandbox, "games"), 0);
    succeeds(sandbox.run("games = 3", &["--no-report"]));
    assert_eq!((sandbox.files("tallies").len(), total(&sandbox, "games")), (1, 3));
}

fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}
