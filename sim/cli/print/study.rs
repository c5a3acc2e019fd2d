//! The output of the commands that prepare a study: `init`, `plan` and `tune`.

use std::path::Path;

use brink_input::Provenance;
use brink_runner::counted;
use brink_study::Plan;
use brink_study::record::Arm;
use indicatif::HumanCount;

use crate::api::{Timing, TuneResult, WrittenStudy, score_margin};
use crate::cli::Outcome;
use crate::cli::layout::{table, warning};

const LEGEND: &str = "\
`score` is the most that chance makes an arm's 95% interval reach, in percentage points. Where luck is
taken out, it is less. `difference` is the same for two arms of that size, and shared deals make it less.
Four times the games halve both.";

pub(crate) fn studies(studies: Vec<[String; 2]>) -> Outcome {
    let rows = [["study", "title"].map(String::from)].into_iter().chain(studies).map(Vec::from);
    let hint = "\n`brink run NAME` plays one, and `brink init NAME` writes it out to edit.\n";
    Outcome::new(table(&Vec::from_iter(rows)) + hint, None)
}

pub(crate) fn init(written: &WrittenStudy) -> Outcome {
    let file = written.study.display();
    let flag = if written.starts_programs { " --allow-commands" } else { "" };
    let game = written.game.as_ref().map(|id| format!(" --game {id}")).unwrap_or_default();
    let wrote = written.files.iter().map(|path| format!("Wrote {}\n", path.display()));
    let next = format!(
        "\nEdit the study (`brink list rules{game}` gives the keys), and then:\n  \
         brink plan {file}{flag}   checks it, and says how long it will take\n  \
         brink run {file}{flag}    plays it, and writes its report\n"
    );
    Outcome::new(wrote.chain([next]).collect(), None)
}

/// The output of `brink plan`. `unit` is "thread" or "core", as in "about 2 minutes on 8 cores".
pub(crate) fn plan(plan: &Plan, timing: Timing, unit: &str) -> Outcome {
    let mut rows = vec![["arm", "games", "score", "difference"].map(String::from).to_vec()];
    rows.extend(plan.arms.iter().map(|arm| row(&arm.record)));
    let mut output = format!(
        "{}\n{} of {} in {}, with seed {}\n\n{}\n{LEGEND}\n",
        plan.study.title,
        counted(plan.games(), "game"),
        plan.plugin.description().name,
        counted(plan.arms.len() as u64, "arm"),
        plan.study.seed,
        table(&rows),
    );

    if let Some(Provenance { values, invented, inferred, public, .. }) =
        plan.arms[0].variant.provenance()
    {
        output += &format!(
            "\nThe content pack is sound. Of its {values} values, {invented} are invented, {inferred} inferred, and {public} from public reports.\n{}",
            warning(plan.study.stand_in.as_deref()),
        );
        output = output.trim_end().to_owned() + "\n";
    }
    let pilots = plan.pilots();
    if !pilots.is_empty() {
        output += &format!(
            "\nFirst the players adapt to the changed rules, in {} of about {} in all, and at most {}.\n",
            counted(pilots.len() as u64, "pilot"),
            counted(pilots.iter().map(|pilot| pilot.likely_games).sum(), "game"),
            HumanCount(pilots.iter().map(|pilot| pilot.budget).sum()),
        );
    }
    let points = |share: f64| (share * 1e6).round() / 1e4;
    if let Some(floor) = plan.study.floor {
        output += &format!(
            "The players' fits differ too, so no number of games brings a score within much less than ±{:.1}.\n\
             That is for the published rules. The fits may differ far more under others.\n",
            100.0 * floor
        );
    }
    output += &match (plan.study.precision, plan.study.floor) {
        (None, _) => String::new(),
        (Some(precision), Some(floor)) if precision <= floor => format!(
            "So more games cannot give ±{}. All arms stop together, once chance adds little to that floor.\n",
            points(precision)
        ),
        (Some(precision), _) => format!(
            "These are the most games. All arms stop together, once every score is within ±{}.\n",
            points(precision)
        ),
    };
    match timing {
        Timing::Seconds(seconds, threads) => {
            let (time, threads) = (duration(seconds), counted(threads as u64, unit));
            Outcome::new(format!("{output}\nLikely time to play: {time} on {threads}\n"), None)
        }
        Timing::Refused(why) => Outcome::new(format!("{output}\nNot timed: {why}\n"), None),
        Timing::Failed(error) => Outcome::new(output, Some(error)),
    }
}

fn row(arm: &Arm) -> Vec<String> {
    let (games, score) = (HumanCount(arm.games).to_string(), 100.0 * score_margin(arm.games));
    let points = |margin: f64| format!("±{margin:.*}", if margin < 0.1 { 3 } else { 1 });
    vec![arm.arm.clone(), games, points(score), points(score * 2f64.sqrt())]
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

pub(crate) fn tune(result: TuneResult, out: &Path) -> Outcome {
    let mut output: String = result.matches.into_iter().map(|line| line + "\n").collect();
    if result.is_improved {
        output += &format!("\nWeights: {}\n", out.display());
    } else if result.failure.is_none() {
        output += &format!("\nNo new weights won, so {} holds the starting ones.\n", out.display());
    }
    Outcome::new(output, result.failure)
}
