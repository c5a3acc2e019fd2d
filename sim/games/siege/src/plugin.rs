//! Joins the rules, players and transcripts of Democracy under Siege.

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
        crate::description()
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
        crate::odds(self)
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
        Box::new(Match::<_, _, Transcriber, Scorekeeper>::new(rules, players))
    }
}
