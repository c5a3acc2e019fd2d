//! The conditions that an effect can test on the board.

use brink_input::effects::{self, Grammar, Language, Predicate};
use brink_input::{Node, Result, read_each};
use serde::Serialize;

use super::effects::{Compiler, CountryRef, GovernmentRef};
use super::{Context, CountrySet, Flag, Leader, Piece, Tech, Track, Who};
use crate::{Board, Rules};

pub(crate) type Condition = effects::Condition<Test>;

/// One question about the board, from which a [`Condition`] is built.
#[derive(Clone, Debug, Serialize)]
pub(crate) enum Test {
    /// The country has at least this many of the piece.
    Has(CountryRef, Piece, Who, i32),
    Government(CountryRef, GovernmentRef),
    WorthAtMost(CountryRef, u8),
    OilAtLeast(CountryRef, u8),
    Among(CountrySet),
    /// Some country that is linked to the picked one meets this condition.
    Beside(Box<Condition>),
    /// At least this many countries in play, homelands aside, meet this condition.
    Countries(Box<Condition>, usize),
    Tech(Tech, Who),
    /// The track stands at this number or higher.
    Track(Track, Who, i32),
    Leader(Leader),
    Flag(Flag),
}

pub(super) const CONDITIONS: Grammar = Grammar {
    kind: "condition",
    words: &[],
    keys: &["among", "beside", "leader", "flag"],
    phrases: &[
        ("has", &["side", "at_least", "in"]),
        ("government", &["in"]),
        ("worth_at_most", &["in"]),
        ("oil", &["in"]),
        ("countries", &["at_least"]),
        ("tech", &["side"]),
        ("track", &["side", "at_least"]),
    ],
};

/// The countries in which `condition` could hold, judging only by its `among` tests.
pub(super) fn scope(condition: &Condition) -> CountrySet {
    let everywhere = CountrySet::from_bits(u128::MAX);
    match condition {
        Condition::Test(Test::Among(countries)) => *countries,
        Condition::All(parts) => parts.iter().fold(everywhere, |all, part| all & scope(part)),
        Condition::Test(_) | Condition::Any(_) | Condition::Not(_) => everywhere,
    }
}

impl Predicate for Test {
    type Context<'a> = (&'a Rules, &'a Board, Context);

    fn holds(&self, (rules, board, context): Self::Context<'_>) -> bool {
        let place = |site: CountryRef| board.place(site.country(context));
        let side = |who: Who| who.side(context.side);
        match *self {
            Test::Has(site, piece, who, least) => place(site).count(piece, side(who)) >= least,
            Test::Government(site, named) => place(site).government == named.government(context),
            Test::WorthAtMost(site, most) => place(site).worth <= most,
            Test::OilAtLeast(site, least) => rules.map.country(site.country(context)).oil >= least,
            Test::Among(countries) => countries.contains(context.here),
            Test::Beside(ref part) => rules
                .links(context.here)
                .iter()
                .any(|at| part.holds((rules, board, context.at(at)))),
            Test::Countries(ref part, least) => {
                rules.scenario.abroad.filter(|at| part.holds((rules, board, context.at(at)))).len()
                    >= least
            }
            Test::Tech(tech, who) => board.techs[side(who)].contains(tech),
            Test::Track(track, who, least) => board.read(rules, track, side(who)) >= least,
            Test::Leader(leader) => board.leader == leader,
            Test::Flag(flag) => board.flags.contains(flag),
        }
    }
}

impl Compiler<'_> {
    /// Reads one of the [`CONDITIONS`].
    pub(super) fn read_test(&mut self, verb: &str, value: &Node, fields: &Node) -> Result<Test> {
        let least = |range| fields.number_or("at_least", range, 1);
        Ok(match verb {
            "has" => {
                let (piece, who) = self.piece(value, fields)?;
                Test::Has(self.site(fields)?, piece, who, least(1..=99)?)
            }
            "government" => Test::Government(self.site(fields)?, GovernmentRef::read(value)?),
            "worth_at_most" => Test::WorthAtMost(self.site(fields)?, value.number(0..=20)? as u8),
            "oil" => Test::OilAtLeast(self.site(fields)?, value.number(1..=9)? as u8),
            "among" => Test::Among(self.site(fields).and(self.map.read_countries(value))?),
            "beside" => {
                fields.ensure(!self.is_beside, "one `beside` cannot lie within another")?;
                self.site(fields)?;
                self.is_beside = true;
                let part = self.condition(value)?;
                self.is_beside = false;
                Test::Beside(Box::new(part))
            }
            "countries" => {
                let is_alone = !self.is_counting && !self.is_beside;
                fields.ensure(
                    is_alone,
                    "`countries` cannot lie within another, or within `beside`",
                )?;
                let was_picked = std::mem::replace(&mut self.is_picked, true);
                self.is_counting = true;
                let part = self.condition(value)?;
                (self.is_picked, self.is_counting) = (was_picked, false);
                Test::Countries(Box::new(part), least(1..=99)? as usize)
            }
            "tech" => Test::Tech(self.techs.read(value)?, self.who(fields)?),
            "track" => {
                let (track, who) = self.track(value, fields)?;
                Test::Track(track, who, least(-99..=99)?)
            }
            "leader" => Test::Leader(self.leaders.read(value)?),
            _ => Test::Flag(self.flag(value, false)?),
        })
    }

    /// Reads the `modifiers` of `table`: amounts added to a die, each under a condition.
    pub(super) fn modifiers(&mut self, table: &Node) -> Result<Vec<(Condition, i32)>> {
        read_each(table.items("modifiers"), |node| {
            let fields = node.fields(&["if", "add"])?;
            Ok((self.condition(fields.need("if")?)?, fields.need_number("add", -9..=9)?))
        })
    }
}
