//! Technology: research, setbacks and rewards.

use brink_kernel::{Member, Observer};
use brink_superpowers::Side;

use crate::pack::{Ability, Context, Tech, Weapon};
use crate::{Engine, Field, GameEvent, Origin, ProgressSource, Question, Roll, Rules};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn pay_for_research(&mut self, side: Side) {
        let (rules, board) = (self.rules, &mut self.state.board);
        let has_extra = board.has(rules, side, Ability::Transistor)
            || board.has(rules, side, Ability::Supercomputer) && {
                board.computing[side] ^= true;
                !board.computing[side]
            };
        self.offer_research(side, Field::Any, Origin::Own, 1 + u8::from(has_extra));
    }

    pub(super) fn offer_research(&mut self, side: Side, field: Field, origin: Origin, cubes: u8) {
        self.ask(side, Question::Research(field, origin, cubes));
    }

    pub(super) fn research(&mut self, side: Side, tech: Tech) {
        let info = self.rules.chart.tech(tech);
        let cubes = &mut self.state.board.cubes[side][tech.index()];
        *cubes += 1;
        match (*cubes == info.cost, info.setback) {
            (false, _) => {}
            (true, 0) => self.finish_research(side, tech, false),
            (true, _) => self.roll(side, Roll::Setback(tech), 1),
        }
    }

    pub(super) fn finish_research(&mut self, side: Side, tech: Tech, is_setback: bool) {
        let (rules, board) = (self.rules, &mut self.state.board);
        let info = rules.chart.tech(tech);
        if is_setback {
            board.cubes[side][tech.index()] -= 1;
            return self.tell(GameEvent::Setback);
        }
        board.cubes[side][tech.index()] = info.money;
        board.techs[side].insert(tech);
        let meets_plan = side == Side::Ussr
            && board.plan == Some(info.row)
            && !rules.chart.lapsing.contains(tech);
        let can_intercept = info.row == rules.chart.land_air
            && board.weapons[Side::Us][Weapon::Bomber as usize] > 1;
        board.theft_box += u8::from(side == Side::Us);
        if side == Side::Us && i32::from(board.theft_box) >= rules.research.theft_box {
            board.theft_box = 0;
            self.roll(Side::Ussr, Roll::TechTheft, 1);
        } else if side == Side::Ussr && can_intercept {
            self.roll(side, Roll::Interceptor, 1);
        }
        self.tell(GameEvent::Researched(side, tech));
        if meets_plan {
            self.state.board.plan = None;
            self.gain(side, rules.research.plan_progress, ProgressSource::Plan);
        }
        self.reward(side, tech);
    }

    pub(super) fn fund(&mut self, side: Side, tech: Tech) {
        self.state.board.cubes[side][tech.index()] -= 1;
        self.reward(side, tech);
    }

    /// Carries out a technology's effects, unless it still needs money, or is `first_only` and already claimed.
    fn reward(&mut self, side: Side, tech: Tech) {
        let (info, board) = (self.rules.chart.tech(tech), &mut self.state.board);
        let is_too_late = info.is_first_only && board.claimed.contains(tech);
        if board.cubes[side][tech.index()] == 0 && !is_too_late {
            board.claimed.insert(tech);
            self.carry_out(Context::of(side), info.effects);
        }
    }
}
