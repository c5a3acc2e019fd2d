//! `brink run`: joins the study to the runner, the runner to the dataset, and the dataset to the report.

use std::path::Path;

use brink_dataset::{Arm, Engine, Recorder, Run, Seat, Study};
use brink_input::{Diagnostic, fold_name, read_text};
use brink_runner::Runner;
use brink_study::{Module, Overrides, Plan};

use crate::arguments;
use crate::outcome::{Outcome, Problem};
use crate::signature::signature;

pub(crate) fn run(
    arguments: &arguments::Run,
    games: &[&dyn Module],
    shipped: &[(&str, &str)],
) -> Result<Outcome, Problem> {
    let mut study = Study::default();
    study.file = arguments.study.display().to_string();
    study.text = study_text(&arguments.study, shipped)?;
    let overrides = Overrides::new(arguments.games, arguments.seed);
    let plan = Plan::new(&study.file, &study.text, games, overrides)?;
    (study.title, study.seed, study.games_override) =
        (plan.title.clone(), plan.seed, arguments.games);

    let default_dir = || Path::new("reports").join(arguments.study.file_stem().unwrap_or_default());
    let dir = arguments.out.clone().unwrap_or_else(default_dir);
    let runner = Runner::new(arguments.threads).map_err(Problem::failed)?;
    let mut recorder = Recorder::start(&dir, record(&plan, study)?, arguments.fresh)?;
    let mut failed = 0;
    runner.with_progress(!arguments.quiet).play(&plan, |batch| {
        failed += batch.games().filter(|(.., result)| result.is_err()).count() as u64;
        recorder.add(batch.games())
    })?;

    if arguments.no_report {
        let output = format!("Games: {}\n", dir.join("games").display());
        return Ok(Outcome {
            output,
            problem: (failed > 0).then(|| Problem::failed_games(failed)),
        });
    }
    Ok(crate::report(&dir))
}

/// The text of the file at `path` or, where that is a bare name and no file, of a shipped study.
pub(crate) fn study_text(path: &Path, shipped: &[(&str, &str)]) -> Result<String, Diagnostic> {
    let name = path.display().to_string();
    if name.contains(['.', '/', '\\']) || (path.exists() && !path.is_dir()) {
        return read_text(path);
    }
    let study = shipped.iter().find(|(known, _)| fold_name(known) == fold_name(&name));
    study.map(|&(_, text)| text.to_owned()).ok_or_else(|| {
        Diagnostic::unknown("file or shipped study", &name, shipped.iter().map(|&(name, _)| name))
    })
}

fn record(plan: &Plan, study: Study) -> Result<Run, Problem> {
    let game = plan.module.description();
    let arms = plan.arms.iter().map(|planned| {
        let seat = |(seat, policy)| Seat { seat, policy };
        let mut arm = Arm::default();
        arm.arm = planned.name.clone();
        arm.variant = planned.variant.clone();
        arm.rules = planned.rules.to_toml();
        arm.players = planned.players.clone();
        arm.seats = planned.seats.iter().cloned().map(seat).collect();
        arm.handicap_side = planned.handicap.map(|handicap| game.sides[handicap.side].id.clone());
        arm.handicap = planned.handicap.map_or(0, |handicap| handicap.amount);
        arm.games = planned.games;
        arm
    });
    let version = env!("CARGO_PKG_VERSION").to_owned();
    let engine = Engine { version, signature: signature(plan.module)? };
    Ok(Run::new(engine, study, game.clone(), arms.collect()))
}
