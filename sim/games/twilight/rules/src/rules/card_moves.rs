//! Reading the effect `move_cards`, and the names of piles and groups of cards, which other effects use too.

use brink_input::{Diagnostic, Node, fold_name};

use super::effects::Compiler;
use crate::card::MAX_PRINTED_OPS;
use crate::vocabulary::{CardGroup, CardMove, Cards, Pile, Who};

pub(crate) const PILES: [(&str, Pile<Who>); 5] = [
    ("hand", Pile::Hand(Who::Actor)),
    ("foe-hand", Pile::Hand(Who::Foe)),
    ("draw-pile", Pile::Draw),
    ("discards", Pile::Discards),
    ("removed", Pile::Removed),
];

pub(super) const CARD_GROUPS: [(&str, CardGroup); 4] = [
    ("scoring", CardGroup::Scoring),
    ("actor-events", CardGroup::ActorEvents),
    ("foe-events", CardGroup::FoeEvents),
    ("neutral-events", CardGroup::NeutralEvents),
];

pub(super) fn read_pile(node: &Node) -> Result<Pile<Who>, Diagnostic> {
    Ok(PILES[node.one_of("pile", PILES.map(|pile| pile.0))?].1)
}

impl Compiler<'_> {
    pub(super) fn card_move(&self, node: &Node) -> Result<CardMove, Diagnostic> {
        let fields = node.fields(&["from", "to", "count", "only", "except", "by", "may"])?;
        let (from, to) = (read_pile(fields.need("from")?)?, read_pile(fields.need("to")?)?);
        if from == to {
            return Err(fields.need("to")?.error("the cards would stay where they are"));
        }
        let count = fields.need("count")?;
        let count = (count.as_str() != Some("all")).then(|| self.quantity(count)).transpose()?;
        let by = match fields.get("by") {
            Some(by) => [Some(Who::Actor), Some(Who::Foe), None]
                [by.one_of("picker", ["actor", "foe", "chance"])?],
            None => (!matches!(from, Pile::Draw | Pile::Hand(Who::Foe))).then_some(Who::Actor),
        };
        let may = fields.flag_or("may", false)?;
        if may && by.is_none() {
            let mistake =
                fields.need("may")?.error("chance picks these cards, and cannot stop early");
            return Err(mistake.with_help("say who picks with `by`, or put this inside a `choose`"));
        }
        Ok(CardMove { from, to, cards: self.cards(fields)?, count, by, may })
    }

    /// Reads the `only` and the `except` of a table.
    pub(super) fn cards(&self, fields: &Node) -> Result<Cards, Diagnostic> {
        let groups = |key: &str| match fields.get(key).map(Node::one_or_many) {
            Some([]) => Err(fields.need(key)?.error("this list is empty")),
            groups => groups.unwrap_or_default().iter().map(|of| self.card_group(of)).collect(),
        };
        Ok(Cards { only: groups("only")?, except: groups("except")? })
    }

    fn card_group(&self, node: &Node) -> Result<CardGroup, Diagnostic> {
        if node.is_table() {
            let ops = node.fields(&["ops_at_least"])?.need("ops_at_least")?;
            return Ok(CardGroup::OpsAtLeast(ops.number(1..=MAX_PRINTED_OPS as i32)? as usize));
        }
        let word = node.as_str().map(fold_name);
        match CARD_GROUPS.iter().find(|group| Some(fold_name(group.0)) == word) {
            Some(&(_, group)) => Ok(group),
            None => self.deck.read_set(node).map(CardGroup::Named).map_err(|mistake| {
                let groups = CARD_GROUPS.map(|group| group.0).join("`, `");
                let advice = mistake.help().map_or(String::new(), |help| format!("{help} "));
                mistake.with_help(format!(
                    "{advice}(a group is `{groups}` or `{{ ops_at_least = N }}`)"
                ))
            }),
        }
    }
}
