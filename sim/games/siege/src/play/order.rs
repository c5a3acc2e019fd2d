//! The Order of Play Phase, and the swaps that a side can buy.

use std::cmp::Reverse;

use brink_kernel::{Member, Observer};

use crate::{Engine, GameEvent, Question, Rules, Side, Step, Task};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn begin_turn(&mut self) {
        let (rules, board) = (self.rules, &mut self.state.board);
        (board.turn, board.round) = (board.turn + 1, 0);
        for nation in rules.map.all().filter(|&nation| !board.annexed.contains(nation)) {
            if let Some((start, _)) = rules.map.area(nation).start.filter(|of| of.1 == board.turn) {
                board.regimes[nation.index()] = Some(start);
            }
        }
        let mut order = Side::BY_TIES;
        order.sort_by_key(|&side| Reverse(board.prestige[side]));
        if rules.shifting && board.turn > 1 {
            order = shifted(order, std::array::from_fn(|place| order[place] == board.order[place]));
        }
        board.order = order;
        if rules.two_players {
            self.assign_communism();
        }
        self.tell(GameEvent::TurnBegins);
        self.then([
            Task::AskEach(Question::Discard),
            Task::AskEach(Question::Era),
            Task::Shuffle,
            Task::DoEach(Step::Deal),
            Task::AskEach(Question::Mulligan),
            Task::AskEach(Question::Reserve),
            Task::BeginRound,
        ]);
    }

    /// Begins the next turn with the hands as they are, and makes ready to begin this `round` of it.
    pub(crate) fn skip_to(&mut self, round: u8) {
        let hands = std::mem::take(&mut self.state.hands);
        self.begin_turn();
        self.state.hands = hands;
        self.state.board.has_reality.0 = [self.state.board.turn >= self.rules.reality_turn; 3];
        self.shuffle();
        self.state.board.round = round - 1;
        self.state.agenda = [Task::BeginRound].into_iter().collect();
    }

    fn assign_communism(&mut self) {
        let board = &mut self.state.board;
        let claim = |side: Side| (board.communism_turns[side], board.vp[side]);
        board.runner = match board.order {
            _ if board.turn == 1 => Side::Nazism,
            [Side::Communism, _, far] | [far, _, Side::Communism] if self.rules.extended => far,
            _ if self.rules.extended => board.runner,
            _ if claim(Side::Democracy) < claim(Side::Nazism) => Side::Democracy,
            _ => Side::Nazism,
        };
        board.communism_turns[board.runner] += 1;
        self.discard_hand(Side::Communism);
    }

    pub(super) fn swap(&mut self, side: Side, other: Side, chances: u8) {
        self.pay_prestige_and_mr(side);
        for place in &mut self.state.board.order {
            if *place == side || *place == other {
                *place = if *place == side { other } else { side };
            }
        }
        self.ask(side, Question::Swap(chances - 1));
    }
}

/// Reorders the sides for the Shifting variant. `marked` flags each place that holds the same side as last turn.
pub(crate) fn shifted<T>(mut order: [T; 3], mut marked: [bool; 3]) -> [T; 3] {
    for (place, other) in [(1, 2), (2, 0), (0, 1)] {
        if marked[place] {
            order.swap(place, other);
            (marked[place], marked[other]) = (false, false);
        }
    }
    order
}
