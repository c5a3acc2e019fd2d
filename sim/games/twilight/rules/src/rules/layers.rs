//! Laying the published variants, and then a study's own changes, over the shipped data.

use std::sync::LazyLock;

use brink_input::effects::Grammar;
use brink_input::{Diagnostic, Node, fold_name};

use super::changes::{add_new, by_ids};
use super::{Rules, Switches, card_moves, cards, effects, lasting, terms, triggers};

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

pub(super) const CIVIL_WAR: &str = "chinese-civil-war";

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
