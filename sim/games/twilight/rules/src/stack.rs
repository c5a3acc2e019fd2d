//! The work that waits while a decision is pending: cards within cards, on a small fixed stack.

use crate::card::Card;
use crate::decision::Draw;
use crate::side::Side;
use crate::vocabulary::{Address, Firing, InForce, Roles};

pub(crate) const MAX_FRAMES: usize = 35;

/// An event may play another card only while this many frames are free, for that card and its triggers.
const FRAMES_PER_CARD: usize = 12;

/// One piece of waiting work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frame {
    /// Carry out effects from this address on.
    Script(Address, Roles),
    /// Fire this card's event, if it can occur.
    Event(Card, Roles),
    /// Let this side spend this card's ops.
    Ops(Side, Card),
    /// Discard or remove this played card. The flag says whether its event has happened.
    PutAway(Card, bool),
    /// Draw this many more cards.
    Draw(Side, Draw, u8),
    /// Fire this trigger for this side, and then later triggers of its kind. The number counts the copies of it that
    /// have fired so far.
    Trigger(Side, InForce, u8),
    /// Roll for the coup that this side has declared.
    Coup(Side),
    /// Roll for this side's space race attempt.
    Space(Side),
    /// Roll for this side to escape Quagmire or Bear Trap.
    Escape(Side),
    /// Return to the starting position's decision, now that its missing hands are dealt.
    Resume,
    /// Fire this trigger, which has waited for the ops or the event that set it off.
    Waiting(Firing),
    /// A marker that does nothing. The frames above it belong to this trigger.
    Firing(Firing),
    /// Fire the triggers that may change the die that this side has just rolled.
    RollTriggers(Side),
    /// Apply the result of the dice just rolled, now that triggers have had their chance to change them.
    RollResult,
    /// End the effects whose last action round is over, now that the round's triggers have gone off.
    TimersRunOut,
    /// Fire what the end of an extra action round sets off.
    ExtraRoundEnds,
    /// Make this side phasing again after an extra action round, and restore its `RoundMemo::defcons_reached`.
    AfterExtraRound(Side, u8),
}

const _: () = assert!(size_of::<Frame>() == 4);

impl Frame {
    /// Whether this is the rest of an event, a coup or a roll that has begun, which a waiting trigger must not interrupt.
    fn is_under_way(self) -> bool {
        use Frame::{Coup, Draw, RollResult, Script, Trigger};
        matches!(self, Script(..) | Draw(..) | Trigger(..) | Coup(_) | RollResult)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stack {
    frames: [Frame; MAX_FRAMES],
    len: u8,
}

impl Stack {
    pub(crate) const EMPTY: Stack = Stack { frames: [Frame::Space(Side::Us); MAX_FRAMES], len: 0 };

    /// Pushes `frame`, or returns false if the stack is full.
    #[inline]
    pub(crate) fn push(&mut self, frame: Frame) -> bool {
        let Some(slot) = self.frames.get_mut(usize::from(self.len)) else { return false };
        *slot = frame;
        self.len += 1;
        true
    }

    /// Inserts a trigger to fire after the work under way, and after the triggers already waiting. Returns false if the
    /// stack is full.
    pub(crate) fn enqueue(&mut self, firing: Firing) -> bool {
        let frames = self.frames();
        // A trigger set off within another trigger or an extra round fires before that one ends.
        let is_base =
            |frame: &Frame| matches!(frame, Frame::Firing(_) | Frame::AfterExtraRound(..));
        let base = frames.iter().rposition(is_base).map_or(0, |at| at + 1);
        let under_way = frames[base..].iter().position(|frame| frame.is_under_way());
        let above = under_way.map_or(frames.len(), |at| base + at);
        let earlier = frames[..above].iter().rev().take_while(|of| matches!(of, Frame::Waiting(_)));
        let at = above - earlier.count();
        let has_room = self.push(Frame::Waiting(firing));
        if has_room {
            self.frames[at..usize::from(self.len)].rotate_right(1);
        }
        has_room
    }

    /// The nested triggers that are being carried out, outermost first.
    pub(crate) fn firings(&self) -> impl DoubleEndedIterator<Item = Firing> {
        self.frames().iter().filter_map(|frame| match frame {
            Frame::Firing(firing) => Some(*firing),
            _ => None,
        })
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Frame> {
        self.len = self.len.checked_sub(1)?;
        Some(self.frames[usize::from(self.len)])
    }

    /// Whether an event may play yet another card. No chain of the published cards comes near the limit.
    pub(crate) fn has_room_for_a_card(&self) -> bool {
        let others = self.frames().iter().filter(|frame| !matches!(frame, Frame::Waiting(_)));
        others.count() + FRAMES_PER_CARD <= MAX_FRAMES
    }

    /// Whether just one card is being played, with no other card's event around it.
    pub(crate) fn holds_one_card(&self) -> bool {
        self.frames().iter().filter(|frame| matches!(frame, Frame::PutAway(..))).count() == 1
    }

    /// The frames from the bottom up. The last is done first.
    #[inline]
    pub(crate) fn frames(&self) -> &[Frame] {
        &self.frames[..usize::from(self.len)]
    }

    /// Notes that the event of `card` has happened, which decides whether it is discarded or removed.
    #[inline]
    pub(crate) fn mark_fired(&mut self, card: Card) {
        let mut frames = self.frames[..usize::from(self.len)].iter_mut().rev();
        if let Some(frame) = frames.find(|frame| **frame == Frame::PutAway(card, false)) {
            *frame = Frame::PutAway(card, true);
        }
    }

    /// Drops the frames beneath the innermost event, except those of the triggers and the roll that it is part of.
    pub(crate) fn keep_innermost_event(&mut self) {
        let is_event = |frame: &Frame| matches!(frame, Frame::Script(..));
        let len = usize::from(std::mem::take(&mut self.len));
        let event = self.frames[..len].iter().rposition(is_event).unwrap_or(len);
        for at in 0..len {
            if at >= event || matches!(self.frames[at], Frame::Firing(_) | Frame::RollResult) {
                self.push(self.frames[at]);
            }
        }
    }
}

impl PartialEq for Stack {
    fn eq(&self, other: &Stack) -> bool {
        self.frames() == other.frames()
    }
}
