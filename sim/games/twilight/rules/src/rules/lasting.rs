//! Reading lasting effects.

use brink_input::effects::Grammar;
use brink_input::{Diagnostic, Node, fold_name};

use super::effects::{Compiler, EffectSource};
use super::map::with_scores;
use super::terms::COUNTRIES_KEYS;
use crate::card::MAX_PRINTED_OPS;
use crate::side::BySide;
use crate::state::PEACE;
use crate::vocabulary::{Actions, Effect, Lasting, MAX_LASTING, Subjects, Until, Who};

pub(super) const LASTING_EFFECTS: Grammar = Grammar {
    kind: "lasting effect",
    words: &[],
    keys: &[
        "ops",
        "bonus_ops",
        "coup_roll",
        "realignment_roll",
        "ban",
        "exempt",
        "coups_spare_defcon",
        "battleground",
        "lose_battleground",
        "crisis",
        "trap",
        "rounds",
        "open_hand",
        "scoring_only",
        "goes_first",
        "ignores_defcon",
        "defcon_floor",
        "void",
        "rescore",
        "trigger",
    ],
    phrases: &[],
};

impl Compiler<'_> {
    /// Reads a lasting effect, and gives its slot.
    pub(super) fn lasting(&mut self, node: &Node) -> Result<usize, Diagnostic> {
        const SPAN: [&str; 4] = ["side", "until", "through_turn", "for_rounds"];
        let fields = node.fields(&[LASTING_EFFECTS.keys, &SPAN].concat())?;
        let on = match fields.get("side") {
            Some(side) if side.as_str().is_some_and(|side| fold_name(side) == "both") => None,
            Some(side) => Some(Who::read(side)?),
            None => Some(Who::Actor),
        };
        let until = fields.optional("until", Node::decode)?.unwrap_or(Until::GameEnd);
        let rest = SPAN.iter().fold(node.clone(), |rest, key| rest.without(key));
        let (kind, value) = LASTING_EFFECTS.read(&rest)?;
        let last_turn = fields.optional("through_turn", |turn| turn.number(1..=99))?;
        let sides = if on.is_none() { 2 } else { 1 };
        let timer = fields.optional("for_rounds", |rounds| self.timer(rounds, sides))?;

        // A lasting effect outlives any trigger that starts it, so it may not use that trigger's amount, roll or place.
        let (source, option) = (self.source, self.option.clone());
        (self.source, self.option) = (EffectSource::Other, Some(Lasting::TRIGGERED.to_owned()));
        let (effect, trigger, subjects) = if kind == "trigger" {
            let (trigger, subjects, effects) = self.trigger(value)?;
            (Effect::Trigger(effects), Some(trigger), subjects)
        } else {
            (self.lasting_effect(kind, value)?, None, Subjects::Any)
        };
        (self.source, self.option) = (source, option.clone());
        if until == Until::Used
            && !matches!(
                effect,
                Effect::Trigger(_) | Effect::LoseBattleground(_) | Effect::ScoringOnly
            )
        {
            return Err(fields
                .need("until")?
                .error("only `trigger`, `lose_battleground` and `scoring_only` are ever used up"));
        }
        let card = self.card;
        self.add(
            node,
            Lasting { card, effect, until, last_turn, timer, on, trigger, subjects, option },
        )
    }

    /// Adds the lasting effect that Missile Envy or Aldrich Ames puts on the foe, and gives its slot.
    pub(super) fn add_duty(
        &mut self,
        node: &Node,
        effect: Effect,
        until: Until,
    ) -> Result<usize, Diagnostic> {
        let (on, option) = (Some(Who::Foe), self.option.clone());
        self.add(
            node,
            Lasting {
                card: self.card,
                effect,
                until,
                last_turn: None,
                timer: None,
                on,
                trigger: None,
                subjects: Subjects::Any,
                option,
            },
        )
    }

    fn add(&mut self, node: &Node, lasting: Lasting) -> Result<usize, Diagnostic> {
        if self.program.lasting.all.len() == MAX_LASTING {
            return Err(
                node.error(format!("the engine holds at most {MAX_LASTING} lasting effects"))
            );
        }
        Ok(self.program.lasting.add(lasting))
    }

    fn lasting_effect(&mut self, kind: &str, node: &Node) -> Result<Effect, Diagnostic> {
        let map = self.map;
        Ok(match kind {
            "ops" if node.is_table() => limited_ops(node)?,
            "ops" => Effect::Ops(node.number(-9..=9)?),
            "bonus_ops" => Effect::BonusOps(self.area_modifier(node, 1..=4)?),
            "coup_roll" => Effect::CoupRoll(self.area_modifier(node, -9..=9)?),
            "realignment_roll" => Effect::RealignmentRoll(self.area_modifier(node, -9..=9)?),
            "ban" => {
                let fields = node.fields(&[&COUNTRIES_KEYS[..], &["on"]].concat())?;
                Effect::Ban(Actions::read(fields.need("on")?)?, self.countries(fields)?)
            }
            "exempt" => {
                let fields = node.fields(&["from", "in"])?;
                Effect::Exempt(
                    self.deck.read_set(fields.need("from")?)?,
                    map.read_area(fields.need("in")?)?,
                )
            }
            "coups_spare_defcon" => Effect::CoupsSpareDefcon(map.read_area(node)?),
            "battleground" => Effect::Battleground(map.read_area(node)?),
            "lose_battleground" => Effect::LoseBattleground(map.read_area(node)?),
            "crisis" => {
                let fields = node.fields(&["cost", "us", "ussr"])?;
                let countries = BySide::new(
                    map.read_area(fields.need("us")?)?,
                    map.read_area(fields.need("ussr")?)?,
                );
                Effect::Crisis(fields.need_number("cost", 1..=20)?, countries)
            }
            "trap" => {
                let fields = node.fields(&["ops", "escape"])?;
                Effect::Trap(
                    fields.need_number("ops", 1..=9)?,
                    fields.need_number("escape", 0..=100)?,
                )
            }
            "rounds" => Effect::Rounds(node.number(1..=20)?),
            "defcon_floor" => Effect::DefconFloor(node.number(2..=PEACE)?),
            "void" => Effect::Void(self.deck.read_set(node)?),
            "rescore" => {
                let fields = node.fields(&["region", "presence", "domination", "control"])?;
                let index = map.read_region(fields.need("region")?)?;
                Effect::Rescore(index, Box::new(with_scores(map.regions[index].clone(), fields)?))
            }
            _ if !node.boolean()? => {
                return Err(node.error("this effect would do nothing").with_help("leave it out"));
            }
            "scoring_only" => Effect::ScoringOnly,
            "goes_first" => Effect::GoesFirst,
            "ignores_defcon" => Effect::IgnoresDefcon,
            _ => Effect::OpenHand,
        })
    }
}

/// Reads `{ amount, floor }` or `{ amount, ceiling }`.
fn limited_ops(node: &Node) -> Result<Effect, Diagnostic> {
    let fields = node.fields(&["amount", "floor", "ceiling"])?;
    let amount = fields.need_number("amount", -9..=9)?;
    let (key, other) = if amount < 0 { ("floor", "ceiling") } else { ("ceiling", "floor") };
    if let Some(stray) = fields.get(other) {
        let message = format!("a change of {amount:+} ops never meets a {other}");
        return Err(stray.error(message).with_help(format!("give it a `{key}`")));
    }
    Ok(match fields.optional(key, |limit| limit.number(0..=MAX_PRINTED_OPS as i32))? {
        Some(limit) => Effect::LimitedOps { amount, limit },
        None => Effect::Ops(amount),
    })
}
