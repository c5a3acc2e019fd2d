//! Following a game from one side's seat, and saying which rows change. Play and fitting both see through
//! this, so they cannot come to differ.

use brink_kernel::{Game, Member};
use brink_twilight::{
    Board, BySide, CardSet, Country, CountrySet, MAX_COUNTRIES, REGIONS, Rules, Side,
};

use super::block::{BLOCKS, TRACKS};
use super::cards::CardRows;
use super::cell::{CIVIL_WAR, COUNTRY, Cell};
use super::context::{COMMON, SINGLE};
use super::facts::Facts;
use super::layout::{Layout, Row};
use super::map::Turned;

/// Whatever keeps the blocks' sums.
pub(crate) trait Sink {
    /// In `block`, the row `new` takes the place of `old`.
    fn swap(&mut self, block: usize, old: Row, new: Row);
}

#[derive(Clone, Copy)]
pub(crate) struct Sight {
    pub(super) board: Board,
    /// The battlegrounds where each side could place if it had no influence there.
    pub(super) near: BySide<CountrySet>,
    pub(super) countries: [(Cell, Row); MAX_COUNTRIES],
    pub(super) regions: [Turned; REGIONS],
    pub(super) facts: Facts,
    common: [Row; COMMON],
    pub(super) single: [Row; SINGLE.len()],
}

impl Sight {
    /// The board at the start and no cards, as the US sees them. Every row is put into `sink`.
    pub(crate) fn new(rules: &Rules, layout: &Layout, sink: &mut impl Sink) -> Sight {
        let board = *rules.start().board();
        let facts = Facts::default();
        let mut sight = Sight {
            board,
            near: BySide::from_fn(|side| reach(rules, &board, side)),
            countries: [(Cell::default(), 0); MAX_COUNTRIES],
            regions: Default::default(),
            facts,
            common: layout.context.common_keys(&facts),
            single: [0; SINGLE.len()],
        };
        for (firsts, key) in layout.context.common.iter().zip(sight.common) {
            (0..BLOCKS).for_each(|block| sink.swap(block, 0, firsts[block] + key));
        }
        sight.recount(rules, layout, rules.map().spaces(), rules.map().spaces(), sink);
        sight.see_facts(layout, &Facts { turn: 1, ..facts }, sink);
        sight
    }

    #[inline(always)]
    pub(crate) fn see_board(
        &mut self,
        rules: &Rules,
        layout: &Layout,
        board: &Board,
        sink: &mut impl Sink,
    ) {
        let old = &self.board;
        let altered = if old.same_map(board) { CountrySet::EMPTY } else { rules.map().spaces() };
        let turned = |side: Side| old.control(side) ^ board.control(side);
        let turned = altered | turned(Side::Us) | turned(Side::Ussr);
        let mut stale = old.differences(board) | turned;
        if stale.is_empty() {
            return;
        }
        for side in Side::BOTH {
            let (before, after) = (old.presence(side), board.presence(side));
            let near = if altered.is_empty() && before.is_within(after) {
                let beside = |near, country| near | rules.map().country(country).neighbours;
                (after - before).iter().fold(self.near[side], beside) & board.battlegrounds()
            } else {
                reach(rules, board, side)
            };
            stale |= near ^ std::mem::replace(&mut self.near[side], near);
        }
        self.board = *board;
        self.recount(rules, layout, stale, turned, sink);
    }

    /// Looks again at the `stale` countries, and at the regions of those whose control has `turned`.
    #[inline(always)]
    fn recount(
        &mut self,
        rules: &Rules,
        layout: &Layout,
        stale: CountrySet,
        turned: CountrySet,
        sink: &mut impl Sink,
    ) {
        for country in stale {
            let cell = self.cell(rules, country);
            let row = layout.map.row(country, cell);
            let (_, old) = std::mem::replace(&mut self.countries[country.index()], (cell, row));
            sink.swap(usize::from(layout.map.block[country.index()]), old, row);
        }
        if turned.is_empty() {
            return;
        }
        for (at, region) in rules.map().regions().iter().enumerate() {
            if region.countries.meets(turned) {
                let rows = layout.map.region(at, &self.board.count(region));
                for (old, new) in self.regions[at].iter().zip(&rows) {
                    sink.swap(at, old[0], new[0]);
                }
                self.regions[at] = rows;
            }
        }
    }

    #[inline(always)]
    fn cell(&self, rules: &Rules, country: Country) -> Cell {
        let [us, ussr] = Side::BOTH.map(|side| self.board.influence(side, country));
        let near = |side: Side| usize::from(self.near[side].contains(country)) << side as usize;
        let kind = match self.board.battlegrounds().contains(country) {
            true => near(Side::Us) | near(Side::Ussr),
            false if rules.map().civil_war() == Some(country) => CIVIL_WAR,
            false => COUNTRY,
        };
        Cell::new(self.board.stability(country), kind, us, ussr)
    }

    #[inline(always)]
    pub(crate) fn see_facts(&mut self, layout: &Layout, new: &Facts, sink: &mut impl Sink) {
        (self.common, self.single) = self.suppose(layout, new, sink);
        self.facts = *new;
    }

    /// Tells `sink` what would change with the facts `new`, and gives their keys and rows.
    #[inline(always)]
    pub(super) fn suppose(
        &self,
        layout: &Layout,
        new: &Facts,
        sink: &mut impl Sink,
    ) -> ([Row; COMMON], [Row; SINGLE.len()]) {
        let (mut common, is_level) = (self.common, self.facts.is_level_with(new));
        if !is_level {
            common = layout.context.common_keys(new);
            for (kind, firsts) in layout.context.common.iter().enumerate() {
                if common[kind] != self.common[kind] {
                    for (block, first) in firsts.iter().enumerate() {
                        sink.swap(block, first + self.common[kind], first + common[kind]);
                    }
                }
            }
        }
        let mut single = self.single;
        layout.context.update(
            &self.facts,
            new,
            is_level,
            #[inline(always)]
            |at, row| {
                let old = std::mem::replace(&mut single[at], row);
                if old != row {
                    sink.swap(SINGLE[at], old, row);
                }
            },
        );

        see_cards(&layout.cards, &self.facts, new, sink);
        (common, single)
    }
}

/// Where `side` is near.
#[inline(always)]
fn reach(rules: &Rules, board: &Board, side: Side) -> CountrySet {
    (rules.map().beside(board.presence(side)) | board.doorstep(side)) & board.battlegrounds()
}

#[inline(always)]
fn see_cards(rows: &CardRows, old: &Facts, new: &Facts, sink: &mut impl Sink) {
    let held = if old.viewer == new.viewer { CardSet::EMPTY } else { old.hand | old.seen };
    let moved = held
        | (old.hand ^ new.hand)
        | (old.seen ^ new.seen)
        | (old.unseen ^ new.unseen)
        | (old.discards ^ new.discards)
        | (old.hazards.dead ^ new.hazards.dead) & new.hand;
    for card in moved {
        let (from, to) = (CardRows::place(old, card), CardRows::place(new, card));
        for &(block, first) in &rows.cards[card.index()] {
            sink.swap(block, first + from, first + to);
        }
    }
    for one in old.in_force ^ new.in_force {
        for &(block, row) in &rows.lasting[one.index()] {
            let (from, to) = if new.in_force.contains(one) { (0, row) } else { (row, 0) };
            sink.swap(block, from, to);
        }
    }
    for one in (old.in_force | new.in_force) & rows.fading {
        let (from, to) = (rows.fading_row(old, one), rows.fading_row(new, one));
        if from != to {
            sink.swap(TRACKS, from, to);
        }
    }
}
