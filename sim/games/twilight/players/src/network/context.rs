//! The rows for the moment of the game, the tracks, and the shape of the hand.

use brink_twilight::{Card, CardSet, China, REGIONS, Rules, Side};

use super::block::{BLOCKS, HAND, TRACKS};
use super::facts::Facts;
use super::layout::{Row, Rows, WHOLE, index};

/// The things that every block is told: the turn, the round, DEFCON, a lead near victory, and the China Card.
pub(super) const COMMON: usize = 5;

/// The things that one block is told, and that block.
pub(super) const SINGLE: [usize; 17] = [
    0, 1, 2, 3, 4, 5, TRACKS, TRACKS, TRACKS, TRACKS, TRACKS, TRACKS, HAND, HAND, HAND, HAND, HAND,
];

/// Where in [`SINGLE`] the US's military operations are. The USSR's follow.
pub(super) const MILOPS_AT: usize = 7;

/// Where in [`SINGLE`] the hand's rows begin.
pub(super) const HAND_AT: usize = 12;

/// By viewer, the side to move and its rounds.
const CLOCK: [usize; 3] = [2, 2, 9];
/// By DEFCON, the side to move and its rounds.
const DEFCON: [usize; 3] = [4, 2, 3];
/// By military operations, DEFCON and rounds.
const MILOPS: [usize; 3] = [6, 4, 4];
const SPACE: [usize; 2] = [10, 10];
/// By each side's space attempts left.
const ATTEMPTS: [usize; 2] = [3, 3];
/// By viewer, and cards beyond rounds.
const FOE_SPARE: [usize; 2] = [2, 4];
/// By viewer, cards beyond rounds, the China Card, and rounds.
const SPARE: [usize; 4] = [2, 5, 2, 3];
/// By scoring cards, and rounds beyond them.
const SCORING: [usize; 2] = [4, 4];
/// By fatal cards, safe plays beyond rounds, DEFCON, whether the viewer is next, and whether one is too small for space.
const FATAL: [usize; 5] = [3, 5, 3, 2, 2];
/// By viewer, attempts that can be used, and the foe's live cards that could go.
const EXITS: [usize; 3] = [2, 3, 4];
/// By the foe's live cards, suppressors, and rounds.
const BURDEN: [usize; 3] = [7, 2, 4];

/// The highest score told apart, either way.
const MAX_VP: i32 = 40;

/// How near a score is to victory is counted in these parts.
const PARTS: i32 = 20;

pub(super) struct ContextRows {
    pub(super) common: [[Row; BLOCKS]; COMMON],
    single: [Row; SINGLE.len()],
    turns: usize,
    victory: i32,
    /// The card that scores each region.
    scorers: [CardSet; REGIONS],
    scoring: CardSet,
    suppressors: CardSet,
    owned: [CardSet; 2],
}

impl ContextRows {
    pub(super) fn new(rules: &Rules, rows: &mut Rows) -> ContextRows {
        let (deck, mut common) = (rules.deck(), [[0; BLOCKS]; COMMON]);
        for block in 0..BLOCKS {
            for (kind, first) in common.iter_mut().zip(common_rows(rules, block, rows)) {
                kind[block] = first;
            }
        }
        let mut single: Vec<Row> = vec![scorer_rows(rules, rows); REGIONS];
        single.extend(track_rows(rules, rows));
        single.extend(hand_rows(rows));
        let scores = |at: usize| {
            move |card: Card| rules.map().regions()[at].countries.is_within(rules.card(card).scores)
        };
        ContextRows {
            common,
            single: single.try_into().expect("there is a family for each thing told"),
            turns: rules.turns() as usize,
            victory: rules.victory_vp(),
            scorers: std::array::from_fn(|at| deck.scoring().filter(scores(at))),
            scoring: deck.scoring(),
            suppressors: deck.suppressors(),
            owned: Side::BOTH.map(|side| deck.owned_by(side)),
        }
    }

    /// For each thing that every block is told, how far its row is from the first.
    #[inline(always)]
    pub(super) fn common_keys(&self, facts: &Facts) -> [Row; COMMON] {
        let (next, vp) =
            (usize::from(facts.next), (facts.vp * PARTS / self.victory).clamp(-PARTS, PARTS));
        let rounds = usize::from(facts.rounds[Side::BOTH[next & 1]]);
        [
            index([self.turns], [usize::from(facts.turn).saturating_sub(1)]),
            index(CLOCK, [usize::from(facts.viewer), next, rounds]),
            index(DEFCON, [usize::from(facts.defcon).saturating_sub(2), next, rounds]),
            (vp.signum() * (vp.abs() - 5).max(0) / 3 + 5) as Row,
            facts.china.map_or(4, |china| 2 * china.holder as Row + Row::from(china.face_up)),
        ]
    }

    /// The row for the military operations of `side`, once it has `more`.
    #[inline(always)]
    pub(super) fn milops(&self, facts: &Facts, side: Side, more: usize) -> Row {
        self.single[MILOPS_AT + side as usize] + milops_key(facts, side, more)
    }

