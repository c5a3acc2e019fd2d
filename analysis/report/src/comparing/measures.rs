//! What both runs measured of luck and of cards, side by side.

use super::RunComparison;
use crate::findings::Question;
use crate::sections::{Section, cards};
use crate::table::Table;
use crate::words::Unit;

const CAUTION: &str = "Each run's figure has its own interval, so two that overlap may not differ.";

pub(super) fn sections(comparison: &RunComparison) -> impl Iterator<Item = Section> {
    let replays =
        format!("Each deal is played again with one part of its luck drawn afresh. {CAUTION}");
    let luck = Section::new("luck", "Luck", replays).table_unless_empty(luck_table(comparison));
    let cards = Section::new("cards", "Cards", CAUTION).table_unless_empty(cards_table(comparison));
    [luck, cards].into_iter().filter(|section| !section.tables.is_empty())
}

/// The index of the second run's arm that is compared with the first run's arm `index`.
fn twin(comparison: &RunComparison, index: usize) -> Option<usize> {
    let ([after, _], ..) =
        comparison.arms.iter().find(|([_, before], ..)| before.index == index)?;
    Some(after.index)
}

fn luck_table(comparison: &RunComparison) -> Table {
    let [first, second] = comparison.runs;
    let pairs = first.replays.iter().filter_map(|before| {
        let wanted = (twin(comparison, before.arm)?, before.reseeded);
        Some((before, second.replays.iter().find(|of| (of.arm, of.reseeded) == wanted)?))
    });
    Table::of("luck", "The share of deals whose result changes", pairs)
        .arm(second.words(), |(_, after)| &second.arms[after.arm])
        .text("Drawn afresh", |(before, _)| before.reseeded.id())
        .interval("Before", Unit::Share, |(before, _)| before.results.changed())
        .interval("After", Unit::Share, |(_, after)| after.results.changed())
        .done()
}

fn cards_table(comparison: &RunComparison) -> Table {
    let ([first, second], mut rows) = (comparison.runs, Vec::new());
    for before in &first.card_results {
        let wanted = twin(comparison, before.series.arms[0].index);
        let mut alike = second.card_results.iter().filter(|deck| deck.side == before.side);
        let after = alike.find(|deck| deck.series.arms.iter().any(|of| Some(of.index) == wanted));
        rows.extend(before.cards.iter().filter_map(|old| {
            let new = after?.cards.iter().find(|new| new.card.id == old.card.id)?;
            Some((after?, new, old))
        }));
    }
    let mut table = cards::table_of(second, rows, |(deck, new, _)| (deck, new));
    for (question, subject) in Question::BOTH.into_iter().zip(["event", "holding"]) {
        let [before, after] = ["Before", "After"].map(|run| format!("{run}: {subject}"));
        table = table
            .interval(&before, Unit::Change, |(.., old)| Some(old.effect(question)?.interval))
            .interval(&after, Unit::Change, |(_, new, _)| Some(new.effect(question)?.interval));
    }
    table.done()
}
