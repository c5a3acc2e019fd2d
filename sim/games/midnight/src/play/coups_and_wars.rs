//! Coups and civil wars.

use brink_kernel::{Member, Observer};
use brink_superpowers::Side;

use crate::board::MAX_COUNT;
use crate::pack::{Country, Piece, Track};
use crate::{Engine, GameEvent, Place, ProgressSource, Question, Roll, Rules, Task};

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Starts the next coup that is due.
    pub(super) fn next_coup(&mut self) {
        let (rules, board) = (self.rules, &self.state.board);
        self.state.unsettled =
            self.state.unsettled.filter(|country| board.place(country).has_coup(rules, country));
        let Some(country) = self.state.unsettled.first() else { return };
        self.then([Task::Coups]);
        self.start_coup(country);
    }

    /// The side without cubes there rolls two dice. If neither has any, the USSR rolls one.
    pub(super) fn start_coup(&mut self, country: Country) {
        let aligned = self.state.board.place(country).aligned_to();
        let (side, dice) = aligned.map_or((Side::Ussr, 1), |side| (side.foe(), 2));
        self.state.counts.coups += 1;
        self.roll(side, Roll::Coup(country), dice);
    }

    pub(super) fn finish_coup(&mut self, country: Country, face: u8, occupies: bool) {
        let (rules, mut place) = (self.rules, *self.state.board.place(country));
        place.is_occupied |= occupies;
        self.shift(Track::Owed, Side::Ussr, occupies.into(), ProgressSource::Countries);
        let playing = self.state.card.filter(|_| place.influence != 0);
        let cap = playing.map_or(face, |playing| rules.deck.card(playing.card).coup_cap);
        self.put(country, place.after_coup(rules, country, face.min(cap).into()));
    }

    pub(super) fn next_war(&mut self, from: Country) {
        let Some(country) = self.state.board.at_war.iter().find(|&at| at >= from) else { return };
        let place = *self.state.board.place(country);
        self.then([Task::Wars(Country::from_index(country.index() + 1))]);
        self.roll(place.defender(), Roll::Government(country), 2 + place.garrison());
    }

    pub(super) fn government_has_fought(&mut self, side: Side, country: Country, hits: i32) {
        self.adjust(country, Piece::Investment, side, -MAX_COUNT);
        self.roll(side.foe(), Roll::Rebels(country, hits as u8), 2);
    }

    pub(super) fn rebels_have_fought(&mut self, rebel: Side, country: Country, hits: [i32; 2]) {
        self.adjust(country, Piece::Investment, rebel, -MAX_COUNT);
        let (rules, place) = (self.rules, *self.state.board.place(country));
        match Rules::war_result(place.civil_war, place.garrison() > 0, hits) {
            Some(holds) => self.then([Task::Win(if holds { rebel.foe() } else { rebel }, country)]),
            None => {
                let civil_war = rules.markers_after(place.civil_war, hits[0]);
                self.put(country, Place { civil_war, ..place });
                self.ask(rebel.foe(), Question::Withdraw(country));
            }
        }
        self.ask(rebel, Question::Casualty(country, hits[1] as u8));
    }

    pub(super) fn win(&mut self, side: Side, country: Country) {
        let (rules, place) = (self.rules, *self.state.board.place(country));
        self.tell(GameEvent::WarWon(side, country));
        self.put(country, place.after_war(rules, country, side, self.state.board.uses_force(side)));
        let bonus = i32::from(place.armies[side] > 0) * rules.civil_war.army_progress;
        self.gain(side, rules.civil_war.progress + bonus, ProgressSource::CivilWars);
    }

    pub(super) fn withdraw(&mut self, side: Side, country: Country) {
        self.alter(country, |place| {
            place.armies[side] = 0;
            place.has_french_army &= side != Side::Us;
        });
    }
}
