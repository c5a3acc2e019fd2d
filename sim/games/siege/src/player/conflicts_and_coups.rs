//! What coups, Wars and Uprisings are worth.

use brink_kernel::Member;

use super::evaluator::Evaluator;
use crate::conflict::{Band, Conflict, Coup, Front, WEAK};
use crate::pack::{Area, Region};
use crate::side::{BySide, Pole, Side};

/// Probabilities are fixed-point numbers, in which this is 100%.
const SURE: i32 = 256;

/// How much one point of modifier, and one box of the conflict's track, add to a faction's estimated chance.
const POINT: i32 = 44;
const BOX: i32 = 48;

impl Evaluator<'_> {
    /// What each faction's victory would bring.
    fn prizes(&self, conflict: &Conflict) -> [i32; 2] {
        match conflict.front {
            Front::War(card) => self.rules.deck.war(card).wins.map(|script| self.plain(script)),
            Front::Uprising(nation) => {
                let pole = conflict.mr[0].sole_leader().map_or(Pole::Anarchy, Pole::Of);
                [
                    self.shift(nation, pole, self.rules.moves.rebel_victory)
                        + self.clearing(nation),
                    0,
                ]
            }
        }
    }

    pub(super) fn conflict(&self, conflict: &Conflict) -> i32 {
        let ([a, b], boxes) =
            (self.prizes(conflict), conflict.front.track(self.rules).len() as i32);
        let lead = POINT * conflict.modifier(self.rules)
            + BOX * (boxes - 1 - 2 * i32::from(conflict.position)) / 2;
        // A soft limit, so that each further MR counts for less.
        let chance = SURE / 2 + SURE / 2 * lead / (lead.abs() + SURE / 3);
        // Discount the value late in the game, when the conflict may not be decided in time.
        (a * chance + b * (SURE - chance)) / SURE * (self.rounds_left + 2).min(6) / 6
    }

    pub(super) fn fighting(&self, front: Front) -> i32 {
        let Evaluator { rules, board, .. } = *self;
        let Some(conflict) = board.conflict(front) else { return 0 };
        let (modifier, is_pulled, now) =
            (conflict.modifier(rules), conflict.is_pulled(rules, board), self.conflict(conflict));
        let after = |band: usize| match i32::from(conflict.position) + 1 - band as i32 {
            ..0 => self.prizes(conflict)[0],
            position if position as usize == front.track(rules).len() => self.prizes(conflict)[1],
            position => {
                let drift = match front {
                    Front::Uprising(_) if position == i32::from(WEAK) => rules.moves.weak_uprising,
                    Front::Uprising(_) => rules.moves.strong_uprising,
                    Front::War(_) => {
                        i32::from(band == Band::Middle as usize) * rules.moves.stalemate
                    }
                };
                let drifts = front
                    .nations(rules)
                    .iter()
                    .map(|nation| self.shift(nation, Pole::Anarchy, drift));
                self.conflict(&Conflict { position: position as u8, ..*conflict })
                    + drifts.sum::<i32>()
            }
        };
        self.expect(rules.dice.ways(|face| rules.dice.fight(face + modifier, is_pulled)), after)
            - now
    }

    fn expect(&self, ways: [i32; 3], worth: impl Fn(usize) -> i32) -> i32 {
        let outcomes = (0..3).filter(|&band| ways[band] > 0);
        outcomes.map(|band| ways[band] * worth(band)).sum::<i32>()
            / self.rules.dice.faces.len() as i32
    }

    fn coup_result(&self, nation: Area, winner: Side, band: usize) -> i32 {
        match band {
            0 => self.shift(nation, Pole::Anarchy, self.rules.moves.failed_coup),
            1 => 0,
            _ => {
                self.shift(nation, Pole::Of(winner), self.rules.moves.coup) + self.clearing(nation)
            }
        }
    }

    fn coup(&self, nation: Area, winner: Side, modifier: i32) -> i32 {
        let dice = &self.rules.dice;
        self.expect(dice.ways(|face| dice.band(face + modifier)), |band| {
            self.coup_result(nation, winner, band)
        })
    }

    /// The expected value of `coup`. Assumes that a rival's cells back the coup if that rival would win it, and oppose
    /// it otherwise. The choosing side's cells do whichever is better for the seat.
    fn contested(&self, nation: Area, coup: &Coup) -> i32 {
        let (winner, own) = (coup.winner(), i32::from(coup.cells[self.side]));
        let others = self
            .side
            .rivals()
            .map(|side| i32::from(coup.cells[side]) * if side == winner { 1 } else { -1 });
        let unstable =
            i32::from(self.board.is_unstable(self.rules, nation)) * self.rules.unstable_coup;
        let with = |own: i32| self.coup(nation, winner, others[0] + others[1] + unstable + own);
        with(own).max(with(-own))
    }

    pub(super) fn starting_coup(&self, nation: Area) -> i32 {
        let cells = BySide::from_fn(|side| u8::from(side == self.side));
        self.contested(nation, &Coup { owner: self.side, cells, ..Coup::default() })
    }

    pub(super) fn joining(&self, nation: Area) -> i32 {
        let Some(before) = self.board.coup_in(nation) else { return 0 };
        let mut after = *before;
        after.cells[self.side] += 1;
        self.contested(nation, &after) - self.contested(nation, before) - self.pp(1) / 2
    }

    /// The value of backing the coup with `backers` cells. Its owner chooses last, and is assumed to back it fully.
    pub(super) fn backing(&self, nation: Area, backers: u8) -> i32 {
        let Some(coup) = self.board.coup_in(nation) else { return 0 };
        let to_come = if coup.owner == self.side { 0 } else { i32::from(coup.cells[coup.owner]) };
        let own = 2 * i32::from(backers) - i32::from(coup.cells[self.side]);
        self.coup(nation, coup.winner(), self.view.modifier() + own + to_come)
    }

    pub(super) fn rerolling_coup(&self, nation: Area, total: i32) -> i32 {
        let Some(winner) = self.board.coup_in(nation).map(Coup::winner) else { return 0 };
        self.coup(nation, winner, self.view.modifier())
            - self.coup_result(nation, winner, self.rules.dice.band(total) as usize)
    }

    /// The value of the best coup from `region`, less its cost. If the side has any PPs, it must afford the coup.
    pub(super) fn best_coup(&self, region: Region) -> i32 {
        let pp = Some(i32::from(self.board.pp[self.side])).filter(|&pp| pp > 0).unwrap_or(i32::MAX);
        let targets = self.board.coup_targets(self.rules, region).filter(|&(_, cost)| cost <= pp);
        targets
            .map(|(nation, cost)| self.starting_coup(nation) - self.pp(cost))
            .max()
            .unwrap_or(-self.pp(9))
    }

    /// What one more Coup Cell in `region` is worth.
    pub(super) fn posting(&self, region: Region) -> i32 {
        self.best_coup(region) - self.pp(self.board.cells[region.index()][self.side].into())
    }
}
