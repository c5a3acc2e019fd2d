//! Checks a pack against facts of the rulebook that are only part of a value, and so cannot be marked.

use brink_input::{Diagnostic, Node};

use super::{Country, Effect, Tech, Track, Who};
use crate::rules::Rules;

const LINKS: [[&str; 2]; 6] = [
    ["ukraine", "turkey"],
    ["georgia", "ussr"],
    ["west-germany", "uk"],
    ["west-germany", "france"],
    ["west-germany", "sweden"],
    ["sweden", "ussr"],
];

const WATERWAYS: usize = 3;

const REWARDS: [(&str, Track, i32); 6] = [
    ("atomic-bomb", Track::Warheads, 1),
    ("icbm", Track::Warheads, 2),
    ("moon-landing", Track::Markers, 1),
    ("moon-base", Track::Markers, 1),
    ("self-sufficiency", Track::Markers, 1),
    ("codebreaking", Track::Intelligence, 1),
];

/// Checks the rules that `tree` gives, before any house rule is laid over it.
pub(crate) fn check(rules: &Rules, tree: &Node) -> Result<(), Diagnostic> {
    let (map, countries) = (&rules.map, tree.need("countries")?);
    let find = |id: &str| map.ids.need::<Country>(id, countries);
    let slip = |id: &str, fact: String| {
        countries.get(id).unwrap_or(countries).error(format!("in the rulebook, {fact}"))
    };
    for [one, other] in LINKS {
        if !map.country(find(one)?).links.contains(find(other)?) {
            return Err(slip(one, format!("`{one}` is linked to `{other}`")));
        }
    }
    if !map.country(find("cuba")?).in_range.contains(find("usa")?) {
        return Err(slip("cuba", "`cuba` is within two links of `usa`".to_owned()));
    }
    if map.ids.all().filter(|&country| map.country(country).is_waterway).count() != WATERWAYS {
        return Err(
            countries.error("in the rulebook, the waterways are Costa Rica, Egypt and Turkey")
        );
    }
    if !rules.deck.card(rules.deck.civil_war).cycles {
        return Err(tree
            .need("cards")?
            .need("civil-war")?
            .error("in the rulebook, every turn has its Civil War cards, so they cycle"));
    }
    let techs = tree.need("techs")?;
    for (id, track, by) in REWARDS {
        let effects =
            rules.scripts.of(rules.chart.tech(rules.chart.ids.need::<Tech>(id, techs)?).effects);
        let is_reward = |effect: &Effect| match *effect {
            Effect::Shift(moved, Who::Actor, step, _) => (moved, step) == (track, by),
            _ => false,
        };
        if !effects.iter().any(is_reward) {
            let effect = format!("{{ track = \"{}\", by = {by} }}", track.id());
            let fact = format!("in the rulebook, this has `{effect}`");
            return Err(techs.need(id)?.need("effects")?.error(fact));
        }
    }
    Ok(())
}
