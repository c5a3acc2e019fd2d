//! What both runs measured of luck and of cards, side by side.

use super::RunComparison;
use crate::findings::{Findings, Question};
use crate::sections::Section;
use crate::table::Table;
use crate::words::Unit;

const HEADINGS: [&str; 2] = ["Before", "After"];

const CAUTION: &str = "Each run's figure has its own interval, so two that overlap may not differ.";

/// The arm of the second run that is set against the one of this name in the first.
fn twin<'a>(comparing: &'a RunComparison, arm: &str) -> Option<&'a str> {
    let ([_, other], ..) = comparing.arms.iter().find(|([one, _], ..)| one.arm.arm == arm)?;
    Some(&other.arm.arm)
}

fn name<'a>(findings: &Findings<'a>, arm: usize) -> &'a str {
    &findings.run.arms[arm].arm
}

pub(super) fn luck(comparing: &RunComparison) -> Option<Section> {
    let [first, second] = comparing.runs;
    let pairs = first.replays.iter().filter_map(|one| {
        let wanted = (twin(comparing, name(first, one.arm))?, one.reseeded);
        Some([
            one,
            second
                .replays
                .iter()
                .find(|other| (name(second, other.arm), other.reseeded) == wanted)?,
        ])
    });
    let mut table = Table::of("luck", "The share of deals whose result changes", pairs)
        .context("Arm", |[_, other]| name(second, other.arm).to_owned())
        .text("Drawn afresh", |[one, _]| one.reseeded.id().to_owned());
    for (run, heading) in HEADINGS.into_iter().enumerate() {
        table = table.interval(heading, Unit::Share, |replays| replays[run].results.changed());
    }
    let introduction =
        format!("Each deal is played again with one part of its luck drawn afresh. {CAUTION}");
    Some(table.done())
        .filter(|table| !table.rows.is_empty())
        .map(|table| Section::new("luck", "Luck", introduction).table(table))
}

pub(super) fn cards(comparing: &RunComparison) -> Option<Section> {
    let [first, second] = comparing.runs;
    let decks = first.decks.iter().filter_map(|one| {
        let wanted = twin(comparing, &first.series[one.series].first.arm)?;
        let mut alike = second.decks.iter().filter(|other| other.side == one.side);
        Some((
            one,
            alike.find(|other| {
                second.arms_of(&second.series[other.series]).any(|of| of.arm.arm == wanted)
            })?,
        ))
    });
    let pairs = decks.flat_map(|(one, other)| {
        one.cards.iter().filter_map(move |card| {
            Some((other, [card, other.cards.iter().find(|of| of.card.id == card.card.id)?]))
        })
    });
    let mut table = Table::of(
        "cards",
        format!("Each card's worth, in points of {}", second.words().score()),
        pairs,
    )
    .text("Card", |(_, [_, other])| other.card.name.clone())
    .context("Players", |(deck, _)| second.series[deck.series].first.players.clone())
    .context("Side", |(deck, _)| second.words().side(deck.side).to_owned());
    for (question, subject) in Question::BOTH.into_iter().zip(["event", "holding"]) {
        for (run, heading) in HEADINGS.into_iter().enumerate() {
            table = table.interval(&format!("{heading}: {subject}"), Unit::Change, |(_, cards)| {
                Some(cards[run].effect(question)?.interval)
            });
        }
    }
    Some(table.done())
        .filter(|table| !table.rows.is_empty())
        .map(|table| Section::new("cards", "Cards", CAUTION).table(table))
}
