//! What the tests of the players share.

use std::sync::Arc;

use brink_input::Node;
use brink_twilight::Rules;
use brink_twilight_players::{Model, Player, Script, Scripted, shipped_fits};

/// The player that a study's `[policies.NAME]` with these keys would seat.
pub(crate) fn scripted(keys: &str, rules: &Rules) -> Scripted {
    let script = Script::read(&Node::parse("policy", keys).unwrap(), rules).unwrap();
    Scripted::new(&Arc::new(script), rules, &Model::new(rules, &shipped_fits()[0]).into())
}

/// A shipped player, with a small budget if it searches.
pub(crate) fn brisk(name: &str, rules: &Rules) -> Scripted {
    match name {
        "expert" => scripted("base = 'expert'\nsimulations = 8", rules),
        _ => Player::named(name, rules).unwrap().into(),
    }
}
