//! `brink replay`: checks logs of the digital edition against the rules.

use std::path::Path;

use brink_input::{Diagnostic, read_text};
use brink_twilight::Side;
use brink_twilight_logs::{Replay, Replayer, Unreadable};
use serde_json::{Value, json};

use crate::arguments;
use crate::outcome::{Outcome, Problem};

type Verdict = Result<Replay, Unreadable>;

pub(crate) fn replay(arguments: &arguments::Replay) -> Result<Outcome, Problem> {
    let replayer = Replayer::default();
    let verdicts =
        arguments.logs.iter().map(|path| Ok((path.as_path(), replayer.replay(&read_text(path)?))));
    let verdicts: Vec<(&Path, Verdict)> = verdicts.collect::<Result<_, Problem>>()?;
    let replays = verdicts.iter().filter_map(|(_, verdict)| verdict.as_ref().ok());
    let logs = replays.clone().count();
    let disagreeing = replays.filter(|replay| replay.disagreement.is_some()).count();

    let output = if arguments.json {
        let entries = verdicts.iter().map(|(path, verdict)| to_json(path, verdict));
        format!("{:#}\n", entries.collect::<Value>())
    } else {
        let lines: String =
            verdicts.iter().map(|(path, verdict)| in_words(path, verdict) + "\n").collect();
        match logs {
            0 => lines,
            _ => format!(
                "{lines}\nLogs that agree with the rules: {} of {logs}\n",
                logs - disagreeing
            ),
        }
    };
    let problem = match verdicts.len() - logs {
        0 => (disagreeing > 0)
            .then(|| Problem::failed(format!("the rules disagree with {disagreeing} of {logs}"))),
        unreadable => Some(Problem::BadInput(Diagnostic::new(format!(
            "{unreadable} of {} could not be replayed",
            verdicts.len()
        )))),
    };
    Ok(Outcome { output, problem })
}

fn in_words(path: &Path, verdict: &Verdict) -> String {
    let file = path.display();
    let replay = match verdict {
        Ok(replay) => replay,
        Err(unreadable) => return format!("{file}:{}: {}", unreadable.line, unreadable.reason),
    };
    let steps = replay.steps;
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

fn to_json(path: &Path, verdict: &Verdict) -> Value {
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
