//! How strong each player is, and what handicap evens two of them.

use super::{MOST_ROWS, Section};
use crate::chart::Rungs;
use crate::findings::{Duel, Findings, Ratings};
use crate::table::{Builder, Table};
use crate::words::Unit;

const INTRODUCTION: &str = "Ratings are fitted to all the games at once, allowing for the side and \
    the handicap. A lead of 100 Elo points means a score of 64% in an even game, and one of 400 means 91%.";

pub(super) fn section(findings: &Findings) -> Option<Section> {
    findings.ratings.first()?;
    let charted = findings.ratings.iter().filter(|ratings| ratings.is_baseline);
    let mut section = Section::new("ratings", "Ratings", introduction(findings))
        .charts(charted.filter_map(chart))
        .table(ratings_table(findings));
    if !findings.duels.is_empty() {
        section = section.table(duels_table(findings));
    }
    let has_curves = findings.series.iter().any(|series| series.fair.is_some());
    let evening = evening_table(findings);
    let section = section.table(match_ups_table(findings)).table(if has_curves {
        evening
    } else {
        evening.for_file_only()
    });
    Some(section.table(terms_table(findings)))
}

fn introduction(findings: &Findings) -> String {
    let rungs = findings.ratings.iter().flat_map(|ratings| &ratings.ladder.rungs);
    let ends: Vec<_> =
        rungs.map(|rung| rung.rating.low.iter().chain(&rung.rating.high).count()).collect();
    let unequal = || findings.series.iter().filter(|of| findings.rivals(of.first).is_some());
    let cautions = [
        (
            ends.contains(&1),
            " A perfect score shows only that a gap is at least so large, so it gives a bound and no rating.",
        ),
        (
            ends.contains(&0),
            " A rating is unknown where the games cannot tell a player's strength from its side's, as \
             with one seating alone, or where perfect scores leave it open both ways.",
        ),
        (
            findings.ratings.windows(2).any(|pair| pair[0].variant == pair[1].variant),
            " Some groups of players never met, so each has its own zero and they cannot be compared.",
        ),
        (
            unequal().all(|series| series.fair.is_none()),
            " To find the handicap that evens two players, try several in the study.",
        ),
    ];
    let cautions = cautions.into_iter().filter_map(|(applies, caution)| applies.then_some(caution));
    [INTRODUCTION].into_iter().chain(cautions).collect()
}

fn chart(ratings: &Ratings) -> Option<(String, String, Rungs)> {
    let Ratings { names, ladder, variant, .. } = ratings;
    let mut others = ladder.rungs.iter().filter(|rung| rung.player != ladder.anchor);
    others.find(|rung| rung.rating.low.or(rung.rating.high).is_some())?;
    let rows = ladder.rungs.iter().map(|rung| (names[rung.player].to_owned(), rung.rating));
    let title = format!("Ratings in Elo points, with “{}” at 0", names[ladder.anchor]);
    Some((title, format!("{variant} rules"), Rungs(rows.take(MOST_ROWS).collect())))
}

fn ratings_table(findings: &Findings) -> Table {
    let rungs = findings.ratings.iter();
    let rungs = rungs.flat_map(|of| of.ladder.rungs.iter().map(move |rung| (of, rung)));
    Table::of("ratings", "Ratings", rungs)
        .context("Variant", |(of, _)| of.variant.to_owned())
        .text("Player", |(of, rung)| of.names[rung.player].to_owned())
        .context("Against", |(of, _)| of.names[of.ladder.anchor].to_owned())
        .rating("Rating", |(_, rung)| Some(rung.rating))
        .rating("Lead over the next", |(_, rung)| rung.lead)
        .done()
}

fn duels_table(findings: &Findings) -> Table {
    let words = findings.words();
    let arm = |duel: &Duel, side: usize| &findings.arms[duel.arms[side]];
    let table = Table::of("head-to-head", "Each pair, over both seats", &findings.duels)
        .context("Variant", |duel| arm(duel, 0).arm.variant.clone())
        .context("Handicap", |duel| words.handicap(arm(duel, 0)))
        .text("Player", |duel| duel.players[0].to_owned())
        .text("Against", |duel| duel.players[1].to_owned())
        .interval("Score", Unit::Share, |duel| Some(duel.score));
    let by_side = |table: Builder<_>, side: usize| {
        let score = |duel: &&Duel| Some(arm(duel, side).score(side).estimate);
        table.single(&format!("As {}", words.side(side)), score, |of| Unit::Share.show(of, 1))
    };
    let table = (0..2).fold(table, by_side).count("Games", |duel| Some(duel.games));
    table.done().opened_if_short()
}

fn match_ups_table(findings: &Findings) -> Table {
    let words = findings.words();
    let arms = findings.ratings.iter().flat_map(|ratings| &ratings.ladder.fitted);
    let arms = arms.map(|&(arm, fitted)| (&findings.arms[arm], fitted));
    let mut table =
        Table::of("match-ups", "Every match-up, beside the score that the ratings give it", arms)
            .context("Variant", |(counts, _)| counts.arm.variant.clone())
            .context("Handicap", |(counts, _)| words.handicap(counts));
    for side in 0..2 {
        table = table.text(&format!("{} player", words.side(side)), |(counts, _)| {
            findings.seated(counts.arm).unwrap_or_default()[side].to_owned()
        });
    }
    table
        .interval(&format!("{} score", words.side(0)), Unit::Share, |(counts, _)| {
            Some(counts.score(0))
        })
        .single("Fitted", |&(_, fitted)| Some(fitted), |fitted| Unit::Share.show(fitted, 1))
        .count("Games", |(counts, _)| Some(counts.record.games()))
        .done()
}

fn evening_table(findings: &Findings) -> Table {
    let words = findings.words();
    let seatings = findings.series.iter().filter_map(|of| Some((of, findings.rivals(of.first)?)));
    let mut table = Table::of("evening", "The handicap that evens each seating", seatings)
        .context("Variant", |(series, _)| series.first.variant.clone());
    for side in 0..2 {
        let heading = format!("{} player", words.side(side));
        table = table.text(&heading, |(_, players)| players[side].to_owned());
    }
    table
        .interval("Even at", Unit::Handicap(words), |(series, _)| series.fair_handicap())
        .text("Why there is none", |(series, _)| words.no_fair_handicap(series).unwrap_or_default())
        .done()
}

fn terms_table(findings: &Findings) -> Table {
    let words = findings.words();
    let caption = "What the side and the handicap are worth, in Elo points";
    Table::of("rating-terms", caption, &findings.ratings)
        .context("Variant", |of| of.variant.to_owned())
        .text("Against", |of| of.names[of.ladder.anchor].to_owned())
        .context("Handicap", |of| words.signed(of.side_handicap(findings)))
        .rating(&format!("Playing {}", words.the(0)), |of| Some(of.ladder.side))
        .rating(&format!("Each unit of {}", words.0.handicap_unit), |of| of.ladder.handicap)
        .done()
}
