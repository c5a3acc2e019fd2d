//! What the board is worth, kept in a form where the gain from any change is a few look-ups.
//!
//! The board's value is a sum: for each country, its worth times a curve of the lead there; for each region,
//! its exact score; and for each battleground, whether a side can reach it. An [`Outlook`] lasts a game, and
//! redoes only the regions where control has changed.

use brink_kernel::{Member, Stream};
use brink_twilight::{
    Board, BySide, Card, CardSet, Country, CountrySet, MAX_COUNTRIES, REGIONS, RegionCount, Rules,
    Side, Standing, State,
};

use super::curves::{Curve, SHARE_BITS, Stakes};
use super::tables::Tables;

/// Who controls a country, as an index: the USSR, nobody, the US.
const HOLDERS: [Option<Side>; 3] = [Some(Side::Ussr), None, Some(Side::Us)];

#[inline]
fn holder(us_lead: i32, stability: i32) -> usize {
    usize::from(us_lead > -stability) + usize::from(us_lead >= stability)
}

#[derive(Clone, Copy, Default)]
struct RegionOutlook {
    urgency: i32,
    /// The hundredths of a VP for each standing.
    scores: [i32; 4],
    /// The worth of both sides' standing, to the US.
    value: i32,
    /// What that gains when one country changes hands: by battleground, old holder and new holder.
    changes: [[[i16; 3]; 3]; 2],
}

#[derive(Clone)]
pub(super) struct Outlook {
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

impl Outlook {
    /// An outlook that must be refreshed before use.
    pub(super) fn new() -> Outlook {
        Outlook {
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
        self.recount(tables, rules, state.board(), stale);
        for side in Side::BOTH {
            if first_time || self.presence[side] != state.board().presence(side) {
                self.find_reach(rules, state.board(), side);
            }
        }
    }

    /// Brings the regions' standings up to `board`, and redoes those that meet `stale` in any case.
    pub(super) fn recount(
        &mut self,
        tables: &Tables,
        rules: &Rules,
        board: &Board,
        stale: CountrySet,
    ) {
        let changed = stale | self.changed_hands(board);
        for (outlook, region) in self.regions.iter_mut().zip(rules.map().regions()) {
            if changed.meets(region.countries) {
                outlook.recount(tables, board.count(region));
            }
        }
        self.control = BySide::from_fn(|side| board.control(side));
    }

    /// The countries whose control on `board` is not as last counted.
    #[inline]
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
        let doorsteps = board.doorstep(Side::Us) | board.doorstep(Side::Ussr);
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
                let worth =
                    (base + weights.doorstep * i32::from(doorsteps.contains(country))) * urgency;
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
            (board.doorstep(side) | board.presence(side), board.doorstep(side));
        for country in board.presence(side) {
            let neighbours = rules.map().country(country).neighbours;
            twice |= once & neighbours;
            once |= neighbours;
        }
        (self.reach[side], self.reach_twice[side]) = (once, twice);
        self.gateways[side] = rules.map().around(board.battlegrounds() - once);
    }

    /// The only countries where a [`foothold`](Self::foothold) can gain `side` anything.
    #[inline]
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
    #[inline]
    pub(super) fn site<'a>(
        &self,
        tables: &'a Tables,
        board: &Board,
        side: Side,
        country: Country,
    ) -> Site<'a> {
        let (lead, stability) = (board.lead(side, country), board.stability(country));
        let region = &self.regions[usize::from(tables.region_of[country.index()])];
        let from = holder(side.sign() * lead, stability);
        let [ussr, nobody, us] = region.changes
            [usize::from(board.battlegrounds().contains(country))][from]
            .map(i32::from);
        Site {
            curve: tables.curve(stability),
            lead,
            stability,
            worth: i32::from(self.worth[country.index()]),
            standing: if side == Side::Us { [ussr, nobody, us] } else { [-us, -nobody, -ussr] },
        }
    }

    /// What `side` gains in reach by its first point in `country`.
    #[inline]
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
    #[inline]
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

    #[inline]
    fn access(&self, tables: &Tables, board: &Board, side: Side, countries: CountrySet) -> i32 {
        let open = (countries & board.battlegrounds()) - self.control[side.foe()];
        open.iter().map(|country| i32::from(self.worth[country.index()])).sum::<i32>()
            * tables.weights.country.access
            / 100
    }

    /// What `side` gains when its influence in `country` on `board` becomes `amount`.
    #[inline]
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

    #[inline]
    fn reach_gain(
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
                gain += outlook.value_of(tables, &after.count(region)) - outlook.value;
            }
        }
        gain
    }
}

impl RegionOutlook {
    fn recount(&mut self, tables: &Tables, count: RegionCount) {
        self.value = self.value_of(tables, &count);
        for battleground in [0, 1] {
            for (from, to) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
                let mut count = count;
                for (holder, change) in [(HOLDERS[from], -1), (HOLDERS[to], 1)] {
                    if let Some(side) = holder {
                        count.countries[side] += change;
                        count.battlegrounds[side] += change * battleground;
                    }
                }
                let gain = self.value_of(tables, &count) - self.value;
                self.changes[battleground as usize][from][to] = gain.clamp(-30_000, 30_000) as i16;
            }
        }
    }

    #[inline]
    fn value_of(&self, tables: &Tables, count: &RegionCount) -> i32 {
        let score = |side: Side| self.scores[count.standing(side) as usize];
        (score(Side::Us) - score(Side::Ussr)) * self.urgency * tables.weights.country.standing
            / 10_000
    }
}

/// One country as one side sees it.
pub(super) struct Site<'a> {
    pub(super) curve: &'a Curve,
    pub(super) lead: i32,
    pub(super) stability: i32,
    worth: i32,
    /// The gain in standing if the foe, nobody or this side then controls the country.
    standing: [i32; 3],
}

impl Site<'_> {
    #[inline]
    pub(super) fn stakes(&self) -> Stakes {
        [self.worth, self.standing[1], self.standing[2]]
    }

    /// What the side gains when its lead grows by `change`, reach aside.
    #[inline]
    pub(super) fn shift(&self, change: i32) -> i32 {
        let lead = self.lead + change;
        (((self.curve.share(lead) - self.curve.share(self.lead)) * self.worth) >> SHARE_BITS)
            + self.standing[holder(lead, self.stability)]
    }
}
