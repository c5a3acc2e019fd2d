//! The work that waits while a decision is pending: cards within cards, on a small fixed stack.

use crate::card::Card;
use crate::decision::Draw;
use crate::side::Side;
use crate::vocabulary::{Address, InForce, Roles};

const MAX_FRAMES: usize = 43;

/// The most frames that one card and its triggers can need. The compiler limits nesting to match.
const FRAMES_PER_CARD: usize = 18;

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
    /// Fire this trigger for this side, and then later ones of its kind. The number counts its firings so far.
    Trigger(Side, InForce, u8),
    /// Roll for the coup that this side has declared.
    Coup(Side),
    Space(Side),
    Escape(Side),
    /// Return to the starting position's decision, now that its missing hands are dealt.
    Resume,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stack {
    frames: [Frame; MAX_FRAMES],
    len: u8,
}

impl Stack {
    pub(crate) const EMPTY: Stack = Stack { frames: [Frame::Space(Side::Us); MAX_FRAMES], len: 0 };

    #[inline]
    pub(crate) fn push(&mut self, frame: Frame) {
        self.frames[usize::from(self.len)] = frame;
        self.len += 1;
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Frame> {
        self.len = self.len.checked_sub(1)?;
        Some(self.frames[usize::from(self.len)])
    }

    /// Whether an event may play yet another card. No chain of the published cards comes near the limit.
    pub(crate) fn has_room_for_a_card(&self) -> bool {
        usize::from(self.len) + FRAMES_PER_CARD <= MAX_FRAMES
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

    /// Drops everything that waits beneath the innermost event.
    pub(crate) fn keep_innermost_event(&mut self) {
        let len = usize::from(self.len);
        let from = self
            .frames()
            .iter()
            .rposition(|frame| matches!(frame, Frame::Script(..)))
            .unwrap_or(len);
        self.frames.copy_within(from..len, 0);
        self.len = (len - from) as u8;
    }
}

impl PartialEq for Stack {
    fn eq(&self, other: &Stack) -> bool {
        self.frames() == other.frames()
    }
}
