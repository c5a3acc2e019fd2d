//! The Card Phase, and where a card goes once it has been played.

use brink_kernel::Observer;

use crate::pack::{Card, CardSet, Era, Plays};
use crate::{Decision, Engine, Question, Rules, Side, State, Step, Task};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn discard(&mut self, side: Side, card: Card) {
        self.take(CardSet::only(card));
        self.state.board.discards.insert(card);
        self.ask(side, Question::Discard);
    }

    pub(super) fn discard_hand(&mut self, side: Side) {
        let hand = self.state.hands & self.rules.deck.of[side];
        self.take(hand);
        self.state.board.discards |= hand;
    }

    /// Adds the cards that are due, and shuffles in the discards.
    pub(super) fn shuffle(&mut self) {
        let (rules, state) = (self.rules, &mut *self.state);
        if state.board.turn > rules.reality_turn {
            state.board.has_reality.0 = [true; 3];
        }
        let board = &state.board;
        let due = (rules.deck.all() - state.entered_cards()).filter(|card| {
            let info = rules.deck.card(card);
            match info.era {
                _ if rules.historical => info.entry_turn <= board.turn,
                Era::Hope => true,
                Era::Reality => board.has_reality[info.side],
                Era::Despair => board.turn >= rules.despair_turn,
            }
        });
        state.piles |= due | std::mem::take(&mut state.board.discards);
    }

    /// Asks chance to draw a card for `side`, unless its hand is full or it has no card left to draw.
    pub(super) fn deal(&mut self, side: Side) -> Option<Decision> {
        let (own, state) = (self.rules.deck.of[side], &mut *self.state);
        if !state.piles.meets(own) {
            state.piles |= state.board.discards & own;
            state.board.discards -= own;
        }
        ((state.hands & own).len() < self.rules.hand && state.piles.meets(own))
            .then_some(Decision::Draw(side))
    }

    pub(super) fn draw(&mut self, side: Side, card: Card) {
        self.take(CardSet::only(card));
        self.state.hands.insert(card);
        self.then([Task::Do(side, Step::Deal)]);
    }

    pub(super) fn mulligan(&mut self, side: Side) {
        self.discard_hand(side);
        self.then([Task::Do(side, Step::Deal)]);
    }

    pub(super) fn reserve(&mut self, side: Side, card: Card) {
        self.keep_or_discard(card, true);
        self.ask(side, Question::Reserve);
    }

    /// Removes a played card from the game, discards it or offers it for the Reserve. A card still in effect stays put.
    pub(super) fn file(&mut self, card: Card) {
        let (deck, board) = (&self.rules.deck, &self.state.board);
        if !(board.table - board.busy_cards(self.rules)).contains(card) {
            return;
        }
        let is_spent = match deck.card(card).plays {
            Plays::Once => board.performed.contains(card),
            Plays::Twice => board.performed_twice.contains(card),
            Plays::Multiple => false,
        };
        if is_spent {
            self.take(CardSet::only(card));
            self.state.board.removed.insert(card);
        } else if board.played[deck.card(card).side].action == Some(card) {
            // Only a card that is put away in its own round may go to the Reserve.
            self.ask(deck.card(card).side, Question::Keep(card));
        } else {
            self.keep_or_discard(card, false);
        }
    }

    pub(super) fn keep_or_discard(&mut self, card: Card, keeps: bool) {
        self.take(CardSet::only(card));
        let board = &mut self.state.board;
        if keeps { &mut board.reserves } else { &mut board.discards }.insert(card);
    }

    pub(super) fn put_on_table(&mut self, cards: CardSet) {
        self.take(cards);
        self.state.board.table |= cards;
    }

    /// Removes `cards` from the hands, the draw piles, the Reserves and the table, before they are put elsewhere.
    fn take(&mut self, cards: CardSet) {
        let State { hands, piles, board, .. } = self.state;
        for place in [hands, piles, &mut board.reserves, &mut board.table] {
            *place -= cards;
        }
    }
}
