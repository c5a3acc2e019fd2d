//! A card in English, to be proofread against the printed one.

use brink_input::listed;
use brink_packed::words::{condition, counted, under};

use super::{
    Area, AreaEffect, AreaSet, Card, Condition, Effect, Icon, ModifierInfo, Plays, Resources,
    Script, Test, Treaty, Until, War,
};
use crate::{Rules, Side};

/// Puts effects into words, where this side makes the choices.
#[derive(Clone, Copy)]
struct Wording<'a>(&'a Rules, Side);

impl Rules {
    pub(crate) fn card_in_english(&self, card: Card) -> Vec<String> {
        let (deck, info) = (&self.deck, self.deck.card(card));
        let (words, is_event) = (Wording(self, info.side), deck.events.contains(card));
        let kind = if is_event { "Event" } else { "Political Action" };
        let mut facts = vec![
            format!("{kind} of {}", info.side.name()),
            format!("Era: {}", info.era.id()),
            format!("Entry Turn {}", info.entry_turn),
        ];
        facts
            .extend((!is_event).then(|| format!("{} PP. Difficulty {}", info.pp, info.difficulty)));
        facts.extend(info.icons.iter().map(|icon| match icon {
            Icon::Prestige => "May spend Prestige for +1".to_owned(),
            Icon::Despotic => "+1 for each Despotic Power".to_owned(),
            Icon::NonDespotic => "+1 with no Despotic Power".to_owned(),
        }));
        let keywords = [
            (deck.mandatory.contains(card), "Mandatory"),
            (deck.replacements.contains(card), "Replacement"),
            (!deck.all().contains(card), "Left out of the game"),
            (info.plays == Plays::Once, "Removed once performed"),
            (info.plays == Plays::Twice, "Two Plays"),
            (info.plays == Plays::Multiple, "Multiple"),
        ];
        facts.extend(keywords.iter().filter(|of| of.0).map(|of| of.1.to_owned()));
        let mut lines = vec![facts.join(". ") + "."];
        lines.extend(
            (!info.needs.is_always()).then(|| format!("Only if {}.", words.condition(&info.needs))),
        );
        if !info.effects.is_empty() || info.stand_by.is_empty() && info.war.is_none() {
            lines.extend(under("When performed", words.script(info.effects)));
        }
        lines.extend(
            (!info.stand_by.is_empty())
                .then(|| under("After the last round", words.script(info.stand_by)))
                .into_iter()
                .flatten(),
        );
        lines.extend(info.war.iter().flat_map(|war| words.war(war)));
        lines
    }
}

/// What a lasting effect does, but for any effects that it repeats, and how long for.
pub(crate) fn lasting(info: &ModifierInfo) -> String {
    let end = match info.until {
        Until::Round => "for the rest of the round",
        Until::Turn => "for the rest of the turn",
        Until::NextTurn => "until the end of next turn",
        Until::Game => "for the rest of the game",
    };
    let amounts = [
        (info.attempts, "to attempts"),
        (info.pp, "PP a round"),
        (info.fights, "in its fights"),
        (info.coups, "to its coups"),
    ];
    match listed(
        amounts.iter().filter(|of| of.0 != 0).map(|(by, to)| format!("{by:+} {to}")),
        "and",
    ) {
        amounts if amounts.is_empty() => format!("it continues in each later round, {end}"),
        amounts => format!("{} has {amounts} {end}", info.side.name()),
    }
}

