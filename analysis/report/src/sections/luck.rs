//! How much of the result the cards and the dice settle, beside how much skill does.

use super::Section;
use crate::chart::{GAIN, INK, Range, Ranges};
use crate::findings::{Findings, Replay, Series};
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
    let skill = if findings.steps_of_skill().is_empty() { NO_SKILL } else { SKILL };
    let charts = findings.baselines().filter_map(|series| chart(findings, series));
    let table = Table::of("luck", "Each deal against its replay", &findings.replays)
        .context("Arm", |replay| findings.run.arms[replay.arm].arm.clone())
        .text("Drawn afresh", |replay| replay.reseeded.id().to_owned())
        .count("Deals", |replay| Some(replay.results.deals()))
        .interval("Result changed", Unit::Share, |replay| replay.results.changed())
        .interval("Correlation", Unit::Share, |replay| replay.results.correlation())
        .unshown()
        .text("Kept", |replay| words::kept(replay.reseeded).to_owned())
        .interval("Settles", Unit::Share, |replay| replay.share_kept());
    Some(
        Section::new("luck", "Luck", format!("{INTRODUCTION}{skill}"))
            .charts(charts)
            .table(table.done()),
    )
}

fn chart(findings: &Findings, series: &Series) -> Option<(String, String, Ranges)> {
    let arm = findings.most_even_index(series);
    let row = |replay: &Replay| {
        Some(Range::new(
            words::capitalised(words::kept(replay.reseeded)),
            replay.share_kept()?,
            INK,
        ))
    };
    let mut rows: Vec<_> =
        findings.replays.iter().filter(|replay| replay.arm == arm).filter_map(row).collect();
    rows.first()?;
    rows.sort_by(|a, b| b.interval.estimate.total_cmp(&a.interval.estimate));
    let steps = findings.steps_of_skill().into_iter().take(super::MOST_CHARTS);
    rows.extend(steps.map(|duel| {
        Range::new(
            format!("Skill: {} v {}", duel.players[0], duel.players[1]),
            duel.share_settled(),
            GAIN,
        )
    }));
    let title = "Share of the result that each settles".to_owned();
    Some((
        title,
        findings.words().setting(&findings.arms[arm]),
        Ranges { unit: Unit::Share, reference: 0.0, rows },
    ))
}
