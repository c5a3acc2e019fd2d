//! The set-up of a position file. Its keys are those of a scenario, and are laid over the scenario being played.

use brink_input::{Diagnostic, Node};
use brink_kernel::{Description, Game};
use brink_position::PositionFormat;
use brink_superpowers::Side;
use serde_json::Value;

use crate::json;
use crate::pack::{Bonus, Card, Piece, Tech};
use crate::rules::Rules;
use crate::state::State;
use crate::transcript::Transcriber;

/// The format of this game's position files, for [`brink_position::play`].
pub struct Positions;

impl PositionFormat for Positions {
    type Game = Rules;
    type Narrator = Transcriber;

    const KEYS: &[&str] = &["turn", "us", "ussr", "countries", "with", "without"];
    const MARKERS: &[&str] = &["progress", "markers", "countries"];

    fn description() -> &'static Description {
        crate::game::description()
    }

    fn set_up(rules: &Node, keys: &Node) -> Result<(Rules, State), Diagnostic> {
        let published = Node::parse("rules.toml", include_str!("../data/rules.toml"))?;
        let name = rules.get("scenario").unwrap_or(published.need("scenario")?).text()?;
        let scenario = match keys.get("turn") {
            Some(turn) => keys.without("turn").merged(&Node::table("first_turn", turn.clone())),
            None => keys.clone(),
        };
        // An unknown scenario is reported as such here. With the keys laid over it, it would be taken for a new one.
        Rules::with_changes(rules)?;
        let (rules, _) = Rules::with_changes(
            &rules.merged(&Node::table("scenarios", Node::table(name, scenario))),
        )?;
        let start = rules.start();
        Ok((rules, start))
    }

    fn to_json(rules: &Rules, state: &State) -> Value {
        json::state(rules, state)
    }

    /// Reads the keys of the tables whose JSON leaves out what is 0.
    fn read_key(rules: &Rules, path: &str, key: &Node) -> Result<Option<String>, Diagnostic> {
        let (cards, techs, bonuses) =
            (&rules.deck.ids, &rules.chart.ids, &rules.mats.president.ids);
        let id = match Vec::from_iter(path.split('/'))[..] {
            ["deck" | "next_deck"] => cards.id(cards.read::<Card>(key)?),
            ["cubes", _] => techs.id(techs.read::<Tech>(key)?),
            ["president"] => bonuses.id(bonuses.read::<Bonus>(key)?),
            ["countries", _] if !matches!(key.text()?, "government" | "worth") => {
                Piece::read(key)?.id()
            }
            ["countries", _, _] => Side::read(key)?.id(),
            _ => return Ok(None),
        };
        Ok(Some(id.to_owned()))
    }
}
