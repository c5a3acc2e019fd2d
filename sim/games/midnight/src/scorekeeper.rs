//! The tallies that the game's description declares.

use brink_kernel::{Counter, Observer, Slot};
use brink_superpowers::Side;

use crate::choice::Answer;
use crate::game_event::{GameEvent, News};
use crate::rules::Rules;
use crate::state::State;

const TURNS: u8 = 0;
const PROGRESS: u8 = 1;
const ACTIONS: u8 = 2;

/// Counts progress by turn and by source, and how money is spent.
#[derive(Default)]
pub struct Scorekeeper(Vec<(Slot, i64)>);

impl Observer<Rules> for Scorekeeper {
    fn saw(
        &mut self,
        rules: &Rules,
        State { board, counts, .. }: &State,
        GameEvent(news): GameEvent,
    ) {
        let mut add = |tally, measure, side: Option<Side>, count: i32| {
            let slot = Slot::new(tally, board.turn, measure);
            self.0.push((side.map_or(slot, |side| slot.of_side(side as u8)), count.into()));
        };
        match news {
            News::Progressed(side, source, progress) => {
                add(PROGRESS, source as u8, Some(side), progress)
            }
            News::Answered(side, _, Answer::Act(action)) => {
                add(ACTIONS, action.number(), Some(side), 1)
            }
            News::TurnEnds => {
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
