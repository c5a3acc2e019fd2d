//! Progress on standard error: a bar on a terminal, and an occasional plain line in a log.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use brink_dataset::Recorder;
use indicatif::{
    HumanCount, HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle,
};

use crate::eta::Eta;
use crate::worker_pool::TaskResult;
use crate::{Monitor, Runner};

const TEMPLATE: &str =
    "{wide_bar:.cyan/dim} {human_pos}/{human_len}  {rate} {prefix}s/s  {left} left";

const SECONDS_BETWEEN_LINES: u64 = 30;

/// Counts games as they are played, for the progress bar and for the monitor.
pub struct Progress<'a> {
    monitor: &'a dyn Monitor,
    /// Absent in a quiet run. Where it cannot be drawn it still keeps the count and the rate.
    bar: Option<ProgressBar>,
    lines_written: AtomicU64,
    eta: Arc<Mutex<Eta>>,
    /// For each arm, its kind of game in the `eta`: the index of the first arm that has the same players.
    kinds: Vec<usize>,
}

impl<'a> Progress<'a> {
    /// Starts counting towards `games` games. If the monitor shows progress, it prints "`doing` 1,000 games".
    pub fn new(doing: &str, games: u64, monitor: &'a dyn Monitor) -> Progress<'a> {
        Progress::counting(doing, games, "game", monitor)
    }

    /// As [`new`](Self::new), for this many of whatever `noun` names.
    pub fn counting(
        doing: &str,
        count: u64,
        noun: &'static str,
        monitor: &'a dyn Monitor,
    ) -> Progress<'a> {
        let progress =
            Progress::announced(&format!("{doing} {}", counted(count, noun)), &[count], monitor);
        progress.bar.iter().for_each(|bar| bar.set_prefix(noun));
        progress
    }

    /// Starts counting the games that `recorder` lacks. `may_stop` means that a precision may end the run early.
    pub(crate) fn of_run(recorder: &Recorder, runner: &Runner<'a>, may_stop: bool) -> Progress<'a> {
        let (run, mut firsts) = (recorder.results.run(), HashMap::new());
        let (mut kinds, mut planned, mut arms) = (Vec::new(), vec![0; run.arms.len()], 0);
        for (index, arm) in run.arms.iter().enumerate() {
            let games: u64 = recorder.to_play(index).map(|deals| deals.end - deals.start).sum();
            kinds.push(*firsts.entry(&arm.players).or_insert(index));
            planned[kinds[index]] += games;
            arms += u64::from(games > 0);
        }
        if arms == 0 && runner.monitor.shows_progress() {
            runner.monitor.notice("There is nothing new to play");
        }
        let line = format!(
            "Playing {}{} of {} in {}, on {}",
            if may_stop { "up to " } else { "" },
            counted(planned.iter().sum(), "game"),
            run.game.name,
            counted(arms, "arm"),
            counted(runner.pool.current_num_threads() as u64, "thread"),
        );
        Progress { kinds, ..Progress::announced(&line, &planned, runner.monitor) }
    }

    /// Prints `line` and starts the bar, if there are any games. `games` holds the number of each kind.
    fn announced(line: &str, games: &[u64], monitor: &'a dyn Monitor) -> Progress<'a> {
        let (eta, all) = (Arc::new(Mutex::new(Eta::new(games))), games.iter().sum());
        let bar = (monitor.shows_progress() && all > 0).then(|| {
            monitor.notice(line);
            let bar = ProgressBar::new(all).with_style(style(Arc::clone(&eta)));
            bar.with_prefix("game").with_finish(ProgressFinish::AndClear)
        });
        Progress { monitor, bar, lines_written: AtomicU64::new(0), eta, kinds: Vec::new() }
    }

    /// Writes a line, above the bar if there is one.
    pub fn say(&self, line: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| self.monitor.notice(line)),
            None => self.monitor.notice(line),
        }
    }

    /// Counts this many more games as played.
    pub fn advance(&self, games: u64) {
        self.count(0, games, games as f64);
    }

    pub(crate) fn advance_task(&self, TaskResult { task, results, time, .. }: &TaskResult) {
        self.count(self.kinds[task.arm], results.len() as u64, time.as_secs_f64());
    }

    fn count(&self, kind: usize, games: u64, cost: f64) {
        self.monitor.played(games);
        let Some(bar) = &self.bar else { return };
        self.eta.lock().unwrap_or_else(PoisonError::into_inner).learn(kind, games, cost);
        bar.inc(games);
        let due = bar.elapsed().as_secs() / SECONDS_BETWEEN_LINES;
        if self.lines_written.fetch_max(due, Ordering::Relaxed) < due && bar.is_hidden() {
            // The bar's own rate is of the last few seconds, which say little of a long run.
            let rate = bar.position().max(1) as f64 / bar.elapsed().as_secs_f64();
            let (hedge, left) = time_left(&self.eta, bar.elapsed());
            let (games, rate) = (counted(bar.position(), &bar.prefix()), HumanCount(rate as u64));
            self.monitor.notice(&format!(
                "{games} {}, {rate} a second, {hedge} {left} left",
                verb(bar).to_lowercase()
            ));
        }
    }

    /// Removes the bar, and prints the number of games and their speed.
    pub fn finish(self) {
        let Some(bar) = self.bar.filter(|bar| bar.position() > 0) else { return };
        let (games, seconds) = (bar.position(), bar.elapsed().as_secs_f64());
        bar.finish_and_clear();
        let rate = HumanCount((games as f64 / seconds) as u64);
        let count = counted(games, &bar.prefix());
        self.monitor.notice(&format!("{} {count} in {seconds:.1} s, {rate} a second", verb(&bar)));
    }
}

fn verb(bar: &ProgressBar) -> &'static str {
    if bar.prefix() == "game" { "Played" } else { "Finished" }
}

fn time_left(eta: &Mutex<Eta>, elapsed: Duration) -> (&'static str, HumanDuration) {
    let eta = eta.lock().unwrap_or_else(PoisonError::into_inner);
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

/// A count with its noun, like "1 arm" or "2,000 games".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}
