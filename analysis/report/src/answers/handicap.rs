//! The handicap that makes the game even.

use std::collections::BTreeMap;

use brink_stats::{AuctionFormat, Verdict};

use super::{ANSWER_ROWS, Answer};
use crate::findings::{Findings, Series};
use crate::sections::handicap;
use crate::table::Table;
use crate::words::{self, Unit, capitalised, first_few, listed, percent, quoted};

/// The most players that a sentence names with one handicap, and the most unequal pairs that get a remark.
const MOST_NAMED: usize = 4;

pub(super) fn answer(findings: &Findings) -> Option<Answer> {
    let series = findings.main_series().filter(|series| series.fair.is_some())?;
    let answer = match findings.rivals(series.first) {
        Some(_) => Answer::new("handicap", evened(findings, series)?),
        None => between_equals(findings, series),
    };
    Some(answer.shown_by(handicap::curve(findings, series), table(findings, series)))
}

fn between_equals(findings: &Findings, series: &Series) -> Answer {
    let words = findings.words();
    let Some((whole, agreement)) = series.best_whole else {
        let verdict = match series.fair {
            Some(Ok(fair)) => {
                let fair = words.signed(series.first, fair.estimate.round() as i64);
                format!("The bots' games are even at roughly {fair}.")
            }
            Some(Err(missed)) if missed.is_outside => {
                "No handicap tried makes the bots' games even.".to_owned()
            }
            _ => "These games cannot place the fair handicap.".to_owned(),
        };
        let advice = handicap::advice(findings, series);
        return Answer::new("handicap", format!("{verdict} {}", advice.unwrap_or_default()));
    };
    let (side, unit) = (words.the(usize::from(whole < 0)), words.unit(series.first));
    let gift = format!("{} extra {unit}", whole.abs());
    let (rule, advice) = match whole {
        0 => (
            "Play with no handicap".to_owned(),
            "Sides are drawn by lot, and there is no handicap.".to_owned(),
        ),
        _ => (
            format!("Give {side} {gift}"),
            format!("Sides are drawn by lot, and {side} starts with {gift}."),
        ),
    };
    let bidding = findings.biddings.iter().find(|of| of.series.first.arm == series.first.arm);
    let bid = bidding.and_then(|of| of.auction(AuctionFormat::Glass)).map(|auction| {
        let is_sure = auction.agreement.is_sure();
        let (bid, is) = if is_sure { ("bid", "is") } else { ("the best guess is to bid", "seems") };
        let reason = match auction.equilibrium[0][..] {
            [(Some(best), _)] if u64::from(best.amount) + 1 == whole.unsigned_abs() => {
                format!(", since {} {is} slightly too much", whole.abs())
            }
            _ => String::new(),
        };
        format!(" If you bid for sides instead, {bid} {}{reason}.", words.equilibrium(auction))
    });
    let (best, rules) =
        (words.signed(series.first, whole), words::label(series.first).to_lowercase());
    let rival = series.neighbours.iter().map(|&(at, _)| at).find(|&at| at != whole);
    let (verdict, in_brief) = match rival.map(|at| words.signed(series.first, at)) {
        _ if agreement.is_sure() => (
            format!("{rule}: that makes the bots' games most even."),
            format!("Under the {rules}, the most even game is with {best}."),
        ),
        Some(rival) => (
            format!(
                "{rule}: that seems to make the bots' games most even, with {rival} close behind."
            ),
            format!("Under the {rules}, the most even game is with {best} or {rival}."),
        ),
        None => (
            format!("{rule}: that seems to make the bots' games most even."),
            format!("Under the {rules}, the most even game seems to be with {best}."),
        ),
    };
    let [verdict, in_brief] =
        [verdict, in_brief].map(|text| text + bid.as_deref().unwrap_or_default());
    let with = |at: i64| {
        let score = series.arms.iter().find(|arm| arm.handicap_for(0) == at)?.score(0);
        Some(format!(
            "With {}, {} wins {}.",
            words.signed(series.first, at),
            words.the(0),
            percent(score)
        ))
    };
    let scores =
        Vec::from_iter(with(whole).into_iter().chain(with(0).filter(|_| whole != 0))).join(" ");
    let (support, in_brief) = (Some((agreement, best)), Some(in_brief));
    let answer =
        Answer { support, in_brief, advice: Some(advice), ..Answer::new("handicap", verdict) };
    answer.and((!scores.is_empty()).then_some(scores))
}

