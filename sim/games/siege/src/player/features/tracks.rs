//! The features of each side's tracks and pools, its industry, and the lasting effects on it.

use std::ops::RangeInclusive;

use brink_agents::network::{Feature, FeatureSet, FeatureSink, FeatureTable};
use brink_kernel::Member;

use super::{Namer, TRACKS, id};
use crate::pack::{Kind, Until};
use crate::{Board, Rules, Side};

/// The name of each of a side's numbers, its range, the share of its factor for each step, and the knots of its curve.
const NUMBERS: [(&str, RangeInclusive<i32>, i32, &[i32]); 18] = [
    ("prestige", -7..=7, 4, &[-7, -5, -1, 0, 3, 7]),
    ("cells", 0..=5, 4, &[0, 1, 2, 5]),
    ("trained", 0..=4, 4, &[0, 1, 4]),
    ("red-sector", 0..=1, 6, &[]),
    ("mr", 0..=30, 2, &[0, 3, 9, 21, 30]),
    ("cubes", 0..=10, 2, &[0, 3, 10]),
    ("rerolls-used", 0..=2, 2, &[]),
    ("place", 0..=2, 4, &[]),
    ("reality", 0..=1, 6, &[]),
    ("declared", 0..=2, 4, &[]),
    // Those from here on change seldom.
    ("despots", 0..=2, 6, &[]),
    ("help", -6..=6, 4, &[]),
    ("lasting-help", -6..=6, 8, &[]),
    ("stand-by", -10..=20, 3, &[]),
    // Those from here on make up its industry.
    ("production", 0..=20, 4, &[0, 3, 7, 12, 20]),
    ("potential", 0..=160, 1, &[]),
    ("stock", 0..=60, 1, &[]),
    ("claims-at-risk", 0..=20, 1, &[]),
];

/// Places in `NUMBERS`.
pub(crate) const PRESTIGE: usize = 0;
pub(crate) const CELLS: usize = 1;
const SELDOM: usize = 10;
const INDUSTRY: usize = 14;

pub(crate) struct TrackFeatures {
    numbers: [FeatureTable<2>; NUMBERS.len()],
    /// A side, and the PPs that it has yet to spend.
    pp: FeatureTable<2>,
    /// How many more Powers at war would bring Total War.
    peace: FeatureTable<1>,
    /// With two players: whether Democracy runs Communism, and how many more turns it has done so.
    runner: FeatureTable<2>,
}

impl TrackFeatures {
    pub(super) fn new(set: &mut FeatureSet, names: Namer) -> TrackFeatures {
        let numbers = NUMBERS.map(|(name, range, share, knots)| {
            FeatureTable::new(set, [0..=2, range], |set, [side, number]| {
                names.each(set, share * number, format_args!("{name}/{}", id(side)));
                if !knots.is_empty() {
                    names.curve(set, 8, number, knots, format_args!("{name}/{}", id(side)));
                }
            })
        });
        TrackFeatures {
            numbers,
            pp: FeatureTable::new(set, [0..=3, 0..=9], |set, [side, pp]| {
                names.each(set, 4 * pp, format_args!("pp/{}", id(side)));
                names.share(set, 4 * (pp % 2), format_args!("odd-pp/{}/{}", id(side), pp.min(3)));
            }),
            peace: FeatureTable::new(set, [0..=3], |set, [powers]| {
                names.share(set, 8, format_args!("peace/{powers}"))
            }),
            runner: FeatureTable::new(set, [0..=1, -3..=3], |set, [runner, more]| {
                names.share(set, 8 * runner, format_args!("runner"));
                names.share(set, 8, format_args!("turns-run/{more}"));
            }),
        }
    }

    /// The feature for one of the `NUMBERS` of `side`, at this `value`.
    #[inline]
    pub(crate) fn at(&self, number: usize, side: Side, value: i32) -> Feature {
        self.numbers[number].at([side as i32, value])
    }

    /// The feature for `pp` PPs that `side` has yet to spend.
    #[inline]
    pub(crate) fn pp(&self, rules: &Rules, board: &Board, side: Side, pp: i32) -> Feature {
        let is_lent = rules.is_run_by_a_rival(side) && board.runner == Side::Democracy;
        self.pp.at([side as i32 + i32::from(is_lent), pp])
    }

