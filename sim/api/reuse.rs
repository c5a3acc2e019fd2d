//! Whether the stored games of outside programs may be used again.
//!
//! Brink cannot know all that a program reads, so it plays a sample of those games again and compares the rows.
//! A policy with a `version` is taken at its word.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use brink_dataset::{Revisions, Run, StoredGame, write_sample};
use brink_input::Diagnostic;
use brink_kernel::{Failure, Row, mix};
use brink_runner::{Progress, Runner};
use brink_study::Plan;
use rayon::prelude::*;

use super::monitor::advance;
use super::pilots::Pilots;
use super::{Error, Monitor};

/// The fewest games in a sample, if there are as many. It finds a change to 1% of them 19 times in 20.
const MIN_SAMPLE: u64 = 300;

/// The games that every shard plays alike, shared among a program's arms, and the fewest of them in one arm.
const SHARD_SAMPLE: u64 = 30;
const MIN_SHARD_SAMPLE: u64 = 3;

/// The tries that a game of the sample gets, so that one slow move does not stop a run.
const TRIES: usize = 3;

/// The games that are played after one that fails, in case they show that the program has changed.
const AFTER_FAILURE: usize = 8;

const MAKE_REPEATABLE: &str =
    "take all its luck from the `seed` that it is sent, or give its policy a `version`";

/// The check of one folder's games against the programs of a plan.
pub(super) struct ProgramCheck<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) dir: &'a Path,
    pub(super) runner: &'a Runner,
    pub(super) monitor: &'a dyn Monitor,
}

/// The arms in which the same programs without a `version` play. A change that shows in one may be in them all.
struct Group {
    /// Like "the program of `bot`".
    name: String,
    arms: Vec<usize>,
}

/// How a sample went. A game is named like "deal 3 of ARM".
enum SampleResult {
    /// So many games all went as stored.
    Same(u64),
    /// This game went another way, and did so twice.
    Changed(String),
    /// This game went a different way each time.
    Unrepeatable(String),
    /// This game did not finish, which shows nothing of how the program plays.
    Failed(String, Failure),
}

