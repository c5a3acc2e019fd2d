//! Wars and Uprisings, from their outbreak to their end.

use brink_kernel::{Member, Observer};

use crate::conflict::{Band, Conflict, Faction, Front, WEAK};
use crate::pack::{Area, Card};
use crate::{Engine, GameEvent, Moves, Pole, Question, Roll, Rules, Side, Task};

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Starts the war of a card that has been performed, if it has one.
    pub(super) fn launch(&mut self, card: Card) {
        let Some(war) = &self.rules.deck.card(card).war else { return };
        self.open(Conflict::new(Front::War(card), war.start));
        self.state.counts.wars += 1;
        for by in war.factions[0].filter(|nation| self.rules.map.power(nation).is_some()) {
            war.factions[1].iter().for_each(|on| self.declare_war(Some(card), by, on));
        }
    }

    pub(super) fn start_uprising(&mut self, nation: Area) {
        let board = &self.state.board;
        if board.is_calm(self.rules, nation) && board.has_uprising_marker(self.rules) {
            self.open(Conflict::new(Front::Uprising(nation), WEAK));
        }
    }

    fn open(&mut self, conflict: Conflict) {
        self.state.board.conflicts.push(conflict);
        self.tell(GameEvent::BrokeOut(conflict.front));
    }

    /// Takes a conflict off the board, and puts its cubes back in the Cube Reserves.
    pub(super) fn close(&mut self, front: Front) {
        let board = &mut self.state.board;
        let Some(at) = board.conflicts.iter().position(|of| of.front == front) else { return };
        let conflict = board.conflicts.remove(at);
        Side::ALL.into_iter().for_each(|side| board.cubes[side] += conflict.mr_of(side));
        if let Front::War(card) = front {
            let is_general = self.rules.readings.interventions_end;
            board.diplomacy.make_peace(card, self.rules.deck.war(card).factions, is_general);
        }
    }

    fn conflict(&mut self, front: Front) -> &mut Conflict {
        let mut conflicts = self.state.board.conflicts.iter_mut();
        conflicts.find(|conflict| conflict.front == front).expect("only an open front is offered")
    }

    pub(super) fn commit(&mut self, side: Side, front: Front, faction: Faction) {
        self.conflict(front).mr[faction as usize][side] += 1;
    }

    pub(super) fn support(&mut self, side: Side, left: u8, front: Front, faction: Faction) {
        self.state.board.cubes[side] -= 1;
        self.commit(side, front, faction);
        self.ask(side, Question::Support(left - 1, Some((front, faction))));
    }

    pub(super) fn withdraw(&mut self, side: Side, front: Front, faction: Faction) {
        self.conflict(front).mr[faction as usize][side] -= 1;
        self.state.board.cubes[side] += 1;
    }

    /// Applies the die for a conflict. `side` rolled it, and picks the path of any marker that moves toward Anarchy.
    pub(super) fn fight(&mut self, side: Side, front: Front, face: u8) {
        let (rules, before) = (self.rules, *self.conflict(front));
        let modifier = before.modifier(rules, &self.state.board);
        let is_pulled = before.is_pulled(rules, &self.state.board);
        let band = rules.dice.fight(i32::from(face) + modifier, is_pulled);
        self.tell(GameEvent::Rolled(side, Roll::Fight(front), face, modifier));
        let position = i32::from(before.position) + 1 - band as i32;
        if !(0..front.track(rules).len() as i32).contains(&position) {
            return self.win(side, before, if position < 0 { Faction::A } else { Faction::B });
        }
        let is_stalemate = band == Band::Middle && matches!(front, Front::War(_));
        *self.conflict(front) =
            Conflict { position: position as u8, is_stalemate, is_fought: true, ..before };
        self.tell(GameEvent::Fought(front, band));
        let drifts = band != Band::Middle || rules.readings.idle_uprisings_drift;
        let Moves { weak_uprising, strong_uprising, .. } = rules.moves;
        let boxes = if position == i32::from(WEAK) { weak_uprising } else { strong_uprising };
        match front {
            Front::War(card) if is_stalemate => self.drift(side, card, Area::default()),
            Front::Uprising(nation) if drifts => self.shift(side, nation, Pole::Anarchy, boxes),
            _ => {}
        }
    }

    /// After a Stalemate, moves each nation of the war toward Anarchy, in index order starting at `from`.
    pub(super) fn drift(&mut self, side: Side, card: Card, from: Area) {
        let mut nations = self.rules.deck.war(card).nations().iter();
        let Some(nation) = nations.find(|&nation| nation >= from) else { return };
        self.then([Task::Drift(side, card, Area::from_index(nation.index() + 1))]);
        self.shift(side, nation, Pole::Anarchy, self.rules.moves.stalemate);
    }

    /// Ends a conflict that `faction` has won. The winning side, not the roller, makes any choices in the reward.
    fn win(&mut self, roller: Side, conflict: Conflict, faction: Faction) {
        let rules = self.rules;
        let winner = conflict.winner(rules, &self.state.board, faction);
        self.close(conflict.front);
        self.tell(GameEvent::Won(conflict.front, faction));
        match conflict.front {
            Front::Uprising(_) if faction == Faction::B => {}
            Front::Uprising(nation) => {
                let pole = winner.map_or(Pole::Anarchy, Pole::Of);
                self.clear_claims(nation);
                self.shift(winner.unwrap_or(roller), nation, pole, rules.moves.rebel_victory);
            }
            Front::War(card) => {
                let side = winner.unwrap_or(rules.deck.card(card).side);
                let reward = rules.deck.war(card).wins[faction as usize];
                self.then([Task::Effects(side, reward), Task::File(card)]);
            }
        }
    }
}
