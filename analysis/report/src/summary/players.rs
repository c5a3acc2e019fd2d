//! The summary's entries on players: ratings, head-to-head scores, handicaps that even two players, and ways to play a
//! side.

use brink_stats::Rung;
use serde_json::{Value, json};

use super::{about, effect, with};
use crate::findings::{Duel, Findings, Options, Ratings, Series, SideOption};

pub(super) fn ratings(findings: &Findings, ratings: &Ratings) -> Value {
    let Ratings { first, names, ladder, .. } = ratings;
    let rung =
        |of: &Rung| json!({ "player": names[of.player], "rating": of.rating, "lead": of.lead });
    let match_ups = ratings
        .match_ups()
        .map(|(arm, fitted)| json!({ "arm": arm.name(), "score": arm.score(0), "fitted": fitted }));
    json!({
        "variant": first.variant,
        "anchor": names[ladder.anchor],
        "players": Value::from_iter(ladder.rungs.iter().map(rung)),
        "positive_for": findings.side_id(0),
        "side": ladder.side,
        "side_at_handicap": ratings.side_handicap(),
        "handicap": ladder.handicap,
        "match_ups": Value::from_iter(match_ups),
    })
}

pub(super) fn duel(duel: &Duel) -> Value {
    let arm = duel.arms[0].arm;
    let entry = json!({
        "variant": arm.variant,
        "handicap_side": arm.handicap_side,
        "handicap": arm.handicap,
        "player": duel.players[0],
        "against": duel.players[1],
        "arms": duel.arms.map(|arm| arm.name()),
        "games": duel.games,
    });
    with(duel.score, entry)
}

pub(super) fn evening(findings: &Findings, series: &Series) -> Option<Value> {
    let players = findings.rivals(series.first)?;
    let entry = json!({
        "positive_for": findings.side_id(0),
        "given_to": series.receiver().map(|side| players[side]),
        "reason": findings.words().no_fair_handicap(series),
    });
    Some(about(series.first, with(series.fair_handicap(), entry)))
}

pub(super) fn options(findings: &Findings, options: &Options) -> Value {
    let entry = |way: &SideOption| {
        let entry = json!({
            "player": way.name,
            "side": findings.side_id(options.side),
            "against": options.opponent,
            "arm": way.arm.name(),
            "over_first": way.over_first.map(|of| effect(of, json!({}))),
            "over_best": way.over_best.map(|of| effect(of, json!({}))),
        });
        with(way.arm.score(options.side), entry)
    };
    options.ranked.iter().map(entry).collect()
}
