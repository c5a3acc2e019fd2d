//! What each card's event is worth, and holding each card, beside how it gets used.

use super::{Section, variants};
use crate::chart::{INK, Key, Range, Ranges, Ranking, side_colour};
use crate::findings::{CardResults, CardWorth, Effect, Findings, Question};
use crate::table::{Builder, Table};
use crate::words::{self, Unit};

/// More than any published deck has.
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
    let figures = Section::new("cards-figures", "Every card", "").table(table(findings));
    let figures = uses_table(findings).into_iter().fold(figures, Section::table);
    let parts = parts.into_iter().filter(|part| !part.charts.is_empty());
    Some(Section::new("cards", "Cards", introduction).parts(parts).parts([figures]))
}

fn chart(
    findings: &Findings,
    deck: &CardResults,
    question: Question,
) -> Option<(String, String, Ranking)> {
    let (words, sides) = (findings.words(), &findings.run.game.sides);
    let mut cards = deck.largest_first(question);
    cards.truncate(MOST_CARDS);
    cards.sort_by(|(_, a), (_, b)| b.interval.estimate.total_cmp(&a.interval.estimate));
    let owner = |of: &CardWorth| -> Key {
        let side = sides.iter().find(|side| Some(&side.id) == of.card.owner.as_ref());
        side.map_or(("neutral".to_owned(), INK), |side| {
            (format!("{} card", side.name), side_colour(side))
        })
    };
    let row = |&(of, effect): &(&CardWorth, Effect)| Range {
        outer: effect.simultaneous,
        ..Range::new(&of.card.name, effect.interval, owner(of).1)
    };
    let mut owners: Vec<_> = cards.iter().map(|(of, _)| owner(of)).collect();
    owners.sort_by(|a, b| a.0.cmp(&b.0));
    owners.dedup();
    let uses: Vec<_> = findings
        .card_use()
        .iter()
        .flat_map(|counts| &counts.measures)
        .map(|how| how.name.clone())
        .collect();
    let plays = |of: &CardWorth| {
        (0..uses.len()).map(|how| of.uses.iter().map(|side| side[how]).sum()).collect()
    };
    let title = match (question, sides.len()) {
        (Question::Event, _) => {
            format!("Points that each event adds to the {} score", words.side(deck.side))
        }
        (Question::Holding, 2) => {
            "Points that being dealt each card adds to a side's score".to_owned()
        }
        (Question::Holding, _) => {
            format!("Points that being dealt each card adds to the {} score", words.side(deck.side))
        }
    };
    let plot = Ranking {
        ranges: Ranges {
            unit: Unit::Change,
            reference: 0.0,
            rows: cards.iter().map(row).collect(),
        },
        plays: cards.iter().map(|(of, _)| plays(of)).collect(),
        owners,
        uses,
    };
    (!cards.is_empty())
        .then(|| (title, words.series_setting(findings.series[deck.series].first), plot))
}

type CardRow<'a> = (&'a CardResults<'a>, &'a CardWorth<'a>);

/// A row for each card, from the one that matters most.
fn ranked<'a>(findings: &'a Findings, caption: &str) -> Builder<CardRow<'a>> {
    let size = |of: &CardWorth| {
        let effects = Question::BOTH.into_iter().filter_map(|question| of.effect(question));
        effects.map(|effect| effect.interval.estimate.abs()).fold(0.0, f64::max)
    };
    let mut rows: Vec<_> = findings
        .decks
        .iter()
        .flat_map(|deck| deck.cards.iter().map(move |of| (deck, of)))
        .collect();
    rows.sort_by(|(_, a), (_, b)| size(b).total_cmp(&size(a)));
    rows.sort_by_key(|(deck, _)| (deck.series, deck.side));
    Table::of("cards", caption, rows)
        .text("Card", |(_, of)| of.card.name.clone())
        .context("Players", |(deck, _)| findings.series[deck.series].first.players.clone())
        .context("Side", |(deck, _)| findings.words().side(deck.side).to_owned())
}

fn caption(findings: &Findings) -> String {
    format!("Each card's worth, in points of {}", findings.words().score())
}

pub(super) fn brief_table(findings: &Findings) -> Table {
    let column = |table: Builder<_>, (question, heading): (Question, &str)| {
        table.interval(heading, Unit::Change, move |(_, of): &CardRow| {
            Some(of.effect(question)?.interval)
        })
    };
    [(Question::Event, "Event"), (Question::Holding, "Holding")]
        .into_iter()
        .fold(ranked(findings, &caption(findings)), column)
        .done()
}

fn table(findings: &Findings) -> Table {
    let mut table = ranked(findings, &caption(findings));
    for (question, heading) in [(Question::Event, "Event"), (Question::Holding, "Holding")] {
        let verdict = |(_, of): &CardRow| {
            of.effect(question).map_or("", |effect| words::verdict(effect.verdict)).to_owned()
        };
        table = table
            .interval(heading, Unit::Change, |(_, of)| Some(of.effect(question)?.interval))
            .text(&format!("{heading} verdict"), verdict);
    }
    table.done()
}

fn uses_table(findings: &Findings) -> Option<Table> {
    let decks = findings.decks.iter().filter(|deck| deck.side == 0);
    let cards = decks.flat_map(|deck| deck.cards.iter().map(move |of| (deck, of)));
    let rows = cards.flat_map(|(deck, of)| {
        of.uses.iter().enumerate().map(move |(side, plays)| (deck, of, side, plays))
    });
    let total = |plays: &[u64]| plays.iter().sum::<u64>();
    let caption = "How these players use each card";
    let mut table = Table::of("card-use", caption, rows.filter(|(.., plays)| total(plays) > 0))
        .text("Card", |(_, of, ..)| of.card.name.clone())
        .context("Players", |(deck, ..)| findings.series[deck.series].first.players.clone())
        .text("Played by", |&(_, _, side, _)| findings.words().side(side).to_owned())
        .count("Plays", |(.., plays)| Some(total(plays)));
    for (index, how) in findings.card_use()?.measures.iter().enumerate() {
        table = table.single(
            &how.name,
            |(.., plays)| Some(plays[index] as f64 / total(plays) as f64),
            |share| Unit::Share.show(share, 0),
        );
    }
    Some(table.done())
}
