//! Migrating a weights file of format 2, which names each card by its id, its side and its outline.

use std::collections::BTreeMap;

use brink_agents::network::Factor;
use brink_twilight::{Rules, Side};

use super::card_keys::CardKeys;

/// The factors of `old`, with current names. Card ids are resolved through `rules`, so the factors of a card that is in
/// none of them keep their old names, and go unused.
pub(crate) fn migrate<'a>(
    old: &BTreeMap<String, Factor>,
    rules: impl IntoIterator<Item = &'a Rules>,
) -> BTreeMap<String, Factor> {
    // One id may stand for a different event in each edition.
    let mut renamed: Vec<(String, String)> = Vec::new();
    for rules in rules {
        let keys = CardKeys::new(rules);
        renamed.extend(rules.deck().all().iter().map(|card| {
            let info = rules.card(card);
            let side = info.side.map_or("neutral", Side::id);
            (format!("{}:{side}:{}", info.id, info.outline), keys.of(card).to_owned())
        }));
    }
    let mut factors = BTreeMap::new();
    let is_renamed = |part: &str| part.contains(':') && renamed.iter().any(|(old, _)| old == part);
    let mut by_card: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (name, &factor) in old {
        match name.split('/').find(|part| is_renamed(part)) {
            Some(card) => by_card.entry(card).or_default().push((name, factor)),
            None => drop(factors.insert(with_lower_case_period(name), factor)),
        }
    }
    for (card, key) in &renamed {
        for &(name, factor) in by_card.get(card.as_str()).into_iter().flatten() {
            factors.entry(name.replacen(card, key, 1)).or_insert(factor);
        }
    }
    factors
}

fn with_lower_case_period(name: &str) -> String {
    match name.rsplit_once('/') {
        Some((accumulator, period @ ("Early" | "Mid" | "Late"))) => {
            format!("{accumulator}/{}", period.to_lowercase())
        }
        _ => name.to_owned(),
    }
}
