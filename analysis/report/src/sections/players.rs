//! How strong each player is, and what handicap evens two of them.

use super::{CHART_ROWS, Section, nested};
use crate::chart::{Chart, RatingPlot};
use crate::findings::{Findings, Ratings};
use crate::table::Table;
use crate::words::{self, Unit};

const INTRODUCTION: &str = "Ratings are fitted to all the games at once, allowing for the side and \
    the handicap. A lead of 100 Elo points means a score of 64% in an even game, and one of 400 means 91%.";

pub(super) fn section(findings: &Findings) -> Option<Section> {
    findings.ratings.first()?;
    let charted = findings.ratings.iter().filter(|ratings| ratings.is_baseline);
    let is_on_page = findings.series.iter().any(|series| series.fair.is_some());
    let section = Section::new("ratings", "Ratings", introduction(findings))
        .charts(charted.filter_map(chart))
        .table(ratings_table(findings))
        .table_unless_empty(duels_table(findings).opened_if_short())
        .table(match_ups_table(findings))
        .table(Table { is_on_page, ..evening_table(findings) });
    Some(section.table(terms_table(findings)))
}

fn introduction(findings: &Findings) -> String {
    let ratings = || findings.ratings.iter().flat_map(|of| &of.ladder.rungs).map(|of| of.rating);
    let mut text = INTRODUCTION.to_owned();
    if ratings().any(|rating| rating.low.xor(rating.high).is_some()) {
        text += " A perfect score shows only that a gap is at least so large, so it gives a bound and no rating.";
    }
    if ratings().any(|rating| rating.low.or(rating.high).is_none()) {
        text += " A rating is unknown where the games cannot tell a player's strength from its side's, as \
                 with one seating alone, or where perfect scores leave it open both ways.";
    }
    if findings.ratings.windows(2).any(|pair| pair[0].first.variant == pair[1].first.variant) {
        text += " Some groups of players never met, so each has its own zero and they cannot be compared.";
    }
    if findings.series.iter().all(|of| findings.rivals(of.first).is_none() || of.fair.is_none()) {
        text += " To find the handicap that evens two players, try several in the study.";
    }
    text
}

pub(crate) fn chart(Ratings { names, ladder, first, .. }: &Ratings) -> Option<Chart> {
    let mut others = ladder.rungs.iter().filter(|rung| rung.player != ladder.anchor);
    others.find(|rung| rung.rating.low.or(rung.rating.high).is_some())?;
    let rows = ladder.rungs.iter().map(|rung| (names[rung.player].to_owned(), rung.rating));
    let title = format!("Ratings in Elo points, with “{}” at 0", names[ladder.anchor]);
    Some(Chart::new(
        title,
        format!("{} · bots", words::label(first)),
        RatingPlot(rows.take(CHART_ROWS).collect()),
    ))
}

fn ratings_table(findings: &Findings) -> Table {
    Table::of("ratings", "Ratings", nested(&findings.ratings, |of| &of.ladder.rungs))
        .variant(|(of, _)| of.first)
        .once_if_common()
        .text("Player", |(of, rung)| of.names[rung.player])
        .context("Against", |(of, _)| of.names[of.ladder.anchor])
        .rating("Rating", |(_, rung)| Some(rung.rating))
        .rating("Lead over the next", |(_, rung)| rung.lead)
        .done()
}

fn duels_table(findings: &Findings) -> Table {
    let words = findings.words();
    let [first, second] = [0, 1].map(|side| format!("As {}", words.side(side)));
    Table::of("head-to-head", "Each pair, over both seats", &findings.duels)
        .variant(|duel| duel.arms[0].arm)
        .once_if_common()
        .context("Handicap", |duel| words.handicap(duel.arms[0]))
        .text("Player", |duel| duel.players[0])
        .text("Against", |duel| duel.players[1])
        .interval("Score", Unit::Share, |duel| duel.score)
        .rounded(&first, (Unit::Share, 1), |duel| duel.arms[0].score(0).estimate)
        .rounded(&second, (Unit::Share, 1), |duel| duel.arms[1].score(1).estimate)
        .count("Games", |duel| duel.games)
        .done()
}

fn match_ups_table(findings: &Findings) -> Table {
    let (words, arms) = (findings.words(), findings.ratings.iter().flat_map(Ratings::match_ups));
    let rows = arms.filter_map(|(counts, fit)| Some((counts, findings.seated(counts.arm)?, fit)));
    Table::of("match-ups", "Every match-up, beside the score that the ratings give it", rows)
        .variant(|(counts, ..)| counts.arm)
        .once_if_common()
        .context("Handicap", |(counts, ..)| words.handicap(counts))
        .text(&format!("{} player", words.side(0)), |(_, players, _)| players[0])
        .text(&format!("{} player", words.side(1)), |(_, players, _)| players[1])
        .interval(&format!("{} score", words.side(0)), Unit::Share, |(counts, ..)| counts.score(0))
        .rounded("Fitted", (Unit::Share, 1), |(.., fitted)| fitted)
        .count("Games", |(counts, ..)| counts.record.games())
        .done()
}

/// The handicap that evens each seating of unequal players.
fn evening_table(findings: &Findings) -> Table {
    let words = findings.words();
    let seatings = findings.series.iter().filter_map(|of| Some((of, findings.rivals(of.first)?)));
    Table::of("evening", "The handicap that evens each seating", seatings)
        .variant(|(series, _)| series.first)
        .once_if_common()
        .text(&format!("{} player", words.side(0)), |(_, players)| players[0])
        .text(&format!("{} player", words.side(1)), |(_, players)| players[1])
        .interval("Even at", Unit::Handicap(words), |(series, _)| series.fair_handicap())
        .text("Why there is none", |(series, _)| words.no_fair_handicap(series).unwrap_or_default())
        .done()
}

/// The other terms of the rating fit: what playing the first side, and each unit of handicap, are worth in Elo points.
fn terms_table(findings: &Findings) -> Table {
    let words = findings.words();
    let mut units = Vec::from_iter(findings.ratings.iter().map(|of| words.unit(of.first)));
    units.dedup();
    let unit = if let [unit] = units[..] { unit } else { "handicap" };
    let caption = "What the side and the handicap are worth, in Elo points";
    Table::of("rating-terms", caption, &findings.ratings)
        .variant(|of| of.first)
        .once_if_common()
        .text("Against", |of| of.names[of.ladder.anchor])
        .context("Handicap", |of| words.signed(of.first, of.side_handicap()))
        .rating(&format!("Playing {}", words.the(0)), |of| Some(of.ladder.side))
        .rating(&format!("Each unit of {unit}"), |of| of.ladder.handicap)
        .done()
}
