//! The state in which a new game starts, from the rules' `start` table.

use brink_input::{Diagnostic, Node};

use crate::card::CardSet;
use crate::rules::Rules;
use crate::state::Stage;

const KEYS: [&str; 10] = [
    "turn",
    "vp",
    "defcon",
    "space",
    "china",
    "influence",
    "in_play",
    "starred_kept",
    "effects",
    "position",
];

impl Rules {
    pub(crate) fn read_start(&mut self, start: &Node) -> Result<(), Diagnostic> {
        let fields = start.fields(&KEYS)?;
        if let Some(position) = fields.get("position") {
            return Err(position.error("only a study can start its games from a position file"));
        }
        let mut state = self.unstarted;
        let turn = fields.need_number("turn", 1..=99)?;
        if turn > self.turns {
            return Err(fields.need("turn")?.error(format!(
                "the game cannot start on turn {turn}, since `turns` is {}",
                self.turns
            )));
        }
        state.tracks.turn = turn as u8;
        self.read_markers(fields, &mut state)?;
        self.read_events(fields.get("in_play"), CardSet::EMPTY, &mut state)?;
        if let Some(kept) = fields.optional("starred_kept", |cards| self.deck.read_set(cards))? {
            let list = fields.need("starred_kept")?;
            if let Some(spent) = (kept & state.piles.removed).first()
                && !list.is_built_in()
            {
                let name = &self.card(spent).name;
                return Err(list
                    .error(format!("{name} cannot be kept in the deck, since it starts in play"))
                    .with_help("leave it out of this list, or out of `start.in_play`"));
            }
            // These are out of the game without their events having happened.
            let earlier = self.cards_entering(0, self.first_turn(self.period(turn)) - 1)
                - state.piles.placed();
            state.piles.removed |= earlier.filter(|card| self.card(card).starred) - kept;
        }
        state.piles.draw = self.cards_entering(0, turn) - state.piles.placed();
        (state.stage, state.awaits_setup) = (Stage::TurnZero, true);
        (self.unstarted, self.start) = (state, self.at_first_decision(state));
        Ok(())
    }
}
