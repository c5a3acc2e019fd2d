//! `brink show`: plays one stored game again from `run.json`, and checks it against its row.

use brink_dataset::{Engine, Results, Run};
use brink_input::Diagnostic;
use brink_kernel::{Description, Row, Winner};
use brink_runner::Runner;
use brink_study::{Arm, GamePlugin, Overrides, Plan, side_named};
use serde_json::{Value, json};

use crate::arguments;
use crate::consent;
use crate::layout::warning;
use crate::outcome::{Outcome, Problem};
use crate::pilots::Pilots;
use crate::signature::signature;
use crate::source::Source;

/// A game's row, or why it failed.
type Played = Result<Row, String>;

pub(crate) fn show(
    arguments: &arguments::Show,
    games: &[&dyn GamePlugin],
) -> Result<Outcome, Problem> {
    let results = Results::open(&arguments.dir)?;
    let (run, deal) = (results.run(), arguments.deal);
    let index = find_arm(run, &arguments.arm, deal)?;
    let name = &run.arms[index].arm;
    let source = Source::of(&results)?;
    let plan = plan_again(&source, run, games, arguments.allow_commands)?;
    let arm = plan.arms.iter().find(|arm| arm.name == *name).ok_or_else(|| {
        Problem::failed(format!("the study in run.json does not give the arm `{name}`"))
    })?;
    consent::check_arms([arm], arguments.allow_commands)?;
    source.check_programs_are_found([arm])?;

    let (game, now) = (plan.plugin.description(), signature(plan.plugin)?);
    if let Some(pilot) = &arm.pilot {
        let (dir, runner) = (&arguments.dir, &Runner::new(None).map_err(Problem::failed)?);
        Pilots { dir, signature: &now, seed: plan.seed, runner, shows_progress: true }
            .recall(pilot)?;
    }

    let transcript = arm.runner.transcript(plan.seed, deal);
    let played: Played = transcript.result.map_err(|failure| failure.to_string());
    let stored = results.game(index, deal)?.map(|game| game.result);
    let agrees = stored.as_ref().map(|stored| *stored == played);
    let Engine { version, signature: then } = &run.engine;
    let other_engine = (*then != now).then(|| {
        format!(
            "another engine played it: Brink {version} with signature {then}, where this is {now}"
        )
    });

    let output = if arguments.json {
        let mut object = to_json(game, &played);
        object["arm"] = json!(name);
        object["seed"] = json!(plan.seed);
        object["deal"] = json!(deal);
        object["stand_in"] = json!(run.study.stand_in.is_some());
        object["agrees"] = json!(agrees);
        object["same_engine"] = json!(other_engine.is_none());
        object["transcript"] = json!(transcript.lines);
        format!("{object:#}\n")
    } else {
        let check = match agrees {
            Some(true) => "This matches the stored row.",
            Some(false) => "This does not match the stored row.",
            None => "The folder holds no row of this game to check it against.",
        };
        let note =
            other_engine.as_ref().map(|note| format!("Note that {note}.\n")).unwrap_or_default();
        let (story, result) = (transcript.lines.join("\n"), in_words(game, &played));
        format!(
            "{}{name}, seed {}, deal {deal}\n\n{}\n\nResult: {result}\n{check}\n{note}",
            warning(run.study.stand_in.as_deref()),
            plan.seed,
            story.trim_start_matches('\n')
        )
    };
    let problem = match (stored, &played) {
        (Some(stored), _) if stored != played => Some(mismatch(run, &stored, other_engine, arm)),
        (_, Err(cause)) => Some(Problem::failed(cause)),
        _ => None,
    };
    Ok(Outcome { output, problem })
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

/// The plan of a stored study, which is that of `run`.
pub(crate) fn plan_again<'a>(
    source: &Source,
    run: &Run,
    games: &[&'a dyn GamePlugin],
    allow_commands: bool,
) -> Result<Plan<'a>, Diagnostic> {
    let plugin = games.iter().find(|plugin| plugin.description().id == run.game.id);
    let plugin = plugin
        .ok_or_else(|| Diagnostic::new(format!("this build cannot play {}", run.game.name)))?;
    source.plan(&[*plugin], Overrides::default().allowing_commands(allow_commands))
}

fn mismatch(run: &Run, stored: &Played, other_engine: Option<String>, arm: &Arm) -> Problem {
    let help = if let Some(other_engine) = other_engine {
        other_engine + ". Use that build to see it, or `brink run` to play the study with this one"
    } else if !arm.programs.is_empty() && stored.is_err() {
        "the next `brink run` plays an outside program's failed games again, and stores how they go"
            .to_owned()
    } else if !arm.programs.is_empty() {
        "an outside program repeats a game only if it is unchanged, and takes all its luck from `seed`".to_owned()
    } else {
        "the engine's signature is unchanged, so either the folder was edited or play has changed in a \
         way that the signature misses"
            .to_owned()
    };
    let message = format!("the stored game went differently: {}", in_words(&run.game, stored));
    Problem::Failed(Diagnostic::new(message).with_help(help))
}

fn in_words(game: &Description, played: &Played) -> String {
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
fn to_json(game: &Description, played: &Played) -> Value {
    let row = played.as_ref().ok();
    let mut object = json!({
        "winner": row.map(|row| match row.outcome.winner {
            Winner::Side(side) => game.sides[usize::from(side)].id.as_str(),
            Winner::Draw => "draw",
        }),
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
