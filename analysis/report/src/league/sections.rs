//! The charts and tables of a league.

use brink_stats::Interval;
use brink_study::season::SkippedRow;

use super::beside::Beside;
use super::figures::League;
use crate::answers::ANSWER_ROWS;
use crate::chart::{Chart, Estimate, ForestPlot, GREY, INK, StackedBars};
use crate::sections::Section;
use crate::table::Table;
use crate::words::{Unit, capitalised, listed, quoted};

/// The most players in the chart of ratings.
const MOST_CHARTED: usize = 20;

pub(super) fn all(league: &League, beside: Option<&Beside>) -> Vec<Section> {
    [
        Some(balance(league)),
        beside.and_then(bidding),
        ratings(league),
        endings(league),
        Some(reading(league)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// A row of the balance: its label, its games, and the score as played and between equals.
type Row = (String, u64, Interval, Option<Interval>);

/// All the games together, and then those at each handicap, unless all have the same. At most `most` handicaps are given, the
/// commonest.
fn rows(league: &League, most: usize) -> Vec<Row> {
    let mut each = Vec::from_iter(league.by_handicap.iter().filter(|_| !league.has_one_handicap()));
    each.sort_by_key(|of| std::cmp::Reverse(of.games));
    each.truncate(most);
    each.sort_by_key(|of| of.handicap);
    let each = each.into_iter().map(|of| {
        (
            capitalised(&league.words.usual_handicap(of.handicap)),
            of.games,
            of.raw,
            of.between_equals,
        )
    });
    [("All games".to_owned(), league.season.games.len() as u64, league.raw, league.between_equals)]
        .into_iter()
        .chain(each)
        .collect()
}

fn table(league: &League, most: usize) -> Table {
    let (side, rows) = (league.words.side(0), rows(league, most));
    Table::of("balance", league.words.how_often_wins(), &rows)
        .text("Handicap", |of| &of.0)
        .count("Games", |of| of.1)
        .interval(&format!("{side} as played"), Unit::Share, |of| of.2)
        .interval(&format!("{side} between equals"), Unit::Share, |of| of.3)
        .done()
}

/// The balance for the answer. A post that has no room for every row keeps those with the most games.
pub(super) fn small_table(league: &League) -> Table {
    let most = ANSWER_ROWS - 1;
    let games = Vec::from_iter(rows(league, most).iter().map(|of| of.1));
    let place = |at: usize| {
        (0..games.len()).filter(|&other| (games[other], at) > (games[at], other)).count()
    };
    Table { importance: (0..games.len()).map(place).collect(), ..table(league, most) }
}

pub(super) fn balance_chart(league: &League) -> Chart {
    let (words, rows) = (league.words, rows(league, ANSWER_ROWS - 3));
    let by_handicap =
        rows.into_iter().skip(1).map(|(label, _, raw, between_equals)| match between_equals {
            Some(score) => {
                Estimate::new(format!("Equals, with {}", label.replace("No ", "no ")), score, INK)
            }
            None => Estimate::new(label, raw, GREY),
        });
    let overall = league.between_equals.map(|score| Estimate::new("Between equals", score, INK));
    let rows = [Estimate::new("As played", league.raw, GREY)]
        .into_iter()
        .chain(overall)
        .chain(by_handicap);
    let plot = ForestPlot::new(Unit::Share, 0.5, rows)
        .with_ends(words.ends(|side| format!("{side} is ahead")));
    Chart::new(words.how_often_wins(), "the league's games".to_owned(), plot)
}

fn balance(league: &League) -> Section {
    let introduction = "A side's score as played also shows who took it: where players bid, the stronger may mostly take one side. \
        The score between equals allows for that. Across handicaps it follows one line, which all the games help to place.";
    Section::new("balance", "The balance", introduction)
        .charts([balance_chart(league)])
        .table(table(league, usize::MAX))
}

fn bidding(beside: &Beside) -> Option<Section> {
    let (words, reply) = (beside.findings.words(), beside.reply.as_ref()?);
    let made = listed(
        beside
            .field
            .iter()
            .map(|&(bid, share)| format!("{} ({})", words.bid(bid), Unit::Share.show(share, 0))),
    );
    let introduction = format!(
        "The scores are the bots', against an opponent who bids as the league's auctions ended: {made}."
    );
    let table = Table::of("field", "Each bid against the league", &reply.scores)
        .text("Bid", |(bid, _)| words.bid(*bid))
        .interval("The bidder wins", Unit::Share, |&(_, score)| score);
    Some(Section::new("bidding", "What to bid", introduction).table(table.done()))
}

fn ratings(league: &League) -> Option<Section> {
    league.players.first()?;
    let introduction = "Ratings are in Elo points, where a lead of 400 means odds of ten to one, and the league's mean is 0. They \
        allow for sides, handicaps and opponents. A player with few games is drawn toward the mean.";
    let rows = league
        .players
        .iter()
        .take(MOST_CHARTED)
        .map(|of| Estimate::new(String::from_iter(of.name.chars().take(60)), of.rating, INK));
    let chart = Chart::new(
        "The highest ratings",
        "in Elo points".to_owned(),
        ForestPlot::new(Unit::Rating, 0.0, rows),
    );
    let mut table = Table::of("ratings", "Every player", &league.players)
        .text("Player", |of| of.name)
        .interval("Rating", Unit::Rating, |of| of.rating)
        .rounded("Score", (Unit::Share, 0), |of| of.points / of.games.iter().sum::<u64>() as f64);
    for side in 0..2 {
        table = table.count(&format!("Games as {}", league.words.side(side)), |of| of.games[side]);
    }
    Some(Section::new("ratings", "Ratings", introduction).charts([chart]).table(table.done()))
}

fn endings(league: &League) -> Option<Section> {
    let (words, mut section) = (league.words, Section::new("endings", "Endings and length", ""));
    if league.endings.iter().flatten().any(|&games| games > 0) {
        let (named, mut parts) = (|| words.0.endings.iter().zip(&league.endings), words.legend());
        parts.push(("drawn".to_owned(), GREY));
        let bars = named().map(|(ending, games)| (ending.name.clone(), games.to_vec())).collect();
        let mut table = Table::of("endings", "Games by ending and winner", named())
            .text("Ending", |(ending, _)| &ending.name);
        for (at, (heading, _)) in parts.iter().enumerate() {
            table = table.count(&capitalised(heading), |(_, games)| games[at]);
        }
        let chart = Chart::new(
            "How the games end, and who wins",
            "the league's games".to_owned(),
            StackedBars { parts, bars },
        );
        section = section.charts([chart]).table(table.done());
    }
    if !league.turns.is_empty() {
        let turns = || league.turns.iter().enumerate().skip(1);
        let bars = turns().map(|(turn, &games)| (format!("Turn {turn}"), vec![games])).collect();
        let plot = StackedBars { parts: vec![("games".to_owned(), INK)], bars };
        let table = Table::of("length", "Games by last turn", turns())
            .exact("Turn", |of| Some(of.0))
            .count("Games", |of| *of.1);
        section = section
            .charts([Chart::new(
                "When the games end",
                "final scoring counts as the last turn".to_owned(),
                plot,
            )])
            .table(table.done());
    }
    (!section.tables.is_empty()).then_some(section)
}

/// Like "row 12", or "row 12 of “Spring”".
pub(super) fn row_name(skipped: &SkippedRow) -> String {
    format!(
        "row {}{}",
        skipped.row,
        skipped.sheet.as_ref().map_or(String::new(), |sheet| format!(" of {}", quoted(sheet)))
    )
}

fn reading(league: &League) -> Section {
    let columns = listed(
        league
            .season
            .columns
            .iter()
            .map(|(what, heading)| format!("the {what} from {}", quoted(heading))),
    );
    let mut introduction = format!("Brink read {columns}.");
    if !league.by_handicap.is_empty() {
        introduction += &format!(
            " A handicap that names no side is {}'s.",
            league.words.the(league.season.plain_handicap_side)
        );
    }
    let table = Table::of("skipped", "The rows that are not counted", &league.season.skipped)
        .exact("Row", |of| Some(of.row))
        .context("Sheet", |of| of.sheet.as_deref().unwrap_or_default())
        .text("Why", |of| &of.reason);
    // A heading is the user's own text, in which a backtick must not begin code.
    Section::new("reading", "How the table was read", introduction.replace('`', "'"))
        .table_unless_empty(table.done())
}
