//! Who is stronger, and by how much.

use brink_stats::{Bounds, Rung};

use super::Answer;
use crate::findings::{Duel, Findings, Ratings, Series, has_handicap_of};
use crate::sections::players;
use crate::table::Table;
use crate::words::{Unit, count, percent, quoted};

/// The most gaps between neighbours in the ranking that get a remark.
const MOST_STEPS: usize = 5;

/// Near 50%, a point of score is 7 Elo points.
const ELO: f64 = 700.0;

/// Two neighbours in the ranking, and the lead of the first.
type Step<'a> = ([&'a str; 2], Bounds);

pub(super) fn answer(findings: &Findings) -> Option<Answer> {
    let baselines =
        findings.ratings.iter().filter(|ratings| ratings.is_baseline && findings.options.is_none());
    let mut answers = baselines.filter_map(|ratings| ladder(findings, ratings));
    Some(answers.next()?.and(answers.map(|other| other.verdict)))
}

fn ladder(findings: &Findings, ratings: &Ratings) -> Option<Answer> {
    let rungs = &ratings.ladder.rungs;
    let name = |rung: &Rung| ratings.names[rung.player];
    let steps =
        rungs.windows(2).filter_map(|pair| Some(([name(&pair[0]), name(&pair[1])], pair[0].lead?)));
    let steps: Vec<Step> = steps.collect();
    // If no rating gap has a bound, as with a single seating, the plain scores already say all that is known.
    steps.iter().find(|(_, lead)| lead.low.or(lead.high).is_some())?;

    let mut gaps = steps.iter().take(MOST_STEPS).map(|&step| gap(findings, ratings, step));
    let verdict = format!("{} {}", ranking(findings, ratings, &steps), gaps.next()?);
    let table = Table::of("ratings", "Ratings", rungs)
        .text("Bot", name)
        .rating("Elo rating", |rung| Some(rung.rating));
    Some(Answer::new("ratings", verdict).and(gaps).shown_by(players::chart(ratings), table.done()))
}

fn ranking(findings: &Findings, ratings: &Ratings, steps: &[Step]) -> String {
    let ([first, second], lead) = (steps[0].0.map(quoted), steps[0].1);
    let is_slight =
        lead.interval().is_some_and(|lead| lead.high.max(-lead.low) < ELO * findings.margin());
    // A policy that the study defines, and seats in every match-up, is the study's subject.
    let meets_all = |name: &str| {
        let is_seated = |of: &Series| {
            !of.first.own_policies.is_empty()
                && of.first.seats.iter().any(|seat| seat.policy == name)
        };
        findings.baselines().all(is_seated)
    };
    let mut pairs = steps.windows(2);
    let between =
        pairs.find(|pair| meets_all(pair[0].0[1]) && pair.iter().all(|step| is_sure(step.1)));
    match (is_sure(lead), steps.len() + 1) {
        _ if let Some([([upper, own], _), ([_, lower], _)]) = between => {
            format!("The bot “{own}” is stronger than “{lower}”, and weaker than “{upper}”.")
        }
        _ if is_slight => format!("The bots {first} and {second} are about equally strong."),
        (true, bots @ 3..) if ratings.ladder.has_sure_leader => {
            format!("{first} is the strongest of {bots} bots.")
        }
        (true, _) => format!("The bot {first} is stronger than {second}."),
        (false, _) => format!("These games cannot tell the bot {first} from {second}."),
    }
}

fn is_sure(lead: Bounds) -> bool {
    lead.low.is_some_and(|low| low > 0.0)
}

/// The gap between two neighbours: by their own games if they took both seats, and otherwise by their ratings.
fn gap(findings: &Findings, ratings: &Ratings, (players, lead): Step) -> String {
    if let Some(duel) = best_duel(findings, ratings, players) {
        let all_finished = duel.arms.iter().all(|arm| arm.record.failed() == 0);
        let [better, worse] = duel.players.map(quoted);
        return match duel.score.estimate {
            1.0 if all_finished => {
                format!("{better} won all {} games against {worse}.", count(duel.games))
            }
            _ => format!("{better} wins {} against {worse}.", percent(duel.score)),
        };
    }
    let [upper, lower] = players.map(quoted);
    match [lead.estimate, lead.low, lead.high].map(|value| Some(Unit::Rating.show(value?, 0))) {
        [Some(estimate), Some(low), Some(high)] => {
            format!("{upper} leads {lower} by {estimate} Elo points ({low} to {high}).")
        }
        [_, Some(low), _] if is_sure(lead) => {
            format!("{upper} leads {lower} by at least {low} Elo points.")
        }
        _ => format!("These games cannot measure the gap between {upper} and {lower}."),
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
