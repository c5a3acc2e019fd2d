//! What each variant does to the score and to the games, against the baseline.

use brink_dataset::Arm;
use brink_stats::Verdict;

use super::{MOST_ROWS, Section, nested, side_label};
use crate::answers;
use crate::chart::{Chart, Estimate, ForestPlot, GREY};
use crate::findings::{
    Change, Comparison, Effect, Findings, Kind, Metric, Series, departures, sort_descending,
};
use crate::table::{Builder, Cell, Table};
use crate::words::{self, Unit};

pub(super) fn section(findings: &Findings) -> Option<Section> {
    findings.comparisons.first()?;
    let introduction = format!(
        "Each variant plays the same deals as the baseline, and the two are compared deal by deal, on \
         average over the handicaps that they share, unless it says otherwise. {} The pairing gain is how many times more games the \
         same precision would take on separate deals.",
        how_to_read(findings, findings.comparisons.len()),
    );
    let (words, all) = (findings.words(), || findings.comparisons.iter());
    let label = |of: &Comparison| of.series.first.label().to_owned() + &words.own_handicap(of);
    let charts = findings.baselines().filter_map(|baseline| {
        let seated = all().filter(|of| of.series.first.players == baseline.first.players);
        let effects = seated.map(|of| (label(of), of.side, of.overall));
        chart(findings, effects, words.players(baseline.first))
    });
    let rows = all().map(|of| (of.series.first, &of.changes[..]));
    let section = Section::new("variants", "Variants", introduction)
        .charts(charts)
        .table(overall_table(findings).opened_if_short())
        .table(settings_table(findings).opened_if_short())
        .table(arm_table(findings));
    Some(section.parts([changes(findings, "the baseline", rows)]))
}

/// How the intervals and the verdicts of this many comparisons are to be read.
pub(crate) fn how_to_read(findings: &Findings, comparisons: usize) -> String {
    let bars = "A thick bar is a 95% interval. The thin one allows for the number of comparisons, and the verdict \
                goes by that. ";
    let bars = if comparisons == 1 { "" } else { bars };
    format!("{bars}“No effect” means less than {} either way.", words::points(findings.margin()))
}

/// The largest of `effects`, each with its label and its side, from the one that helps most to the one that
/// hurts most. With two sides, each has the colour of the side that it surely helps. With three, it has the colour of
/// the side that it is measured for.
pub(crate) fn chart(
    findings: &Findings,
    effects: impl Iterator<Item = (String, usize, Effect)>,
    mut setting: String,
) -> Option<Chart> {
    let (words, mut rows) = (findings.words(), Vec::new());
    for (label, side, effect) in effects {
        let colour = match effect.verdict {
            Verdict::Hurts if findings.sides() == 2 => words.colour(1),
            Verdict::Helps | Verdict::Hurts => words.colour(side),
            Verdict::NoEffect | Verdict::TooFewGames => GREY,
            Verdict::Inert => continue,
        };
        rows.push(Estimate::of_effect(&side_label(findings, side, &label), &effect, colour));
    }
    rows.first()?;
    if rows.iter().any(|row| row.colour == GREY) {
        setting += " · grey where no effect is sure";
    }
    if rows.len() > MOST_ROWS {
        setting += &format!(" · the {MOST_ROWS} largest of {}", rows.len());
        sort_descending(&mut rows, |row| row.interval.estimate.abs());
        rows.truncate(MOST_ROWS);
    }
    sort_descending(&mut rows, |row| row.interval.estimate);
    let plot = ForestPlot { unit: Unit::Change, reference: 0.0, rows };
    Some(Chart::new(format!("Change in {}, in points", words.score()), setting, plot))
}

