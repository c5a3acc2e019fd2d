//! What the board is worth, kept in a form where the gain from any change is a few look-ups.
//!
//! The board's value is a sum: for each country, its worth times a curve of the lead there; for each region,
//! its exact score; and for each battleground, whether a side can reach it. An [`BoardEvaluation`] lasts a game, and
//! redoes only the regions where control has changed.

use brink_kernel::{Member, Stream, simd_dispatch};
use brink_twilight::{
    Board, BySide, Card, CardSet, Country, CountrySet, MAX_COUNTRIES, REGIONS, RegionCount, Rules,
    Side, Standing, State,
};

use super::curves::{Curve, SHARE_BITS, Stake, Stakes};
use super::tables::Tables;

/// Who controls a country where a side has this `lead`: 0 for its foe, 1 for nobody and 2 for that side.
#[inline(always)]
fn holder(lead: i32, stability: i32) -> usize {
    usize::from(lead > -stability) + usize::from(lead >= stability)
}

/// The gain in the region's standing (presence, domination or control) if the foe, nobody or this side comes to control
/// a country.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Standings {
    gains: [i16; 3],
    stakes: [Stake; 2],
}

#[derive(Clone, Copy, Default)]
struct RegionOutlook {
    /// How much the region matters, in percent. It is higher the sooner its scoring card is likely to be played.
    urgency: i32,
    /// The hundredths of a VP for each standing.
    scores: [i32; 4],
    /// By the US's standing and the USSR's, what the two are worth to the US.
    values: [[i32; 4]; 4],
    /// The worth of both sides' standing, to the US.
    value: i32,
    /// By side, battleground and holder: what that side gains when one such country changes hands.
    changes: BySide<[[Standings; 3]; 2]>,
}

#[derive(Clone)]
pub(super) struct BoardEvaluation {
    worth: [i16; MAX_COUNTRIES],
    jitter: [i8; MAX_COUNTRIES],
    /// The last is for the civil war's space, which counts for no standing.
    regions: [RegionOutlook; REGIONS + 1],
    battlegrounds: CountrySet,
    control: BySide<CountrySet>,
    presence: BySide<CountrySet>,
    /// Where each side can place, and where it can from two footholds or more.
    reach: BySide<CountrySet>,
    reach_twice: BySide<CountrySet>,
    /// Where a foothold would bring a battleground within each side's reach.
    gateways: BySide<CountrySet>,
    /// The turn, and the scoring cards held, unseen and discarded, that the urgencies were worked out for.
    timing: (i32, [CardSet; 3]),
}

impl BoardEvaluation {
    /// An outlook that must be refreshed before use.
    pub(super) fn new() -> BoardEvaluation {
        BoardEvaluation {
            worth: [0; MAX_COUNTRIES],
            jitter: [0; MAX_COUNTRIES],
            regions: Default::default(),
            battlegrounds: CountrySet::EMPTY,
            control: BySide::default(),
            presence: BySide::default(),
            reach: BySide::default(),
            reach_twice: BySide::default(),
            gateways: BySide::default(),
            timing: (0, [CardSet::EMPTY; 3]),
        }
    }

    /// Brings everything up to `state`, for a side that knows `held` to be in one hand or the other.
    pub(super) fn refresh(
        &mut self,
        tables: &Tables,
        rules: &Rules,
        state: &State,
        held: CardSet,
        stream: &mut Stream,
    ) {
        let first_time = self.timing.0 == 0;
        if first_time {
            let most = tables.weights.country.jitter;
            self.jitter.fill_with(|| (stream.below(2 * most as usize + 1) as i32 - most) as i8);
        }
        let unseen = (state.draw_pile() | state.hand(Side::Us) | state.hand(Side::Ussr)) - held;
        let spent = state.discards() | state.table();
        let timing =
            (state.turn(), [held, unseen, spent].map(|cards| cards & rules.deck().scoring()));
        let mut stale = self.battlegrounds ^ state.board().battlegrounds();
        if timing != self.timing || !stale.is_empty() {
            (self.timing, self.battlegrounds) = (timing, state.board().battlegrounds());
            stale |= self.reweigh(tables, rules, state);
        }
        self.recount(rules, state.board(), stale);
        for side in Side::BOTH {
            if first_time || self.presence[side] != state.board().presence(side) {
                self.find_reach(rules, state.board(), side);
            }
        }
    }

