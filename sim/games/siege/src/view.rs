//! What one seat may know: the board, and the cards of the sides that it runs.

use brink_kernel::Stream;

use crate::pack::CardSet;
use crate::{Board, Decision, PlayedCards, Question, Rules, Side, State};

/// A game as one seat sees it. Nothing outside this module can reach the state behind it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) rules: &'a Rules,
    state: &'a State,
    /// The seat's own side. With two players this is never Communism, even while the seat runs it.
    pub(crate) seat: Side,
}

impl<'a> View<'a> {
    pub(crate) fn new(rules: &'a Rules, state: &'a State, seat: Side) -> View<'a> {
        View { rules, state, seat }
    }

    pub(crate) fn board(self) -> &'a Board {
        &self.state.board
    }

    pub(crate) fn decision(self) -> Decision {
        self.state.decision
    }

    /// Whether the seat makes the choices of `side`.
    pub(crate) fn runs(self, side: Side) -> bool {
        self.state.board.player_of(self.rules, side) == self.seat
    }

    /// The hand of `side`, which is empty unless the seat runs it.
    pub(crate) fn hand(self, side: Side) -> CardSet {
        if self.runs(side) { self.state.hands & self.rules.deck.of[side] } else { CardSet::EMPTY }
    }

    /// A state consistent with this view: hidden hands are redealt, and face-down cards chosen again from them.
    #[inline(always)]
    pub(crate) fn determinize(self, stream: &mut Stream) -> State {
        let (deck, mut state) = (&self.rules.deck, *self.state);
        let mut has_chosen =
            matches!(state.decision, Decision::Ask(_, Question::Action | Question::Event(_)));
        for side in state.board.order {
            has_chosen &= !matches!(state.decision, Decision::Ask(asked, _) if asked == side);
            if self.runs(side) {
                continue;
            }
            let hidden = deck.of[side] - state.board.played[side].cards();
            let (mut pile, mut hand) = ((state.hands | state.piles) & hidden, CardSet::EMPTY);
            for _ in state.hands & hidden {
                hand |= any(pile, stream);
                pile -= hand;
            }
            state.hands = (state.hands - hidden) | hand;
            state.piles = (state.piles - hidden) | pile;
            let actions = if has_chosen { hand - deck.events } else { CardSet::EMPTY };
            let action =
                (actions & deck.mandatory).first().or_else(|| any(actions, stream).first());
            state.sealed[side] = PlayedCards { action, ..PlayedCards::default() };
        }
        state
    }
}

#[inline(always)]
fn any(cards: CardSet, stream: &mut Stream) -> CardSet {
    let rank = stream.below(cards.len());
    if cards.is_empty() { cards } else { CardSet::only(cards.nth(rank)) }
}
