//! A position, for people to read.

use std::fmt;

use brink_twilight::{Country, Die, Rules, Side, State};

use crate::words;

pub(super) struct Position<'a> {
    pub(super) rules: &'a Rules,
    pub(super) state: &'a State,
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Position { rules, state } = *self;
        write_tracks(f, rules, state)?;
        write_influence(f, rules, state)?;
        write_open_roll(f, rules, state)?;
        writeln!(f)?;
        for (pile, cards) in [
            ("On the table", state.table()),
            ("Discards", state.discards()),
            ("Removed", state.removed()),
        ] {
            writeln!(f, "{pile}: {}", words::cards(rules, cards))?;
        }
        writeln!(f, "Cards in the draw pile: {}", state.draw_pile().len())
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
        for (counter, counts) in rules.counters().iter().zip(state.counters()) {
            writeln!(f, "  Counter `{}`: {}", counter.id, counts[side])?;
        }
        let mut decks = Vec::new();
        for die in Die::OWN.into_iter().filter(|_| rules.dice_decks() > 0) {
            if !decks.contains(&rules.faces(side, die)) {
                decks.push(rules.faces(side, die));
                let left = words::list(state.faces(rules, side, die).iter().map(u8::to_string));
                writeln!(f, "  Left in the dice deck for a {} roll: {left}", die.id())?;
            }
        }
    }
    Ok(())
}

/// The dice that have been rolled, while a house rule may still change them.
fn write_open_roll(f: &mut fmt::Formatter<'_>, rules: &Rules, state: &State) -> fmt::Result {
    let Some(open) = state.open_roll() else { return Ok(()) };
    let shown = |side: Side| Some(format!("the {side}'s die shows {}", open.face(side)?));
    let faces = words::list(Side::BOTH.into_iter().filter_map(shown));
    let country = open.country().map(|at| format!(" in {}", rules.map().country(at).name));
    writeln!(f, "\nA {} roll{}: {faces}", open.roll().die().id(), country.unwrap_or_default())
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
