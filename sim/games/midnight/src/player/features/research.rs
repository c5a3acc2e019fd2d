//! The features of the technology chart: how many cubes each reward is away, and what each side has already.

use brink_agents::network::{Feature, FeatureSet, FeatureSink, FeatureTable};
use brink_kernel::Member;
use brink_superpowers::Side;

use super::{RESEARCH, id, sign};
use crate::pack::{Ability, MAX_TECHS, Tech, TechSet};
use crate::player::outline::{Goal, REWARDS};
use crate::{Board, Field, Origin, Rules};

/// How much of a reward's worth is felt so many cubes away, in two ways that the fit can mix.
const NEAR: [i32; 7] = [12, 7, 4, 2, 1, 1, 0];
const FAR: i32 = 20;

pub(super) struct ResearchFeatures {
    /// The side, the kind of reward, and the cubes and money that it still needs.
    goal: FeatureTable<3>,
    /// The side, and an ability that it has.
    ability: FeatureTable<2>,
    /// The fewest cubes that would meet the five-year plan.
    plan: FeatureTable<1>,
}

impl ResearchFeatures {
    pub(super) fn new(set: &mut FeatureSet) -> ResearchFeatures {
        ResearchFeatures {
            goal: FeatureTable::new(
                set,
                [0..=1, 0..=REWARDS - 1, 1..=FAR],
                |set, [side, reward, needed]| {
                    let near = NEAR[(needed as usize - 1).min(NEAR.len() - 1)];
                    set.share(sign(side) * near, format_args!("near/{reward}"));
                    set.share(sign(side) * (FAR - needed), format_args!("far/{reward}"));
                    set.share(near / 2, format_args!("near/{}/{reward}", id(side)));
                    set.share(FAR - needed, format_args!("each/cube/{}/{reward}", id(side)));
                },
            ),
            ability: FeatureTable::new(
                set,
                [0..=1, 0..=Ability::ALL.len() as i32 - 1],
                |set, [side, ability]| {
                    let name = Ability::IDS[ability as usize];
                    set.share(24 * sign(side), format_args!("ability/{name}"));
                    set.share(12, format_args!("each/ability/{}/{name}", id(side)));
                },
            ),
            plan: FeatureTable::new(set, [1..=5], |set, [needed]| {
                set.factor(format_args!("plan/{needed}"))
            }),
        }
    }

    #[inline(always)]
    pub(super) fn update(
        &self,
        rules: &Rules,
        old: Option<&Board>,
        new: &Board,
        sink: &mut impl FeatureSink,
    ) {
        for side in Side::BOTH {
            let key = |board: &Board| (board.techs[side], board.claimed, board.plan);
            if old.is_some_and(|old| key(old) == key(new) && old.cubes[side] == new.cubes[side]) {
                continue;
            }
            let changed = old.map_or(TechSet::first_n(MAX_TECHS), |old| changed(old, new, side));
            for goal in rules.outline.goals.iter().filter(|goal| goal.path.meets(changed)) {
                let feature = |board| [self.goal(rules, board, side, goal)];
                sink.swap_all(RESEARCH, old.map(feature), feature(new));
            }
            sink.swap_all(
                RESEARCH,
                old.map(|old| self.others(rules, old, side)),
                self.others(rules, new, side),
            );
        }
    }

    fn goal(&self, rules: &Rules, board: &Board, side: Side, goal: &Goal) -> Feature {
        let (info, has_it) = (rules.chart.tech(goal.tech), board.techs[side].contains(goal.tech));
        let money = if has_it { board.cubes[side][goal.tech.index()] } else { info.money };
        let needed = (goal.path - board.techs[side])
            .iter()
            .map(|tech| cubes_needed(rules, board, side, tech))
            .sum::<i32>()
            + i32::from(money);
        let is_open = rules.chart.open_to[side].contains(goal.tech)
            && !(info.is_first_only && board.claimed.contains(goal.tech));
        if is_open && needed > 0 { self.goal.at([side as i32, goal.reward, needed]) } else { 0 }
    }

    /// The abilities of `side`, and then its plan.
    fn others(
        &self,
        rules: &Rules,
        board: &Board,
        side: Side,
    ) -> [Feature; Ability::ALL.len() + 1] {
        std::array::from_fn(|at| match Ability::ALL.get(at) {
            Some(&ability) if board.has(rules, side, ability) => {
                self.ability.at([side as i32, at as i32])
            }
            None if let (Side::Ussr, Some(row)) = (side, board.plan) => {
                let open = board.researchable(rules, side, Field::Row(row), Origin::Own)
                    - rules.chart.lapsing;
                open.iter()
                    .map(|tech| cubes_needed(rules, board, side, tech))
                    .min()
                    .map_or(0, |needed| self.plan.at([needed]))
            }
            _ => 0,
        })
    }
}

/// The technologies in which `side` stands differently on the two boards.
#[inline(always)]
fn changed(one: &Board, other: &Board, side: Side) -> TechSet {
    let cubes = one.cubes[side].iter().zip(other.cubes[side].iter()).enumerate();
    let bits = cubes.fold(0, |bits, (at, (one, other))| bits | u64::from(one != other) << at);
    let either = |one: TechSet, other: TechSet| (one - other) | (other - one);
    TechSet::from_bits(bits.into())
        | either(one.techs[side], other.techs[side])
        | either(one.claimed, other.claimed)
}

fn cubes_needed(rules: &Rules, board: &Board, side: Side, tech: Tech) -> i32 {
    i32::from(rules.chart.tech(tech).cost) - i32::from(board.cubes[side][tech.index()])
}
