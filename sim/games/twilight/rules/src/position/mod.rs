//! Where a game starts: the opening, or any position written as in a position file.

mod house_rules;
mod in_play;
mod missing_hands;
mod opening;
mod sameness;

use brink_input::{Diagnostic, Node, fold_name};

use crate::card::{Card, CardSet};
use crate::play::Engine;
use crate::rules::{Rules, by_side, update_by_side};
use crate::side::Side;
use crate::state::{China, PEACE, Stage, State};

impl Rules {
    /// The keys of a position.
    pub const POSITION_KEYS: &[&str] = &[
        "new_game",
        "handicap",
        "after_start_effects",
        "deal",
        "turn",
        "round",
        "to_play",
        "defcon",
        "vp",
        "milops",
        "space",
        "space_attempts",
        "china",
        "influence",
        "hands",
        "seen",
        "in_play",
        "discards",
        "removed",
        "draw",
        "counters",
        "dice_decks",
    ];

    /// These rules, with every game starting from `position`, a table of the [`POSITION_KEYS`](Self::POSITION_KEYS).
    pub fn starting_from(mut self, position: &Node) -> Result<Rules, Diagnostic> {
        let fields = position.fields(Rules::POSITION_KEYS)?;
        let new_game = fields.flag_or("new_game", false)?;
        let mut state = self.unstarted;
        if new_game {
            if let Some(clash) =
                ["turn", "round", "to_play"].into_iter().find_map(|key| fields.get(key))
            {
                return Err(clash
                    .error("a new game starts with the first deal")
                    .with_help("leave this key out"));
            }
        } else {
            state =
                State { china: state.china, counters: state.counters, ..State::blank(state.board) };
            state.board.clear();
            state.tracks.turn = fields.number_or("turn", 1..=self.turns, 1)? as u8;
            state.phasing = fields.optional("to_play", Side::read)?.unwrap_or(self.first_side);
            self.begin_house_rules(fields, &mut state)?;
        }
        self.read_markers(fields, &mut state)?;
        self.read_cards(fields, &mut state)?;
        self.read_counts(fields, &mut state)?;
        let round = fields.number_or("round", 0..=state.last_round(&self, state.phasing), 1)?;
        if !new_game {
            state.tracks.round = round as u8;
            state.went_first = (round > 0).then(|| state.next_first_side(&self));
            state.stage = if round == 0 { Stage::ChooseHeadlines(0) } else { Stage::Round };
            match fields.get("deal") {
                Some(sizes) if sizes.entries().is_ok() => state.deal_up_to(sizes)?,
                Some(flag) if flag.boolean()? => state.stage = Stage::Deal(Side::Ussr),
                _ => {}
            }
        }
        self.start = self.at_first_decision(state);
        match fields.get("handicap") {
            Some(handicap) => self.with_handicap_of(handicap, new_game),
            None => Ok(self),
        }
    }

    fn with_handicap_of(self, handicap: &Node, is_new_game: bool) -> Result<Rules, Diagnostic> {
        handicap.ensure(
            is_new_game,
            "a handicap comes with the set-up, so it needs `new_game = true`",
        )?;
        let [(side, amount)] = &by_side(handicap)?[..] else {
            return Err(handicap
                .error("a handicap is for one side")
                .with_help("write it like `handicap.us = 2`"));
        };
        let most = self.room_for_handicap(*side).map_or(99, |room| room.min(99));
        Ok(self.with_handicap(*side, amount.number(0..=most)? as u8))
    }

    fn at_first_decision(&self, mut state: State) -> State {
        Engine::new(self, &mut state, &mut ()).run();
        state
    }

