//! Finds the change that best evens a game: a race among the candidates, and then a study of the finalists.

use std::num::NonZeroUsize;

use brink_dataset::{Race, Role};
use brink_input::Diagnostic;
use brink_kernel::{Shard, name_key};
use brink_study::Overrides;
use brink_study::record::Candidate;

use super::prepared::PreparedRun;
use super::source::StudySource;
use super::{Catalog, Error, Monitor, Request, RunOptions, RunResult, run};

/// Races a study's variants or else the game's own small changes, and reports on the finalists. Both stages go on from
/// what the folder holds.
pub fn balance(
    catalog: Catalog,
    request: &Request,
    threads: Option<NonZeroUsize>,
    monitor: &dyn Monitor,
) -> Result<RunResult, Error> {
    let source = request.source(catalog)?;
    if source.stored.as_ref().is_some_and(|stored| Race::is_in(stored.dir())) {
        let mistake = Diagnostic::new(
            "this is the record of a race's finalists, and not the study that was raced",
        );
        return Err(mistake
            .with_help("give the study itself, as in the command that began the race")
            .into());
    }
    let plan = source.plan(catalog.games, Overrides { is_race: true, ..request.overrides() })?;
    let racing = PreparedRun::of_plan(source, plan, request, "-balance", threads, monitor)?;
    let (candidates, arms): (Vec<_>, Vec<_>) = racing.plan.candidates().into_iter().unzip();
    let mut help = "give it variants, a sweep or several handicaps";
    if racing.plan.leaves_out_handicaps() {
        monitor.notice("Other handicaps are not tried, because the components are invented.");
        help = "give it variants or a sweep, at the baseline's handicap";
    }
    if candidates.is_empty() {
        return Err(Diagnostic::new("the study has no changes to try").with_help(help).into());
    }
    let finals = |text: String| -> Result<PreparedRun, Error> {
        let source = StudySource { text, ..racing.source.clone() };
        let plan = source.plan(catalog.games, request.overrides())?;
        let request = Request { out: Some(racing.dir.clone()), ..request.clone() };
        PreparedRun::of_plan(source, plan, &request, "", threads, monitor)
    };
    let finals_of = |race: &Race| {
        let finalists = race.entrants.iter().filter(|entrant| entrant.is_racing);
        racing.plan.finals(&Vec::from_iter(finalists.map(|entrant| &entrant.candidate)))
    };

    let key = key(&racing, &candidates, arms.iter().map(|arm| arm.digest));
    let stored = Race::stored(&racing.dir, &key)?.filter(|race| race.entrants.len() == arms.len());
    let mut race = match stored {
        Some(race) if race.is_over() => race,
        stored => {
            // Until the finalists are known, the folder is held as that of a study which has none.
            let held = finals(racing.plan.finals(&[]))?;
            let recorder = held.start(held.record(), Role::Play(Shard::WHOLE), false)?;
            monitor.started();
            held.announce(&recorder.reconciliation);
            racing.prepare_pilots(Shard::WHOLE, false)?;
            let start = || Race::start(&racing.dir, key, candidates.into_iter());
            let (mut race, moved) = stored.map_or_else(start, |race| Ok((race, None)))?;
            moved.iter().for_each(|sentence| monitor.notice(sentence));
            racing.runner.race(&racing.plan, &arms, &mut race, &racing.dir)?;
            race
        }
    };
    let text = finals_of(&race);
    race.end(&text);
    race.write(&racing.dir)?;
    run::play(&finals(text)?, &RunOptions::default())
}

/// A hash of all that decides the course of a race.
fn key(racing: &PreparedRun, candidates: &[Candidate], arms: impl Iterator<Item = u64>) -> String {
    let (plan, arms) = (&racing.plan, Vec::from_iter(arms));
    let inputs =
        (&racing.signature, plan.study.seed, plan.arm_to_even().record.games, candidates, arms);
    format!("{:016x}", name_key(&serde_json::json!(inputs).to_string()))
}
