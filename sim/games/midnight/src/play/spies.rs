//! Placing spies, and their missions.

use brink_kernel::Observer;
use brink_superpowers::Side;

use crate::pack::{Country, Mission, Piece, Track};
use crate::{Engine, Field, Origin, ProgressSource, Question, Rules, Task, Throw};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn place_spy(&mut self, side: Side, country: Country) {
        self.then([Task::Adjust(country, Piece::Spy, side, 1)]);
        if self.state.board.spies_out[side] == self.rules.spies_of(side) {
            self.ask(side, Question::Recall);
        }
    }

    /// Takes a spy out of `country` to place elsewhere. An exhausted one goes first, since it returns active.
    pub(super) fn recall(&mut self, side: Side, country: Country) {
        self.alter(country, |place| {
            place.spies[side] -= 1;
            place.ready[side] = place.ready[side].min(place.spies[side]);
        });
    }

    /// Offers `side` its spy missions for this card. Spies act before the card's effects or after, not both.
    pub(super) fn offer_spies(&mut self, side: Side) {
        let has_used = self.state.card.is_some_and(|playing| playing.has_used_spies);
        let missions = if has_used { 0 } else { self.rules.spies.per_card as u8 };
        self.ask(side, Question::Spies(missions));
    }

    /// A spy in `from` goes on one of the `left` missions that the card allows.
    pub(super) fn exhaust_spy(&mut self, side: Side, from: Country, left: u8) {
        self.state.card.iter_mut().for_each(|playing| playing.has_used_spies = true);
        self.alter(from, |place| place.ready[side] -= 1);
        self.then([Task::Settle, Task::Ask(side, Question::Spies(left - 1))]);
    }

    pub(super) fn finish_mission(&mut self, throw: Throw, mission: Mission, target: Country) {
        let (side, successes) = (throw.side, throw.successes(self.rules, mission));
        match mission {
            _ if successes == 0 => {}
            Mission::Suppress => self.adjust(target, Piece::Unrest, side, -successes),
            Mission::Steal => {
                let cubes = self.rules.research.stolen as u8;
                for _ in 0..successes.min(self.state.board.place(target).tech_theft.into()) {
                    self.offer_research(side, Field::Any, Origin::Stolen, cubes);
                    self.then([Task::Adjust(target, Piece::TechTheft, side, -1)]);
                }
            }
            Mission::Secure => self.adjust(target, Piece::TechTheft, side, -successes),
            Mission::Confiscate => self.ask(side, Question::Confiscate),
            Mission::Unrest => self.adjust(target, Piece::Unrest, side, successes),
            Mission::Reform => {
                self.shift(Track::ReformCubes, side, successes, ProgressSource::Reforms)
            }
            Mission::Counter => self.adjust(target, Piece::Spy, side.foe(), -successes),
        }
    }

    pub(super) fn repress(&mut self) {
        self.alter(self.rules.map.homeland[Side::Ussr], |place| place.ready[Side::Ussr] -= 1);
        self.add_homeland_unrest(Side::Ussr, 1);
        self.shift(Track::ReformCubes, Side::Ussr, -1, ProgressSource::Reforms);
    }
}
