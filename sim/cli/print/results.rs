//! The output of the commands that fill or read a results folder.

use std::collections::BTreeSet;

use brink_dataset::{Deals, Inventory, Run};
use brink_kernel::Shard;
use brink_runner::counted;
use indicatif::HumanCount;
use serde_json::json;

use crate::api::{Report, RunResult, ShownGame, Submission, Verification, quoted, spans};
use crate::cli::Outcome;
use crate::cli::layout::warning;

/// The most lines about missing deals that `verify` prints, and the most ranges of deals in each.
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
    if let Some(shard) = shard.filter(|_| !result.inventory.is_complete()) {
        output += &format!(
            "Shard {shard} is done, and the folder holds {} of the study's {}. With them all: brink-report {}\n",
            HumanCount(result.inventory.games),
            counted(run.arms.iter().map(|arm| arm.games).sum(), "game"),
            quoted(dir),
        );
    }
    Outcome::new(output, result.failure)
}

pub(crate) fn show(game: ShownGame, as_json: bool) -> Outcome {
    let ShownGame { result, mut row, .. } = game;
    if as_json {
        row["stand_in"] = json!(game.stand_in.is_some());
        row["agrees"] = json!(game.agrees);
        row["same_engine"] = json!(game.other_engine.is_none());
        row["transcript"] = json!(game.transcript);
        return Outcome::new(super::json(row), game.failure);
    }
    let check = match game.agrees {
        Some(true) => "This matches the stored row.",
        Some(false) => "This does not match the stored row.",
        None => "The folder holds no row of this game to check it against.",
    };
    let (arm, seed, deal) = (row["arm"].as_str().unwrap_or_default(), &row["seed"], &row["deal"]);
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
        return Outcome::new(faults(run, inventory), found.failure);
    }
    let (games, arms) = (counted(inventory.games, "game"), counted(run.arms.len() as u64, "arm"));
    let mut output = format!("{} is whole: {games} in {arms}", found.results.dir().display());
    output
        .extend(inventory.failures().map(|(n, ..)| format!(", of which {} failed", HumanCount(n))));
    output += "\n";
    if let games @ 1.. = inventory.games_without_tallies {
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
fn faults(run: &Run, inventory: &Inventory) -> String {
    let faults = inventory.faults.iter().map(|(path, fault)| format!("{} {fault}", path.display()));
    let (mut lines, mut lacks) = (Vec::from_iter(faults), Vec::new());
    for (arm, stored) in run.arms.iter().zip(&inventory.arms) {
        lacks.extend(missing(&arm.arm, "", &stored.missing));
        lacks.extend(missing(&arm.arm, "the tallies of ", &stored.untallied));
    }
    let unnamed = (lacks.len() > MAX_ARMS).then(|| format!("and {} more", lacks.len() - MAX_ARMS));
    lines.extend(lacks.into_iter().take(MAX_ARMS).chain(unnamed));
    if let Some(total) = run.shards.filter(|_| !inventory.is_complete()) {
        let unfinished = spans(&inventory.unfinished_shards(run));
        lines.push(format!("Unfinished shards, of {total}: {unfinished}"));
    }
    lines.join("\n") + "\n"
}

fn missing(arm: &str, what: &str, deals: &Deals) -> Option<String> {
    let mut spans = deals.ranges().map(|of| format!("{} to {}", of.start, of.end - 1));
    let mut listed: Vec<_> = spans.by_ref().take(MAX_RANGES).collect();
    listed.extend(spans.next().map(|_| "…".to_owned()));
    let games = counted(deals.count(), "game");
    (!listed.is_empty())
        .then(|| format!("{arm} is missing {what}{games}: deals {}", listed.join(", ")))
}
