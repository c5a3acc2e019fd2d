//! Who is stronger, by how much, and what handicap makes up for it.

use brink_stats::{Bounds, Rung};

use super::{Answer, MOST, balance};
use crate::findings::{Duel, Findings, Ratings, Series, has_handicap_of};
use crate::words::{self, Unit, count, listed};

/// The most rating gaps between neighbours in the ranking that an answer spells out.
const MOST_STEPS: usize = 5;

/// Near 50%, a point of score is 7 Elo points.
const ELO: f64 = 700.0;

pub(super) fn ratings(findings: &Findings) -> Vec<Answer> {
    let baselines = findings.ratings.iter().filter(|ratings| ratings.is_baseline);
    baselines.filter_map(|ratings| ladder(findings, ratings)).take(MOST).collect()
}

fn ladder(findings: &Findings, ratings: &Ratings) -> Option<Answer> {
    let rungs = &ratings.ladder.rungs;
    let name = |rung: &Rung| ratings.names[rung.player];
    let steps = rungs.windows(2);
    let steps = steps.filter_map(|pair| Some(([name(&pair[0]), name(&pair[1])], pair[0].lead?)));
    let steps: Vec<_> = steps.collect();
    // If no rating gap has a bound, as with a single seating, the plain scores already say all that is known.
    steps.iter().find(|(_, lead)| lead.low.or(lead.high).is_some())?;

    let ([first, second], lead) = steps[0];
    let is_slight =
        lead.interval().is_some_and(|lead| lead.high.max(-lead.low) < ELO * findings.margin());
    // A policy that the study defines, and seats in every match-up, is the study's subject, and so gets the headline.
    let meets_all = |name: &str| {
        let is_seated = |of: &Series| {
            !of.first.own_policies.is_empty()
                && of.first.seats.iter().any(|seat| seat.policy == name)
        };
        findings.baselines().all(is_seated)
    };
    let is_sure = |lead: Bounds| lead.low.is_some_and(|low| low > 0.0);
    let between = steps
        .windows(2)
        .find(|pair| meets_all(pair[0].0[1]) && pair.iter().all(|step| is_sure(step.1)));
    let headline = match (is_sure(lead), rungs.len()) {
        _ if let Some([([upper, own], _), ([_, lower], _)]) = between => {
            format!("“{own}” is stronger than “{lower}”, and weaker than “{upper}”.")
        }
        _ if is_slight => format!("“{first}” and “{second}” are about equally strong."),
        (true, players @ 3..) if ratings.ladder.has_sure_leader => {
            format!("“{first}” is the strongest of {players} players.")
        }
        (true, _) => format!("“{first}” is stronger than “{second}”."),
        (false, _) => format!("These games cannot tell “{first}” from “{second}”."),
    };
    let step = |&(players, lead): &([&str; 2], Bounds)| {
        let duel = best_duel(findings, ratings, players).map(|duel| score(findings, duel));
        format!("{}.{}", gap(players, lead), duel.unwrap_or_default())
    };
    let detail = steps.iter().take(MOST_STEPS).map(step).collect::<Vec<_>>().join(" ");
    let setting = format!("{} · {}", listed(rungs.iter().map(name)), words::rules(ratings.first));
    Some(Answer::new("ratings", headline, detail, setting))
}

fn gap([upper, lower]: [&str; 2], lead: Bounds) -> String {
    let points = |value: Option<f64>| value.map(|value| Unit::Rating.show(value, 0));
    let is_sure = lead.low.is_some_and(|low| low > 0.0);
    match [lead.estimate, lead.low, lead.high].map(points) {
        [_, Some(low), Some(high)] if !is_sure => {
            format!("The lead of “{upper}” over “{lower}” is from {low} to {high} Elo points")
        }
        [Some(estimate), Some(low), Some(high)] => {
            format!("“{upper}” leads “{lower}” by {estimate} Elo points ({low} to {high})")
        }
        [_, Some(low), _] if is_sure => {
            format!("“{upper}” leads “{lower}” by at least {low} Elo points")
        }
        _ => format!("The gap between “{upper}” and “{lower}” cannot be measured from these games"),
    }
}

/// The head-to-head games of two players at the handicap that people use or, failing that, at the smallest handicap.
fn best_duel<'a>(findings: &'a Findings, of: &Ratings, players: [&str; 2]) -> Option<&'a Duel<'a>> {
    let people = findings.run.game.reference.as_ref();
    let duels = findings.duels.iter().filter(|duel| duel.arms[0].arm.variant == of.first.variant);
    duels.filter(|duel| players.iter().all(|name| duel.players.contains(name))).min_by_key(|duel| {
        let arm = duel.arms[0].arm;
        (!people.is_some_and(|people| has_handicap_of(people, arm)), arm.handicap)
    })
}

fn score(findings: &Findings, duel: &Duel) -> String {
    let all_finished = duel.arms.iter().all(|arm| arm.record.failed() == 0);
    let result = match duel.score.estimate {
        1.0 if all_finished => format!("won all {} games", count(duel.games)),
        _ => format!("scores {}", Unit::Share.with_range(duel.score)),
    };
    let handicap = findings.words().handicap(duel.arms[0]);
    format!(" Over both seats, with {handicap}, “{}” {result}.", duel.players[0])
}

/// The handicap that evens two unequal players: an answer for each such seating that was tried at several handicaps.
pub(super) fn evening(findings: &Findings) -> Vec<Answer> {
    let mut seatings: Vec<_> = findings.baselines().filter(|of| of.fair.is_some()).collect();
    seatings.sort_by_key(|series| series.fair_handicap().is_none());
    seatings.into_iter().filter_map(|series| evened(findings, series)).take(MOST).collect()
}

fn evened(findings: &Findings, series: &Series) -> Option<Answer> {
    let (words, players) = (findings.words(), findings.rivals(series.first)?);
    let seats = listed([0, 1].map(|side| format!("“{}” as {}", players[side], words.the(side))));
    let (headline, detail) = match series.fair? {
        Ok(fair) => {
            let (estimate, unit) = (Unit::Handicap(words).parts(fair).0, words.unit(series.first));
            let (_, detail) = balance::fair_handicap(findings, series, fair);
            (format!("{seats} are even at about {estimate} {unit}."), detail)
        }
        Err(missed) => {
            let headline = match missed.is_outside {
                true => format!("No handicap tried evens {seats}."),
                false => format!("These games cannot place the handicap that evens {seats}."),
            };
            (headline, balance::no_fair_handicap(findings, series))
        }
    };
    Some(Answer::new("handicap", headline, detail, words.series_setting(series.first)))
}
