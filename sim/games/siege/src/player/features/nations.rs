//! The features of the Regime Markers, and of the coups, Uprisings and wars that may move them.

use brink_agents::network::{Feature, FeatureSet, FeatureSink, FeatureTable};
use brink_kernel::Member;

use super::{NATIONS, Namer, id};
use crate::conflict::WEAK;
use crate::pack::{Area, Kind, Regime};
use crate::{Board, Conflict, Coup, Front, Rules, Side};

/// About how likely faction A is to win a conflict, in eighths, by its edge from -6 to 6.
const ODDS: [i32; 13] = [0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 8];

pub(crate) struct NationFeatures {
    /// A marker's distance from each Ideology, and its nation's VP.
    marker: FeatureTable<4>,
    /// A Minor Nation's distance from Anarchy, the sides that it is friendly to, and its resource boxes.
    minor: FeatureTable<3>,
    /// A Power's side, the pole that is nearest, and how near.
    power: FeatureTable<3>,
    /// The odds of the Rebels, the side that leads them, the nearest Ideology, and the VP.
    uprising: FeatureTable<4>,
    /// A side, and what it can expect of a war, in half VP.
    stake: FeatureTable<2>,
    /// A War Card, and the odds of faction A.
    war: FeatureTable<2>,
    /// The side that would win a coup, its modifier, the nearest Ideology, and the VP.
    coup: FeatureTable<4>,
}

impl NationFeatures {
    pub(super) fn new(set: &mut FeatureSet, names: Namer) -> NationFeatures {
        NationFeatures {
            marker: FeatureTable::new(
                set,
                [0..=4, 0..=4, 0..=4, 0..=9],
                |set, [one, two, three, vp]| {
                    for (side, own, rival) in [
                        (0, one, two.min(three)),
                        (1, two, one.min(three)),
                        (2, three, one.min(two)),
                    ] {
                        let side = id(side);
                        names.each(
                            set,
                            vp * [4, 2, 1, 0, 0][own as usize],
                            format_args!("nearness/{side}"),
                        );
                        if own < 4 {
                            names.share(
                                set,
                                vp,
                                format_args!("near/{side}/{own}/{}", rival.clamp(1, 3)),
                            );
                            names.share(set, 3, format_args!("marker/{side}/{own}"));
                        }
                    }
                },
            ),
            minor: FeatureTable::new(
                set,
                [0..=2, 0..=7, 0..=4],
                |set, [anarchy, friends, boxes]| {
                    names.share(
                        set,
                        3 * i32::from(anarchy < 2),
                        format_args!("anarchy/{}", anarchy.min(1)),
                    );
                    for side in (0..3).filter(|side| friends >> side & 1 == 1) {
                        names.each(set, 2, format_args!("friendly/{}", id(side)));
                        names.share(set, boxes, format_args!("friendly-boxes/{}", id(side)));
                    }
                },
            ),
            power: FeatureTable::new(set, [0..=3, 0..=3, 0..=2], |set, [side, pole, distance]| {
                let is_own = i32::from(side == pole);
                names.share(
                    set,
                    [8, 3, 0][distance as usize],
                    format_args!("power/{}/{is_own}", id(side)),
                );
            }),
            uprising: FeatureTable::new(
                set,
                [0..=8, 0..=3, 0..=3, 0..=9],
                |set, [odds, leader, nearest, vp]| {
                    names.each(set, odds * vp / 3, format_args!("rebels/{}", id(leader)));
                    names.share(set, odds * vp / 3, format_args!("toppled/{}", id(nearest)));
                    names.share(set, vp, format_args!("uprising/{}", id(nearest)));
                },
            ),
            stake: FeatureTable::new(set, [0..=2, -32..=64], |set, [side, stake]| {
                names.each(set, stake, format_args!("stake/{}", id(side)))
            }),
            war: FeatureTable::new(set, [0..=107, 0..=8], |set, [card, odds]| {
                set.share(2 * (odds - 4), format_args!("own/{}war/{card}", names.0));
                names.share(set, odds, format_args!("war/{}", id(card / 36)));
            }),
            coup: FeatureTable::new(
                set,
                [0..=2, -1..=3, 0..=3, 0..=9],
                |set, [side, modifier, nearest, vp]| {
                    names.share(set, (modifier + 2) * vp / 2, format_args!("coup/{}", id(side)));
                    names.share(set, vp, format_args!("couped/{}", id(nearest)));
                },
            ),
        }
    }

