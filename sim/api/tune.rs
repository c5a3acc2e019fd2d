//! Fits `standard`'s weights to a study's rules, keeping a checkpoint beside its output.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use brink_agents::train::{Fit, GatingMatch, Trainer};
use brink_input::{Diagnostic, Node};
use brink_kernel::name_key;
use brink_runner::{Progress, Runner};
use brink_study::{Arm, Overrides, Plan};
use brink_twilight::{Rules, Side};
use brink_twilight_logs::study_rules;
use brink_twilight_players::{Player, Weights, read_weights, shipped_weights};

use super::monitor::advance;
use super::source::StudySource;
use super::tune_files::TuneFiles;
use super::{Catalog, Error, Monitor};

/// What [`tune`] is to fit, and how.
#[derive(Clone, Debug, Default)]
pub struct TuneOptions {
    /// A study file, or the name of a shipped study.
    pub study: PathBuf,
    /// The file of weights to write.
    pub out: PathBuf,
    /// The games to learn from, in all.
    pub games: u64,
    /// The file of weights to start from, in place of the shipped ones.
    pub from: Option<PathBuf>,
    /// Without `from`, starts from no weights at all.
    pub from_scratch: bool,
    /// Plays against the starting weights throughout, and not against the best so far.
    pub against_start: bool,
    /// The seed, in place of the study's.
    pub seed: Option<u64>,
    /// The threads to play on. By default there is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Replaces finished weights, or the checkpoint of another fit.
    pub fresh: bool,
}

/// How a fit went.
#[derive(Debug, Default)]
pub struct TuneResult {
    /// Each match that tested new weights, with a line that describes it.
    pub matches: Vec<(GatingMatch, String)>,
    /// Whether new weights won a match. If not, the file holds the starting ones.
    pub is_improved: bool,
    /// Present if a fit from scratch never beat `novice`, and so wrote nothing.
    pub failure: Option<Error>,
}

/// Fits weights by self-play. A fit that was stopped goes on from its checkpoint.
pub fn tune(
    catalog: Catalog,
    options: &TuneOptions,
    monitor: &dyn Monitor,
) -> Result<TuneResult, Error> {
    let source = StudySource::find(&options.study, catalog)?;
    let plan =
        source.plan(catalog.games, Overrides { seed: options.seed, ..Overrides::default() })?;
    if plan.plugin.description().id != brink_twilight::description().id {
        let game = &plan.plugin.description().name;
        return Err(Diagnostic::new(format!("the players of {game} have no weights to fit")).into());
    }
    let start = match &options.from {
        Some(file) => Some(read_weights(&Node::read(file)?)?),
        None => (!options.from_scratch).then(shipped_weights),
    };
    let mut fit = Fit::new(start.clone(), options.games, plan.seed);
    fit.against_start = options.against_start;
    let key = key(&plan, &fit);
    let mut tuner = Trainer::<Player>::new(arms(&plan).map(rules).collect::<Result<_, _>>()?, fit);
    let files = TuneFiles::new(&options.out);
    files.resume(&mut tuner, key, options.fresh)?;
    monitor.started();

    let runner = Runner::new(options.threads).map_err(Error::failed)?;
    let (done, all) = tuner.progress();
    let doing = if done == 0 { "Learning from" } else { "Going on from the checkpoint, with" };
    let progress = Progress::new(doing, all - done, monitor.shows_progress());
    let header = format!("Written by `{}`.", command_line(options, &source.name, plan.seed));
    let mut result = TuneResult::default();
    while tuner.progress().0 < all {
        let foe = match (&start, tuner.accepted()) {
            (None, None) => "`novice`",
            (_, Some(_)) if !options.against_start => "the best so far",
            _ => "the starting weights",
        };
        let challenge = runner.install(|| tuner.stage(|games| advance(&progress, monitor, games)));
        files.keep(&tuner.checkpoint(key))?;
        if let Some(challenge) = challenge {
            let line = in_words(&challenge, tuner.progress().0, foe);
            progress.say(&line);
            result.matches.push((challenge, line));
            tuner.accepted().map_or(Ok(()), |weights| files.store(weights, &header))?;
        }
    }
    progress.finish();

    result.is_improved = tuner.accepted().is_some();
    if let Some(weights) = tuner.accepted().or(start.as_ref()) {
        files.store(weights, &header)?;
    } else {
        let message =
            format!("no weights beat `novice`, so {} is as it was", options.out.display());
        result.failure = Some(Error::failed_with_help(message, "give more --games"));
    }
    files.finish()?;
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
