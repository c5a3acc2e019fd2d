//! Pricing changes to single countries, by the dozen.

use brink_kernel::Member;
use brink_twilight::{Country, CountrySet, REGIONS, Rules, Side};

use super::Network;
use super::block::Block;
use super::map::CountryRows;
use super::outlook::Outlook;

/// What one side stands to gain in one country after another.
pub(crate) struct Lens<'a> {
    outlook: &'a Outlook,
    network: &'a Network,
    rules: &'a Rules,
    side: Side,
    /// Where the side's coming or going, and the foe's going, may change the reach to a battleground.
    gateways: [CountrySet; 2],
    region: usize,
    /// The region's sum once a country has changed hands: by battleground, old holder and new holder.
    turned: [Option<Block>; 18],
    /// Bit N: sum N is for this region.
    known: u32,
    pub(crate) country: Country,
    pub(crate) is_battleground: bool,
    pub(crate) stability: i32,
    /// The influence of the side, and of its foe.
    pub(crate) own: i32,
    pub(crate) foe: i32,
    rows: CountryRows,
    row: &'a Block,
    holder: usize,
    /// What the US gains around the country when the side, or its foe, enters or leaves it.
    reach: [Option<i32>; 2],
}

impl Outlook {
    /// Calls `each` with a lens on every one of `countries` in turn, as `side` sees it.
    #[inline(always)]
    pub(crate) fn survey(
        &self,
        network: &Network,
        rules: &Rules,
        side: Side,
        countries: CountrySet,
        mut each: impl FnMut(&mut Lens),
    ) {
        let Some(country) = countries.first() else { return };
        let (sight, map) = (&self.sight, &network.layout.map);

        let mut lens = Lens {
            outlook: self,
            network,
            rules,
            side,
            gateways: [sight.gateways[side], sight.gateways[side.foe()]],
            region: 0,
            turned: [None; _],
            known: 0,
            country,
            is_battleground: false,
            stability: 1,
            own: 0,
            foe: 0,
            rows: map.country(country, 1, 0),
            row: network.row(0),
            holder: 0,
            reach: [None; _],
        };
        for region in 0..REGIONS {
            lens.region = region;
            lens.known = 0;
            for country in countries & map.areas[region] {
                lens.focus(country);
                each(&mut lens);
            }
        }
    }
}

/// Who has control with this lead of the US, as an index: the USSR, nobody, the US.
#[inline(always)]
fn holder(lead: i32, stability: i32) -> usize {
    usize::from(lead > -stability) + usize::from(lead >= stability)
}

impl Lens<'_> {
    #[inline(always)]
    fn focus(&mut self, country: Country) {
        let (sight, board) = (&self.outlook.sight, &self.outlook.sight.board);
        (self.country, self.stability) = (country, board.stability(country));
        (self.own, self.foe) =
            (board.influence(self.side, country), board.influence(self.side.foe(), country));
        self.rows =
            self.network.layout.map.country(country, self.stability, sight.who_is_near(country));
        self.row = self.network.row(sight.countries[country.index()]);
        self.holder = holder(self.side.sign() * (self.own - self.foe), self.stability);
        let is_settled = |whose: usize| !self.gateways[whose].contains(country);
        self.reach = [is_settled(0).then_some(0), is_settled(1).then_some(0)];
        self.is_battleground = board.battlegrounds().contains(country);
    }

    /// What the side gains if it comes to have `own` influence here, and its foe `foe`.
    #[inline(always)]
    pub(crate) fn gain(&mut self, own: i32, foe: i32) -> i32 {
        let (sign, old, mut gain) = (self.side.sign(), self.row, -self.outlook.values[self.region]);
        if (own == 0) != (self.own == 0) {
            gain += self.reach[0].unwrap_or_else(|| self.reach_gain(0));
        }
        if (foe == 0) != (self.foe == 0) {
            gain += self.reach[1].unwrap_or_else(|| self.reach_gain(1));
        }
        let lead = sign * (own - foe);
        let new = self.network.row(self.rows.row(lead, own.min(foe)));
        let sum = match holder(lead, self.stability) {
            to if to == self.holder => &self.outlook.sums[self.region],
            to => self.turned(to),
        };
        sign * (gain + sum.swapped(old, new).value())
    }

    #[inline(always)]
    fn turned(&mut self, to: usize) -> &Block {
        let (outlook, network, region, from) =
            (self.outlook, self.network, self.region, self.holder);
        if self.rules.map().civil_war() == Some(self.country) {
            return &outlook.sums[region];
        }
        let battleground = self.is_battleground;
        let at = 9 * usize::from(battleground) + 3 * from + to;
        let slot = &mut self.turned[at];
        if self.known >> at & 1 == 0 {
            self.known |= 1 << at;
            let (mut count, old) = outlook.sight.regions[region];
            for (side, holder) in [(Side::Ussr, 0), (Side::Us, 2)] {
                let change = i32::from(to == holder) - i32::from(from == holder);
                count.countries[side] += change;
                count.battlegrounds[side] += change * i32::from(battleground);
            }
            let new = network.layout.map.region(region, &count);
            let scored = outlook.sums[region].swapped(network.row(old[0]), network.row(new[0]));
            *slot = Some(scored.swapped(network.row(old[1]), network.row(new[1])));
        }
        slot.as_ref().unwrap_or(&outlook.sums[region])
    }

    /// Entering or leaving a country can bring the battlegrounds beside it within reach, or put them out of it.
    fn reach_gain(&mut self, whose: usize) -> i32 {
        let (sight, map, country) = (&self.outlook.sight, self.rules.map(), self.country);
        let (board, layout) = (&sight.board, &self.network.layout);
        let side = if whose == 0 { self.side } else { self.side.foe() };
        let others = board.presence(side) - CountrySet::only(country);
        let beside = (map.country(country).neighbours & board.battlegrounds())
            - others
            - board.doorstep(side);
        let mut gain = 0;
        for next in beside.iter().filter(|&next| !map.country(next).neighbours.meets(others)) {
            let new = sight.row(layout, next, sight.who_is_near(next) ^ 1 << side as usize);
            let block = usize::from(layout.map.block[next.index()]);
            gain += self.outlook.gain(self.network, block, sight.countries[next.index()], new);
        }
        self.reach[whose] = Some(gain);
        gain
    }
}
