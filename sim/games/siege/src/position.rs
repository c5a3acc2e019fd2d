//! The set-up of a position file. A position starts at the beginning of a turn, before its cards are dealt.

use brink_input::{Diagnostic, Node};
use brink_kernel::{Description, Game, Member};
use brink_position::PositionFormat;
use serde_json::Value;

use crate::json::Json;
use crate::rules::Rules;
use crate::side::Side;
use crate::state::State;
use crate::transcript::Transcriber;

/// The format of this game's position files, for [`brink_position::play`].
pub struct Positions;

impl PositionFormat for Positions {
    type Game = Rules;
    type Narrator = Transcriber;

    const KEYS: &[&str] = &["turn", "prestige", "mr", "military_vp", "regimes"];
    const MARKERS: &[&str] = &["prestige", "mr", "military_vp", "regimes"];

    fn description() -> &'static Description {
        crate::game::description()
    }

    fn set_up(rules: &Node, keys: &Node) -> Result<(Rules, State), Diagnostic> {
        let mut changes = rules.clone();
        for key in ["prestige", "mr"] {
            if let Some(values) = keys.get(key) {
                changes = changes.merged(&Node::table("start", Node::table(key, values.clone())));
            }
        }
        let (mut rules, _) = Rules::with_changes(&changes)?;
        let turn =
            keys.get("turn").map_or(Ok(1), |turn| turn.number(1..=rules.turns.into()))? as u8;
        let entries = |key: &str| keys.get(key).map_or(Ok(&[][..]), Node::entries);
        for (name, regime) in entries("regimes")? {
            let (area, regime) = (rules.map.read_area(name)?, rules.track.read_box(regime)?);
            match &mut rules.map.areas[area.index()].start {
                Some((start, entry_turn)) if *entry_turn <= turn => *start = regime,
                _ => {
                    return Err(
                        name.error(format!("this area has no Regime Marker on turn {turn}"))
                    );
                }
            }
        }

        let mut state = rules.start();
        // The first task of a game begins the next turn.
        state.board.turn = turn - 1;
        for area in rules.map.all() {
            let start = rules.map.area(area).start.filter(|&(_, entry_turn)| entry_turn <= turn);
            state.board.regimes[area.index()] = start.map(|(regime, _)| regime);
        }
        for (side, vp) in entries("military_vp")? {
            state.board.military_vp[Side::read(side)?] = vp.number(0..=rules.vp.most)? as u8;
        }
        Ok((rules, state))
    }

    fn to_json(rules: &Rules, state: &State) -> Value {
        Json(rules).state(state)
    }
}
