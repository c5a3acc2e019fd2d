//! Checks that a pack keeps the rulebook's facts that fix only part of a value, such as one of a country's links. A
//! pack's marks (`invented` and the like) apply to whole values, so the general check of unmarked values misses these.

use brink_input::{Diagnostic, Node};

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

/// The facts that `rules` contradict. They were read from `tree`, with no house rule.
pub(crate) fn broken(rules: &Rules, tree: &Node) -> Vec<Diagnostic> {
    let (map, mut mistakes) = (&rules.map, Vec::new());
    let mut require = |holds: bool, key: &str, fact: &str| {
        mistakes.extend(
            tree.get_dotted(key)
                .unwrap_or(tree)
                .ensure(holds, format!("in the rulebook, {fact}"))
                .err(),
        );
    };
    let both =
        |one: &str, other: &str| map.ids.find::<Country>(one).zip(map.ids.find::<Country>(other));
    for [one, other] in LINKS {
        let is_linked =
            both(one, other).is_some_and(|(one, other)| map.country(one).links.contains(other));
        require(is_linked, &format!("countries.{one}"), &format!("`{one}` is linked to `{other}`"));
    }
    let is_near =
        both("cuba", "usa").is_some_and(|(cuba, usa)| map.country(cuba).in_range.contains(usa));
    require(is_near, "countries.cuba", "`cuba` is within two links of `usa`");
    let waterways = map.countries.iter().filter(|country| country.is_waterway).count();
    require(waterways == WATERWAYS, "countries", "the waterways are Costa Rica, Egypt and Turkey");
    let cycles = rules.deck.card(rules.deck.civil_war).cycles;
    require(cycles, "cards.civil-war", "every turn has its Civil War cards, so they cycle");
    for (id, track, by) in REWARDS {
        let effects = rules.chart.ids.find(id).map(|tech| rules.chart.tech(tech).effects);
        let is_reward = |effect: &Effect| match *effect {
            Effect::Shift(moved, Who::Actor, step, _) => (moved, step) == (track, by),
            _ => false,
        };
        let has_reward = rules.scripts.of(effects.unwrap_or_default()).iter().any(is_reward);
        require(
            has_reward,
            &format!("techs.{id}.effects"),
            &format!("this has `{{ track = \"{}\", by = {by} }}`", track.id()),
        );
    }
    mistakes
}
