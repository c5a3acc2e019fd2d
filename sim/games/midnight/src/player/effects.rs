//! The value of a script's effects. Each is judged on the current board, ignoring what the effects before it change.

use brink_superpowers::Side;

use super::{Evaluator, MONEY};
use crate::choice::{AggressionRight, Terms};
use crate::pack::{Context, Effect, Script};
use crate::place::Place;
use crate::throw::Roll;

impl Evaluator<'_> {
    pub(super) fn script(&self, context: Context, script: Script) -> i32 {
        (script.first..script.end).map(|at| self.effect(context, at)).sum()
    }

    fn effect(&self, context: Context, at: u16) -> i32 {
        let (Evaluator { rules, board, .. }, side) = (*self, context.side);
        let own = self.sign(side);
        match *rules.scripts.at(at) {
            Effect::Adjust(site, piece, who, count) => {
                self.adjustment(site.country(context), piece, who.side(context.side), count.into())
            }
            Effect::Govern(site, regime)
                if rules.scenario.abroad.contains(site.country(context)) =>
            {
                let country = site.country(context);
                self.change(
                    country,
                    Place { government: regime.government(context), ..*board.place(country) },
                )
            }
            Effect::Shift(track, who, by, _) => self.shift(track, who.side(context.side), by),
            Effect::Research(_, cubes) => own * i32::from(cubes) * MONEY * 2 / 3,
            Effect::Unlock(_, count) => own * i32::from(count) * MONEY * 2 / 3,
            Effect::Retire(_, count) => own * i32::from(count) * MONEY,
            Effect::AddCard { card, count, .. } => rules
                .deck
                .card(card)
                .colour
                .map_or(0, |owner| self.sign(owner) * i32::from(count) * MONEY),
            Effect::Money { .. } => own * MONEY,
            Effect::Mission(site, mission) => {
                let target = site.country(context);
                let is_possible = rules.scenario.area.contains(target)
                    && board.can_attempt(rules, side, mission, target);
                if is_possible { self.mission(side, mission, target, true) } else { 0 }
            }
            Effect::SpyAgain => own * MONEY / 4,
            Effect::Aggression { grade, is_free } => {
                let terms = if is_free { Terms::Free } else { Terms::OnCredit };
                own * (own * self.best_attack(side, AggressionRight { grade, terms })).max(0)
            }
            Effect::Pick { count, may_stop, then, .. } => {
                let worths = board
                    .pickable(rules, context, at)
                    .iter()
                    .map(|country| self.script(context.at(country), then));
                let Some(count) = count else { return worths.sum() };
                let best = worths.map(|worth| own * worth).max().unwrap_or(0);
                own * i32::from(count) * if may_stop { best.max(0) } else { best }
            }
            Effect::Roll(ref table) => {
                let modifier = board.modifier(rules, side, Roll::Event(context, at));
                let results = [1, 2, 3, 4, 5, 6].map(|face| table.result(face + modifier));
                results
                    .chunk_by(|one, other| one == other)
                    .map(|band| band.len() as i32 * self.script(context, band[0]))
                    .sum::<i32>()
                    / 6
            }
            Effect::Choose(ref options) => {
                own * options
                    .iter()
                    .map(|&option| own * self.script(context, option))
                    .max()
                    .unwrap_or(0)
            }
            Effect::If(ref condition, then, otherwise) => self.script(
                context,
                if condition.holds((rules, board, context)) { then } else { otherwise },
            ),
            Effect::As(who, then) => {
                self.script(Context { side: who.side(context.side), ..context }, then)
            }
            Effect::EachSide(_, then) => {
                Side::BOTH.map(|side| self.script(Context { side, ..context }, then)).iter().sum()
            }
            Effect::Govern(..) | Effect::NewLeader(_) | Effect::Flag(..) | Effect::Cycle(_) => 0,
        }
    }
}
