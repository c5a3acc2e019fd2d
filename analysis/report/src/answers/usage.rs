//! Whether the players used the cards and rules that a study changes, and whether a pilot had to give them a fixed
//! habit, such as always playing a card's event.

use brink_kernel::{Habit, RivalResult};

use crate::findings::{Findings, ItemUse, Rate, Series, Usage, sort_descending};
use crate::words::{Unit, counted};

/// The most cards that a paragraph names. The table has the rest.
const MOST_CARDS: usize = 4;

/// An event that occurs in a smaller share of its card's plays may make a reader doubt the players.
const SELDOM: f64 = 0.1;

/// A card that only the baseline changes is mentioned under a variant if the share of its plays in which the event
/// occurs moves by this much.
const NOTABLE: f64 = 0.1;

/// An audit tests the adapted player against a rival: the same player with a fixed habit for one card. The audit is
/// inconclusive if the interval of the rival's gain in score reaches this high.
const UNSETTLED: f64 = 0.1;

/// The use of the cards that the study's own `[rules]` change.
pub(super) fn of_baseline(findings: &Findings) -> Vec<String> {
    let sentences = findings.main_series().map(|main| sentences(findings, main).join(" "));
    sentences.into_iter().filter(|text| !text.is_empty()).collect()
}

/// How the cards and the actions that a series changes were used.
pub(super) fn sentences(findings: &Findings, series: &Series) -> Vec<String> {
    let Some(usage) = findings.usage_of(series) else { return Vec::new() };
    // A new card counts as the largest change, and one that only other cards set off as the smallest.
    let change = |card: &ItemUse| {
        if card.is_rule {
            return if card.is_inherited { 0.0 } else { 1.0 };
        }
        let Some(now) = card.here.event_share() else { return -1.0 };
        card.baseline.and_then(|rate| rate.event_share()).map_or(1.0, |before| (now - before).abs())
    };
    let mut cards: Vec<_> =
        usage.cards.iter().filter(|card| !card.is_inherited || change(card) >= NOTABLE).collect();
    // A card that is never played or set off is out of the deck, which the variant's list of changes already says.
    cards.retain(|card| card.is_rule || card.here.plays + card.here.times > 0);
    sort_descending(&mut cards, |card| change(card));
    let told = |of: &&ItemUse| [Some(card(of)), why_seldom(findings, usage, of)];
    let mut sentences: Vec<_> = cards.iter().take(MOST_CARDS).flat_map(told).flatten().collect();
    if let Some(more @ 1..) = cards.len().checked_sub(MOST_CARDS) {
        sentences
            .push(format!("The tables show the use of {}.", counted(more as u64, "more change")));
    }
    sentences.extend(usage.actions.iter().filter_map(action));
    sentences
}

fn card(card: &ItemUse) -> String {
    let (name, percent) = (card.name, |rate: Rate| Some(Unit::Share.show(rate.event_share()?, 0)));
    let times = card.here.per_game().estimate;
    match (percent(card.here), card.baseline.and_then(percent)) {
        _ if card.is_rule && card.here.times == 0 => format!("The rule “{name}” never acts."),
        _ if card.is_rule && card.here.is_once_a_game() => {
            format!("The rule “{name}” applies in every game.")
        }
        _ if card.is_rule => {
            format!("The rule “{name}” acts {times:.*} times a game.", 1 + usize::from(times < 0.1))
        }
        (Some(here), Some(baseline)) => format!(
            "The event of {name} occurs in {here} of its plays, against {baseline} in the baseline."
        ),
        (Some(here), None) => format!("The event of {name} occurs in {here} of its plays."),
        (None, _) => format!("The event of {name} occurs {times:.2} times a game."),
    }
}

/// For an event that is seldom played: a sentence saying that the pilot's rivals did no better by always playing it.
fn why_seldom(findings: &Findings, usage: &Usage, card: &ItemUse) -> Option<String> {
    card.here.event_share().filter(|&share| share < SELDOM)?;
    let key = usage.arm.arm.pilot.as_deref()?;
    let audits = findings.pilots.iter().find(|pilot| pilot.key == key)?.audits().iter();
    let eager: Vec<_> = audits
        .filter(|of| of.card.id == card.id && matches!(of.habit, Habit::Always | Habit::Headline))
        .collect();
    let none_won = eager.iter().all(|audit| !audit.adopted && audit.gain <= audit.margin);
    (!eager.is_empty() && none_won)
        .then(|| "Rivals that always played that event did no better.".to_owned())
}

fn action(action: &ItemUse) -> Option<String> {
    let [here, baseline] = [action.here, action.baseline?].map(|rate| rate.per_game().estimate);
    Some(format!("A game has {here:.1} {}, against {baseline:.1} in the baseline.", action.name))
}

/// Warnings on the pilots: each fixed habit that the players were given, and each pilot that was inconclusive or whose
/// record is missing.
pub(super) fn notices(findings: &Findings) -> Vec<String> {
    let mut notices = Vec::new();
    for pilot in &findings.pilots {
        let (variant, audits) = (crate::words::label(pilot.first), pilot.audits());
        for audit in audits.iter().filter(|audit| audit.adopted) {
            notices.push(format!(
                "In “{variant}”, {} {}. A rival with that habit beat the adapted player, so the player took \
                 the habit over. A better way to play it may exist.",
                findings.words().the_by_id(&audit.side),
                habit(audit),
            ));
        }
        // Several rivals may beat the player with the same card and side. Once one's habit is adopted, all are settled.
        let is_settled = |audit: &RivalResult| {
            let mut adopted = audits.iter().filter(|of| of.adopted);
            audit.gain + audit.margin < UNSETTLED
                || adopted.any(|of| (&of.card, &of.side) == (&audit.card, &audit.side))
        };
        if pilot.outcome.is_none() {
            notices.push(format!(
                "The record of the pilot of “{variant}” is missing or damaged. Run the study again to restore it."
            ));
        } else if !audits.iter().all(is_settled) {
            notices.push(format!(
                "The pilot of “{variant}” was too short to show that the players understand it. Give `adapt` more games."
            ));
        }
    }
    notices
}

/// The fixed habit of the rival in this `audit`, in words, like "always headlines Fidel".
pub(crate) fn habit(audit: &RivalResult) -> String {
    let card = &audit.card.name;
    match audit.habit {
        Habit::Always => format!("always plays the event of {card}"),
        Habit::Headline => format!("always headlines {card}"),
        Habit::Never => format!("never plays the event of {card} by choice"),
        Habit::Option => {
            format!("always answers {card} with “{}”", audit.option.as_deref().unwrap_or_default())
        }
    }
}
