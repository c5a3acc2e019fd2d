//! A study that is ready to play, and the steps from there to an open results folder.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use brink_dataset::{Arm, Engine, Inputs, Reconciliation, Recorder, Results, Role, Run, Study};
use brink_input::Diagnostic;
use brink_kernel::{Description, name_key};
use brink_runner::{Runner, counted};
use brink_study::{Overrides, Plan};

use super::signature::signature;
use super::source::StudySource;
use super::{Catalog, Error, Monitor, Request, consent};

/// A checked study, with its results folder and the threads to play it on.
pub(super) struct PreparedRun<'a> {
    pub(super) source: StudySource,
    pub(super) plan: Plan<'a>,
    pub(super) dir: PathBuf,
    pub(super) runner: Runner<'a>,
    /// This engine's signature for the game.
    pub(super) signature: String,
}

impl<'a> PreparedRun<'a> {
    /// The study that `request` names, if it may be played.
    pub(super) fn new(
        catalog: Catalog<'a>,
        request: &Request,
        is_sharded: bool,
        threads: Option<NonZeroUsize>,
        monitor: &'a dyn Monitor,
    ) -> Result<Self, Error> {
        let (source, plan) = request.plan(catalog)?;
        if is_sharded && plan.study.precision.is_some() {
            let mistake = Diagnostic::new("a study with `precision` cannot be played in shards");
            let help =
                "no shard sees enough to stop by: give the study a number of `games` instead";
            return Err(mistake.with_help(help).into());
        }
        PreparedRun::of_plan(source, plan, request, "", threads, monitor)
    }

    /// A checked study, if it may be played. Its default folder is named after it, and ends in `suffix`.
    pub(super) fn of_plan(
        source: StudySource,
        plan: Plan<'a>,
        request: &Request,
        suffix: &str,
        threads: Option<NonZeroUsize>,
        monitor: &'a dyn Monitor,
    ) -> Result<Self, Error> {
        consent::check(&source, &plan.arms, request.allow_commands)?;
        // A stored study goes on in its own folder, unless this is other work than that folder holds.
        let (stem, stored) =
            (source.folder_name(), source.stored.as_ref().filter(|_| suffix.is_empty()));
        let suffix = if suffix.strip_prefix('-') == Some(&*stem) { "" } else { suffix };
        let dir = match request.out.as_deref().or(stored.map(Results::dir)) {
            Some(dir) => dir.to_owned(),
            None => source.owner(&plan).default_folder(&format!("{stem}{suffix}"))?,
        };
        let runner = Runner::new(threads, monitor)?;
        let signature = runner.pool.install(|| signature(plan.plugin))?;
        Ok(PreparedRun { source, plan, dir, runner, signature })
    }

    /// Prepares the study stored in a results folder. The caller must check [`consent`] for the arms that it plays.
    pub(super) fn of_results(
        catalog: Catalog<'a>,
        results: &Results,
        allow_commands: bool,
        monitor: &'a dyn Monitor,
    ) -> Result<Self, Error> {
        let (source, game) = (StudySource::of(results.clone())?, &results.run().game);
        let unknown = |_| Diagnostic::new(format!("this build cannot play {}", game.name));
        let plugin = catalog.game(Some(&game.id)).map_err(unknown)?;
        let plan = source.plan(&[plugin], Overrides { allow_commands, ..Overrides::default() })?;
        let (dir, runner) = (results.dir().to_owned(), Runner::new(None, monitor)?);
        Ok(PreparedRun { source, plan, dir, runner, signature: signature(plugin)? })
    }

    /// The contents of `run.json`.
    pub(super) fn record(&self) -> Run {
        let PreparedRun { source, plan, signature, .. } = self;
        let game = plan.plugin.description();
        let common = format!("{} {signature} {}", recorded_ids(game), plan.study.seed);
        let mut alike = HashMap::<u64, u32>::new();
        let arms = plan.arms.iter().map(|planned| {
            // Two arms may have the same rules and players, and each still needs a key of its own.
            let nth = alike.entry(planned.digest).and_modify(|nth| *nth += 1).or_default();
            let key = format!("{:016x}", name_key(&format!("{common} {} {nth}", planned.digest)));
            let pilot = planned.pilot.as_ref().map(|pilot| self.pilot_key(pilot));
            Arm { key, pilot, ..planned.record.clone() }
        });
        let folder = plan.study.starts_programs.then(|| source.folder()).flatten();
        let study = Study { file: source.name.clone(), folder, ..plan.study.clone() };
        let version = env!("CARGO_PKG_VERSION").to_owned();
        Run::new(
            Engine { version, signature: signature.clone() },
            study,
            game.clone(),
            arms.collect(),
        )
    }

    /// Opens the results folder to record `run`. See [`Recorder::start`].
    pub(super) fn start(&self, run: Run, role: Role, fresh: bool) -> Result<Recorder, Error> {
        let PreparedRun { source, plan, dir, .. } = self;
        let stored_in = source.stored.as_ref().and_then(|of| of.dir().canonicalize().ok());
        let is_folders_own = stored_in.is_some() && stored_in == dir.canonicalize().ok();
        let owner = (!is_folders_own).then(|| source.owner(plan));
        let packs = plan.study.packs.keys().map(|name| plan.files[name].clone()).collect();
        Ok(Recorder::start(dir, run, &Inputs { owner, packs }, role, fresh)?)
    }

    /// Says what became of the folder's earlier games and files.
    pub(super) fn announce(&self, done: &Reconciliation) {
        let (aside, monitor) = (self.dir.join("aside").display().to_string(), self.runner.monitor);
        let damaged = format!("that could not be read as whole: moved to {aside}");
        let moved = format!(
            "that the study no longer asks for: moved aside, to {aside}, until it does again"
        );
        let restored = format!("that the study asks for again: brought back from {aside}");
        for (count, noun, rest) in [
            (done.damaged, "file", damaged.as_str()),
            (done.doubled, "game", "stored twice: the second copies are taken out"),
            (done.set_aside, "game", &moved),
            (done.restored, "game", &restored),
        ] {
            if count > 0 {
                monitor.notice(&format!("Found {} {rest}", counted(count, noun)));
            }
        }
        done.moved.iter().for_each(|sentence| monitor.notice(sentence));
    }
}

/// The ids of the game, its columns and its tallies. Arm keys hash them, so rows with other columns are not reused.
fn recorded_ids(game: &Description) -> String {
    let measures = game.tallies.iter().flat_map(|tally| &tally.measures).map(|of| of.id.as_str());
    let ids = game.columns.iter().map(|of| of.id.as_str()).chain(measures);
    ids.chain(["fit", "luck"]).fold(game.id.clone(), |all, id| all + " " + id)
}
