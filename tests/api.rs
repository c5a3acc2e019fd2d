//! The functions behind the commands, called as another front end would call them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use brink::api::{self, Error, Monitor, Request, RunOptions, Silent};

use crate::sandbox::{CATALOG, Sandbox};

#[derive(Default)]
struct Log {
    notices: Mutex<Vec<String>>,
    games: AtomicU64,
    stop: AtomicBool,
}

impl Monitor for Log {
    fn notice(&self, sentence: &str) {
        self.notices.lock().unwrap().push(sentence.to_owned());
    }

    fn played(&self, games: u64) {
        self.games.fetch_add(games, Ordering::Relaxed);
    }

    fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }
}

fn sprint(sandbox: &Sandbox, games: u64) -> RunOptions {
    let (study, out, games) = ("sprint".into(), Some(sandbox.out()), Some(games));
    RunOptions {
        request: Request { study, out, games, ..Request::default() },
        ..RunOptions::default()
    }
}

#[test]
fn a_run_returns_its_folder_and_tells_the_monitor_of_its_games_and_changes() {
    let (sandbox, log) = (Sandbox::new(), Log::default());
    let run = api::run(CATALOG, &sprint(&sandbox, 30), &log).unwrap();
    assert_eq!((run.inventory.games, log.games.load(Ordering::Relaxed)), (30, 30));
    assert!(run.inventory.is_complete());
    assert!(run.failure.is_none() && run.report.unwrap().dir.join("index.html").is_file());
    assert!(log.notices.lock().unwrap().is_empty());

    let shown = api::show(CATALOG, &sandbox.out(), "baseline/standard/none", 29, false, &Silent);
    assert_eq!(shown.unwrap().agrees, Some(true));

    api::run(CATALOG, &sprint(&sandbox, 20), &log).unwrap();
    let notices = log.notices.lock().unwrap();
    assert!(notices[0].starts_with("Found 10 games that the study no longer"), "{notices:?}");
}

#[test]
fn a_run_that_is_told_to_stop_returns_an_unfinished_folder() {
    let (sandbox, log) = (Sandbox::new(), Log { stop: true.into(), ..Log::default() });
    let run = api::run(CATALOG, &sprint(&sandbox, 1_000_000), &log).unwrap();
    assert!(!run.inventory.is_complete() && run.report.is_none());
    let found = api::verify(CATALOG, &sandbox.out(), false, &Silent).unwrap();
    assert!(matches!(found.failure, Some(Error::Failed(_))));
}

#[test]
fn bad_input_is_an_error_that_knows_its_place() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", "seed = 1\ngamse = 5\n");
    let request = Request { study: sandbox.out().join("bad.toml"), ..Request::default() };
    let Err(Error::BadInput(mistake)) = api::plan(CATALOG, &request, None) else { panic!() };
    assert_eq!((mistake.line(), mistake.help()), (Some(2), Some("did you mean `games`?")));
}
