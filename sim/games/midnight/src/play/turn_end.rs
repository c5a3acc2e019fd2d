//! The 18 steps at the end of a turn.

use brink_kernel::{Member, Observer};
use brink_superpowers::{BySide, Side};

use crate::pack::{Ability, Context, Entry, Item, Piece, Track};
use crate::{
    Ending, Engine, Field, GameEvent, Origin, ProgressSource, Question, Roll, Rules, State, Task,
    Throw,
};

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Runs one step and schedules the next. The turn advances only after step 2's victory check, so a game's last turn
    /// is the one just played.
    pub(super) fn end_turn(&mut self, step: u8) -> Option<Ending> {
        self.then([if step < 16 { Task::TurnEnd(step + 1) } else { Task::BeginTurn }]);
        self.take_step(step)
    }

    pub(crate) fn take_step(&mut self, step: u8) -> Option<Ending> {
        let (rules, board) = (self.rules, &mut self.state.board);
        match step {
            1 => self.tell(GameEvent::TurnEnds),
            2 => return self.even_up(),
            3 => self.roll(Side::Ussr, Roll::Plan, 1),
            4 => self.roll(Side::Ussr, Roll::TradeItem, 1),
            5 => self.roll(Side::Ussr, Roll::TechTheft, 1),
            6 if board.turn % 2 == 1 || board.leader == rules.mats.stalin => {}
            6 if board.leader_rolls_off > 0 => board.leader_rolls_off -= 1,
            6 => self.roll(Side::Ussr, Roll::Leader(0), 1),
            7 => {
                let is_objective = |at| rules.map.country(at).objective == Some(Side::Ussr);
                let cubes = i32::from(rules.mats.leader(board.leader).reform)
                    + i32::from(board.lead(Side::Ussr) > 0)
                    + board.held[Side::Us].filter(is_objective).len() as i32;
                self.shift(Track::ReformCubes, Side::Ussr, cubes, ProgressSource::Reforms);
            }
            8 => self.then([Task::Ask(Side::Ussr, Question::Repress), Task::Reform, Task::Settle]),
            9 => self.shift(Track::Embargo, Side::Ussr, -1, ProgressSource::Events),
            10 => self.roll(Side::Us, Roll::President, 2),
            11 => self.shift(Track::Debt, Side::Us, 1, ProgressSource::Debt),
            12 => {
                for country in board.spied[Side::Us] | board.spied[Side::Ussr] {
                    self.alter(country, |place| place.ready = place.spies);
                }
            }
            13 => self.count_first_strikes(),
            14 => self.then([Task::Lapse(Side::Ussr), Task::Lapse(Side::Us)]),
            15 => board.rerolls = board.reroll_allowance(rules),
            _ => {
                self.then([Task::Settle]);
                for side in Side::BOTH {
                    let cubes = self.state.board.has(rules, side, Ability::Mainframe).into();
                    self.offer_research(side, Field::Any, Origin::Own, cubes);
                }
            }
        }
        None
    }

    /// Step 2: removes markers from both sides equally, checks for victory, and advances the turn if the game goes on.
    fn even_up(&mut self) -> Option<Ending> {
        let (rules, State { board, counts, .. }) = (self.rules, &mut *self.state);
        let spare = board.markers[Side::Us].min(board.markers[Side::Ussr]).saturating_sub(1);
        board.markers = BySide::from_fn(|side| board.markers[side] - spare);
        let lead = board.lead(Side::Us);
        if let Some(leader) = Side::favoured_by(lead) {
            counts.lead_changes += i32::from(counts.leader.replace(leader) == Some(leader.foe()));
        }
        let ending = board.ending(rules);
        board.turn += u8::from(ending.is_none());
        ending
    }

    pub(super) fn offer_item(&mut self, total: i32) {
        let nth = usize::try_from(total - self.rules.trade.first_item).ok();
        if let Some(item) = nth.map(|nth| Item::ALL[nth.min(Item::ALL.len() - 1)])
            && (item != Item::OilIndustry || self.state.board.oil_equipment == 0)
        {
            self.state.board.on_offer[item as usize] = true;
            self.tell(GameEvent::Offered(item));
        }
    }

    pub(super) fn install_leader(&mut self, total: i32) {
        let (mats, board) = (&self.rules.mats, &mut self.state.board);
        let allows_progressive =
            mats.reforms[..board.reforms.into()].iter().any(|of| of.allows_progressive);
        let leader = mats.successor(total, allows_progressive);
        board.has_renounced_force |= mats.leader(leader).is_progressive;
        if std::mem::replace(&mut board.leader, leader) == mats.stalin {
            self.enter(Entry::StalinDead);
        }
        self.tell(GameEvent::NewLeader);
        for country in self.state.board.occupied.filter(|_| mats.leader(leader).is_progressive) {
            if self.state.board.place(country).is_soviet() {
                self.adjust(country, Piece::Occupation, Side::Ussr, -1);
            }
        }
    }

    pub(super) fn reform(&mut self) {
        let (rules, board) = (self.rules, &mut self.state.board);
        if !board.is_reform_due(rules) {
            return;
        }
        let effects = rules.mats.reforms[usize::from(board.reforms)].effects;
        (board.reforms, board.reform_cubes) = (board.reforms + 1, 0);
        if board.reforms == 1 {
            self.enter(Entry::Reforms);
        }
        self.tell(GameEvent::Reformed);
        self.carry_out(Context::of(Side::Ussr), effects);
    }

    /// Gives the new president a bonus for each die, and checks for assassination. Unused old bonuses are lost.
    pub(super) fn elect(&mut self, throw: Throw) {
        let president = &self.rules.mats.president;
        self.state.board.bonuses = Default::default();
        for bonus in throw.totals().map(|total| president.result(total)) {
            self.state.board.bonuses[bonus.index()] += 1;
            self.tell(GameEvent::Granted(bonus));
        }
        self.ask(Side::Us, Question::Inaugural);
        let (most, effects) = president.assassination;
        if i32::from(throw.faces[0] + throw.faces[1]) <= most {
            self.tell(GameEvent::Assassinated);
            self.then([Task::Effects(Context::of(Side::Us), effects), Task::Settle]);
        }
    }

    pub(super) fn lapse(&mut self, side: Side) {
        let (chart, board) = (&self.rules.chart, &mut self.state.board);
        let Some(tech) = (board.techs[side] & chart.lapsing).first() else { return };
        board.techs[side].remove(tech);
        board.cubes[side][tech.index()] = 0;
        self.then([Task::Effects(Context::of(side), chart.tech(tech).lapse), Task::Lapse(side)]);
    }
}
