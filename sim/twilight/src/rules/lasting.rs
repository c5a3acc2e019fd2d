//! Reading lasting effects.

use brink_input::{Diagnostic, Node};

use super::effects::Compiler;
use super::fields::{Fields, number};
use super::terms::{COUNTRIES_KEYS, keyword};
use crate::side::BySide;
use crate::state::PEACE;
use crate::vocabulary::{Actions, Effect, Lasting, MAX_LASTING, Trigger, Until, Who};

const KINDS: [&str; 14] = [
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
    "trigger",
];

impl Compiler<'_> {
    /// Reads a lasting effect, and gives its slot.
    pub(super) fn lasting(&mut self, node: &Node) -> Result<usize, Diagnostic> {
        let fields = Fields::new(node, &[&KINDS[..], &["side", "until"]].concat())?;
        let on = match fields.get("side") {
            Some(side) if side.as_str() == Some("both") => None,
            Some(side) => Some(Who::read(side)?),
            None => Some(Who::Actor),
        };
        let until = fields.optional("until", Node::decode)?.unwrap_or(Until::GameEnd);
        let rest = node.without("side").without("until");
        let (kind, value) = keyword(&rest, "lasting effect", &[], &KINDS)?;
        let effect = self.lasting_effect(kind, value)?;
        let trigger = if kind == "trigger" { Some(self.trigger(value.need("on")?)?) } else { None };
        self.add_lasting(node, effect, on, until, trigger)
    }

    pub(super) fn add_lasting(
        &mut self,
        node: &Node,
        effect: Effect,
        on: Option<Who>,
        until: Until,
        trigger: Option<Trigger>,
    ) -> Result<usize, Diagnostic> {
        if self.program.lasting.all.len() == MAX_LASTING {
            return Err(
                node.error(format!("the engine holds at most {MAX_LASTING} lasting effects"))
            );
        }
        let option = self.option.clone();
        Ok(self.program.lasting.add(Lasting {
            card: self.card,
            effect,
            until,
            on,
            trigger,
            option,
        }))
    }

    fn lasting_effect(&mut self, kind: &str, node: &Node) -> Result<Effect, Diagnostic> {
        let map = self.map;
        Ok(match kind {
            "ops" => Effect::Ops(number(node, -9..=9)?),
            "bonus_ops" => Effect::BonusOps(self.local(node, 1..=4)?),
            "coup_roll" => Effect::CoupRoll(self.local(node, -9..=9)?),
            "realignment_roll" => Effect::RealignmentRoll(self.local(node, -9..=9)?),
            "ban" => {
                let fields = Fields::new(node, &[&COUNTRIES_KEYS[..], &["on"]].concat())?;
                Effect::Ban(Actions::read(fields.need("on")?)?, self.countries(fields)?)
            }
            "exempt" => {
                let fields = Fields::new(node, &["from", "in"])?;
                Effect::Exempt(
                    self.deck.read_set(fields.need("from")?)?,
                    map.read_area(fields.need("in")?)?,
                )
            }
            "coups_spare_defcon" => Effect::CoupsSpareDefcon(map.read_area(node)?),
            "battleground" => Effect::Battleground(map.read_area(node)?),
            "lose_battleground" => Effect::LoseBattleground(map.read_area(node)?),
            "crisis" => {
                let fields = Fields::new(node, &["cost", "us", "ussr"])?;
                let countries = BySide::new(
                    map.read_area(fields.need("us")?)?,
                    map.read_area(fields.need("ussr")?)?,
                );
                Effect::Crisis(fields.number("cost", 1..=20)?, countries)
            }
            "trap" => {
                let fields = Fields::new(node, &["ops", "escape"])?;
                Effect::Trap(fields.number("ops", 1..=9)?, fields.number("escape", 0..=100)?)
            }
            "rounds" => Effect::Rounds(number(node, 1..=20)?),
            "open_hand" if node.boolean()? => Effect::OpenHand,
            "open_hand" => {
                return Err(node.error("this effect would do nothing").with_help("leave it out"));
            }
            _ => Effect::Trigger(self.aside(Fields::new(node, &["on", "do"])?.need("do")?)?),
        })
    }

    fn trigger(&self, node: &Node) -> Result<Trigger, Diagnostic> {
        Ok(
            match keyword(
                node,
                "trigger",
                &["action-round", "war-card", "coup"],
                &["event", "defcon"],
            )? {
                ("action-round", _) => Trigger::ActionRound,
                ("war-card", _) => Trigger::WarCard,
                ("coup", _) => Trigger::Coup,
                ("event", card) => Trigger::Event(self.deck.read(card)?),
                (_, level) => Trigger::Defcon(number(level, 2..=PEACE)? as u8),
            },
        )
    }
}
