//! Choosing for an event without trying each choice: its countries, the target of its war, or a card.

use brink_agents::network::LOGIT;
use brink_kernel::{Member, simd_dispatch};
use brink_twilight::{
    Address, BySide, Card, CardPurpose, CardSet, Change, Choice, Choices, Country, CountrySet, Die,
    Side, State, Verb,
};

use super::evaluator::Evaluator;
use crate::knapsack::{Knapsack, MAX_OPS};
use crate::network::Accumulators;
use crate::points::Points;

/// The assumed worth of placing a point again, when an event moves influence, as De-Stalinization does.
const MOVED_POINT_WORTH: i32 = LOGIT / 14;

/// What the VP for winning a war are taken to be worth, in choosing its target.
const WAR_VP_WORTH: i32 = LOGIT / 6;

/// The picks that a side means to make for an event, and the verb of their moves.
#[derive(Clone, Copy)]
pub(crate) struct PlannedPicks(Verb, Points);

impl PlannedPicks {
    /// These `picks`, in order. `None` if there are none.
    pub(super) fn of(verb: Verb, picks: &[Choice]) -> Option<PlannedPicks> {
        let countries = picks.iter().rev().filter_map(|&pick| match pick {
            Choice::Place(country) | Choice::Remove(country) | Choice::Target(country) => {
                Some(country)
            }
            _ => None,
        });
        let points = countries.fold(Points::default(), |points, country| points.with(country, 1));
        (!picks.is_empty()).then_some(PlannedPicks(verb, points))
    }

    /// Whether `other` picks the same countries as often, in any order.
    pub(crate) fn is_like(self, other: PlannedPicks) -> bool {
        let sorted = |points: Points| {
            let mut countries = Vec::from_iter(points);
            countries.sort_unstable();
            countries
        };
        sorted(self.1) == sorted(other.1)
    }
}

impl Iterator for PlannedPicks {
    type Item = Choice;

    #[inline]
    fn next(&mut self) -> Option<Choice> {
        self.1.next().map(match self.0 {
            Verb::Place => Choice::Place,
            Verb::Remove => Choice::Remove,
            _ => Choice::Target,
        })
    }
}

impl Evaluator<'_> {
    /// The picks that `side` should make next in `state`, which `accumulators` sees. With none, it should pass.
    pub(super) fn picks(
        &self,
        accumulators: &Accumulators,
        state: &State,
        side: Side,
        legal: &Choices,
    ) -> PlannedPicks {
        let (picks, board) = (state.picks(), state.board());
        let (change, whose) = picks.change(self.rules);
        let left = (picks.left() as usize).min(MAX_OPS);
        let reward = if picks.relocates(self.rules) { MOVED_POINT_WORTH } else { 0 };
        let sign = if whose == side { 1 } else { -1 };
        let (mut knapsack, mut least_bad) = (Knapsack::new(left), (i32::MIN, Points::default()));
        simd_dispatch(
            #[inline(always)]
            || {
                let countries = legal.with(change.verb());
                let changed =
                    BySide::from_fn(|of| if of == whose { countries } else { CountrySet::EMPTY });
                let access = accumulators.access_gains(self.model, self.rules, changed);
                accumulators.for_each_delta(
                    self.model,
                    whose,
                    &access,
                    countries,
                    #[inline(always)]
                    |delta| {
                        let (country, before, foe) = (delta.country, delta.own, delta.foe);
                        let step = change.result(board, whose, country) - before;
                        let repeats = matches!(change, Change::Add(_) | Change::Remove(_));
                        let most =
                            if repeats { picks.left_for(country).min(left as i32) } else { 1 };
                        let (mut gains, mut is_wanted) = ([0; _], false);
                        for times in (1..=most)
                            .take_while(|times| *times == 1 || before + (times - 1) * step > 0)
                        {
                            let gain = sign * delta.gain((before + times * step).max(0), foe);
                            gains[times as usize] = gain
                                + times * reward
                                + i32::from(self.country_noise[country.index()]);
                            is_wanted |= knapsack.wants(times as usize, gains[times as usize]);
                        }
                        if gains[1] > least_bad.0 {
                            least_bad = (gains[1], Points::default().with(country, 1));
                        }
                        if is_wanted {
                            knapsack.offer(country, &gains, &[0, 1, 2, 3, 4, 5, 6, 7]);
                        }
                    },
                );
            },
        );
        let forced = knapsack.worth[left] == 0 && !legal.contains(Choice::Pass);
        PlannedPicks(change.verb(), if forced { least_bad.1 } else { knapsack.plans[left] })
    }

    /// The target where the war at `war` promises `side` the most.
    pub(super) fn war_target(
        &self,
        state: &State,
        side: Side,
        war: Address,
        targets: CountrySet,
    ) -> Choice {
        let (faces, mut best) =
            (state.faces(self.rules, side, Die::War), (i32::MIN, None::<Country>));
        simd_dispatch(
            #[inline(always)]
            || {
                let changed = BySide::new(targets, targets);
                let access = self.accumulators.access_gains(self.model, self.rules, changed);
                self.accumulators.for_each_delta(
                    self.model,
                    side,
                    &access,
                    targets,
                    #[inline(always)]
                    |delta| {
                        let needs = state.war_needs(self.rules, side, war, delta.country);
                        let wins = faces.iter().filter(|&&face| i32::from(face) >= needs).count();
                        let worth = WAR_VP_WORTH + delta.gain(delta.own + delta.foe, 0);
                        best = best.max((wins as i32 * worth, Some(delta.country)));
                    },
                );
            },
        );
        best.1.map_or(Choice::Pass, Choice::Target)
    }

    /// Picks a card for `side` from the cards' printed ops and sides alone. This suits a hand that is only guessed.
    pub(super) fn pick_by_printed_ops(
        &self,
        side: Side,
        purpose: CardPurpose,
        legal: &Choices,
    ) -> Choice {
        let cards: CardSet = legal.with(Verb::Card);
        let worth = |holder: Side| {
            move |card: &Card| {
                let info = self.rules.card(*card);
                info.ops - 3 * i32::from(info.side == Some(holder.foe()))
            }
        };
        let pick = match purpose {
            CardPurpose::Reclaim | CardPurpose::Partner => cards.iter().max_by_key(worth(side)),
            CardPurpose::FoeDiscard => cards.iter().max_by_key(worth(side.foe())),
            // The last in the order is the one that the foe will get to hold.
            CardPurpose::Order => cards.iter().min_by_key(worth(side.foe())),
            CardPurpose::Redraw(_) | CardPurpose::Held | CardPurpose::Sift => None,
            _ => cards.iter().min_by_key(worth(side)),
        };
        pick.map_or(Choice::Pass, Choice::Card)
    }
}