/// The section on what changes besides the score. Each of `rows` is a series' first arm, with that series' changes.
/// `usual` names what they are measured from, such as "the baseline".
pub(crate) fn changes<'a>(
    findings: &Findings,
    usual: &str,
    rows: impl Iterator<Item = (&'a Arm, &'a [Change<'a>])>,
) -> Section {
    let rows: Vec<_> = rows.filter(|(_, changes)| !changes.is_empty()).collect();
    let mut introduction = format!(
        "Each figure is a change from {usual}: in a mean, or in points of a share of the games. The intervals \
         all hold at once, and those that exclude zero are marked."
    );
    introduction
        .extend(findings.run.game.timeline.traits.iter().map(|of| format!(" {}", of.meaning)));
    let wide = |caption: &str, of_endings: bool| {
        let mut table = Table::of("changes", caption, &rows)
            .variant(|(arm, _)| arm)
            .context("Players", |(arm, _)| &arm.players);
        let is_in_table = |of: Metric| matches!(of.kind, Kind::Ending(_)) == of_endings;
        for metric in findings.metrics.iter().filter(|&&of| is_in_table(of)) {
            table = table.cells(metric.name, |(_, changes)| {
                let of = changes
                    .iter()
                    .find(|of| of.metric.id == metric.id && is_in_table(of.metric))?;
                let (estimate, range) = Unit::of_change(of).parts(of.interval);
                Some(Cell::new(estimate, range).marked_if(of.interval.excludes_zero()))
            });
        }
        table.done().for_page_only()
    };
    let long = Table::of("changes", "", nested(&rows, |&(_, changes)| changes))
        .series(|(&(arm, _), _)| arm)
        .text("Figure", |(_, change)| change.metric.id)
        .exact("From", |(_, change)| Some(change.from))
        .interval("Change", Unit::Plain, |(_, change)| change.interval);
    Section::new("changes", "What else changes", introduction)
        .table(wide("How the games run", false).opened_if_short())
        .table(wide("How they end", true))
        .table(long.done().for_file_only())
}

fn settings_table(findings: &Findings) -> Table {
    let settings = |series: &Series| {
        let (usual, none) = match series.is_baseline {
            true => ("", "the rules as published"),
            false => (findings.run.arms[0].rules.as_str(), "no other rule"),
        };
        words::settings(&departures(&series.first.rules, usual)).unwrap_or(none.to_owned())
    };
    Table::of("variant-rules", "What each variant sets", findings.variants().map(|of| &of[0]))
        .variant(|series| series.first)
        .text("Rules", settings)
        .done()
}

fn overall_table(findings: &Findings) -> Table {
    let table = Table::of("variants", "Each variant against the baseline", &findings.comparisons)
        .variant(|of| of.series.first)
        .context("Players", |of| &of.series.first.players)
        .context("Played", |of| findings.words().own_handicap(of).trim().to_owned());
    let mut table = effect_columns(findings, table, |of| (of.side, of.overall));
    if findings.series.iter().any(|series| series.worth.is_some()) {
        let heading = format!("Worth in {}", findings.words().unit(&findings.run.arms[0]));
        table =
            table.interval(&heading, Unit::Worth, |of| of.series.worth.filter(|_| !of.is_inert()));
    }
    if findings.comparisons.iter().any(Comparison::is_inert) {
        table = table.text("Why it never acted", |of| answers::causes(findings, of));
    }
    table.done()
}

fn arm_table(findings: &Findings) -> Table {
    let rows = nested(&findings.comparisons, |comparison| &comparison.arms);
    let table = Table::of("effects", "The same, arm by arm", rows)
        .text("Arm", |(_, ([arm, _], _))| arm.name())
        .text("Against", |(_, ([_, against], _))| against.name());
    effect_columns(findings, table, |(comparison, &(_, effect))| (comparison.side, effect)).done()
}

/// Adds the columns for each row's effect: the side, the change in score, the verdict and the pairing gain.
pub(crate) fn effect_columns<T: Copy>(
    findings: &Findings,
    table: Builder<T>,
    of: impl Fn(T) -> (usize, Effect),
) -> Builder<T> {
    let change = |effect: Effect| (effect.verdict != Verdict::Inert).then_some(effect.interval);
    table
        .context("Side", |row| findings.words().side(of(row).0))
        .interval("Change", Unit::Change, |row| change(of(row).1))
        .text("Verdict", |row| words::verdict(of(row).1.verdict))
        .shown_as("Pairing gain", |gain| format!("{gain:.1}×"), |row| of(row).1.pairing_gain)
}