impl ProgramCheck<'_> {
    /// Gives each group of arms in `run` the revision whose stored games its programs still play, or else a new
    /// revision. A revision is a number in an arm's key. This changes nothing in the folder.
    pub(super) fn choose_revisions(&self, run: &mut Run, is_sharded: bool) -> Result<(), Error> {
        for group in self.groups() {
            let (revision, note) = self.choose(run, &group, is_sharded)?;
            run.revise(&group.arms, revision);
            note.iter().for_each(|note| self.monitor.notice(note));
        }
        Ok(())
    }

    /// The revision for one group, with a notice if its current games must be set aside.
    fn choose(
        &self,
        run: &Run,
        group: &Group,
        is_sharded: bool,
    ) -> Result<(u32, Option<String>), Error> {
        let (stored, name) = (Revisions::of(self.dir, run, &group.arms).stored()?, &group.name);
        let (mut note, mut all_failed) = (None, None);
        for &(revision, is_live) in &stored {
            let why = match self.replay(run, group, revision)? {
                // None of this revision's games finished. It is kept, unless another has games to bring back.
                SampleResult::Same(0) => {
                    all_failed = all_failed.or(is_live.then_some(revision));
                    continue;
                }
                SampleResult::Same(_) => return Ok((revision, note)),
                SampleResult::Changed(game) => format!("{name} now plays {game} differently"),
                // Each shard would set aside the games of those before it.
                SampleResult::Unrepeatable(game) if is_sharded => {
                    let message = format!(
                        "{name} plays {game} differently each time, so shards cannot check each other's games"
                    );
                    return Err(Diagnostic::new(message).with_help(MAKE_REPEATABLE).into());
                }
                SampleResult::Unrepeatable(game) => {
                    format!(
                        "{name} plays {game} differently each time. To keep its games in future, {MAKE_REPEATABLE}"
                    )
                }
                SampleResult::Failed(game, failure) if is_live => {
                    return Err(unchecked(&game, &failure));
                }
                SampleResult::Failed(..) => continue,
            };
            if is_live {
                note = Some(format!("Setting stored games aside, because {why}"));
            }
        }
        let next = stored.iter().map(|&(revision, _)| revision.saturating_add(1)).max();
        Ok((all_failed.or(next).unwrap_or(0), note))
    }

    /// Checks that the programs repeat the games of the folder's own `run`. Gives each one's name and sample size.
    pub(super) fn confirm(&self, run: &Run) -> Result<Vec<(String, u64)>, Error> {
        let mut confirmed = Vec::new();
        for group in self.groups() {
            let name = &group.name;
            let (message, help) = match self.replay(run, &group, run.revision(group.arms[0]))? {
                SampleResult::Same(games) => {
                    confirmed.push((name.clone(), games));
                    continue;
                }
                SampleResult::Changed(game) => (
                    format!("{name} now plays {game} differently"),
                    "`brink run` sets its games aside, and plays them again",
                ),
                SampleResult::Unrepeatable(game) => {
                    (format!("{name} plays {game} differently each time"), MAKE_REPEATABLE)
                }
                SampleResult::Failed(game, failure) => return Err(unchecked(&game, &failure)),
            };
            return Err(Error::failed_with_help(message, help));
        }
        Ok(confirmed)
    }

    /// Stores how the programs play the first deals of each arm that a shard `adds_to`. If shards are played into
    /// separate folders, only this shows that a program changed between them. The pilots must have their outcomes.
    pub(super) fn store_samples(
        &self,
        run: &Run,
        adds_to: impl Fn(usize) -> bool,
    ) -> Result<(), Error> {
        let (arms, seed) = (&self.plan.arms, self.plan.seed);
        for group in self.groups() {
            let size = SHARD_SAMPLE.div_ceil(group.arms.len() as u64).max(MIN_SHARD_SAMPLE);
            for arm in group.arms.into_iter().filter(|&arm| adds_to(arm)) {
                let play = |deal: u64| {
                    let row = arms[arm].runner.play(seed, deal..deal + 1).remove(0).ok()?;
                    Some((deal, row.fingerprint))
                };
                let deals = 0..size.min(run.arms[arm].games);
                let games =
                    self.runner.install(|| deals.into_par_iter().filter_map(play).collect());
                write_sample(self.dir, &run.arms[arm].key, &games)?;
            }
        }
        Ok(())
    }

    fn groups(&self) -> Vec<Group> {
        let mut groups = BTreeMap::<BTreeSet<&str>, Vec<usize>>::new();
        for (index, arm) in self.plan.arms.iter().enumerate() {
            let unversioned = arm.programs.iter().filter(|program| !program.has_version);
            groups
                .entry(unversioned.map(|program| program.policy.as_str()).collect())
                .or_default()
                .push(index);
        }
        groups.remove(&BTreeSet::new());
        let group = |(policies, arms): (BTreeSet<&str>, _)| Group {
            name: format!("the program of `{}`", Vec::from_iter(policies).join("` or `")),
            arms,
        };
        groups.into_iter().map(group).collect()
    }

    /// Plays a sample of the games of one revision, as far as the first that does not go as stored.
    fn replay(&self, run: &Run, group: &Group, revision: u32) -> Result<SampleResult, Error> {
        let &ProgramCheck { plan, dir, runner, monitor } = self;
        let revisions = Revisions::of(dir, run, &group.arms);
        let sample = revisions
            .sample(revision, |arm, games| sample_indices(arm, games, group.arms.len()))?;
        let pilots =
            Pilots { dir, signature: &run.engine.signature, seed: plan.seed, runner, monitor };
        let arms: BTreeSet<_> = sample.iter().map(|game| game.arm).collect();
        arms.iter()
            .filter_map(|&arm| plan.arms[arm].pilot.as_ref())
            .try_for_each(|pilot| pilots.recall(pilot))?;

        let (games, doing) = (sample.len() as u64, format!("Checking {} against", group.name));
        let progress = Progress::new(&doing, games, monitor.shows_progress() && games > 0);
        let (arms, seed) = (&plan.arms, plan.seed);
        let differs = |stored: &StoredGame| {
            let (arm, deal) = (&arms[stored.arm], stored.deal);
            let play = || with_retries(|| arm.runner.play(seed, deal..deal + 1).remove(0));
            let (played, game) = (play(), format!("deal {deal} of {}", arm.name));
            advance(&progress, monitor, 1);
            match played {
                Ok(row) if stored.result.as_ref() == Ok(&row) => None,
                Ok(row) if play().is_ok_and(|again| again != row) => {
                    Some(SampleResult::Unrepeatable(game))
                }
                Ok(_) => Some(SampleResult::Changed(game)),
                Err(failure) => Some(SampleResult::Failed(game, failure)),
            }
        };
        let numbered = |(at, stored)| Some((at, differs(stored)?));
        Ok(runner.install(|| match sample.par_iter().enumerate().find_map_first(numbered) {
            None => SampleResult::Same(games),
            Some((at, failed @ SampleResult::Failed(..))) => {
                let next = sample[at + 1..].par_iter().take(AFTER_FAILURE).filter_map(differs);
                next.find_first(|next| !matches!(next, SampleResult::Failed(..))).unwrap_or(failed)
            }
            Some((_, changed)) => changed,
        }))
    }
}

/// The first of a few tries that finishes, or else the last.
fn with_retries(play: impl Fn() -> Result<Row, Failure>) -> Result<Row, Failure> {
    (1..TRIES).fold(play(), |result, _| result.or_else(|_| play()))
}

fn unchecked(game: &str, failure: &Failure) -> Error {
    let message =
        format!("the stored games cannot be checked, because {game} now fails: {failure}");
    Error::failed_with_help(
        message,
        "nothing was changed. Mend the program or raise its `timeout`, or play it as it is into another folder, with --out",
    )
}

/// Chooses a stratified sample of the `games` of one arm, which is one of `arms`: one game at random from each of
/// several equal ranges, so that it reaches every part that another run or shard may have played.
///
/// A score is known to about 1/√games. Three times √games find a change to that share of them 19 times in 20.
fn sample_indices(arm: usize, games: u64, arms: usize) -> Vec<u64> {
    let size = (3 * games.isqrt()).max(MIN_SAMPLE.div_ceil(arms as u64)).min(games);
    let place = |nth: u64| {
        let (start, end) = (nth * games / size, (nth + 1) * games / size);
        start + mix(mix(arm as u64) ^ nth) % (end - start)
    };
    (0..size).map(place).collect()
}
