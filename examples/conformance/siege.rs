//! The games of Democracy under Siege that are checked, and what they must reach.

use brink_kernel::{Description, Game};
use brink_packed::Player;
use brink_siege as siege;

use super::{Batch, Coverage, by_mode, endings};

pub(super) fn batches(games: u64) -> Vec<Batch<siege::Rules, Player<siege::Rules>>> {
    let mode = |bits: u8| {
        let [shifting, extended, historical] = [2, 4, 8].map(|bit| bits & bit != 0);
        let variants =
            format!("shifting = {shifting}\nextended = {extended}\nhistorical = {historical}");
        format!("players = {}\n{variants}", 2 + bits % 2)
    };
    by_mode(&Vec::from_iter((0..16).map(mode)), games)
}

/// The Actions that PPs can buy, by the verbs of their moves. `region` deploys a Coup Cell.
const SIEGE_ACTIONS: [&str; 10] = [
    "move",
    "claim",
    "train",
    "region",
    "coup",
    "join",
    "commit (Uprising)",
    "commit (War)",
    "fight (Uprising)",
    "fight (War)",
];

/// Every Action and every ending.
impl Coverage for siege::Rules {
    fn description() -> &'static Description {
        siege::PLUGIN.description()
    }

    fn targets(&self) -> Vec<String> {
        endings(siege::PLUGIN.description()).chain(SIEGE_ACTIONS.map(String::from)).collect()
    }

    fn target_of_choice(&self, state: &Self::State, choice: Self::Choice) -> Option<String> {
        let text = state.is_choosing_an_action().then(|| self.move_to_text(state, choice))?;
        let mut words = text.split(' ');
        let verb = words.next().filter(|&verb| verb != "pass")?;
        if !matches!(verb, "commit" | "fight") {
            return Some(verb.to_owned());
        }
        // A War goes by its card, whose id ends in a number, and an Uprising by its nation.
        let is_war = words.next()?.ends_with(|last: char| last.is_ascii_digit());
        Some(format!("{verb} ({})", if is_war { "War" } else { "Uprising" }))
    }
}
