//! Joins the rules, players and transcripts of Democracy under Siege.

use std::sync::Arc;

use brink_agents::external::{Program, Seating};
use brink_input::{Diagnostic, Node, Provenance};
use brink_kernel::{ArmRunner, Description, Match, OddsTable};
use brink_siege::{Player, Rules, Scorekeeper, Transcriber};
use brink_study::Handicap;

use super::components::Components;
use super::packed::PackedRules;

impl PackedRules for Rules {
    type Positions = brink_siege::Positions;

    const STAND_IN: &str = brink_siege::STAND_IN;
    const MANUAL: &str = include_str!("../../../docs/siege.md");
    const VARIANTS: &[&str] = &[
        "players = 2",
        "shifting = true\nextended = true\nhistorical = true",
        "players = 2\nshifting = true\nextended = true",
    ];
    const CARDS: Components = Components {
        key: "cards",
        kind: "card",
        columns: &[("name", ""), ("kind", ""), ("era", ""), ("pp", "-"), ("difficulty", "-")],
    };
    const COUNTRIES: Components = Components {
        key: "areas",
        kind: "area",
        columns: &[("name", ""), ("kind", ""), ("vp", "-"), ("start", "-"), ("regions", "-")],
    };

    fn description() -> &'static Description {
        brink_siege::description()
    }

    fn policies() -> Vec<&'static str> {
        Player::ALL.map(|(name, _)| name).to_vec()
    }

    fn compile(changes: &Node) -> Result<(Rules, Provenance), Diagnostic> {
        Rules::with_changes(changes)
    }

    fn encoding(&self) -> String {
        Rules::encoding(self)
    }

    fn odds(&self) -> Vec<OddsTable> {
        brink_siege::odds(self)
    }

    fn largest_handicap(&self, side: usize) -> u32 {
        self.room_for_handicap(side)
    }

    fn runner(
        self,
        policies: &[usize],
        programs: &[Arc<Program>],
        Handicap { side, amount }: Handicap,
    ) -> Box<dyn ArmRunner> {
        let rules = self.with_handicap(side, amount);
        let build = |_: &Rules, index: usize| Player::ALL[index].1;
        let seating = Seating { description: Self::description(), names: Self::policies(), build };
        let players = seating.seats(&rules, policies, programs);
        Box::new(Match::<_, _, Transcriber>::new(rules, players).counted_by::<Scorekeeper>())
    }
}
