//! Checks that a pack keeps the rulebook's facts that fix only part of a value, such as one of a card's effects. A
//! pack's marks (`invented` and the like) apply to whole values, so the general check of unmarked values misses these.

use brink_input::{Diagnostic, Node};

use super::{Effect, Treaty};
use crate::Rules;

const NEUTRAL_BOXES: usize = 4;
const LAST_TURN_OF_PEACE: u8 = 4;

const WAR_CARDS: [&str; 3] = ["c19", "n12", "n19"];

const TREATIES: [(&str, Treaty, [&str; 2]); 7] = [
    ("d9", Treaty::Alliance, ["britain", "france"]),
    ("d13", Treaty::Alliance, ["france", "poland"]),
    ("d23", Treaty::Pact, ["france", "italy"]),
    ("c9", Treaty::Pact, ["ussr", "germany"]),
    ("c13", Treaty::Alliance, ["ussr", "poland"]),
    ("c14", Treaty::Alliance, ["ussr", "france"]),
    ("n14", Treaty::Alliance, ["italy", "germany"]),
];

/// The facts that `rules` contradict. They were read from `tree`, with no house rule.
pub(crate) fn broken(
    Rules { track, map, deck, limits, .. }: &Rules,
    tree: &Node,
) -> Vec<Diagnostic> {
    let mut mistakes = Vec::new();
    let mut require = |holds: bool, key: &str, fact: &str| {
        mistakes.extend(
            tree.get_dotted(key)
                .unwrap_or(tree)
                .ensure(holds, format!("in the rulebook, {fact}"))
                .err(),
        );
    };
    let neutral_boxes = track.zone("neutral").len();
    require(neutral_boxes == NEUTRAL_BOXES, "zones.neutral", "this zone has four boxes");
    let poland = map.areas.iter().find(|area| area.id == "poland").and_then(|area| area.start);
    let is_autocracy = poland.is_some_and(|(start, _)| track.zone("autocracy").contains(start));
    require(is_autocracy, "areas.poland.start", "Poland starts in the zone `autocracy`");
    let is_early = limits.total_war(LAST_TURN_OF_PEACE).is_some();
    require(!is_early, "limits.total_war", "there is no Total War before turn 5");
    for (id, treaty, [one, other]) in TREATIES {
        let is_it = |effect: &Effect| {
            matches!(*effect, Effect::Treaty(kind, power, nation) if kind == treaty
                && [power, nation].iter().all(|&of| [one, other].contains(&map.area(of).id.as_str())))
        };
        let card = deck.cards().iter().filter(|card| card.id == id);
        let word = if treaty == Treaty::Pact { "a Pact" } else { "an Alliance" };
        let makes_it = card.flat_map(|card| deck.effects(card.effects)).any(is_it);
        let fact = format!("this card makes {word} of `{one}` and `{other}`");
        require(makes_it, &format!("cards.{id}.effects"), &fact);
    }
    for card in deck.cards().iter().filter(|card| WAR_CARDS.contains(&card.id.as_str())) {
        require(card.war.is_some(), &format!("cards.{}", card.id), "this card has a `war`");
    }
    mistakes
}