    /// Updates the standings of the regions where control has changed on `board`, or that have a `stale` country.
    pub(super) fn recount(&mut self, rules: &Rules, board: &Board, stale: CountrySet) {
        let changed = stale | self.changed_hands(board);
        for (outlook, region) in self.regions.iter_mut().zip(rules.map().regions()) {
            if changed.meets(region.countries) {
                simd_dispatch(
                    #[inline(always)]
                    || outlook.recount(board.count(region)),
                );
            }
        }
        self.control = BySide::from_fn(|side| board.control(side));
    }

    /// The countries whose control on `board` is not as last counted.
    #[inline(always)]
    pub(super) fn changed_hands(&self, board: &Board) -> CountrySet {
        let changed = |side: Side| self.control[side] ^ board.control(side);
        changed(Side::Us) | changed(Side::Ussr)
    }

    /// How soon a scoring card is likely to be played.
    fn imminence(&self, tables: &Tables, rules: &Rules, card: Card) -> i32 {
        let (urgency, (turn, [held, unseen, spent])) = (&tables.weights.urgency, self.timing);
        let wait = rules.first_turn(rules.card(card).period) - turn;
        match () {
            () if held.contains(card) => urgency.in_hand,
            () if unseen.contains(card) => urgency.unseen,
            // It comes back only after a reshuffle, for which the game may be too short.
            () if spent.contains(card) => urgency.discarded * (rules.turns() - turn).min(4) / 4,
            () if wait > 0 => (urgency.waiting - urgency.per_turn * wait).max(0),
            () => 0,
        }
    }

    /// Works out every country's worth, and gives the countries of the regions whose urgency changed.
    fn reweigh(&mut self, tables: &Tables, rules: &Rules, state: &State) -> CountrySet {
        let (weights, board) = (&tables.weights.country, state.board());
        let mut urgencies = [tables.weights.urgency.always; REGIONS];
        let mut counted = [0; MAX_COUNTRIES];
        for scorer in &tables.scorers {
            let imminence = self.imminence(tables, rules, scorer.card);
            match scorer.region {
                Some(region) => urgencies[region] += imminence,
                None => scorer
                    .area
                    .iter()
                    .for_each(|country| counted[country.index()] += weights.counted * imminence),
            }
        }
        let doorsteps = board.beside_superpower(Side::Us) | board.beside_superpower(Side::Ussr);
        let mut stale = CountrySet::EMPTY;
        for (index, (outlook, urgency)) in self.regions.iter_mut().zip(urgencies).enumerate() {
            let region = state.region(rules, index);
            let battleground =
                weights.battleground + if region.control.is_none() { weights.decisive } else { 0 };
            for country in region.countries {
                let base = if board.battlegrounds().contains(country) {
                    battleground
                } else {
                    weights.other
                };
                let worth = (base
                    + weights.beside_superpower * i32::from(doorsteps.contains(country)))
                    * urgency;
                let scale = 100 + i32::from(self.jitter[country.index()]);
                self.worth[country.index()] =
                    ((worth + counted[country.index()]) * scale / 10_000) as i16;
            }
            let standings =
                [Standing::Absent, Standing::Presence, Standing::Domination, Standing::Control];
            let scores = standings
                .map(|standing| region.vp(standing).map_or(weights.victory, |vp| 100 * vp));
            if (outlook.urgency, outlook.scores) != (urgency, scores) {
                (outlook.urgency, outlook.scores) = (urgency, scores);
                outlook.values = scores
                    .map(|us| scores.map(|ussr| (us - ussr) * urgency * weights.standing / 10_000));
                stale |= region.countries;
            }
        }
        if let Some(space) = rules.map().civil_war() {
            self.worth[space.index()] = weights.civil_war as i16;
        }
        stale
    }

