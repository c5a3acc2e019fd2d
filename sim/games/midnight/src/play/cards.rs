//! The deck: building it, drawing from it and borrowing into it.

use brink_kernel::{Member, Observer};
use brink_superpowers::Side;

use crate::pack::{Card, Context, Country, Entry, Track};
use crate::{Engine, GameEvent, Playing, ProgressSource, Question, Roll, Rules, State, Task};

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Steps 17 and 18 of the turn's end, which also make a scenario's first deck.
    pub(super) fn begin_turn(&mut self) {
        let (rules, turn) = (self.rules, self.state.board.turn);
        self.enter(Entry::Turn(turn));
        let board = &mut self.state.board;
        board.deck = std::mem::take(&mut board.discards);
        for side in Side::BOTH {
            let budget = rules.deck.budgets[usize::from(turn) - 1][side];
            let copies = &mut board.deck[rules.deck.money[side].index()];
            *copies = copies.saturating_add(budget.saturating_sub(rules.scenario.less_money[side]));
        }
        board.cards_left = board.deck.iter().map(|&copies| u16::from(copies)).sum();
        let oil = &rules.mats.oil[usize::from(board.oil_production)];
        self.tell(GameEvent::TurnBegins);
        self.add_card(rules.deck.oil_sale, oil.sales, true);
        self.then([Task::NextCard]);
        if let Some(least) = oil.sale_on {
            self.roll(Side::Ussr, Roll::OilSale(least), 1);
        }
        self.state.is_turn_end = true;
    }

    /// Adds every card whose `enters` is `entry` to next turn's deck.
    pub(super) fn enter(&mut self, entry: Entry) {
        for (card, info) in self.rules.deck.cards().filter(|of| of.1.entry == entry) {
            if !self.rules.scenario.without.contains(&card)
                && !self.state.board.removed[card.index()]
            {
                let waiting = &mut self.state.board.discards[card.index()];
                *waiting = waiting.saturating_add(info.copies);
            }
        }
    }

    pub(super) fn add_card(&mut self, card: Card, count: u8, is_now: bool) {
        // Once the deck has run out, an added card joins the next turn's deck.
        let is_now = is_now && !(self.state.is_turn_end && self.state.board.cards_left == 0);
        let board = &mut self.state.board;
        if board.removed[card.index()] {
            return;
        }
        let copies = &mut if is_now { &mut board.deck } else { &mut board.discards }[card.index()];
        let added = count.min(u8::MAX - *copies);
        *copies += added;
        board.cards_left += if is_now { added.into() } else { 0 };
        self.tell(GameEvent::Added(card, added, is_now));
    }

    /// Takes every copy of `card` out of this deck and the next, and keeps it from entering later.
    pub(super) fn remove_card(&mut self, card: Card) {
        let State { board, card: playing, .. } = self.state;
        board.cards_left -= u16::from(std::mem::take(&mut board.deck[card.index()]));
        (board.discards[card.index()], board.removed[card.index()]) = (0, true);
        playing.iter_mut().for_each(|playing| playing.cycles &= playing.card != card);
        self.tell(GameEvent::Removed(card));
    }

    pub(super) fn next_card(&mut self) {
        let is_first = std::mem::take(&mut self.state.is_turn_end);
        if self.state.board.cards_left == 0 {
            self.state.is_turn_end = true;
            self.then([Task::TurnEnd(1)]);
        } else if is_first || self.rules.readings.borrows_before_any_draw {
            self.then([Task::Ask(Side::Us, Question::Borrow), Task::Draw]);
        } else {
            self.then([Task::Draw]);
        }
    }

    pub(super) fn borrow(&mut self) {
        self.state.counts.borrowed += 1;
        self.ask(Side::Us, Question::Borrow);
        self.shift(Track::Debt, Side::Us, -1, ProgressSource::Debt);
        match self.rules.mats.debt[usize::from(self.state.board.debt)].wasted_on {
            Some(least) => self.roll(Side::Us, Roll::Waste(least), 1),
            None => self.add_card(self.rules.deck.debt_money, 1, true),
        }
    }

    pub(super) fn reveal(&mut self, card: Card) {
        let (info, board) = (self.rules.deck.card(card), &mut self.state.board);
        board.deck[card.index()] -= 1;
        board.cards_left -= 1;
        let is_wars = card == self.rules.deck.civil_war && board.deck[card.index()] == 0;
        let body = if is_wars {
            Task::Wars(Country::default())
        } else {
            Task::Effects(Context::of(info.colour.unwrap_or(Side::Ussr)), info.effects)
        };
        self.state.card = Some(Playing { card, cycles: info.cycles, has_used_spies: false });
        self.tell(GameEvent::Drawn(card));
        self.then([Task::File, Task::NextCard]);
        match info.colour {
            Some(side) => {
                self.then([body, Task::Settle, Task::SpiesAfter(side)]);
                self.offer_spies(side);
            }
            None => self.then([body, Task::Settle]),
        }
    }

    /// Puts the played card into next turn's deck if it cycles. Money cards come from the turn track instead.
    pub(super) fn file(&mut self) {
        let Some(Playing { card, cycles: true, .. }) = self.state.card.take() else { return };
        if Side::BOTH.iter().all(|&side| card != self.rules.deck.money[side]) {
            let waiting = &mut self.state.board.discards[card.index()];
            *waiting = waiting.saturating_add(1);
        }
    }
}
