//! Moves the tracks, and applies the consequences, such as markers, re-rolls and unrest from debt.

use brink_kernel::Observer;
use brink_superpowers::Side;

use crate::board::MAX_COUNT;
use crate::pack::{Item, Track};
use crate::{Engine, GameEvent, ProgressSource, Roll, Rules};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn gain(&mut self, side: Side, progress: i32, source: ProgressSource) {
        if progress != 0 {
            self.state.board.advance(self.rules, side, progress);
            self.state.counts.progress[side] += progress;
            self.tell(GameEvent::Progressed(side, source, progress));
        }
    }

    pub(super) fn shift(&mut self, track: Track, side: Side, by: i32, source: ProgressSource) {
        let (rules, board) = (self.rules, &mut self.state.board);
        let (before, rerolls) = (board.read(rules, track, side), board.reroll_allowance(rules));
        let slide = |number: &mut u8, least: i32, most: usize| {
            *number = (i32::from(*number) + by).clamp(least, most as i32) as u8;
        };
        match track {
            Track::Progress => return self.gain(side, by, source),
            Track::Markers => return self.gain(side, by * rules.progress[side], source),
            Track::Conventional | Track::Naval | Track::Intelligence => {
                board.move_balance(rules, track, side.sign() * by)
            }
            Track::Debt => slide(&mut board.debt, 0, rules.mats.debt.len() - 1),
            Track::OilProduction => slide(&mut board.oil_production, 0, rules.mats.oil.len() - 1),
            Track::OilPrice => slide(&mut board.oil_price, 1, 3),
            Track::Owed => slide(&mut board.owed[side], 0, MAX_COUNT as usize),
            Track::Warheads => slide(&mut board.warheads[side], 0, MAX_COUNT as usize),
            Track::OilEquipment => {
                // There is one counter, which is on offer, held or neither.
                slide(&mut board.oil_equipment, 0, 1);
                board.on_offer[Item::OilIndustry as usize] &= board.oil_equipment == 0;
            }
            Track::Embargo => slide(&mut board.embargo, 0, MAX_COUNT as usize),
            Track::ReformCubes => slide(&mut board.reform_cubes, 0, MAX_COUNT as usize),
            Track::LeaderRollsOff => slide(&mut board.leader_rolls_off, 0, MAX_COUNT as usize),
            Track::Turn | Track::Lead | Track::Nuclear | Track::Reforms => {}
        }
        // A gain in intelligence grants its re-roll at once. A later loss does not take the re-roll back this turn.
        for side in Side::BOTH {
            let earned = board.reroll_allowance(rules)[side].saturating_sub(rerolls[side]);
            board.rerolls[side] = board.rerolls[side].saturating_add(earned);
        }
        if board.read(rules, track, side) != before {
            self.tell(GameEvent::Shifted(track, side));
        }
        if track == Track::Debt {
            self.pass_debt_boxes(before as u8 - 1);
        }
    }

    /// Applies the markers and unrest after the debt moves from box `from`. Only deeper debt brings unrest.
    fn pass_debt_boxes(&mut self, from: u8) {
        let (mats, to) = (&self.rules.mats, self.state.board.debt);
        for side in Side::BOTH {
            let [had, has] = [from, to].map(|debt| i32::from(mats.has_debt_marker(side, debt)));
            self.gain(side, (has - had) * self.rules.progress[side], ProgressSource::Debt);
        }
        for least in (to..from).filter_map(|entered| mats.debt[usize::from(entered)].unrest_on) {
            match least {
                1 => self.add_homeland_unrest(Side::Us, 1),
                _ => self.roll(Side::Us, Roll::DebtUnrest(least), 1),
            }
        }
    }
}
