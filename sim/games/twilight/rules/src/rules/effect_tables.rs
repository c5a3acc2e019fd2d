//! Reading the effects whose value is a table of several keys, such as a war.

use brink_input::effects::Language;
use brink_input::{Diagnostic, Node};

use super::effects::Compiler;
use super::map::MAX_STABILITY;
use super::terms::COUNTRIES_KEYS;
use crate::card::CardSet;
use crate::side::Side;
use crate::small_counts::MAX_COUNT;
use crate::vocabulary::{
    Action, Actions, Change, Condition, Contest, Countries, Filter, Grant, Influence, Quantity,
    Step, War, Who,
};

impl Compiler<'_> {
    pub(super) fn space(&self, node: &Node) -> Result<Step, Diagnostic> {
        if !node.is_table() {
            return Ok(Step::Space {
                who: Who::Actor,
                boxes: node.number(1..=20)? as usize,
                pays: true,
            });
        }
        let fields = node.fields(&["side", "boxes", "vp"])?;
        let who = fields.optional("side", Who::read)?.unwrap_or(Who::Actor);
        Ok(Step::Space {
            who,
            boxes: fields.number_or("boxes", 1..=20, 1)? as usize,
            pays: fields.flag_or("vp", true)?,
        })
    }

    pub(super) fn set_country(&self, node: &Node) -> Result<Step, Diagnostic> {
        let fields = node.fields(&["in", "stability", "battleground", "link"])?;
        Ok(Step::SetCountry {
            area: self.map.read_area(fields.need("in")?)?,
            stability: fields
                .optional("stability", |node| node.number(1..=MAX_STABILITY))?
                .map(|stability| stability as u8),
            battleground: fields.optional("battleground", Node::boolean)?,
            link: fields.optional("link", Side::read)?,
        })
    }

    /// Reads a set of cards, and rejects any that is never in a pile: the China Card, a crisis or a house rule.
    pub(super) fn pile_cards(&self, node: &Node) -> Result<CardSet, Diagnostic> {
        let cards = self.deck.read_set(node)?;
        let apart = self.deck.crises[0]
            | self.deck.crises[1]
            | self.deck.house_rules()
            | self.deck.china.into_iter().collect();
        match (cards & apart).first() {
            Some(card) => {
                Err(node.error(format!("{} is never in a pile", self.deck.card(card).name)))
            }
            None => Ok(cards),
        }
    }

    pub(super) fn influence(&mut self, verb: &str, node: &Node) -> Result<Influence, Diagnostic> {
        let amount: &[&str] =
            if matches!(verb, "add" | "remove" | "set") { &["amount"] } else { &[] };
        let fields = node.fields(
            &[&COUNTRIES_KEYS, amount, &["side", "picks", "per_country", "may"]].concat(),
        )?;
        let points = || fields.number_or("amount", 1..=20, 1).map(|points| points as u8);
        let change = match (verb, fields.get("amount").filter(|amount| amount.as_str().is_some())) {
            ("add", _) => Change::Add(points()?),
            ("remove", None) => Change::Remove(points()?),
            ("remove", Some(share)) => [Change::Remove(u8::MAX), Change::RemoveHalf]
                [share.one_of("amount", ["all", "half"])?],
            ("set", _) => Change::Set(fields.need_number("amount", 0..=99)? as u8),
            ("take_control", _) => Change::TakeControl,
            ("match", _) => Change::Match,
            _ => Change::Double,
        };
        let picks = fields.optional("picks", |picks| self.quantity(picks))?;
        if picks.is_none()
            && let Some(stray) = fields.get("per_country").or(fields.get("may"))
        {
            return Err(stray
                .error("this applies only where countries are picked")
                .with_help("add `picks`"));
        }
        let countries = self.countries(fields)?;
        fields.ensure_at(
            "picks",
            !countries.filters.contains(&Filter::JustPicked),
            "new picks start afresh, so they cannot be among the countries `just-picked`",
        )?;
        let usual_side = if verb == "remove" { Who::Foe } else { Who::Actor };
        Ok(Influence {
            change,
            whose: fields.optional("side", Who::read)?.unwrap_or(usual_side),
            countries,
            picks,
            per_country: match fields.get("per_country").and_then(Node::as_str) {
                Some("any") => u8::MAX,
                _ => fields.number_or("per_country", 1..=i32::from(MAX_COUNT), 1)? as u8,
            },
            may: fields.flag_or("may", false)?,
        })
    }

    pub(super) fn grant(&mut self, node: &Node) -> Result<Grant, Diagnostic> {
        if !node.is_table() {
            let countries = Countries { area: self.map.world, filters: Vec::new() };
            return Ok(Grant {
                amount: node.number(1..=9)?,
                uses: Actions::OPS,
                countries,
                free: false,
            });
        }
        let fields = node.fields(&[&COUNTRIES_KEYS[..], &["amount", "for", "free"]].concat())?;
        let uses = fields.optional("for", Actions::read)?.unwrap_or(Actions::OPS);
        if uses.contains(Action::War) {
            return Err(fields.need("for")?.error("ops cannot pay for a war"));
        }
        let (amount, free) = (fields.need_number("amount", 1..=9)?, fields.flag_or("free", false)?);
        Ok(Grant { amount, uses, countries: self.countries(fields)?, free })
    }

    pub(super) fn war(&mut self, node: &Node) -> Result<War, Diagnostic> {
        let fields = node.fields(
            &[&COUNTRIES_KEYS[..], &["wins_on", "vp", "milops", "target_resists", "hindered_if"]]
                .concat(),
        )?;
        Ok(War {
            targets: self.countries(fields)?,
            wins_on: fields.need_number("wins_on", 0..=100)?,
            vp: fields.need_number("vp", 0..=100)?,
            milops: fields.need_number("milops", 0..=20)?,
            target_resists: fields.flag_or("target_resists", false)?,
            hindered_if: fields
                .optional("hindered_if", |node| self.condition(node))?
                .unwrap_or(Condition::NEVER),
        })
    }

    pub(super) fn contest(&mut self, node: &Node) -> Result<Contest, Diagnostic> {
        let fields = node.fields(&["bonus", "actor_bonus", "replay_ties", "winner"])?;
        Ok(Contest {
            bonus: fields
                .optional("bonus", |bonus| self.quantity(bonus))?
                .unwrap_or(Quantity::Fixed(0)),
            actor_bonus: fields.number_or("actor_bonus", -20..=20, 0)?,
            replay_ties: fields.flag_or("replay_ties", false)?,
            winner: self.nested(fields.need("winner")?)?,
        })
    }
}