    fn find_reach(&mut self, rules: &Rules, board: &Board, side: Side) {
        self.presence[side] = board.presence(side);
        let (mut once, mut twice) =
            (board.beside_superpower(side) | board.presence(side), board.beside_superpower(side));
        for country in board.presence(side) {
            let neighbours = rules.map().country(country).neighbours;
            twice |= once & neighbours;
            once |= neighbours;
        }
        (self.reach[side], self.reach_twice[side]) = (once, twice);
        self.gateways[side] = rules.map().around(board.battlegrounds() - once);
    }

    /// The only countries where a [`foothold`](Self::foothold) can gain `side` anything.
    #[inline(always)]
    pub(super) fn gateways(&self, side: Side) -> CountrySet {
        self.gateways[side]
    }

    /// How much the regions that meet `area` matter together, where 100 is one ordinary region.
    pub(super) fn urgency(&self, rules: &Rules, area: CountrySet) -> i32 {
        let regions = self.regions.iter().zip(rules.map().regions());
        regions
            .filter(|(_, region)| region.countries.meets(area))
            .map(|(outlook, _)| outlook.urgency)
            .sum()
    }

    /// `country` on `board`, ready to have changes tried for `side`.
    #[inline(always)]
    pub(super) fn site<'a>(
        &'a self,
        tables: &'a Tables,
        board: &Board,
        side: Side,
        country: Country,
    ) -> CountryDelta<'a> {
        let (lead, stability) = (board.lead(side, country), board.stability(country));
        let region = &self.regions[usize::from(tables.region_of[country.index()])];
        let is_battleground = board.battlegrounds().contains(country);
        CountryDelta {
            curve: tables.curve(stability),
            lead,
            stability,
            worth: i32::from(self.worth[country.index()]),
            standings: &region.changes[side][usize::from(is_battleground)][holder(lead, stability)],
        }
    }

    /// What `side` gains in reach by its first point in `country`.
    #[inline(always)]
    pub(super) fn foothold(
        &self,
        tables: &Tables,
        rules: &Rules,
        board: &Board,
        side: Side,
        country: Country,
    ) -> i32 {
        let around = rules.map().country(country).neighbours | CountrySet::only(country);
        self.access(tables, board, side, around - self.reach[side])
    }

    /// What `side` loses in reach with its last point in `country`.
    #[inline(always)]
    pub(super) fn eviction(
        &self,
        tables: &Tables,
        rules: &Rules,
        board: &Board,
        side: Side,
        country: Country,
    ) -> i32 {
        let around = rules.map().country(country).neighbours | CountrySet::only(country);
        self.access(tables, board, side, (around & self.reach[side]) - self.reach_twice[side])
    }

    #[inline(always)]
    fn access(&self, tables: &Tables, board: &Board, side: Side, countries: CountrySet) -> i32 {
        let open = (countries & board.battlegrounds()) - self.control[side.foe()];
        open.iter().map(|country| i32::from(self.worth[country.index()])).sum::<i32>()
            * tables.weights.country.access
            / 100
    }

    /// What `side` gains when its influence in `country` on `board` becomes `amount`.
    #[inline(always)]
    pub(super) fn gain(
        &self,
        tables: &Tables,
        rules: &Rules,
        board: &Board,
        side: Side,
        country: Country,
        amount: i32,
    ) -> i32 {
        let before = board.influence(side, country);
        self.site(tables, board, side, country).shift(amount - before)
            + self.reach_gain(tables, rules, board, side, country, amount)
    }

    /// The part of [`gain`](Self::gain) that comes from a change of reach, as `side` enters or leaves `country`.
    #[inline(always)]
    pub(super) fn reach_gain(
        &self,
        tables: &Tables,
        rules: &Rules,
        board: &Board,
        side: Side,
        country: Country,
        amount: i32,
    ) -> i32 {
        match (board.influence(side, country), amount) {
            (0, 1..) if self.gateways[side].contains(country) => {
                self.foothold(tables, rules, board, side, country)
            }
            (1.., 0) => -self.eviction(tables, rules, board, side, country),
            _ => 0,
        }
    }

    /// What the US gains when the board, last counted as `before`, becomes `after`.
    #[inline(always)]
    pub(super) fn difference(
        &self,
        tables: &Tables,
        rules: &Rules,
        before: &Board,
        after: &Board,
    ) -> i32 {
        let mut gain = 0;
        for country in before.differences(after) {
            let share = |board: &Board| {
                tables.curve(board.stability(country)).share(board.lead(Side::Us, country))
            };
            gain += (share(after) - share(before)) * i32::from(self.worth[country.index()])
                / (1 << SHARE_BITS);
            for side in Side::BOTH {
                gain += side.sign()
                    * self.reach_gain(
                        tables,
                        rules,
                        before,
                        side,
                        country,
                        after.influence(side, country),
                    );
            }
        }
        let changed = self.changed_hands(after);
        for (outlook, region) in self.regions.iter().zip(rules.map().regions()) {
            if changed.meets(region.countries) {
                gain += outlook.value_of(&after.count(region)) - outlook.value;
            }
        }
        gain
    }
}

