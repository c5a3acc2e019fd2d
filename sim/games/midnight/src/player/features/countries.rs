//! The features of one country.

use brink_agents::network::{Feature, FeatureSet, FeatureSink, FeatureTable};
use brink_kernel::Member;
use brink_superpowers::Side;

use super::{COUNTRIES, id, sign};
use crate::pack::Country;
use crate::{Board, Government, Place, Rules};

/// What a side has still to do in a country: the successful rolls that it needs to hold it, up to 3, or one of these.
const AT_WAR: i32 = 4;
const OWN_HOME: i32 = 5;
const FOE_HOME: i32 = 6;

pub(crate) struct CountryFeatures {
    /// Influence, government, occupation, how near a coup or a war is, and worth.
    standing: FeatureTable<5>,
    /// A homeland's side, and its unrest less that of a crisis.
    home: FeatureTable<2>,
    /// Who is ahead there, the worth that is covered, and the first covered symbol's.
    covered: FeatureTable<3>,
    /// The amount, what its side has still to do, the printed worth, and the first covered symbol's.
    investment: FeatureTable<4>,
    /// The defender, the markers, its armies, each side's modifier, and the worth.
    war: FeatureTable<6>,
    /// The side, its spies, what it has still to do, the printed worth, and that of the neighbours.
    spies: FeatureTable<5>,
    /// The markers, and whether each side has a spy there.
    theft: FeatureTable<3>,
    /// Whose objective it is or, as 2, a waterway; and who is ahead there.
    prize: FeatureTable<2>,
    /// The side that it is fully aligned to, and the worth of its neighbours.
    domino: FeatureTable<2>,
    /// The side, its deployed weapons, and whether they reach the foe's homeland.
    nukes: FeatureTable<3>,
    reparations: FeatureTable<1>,
}

