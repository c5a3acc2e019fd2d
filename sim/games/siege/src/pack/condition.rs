//! What a card may ask of the board.

use brink_input::{Diagnostic, Fields, Node};
use brink_kernel::Set;

use super::effects::Compiler;
use super::{Area, Card, Regime};
use crate::board::Board;
use crate::side::Side;

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    /// The card has been performed, or played as an Event.
    Performed(Card),
    In(Area, Set<Regime>),
    Treaty(Area, Area),
    Despotic(Area),
    AtWar(Area),
    Conquered(Area),
    FromTurn(u8),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
}

const VERBS: [&str; 10] = [
    "performed",
    "nation",
    "treaty",
    "despotic",
    "at_war",
    "conquered",
    "from_turn",
    "all",
    "any",
    "not",
];

impl Condition {
    pub(super) const ALWAYS: Condition = Condition::All(Vec::new());

    pub(crate) fn holds(&self, board: &Board) -> bool {
        match self {
            Condition::Performed(card) => board.performed.contains(*card),
            Condition::In(nation, boxes) => {
                board.regime(*nation).is_some_and(|at| boxes.contains(at))
            }
            Condition::Treaty(power, nation) => board.diplomacy.are_bound(*power, *nation),
            Condition::Despotic(power) => board.despotic.contains(*power),
            Condition::AtWar(power) => board.diplomacy.at_war().contains(*power),
            Condition::Conquered(area) => {
                Side::ALL.iter().any(|&side| board.conquests[side].contains(*area))
            }
            Condition::FromTurn(turn) => board.turn >= *turn,
            Condition::All(parts) => parts.iter().all(|part| part.holds(board)),
            Condition::Any(parts) => parts.iter().any(|part| part.holds(board)),
            Condition::Not(part) => !part.holds(board),
        }
    }
}

impl Compiler<'_> {
    /// Reads one condition, or a list that must all hold.
    pub(super) fn condition(&self, node: &Node) -> Result<Condition, Diagnostic> {
        let each = |list: &Node| {
            list.list()?.iter().map(|part| self.condition(part)).collect::<Result<Vec<_>, _>>()
        };
        if node.as_list().is_some() {
            return Ok(Condition::All(each(node)?));
        }
        let (verb, value) = node.verb("condition", &VERBS)?;
        let fields = Fields::new(node, &[verb, "in"][..if verb == "nation" { 2 } else { 1 }])?;
        Ok(match verb {
            "performed" => Condition::Performed(self.card(value)?),
            "nation" => Condition::In(
                self.map.read_marked(value)?,
                self.track.read_zones(fields.need("in")?)?,
            ),
            "treaty" => {
                let (power, nation) = self.parties(value)?;
                Condition::Treaty(power, nation)
            }
            "despotic" => Condition::Despotic(self.map.read_power(value)?),
            "at_war" => Condition::AtWar(self.map.read_power(value)?),
            "conquered" => Condition::Conquered(self.map.read_area(value)?),
            "from_turn" => Condition::FromTurn(value.number(1..=99)? as u8),
            "all" => Condition::All(each(value)?),
            "any" => Condition::Any(each(value)?),
            _ => Condition::Not(Box::new(self.condition(value)?)),
        })
    }
}