    /// Changes whichever markers `fields` gives.
    fn read_markers(&self, fields: &Node, state: &mut State) -> Result<(), Diagnostic> {
        let tracks = &mut state.tracks;
        let short_of_victory = self.victory_vp - 1;
        tracks.vp =
            fields.number_or("vp", -short_of_victory..=short_of_victory, i32::from(tracks.vp))?
                as i16;
        tracks.defcon = fields.number_or("defcon", 2..=PEACE, i32::from(tracks.defcon))? as u8;
        update_by_side(fields, "milops", self.max_milops, &mut tracks.milops)?;
        update_by_side(fields, "space", self.space_track().len() as i32, &mut tracks.space)?;
        update_by_side(fields, "space_attempts", 2, &mut tracks.space_attempts)?;
        if let Some(china) = fields.get("china") {
            let china = china.fields(&["holder", "face_up"])?;
            let (holder, face_up) = (china.need("holder")?, china.flag_or("face_up", true)?);
            let held = fold_name(holder.text()?) != "none" && self.deck.china.is_some();
            state.china =
                if held { Some(China { holder: Side::read(holder)?, face_up }) } else { None };
        }
        let influence =
            fields.optional("influence", |node| node.distinct(|name| self.map.read(name)))?;
        for (country, amounts) in influence.unwrap_or_default() {
            for (side, amount) in by_side(&amounts)? {
                if !self.map.spaces().contains(country) {
                    // The country is off the map, so its built-in starting influence is dropped without an error.
                    if amount.is_built_in() || amount.as_integer() == Some(0) {
                        continue;
                    }
                    let name = &self.map.country(country).name;
                    return Err(amount.error(format!("{name} is not on the map under these rules")));
                }
                let most = if self.map.civil_war == Some(country) {
                    i32::from(side == Side::Ussr) * state.board.stability(country)
                } else {
                    99
                };
                state.board.set_influence(side, country, amount.number(0..=most)?);
            }
        }
        let civil_war_won = self.map.civil_war.is_some() && state.open_civil_war(self).is_empty();
        if civil_war_won && state.china.is_none() && self.deck.china.is_some() {
            state.china = Some(China { holder: Side::Ussr, face_up: true });
        }
        Ok(())
    }

    fn read_cards(&self, fields: &Node, state: &mut State) -> Result<(), Diagnostic> {
        let mut placed = state.piles.placed() - state.piles.draw;
        let mut pile = |node: &Node| -> Result<CardSet, Diagnostic> {
            let before = placed;
            for name in node.list()? {
                let card = self.read_dealt_card(name, self.deck.read(name)?)?;
                if placed.contains(card) {
                    return Err(name.error(format!("{} is in two places", self.card(card).name)));
                }
                placed.insert(card);
            }
            Ok(placed - before)
        };
        let spent_before = state.piles.removed;
        let piles = &mut state.piles;
        for (side, hand) in fields.optional("hands", by_side)?.unwrap_or_default() {
            piles.hands[side] = pile(&hand)?;
        }
        piles.discards |= fields.optional("discards", &mut pile)?.unwrap_or_default();
        piles.removed |= fields.optional("removed", &mut pile)?.unwrap_or_default();
        let draw = fields.optional("draw", &mut pile)?;
        piles.draw = draw.unwrap_or_default();

        for (side, seen) in fields.optional("seen", by_side)?.unwrap_or_default() {
            let cards = self.deck.read_set(&seen)?;
            if !cards.is_within(state.hand(side.foe())) {
                return Err(seen.error(format!(
                    "the {side} can have seen only cards in the hand of the {}",
                    side.foe()
                )));
            }
            state.piles.show(side.foe(), cards);
        }
        self.read_events(fields.get("in_play"), state.piles.removed - spent_before, state)?;
        if draw.is_none() {
            state.piles.draw = self.cards_entering(0, state.turn()) - state.piles.placed();
        }
        Ok(())
    }

    fn is_dealt(&self, card: Card) -> bool {
        (self.cards_entering(0, i32::MAX) | self.deck.movable).contains(card)
    }

    fn read_dealt_card(&self, name: &Node, card: Card) -> Result<Card, Diagnostic> {
        if self.deck.china == Some(card) {
            Err(name
                .error("the China Card is in no hand or pile")
                .with_help("give it with the `china` key"))
        } else if self.is_dealt(card) {
            Ok(card)
        } else {
            Err(name
                .error(format!("{} is not in the deck under these rules", self.card(card).name)))
        }
    }
}
