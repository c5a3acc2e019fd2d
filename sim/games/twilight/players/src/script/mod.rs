//! A study's own player: a shipped one, with some of its choices fixed by rules or replaced by random errors.

mod feasible;
mod lookahead;
mod moves;
mod placement;
mod rule;
mod scripted;
mod situation;

use brink_input::{Diagnostic, Node};
use brink_kernel::ScriptPart;
use brink_twilight::{Card, Country, Rules, Side};

use self::placement::Placements;
use self::rule::Rule;
pub use self::scripted::Scripted;
use crate::player::{Base, Player};

/// A script's keys. A policy with one of a program's keys is never read as a script, but those are listed so that a
/// misspelling gets a suggestion.
const KEYS: [&str; 10] = [
    "base",
    "weights",
    "simulations",
    "error_rate",
    "setup",
    "handicap",
    "rules",
    "command",
    "timeout",
    "version",
];

const DEFAULT_BASE: &str = "standard";

/// Room for a rule about each card, for each side.
const MAX_RULES: usize = 256;

/// An error rate of 1.
const ALWAYS: u64 = 1 << 32;

/// A `[policies.NAME]` table, checked against one set of rules. [`Scripted`] plays it.
pub struct Script {
    base: Base,
    /// The error rate, out of [`ALWAYS`].
    errors: u64,
    placements: Placements,
    rules: Vec<Rule>,
    /// The script's parts as written in the study, each with the side that it applies to, or `None` for both.
    parts: Vec<(ScriptPart, Option<Side>, Node)>,
}

impl Script {
    /// Checks `keys`, in which `weights` is a table and not the name of its file.
    pub fn read(keys: &Node, rules: &Rules) -> Result<Script, Diagnostic> {
        keys.check_keys(&KEYS)?;
        let listed = keys.get("rules").map_or(&[][..], Node::one_or_many);
        if let Some(extra) = listed.get(MAX_RULES) {
            return Err(extra.error(format!("a policy has at most {MAX_RULES} rules")));
        }
        let mut script = Script {
            base: base(keys)?,
            errors: keys.get("error_rate").map_or(Ok(0), errors)?,
            placements: Placements::read(keys, rules)?,
            rules: listed.iter().map(|rule| Rule::read(rule, rules)).collect::<Result<_, _>>()?,
            parts: Vec::new(),
        };
        if let Some(placement) = keys.get("handicap").filter(|_| rules.handicap_in_vp()) {
            return Err(placement.error("the handicap is in VP, so there is none to place"));
        }
        for (key, part) in [("setup", ScriptPart::Setup), ("handicap", ScriptPart::Handicap)] {
            let tables = by_side(keys.get(key))?.into_iter();
            script.parts.extend(tables.map(|(side, table)| (part, Some(side), table)));
        }
        let rate = keys.get("error_rate").filter(|_| script.errors > 0);
        script.parts.extend(rate.map(|rate| (ScriptPart::Error, None, rate.clone())));
        script.parts.extend((0..=u8::MAX).zip(&script.rules).map(|(index, rule)| {
            let side = Side::BOTH.into_iter().find(|side| !rule.is_for(side.foe()));
            (ScriptPart::Rule(index), side, rule.written.clone())
        }));
        Ok(script)
    }

    /// The parts that apply to `side`, each as TOML. If none does, all are returned, though none will fire.
    pub fn parts(&self, side: Side) -> Vec<(ScriptPart, String)> {
        let is_own = |only: Option<Side>| only.is_none_or(|only| only == side);
        let has_own = self.parts.iter().any(|&(_, only, _)| is_own(only));
        let parts = self.parts.iter().filter(|&&(_, only, _)| is_own(only) || !has_own);
        parts.map(|(part, _, written)| (*part, written.inline())).collect()
    }

    /// For each of the script's rules, an error if that rule can certainly never fire. `rules` are the game rules that
    /// the script was read against.
    pub fn impossible_rules(&self, rules: &Rules) -> Vec<Option<Diagnostic>> {
        let mistake = |rule: &Rule| {
            let cause = rule.why_impossible(rules)?;
            Some(rule.written.error(format!("this rule can never fire: {cause}")))
        };
        self.rules.iter().map(mistake).collect()
    }

    /// A canonical text of all that affects the script's play, one fact to a line. It goes into the keys of stored
    /// games. `rules` are the game rules that the script was read against.
    pub fn encoding(&self, rules: &Rules) -> String {
        let mut lines = vec![self.base.encoding(), format!("errors {}", self.errors)];
        lines.extend(self.placements.encoding(rules));
        lines.extend(self.rules.iter().map(|rule| rule.encoding(rules)));
        lines.join("\n")
    }

    /// Whether the base player uses the shipped weights, and so is affected by a pilot.
    pub fn uses_fits(&self) -> bool {
        self.base.uses_fits()
    }

    /// Checks that it can play `side` with a handicap of `amount`.
    pub fn check_handicap(&self, side: Side, amount: u32) -> Result<(), Diagnostic> {
        self.placements.check_handicap(side, amount)
    }
}

fn base(keys: &Node) -> Result<Base, Diagnostic> {
    let name = match keys.get("base") {
        Some(name) => {
            Player::NAMES[name.one_of("shipped policy", Player::NAMES.iter().copied())?]
        }
        None => DEFAULT_BASE,
    };
    // The value of `weights` comes from another file, so errors point at its key, which is in the study.
    let key = keys.entries()?.iter().find(|(key, _)| key.as_str() == Some("weights"));
    Base::read(name, keys.get("weights"), keys.get("simulations"))
        .map_err(|mistake| key.map_or(keys, |(key, _)| key).locate(mistake))
}

/// The sides that `table` has a value for.
fn by_side(table: Option<&Node>) -> Result<Vec<(Side, Node)>, Diagnostic> {
    table.map_or(Ok(Vec::new()), |table| table.distinct(Side::read))
}

/// Scaling by a power of two is exact, so every CPU gets the same threshold.
fn errors(rate: &Node) -> Result<u64, Diagnostic> {
    let share = rate.decode::<f64>().ok().filter(|share| (0.0..=1.0).contains(share));
    let share = share.ok_or_else(|| rate.expected("a number from 0 to 1"))?;
    Ok((share * ALWAYS as f64) as u64)
}

fn card_ids(rules: &Rules, cards: impl IntoIterator<Item = Card>) -> String {
    cards.into_iter().map(|card| rules.card(card).id.as_str()).collect::<Vec<_>>().join(" ")
}

fn country_ids(rules: &Rules, countries: impl IntoIterator<Item = Country>) -> String {
    let ids = countries.into_iter().map(|country| rules.map().country(country).id.as_str());
    ids.collect::<Vec<_>>().join(" ")
}
