//! The network's inputs. With three players it has an output for each side. With two it has one, for Democracy, and
//! factors of its own.
//!
//! Only the clock and the last count of VP have gates. So each of the other features simply adds its worth, which changes
//! as the game goes on, and with who is leading.

mod cards;
mod nations;
mod standings;
mod tracks;

use std::fmt::Arguments;

use brink_agents::network::{Feature, FeatureSet, FeatureSink, FeatureTable, Features};

use self::cards::CardFeatures;
use self::nations::NationFeatures;
pub(super) use self::standings::Nations;
use self::tracks::TrackFeatures;
pub(super) use self::tracks::{CELLS, PRESTIGE};
use crate::pack::Regime;
use crate::{Board, BySide, Rules, Side, View};

/// The accumulators.
pub(super) const SCORE: usize = 0;
pub(super) const NATIONS: usize = 1;
pub(super) const TRACKS: usize = 2;
pub(super) const CARDS: usize = 3;

/// The features of Democracy under Siege.
pub struct Inputs {
    set: FeatureSet,
    /// By accumulator: the turns and the rounds left, and whether play is Extended.
    clock: FeatureTable<4>,
    /// By accumulator: a side, and its lead in the last count over the next side.
    rank: FeatureTable<3>,
    /// A side, and its lead over its best rival if the VP were counted after the next production.
    lead: FeatureTable<2>,
    /// A side, those VP, and whether it could win early.
    standing: FeatureTable<3>,
    pub(super) nations: NationFeatures,
    pub(super) tracks: TrackFeatures,
    pub(super) cards: CardFeatures,
}