    #[inline(always)]
    pub(super) fn update(
        &self,
        rules: &Rules,
        old: Option<&Board>,
        new: &Board,
        sink: &mut impl FeatureSink,
    ) {
        let key = |of: &Board| (of.despotic, of.modifiers, of.standing_by, of.turn, of.runner);
        let has_rare_change =
            old.is_none_or(|old| key(old) != key(new) || old.diplomacy != new.diplomacy);
        for side in Side::ALL {
            let (before, after) =
                (old.map(|old| frequent(rules, old, side)), frequent(rules, new, side));
            if before != Some(after) {
                for number in
                    (0..SELDOM).filter(|&at| before.is_none_or(|before| before[at] != after[at]))
                {
                    sink.swap_all(
                        TRACKS,
                        before.map(|before| [self.at(number, side, before[number])]),
                        [self.at(number, side, after[number])],
                    );
                }
            }
            let pp = |board: &Board| [self.pp(rules, board, side, board.pp_to_spend(side))];
            sink.swap_all(TRACKS, old.map(pp), pp(new));
            if has_rare_change {
                let features = |board: &Board| {
                    let numbers = seldom(rules, board, side);
                    std::array::from_fn::<_, { INDUSTRY - SELDOM }, _>(|at| {
                        self.at(SELDOM + at, side, numbers[at])
                    })
                };
                sink.swap_all(TRACKS, old.map(features), features(new));
            }
        }
        if has_rare_change {
            sink.swap_all(TRACKS, old.map(|old| self.shared(rules, old)), self.shared(rules, new));
        }
    }

    fn shared(&self, rules: &Rules, board: &Board) -> [Feature; 2] {
        let needed = rules
            .limits
            .total_war(board.turn)
            .map_or(9, |powers| powers as i32 - board.diplomacy.at_war().len() as i32);
        let more = i32::from(board.communism_turns[Side::Democracy])
            - i32::from(board.communism_turns[Side::Nazism]);
        [
            self.peace.at([needed]),
            if rules.two_players {
                self.runner.at([(board.runner == Side::Democracy).into(), more])
            } else {
                0
            },
        ]
    }

    /// What `side` produces, and the features of its industry.
    #[inline(always)]
    pub(super) fn industry(&self, rules: &Rules, board: &Board, side: Side) -> (i32, [Feature; 4]) {
        let (resources, rates) = (board.resources(rules, side), board.rates(rules, side));
        // In eighths of an MR, so that each resource counts before it completes a set.
        let eighths = rates
            .iter()
            .map(|rate| [0, 1, 2].map(|kind| 8 * resources.0[kind] / rate.needs.0[kind]));
        let potential = eighths.map(|[raw, factories, oil]| raw.min(factories) + oil).sum();
        let is_at_risk = |deposit| rules.map.area(rules.map.deposit(deposit).0).kind == Kind::Minor;
        let at_risk = board.claims[side].filter(is_at_risk).len() as i32;
        let numbers =
            [rules.production(&rates, resources), potential, resources.0.iter().sum(), at_risk];
        (numbers[0], std::array::from_fn(|at| self.at(INDUSTRY + at, side, numbers[at])))
    }
}

impl Board {
    /// The PPs of `side`, unless its impulse is over.
    pub(in crate::player) fn pp_to_spend(&self, side: Side) -> i32 {
        let done = usize::from(self.impulses.unwrap_or(0).saturating_sub(1)).min(3);
        if self.order[..done].contains(&side) {
            0
        } else {
            i32::from(self.pp[side]) + i32::from(self.pp_due[side])
        }
    }

    pub(in crate::player) fn deployed_cells(&self, side: Side) -> i32 {
        self.cells.iter().map(|cells| i32::from(cells[side])).sum()
    }
}

#[inline]
fn frequent(rules: &Rules, board: &Board, side: Side) -> [i32; SELDOM] {
    let prestige = i32::from(board.prestige[side]);
    [
        prestige - rules.limits.green_prestige,
        board.deployed_cells(side),
        board.trained[side].into(),
        (prestige <= rules.limits.red_prestige).into(),
        board.mr[side].into(),
        board.cubes[side].into(),
        board.rerolls[side][0].into(),
        board.order.iter().position(|&other| other == side).unwrap_or(0) as i32,
        board.has_reality[side].into(),
        board.coups.iter().filter(|coup| coup.owner == side && coup.target.is_none()).count()
            as i32,
    ]
}

fn seldom(rules: &Rules, board: &Board, side: Side) -> [i32; INDUSTRY - SELDOM] {
    let help = |is_lasting: bool| {
        let alike =
            board.in_force(rules, side).filter(|of| (of.until == Until::Game) == is_lasting);
        alike
            .map(|of| {
                of.attempts
                    + 2 * of.pp
                    + of.fights
                    + of.coups
                    + 2 * i32::from(!of.each_round.is_empty())
            })
            .sum()
    };
    let despots = board
        .despotic
        .filter(|power| rules.map.power(power).is_some_and(|of| of.side == Some(side)));
    let stand_by =
        board.standing_by.iter().map(|card| rules.outline.cards[card.index()].stand_by[side]);
    [despots.len() as i32, help(false), help(true), stand_by.sum()]
}
