//! Changes to a country. All go through `put`, which applies the consequences, such as progress and captured weapons.

use brink_kernel::Observer;
use brink_superpowers::Side;

use crate::pack::{Country, Piece, Track};
use crate::{CountryAction, Engine, GameEvent, Place, ProgressSource, Question, Roll, Rules, Task};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn alter(&mut self, country: Country, change: impl FnOnce(&mut Place)) {
        let mut place = *self.state.board.place(country);
        change(&mut place);
        self.put(country, place);
    }

    pub(super) fn adjust(&mut self, country: Country, piece: Piece, side: Side, count: i32) {
        let (rules, board) = (self.rules, &self.state.board);
        let before = *board.place(country);
        let is_barred = piece == Piece::Occupation && count > 0 && !board.uses_force(Side::Ussr);
        if is_barred && before.is_soviet() || !rules.scenario.area.contains(country) {
            return;
        }
        let after = board.adjusted(rules, country, piece, side, count);
        if after.has_french_army && !before.has_french_army {
            for other in board.at_war {
                self.alter(other, |place| place.has_french_army = false);
            }
        }
        self.put(country, after);
        for _ in before.armies[side]..after.armies[side] {
            self.roll(side, Roll::ArmyResearch, 1);
            self.add_homeland_unrest(
                side,
                i32::from(side == Side::Us) * rules.civil_war.army_unrest,
            );
        }
    }

    /// Adds unrest to a homeland.
    pub(super) fn add_homeland_unrest(&mut self, side: Side, unrest: i32) {
        self.adjust(self.rules.map.homeland[side], Piece::Unrest, side, unrest);
    }

    pub(super) fn put(&mut self, country: Country, mut after: Place) {
        let (rules, before) = (self.rules, *self.state.board.place(country));
        if after == before {
            return;
        }
        if let Some(captor) = after.government.side().filter(|&side| after.nukes[side.foe()] > 0) {
            after.nukes[captor.foe()] = 0;
            self.ask(captor, Question::Capture(country));
        }
        self.state.board.put(rules, country, after);
        self.state.unsettled.insert(country);
        self.tell(GameEvent::Changed(country, before));
        let info = rules.map.country(country);
        for side in Side::BOTH {
            if after.count(Piece::Investment, side) > before.count(Piece::Investment, side) {
                self.state.invested[side].insert(country);
            }
            self.gain(
                side,
                after.progress(side) - before.progress(side),
                ProgressSource::Countries,
            );
            let taken =
                i32::from(after.holder() == Some(side)) - i32::from(before.holder() == Some(side));
            if taken != 0 && info.objective == Some(side.foe()) {
                self.shift(Track::Intelligence, side, taken, ProgressSource::Countries);
            }
            if taken != 0 && info.is_waterway && side == Side::Ussr {
                self.shift(Track::Naval, side, taken, ProgressSource::Countries);
            }
        }
    }

    pub(super) fn settle(&mut self) {
        self.then([Task::Coups]);
        let invested = self.state.invested;
        for side in Side::BOTH.into_iter().filter(|&side| !invested[side].is_empty()) {
            self.ask(side, Question::FollowUp);
        }
    }

    pub(super) fn follow_up(
        &mut self,
        side: Side,
        country_action: CountryAction,
        country: Country,
    ) {
        self.ask(side, Question::FollowUp);
        if country_action == CountryAction::Calm {
            self.state.calmed.insert(country);
            self.alter(country, |place| {
                (place.investment, place.unrest) =
                    (place.investment - side.sign() as i8, place.unrest - 1)
            });
        } else {
            self.state.traded.insert(country);
            self.roll(side, Roll::Trade(country), 2);
        }
    }

    pub(super) fn end_follow_ups(&mut self, side: Side) {
        (self.state.invested[side], self.state.calmed, self.state.traded) = Default::default();
    }

    pub(super) fn influence(&mut self, side: Side, country: Country, converts: bool) {
        let place = self.state.board.place(country);
        self.put(country, place.after_influence(self.rules, side, converts));
    }
}
