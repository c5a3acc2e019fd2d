//! Pricing changes to single countries, by the dozen.

use brink_kernel::Member;
use brink_twilight::{Country, CountrySet, REGIONS, Rules, Side};

use super::Network;
use super::block::Block;
use super::cell::{Cell, Shift, TURNS};
use super::layout::Row;
use super::map::Turned;
use super::outlook::Outlook;

/// One side's look over the map.
pub(crate) struct Survey<'a> {
    outlook: &'a Outlook,
    network: &'a Network,
    rules: &'a Rules,
    side: Side,
    /// Where the side's coming would bring a battleground within reach.
    gateways: CountrySet,
}

/// What that side stands to gain in one country.
pub(crate) struct Lens<'a> {
    pub(crate) country: Country,
    pub(crate) cell: Cell,
    /// The influence of the side, and of its foe.
    pub(crate) own: i32,
    pub(crate) foe: i32,
    sign: i32,
    first: Row,
    /// The region's sum without the rows that a change here can swap.
    rest: Block,
    turned: &'a Turned,
    /// What the region is worth to the US as it stands.
    value: i32,
    /// What the side gains around the country when it, or its foe, enters or leaves it.
    reach: [Option<i32>; 2],
    rows: &'a [Block],
    survey: &'a Survey<'a>,
}

impl Outlook {
    #[inline(always)]
    pub(crate) fn survey<'a>(
        &'a self,
        network: &'a Network,
        rules: &'a Rules,
        side: Side,
    ) -> Survey<'a> {
        let board = &self.sight.board;
        let far = board.battlegrounds() - self.sight.near[side] - board.presence(side);
        let gateways = far
            .iter()
            .fold(CountrySet::EMPTY, |all, one| all | rules.map().country(one).neighbours);
        Survey { outlook: self, network, rules, side, gateways }
    }
}

impl Survey<'_> {
    /// Calls `each` with a lens on every one of `countries` in turn.
    #[inline(always)]
    pub(crate) fn over(&self, countries: CountrySet, mut each: impl FnMut(&mut Lens)) {
        let (outlook, side, rows) = (self.outlook, self.side, &self.network.rows[..]);
        let (sight, map) = (&outlook.sight, &self.network.layout.map);
        for region in (0..REGIONS).filter(|&region| countries.meets(map.areas[region])) {
            let turned = &sight.regions[region];
            let sum = outlook.sums[region].without(&rows[usize::from(turned[0][0])]);
            let sum = sum.without(&rows[usize::from(turned[1][0])]);
            for country in countries & map.areas[region] {
                let (cell, row) = sight.countries[country.index()];
                each(&mut Lens {
                    country,
                    cell,
                    own: sight.board.influence(side, country),
                    foe: sight.board.influence(side.foe(), country),
                    sign: side.sign(),
                    first: map.countries[country.index()],
                    rest: sum.without(&rows[usize::from(row)]),
                    turned,
                    value: outlook.values[region],
                    reach: [None; 2],
                    rows,
                    survey: self,
                });
            }
        }
    }

    /// Entering or leaving a country can bring the battlegrounds beside it within reach, or put them out of it.
    #[inline(always)]
    fn reach_gain(&self, country: Country, side: Side) -> i32 {
        let (sight, map) = (&self.outlook.sight, self.rules.map());
        let (board, rows) = (&sight.board, &self.network.layout.map);
        let neighbours = map.country(country).neighbours & board.battlegrounds();
        let mut gain = 0;
        for next in neighbours - board.presence(side) - board.doorstep(side) {
            let others = map.country(next).neighbours & board.presence(side);
            if others.is_within(CountrySet::only(country)) {
                let ((cell, old), block) =
                    (sight.countries[next.index()], rows.block[next.index()]);
                let new = rows.row(next, cell.toggle_near(side));
                gain += self.outlook.gain(self.network, usize::from(block), old, new);
            }
        }
        self.side.sign() * gain
    }
}

impl Lens<'_> {
    /// What the side gains if it comes to have `own` influence here, and its foe `foe`.
    #[inline(always)]
    pub(crate) fn gain(&mut self, own: i32, foe: i32) -> i32 {
        let mut gain = self.gain_here(self.cell.shift(self.sign * (own - foe), own.min(foe)));
        if (own == 0) != (self.own == 0) {
            self.reach[0] = Some(match self.reach[0] {
                Some(gain) => gain,
                None if own > 0 && !self.survey.gateways.contains(self.country) => 0,
                None => self.survey.reach_gain(self.country, self.survey.side),
            });
            gain += self.reach[0].unwrap_or(0);
        }
        if (foe == 0) != (self.foe == 0) {
            if self.reach[1].is_none() {
                self.reach[1] = Some(self.survey.reach_gain(self.country, self.survey.side.foe()));
            }
            gain += self.reach[1].unwrap_or(0);
        }
        gain
    }

    /// What any placement here gains in the countries around. The side is absent from all its gateways.
    #[inline(always)]
    pub(crate) fn entry_gain(&self) -> i32 {
        let Lens { country, survey, .. } = *self;
        if survey.gateways.contains(country) { survey.reach_gain(country, survey.side) } else { 0 }
    }

    /// What the side gains by `shift`, apart from the countries around.
    #[inline(always)]
    pub(crate) fn gain_here(&self, shift: Shift) -> i32 {
        let (turn, row) =
            (usize::from(shift.turn) % TURNS.len(), |row: Row| &self.rows[usize::from(row)]);
        let rows = [
            row(self.first + Row::from(shift.key)),
            row(self.turned[0][turn]),
            row(self.turned[1][turn]),
        ];
        self.sign * (self.rest.with(rows).value() - self.value)
    }
}
