//! The rules, a state and a view as JSON, for position files and outside programs.

use brink_kernel::{Game, Member, Set, Stream};
use serde_json::{Value, json};

use crate::pack::{Area, AreaSet, Card, CardSet, Deposit, Era, Kind, Region};
use crate::{BySide, Conflict, Coup, Decision, Question, Rules, Side, State, Task, View};

/// Writes the components of one set of rules by their ids.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a>(pub(crate) &'a Rules);

impl<'a> Json<'a> {
    pub(crate) fn rules(self) -> Value {
        let Rules { map, deck, track, .. } = self.0;
        let area = |area: Area| {
            let info = map.area(area);
            let resources = self.deposits(info.deposits);
            json!({ "kind": Kind::IDS[info.kind as usize], "vp": info.vp, "resources": resources })
        };
        let card = |card: Card| {
            let info = deck.card(card);
            let facts = json!({
                "name": info.name,
                "side": info.side.id(),
                "era": Era::IDS[info.era as usize],
                "event": deck.events.contains(card),
                "mandatory": deck.mandatory.contains(card),
                "pp": info.pp,
                "difficulty": info.difficulty,
            });
            (self.card(card), facts)
        };
        let links = |from| Value::from_iter(track.links(from).iter().map(|&to| track.id(to)));
        json!({
            "seats": Side::ALL.map(Side::id)[..self.0.seats()],
            "turns": self.0.turns,
            "rounds": self.0.rounds,
            "areas": self.by_area(map.all(), area),
            "regions": self.by_region(|region| self.areas(map.region(region).nations)),
            "boxes": Value::from_iter(track.all().map(|from| (track.id(from), links(from)))),
            "cards": Value::from_iter(deck.all().iter().map(card)),
        })
    }

    /// The state as JSON, with every hand, as a position gives it.
    pub(crate) fn state(self, state: &State) -> Value {
        let (Rules { map, deck, track, .. }, board) = (self.0, &state.board);
        let powers = || map.powers().map(|(power, _)| power);
        let treaties = |power| {
            self.areas(map.all().filter(|&at| board.diplomacy.are_bound(power, at)).collect())
        };
        let conflict = |conflict: &Conflict| {
            let Conflict { front, position, is_stalemate, mr: [a, b], .. } = *conflict;
            let facts = json!({ "box": position, "stalemate": is_stalemate, "a": counts(a), "b": counts(b) });
            (self.0.front_id(front), facts)
        };
        let coup = |coup: &Coup| {
            let (region, target) =
                (&map.region(coup.region).id, coup.target.map(|at| self.area(at)));
            json!({ "side": coup.owner.id(), "region": region, "target": target, "cells": counts(coup.cells) })
        };
        json!({
            "decision": self.decision(state),
            "turn": board.turn,
            "round": board.round,
            "order": Value::from_iter(board.order.iter().map(|side| side.id()).zip(1..)),
            "runs_communism": board.player_of(self.0, Side::Communism).id(),
            "total_war": board.is_total_war,
            "regimes": self.by_area(map.all(), |area| json!(board.regime(area).map(|at| track.id(at)))),
            "cells": self.by_region(|region| counts(board.cells[region.index()])),
            "claims": by_side(|side| self.deposits(board.claims[side])),
            "ceded": by_side(|side| self.deposits(board.ceded_to(self.0, side))),
            "conquests": by_side(|side| self.areas(board.conquests[side])),
            "armaments": self.by_area(powers(), |power| json!(board.armaments[power.index()] + 1)),
            "despotic": self.areas(board.despotic),
            "treaties": self.by_area(powers(), treaties),
            "at_war": self.areas(board.diplomacy.at_war()),
            "conflicts": Value::from_iter(board.conflicts.iter().map(conflict)),
            "coups": Value::from_iter(board.coups.iter().map(coup)),
            "hands": by_side(|side| self.cards(state.hands & deck.of[side])),
            "chosen": by_side(|side| self.cards(state.sealed[side].cards())),
            "played": by_side(|side| self.cards(board.played[side].cards())),
            "prestige": counts(board.prestige),
            "pp": counts(board.pp),
            "vp": counts(board.vp),
            "military_vp": counts(board.military_vp),
            "cubes": counts(board.cubes),
            "mr": counts(board.mr),
            "trained": counts(board.trained),
            "table": self.cards(board.table),
            "standing_by": self.cards(board.standing_by),
            "reserves": self.cards(board.reserves),
            "discards": self.cards(board.discards),
            "removed": self.cards(board.removed),
            "performed": self.cards(board.performed),
        })
    }

