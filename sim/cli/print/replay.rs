//! The output of `brink replay`.

use super::json;
use crate::api::{Error, ReplayedLog};
use crate::cli::Outcome;

pub(crate) fn replay(logs: &[ReplayedLog], as_json: bool) -> Outcome {
    let replays: Vec<_> = logs.iter().filter_map(|log| log.verdict.as_ref().ok()).collect();
    let (all, read) = (logs.len(), replays.len());
    let agreeing = replays.iter().filter(|replay| replay.disagreement.is_none()).count();
    let mut text: String = logs.iter().map(|log| verdict(log) + "\n").collect();
    if read > 0 {
        text += &format!("\nLogs that agree with the rules: {agreeing} of {read}\n");
    }
    let failure = if read < all {
        Some(Error::bad_input(format!("{} of {all} could not be replayed", all - read)))
    } else {
        let message = format!("the rules disagree with {} of {read}", read - agreeing);
        (agreeing < read).then(|| Error::failed(message))
    };
    let entries = Vec::from_iter(logs.iter().map(ReplayedLog::to_json));
    Outcome::new(if as_json { json(entries) } else { text }, failure)
}

fn verdict(log: &ReplayedLog) -> String {
    let file = log.path.display();
    let replay = match &log.verdict {
        Ok(replay) => replay,
        Err(unreadable) => return format!("{file}:{}: {}", unreadable.line, unreadable.reason),
    };
    let end = match (&replay.disagreement, replay.result) {
        (Some(found), _) => return format!("{file}:{}: {}", found.line, found.reason),
        (None, Some((Some(winner), ending))) => format!("the {winner} wins ({})", ending.name()),
        (None, Some((None, ending))) => format!("a draw ({})", ending.name()),
        (None, None) => "it stops before the game ends".to_owned(),
    };
    format!("{file}: agrees in {} steps; {end}", replay.steps)
}
