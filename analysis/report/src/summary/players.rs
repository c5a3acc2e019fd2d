//! The summary's ratings, pairs, evening handicaps and ways to play a side.

use brink_stats::Rung;
use serde_json::{Value, json};

use super::{effect, with};
use crate::findings::{Duel, Effect, Findings, Options, Ratings, Series, SideOption};

pub(super) fn ratings(findings: &Findings, ratings: &Ratings) -> Value {
    let Ratings { variant, names, ladder, .. } = ratings;
    let rung = |rung: &Rung| json!({ "player": names[rung.player], "rating": rung.rating, "lead": rung.lead });
    let match_up = |&(arm, fitted): &(usize, f64)| {
        let counts = &findings.arms[arm];
        json!({ "arm": counts.arm.arm, "score": counts.score(0), "fitted": fitted })
    };
    json!({
        "variant": variant,
        "anchor": names[ladder.anchor],
        "players": Value::from_iter(ladder.rungs.iter().map(rung)),
        "positive_for": findings.run.game.sides[0].id,
        "side": ladder.side,
        "side_at_handicap": ratings.side_handicap(findings),
        "handicap": ladder.handicap,
        "match_ups": Value::from_iter(ladder.fitted.iter().map(match_up)),
    })
}

pub(super) fn duel(findings: &Findings, duel: &Duel) -> Value {
    let arms = duel.arms.map(|arm| &findings.run.arms[arm]);
    let entry = json!({
        "variant": arms[0].variant,
        "handicap_side": arms[0].handicap_side,
        "handicap": arms[0].handicap,
        "player": duel.players[0],
        "against": duel.players[1],
        "arms": arms.map(|arm| &arm.arm),
        "games": duel.games,
    });
    with(Some(duel.score), entry)
}

pub(super) fn evening(findings: &Findings, series: &Series) -> Option<Value> {
    let players = findings.rivals(series.first)?;
    let entry = json!({
        "variant": series.first.variant,
        "players": series.first.players,
        "positive_for": findings.run.game.sides[0].id,
        "given_to": series.receiver().map(|side| players[side]),
        "reason": findings.words().no_fair_handicap(series),
    });
    Some(with(series.fair_handicap(), entry))
}

pub(super) fn options(findings: &Findings, options: &Options) -> Value {
    let difference = |of: Option<Effect>| of.map(|of| effect(of, json!({})));
    let entry = |way: &SideOption| {
        let counts = &findings.arms[way.arm];
        let entry = json!({
            "player": way.name,
            "side": findings.run.game.sides[options.side].id,
            "against": options.opponent,
            "arm": counts.arm.arm,
            "over_first": difference(way.over_first),
            "over_best": difference(way.over_best),
        });
        with(Some(counts.score(options.side)), entry)
    };
    options.ranked.iter().map(entry).collect()
}
