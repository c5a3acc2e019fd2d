//! Rules as a value: the rulebook's numbers and a pack, with a study's changes laid over them.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use brink_input::{Diagnostic, Node, Provenance, Rulebook, numbers, switches, words};
use serde::Serialize;

use crate::game::description;
use crate::pack::{self, Deck, Limits, Map, Track};
use crate::side::{BySide, Side};

/// One complete set of rules, with its components and its handicap.
#[derive(Clone, Debug, Serialize)]
pub struct Rules {
    pub(crate) track: Track,
    pub(crate) map: Map,
    pub(crate) deck: Deck,
    pub(crate) limits: Limits,
    pub(crate) two_players: bool,
    pub(crate) shifting: bool,
    pub(crate) extended: bool,
    pub(crate) historical: bool,
    pub(crate) no_draws: bool,
    pub(crate) turns: u8,
    pub(crate) rounds: u8,
    pub(crate) hand: usize,
    pub(crate) cubes: u8,
    pub(crate) rerolls: u8,
    pub(crate) swaps: u8,
    pub(crate) idle_pp: i32,
    pub(crate) reserves: BySide<u8>,
    pub(crate) reality_turn: u8,
    pub(crate) despair_turn: u8,
    pub(crate) dice: Dice,
    pub(crate) start_prestige: BySide<u8>,
    pub(crate) start_mr: BySide<u8>,
    pub(crate) costs: Costs,
    pub(crate) prestige: Prestige,
    pub(crate) moves: Moves,
    pub(crate) upkeep: Upkeep,
    pub(crate) vp: Vp,
    pub(crate) victory: Victory,
    pub(crate) readings: Readings,
    pub(crate) early_line: EarlyLine,
    /// The modifier to a coup in Anarchy or Instability.
    pub(crate) unstable_coup: i32,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Dice {
    pub(crate) faces: Vec<u8>,
    /// The highest low result, and the lowest high one.
    pub(crate) low: i32,
    pub(crate) high: i32,
}

// An Action that cost nothing could be repeated for ever.
numbers! {
    Costs {
        r#move: 1..=20, leave_anarchy: 0..=20, leave_ideology: 0..=20, claim: 1..=20, train: 1..=20,
        deploy: 1..=20, weak_uprising: 1..=20, strong_uprising: 1..=20, stalemate: 0..=20, fight: 1..=20
    }
    Prestige { minor: 0..=20, power: 0..=20, broken_treaty: 0..=20 }
    Moves {
        coup: 0..=20, failed_coup: 0..=20, weak_uprising: 0..=20, strong_uprising: 0..=20,
        rebel_victory: 0..=20, stalemate: 0..=20
    }
    Upkeep { from_turn: 1..=99, nations: 1..=99 }
    Victory { early_vp: 1..=255, early_turns: 0..=99, vp: 1..=255, communism_turns: 1..=99 }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Vp {
    /// From so many uncommitted MRs, so many VP. The fewest come first.
    pub(crate) forces: Vec<(i32, i32)>,
    pub(crate) anarchy: i32,
    pub(crate) influence: i32,
    pub(crate) most: i32,
}

switches! {
    /// The places where the rulebook can be read in two ways.
    Readings {
        powers_share_resources, force_vp_are_banked, idle_uprisings_drift, rerolls_are_shared,
        anarchy_gives_power_vp, total_war_has_coups, total_war_has_stand_by, interventions_end,
        communism_may_build,
    }
}

words! {
    /// Who must have kept their Hope deck for a side to win early on the turn when Reality may enter.
    EarlyLine "reading" { Own "own-deck", Any "any-deck", Every "every-deck" }
}

static RULEBOOK: LazyLock<Rulebook> = LazyLock::new(|| {
    Rulebook::new(&description().id, include_str!("../data/rules.toml"), pack::STAND_IN)
        .expect("the shipped files are valid")
});

impl Rules {
    /// The published rules with these changes, and the provenance of their pack. `changes` may have the table of a
    /// pack under `pack`; without one, the stand-in is played.
    pub fn with_changes(changes: &Node) -> Result<(Rules, Provenance), Diagnostic> {
        RULEBOOK.compile(changes, pack::facts::check, Rules::read)
    }

    /// The identity of these rules, which is the same however they are spelt. See [`brink_input::encode`].
    pub fn encoding(&self) -> String {
        brink_input::encode(self)
    }

    fn read(tree: &Node) -> Result<Rules, Diagnostic> {
        let at = |key: &str| key.split('.').try_fold(tree, Node::need);
        let flag = |key: &str| at(key)?.boolean();
        let small = |key: &str, range: RangeInclusive<i32>| {
            at(key)?.number(range).map(|number| number as u8)
        };
        let by_side = |key: &str, most: i32| {
            let [one, two, three] =
                Side::ALL.map(|side| small(&format!("{key}.{}", side.id()), 0..=most));
            Ok::<_, Diagnostic>(BySide([one?, two?, three?]))
        };
        let track = Track::read(at("zones")?, at("boxes")?)?;
        let map = Map::read(at("areas")?, at("regions")?, &track)?;
        let (limits, extended, cubes) =
            (Limits::read(at("limits")?)?, flag("extended")?, small("cubes", 1..=99)?);
        let [rounds, hand] = [("rounds", 9), ("hand", 12)].map(|(key, most)| {
            let (base, longer) =
                (small(key, 1..=most)?, small(&format!("extended_{key}"), 1..=most)?);
            Ok::<_, Diagnostic>(if extended { longer } else { base })
        });
        let reality_turn = small("eras.reality", 2..=99)?;
        Ok(Rules {
            deck: Deck::read(at("cards")?, &map, &track)?,
            two_players: small("players", 2..=3)? == 2,
            shifting: flag("shifting")?,
            extended,
            historical: flag("historical")?,
            no_draws: flag("no_draws")?,
            turns: small("turns", 1..=20)?,
            rounds: rounds?,
            hand: hand?.into(),
            cubes,
            rerolls: small("rerolls", 0..=20)?,
            swaps: small("swaps", 0..=20)?,
            idle_pp: small("idle_pp", 0..=20)?.into(),
            reserves: by_side("reserves", 9)?,
            reality_turn,
            despair_turn: small("eras.despair", i32::from(reality_turn) + 1..=100)?,
            dice: Dice::read(at("dice")?)?,
            start_prestige: by_side("start.prestige", limits.prestige)?,
            start_mr: by_side("start.mr", cubes.into())?,
            costs: Costs::read(at("costs")?)?,
            prestige: Prestige::read(at("prestige")?)?,
            moves: Moves::read(at("moves")?)?,
            upkeep: Upkeep::read(at("upkeep")?)?,
            vp: Vp::read(at("vp")?)?,
            victory: Victory::read(at("victory")?)?,
            readings: Readings::read(at("readings")?)?,
            early_line: EarlyLine::read(at("readings.early_line_on_turn_3")?)?,
            unstable_coup: at("readings.unstable_coup")?.number(-9..=9)?,
            track,
            map,
            limits,
        })
    }

    /// The most Prestige that the side at this index can be given at the start.
    pub fn room_for_handicap(&self, side: usize) -> u32 {
        self.limits.prestige as u32 - u32::from(self.start_prestige.0[side])
    }

    /// These rules with the side at this index starting on more Prestige, up to the top of the track.
    #[must_use]
    pub fn with_handicap(mut self, side: usize, prestige: u32) -> Rules {
        self.start_prestige.0[side] += prestige.min(self.room_for_handicap(side)) as u8;
        self
    }
}

impl Dice {
    fn read(table: &Node) -> Result<Dice, Diagnostic> {
        let (faces, low) = (table.need("faces")?, table.need("low")?.number(-20..=20)?);
        if !(1..=100).contains(&faces.list()?.len()) {
            return Err(faces.error("a die has from 1 to 100 faces"));
        }
        let faces = faces.list()?.iter().map(|face| Ok(face.number(0..=20)? as u8));
        Ok(Dice {
            faces: faces.collect::<Result<_, Diagnostic>>()?,
            low,
            high: table.need("high")?.number(low + 1..=21)?,
        })
    }
}

impl Vp {
    fn read(table: &Node) -> Result<Vp, Diagnostic> {
        let mut forces: Vec<(i32, i32)> = Vec::new();
        for step in table.need("forces")?.list()? {
            let [mr, vp] = step.list()? else {
                return Err(step.expected("a number of MRs and their VP"));
            };
            let least = forces.last().map_or(1, |&(below, _)| below + 1);
            forces.push((mr.number(least..=100)?, vp.number(0..=40)?));
        }
        Ok(Vp {
            forces,
            anarchy: table.need_number("anarchy", 0..=20)?,
            influence: table.need_number("influence", 0..=20)?,
            most: table.need_number("most", 1..=255)?,
        })
    }

    /// What this many uncommitted MRs earn.
    pub(crate) fn for_forces(&self, mr: i32) -> i32 {
        self.forces.iter().rfind(|&&(least, _)| mr >= least).map_or(0, |&(_, vp)| vp)
    }
}
