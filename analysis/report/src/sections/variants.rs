//! What each variant does to the score, against the baseline.

use super::{MOST_ROWS, Section, side_row};
use crate::answers;
use crate::chart::Ranges;
use crate::findings::{Comparison, Effect, Findings};
use crate::table::{Builder, Table};
use crate::words::{self, Unit};

pub(super) fn section(findings: &Findings) -> Option<Section> {
    if findings.comparisons.is_empty() {
        return None;
    }
    let introduction = format!(
        "Each variant plays the same deals as the baseline, and the two are compared deal by deal, on \
         average over the handicaps that they share. A verdict allows for the number of comparisons \
         made, and “no effect” means less than {} either way. The pairing gain is how many times more \
         games the same precision would take on separate deals.",
        answers::margin(),
    );
    let words = findings.words();
    let charts = findings.baselines().filter_map(|baseline| {
        let title = format!("Change in {}, in points", words.score());
        Some((title, words.players(baseline.first), plot(findings, &baseline.first.players)?))
    });
    let section = Section::new("variants", "Variants", introduction).charts(charts);
    Some(section.table(overall_table(findings)).table(arm_table(findings)))
}

/// The largest effects, from the one that helps most to the one that hurts most.
fn plot(findings: &Findings, players: &str) -> Option<Ranges> {
    let arm = |comparison: &Comparison| findings.series[comparison.series].first;
    let relevant = findings.comparisons.iter().filter(|of| arm(of).players == players);
    let row = |of: &Comparison| side_row(findings, of.side, &arm(of).variant, of.overall.interval);
    let mut rows: Vec<_> = relevant.map(row).collect();
    rows.sort_by(|a, b| b.interval.estimate.abs().total_cmp(&a.interval.estimate.abs()));
    rows.truncate(MOST_ROWS);
    rows.sort_by(|a, b| b.interval.estimate.total_cmp(&a.interval.estimate));
    (!rows.is_empty()).then_some(Ranges { unit: Unit::Change, reference: 0.0, rows })
}

fn overall_table(findings: &Findings) -> Table {
    let series = |comparison: &Comparison| &findings.series[comparison.series];
    let mut table =
        Table::of("variants", "Each variant against the baseline", &findings.comparisons)
            .text("Variant", |comparison| series(comparison).first.variant.clone())
            .text("Players", |comparison| series(comparison).first.players.clone());
    table = effect_columns(findings, table, |comparison| (comparison.side, comparison.overall));
    if findings.series.iter().any(|series| series.worth.is_some()) {
        let heading = format!("Worth in {}", findings.run.game.handicap_unit);
        table = table.interval(&heading, Unit::Worth, |comparison| series(comparison).worth);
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

fn effect_columns<T>(
    findings: &Findings,
    table: Builder<T>,
    of: impl Fn(&T) -> (usize, Effect),
) -> Builder<T> {
    table
        .text("Side", |row| findings.words().side(of(row).0).to_owned())
        .interval("Change", Unit::Change, |row| Some(of(row).1.interval))
        .text("Verdict", |row| words::verdict(of(row).1.verdict).to_owned())
        .single("Pairing gain", |row| of(row).1.pairing_gain, |gain| format!("{gain:.1}×"))
}
