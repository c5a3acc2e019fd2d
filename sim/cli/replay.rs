//! `brink replay`: checks logs of the digital edition against the rules.

use std::path::Path;

use brink_input::read_prose;
use brink_twilight::Side;
use brink_twilight_tools::{Replay, Replayer};
use serde_json::{Value, json};

use crate::arguments;
use crate::outcome::{Outcome, Problem};

pub(crate) fn replay(arguments: &arguments::Replay) -> Result<Outcome, Problem> {
    let replayer = Replayer::default();
    let replays =
        arguments.logs.iter().map(|path| Ok((path.as_path(), replayer.replay(&read_prose(path)?))));
    let replays: Vec<(&Path, Replay)> = replays.collect::<Result<_, Problem>>()?;
    let (logs, disagreeing) =
        (replays.len(), replays.iter().filter(|(_, replay)| replay.disagreement.is_some()).count());
    let output = if arguments.json {
        format!(
            "{:#}\n",
            replays.iter().map(|(path, replay)| to_json(path, replay)).collect::<Value>()
        )
    } else {
        let lines: String =
            replays.iter().map(|(path, replay)| in_words(path, replay) + "\n").collect();
        format!("{lines}\nLogs that agree with the rules: {} of {logs}\n", logs - disagreeing)
    };
    let problem = (disagreeing > 0)
        .then(|| Problem::failed(format!("the rules disagree with {disagreeing} of {logs}")));
    Ok(Outcome { output, problem })
}

fn in_words(path: &Path, replay: &Replay) -> String {
    let (file, steps) = (path.display(), replay.steps);
    match (&replay.disagreement, replay.result) {
        (Some(disagreement), _) => format!("{file}:{}: {}", disagreement.line, disagreement.reason),
        (None, Some((Some(winner), ending))) => {
            format!("{file}: agrees in {steps} steps; the {winner} wins ({})", ending.name())
        }
        (None, Some((None, ending))) => {
            format!("{file}: agrees in {steps} steps; a draw ({})", ending.name())
        }
        (None, None) => format!("{file}: agrees in {steps} steps; it stops before the game ends"),
    }
}

fn to_json(path: &Path, replay: &Replay) -> Value {
    let mut entry = json!({
        "file": path.display().to_string(),
        "agrees": replay.disagreement.is_none(),
        "steps": replay.steps,
        "winner": replay.result.map(|(winner, _)| winner.map_or("draw", Side::id)),
        "ending": replay.result.map(|(_, ending)| ending.id()),
    });
    if let Some(disagreement) = &replay.disagreement {
        entry["line"] = json!(disagreement.line);
        entry["reason"] = json!(disagreement.reason);
    }
    entry
}
