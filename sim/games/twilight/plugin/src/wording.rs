//! A study's changes to the rules, in words that can follow "with".

use brink_input::Node;
use brink_twilight::{Rules, Side};

/// Settings that need no more than a phrase: each key, its value, and the words for it.
const PHRASES: [(&str, &str, &str); 20] = [
    ("optional_cards", "true", "the optional cards"),
    ("optional_cards", "false", "no optional cards"),
    ("chinese_civil_war", "true", "the Chinese Civil War"),
    ("scenario", "late-war", "the Late War scenario"),
    ("scenario", "turn-zero", "Turn Zero"),
    ("edition", "first", "the first edition's cards and set-up"),
    ("edition", "second", "the second edition's cards and set-up"),
    ("promo_cards", "true", "the promo cards"),
    ("promo_cards", "pack-1", "the first pack of promo cards"),
    ("promo_cards", "pack-2", "the second pack of promo cards"),
    ("rulebook", "glass", "Laurel Glass's rulebook"),
    ("rulebook", "glass-early", "Laurel Glass's early rulebook"),
    ("realignment_ignores_defcon", "true", "realignments at any DEFCON"),
    ("realignment_spares_phasing_side", "true", "realignments that cannot backfire"),
    ("mix_placement_and_realignment", "true", "ops split between placing and realigning"),
    ("space_roll_is_optional", "true", "an optional space race roll"),
    ("mulligan", "both", "a mulligan for both sides"),
    ("draft", "true", "a card draft"),
    ("handicap_in", "vp", "the handicap in VP"),
    ("remove_starred_cards", "false", "starred cards staying in the deck"),
];

/// The words for setting `key` to `value`, which is one of the changes that made `rules`.
pub(super) fn setting(rules: &Rules, key: &[&str], value: &Node) -> Option<String> {
    let text = value.as_str().map_or_else(|| value.inline(), str::to_owned);
    let card = |name: &str| Some(&rules.card(rules.deck().named(name)?).name);
    let country = |name: &str| Some(&rules.map().country(rules.map().named(name)?).name);
    let side = |id: &str| Side::BOTH.into_iter().find(|side| side.id().eq_ignore_ascii_case(id));
    Some(match *key {
        ["turns"] => format!("{text} turn{}", if text == "1" { "" } else { "s" }),
        ["victory_vp"] => format!("victory at {text} VP"),
        ["us_needs_vp"] => format!("the US needing {} VP", value.as_integer()?),
        ["first_side"] => format!("the {} going first", side(&text)?),
        ["mulligan"] if let Some(side) = side(&text) => format!("a mulligan for the {side}"),
        ["max_scoring_cards"] => {
            format!("a limit of {} on scoring cards dealt", value.as_integer()?)
        }
        ["rerolls", of] => format!("{text} re-rolls for the {}", side(of)?),
        ["dice", "decks"] => "dice decks".to_owned(),
        ["dice", die] => format!("a {die} die of {text}"),
        ["dice", of, die] => format!("a {} {die} die of {text}", side(of)?),
        ["setup", of, "influence"] => format!("a {} set-up of {text} influence", side(of)?),
        ["start", "vp"] => lead(value.as_integer()?),
        ["start", "influence", name, of] => influence(&text, side(of)?, country(name)?),
        ["start", "effects"] => house_rules(value),
        ["start", "position", ..] => "a set starting position".to_owned(),
        ["cards", name, "ops"] => ops(card(name)?, &text),
        ["cards", name, "in_deck"] if text == "false" => left_out(card(name)?),
        ["cards", name, ..] => format!("a change to {}", card(name)?),
        ["new_cards", name, ..] => format!("the new card {}", card(name)?),
        ["countries", name, "stability"] => stability(country(name)?, &text),
        ["countries", name, "on_map"] if text == "false" => {
            format!("{} off the map", country(name)?)
        }
        ["countries", name, ..] => format!("a change to {}", country(name)?),
        ["new_countries", name, ..] => format!("the new country {}", country(name)?),
        ["counters", name, ..] => format!("a count of {name}"),
        [key] => PHRASES.iter().find(|of| (of.0, of.1) == (key, &text))?.2.to_owned(),
        _ => return None,
    })
}

/// Starting with the score at `vp`.
pub(super) fn lead(vp: i64) -> String {
    match vp {
        0 => "a level score at the start".to_owned(),
        _ => format!("the {} starting {} VP ahead", Side::BOTH[usize::from(vp < 0)], vp.abs()),
    }
}

pub(super) fn influence(amount: &str, side: Side, country: &str) -> String {
    format!("{amount} {side} influence in {country} at the start")
}

pub(super) fn ops(card: &str, ops: &str) -> String {
    format!("{card} at {ops} op{}", if ops == "1" { "" } else { "s" })
}

pub(super) fn left_out(card: &str) -> String {
    format!("{card} out of the deck")
}

pub(super) fn stability(country: &str, stability: &str) -> String {
    format!("{country} at stability {stability}")
}

fn house_rules(effects: &Node) -> String {
    let name = |rule: &Node| Some(format!("the house rule “{}”", rule.get("name")?.as_str()?));
    let names: Option<Vec<_>> = effects.one_or_many().iter().map(name).collect();
    names.filter(|names| !names.is_empty()).map_or("a house rule".to_owned(), |of| of.join(", "))
}
