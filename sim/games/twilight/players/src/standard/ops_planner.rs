//! Pricing ops by their best uses on a board: a knapsack of placements, a coup, or realignments.

use brink_agents::network::{LOGIT, WIN};
use brink_kernel::{Member, simd_dispatch};
use brink_twilight::{Choice, Choices, Country, CountrySet, Die, Ops, Side, State, Verb};

use super::amounts::{CUSHION, amounts};
use super::evaluator::Evaluator;
use crate::dice::DiceDifference;
use crate::knapsack::{ByOps, Knapsack, MAX_OPS};
use crate::network::{Accumulators, CountryDelta};
use crate::points::Points;

/// What a VP of final scoring is taken to be worth, until a trial shows who wins.
const LAST_VP: i32 = LOGIT / 2;

/// A coup that wins by more is priced as if it won by this.
const MAX_MARGIN: i32 = 11;

/// How to spend some ops.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Use {
    Place(Points),
    /// A coup in the first country. If there is a second, influence is first removed there to lift a crisis, as in
    /// Cuban Missile Crisis.
    Coup(Country, Option<Country>),
    Realign(Country),
}

impl Use {
    /// The next step of this, if that is legal.
    #[inline]
    pub(super) fn next(&mut self, legal: &Choices) -> Option<Choice> {
        let choice = match self {
            Use::Place(points) => Choice::Place(points.next()?),
            Use::Coup(target, lift) => {
                lift.take().map_or(Choice::Coup(*target), Choice::LiftCrisis)
            }
            Use::Realign(target) => Choice::Realign(*target),
        };
        legal.contains(choice).then_some(choice)
    }
}

/// Where one side may spend ops.
#[derive(Clone, Copy)]
pub(super) struct Targets {
    pub(super) place: CountrySet,
    coup: CountrySet,
    realign: CountrySet,
}

impl Targets {
    #[inline]
    pub(super) fn of(eval: &Evaluator, state: &State, ops: &Ops) -> Targets {
        let [place, coup, realign] = ops.all_targets(eval.rules, state);
        Targets { place, coup, realign }
    }

    pub(super) fn among(legal: &Choices) -> Targets {
        let [place, coup, realign] =
            [Verb::Place, Verb::Coup, Verb::Realign].map(|verb| legal.with(verb));
        Targets { place, coup, realign }
    }

    pub(super) fn within(self, area: CountrySet) -> Targets {
        Targets { place: self.place & area, coup: self.coup & area, realign: self.realign & area }
    }

    pub(super) fn only_coups(&self) -> bool {
        (self.place | self.realign).is_empty()
    }
}

/// For each number of ops, the best gain and its target.
type Best = ByOps<(i32, Option<Country>)>;

const NO_TARGET: Best = [(i32::MIN, None); _];

/// The best that one side can do with each number of ops.
pub(super) struct OpsOptions {
    place: Option<Knapsack>,
    /// The coups that leave DEFCON alone, and those that degrade it.
    coups: [Best; 2],
    lift: Option<Country>,
    realign: Best,
}

/// The best use of each kind, with its gain to the side that spends the ops.
pub(super) type Uses = [Option<(i32, Use)>; 4];

impl OpsOptions {
    /// The countries that have been in a best placement.
    pub(super) fn shortlist(&self) -> Option<CountrySet> {
        self.place.as_ref().map(|best| best.contenders)
    }

    #[inline]
    pub(super) fn uses(&self, ops: i32) -> Uses {
        let ops = (ops.max(0) as usize).min(MAX_OPS);
        let coup =
            |(gain, target): (i32, Option<Country>)| Some((gain, Use::Coup(target?, self.lift)));
        [
            self.place.as_ref().map(|best| (best.worth[ops], Use::Place(best.plans[ops]))),
            coup(self.coups[0][ops]),
            coup(self.coups[1][ops]),
            self.realign[ops].1.map(|target| (self.realign[ops].0, Use::Realign(target))),
        ]
    }
}

