//! `brink tune`: fits `standard`'s weights to a study's rules, keeping a checkpoint beside its output.

use brink_agents::train::{Fit, GatingMatch, Trainer};
use brink_input::{Diagnostic, Node, read_text};
use brink_kernel::name_key;
use brink_runner::{Progress, Runner};
use brink_study::{Arm, GamePlugin, Overrides, Plan};
use brink_twilight::{Rules, Side};
use brink_twilight_logs::study_rules;
use brink_twilight_players::{Player, Weights, read_weights, shipped_weights};

use crate::arguments;
use crate::outcome::{Outcome, Problem};
use crate::source::{Shipped, Source};
use crate::tune_files::Files;

pub(crate) fn tune(
    arguments: &arguments::Tune,
    games: &[&dyn GamePlugin],
    shipped: Shipped,
) -> Result<Outcome, Problem> {
    let source = Source::find(&arguments.study, shipped)?;
    let plan = source.plan(games, Overrides::new(None, arguments.seed))?;
    if plan.plugin.description().id != brink_twilight::description().id {
        let game = &plan.plugin.description().name;
        return Err(Diagnostic::new(format!("the players of {game} have no weights to fit")).into());
    }
    let start = match &arguments.from {
        Some(file) => {
            Some(read_weights(&Node::parse(&file.display().to_string(), &read_text(file)?)?)?)
        }
        None => (!arguments.from_scratch).then(shipped_weights),
    };
    let mut fit = Fit::new(start.clone(), arguments.games, plan.seed);
    fit.against_start = arguments.against_start;
    let key = key(&plan, &fit);
    let mut tuner = Trainer::<Player>::new(arms(&plan).map(rules).collect::<Result<_, _>>()?, fit);
    let files = Files::new(&arguments.out);
    files.resume(&mut tuner, key, arguments.fresh)?;
    crate::interrupt::advise(arguments.fresh);

    let runner = Runner::new(arguments.threads).map_err(Problem::failed)?;
    let (done, all) = tuner.progress();
    let doing = if done == 0 { "Learning from" } else { "Going on from the checkpoint, with" };
    let progress = Progress::new(doing, all - done, !arguments.quiet);
    let header = format!("Written by `{}`.", arguments.command_line(&source.name, plan.seed));
    let mut output = String::new();
    while tuner.progress().0 < all {
        let foe = match (&start, tuner.accepted()) {
            (None, None) => "`novice`",
            (_, Some(_)) if !arguments.against_start => "the best so far",
            _ => "the starting weights",
        };
        let challenge = runner.install(|| tuner.stage(|games| progress.advance(games)));
        files.keep(&tuner.checkpoint(key))?;
        if let Some(challenge) = challenge {
            let line = in_words(&challenge, tuner.progress().0, foe);
            progress.say(&line);
            output += &(line + "\n");
            tuner.accepted().map_or(Ok(()), |weights| files.store(weights, &header))?;
        }
    }
    progress.finish();

    let out = arguments.out.display();
    match (tuner.accepted(), &start) {
        (Some(weights), _) => {
            files.store(weights, &header)?;
            output += &format!("\nWeights: {out}\n");
        }
        (None, Some(start)) => {
            files.store(start, &header)?;
            output += &format!("\nNo new weights won, so {out} holds the starting ones.\n");
        }
        (None, None) => {
            files.finish()?;
            let problem =
                Diagnostic::new(format!("no weights beat `novice`, so {out} is as it was"));
            return Ok(Outcome {
                output,
                problem: Some(Problem::Failed(problem.with_help("give more --games"))),
            });
        }
    }
    files.finish()?;
    Ok(Outcome::success(output))
}

/// The arms of one seating. A fit has its own players, so the others would only repeat them.
fn arms<'a>(plan: &'a Plan) -> impl Iterator<Item = &'a Arm> {
    plan.arms.iter().filter(|arm| arm.players == plan.arms[0].players)
}

fn rules(arm: &Arm) -> Result<Rules, Diagnostic> {
    let (side, amount) = arm.handicap.map_or((0, 0), |handicap| (handicap.side, handicap.amount));
    Ok(study_rules(&arm.rules)?.with_handicap(Side::BOTH[side], amount as u8))
}

/// A hash of all that decides what a fit does.
fn key(plan: &Plan, fit: &Fit) -> u64 {
    let arm = |arm: &Arm| {
        let (side, amount) = arm.handicap.map_or((0, 0), |of| (of.side, of.amount));
        format!("{} {side} {amount}\n", arm.rules.to_toml())
    };
    let (arms, start) =
        (arms(plan).map(arm).collect::<String>(), fit.start.as_ref().map_or(0, Weights::digest));
    name_key(&format!("{arms}{start} {} {} {}", fit.games, fit.against_start, fit.seed))
}

fn in_words(challenge: &GatingMatch, games: u64, foe: &str) -> String {
    let GatingMatch { deals, score, margin, ref gains, failed, accepted } = *challenge;
    let failed =
        if failed > 0 { format!(", with {failed} failed games as draws") } else { String::new() };
    format!(
        "After {games} games: {:.1}% ± {:.1} against {foe} on {deals} deals ({:+.1} as the US, {:+.1} as the USSR){failed}: {}",
        100.0 * score,
        100.0 * margin,
        100.0 * gains[0],
        100.0 * gains[1],
        if accepted { "accepted" } else { "not accepted" },
    )
}
