//! Which cards to play and to keep, and how much Prestige to spend on an attempt.

use brink_kernel::Game;

use super::Planner;
use super::features::CARDS;
use super::lookahead::DEPTH;
use crate::pack::{Card, CardSet, Icon};
use crate::{Answer, Decision, Question, Roll, Side};

impl Planner<'_> {
    /// The gain from an answer about a card, if `question` is one. It is comparable only with the other answers'.
    pub(super) fn card_choice(
        &self,
        side: Side,
        question: Question,
        answer: Answer,
    ) -> Option<i32> {
        let Planner { rules, board, state, .. } = *self;
        let hand = state.hands & rules.deck.of[side];
        Some(match (question, answer) {
            (Question::Action, Answer::Pass) => self.pp(side, board.income(rules, side, None)),
            (Question::Action | Question::Replace, Answer::Card(card)) => self.playing(card),
            (Question::Replace, _) => self.playing(board.played[side].action?),
            (Question::Event(_) | Question::Overdue, Answer::Card(card)) => self.performing(card),
            (Question::Exploit, Answer::Yes) => {
                let (card, gain) =
                    board.played[side].action.map(|card| (card, self.performing(card)))?;
                self.attempting(card, gain, state.modifier + 1, 1) + self.prestige(side, -1)
                    - self.attempting(card, gain, state.modifier, 0)
            }
            (Question::Discard, Answer::Card(card)) if hand.contains(card) => {
                self.new_card(side) - self.held(card, false)
            }
            (Question::Discard, Answer::Card(card)) => -self.held(card, true),
            (Question::Mulligan, Answer::Yes) => {
                hand.len() as i32 * self.new_card(side) - self.all_held(hand)
            }
            (Question::Reserve, Answer::Card(card)) => {
                self.held(card, true) - self.held(card, false)
            }
            (Question::Keep(card), Answer::Yes) => self.held(card, true),
            (
                Question::Event(_)
                | Question::Exploit
                | Question::Discard
                | Question::Mulligan
                | Question::Reserve
                | Question::Keep(_),
                _,
            ) => 0,
            _ => return None,
        })
    }

    /// What `card` is worth in hand, or in Reserve.
    pub(super) fn held(&self, card: Card, is_in_reserve: bool) -> i32 {
        self.evaluator
            .worth(CARDS, &self.evaluator.features().cards.of(self.rules, card, is_in_reserve))
    }

    fn all_held(&self, cards: CardSet) -> i32 {
        cards.iter().map(|card| self.held(card, false)).sum()
    }

    /// What a card that `side` has yet to draw is worth. A side knows which cards those may be.
    fn new_card(&self, side: Side) -> i32 {
        let cards = (self.state.piles | self.board.discards) & self.rules.deck.of[side];
        self.all_held(cards) / cards.len().max(1) as i32
    }

    /// The gain from playing a Political Action: its PPs, and its attempt.
    fn playing(&self, card: Card) -> i32 {
        let (rules, board, side) = (self.rules, self.board, self.rules.deck.card(card).side);
        let pp = self.pp(side, board.income(rules, side, Some(card)));
        if board.is_total_war || !board.can_attempt(rules, card) {
            return pp;
        }
        let (gain, modifier) = (self.performing(card), board.attempt_modifier(rules, card));
        let may_exploit =
            rules.deck.card(card).icons.contains(&Icon::Prestige) && board.prestige[side] > 0;
        let exploited = may_exploit
            .then(|| self.attempting(card, gain, modifier + 1, 1) + self.prestige(side, -1));
        pp + exploited.into_iter().fold(self.attempting(card, gain, modifier, 0), i32::max)
    }

    /// The gain from an attempt that would bring `gain`, with one re-roll if that pays. `spent` Prestige has gone already.
    fn attempting(&self, card: Card, gain: i32, modifier: i32, spent: i32) -> i32 {
        let (rules, board, info) = (self.rules, self.board, self.rules.deck.card(card));
        let (ways, faces) =
            (rules.dice.ways_to_reach(info.difficulty - modifier), rules.dice.faces.len() as i32);
        let (once, may_reroll) = (
            gain * ways / faces,
            board.can_reroll(rules, info.side, false)
                && i32::from(board.prestige[info.side]) > spent,
        );
        let again = if may_reroll {
            once + self.prestige(info.side, -1 - spent) - self.prestige(info.side, -spent)
        } else {
            0
        };
        once + again.max(0) * (faces - ways) / faces
    }

    /// The gain if `card` were performed now. The card itself stays where it is.
    fn performing(&self, card: Card) -> i32 {
        let (side, mut next) = (self.rules.deck.card(card).side, *self.state);
        next.agenda.clear();
        next.board.table.remove(card);
        (next.board.played[side].action, next.decision, next.modifier) =
            (Some(card), Decision::Roll(side, Roll::Attempt), 50);
        self.rules.apply(&mut next, Answer::Number(0), &mut ());
        self.play_out(&mut next, DEPTH) - self.evaluator.value()
    }
}
