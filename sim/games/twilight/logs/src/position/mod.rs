//! Position files of Twilight Struggle: their set-up, and the names that they may use.

mod plays;
mod print;
mod refusal;
mod start;
mod undealt;

use brink_input::{Diagnostic, Node};
use brink_kernel::{Description, Game};
use brink_position::PositionFormat;
use brink_twilight::{Card, Choice, Decision, Rules, Side, State};
use serde_json::Value;

pub use self::start::{position_rules, study_rules};
use crate::transcript::Transcriber;

/// Where `[expect.located]` may say that a card is.
const PLACES: [&str; 7] = ["us", "ussr", "table", "discards", "removed", "draw", "nowhere"];

/// The format of this game's position files, for [`brink_position::play`].
pub struct Positions;

impl PositionFormat for Positions {
    type Game = Rules;
    type Narrator = Transcriber;

    const KEYS: &[&str] = Rules::POSITION_KEYS;
    const MARKERS: &[&str] = &["defcon", "vp", "milops", "space", "china", "influence"];
    const ARTICLE: &str = "The ";

    fn description() -> &'static Description {
        brink_twilight::description()
    }

    fn set_up(rules: &Node, keys: &Node) -> Result<(Rules, State), Diagnostic> {
        let rules = Rules::with_changes(rules)?.starting_from(keys)?;
        let start = rules.start();
        Ok((rules, start))
    }

    fn to_json(rules: &Rules, state: &State) -> Value {
        state.to_json(rules)
    }

    fn keys_of(rules: &Rules, state: &State) -> Option<Value> {
        matches!(state.decision(), Decision::Headline(_) | Decision::Round(_)).then_some(())?;
        let mut keys = state.to_json(rules);
        keys.as_object_mut()?.remove("table");
        if !rules.deck().house_rules().is_empty() {
            keys["after_start_effects"] = true.into();
        }
        let read_back = rules.clone().starting_from(&Node::from_json(&keys)).ok()?.start();
        read_back.is_same_position(state, rules).then_some(keys)
    }

    fn rules_to_carry(rules: &Node, keys: &Node) -> Node {
        start::without_ignored_keys(rules, keys)
    }

    fn play_in_words(rules: &Rules, state: &State, choices: &[Choice]) -> String {
        plays::in_words(rules, state, choices)
    }

    fn unprinted_json(rules: &Rules, state: &State) -> Vec<(&'static str, Value)> {
        let [us, ussr] = Side::BOTH.map(|side| state.hand(side));
        let piles = [us, ussr, state.table(), state.discards(), state.removed(), state.draw_pile()];
        let place = |card: Card| {
            let index = piles.iter().position(|pile| pile.contains(card));
            (rules.card(card).id.as_str(), PLACES[index.unwrap_or(piles.len())])
        };
        vec![("located", rules.deck().all().iter().map(place).collect())]
    }

    fn describe(rules: &Rules, state: &State) -> Option<String> {
        Some(print::Position { rules, state }.to_string())
    }

    fn check_file(file: &Node) -> Result<(), Diagnostic> {
        let own_start = file.get_dotted("rules.start").map_or(Ok(&[][..]), Node::entries)?;
        start::refuse_ignored_keys(own_start.iter(), file, "")
    }

    fn read_key(rules: &Rules, path: &str, key: &Node) -> Result<Option<String>, Diagnostic> {
        Ok(match path {
            "china" | "pending" => None,
            "influence" => Some(rules.map().country(rules.map().read(key)?).id.clone()),
            "counters" => Some(rules.counters()[rules.read_counter(key)?].id.clone()),
            _ if path.starts_with("dice_decks/") => None,
            "located" => Some(card_id(rules, key)?),
            _ => Some(Side::read(key)?.id().to_owned()),
        })
    }

    fn read_name(rules: &Rules, path: &str, name: &Node) -> Result<String, Diagnostic> {
        match path.split('/').next() {
            Some("to_play" | "china" | "pending" | "winner") => {
                Ok(Side::read(name)?.id().to_owned())
            }
            Some("located") => Ok(match Side::named(name.text()?) {
                Some(side) => side.id().to_owned(),
                None => PLACES[name.one_of("place", PLACES)?].to_owned(),
            }),
            Some("in_play") => lasting_event_id(rules, name),
            _ => card_id(rules, name),
        }
    }

    fn explain_refusal(rules: &Rules, state: &State, text: &str) -> Option<String> {
        refusal::explain(rules, state, text)
    }
}

fn card_id(rules: &Rules, name: &Node) -> Result<String, Diagnostic> {
    Ok(rules.card(rules.deck().read(name)?).id.clone())
}

/// A lasting event is named by its card, and by the option taken if it has one: `chernobyl:europe`.
fn lasting_event_id(rules: &Rules, name: &Node) -> Result<String, Diagnostic> {
    let with_option = name.as_str().and_then(|text| text.split_once(':'));
    match with_option.and_then(|(card, option)| Some((rules.deck().named(card)?, option))) {
        Some((card, option)) => Ok(format!("{}:{}", rules.card(card).id, option.trim())),
        None => card_id(rules, name),
    }
}
