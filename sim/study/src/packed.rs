//! A ready-made [`GamePlugin`] for any game whose components come from a content pack.

use std::marker::PhantomData;
use std::sync::Arc;

use brink_agents::external::Program;
use brink_input::{Diagnostic, Node, Provenance};
use brink_kernel::{ArmRunner, Description, Game, OddsTable, name_key};
use brink_position::{PlayedPosition, PositionFormat};

use crate::{
    Benchmark, Components, GamePlugin, Handicap, Listing, OwnPolicy, Topic, Variant, list_keys,
};

/// The rules of a game with a content pack. With N seats, the players are the game's first N sides.
pub trait PackedRules: Game + Clone + 'static {
    /// How its position files are set up.
    type Positions: PositionFormat;

    /// The text of its shipped pack.
    const STAND_IN: &str;
    /// The text of its `keys.toml`.
    const KEYS: &str;
    /// The variants that the signature covers.
    const VARIANTS: &[&str];
    /// How to list its cards.
    const CARDS: Components;
    /// How to list the places on its map.
    const COUNTRIES: Components;

    /// Its names, sides, endings and columns.
    fn description() -> &'static Description;
    /// The names of its shipped players.
    fn policies() -> Vec<&'static str>;
    /// The published rules with a study's changes, and where the values of their pack come from.
    fn compile(changes: &Node) -> Result<(Self, Provenance), Diagnostic>;
    /// A text that is the same for rules that play alike, and stays so across releases.
    fn encoding(&self) -> String;
    /// The exact odds of its dice.
    fn odds(&self) -> Vec<OddsTable>;
    /// The largest handicap that the side has room for.
    fn largest_handicap(&self, side: usize) -> u32;
    /// Seats the policies with these indices. Those past the shipped ones are the study's `programs`.
    fn runner(
        self,
        policies: &[usize],
        programs: &[Arc<Program>],
        handicap: Handicap,
    ) -> Box<dyn ArmRunner>;
}

/// The plug-in of the game whose rules are `R`.
pub struct Packed<R>(pub PhantomData<R>);

impl<R: PackedRules> GamePlugin for Packed<R> {
    fn description(&self) -> &Description {
        R::description()
    }

    fn policies(&self) -> Vec<&str> {
        R::policies()
    }

    fn compile(&self, rules: &Node) -> Result<Box<dyn Variant>, Diagnostic> {
        let (rules, provenance) = R::compile(rules)?;
        Ok(Box::new(Compiled { rules, provenance, programs: Vec::new() }))
    }

    fn stand_in(&self) -> Option<&str> {
        Some(R::STAND_IN)
    }

    fn odds(&self) -> Vec<OddsTable> {
        R::compile(&Node::empty_table()).map(|(rules, _)| rules.odds()).unwrap_or_default()
    }

    fn list(&self, topic: Topic, name: Option<&str>) -> Result<Option<Listing>, Diagnostic> {
        match topic {
            Topic::Cards => R::CARDS.list(self, name).map(Some),
            Topic::Countries => R::COUNTRIES.list(self, name).map(Some),
            Topic::Rules => Ok(Some(Listing::Keys(list_keys(R::KEYS, "rule", name)?))),
            Topic::Policies => Ok(None),
        }
    }

    fn play_position(&self, file: &Node, rules: &Node) -> Result<PlayedPosition, Diagnostic> {
        brink_position::play::<R::Positions>(file, rules)
    }

    fn benchmark(&self) -> Benchmark {
        Benchmark { rounds_column: "action_rounds", variants: R::VARIANTS, ..Benchmark::default() }
    }
}

struct Compiled<R> {
    rules: R,
    provenance: Provenance,
    /// The study's own policies, whose indices follow those of the shipped ones.
    programs: Vec<Arc<Program>>,
}

impl<R: PackedRules> Variant for Compiled<R> {
    fn seats(&self) -> Vec<&str> {
        R::description().sides[..self.rules.seats()].iter().map(|side| side.id.as_str()).collect()
    }

    fn contenders(&self) -> Option<usize> {
        Some(self.rules.seats()).filter(|&seats| seats < R::description().sides.len())
    }

    fn provenance(&self) -> Option<&Provenance> {
        Some(&self.provenance)
    }

    fn digest(&self) -> Option<u64> {
        Some(name_key(&self.rules.encoding()))
    }

    fn largest_handicap(&self, side: usize) -> u32 {
        self.rules.largest_handicap(side)
    }

    fn add_policy(&mut self, policy: &OwnPolicy) -> Result<(), Diagnostic> {
        let OwnPolicy::Program(program) = policy else {
            return Err(Diagnostic::new(
                "this game takes no scripts, so a policy needs a `command`",
            ));
        };
        self.programs.push(Arc::clone(program));
        Ok(())
    }

    fn runner(&self, policies: &[usize], handicap: Option<Handicap>) -> Box<dyn ArmRunner> {
        self.rules.clone().runner(policies, &self.programs, handicap.unwrap_or_default())
    }
}
