//! Checks that a pack keeps the rulebook's facts that fix only part of a value, such as one of a country's links. A
//! pack's marks (`invented` and the like) apply to whole values, so the general check of unmarked values misses these.

use brink_input::{Node, Result};

use super::{Country, Effect, Track, Who};
use crate::Rules;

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
pub(crate) fn check(rules: &Rules, tree: &Node) -> Result<()> {
    let (map, countries) = (&rules.map, tree.need("countries")?);
    let find = |id: &str| map.ids.need::<Country>(id, countries);
    let require = |holds: bool, key: &str, fact: &str| {
        tree.get_dotted(key).unwrap_or(countries).ensure(holds, format!("in the rulebook, {fact}"))
    };
    for [one, other] in LINKS {
        let is_linked = map.country(find(one)?).links.contains(find(other)?);
        require(
            is_linked,
            &format!("countries.{one}"),
            &format!("`{one}` is linked to `{other}`"),
        )?;
    }
    let is_near = map.country(find("cuba")?).in_range.contains(find("usa")?);
    require(is_near, "countries.cuba", "`cuba` is within two links of `usa`")?;
    let waterways = map.countries.iter().filter(|country| country.is_waterway).count();
    require(waterways == WATERWAYS, "countries", "the waterways are Costa Rica, Egypt and Turkey")?;
    let cycles = rules.deck.card(rules.deck.civil_war).cycles;
    require(cycles, "cards.civil-war", "every turn has its Civil War cards, so they cycle")?;
    let techs = tree.need("techs")?;
    for (id, track, by) in REWARDS {
        let effects = rules.chart.tech(rules.chart.ids.need(id, techs)?).effects;
        let is_reward = |effect: &Effect| match *effect {
            Effect::Shift(moved, Who::Actor, step, _) => (moved, step) == (track, by),
            _ => false,
        };
        let fact =
            format!("in the rulebook, this has `{{ track = \"{}\", by = {by} }}`", track.id());
        let has_reward = rules.scripts.of(effects).iter().any(is_reward);
        techs.need(id)?.need("effects")?.ensure(has_reward, fact)?;
    }
    Ok(())
}
