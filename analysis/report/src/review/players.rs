//! The page on the players of several real games.

use brink_kernel::Winner;
use brink_stats::{Interval, wilson};
use serde_json::{Value, json};

use super::game::{result, with_tally};
use super::{GLOSSARY, ReviewedLog, TRUST, Tally};
use crate::answers::{ANSWER_ROWS, Answer};
use crate::chart::{Chart, Estimate, ForestPlot, INK};
use crate::document::Document;
use crate::sections::Section;
use crate::summary;
use crate::table::{Link, Table};
use crate::words::{Unit, Words, counted, percent};

#[derive(Default)]
struct Player {
    name: String,
    games: u64,
    wins: u64,
    losses: u64,
    tally: Tally,
}

impl Player {
    /// The share of their plays that are mistakes or blunders.
    fn error_rate(&self) -> Option<Interval> {
        wilson((self.tally.mistakes + self.tally.blunders) as f64, self.tally.judged)
    }
}

pub(super) fn document(words: Words, logs: &[ReviewedLog]) -> Document {
    let players = players(words, logs);
    let rated = || players.iter().filter_map(|of| Some((of, of.error_rate()?)));
    let verdict = match &Vec::from_iter(rated())[..] {
        [(best, rate), (_, next), ..] if rate.differs_from(*next, rated().count() - 1) => {
            format!(
                "The bot finds the fewest mistakes in the play of {}: {} of their plays.",
                best.name,
                percent(*rate)
            )
        }
        _ => {
            let sum =
                |count: fn(&Tally) -> u64| players.iter().map(|of| count(&of.tally)).sum::<u64>();
            let all = wilson(sum(|of| of.mistakes + of.blunders) as f64, sum(|of| of.judged))
                .map_or("none".to_owned(), percent);
            format!(
                "The bot calls {all} of the plays mistakes. These games cannot tell who makes the fewest."
            )
        }
    };
    let rows = rated().take(ANSWER_ROWS).map(|(of, rate)| Estimate::new(&of.name, rate, INK));
    let plot = ForestPlot::new(Unit::Share, 0.0, rows);
    let chart = Chart::new(
        "The share of each player's plays that are mistakes",
        "as a bot judges them".to_owned(),
        plot,
    );
    let table = || {
        let table = Table::of(
            "players",
            "Each player. The points lost and the luck are those of an average game",
            &players,
        )
        .text("Player", |of| &of.name)
        .count("Games", |of| of.games)
        .count("Won", |of| of.wins)
        .count("Lost", |of| of.losses);
        with_tally(table, |of| of.tally, |of| of.games as f64).done()
    };
    let mut games = Table::of("games", "Each game has a page of its own", logs)
        .text("Log", |log| &log.folder)
        .linked(|log| Link { address: format!("{}/index.html", log.folder), frame: None });
    for side in 0..2 {
        games = games
            .text(words.side(side), |log| log.review.players[side].as_deref().unwrap_or_default());
    }
    let games = Table {
        is_open: Some(true),
        ..games.text("Result", |log| result(words, &log.review)).done()
    };
    let cut_short = logs.iter().filter(|log| log.review.disagreement.is_some()).count() as u64;
    let reviews = Value::from_iter(logs.iter().map(|log| log.to_json(words.0)));
    Document {
        title: "How did each player do?".to_owned(),
        scope: format!(
            "{} of {}, as a bot judges them.",
            counted(logs.len() as u64, "real game"),
            words.0.name
        ),
        notices: Vec::from_iter((cut_short > 0).then(|| {
            format!(
                "The rules disagree with {}. Each is reviewed as far as it agrees.",
                counted(cut_short, "log")
            )
        })),
        answer: Answer::new("players", verdict).shown_by(rated().next().map(|_| chart), table()),
        trust: TRUST.to_owned(),
        remarks: Vec::new(),
        exact: None,
        viewer: None,
        glossary: GLOSSARY,
        sections: vec![
            Section::new("players", "The players", "").table(table()).opened(),
            Section::new("games", "The games", "").table(games).opened(),
        ],
        origin: format!("Brink {} reviewed them.", env!("CARGO_PKG_VERSION")),
        summary: json!({ "format": summary::FORMAT, "game": words.0.id, "reviews": reviews }),
        failed_games: 0,
    }
}

/// Each player, from the fewest mistakes. Those whom a log does not name are counted together, by side.
fn players(words: Words, logs: &[ReviewedLog]) -> Vec<Player> {
    let mut all = Vec::<Player>::new();
    for (review, side) in logs.iter().flat_map(|log| [(&log.review, 0), (&log.review, 1)]) {
        let name = review.players[side]
            .clone()
            .unwrap_or_else(|| format!("unnamed, as {}", words.the(side)));
        let at = all
            .iter()
            .position(|known| known.name.to_lowercase() == name.to_lowercase())
            .unwrap_or_else(|| {
                all.push(Player { name, ..Player::default() });
                all.len() - 1
            });
        let (player, has_won) = (&mut all[at], |side: usize| {
            u64::from(review.winner == Some(Winner::Side(side as u8)))
        });
        (player.games, player.wins, player.losses) =
            (player.games + 1, player.wins + has_won(side), player.losses + has_won(1 - side));
        player.tally.add(review, side);
    }
    let rate = |player: &Player| player.error_rate().map_or(1.0, |rate| rate.estimate);
    all.sort_by(|one, other| rate(one).total_cmp(&rate(other)));
    all
}
