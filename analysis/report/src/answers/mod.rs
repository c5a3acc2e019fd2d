//! The findings in plain sentences, which open both the page and the terminal's output.

mod balance;
mod bidding;
mod cards;
mod handicap;
mod inert;
mod luck;
mod options;
mod people;
mod players;
mod scripts;
mod shortfall;
mod timeline;
mod usage;
mod variants;

use serde::Serialize;

use self::balance::{balance, standings};
pub(crate) use self::inert::causes;
pub(crate) use self::people::{departures, notable};
use self::timeline::timeline;
pub(crate) use self::usage::habit;
pub(crate) use self::variants::{count_verdicts, measured, other_changes};
use crate::findings::{Findings, Series};
use crate::words::{self, counted};

/// The most answers on one topic. The tables have the rest.
pub(crate) const MOST: usize = 4;

/// A score this far from even is the first thing to say of a game.
const LOPSIDED: f64 = 0.15;

/// One thing that the study found.
#[derive(Serialize)]
pub(crate) struct Answer {
    pub(crate) headline: String,
    /// The figures behind it, with their intervals.
    pub(crate) detail: String,
    /// The players and the rules that it holds for.
    pub(crate) setting: String,
    /// The id of the section that has the evidence.
    section: &'static str,
}

impl Answer {
    pub(crate) fn new(
        section: &'static str,
        headline: impl Into<String>,
        detail: impl Into<String>,
        setting: impl Into<String>,
    ) -> Answer {
        Answer {
            headline: headline.into(),
            detail: detail.into(),
            setting: setting.into(),
            section,
        }
    }
}

/// What a reader must know before trusting anything else.
pub(crate) fn notices(findings: &Findings) -> Vec<String> {
    let mut notices = Vec::from_iter(findings.run.study.stand_in.clone());
    if !findings.has_every_game() {
        notices.push(format!(
            "This run is unfinished: the folder holds {} of its {}.",
            words::count(findings.stored()),
            counted(findings.planned(), "game"),
        ));
    }
    if findings.untallied > 0 {
        notices.push(format!(
            "This run is incomplete: the tallies of {} are missing, and the figures on what happens within games leave them out.",
            counted(findings.untallied, "game"),
        ));
    }
    let imprecise = findings.arms.iter().filter(|arm| !findings.is_precise(arm)).count() as u64;
    if let Some(precision) =
        findings.run.study.precision.filter(|_| imprecise > 0 && findings.has_every_game())
    {
        notices.push(format!(
            "The study asks for scores within {}, and {} ended short of that.",
            words::points(precision),
            counted(imprecise, "arm")
        ));
    }
    let mut failures =
        findings.arms.iter().filter_map(|of| Some((of.arm, of.failures.first_key_value()?)));
    if let Some((arm, (deal, cause))) = failures.next() {
        notices.push(format!(
            "{} failed. Estimates and counts are of the games that finished, while ranges and verdicts allow for \
             any result of those that failed. \
             One is deal {deal} of {}: {cause}.",
            counted(findings.failed(), "game"),
            arm.arm,
        ));
    }
    notices.extend(shortfall::notice(findings));
    notices.extend(usage::notices(findings));
    notices
}

pub(crate) fn all(findings: &Findings) -> Vec<Answer> {
    let is_baseline = |arm: usize| findings.run.arms[arm].variant == findings.run.arms[0].variant;
    let human_comparisons =
        || findings.human_comparisons.iter().filter(|of| is_baseline(of.arm)).take(MOST);

    let options = findings.options.as_ref().map(|of| options::answer(findings, of));
    let ratings = if options.is_some() { Vec::new() } else { players::ratings(findings) };
    let is_ladder = !ratings.is_empty();
    // A ladder has many seatings, so nothing is said twice of any.
    let is_beside_people =
        |series: &Series| is_ladder && human_comparisons().any(|of| series.arms == [of.arm]);
    let is_told_elsewhere = |series: &Series| match (findings.rivals(series.first), series.fair) {
        _ if findings.options.is_some() => true,
        (Some(_), Some(_)) => true,
        (Some(_), None) => {
            is_ladder && (!findings.duels.is_empty() || findings.baselines().count() > 3)
        }
        (None, _) => is_beside_people(series),
    };
    let untold = findings.baselines().filter(|series| !is_told_elsewhere(series));
    // What a study went out of its way to ask comes first.
    let mut answers = Vec::from_iter(options);
    answers.extend(scripts::unfired(findings));
    answers.extend(cards::all(findings));
    answers.extend(luck::all(findings));
    let balances: Vec<_> = untold.take(MOST).map(|series| balance(findings, series)).collect();
    let (variants, bids) = (variants::all(findings), bidding::all(findings));
    let variants = handicap::range(findings).into_iter().chain(variants);
    let variants: Vec<_> = variants.chain(inert::all(findings)).collect();
    let has_curves = findings.baselines().any(|series| series.fair.is_some());
    // What a variant does matters less than that the game itself is far from even.
    let is_lopsided = |series: &Series| {
        let arm = findings.most_even(series);
        findings.sides() > 2 || (arm.score(0).estimate - findings.even_score()).abs() > LOPSIDED
    };
    let parts = if !findings.run.study.field.is_empty() {
        [bids, balances, variants, ratings]
    } else if has_curves {
        [variants, balances, bids, ratings]
    } else if ratings.is_empty() && findings.baselines().next().is_some_and(is_lopsided) {
        [balances, Vec::from_iter(handicap::own(findings)), variants, bids]
    } else {
        [variants, ratings, balances, bids]
    };
    answers.extend(parts.into_iter().flatten());
    answers.extend(usage::of_baseline(findings));
    answers.extend(findings.apart.iter().take(MOST).map(|series| standings(findings, series)));
    if findings.run.study.field.is_empty() {
        answers.extend(players::evening(findings));
    }

    let typical = findings.typical().next().filter(|series| !is_beside_people(series));
    answers.extend(typical.and_then(|series| timeline(findings, series)));
    answers.extend(human_comparisons().map(|of| people::human_comparison(findings, of)));
    answers
}
