//! From a roll of the dice to its result, with the step between them at which a trigger can change the number.

use brink_kernel::Observer;

use super::Engine;
use crate::decision::{Decision, Roll};
use crate::game_event::GameEvent;
use crate::map::Country;
use crate::rules::Rules;
use crate::side::Side;
use crate::stack::Frame;
use crate::state::State;
use crate::vocabulary::Trigger;

/// The highest number that a die can show.
pub(crate) const MAX_FACE: i32 = 100;

/// Dice that have been rolled but not yet resolved, so that a trigger can still change them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenRoll {
    /// What the dice are for. Where both sides roll, this also holds the first side's die.
    roll: Roll,
    /// The side that rolled last. `face` is its die.
    last: Side,
    face: u8,
    /// The side whose die may now be changed.
    roller: Side,
}

impl OpenRoll {
    /// What the dice are for.
    pub fn roll(self) -> Roll {
        self.roll
    }

    /// The target of the coup, the realignment or the war.
    pub fn country(self) -> Option<Country> {
        match self.roll {
            Roll::Coup(coup) => Some(coup.target),
            Roll::Realignment(target, _) | Roll::War(_, target) => Some(target),
            _ => None,
        }
    }

    /// The side whose die may now be changed.
    pub fn roller(self) -> Side {
        self.roller
    }

    /// The number on the die of `side`, if it has rolled one.
    pub fn face(mut self, side: Side) -> Option<u8> {
        self.face_mut(side).copied()
    }

    fn face_mut(&mut self, side: Side) -> Option<&mut u8> {
        match &mut self.roll {
            _ if side == self.last => Some(&mut self.face),
            Roll::Realignment(_, first) | Roll::Contest(_, first) => first.as_mut(),
            _ => None,
        }
    }
}

impl State {
    /// The dice that have been rolled and may yet be changed.
    #[inline]
    pub fn open_roll(&self) -> Option<OpenRoll> {
        self.memo.open_roll
    }
}

impl<O: Observer<Rules>> Engine<'_, O> {
    #[inline]
    pub(super) fn ask_roll(&mut self, side: Side, roll: Roll) {
        self.ask(Decision::Roll(side, roll));
    }

    pub(super) fn rolled(&mut self, side: Side, roll: Roll, face: u8) {
        if self.rules.dice.copies > 0
            && self.state.draw_from_dice_deck(self.rules, side, roll.die(), face)
        {
            self.tell(GameEvent::DiceShuffled(side));
        }
        match roll {
            Roll::Realignment(target, None) => {
                self.ask_roll(side.foe(), Roll::Realignment(target, Some(face)))
            }
            Roll::Contest(contest, None) => {
                self.ask_roll(side.foe(), Roll::Contest(contest, Some(face)))
            }
            Roll::Again(_) => self.change_roll(|_| face.into()),
            Roll::Crisis => self.roll_for_crisis(face),
            Roll::LostStatecraft => self.lose_statecraft(side, face),
            _ if self.rules.lasting.has_roll_triggers => self.leave_roll_open(side, roll, face),
            _ => self.resolve_roll(side, roll, face),
        }
    }

    /// Holds back the result so that triggers can change the dice. Where both sides roll, both dice are seen first, and
    /// the side that rolled first has the first chance to change its die.
    #[cold]
    fn leave_roll_open(&mut self, last: Side, roll: Roll, face: u8) {
        let open = OpenRoll { roll, last, face, roller: last };
        self.state.memo.open_roll = Some(open);
        self.push(Frame::RollResult);
        for side in [last, last.foe()].into_iter().filter(|&side| open.face(side).is_some()) {
            self.push(Frame::RollTriggers(side));
        }
    }

    #[cold]
    pub(super) fn trigger_on_roll(&mut self, side: Side) {
        self.state.memo.open_roll.iter_mut().for_each(|open| open.roller = side);
        self.trigger(side, Trigger::Roll);
    }

    pub(super) fn roll_again(&mut self) {
        if let Some(open) = self.state.memo.open_roll {
            self.ask_roll(open.roller, Roll::Again(open.roll.die()));
        }
    }

    pub(super) fn change_roll(&mut self, change: impl FnOnce(i32) -> i32) {
        let Some(open) = &mut self.state.memo.open_roll else { return };
        let side = open.roller;
        let Some(face) = open.face_mut(side) else { return };
        let (old, new) = (*face, change(i32::from(*face)).clamp(0, MAX_FACE) as u8);
        *face = new;
        self.tell(GameEvent::RollChanged(side, old, new));
    }

    #[cold]
    pub(super) fn close_roll(&mut self) {
        if let Some(OpenRoll { roll, last, face, .. }) = self.state.memo.open_roll.take() {
            self.resolve_roll(last, roll, face);
        }
    }

    /// Applies the result of a roll. `side` is the side that rolled last, and `face` is its die.
    #[inline]
    fn resolve_roll(&mut self, side: Side, roll: Roll, face: u8) {
        match roll {
            Roll::Coup(coup) => self.coup(side, coup, face),
            Roll::Realignment(target, Some(first)) => self.realign(side.foe(), target, first, face),
            Roll::War(war, target) => self.war(side, war, target, face),
            Roll::Space => self.space_attempt(side, face),
            Roll::Trap => self.escape_attempt(side, face),
            Roll::Contest(contest, Some(first)) => self.contest(side.foe(), contest, first, face),
            _ => unreachable!("{roll:?} has no result of its own"),
        }
    }
}