/// The score at the handicaps nearest the fair one.
fn table(findings: &Findings, series: &Series) -> Table {
    let (words, mut arms) = (findings.words(), series.arms.clone());
    arms.sort_by_key(|arm| arm.handicap_for(0).abs_diff(series.most_even.handicap_for(0)));
    arms.truncate(ANSWER_ROWS - 4);
    arms.sort_by_key(|arm| arm.handicap_for(0));
    Table::of("arms", "The handicaps nearest to even", arms)
        .text("Handicap", |arm| capitalised(&words.handicap(arm)))
        .interval(&format!("{} wins", words.side(0)), Unit::Share, |arm| arm.score(0))
        .done()
}

/// What the other seatings of the baseline show: each player's own most even handicap, and that between unequal players.
pub(super) fn others(findings: &Findings) -> Vec<String> {
    let (words, main) = (findings.words(), findings.main_series().map(|main| &main.first.arm));
    let others = || findings.baselines().filter(|series| Some(&series.first.arm) != main);
    let mut wholes: BTreeMap<i64, Vec<String>> = BTreeMap::new();
    for series in others().filter(|series| findings.rivals(series.first).is_none()) {
        series
            .best_whole
            .iter()
            .for_each(|of| wholes.entry(of.0).or_default().push(quoted(&series.first.players)));
    }
    let told = wholes.into_iter().map(|(whole, names)| {
        format!(
            "{} for {}",
            words.signed(&findings.run.arms[0], whole),
            first_few(names, MOST_NAMED)
        )
    });
    let told = Some(listed(told)).filter(|told| !told.is_empty());
    let equal =
        told.map(|told| format!("With other bots, the most even handicap looks to be {told}."));
    let unequal = others().filter_map(|series| evened(findings, series)).take(MOST_NAMED);
    equal.into_iter().chain(unequal).chain(own_handicaps(findings)).collect()
}

/// The handicap that evens a seating of unequal players, if several were tried.
fn evened(findings: &Findings, series: &Series) -> Option<String> {
    let (words, players) = (findings.words(), findings.rivals(series.first)?);
    let seats =
        listed([0, 1].map(|side| format!("{} as {}", quoted(players[side]), words.the(side))));
    let cure = words.no_fair_handicap(series).unwrap_or_default();
    Some(match series.fair? {
        Ok(fair) => {
            let (fair, unit) = (Unit::Handicap(words).with_range(fair), words.unit(series.first));
            format!("The bots {seats} are even at {fair}, in {unit}.")
        }
        Err(missed) if missed.is_outside => {
            format!("No handicap tried evens the bots {seats}. {cure}")
        }
        Err(_) => {
            format!("These games cannot place the handicap that evens the bots {seats}. {cure}")
        }
    })
}

/// With three or more sides: which gain by their own largest handicap.
fn own_handicaps(findings: &Findings) -> Option<String> {
    let series = findings.main_series().filter(|_| findings.sides() > 2)?;
    let (words, arms) = (findings.words(), || series.arms.iter().copied());
    let level = arms().find(|arm| arm.handicap_side.is_none())?;
    let verdicts = Vec::from_iter(findings.reported_sides().filter_map(|side| {
        let own = arms().filter(|arm| arm.handicap_side == Some(side));
        let largest = own.max_by_key(|counts| counts.arm.handicap)?;
        Some((side, findings.family(1).effect(&[[largest, level]], side)?.verdict))
    }));
    verdicts.first()?;
    let helped = verdicts.iter().filter(|of| of.1 == Verdict::Helps).map(|of| words.the(of.0));
    let (unit, helped) = (words.unit(series.first), listed(helped));
    Some(if !helped.is_empty() {
        format!("A handicap in {unit} helps {helped}.")
    } else if verdicts.iter().all(|of| of.1 == Verdict::NoEffect) {
        format!("A handicap in {unit} is worth less than {}.", words::points(findings.margin()))
    } else {
        format!("These games show no side gaining by a handicap in {unit}.")
    })
}