    /// Gives `set` the place in [`SINGLE`] and the row of each thing that may differ between `old` and `facts`.
    /// If one `is_level` with the other, the tracks are passed over.
    #[inline(always)]
    pub(super) fn update(
        &self,
        old: &Facts,
        facts: &Facts,
        is_level: bool,
        mut set: impl FnMut(usize, Row),
    ) {
        let (me, viewer, turn) =
            (facts.me(), usize::from(facts.viewer), usize::from(facts.turn) - 1);
        let moved = (old.hand ^ facts.hand)
            | (old.seen ^ facts.seen)
            | (old.unseen ^ facts.unseen)
            | (old.discards ^ facts.discards);
        if moved.meets(self.scoring) || (old.turn, old.viewer) != (facts.turn, facts.viewer) {
            for (region, scorer) in self.scorers.into_iter().enumerate() {
                let place = match () {
                    () if facts.hand.meets(scorer) => viewer,
                    () if facts.seen.meets(scorer) => 1 - viewer,
                    () if facts.unseen.meets(scorer) => 2,
                    () if facts.discards.meets(scorer) => 3,
                    () => 4,
                };
                set(region, self.single[region] + index([5, self.turns], [place, turn]));
            }
        }
        if !is_level {
            let foe_spare = (facts.foe_cards + 1).saturating_sub(facts.rounds[me.foe()]);
            let most = self.victory.min(MAX_VP);
            let keys = [
                index(
                    [2 * most as usize + 1, self.turns],
                    [(facts.vp + most).max(0) as usize, turn],
                ),
                milops_key(facts, Side::Us, 0),
                milops_key(facts, Side::Ussr, 0),
                index(SPACE, [facts.space[Side::Us].into(), facts.space[Side::Ussr].into()]),
                index(ATTEMPTS, [attempts(facts, Side::Us), attempts(facts, Side::Ussr)]),
                index(FOE_SPARE, [viewer, usize::from(foe_spare)]),
            ];
            for (at, key) in (REGIONS..).zip(keys) {
                set(at, self.single[at] + key);
            }
        }
        for (at, row) in (HAND_AT..).zip(self.hand(facts, facts.hand)) {
            set(at, row);
        }
    }

    /// The rows for the shape of `hand`, if the viewer of `facts` held that.
    #[inline(always)]
    pub(super) fn hand(&self, facts: &Facts, hand: CardSet) -> [Row; SINGLE.len() - HAND_AT] {
        let (me, viewer, attempts) =
            (facts.me(), usize::from(facts.viewer), attempts(facts, facts.me()));
        let (rounds, cards) = (usize::from(facts.rounds[me]), hand.len());
        let china = usize::from(facts.china == Some(China { holder: me, face_up: true }));

        let burden = (hand & self.owned[me.foe() as usize]) - facts.hazards.dead;
        let (fatal, scoring) = (hand & facts.hazards.fatal, (hand & self.scoring).len());
        let danger = if fatal.is_empty() {
            0
        } else {
            let safe =
                cards - fatal.len() + china + attempts.min((fatal & facts.spaceworthy).len());
            let (defcon, is_next) =
                (usize::from(facts.defcon), usize::from(facts.next == facts.viewer));
            let grounded = usize::from(!fatal.is_within(facts.spaceworthy));
            let margin = (safe + 2).saturating_sub(rounds);
            index(FATAL, [fatal.len(), margin, defcon.saturating_sub(2), is_next, grounded])
        };
        let keys = [
            index(SPARE, [viewer, (cards + 2).saturating_sub(rounds), china, rounds]),
            index(SCORING, [scoring, rounds.saturating_sub(scoring)]),
            danger,
            index(EXITS, [viewer, attempts, (burden & facts.spaceworthy).len()]),
            index(BURDEN, [burden.len(), usize::from(hand.meets(self.suppressors)), rounds]),
        ];
        std::array::from_fn(|at| self.single[HAND_AT + at] + keys[at])
    }
}

/// The space attempts that `side` has the rounds for.
#[inline(always)]
fn attempts(facts: &Facts, side: Side) -> usize {
    usize::from(facts.attempts[side].min(facts.rounds[side]))
}

#[inline(always)]
fn milops_key(facts: &Facts, side: Side, more: usize) -> Row {
    let (milops, defcon) = (usize::from(facts.milops[side]), usize::from(facts.defcon));
    index(MILOPS, [milops + more, defcon.saturating_sub(2), usize::from(facts.rounds[side])])
}

/// The turns that follow the one at this index, as far as they are told apart.
fn turns_left(rules: &Rules, turn: usize) -> i32 {
    (rules.turns() - 1 - turn as i32).min(9)
}

