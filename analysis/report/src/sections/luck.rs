//! How much of the result the cards and the dice settle, beside how much skill does.

use super::Section;
use crate::chart::{Chart, Estimate, ForestPlot, GAIN, INK};
use crate::findings::{Counts, Findings, sort_descending};
use crate::table::Table;
use crate::words::{self, Unit};

const INTRODUCTION: &str = "Each deal is played again with only its dice drawn afresh, with only its cards, and \
    with only the players' own random choices. The correlation between the two results is the share of the \
    result's variance that the rest settles: 100% if the winner never changes, and 0% if the deal might as well \
    be a new one. The shares need not add up, since cards, dice and choices work through one another, and one \
    changed choice leads to different rolls and draws.";

const SKILL: &str = " A step of skill is on the same scale: the share that is settled by which side the stronger player has.";

const NO_SKILL: &str =
    " To set a step of skill beside these, have two players meet in both seats, with `between`.";

pub(super) fn section(findings: &Findings) -> Option<Section> {
    findings.replays.first()?;
    let skill = if findings.skill_gaps().is_empty() { NO_SKILL } else { SKILL };
    let charts = findings.baselines().filter_map(|series| chart(findings, series.most_even));
    let table = Table::of("luck", "Each deal against its replay", findings.replays)
        .context("Arm", |replay| findings.arms[replay.arm].name())
        .text("Drawn afresh", |replay| replay.reseeded.id())
        .count("Deals", |replay| replay.results.deals())
        .interval("Result changed", Unit::Share, |replay| replay.results.changed())
        .interval("Correlation", Unit::Share, |replay| replay.results.correlation())
        .unshown()
        .text("Kept", |replay| words::kept(replay.reseeded))
        .interval("Settles", Unit::Share, |replay| replay.share_kept());
    let section = Section::new("luck", "Luck", format!("{INTRODUCTION}{skill}"));
    Some(section.charts(charts).table(table.done()))
}

fn chart(findings: &Findings, arm: &Counts) -> Option<Chart> {
    let mut rows = Vec::new();
    for replay in findings.replays.iter().filter(|replay| replay.arm == arm.index) {
        let label = words::capitalised(words::kept(replay.reseeded));
        rows.extend(replay.share_kept().map(|share| Estimate::new(label, share, INK)));
    }
    rows.first()?;
    sort_descending(&mut rows, |row| row.interval.estimate);
    for duel in findings.skill_gaps().into_iter().take(super::MOST_CHARTS) {
        let [better, worse] = duel.players;
        rows.push(Estimate::new(format!("Skill: {better} v {worse}"), duel.share_settled(), GAIN));
    }
    let plot = ForestPlot { unit: Unit::Share, reference: 0.0, rows };
    Some(Chart::new("Share of the result that each settles", findings.words().setting(arm), plot))
}
