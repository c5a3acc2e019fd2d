//! Strategic weapons, the nuclear balance and deployed weapons.

use brink_kernel::Observer;
use brink_superpowers::Side;

use crate::pack::{Ability, Piece, Track, Weapon};
use crate::{Engine, GameEvent, ProgressSource, Rules};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn unlock(&mut self, side: Side, weapon: Weapon, count: i8) {
        let pool = &mut self.state.board.pool[side][weapon as usize];
        *pool = pool.saturating_add(count);
        self.tell(GameEvent::Unlocked(side, weapon, count));
    }

    /// Takes one of the units of `side` out of the game.
    pub(super) fn retire(&mut self, side: Side, weapon: Weapon, is_built: bool) {
        let board = &mut self.state.board;
        let (at, pool) = (weapon as usize, &mut board.pool[side]);
        pool[at] = pool[at].saturating_sub((!is_built).into());
        let lost = board.weapons[side][at].min(is_built.into());
        self.tell(GameEvent::Retired(side, weapon));
        self.change_weapons(side, weapon, -lost);
    }

    /// Adds or removes built weapons. A side that enters a box of the nuclear track gives its foe that box's unrest.
    pub(super) fn change_weapons(&mut self, owner: Side, weapon: Weapon, count: i8) {
        let (outlook, board) = (&self.rules.outlook, &mut self.state.board);
        let before = board.nuclear_lead(Side::Us);
        let units = &mut board.weapons[owner][weapon as usize];
        *units = units.saturating_add(count);
        let after = board.nuclear_lead(Side::Us);
        if after != before {
            self.tell(GameEvent::Shifted(Track::Nuclear, owner));
        }
        for side in Side::BOTH {
            let [had, has] = [before, after].map(|lead| outlook.nuclear_to(side.sign() * lead));
            let markers = [had, has].map(|boxes| boxes.iter().any(|of| of.has_marker));
            self.pass_nuclear_marker(side, markers);
            let entered = has.iter().skip(had.len());
            self.add_homeland_unrest(side.foe(), entered.map(|of| i32::from(of.unrest)).sum());
        }
    }

    /// Gives or takes back the marker that comes with a box of the nuclear track.
    fn pass_nuclear_marker(&mut self, side: Side, [had, has]: [bool; 2]) {
        let has_had = &mut self.state.board.had_nuclear_marker[side];
        let change = if self.rules.readings.track_markers_are_held {
            i32::from(has) - i32::from(had)
        } else {
            i32::from(has && !had && !*has_had)
        };
        *has_had |= had || has;
        self.gain(side, change * self.rules.progress[side], ProgressSource::Nuclear);
    }

    /// Both sides withdraw, one for one, their weapons in range of the foe's homeland. Each one left adds unrest there,
    /// unless the foe has Second Strike.
    pub(super) fn count_first_strikes(&mut self) {
        let rules = self.rules;
        while let [Some(blue), Some(red)] =
            Side::BOTH.map(|side| self.state.board.first_strikes(rules, side).first())
        {
            self.adjust(blue, Piece::Nuke, Side::Us, -1);
            self.adjust(red, Piece::Nuke, Side::Ussr, -1);
        }
        for side in Side::BOTH {
            let board = &self.state.board;
            if !board.has(rules, side.foe(), Ability::SecondStrike) {
                let sites = board.first_strikes(rules, side).iter();
                let weapons = sites.map(|site| board.place(site).count(Piece::Nuke, side));
                self.add_homeland_unrest(side.foe(), weapons.sum());
            }
        }
    }
}
