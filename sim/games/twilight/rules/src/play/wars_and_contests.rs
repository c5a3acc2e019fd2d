//! The events that are settled by dice: wars and contests.

use brink_kernel::Observer;

use super::Engine;
use crate::decision::{Decision, Roll};
use crate::game_event::{GameEvent, ModifiedRoll, VpSource};
use crate::map::Country;
use crate::rules::Rules;
use crate::side::{BySide, Side};
use crate::stack::Frame;
use crate::state::State;
use crate::vocabulary::{Address, Roles};

impl State {
    /// The roles in the event under way, with `actor` carrying it out.
    fn roles_of(&self, actor: Side) -> Roles {
        let player = self.stack.frames().iter().rev().find_map(|frame| match frame {
            Frame::Script(_, roles) => Some(roles.player),
            _ => None,
        });
        Roles { actor, player: player.unwrap_or(actor) }
    }

    /// The lowest die with which `side` wins the war at `war` in `target`.
    pub fn war_needs(&self, rules: &Rules, side: Side, war: Address, target: Country) -> i32 {
        let war = rules.war(war);
        let resists = war.target_resists && self.board.control(side.foe()).contains(target);
        war.wins_on
            + self.support(rules, side.foe(), target)
            + i32::from(resists)
            + i32::from(war.hindered_if.holds((rules, self, self.roles_of(side))))
    }

    /// What is added to each side's die in the contest at `contest`, which `actor` started.
    pub fn contest_modifiers(&self, rules: &Rules, actor: Side, contest: Address) -> BySide<i32> {
        let contest = rules.contest(contest);
        let mut modifiers = BySide::from_fn(|side| contest.bonus.value(rules, self, side));
        modifiers[actor] += contest.actor_bonus;
        modifiers
    }
}

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Asks for the war's target, or goes straight to the roll if the war names only one country.
    pub(super) fn declare_war(&mut self, side: Side, war: Address) {
        let Some(target) = self.state.war_targets(self.rules, side, war).first() else { return };
        if self.rules.war(war).targets.area.len() == 1 {
            self.ask_roll(side, Roll::War(war, target));
        } else {
            self.ask(Decision::War(side, war));
        }
    }

    /// The military operations go to the event's actor, win or lose, whoever played the card.
    pub(super) fn war(&mut self, side: Side, address: Address, target: Country, die: u8) {
        let war = self.rules.war(address);
        let modifier = war.wins_on - self.state.war_needs(self.rules, side, address, target);
        let throw = ModifiedRoll { die: i32::from(die), modifier };
        self.tell(GameEvent::War(side, target, throw, war.wins_on));
        self.credit_milops(side, war.milops);
        if throw.total() >= war.wins_on {
            let taken = self.state.board.influence(side.foe(), target);
            self.add_influence(side.foe(), target, -taken);
            self.add_influence(side, target, taken);
            self.gain_vp(side, war.vp, VpSource::Event);
        }
    }

    pub(super) fn contest(&mut self, actor: Side, address: Address, actor_die: u8, foe_die: u8) {
        let dice = BySide::with(actor, actor_die, foe_die);
        let modifiers = self.state.contest_modifiers(self.rules, actor, address);
        let throws = BySide::from_fn(|side| ModifiedRoll {
            die: i32::from(dice[side]),
            modifier: modifiers[side],
        });
        self.tell(GameEvent::Contest(throws));

        let contest = self.rules.contest(address);
        match Side::favoured_by(throws[Side::Us].total() - throws[Side::Ussr].total()) {
            Some(winner) => self.push(Frame::Script(contest.winner, self.state.roles_of(winner))),
            None if contest.replay_ties => self.ask_roll(actor, Roll::Contest(address, None)),
            None => {}
        }
    }
}
