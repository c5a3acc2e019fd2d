//! Fits a game's weights to a study's rules, keeping a checkpoint beside its output.

use std::path::Path;

use brink_agents::network::Weights;
use brink_agents::train::{Fit, GatingMatch};
use brink_dataset::write_whole;
use brink_input::{Diagnostic, MAX_KEYS, Node};
use brink_kernel::{SideInfo, name_key};
use brink_runner::{Progress, Runner};
use brink_study::{Handicap, PlannedArm};

use super::tune_files::TuneFiles;
use super::{Catalog, Error, Monitor, Request, TuneOptions};

/// How a fit went.
#[derive(Debug, Default)]
pub struct TuneResult {
    /// A line on each match that tested new weights.
    pub matches: Vec<String>,
    /// Whether new weights won a match. If not, the file holds the starting ones.
    pub is_improved: bool,
    /// Present if a fit from scratch never beat the untrained player, and so wrote nothing.
    pub failure: Option<Error>,
}

/// Fits weights by self-play. A fit that was stopped goes on from its checkpoint.
pub fn tune(
    catalog: Catalog,
    options: &TuneOptions,
    monitor: &dyn Monitor,
) -> Result<TuneResult, Error> {
    let &TuneOptions { games, against_start, seed, .. } = options;
    let request = Request { study: options.study.clone(), seed, ..Request::default() };
    let (source, plan) = request.plan(catalog)?;
    let (game, seed) = (plan.plugin.description(), plan.study.seed);
    let unfit = || Error::bad_input(format!("the players of {} have no weights to fit", game.name));
    let tuning = plan.plugin.tuning().ok_or_else(unfit)?;
    let start = match &options.from {
        Some(file) => Some(tuning.weights(Some(&Node::read(file)?))?),
        None => (!options.from_scratch).then(|| tuning.weights(None)).transpose()?,
    };
    // A fit has its own players, so the other seatings would only repeat the arms of the first.
    let seating = &plan.arms[0].record.players;
    let arms: Vec<_> = plan.arms.iter().filter(|arm| arm.record.players == *seating).collect();
    let fit = Fit { against_start, ..Fit::new(start.clone(), games, seed) };
    let checkpoint = options.out.with_added_extension("checkpoint");
    let files = TuneFiles { out: &options.out, checkpoint, key: key(&arms, &fit) };
    let mut tuner = tuning.start(&arms, fit)?;
    if tuner.factors() > MAX_KEYS {
        let mistake = format!(
            "these rules need {} factors, and a file of weights holds {MAX_KEYS}",
            tuner.factors()
        );
        return Err(Diagnostic::new(mistake).with_help("fit fewer variants at a time").into());
    }
    files.resume(tuning, &mut *tuner, options.fresh)?;
    monitor.started();

    let runner = Runner::new(options.threads, monitor)?;
    let (done, all) = tuner.progress();
    let doing = if done == 0 { "Learning from" } else { "Going on from the checkpoint, with" };
    let progress = Progress::new(doing, all - done, monitor);
    let header = format!("Written by `{}`.", command_line(options, &source.name, seed));
    let store = |of: &Weights| write_whole(&options.out, of.to_toml(&header).as_bytes());
    let (untrained, mut result) = (tuning.untrained(), TuneResult::default());
    while tuner.progress().0 < all {
        let foe = match (&start, tuner.accepted()) {
            (None, None) => untrained,
            (_, Some(_)) if !against_start => "the best so far",
            _ => "the starting weights",
        };
        let gating = runner.pool.install(|| tuner.stage(&|games| progress.advance(games)));
        files.save_checkpoint(&*tuner)?;
        if let Some(gating) = gating {
            let line = in_words(&gating, tuner.progress().0, foe, &game.sides);
            if monitor.shows_progress() {
                progress.say(&line);
            }
            result.matches.push(line);
            tuner.accepted().map_or(Ok(()), store)?;
        }
    }
    progress.finish();

    result.is_improved = tuner.accepted().is_some();
    if let Some(weights) = tuner.accepted().or(start.as_ref()) {
        store(weights)?;
    } else {
        let message =
            format!("no weights beat {untrained}, so {} is as it was", files.out.display());
        result.failure = Some(Error::failed_with_help(message, "give more --games"));
    }
    files.delete_checkpoint()?;
    Ok(result)
}

/// The command that would fit the same weights, with files by their names alone.
fn command_line(options: &TuneOptions, study: &str, seed: u64) -> String {
    let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    let mut line =
        format!("brink tune {} --games {} --seed {seed}", name(Path::new(study)), options.games);
    line.extend(options.from.as_deref().map(|from| format!(" --from {}", name(from))));
    line.extend(options.from_scratch.then_some(" --from-scratch"));
    line.extend(options.against_start.then_some(" --against-start"));
    line
}

/// A hash of all the inputs of a fit, which identifies its checkpoint.
fn key(arms: &[&PlannedArm], fit: &Fit) -> u64 {
    let line = |arm: &&PlannedArm| {
        let Handicap { side, amount } = arm.handicap.unwrap_or_default();
        format!("{} {side} {amount}\n", arm.record.rules)
    };
    let arms: String = arms.iter().map(line).collect();
    let start = fit.start.as_ref().map_or(0, Weights::digest);
    name_key(&format!("{arms}{start} {} {} {}", fit.games, fit.against_start, fit.seed))
}

fn in_words(gating: &GatingMatch, games: u64, foe: &str, sides: &[SideInfo]) -> String {
    let GatingMatch { deals, score, margin, ref gains, failed, accepted } = *gating;
    let gain = |(gain, side): (&f64, &SideInfo)| {
        format!("{:+.1} as {}", 100.0 * gain, side.in_a_sentence())
    };
    let gains = Vec::from_iter(gains.iter().zip(sides).map(gain)).join(", ");
    let failed =
        if failed > 0 { format!(", with {failed} failed games as draws") } else { String::new() };
    let score = format!("{:.1}% ± {:.1}", 100.0 * score, 100.0 * margin);
    let verdict = if accepted { "accepted" } else { "not accepted" };
    format!(
        "After {games} games: {score} against {foe} on {deals} deals ({gains}){failed}: {verdict}"
    )
}
