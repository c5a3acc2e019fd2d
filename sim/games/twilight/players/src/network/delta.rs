//! Pricing a change of influence in one country, without updating the accumulators.

use brink_agents::network::{Accumulator, Feature};
use brink_kernel::Member;
use brink_twilight::{BySide, Country, CountrySet, MAX_COUNTRIES, REGIONS, Rules, Side};

use super::Model;
use super::accumulators::Accumulators;
use super::country_key::{CountryKey, Shift, TRANSITIONS};
use super::map::ControlTransitions;

/// What the US gains in the battlegrounds around each country, when a side enters or leaves that country and so comes
/// within reach of them or loses its reach.
pub(crate) struct AccessGains(BySide<[i16; MAX_COUNTRIES]>);

/// Prices changes of influence in one country, for one side.
pub(crate) struct CountryDelta<'a> {
    pub(crate) country: Country,
    pub(crate) key: CountryKey,
    /// The influence of the side, and of its foe.
    pub(crate) own: i32,
    pub(crate) foe: i32,
    sign: i32,
    first: Feature,
    /// The region's sum without the rows that a change here can swap.
    rest: Accumulator,
    transitions: &'a ControlTransitions,
    /// What the region is worth to the US as it stands.
    value: i32,
    /// The side's gain in nearby battlegrounds when it, or its foe, enters or leaves this country.
    own_access: i32,
    foe_access: i32,
    rows: &'a [Accumulator],
}

impl Accumulators {
    /// Works out the gains for each side's entering or leaving those of its `countries`.
    #[inline(always)]
    pub(crate) fn access_gains(
        &self,
        model: &Model,
        rules: &Rules,
        countries: BySide<CountrySet>,
    ) -> AccessGains {
        let (tracker, map) = (&self.tracker, &model.features.map);
        let (board, mut gains) = (&tracker.board, BySide::new([0i16; _], [0; _]));
        for side in Side::BOTH.into_iter().filter(|&side| !countries[side].is_empty()) {
            let present = board.presence(side);
            let around = board.battlegrounds() & rules.map().beside(countries[side]);
            for battleground in around - present - board.beside_superpower(side) {
                let neighbours = rules.map().country(battleground).neighbours;
                // The side's reach turns on any neighbour if it is in none, and on that one if it is in just one.
                let deciding = match (neighbours & present).len() {
                    0 => neighbours,
                    1 => neighbours & present,
                    _ => CountrySet::EMPTY,
                } & countries[side];
                if deciding.is_empty() {
                    continue;
                }
                let (key, old) = tracker.countries[battleground.index()];
                let new = map.feature(battleground, key.toggle_near(side));
                let gain = self.gain(model, map.accumulator[battleground.index()].into(), old, new);
                for country in deciding {
                    let sum = &mut gains[side][country.index()];
                    *sum = sum.saturating_add(gain.clamp(-30_000, 30_000) as i16);
                }
            }
        }
        AccessGains(gains)
    }

    /// Calls `each` with the [`CountryDelta`] of every one of `countries` in turn, for `side`.
    #[inline(always)]
    pub(crate) fn for_each_delta(
        &self,
        model: &Model,
        side: Side,
        access: &AccessGains,
        countries: CountrySet,
        mut each: impl FnMut(&CountryDelta),
    ) {
        let (tracker, map, rows) = (&self.tracker, &model.features.map, model.rows());
        for region in (0..REGIONS).filter(|&region| countries.meets(map.areas[region])) {
            let transitions = &tracker.regions[region];
            let sum = self.sums[region].without(&rows[usize::from(transitions[0][0])]);
            let sum = sum.without(&rows[usize::from(transitions[1][0])]);
            for country in countries & map.areas[region] {
                let (key, row) = tracker.countries[country.index()];
                let access = |of: Side| side.sign() * i32::from(access.0[of][country.index()]);
                each(&CountryDelta {
                    country,
                    key,
                    own: tracker.board.influence(side, country),
                    foe: tracker.board.influence(side.foe(), country),
                    sign: side.sign(),
                    first: map.countries[country.index()],
                    rest: sum.without(&rows[usize::from(row)]),
                    transitions,
                    value: self.values[region],
                    own_access: access(side),
                    foe_access: access(side.foe()),
                    rows,
                });
            }
        }
    }
}

impl CountryDelta<'_> {
    /// What the side gains if it comes to have `own` influence here, and its foe `foe`.
    #[inline(always)]
    pub(crate) fn gain(&self, own: i32, foe: i32) -> i32 {
        self.gain_here(self.key.shift(self.sign * (own - foe), own.min(foe)))
            + i32::from((own == 0) != (self.own == 0)) * self.own_access
            + i32::from((foe == 0) != (self.foe == 0)) * self.foe_access
    }

    /// What any placement here gains by bringing adjacent battlegrounds within reach.
    #[inline(always)]
    pub(crate) fn entry_gain(&self) -> i32 {
        i32::from(self.own == 0) * self.own_access
    }

    /// What the side gains by `shift`, apart from the countries around.
    #[inline(always)]
    pub(crate) fn gain_here(&self, shift: Shift) -> i32 {
        let transition = usize::from(shift.transition) % TRANSITIONS.len();
        let row = |feature: Feature| &self.rows[usize::from(feature)];
        let rows = [
            row(self.first + Feature::from(shift.offset)),
            row(self.transitions[0][transition]),
            row(self.transitions[1][transition]),
        ];
        self.sign * (self.rest.with(rows).value() - self.value)
    }
}
