//! The warnings at the top of a report, such as an unfinished run or failed games.

use brink_stats::Precision;

use super::{inert, scripts, usage};
use crate::findings::{Counts, Findings};
use crate::words::{self, count, counted};

/// The most arms that the warning on unplaced handicaps names. The table of arms has the rest.
const MOST_NAMED: usize = 4;

pub(crate) fn notices(findings: &Findings) -> Vec<String> {
    let (arms, mut notices) = (findings.arms, Vec::from_iter(findings.run.study.stand_in.clone()));
    if !findings.has_every_game() {
        let stored = count(arms.iter().map(Counts::stored).sum());
        let planned = counted(arms.iter().map(|of| of.arm.games).sum(), "game");
        notices
            .push(format!("This run is unfinished: the folder holds {stored} of its {planned}."));
    }
    if findings.untallied > 0 {
        notices.push(format!(
            "This run is incomplete: the tallies of {} are missing, and the figures on what happens within games leave them out.",
            counted(findings.untallied, "game"),
        ));
    }
    notices.extend(imprecision(findings));
    let mut failures =
        arms.iter().filter_map(|of| Some((of.name(), of.failures.first_key_value()?)));
    if let Some((arm, (deal, cause))) = failures.next() {
        notices.push(format!(
            "{} failed. Estimates and counts are of the games that finished, while ranges and verdicts allow for \
             any result of those that failed. One is deal {deal} of {arm}: {cause}.",
            counted(findings.failed(), "game"),
        ));
    }
    notices.extend(shortfall(arms));
    notices.extend(usage::notices(findings));
    notices.extend(scripts::unfired(findings));
    notices.extend(inert::all(findings));
    notices
}

/// A warning on the arms whose scores are less precise than the study asks. It skips an arm whose handicap could not
/// always be placed, since that arm has no score.
fn imprecision(findings: &Findings) -> Option<String> {
    let precision = findings.run.study.precision.filter(|_| findings.has_every_game())?;
    let (target, asked) =
        (Precision::new(precision, findings.run.study.floor), words::points(precision));
    let is_short = |arm: &&Counts| arm.shortfall.is_none() && !target.is_met(&arm.record);
    let short = Vec::from_iter(findings.arms.iter().filter(is_short));
    let cause = match short.iter().all(|arm| target.is_at_floor(&arm.record)) {
        true if short.iter().all(|of| of.arm.packs > 1) => {
            " More games cannot help, since the invented packs differ by more than that."
        }
        true => " More games cannot help, since the bot's fits differ by more than that.",
        false => "",
    };
    let scores = counted(short.len() as u64, "score");
    (!short.is_empty()).then(|| {
        format!("The study asks for scores within {asked}, and {scores} fell short of that.{cause}")
    })
}

/// A warning on the arms that have no figures, because the set-up did not always have room for the whole handicap.
fn shortfall(arms: &[Counts]) -> Option<String> {
    let short: Vec<_> = arms.iter().filter_map(|of| Some((of.name(), of.shortfall?))).collect();
    short.first()?;
    let told = short.iter().take(MOST_NAMED).map(|(arm, of)| {
        let (games, all, least) = (count(of.games), counted(of.out_of, "game"), of.least_placed);
        format!(" In {arm} it fell short in {games} of {all}, placing as little as {least}.")
    });
    Some(format!(
        "No figure is given for {} in which the set-up did not always leave room for the whole handicap.{} \
         Try smaller handicaps, or rules that leave more room.",
        counted(short.len() as u64, "arm"),
        told.collect::<String>()
    ))
}
