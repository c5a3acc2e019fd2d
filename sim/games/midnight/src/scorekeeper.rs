//! Collects the tallies that `data/game.toml` declares.

use brink_kernel::{Counter, Observer, Slot};
use brink_superpowers::Side;

use crate::uses::{self, Use};
use crate::{Answer, GameEvent, Rules, State};

const TURNS: u8 = 0;
const PROGRESS: u8 = 1;
const ACTIONS: u8 = 2;
const USES: u8 = 3;

/// Counts progress by turn and by source, how money is spent, and each kind of action.
#[derive(Default)]
pub struct Scorekeeper(Vec<(Slot, i64)>);

impl Observer<Rules> for Scorekeeper {
    fn saw(&mut self, rules: &Rules, state: &State, event: GameEvent) {
        let State { board, counts, .. } = state;
        let used = match event {
            GameEvent::Answered(side, question, answer) => {
                uses::number(question, answer).zip(Some(side))
            }
            GameEvent::NewLeader if rules.mats.leader(board.leader).is_progressive => {
                Some((Use::Progressive as usize, Side::Ussr))
            }
            _ => None,
        };
        self.0.extend(
            used.map(|(kind, side)| (Slot::new(USES, 0, kind as u8).of_side(side as u8), 1)),
        );
        let mut add = |tally, measure, side: Option<Side>, count: i32| {
            let slot = Slot::new(tally, board.turn, measure);
            self.0.push((side.map_or(slot, |side| slot.of_side(side as u8)), count.into()));
        };
        match event {
            GameEvent::Progressed(side, source, gain) => {
                add(PROGRESS, source as u8, Some(side), gain)
            }
            GameEvent::Answered(side, _, Answer::Act(act)) => {
                add(ACTIONS, act.number(), Some(side), 1)
            }
            GameEvent::TurnEnds => {
                add(TURNS, 0, None, 1);
                add(TURNS, 3, None, board.lead(Side::Us));
                for side in Side::BOTH {
                    add(TURNS, 1, Some(side), counts.progress[side]);
                    add(TURNS, 2, Some(side), counts.progress[side].pow(2));
                    add(TURNS, 4, Some(side), board.home(rules, side).all_unrest());
                }
            }
            _ => {}
        }
    }
}

impl Counter<Rules> for Scorekeeper {
    fn items(_: &Rules) -> Vec<String> {
        Vec::new()
    }

    fn into_counts(self) -> Vec<(Slot, i64)> {
        self.0
    }
}
