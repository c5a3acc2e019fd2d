//! Collects the tallies that `data/game.toml` declares.

use brink_kernel::{Counter, Member, Observer, Slot};

use crate::uses::Use;
use crate::{GameEvent, Rules, Side, State, VpSource};

const TURNS: u8 = 0;
const CARDS: u8 = 1;
const VP: u8 = 2;
const USES: u8 = 3;

/// Counts the VP by turn and by source, what comes of each card, and each kind of action.
#[derive(Default)]
pub struct Scorekeeper(Vec<(Slot, i64)>);

impl Scorekeeper {
    fn add(&mut self, slot: Slot, side: Side, count: i32) {
        self.0.push((slot.of_side(side as u8), count.into()));
    }
}

impl Observer<Rules> for Scorekeeper {
    fn saw(&mut self, rules: &Rules, State { board, .. }: &State, event: GameEvent) {
        match event {
            GameEvent::Fate(card, fate) => {
                let era = u8::from(board.turn >= rules.reality_turn)
                    + u8::from(board.turn >= rules.despair_turn);
                let slot = Slot::new(CARDS, era, fate as u8).of_item(card.index() as u16);
                self.add(slot, rules.deck.card(card).side, 1);
            }
            GameEvent::Answered(side, question, answer)
                if let Some(kind) = Use::of(rules, board, side, question, answer) =>
            {
                self.add(Slot::new(USES, 0, kind as u8), side, 1)
            }
            GameEvent::Upgraded(power) if let Some(side) = board.owner(rules, power) => {
                self.add(Slot::new(USES, 0, Use::Upgrade as u8), side, 1)
            }
            GameEvent::Scored(side, source, vp) => {
                self.add(Slot::new(VP, board.turn, source as u8), side, vp)
            }
            GameEvent::TurnEnds => {
                self.0.push((Slot::new(TURNS, board.turn, 0), 1));
                for side in Side::ALL {
                    let [vp, prestige, mr] =
                        [board.vp, board.prestige, board.mr].map(|track| i32::from(track[side]));
                    for (measure, count) in (1..).zip([vp, vp * vp, prestige, mr]) {
                        self.add(Slot::new(TURNS, board.turn, measure), side, count);
                    }
                }
            }
            GameEvent::GameEnds => {
                for side in Side::ALL {
                    let [control, influence, anarchy] = board.political_vp(rules, side);
                    let counts = [control, influence, anarchy, board.unbanked_vp(rules, side)];
                    let sources = (VpSource::Control as u8..).zip(counts);
                    for (source, vp) in sources.filter(|&(_, vp)| vp > 0) {
                        self.add(Slot::new(VP, board.turn, source), side, vp);
                    }
                }
            }
            _ => {}
        }
    }
}

impl Counter<Rules> for Scorekeeper {
    fn items(rules: &Rules) -> Vec<String> {
        rules.deck.cards().iter().map(|card| card.id.clone()).collect()
    }

    fn into_counts(self) -> Vec<(Slot, i64)> {
        self.0
    }
}
