//! Choosing the countries for an event: where to add or remove influence, and where to make war.

use brink_kernel::{Member, simd_dispatch};
use brink_twilight::{
    Address, Change, Choice, Choices, Country, CountrySet, Die, MAX_COUNTRIES, Side, State, Verb,
};

use super::judge::Evaluator;

/// A cache of the worth of picking each country next. A pick changes one country, so the other scores are reused.
pub(super) struct PickScores {
    scores: [i32; MAX_COUNTRIES],
    scored: CountrySet,
}

impl PickScores {
    pub(super) fn new() -> PickScores {
        PickScores { scores: [0; MAX_COUNTRIES], scored: CountrySet::EMPTY }
    }

    /// The best next pick for `side`, or a pass where that is allowed and no pick gains.
    pub(super) fn best(
        &mut self,
        judge: &Evaluator,
        state: &State,
        side: Side,
        legal: &Choices,
    ) -> Choice {
        let (change, whose) = state.picks().change(judge.rules);
        let targets: CountrySet = legal.with(change.verb());
        // With fewer picks left, a country that needed several may no longer be worth starting on.
        if state.picks().left() < 4
            && targets.first().is_some_and(|country| state.picks().left_for(country) > 1)
        {
            self.scored = self.scored.filter(|country| self.scores[country.index()] <= 0);
        }
        simd_dispatch(
            #[inline(always)]
            || {
                for country in targets - self.scored {
                    self.scores[country.index()] =
                        judge.pick_worth(state, side, change, whose, country);
                }
            },
        );
        self.scored |= targets;
        // The country's index is packed into the low bits, so that finding the maximum needs no branch.
        let rank = |country: Country| {
            i64::from(self.scores[country.index()]) << 8 | country.index() as i64
        };
        let Some(best) = targets.iter().map(rank).max() else { return Choice::Pass };
        let best = Country::from_index(usize::from(best as u8));
        self.scored.remove(best);

        let reward = if state.picks().relocates(judge.rules) {
            judge.tables.weights.ops.relocation
        } else {
            0
        };
        match change.verb() {
            _ if legal.contains(Choice::Pass) && self.scores[best.index()] + reward < 0 => {
                Choice::Pass
            }
            Verb::Place => Choice::Place(best),
            Verb::Remove => Choice::Remove(best),
            _ => Choice::Target(best),
        }
    }
}

impl Evaluator<'_> {
    /// The best average gain per pick, to `side`, from picking `country` once or several times in a row.
    #[inline(always)]
    fn pick_worth(
        &self,
        state: &State,
        side: Side,
        change: Change,
        whose: Side,
        country: Country,
    ) -> i32 {
        let board = state.board();
        let (before, after) =
            (board.influence(whose, country), change.result(board, whose, country));
        let sign = if whose == side { 1 } else { -1 };
        let site = self.outlook.site(self.tables, board, whose, country);
        let gain = |amount: i32, reach: i32| sign * (site.shift(amount.max(0) - before) + reach);
        let reach = |amount: i32| {
            self.outlook.reach_gain(self.tables, self.rules, board, whose, country, amount.max(0))
        };
        let first_reach = reach(after);
        let mut best = gain(after, first_reach);
        if matches!(change, Change::Add(_) | Change::Remove(_)) && best >= 0 {
            for times in 2..state.picks().left_for(country).min(5) + 1 {
                let amount = before + times * (after - before);
                let gain = gain(
                    amount,
                    if (amount > 0) == (after > 0) { first_reach } else { reach(amount) },
                );
                // Dividing is slow, and seldom changes anything.
                if gain > best * times {
                    best = gain / times;
                }
            }
        }
        best
    }

    /// The target where the war at `war` promises `side` the most.
    pub(super) fn war_target(
        &self,
        state: &State,
        side: Side,
        war: Address,
        legal: &Choices,
    ) -> Choice {
        let board = state.board();
        let promise = |&target: &Country| {
            let needs = state.war_needs(self.rules, side, war, target);
            let wins = state
                .faces(self.rules, side, Die::War)
                .iter()
                .filter(|&&face| i32::from(face) >= needs)
                .count() as i32;
            let taken = board.influence(side.foe(), target);
            let mut spoils = self.tables.weights.tracks.vp
                + self.outlook.site(self.tables, board, side, target).shift(2 * taken);
            if taken > 0 {
                spoils += self.outlook.eviction(self.tables, self.rules, board, side.foe(), target)
                    + self.outlook.foothold(self.tables, self.rules, board, side, target);
            }
            wins * spoils
        };
        legal
            .with::<Country>(Verb::Target)
            .iter()
            .max_by_key(promise)
            .map_or(Choice::Pass, Choice::Target)
    }
}
