//! Laying the published variants, and then a study's own changes, over the shipped data.

use std::sync::LazyLock;

use brink_input::effects::Grammar;
use brink_input::{Diagnostic, Node, fold_name};

use super::names::{CARD_ALIASES, COUNTRY_ALIASES, Entry, find, only, read_id};
use super::{Rules, Switches, by_side, card_moves, cards, effects, lasting, terms, triggers};
use crate::side::Side;

/// The keys of a study's rules, besides the switches.
const KEYS: [&str; 29] = [
    "rulebook",
    "edition",
    "scenario",
    "promo_cards",
    "turns",
    "victory_vp",
    "us_needs_vp",
    "draw_goes_to",
    "first_side",
    "max_milops",
    "max_ops",
    "china_vp",
    "periods",
    "setup",
    "dice",
    "space_track",
    "start",
    "regions",
    "countries",
    "cards",
    "new_cards",
    "statecraft",
    "new_countries",
    "handicap_in",
    "rerolls",
    "mulligan",
    "draft",
    "max_scoring_cards",
    "counters",
];

const CIVIL_WAR: &str = "chinese-civil-war";

/// The keys that select published variants. Those are valid as shipped, so an error is blamed on these keys last.
pub(super) const SELECTORS: [&str; 5] =
    ["scenario", "edition", "rulebook", "promo_cards", "chinese_civil_war"];

/// A shipped data file, parsed once.
macro_rules! data {
    ($name:literal) => {{
        static TREE: LazyLock<Node> =
            LazyLock::new(|| Node::built_in($name, include_str!(concat!("../../data/", $name))));
        &*TREE
    }};
}

impl Rules {
    /// Everything that [`with_changes`](Self::with_changes) compiles, as one table: the shipped data, the
    /// published variants that `changes` selects, and `changes` itself.
    pub fn source(changes: &Node) -> Result<Node, Diagnostic> {
        changes.check_keys(&[&KEYS, Switches::KEYS].concat())?;
        let changes = &Rules::respelt(changes)?;
        let mut tree = data!("rules.toml").merged(data!("map.toml")).merged(data!("cards.toml"));
        let selected = tree.merged(changes);
        let scenario = pick(&selected, "scenario", &["standard", "late-war", "turn-zero"])?;
        if scenario == "late-war" {
            tree = tree.with("start", tree.need("start")?.without("influence"));
        }
        let tree =
            layers(&selected, scenario)?.into_iter().fold(tree, |tree, layer| tree.merged(layer));
        if let Some(statecraft) = changes.get("statecraft").filter(|_| scenario != "turn-zero") {
            return Err(statecraft
                .error("statecraft cards are played only in Turn Zero")
                .with_help("add `scenario = \"turn-zero\"`"));
        }
        if selected.need("chinese_civil_war")?.boolean()?
            && let Some(holder) = changes.get_dotted("start.china.holder")
            && fold_name(holder.text()?) != "none"
        {
            return Err(holder
                .error("nobody has the China Card until the Chinese Civil War is won")
                .with_help("leave this key out, or set `chinese_civil_war = false`"));
        }
        let tree = add_new(tree, "card", "cards", changes.get("new_cards"))?;
        let tree = add_new(tree, "country", "countries", changes.get("new_countries"))?;
        Ok(tree.merged(&by_ids(&tree, &changes.without("new_cards").without("new_countries"))?))
    }

    /// Every key of the rules and of a card, and every word from which events are written.
    pub fn vocabulary() -> Vec<&'static str> {
        let effects = [effects::EFFECTS, lasting::LASTING_EFFECTS, triggers::TRIGGERS];
        let terms = [terms::FILTERS, terms::QUANTITIES, terms::CONDITIONS];
        let mut words = [&KEYS, Switches::KEYS, &cards::CARD_KEYS, &Grammar::CONNECTIVES].concat();
        words.extend(effects.iter().chain(&terms).flat_map(Grammar::verbs));
        words.extend(card_moves::PILES.map(|pile| pile.0));
        words.extend(card_moves::CARD_GROUPS.map(|group| group.0));
        words
    }
}

