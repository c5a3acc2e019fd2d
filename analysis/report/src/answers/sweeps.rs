//! The value of a swept number at which the game is even.

use super::{ANSWER_ROWS, Answer};
use crate::findings::{FairValue, Findings};
use crate::sections::variants::sweep_chart;
use crate::table::Table;
use crate::words::{Unit, no_fair_value};

/// The most sweeps that get a sentence.
const MOST: usize = 6;

/// The sweeps that the main players played.
fn seated<'a>(findings: &'a Findings) -> impl Iterator<Item = &'a FairValue<'a>> {
    let players = findings.main_series().map(|main| &main.first.players);
    findings.fair_values.iter().filter(move |of| Some(&of.arms[0].1.arm.players) == players)
}

/// The fair values of the main players, if any was found.
pub(super) fn answer(findings: &Findings) -> Option<Answer> {
    let mut found =
        seated(findings).filter_map(|of| Some((of, sentence(findings, of)?))).take(MOST);
    let (first, verdict) = found.next()?;
    let (fair, mut arms) = (first.fair?.estimate, first.arms.clone());
    let distance = |value: i64| (value as f64 - fair).abs();
    arms.sort_by(|one, other| distance(one.0).total_cmp(&distance(other.0)));
    arms.truncate(ANSWER_ROWS - 4);
    let (whole, handicap) = (fair.round() as i64, findings.words().handicap(arms[0].1));
    let advice = Some(match arms[0].0 == whole {
        _ if let Some([below, above]) = first.gap => {
            format!("Play more values between {below} and {above}.")
        }
        true => format!("With {handicap}, play with {} = {whole}.", first.sweep.key),
        false => format!(
            "With {handicap}, try {} = {whole}, which lies between the values played.",
            first.sweep.key
        ),
    });
    arms.sort_by_key(|&(value, _)| value);
    let table = Table::of("arms", "The values nearest to even", arms)
        .exact(&first.sweep.key, |(value, _)| Some(value))
        .interval(&format!("{} wins", findings.words().side(0)), Unit::Share, |(_, arm)| {
            arm.score(0)
        });
    let answer = Answer { advice, ..Answer::new("variants", verdict) }
        .and(found.map(|(_, sentence)| sentence));
    Some(answer.shown_by(Some(sweep_chart(findings, first)), table.done()))
}

/// A remark on each sweep that has no fair value at any handicap.
pub(super) fn unsolved(findings: &Findings) -> Vec<String> {
    let is_solved =
        |name: &str| seated(findings).any(|of| of.sweep.name == name && of.fair.is_some());
    let mut open = Vec::from_iter(seated(findings).filter(|of| !is_solved(&of.sweep.name)));
    open.dedup_by_key(|of| &of.sweep.name);
    let remark = |of: &FairValue| {
        let reason = no_fair_value(of)?;
        Some(format!("No value of {} is found that makes the game even. {reason}", of.sweep.key))
    };
    open.into_iter().filter_map(remark).take(MOST).collect()
}

fn sentence(findings: &Findings, of: &FairValue) -> Option<String> {
    let fair = match of.gap {
        Some([below, above]) => format!("somewhere between {below} and {above}"),
        None => format!("about {}", Unit::Plain.with_range(of.fair?)),
    };
    let handicap = findings.words().handicap(of.arms[0].1);
    Some(format!("With {handicap}, the bots' games are even when {} is {fair}.", of.sweep.key))
}
