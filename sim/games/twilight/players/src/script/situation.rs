//! The conditions of a rule.

use std::ops::RangeInclusive;

use brink_input::{Diagnostic, Node};
use brink_twilight::{CardSet, CountrySet, PEACE, Period, Rules, Side, State};

use super::moves::{read_cards, some};
use super::{card_ids, country_ids};

pub(super) const KEYS: [&str; 9] =
    ["side", "turn", "round", "period", "defcon", "vp", "holding", "lacking", "control"];

/// Beyond any turn, round or score that the rules allow.
const FAR: i64 = 9_999;

/// One thing that must hold for a rule to fit.
pub(super) enum Condition {
    Side(Side),
    Turn(RangeInclusive<i32>),
    Round(RangeInclusive<i32>),
    Period(Vec<Period>),
    Defcon(RangeInclusive<i32>),
    Vp(RangeInclusive<i32>),
    Holding(CardSet),
    Lacking(CardSet),
    /// These countries are controlled by that side, or by neither side if it is `None`.
    Control(Option<Side>, CountrySet),
}

impl Condition {
    /// The conditions among the keys of `rule`.
    pub(super) fn read_all(rule: &Node, rules: &Rules) -> Result<Vec<Condition>, Diagnostic> {
        let mut all = Vec::new();
        for (key, value) in rule.entries()? {
            match key.text()? {
                "side" => all.push(Condition::Side(Side::read(value)?)),
                "turn" => all.push(Condition::Turn(range(value, 1..=99)?)),
                "round" => all.push(Condition::Round(range(value, 0..=99)?)),
                "period" => all.push(Condition::Period(periods(value)?)),
                "defcon" => all.push(Condition::Defcon(range(value, 2..=PEACE.into())?)),
                "vp" => all.push(Condition::Vp(range(value, -FAR..=FAR)?)),
                "holding" => all.push(Condition::Holding(read_cards(value, rules)?)),
                "lacking" => all.push(Condition::Lacking(read_cards(value, rules)?)),
                "control" => all.extend(control(value, rules)?),
                _ => {}
            }
        }
        Ok(all)
    }

    pub(super) fn encoding(&self, rules: &Rules) -> String {
        let range =
            |key: &str, of: &RangeInclusive<i32>| format!("{key} {} {}", of.start(), of.end());
        match self {
            Condition::Side(side) => format!("side {}", side.id()),
            Condition::Turn(turns) => range("turn", turns),
            Condition::Round(rounds) => range("round", rounds),
            Condition::Period(periods) => {
                periods.iter().fold("period".to_owned(), |text, period| text + " " + period.id())
            }
            Condition::Defcon(levels) => range("defcon", levels),
            Condition::Vp(scores) => range("vp", scores),
            Condition::Holding(cards) => format!("holding {}", card_ids(rules, *cards)),
            Condition::Lacking(cards) => format!("lacking {}", card_ids(rules, *cards)),
            Condition::Control(side, countries) => {
                format!(
                    "control {} {}",
                    side.map_or("nobody", Side::id),
                    country_ids(rules, *countries)
                )
            }
        }
    }

    pub(super) fn holds(&self, rules: &Rules, now: &State, me: Side) -> bool {
        let hand = || now.hand(me) | now.playable_china(rules, me).into_iter().collect();
        let board = now.board();
        match self {
            Condition::Side(side) => *side == me,
            Condition::Turn(turns) => turns.contains(&now.turn()),
            // An event in the foe's round may give this side a choice, but that is not its own round.
            Condition::Round(rounds) => {
                rounds.contains(&now.round()) && (now.round() == 0 || now.phasing() == me)
            }
            Condition::Period(periods) => periods.contains(&rules.period(now.turn())),
            Condition::Defcon(levels) => levels.contains(&now.defcon()),
            Condition::Vp(scores) => scores.contains(&now.vp()),
            Condition::Holding(cards) => cards.is_within(hand()),
            Condition::Lacking(cards) => !cards.meets(hand()),
            Condition::Control(Some(side), countries) => countries.is_within(board.control(*side)),
            Condition::Control(None, countries) => {
                !countries.meets(board.control(Side::Us) | board.control(Side::Ussr))
            }
        }
    }
}

/// Reads one number, or a `{ min, max }` table. A list is refused, since `[1, 3]` could mean "1 or 3" or "1 to 3".
fn range(node: &Node, limits: RangeInclusive<i64>) -> Result<RangeInclusive<i32>, Diagnostic> {
    let number = |node: &Node| node.integer_in(limits.clone()).map(|number| number as i32);
    if !node.is_table() {
        let help = "write one number, or a range like { min = 2, max = 3 }";
        let only = number(node).map_err(|mistake| mistake.with_help(help))?;
        return Ok(only..=only);
    }
    node.check_keys(&["min", "max"])?;
    let min = node.get("min").map_or(Ok(i32::MIN), number)?;
    let max = node.get("max").map_or(Ok(i32::MAX), number)?;
    if min > max {
        return Err(node.error(format!("no number is at least {min} and at most {max}")));
    }
    Ok(min..=max)
}

fn periods(node: &Node) -> Result<Vec<Period>, Diagnostic> {
    some(node)?.iter().map(Node::decode).collect()
}

fn control(table: &Node, rules: &Rules) -> Result<Vec<Condition>, Diagnostic> {
    let entries = table
        .entries()
        .map_err(|mistake| mistake.with_help("write it like `control.us = \"iran\"`"))?;
    let condition = |(key, names): &(Node, Node)| {
        let side = Side::named(key.text()?);
        if side.is_none() {
            key.one_of("side", ["us", "ussr", "nobody"])?;
        }
        let countries = some(names)?.iter().map(|name| rules.map().read(name));
        Ok(Condition::Control(side, countries.collect::<Result<_, Diagnostic>>()?))
    };
    entries.iter().map(condition).collect()
}
