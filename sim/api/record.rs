//! From a study to the record that `run.json` keeps of it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use brink_dataset::{Arm, Engine, FieldBid, Inputs, Run, Seat, Study, pack_file};
use brink_input::Diagnostic;
use brink_kernel::{Description, name_key};
use brink_study::{Overrides, Plan};

use super::signature::signature;
use super::source::StudySource;
use super::{Catalog, Error, consent, pilots};

/// What to play, and where its results go.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// A study file, the name of a shipped study, or a results folder's `run.json`.
    pub study: PathBuf,
    /// The results folder. By default it is under `reports/`, and named after the study.
    pub out: Option<PathBuf>,
    /// The games in every arm, in place of the study's counts.
    pub games: Option<u64>,
    /// The seed, in place of the study's.
    pub seed: Option<u64>,
    /// Whether the study may start the outside programs that it names.
    pub allow_commands: bool,
}

impl Request {
    /// Finds the study and checks it.
    pub(super) fn plan<'a>(
        &self,
        catalog: Catalog<'a>,
    ) -> Result<(StudySource, Plan<'a>), Diagnostic> {
        let &Request { games, seed, allow_commands, .. } = self;
        let source = StudySource::find(&self.study, catalog)?;
        let plan = source.plan(catalog.games, Overrides { games, seed, allow_commands })?;
        Ok((source, plan))
    }
}

/// A study that has been checked and may be played, with its results folder.
pub(super) struct PreparedRun<'a> {
    pub(super) plan: Plan<'a>,
    pub(super) dir: PathBuf,
    source: StudySource,
    games_override: Option<u64>,
}

impl<'a> PreparedRun<'a> {
    pub(super) fn new(
        request: &Request,
        catalog: Catalog<'a>,
        is_sharded: bool,
    ) -> Result<PreparedRun<'a>, Error> {
        let (source, plan) = request.plan(catalog)?;
        consent::check_study(&plan, &source, request.allow_commands)?;
        if is_sharded && plan.precision.is_some() {
            let mistake = Diagnostic::new("a study with `precision` cannot be played in shards");
            let help =
                "no shard sees enough to stop by: give the study a number of `games` instead";
            return Err(mistake.with_help(help).into());
        }
        let stored = source.stored.as_ref();
        let dir = match request.out.as_ref().or(stored.map(|of| &of.dir)) {
            Some(dir) => dir.clone(),
            None => {
                let stem = Path::new(&source.name).file_stem().unwrap_or_default();
                source.owner(&plan).default_folder(Path::new(""), &stem.to_string_lossy())?
            }
        };
        let games_override = request.games.or(stored.and_then(|of| of.games));
        Ok(PreparedRun { plan, dir, source, games_override })
    }

    pub(super) fn inputs(&self) -> Inputs {
        let PreparedRun { plan, dir, source, .. } = self;
        let stored_in = source.stored.as_ref().and_then(|stored| stored.dir.canonicalize().ok());
        let is_folders_own = stored_in.is_some() && stored_in == dir.canonicalize().ok();
        Inputs {
            owner: (!is_folders_own).then(|| source.owner(plan)),
            packs: plan.packs.iter().map(|name| plan.files[name].clone()).collect(),
        }
    }

    /// The contents of `run.json`. Taking the engine's signature plays a few games, on rayon's threads.
    pub(super) fn record(&self) -> Result<Run, Error> {
        let version = env!("CARGO_PKG_VERSION").to_owned();
        let engine = Engine { version, signature: signature(self.plan.plugin)? };
        let arms = arms(&self.plan, &engine.signature);
        Ok(Run::new(engine, self.study(), self.plan.plugin.description().clone(), arms))
    }

    fn study(&self) -> Study {
        let (PreparedRun { plan, source, .. }, mut study) = (self, Study::default());
        (study.file, study.text) = (source.name.clone(), source.text.clone());
        (study.files, study.title) = (plan.files.clone(), plan.title.clone());
        let packs = study.files.extract_if(.., |name, _| plan.packs.contains(name));
        study.packs = packs.map(|(name, text)| (name, pack_file(&text))).collect();
        (study.seed, study.games_override) = (plan.seed, self.games_override);
        (study.precision, study.margin) = (plan.precision, plan.margin);
        study.stand_in = plan.stand_in();
        study.starts_programs = plan.arms.iter().any(|arm| !arm.programs.is_empty());
        study.folder = study.starts_programs.then(|| source.folder()).flatten();
        let side = |side: usize| plan.plugin.description().sides[side].id.clone();
        let field = plan.field.iter();
        study.field = field
            .map(|of| FieldBid { side: of.side.map(side), bid: of.amount, share: of.share })
            .collect();
        study
    }
}

fn arms(plan: &Plan, signature: &str) -> Vec<Arm> {
    let game = plan.plugin.description();
    let common = format!("{} {signature} {}", recorded_ids(game), plan.seed);
    let mut alike = HashMap::<u64, u32>::new();
    let arms = plan.arms.iter().map(|planned| {
        // Two arms may have the same rules and players, and each still needs a key of its own.
        let nth = alike.entry(planned.digest).and_modify(|nth| *nth += 1).or_default();
        let seat = |(seat, policy)| Seat { seat, policy };
        Arm {
            arm: planned.name.clone(),
            key: format!("{:016x}", name_key(&format!("{common} {} {nth}", planned.digest))),
            variant: planned.variant.clone(),
            rules: planned.rules.to_toml(),
            probe: planned.probe.clone(),
            changed_cards: planned.changed_cards.clone(),
            unused_changes: planned.unused_changes.clone(),
            script_parts: planned.script_parts.clone(),
            pilot: planned.pilot.as_ref().map(|pilot| pilots::key(pilot, signature, plan.seed)),
            players: planned.players.clone(),
            seats: planned.seats.iter().cloned().map(seat).collect(),
            handicap_side: planned.handicap.map(|handicap| game.sides[handicap.side].id.clone()),
            handicap: planned.handicap.map_or(0, |handicap| handicap.amount),
            contenders: planned.contenders,
            own_policies: planned.own_policies.clone(),
            has_program: !planned.programs.is_empty(),
            has_version: !planned.programs.is_empty()
                && planned.programs.iter().all(|of| of.has_version),
            games: planned.games,
        }
    });
    arms.collect()
}

/// The ids of the game, its columns and its tallies. Arm keys hash them, so rows with other columns are not reused.
fn recorded_ids(game: &Description) -> String {
    let measures = game.tallies.iter().flat_map(|tally| &tally.measures).map(|of| of.id.as_str());
    let ids = game.columns.iter().map(|of| of.id.as_str()).chain(measures);
    ids.fold(game.id.clone(), |all, id| all + " " + id)
}