pub(super) fn best_of(uses: Uses) -> Option<(i32, Use)> {
    let mut best = None::<(i32, Use)>;
    for one in uses.iter().flatten() {
        if best.is_none_or(|best| one.0 >= best.0) {
            best = Some(*one);
        }
    }
    best
}

/// One side's ops, on the board of `state` as `accumulators` sees it.
#[derive(Clone, Copy)]
pub(super) struct OpsPlanner<'a> {
    pub(super) eval: &'a Evaluator<'a>,
    pub(super) accumulators: &'a Accumulators,
    pub(super) state: &'a State,
    pub(super) side: Side,
    /// Whether a coup earns no military operations.
    pub(super) free: bool,
}

impl OpsPlanner<'_> {
    /// The best uses of what is left of `ops`.
    pub(super) fn uses(&self, ops: &Ops, targets: Targets) -> Uses {
        let left = ops.left_for(self.eval.rules, self.state, self.eval.rules.map().spaces());
        let plain = if left > 0 { self.options(targets, left).uses(left) } else { [None; 4] };
        self.or_with_bonus(ops, targets, plain)
    }

    /// The better of `plain` and the uses of `ops` that keep within the area of a regional bonus.
    #[inline]
    pub(super) fn or_with_bonus(&self, ops: &Ops, targets: Targets, mut plain: Uses) -> Uses {
        let (rules, state) = (self.eval.rules, self.state);
        let [wide, narrow] =
            [ops.card(), None].map(|card| state.bonus_area(rules, self.side, card));
        for area in [wide, if narrow == wide { CountrySet::EMPTY } else { narrow }] {
            if area.is_empty() {
                continue;
            }
            let left = ops.left_for(rules, state, area);
            for (best, other) in
                plain.iter_mut().zip(self.options(targets.within(area), left).uses(left))
            {
                if other.map(|(gain, _)| gain) > best.map(|(gain, _)| gain) {
                    *best = other;
                }
            }
        }
        plain
    }

    /// Prices up to `most` ops.
    pub(super) fn options(&self, targets: Targets, most: i32) -> OpsOptions {
        let most = (most.max(0) as usize).min(MAX_OPS);
        let (coups, lift) = self.coups(targets.coup, most);
        OpsOptions {
            place: (!targets.place.is_empty()).then(|| self.placements(targets.place, most)),
            coups,
            lift,
            realign: self.realignments(targets.realign, targets.place.is_empty(), most),
        }
    }

    fn placements(&self, countries: CountrySet, most: usize) -> Knapsack {
        let (OpsPlanner { eval, side, .. }, mut knapsack) = (*self, Knapsack::new(most));
        if self.is_last_placement() {
            let best = self.last_placements(countries, most);
            (knapsack.worth, knapsack.plans) =
                (best.map(|(vp, _)| vp.min(16) * LAST_VP), best.map(|(_, plan)| plan));
            return knapsack;
        }
        let rewards = self.control_rewards(countries);
        let (amounts, most) = (amounts(side), most.min(MAX_OPS));
        let battlegrounds = self.state.board().battlegrounds();
        simd_dispatch(
            #[inline(always)]
            || {
                let deltas = self.accumulators.deltas(eval.model, eval.rules, side);
                // Battlegrounds come first: their gains are high, so most other countries are then pruned.
                for countries in [countries & battlegrounds, countries - battlegrounds] {
                    deltas.over(
                        countries,
                        #[inline(always)]
                        |delta| {
                            let extra = delta.entry_gain()
                                + i32::from(eval.country_noise[delta.country.index()]);
                            let (mut gains, mut points, mut is_wanted) = ([0; _], [0; _], false);
                            for amount in &amounts[delta.key.index()] {
                                let ops = usize::from(amount.ops);
                                if ops > most {
                                    break;
                                }
                                (gains[ops], points[ops]) =
                                    (delta.gain_here(amount.shift) + extra, amount.points);
                                is_wanted |= knapsack.wants(ops, gains[ops]);
                            }
                            if rewards.countries.contains(delta.country) {
                                let short = delta.foe + delta.key.stability() - delta.own;
                                let reward = rewards.of(delta.key);
                                for ops in (0..=most).filter(|&ops| i32::from(points[ops]) >= short)
                                {
                                    (gains[ops], is_wanted) = (gains[ops] + reward, true);
                                }
                            }
                            if is_wanted {
                                knapsack.offer(delta.country, &gains, &points);
                            }
                        },
                    );
                }
            },
        );
        knapsack
    }

    fn coups(&self, targets: CountrySet, most: usize) -> ([Best; 2], Option<Country>) {
        let OpsPlanner { eval, accumulators, state, side, .. } = *self;
        let (mut best, rules) = ([NO_TARGET; 2], eval.rules);
        let (lifting, lift) = match state.crisis_price(rules, side) {
            None => (0, None),
            Some((cost, countries)) => self.cheapest_lift(cost, countries),
        };
        if targets.is_empty() || lifting == i32::MIN {
            return (best, None);
        }
        let can_fall = state.defcon() > state.defcon_floor(rules);
        let straining = if can_fall {
            targets & state.coups_lowering_defcon(rules, side)
        } else {
            CountrySet::EMPTY
        };
        self.best_coups(accumulators, targets - straining, most, lifting, &mut best[0]);
        if straining.is_empty() {
        } else if state.defcon() > 2 {
            let (mut tenser, mut obs) = (*accumulators, *accumulators.observation());
            obs.defcon -= 1;
            tenser.see(eval.model, rules, None, &obs);
            let strain = tenser.value(side) - accumulators.value(side);
            self.best_coups(&tenser, straining, most, lifting + strain, &mut best[1]);
        } else if side != state.phasing() {
            best[1] = [(WIN, straining.first()); _];
        }
        (best, lift)
    }

    fn best_coups(
        &self,
        accumulators: &Accumulators,
        targets: CountrySet,
        most: usize,
        besides: i32,
        best: &mut Best,
    ) {
        let OpsPlanner { eval, state, side, .. } = *self;
        if targets.is_empty() {
            return;
        }
        let faces = &*state.faces(eval.rules, side, Die::Coup);
        let highest = i32::from(faces.iter().copied().max().unwrap_or(0));
        simd_dispatch(
            #[inline(always)]
            || {
                accumulators.deltas(eval.model, eval.rules, side).over(
                    targets,
                    #[inline(always)]
                    |delta| {
                        let (target, own, foe) = (delta.country, delta.own, delta.foe);
                        let edge = state.coup_modifier(eval.rules, side, target)
                            - 2 * delta.key.stability();
                        // Influence far beyond control adds nothing.
                        let enough = (foe - own + delta.key.stability() + CUSHION + 1).max(foe);
                        // By margin, with room at both ends to read off every number of ops at once.
                        let (mut gains, zero) =
                            ([0; 2 * MAX_OPS + MAX_MARGIN as usize + 1], MAX_OPS as i32);
                        for margin in
                            1..(highest + most as i32 + edge).min(enough).min(MAX_MARGIN) + 1
                        {
                            let taken = margin.min(foe);
                            gains[(zero + margin) as usize] =
                                delta.gain(own + margin - taken, foe - taken);
                        }
                        let last = (zero + enough.min(MAX_MARGIN)) as usize;
                        let gain = gains[last];
                        gains[last..][..=MAX_OPS].fill(gain);
                        let mut sums: ByOps<i32> =
                            [i32::from(eval.country_noise[target.index()]) * faces.len() as i32; _];
                        for &face in faces {
                            let first = ((zero + i32::from(face) + edge).max(0) as usize).min(last);
                            let gains = &gains[first..][..sums.len()];
                            sums.iter_mut().zip(gains).for_each(|(sum, gain)| *sum += gain);
                        }
                        for (best, &sum) in best.iter_mut().zip(&sums).take(most + 1).skip(1) {
                            if sum > best.0 {
                                *best = (sum, Some(target));
                            }
                        }
                    },
                );
                for (ops, best) in best.iter_mut().enumerate().take(most + 1).skip(1) {
                    let milops =
                        if self.free { 0 } else { accumulators.milops_gain(eval.model, side, ops) };
                    best.0 = best.0 / faces.len() as i32 + besides + milops;
                }
            },
        );
    }

    /// The least that the side loses by lifting its crisis, and where.
    fn cheapest_lift(&self, cost: i32, countries: CountrySet) -> (i32, Option<Country>) {
        let (OpsPlanner { eval, side, .. }, mut best) = (*self, (i32::MIN, None));
        self.accumulators.deltas(eval.model, eval.rules, side).over(countries, |delta| {
            best = best.max((delta.gain(delta.own - cost, delta.foe), Some(delta.country)));
        });
        best
    }

    /// The best realignment with each number of ops. Only promising targets are priced, unless there is `nothing_else`
    /// to do.
    fn realignments(&self, targets: CountrySet, nothing_else: bool, most: usize) -> Best {
        let OpsPlanner { eval, state, side, .. } = *self;
        let (rules, board) = (eval.rules, state.board());
        if targets.is_empty() {
            return NO_TARGET;
        }
        let battlegrounds = targets & board.battlegrounds();
        let is_supported = |target: Country| {
            board.beside_superpower(side).contains(target)
                || rules.map().country(target).neighbours.meets(board.control(side))
        };
        let promising = match nothing_else {
            true if battlegrounds.is_empty() => targets,
            true => battlegrounds,
            false => battlegrounds.filter(is_supported),
        };

        let of_decks;
        let gaps = if rules.dice_decks() == 0 {
            &eval.model.realignment_gaps[side]
        } else {
            let [own, foe] = [side, side.foe()].map(|of| state.faces(rules, of, Die::Realignment));
            of_decks = DiceDifference::of(&own, &foe);
            &of_decks
        };
        let (mut first, mut second) = ((i32::MIN, 0, None), 0);
        simd_dispatch(
            #[inline(always)]
            || {
                self.accumulators.deltas(eval.model, rules, side).over(
                    promising,
                    #[inline(always)]
                    |delta| {
                        let edge = state.realignment_modifier(rules, side, delta.country)
                            - state.realignment_modifier(rules, side.foe(), delta.country);
                        if edge < 0 && !nothing_else {
                            return;
                        }
                        let (gain, stays) = self.realignment(delta, gaps, edge);
                        second = second.max(gain.min(first.0));
                        first = first.max((gain, stays, Some(delta.country)));
                    },
                );
            },
        );
        let ((gain, stays, target), mut best) = (first, NO_TARGET);
        if target.is_some() {
            // Each further roll is at the same target while the foe is still there, and then at the next best.
            let (mut sum, mut still) = (gain, 256);
            for best in best.iter_mut().take(most + 1).skip(1) {
                *best = (sum, target);
                still = still * stays / 256;
                sum += (still * gain.max(0) + (256 - still) * second) / 256;
            }
        }
        best
    }

    /// The expected gain of one roll with the net modifier `edge`, and the chance in 256 that the foe still has
    /// influence there afterwards.
    #[inline(always)]
    fn realignment(
        &self,
        delta: &mut CountryDelta,
        gaps: &DiceDifference,
        edge: i32,
    ) -> (i32, i32) {
        let OpsPlanner { eval, state, side, .. } = *self;
        let (own, foe) = (delta.own, delta.foe);
        let at_risk = |side: Side, all: i32| {
            if state.is_spared_in_realignment(eval.rules, side) { 0 } else { all }
        };
        let (least, most) = (-at_risk(side, own), at_risk(side.foe(), foe));
        let mut sum = 0;
        for (change, ways) in gaps.changes(edge, least, most).filter(|&(change, _)| change != 0) {
            sum +=
                i64::from(ways) * i64::from(delta.gain(own + change.min(0), foe - change.max(0)));
        }
        let stays = match () {
            () if most < foe => gaps.rolls(),
            () if least < foe => gaps.below(foe - edge),
            () => 0,
        };
        ((sum / i64::from(gaps.rolls())) as i32, 256 * stays / gaps.rolls())
    }
}
