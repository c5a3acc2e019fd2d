//! The rows for the cards: where each one is, its lasting effects, and what a trial of it misses.

use brink_kernel::Member;
use brink_twilight::{
    Action, Card, CountrySet, Effect, InForce, InForceSet, Lasting, Rules, Side, Until,
};

use super::block::{HAND, TRACKS};
use super::card_keys::CardKeys;
use super::facts::Facts;
use super::layout::{Row, Rows, WHOLE, block_name, index};

/// A card that names countries in more regions than this has no row in any.
const MAX_REGIONS: usize = 3;

/// Where a card is. The first three are in a hand, and the viewer's index is added to them.
const LIVE: usize = 0;
const DEAD: usize = 2;
const SEEN: usize = 4;
const UNSEEN: usize = 6;
pub(super) const DISCARDED: usize = 7;
const PLACES: usize = 9;

/// The rounds told apart for an effect that ends with the turn.
const ROUNDS: usize = 9;

/// How a card's event comes to be played.
#[derive(Clone, Copy)]
pub(crate) enum Manner {
    /// In an action round: by choice, or as the price of the ops of the foe's card.
    Round,
    Headline,
    /// A headline at DEFCON 3 or less, where the foe's may yet lower it.
    TenseHeadline,
    /// The same, of a card that is fatal at DEFCON 2.
    ExposedHeadline,
}

/// The blocks that are told of one thing, each with its first row.
type Spread = Vec<(usize, Row)>;

pub(crate) struct CardRows {
    pub(super) cards: Vec<Spread>,
    pub(super) lasting: Vec<Spread>,
    /// The effects that end with the turn, and each one's rows by the rounds left.
    pub(super) fading: InForceSet,
    fading_rows: Vec<Row>,
    corrections: Row,
}

impl CardRows {
    pub(super) fn new(rules: &Rules, keys: &CardKeys, rows: &mut Rows) -> CardRows {
        let effects = || rules.lasting_effects();
        let fades = |lasting: &Lasting| lasting.until == Until::TurnEnd;
        let fading_rows = |(one, lasting): (InForce, &Lasting)| {
            let by_rounds = |rows: &mut Rows, [rounds]: [usize; 1]| {
                lasting_terms(
                    rules,
                    keys,
                    (one, lasting),
                    "fading",
                    rounds as i32 * WHOLE / 4,
                    rows,
                );
            };
            if fades(lasting) { rows.family([ROUNDS], by_rounds) } else { 0 }
        };
        CardRows {
            fading_rows: effects().map(fading_rows).collect(),
            fading: effects().filter(|(_, lasting)| fades(lasting)).map(|(one, _)| one).collect(),
            cards: rules
                .deck()
                .all()
                .iter()
                .map(|card| card_rows(rules, keys.of(card), card, rows))
                .collect(),
            lasting: effects().map(|effect| lasting_rows(rules, keys, effect, rows)).collect(),
            corrections: correction_rows(rules, keys, rows),
        }
    }

    /// How far the row for where `card` is lies from its first.
    #[inline(always)]
    pub(super) fn place(facts: &Facts, card: Card) -> Row {
        let viewer = usize::from(facts.viewer);
        (match () {
            () if facts.unseen.contains(card) => UNSEEN,
            () if facts.discards.contains(card) => DISCARDED,
            () if facts.seen.contains(card) => SEEN + viewer,
            () if !facts.hand.contains(card) => PLACES - 1,
            () if facts.hazards.dead.contains(card) => DEAD + viewer,
            () => LIVE + viewer,
        }) as Row
    }

    #[inline]
    pub(super) fn fading_row(&self, facts: &Facts, one: InForce) -> Row {
        let rounds = usize::from(facts.rounds[Side::Us] + facts.rounds[Side::Ussr]).div_ceil(2);
        let row = self.fading_rows[one.index()] + index([ROUNDS], [rounds]);
        if facts.in_force.contains(one) { row } else { 0 }
    }

    /// The row whose first number corrects a trial of the event of `card`, played by `side`.
    #[inline]
    pub(crate) fn correction(&self, card: Card, side: Side, manner: Manner) -> Row {
        self.corrections
            + index([self.cards.len(), 2, 4], [card.index(), side as usize, manner as usize])
    }
}

/// The blocks for a thing that concerns `area`.
fn blocks(rules: &Rules, area: CountrySet) -> Vec<usize> {
    let regions = rules.map().regions().iter().enumerate();
    let mut blocks: Vec<_> =
        regions.filter(|(_, region)| region.countries.meets(area)).map(|(at, _)| at).collect();
    if blocks.len() > MAX_REGIONS {
        blocks.clear();
    }
    blocks.extend([TRACKS, HAND]);
    blocks
}

