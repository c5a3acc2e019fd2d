//! Coups: declared, started, joined and resolved.

use brink_kernel::{Member, Observer};

use crate::pack::{Area, Region};
use crate::{Answer, Band, Coup, Engine, Pole, Question, Roll, Rules, Side, Task};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn declare_coup(&mut self, side: Side, region: Region) {
        self.state.board.coups.push(Coup { owner: side, region, ..Coup::default() });
        self.ask(side, Question::Declare);
    }

    /// Starts a declared coup. Sides that have had their impulse may join at once, and the others in their own.
    pub(super) fn start_coup(&mut self, side: Side, region: Region, nation: Area) {
        let board = &mut self.state.board;
        let is_declared = |coup: &&mut Coup| coup.owner == side && coup.region == region;
        for coup in board.coups.iter_mut().filter(is_declared) {
            coup.target = Some(nation);
        }
        let order = board.order;
        let earlier = order.split(|&other| other == side).next().unwrap_or_default();
        self.then(earlier.iter().map(|&other| Task::Ask(other, Question::React(nation))));
        self.activate_cell(side, nation);
    }

    pub(super) fn react(&mut self, side: Side, nation: Area) {
        let board = &mut self.state.board;
        board.pp[side] -= board.action_cost(self.rules, Answer::Join(nation)) as u8;
        self.activate_cell(side, nation);
    }

    pub(super) fn activate_cell(&mut self, side: Side, nation: Area) {
        let board = &mut self.state.board;
        for coup in board.coups.iter_mut().filter(|coup| coup.target == Some(nation)) {
            board.cells[coup.region.index()][side] -= 1;
            coup.cells[side] += 1;
        }
    }

    /// Asks each side how many of its cells back the coup, with the coup's owner last, and then has the owner roll.
    pub(super) fn begin_resolving(&mut self, first: Side, nation: Area) {
        let (rules, board) = (self.rules, &self.state.board);
        let Some(&Coup { owner, .. }) = board.coup_in(nation) else { return };
        self.state.modifier = board.coup_modifier(rules, owner, nation);
        self.state.counts.coups += 1;
        let mut order = board.order;
        order.sort_by_key(|&side| side == owner);
        self.then([Task::Roll(owner, Roll::Coup(nation)), Task::Ask(first, Question::NextCoup)]);
        self.then(order.map(|side| Task::Ask(side, Question::Backing(nation))));
    }

    pub(super) fn back(&mut self, side: Side, nation: Area, backers: u8) {
        let cells = self.state.board.coup_in(nation).map_or(0, |coup| coup.cells[side]);
        self.state.modifier += 2 * i32::from(backers) - i32::from(cells);
    }

    pub(super) fn resolve_coup(&mut self, nation: Area, total: i32) {
        let (Some(coup), moves) = (self.take_coup(nation), &self.rules.moves) else { return };
        match self.rules.dice.band(total) {
            Band::Low => {
                self.start_uprising(nation);
                self.shift(coup.owner, nation, Pole::Anarchy, moves.failed_coup);
            }
            Band::Middle => {}
            Band::High => {
                self.clear_claims(nation);
                self.shift(coup.winner(), nation, Pole::Of(coup.winner()), moves.coup);
            }
        }
    }

    /// Takes any coup in `nation` off the board, and puts its cubes back in the Cube Reserves.
    pub(super) fn take_coup(&mut self, nation: Area) -> Option<Coup> {
        let board = &mut self.state.board;
        let at = board.coups.iter().position(|coup| coup.target == Some(nation))?;
        let coup = board.coups.remove(at);
        Side::ALL.into_iter().for_each(|side| board.cubes[side] += coup.cells[side]);
        Some(coup)
    }
}
