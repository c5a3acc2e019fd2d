//! The one routine for each marker: influence, VP, DEFCON, military operations, counters, space and the China Card.

use brink_kernel::Observer;

use super::Engine;
use crate::counters::Counter;
use crate::decision::Ending;
use crate::game_event::{GameEvent, VpSource};
use crate::map::Country;
use crate::overflow::{MAX_BYTE_COUNT, Overflow};
use crate::rules::Rules;
use crate::side::Side;
use crate::stack::Frame;
use crate::state::{China, PEACE};
use crate::vocabulary::{GameEventKind, Subject};

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Adds influence, or with a negative `amount` removes as much of it as is there.
    #[inline]
    pub(super) fn add_influence(&mut self, side: Side, country: Country, amount: i32) {
        let before = self.state.board.influence(side, country);
        if before + amount > MAX_BYTE_COUNT {
            self.state.note_overflow(Overflow::Influence(side, country));
        }
        self.state.board.set_influence(side, country, before + amount);
        let change = self.state.board.influence(side, country) - before;
        if change != 0 {
            self.tell(GameEvent::Influence(side, country, change));
        }
    }

    /// Reaching the winning score ends the game on the spot.
    pub(super) fn gain_vp(&mut self, side: Side, amount: i32, source: VpSource) {
        self.move_vp_marker(side.sign().saturating_mul(amount), source);
        if self.state.vp().abs() >= self.rules.victory_vp {
            self.finish(Side::favoured_by(self.state.vp()), Ending::VictoryPoints);
        }
    }

    pub(super) fn move_vp_marker(&mut self, amount: i32, source: VpSource) {
        let amount = amount.clamp(-9_999, 9_999);
        self.state.lead.note(self.state.vp());
        self.state.tracks.vp += amount as i16;
        if amount != 0 || matches!(source, VpSource::Scoring | VpSource::FinalScoring) {
            self.tell(GameEvent::Vp(amount, source));
        } else if source == VpSource::Event {
            self.tell(GameEvent::NoVp);
        }
    }

    /// At DEFCON 1 the phasing side loses, whoever moved the marker.
    pub(super) fn set_defcon(&mut self, level: i32) {
        let (before, level) = (
            self.state.defcon(),
            level.clamp(self.state.defcon_floor(self.rules).min(self.state.defcon()), PEACE),
        );
        if level == before {
            return;
        }
        self.state.tracks.defcon = level as u8;
        self.state.memo.defcons_reached |= 1 << level;
        self.tell(GameEvent::Defcon(level - before));
        if level == 1 {
            self.finish(Some(self.state.phasing.foe()), Ending::Defcon);
        }
    }

    pub(super) fn credit_milops(&mut self, side: Side, amount: i32) {
        self.set_milops(side, self.state.milops(side).saturating_add(amount));
    }

    pub(super) fn set_milops(&mut self, side: Side, milops: i32) {
        let (before, milops) = (self.state.milops(side), milops.clamp(0, self.rules.max_milops));
        self.state.tracks.milops[side] = milops as u8;
        self.tell(GameEvent::MilOps(side));
        if milops != before {
            self.happens(side, GameEventKind::MilOpsChange, Subject::Nothing, milops - before);
        }
    }

    /// A counter stops at its `min` and its `max`.
    pub(super) fn set_counter(&mut self, side: Side, counter: usize, count: i32) {
        let Counter { min, max, .. } = self.rules.counters[counter];
        let count = count.clamp(min, max);
        let before = std::mem::replace(&mut self.state.counters[counter][side], count as i8);
        if count != i32::from(before) {
            self.tell(GameEvent::Counter(side, counter, count - i32::from(before)));
        }
    }

    pub(super) fn declare_space_attempt(&mut self, side: Side) {
        self.state.tracks.space_attempts[side] += 1;
        self.push(Frame::Space(side));
    }

    pub(super) fn space_attempt(&mut self, side: Side, die: u8) {
        // A trigger may have moved the side to the last box since it declared the attempt.
        let Some(next) = self.rules.space_track().get(self.state.space(side)) else { return };
        self.tell(GameEvent::SpaceRoll(side, i32::from(die), next.roll));
        if i32::from(die) <= next.roll {
            self.advance_in_space(side, 1, true);
        }
    }

    /// Moves `side` up the space track. If `pays`, it gains the VP of the box that it lands on, not of boxes passed.
    pub(super) fn advance_in_space(&mut self, side: Side, boxes: usize, pays: bool) {
        let track = self.rules.space_track();
        let reached = (self.state.space(side) + boxes).min(track.len());
        if reached > self.state.space(side) {
            self.state.tracks.space[side] = reached as u8;
            self.tell(GameEvent::Space(side));
            let second = self.state.space(side.foe()) >= reached;
            self.gain_vp(
                side,
                i32::from(pays) * track[reached - 1].vp[usize::from(second)],
                VpSource::Space,
            );
        }
    }

    pub(super) fn give_china(&mut self, holder: Side, face_up: bool) {
        self.state.china = Some(China { holder, face_up });
        self.tell(GameEvent::China(holder));
    }
}
