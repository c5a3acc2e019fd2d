//! What each variant does to the score and to the games, against the baseline.

use brink_dataset::Arm;
use brink_stats::Verdict;

use super::{MOST_ROWS, Section, side_row};
use crate::answers;
use crate::chart::{GREY, Range, Ranges, side_colour};
use crate::findings::{Change, Comparison, Effect, Findings, Kind, Metric, departures};
use crate::table::{Builder, Table};
use crate::words::{self, Unit};

pub(super) fn section(findings: &Findings) -> Option<Section> {
    findings.comparisons.first()?;
    let introduction = format!(
        "Each variant plays the same deals as the baseline, and the two are compared deal by deal, on \
         average over the handicaps that they share, unless it says otherwise. {} The pairing gain is how many times more games the \
         same precision would take on separate deals.",
        how_to_read(findings, findings.comparisons.len()),
    );
    let words = findings.words();
    let charts = findings.baselines().filter_map(|baseline| {
        let arm = |comparison: &Comparison| findings.series[comparison.series].first;
        let seated =
            findings.comparisons.iter().filter(|of| arm(of).players == baseline.first.players);
        chart(
            findings,
            seated.map(|of| {
                (arm(of).variant.clone() + &words.own_handicap(findings, of), of.side, of.overall)
            }),
            words.players(baseline.first),
        )
    });
    let section = Section::new("variants", "Variants", introduction).charts(charts);
    let rows = findings.comparisons.iter().map(|of| {
        let arm = findings.series[of.series].first;
        ([arm.variant.as_str(), arm.players.as_str()], &of.changes[..])
    });
    let changes = changes(findings, "What else changes", "the baseline", rows.collect());
    Some(
        section
            .table(overall_table(findings).opened_if_short())
            .table(settings_table(findings).opened_if_short())
            .table(arm_table(findings))
            .parts([changes]),
    )
}

/// How the intervals and the verdicts of this many comparisons are to be read.
pub(crate) fn how_to_read(findings: &Findings, comparisons: usize) -> String {
    let bars = match comparisons {
        1 => "",
        _ => {
            "A thick bar is a 95% interval. The thin one allows for the number of comparisons, and the verdict goes by that. "
        }
    };
    format!("{bars}“No effect” means less than {} either way.", words::points(findings.margin()))
}

/// The largest of `effects`, each with its label and its side, from the one that helps most to the one that
/// hurts most. Each has the colour of the side that it surely helps.
pub(crate) fn chart(
    findings: &Findings,
    effects: impl Iterator<Item = (String, usize, Effect)>,
    mut setting: String,
) -> Option<(String, String, Ranges)> {
    let row = |(label, side, effect): (String, usize, Effect)| {
        let row = Range {
            outer: effect.simultaneous,
            ..side_row(findings, side, &label, effect.interval)
        };
        match (effect.verdict, &findings.run.game.sides[..]) {
            (Verdict::Hurts, [_, other]) => Range { colour: side_colour(other), ..row },
            (Verdict::Helps | Verdict::Hurts, _) => row,
            (Verdict::NoEffect | Verdict::TooFewGames | Verdict::Inert, _) => {
                Range { colour: GREY, ..row }
            }
        }
    };
    let acted = effects.filter(|(.., effect)| effect.verdict != Verdict::Inert);
    let mut rows: Vec<_> = acted.map(row).collect();
    if rows.iter().any(|row| row.colour == GREY) {
        setting += " · grey where no effect is sure";
    }
    if rows.len() > MOST_ROWS {
        setting += &format!(" · the {MOST_ROWS} largest of {}", rows.len());
        rows.sort_by(|a, b| b.interval.estimate.abs().total_cmp(&a.interval.estimate.abs()));
        rows.truncate(MOST_ROWS);
    }
    rows.sort_by(|a, b| b.interval.estimate.total_cmp(&a.interval.estimate));
    let title = format!("Change in {}, in points", findings.words().score());
    (!rows.is_empty()).then_some((
        title,
        setting,
        Ranges { unit: Unit::Change, reference: 0.0, rows },
    ))
}

