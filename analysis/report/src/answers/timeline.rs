//! When and how a typical game ends.

use super::Answer;
use crate::findings::{Findings, Series};
use crate::words::Unit;

pub(super) fn timeline(findings: &Findings, series: &Series) -> Option<Answer> {
    let (words, arm) = (findings.words(), findings.most_even(series));
    if arm.has_many_failures() {
        return None;
    }
    let endings = words.0.endings.iter().zip(&arm.endings);
    let (ending, games) = endings.max_by_key(|(_, games)| games.iter().sum::<u64>())?;
    let (headline, length) = match arm.mean_turn().map(|mean| Unit::Plain.parts(mean)) {
        Some((mean, range)) => (
            format!("On average a game ends on turn {mean}."),
            format!("Its 95% interval is {range}. "),
        ),
        None => (format!("Every game played ended on turn {}.", arm.median_turn()?), String::new()),
    };
    let share = Unit::Share.with_range(arm.share(games)?);
    let detail =
        format!("{length}The commonest ending was “{}”, in {share} of games.", ending.name);
    Some(Answer::new("course", headline, detail, words.setting(arm)))
}
