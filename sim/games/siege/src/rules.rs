//! The compiled rules: the rulebook's numbers and a content pack, with a study's changes merged over them.

use std::sync::LazyLock;

use brink_input::{Node, Result, numbers, read_each, switches, words};
use brink_kernel::Description;
use serde::Serialize;

use crate::pack::{Deck, Limits, Map, Track};
use crate::player::Outline;
use crate::{BySide, Side};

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
    /// The PPs that a side gets in a round in which it plays no Political Action.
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
    /// What the players need to know of the components, which follows from the rest.
    #[serde(skip)]
    pub(crate) outline: Outline,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Dice {
    pub(crate) faces: Vec<u8>,
    /// A modified roll of `low` or less is in the low band, and one of `high` or more is in the high band.
    pub(crate) low: i32,
    pub(crate) high: i32,
}

// Every Action costs at least 1 PP, since a free one could be repeated for ever.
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
    /// Pairs of a minimum number of uncommitted MRs and the VP that they earn, in ascending order.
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

pub(crate) static DESCRIPTION: LazyLock<Description> = LazyLock::new(|| {
    Node::built_in("game.toml", include_str!("../data/game.toml")).decode().expect("it is valid")
});

impl Rules {
    pub(crate) fn read(tree: &Node) -> Result<Rules> {
        let at = |key: &str| key.split('.').try_fold(tree, Node::need);
        let flag = |key: &str| at(key)?.boolean();
        let small = |key: &str, range| -> Result<u8> { Ok(at(key)?.number(range)? as u8) };
        let by_side = |key: &str, most: i32| -> Result<_> {
            let [one, two, three] = Side::ALL.map(|side| at(key)?.need_number(side.id(), 0..=most));
            Ok(BySide([one? as u8, two? as u8, three? as u8]))
        };
        let track = Track::read(at("zones")?, at("boxes")?)?;
        let map = Map::read(at("areas")?, at("regions")?, &track)?;
        let limits = Limits::read(at("limits")?)?;
        let (extended, cubes) = (flag("extended")?, small("cubes", 1..=99)?);
        let rounds = [small("rounds", 1..=9)?, small("extended_rounds", 1..=9)?];
        let hand = [small("hand", 1..=12)?, small("extended_hand", 1..=12)?];
        let reality_turn = small("eras.reality", 2..=99)?;
        let rules = Rules {
            deck: Deck::read(at("cards")?, &map, &track)?,
            two_players: small("players", 2..=3)? == 2,
            shifting: flag("shifting")?,
            extended,
            historical: flag("historical")?,
            no_draws: flag("no_draws")?,
            turns: small("turns", 1..=20)?,
            rounds: rounds[usize::from(extended)],
            hand: hand[usize::from(extended)].into(),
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
            outline: Outline::default(),
        };
        Ok(Rules { outline: Outline::of(&rules), ..rules })
    }
}

impl Dice {
    fn read(table: &Node) -> Result<Dice> {
        let (faces, low) = (table.need("faces")?, table.need("low")?.number(-20..=20)?);
        faces.ensure((1..=100).contains(&faces.list()?.len()), "a die has from 1 to 100 faces")?;
        let faces = read_each(faces.list()?, |face| Ok(face.number(0..=20)? as u8))?;
        Ok(Dice { faces, low, high: table.need_number("high", low + 1..=21)? })
    }
}

impl Vp {
    fn read(table: &Node) -> Result<Vp> {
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

    /// The VP that `mr` uncommitted MRs earn.
    pub(crate) fn for_forces(&self, mr: i32) -> i32 {
        self.forces.iter().rfind(|&&(least, _)| mr >= least).map_or(0, |&(_, vp)| vp)
    }
}
