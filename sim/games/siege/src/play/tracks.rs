//! Changes to Prestige, MRs, VP, Regime Markers and claims, with the limits and side effects of each.

use brink_kernel::{Member, Observer};

use crate::pack::{Area, Regime};
use crate::{Engine, GameEvent, Pole, Question, Rules, Side, VpSource};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn add_prestige(&mut self, side: Side, amount: i32) {
        let change =
            adjust(&mut self.state.board.prestige[side], amount, self.rules.limits.prestige);
        self.tell(GameEvent::Prestige(side, change));
    }

    /// Moves up to `amount` cubes from the Cube Reserve to the Force Pool, or back if negative. Returns the change.
    pub(super) fn add_mr(&mut self, side: Side, amount: i32) -> i32 {
        let board = &mut self.state.board;
        let both = board.mr[side] + board.cubes[side];
        let change = adjust(&mut board.mr[side], amount, both.into());
        board.cubes[side] = both - board.mr[side];
        change
    }

    pub(super) fn pay_prestige_and_mr(&mut self, side: Side) {
        self.add_prestige(side, -1);
        self.add_mr(side, -1);
    }

    pub(super) fn score(&mut self, side: Side, source: VpSource, amount: i32) {
        let change = adjust(&mut self.state.board.military_vp[side], amount, self.rules.vp.most);
        self.tell(GameEvent::Scored(side, source, change));
    }

    /// Puts a Regime Marker in a box, or takes it off the track. A side gains or loses Prestige if the marker enters or
    /// leaves its Control Area.
    pub(super) fn set_regime(&mut self, nation: Area, to: Option<Regime>) {
        let (board, prestige) = (&mut self.state.board, self.rules.prestige_of(nation));
        let (from, loser) = (board.regime(nation), board.holder(nation));
        board.regimes[nation.index()] = to;
        let gainer = board.holder(nation);
        from.zip(to)
            .into_iter()
            .for_each(|(from, to)| self.tell(GameEvent::Moved(nation, from, to)));
        loser.into_iter().for_each(|side| self.add_prestige(side, -prestige));
        gainer.into_iter().for_each(|side| self.add_prestige(side, prestige));
    }

    /// Has `mover` move the marker of `nation` up to `boxes` steps toward `pole`. Steps left over on arrival are lost.
    pub(super) fn shift(&mut self, mover: Side, nation: Area, pole: Pole, boxes: i32) {
        self.ask(mover, Question::Step(nation, pole, boxes as u8));
    }

    pub(super) fn clear_claims(&mut self, area: Area) {
        let deposits = self.rules.map.area(area).deposits;
        for side in Side::ALL {
            let board = &mut self.state.board;
            let lost = (board.claims[side] & deposits).len() as u8;
            board.cubes[side] += lost;
            board.claims[side] -= deposits;
            self.tell(GameEvent::ClaimsLost(side, area, lost));
        }
    }
}

/// Adds `amount` to `number`, clamped to `0..=most`, and returns the actual change.
fn adjust(number: &mut u8, amount: i32, most: i32) -> i32 {
    let before = i32::from(*number);
    *number = (before + amount).clamp(0, most) as u8;
    i32::from(*number) - before
}
