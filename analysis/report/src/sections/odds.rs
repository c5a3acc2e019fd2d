//! The exact odds of a game's dice, which hold for the published game even where its components are stand-ins.

use brink_kernel::{OddsRow, OddsTable};
use brink_stats::Interval;

use super::Section;
use crate::chart::{Chart, Estimate, ForestPlot, INK};
use crate::findings::Findings;
use crate::table::{Cell, Table};
use crate::words::{Unit, capitalised};

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let odds = Some(&findings.run.study.odds).filter(|odds| !odds.is_empty())?;
    let introduction = "These are worked out from the rulebook alone, with no bots and no invented components. They are true of the published game, whatever house rules this study has.";
    let mut section = Section::new("odds", "Exact odds", introduction).charts(chart(findings));
    section.tables.extend(odds.iter().map(table));
    let cases = Vec::from_iter(odds.iter().flat_map(|of| of.rows.iter().map(move |row| (of, row))));
    let figures =
        super::nested(&cases, |(of, row)| of.chances.iter().chain(&of.means).zip(&row.values));
    let all = Table::of("odds", "", figures)
        .text("Table", |((of, _), _)| &of.id)
        .text("Case", |((of, row), _)| {
            Vec::from_iter(
                of.cases.iter().zip(&row.case).map(|(name, value)| format!("{name}: {value}")),
            )
            .join("; ")
        })
        .text("Figure", |(_, (heading, _))| heading)
        .exact("Value", |(_, (_, value))| Some(value));
    Some(section.table(all.done().for_file_only()))
}

/// The odds that the game picks out, each as a clause and its chance.
pub(crate) fn highlights<'a>(findings: &Findings<'a>) -> impl Iterator<Item = &'a (String, f64)> {
    findings.run.study.odds.iter().flat_map(|table| &table.highlights)
}

pub(crate) fn chart(findings: &Findings) -> Option<Chart> {
    highlights(findings).next()?;
    let rows = highlights(findings).map(|&(ref clause, chance)| {
        let exact = Interval { estimate: chance, low: chance, high: chance };
        Estimate::new(capitalised(clause), exact, INK).captioned(Unit::Share.show(chance, 0))
    });
    let chart = Chart::new(
        "How often the dice do it",
        "Exact, and true of the published game".to_owned(),
        ForestPlot::new(Unit::Share, 0.0, rows),
    );
    Some(chart.exact())
}

fn table(odds: &OddsTable) -> Table {
    let mut table = Table::of("odds", &odds.title, &odds.rows);
    for (at, heading) in odds.cases.iter().enumerate() {
        table = table.text(heading, |row: &OddsRow| row.case.get(at).map_or("", String::as_str));
    }
    for (at, heading) in odds.chances.iter().chain(&odds.means).enumerate() {
        let unit = if at < odds.chances.len() { Unit::Share } else { Unit::Plain };
        table =
            table.cells(heading, |row| Some(Cell::new(unit.show(*row.values.get(at)?, 1), None)));
    }
    table.done().folded().for_page_only()
}
