//! The output of the commands that fill or read a results folder.

use std::collections::BTreeSet;
use std::ops::Range;

use brink_dataset::{Inventory, Run};
use brink_kernel::Shard;
use brink_report::shell_word;
use serde_json::json;

use crate::api::words::{counted, grouped, spans};
use crate::api::{Report, RunResult, ShownGame, Submission, Verification};
use crate::cli::Outcome;
use crate::cli::layout::warning;

/// The most arms that `verify` names, and the most ranges of deals in each.
const MAX_ARMS: usize = 40;
const MAX_RANGES: usize = 5;

pub(crate) fn report(Report { dir, text, failure }: Report) -> Outcome {
    Outcome::new(format!("{text}\nReport: {}\n", dir.join("index.html").display()), failure)
}

pub(crate) fn run(result: RunResult, shard: Option<Shard>) -> Outcome {
    if let Some(written) = result.report {
        return report(written);
    }
    let (run, dir) = (result.results.run(), result.results.dir());
    let mut output = warning(run.study.stand_in.as_deref());
    output += &format!("Games: {}\n", dir.join("games").display());
    if let Some(shard) = shard.filter(|_| !result.is_complete) {
        output += &format!(
            "Shard {shard} is done, and the folder holds {} of the study's {}. With them all: brink-report {}\n",
            grouped(result.games),
            counted(run.arms.iter().map(|arm| arm.games).sum(), "game"),
            shell_word(&dir.display().to_string()),
        );
    }
    Outcome::new(output, result.failure)
}

pub(crate) fn show(game: ShownGame, deal: u64, as_json: bool) -> Outcome {
    let ShownGame { arm, seed, result, row: mut object, .. } = game;
    if as_json {
        object["arm"] = json!(arm);
        object["seed"] = json!(seed);
        object["deal"] = json!(deal);
        object["stand_in"] = json!(game.stand_in.is_some());
        object["agrees"] = json!(game.agrees);
        object["same_engine"] = json!(game.other_engine.is_none());
        object["transcript"] = json!(game.transcript);
        return Outcome::new(super::json(object), game.failure);
    }
    let check = match game.agrees {
        Some(true) => "This matches the stored row.",
        Some(false) => "This does not match the stored row.",
        None => "The folder holds no row of this game to check it against.",
    };
    let mut output = format!(
        "{}{arm}, seed {seed}, deal {deal}\n\n{}\n\nResult: {result}\n{check}\n",
        warning(game.stand_in.as_deref()),
        game.transcript.join("\n").trim_start_matches('\n')
    );
    output.extend(game.other_engine.map(|note| format!("Note that {note}.\n")));
    Outcome::new(output, game.failure)
}

pub(crate) fn submit(done: Submission) -> Outcome {
    let in_words = |shards: &BTreeSet<u32>| {
        format!("{} of {} ({})", counted(shards.len() as u64, "shard"), done.total, spans(shards))
    };
    let mut output = String::new();
    if !done.already_queued.is_empty() {
        output += &format!("Already in the queue: {}\n", in_words(&done.already_queued));
    }
    for (job, shards) in &done.arrays {
        output += &format!("Job {job} plays {}\n", in_words(shards));
    }
    if let Some(job) = &done.report_job {
        output += &format!("Job {job} then writes {}\n", done.dir.join("index.html").display());
        output += &format!("Logs: {}\n", done.dir.join("slurm").display());
    } else if done.failure.is_none() {
        output += "There is nothing to submit.\n";
    }
    Outcome::new(output, done.failure)
}

pub(crate) fn verify(found: Verification, allow_commands: bool) -> Outcome {
    let (run, inventory) = (found.results.run(), &found.inventory);
    if found.failure.is_some() {
        return Outcome::new(faults(run, inventory, &found.unfinished_shards), found.failure);
    }
    let (games, arms) = (counted(inventory.games(), "game"), counted(run.arms.len() as u64, "arm"));
    let mut output = format!("{} is whole: {games} in {arms}", found.results.dir().display());
    output.extend(inventory.failures().map(|(n, ..)| format!(", of which {} failed", grouped(n))));
    output += "\n";
    if let games @ 1.. = inventory.games_without_tallies() {
        output += &counted(games, "game");
        output += " of outside programs have no tallies, and only --fresh plays them again\n";
    }
    for (name, games) in &found.programs {
        output += &format!("In a sample of {}, {name} plays as it did\n", counted(*games, "game"));
    }
    if run.study.starts_programs && !allow_commands {
        output += "Its outside programs were not started: --allow-commands checks that they still play these games\n";
    }
    Outcome::new(output, None)
}

/// A line for each faulty file, for each arm that lacks deals, and for the unfinished shards.
fn faults(run: &Run, inventory: &Inventory, unfinished: &BTreeSet<u32>) -> String {
    let mut lines: Vec<_> = inventory
        .faults()
        .iter()
        .map(|(path, fault)| format!("{} {fault}", path.display()))
        .collect();
    let lacks: Vec<_> = (0..run.arms.len()).flat_map(|arm| lacks(run, inventory, arm)).collect();
    let unnamed = (lacks.len() > MAX_ARMS).then(|| format!("and {} more", lacks.len() - MAX_ARMS));
    lines.extend(lacks.into_iter().take(MAX_ARMS).chain(unnamed));
    if let Some(total) = run.shards.filter(|_| !inventory.is_complete()) {
        lines.push(format!("Unfinished shards, of {total}: {}", spans(unfinished)));
    }
    lines.join("\n") + "\n"
}

fn lacks(run: &Run, inventory: &Inventory, arm: usize) -> impl Iterator<Item = String> {
    let kinds = [("", inventory.missing(arm)), ("the tallies of ", inventory.untallied(arm))];
    kinds.into_iter().filter(|(_, deals)| !deals.is_empty()).map(move |(what, deals)| {
        let span = |of: &Range<u64>| format!("{} to {}", of.start, of.end - 1);
        let more = (deals.len() > MAX_RANGES).then(|| "…".to_owned());
        let listed: Vec<_> = deals.iter().take(MAX_RANGES).map(span).chain(more).collect();
        let games = counted(deals.iter().map(|of| of.end - of.start).sum(), "game");
        format!("{} is missing {what}{games}: deals {}", run.arms[arm].arm, listed.join(", "))
    })
}
