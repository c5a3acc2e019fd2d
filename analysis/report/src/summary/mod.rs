//! `summary.json`: the report's numbers, under names that users' scripts depend on.

mod bidding;
mod effects;
mod people;
mod players;
mod usage;

use brink_dataset::Arm;
use brink_stats::{Agreement, Interval, Rotation};
use serde_json::{Map, Value, json};

pub(crate) use self::effects::{changes, effect, pair};
use crate::findings::{Counts, Findings, Series};

pub(crate) const FORMAT: u32 = 1;

pub(crate) fn of(findings: &Findings) -> Value {
    let run = findings.run;
    let two_sided = findings.series.iter().filter(|_| findings.sides() == 2);
    json!({
        "format": FORMAT,
        "title": run.study.title,
        "game": run.game.id,
        "seed": run.study.seed,
        "signature": run.engine.signature,
        "complete": findings.is_complete(),
        "stand_in": run.study.stand_in.is_some(),
        "failed": findings.failed(),
        "margin": findings.margin(),
        "precision": run.study.precision,
        "arms": Value::from_iter(findings.arms.iter().map(|counts| arm(findings, counts))),
        "fair_handicap": Value::from_iter(two_sided.map(|series| fair_handicap(findings, series))),
        "formats": Value::from_iter(findings.biddings.iter().flat_map(|of| bidding::formats(findings, of))),
        "replies": Value::from_iter(findings.biddings.iter().flat_map(|of| bidding::replies(findings, of))),
        "effects": effects::by_arm(findings),
        "variants": Value::from_iter(findings.comparisons.iter().map(|of| effects::variant(findings, of))),
        "fair_value": Value::from_iter(findings.fair_values.iter().map(|of| effects::fair_value(findings, of))),
        "balance": effects::balance(findings),
        "inert": findings.inert_variants(),
        "usage": usage::all(findings),
        "never_occur": findings.uses.as_ref().map(|uses| json!({
            "arm": uses.arm.name(),
            "actions": Value::from_iter(uses.unseen_actions().map(|of| of.id.as_str())),
            "endings": Value::from_iter(uses.unseen_endings.iter().map(|of| of.id.as_str())),
        })),
        "scripts": usage::scripts(findings),
        "pilots": Value::from_iter(findings.pilots.iter().map(usage::pilot)),
        "cards": Value::from_iter(findings.card_results.iter().flat_map(|of| effects::cards(findings, of))),
        "luck": Value::from_iter(findings.replays.iter().map(|of| effects::replay(findings, of))),
        "luck_shares": Value::from_iter(findings.series.iter().filter_map(effects::luck_shares)),
        "ratings": Value::from_iter(findings.ratings.iter().map(|of| players::ratings(findings, of))),
        "head_to_head": Value::from_iter(findings.duels.iter().map(players::duel)),
        "evening": Value::from_iter(findings.series.iter().filter_map(|of| players::evening(findings, of))),
        "options": findings.options.as_ref().map_or(json!([]), |of| players::options(findings, of)),
        "human_play": Value::from_iter(findings.human_comparisons.iter().map(people::entry)),
    })
}

/// Adds `estimate`, `low` and `high` to an object, as nulls where there is no interval.
fn with(interval: impl Into<Option<Interval>>, mut object: Value) -> Value {
    let interval = interval.into();
    object["estimate"] = json!(interval.map(|interval| interval.estimate));
    object["low"] = json!(interval.map(|interval| interval.low));
    object["high"] = json!(interval.map(|interval| interval.high));
    object
}

/// Adds the support for a choice to an object: the share of the fits or the resamples that agree, and the number of fits.
fn agreed(agreement: impl Into<Option<Agreement>>, mut object: Value) -> Value {
    let agreement = agreement.into();
    object["confidence"] = json!(agreement.map(Agreement::share));
    object["fits_agreeing"] = json!(agreement.filter(|of| of.is_of_fits).map(|of| of.agreeing));
    object
}

/// Adds the `variant` and the `players` of an arm to an object.
pub(crate) fn about(arm: &Arm, mut object: Value) -> Value {
    (object["variant"], object["players"]) = (json!(arm.variant), json!(arm.players));
    object
}

fn arm(findings: &Findings, counts: &Counts) -> Value {
    let (game, record) = (&findings.run.game, &counts.record);
    let by_side = |value: &dyn Fn(usize) -> Value| -> Map<_, _> {
        game.sides.iter().enumerate().map(|(index, side)| (side.id.clone(), value(index))).collect()
    };
    let endings = game.endings.iter().zip(&counts.endings);
    let endings = endings.map(|(ending, games)| (ending.id.clone(), games.iter().sum::<u64>()));
    json!({
        "arm": counts.arm.arm,
        "variant": counts.arm.variant,
        "title": counts.arm.title,
        "players": counts.arm.players,
        "handicap_side": counts.arm.handicap_side,
        "handicap": counts.arm.handicap,
        "handicap_unit": findings.words().unit(counts.arm),
        "games": record.games(),
        "failed": counts.record.failed(),
        "shortfall": counts.shortfall,
        "draws": record.draws(),
        "wins": by_side(&|side| record.wins(side).into()),
        "score": by_side(&|side| with(record.score(side), json!({}))),
        "fits": counts.arm.fits,
        "packs": counts.arm.packs,
        "covers": match record.rotation() {
            Rotation::Packs(_) => "chance-and-packs",
            Rotation::Fits(2..) => "chance-and-fits",
            Rotation::Fits(_) => "chance",
        },
        "score_by_fit": by_side(&|side| json!(record.breakdown(side).by_fit())),
        "score_by_pack": by_side(&|side| json!(record.breakdown(side).by_pack())),
        "game_worth": record.relative_efficiency(0),
        "endings": Value::from_iter(endings),
        "end_turn": { "mean": counts.mean_turn(), "median": counts.median_turn() },
    })
}

fn fair_handicap(findings: &Findings, series: &Series) -> Value {
    let neighbours = series.neighbours.iter();
    let neighbours = neighbours.map(|(at, score)| json!({ "handicap": at, "score": score }));
    let entry = json!({
        "positive_for": findings.side_id(0),
        "unit": findings.words().unit(series.first),
        "neighbours": Value::from_iter(neighbours),
        "best_whole": series.best_whole.map(|(at, sure)| agreed(sure, json!({ "handicap": at }))),
        "by_fit": series.by_fit.values,
        "gap": series.gap,
        "reason": findings.words().no_fair_handicap(series),
    });
    about(series.first, with(series.fair_handicap(), entry))
}