    /// Returns whether a marker has moved in a way that can change the VP.
    #[inline(always)]
    pub(super) fn update(
        &self,
        rules: &Rules,
        old: Option<&Board>,
        new: &Board,
        sink: &mut impl FeatureSink,
    ) -> bool {
        let has_moved = old.is_none_or(|old| old.regimes != new.regimes);
        let mut has_scored = false;
        for nation in rules.map.all().take_while(|_| has_moved) {
            let (before, after) = (old.and_then(|old| old.regime(nation)), new.regime(nation));
            if before != after {
                let features = |at| self.of(rules, nation, at);
                sink.swap_all(NATIONS, before.map(features), after.map_or([0; 2], features));
                has_scored |= rules.extended
                    || [before, after].iter().any(|at| at.and_then(Regime::pole).is_some());
            }
        }
        if has_moved
            || old.is_none_or(|old| {
                (&old.conflicts, &old.coups, old.modifiers)
                    != (&new.conflicts, &new.coups, new.modifiers)
            })
        {
            old.into_iter().for_each(|old| {
                self.conflicts_and_coups(rules, old, |feature| sink.swap(NATIONS, feature, 0))
            });
            self.conflicts_and_coups(rules, new, |feature| sink.add(NATIONS, feature));
        }
        has_scored
    }

    /// The features of `nation` with its marker in the box `at`.
    #[inline(always)]
    pub(crate) fn of(&self, rules: &Rules, nation: Area, at: Regime) -> [Feature; 2] {
        let markers = rules.outline.markers.get_or_init(|| {
            let of_nation =
                |nation| rules.track.all().map(move |at| self.work_out(rules, nation, at));
            rules.map.all().flat_map(of_nation).collect()
        });
        markers[nation.index() * rules.outline.boxes.len() + at.index()]
    }

    fn work_out(&self, rules: &Rules, nation: Area, at: Regime) -> [Feature; 2] {
        let (info, place) = (rules.map.area(nation), &rules.outline.boxes[at.index()]);
        let [one, two, three, anarchy] = place.distances;
        let other = match info.kind {
            Kind::Minor => self.minor.at([anarchy, place.friends, info.deposits.len() as i32]),
            _ => {
                let side = rules
                    .map
                    .power(nation)
                    .and_then(|power| power.side)
                    .map_or(3, |side| side as i32);
                let (pole, distance) =
                    (0..).zip(place.distances).min_by_key(|of| of.1).unwrap_or_default();
                self.power.at([side, pole, distance])
            }
        };
        [self.marker.at([one, two, three, info.vp]), other]
    }

    fn conflicts_and_coups(&self, rules: &Rules, board: &Board, mut add: impl FnMut(Feature)) {
        let nearest = |nation: Area| {
            board.regime(nation).map_or(3, |at| rules.outline.boxes[at.index()].nearest)
        };
        for conflict @ Conflict { front, position, mr, .. } in &board.conflicts {
            let (modifier, boxes) =
                (conflict.modifier(rules, board), front.track(rules).len() as i32);
            let odds = ODDS
                [(2 * modifier + boxes - 1 - 2 * i32::from(*position) + 6).clamp(0, 12) as usize];
            match *front {
                Front::Uprising(nation) => {
                    let leader = mr[0].sole_leader().map_or(3, |side| side as i32);
                    add(self.uprising.at([
                        odds,
                        leader,
                        nearest(nation),
                        rules.map.area(nation).vp,
                    ]));
                }
                Front::War(card) => {
                    let [a, b] = rules.outline.cards[card.index()].wins;
                    Side::ALL.into_iter().for_each(|side| {
                        add(self
                            .stake
                            .at([side as i32, (odds * a[side] + (8 - odds) * b[side]) / 4]))
                    });
                    add(self.war.at([card.index() as i32, odds]));
                }
            }
        }
        for (coup, nation) in board.coups.iter().filter_map(|coup| Some((coup, coup.target?))) {
            add(self.coup.at([
                coup.winner() as i32,
                coup.likely_backing(),
                nearest(nation),
                rules.map.area(nation).vp,
            ]));
        }
    }

    /// The feature of the Uprising that a failed coup starts in `nation`, whose marker is then in the box `at`.
    pub(crate) fn new_uprising(&self, rules: &Rules, nation: Area, at: Regime) -> Feature {
        let odds = ODDS[7 - 2 * usize::from(WEAK)];
        self.uprising.at([
            odds,
            3,
            rules.outline.boxes[at.index()].nearest,
            rules.map.area(nation).vp,
        ])
    }
}

impl Coup {
    /// What its Coup Cells add to the roll, if the side that would win it backs it and the others oppose it.
    pub(in crate::player) fn likely_backing(&self) -> i32 {
        2 * i32::from(self.cells[self.winner()]) - self.cells.total()
    }
}