impl<'a> Wording<'a> {
    fn name(self, area: Area) -> &'a str {
        &self.0.map.area(area).name
    }

    fn names(self, areas: AreaSet, last: &str) -> String {
        listed(areas.iter().map(|area| self.name(area)), last)
    }

    fn card(self, card: Card) -> String {
        format!("{} {}", self.0.deck.card(card).id.to_uppercase(), self.0.deck.card(card).name)
    }

    fn script(self, script: Script) -> Vec<String> {
        self.0.deck.effects(script).iter().flat_map(|effect| self.effect(effect)).collect()
    }

    fn effect(self, effect: &Effect) -> Vec<String> {
        let (Wording(rules, actor), gains) = (self, |side: Side, by: i32, what: &str| {
            format!(
                "{} {} {} {what}",
                side.name(),
                if by < 0 { "loses" } else { "gains" },
                by.abs()
            )
        });
        let sentence = match *effect {
            Effect::Among { areas, pick, area_effect } => {
                let is_anywhere = rules
                    .map
                    .all()
                    .all(|area| areas.contains(area) || rules.map.area(area).start.is_none());
                let field = if is_anywhere {
                    "all the nations".to_owned()
                } else {
                    self.names(areas, "and")
                };
                let what = match area_effect {
                    AreaEffect::Shift(pole, boxes) => format!(
                        "the marker moves {} toward {}",
                        counted(boxes, "box", "boxes"),
                        pole.name()
                    ),
                    AreaEffect::Uprising => "a Weak Uprising starts".to_owned(),
                    AreaEffect::ClearClaims => "the resource boxes are emptied".to_owned(),
                };
                match pick {
                    Some(count) => {
                        format!("{} picks {count} of {field}, and there {what}", actor.name())
                    }
                    None => format!("in {field}, {what}"),
                }
            }
            Effect::Prestige(side, by) => gains(side, by, "Prestige"),
            Effect::Mr(side, by) => gains(side, by, "MR"),
            Effect::Vp(side, by) => gains(side, by, "Military VP"),
            Effect::Pp(side, by) => gains(side, by, "PP"),
            Effect::Treaty(treaty, power, nation) => {
                format!(
                    "{} and {} sign {}",
                    self.name(power),
                    self.name(nation),
                    if treaty == Treaty::Pact { "a Pact" } else { "an Alliance" }
                )
            }
            Effect::DeclareWar { by, on } => {
                format!("{} declares war on {}", self.name(by), self.name(on))
            }
            Effect::Support(most) => {
                format!(
                    "{} puts up to {most} MR from its Cube Reserve into an Uprising, or behind a Minor Nation that a Power is fighting",
                    actor.name()
                )
            }
            Effect::Upgrade(power) => format!("{} buys its next Armaments Level", self.name(power)),
            Effect::Cede { deposits, count, to } => {
                let (from, resource) = rules.map.deposit(deposits.first().unwrap_or_default());
                format!(
                    "{} cedes {count} × {} to {}",
                    self.name(from),
                    Resources::NAMES[resource].trim_start_matches("a "),
                    self.name(to)
                )
            }
            Effect::Conquer { area, by, vp, jointly } => {
                format!(
                    "{} conquers {}{} for {vp} VP",
                    by.name(),
                    if jointly { "its half of " } else { "" },
                    self.name(area)
                )
            }
            Effect::Despotic(power, is_despotic) => format!(
                "{} {} Despotic",
                self.name(power),
                if is_despotic { "becomes" } else { "stops being" }
            ),
            Effect::Cancel(card) => format!("{} is cancelled", self.card(card)),
            Effect::Modifier(one) => match rules.deck.modifier(one) {
                info if info.each_round.is_empty() => lasting(info),
                info => {
                    return under(lasting(info), Wording(rules, info.side).script(info.each_round));
                }
            },
            Effect::Offer { to, cost, accepted, refused } => {
                let paid = under(
                    format!("if {} pays {cost} Prestige", to.name()),
                    Wording(rules, to).script(accepted),
                );
                return [paid, under("if it does not", self.script(refused))].concat();
            }
            Effect::If(ref test, then, otherwise) => {
                let otherwise =
                    (!otherwise.is_empty()).then(|| under("otherwise", self.script(otherwise)));
                return [
                    under(format!("if {}", self.condition(test)), self.script(then)),
                    otherwise.unwrap_or_default(),
                ]
                .concat();
            }
            Effect::As(side, script) => {
                return under(
                    format!("with {} making any choices", side.name()),
                    Wording(rules, side).script(script),
                );
            }
            Effect::Choose(ref options) => {
                let options = options
                    .iter()
                    .zip(1..)
                    .flat_map(|(&option, nth)| under(format!("option {nth}"), self.script(option)));
                return under(format!("{} chooses", actor.name()), options.collect());
            }
        };
        vec![sentence + "."]
    }

    fn war(self, war: &War) -> Vec<String> {
        let heading = match war.uprising_in {
            Some(nation) => format!("A civil war in {}", self.name(nation)),
            None => format!(
                "A war of {} (A) against {} (B)",
                self.names(war.factions[0], "and"),
                self.names(war.factions[1], "and")
            ),
        };
        let track =
            Vec::from_iter(war.track.iter().map(|modifier| format!("{modifier:+}"))).join(", ");
        let mut lines = vec![format!(
            "an MR costs {} PP. The track is {track}, and starts in box {}.",
            war.cost,
            war.start + 1
        )];
        lines.extend(war.may_commit.iter().map(|(side, test)| {
            format!("{} may commit only if {}.", side.name(), self.condition(test))
        }));
        for (at, faction) in ["A", "B"].into_iter().enumerate() {
            let helps = if war.helps_communism[at] { ", which helps Communism" } else { "" };
            lines.extend(under(format!("if {faction} wins{helps}"), self.script(war.wins[at])));
        }
        under(heading, lines)
    }

    fn condition(self, whole: &Condition) -> String {
        condition(whole, &|test: &Test| match *test {
            Test::Performed(card) => format!("{} has been performed", self.card(card)),
            Test::In(nation, boxes) => format!(
                "{} is in {}",
                self.name(nation),
                listed(boxes.iter().map(|at| self.0.track.id(at)), "or")
            ),
            Test::Treaty(power, nation) => {
                format!("{} and {} have a Pact or an Alliance", self.name(power), self.name(nation))
            }
            Test::Despotic(power) => format!("{} is Despotic", self.name(power)),
            Test::AtWar(power) => format!("{} is at war", self.name(power)),
            Test::Conquered(area) => format!("{} has been conquered", self.name(area)),
            Test::FromTurn(turn) => format!("it is turn {turn} or later"),
            Test::Prestige(side, least) => format!("{} has at least {least} Prestige", side.name()),
            Test::Mr(side, least) => format!("{} has at least {least} uncommitted MR", side.name()),
        })
    }
}