/// What changes besides the score. Each row is a variant and its players, with its changes from `usual`.
pub(crate) fn changes(
    findings: &Findings,
    heading: &str,
    usual: &str,
    mut rows: Vec<([&str; 2], &[Change])>,
) -> Section {
    rows.retain(|(_, changes)| !changes.is_empty());
    let meanings = findings.run.game.timeline.traits.iter().map(|own| format!(" {}", own.meaning));
    let introduction = format!(
        "Each figure is a change from {usual}: in a mean, or in points of a share of the games. The intervals \
         all hold at once, and those that exclude zero are marked.{}",
        meanings.collect::<String>(),
    );
    let wide = |caption: &str, of_endings: bool| {
        let mut table = Table::of("changes", caption, &rows)
            .text("Variant", |([variant, _], _)| (*variant).to_owned())
            .context("Players", |([_, players], _)| (*players).to_owned());
        let is_in_table = |of: &Metric| matches!(of.kind, Kind::Ending(_)) == of_endings;
        for metric in findings.metrics.iter().filter(|of| is_in_table(of)) {
            table = table.remarked(metric.name, |(_, changes)| {
                let change = changes
                    .iter()
                    .find(|of| of.metric.id == metric.id && is_in_table(&of.metric))?;
                let (estimate, range) = Unit::of_change(change).parts(change.interval);
                Some((estimate, Some(range), change.is_sure()))
            });
        }
        table.done().for_page_only()
    };
    let long =
        rows.iter().flat_map(|(names, changes)| changes.iter().map(move |change| (names, change)));
    let long = Table::of("changes", "", long)
        .text("Variant", |([variant, _], _)| (*variant).to_owned())
        .text("Players", |([_, players], _)| (*players).to_owned())
        .text("Figure", |(_, change)| change.metric.id.to_owned())
        .number("From", |(_, change)| Some(change.from))
        .interval("Change", Unit::Plain, |(_, change)| Some(change.interval));
    Section::new("changes", heading, introduction)
        .table(wide("How the games run", false).opened_if_short())
        .table(wide("How they end", true))
        .table(long.done().for_file_only())
}

fn settings_table(findings: &Findings) -> Table {
    let baseline = &findings.run.arms[0];
    let variants =
        findings.series.chunk_by(|a, b| a.first.variant == b.first.variant).map(|of| of[0].first);
    let settings = |arm: &&Arm| match arm.variant == baseline.variant {
        true => words::settings(&departures(&arm.rules, ""))
            .unwrap_or("the rules as published".to_owned()),
        false => words::settings(&departures(&arm.rules, &baseline.rules))
            .unwrap_or("no other rule".to_owned()),
    };
    let table = Table::of("variant-rules", "What each variant sets", variants)
        .text("Variant", |arm| arm.variant.clone());
    table.text("Rules", settings).done()
}

fn overall_table(findings: &Findings) -> Table {
    let series = |comparison: &Comparison| &findings.series[comparison.series];
    let mut table =
        Table::of("variants", "Each variant against the baseline", &findings.comparisons)
            .text("Variant", |comparison| series(comparison).first.variant.clone())
            .context("Players", |comparison| series(comparison).first.players.clone());
    let own = |comparison: &&Comparison| {
        findings.words().own_handicap(findings, comparison).trim().to_owned()
    };
    table = table.context("Played", own);
    table = effect_columns(findings, table, |comparison| (comparison.side, comparison.overall));
    if findings.series.iter().any(|series| series.worth.is_some()) {
        let heading = format!("Worth in {}", findings.run.game.handicap_unit);
        table = table.interval(&heading, Unit::Worth, |comparison| {
            series(comparison).worth.filter(|_| comparison.overall.verdict != Verdict::Inert)
        });
    }
    let is_inert = |comparison: &Comparison| comparison.overall.verdict == Verdict::Inert;
    if findings.comparisons.iter().any(is_inert) {
        let causes = |of: &&Comparison| is_inert(of).then(|| answers::causes(findings, of));
        table = table.text("Why it never acted", |of| causes(of).unwrap_or_default());
    }
    table.done()
}

fn arm_table(findings: &Findings) -> Table {
    let effects = findings.comparisons.iter().flat_map(|comparison| {
        comparison.arms.iter().map(|&(pair, effect)| (pair, comparison.side, effect))
    });
    let table = Table::of("effects", "The same, arm by arm", effects)
        .text("Arm", |&((arm, _), ..)| findings.run.arms[arm].arm.clone())
        .text("Against", |&((_, against), ..)| findings.run.arms[against].arm.clone());
    effect_columns(findings, table, |&(_, side, effect)| (side, effect)).done()
}

pub(crate) fn effect_columns<T>(
    findings: &Findings,
    table: Builder<T>,
    of: impl Fn(&T) -> (usize, Effect),
) -> Builder<T> {
    table
        .context("Side", |row| findings.words().side(of(row).0).to_owned())
        .interval("Change", Unit::Change, |row| {
            Some(of(row).1).filter(|effect| effect.verdict != Verdict::Inert).map(|of| of.interval)
        })
        .text("Verdict", |row| words::verdict(of(row).1.verdict).to_owned())
        .single("Pairing gain", |row| of(row).1.pairing_gain, |gain| format!("{gain:.1}×"))
}