fn pick(tree: &Node, key: &str, names: &[&'static str]) -> Result<&'static str, Diagnostic> {
    Ok(names[tree.need(key)?.one_of(key, names.iter().copied())?])
}

/// The published variants that `selected` asks for, each overriding those before it.
fn layers(selected: &Node, scenario: &str) -> Result<Vec<&'static Node>, Diagnostic> {
    let (civil_war, promos) = (selected.need("chinese_civil_war")?, selected.need("promo_cards")?);
    let mut layers = match pick(selected, "edition", &["deluxe", "second", "first"])? {
        "second" => vec![data!("variants/second-edition.toml")],
        "first" => {
            vec![data!("variants/second-edition.toml"), data!("variants/first-edition.toml")]
        }
        _ => Vec::new(),
    };
    match pick(selected, "rulebook", &["official", "glass", "glass-early"])? {
        "glass" => {
            layers.extend([data!("variants/glass-common.toml"), data!("variants/glass.toml")])
        }
        "glass-early" => {
            layers.extend([data!("variants/glass-common.toml"), data!("variants/glass-early.toml")])
        }
        _ => {}
    }
    match (scenario, civil_war.boolean()?) {
        ("late-war", true) => {
            return Err(civil_war
                .error("the Late War scenario starts with the Chinese Civil War long decided")
                .with_help("set `chinese_civil_war = false` in this variant"));
        }
        ("late-war", false) => layers.push(data!("variants/late-war.toml")),
        ("turn-zero", true) => layers
            .extend([data!("variants/turn-zero.toml"), data!("variants/turn-zero-civil-war.toml")]),
        ("turn-zero", false) => layers.push(data!("variants/turn-zero.toml")),
        _ => {}
    }
    layers.extend(civil_war.boolean()?.then_some(data!("variants/civil-war.toml")));
    let packs = [data!("variants/promo-pack-1.toml"), data!("variants/promo-pack-2.toml")];
    match (promos.as_bool(), promos.as_str()) {
        (Some(all), _) => layers.extend(packs.into_iter().filter(|_| all)),
        (_, Some(_)) => layers.push(packs[promos.one_of("pack", ["pack-1", "pack-2"])?]),
        _ => return Err(promos.expected("true, false, \"pack-1\" or \"pack-2\"")),
    }
    Ok(layers)
}

/// The id of the entry of `table` that `key` names. `kind` is the word for an entry in errors, such as "card".
fn id_of(
    table: &Node,
    kind: &str,
    key: &Node,
    aliases: &[(&str, &'static str)],
) -> Result<String, Diagnostic> {
    let entries = table.entries()?.iter().map(|(id, entry)| {
        let id = id.as_str().unwrap_or_default();
        Entry {
            id,
            name: entry.get("name").and_then(Node::as_str).unwrap_or(id),
            number: entry.get("number").and_then(Node::as_integer),
            in_use: entry.get("in_deck").and_then(Node::as_bool) != Some(false),
        }
    });
    let ids: Vec<&str> = entries.clone().map(|entry| entry.id).collect();
    let index = only(&find(entries, aliases, key.text()?), kind, key, &ids)?;
    Ok(ids[index].to_owned())
}

/// `tree` with the `new` cards or countries appended to its `table`. `kind` is the word for one in errors.
fn add_new(
    mut tree: Node,
    kind: &str,
    table: &str,
    new: Option<&Node>,
) -> Result<Node, Diagnostic> {
    for (key, entry) in new.map_or(Ok(&[][..]), Node::entries)? {
        let (id, ids) = (read_id(key, &format!("a {kind}'s id"))?, tree.need(table)?.keys());
        if let Some(known) = ids.into_iter().find(|known| fold_name(known) == fold_name(id)) {
            return Err(key
                .error(format!("there is already a {kind} called `{known}`"))
                .with_help(format!("change it under `{table}.{known}`")));
        }
        tree = tree.merged(&Node::table(table, Node::table(id, entry.clone())));
    }
    Ok(tree)
}

/// `changes` with the names of countries, cards, regions and sides replaced by ids, so that they match `tree`'s keys.
fn by_ids(tree: &Node, changes: &Node) -> Result<Node, Diagnostic> {
    let among = |table: &'static str,
                 kind: &'static str,
                 aliases: &'static [(&'static str, &'static str)]| {
        move |key: &Node| id_of(tree.need(table)?, kind, key, aliases)
    };
    let country = among("countries", "country", &COUNTRY_ALIASES);
    let card = among("cards", "card", &CARD_ALIASES);
    // A name that is like no known one is probably meant for something new.
    let or_new = |table: &str, mistake: Diagnostic| match mistake.help() {
        Some(help) if help.starts_with("none of") => {
            mistake.with_help(format!("to add one, write it under `new_{table}`"))
        }
        _ => mistake,
    };
    let mut changes = rekeyed(changes, "cards", &card).map_err(|of| or_new("cards", of))?;
    changes = rekeyed(&changes, "regions", &among("regions", "region", &[]))?;
    changes = rekeyed(&changes, "countries", &country).map_err(|of| or_new("countries", of))?;
    if let Some(influence) = changes.get("start").and_then(|start| start.get("influence")) {
        let mut by_id = Node::empty_table();
        // The civil war's space is on the map, but not among the countries.
        let space = |key: &Node| match fold_name(key.text()?).as_str() {
            "chinesecivilwar" => Ok(CIVIL_WAR.to_owned()),
            _ => country(key),
        };
        for (id, amounts) in &influence.distinct(space)? {
            if id == CIVIL_WAR {
                refuse_a_won_civil_war(amounts)?;
            }
            for (side, amount) in by_side(amounts)? {
                by_id = by_id.merged(&Node::table(id, Node::table(Side::id(side), amount)));
            }
        }
        changes = changes.with("start", changes.need("start")?.with("influence", by_id));
    }
    Ok(changes)
}

/// Rejects a start with the Chinese Civil War already won. The USSR gets the China Card by placing the winning
/// influence, which could then never happen.
fn refuse_a_won_civil_war(amounts: &Node) -> Result<(), Diagnostic> {
    for (side, amount) in by_side(amounts)? {
        if side == Side::Ussr && amount.as_integer() >= Some(super::map::CIVIL_WAR_STABILITY.into())
        {
            return Err(amount
                .error("the Chinese Civil War would be won before the game starts")
                .with_help("give less influence, or set `chinese_civil_war = false`"));
        }
    }
    Ok(())
}

fn rekeyed(
    changes: &Node,
    key: &str,
    id: &dyn Fn(&Node) -> Result<String, Diagnostic>,
) -> Result<Node, Diagnostic> {
    let Some(table) = changes.get(key) else { return Ok(changes.clone()) };
    let mut rest = changes.without(key);
    for (id, entry) in table.distinct(id)? {
        entry.entries()?;
        rest = rest.merged(&Node::table(key, Node::table(&id, entry)));
    }
    Ok(rest)
}