/// Declares factors. Those for two players have `two/` after the first part of their names.
#[derive(Clone, Copy)]
struct Namer(&'static str);

impl Namer {
    /// A factor that says what one more of something is worth, which a pilot may change.
    fn each(self, set: &mut FeatureSet, share: i32, name: Arguments) {
        set.share(share, format_args!("each/{}{name}", self.0));
    }

    fn share(self, set: &mut FeatureSet, share: i32, name: Arguments) {
        set.share(share, format_args!("{}{name}", self.0));
    }

    fn curve(self, set: &mut FeatureSet, share: i32, x: i32, knots: &[i32], name: Arguments) {
        set.curve(share, x, knots, format_args!("{}{name}", self.0));
    }
}

/// The first letter of the side with this number. 3 is nobody or, where that matters, Communism as Democracy runs it.
fn id(side: i32) -> char {
    ['d', 'n', 'c', 'x'][side as usize]
}

impl Features for Inputs {
    type Game = Rules;

    const ACCUMULATORS: usize = 4;

    fn new(rules: &Rules) -> Inputs {
        let (mut all, names) = if rules.two_players {
            (FeatureSet::new(2), Namer("two/"))
        } else {
            (FeatureSet::new(3), Namer(""))
        };
        let (set, mode) = (&mut all, names.0);
        let clock = FeatureTable::new(
            set,
            [0..=3, 0..=7, 0..=3, 0..=1],
            |set, [at, turns, rounds, extended]| {
                set.factor(format_args!("clock/{mode}{at}/always"));
                set.curve(8, turns, &[0, 1, 3, 7], format_args!("clock/{mode}{at}/turns"));
                set.curve(
                    8,
                    rounds,
                    &[0, 3],
                    format_args!("clock/{mode}{at}/rounds/{}", turns.min(1)),
                );
                set.share(8 * extended, format_args!("clock/{mode}{at}/extended"));
            },
        );
        let rank = FeatureTable::new(set, [0..=3, 0..=2, -16..=16], |set, [at, side, lead]| {
            set.share(lead, format_args!("clock/{mode}{at}/rank/{}", id(side)));
        });
        let lead = FeatureTable::new(set, [0..=2, -40..=40], |set, [side, lead]| {
            names.each(set, 4 * lead, format_args!("lead/{}", id(side)));
            names.curve(
                set,
                24,
                lead,
                &[-40, -16, -6, 0, 6, 16, 40],
                format_args!("lead/{}", id(side)),
            );
        });
        let standing =
            FeatureTable::new(set, [0..=2, 0..=80, 0..=1], |set, [side, vp, is_early]| {
                names.each(set, 2 * (vp - 40), format_args!("vp/{}", id(side)));
                let knots: &[i32] = if is_early == 1 { &[0, 30, 39, 40] } else { &[0, 65, 80] };
                names.curve(set, 24, vp, knots, format_args!("vp/{}/{is_early}", id(side)));
            });
        let (nations, tracks, cards) = (
            NationFeatures::new(set, names),
            TrackFeatures::new(set, names),
            CardFeatures::new(set, names),
        );
        Inputs { set: all, clock, rank, lead, standing, nations, tracks, cards }
    }

    fn set(&self) -> &FeatureSet {
        &self.set
    }

    fn write(&self, rules: &Rules, view: View<'_>, sink: &mut impl FeatureSink) {
        self.update(rules, None, view, sink);
    }

    #[inline(always)]
    fn update(
        &self,
        rules: &Rules,
        old_view: Option<View<'_>>,
        view: View<'_>,
        sink: &mut impl FeatureSink,
    ) {
        let (old, new) = (old_view.map(View::board), view.board());
        let time = |board: &Board| {
            (board.turn, board.round, board.is_total_war, board.vp, board.has_reality)
        };
        let is_later = old.is_none_or(|old| time(old) != time(new));
        for at in (0..Self::ACCUMULATORS).filter(|_| is_later) {
            sink.swap_all(
                at,
                old.map(|old| self.context(rules, old, at)),
                self.context(rules, new, at),
            );
        }
        let has_scored = self.nations.update(rules, old, new, sink);
        let is_shaken = old.is_none_or(|old| !has_same_powers(rules, old, new));
        let has_grown =
            |side: Side| is_shaken || old.is_some_and(|old| old.claims[side] != new.claims[side]);
        let holdings = |board: &Board| (board.mr, board.cubes, board.military_vp, board.claims);
        if is_later
            || has_scored
            || is_shaken
            || old.is_some_and(|old| holdings(old) != holdings(new))
        {
            // Each side's production on the old board, and on the new.
            let mut production = [[0; 2]; 3];
            for side in Side::ALL {
                production[side as usize] = if has_grown(side) {
                    let industry = |board| self.tracks.industry(rules, board, side);
                    let (before, after) = (old.map(industry), industry(new));
                    sink.swap_all(TRACKS, before.map(|of| of.1), after.1);
                    [before.map_or(0, |of| of.0), after.0]
                } else {
                    [new.production(rules, side); 2]
                };
            }
            let after = Nations::of(rules, new);
            let before = old.filter(|_| has_scored).map_or(after, |old| Nations::of(rules, old));
            let score = |board, nations: Nations, at: usize| {
                let production = BySide::from_fn(|side| production[side as usize][at]);
                self.score(rules, board, nations.standings(rules, board, production))
            };
            sink.swap_all(SCORE, old.map(|old| score(old, before, 0)), score(new, after, 1));
        }
        self.tracks.update(rules, old, new, sink);
        self.cards.update(rules, old_view, view, sink);
    }

    fn has_gates(name: &str) -> bool {
        name.starts_with("clock/")
    }
}

impl Inputs {
    /// The features that set the gates of one accumulator.
    pub(super) fn context(&self, rules: &Rules, board: &Board, accumulator: usize) -> [Feature; 4] {
        let left = |now: u8, last: u8| {
            if board.is_total_war { 0 } else { i32::from(last) - i32::from(now) }
        };
        let (at, (turns, rounds)) =
            (accumulator as i32, (left(board.turn, rules.turns), left(board.round, rules.rounds)));
        let [one, two, three] = Side::ALL.map(|side| {
            self.rank.at([
                at,
                side as i32,
                i32::from(board.vp[side]) - i32::from(board.vp[side.rivals()[0]]),
            ])
        });
        [self.clock.at([at, turns, rounds, rules.extended.into()]), one, two, three]
    }

    /// The score, if the sides stood at these VP.
    pub(super) fn score(&self, rules: &Rules, board: &Board, vp: BySide<i32>) -> [Feature; 6] {
        std::array::from_fn(|at| {
            let side = Side::ALL[at % 3];
            match (at / 3, side.rivals()) {
                (0, [one, other]) => self.lead.at([side as i32, vp[side] - vp[one].max(vp[other])]),
                _ => {
                    // The factors are those of the rulebook's lines, at 40 and 80.
                    let (is_early, line) = board
                        .early_line(rules, side)
                        .map_or((0, rules.victory.vp), |line| (1, line));
                    self.standing.at([side as i32, vp[side] - line + 80 - 40 * is_early, is_early])
                }
            }
        })
    }
}

/// Whether the Powers have the same owners, resources and rates of production on the two boards.
fn has_same_powers(rules: &Rules, one: &Board, other: &Board) -> bool {
    let pole = |board: &Board, power| board.regime(power).and_then(Regime::pole);
    one.armaments == other.armaments
        && one.ceded == other.ceded
        && rules.map.powers().all(|(power, _)| pole(one, power) == pole(other, power))
}
