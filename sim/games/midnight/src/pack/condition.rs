//! What an effect may ask of the board.

use brink_input::{Diagnostic, Fields, Node};

use super::effects::{Compiler, Regime, Site};
use super::{Context, CountrySet, Flag, Leader, Piece, Tech, Track, Whom};
use crate::board::Board;
use crate::rules::Rules;

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    /// At least so many.
    Has(Site, Piece, Whom, i32),
    Government(Site, Regime),
    WorthAtMost(Site, u8),
    OilAtLeast(Site, u8),
    Among(CountrySet),
    /// Some country that is linked to the picked one meets this.
    Beside(Box<Condition>),
    Tech(Tech, Whom),
    /// It is at least so high.
    Track(Track, Whom, i32),
    Leader(Leader),
    Flag(Flag),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
}

/// Each, with the other keys that it takes.
const TESTS: [(&str, &[&str]); 13] = [
    ("has", &["side", "at_least", "in"]),
    ("government", &["in"]),
    ("worth_at_most", &["in"]),
    ("oil", &["in"]),
    ("among", &[]),
    ("beside", &[]),
    ("tech", &["side"]),
    ("track", &["side", "at_least"]),
    ("leader", &[]),
    ("flag", &[]),
    ("all", &[]),
    ("any", &[]),
    ("not", &[]),
];

impl Condition {
    /// The countries outside which it cannot hold.
    pub(crate) fn scope(&self) -> CountrySet {
        let everywhere = CountrySet::from_bits(u128::MAX);
        match self {
            Condition::Among(countries) => *countries,
            Condition::All(parts) => parts.iter().fold(everywhere, |all, part| all & part.scope()),
            _ => everywhere,
        }
    }

    pub(crate) fn holds(&self, rules: &Rules, board: &Board, context: Context) -> bool {
        let holds = |part: &Condition| part.holds(rules, board, context);
        match *self {
            Condition::Has(site, piece, whom, least) => {
                board.place(site.country(context)).count(piece, whom.side(context)) >= least
            }
            Condition::Government(site, regime) => {
                board.place(site.country(context)).government == regime.government(context)
            }
            Condition::WorthAtMost(site, most) => board.place(site.country(context)).worth <= most,
            Condition::OilAtLeast(site, least) => {
                rules.map.country(site.country(context)).oil >= least
            }
            Condition::Among(countries) => countries.contains(context.here),
            Condition::Beside(ref part) => rules
                .links(context.here)
                .iter()
                .any(|next| part.holds(rules, board, context.at(next))),
            Condition::Tech(tech, whom) => board.techs[whom.side(context)].contains(tech),
            Condition::Track(track, whom, least) => {
                board.read(rules, track, whom.side(context)) >= least
            }
            Condition::Leader(leader) => board.leader == leader,
            Condition::Flag(flag) => board.flags.contains(flag),
            Condition::All(ref parts) => parts.iter().all(holds),
            Condition::Any(ref parts) => parts.iter().any(holds),
            Condition::Not(ref part) => !holds(part),
        }
    }
}

impl Compiler<'_> {
    /// Reads one condition, or a list that must all hold.
    pub(super) fn condition(&mut self, node: &Node) -> Result<Condition, Diagnostic> {
        if node.as_list().is_some() {
            return self.conditions(node).map(Condition::All);
        }
        let (test, value, fields) = node.phrase("condition", &TESTS)?;
        let least = |range| fields.number_or("at_least", range, 1);
        Ok(match test {
            "has" => {
                let (piece, whom) = self.piece(value, fields)?;
                Condition::Has(self.site(fields)?, piece, whom, least(1..=99)?)
            }
            "government" => Condition::Government(self.site(fields)?, Regime::read(value)?),
            "worth_at_most" => {
                Condition::WorthAtMost(self.site(fields)?, value.number(0..=20)? as u8)
            }
            "oil" => Condition::OilAtLeast(self.site(fields)?, value.number(1..=9)? as u8),
            "among" => self
                .site(fields)
                .and_then(|_| self.map.read_countries(value))
                .map(Condition::Among)?,
            "beside" if self.is_beside => {
                return Err(node.error("one `beside` cannot lie within another"));
            }
            "beside" => {
                self.site(fields)?;
                self.is_beside = true;
                let part = self.condition(value)?;
                self.is_beside = false;
                Condition::Beside(Box::new(part))
            }
            "tech" => Condition::Tech(self.techs.read(value)?, self.whom(fields)?),
            "track" => {
                let (track, whom) = self.track(value, fields)?;
                Condition::Track(track, whom, least(-99..=99)?)
            }
            "leader" => Condition::Leader(self.leaders.read(value)?),
            "flag" => Condition::Flag(self.flag(value, false)?),
            "all" => Condition::All(self.conditions(value)?),
            "any" => Condition::Any(self.conditions(value)?),
            _ => Condition::Not(Box::new(self.condition(value)?)),
        })
    }

    fn conditions(&mut self, list: &Node) -> Result<Vec<Condition>, Diagnostic> {
        list.list()?.iter().map(|part| self.condition(part)).collect()
    }

    /// What is added to a die, each with its condition.
    pub(super) fn modifiers(
        &mut self,
        list: Option<&Node>,
    ) -> Result<Vec<(Condition, i32)>, Diagnostic> {
        let each = |node: &Node| {
            let fields = Fields::new(node, &["if", "add"])?;
            Ok((self.condition(fields.need("if")?)?, fields.number("add", -9..=9)?))
        };
        list.map_or(&[][..], Node::one_or_many).iter().map(each).collect()
    }
}
