//! The conditions that a card can test on the board.

use brink_input::effects::{self, Grammar, Predicate};
use brink_input::{Node, Result};
use brink_kernel::Set;
use serde::Serialize;

use super::effects::Compiler;
use super::{Area, Card, Regime};
use crate::{Board, Side};

pub(crate) type Condition = effects::Condition<Test>;

/// One question about the board, from which a [`Condition`] is built.
#[derive(Clone, Debug, Serialize)]
pub(crate) enum Test {
    /// The card has been performed, or played as an Event.
    Performed(Card),
    In(Area, Set<Regime>),
    Treaty(Area, Area),
    Despotic(Area),
    AtWar(Area),
    Conquered(Area),
    FromTurn(u8),
    /// The side has at least this much Prestige, or this many uncommitted MRs.
    Prestige(Side, u8),
    Mr(Side, u8),
}

pub(super) const CONDITIONS: Grammar = Grammar {
    kind: "condition",
    words: &[],
    keys: &["performed", "treaty", "despotic", "at_war", "conquered", "from_turn"],
    phrases: &[("nation", &["in"]), ("prestige", &["side"]), ("mr", &["side"])],
};

impl Predicate for Test {
    type Context<'a> = &'a Board;

    fn holds(&self, board: Self::Context<'_>) -> bool {
        match self {
            Test::Performed(card) => board.performed.contains(*card),
            Test::In(nation, boxes) => board.regime(*nation).is_some_and(|at| boxes.contains(at)),
            Test::Treaty(power, nation) => board.diplomacy.are_bound(*power, *nation),
            Test::Despotic(power) => board.despotic.contains(*power),
            Test::AtWar(power) => board.diplomacy.at_war().contains(*power),
            Test::Conquered(area) => board.conquests.union().contains(*area),
            Test::FromTurn(turn) => board.turn >= *turn,
            Test::Prestige(side, least) => board.prestige[*side] >= *least,
            Test::Mr(side, least) => board.mr[*side] >= *least,
        }
    }
}

impl Compiler<'_> {
    /// Reads one of the [`CONDITIONS`].
    pub(super) fn read_test(&self, verb: &str, value: &Node, fields: &Node) -> Result<Test> {
        let Compiler { map, track, .. } = self;
        let side = fields.optional("side", Side::read)?.unwrap_or(self.owner.1);
        Ok(match verb {
            "performed" => Test::Performed(self.card(value)?),
            "nation" => Test::In(map.read_marked(value)?, track.read_zones(fields.need("in")?)?),
            "treaty" => self.parties(value).map(|(power, nation)| Test::Treaty(power, nation))?,
            "despotic" => Test::Despotic(map.read_power(value)?),
            "at_war" => Test::AtWar(map.read_power(value)?),
            "conquered" => Test::Conquered(map.read_area(value)?),
            "prestige" => Test::Prestige(side, value.number(1..=99)? as u8),
            "mr" => Test::Mr(side, value.number(1..=99)? as u8),
            _ => Test::FromTurn(value.number(1..=99)? as u8),
        })
    }
}