fn common_rows(rules: &Rules, block: usize, rows: &mut Rows) -> [Row; COMMON] {
    [
        rows.family([rules.turns() as usize], |rows, [turn]| {
            rows.in_block(rules, block, format_args!("always"));
            rows.in_block(rules, block, format_args!("turns-left/{}", turns_left(rules, turn)));
            rows.in_block(rules, block, format_args!("{}", rules.period(turn as i32 + 1).id()));
        }),
        rows.family(CLOCK, |rows, [viewer, next, rounds]| {
            rows.in_block(rules, block, format_args!("viewer/{viewer}/{next}"));
            rows.in_block(rules, block, format_args!("next/{next}/{rounds}"));
            rows.in_block(rules, block, format_args!("rounds/{rounds}"));
        }),
        rows.family(DEFCON, |rows, [defcon, next, rounds]| {
            rows.in_block(rules, block, format_args!("defcon/{}/{next}/{rounds}", defcon + 2));
        }),
        rows.family([11], |rows, [lead]| {
            if lead != 5 {
                rows.in_block(rules, block, format_args!("lead/{}", lead as i32 - 5));
            }
        }),
        rows.family([5], |rows, [china]| match china {
            // Few rules leave the card with nobody, so terms of its own would fall behind the rest in a fit.
            // That is worth half of each side's holding it face up.
            4 => [1, 3].into_iter().for_each(|held| {
                rows.share_in_block(WHOLE / 2, rules, block, format_args!("china/{held}"));
            }),
            _ => rows.in_block(rules, block, format_args!("china/{china}")),
        }),
    ]
}

fn scorer_rows(rules: &Rules, rows: &mut Rows) -> Row {
    rows.family([5, rules.turns() as usize], |rows, [place, turn]| {
        let place = ["us", "ussr", "unseen", "discarded", "absent"][place];
        rows.term(format_args!("region/scorer/{place}"));
        rows.term(format_args!("region/scorer/{place}/{}", turns_left(rules, turn)));
    })
}

fn track_rows(rules: &Rules, rows: &mut Rows) -> [Row; 6] {
    let most = rules.victory_vp().min(MAX_VP);
    let vp = rows.family([2 * most as usize + 1, rules.turns() as usize], |rows, [vp, turn]| {
        let (vp, left) = (vp as i32 - most, turns_left(rules, turn));
        // Where the US needs a score, the game is level half a point short of it.
        let line = rules.us_needs_vp().map_or(0, |needed| 2 * needed - 1);
        let halves = (2 * vp - line).clamp(-80, 80);
        rows.share(halves * WHOLE / 4, format_args!("vp/slope"));
        rows.share(halves * WHOLE / 8, format_args!("vp/slope/{left}"));
        rows.term(format_args!("vp/{}", vp * PARTS / rules.victory_vp()));
        if left < 3 {
            rows.term(format_args!("vp/late/{}", (halves / 2).clamp(-12, 12)));
        }
    });
    let [us, ussr] = Side::BOTH.map(|side| {
        rows.family(MILOPS, |rows, [milops, defcon, rounds]| {
            let (side, short) = (side.id(), (defcon + 2).saturating_sub(milops));
            rows.term(format_args!("milops/{side}/{milops}"));
            rows.term(format_args!("milops/{side}/short/{short}/{rounds}"));
        })
    });
    let space = rows.family(SPACE, |rows, [us, ussr]| {
        rows.term(format_args!("space/us/{us}"));
        rows.term(format_args!("space/ussr/{ussr}"));
        rows.term(format_args!("space/lead/{}", (us as i32 - ussr as i32).clamp(-3, 3)));
        rows.share(WHOLE / 2, format_args!("space/{us}/{ussr}"));
    });
    let attempts = rows.family(ATTEMPTS, |rows, [us, ussr]| {
        rows.term(format_args!("attempts/us/{us}"));
        rows.term(format_args!("attempts/ussr/{ussr}"));
    });
    let foe_spare = rows.family(FOE_SPARE, |rows, [viewer, spare]| {
        rows.term(format_args!("foe-spare/{viewer}/{spare}"));
    });
    [vp, us, ussr, space, attempts, foe_spare]
}

fn hand_rows(rows: &mut Rows) -> [Row; 5] {
    [
        rows.family(SPARE, |rows, [viewer, spare, china, rounds]| {
            rows.term(format_args!("spare/{viewer}/{spare}"));
            rows.term(format_args!("spare/{viewer}/{spare}/{china}/{rounds}"));
        }),
        rows.family(SCORING, |rows, [cards, spare]| {
            if cards > 0 {
                rows.term(format_args!("scoring/{cards}/{spare}"));
            }
        }),
        rows.family(FATAL, |rows, [cards, margin, defcon, is_next, grounded]| {
            if cards > 0 {
                rows.term(format_args!("fatal/{cards}/{grounded}"));
                // Being short of safe plays can cost the whole game, so these terms have far to go.
                let share = if margin < 2 { 4 * WHOLE } else { WHOLE };
                rows.share(share, format_args!("fatal/margin/{margin}/{defcon}"));
                rows.share(share, format_args!("fatal/margin/{margin}/{defcon}/{is_next}"));
            }
        }),
        rows.family(EXITS, |rows, [viewer, attempts, cards]| {
            rows.term(format_args!("exits/{viewer}/{attempts}/{cards}"));
        }),
        rows.family(BURDEN, |rows, [cards, suppressors, rounds]| {
            rows.term(format_args!("burden/{cards}/{suppressors}/{rounds}"));
        }),
    ]
}
