//! The games of 2 Minutes to Midnight that are checked, and what they must reach.

use brink_kernel::Description;
use brink_midnight as midnight;
use brink_packed::Player;

use super::{Batch, Coverage, by_mode, endings};

pub(super) fn batches(games: u64) -> Vec<Batch<midnight::Rules, Player<midnight::Rules>>> {
    let other_readings = "[readings]\neach_spy_fights = false\none_army = false\n\
        crisis_pieces_go_abroad = false\naggression_clears_cubes = true\n\
        track_markers_are_held = false\nborrows_before_any_draw = false";
    let modes =
        ["scenario = 'campaign'", "scenario = 'introductory'", "victory.lead = 99", other_readings];
    by_mode(&modes.map(String::from), games)
}

fn money_actions() -> impl Iterator<Item = String> {
    let tallies =
        midnight::PLUGIN.description().tallies.iter().filter(|tally| tally.id == "actions");
    tallies.flat_map(|tally| &tally.measures).map(|action| action.id.clone())
}

/// Every money action and every ending.
impl Coverage for midnight::Rules {
    fn description() -> &'static Description {
        midnight::PLUGIN.description()
    }

    fn targets(&self) -> Vec<String> {
        endings(midnight::PLUGIN.description()).chain(money_actions()).collect()
    }

    fn target_of_choice(&self, _: &Self::State, choice: Self::Choice) -> Option<String> {
        money_actions().nth(midnight::State::action_number(choice)?)
    }
}
