//! `brink run`: joins the study to the runner, the runner to the dataset, and the dataset to the report.

use std::path::Path;

use brink_dataset::{Arm, Engine, FieldBid, Recorder, Run, Seat, Study};
use brink_runner::Runner;
use brink_study::{Module, Overrides, Plan};

use crate::arguments;
use crate::commands;
use crate::outcome::{Outcome, Problem};
use crate::signature::signature;
use crate::source::{Shipped, Source};

pub(crate) fn run(
    arguments: &arguments::Run,
    games: &[&dyn Module],
    shipped: Shipped,
) -> Result<Outcome, Problem> {
    let source = Source::find(&arguments.study, shipped)?;
    let overrides = Overrides::new(arguments.games, arguments.seed);
    let plan = source.plan(games, overrides.allowing_commands(arguments.allow_commands))?;
    commands::check_study(&plan, &source, arguments.allow_commands)?;
    let mut study = Study::default();
    (study.file, study.text, study.files) = (source.name, source.text, plan.files.clone());
    (study.title, study.seed, study.games_override) =
        (plan.title.clone(), plan.seed, arguments.games);

    (study.precision, study.margin) = (plan.precision, plan.margin);
    study.starts_programs = plan.arms.iter().any(|arm| !arm.programs.is_empty());
    let side = |side: usize| plan.module.description().sides[side].id.clone();
    let field = plan.field.iter();
    study.field = field
        .map(|of| FieldBid { side: of.side.map(side), bid: of.amount, share: of.share })
        .collect();

    let default_dir = || Path::new("reports").join(arguments.study.file_stem().unwrap_or_default());
    let dir = arguments.out.clone().unwrap_or_else(default_dir);
    let runner = Runner::new(arguments.threads).map_err(Problem::failed)?;
    let mut recorder = Recorder::start(&dir, record(&plan, study)?, arguments.fresh)?;
    let mut failed = 0;
    runner.with_progress(!arguments.quiet).play(&plan, |batch| {
        failed += batch.games().filter(|(.., result)| result.is_err()).count() as u64;
        recorder.add_with_tallies(batch.games(), batch.tallies())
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

fn record(plan: &Plan, study: Study) -> Result<Run, Problem> {
    let game = plan.module.description();
    let arms = plan.arms.iter().map(|planned| {
        let seat = |(seat, policy)| Seat { seat, policy };
        let mut arm = Arm::default();
        arm.arm = planned.name.clone();
        arm.variant = planned.variant.clone();
        arm.rules = planned.rules.to_toml();
        arm.probe = planned.probe.clone();
        arm.players = planned.players.clone();
        arm.seats = planned.seats.iter().cloned().map(seat).collect();
        arm.handicap_side = planned.handicap.map(|handicap| game.sides[handicap.side].id.clone());
        arm.handicap = planned.handicap.map_or(0, |handicap| handicap.amount);
        arm.own_policies = planned.own_policies.clone();
        arm.games = planned.games;
        arm
    });
    let version = env!("CARGO_PKG_VERSION").to_owned();
    let engine = Engine { version, signature: signature(plan.module)? };
    Ok(Run::new(engine, study, game.clone(), arms.collect()))
}
