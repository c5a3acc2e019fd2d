//! Pricing coups: where to post a Coup Cell, and whether to declare, join and back a coup.

use brink_kernel::Member;

use super::Planner;
use super::features::CELLS;
use crate::pack::{Area, Region};
use crate::{Answer, BySide, Coup, Pole, Question, Side, Task};

/// The PPs that a side is taken to have in a later round, when it might start a coup.
const USUAL_PP: i32 = 4;

impl Planner<'_> {
    /// The gain from an answer about a coup, if `question` is one. It is comparable only with the other answers'.
    pub(super) fn coup_choice(
        &self,
        side: Side,
        question: Question,
        answer: Answer,
    ) -> Option<i32> {
        let board = self.board;
        Some(match (question, answer) {
            (Question::Declare, Answer::Region(region)) => {
                let declared = board.coups.iter().filter(|coup| coup.owner == side);
                let pp = i32::from(board.pp[side])
                    - declared
                        .filter_map(|coup| board.cheapest_coup(self.rules, coup.region))
                        .sum::<i32>();
                self.best_coup(side, region, pp)?
            }
            (Question::Deploy, Answer::Region(region)) => self.posting(side, region),
            (Question::React(nation), Answer::Yes) => self.joining(side, nation)?,
            (Question::Declare | Question::React(_), _) => 0,
            (Question::Backing(nation), Answer::Number(backers)) => {
                let coup = board.coup_in(nation)?;
                let is_to_come =
                    |other: &Side| self.state.agenda.contains(&Task::Ask(*other, question));
                let likely = |other: Side| {
                    i32::from(coup.cells[other]) * if other == coup.winner() { 1 } else { -1 }
                };
                let others: i32 = Side::ALL.into_iter().filter(is_to_come).map(likely).sum();
                self.coup(
                    coup,
                    nation,
                    self.state.modifier + others + 2 * i32::from(backers)
                        - i32::from(coup.cells[side]),
                )
            }
            _ => return None,
        })
    }

    /// What a Coup Cell of `side` promises in `region`. A second one there promises less.
    pub(super) fn posting(&self, side: Side, region: Region) -> i32 {
        let Some(best) = self.best_coup(side, region, USUAL_PP) else {
            return -self.pp(side, USUAL_PP).abs();
        };
        best - i32::from(self.board.cells[region.index()][side]) * best.abs() / 2
    }

    /// The gain from the best coup that `side` can start from `region` with `pp` PPs, less what those are worth.
    fn best_coup(&self, side: Side, region: Region, pp: i32) -> Option<i32> {
        let costs = self
            .board
            .coup_targets(self.rules, region)
            .map(|(nation, _)| (nation, self.board.coup_cost(self.rules, region, nation)));
        let gain = |(nation, cost)| {
            self.starting(side, region, nation) + self.pp(side, pp - cost) - self.pp(side, pp)
        };
        costs.filter(|&(_, cost)| cost <= pp).map(gain).max()
    }

    /// The gain from starting a coup, less the worth of its Coup Cell.
    pub(super) fn starting(&self, side: Side, region: Region, nation: Area) -> i32 {
        let coup = Coup {
            owner: side,
            region,
            target: Some(nation),
            cells: BySide::from_fn(|other| u8::from(other == side)),
        };
        self.likely_coup(&coup, nation) + self.spending_a_cell(side)
    }

    /// The gain from sending a Coup Cell to the coup in `nation`, less the worth of that cell.
    pub(super) fn joining(&self, side: Side, nation: Area) -> Option<i32> {
        let before = self.board.coup_in(nation)?;
        let mut after = *before;
        after.cells[side] += 1;
        let backed = self.coup(
            &after,
            nation,
            self.board.coup_modifier(self.rules, before.owner, nation)
                + before.likely_backing()
                + 1,
        );
        let best = if after.winner() == before.winner() {
            backed.max(self.likely_coup(&after, nation))
        } else {
            self.likely_coup(&after, nation)
        };
        Some(best - self.likely_coup(before, nation) + self.spending_a_cell(side))
    }

    fn spending_a_cell(&self, side: Side) -> i32 {
        self.number(CELLS, side, self.board.deployed_cells(side).max(1), -1)
    }

    fn likely_coup(&self, coup: &Coup, nation: Area) -> i32 {
        self.coup(
            coup,
            nation,
            self.board.coup_modifier(self.rules, coup.owner, nation) + coup.likely_backing(),
        )
    }

    /// The gain from rolling for `coup` with this `modifier`.
    fn coup(&self, coup: &Coup, nation: Area, modifier: i32) -> i32 {
        let (rules, Some(from)) = (self.rules, self.board.regime(nation)) else { return 0 };
        let ([low, _, high], now) =
            (rules.dice.ways(|face| rules.dice.band(face + modifier)), self.marker(nation, from));
        let (drifted, failure) =
            self.walk(coup.owner, nation, from, Pole::Anarchy, rules.moves.failed_coup);
        let (_, success) =
            self.walk(coup.winner(), nation, from, Pole::Of(coup.winner()), rules.moves.coup);
        (low * (failure + self.uprising(nation, drifted) - now) + high * (success - now))
            / rules.dice.faces.len() as i32
    }
}
