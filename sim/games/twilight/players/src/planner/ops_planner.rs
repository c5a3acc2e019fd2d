//! Pricing ops by their best uses on a board: a knapsack of placements, a coup, or realignments.

use brink_kernel::simd_dispatch;
use brink_twilight::{BySide, Choice, Choices, Country, CountrySet, Ops, Side, State, Verb};

use super::evaluator::Evaluator;
use crate::knapsack::{ByOps, Knapsack, MAX_OPS};
use crate::network::{AccessGains, Accumulators};
use crate::points::Points;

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
pub(super) type Best = ByOps<(i32, Option<Country>)>;

pub(super) const NO_TARGET: Best = [(i32::MIN, None); _];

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

/// The countries where ops gain most on the present board. A trial that plans ops again starts from these.
#[derive(Clone, Copy)]
pub(super) struct Shortlist {
    place: CountrySet,
    /// The best targets of coups and realignments.
    attack: CountrySet,
    /// The most ops for which it holds.
    ops: i32,
}

impl Shortlist {
    /// Those of `targets` that are worth pricing for `ops`, where a trial has led to `state`.
    pub(super) fn narrow(
        self,
        mut targets: Targets,
        eval: &Evaluator,
        state: &State,
        ops: &Ops,
    ) -> Targets {
        if ops.value() > self.ops {
            return targets;
        }
        let (map, changed) = (eval.rules.map(), eval.now.board().differences(state.board()));
        if eval.effort.prunes_event_first
            && ops.card().is_some()
            && state.defcon() == eval.now.defcon()
        {
            let area = self.place | self.attack | changed | map.beside(changed);
            return if targets.place.meets(area) { targets.within(area) } else { targets };
        }
        let regions = map.regions().iter().filter(|region| region.countries.meets(changed));
        let area = regions.fold(self.place, |area, region| area | region.countries);
        if targets.place.meets(area) {
            targets.place &= area;
        }
        targets
    }
}

impl OpsOptions {
    /// The countries that gain most with some number of ops, up to `ops`.
    pub(super) fn shortlist(&self, ops: i32) -> Option<Shortlist> {
        let attacks = [&self.coups[0], &self.coups[1], &self.realign].into_iter().flatten();
        let attack = attacks.filter_map(|&(_, target)| target).collect();
        Some(Shortlist { place: self.place.as_ref()?.contenders, attack, ops })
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
        let targets = self.promising(targets);
        let attacked = targets.coup | targets.realign;
        let access = &self.access_gains(targets.place | attacked, attacked);
        let (coups, lift) = self.coups(access, targets.coup, most);
        OpsOptions {
            place: (!targets.place.is_empty())
                .then(|| self.placements(access, targets.place, most)),
            coups,
            lift,
            realign: self.realignments(access, targets.realign, most),
        }
    }

    /// Those of `targets` that are worth pricing. Where a side has no choice of action, few are left out.
    #[inline]
    fn promising(&self, targets: Targets) -> Targets {
        let (OpsPlanner { eval, state, side, .. }, board) = (*self, self.state.board());
        let (battlegrounds, prunes) = (board.battlegrounds(), eval.effort.prunes_targets);
        let unless_empty =
            |few: CountrySet, all: CountrySet| if few.is_empty() { all } else { few };
        let mut few = targets;
        few.realign = unless_empty(targets.realign & battlegrounds, targets.realign);
        if !targets.place.is_empty() {
            let supported =
                eval.rules.map().beside(board.control(side)) | board.beside_superpower(side);
            let has_edge = |target| self.realignment_edge(target) >= i32::from(prunes);
            few.realign = (targets.realign & battlegrounds & supported).filter(has_edge);
        }
        if prunes {
            let is_unstable = |target| board.stability(target) <= 2;
            let coup =
                targets.coup & battlegrounds | (targets.coup - battlegrounds).filter(is_unstable);
            few.coup = if targets.only_coups() { unless_empty(coup, targets.coup) } else { coup };
            few.place = unless_empty(
                targets.place - (state.board().control(side) - battlegrounds),
                targets.place,
            );
        }
        few
    }

    /// What it is worth to gain or lose access to adjacent battlegrounds, where the side enters or leaves one of the
    /// countries `own`, or its foe one of `foe`.
    #[inline(always)]
    pub(super) fn access_gains(&self, own: CountrySet, foe: CountrySet) -> AccessGains {
        let countries = BySide::from_fn(|side| if side == self.side { own } else { foe });
        simd_dispatch(
            #[inline(always)]
            || self.accumulators.access_gains(self.eval.model, self.eval.rules, countries),
        )
    }
}
