//! The network's inputs. Its one output is the US's chance.
//!
//! Only the clock has gates, so each of the other features simply adds its worth, which changes as the game goes on. A
//! factor with no side in its name is shared by the two sides, with opposite signs.

mod countries;
mod research;
mod tracks;

use brink_agents::network::{Feature, FeatureSet, FeatureSink, FeatureTable, Features};
use brink_superpowers::Side;

use self::countries::CountryFeatures;
use self::research::ResearchFeatures;
use self::tracks::TrackFeatures;
pub(super) use self::tracks::{INTELLIGENCE, NAVAL, READY_SPIES};
use crate::{Board, Rules, View};

/// The accumulators.
pub(super) const SCORE: usize = 0;
pub(super) const TRACKS: usize = 1;
pub(super) const COUNTRIES: usize = 2;
const RESEARCH: usize = 3;

/// The score is counted in this many parts of a marker.
pub(super) const MARKER: i32 = 12;

/// A turn has four stages, by the cards left in the deck. These are the upper limits of the last three, latest first.
const STAGES: [u16; 3] = [2, 7, 16];

/// The number of buckets into which packs are hashed.
const PACKS: i32 = 512;

/// The features of 2 Minutes to Midnight.
pub struct Inputs {
    set: FeatureSet,
    /// By accumulator: the turns left, the stage of the turn, and the turns before sudden death is possible.
    clock: FeatureTable<4>,
    /// The US's lead, with each side's progress toward its next marker.
    standing: FeatureTable<1>,
    /// Its lead in whole markers, and how many more would bring sudden death.
    lead: FeatureTable<2>,
    progress: FeatureTable<2>,
    /// The pack itself, by a hash. Without it, a fit would put a pack's bias down to whatever is common in that pack.
    pack: FeatureTable<1>,
    pub(super) tracks: TrackFeatures,
    pub(super) countries: CountryFeatures,
    research: ResearchFeatures,
}

/// 1 for the side whose number in a feature is 0, the US, and -1 for the USSR.
fn sign(side: i32) -> i32 {
    1 - 2 * side
}

fn id(side: i32) -> &'static str {
    Side::BOTH[side as usize].id()
}

impl Features for Inputs {
    type Game = Rules;

    const ACCUMULATORS: usize = 4;

    fn new(_: &Rules) -> Inputs {
        let mut all = FeatureSet::new(2);
        let set = &mut all;
        let clock = FeatureTable::new(
            set,
            [0..=3, 0..=8, 0..=3, 0..=4],
            |set, [at, turns, stage, safe]| {
                set.factor(format_args!("clock/{at}/always"));
                set.curve(8, turns, &[0, 1, 2, 4, 8], format_args!("clock/{at}/turns"));
                set.factor(format_args!("clock/{at}/stage/{stage}/{}", turns.min(1)));
                set.factor(format_args!("clock/{at}/safe/{safe}"));
            },
        );
        let standing = FeatureTable::new(set, [-5 * MARKER..=5 * MARKER], |set, [standing]| {
            set.share(3 * standing, format_args!("each/standing"));
            set.curve(
                24 * standing.signum(),
                standing.abs(),
                &[0, 6, 12, 24, 36, 60],
                format_args!("standing"),
            );
        });
        let lead = FeatureTable::new(set, [-4..=4, 0..=3], |set, [lead, margin]| {
            set.share(24, format_args!("lead/{lead}"));
            set.share(24 * lead.signum(), format_args!("margin/{margin}"));
        });
        let progress = FeatureTable::new(set, [0..=1, 0..=MARKER], |set, [side, parts]| {
            set.curve(12, parts, &[0, 3, 6, 9, 12], format_args!("progress/{}", id(side)));
        });
        let pack = FeatureTable::new(set, [0..=PACKS - 1], |set, [pack]| {
            set.share(32, format_args!("own/pack/{pack}"))
        });
        let (tracks, countries, research) =
            (TrackFeatures::new(set), CountryFeatures::new(set), ResearchFeatures::new(set));
        Inputs { set: all, clock, standing, lead, progress, pack, tracks, countries, research }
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
        old: Option<View<'_>>,
        new: View<'_>,
        sink: &mut impl FeatureSink,
    ) {
        let (old, new) = (old.map(|view| &view.state.board), &new.state.board);
        if old.is_none_or(|old| Inputs::time(old) != Inputs::time(new)) {
            for at in 0..Self::ACCUMULATORS {
                sink.swap_all(
                    at,
                    old.map(|old| [self.clock(rules, old, at)]),
                    [self.clock(rules, new, at)],
                );
            }
        }
        if old.is_none_or(|old| (old.markers, old.progress) != (new.markers, new.progress)) {
            sink.swap_all(
                SCORE,
                old.map(|old| self.score(rules, old, 0)),
                self.score(rules, new, 0),
            );
        }
        if old.is_none() {
            sink.add(TRACKS, self.pack.at([(rules.outline.identity % PACKS as u64) as i32]));
        }
        self.tracks.update(rules, old, new, sink);
        self.countries.update(rules, old, new, sink);
        self.research.update(rules, old, new, sink);
    }

    fn has_gates(name: &str) -> bool {
        name.starts_with("clock/")
    }
}

impl Inputs {
    /// The turn, and its stage, which counts down.
    fn time(board: &Board) -> (u8, i32) {
        (board.turn, STAGES.partition_point(|&most| most < board.cards_left) as i32)
    }

    /// The clock of one accumulator. Before the last turn, the map and the research know only the turn.
    pub(super) fn clock(&self, rules: &Rules, board: &Board, accumulator: usize) -> Feature {
        let (turn, stage) = Inputs::time(board);
        let left = i32::from(rules.scenario.last_turn) - i32::from(turn);
        let stage = if accumulator < COUNTRIES || left == 0 { stage } else { 3 };
        let safe = if rules.victory.lead > 6 {
            4
        } else {
            (rules.victory.from_turn - i32::from(turn)).min(3)
        };
        self.clock.at([accumulator as i32, left, stage, safe])
    }

    /// The score, as it would be with `more` markers for the US.
    pub(super) fn score(&self, rules: &Rules, board: &Board, more: i32) -> [Feature; 4] {
        let [us, ussr] =
            Side::BOTH.map(|side| MARKER * i32::from(board.progress[side]) / rules.progress[side]);
        let lead = board.advantage(rules) + more;
        [
            self.standing.at([MARKER * lead + us - ussr]),
            self.lead.at([lead, rules.victory.lead - lead.abs()]),
            self.progress.at([0, us]),
            self.progress.at([1, ussr]),
        ]
    }
}
