//! The features of everything that is kept off the map: money, debt, the outlook chart, and the two sides' mats.

use std::ops::RangeInclusive;

use brink_agents::network::{Feature, FeatureSet, FeatureSink, FeatureTable};
use brink_kernel::Member;
use brink_superpowers::Side;

use super::TRACKS;
use crate::pack::{DebtBox, Power, Track};
use crate::{Board, Rules};

/// The later turns whose money cards are counted.
const TURNS_AHEAD: usize = 3;

/// The name of each number, its range, and the share of its factor for each step. The order is that of `numbers`.
const NUMBERS: [(&str, RangeInclusive<i32>, i32); 34] = [
    ("money/us", -3..=14, 6),
    ("money/ussr", -3..=14, 6),
    ("later-money/us", 0..=30, 2),
    ("later-money/ussr", 0..=30, 2),
    ("ready-spies/us", 0..=8, 3),
    ("ready-spies/ussr", 0..=8, 3),
    ("rerolls/us", 0..=3, 4),
    ("rerolls/ussr", 0..=3, 4),
    ("buildable/us", 0..=6, 3),
    ("buildable/ussr", 0..=6, 3),
    ("warheads/us", 0..=3, 3),
    ("warheads/ussr", 0..=3, 3),
    ("conventional", -3..=3, 6),
    ("naval", -3..=3, 6),
    ("intelligence", -3..=3, 6),
    ("nuclear", -6..=6, 6),
    ("debt", 0..=12, 6),
    ("safe-loans", 0..=5, 4),
    ("boxes-to-debt-marker/us", 0..=6, 6),
    ("boxes-to-debt-marker/ussr", -1..=4, 6),
    ("bonus/reroll", 0..=2, 4),
    ("bonus/aggression", 0..=2, 4),
    ("cubes-to-reform", -1..=8, 4),
    ("reforms", 0..=6, 8),
    ("reforms-left", 0..=2, 8),
    ("leader-reform", 0..=3, 6),
    ("stalin", 0..=1, 6),
    ("renounced-force", 0..=1, 6),
    ("oil-production", 0..=4, 6),
    ("oil-price", 1..=3, 4),
    ("oil-equipment", 0..=1, 6),
    ("embargo", 0..=5, 4),
    ("trade-items", 0..=3, 4),
    ("wars-to-come", 0..=1, 2),
];

/// The places in `NUMBERS` of those that a player prices directly. The USSR's follows the US's.
pub(crate) const READY_SPIES: usize = 4;
pub(crate) const NAVAL: usize = 13;
pub(crate) const INTELLIGENCE: usize = 14;

pub(crate) struct TrackFeatures {
    numbers: [FeatureTable<1>; NUMBERS.len()],
    /// Each flag that a card can set.
    flags: FeatureTable<1>,
}

impl TrackFeatures {
    pub(super) fn new(set: &mut FeatureSet) -> TrackFeatures {
        let numbers = NUMBERS.map(|(name, range, share)| {
            let steps =
                (range.end() - range.start()).min(if name.contains("money") { 6 } else { 12 });
            let knots = Vec::from_iter(
                (0..=steps)
                    .map(|knot| range.start() + knot * (range.end() - range.start()) / steps),
            );
            FeatureTable::new(set, [range], |set, [number]| {
                set.share(share * number, format_args!("each/{name}"));
                set.curve(share, number, &knots, format_args!("{name}"));
            })
        });
        TrackFeatures {
            numbers,
            flags: FeatureTable::new(set, [0..=31], |set, [flag]| {
                set.factor(format_args!("own/flag/{flag}"))
            }),
        }
    }

    /// The feature for one of the `NUMBERS`, at this `value`.
    pub(crate) fn at(&self, number: usize, value: i32) -> Feature {
        self.numbers[number].at([value])
    }

