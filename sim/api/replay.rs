//! Checks logs of Twilight Struggle's digital edition against the rules.

use std::path::PathBuf;

use brink_input::read_text;
use brink_twilight::Side;
use brink_twilight_logs::{Replay, Replayer, Unreadable};
use serde_json::{Value, json};

use super::Error;

/// One log, and how its replay went.
#[derive(Debug)]
pub struct ReplayedLog {
    /// The log's file.
    pub path: PathBuf,
    /// How far the rules agree with it, or why it is not a log that Brink can read.
    pub verdict: Result<Replay, Unreadable>,
}

/// Replays each of `logs`. A file that cannot be opened is an error.
pub fn replay(logs: &[PathBuf]) -> Result<Vec<ReplayedLog>, Error> {
    let replayer = Replayer::default();
    let replay = |path: &PathBuf| {
        Ok(ReplayedLog { path: path.clone(), verdict: replayer.replay(&read_text(path)?) })
    };
    logs.iter().map(replay).collect()
}

impl ReplayedLog {
    /// Its entry in the output of `brink replay --json`.
    pub fn to_json(&self) -> Value {
        let ReplayedLog { path, verdict } = self;
        let (steps, result, fault) = match verdict {
            Ok(replay) => {
                let fault = replay.disagreement.as_ref().map(|found| (found.line, &found.reason));
                (replay.steps, replay.result, fault)
            }
            Err(unreadable) => (0, None, Some((unreadable.line, &unreadable.reason))),
        };
        let mut entry = json!({
            "file": path.display().to_string(),
            "replayed": verdict.is_ok(),
            "agrees": fault.is_none(),
            "steps": steps,
            "winner": result.map(|(winner, _)| winner.map_or("draw", Side::id)),
            "ending": result.map(|(_, ending)| ending.id()),
        });
        if let Some((line, reason)) = fault {
            entry["line"] = json!(line);
            entry["reason"] = json!(reason);
        }
        entry
    }
}
