//! The set-up of a position file. A position starts at the beginning of a turn, before its cards are dealt, or
//! else at a round, with the hands that it gives.

use brink_input::{Node, Result};
use brink_kernel::{Description, Game, Member};
use brink_packed::PackedRules;
use brink_position::PositionFormat;
use serde_json::Value;

use crate::Side;
use crate::json::Json;
use crate::pack::Card;
use crate::rules::DESCRIPTION;
use crate::{Engine, Rules, State};

impl PositionFormat for Rules {
    type Game = Rules;
    type Narrator = Vec<String>;

    const KEYS: &[&str] =
        &["turn", "round", "hands", "performed", "prestige", "mr", "military_vp", "regimes"];
    const MARKERS: &[&str] = &["prestige", "mr", "military_vp", "regimes"];

    fn description() -> &'static Description {
        &DESCRIPTION
    }

    fn set_up(rules: &Node, keys: &Node) -> Result<(Rules, State)> {
        let mut changes = rules.clone();
        for key in ["prestige", "mr"] {
            if let Some(values) = keys.get(key) {
                changes = changes.merged(&Node::table("start", Node::table(key, values.clone())));
            }
        }
        let (mut rules, _) = Rules::with_changes(&changes)?;
        let turn = keys.number_or("turn", 1..=rules.turns.into(), 1)? as u8;
        let entries = |key: &str| keys.get(key).map_or(Ok(&[][..]), Node::entries);
        for (name, regime) in entries("regimes")? {
            let (area, regime) = (rules.map.read_area(name)?, rules.track.read_box(regime)?);
            let start =
                rules.map.areas[area.index()].start.as_mut().filter(|start| start.1 <= turn);
            let absent = || name.error(format!("this area has no Regime Marker on turn {turn}"));
            start.ok_or_else(absent)?.0 = regime;
        }

        let mut state = rules.start();
        // Start one turn back, because the game's first task, `BeginTurn`, adds one.
        state.board.turn = turn - 1;
        for area in rules.map.all() {
            let start = rules.map.area(area).start.filter(|&(_, entry_turn)| entry_turn <= turn);
            state.board.regimes[area.index()] = start.map(|(regime, _)| regime);
        }
        for (side, vp) in entries("military_vp")? {
            state.board.military_vp[Side::read(side)?] = vp.number(0..=rules.vp.most)? as u8;
        }
        for name in keys.items("performed") {
            let card = read_card(&rules, name)?;
            state.board.performed.insert(card);
            state.board.removed.insert(card);
        }
        for (side, names) in entries("hands")? {
            for name in names.one_or_many() {
                let card = read_card(&rules, name)?;
                name.ensure(
                    rules.deck.of[Side::read(side)?].contains(card),
                    "this card is not in that side's deck",
                )?;
                name.ensure(!state.entered_cards().contains(card), "this card is listed twice")?;
                state.hands.insert(card);
            }
            names.ensure(
                names.one_or_many().len() <= rules.hand,
                format!("a hand has at most {} cards", rules.hand),
            )?;
        }
        keys.ensure_at(
            "round",
            keys.get("hands").is_some(),
            "a position that starts at a round needs `hands`",
        )?;
        if keys.get("hands").is_some() {
            let round = keys.number_or("round", 1..=rules.rounds.into(), 1)? as u8;
            Engine { rules: &rules, state: &mut state, observer: &mut () }.skip_to(round);
        }
        Ok((rules, state))
    }

    fn to_json(rules: &Rules, state: &State) -> Value {
        Json(rules).state(state)
    }

    fn all_moves(rules: &Rules) -> Vec<String> {
        brink_kernel::Spaces::actions(rules).into_iter().map(|(_, text)| text).collect()
    }
}

fn read_card(rules: &Rules, name: &Node) -> Result<Card> {
    name.one_of("card", rules.deck.cards().iter().map(|card| card.id.as_str()))
        .map(Card::from_index)
}
