//! A played position, for people and as JSON.

use std::fmt;

use brink_twilight::{CardSet, Country, Decision, Rules, Side, State, View};
use serde_json::{Value, json};

use super::Played;
use crate::words;

impl Played {
    /// The resulting position under the keys of a position file, with the result or the pending choices.
    pub fn to_json(&self) -> Value {
        let mut position = position(&self.rules, &self.state);
        position["transcript"] = json!(self.story);
        position
    }
}

/// Everything that `[expect]` can ask about.
pub(super) fn position(rules: &Rules, state: &State) -> Value {
    let by_side =
        |value: &dyn Fn(Side) -> Value| json!({ "us": value(Side::Us), "ussr": value(Side::Ussr) });
    let cards =
        |cards: CardSet| cards.iter().map(|card| rules.card(card).id.as_str()).collect::<Value>();
    let board = state.board();
    let influence = (board.presence(Side::Us) | board.presence(Side::Ussr)).iter().map(|country| {
        (
            rules.map().country(country).id.clone(),
            by_side(&|side| json!(board.influence(side, country))),
        )
    });
    let (winner, ending) = match state.decision() {
        Decision::Over(winner, ending) => {
            (Some(winner.map_or("draw", Side::id)), Some(ending.id()))
        }
        _ => (None, None),
    };
    let china = state.china();
    json!({
        "turn": state.turn(),
        "round": state.round(),
        "to_play": state.phasing().id(),
        "defcon": state.defcon(),
        "vp": state.vp(),
        "milops": by_side(&|side| json!(state.milops(side))),
        "space": by_side(&|side| json!(state.space(side))),
        "space_attempts": by_side(&|side| json!(state.space_attempts(side))),
        "china": {
            "holder": china.map(|china| china.holder.id()),
            "face_up": china.is_some_and(|china| china.face_up),
        },
        "influence": Value::Object(influence.collect()),
        "hands": by_side(&|side| cards(state.hand(side))),
        "seen": by_side(&|side| cards(View::new(rules, state, side).seen())),
        "in_play": by_side(&|side| json!(state.in_play(rules, side))),
        "table": cards(state.table()),
        "discards": cards(state.discards()),
        "removed": cards(state.removed()),
        "draw": cards(state.draw_pile()),
        "winner": winner,
        "ending": ending,
        "pending": state.decision().chooser().map(|side| json!({ "side": side.id(), "choices": moves(rules, state) })),
    })
}

fn moves(rules: &Rules, state: &State) -> Vec<String> {
    state.choices(rules).iter().map(|choice| rules.notation(choice)).collect()
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, state) = (&self.rules, &self.state);
        for line in &self.story {
            writeln!(f, "{line}")?;
        }
        for (what, count) in
            ["Dice", "Draws"].into_iter().zip(self.unused).filter(|&(_, count)| count > 0)
        {
            writeln!(f, "{what} left unused: {count}")?;
        }
        if !self.story.is_empty() {
            writeln!(f)?;
        }
        write_tracks(f, rules, state)?;
        write_influence(f, rules, state)?;
        writeln!(f)?;
        for (pile, cards) in [
            ("On the table", state.table()),
            ("Discards", state.discards()),
            ("Removed", state.removed()),
        ] {
            writeln!(f, "{pile}: {}", words::cards(rules, cards))?;
        }
        writeln!(f, "Cards in the draw pile: {}\n", state.draw_pile().len())?;
        match (state.decision(), state.decision().chooser()) {
            (Decision::Over(winner, ending), _) => writeln!(f, "{}", words::result(winner, ending)),
            (_, Some(side)) => {
                writeln!(f, "The {side} chooses among:")?;
                moves(rules, state).iter().try_for_each(|choice| writeln!(f, "  {choice}"))
            }
            _ => Ok(()),
        }
    }
}

fn write_tracks(f: &mut fmt::Formatter<'_>, rules: &Rules, state: &State) -> fmt::Result {
    let moment = match state.round() {
        0 => "before the action rounds".to_owned(),
        round => format!("round {round} of the {}", state.phasing()),
    };
    writeln!(
        f,
        "Turn {}, {moment}. DEFCON {}. Score: {}",
        state.turn(),
        state.defcon(),
        words::score(state.vp())
    )?;
    for side in Side::BOTH {
        let china = match state.china().filter(|china| china.holder == side) {
            Some(china) if china.face_up => ", the China Card face up",
            Some(_) => ", the China Card face down",
            None => "",
        };
        writeln!(
            f,
            "\n{side}: military operations {}, space box {}{china}",
            state.milops(side),
            state.space(side)
        )?;
        writeln!(f, "  Hand: {}", words::cards(rules, state.hand(side)))?;
        writeln!(f, "  In play: {}", words::list(state.in_play(rules, side)))?;
    }
    Ok(())
}

fn write_influence(f: &mut fmt::Formatter<'_>, rules: &Rules, state: &State) -> fmt::Result {
    let occupied = state.board().presence(Side::Us) | state.board().presence(Side::Ussr);
    let entry = |country: Country| {
        format!("{} {}", rules.map().country(country).name, words::influence(state, country))
    };
    writeln!(f, "\nInfluence, US/USSR:{}", if occupied.is_empty() { " none" } else { "" })?;
    for region in rules.map().regions().iter().filter(|region| region.countries.meets(occupied)) {
        writeln!(
            f,
            "  {}: {}",
            region.name,
            words::list((region.countries & occupied).iter().map(entry))
        )?;
    }
    Ok(())
}
