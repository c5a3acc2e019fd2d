//! The panel's tables: an arm to a column for reading, and a figure to a row in the files.

use super::Panel;
use crate::findings::{CardHabit, Figure, Findings, HumanComparison, Measured, Topic};
use crate::table::{Builder, Table};
use crate::words::{Unit, counted};

const FIGURES: &str = "human-play";
const CARDS: &str = "human-play-cards";

/// The most cards listed for an arm.
const MOST_GAPS: usize = 15;

type FigureRow<'a> = (usize, &'a Figure<'a>);

pub(super) fn all(panel: &Panel) -> Vec<Table> {
    let words = panel.findings.words();
    let caption = match words.extra_turn() {
        Some(rule) => format!("Score, endings and length, {rule}"),
        None => "Score, endings and length".to_owned(),
    };
    let is_outcome = |of: &Figure| matches!(of.topic, Topic::Score | Topic::Ending | Topic::Length);
    let outcomes = Table::of(FIGURES, caption, panel.figures(is_outcome))
        .text("Figure", |(_, figure)| figure.name.clone());
    let uses = |caption: &str, is_by_period: bool| {
        let is_wanted =
            |of: &Figure| matches!(of.topic, Topic::Use(at) if at.is_some() == is_by_period);
        Table::of(FIGURES, caption, panel.figures(is_wanted))
            .text("Side", |(_, figure)| words.side_id(figure.side.unwrap_or_default()).to_owned())
    };
    let name = |(_, figure): &FigureRow| figure.name.clone();
    let by_side = uses("Use of cards, by side", false).text("Use", name);
    let by_period = uses("Use of cards, by side and period", true)
        .text("Period", |(_, figure)| words.period(figure.period().unwrap_or_default()).to_owned())
        .text("Use", name);
    let turns = Table::of(FIGURES, "After each turn", panel.figures(|of| of.turn().is_some()))
        .text("Figure", name)
        .single("Turn", |(_, figure)| figure.turn(), |turn| turn.to_string());

    let mut tables: Vec<_> =
        [outcomes, by_side, by_period, turns].map(|of| beside(panel, of)).into();
    tables.extend(
        panel
            .arms
            .iter()
            .map(|(name, human_comparison)| largest_gaps(panel, name, human_comparison)),
    );
    tables.retain(|table| !table.rows.is_empty());
    tables.extend([figures_file(panel.findings), cards_file(panel.findings)]);
    tables
}

/// Adds a column for people, and one for each arm.
fn beside(panel: &Panel, table: Builder<FigureRow>) -> Table {
    let show = |figure: &Figure, value: f64| match figure.is_share() {
        true => Unit::Share.show(value, 1),
        false => Unit::Plain.show(value, 2),
    };
    let mut table =
        table.remarked("People", |(_, of)| Some((show(of, of.people.value), None, false)));
    for (name, human_comparison) in &panel.arms {
        table = table.remarked(name, |&(at, _)| {
            let figure = &human_comparison.figures[at];
            let gap = match figure.is_share() {
                true => Unit::Change.show(figure.gap()?, 1),
                false => Unit::Worth.show(figure.gap()?, 2),
            };
            Some((show(figure, figure.players?.value), Some(gap), figure.is_marked()))
        });
    }
    table.done().for_page_only()
}

fn largest_gaps(panel: &Panel, name: &str, human_comparison: &HumanComparison) -> Table {
    let mut marked: Vec<_> =
        human_comparison.cards.iter().filter(|card| card.is_marked()).collect();
    let size = |card: &CardHabit| card.gap().unwrap_or_default().abs();
    marked.sort_by(|a, b| size(b).total_cmp(&size(a)));
    let caption = match marked.len() {
        ..=MOST_GAPS => format!("Cards that “{name}” clearly uses unlike people"),
        all => {
            format!("Cards that “{name}” uses least like people: {MOST_GAPS} of {all} clear gaps")
        }
    };
    let cell =
        |of: Measured| (Unit::Share.show(of.value, 0), Some(counted(of.count, "play")), false);
    let words = panel.findings.words();
    let table = Table::of(CARDS, caption, marked.into_iter().take(MOST_GAPS))
        .text("Card", |of| of.card.name.clone())
        .text("Owner", |of| {
            of.card.owner.as_deref().map_or("either", |id| words.side_id(id)).to_owned()
        })
        .text("How often", |of| of.habit.name.clone())
        .remarked("People", |of| Some(cell(of.people)))
        .remarked(name, |of| of.players.map(cell))
        .single("Gap", |of| of.gap(), |gap| Unit::Change.show(gap, 0));
    let table = table.done().for_page_only();
    if human_comparison.arm == panel.arms[0].1.arm { table.opened_if_short() } else { table }
}

fn figures_file(findings: &Findings) -> Table {
    let figures = findings.human_comparisons.iter();
    let figures = figures.flat_map(|of| of.figures.iter().map(|figure| (of.arm, figure)));
    let table = Table::of(FIGURES, "", figures)
        .text("Arm", |&(arm, _)| findings.run.arms[arm].arm.clone())
        .text("Topic", |(_, figure)| figure.topic.id().to_owned())
        .text("Figure", |(_, figure)| figure.id.to_owned())
        .text("Side", |(_, figure)| figure.side.unwrap_or_default().to_owned())
        .text("Period", |(_, figure)| figure.period().unwrap_or_default().to_owned())
        .number("Turn", |(_, figure)| figure.turn());
    let table = measured(table, "People", |(_, figure)| Some(figure.people));
    let table = measured(table, "Players", |(_, figure)| figure.players)
        .number("Gap", |(_, figure)| figure.gap())
        .number("Marked", |(_, figure)| Some(figure.is_marked()));
    table.done().for_file_only()
}

fn cards_file(findings: &Findings) -> Table {
    let cards =
        findings.human_comparisons.iter().flat_map(|of| of.cards.iter().map(|card| (of.arm, card)));
    let table = Table::of(CARDS, "", cards)
        .text("Arm", |&(arm, _)| findings.run.arms[arm].arm.clone())
        .text("Card", |(_, of)| of.id.to_owned())
        .text("Owner", |(_, of)| of.card.owner.clone().unwrap_or_default())
        .text("Habit", |(_, of)| of.habit.id.clone());
    let table = measured(table, "People", |(_, of)| Some(of.people));
    let table = measured(table, "Players", |(_, of)| of.players)
        .number("Gap", |(_, of)| of.gap())
        .number("Marked", |(_, of)| Some(of.is_marked()));
    table.done().for_file_only()
}

fn measured<T>(table: Builder<T>, who: &str, of: impl Fn(&T) -> Option<Measured>) -> Builder<T> {
    table
        .number(who, |row| Some(of(row)?.value))
        .number(&format!("{who} low"), |row| Some(of(row)?.interval?.low))
        .number(&format!("{who} high"), |row| Some(of(row)?.interval?.high))
        .count(&format!("{who} count"), |row| Some(of(row)?.count))
}