impl CountryFeatures {
    pub(super) fn new(set: &mut FeatureSet) -> CountryFeatures {
        CountryFeatures {
            standing: FeatureTable::new(set, [-3..=3, -1..=1, 0..=1, 0..=3, 0..=6], standing),
            home: FeatureTable::new(set, [0..=1, -3..=4], |set, [side, unrest]| {
                set.share(8 * unrest, format_args!("each/home-unrest/{}", id(side)));
                set.share(8 * sign(side), format_args!("home/{unrest}"));
                set.share(4, format_args!("home/{}/{unrest}", id(side)));
            }),
            covered: FeatureTable::new(
                set,
                [-2..=2, 1..=6, 1..=3],
                |set, [ahead, hidden, next]| {
                    set.share(2 * hidden * ahead, format_args!("each/covered"));
                    set.share(2 * hidden, format_args!("covered/{ahead}"));
                    set.share(2 * next, format_args!("covered-next/{ahead}"));
                },
            ),
            investment: FeatureTable::new(set, [-4..=4, 0..=6, 0..=6, 0..=3], investment),
            war: FeatureTable::new(set, [0..=1, 1..=3, 0..=1, 0..=3, 0..=3, 0..=3], war),
            spies: FeatureTable::new(
                set,
                [0..=1, 1..=3, 0..=6, 0..=4, 0..=4],
                |set, [side, count, task, worth, around]| {
                    let (id, spies) = (id(side), count.min(2));
                    set.share(4 * count, format_args!("each/spy/{id}"));
                    set.share(4, format_args!("spy/{id}/{task}/{count}"));
                    set.share(spies * worth, format_args!("spy-worth/{id}/{task}"));
                    set.share(spies * around, format_args!("spy-around/{id}"));
                },
            ),
            theft: FeatureTable::new(set, [1..=3, 0..=1, 0..=2], |set, [markers, us, ussr]| {
                set.share(4 * markers, format_args!("each/theft"));
                set.share(4, format_args!("theft/{}/{us}/{ussr}", markers.min(2)));
            }),
            prize: FeatureTable::new(set, [0..=2, -2..=2], |set, [kind, ahead]| {
                set.share(4, format_args!("prize/{kind}/{ahead}"))
            }),
            domino: FeatureTable::new(set, [0..=1, 0..=12], |set, [side, around]| {
                set.share(around, format_args!("each/domino/{}", id(side)));
            }),
            nukes: FeatureTable::new(set, [0..=1, 1..=2, 0..=1], |set, [side, count, in_range]| {
                set.share(6 * count, format_args!("each/deployed/{}/{in_range}", id(side)));
            }),
            reparations: FeatureTable::new(set, [1..=3], |set, [count]| {
                set.share(4 * count, format_args!("each/reparation"))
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
        for country in rules.scenario.area {
            let (before, after) = (old.map(|old| old.place(country)), new.place(country));
            if before != Some(after) {
                let before = before.map(|before| self.of(rules, country, before));
                sink.swap_all(COUNTRIES, before, self.of(rules, country, after));
            }
        }
    }

    /// The features of `country` when it is as `place` has it.
    fn of(&self, rules: &Rules, country: Country, place: &Place) -> [Feature; 12] {
        let mut all = [0; _];
        self.list(rules, country, place, |kind, feature| all[kind] = feature);
        all
    }

    /// Calls `put` with each of those features that is active, and its place among them.
    #[inline(always)]
    pub(crate) fn list(
        &self,
        rules: &Rules,
        country: Country,
        place: &Place,
        mut put: impl FnMut(usize, Feature),
    ) {
        let info = rules.map.country(country);
        let (printed, around) =
            (rules.outline.printed[country.index()], rules.outline.neighbourhood[country.index()]);
        let (influence, worth) = (i32::from(place.influence), i32::from(place.worth));
        let government = place.government.side().map_or(0, Side::sign);
        let ahead = influence.signum() + government;
        let next = info
            .factories
            .get(place.covered.trailing_zeros() as usize)
            .map_or(0, |&worth| worth.into());
        let home = Side::BOTH.into_iter().find(|&side| rules.map.homeland[side] == country);
        let task = |side: Side| match home {
            Some(owner) => {
                if owner == side {
                    OWN_HOME
                } else {
                    FOE_HOME
                }
            }
            None if place.civil_war > 0 => AT_WAR,
            None => rolls_to_hold(rules, place, side).min(3),
        };
        let standing = match home {
            Some(side) => self.home.at([side as i32, place.all_unrest() - rules.unrest.crisis]),
            None => {
                let trouble = if place.civil_war > 0 {
                    3
                } else {
                    (3 - place.unrest_until_coup(rules, country)).clamp(0, 2)
                };
                self.standing.at([influence, government, place.is_occupied.into(), trouble, worth])
            }
        };
        put(0, standing);
        if place.covered != 0 {
            put(1, self.covered.at([ahead, printed - worth, next]));
        }
        if let Some(side) = Side::favoured_by(place.investment.into()) {
            put(2, self.investment.at([place.investment.into(), task(side), printed, next]));
        }
        if place.civil_war > 0 {
            let side = place.defender();
            let [own, other] = [side, side.foe()].map(|side| place.war_modifier(rules, side));
            put(
                3,
                self.war.at([
                    side as i32,
                    place.civil_war.into(),
                    place.garrison().into(),
                    own,
                    other,
                    worth,
                ]),
            );
        }
        for side in Side::BOTH {
            if place.spies[side] > 0 {
                put(
                    4 + side as usize,
                    self.spies.at([
                        side as i32,
                        place.spies[side].into(),
                        task(side),
                        printed,
                        around / 3,
                    ]),
                );
            }
        }
        if let Some(side) = Side::BOTH.into_iter().rfind(|&side| place.nukes[side] > 0) {
            let in_range = info.in_range.contains(rules.map.homeland[side.foe()]);
            put(6, self.nukes.at([side as i32, place.nukes[side].into(), in_range.into()]));
        }
        if influence.abs() >= rules.influence.full {
            put(7, self.domino.at([(influence < 0).into(), around]));
        }
        if place.tech_theft > 0 {
            put(
                8,
                self.theft.at([
                    place.tech_theft.into(),
                    place.spies[Side::Us].into(),
                    place.spies[Side::Ussr].into(),
                ]),
            );
        }
        if let Some(side) = info.objective {
            put(9, self.prize.at([side as i32, ahead]));
        }
        if info.is_waterway {
            put(10, self.prize.at([2, ahead]));
        }
        if place.reparations > 0 {
            put(11, self.reparations.at([place.reparations.into()]));
        }
    }
}

/// The successful influence rolls that `side` needs to hold a country.
fn rolls_to_hold(rules: &Rules, place: &Place, side: Side) -> i32 {
    let cubes = i32::from(place.influence) * side.sign();
    match (place.government == Government::of(side), place.is_occupied) {
        (true, _) => (1 - cubes).max(0),
        (false, false) => 1 + (1 - cubes).max(0),
        (false, true) => 1 + (rules.influence.full - cubes).max(0),
    }
}

fn standing(set: &mut FeatureSet, [influence, government, occupied, trouble, worth]: [i32; 5]) {
    // The country as its leading side sees it.
    let sign = if influence == 0 { government } else { influence.signum() };
    let (cubes, own) = (influence * sign, government * sign);
    set.share(2 * worth * influence, format_args!("each/influence"));
    set.share(2 * worth * government, format_args!("each/government"));
    set.share(2 * worth * sign * trouble.min(2), format_args!("each/unrest"));
    set.share(4 * worth * sign, format_args!("worth/{cubes}/{own}"));
    set.share(2 * worth * sign, format_args!("worth/{}/{own}/{occupied}/{trouble}", cubes.min(2)));
    set.share(2 * sign, format_args!("place/{cubes}/{own}/{trouble}"));
    set.share(2 * worth, format_args!("sided-worth/{influence}/{government}"));
    set.share(2, format_args!("sided/{}/{government}/{occupied}/{trouble}", influence.signum()));
}

fn investment(set: &mut FeatureSet, [amount, task, worth, next]: [i32; 4]) {
    let (sign, count) = (amount.signum(), amount.abs());
    let id = id(i32::from(amount < 0));
    set.share(2 * count, format_args!("each/investment/{id}"));
    set.share(3 * sign, format_args!("investment/{task}/{count}"));
    set.share(sign * worth, format_args!("investment-worth/{task}/{count}"));
    set.share(2 * amount * next, format_args!("investment-covered/{}", task.min(2)));
    set.share(count, format_args!("investment/{id}/{task}"));
}

fn war(set: &mut FeatureSet, [side, markers, army, own, other, worth]: [i32; 6]) {
    set.share(4 * (own - other) * sign(side), format_args!("each/war-edge"));
    set.share(4, format_args!("war/{}/{markers}/{army}", id(side)));
    set.share(6 * sign(side), format_args!("war/defence/{markers}/{army}/{own}"));
    set.share(6 * sign(side), format_args!("war/rebels/{army}/{other}"));
    set.share(
        3 * worth * sign(side),
        format_args!("war-worth/defence/{markers}/{army}/{}", own.min(2)),
    );
    set.share(3 * worth * sign(side), format_args!("war-worth/rebels/{army}/{other}"));
}
