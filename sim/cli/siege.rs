//! Joins the rules, players and transcripts of Democracy under Siege into a game that a study can name.

use brink_input::{Census, Diagnostic, Node};
use brink_kernel::{Description, Game, Match, OddsTable, Table, name_key};
use brink_siege::{Player, Rules, STAND_IN, Scorekeeper, Story};
use brink_study::{Benchmark, Handicap, Listing, Module, Topic, Variant};

use crate::packed::{self, Column};

const MANUAL: &str = include_str!("../../docs/siege.md");

/// The variants that the signature covers.
const VARIANTS: &[&str] = &[
    "players = 2",
    "shifting = true\nextended = true\nhistorical = true",
    "players = 2\nshifting = true\nextended = true",
];

const CARDS: &[Column] =
    &[("name", ""), ("kind", ""), ("era", ""), ("pp", "-"), ("difficulty", "-")];
const AREAS: &[Column] =
    &[("name", ""), ("kind", ""), ("vp", "-"), ("start", "-"), ("regions", "-")];

pub(crate) struct Siege;

impl Module for Siege {
    fn description(&self) -> &Description {
        brink_siege::description()
    }

    fn policies(&self) -> Vec<&str> {
        Player::ALL.map(|(name, _)| name).to_vec()
    }

    fn compile(&self, rules: &Node) -> Result<Box<dyn Variant>, Diagnostic> {
        let (rules, census) = Rules::with_changes(rules)?;
        Ok(Box::new(Compiled { rules, census }))
    }

    fn stand_in(&self) -> Option<&str> {
        Some(STAND_IN)
    }

    fn odds(&self) -> Vec<OddsTable> {
        Rules::with_changes(&Node::empty_table())
            .map(|(rules, _)| brink_siege::odds(&rules))
            .unwrap_or_default()
    }

    fn list(&self, topic: Topic, name: Option<&str>) -> Result<Option<Listing>, Diagnostic> {
        match topic {
            Topic::Cards => packed::list(self, "cards", "card", CARDS, name).map(Some),
            Topic::Countries => packed::list(self, "areas", "area", AREAS, name).map(Some),
            Topic::Rules => Ok(Some(Listing::Manual(MANUAL))),
            _ => Ok(None),
        }
    }

    fn benchmark(&self) -> Benchmark {
        Benchmark::new(None, "action_rounds", VARIANTS)
    }
}

struct Compiled {
    rules: Rules,
    census: Census,
}

impl Variant for Compiled {
    fn seats(&self) -> Vec<&str> {
        self.rules.seat_ids()
    }

    fn contenders(&self) -> Option<usize> {
        Some(self.rules.seats()).filter(|&seats| seats < brink_siege::description().sides.len())
    }

    fn census(&self) -> Option<&Census> {
        Some(&self.census)
    }

    fn digest(&self) -> Option<u64> {
        Some(name_key(&format!("{:?}", self.rules)))
    }

    fn largest_handicap(&self, side: usize) -> u32 {
        self.rules.room_for_handicap(side)
    }

    fn table(&self, policies: &[usize], handicap: Option<Handicap>) -> Box<dyn Table> {
        let Handicap { side, amount } = handicap.unwrap_or(Handicap { side: 0, amount: 0 });
        let players = policies.iter().map(|&policy| Player::ALL[policy].1).collect();
        let rules = self.rules.clone().with_handicap(side, amount);
        Box::new(Match::<_, _, Story>::new(rules, players).counted_by::<Scorekeeper>())
    }
}