impl Standings {
    #[inline(always)]
    fn of(gains: [i16; 3]) -> Standings {
        Standings { gains, stakes: [Stake::of(gains[1].into()), Stake::of(gains[2].into())] }
    }
}

impl RegionOutlook {
    #[inline(always)]
    fn recount(&mut self, count: RegionCount) {
        self.value = self.value_of(&count);
        for battleground in 0..2 {
            // Holders are counted here as the US sees them.
            for from in 0..3 {
                let gains: [i16; 3] = std::array::from_fn(
                    #[inline(always)]
                    |to| {
                        if to == from {
                            return 0;
                        }
                        let mut count = count;
                        for (side, holder) in [(Side::Ussr, 0), (Side::Us, 2)] {
                            let change = i32::from(to == holder) - i32::from(from == holder);
                            count.countries[side] += change;
                            count.battlegrounds[side] += change * battleground as i32;
                        }
                        (self.value_of(&count) - self.value).clamp(-30_000, 30_000) as i16
                    },
                );
                self.changes[Side::Us][battleground][from] = Standings::of(gains);
                self.changes[Side::Ussr][battleground][2 - from] =
                    Standings::of([-gains[2], -gains[1], -gains[0]]);
            }
        }
    }

    #[inline(always)]
    fn value_of(&self, count: &RegionCount) -> i32 {
        self.values[count.standing(Side::Us) as usize][count.standing(Side::Ussr) as usize]
    }
}

/// One country as one side sees it.
pub(super) struct CountryDelta<'a> {
    pub(super) curve: &'a Curve,
    pub(super) lead: i32,
    pub(super) stability: i32,
    worth: i32,
    standings: &'a Standings,
}

impl CountryDelta<'_> {
    #[inline(always)]
    pub(super) fn stakes(&self) -> Stakes {
        [Stake::of(self.worth), self.standings.stakes[0], self.standings.stakes[1]]
    }

    /// What the side gains when its lead grows by `change`, not counting any change in the countries that it can reach.
    #[inline(always)]
    pub(super) fn shift(&self, change: i32) -> i32 {
        let lead = self.lead + change;
        (((self.curve.share(lead) - self.curve.share(self.lead)) * self.worth) >> SHARE_BITS)
            + i32::from(self.standings.gains[holder(lead, self.stability)])
    }
}
