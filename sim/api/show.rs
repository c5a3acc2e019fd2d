//! Plays one stored game again from `run.json`, and checks it against its row.

use std::path::Path;

use brink_dataset::{Engine, Results, Run};
use brink_input::{Diagnostic, Node};
use brink_kernel::{Description, Row, Winner};
use brink_study::analysis::RoundName;
use brink_study::side_named;
use serde_json::{Value, json};

use super::prepared::PreparedRun;
use super::{Catalog, Error, Monitor, consent};

/// A game's row, or why it failed.
type GameResult = Result<Row, String>;

/// A stored game, played again.
#[derive(Debug)]
pub struct ShownGame {
    /// Its arm's name, seed and deal, and its results, under the names and with the values of its Parquet row.
    pub row: Value,
    /// The warning that its components are invented, if they are.
    pub stand_in: Option<String>,
    /// The game's transcript, a line at a time.
    pub transcript: Vec<String>,
    /// Its result in words.
    pub result: String,
    /// Whether it went as its stored row says. `None` if the folder holds no such row.
    pub agrees: Option<bool>,
    /// A note on the engine that first played it, if that was not this one.
    pub other_engine: Option<String>,
    /// Present if the game failed, or differs from its stored row.
    pub failure: Option<Error>,
}

/// Plays game number `deal` of an `arm` of the results in `dir`.
pub fn show(
    catalog: Catalog,
    dir: &Path,
    arm: &str,
    deal: u64,
    allow_commands: bool,
    monitor: &dyn Monitor,
) -> Result<ShownGame, Error> {
    let results = Results::open(dir)?;
    let (prepared, index, planned) =
        prepare(catalog, &results, (arm, deal), allow_commands, monitor)?;
    let (PreparedRun { plan, signature: now, .. }, run) = (&prepared, results.run());
    let (game, seed, name, arm) =
        (plan.plugin.description(), plan.study.seed, &run.arms[index].arm, &plan.arms[planned]);
    let transcript = arm.runner.transcript(seed, deal);
    let played: GameResult = transcript.result.map_err(|failure| failure.to_string());
    let stored = results.game(index, deal)?.map(|game| game.result.map(Row::without_luck));
    let agrees = stored.as_ref().map(|stored| *stored == played);
    let Engine { version, signature: then } = &run.engine;
    let other_engine = (then != now).then_some(format!(
        "another engine played it: Brink {version} with signature {then}, where this is {now}"
    ));
    let failure = match stored.filter(|stored| *stored != played) {
        Some(stored) => {
            Some(mismatch(run, &stored, other_engine.as_deref(), arm.record.has_program))
        }
        None => played.as_ref().err().map(Error::failed),
    };
    let mut row = to_json(game, &played);
    (row["arm"], row["seed"], row["deal"]) = (json!(name), json!(seed), json!(deal));
    let (stand_in, result) = (run.study.stand_in.clone(), in_words(game, &played));
    Ok(ShownGame {
        row,
        stand_in,
        transcript: transcript.lines,
        result,
        agrees,
        other_engine,
        failure,
    })
}

/// The position file of game number `deal` of an `arm` of the results in `dir`, at the start of a `round`.
pub fn position_in_game(
    catalog: Catalog,
    dir: &Path,
    (arm, deal): (&str, u64),
    round: &RoundName,
    allow_commands: bool,
    monitor: &dyn Monitor,
) -> Result<Node, Error> {
    let results = Results::open(dir)?;
    let (PreparedRun { plan, .. }, index, planned) =
        prepare(catalog, &results, (arm, deal), allow_commands, monitor)?;
    let arm = &plan.arms[planned];
    let transcript = arm.runner.transcript(plan.study.seed, deal);
    let stored = results.game(index, deal)?.and_then(|game| game.result.ok());
    if stored.is_some_and(|stored| transcript.result.as_ref() != Ok(&stored.without_luck())) {
        let help = "without `--position`, `brink show` says why";
        return Err(Error::failed_with_help(
            "this game no longer goes as it did when it was stored",
            help,
        ));
    }
    Ok(arm.variant.position_at(arm.handicap, &transcript.moves, round)?)
}

