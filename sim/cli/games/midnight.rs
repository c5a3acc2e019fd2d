//! Joins the rules, players and transcripts of 2 Minutes to Midnight.

use std::sync::Arc;

use brink_agents::external::{Program, Seating};
use brink_input::{Diagnostic, Node, Provenance};
use brink_kernel::{ArmRunner, Description, Match, OddsTable};
use brink_midnight::{Player, Rules, Scorekeeper, Transcriber};
use brink_study::Handicap;

use super::components::Components;
use super::packed::PackedRules;

impl PackedRules for Rules {
    type Positions = brink_midnight::Positions;

    const STAND_IN: &str = brink_midnight::STAND_IN;
    const MANUAL: &str = include_str!("../../../docs/midnight.md");
    const VARIANTS: &[&str] = &["scenario = 'introductory'"];
    const CARDS: Components = Components {
        key: "cards",
        kind: "card",
        columns: &[("name", ""), ("enters", ""), ("colour", "-"), ("fate", "remove")],
    };
    const COUNTRIES: Components = Components {
        key: "countries",
        kind: "country",
        columns: &[("name", ""), ("region", "-"), ("government", ""), ("factories", "-")],
    };

    fn description() -> &'static Description {
        brink_midnight::description()
    }

    fn policies() -> Vec<&'static str> {
        Player::NAMES.to_vec()
    }

    fn compile(changes: &Node) -> Result<(Rules, Provenance), Diagnostic> {
        Rules::with_changes(changes)
    }

    fn encoding(&self) -> String {
        Rules::encoding(self)
    }

    fn odds(&self) -> Vec<OddsTable> {
        brink_midnight::odds(self)
    }

    fn largest_handicap(&self, _side: usize) -> u32 {
        brink_midnight::LARGEST_HANDICAP
    }

    fn runner(
        self,
        policies: &[usize],
        programs: &[Arc<Program>],
        Handicap { side, amount }: Handicap,
    ) -> Box<dyn ArmRunner> {
        let rules = self.with_handicap(side, amount);
        let build = |_: &Rules, index: usize| Player::new(index);
        let seating = Seating { description: Self::description(), names: Self::policies(), build };
        let players = seating.seats(&rules, policies, programs);
        Box::new(Match::<_, _, Transcriber>::new(rules, players).counted_by::<Scorekeeper>())
    }
}
