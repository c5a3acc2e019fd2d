//! Joins the rules, players and transcripts of 2 Minutes to Midnight.

use std::marker::PhantomData;
use std::sync::Arc;

use brink_agents::external::{Program, Seating};
use brink_input::{Diagnostic, Node, Provenance};
use brink_kernel::{ArmRunner, Description, Match, OddsTable};
use brink_study::{Components, GamePlugin, Handicap, Packed, PackedRules};

use crate::{Player, Rules, Scorekeeper, Transcriber};

/// The game, as a study names and plays it.
pub const PLUGIN: &dyn GamePlugin = &Packed::<Rules>(PhantomData);

impl PackedRules for Rules {
    type Positions = crate::Positions;

    const STAND_IN: &str = crate::STAND_IN;
    const KEYS: &str = include_str!("../data/keys.toml");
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
        crate::description()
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
        crate::odds(self)
    }

    fn largest_handicap(&self, _side: usize) -> u32 {
        crate::LARGEST_HANDICAP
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
        Box::new(Match::<_, _, Transcriber, Scorekeeper>::new(rules, players))
    }
}
