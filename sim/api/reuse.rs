//! Whether the stored games of outside programs may be used again.
//!
//! Brink cannot know all that a program reads, so it plays a sample of those games again and compares the rows. A
//! policy with a `version` is not checked: it is trusted to play the same until its version changes.

use std::collections::{BTreeMap, BTreeSet};

use brink_dataset::{Recorder, Revisions, Run, StoredGame, write_sample};
use brink_input::Diagnostic;
use brink_kernel::{Failure, Row, mix};
use brink_runner::Progress;
use rayon::prelude::*;

use super::Error;
use super::prepared::PreparedRun;

/// The smallest sample, unless fewer games are stored. It has a 95% chance to catch a change that affects 1% of games.
const MIN_SAMPLE: u64 = 300;

/// The number of games that every shard plays to fingerprint a program, divided among that program's arms.
const SHARD_SAMPLE: u64 = 30;
/// The fewest of those games in one arm.
const MIN_SHARD_SAMPLE: u64 = 3;

/// The tries that a game of the sample gets, so that one slow move does not stop a run.
const TRIES: usize = 3;

/// How many more games of the sample are played after one fails, in case they show that the program has changed.
const AFTER_FAILURE: usize = 8;

const MAKE_REPEATABLE: &str =
    "take all its luck from the `seed` that it is sent, or give its policy a `version`";

const MEND_PROGRAM: &str = "nothing was changed. Mend the program or raise its `timeout`, or play it as it is into \
                            another folder, with --out";

/// Arms that share the same unversioned programs. A change seen in one may affect all, so they are checked together.
struct Group {
    /// Like "the program of `bot`".
    name: String,
    arms: Vec<usize>,
}

/// How a sample went.
enum SampleResult {
    /// All the sampled games, this many, matched their stored rows.
    Same(u64),
    /// A game differed from its stored row, and a second try did not contradict the first. The sentence names the game.
    Changed(String),
    /// A game had a different result on each try. The sentence names the game.
    Unrepeatable(String),
    /// A game did not finish, which shows nothing of how the program plays.
    Failed(Error),
}

