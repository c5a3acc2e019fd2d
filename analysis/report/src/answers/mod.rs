//! The findings in plain sentences, which open both the page and the terminal's output.

mod balance;
mod bidding;
mod cards;
mod handicap;
mod inert;
mod luck;
mod notices;
mod options;
mod people;
mod players;
mod scripts;
mod usage;
mod variants;

use serde::Serialize;

use self::balance::{balance, standings};
pub(crate) use self::inert::causes;
pub(crate) use self::notices::notices;
pub(crate) use self::people::{departures, notable};
pub(crate) use self::usage::habit;
pub(crate) use self::variants::{count_verdicts, measured, other_changes};
use crate::findings::{Findings, Series};
use crate::words::Unit;

/// The most answers on one topic. The tables have the rest.
pub(crate) const MOST: usize = 4;

/// A game is lopsided if the first side's score is further than this from even. Its balance then precedes the variants.
const LOPSIDED: f64 = 0.15;

/// One thing that the study found.
#[derive(Serialize)]
pub(crate) struct Answer {
    pub(crate) headline: String,
    /// The figures behind the headline, with their intervals.
    pub(crate) detail: String,
    /// The players and the rules that the answer applies to.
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
        let (headline, detail, setting) = (headline.into(), detail.into(), setting.into());
        Answer { headline, detail, setting, section }
    }
}

pub(crate) fn all(findings: &Findings) -> Vec<Answer> {
    let human_comparisons =
        || findings.human_comparisons.iter().filter(|of| of.arm.is_baseline).take(MOST);

    let options = findings.options.as_ref().map(|of| options::answer(findings, of));
    let ratings = if options.is_some() { Vec::new() } else { players::ratings(findings) };
    let is_ladder = !ratings.is_empty();
    // A study that rates players has many seatings, so skip the balance of any seating that another answer covers.
    let is_beside_people = |series: &Series| match series.arms[..] {
        [only] => is_ladder && human_comparisons().any(|of| of.arm.index == only.index),
        _ => false,
    };
    let is_told_elsewhere = |series: &Series| match (findings.rivals(series.first), series.fair) {
        _ if findings.options.is_some() => true,
        (Some(_), Some(_)) => true,
        (Some(_), None) => {
            is_ladder && (!findings.duels.is_empty() || findings.baselines().count() > 3)
        }
        (None, _) => is_beside_people(series),
    };
    let untold = findings.baselines().filter(|series| !is_told_elsewhere(series));
    // Answers to the study's explicit questions come first: ways to play a side, scripts, cards and luck.
    let mut answers = Vec::from_iter(options);
    answers.extend(scripts::unfired(findings));
    answers.extend(cards::all(findings));
    answers.extend(luck::all(findings));
    let balances: Vec<_> = untold.take(MOST).map(|series| balance(findings, series)).collect();
    let (variants, bids) = (variants::all(findings), bidding::all(findings));
    let variants = handicap::range(findings).into_iter().chain(variants);
    let variants: Vec<_> = variants.chain(inert::all(findings)).collect();
    let has_curves = findings.baselines().any(|series| series.fair.is_some());
    // If the baseline itself is far from even, say so before saying what the variants do.
    let is_lopsided = |series: &Series| {
        let score = series.most_even.score(0).estimate;
        findings.sides() > 2 || (score - findings.even_score()).abs() > LOPSIDED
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
    answers.extend(human_comparisons().map(|of| people::answer(findings, of)));
    answers
}

/// When and how a typical game ends.
fn timeline(findings: &Findings, series: &Series) -> Option<Answer> {
    let arm = Some(series.most_even).filter(|arm| !arm.has_many_failures())?;
    let endings = findings.run.game.endings.iter().zip(&arm.endings);
    let (ending, games) = endings.max_by_key(|(_, games)| games.iter().sum::<u64>())?;
    let (name, share) = (&ending.name, Unit::Share.with_range(arm.share(games)?));
    let mut detail = format!("The commonest ending was “{name}”, in {share} of games.");
    let headline = match arm.mean_turn().map(|mean| Unit::Plain.parts(mean)) {
        Some((mean, range)) => {
            detail = format!("Its 95% interval is {range}. {detail}");
            format!("On average a game ends on turn {mean}.")
        }
        None => format!("Every game played ended on turn {}.", arm.median_turn()?),
    };
    Some(Answer::new("course", headline, detail, findings.words().setting(arm)))
}
