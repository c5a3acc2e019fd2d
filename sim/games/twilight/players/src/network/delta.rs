//! Pricing a change of influence in one country, without updating the accumulators.

use brink_agents::network::{Accumulator, Feature};
use brink_kernel::Member;
use brink_twilight::{Country, CountrySet, REGIONS, Rules, Side};

use super::Model;
use super::accumulators::Accumulators;
use super::country_key::{CountryKey, Shift, TRANSITIONS};
use super::map::ControlTransitions;

/// Prices changes for one side, country by country.
pub(crate) struct DeltaEvaluator<'a> {
    accumulators: &'a Accumulators,
    model: &'a Model,
    rules: &'a Rules,
    side: Side,
    /// The countries next to a battleground that the side cannot yet reach.
    gateways: CountrySet,
}

/// Prices changes of influence in one country, for the side of a [`DeltaEvaluator`].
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
    /// A cache of the side's gain in nearby battlegrounds when it (0) or its foe (1) enters or leaves this country.
    reach: [Option<i32>; 2],
    rows: &'a [Accumulator],
    deltas: &'a DeltaEvaluator<'a>,
}

impl Accumulators {
    #[inline(always)]
    pub(crate) fn deltas<'a>(
        &'a self,
        model: &'a Model,
        rules: &'a Rules,
        side: Side,
    ) -> DeltaEvaluator<'a> {
        let board = &self.tracker.board;
        let far = board.battlegrounds() - self.tracker.near[side] - board.presence(side);
        let gateways = far
            .iter()
            .fold(CountrySet::EMPTY, |all, one| all | rules.map().country(one).neighbours);
        DeltaEvaluator { accumulators: self, model, rules, side, gateways }
    }
}

impl DeltaEvaluator<'_> {
    /// Calls `each` with the [`CountryDelta`] of every one of `countries` in turn.
    #[inline(always)]
    pub(crate) fn over(&self, countries: CountrySet, mut each: impl FnMut(&mut CountryDelta)) {
        let (accumulators, side, rows) = (self.accumulators, self.side, self.model.rows());
        let (tracker, map) = (&accumulators.tracker, &self.model.features.map);
        for region in (0..REGIONS).filter(|&region| countries.meets(map.areas[region])) {
            let transitions = &tracker.regions[region];
            let sum = accumulators.sums[region].without(&rows[usize::from(transitions[0][0])]);
            let sum = sum.without(&rows[usize::from(transitions[1][0])]);
            for country in countries & map.areas[region] {
                let (key, row) = tracker.countries[country.index()];
                each(&mut CountryDelta {
                    country,
                    key,
                    own: tracker.board.influence(side, country),
                    foe: tracker.board.influence(side.foe(), country),
                    sign: side.sign(),
                    first: map.countries[country.index()],
                    rest: sum.without(&rows[usize::from(row)]),
                    transitions,
                    value: accumulators.values[region],
                    reach: [None; 2],
                    rows,
                    deltas: self,
                });
            }
        }
    }

    /// Entering or leaving a country can bring the battlegrounds beside it within reach, or put them out of it.
    #[inline(always)]
    fn reach_gain(&self, country: Country, side: Side) -> i32 {
        let (tracker, map) = (&self.accumulators.tracker, self.rules.map());
        let (board, map_features) = (&tracker.board, &self.model.features.map);
        let neighbours = map.country(country).neighbours & board.battlegrounds();
        let mut gain = 0;
        for next in neighbours - board.presence(side) - board.beside_superpower(side) {
            let others = map.country(next).neighbours & board.presence(side);
            if others.is_within(CountrySet::only(country)) {
                let ((key, old), accumulator) =
                    (tracker.countries[next.index()], map_features.accumulator[next.index()]);
                let new = map_features.feature(next, key.toggle_near(side));
                gain += self.accumulators.gain(self.model, usize::from(accumulator), old, new);
            }
        }
        self.side.sign() * gain
    }
}

impl CountryDelta<'_> {
    /// What the side gains if it comes to have `own` influence here, and its foe `foe`.
    #[inline(always)]
    pub(crate) fn gain(&mut self, own: i32, foe: i32) -> i32 {
        let mut gain = self.gain_here(self.key.shift(self.sign * (own - foe), own.min(foe)));
        if (own == 0) != (self.own == 0) {
            self.reach[0] = Some(match self.reach[0] {
                Some(gain) => gain,
                None if own > 0 && !self.deltas.gateways.contains(self.country) => 0,
                None => self.deltas.reach_gain(self.country, self.deltas.side),
            });
            gain += self.reach[0].unwrap_or(0);
        }
        if (foe == 0) != (self.foe == 0) {
            if self.reach[1].is_none() {
                self.reach[1] = Some(self.deltas.reach_gain(self.country, self.deltas.side.foe()));
            }
            gain += self.reach[1].unwrap_or(0);
        }
        gain
    }

    /// What placing here gains by bringing adjacent battlegrounds within reach. The side has no influence in any of its
    /// `gateways`, so a placement there is always its first.
    #[inline(always)]
    pub(crate) fn entry_gain(&self) -> i32 {
        let CountryDelta { country, deltas, .. } = *self;
        if deltas.gateways.contains(country) { deltas.reach_gain(country, deltas.side) } else { 0 }
    }

    /// What the side gains by `shift`, apart from the countries around.
    #[inline(always)]
    pub(crate) fn gain_here(&self, shift: Shift) -> i32 {
        let (transition, row) =
            (usize::from(shift.transition) % TRANSITIONS.len(), |row: Feature| {
                &self.rows[usize::from(row)]
            });
        let rows = [
            row(self.first + Feature::from(shift.offset)),
            row(self.transitions[0][transition]),
            row(self.transitions[1][transition]),
        ];
        self.sign * (self.rest.with(rows).value() - self.value)
    }
}
