//! One rule of a script: in this situation, play this.

use brink_input::{Diagnostic, Node};
use brink_kernel::Choices as _;
use brink_twilight::{
    Card, CardSet, Choice, Choices, CountrySet, Decision, Ops, Rules, Side, State,
};

use super::card_ids;
use super::lookahead::{after, may_lose, scoring_due};
use super::moves::{read_cards, read_moves};
use super::situation::{self, Condition};

/// The penalty, in ops, for making a coup with the China Card or with a card that sets off the foe's event.
const COST_IN_OPS: i32 = 2;

pub(super) struct Rule {
    /// The rule as the study has it.
    pub(super) written: Node,
    pub(super) conditions: Vec<Condition>,
    /// Never empty.
    pub(super) moves: Vec<Choice>,
    /// The cards whose ops may pay for the moves, if the rule names them.
    pub(super) with: Option<CardSet>,
}

/// How a rule gets under way.
#[derive(Debug)]
pub(super) enum Start {
    /// With its first move.
    Move,
    /// With one of these plays of a card for ops, which its moves then spend.
    Card(Choices),
}

impl Rule {
    pub(super) fn read(node: &Node, rules: &Rules) -> Result<Rule, Diagnostic> {
        node.entries().map_err(|mistake| {
            mistake.with_help("write a rule like { turn = 1, round = 1, play = \"coup iran\" }")
        })?;
        node.check_keys(&[&situation::KEYS[..], &["play", "with"]].concat())?;
        let (play, with) = (node.need("play")?, node.get("with"));
        let rule = Rule {
            written: node.clone(),
            conditions: Condition::read_all(node, rules)?,
            moves: read_moves(play, rules)?,
            with: with.map(|cards| read_cards(cards, rules)).transpose()?,
        };
        if let Some((with, cards)) = with.zip(rule.with) {
            if !rule.spends_ops() {
                return Err(
                    with.error("only `place`, `coup` and `realign` are paid for with a card")
                );
            }
            if cards.meets(rules.deck().scoring()) {
                return Err(with.error("a scoring card has no ops"));
            }
        }
        Ok(rule)
    }

    /// A canonical text of the rule, which does not depend on how the study wrote it.
    pub(super) fn encoding(&self, rules: &Rules) -> String {
        let conditions = self.conditions.iter().map(|condition| condition.encoding(rules));
        let with = self.with.map(|cards| format!("with {}", card_ids(rules, cards)));
        let moves = self.moves.iter().map(|&choice| format!("play {}", rules.notation(choice)));
        conditions.chain(with).chain(moves).collect::<Vec<_>>().join(", ")
    }

    /// How to start on this rule, if it fits and is legal.
    pub(super) fn start(
        &self,
        rules: &Rules,
        now: &State,
        me: Side,
        legal: &Choices,
    ) -> Option<Start> {
        if !self.conditions.iter().all(|condition| condition.holds(rules, now, me)) {
            return None;
        }
        let (first, due) = (self.moves[0], scoring_due(rules, now, me));
        if !due.is_empty() && first.card().is_none_or(|card| !due.contains(card)) {
            return None;
        }
        if now.decision() == Decision::Round(me) && self.spends_ops() {
            let plays = self.payers(rules, now, me, legal);
            return (plays.count() > 0).then_some(Start::Card(plays));
        }
        let paid_by = now.ops().card().filter(|_| now.decision() == Decision::Ops(me));
        let is_paid =
            self.with.is_none_or(|cards| paid_by.is_some_and(|card| cards.contains(card)));
        let moves = self.moves.iter().copied();
        (is_paid && legal.contains(first) && after(rules, now, me, moves).is_some())
            .then_some(Start::Move)
    }

    fn spends_ops(&self) -> bool {
        matches!(self.moves[0], Choice::Place(_) | Choice::Coup(_) | Choice::Realign(_))
    }

    /// The best of the cards whose ops can pay for this rule's moves, as plays for ops.
    fn payers(&self, rules: &Rules, now: &State, me: Side, legal: &Choices) -> Choices {
        let result = |play: Choice| {
            after(rules, now, me, std::iter::once(play).chain(self.moves.iter().copied()))
        };
        let able = legal.narrowed(|play| {
            matches!(play, Choice::Ops(card) if self.with.is_none_or(|cards| cards.contains(card)))
                && result(play).is_some()
        });
        let safe = able.narrowed(|play| result(play).is_some_and(|end| !may_lose(rules, &end, me)));
        let plays = if safe.count() > 0 { safe } else { able };
        // Only a coup gains from more ops. For other moves, the base player chooses among the cards.
        let Choice::Coup(target) = self.moves[0] else { return plays };
        let strength = |card: Card| {
            let ops = Ops::of_card(rules, now, me, card);
            let is_dear = rules.deck().china() == Some(card)
                || rules.card(card).side == Some(me.foe()) && now.can_occur(rules, card, me);
            ops.left_for(rules, now, CountrySet::only(target)) - COST_IN_OPS * i32::from(is_dear)
        };
        let best = plays.iter().filter_map(Choice::card).map(strength).max();
        plays.narrowed(|play| play.card().map(strength) == best)
    }
}
