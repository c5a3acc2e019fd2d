//! Following a game from one side's seat, and saying which rows change. Play and fitting both see through
//! this, so they cannot come to differ.

use brink_kernel::{Game, Member};
use brink_twilight::{
    Board, BySide, CardSet, Country, CountrySet, MAX_COUNTRIES, REGIONS, RegionCount, Rules, Side,
};

use super::block::{BLOCKS, TRACKS};
use super::cards::CardRows;
use super::context::{COMMON, SINGLE};
use super::facts::Facts;
use super::layout::{Layout, Row};

/// Whatever keeps the blocks' sums.
pub(crate) trait Sink {
    /// In `block`, the row `new` takes the place of `old`.
    fn swap(&mut self, block: usize, old: Row, new: Row);
}

#[derive(Clone, Copy)]
pub(crate) struct Sight {
    pub(super) board: Board,
    /// Where each side could place if it had no influence there, and every country that is no battleground.
    pub(super) near: BySide<CountrySet>,
    /// Where each side's coming or going may change which battlegrounds it is near.
    pub(super) gateways: BySide<CountrySet>,
    pub(super) countries: [Row; MAX_COUNTRIES],
    pub(super) regions: [(RegionCount, [Row; 2]); REGIONS],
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
            near: BySide::from_fn(|side| reach(rules, &board, side).0),
            gateways: BySide::from_fn(|side| reach(rules, &board, side).1),
            countries: [0; MAX_COUNTRIES],
            regions: std::array::from_fn(|at| (board.count(&rules.map().regions()[at]), [0; 2])),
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
            if old.presence(side) != board.presence(side) || !altered.is_empty() {
                let (near, gateways) = reach(rules, board, side);
                stale |= near ^ self.near[side];
                (self.near[side], self.gateways[side]) = (near, gateways);
            }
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
            let row = self.row(layout, country, self.who_is_near(country));
            let old = std::mem::replace(&mut self.countries[country.index()], row);
            sink.swap(usize::from(layout.map.block[country.index()]), old, row);
        }
        if turned.is_empty() {
            return;
        }
        for (at, region) in rules.map().regions().iter().enumerate() {
            if region.countries.meets(turned) {
                let count = self.board.count(region);
                let rows = layout.map.region(at, &count);
                let (_, old) = std::mem::replace(&mut self.regions[at], (count, rows));
                (0..2).for_each(|which| sink.swap(at, old[which], rows[which]));
            }
        }
    }

    #[inline(always)]
    pub(super) fn row(&self, layout: &Layout, country: Country, near: usize) -> Row {
        let (us, ussr) =
            (self.board.influence(Side::Us, country), self.board.influence(Side::Ussr, country));
        layout
            .map
            .country(country, self.board.stability(country), near)
            .row(us - ussr, us.min(ussr))
    }

    /// Bit N: side N is near `country`.
    #[inline(always)]
    pub(super) fn who_is_near(&self, country: Country) -> usize {
        usize::from(self.near[Side::Us].contains(country))
            | usize::from(self.near[Side::Ussr].contains(country)) << 1
    }

    #[inline(always)]
    pub(crate) fn see_facts(&mut self, layout: &Layout, new: &Facts, sink: &mut impl Sink) {
        let common = layout.context.common_keys(new);
        for (kind, firsts) in layout.context.common.iter().enumerate() {
            if common[kind] != self.common[kind] {
                for (block, first) in firsts.iter().enumerate() {
                    sink.swap(block, first + self.common[kind], first + common[kind]);
                }
            }
        }
        let mut single = self.single;
        layout.context.update(&mut single, &self.facts, new);
        for (at, block) in SINGLE.into_iter().enumerate() {
            if single[at] != self.single[at] {
                sink.swap(block, self.single[at], single[at]);
            }
        }
        see_cards(&layout.cards, &self.facts, new, sink);
        (self.facts, self.common, self.single) = (*new, common, single);
    }
}

/// Where `side` is near, and its gateways.
#[inline(always)]
fn reach(rules: &Rules, board: &Board, side: Side) -> (CountrySet, CountrySet) {
    let (present, mut gateways) = (board.presence(side), CountrySet::EMPTY);
    let near = rules.map().beside(present)
        | board.doorstep(side)
        | (rules.map().spaces() - board.battlegrounds());
    for battleground in board.battlegrounds() - present - board.doorstep(side) {
        let neighbours = rules.map().country(battleground).neighbours;
        let footholds = neighbours & present;
        gateways |= match footholds.len() {
            0 => neighbours,
            1 => footholds,
            _ => CountrySet::EMPTY,
        };
    }
    (near, gateways)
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
