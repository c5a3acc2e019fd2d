//! The smallest change that makes the game even, among the finalists of a race.

use super::{Answer, changes, stand_in, variants};
use crate::findings::{Evenness, Findings};
use crate::sections::Note;
use crate::words::{self, counted, quoted};

pub(super) fn answer(findings: &Findings) -> Option<Answer> {
    let (race, standings) = (findings.race.as_ref()?, findings.by_evenness());
    let baseline = standings.iter().find(|of| of.series.is_baseline)?;
    let remedy = findings.smallest_remedy().or(standings.first().copied())?;
    let name = quoted(words::label(remedy.arm.arm));
    let is_precise = findings
        .reported_sides()
        .all(|side| remedy.arm.score(side).half_width() <= findings.margin());
    let verdict = match (remedy.series.is_baseline, remedy.is_uneven()) {
        _ if findings.is_invented() => format!(
            "These games cannot say what would even the real game. {}, the bots' games are most even {}.",
            stand_in::opening(findings),
            if remedy.series.is_baseline {
                "with no change".to_owned()
            } else {
                format!("with {name}")
            }
        ),
        (true, true) => "No change tried makes the bots' games surely more even.".to_owned(),
        (true, false) if is_precise => {
            "The bots' games are already even, so no change is needed.".to_owned()
        }
        (true, false) => "These games cannot show that any change is needed.".to_owned(),
        (false, true) => format!(
            "No change tried makes the bots' games even, but {name} is the smallest to come as close as any."
        ),
        (false, false) if is_precise => {
            format!("The smallest change found that makes the bots' games even is {name}.")
        }
        (false, false) => {
            format!("The smallest change found that may make the bots' games even is {name}.")
        }
    };
    let figure = match remedy.series.is_baseline {
        true => format!(
            "As the rules stand, {}.{}",
            scores(findings, baseline),
            variants::many_draws(baseline)
        ),
        false => variants::figure(findings, &remedy, baseline),
    };
    let finalists = Vec::from_iter(standings.iter().filter_map(|of| snippet(findings, of)));
    let all = counted(race.entrants.len() as u64, "change");
    let mut method =
        format!("Brink raced {all}, and played the best {} again on fresh deals.", finalists.len());
    let sets_handicap = |change: &str| change.lines().any(|line| line.starts_with("handicap."));
    if !findings.is_invented()
        && !race.entrants.iter().any(|of| sets_handicap(&of.candidate.change))
    {
        method += " Other handicaps were not among them.";
    }
    let answer = Answer {
        advice: (!remedy.series.is_baseline).then(|| format!("Play with one change: {name}.")),
        snippets: finalists,
        ..Answer::new("variants", format!("{verdict} {figure}"))
    };
    Some(variants::shown(findings, answer.and((race.rounds > 0).then_some(method)), &standings))
}

fn scores(findings: &Findings, of: &Evenness) -> String {
    findings.words().wins(of.arm, findings.reported_sides())
}

/// A finalist's lines, under what they do.
fn snippet(findings: &Findings, of: &Evenness) -> Option<Note> {
    let others = match changes::besides_the_score(findings, of.comparison?) {
        others if others.is_empty() => {
            "No large change is seen in the length, the endings or the luck.".to_owned()
        }
        others => others.join(" "),
    };
    let subject = format!("{}: {}. {others}", words::label(of.arm.arm), scores(findings, of));
    Some(Note { subject, text: of.candidate?.change.clone() })
}
