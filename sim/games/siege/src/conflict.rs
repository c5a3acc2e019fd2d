//! Wars, Uprisings and coups: their counters, and how the die is read for each.

use crate::pack::{Area, AreaSet, Card, Region};
use crate::{Board, BySide, Dice, Rules, Side};

/// Identifies a conflict: an Uprising by its nation, or a War by its card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Front {
    Uprising(Area),
    War(Card),
}

/// A party to a conflict. In an Uprising, A is the Rebels and B the Government. A high roll is good for A.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Faction {
    A,
    B,
}

impl Faction {
    pub(crate) const BOTH: [Faction; 2] = [Faction::A, Faction::B];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Conflict {
    pub(crate) front: Front,
    /// The marker's box, from the left. An Uprising has two: Strong, and then Weak.
    pub(crate) position: u8,
    pub(crate) is_stalemate: bool,
    /// The MRs that each side has committed to faction A, and to faction B.
    pub(crate) mr: [BySide<u8>; 2],
    /// Whether it has been rolled for in this impulse, or this Cleanup Phase.
    pub(crate) is_fought: bool,
}

/// The `position` of a Weak Uprising.
pub(crate) const WEAK: u8 = 1;

impl Default for Conflict {
    fn default() -> Conflict {
        Conflict::new(Front::Uprising(Area::default()), WEAK)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Coup {
    pub(crate) owner: Side,
    pub(crate) region: Region,
    /// The target nation, or `None` while the coup is declared but not yet started.
    pub(crate) target: Option<Area>,
    pub(crate) cells: BySide<u8>,
}

/// The three kinds of result of a modified roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Band {
    Low,
    Middle,
    High,
}

impl Dice {
    pub(crate) fn band(&self, total: i32) -> Band {
        match total {
            _ if total <= self.low => Band::Low,
            _ if total >= self.high => Band::High,
            _ => Band::Middle,
        }
    }

    /// The result of a fight. `is_pulled` (Instability or a Stalemate) moves the total 1 toward the middle band.
    pub(crate) fn fight(&self, total: i32, is_pulled: bool) -> Band {
        let pull = [1, 0, -1][self.band(total) as usize];
        self.band(if is_pulled { total + pull } else { total })
    }

    /// How many faces give each [`Band`].
    pub(crate) fn ways(&self, result: impl Fn(i32) -> Band) -> [i32; 3] {
        let mut ways = [0; 3];
        self.faces.iter().for_each(|&face| ways[result(face.into()) as usize] += 1);
        ways
    }

    /// How many faces reach `least`.
    pub(crate) fn ways_to_reach(&self, least: i32) -> i32 {
        self.faces.iter().filter(|&&face| i32::from(face) >= least).count() as i32
    }
}

impl Front {
    /// The nations involved in the conflict.
    pub(crate) fn nations(self, rules: &Rules) -> AreaSet {
        match self {
            Front::Uprising(nation) => AreaSet::only(nation),
            Front::War(card) => rules.deck.war(card).nations(),
        }
    }

    /// The modifier of each box of its track.
    pub(crate) fn track(self, rules: &Rules) -> &[i32] {
        match self {
            Front::Uprising(_) => &[0, 0],
            Front::War(card) => &rules.deck.war(card).track,
        }
    }
}

impl Conflict {
    pub(crate) fn new(front: Front, position: u8) -> Conflict {
        Conflict { front, position, is_stalemate: false, mr: Default::default(), is_fought: false }
    }

    pub(crate) fn mr_of(&self, side: Side) -> u8 {
        self.mr[0][side] + self.mr[1][side]
    }

    pub(crate) fn modifier(&self, rules: &Rules, board: &Board) -> i32 {
        let printed = self.front.track(rules)[usize::from(self.position)];
        let events =
            board.modifiers.iter().map(|one| rules.deck.modifier(one)).filter(|of| of.fights != 0);
        let events = events.map(|of| of.fights * self.lean(rules, board, of.side));
        printed + self.mr[0].total() - self.mr[1].total() + events.sum::<i32>()
    }

