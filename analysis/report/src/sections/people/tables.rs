//! The tables that compare self-play with human play. The page has a column for each arm, and the CSV files have a row
//! for each arm and figure.

use super::Panel;
use crate::findings::{Figure, Findings, HumanComparison, Measured, Topic, sort_descending};
use crate::sections::nested;
use crate::table::{Builder, Cell, Table};
use crate::words::{Unit, counted};

const FIGURES: &str = "human-play";
const CARDS: &str = "human-play-cards";

/// The most cards listed for an arm.
const MOST_GAPS: usize = 15;

pub(super) fn all(panel: &Panel) -> Vec<Table> {
    let words = panel.findings.words();
    let mut caption = "Score, endings and length".to_owned();
    caption.extend(words.extra_turn().map(|rule| format!(", {rule}")));
    let is_outcome = |of: &Figure| matches!(of.topic, Topic::Score | Topic::Ending | Topic::Length);
    let outcomes =
        Table::of(FIGURES, caption, panel.figures(is_outcome)).text("Figure", |(_, of)| &of.name);
    let uses = |caption: &str, is_wanted: fn(&Figure) -> bool| {
        Table::of(FIGURES, caption, panel.figures(is_wanted))
            .text("Side", |(_, of)| words.side_by_id(of.side.unwrap_or_default()))
    };
    let by_side = uses("Use of cards, by side", |of| of.topic == Topic::Use(None))
        .text("Use", |(_, of)| &of.name);
    let by_period = uses("Use of cards, by side and period", |of| of.period().is_some())
        .text("Period", |(_, of)| words.period(of.period().unwrap_or_default()))
        .text("Use", |(_, of)| &of.name);
    let turns = Table::of(FIGURES, "After each turn", panel.figures(|of| of.turn().is_some()))
        .text("Figure", |(_, of)| &of.name)
        .exact("Turn", |(_, of)| of.turn());

    let mut tables = Vec::from([outcomes, by_side, by_period, turns].map(|of| beside(panel, of)));
    tables.extend(panel.arms.iter().map(|(name, of)| largest_gaps(panel, name, of)));
    tables.retain(|table| !table.rows.is_empty());
    tables.extend([figures_file(panel.findings), cards_file(panel.findings)]);
    tables
}

/// Adds a column for people, and one for each arm.
fn beside(panel: &Panel, table: Builder<(usize, &Figure)>) -> Table {
    let show = |figure: &Figure, value: f64| match figure.is_share() {
        true => Unit::Share.show(value, 1),
        false => Unit::Plain.show(value, 2),
    };
    let mut table =
        table.cells("People", |(_, of)| Some(Cell::new(show(of, of.people.value), None)));
    for (name, comparison) in &panel.arms {
        table = table.cells(name, |(at, _)| {
            let figure = &comparison.figures[at];
            let gap = match figure.is_share() {
                true => Unit::Change.show(figure.gap()?, 1),
                false => Unit::Worth.show(figure.gap()?, 2),
            };
            Some(Cell::new(show(figure, figure.players?.value), gap).marked_if(figure.is_marked()))
        });
    }
    table.done().for_page_only()
}

fn largest_gaps(panel: &Panel, name: &str, comparison: &HumanComparison) -> Table {
    let mut marked: Vec<_> = comparison.cards.iter().filter(|card| card.is_marked()).collect();
    sort_descending(&mut marked, |card| card.gap().unwrap_or_default().abs());
    let uses = match marked.len() {
        ..=MOST_GAPS => "clearly uses unlike people".to_owned(),
        all => format!("uses least like people: {MOST_GAPS} of {all} clear gaps"),
    };
    marked.truncate(MOST_GAPS);
    let cell = |of: Measured| Cell::new(Unit::Share.show(of.value, 0), counted(of.count, "play"));
    let words = panel.findings.words();
    let table = Table::of(CARDS, format!("Cards that “{name}” {uses}"), marked)
        .text("Card", |of| &of.card.name)
        .text("Owner", |of| of.card.owner.as_deref().map_or("either", |id| words.side_by_id(id)))
        .text("How often", |of| &of.habit.name)
        .cells("People", |of| Some(cell(of.people)))
        .cells(name, |of| of.players.map(cell))
        .rounded("Gap", (Unit::Change, 0), |of| of.gap());
    let table = table.done().for_page_only();
    if comparison.arm.index == panel.arms[0].1.arm.index { table.opened_if_short() } else { table }
}

fn figures_file(findings: &Findings) -> Table {
    let table = Table::of(FIGURES, "", nested(&findings.human_comparisons, |of| &of.figures))
        .text("Arm", |(comparison, _)| comparison.arm.name())
        .text("Topic", |(_, figure)| figure.topic.id())
        .text("Figure", |(_, figure)| figure.id)
        .text("Side", |(_, figure)| figure.side.unwrap_or_default())
        .text("Period", |(_, figure)| figure.period().unwrap_or_default())
        .exact("Turn", |(_, figure)| figure.turn());
    file(table, |(_, of)| [Some(of.people), of.players], |(_, of)| of.is_marked())
}

fn cards_file(findings: &Findings) -> Table {
    let table = Table::of(CARDS, "", nested(&findings.human_comparisons, |of| &of.cards))
        .text("Arm", |(comparison, _)| comparison.arm.name())
        .text("Card", |(_, of)| of.id)
        .text("Owner", |(_, of)| of.card.owner.as_deref().unwrap_or_default())
        .text("Habit", |(_, of)| &of.habit.id);
    file(table, |(_, of)| [Some(of.people), of.players], |(_, of)| of.is_marked())
}

/// Finishes a CSV table, by adding columns for what was `measured` of people and of the players.
fn file<T: Copy>(
    mut table: Builder<T>,
    measured: impl Fn(T) -> [Option<Measured>; 2],
    is_marked: impl Fn(T) -> bool,
) -> Table {
    for (at, who) in ["People", "Players"].into_iter().enumerate() {
        table = table
            .exact(who, |row| Some(measured(row)[at]?.value))
            .exact(&format!("{who} low"), |row| Some(measured(row)[at]?.interval?.low))
            .exact(&format!("{who} high"), |row| Some(measured(row)[at]?.interval?.high))
            .exact(&format!("{who} count"), |row| Some(measured(row)[at]?.count));
    }
    let gap = |row| Some(measured(row)[1]?.value - measured(row)[0]?.value);
    table.exact("Gap", gap).exact("Marked", |row| Some(is_marked(row))).done().for_file_only()
}