fn card_rows(rules: &Rules, name: &str, card: Card, rows: &mut Rows) -> Spread {
    let info = rules.card(card);
    let (owner, ops) = (info.side.map_or("neutral", Side::id), info.ops.min(5));
    let mut in_block = |block: usize| {
        let at = block_name(rules, block);
        rows.family([PLACES], |rows, [place]| {
            let holder = Side::BOTH[place & 1 ^ usize::from(place & !1 == SEEN)].id();
            match place {
                UNSEEN if block != HAND => {
                    rows.share(WHOLE / 2, format_args!("{at}/{name}/unseen"))
                }
                DISCARDED if block != HAND => {
                    rows.share(WHOLE / 2, format_args!("{at}/{name}/discarded"))
                }
                UNSEEN.. => {}
                SEEN.. if block == HAND => {}
                _ => {
                    let state = ["live", "dead", "seen"][place / 2];
                    if block >= TRACKS {
                        rows.term(format_args!("{at}/{holder}/{state}/{owner}"));
                        rows.term(format_args!("{at}/{holder}/ops/{ops}"));
                    }
                    if place & !1 == DEAD {
                        rows.share(WHOLE / 2, format_args!("{at}/{name}/dead"));
                    } else {
                        rows.term(format_args!("{at}/{name}/{holder}"));
                    }
                }
            }
        })
    };
    blocks(rules, info.area).into_iter().map(|block| (block, in_block(block))).collect()
}

/// An effect's kind, how strong it is for the side that it is on, and where.
fn describe(lasting: &Lasting) -> (&'static str, i32, CountrySet) {
    let nowhere = CountrySet::EMPTY;
    match &lasting.effect {
        Effect::Ops(amount) => ("ops", *amount, nowhere),
        Effect::BonusOps(local) => ("bonus-ops", local.amount, local.area),
        Effect::CoupRoll(local) => ("coup-roll", local.amount, local.area),
        Effect::RealignmentRoll(local) => ("realignment-roll", local.amount, local.area),
        Effect::Ban(actions, countries) if actions.contains(Action::Place) => {
            ("placement-ban", 1, countries.area())
        }
        Effect::Ban(_, countries) => ("ban", 1, countries.area()),
        Effect::Exempt(_, area) => ("exempt", 1, *area),
        Effect::CoupsSpareDefcon(area) => ("coups-spare-defcon", 1, *area),
        Effect::Battleground(area) => ("battleground", 1, *area),
        Effect::LoseBattleground(area) => ("lose-battleground", 1, *area),
        Effect::Rescore(_, region) => ("rescore", 1, region.countries),
        Effect::Crisis(..) => ("crisis", 1, nowhere),
        Effect::Trap(..) => ("trap", 1, nowhere),
        Effect::Rounds(_) => ("rounds", 1, nowhere),
        Effect::Trigger(_) => ("trigger", 1, nowhere),
        _ => ("other", 0, nowhere),
    }
}

fn lasting_rows(
    rules: &Rules,
    keys: &CardKeys,
    effect: (InForce, &Lasting),
    rows: &mut Rows,
) -> Spread {
    let mut in_block = |block: usize| {
        let at = block_name(rules, block);
        rows.family([1], |rows, _| lasting_terms(rules, keys, effect, at, WHOLE, rows))
    };
    blocks(rules, describe(effect.1).2).into_iter().map(|block| (block, in_block(block))).collect()
}

fn lasting_terms(
    rules: &Rules,
    keys: &CardKeys,
    (one, lasting): (InForce, &Lasting),
    at: &str,
    share: i32,
    rows: &mut Rows,
) {
    let (info, actor) = (rules.card(lasting.card), one.actor());
    if info.side == Some(actor.foe()) {
        return;
    }
    let (kind, amount, _) = describe(lasting);
    let span = if lasting.until == Until::TurnEnd { "turn" } else { "game" };
    // A trigger is for the side that set it, whichever side sets it off.
    let concerns =
        |side: Side| if kind == "trigger" { side == actor } else { lasting.is_on(side, actor) };
    for side in Side::BOTH.into_iter().filter(|&side| concerns(side) && amount != 0) {
        rows.share(share * amount, format_args!("{at}/{kind}/{span}/{}", side.id()));
    }
    rows.share(
        share * amount.abs().max(1),
        format_args!("{at}/{}/{kind}/{}", keys.of(lasting.card), actor.id()),
    );
}

fn correction_rows(rules: &Rules, keys: &CardKeys, rows: &mut Rows) -> Row {
    rows.family([rules.deck().all().len(), 2, 4], |rows, [card, side, manner]| {
        let (name, side) = (keys.of(Card::from_index(card)), Side::BOTH[side].id());
        let mut term =
            |of: &str, how: &str| rows.share(WHOLE / 4, format_args!("trial/{of}/{side}/{how}"));
        if manner == Manner::Round as usize {
            return term(name, "round");
        }
        term("any", "headline");
        term(name, "headline");
        if manner > Manner::Headline as usize {
            term("any", "tense");
        }
        if manner == Manner::ExposedHeadline as usize {
            term("any", "exposed");
            term(name, "exposed");
        }
    })
}
