//! `brink plan`: checks a study, and says what running it would give and cost.

use brink_input::Provenance;
use brink_runner::Runner;
use brink_study::{Arm, GamePlugin, Overrides};

use crate::arguments;
use crate::consent;
use crate::layout::{counted, grouped, table, warning};
use crate::outcome::{Outcome, Problem};
use crate::sample::seconds_to_play;
use crate::source::{Shipped, Source};

/// The standard errors that a 95% interval reaches each way.
const Z: f64 = 1.96;

const LEGEND: &str = "\
`score` is how far an arm's 95% interval reaches, in percentage points, when the sides are even.
`difference` is the same for two arms of that size. Shared deals usually make it narrower.
Four times the games halve both.";

pub(crate) fn plan(
    arguments: &arguments::Plan,
    games: &[&dyn GamePlugin],
    shipped: Shipped,
) -> Result<Outcome, Problem> {
    let source = Source::find(&arguments.study, shipped)?;
    let overrides = Overrides::new(arguments.games, None);
    let plan = source.plan(games, overrides.allowing_commands(arguments.allow_commands))?;
    let mut rows = vec![["arm", "games", "score", "difference"].map(String::from).to_vec()];
    rows.extend(plan.arms.iter().map(row));
    let mut output = format!(
        "{}\n{} of {} in {}, with seed {}\n\n{}\n{LEGEND}\n",
        plan.title,
        counted(plan.games(), "game"),
        plan.plugin.description().name,
        counted(plan.arms.len() as u64, "arm"),
        plan.seed,
        table(&rows),
    );

    if let Some(provenance) = &plan.arms[0].provenance {
        let Provenance { values, invented, inferred, public, .. } = provenance;
        output += &format!(
            "\nThe content pack is sound. Of its {values} values, {invented} are invented, {inferred} inferred, and {public} from public reports.\n{}",
            warning(plan.stand_in().as_deref()).trim_end(),
        );
        output = output.trim_end().to_owned() + "\n";
    }
    let pilots = plan.pilots();
    if !pilots.is_empty() {
        output += &format!(
            "\nFirst the players adapt to the changed rules, in {} of about {} in all, and at most {}.\n",
            counted(pilots.len() as u64, "pilot"),
            counted(pilots.iter().map(|pilot| pilot.likely_games()).sum(), "game"),
            grouped(pilots.iter().map(|pilot| pilot.budget).sum()),
        );
    }
    if let Some(precision) = plan.precision {
        output += &format!(
            "These are the most games. All arms stop together, once every `score` is within ±{}.\n",
            (precision * 1e6).round() / 1e4
        );
    }

    if let Err(refusal) = consent::check_study(&plan, &source, arguments.allow_commands) {
        return Ok(Outcome::success(format!("{output}\nNot timed: {refusal}\n")));
    }
    let runner = Runner::new(arguments.threads).map_err(Problem::failed)?;
    let threads = runner.install(rayon::current_num_threads);
    let seconds = runner.install(|| seconds_to_play(&plan, threads));
    if let Ok(seconds) = seconds {
        let unit = if arguments.threads.is_some() { "thread" } else { "core" };
        let (time, threads) = (duration(seconds), counted(threads as u64, unit));
        output += &format!("\nLikely time to play: {time} on {threads}\n");
    }
    Ok(Outcome { output, problem: seconds.err().map(Problem::failed) })
}

fn row(arm: &Arm) -> Vec<String> {
    // Wilson's interval at a score of a half, where it is widest.
    let score = 50.0 * Z / (arm.games as f64 + Z * Z).sqrt();
    let points = |reach: f64| format!("±{reach:.*}", if reach < 0.1 { 3 } else { 1 });
    vec![arm.name.clone(), grouped(arm.games), points(score), points(score * 2f64.sqrt())]
}

fn duration(seconds: f64) -> String {
    let (amount, unit) = match seconds {
        ..1.0 => return "under a second".to_owned(),
        ..120.0 => (seconds, "second"),
        ..7_200.0 => (seconds / 60.0, "minute"),
        ..172_800.0 => (seconds / 3_600.0, "hour"),
        _ => (seconds / 86_400.0, "day"),
    };
    format!("about {}", counted(amount.round() as u64, unit))
}