impl PreparedRun<'_> {
    /// Chooses a revision for each group of arms in `run`: a stored one whose games the programs still reproduce, or
    /// else a new one. A revision is a number at the end of an arm's key. Nothing in the folder changes.
    pub(super) fn choose_revisions(&self, run: &mut Run, is_sharded: bool) -> Result<(), Error> {
        for group in self.groups() {
            let stored = Revisions::read(&self.dir, run, &group.arms)?.stored();
            let (mut chosen, mut cause) = (None, None);
            for &(revision, is_live) in &stored {
                match self.replay(run, &group, revision)? {
                    // No finished games to compare. If this revision is in use, keep it, unless another matches.
                    SampleResult::Same(0) => chosen = chosen.or(is_live.then_some(revision)),
                    SampleResult::Same(_) => {
                        chosen = Some(revision);
                        break;
                    }
                    // With such a program, each shard would set aside the games of the shards before it.
                    SampleResult::Unrepeatable(why) if is_sharded => {
                        let message = format!("{why}, so shards cannot check each other's games");
                        return Err(Diagnostic::new(message).with_help(MAKE_REPEATABLE).into());
                    }
                    _ if !is_live => {}
                    SampleResult::Changed(why) => cause = Some(why),
                    SampleResult::Unrepeatable(why) => {
                        cause =
                            Some(format!("{why}. To keep its games in future, {MAKE_REPEATABLE}"));
                    }
                    SampleResult::Failed(error) => return Err(error),
                }
            }
            let next = stored.iter().map(|&(revision, _)| revision.saturating_add(1)).max();
            run.revise(&group.arms, chosen.or(next).unwrap_or(0));
            if let Some(cause) = cause {
                self.runner.monitor.notice(&format!("Setting stored games aside, because {cause}"));
            }
        }
        Ok(())
    }

    /// Checks that the programs repeat the games of the folder's own `run`. Gives each one's name and sample size.
    pub(super) fn confirm_programs(&self, run: &Run) -> Result<Vec<(String, u64)>, Error> {
        let help = "`brink run` sets its games aside, and plays them again";
        let confirm = |group: Group| match self.replay(run, &group, run.revision(group.arms[0]))? {
            SampleResult::Same(games) => Ok((group.name, games)),
            SampleResult::Changed(why) => Err(Error::failed_with_help(why, help)),
            SampleResult::Unrepeatable(why) => Err(Error::failed_with_help(why, MAKE_REPEATABLE)),
            SampleResult::Failed(error) => Err(error),
        };
        self.groups().into_iter().map(confirm).collect()
    }

    /// Stores the fingerprints of the first few deals of each program's arm that this shard has games to play in. If
    /// shards are played into separate folders, only these show that a program changed between them. The pilots must
    /// already have their outcomes.
    pub(super) fn store_samples(&self, recorder: &Recorder) -> Result<(), Error> {
        for group in self.groups() {
            let size = SHARD_SAMPLE.div_ceil(group.arms.len() as u64).max(MIN_SHARD_SAMPLE);
            for index in group.arms.into_iter().filter(|&of| recorder.to_play(of).next().is_some())
            {
                let arm = &recorder.results.run().arms[index];
                let play = |deal| Some((deal, self.play_deal(index, deal).ok()?.fingerprint));
                let games = (0..size.min(arm.games)).into_par_iter().filter_map(play);
                write_sample(&self.dir, &arm.key, &self.runner.pool.install(|| games.collect()))?;
            }
        }
        Ok(())
    }

    fn play_deal(&self, arm: usize, deal: u64) -> Result<Row, Failure> {
        self.plan.arms[arm].runner.play(self.plan.study.seed, deal..deal + 1).remove(0)
    }

    fn groups(&self) -> Vec<Group> {
        let mut groups = BTreeMap::<BTreeSet<&str>, Vec<usize>>::new();
        for (index, arm) in self.plan.arms.iter().enumerate() {
            let unversioned = arm.programs.iter().filter(|program| !program.has_version);
            groups
                .entry(unversioned.map(|of| of.policy.as_str()).collect())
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

    /// Plays a sample of one revision's stored games again, and stops at the first that differs from its row.
    fn replay(&self, run: &Run, group: &Group, revision: u32) -> Result<SampleResult, Error> {
        let choose = |arm, games| sample_indices(arm, games, group.arms.len());
        let sample = Revisions::read(&self.dir, run, &group.arms)?.sample(revision, choose)?;
        for arm in BTreeSet::from_iter(sample.iter().map(|game| game.arm)) {
            self.plan.arms[arm].pilot.iter().try_for_each(|pilot| self.recall_pilot(pilot))?;
        }

        let (games, name) = (sample.len() as u64, &group.name);
        let progress =
            Progress::new(&format!("Checking {name} against"), games, self.runner.monitor);
        let differs = |&StoredGame { arm, deal, ref result }: &StoredGame| {
            let play = || with_retries(|| self.play_deal(arm, deal));
            let (played, game) = (play(), format!("deal {deal} of {}", run.arms[arm].arm));
            progress.advance(1);
            Some(match played {
                Ok(row) if result.as_ref().is_ok_and(|stored| stored.without_luck() == row) => {
                    return None;
                }
                Ok(row) if play().is_ok_and(|again| again != row) => {
                    SampleResult::Unrepeatable(format!("{name} plays {game} differently each time"))
                }
                Ok(_) => SampleResult::Changed(format!("{name} now plays {game} differently")),
                Err(failure) => SampleResult::Failed(Error::failed_with_help(
                    format!(
                        "the stored games cannot be checked, because {game} now fails: {failure}"
                    ),
                    MEND_PROGRAM,
                )),
            })
        };
        let numbered = |(at, stored)| Some((at, differs(stored)?));
        let check = || match sample.par_iter().enumerate().find_map_first(numbered) {
            None => SampleResult::Same(games),
            Some((at, failed @ SampleResult::Failed(..))) => {
                let next = sample[at + 1..].par_iter().take(AFTER_FAILURE).filter_map(differs);
                next.find_first(|next| !matches!(next, SampleResult::Failed(..))).unwrap_or(failed)
            }
            Some((_, changed)) => changed,
        };
        Ok(self.runner.pool.install(check))
    }
}

/// Plays a game up to [`TRIES`] times. Returns the first result, or else the last failure.
fn with_retries(play: impl Fn() -> Result<Row, Failure>) -> Result<Row, Failure> {
    (1..TRIES).fold(play(), |result, _| result.or_else(|_| play()))
}

/// Chooses a stratified sample of the `games` of one arm, which is one of `arms`: one game at random from each of
/// several equal ranges, so that it reaches every part that another run or shard may have played.
///
/// A score's margin of error is about 1/√games. A sample of 3√games has a 95% chance to catch a change that affects
/// that share of the games.
fn sample_indices(arm: usize, games: u64, arms: usize) -> Vec<u64> {
    let size = (3 * games.isqrt()).max(MIN_SAMPLE.div_ceil(arms as u64)).min(games);
    let place = |nth: u64| {
        let (start, end) = (nth * games / size, (nth + 1) * games / size);
        start + mix(mix(arm as u64) ^ nth) % (end - start)
    };
    (0..size).map(place).collect()
}
