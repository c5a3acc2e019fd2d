//! Answers that span several handicaps: how the fair handicap varies with the rules or the players and, in a game of
//! three sides, how much each side gains from a handicap of its own.

use std::collections::BTreeMap;

use brink_stats::Verdict;

use super::{Answer, MOST};
use crate::findings::Findings;
use crate::words::{self, Unit, listed};

/// The most variants or players that a sentence names.
const MOST_NAMED: usize = 15;

/// How far the fair handicap moves with the rules or the players, if it plainly does.
pub(super) fn range(findings: &Findings) -> Option<Answer> {
    let (words, mut all) = (findings.words(), findings.fair_handicaps()?);
    let name = |series| format!("“{}”", words.series(findings, series));
    let mut wholes: BTreeMap<i64, Vec<String>> = BTreeMap::new();
    for &(series, _) in &all {
        if let Some((whole, _)) = series.best_whole {
            wholes.entry(whole).or_default().push(name(series));
        }
    }
    all.sort_by(|a, b| a.1.estimate.total_cmp(&b.1.estimate));
    let (&(first, least), &(last, most)) = all.first().zip(all.last())?;
    let [(from, below), (to, above)] = [least, most].map(|fair| Unit::Handicap(words).parts(fair));
    let is_rough = first.gap.or(last.gap).is_some();
    let roughly = if is_rough { " roughly" } else { "" };
    let [lowest, highest] = [first, last].map(name);
    let headline = format!(
        "The fair handicap runs{roughly} from {from} with {lowest} to {to} with {highest}."
    );
    let mut detail = format!("Their 95% intervals are {below}, and {above}.");
    if is_rough {
        detail += " They leave out the error of going by handicaps that are far apart.";
    }
    if all.len() <= MOST_NAMED && !wholes.is_empty() {
        let told =
            |(whole, names): (_, Vec<_>)| format!("{} with {}", words.signed(whole), listed(names));
        let told: Vec<_> = wholes.into_iter().map(told).collect();
        detail += &format!(" The likeliest whole number is {}.", told.join("; "));
    }
    let equal = findings.series.iter().filter(|series| findings.rivals(series.first).is_none());
    let unplaced =
        Vec::from_iter(equal.filter(|series| series.fair_handicap().is_none()).map(name));
    detail += &match unplaced.len() {
        0 => String::new(),
        1..=MOST => format!(" These games cannot place it with {}.", listed(unplaced)),
        more => format!(" These games cannot place it in {more} more cases."),
    };
    let setting = words.shared_setting(findings, first.first);
    // The uncertainty from failed games does not average out as luck does. So if any failed, the lowest and the highest
    // fair handicaps count as different only if their intervals do not overlap.
    let may_be_reversed = findings.failed() > 0 && least.high >= most.low;
    (least.is_below_among(most, all.len()) && !may_be_reversed)
        .then(|| Answer::new("handicap", headline, detail, setting))
}

/// With three or more sides: how each side's score changes from no handicap to its own largest one, in the baseline's
/// first seating.
pub(super) fn own(findings: &Findings) -> Option<Answer> {
    let series = findings.baselines().next().filter(|_| findings.sides() > 2)?;
    let (words, arms) = (findings.words(), || series.arms.iter().copied());
    let level = arms().find(|arm| arm.handicap_side.is_none())?;
    let effects = findings.reported_sides().filter_map(|side| {
        let own = arms().filter(|arm| arm.handicap_side == Some(side));
        let largest = own.max_by_key(|counts| counts.arm.handicap)?;
        Some((side, largest, findings.family(1).effect(&[[largest, level]], side)?))
    });
    let effects: Vec<_> = effects.collect();
    effects.first()?;
    let having = |verdict| -> Vec<_> {
        let sides = effects.iter().filter(|(.., effect)| effect.verdict == verdict);
        sides.map(|&(side, ..)| words.the(side)).collect()
    };
    let (unit, helped) = (words.unit(series.first), having(Verdict::Helps));
    let headline = match (helped.len(), having(Verdict::NoEffect).len()) {
        (1.., _) => format!("A handicap in {unit} helps {}.", listed(helped)),
        (0, idle) if idle == effects.len() => {
            format!("A handicap in {unit} is worth less than {}.", words::points(findings.margin()))
        }
        _ => format!("These games show no side gaining by a handicap in {unit}."),
    };
    let changes = effects.iter().map(|(_, arm, effect)| {
        format!("{} with {}", Unit::Change.with_range(effect.interval), words.handicap(arm))
    });
    let detail = format!("The side's own score changes by {}.", listed(changes));
    Some(Answer::new("handicap", headline, detail, words.series_setting(series.first)))
}
