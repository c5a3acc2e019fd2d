//! The set-up of a position file. Its keys are those of a scenario, and are laid over the scenario being played.

use brink_input::{Node, Result};
use brink_kernel::{Description, Game, Spaces};
use brink_packed::PackedRules;
use brink_position::PositionFormat;
use brink_superpowers::Side;
use serde_json::Value;

use crate::pack::{Bonus, Card, Mission, Piece, Tech};
use crate::rules::DESCRIPTION;
use crate::{Answer, Decision, Rules, State, json};

impl PositionFormat for Rules {
    type Game = Rules;
    type Narrator = Vec<String>;

    const KEYS: &[&str] = &["turn", "us", "ussr", "countries", "with", "without"];
    const MARKERS: &[&str] = &["progress", "markers", "countries"];

    fn description() -> &'static Description {
        &DESCRIPTION
    }

    fn set_up(rules: &Node, keys: &Node) -> Result<(Rules, State)> {
        let published = Node::parse("rules.toml", crate::plugin::DATA.numbers)?;
        let name = rules.get("scenario").unwrap_or(published.need("scenario")?).text()?;
        let scenario = match keys.get("turn") {
            Some(turn) => keys.without("turn").merged(&Node::table("first_turn", turn.clone())),
            None => keys.clone(),
        };
        // Compile the rules alone first, to report an unknown scenario. Merging the keys would create one of that name.
        Rules::with_changes(rules)?;
        let scenarios = Node::table("scenarios", Node::table(name, scenario));
        let (rules, _) = Rules::with_changes(&rules.merged(&scenarios))?;
        let start = rules.start();
        Ok((rules, start))
    }

    fn to_json(rules: &Rules, state: &State) -> Value {
        json::state(rules, state)
    }

    fn all_moves(rules: &Rules) -> Vec<String> {
        // A mission is well spelt even between countries that have no link.
        let countries = || rules.map.ids.all();
        let routes = countries().flat_map(|from| countries().map(move |at| (from, at)));
        let missions = routes.flat_map(|(from, at)| {
            Mission::ALL.iter().map(move |&of| Answer::Mission(from, of, at))
        });
        let missions = missions.map(|answer| rules.notation(Decision::Draw, answer));
        rules.actions().into_iter().map(|(_, text)| text).chain(missions).collect()
    }

    /// Resolves a key in a table whose JSON omits zero counts, such as `deck`, where a valid key may be absent.
    fn read_key(rules: &Rules, path: &str, key: &Node) -> Result<Option<String>> {
        let (cards, techs) = (&rules.deck.ids, &rules.chart.ids);
        let bonuses = &rules.mats.president.ids;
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
