//! Reviews logs of Twilight Struggle's digital edition.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use brink_dataset::Owner;
use brink_input::{Diagnostic, Node, read_text};
use brink_report::{ReviewedLog, write_players, write_review};
use brink_runner::{Progress, Runner};
use brink_study::analysis::RoundName;
use brink_twilight_logs::{Replayer, Unreadable};
use brink_twilight_plugin::Reviewer;
use serde_json::Value;

use super::report::{Report, folder_name};
use super::{Error, Monitor};

/// The reviews of some logs, which have been written out.
#[derive(Debug)]
pub struct ReviewResult {
    /// Each log that could be reviewed.
    pub logs: Vec<ReviewedLog>,
    /// The page of the one game, or that on the players of several. Its `failure` names the files that are not logs.
    pub report: Report,
}

/// Reviews each of `logs`, and writes its page. With several, each has a folder within `out`.
pub fn review(
    logs: &[PathBuf],
    out: Option<&Path>,
    threads: Option<NonZeroUsize>,
    monitor: &dyn Monitor,
) -> Result<ReviewResult, Error> {
    let (replayer, game) = (Replayer::default(), brink_twilight::description());
    let (mut readable, mut mistakes) = (Vec::new(), Vec::new());
    // A log that is named twice is still one game.
    let mut named = HashSet::new();
    for path in logs
        .iter()
        .filter(|path| named.insert(path.canonicalize().unwrap_or_else(|_| path.to_path_buf())))
    {
        match read(&replayer, path) {
            Ok(reviewer) => readable.push((path, reviewer)),
            Err(mistake) => mistakes.push(mistake),
        }
    }
    let others = Vec::from_iter(mistakes.iter().skip(1).map(Diagnostic::message)).join("\n");
    let failure = mistakes.first().map(|first| {
        if others.is_empty() {
            first.clone()
        } else {
            first.clone().with_help(format!("also, {others}"))
        }
    });
    let Some((first, _)) = readable.first() else {
        return Err(failure.unwrap_or_else(|| Diagnostic::new("no log is given")).into());
    };

    let rounds = readable.iter().map(|(_, reviewer)| reviewer.rounds()).sum();
    let (owner, is_alone) = (Owner::of_files(logs, rounds), logs.len() == 1);
    let usual =
        if is_alone { format!("review-{}", folder_name(first)) } else { "reviews".to_owned() };
    let out = out.map_or_else(|| owner.default_folder(&usual), |out| Ok(out.to_owned()))?;
    brink_dataset::check_report_folder(&out)?;

    let (runner, progress) =
        (Runner::new(threads, monitor)?, Progress::counting("Reviewing", rounds, "round", monitor));
    let (mut reviewed, mut digest, mut taken) =
        (Vec::new(), None, HashSet::from(["charts", "tables", "aside"].map(String::from)));
    for (path, reviewer) in &readable {
        let name = folder_name(path);
        let mut names =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
        let folder = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        let review = runner.pool.install(|| reviewer.review(&|rounds| progress.advance(rounds)));
        let log = ReviewedLog { file: path.display().to_string(), folder, review };
        // Each page is written as soon as it is ready, so that a long run which is stopped keeps them.
        let written =
            write_review(game, &log, &if is_alone { out.clone() } else { out.join(&log.folder) })?;
        written.moved.iter().filter(|_| !is_alone).for_each(|sentence| progress.say(sentence));
        digest = Some(written).filter(|_| is_alone);
        reviewed.push(log);
    }
    progress.finish();
    let digest = digest.map_or_else(|| write_players(game, &reviewed, &out), Ok)?;
    owner.take(&out)?;
    Ok(ReviewResult {
        logs: reviewed,
        report: Report { failure: failure.map(Error::from), ..Report::new(&out, digest, monitor) },
    })
}

/// The position file of a log at the start of a `round`.
pub fn position_in_log(log: &Path, round: &RoundName) -> Result<Node, Error> {
    Ok(read(&Replayer::default(), log)?.position_at(round)?)
}

fn read(replayer: &Replayer, path: &Path) -> Result<Reviewer, Diagnostic> {
    let located = |Unreadable { line, reason }| {
        Diagnostic::new(format!("{}:{line}: {reason}", path.display()))
    };
    Reviewer::new(replayer, &read_text(path)?).map_err(located)
}

impl ReviewResult {
    /// The output of `brink review --json`.
    pub fn to_json(&self) -> Value {
        self.logs.iter().map(|log| log.to_json(brink_twilight::description())).collect()
    }
}
