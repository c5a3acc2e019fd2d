//! A ready-made [`GamePlugin`] for any game whose components come from a content pack.

use std::marker::PhantomData;
use std::sync::Arc;

use brink_agents::external::{Program, Seating};
use brink_input::{Diagnostic, Node, Provenance, encode};
use brink_kernel::{
    Adaptation, ArmRunner, Counter, Description, Game, Lineup, Match, OddsTable, Policy, name_key,
};
use brink_position::{PlayedPosition, PositionFormat};
use serde::Serialize;

use crate::{
    Benchmark, Components, GamePlugin, Handicap, Listing, OwnPolicy, Topic, Variant, list_keys,
};

/// The rules of a game with a content pack. With N seats, the players are the game's first N sides.
pub trait PackedRules: Game + PositionFormat<Game = Self> + Clone + Serialize + 'static {
    /// Its shipped players.
    type Player: Policy<Self> + 'static;
    /// The observer that counts the game's tallies.
    type Counter: Counter<Self> + 'static;

    /// The text of the stand-in: the pack that ships with Brink, in which most values are invented.
    const STAND_IN: &str;
    /// The text of its `keys.toml`.
    const RULE_KEYS: &str;
    /// The variants that the signature covers.
    const VARIANTS: &[&str];
    /// How to list its cards.
    const CARDS: Components;
    /// How to list the places on its map.
    const COUNTRIES: Components;

    /// Each shipped player, with the name that a study uses.
    fn players() -> Vec<(&'static str, Self::Player)>;
    /// The published rules with a study's changes, and where the values of their pack come from. `changes` may have
    /// the table of a pack under `pack`; without one, the stand-in is played.
    fn with_changes(changes: &Node) -> Result<(Self, Provenance), Diagnostic>;
    /// The exact odds of its dice.
    fn odds(&self) -> Vec<OddsTable>;
    /// The largest handicap that the side at this index has room for.
    fn largest_handicap(&self, side: usize) -> u32;
    /// These rules with a handicap for the side at this index.
    #[must_use]
    fn with_handicap(self, side: usize, amount: u32) -> Self;
}

/// The plug-in of the game whose rules are `R`.
pub struct Packed<R>(pub PhantomData<R>);

impl<R: PackedRules> GamePlugin for Packed<R> {
    fn description(&self) -> &Description {
        R::description()
    }

    fn policies(&self) -> Vec<&str> {
        R::players().into_iter().map(|(name, _)| name).collect()
    }

    fn compile(&self, rules: &Node) -> Result<Box<dyn Variant>, Diagnostic> {
        let (rules, provenance) = R::with_changes(rules)?;
        Ok(Box::new(Compiled { rules, provenance, programs: Vec::new() }))
    }

    fn stand_in(&self) -> Option<&str> {
        Some(R::STAND_IN)
    }

    fn odds(&self) -> Vec<OddsTable> {
        R::with_changes(&Node::empty_table()).map(|(rules, _)| rules.odds()).unwrap_or_default()
    }

    fn list(&self, topic: Topic, name: Option<&str>) -> Result<Option<Listing>, Diagnostic> {
        match topic {
            Topic::Cards => R::CARDS.list(self, name).map(Some),
            Topic::Countries => R::COUNTRIES.list(self, name).map(Some),
            Topic::Rules => Ok(Some(Listing::Keys(list_keys(R::RULE_KEYS, "rule", name)?))),
            Topic::Policies => Ok(None),
        }
    }

    fn play_position(&self, file: &Node, rules: &Node) -> Result<PlayedPosition, Diagnostic> {
        brink_position::play::<R>(file, rules)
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
        Some(name_key(&encode(&self.rules)))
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

    fn runner(
        &self,
        policies: &[usize],
        handicap: Option<Handicap>,
        _: Option<&Adaptation>,
    ) -> Box<dyn ArmRunner> {
        let Handicap { side, amount } = handicap.unwrap_or(Handicap { side: 0, amount: 0 });
        let rules = self.rules.clone().with_handicap(side, amount);
        let names = R::players().into_iter().map(|(name, _)| name).collect();
        let build = Arc::new(|_: &R, index: usize| R::players().swap_remove(index).1);
        let seating = Seating { description: R::description(), names, build };
        let players = seating.seats(&rules, policies, &self.programs);
        Box::new(Match::<_, _, _, R::Narrator, R::Counter>::new(
            rules,
            vec![Lineup { players, judge: () }],
        ))
    }
}
