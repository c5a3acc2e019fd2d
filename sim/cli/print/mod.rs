//! Turns each result of [`api`](crate::api) into the text that its command prints.

mod analysis;
mod game;
mod pack;
mod replay;
mod results;
mod study;

pub(super) use analysis::{analysis, position_file, review};
pub(super) use game::{bench, list, odds, position};
pub(super) use pack::{check_pack, new_pack, pack_cards};
pub(super) use replay::replay;
pub(super) use results::{report, run, show, submit, verify};
pub(super) use study::{init, plan, studies, tune};

use super::Outcome;
use crate::api::Error;

pub(super) fn error(error: Error) -> Outcome {
    Outcome::new(String::new(), Some(error))
}

fn json(value: impl serde::Serialize) -> String {
    serde_json::to_string_pretty(&value).expect("every key is a string") + "\n"
}
