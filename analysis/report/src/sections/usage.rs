//! Whether the changed cards were used, and how the players' grasp of them was checked.

use brink_kernel::Audit;
use brink_stats::Interval;

use super::Section;
use crate::answers;
use crate::findings::{Findings, ItemUse, PilotRecord, Usage};
use crate::table::Table;
use crate::words::Unit;

pub(super) fn section(findings: &Findings) -> Option<Section> {
    if findings.usage.is_empty() && findings.pilots.is_empty() {
        return None;
    }
    let introduction = "A verdict on a card means little if nobody plays it. Each variant is shown at its most \
                        even handicap. A play is a headline or an action round spent on the card, by either side.";
    let mut section = Section::new("usage", "Were the changes used?", introduction);
    let tables = [cards(findings), actions(findings)];
    section
        .tables
        .extend(tables.into_iter().filter(|of| !of.rows.is_empty()).map(Table::opened_if_short));
    Some(section.parts(pilots(findings)))
}

type UsageRow<'a> = (&'a Usage<'a>, &'a ItemUse<'a>);

fn rows<'a>(
    findings: &'a Findings<'a>,
    (name, caption): (&'static str, &str),
    items: fn(&'a Usage<'a>) -> &'a [ItemUse<'a>],
) -> crate::table::Builder<UsageRow<'a>> {
    let rows = findings.usage.iter().flat_map(|of| items(of).iter().map(move |item| (of, item)));
    let arm = |(usage, _): &UsageRow| &findings.run.arms[usage.arm];
    Table::of(name, caption, rows)
        .text("Variant", |row| arm(row).variant.clone())
        .context("Players", |row| arm(row).players.clone())
}

fn cards<'a>(findings: &'a Findings<'a>) -> Table {
    let percent = |share: f64| Unit::Share.show(share, 0);
    let mean = |times: f64| format!("{times:.2}");
    rows(findings, ("usage", "The changed cards"), |usage| &usage.cards)
        .text("Card", |(_, card)| card.name.to_owned())
        .count("Plays", |(_, card)| Some(card.here.plays))
        .single("With its event", |(_, card)| card.here.event_share(), percent)
        .single("With its event in the baseline", |(_, card)| card.baseline?.event_share(), percent)
        .single("Events a game", |(_, card)| Some(card.here.per_game().estimate), mean)
        .single(
            "Events a game in the baseline",
            |(_, card)| Some(card.baseline?.per_game().estimate),
            mean,
        )
        .done()
}

fn actions<'a>(findings: &'a Findings<'a>) -> Table {
    rows(findings, ("actions", "Large changes in what the players do"), |usage| &usage.actions)
        .text("Action", |(_, action)| action.name.to_owned())
        .interval("A game", Unit::Plain, |(_, action)| Some(action.here.per_game()))
        .interval("In the baseline", Unit::Plain, |(_, action)| Some(action.baseline?.per_game()))
        .done()
}

fn pilots(findings: &Findings) -> Option<Section> {
    findings.pilots.first()?;
    let introduction = "Before any game that counts, the players learned each change in a pilot: a short run of \
                        games of their own. Rivals with a fixed habit for each changed card then met them on the \
                        same deals. A rival's gain is its score less the player's, in points.";
    let habits_taken = |pilot: &&PilotRecord| {
        let adopted = pilot.outcome.as_ref()?.audits.iter().filter(|audit| audit.adopted);
        Some(adopted.count() as u64)
    };
    let pilots = Table::of("pilots", "The pilots", &findings.pilots)
        .text("Variant", |pilot| pilot.variant.to_owned())
        .count("Games", |pilot| Some(pilot.outcome.as_ref()?.games))
        .text("Weights changed", |pilot| {
            let is_changed = pilot.outcome.as_ref().map(|outcome| !outcome.terms.is_empty());
            is_changed.map_or("unknown", yes_or_no).to_owned()
        })
        .count("Habits taken over", habits_taken);
    let rivals =
        findings.pilots.iter().flat_map(|of| of.audits().iter().map(|audit| (of.variant, audit)));
    let side = |audit: &Audit| {
        let side = findings.run.game.sides.iter().find(|side| side.id == audit.side);
        side.map_or(&audit.side, |side| &side.name).clone()
    };
    let gain = |&Audit { gain, margin, .. }: &Audit| Interval {
        estimate: gain,
        low: gain - margin,
        high: gain + margin,
    };
    let rivals = Table::of("rivals", "The rivals", rivals)
        .text("Variant", |(variant, _)| (*variant).to_owned())
        .text("Side", |(_, audit)| side(audit))
        .text("Habit", |(_, audit)| answers::habit(audit))
        .count("Deals", |(_, audit)| Some(audit.deals))
        .interval("Gain", Unit::Change, |(_, audit)| Some(gain(audit)))
        .text("Taken over", |(_, audit)| yes_or_no(audit.adopted).to_owned());
    let section = Section::new("pilots", "How the players adapted", introduction);
    let mut section = section.table(pilots.done());
    section.tables.extend(Some(rivals.done()).filter(|table| !table.rows.is_empty()));
    Some(section)
}

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "no" }
}
