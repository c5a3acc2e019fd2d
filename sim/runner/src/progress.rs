//! Progress on standard error: a bar on a terminal, and an occasional plain line in a log.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use brink_study::Plan;
use indicatif::{
    HumanCount, HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle,
};

use crate::Work;
use crate::eta::Eta;

const TEMPLATE: &str = "{wide_bar:.cyan/dim} {human_pos}/{human_len}  {rate} games/s  {left} left";

const SECONDS_BETWEEN_LINES: u64 = 30;

/// The progress of some games.
pub struct Progress {
    /// Absent in a quiet run. Where it cannot be drawn it still keeps the count and the rate.
    bar: Option<ProgressBar>,
    lines_written: AtomicU64,
    eta: Arc<Mutex<Eta>>,
    /// For each arm, its kind of game in the `eta`: the index of the first arm that has the same players.
    kinds: Vec<usize>,
}

impl Progress {
    /// Starts on `games` games, and says so: "`doing` 1,000 games". Unless it `is_shown` it says nothing.
    pub fn new(doing: &str, games: u64, is_shown: bool) -> Progress {
        Progress::announced(&format!("{doing} {}", counted(games, "game")), &[games], is_shown)
    }

    pub(crate) fn start(plan: &Plan, work: &Work, threads: usize, is_shown: bool) -> Progress {
        let games = |arm: usize| -> u64 {
            let deals = work.deals[arm].iter().cloned();
            let parts = deals.flat_map(|deals| work.splits[arm].parts(work.shard, deals));
            parts.map(|part| part.end - part.start).sum()
        };
        let mut firsts = HashMap::new();
        let kinds =
            plan.arms.iter().zip(0..).map(|(arm, at)| *firsts.entry(&arm.players).or_insert(at));
        let (kinds, mut planned) = (Vec::from_iter(kinds), vec![0; plan.arms.len()]);
        kinds.iter().enumerate().for_each(|(arm, &kind)| planned[kind] += games(arm));
        let arms: Vec<_> = (0..kinds.len()).map(games).filter(|&games| games > 0).collect();
        let games = arms.iter().sum();
        if games == 0 && is_shown {
            say("There is nothing new to play");
        }
        let line = format!(
            "Playing {}{} of {} in {}, on {}",
            if work.watch.is_some() { "up to " } else { "" },
            counted(games, "game"),
            plan.plugin.description().name,
            counted(arms.len() as u64, "arm"),
            counted(threads as u64, "thread"),
        );
        Progress { kinds, ..Progress::announced(&line, &planned, is_shown && games > 0) }
    }

    /// Prints `line` and starts the bar. `games` holds the number of each kind.
    fn announced(line: &str, games: &[u64], is_shown: bool) -> Progress {
        let eta = Arc::new(Mutex::new(Eta::new(games)));
        let bar = is_shown.then(|| {
            say(line);
            ProgressBar::new(games.iter().sum())
                .with_style(style(Arc::clone(&eta)))
                .with_finish(ProgressFinish::AndClear)
        });
        Progress { bar, lines_written: AtomicU64::new(0), eta, kinds: Vec::new() }
    }

    /// Writes a line above the bar.
    pub fn say(&self, line: &str) {
        self.bar.iter().for_each(|bar| bar.suspend(|| say(line)));
    }

    /// Counts this many more games as played.
    pub fn advance(&self, games: u64) {
        self.count(0, games, games as f64);
    }

    /// As [`advance`](Self::advance), for games of `arm` that took one thread this long.
    pub(crate) fn advance_arm(&self, arm: usize, games: u64, time: Duration) {
        self.count(self.kinds[arm], games, time.as_secs_f64());
    }

    fn count(&self, kind: usize, games: u64, cost: f64) {
        let Some(bar) = &self.bar else { return };
        locked(&self.eta).learn(kind, games, cost);
        bar.inc(games);
        let due = bar.elapsed().as_secs() / SECONDS_BETWEEN_LINES;
        if self.lines_written.fetch_max(due, Ordering::Relaxed) < due && bar.is_hidden() {
            // The bar's own rate is of the last few seconds, which say little of a long run.
            let rate = bar.position().max(1) as f64 / bar.elapsed().as_secs_f64();
            let (hedge, left) = time_left(&self.eta, bar.elapsed());
            say(&format!(
                "{} played, {} a second, {hedge} {left} left",
                counted(bar.position(), "game"),
                HumanCount(rate as u64),
            ));
        }
    }

    /// Takes the bar away, and says how fast it went.
    pub fn finish(self) {
        let Some(bar) = self.bar else { return };
        let (games, seconds) = (bar.position(), bar.elapsed().as_secs_f64());
        bar.finish_and_clear();
        if games == 0 {
            return;
        }
        let rate = HumanCount((games as f64 / seconds) as u64);
        say(&format!("Played {} in {seconds:.1} s, {rate} a second", counted(games, "game")));
    }
}

fn locked(eta: &Mutex<Eta>) -> MutexGuard<'_, Eta> {
    eta.lock().unwrap_or_else(PoisonError::into_inner)
}

fn time_left(eta: &Mutex<Eta>, elapsed: Duration) -> (&'static str, HumanDuration) {
    let eta = locked(eta);
    (if eta.has_seen_every_kind() { "about" } else { "over" }, HumanDuration(eta.left(elapsed)))
}

fn style(eta: Arc<Mutex<Eta>>) -> ProgressStyle {
    let left = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let (hedge, left) = time_left(&eta, state.elapsed());
        let _ = write!(out, "{hedge} {left:#}");
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
    style.with_key("rate", rate).with_key("left", left).progress_chars("━╸─")
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// A closed standard error is no reason to stop playing.
fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
