//! What each variant does to the score and to the games, against the baseline.

use brink_dataset::Arm;
use brink_stats::{Breakdown, Verdict};

use super::{CHART_ROWS, Section, nested, side_label};
use crate::answers;
use crate::chart::{
    Axis, Chart, Crossing, CurveChart, Estimate, ForestPlot, GREY, INK, ScoreCurve,
};
use crate::findings::{
    Change, Comparison, Effect, FairValue, Findings, Kind, Metric, Series, departures,
    sort_descending,
};
use crate::table::{Builder, Cell, Table};
use crate::words::{self, Unit};

pub(super) fn section(findings: &Findings) -> Option<Section> {
    findings.comparisons.first()?;
    let mut introduction = format!(
        "Each variant plays the same deals as the baseline. A change is in percentage points, on average over the \
         handicaps that the two share. {}",
        how_to_read(findings),
    );
    if findings.run.arms.iter().any(|arm| arm.fits > 0) {
        introduction += " The bots learned mostly under the published rules, and may play a large change less well.";
    }
    let (words, all) = (findings.words(), || findings.comparisons.iter());
    let label = |of: &Comparison| words.series(findings, &of.series) + &words.own_handicap(of);
    let effects = all().map(|of| (label(of), of.side, of.overall, &of.breakdown));
    let chart =
        chart(findings, effects, words.shared_setting(findings, &findings.run.arms[0]), CHART_ROWS);
    let rows = all().map(|of| (of.series.first, &of.changes[..]));
    let section = Section::new("variants", "Variants", introduction)
        .charts(chart)
        .charts(findings.fair_values.iter().map(|sweep| sweep_chart(findings, sweep)))
        .table(overall_table(findings).opened_if_short())
        .table_unless_empty(fair_value_table(findings))
        .table(settings_table(findings).for_file_only())
        .table(arm_table(findings));
    Some(section.parts([changes(findings, "the baseline", rows)]))
}

/// How verdicts are to be read.
pub(crate) fn how_to_read(findings: &Findings) -> String {
    let margin = words::points(findings.margin());
    format!(
        "A verdict goes by a wider range than the one shown, to allow for the number of comparisons. “No effect” means less \
         than {margin} either way."
    )
}

/// A chart of the `most` largest of `effects`, from the one that helps most to the one that hurts most. Each comes with
/// its label, its side and its value in each fit or pack. With two sides, a sure effect has the colour of the side that
/// it helps. With three, it has the colour of the side that it is measured for.
pub(crate) fn chart<'a>(
    findings: &Findings,
    effects: impl Iterator<Item = (String, usize, Effect, &'a Breakdown)>,
    mut setting: String,
    most: usize,
) -> Option<Chart> {
    let (words, mut rows) = (findings.words(), Vec::new());
    for (label, side, effect, breakdown) in effects {
        let colour = match effect.verdict {
            Verdict::Hurts if findings.sides() == 2 => words.colour(1),
            Verdict::Helps | Verdict::Hurts => words.colour(side),
            Verdict::NoEffect | Verdict::TooFewGames => GREY,
            Verdict::Inert => continue,
        };
        rows.push(
            Estimate::of_effect(&side_label(findings, side, &label), &effect, colour)
                .with_ticks(breakdown),
        );
    }
    rows.first()?;
    if rows.iter().any(|row| row.colour == GREY) {
        setting += " · grey where no effect is sure";
    }
    if rows.len() > most {
        setting += &format!(" · the {most} largest of {}", rows.len());
        sort_descending(&mut rows, |row| row.interval.estimate.abs());
        rows.truncate(most);
    }
    sort_descending(&mut rows, |row| row.interval.estimate);
    let plot = ForestPlot::new(Unit::Change, 0.0, rows)
        .with_ends(words.ends(|side| format!("helps {side}")));
    let wins = words.how_often_wins().replacen("How", "how", 1);
    Some(Chart::new(format!("Change in {wins}, in percentage points"), setting, plot))
}

/// The score at each value of a sweep.
pub(crate) fn sweep_chart(findings: &Findings, sweep: &FairValue) -> Chart {
    let (words, key, first) = (findings.words(), &sweep.sweep.key, sweep.arms[0].1);
    let points =
        sweep.arms.iter().map(|&(value, arm)| (value, arm.score(0), format!("{key} = {value}")));
    let crossing = sweep.fair.map(|at| Crossing {
        at,
        by_fit: sweep.by_fit.values.clone(),
        caption: format!("even at {}", Unit::Plain.with_range(at)),
    });
    let curves = vec![ScoreCurve { legend: ("bots".to_owned(), INK), points: points.collect() }];
    let plot =
        CurveChart { curves, even: 0.5, axis: Axis::Number(key.clone()), crossing, people: None };
    let setting = format!("{} · {}", words.players(first.arm), words.handicap(first));
    Chart::new(format!("{}, by {key}", words.how_often_wins()), setting, plot)
}

fn fair_value_table(findings: &Findings) -> Table {
    Table::of("fair-value", "Where each sweep is even", &findings.fair_values)
        .text("Sweep", |of| &of.sweep.name)
        .text("Key", |of| &of.sweep.key)
        .context("Players", |of| &of.arms[0].1.arm.players)
        .context("Handicap", |of| findings.words().handicap(of.arms[0].1))
        .interval("Fair value", Unit::Plain, |of| of.fair)
        .breakdown(Unit::Plain, |of| of.by_fit.clone())
        .context("What is missing", |of| {
            words::no_fair_value(of).unwrap_or_default().trim_end_matches('.')
        })
        .done()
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
        Some(departures(&series.first.rules, usual).join("; "))
            .filter(|all| !all.is_empty())
            .unwrap_or(none.to_owned())
    };
    Table::of("variant-rules", "What each variant sets", findings.variants().map(|of| &of[0]))
        .variant(|series| series.first)
        .text("Rules", settings)
        .done()
}

fn overall_table(findings: &Findings) -> Table {
    let table = Table::of("variants", "Each variant against the baseline", &findings.comparisons)
        .variant(|of| of.series.first)
        .prose("What it changes", |of| {
            words::first_few(findings.words().changes(findings, of.series.first), 4)
        })
        .context("Players", |of| &of.series.first.players)
        .context("Played", |of| findings.words().own_handicap(of).trim().to_owned());
    let mut table = effect_columns(findings, table, |of| (of.side, of.overall))
        .breakdown(Unit::Change, |of| of.breakdown.clone());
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
    let table = Table::of("effects", "The same, at each handicap", rows)
        .arm(findings.words(), |(_, ([arm, _], _))| arm)
        .text("Against", |(_, ([_, against], _))| against.name())
        .unshown();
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
        .verdict("Verdict", |row| Some(of(row).1))
        .exact("Pairing gain", |row| of(row).1.pairing_gain)
        .unshown()
}