    /// 1 if `side` fights for faction A, -1 if for B, and else 0. It fights for a faction that it leads, or else for the
    /// one in which it has more MRs.
    fn lean(&self, rules: &Rules, board: &Board, side: Side) -> i32 {
        let leads = |at: usize| matches!(self.front, Front::War(card) if board.leads_any(rules, side, rules.deck.war(card).factions[at]));
        (leads(0), self.mr[0][side]).cmp(&(leads(1), self.mr[1][side])) as i32
    }

    /// Whether a Stalemate or an unstable nation moves the roll one point toward the middle band.
    pub(crate) fn is_pulled(&self, rules: &Rules, board: &Board) -> bool {
        let is_unstable = |nation| board.is_unstable(rules, nation);
        self.is_stalemate || self.front.nations(rules).iter().any(is_unstable)
    }

    pub(crate) fn commitment_cost(&self, rules: &Rules) -> i32 {
        match self.front {
            Front::Uprising(_) if self.position == WEAK => rules.costs.weak_uprising,
            Front::Uprising(_) => rules.costs.strong_uprising,
            Front::War(card) => {
                rules.deck.war(card).cost + i32::from(self.is_stalemate) * rules.costs.stalemate
            }
        }
    }

    /// Whether `side` may pay to send MRs to the faction `backed`.
    pub(crate) fn admits(&self, rules: &Rules, board: &Board, side: Side, backed: Faction) -> bool {
        let is_run_by_a_rival = rules.is_run_by_a_rival(side);
        if is_run_by_a_rival && self.mr[1 - backed as usize][side] > 0 {
            return false;
        }
        let Front::War(card) = self.front else {
            return !is_run_by_a_rival || rules.readings.communism_may_build;
        };
        let war = rules.deck.war(card);
        (war.uprising_in.is_some() || board.leads_any(rules, side, war.factions[backed as usize]))
            && war.is_open_to(board, side)
            && (!is_run_by_a_rival || war.helps_communism[backed as usize])
    }

    /// The side that wins when `faction` does. Sides that lead one of the faction's nations come first, and then sides
    /// that only backed it. Within each group, the side with the most MRs in the faction wins.
    pub(crate) fn winner(&self, rules: &Rules, board: &Board, faction: Faction) -> Option<Side> {
        let mr = self.mr[faction as usize];
        let Front::War(card) = self.front else { return mr.sole_leader() };
        let nations = rules.deck.war(card).factions[faction as usize];
        let claim = |side: Side| (board.leads_any(rules, side, nations), mr[side]);
        // `max_by_key` takes the last of equals, so the Tie-Breaking Order is reversed.
        let strongest = Side::BY_TIES.into_iter().rev().max_by_key(|&side| claim(side));
        strongest.filter(|&side| claim(side) > (false, 0))
    }
}

impl Board {
    /// The factions to which a card may send the volunteers of `side`: either of an Uprising, or a Minor Nation
    /// that fights a Power.
    pub(crate) fn supportable(
        &self,
        rules: &Rules,
        side: Side,
    ) -> impl Iterator<Item = (Front, Faction)> {
        let is_power = |nation| rules.map.power(nation).is_some();
        let takes_support = move |&(front, faction): &(Front, Faction)| {
            let Front::War(card) = front else { return true };
            let war = rules.deck.war(card);
            let (own, enemy) = (war.factions[faction as usize], war.factions[1 - faction as usize]);
            let is_victim = !own.iter().all(is_power) && enemy.iter().any(is_power);
            (war.uprising_in.is_some() || is_victim) && war.is_open_to(self, side)
        };
        let fronts = self.conflicts.iter().map(|conflict| conflict.front);
        fronts.flat_map(|front| Faction::BOTH.map(|faction| (front, faction))).filter(takes_support)
    }
}

impl Coup {
    /// The side with the most Coup Cells there, or in a tie its owner.
    pub(crate) fn winner(&self) -> Side {
        self.cells.sole_leader().unwrap_or(self.owner)
    }
}
