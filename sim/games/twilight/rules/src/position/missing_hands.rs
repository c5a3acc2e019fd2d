//! Dealing the hands that a starting position leaves out.

use brink_input::{Diagnostic, Node};

use crate::decision::{Decision, Draw};
use crate::play::Engine;
use crate::rules::{Rules, by_side};
use crate::side::Side;
use crate::stack::Frame;
use crate::state::{Stage, State};
use crate::vocabulary::{GameEventKind, Subject};

impl Rules {
    /// These rules, changed so that every game first deals each of `sides` a hand of the right size for the starting
    /// position. Play then resumes at that position's decision, even in the middle of a card.
    #[must_use]
    pub fn dealing_to(mut self, sides: &[Side]) -> Rules {
        let mut state = self.start;
        if sides.is_empty() {
            return self;
        }
        self.resumes_at = Some(state.decision);
        state.stack.push(Frame::Resume);
        // In the middle of a card, a trigger could upset the ops or the picks under way.
        let is_between_cards = matches!(state.decision, Decision::Headline(_) | Decision::Round(_));
        for &side in sides.iter().filter(|_| is_between_cards) {
            Engine::new(&self, &mut state, &mut ()).happens(
                side,
                GameEventKind::Deal,
                Subject::Nothing,
                0,
            );
        }
        for &side in sides {
            let short = state.cards_left(&self, side).saturating_sub(state.hand(side).len());
            state.stack.push(Frame::Draw(side, Draw::Deal, short as u8));
        }
        self.start = self.at_first_decision(state);
        self
    }
}

impl State {
    /// Makes this starting position first fill the hands to these `sizes`, which are given by side.
    pub(super) fn deal_up_to(&mut self, sizes: &Node) -> Result<(), Diagnostic> {
        for (side, size) in by_side(sizes)? {
            let (wanted, held) = (size.number(0..=99)? as usize, self.hand(side).len());
            size.ensure(wanted >= held, format!("the {side} is given {held} cards under `hands`"))?;
            self.stack.push(Frame::Draw(side, Draw::Deal, (wanted - held) as u8));
        }
        Ok(())
    }

    /// Whether this starting position has yet to deal a hand to `side`. False for a new game, which awaits its set-up.
    pub(crate) fn awaits_hand(&self, side: Side) -> bool {
        let deals =
            |frame: &Frame| matches!(*frame, Frame::Draw(to, Draw::Deal, 1..) if to == side);
        !self.awaits_setup
            && (matches!(self.stage, Stage::Deal(_))
                || self.decision == Decision::Draw(side, Draw::Deal)
                || self.stack.frames().iter().any(deals))
    }

    /// How many cards `side` holds here if it has spent one on each headline and round so far.
    fn cards_left(&self, rules: &Rules, side: Side) -> usize {
        let has_played = match self.round() {
            0 => self.stage == Stage::ResolveHeadlines,
            _ => side == self.phasing && self.decision != Decision::Round(side),
        };
        self.full_hand(rules, side).saturating_sub(usize::from(has_played))
    }
}
