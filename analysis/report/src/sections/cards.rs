//! What each card's event is worth, and holding each card, beside how it gets used.

use super::{Section, nested, variants};
use crate::chart::{Chart, Estimate, ForestPlot, GAIN, GREY, LOSS};
use crate::findings::{CardResults, CardWorth, Findings, Question, sort_descending};
use crate::table::{Builder, Table};
use crate::words::Unit;

/// The most cards in a chart, which is more than any published deck has.
const MOST_CARDS: usize = 150;

const EVENTS: &str = "Each card's event is taken away in turn, while it keeps its ops and its place in the deck. \
    The figure is the score with the event, less that without it. It counts whoever sets the event off, so a \
    card that helps both sides alike shows nothing here, however strong it is.";

const HOLDING: &str = "Each card is dealt, face up, to one side and then to another, when it first enters the \
    deck. The figure is a side's score when it gets the card, less its score when an opponent does. Below zero, \
    the card is a burden.";

pub(super) fn section(findings: &Findings) -> Option<Section> {
    findings.card_results.first()?;
    let introduction = format!(
        "Cards are measured by changing them and playing the same deals again, whether or not the card then turns \
         up. So a card of the last period counts for less, since many games end before it. {}",
        variants::how_to_read(findings),
    );
    let parts = [
        (Question::Event, "events", "What each event is worth", EVENTS),
        (Question::Holding, "holding", "What holding each card is worth", HOLDING),
    ];
    let parts = parts.map(|(question, id, heading, text)| {
        let charts = findings
            .card_results
            .iter()
            .filter_map(|deck| chart(findings, deck, question, MOST_CARDS));
        Section {
            is_folded: true,
            ..Section::new(format!("cards-{id}"), heading, text).charts(charts)
        }
    });
    let parts = parts.into_iter().filter(|part| !part.charts.is_empty());
    let mut figures = Section::new("cards-figures", "Every card", "").table(table(findings));
    figures.tables.extend(uses_table(findings));
    Some(Section::new("cards", "Cards", introduction).parts(parts).parts([figures]))
}

/// The `most` cards with the largest effects, the largest first.
pub(crate) fn chart(
    findings: &Findings,
    deck: &CardResults,
    question: Question,
    most: usize,
) -> Option<Chart> {
    let (words, cards) = (findings.words(), deck.largest_first(question));
    cards.first()?;
    let is_by_side = question == Question::Event && findings.sides() == 2;
    let rows = cards.iter().take(most).filter_map(|(of, effect)| {
        let is_loss = effect.interval.estimate < 0.0;
        let colour = match effect.is_finding() {
            true if is_by_side => words.colour(is_loss.into()),
            true => [GAIN, LOSS][usize::from(is_loss)],
            false => GREY,
        };
        Some(
            Estimate::of_effect(&of.card.name, effect, colour)
                .with_ticks(&of.measured(question)?.breakdown),
        )
    });
    let ends = words.ends(|side| format!("helps {side}")).filter(|_| is_by_side);
    let which = if cards.len() > most {
        format!(" (top {most} of the {} measured)", cards.len())
    } else {
        String::new()
    };
    let title = format!("{}, in percentage points{which}", meaning(findings, deck.side, question));
    let plot = ForestPlot::new(Unit::Change, 0.0, rows).with_ends(ends);
    Some(Chart::new(title, words.series_setting(deck.series.first), plot))
}

fn meaning(findings: &Findings, side: usize, question: Question) -> String {
    let side = findings.words().the(side);
    match (question, findings.sides()) {
        (Question::Event, _) => format!("What each event adds to how often {side} wins"),
        (Question::Holding, 2) => {
            "What being dealt each card adds to how often a side wins".to_owned()
        }
        (Question::Holding, _) => {
            format!("What being dealt each card adds to how often {side} wins")
        }
    }
}

/// The strongest cards of one deck.
pub(crate) fn small_table(findings: &Findings, deck: &CardResults) -> Table {
    let mut cards = Vec::from_iter(&deck.cards);
    sort_descending(&mut cards, |of| {
        of.effect(Question::Event).map_or(0.0, |effect| effect.size())
    });
    let headings = [
        format!("Event: points for {}", findings.words().the(deck.side)),
        "Dealt: for its holder".to_owned(),
    ];
    let mut table = Table::of("cards", "The strongest cards, in points", cards)
        .text("Card", |of| &of.card.name);
    for (question, heading) in Question::BOTH.into_iter().zip(headings) {
        if !deck.largest_first(question).is_empty() {
            table =
                table.interval(&heading, Unit::Change, |of| Some(of.effect(question)?.interval));
        }
    }
    table.done()
}

/// The start of a table of what cards are worth: the columns that say which `card` each row is about.
pub(crate) fn table_of<'a, T: Copy>(
    findings: &Findings,
    rows: Vec<T>,
    card: impl Fn(T) -> (&'a CardResults<'a>, &'a CardWorth<'a>),
) -> Builder<T> {
    let words = findings.words();
    let side = if findings.sides() == 2 { words.the(0) } else { "the side named".to_owned() };
    let caption = format!(
        "In points: what each event gains {side}, and what holding each card gains its holder"
    );
    Table::of("cards", caption, rows)
        .text("Card", |row| &card(row).1.card.name)
        .context("Players", |row| &card(row).0.series.first.players)
        .context("Side", |row| words.side(card(row).0.side))
}

/// A row for each card, from the one that matters most.
fn table(findings: &Findings) -> Table {
    let mut rows: Vec<_> = nested(&findings.card_results, |deck| &deck.cards).collect();
    sort_descending(&mut rows, |(_, card)| {
        let effects = Question::BOTH.into_iter().filter_map(|question| card.effect(question));
        effects.map(|effect| effect.size()).fold(0.0, f64::max)
    });
    rows.sort_by_key(|(deck, _)| (deck.series.arms[0].index, deck.side));
    let mut table = table_of(findings, rows, |row| row);
    for (question, heading) in Question::BOTH.into_iter().zip(["Event", "Holding"]) {
        table =
            table.interval(heading, Unit::Change, |(_, of)| Some(of.effect(question)?.interval));
        table = table.verdict(&format!("{heading} verdict"), |(_, of)| of.effect(question));
    }
    table.done()
}

fn uses_table(findings: &Findings) -> Option<Table> {
    let cards =
        nested(findings.card_results.iter().filter(|deck| deck.side == 0), |deck| &deck.cards);
    let rows = cards.flat_map(|(deck, of)| {
        of.uses.iter().enumerate().map(move |(side, plays)| (deck, of, side, plays))
    });
    let total = |plays: &[u64]| plays.iter().sum::<u64>();
    let caption = "How these players use each card";
    let mut table = Table::of("card-use", caption, rows.filter(|(.., plays)| total(plays) > 0))
        .text("Card", |(_, of, ..)| &of.card.name)
        .context("Players", |(deck, ..)| &deck.series.first.players)
        .text("Played by", |(_, _, side, _)| findings.words().side(side))
        .count("Plays", |(.., plays)| total(plays));
    for (index, how) in findings.card_use()?.measures.iter().enumerate() {
        let share = |plays: &[u64]| plays[index] as f64 / total(plays) as f64;
        table = table.rounded(&how.name, (Unit::Share, 0), |(.., plays)| share(plays));
    }
    Some(table.done())
}
