//! Whether the changed cards and the house rules were used, and how the players' grasp of them was checked.

use brink_kernel::RivalResult;
use brink_stats::Interval;

use super::{Section, nested};
use crate::answers;
use crate::findings::{Findings, Rate};
use crate::table::Table;
use crate::words::Unit;

pub(super) fn section(findings: &Findings) -> Option<Section> {
    if findings.usage.is_empty() && findings.pilots.is_empty() {
        return None;
    }
    let introduction = "A verdict on a card means little if nobody plays it. Each variant is shown at its most \
                        even handicap. A play is a headline or an action round spent on the card, by either side.";
    let has_rules = findings.usage.iter().flat_map(|usage| &usage.cards).any(|of| of.is_rule);
    let of_rules = " A rule for the whole game acts each time that one of its triggers does something, a card is \
                    drafted or a die is drawn from a deck. A rule that is simply in force counts once a game.";
    let introduction = introduction.to_owned() + if has_rules { of_rules } else { "" };
    let section = Section::new("usage", "Were the changes used?", introduction)
        .table_unless_empty(cards(findings).opened_if_short())
        .table_unless_empty(house_rules(findings).opened_if_short())
        .table_unless_empty(actions(findings).opened_if_short());
    Some(section.parts(pilots(findings)))
}

fn cards(findings: &Findings) -> Table {
    let (percent, mean) = ((Unit::Share, 0), (Unit::Plain, 2));
    let events = |rate: Rate| rate.per_game().estimate;
    let rows = nested(&findings.usage, |usage| &usage.cards).filter(|(_, card)| !card.is_rule);
    Table::of("usage", "The changed cards", rows)
        .variant(|(usage, _)| usage.arm.arm)
        .context("Players", |(usage, _)| &usage.arm.arm.players)
        .text("Card", |(_, card)| card.name)
        .count("Plays", |(_, card)| card.here.plays)
        .rounded("With its event", percent, |(_, card)| card.here.event_share())
        .rounded("With its event in the baseline", percent, |(_, of)| of.baseline?.event_share())
        .rounded("Events a game", mean, |(_, card)| events(card.here))
        .rounded("Events a game in the baseline", mean, |(_, card)| card.baseline.map(events))
        .done()
}

fn house_rules(findings: &Findings) -> Table {
    let rows = nested(&findings.usage, |usage| &usage.cards).filter(|(_, rule)| rule.is_rule);
    Table::of("house-rules", "The rules for the whole game", rows)
        .variant(|(usage, _)| usage.arm.arm)
        .context("Players", |(usage, _)| &usage.arm.arm.players)
        .text("Rule", |(_, rule)| rule.name)
        .interval("Acts a game", Unit::Plain, |(_, rule)| rule.here.per_game())
        .done()
}

fn actions(findings: &Findings) -> Table {
    let rows = nested(&findings.usage, |usage| &usage.actions);
    Table::of("actions", "Large changes in what the players do", rows)
        .variant(|(usage, _)| usage.arm.arm)
        .context("Players", |(usage, _)| &usage.arm.arm.players)
        .text("Action", |(_, action)| action.name)
        .interval("A game", Unit::Plain, |(_, action)| action.here.per_game())
        .interval("In the baseline", Unit::Plain, |(_, action)| action.baseline.map(Rate::per_game))
        .done()
}

fn pilots(findings: &Findings) -> Option<Section> {
    findings.pilots.first()?;
    let introduction = "Before any game that counts, the players learned each change in a pilot: a short run of \
                        games of their own. Rivals with a fixed habit for each changed card then met them on the \
                        same deals. A rival's gain is its score less the player's, in points.";
    let pilots = Table::of("pilots", "The pilots", &findings.pilots)
        .variant(|pilot| pilot.first)
        .count("Games", |pilot| Some(pilot.outcome.as_ref()?.games))
        .text("Weights changed", |pilot| {
            pilot.outcome.as_ref().map_or("unknown", |outcome| yes_or_no(!outcome.terms.is_empty()))
        })
        .count("Habits taken over", |pilot| {
            Some(pilot.outcome.as_ref()?.audits.iter().filter(|of| of.adopted).count() as u64)
        });
    let rivals = Table::of("rivals", "The rivals", nested(&findings.pilots, |of| of.audits()))
        .variant(|(pilot, _)| pilot.first)
        .text("Side", |(_, audit)| findings.words().side_by_id(&audit.side))
        .text("Habit", |(_, audit)| answers::habit(audit))
        .count("Deals", |(_, audit)| audit.deals)
        .interval("Gain", Unit::Change, |(_, audit)| gain(audit))
        .text("Taken over", |(_, audit)| yes_or_no(audit.adopted));
    let section = Section::new("pilots", "How the players adapted", introduction);
    Some(section.table(pilots.done()).table_unless_empty(rivals.done()))
}

fn gain(&RivalResult { gain, margin, .. }: &RivalResult) -> Interval {
    Interval { estimate: gain, low: gain - margin, high: gain + margin }
}

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "no" }
}
