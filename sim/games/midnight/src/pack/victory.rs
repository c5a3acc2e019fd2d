//! A scenario's own conditions of victory.

use brink_input::effects::Language;
use brink_input::{Node, Result};
use brink_superpowers::{BySide, Side};
use serde::Serialize;

use super::{Compiler, Condition, Context};
use crate::rules::Victory;
use crate::{Board, Ending, Rules};

/// What a scenario adds to the rulebook's race for markers.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Goals {
    /// The US lead in markers that counts as level.
    pub(crate) par: i32,
    /// The side that wins a level game.
    pub(crate) level: Option<Side>,
    /// For each side, the condition on which it wins at the end of a turn.
    pub(crate) wins: BySide<Condition>,
}

impl Goals {
    /// Reads the `victory` of a `scenario`, whose numbers replace those of `usual`.
    pub(crate) fn read(
        scenario: &Node,
        usual: &Victory,
        compiler: &mut Compiler,
    ) -> Result<(Goals, Victory)> {
        let fields = scenario.get("victory").cloned().unwrap_or_else(Node::empty_table);
        fields.check_keys(&["lead", "from_turn", "major_lead", "par", "level", "us", "ussr"])?;
        let number = |key: &str, usual: i32| fields.number_or(key, 1..=99, usual);
        let mut wins = |side: Side| {
            fields.get(side.id()).map_or(Ok(Condition::NEVER), |of| compiler.condition(of))
        };
        let goals = Goals {
            wins: BySide::new(wins(Side::Us)?, wins(Side::Ussr)?),
            par: fields.number_or("par", -20..=20, 0)?,
            level: fields.optional("level", Side::read)?,
        };
        let (lead, from_turn) =
            (number("lead", usual.lead)?, number("from_turn", usual.from_turn)?);
        Ok((
            goals,
            Victory { lead, from_turn, major_lead: number("major_lead", usual.major_lead)? },
        ))
    }
}

impl Board {
    /// The US's lead in markers, less the scenario's par.
    pub(crate) fn advantage(&self, rules: &Rules) -> i32 {
        self.lead(Side::Us) - rules.goals.par
    }

    /// The side that has met its scenario's condition, unless both have.
    fn achiever(&self, rules: &Rules) -> Option<Side> {
        let has_met = |side: Side| rules.goals.wins[side].holds((rules, self, Context::of(side)));
        Side::favoured_by(i32::from(has_met(Side::Us)) - i32::from(has_met(Side::Ussr)))
    }

    /// The side that wins if the game ends now.
    pub(crate) fn winner(&self, rules: &Rules) -> Option<Side> {
        self.achiever(rules).or(Side::favoured_by(self.advantage(rules))).or(rules.goals.level)
    }

    /// How the game ends with the turn just played, if it does.
    pub(crate) fn ending(&self, rules: &Rules) -> Option<Ending> {
        let may_end_early = i32::from(self.turn) >= rules.victory.from_turn;
        Some(match self.advantage(rules).abs() {
            lead if may_end_early && lead >= rules.victory.lead
                || self.achiever(rules).is_some() =>
            {
                Ending::SuddenDeath
            }
            _ if self.turn < rules.scenario.last_turn => return None,
            0 if rules.goals.level.is_none() => Ending::Level,
            lead if lead >= rules.victory.major_lead => Ending::MajorVictory,
            _ => Ending::MinorVictory,
        })
    }
}