    /// A state's JSON, with null for the cards of each side that this seat does not run.
    pub(crate) fn view(self, view: View<'_>) -> Value {
        // Determinize first: the hidden cards are then made up, so a bug below cannot leak a real one.
        let state = view.determinize(&mut Stream::new(0));
        let mut json = self.state(&state);
        for side in Side::ALL.into_iter().filter(|&side| !view.runs(side)) {
            json["hands"][side.id()] = Value::Null;
            json["chosen"][side.id()] = Value::Null;
        }
        // That another side is asked a question at all can show what it holds.
        if matches!(state.decision, Decision::Ask(side, _) if !view.runs(side)) {
            json["decision"] = Value::Null;
        }
        let (board, deck) = (&state.board, &self.0.deck);
        json["lasting"] =
            self.cards(board.modifiers.iter().map(|of| deck.modifier(of).card).collect());
        json["rerolls_used"] = by_side(|side| json!(board.rerolls[side].iter().sum::<u8>()));
        json["has_reality"] = by_side(|side| json!(board.has_reality[side]));
        json["side"] = json!(view.seat.id());
        json["hand_sizes"] = by_side(|side| json!((state.hands & self.0.deck.of[side]).len()));
        json
    }

    fn decision(self, state: &State) -> Value {
        let Decision::Ask(side, question) = state.decision else { return Value::Null };
        // A card is put away after its effects, so the next card to be put away is the one being carried out.
        let card = state.agenda.iter().rev().find_map(|task| match *task {
            Task::File(card) => Some(self.card(card)),
            _ => None,
        });
        let mut json = match question {
            Question::Swap(left) => json!({ "left": left }),
            Question::Reroll(_, total) => json!({ "total": total }),
            Question::Keep(card) | Question::Attrition(card) => json!({ "card": self.card(card) }),
            Question::Pick(_, left) | Question::Support(left, _) => {
                json!({ "card": card, "left": left })
            }
            Question::Step(at, _, left) => {
                json!({ "card": card, "area": self.area(at), "left": left })
            }
            Question::Offer(_) | Question::Option(_) => json!({ "card": card }),
            Question::React(at) | Question::Backing(at) => json!({ "area": self.area(at) }),
            _ => json!({}),
        };
        json["kind"] = json!(<&str>::from(question));
        json["side"] = json!(side.id());
        json
    }

    fn area(self, area: Area) -> &'a str {
        &self.0.map.area(area).id
    }

    fn card(self, card: Card) -> &'a str {
        &self.0.deck.card(card).id
    }

    fn areas(self, areas: AreaSet) -> Value {
        areas.iter().map(|area| self.area(area)).collect()
    }

    fn cards(self, cards: CardSet) -> Value {
        cards.iter().map(|card| self.card(card)).collect()
    }

    fn deposits(self, deposits: Set<Deposit>) -> Value {
        deposits.iter().map(|deposit| self.0.deposit_name(deposit)).collect()
    }

    fn by_area(self, areas: impl Iterator<Item = Area>, value: impl Fn(Area) -> Value) -> Value {
        areas.map(|area| (self.area(area), value(area))).collect()
    }

    fn by_region(self, value: impl Fn(Region) -> Value) -> Value {
        let map = &self.0.map;
        map.all_regions().map(|region| (map.region(region).id.as_str(), value(region))).collect()
    }
}

fn by_side(value: impl Fn(Side) -> Value) -> Value {
    Side::ALL.into_iter().map(|side| (side.id(), value(side))).collect()
}

fn counts(counts: BySide<u8>) -> Value {
    by_side(|side| json!(counts[side]))
}
