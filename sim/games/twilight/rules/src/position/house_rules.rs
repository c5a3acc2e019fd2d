//! House rules in a position: their permanent effects, the counters and the dice decks.

use brink_input::{Diagnostic, Node};

use crate::card::Card;
use crate::decision::Die;
use crate::rules::{MULLIGAN, Rules, by_side, find_counter, read_faces};
use crate::side::Side;
use crate::state::State;
use crate::vocabulary::{Address, InForce, InForceSet, Roles, Step};

impl Rules {
    /// The `(rule, side)` pairs of the house rules that have effects, in the order in which they are carried out.
    pub(crate) fn house_rules_in_order(&self) -> impl Iterator<Item = (Card, Side)> {
        let rules = self.deck.house_rules().filter(|rule| self.card(rule).has_event()).iter();
        let by_side = rules.flat_map(|rule| [(rule, Side::Ussr), (rule, Side::Us)]);
        by_side.filter(|&(rule, side)| self.deck.house_rules[side].contains(rule))
    }

    /// Gives a position what the house rules would have left for good: their lasting effects, their bars and their
    /// changes of the map. A rule that does more than that is refused, unless the position sets `after_start_effects`.
    pub(super) fn begin_house_rules(
        &self,
        fields: &Node,
        state: &mut State,
    ) -> Result<(), Diagnostic> {
        let allows_for_them = fields.flag_or("after_start_effects", false)?;
        for (rule, side) in self.house_rules_in_order() {
            state.occurred.insert(rule);
            let is_whole =
                self.card(rule).event.is_none_or(|at| self.apply_permanent_steps(at, side, state));
            if !is_whole && !allows_for_them && self.card(rule).id != MULLIGAN {
                let name = &self.card(rule).name;
                return Err(fields
                    .error(format!("“{name}” acts when a game begins, and this position comes later"))
                    .with_help(
                        "play from the beginning with `new_game = true`; or write what the rule has left \
                         (`vp`, `counters`, `in_play`) in the position, and add `after_start_effects = true`",
                    ));
            }
        }
        Ok(())
    }

    /// Carries out those effects from `at` on that last for good, and says whether that was all of them.
    fn apply_permanent_steps(&self, mut at: Address, actor: Side, state: &mut State) -> bool {
        let mut is_whole = true;
        loop {
            let mut next = at.next();
            match *self.step(at) {
                Step::End => return is_whole,
                Step::Jump(to) => next = to,
                Step::JumpUnless(ref condition, to) => {
                    if !condition.holds((self, state, Roles::both(actor))) {
                        next = to
                    }
                }
                Step::As(who, effects) => {
                    is_whole &= self.apply_permanent_steps(effects, who.side(actor), state)
                }
                Step::Lasting(slot) => {
                    let (one, last_turn) =
                        (InForce::new(slot, actor), self.lasting.all[slot].last_turn);
                    if !self.permanent_effects().contains(one) {
                        is_whole = false;
                    } else if last_turn.is_none_or(|last| last >= state.turn()) {
                        state.begin_lasting(self, one);
                    }
                }
                Step::SetCountry { area, stability, battleground, link } => {
                    state.board.alter(area, stability, battleground, link)
                }
                Step::Bar(cards) => state.barred |= cards,
                _ => is_whole = false,
            }
            at = next;
        }
    }

    /// The house rules' permanent lasting effects, which a position has in force without listing them.
    pub fn permanent_effects(&self) -> InForceSet {
        let effects = self.lasting_effects().filter(|&(one, lasting)| {
            self.deck.house_rules().contains(lasting.card) && self.is_for_ever(one)
        });
        effects.map(|(one, _)| one).collect()
    }

    /// Reads a position's `counters` and `dice_decks`.
    pub(super) fn read_counts(&self, fields: &Node, state: &mut State) -> Result<(), Diagnostic> {
        let counters =
            fields.optional("counters", |all| all.distinct(|name| self.read_counter(name)))?;
        for (counter, counts) in counters.unwrap_or_default() {
            let range = self.counters[counter].min..=self.counters[counter].max;
            for (side, count) in by_side(&counts)? {
                state.counters[counter][side] = count.number(range.clone())? as i8;
            }
        }
        for (side, decks) in fields.optional("dice_decks", by_side)?.unwrap_or_default() {
            if self.dice_decks() == 0 {
                return Err(decks
                    .error("these rules have no dice decks")
                    .with_help("set `dice.decks`"));
            }
            for (die, left) in decks.distinct(Die::read)? {
                let set = state.set_dice_deck(self, side, die, &read_faces(&left)?);
                set.ok_or_else(|| left.error("the deck does not have all of these cards"))?;
            }
        }
        Ok(())
    }

    /// The index of the counter that `name` names.
    pub fn read_counter(&self, name: &Node) -> Result<usize, Diagnostic> {
        find_counter(&self.counters, name)
    }
}
