//! The `summary.json` of a league.

use brink_stats::Interval;
use serde_json::{Value, json};

use super::beside::Beside;
use super::figures::{AtHandicap, League, Rated};
use crate::summary::FORMAT;

pub(super) fn of(league: &League, beside: Option<&Beside>) -> Value {
    let (game, season) = (league.words.0, league.season);
    let id = |side: usize| game.sides[side].id.as_str();
    let by_side = |first: Option<Interval>| {
        let unknown = json!({ "estimate": null, "low": null, "high": null });
        let scores = [first, first.map(|score| score.negated().map(|negative| 1.0 + negative))];
        Value::from_iter(
            [0, 1]
                .map(|side| (id(side), scores[side].map_or(unknown.clone(), |score| json!(score)))),
        )
    };
    let counts = |games: &[u64]| Value::from_iter([0, 1].map(|side| (id(side), games[side])));
    let at_handicap = |of: &AtHandicap| {
        json!({
            "handicap_side": (of.handicap != 0).then(|| id(usize::from(of.handicap < 0))),
            "handicap": of.handicap.abs(),
            "games": of.games,
            "raw": by_side(Some(of.raw)),
            "between_equals": by_side(of.between_equals),
        })
    };
    let rating = |of: &Rated| json!({ "player": of.name, "rating": of.rating, "games": counts(&of.games), "points": of.points });
    let endings = game.endings.iter().zip(&league.endings);
    let reply = beside.and_then(|beside| beside.reply.as_ref()).map(|reply| {
        let score =
            reply.scores.iter().find(|(bid, _)| *bid == reply.best).map(|&(_, score)| score);
        json!({ "side": id(reply.best.side), "bid": reply.best.amount, "score": score })
    });
    let skipped = season
        .skipped
        .iter()
        .map(|of| json!({ "row": of.row, "sheet": of.sheet, "reason": of.reason }));
    json!({
        "format": FORMAT,
        "game": game.id,
        "league": {
            "games": season.games.len(),
            "skipped": Value::from_iter(skipped),
            "raw": by_side(Some(league.raw)),
            "between_equals": by_side(league.between_equals),
            "games_to_settle": league.games_to_settle(),
            "by_handicap": Value::from_iter(league.by_handicap.iter().map(at_handicap)),
            "fair_handicap": league.fair_handicap,
            "ratings": Value::from_iter(league.players.iter().map(rating)),
            "endings": Value::from_iter(endings.map(|(ending, games)| json!({ "ending": ending.id, "wins": counts(games), "draws": games[2] }))),
            "mean_turn": league.mean_turn(),
            "reply": reply,
        },
    })
}
