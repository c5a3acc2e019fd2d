//! Coups and civil wars.

use brink_kernel::{Member, Observer};
use brink_superpowers::Side;

use super::Engine;
use crate::board::MAX_COUNT;
use crate::choice::Question;
use crate::game_event::{News, Source};
use crate::pack::{Country, Piece, Track};
use crate::place::Place;
use crate::rules::Rules;
use crate::state::Task;
use crate::throw::Roll;

impl<O: Observer<Rules>> Engine<'_, O> {
    /// The side that stands to gain rolls. Where there are no cubes, the USSR rolls one die.
    pub(super) fn next_coup(&mut self) {
        let (rules, board) = (self.rules, &self.state.board);
        self.state.unsettled =
            self.state.unsettled.filter(|country| board.place(country).has_coup(rules, country));
        let Some(country) = self.state.unsettled.first() else { return };
        let (side, dice) =
            board.place(country).aligned_to().map_or((Side::Ussr, 1), |side| (side.foe(), 2));
        self.state.counts.coups += 1;
        self.then([Task::Throw(side, Roll::Coup(country), dice), Task::Coups]);
    }

    pub(super) fn finish_coup(&mut self, country: Country, face: u8, occupies: bool) {
        let (rules, mut place) = (self.rules, *self.state.board.place(country));
        place.is_occupied |= occupies;
        self.shift(Track::Owed, Side::Ussr, occupies.into(), Source::Countries);
        let cap = self
            .state
            .card
            .filter(|_| place.influence != 0)
            .map(|of| rules.deck.card(of.card).coup_cap);
        self.put(country, place.after_coup(rules, country, face.min(cap.unwrap_or(face)).into()));
    }

    pub(super) fn next_war(&mut self, from: Country) {
        let Some(country) = self.state.board.at_war.iter().find(|&country| country >= from) else {
            return;
        };
        let place = self.state.board.place(country);
        self.then([
            Task::Throw(place.defender(), Roll::Government(country), 2 + place.garrison()),
            Task::Wars(Country::from_index(country.index() + 1)),
        ]);
    }

    pub(super) fn government_has_fought(&mut self, side: Side, country: Country, hits: i32) {
        self.adjust(country, Piece::Investment, side, -MAX_COUNT);
        self.then([Task::Throw(side.foe(), Roll::Rebels(country, hits as u8), 2)]);
    }

    pub(super) fn rebels_have_fought(&mut self, rebel: Side, country: Country, hits: [i32; 2]) {
        self.adjust(country, Piece::Investment, rebel, -MAX_COUNT);
        let (rules, place) = (self.rules, *self.state.board.place(country));
        match Rules::war_result(place.civil_war, place.garrison() > 0, hits) {
            Some(holds) => self.then([Task::Win(if holds { rebel.foe() } else { rebel }, country)]),
            None => {
                self.put(
                    country,
                    Place { civil_war: rules.markers_after(place.civil_war, hits[0]), ..place },
                );
                self.then([Task::Ask(rebel.foe(), Question::Withdraw(country))]);
            }
        }
        self.then([Task::Ask(rebel, Question::Casualty(country, hits[1] as u8))]);
    }

    pub(super) fn win(&mut self, side: Side, country: Country) {
        let (rules, place) = (self.rules, *self.state.board.place(country));
        self.tell(News::WarWon(side, country));
        self.put(country, place.after_war(rules, country, side, self.state.board.uses_force(side)));
        let bonus = i32::from(place.armies[side] > 0) * rules.civil_war.army_progress;
        self.gain(side, rules.civil_war.progress + bonus, Source::CivilWars);
    }

    pub(super) fn withdraw(&mut self, side: Side, country: Country) {
        self.alter(country, |place| {
            place.armies[side] = 0;
            place.has_french_army &= side != Side::Us;
        });
    }
}
