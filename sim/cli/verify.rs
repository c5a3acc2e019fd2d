//! `brink verify`: checks every batch of a folder against its hash, and the batches together against the study.

use std::collections::BTreeSet;
use std::ops::Range;

use brink_dataset::{Inventory, Results, Run};
use brink_input::Diagnostic;
use brink_report::shell_word;
use brink_runner::Runner;
use brink_study::GamePlugin;

use crate::arguments;
use crate::layout::{counted, grouped, spans};
use crate::outcome::{Outcome, Problem};
use crate::reuse::Check;
use crate::run::size;
use crate::show::plan_again;
use crate::signature::signature;
use crate::source::Source;

/// The most arms that are named, and the most ranges of deals in each.
const MOST_ARMS: usize = 40;
const MOST_RANGES: usize = 5;

pub(crate) fn verify(
    arguments: &arguments::Verify,
    plugins: &[&dyn GamePlugin],
) -> Result<Outcome, Problem> {
    let results = Results::open(&arguments.dir)?;
    let (inventory, run, dir) = (results.verify()?, results.run(), arguments.dir.display());
    let (games, arms) = (counted(inventory.games(), "game"), counted(run.arms.len() as u64, "arm"));
    if inventory.faults().is_empty() && inventory.is_complete() {
        let failed =
            inventory.failures().map(|(count, ..)| format!(", of which {} failed", grouped(count)));
        let programs = check_programs(&results, plugins, arguments.allow_commands)?;
        let untallied =
            Some(inventory.games_without_tallies()).filter(|&games| games > 0).map(|games| {
                format!(
                    "{} of outside programs have no tallies, and only --fresh plays them again\n",
                    counted(games, "game")
                )
            });
        return Ok(Outcome::success(format!(
            "{dir} is whole: {games} in {arms}{}\n{}{programs}",
            failed.unwrap_or_default(),
            untallied.unwrap_or_default()
        )));
    }

    let mut lines: Vec<_> = inventory
        .faults()
        .iter()
        .map(|(path, fault)| format!("{} {fault}", path.display()))
        .collect();
    let lacks: Vec<_> = (0..run.arms.len()).flat_map(|arm| lacks(run, &inventory, arm)).collect();
    let unnamed =
        lacks.len().checked_sub(MOST_ARMS + 1).map(|more| format!("and {} more", more + 1));
    lines.extend(lacks.into_iter().take(MOST_ARMS).chain(unnamed));
    if let Some(total) = run.shards.filter(|_| !inventory.is_complete()) {
        lines.push(format!(
            "Unfinished shards, of {total}: {}",
            spans(&unfinished(run, &inventory))
        ));
    }
    let again = shell_word(&arguments.dir.join("run.json").display().to_string());
    let problem = Diagnostic::new(format!("{dir} is not whole: it has {games} that can be used"))
        .with_help(format!(
            "to mend it and play what is missing, repeat its command, or use `brink run {again}`. \
             Any file of your own must first be moved out of games/ and tallies/"
        ));
    Ok(Outcome { output: lines.join("\n") + "\n", problem: Some(Problem::Failed(problem)) })
}

/// A line on whether the folder's outside programs still play its games, or the problem if they do not.
fn check_programs(
    results: &Results,
    plugins: &[&dyn GamePlugin],
    is_allowed: bool,
) -> Result<String, Problem> {
    let run = results.run();
    if !run.study.starts_programs {
        return Ok(String::new());
    }
    if !is_allowed {
        return Ok("Its outside programs were not started: --allow-commands checks that they still play these games\n".to_owned());
    }
    let source = Source::of(results)?;
    let plan = plan_again(&source, run, plugins, true)?;
    source.check_programs_are_found(&plan.arms)?;
    let is_same_plan =
        plan.arms.iter().map(|arm| &arm.name).eq(run.arms.iter().map(|arm| &arm.arm));
    if !is_same_plan || signature(plan.plugin)? != run.engine.signature {
        return Err(Problem::failed(
            "another engine played these games, so this one cannot play them again",
        ));
    }
    let runner = &Runner::new(None).map_err(Problem::failed)?;
    Check { plan: &plan, dir: results.dir(), runner, shows_progress: true }.confirm(run)
}

fn lacks(run: &Run, inventory: &Inventory, arm: usize) -> impl Iterator<Item = String> {
    let kinds = [("", inventory.missing(arm)), ("the tallies of ", inventory.untallied(arm))];
    kinds.into_iter().filter(|(_, deals)| !deals.is_empty()).map(move |(what, deals)| {
        let span = |of: &Range<u64>| format!("{} to {}", of.start, of.end - 1);
        let more = (deals.len() > MOST_RANGES).then(|| "…".to_owned());
        let listed: Vec<_> = deals.iter().take(MOST_RANGES).map(span).chain(more).collect();
        let (name, games) = (&run.arms[arm].arm, counted(size(deals), "game"));
        format!("{name} is missing {what}{games}: deals {}", listed.join(", "))
    })
}

/// The numbers of the run's shards that have games to play.
pub(crate) fn unfinished(run: &Run, inventory: &Inventory) -> BTreeSet<u32> {
    let arms = inventory.to_play().into_iter().zip(run.splits());
    arms.flat_map(|(deals, split)| deals.into_iter().flat_map(move |deals| split.shards_of(deals)))
        .collect()
}
