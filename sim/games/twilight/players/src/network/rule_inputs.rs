//! What the network is told of the rules.
//!
//! The map, the cards and the length of the game show in the features of a state. These inputs are for rules that
//! change what a position is worth without changing the position. They go to every accumulator, and never change during
//! a game, so they cost nothing in play. The Deluxe rules have none of them.

use brink_agents::network::WHOLE;
use brink_kernel::Game;
use brink_twilight::{Die, Rules, Side};

/// The switches that matter enough to be learned, each with its setting in the Deluxe rules.
const SWITCHES: [(&str, bool); 5] = [
    ("chinese_civil_war", false),
    ("realignment_ignores_defcon", false),
    ("realignment_spares_phasing_side", false),
    ("mix_placement_and_realignment", false),
    ("remove_starred_cards", true),
];

/// A die's mean is clamped to within this many pips of a usual die's, which is as far as training goes.
const MAX_PIPS: i32 = 2;

/// The name of each input that `rules` have, and its size, where [`WHOLE`] is 1.
pub(super) fn rule_inputs(rules: &Rules) -> Vec<(String, i32)> {
    let changed = SWITCHES.into_iter().filter(|&(name, usual)| rules.is_on(name) != usual);
    let mut inputs: Vec<_> = changed.map(|(name, _)| (name.replace('_', "-"), WHOLE)).collect();
    inputs.extend(rules.us_needs_vp().map(|_| ("us-needs-vp".to_owned(), WHOLE)));
    inputs
        .extend((rules.start().first_side(rules) == Side::Us).then(|| ("us-first".into(), WHOLE)));
    for side in Side::BOTH {
        for die in [Die::Coup, Die::Realignment, Die::War, Die::Space] {
            let faces = rules.faces(side, die);
            let half_pips: i32 = faces.iter().map(|&face| 2 * i32::from(face) - 7).sum();
            // A mean that is two pips above a usual die's gives an input of 1.
            let size = half_pips * WHOLE / (4 * faces.len() as i32);
            let size = size.clamp(-MAX_PIPS * WHOLE / 2, MAX_PIPS * WHOLE / 2);
            inputs.extend((size != 0).then(|| (format!("{}-die/{}", die.id(), side.id()), size)));
        }
    }
    inputs
}

#[cfg(test)]
mod tests {
    use brink_input::Node;

    use super::*;

    #[test]
    fn only_departures_from_the_deluxe_rules_are_inputs() {
        let inputs = |changes: &str| {
            rule_inputs(&Rules::with_changes(&Node::parse("rules", changes).unwrap()).unwrap())
        };
        assert_eq!(inputs("dice.coup = [3, 4]\ntriggers_come_late = true"), []);
        assert_eq!(inputs("remove_starred_cards = false"), [("remove-starred-cards".into(), 8)]);
        // A mean of 2.5 is one pip low, and one of 50 counts as two pips high.
        assert_eq!(inputs("dice.ussr.coup = [1, 2, 3, 4]"), [("coup-die/ussr".into(), -4)]);
        assert_eq!(inputs("dice.us.space = [50]"), [("space-die/us".into(), 8)]);
    }
}
