//! The Actions step, in which each side has one impulse: its chance to spend its PPs on Actions.

use brink_kernel::{Member, Observer};

use crate::pack::Region;
use crate::{Answer, BySide, Engine, Question, Roll, Rules, Side, Task};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn begin_impulse(&mut self, side: Side) {
        self.state.counts.impulses += 1;
        self.state.board.impulses = Some(self.state.board.impulses.unwrap_or(0) + 1);
        self.state.board.conflicts.iter_mut().for_each(|conflict| conflict.is_fought = false);
        self.then([Task::Ask(side, Question::Buy), Task::Ask(side, Question::Act)]);
    }

    pub(super) fn buy_pp(&mut self, side: Side) {
        self.pay_prestige_and_mr(side);
        self.state.board.pp[side] += 1;
    }

    pub(super) fn act(&mut self, side: Side, action: Answer) {
        self.ask(side, Question::Act);
        let (rules, board) = (self.rules, &mut self.state.board);
        board.pp[side] -= board.action_cost(rules, action) as u8;
        match action {
            Answer::Move(nation, to) => self.set_regime(nation, Some(to)),
            Answer::Claim(deposit) => {
                board.cubes[side] -= 1;
                board.claims[side].insert(deposit);
            }
            Answer::Train => {
                board.cubes[side] -= 1;
                board.trained[side] += 1;
            }
            Answer::Region(region) => self.deploy(side, region),
            Answer::Coup(region, nation) => self.start_coup(side, region, nation),
            Answer::Join(nation) => self.activate_cell(side, nation),
            Answer::Commit(front, faction) => {
                board.mr[side] -= 1;
                self.commit(side, front, faction);
            }
            Answer::Fight(front) => self.then([Task::Roll(side, Roll::Fight(front))]),
            _ => unreachable!("{action:?} is no Action"),
        }
    }

    pub(super) fn deploy(&mut self, side: Side, region: Region) {
        self.state.board.trained[side] -= 1;
        self.state.board.cells[region.index()][side] += 1;
    }

    /// Unspent PPs are lost, and a declared coup that found no target lapses.
    pub(super) fn end_actions(&mut self) {
        let board = &mut self.state.board;
        (board.pp, board.impulses) = (BySide::default(), None);
        board.coups.retain(|coup| coup.target.is_some());
        let first = board.order[0];
        self.ask(first, Question::NextCoup);
    }
}
