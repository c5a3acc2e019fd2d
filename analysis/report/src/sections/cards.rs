//! What each card's event is worth, and holding each card, beside how it gets used.

use super::{Section, nested, variants};
use crate::chart::{CardRanking, Chart, Estimate, ForestPlot, INK};
use crate::findings::{CardResults, CardWorth, Effect, Findings, Question, sort_descending};
use crate::table::{Builder, Table};
use crate::words::{self, Unit};

/// The most cards in a chart, which is more than any published deck has.
const MOST_CARDS: usize = 150;

const EVENTS: &str = "Each card's event is taken away in turn, while it keeps its ops and its place in the deck. \
    The figure is the score with the event, less that without it. It counts whoever sets the event off, so a \
    card that helps both sides alike shows nothing here, however strong it is.";

const HOLDING: &str = "Each card is dealt, face up, to one side and then to another, when it first enters the \
    deck. The figure is a side's score when it gets the card, less its score when an opponent does. Below zero, \
    the card is a burden.";

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let comparisons = findings.decks.iter().map(|deck| deck.cards.len()).sum::<usize>();
    findings.decks.first()?;
    let introduction = format!(
        "Cards are measured by changing them and playing the same deals again, whether or not the card then turns \
         up. So a card of the last period counts for less, since many games end before it. {}",
        variants::how_to_read(findings, comparisons),
    );
    let parts = [
        (Question::Event, "events", "What each event is worth", EVENTS),
        (Question::Holding, "holding", "What holding each card is worth", HOLDING),
    ];
    let parts = parts.map(|(question, id, heading, text)| {
        let charts = findings.decks.iter().filter_map(|deck| chart(findings, deck, question));
        Section::new(format!("cards-{id}"), heading, text).charts(charts)
    });
    let parts = parts.into_iter().filter(|part| !part.charts.is_empty());
    let mut figures = Section::new("cards-figures", "Every card", "").table(table(findings, true));
    figures.tables.extend(uses_table(findings));
    Some(Section::new("cards", "Cards", introduction).parts(parts).parts([figures]))
}

fn chart(findings: &Findings, deck: &CardResults, question: Question) -> Option<Chart> {
    let (words, mut cards) = (findings.words(), deck.largest_first(question));
    cards.first()?;
    cards.truncate(MOST_CARDS);
    sort_descending(&mut cards, |(_, effect)| effect.interval.estimate);
    let owner = |of: &CardWorth| match of.card.owner.as_ref().and_then(|id| words.side_index(id)) {
        Some(side) => (format!("{} card", words.side(side)), words.colour(side)),
        None => ("neutral".to_owned(), INK),
    };
    let rows =
        cards.iter().map(|(of, effect)| Estimate::of_effect(&of.card.name, effect, owner(of).1));
    let forest = ForestPlot { unit: Unit::Change, reference: 0.0, rows: rows.collect() };
    let mut owners: Vec<_> = cards.iter().map(|(of, _)| owner(of)).collect();
    owners.sort_by(|a, b| a.0.cmp(&b.0));
    owners.dedup();
    let uses = findings.card_use().into_iter().flat_map(|tally| &tally.measures);
    let uses: Vec<_> = uses.map(|how| how.name.clone()).collect();
    let plays = cards.iter().map(|(of, _)| {
        (0..uses.len()).map(|how| of.uses.iter().map(|side| side[how]).sum()).collect()
    });
    let side = words.side(deck.side);
    let title = match (question, findings.sides()) {
        (Question::Event, _) => format!("each event adds to the {side} score"),
        (Question::Holding, 2) => "being dealt each card adds to a side's score".to_owned(),
        (Question::Holding, _) => format!("being dealt each card adds to the {side} score"),
    };
    let plot = CardRanking { forest, plays: plays.collect(), owners, uses };
    Some(Chart::new(format!("Points that {title}"), words.series_setting(deck.series.first), plot))
}

/// The start of a table of what cards are worth: the columns that say which `card` each row is about.
pub(crate) fn table_of<'a, T: Copy>(
    findings: &Findings,
    rows: Vec<T>,
    card: impl Fn(T) -> (&'a CardResults<'a>, &'a CardWorth<'a>),
) -> Builder<T> {
    let words = findings.words();
    Table::of("cards", format!("Each card's worth, in points of {}", words.score()), rows)
        .text("Card", |row| &card(row).1.card.name)
        .context("Players", |row| &card(row).0.series.first.players)
        .context("Side", |row| words.side(card(row).0.side))
}

/// A row for each card, from the one that matters most.
pub(super) fn table(findings: &Findings, has_verdicts: bool) -> Table {
    let mut rows: Vec<_> = nested(&findings.decks, |deck| &deck.cards).collect();
    sort_descending(&mut rows, |(_, card)| {
        let effects = Question::BOTH.into_iter().filter_map(|question| card.effect(question));
        effects.map(|effect| effect.size()).fold(0.0, f64::max)
    });
    rows.sort_by_key(|(deck, _)| (deck.series.arms[0].index, deck.side));
    let mut table = table_of(findings, rows, |row| row);
    for (question, heading) in Question::BOTH.into_iter().zip(["Event", "Holding"]) {
        table =
            table.interval(heading, Unit::Change, |(_, of)| Some(of.effect(question)?.interval));
        if has_verdicts {
            let verdict = |effect: Effect| words::verdict(effect.verdict);
            let heading = format!("{heading} verdict");
            table = table.text(&heading, |(_, of)| of.effect(question).map_or("", verdict));
        }
    }
    table.done()
}

fn uses_table(findings: &Findings) -> Option<Table> {
    let cards = nested(findings.decks.iter().filter(|deck| deck.side == 0), |deck| &deck.cards);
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