    #[inline(always)]
    pub(super) fn update(
        &self,
        rules: &Rules,
        old: Option<&Board>,
        new: &Board,
        sink: &mut impl FeatureSink,
    ) {
        let (before, after) = (old.map(|old| numbers(rules, old)), numbers(rules, new));
        for (number, value) in after.into_iter().enumerate() {
            let before = before.as_ref().map(|before| before[number]);
            if before != Some(value) {
                sink.swap_all(
                    TRACKS,
                    before.map(|before| [self.at(number, before)]),
                    [self.at(number, value)],
                );
            }
        }
        let flags = old.map(|old| old.flags).unwrap_or_default();
        (new.flags - flags)
            .iter()
            .for_each(|flag| sink.add(TRACKS, self.flags.at([flag.index() as i32])));
        (flags - new.flags)
            .iter()
            .for_each(|flag| sink.swap(TRACKS, self.flags.at([flag.index() as i32]), 0));
    }
}

impl Board {
    pub(in crate::player) fn ready_spies(&self, side: Side) -> i32 {
        self.spied[side].iter().map(|at| i32::from(self.place(at).ready[side])).sum()
    }
}

fn numbers(rules: &Rules, board: &Board) -> [i32; NUMBERS.len()] {
    let (mats, mut money) = (&rules.mats, Side::BOTH.map(|side| -i32::from(board.owed[side])));
    rules
        .outline
        .money
        .iter()
        .for_each(|&(card, side)| money[side as usize] += i32::from(board.deck[card.index()]));
    let later = rules.deck.budgets[..rules.scenario.last_turn.into()]
        .iter()
        .skip(board.turn.into())
        .take(TURNS_AHEAD);
    let later =
        Side::BOTH.map(|side| later.clone().map(|budget| i32::from(budget[side])).sum::<i32>());
    let buildable = Side::BOTH
        .map(|side| board.pool[side].iter().map(|&units| i32::from(units.max(0))).sum::<i32>());
    let (deeper, shallower) = mats.debt.split_at(board.debt.into());
    let is_safe = |of: &&DebtBox| of.wasted_on.is_none() && of.unrest_on.is_none();
    let to_us_marker =
        shallower.iter().position(|of| of.marker == Some(Side::Us)).unwrap_or(9) as i32;
    let to_ussr_marker = mats
        .debt
        .iter()
        .position(|of| of.marker == Some(Side::Ussr))
        .map_or(9, |at| i32::from(board.debt) - at as i32);
    // A bonus of effects is not counted. Held, it would be worth as much as used, and so be kept until it was lost.
    let mut bonuses = [0; 2];
    for (info, &count) in mats.president.bonuses.iter().zip(&board.bonuses) {
        let kind = match info.power {
            Power::Effects(_) => continue,
            Power::Reroll => 0,
            Power::Aggression(_) => 1,
        };
        bonuses[kind] += i32::from(count);
    }
    let reforms = &mats.reforms[board.reforms.into()..];
    let lead = |track: Track| board.read(rules, track, Side::Us);
    [
        money[0],
        money[1],
        later[0],
        later[1],
        board.ready_spies(Side::Us),
        board.ready_spies(Side::Ussr),
        board.rerolls[Side::Us].into(),
        board.rerolls[Side::Ussr].into(),
        buildable[0],
        buildable[1],
        board.warheads[Side::Us].into(),
        board.warheads[Side::Ussr].into(),
        lead(Track::Conventional),
        lead(Track::Naval),
        lead(Track::Intelligence),
        board.nuclear_lead(Side::Us),
        board.debt.into(),
        deeper.iter().rev().take_while(is_safe).count() as i32,
        to_us_marker,
        to_ussr_marker,
        bonuses[0],
        bonuses[1],
        reforms.first().map_or(8, |next| i32::from(next.cubes) - i32::from(board.reform_cubes)),
        board.reforms.into(),
        reforms.len() as i32,
        mats.leader(board.leader).reform.into(),
        (board.leader == mats.stalin).into(),
        board.has_renounced_force.into(),
        board.oil_production.into(),
        board.oil_price.into(),
        board.oil_equipment.into(),
        board.embargo.into(),
        board.items().count() as i32,
        board.deck[rules.deck.civil_war.index()].min(1).into(),
    ]
}