/// The stored study, ready to play this `arm`, with the arm's index in the results and in the plan.
fn prepare<'a>(
    catalog: Catalog<'a>,
    results: &Results,
    (arm, deal): (&str, u64),
    allow_commands: bool,
    monitor: &'a dyn Monitor,
) -> Result<(PreparedRun<'a>, usize, usize), Error> {
    let index = find_arm(results.run(), arm, deal)?;
    let name = &results.run().arms[index].arm;
    let prepared = PreparedRun::of_results(catalog, results, allow_commands, monitor)?;
    let unknown = || Error::failed(format!("the study in run.json does not give the arm `{name}`"));
    let planned =
        prepared.plan.arms.iter().position(|arm| arm.record.arm == *name).ok_or_else(unknown)?;
    let arm = &prepared.plan.arms[planned];
    consent::check(&prepared.source, std::slice::from_ref(arm), allow_commands)?;
    arm.pilot.iter().try_for_each(|pilot| prepared.recall_pilot(pilot))?;
    Ok((prepared, index, planned))
}

fn find_arm(run: &Run, name: &str, deal: u64) -> Result<usize, Diagnostic> {
    let names = || run.arms.iter().map(|arm| arm.arm.as_str());
    let handicap =
        name.rsplit_once('/').and_then(|(rest, last)| Some((rest, last.split_once('+')?)));
    let usual = handicap.and_then(|(rest, (side, amount))| {
        Some(format!("{rest}/{}+{amount}", run.game.sides[side_named(side, &run.game.sides)?].id))
    });
    let index =
        names().position(|known| known.eq_ignore_ascii_case(usual.as_deref().unwrap_or(name)));
    let index = index.ok_or_else(|| Diagnostic::unknown("arm", name, names()))?;
    match run.arms[index].games {
        games if deal < games => Ok(index),
        games => Err(Diagnostic::new(format!("`{name}` has no deal {deal}"))
            .with_help(format!("its deals run from 0 to {}", games.saturating_sub(1)))),
    }
}

fn mismatch(
    run: &Run,
    stored: &GameResult,
    other_engine: Option<&str>,
    has_program: bool,
) -> Error {
    let help = if let Some(note) = other_engine {
        &format!("{note}. Use that build to see it, or `brink run` to play the study with this one")
    } else if has_program && stored.is_err() {
        "the next `brink run` plays an outside program's failed games again, and stores how they go"
    } else if has_program {
        "an outside program repeats a game only if it is unchanged, and takes all its luck from `seed`"
    } else {
        "the engine's signature is unchanged, so either the folder was edited or play has changed in a \
         way that the signature misses"
    };
    let message = format!("the stored game went differently: {}", in_words(&run.game, stored));
    Error::failed_with_help(message, help)
}

fn in_words(game: &Description, played: &GameResult) -> String {
    let Row { outcome, fingerprint, .. } = match played {
        Ok(row) => row,
        Err(cause) => return format!("failed, because {cause}"),
    };
    let winner = match outcome.winner {
        Winner::Side(side) => format!("{} wins", game.sides[usize::from(side)].name),
        Winner::Draw => "a draw".to_owned(),
    };
    let ending = &game.endings[usize::from(outcome.ending)].name;
    format!("{winner} on turn {} ({ending}), fingerprint {fingerprint}", outcome.end_turn)
}

/// The game's fields, under the names and with the values of its Parquet row.
fn to_json(game: &Description, played: &GameResult) -> Value {
    let row = played.as_ref().ok();
    let mut object = json!({
        "winner": row.map(|row| game.winner_id(row.outcome.winner)),
        "ending": row.map_or("failed", |row| &game.endings[usize::from(row.outcome.ending)].id),
        "end_turn": row.map(|row| row.outcome.end_turn),
        "fingerprint": row.map(|row| row.fingerprint),
        "failure": played.as_ref().err(),
    });
    for (index, column) in game.columns.iter().enumerate() {
        object[&column.id] = json!(row.map(|row| row.columns[index]));
    }
    object
}
