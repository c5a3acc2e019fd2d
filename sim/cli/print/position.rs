//! The output of `brink position`.

use brink_input::Diagnostic;
use brink_position::PlayedPosition;

use super::json;
use crate::api::Error;
use crate::cli::Outcome;

pub(crate) fn position(played: PlayedPosition, as_json: bool) -> Outcome {
    let output = if as_json { json(played.json) } else { played.text };
    let failure = played.failures.split_first().map(|(first, others)| {
        let others: Vec<&str> = others.iter().map(Diagnostic::message).collect();
        Error::Failed(if others.is_empty() {
            first.clone()
        } else {
            first.clone().with_help(format!("also, {}", others.join("; ")))
        })
    });
    Outcome::new(output, failure)
}
