//! Lasting effects: modifiers, bans and triggers. Each applies to one side or both, until a stated end.

use brink_kernel::{Member, Set, members};
use serde::Deserialize;

use super::step::Address;
use super::terms::Countries;
use super::trigger::{Subjects, Trigger};
use crate::card::{Card, CardSet};
use crate::map::{CountrySet, Region};
use crate::side::{BySide, Side, Who};

/// Each lasting effect takes two bits of an [`InForceSet`]: one for each side that could start it.
pub(crate) const MAX_LASTING: usize = 64;

/// A way of acting on a country.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// Placing influence with ops.
    Place,
    /// A coup.
    Coup,
    /// A realignment.
    Realign,
    /// A war.
    War,
}

/// A set of [`Action`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actions(u8);

impl Actions {
    /// The three uses of ops.
    pub(crate) const OPS: Actions = Actions::of(&[Action::Place, Action::Coup, Action::Realign]);

    pub(crate) const fn of(actions: &[Action]) -> Actions {
        match actions {
            [] => Actions(0),
            [first, rest @ ..] => Actions(Actions::only(*first).0 | Actions::of(rest).0),
        }
    }

    #[inline]
    pub(crate) const fn only(action: Action) -> Actions {
        Actions(1 << action as u8)
    }

    /// The actions that are in both this set and `other`.
    #[inline]
    pub(crate) fn and(self, other: Actions) -> Actions {
        Actions(self.0 & other.0)
    }

    /// Whether `action` is one of them.
    #[inline]
    pub fn contains(self, action: Action) -> bool {
        self.0 & 1 << action as u8 != 0
    }
}

/// A number that applies in some countries only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AreaModifier {
    /// The number.
    pub amount: i32,
    /// Where it applies.
    pub area: CountrySet,
}

/// What a lasting effect does to the side that it is on. In each case below, "it" is that side.
#[derive(Clone, Debug)]
pub enum Effect {
    /// Its ops values change by this much.
    Ops(i32),
    /// Its ops values change by this amount, but not beyond this limit.
    LimitedOps {
        /// The change.
        amount: i32,
        /// The lowest value that a decrease can give, or the highest that an increase can.
        limit: i32,
    },
    /// It has extra ops when all are spent in the area.
    BonusOps(AreaModifier),
    /// Its coup rolls are modified.
    CoupRoll(AreaModifier),
    /// Its realignment rolls are modified.
    RealignmentRoll(AreaModifier),
    /// It may not do these things in these countries.
    Ban(Actions, Countries),
    /// The bans of these cards do not cover these countries, as De Gaulle exempts France from NATO.
    Exempt(CardSet, CountrySet),
    /// Its coups here leave DEFCON alone.
    CoupsSpareDefcon(CountrySet),
    /// These countries score as battlegrounds while it controls them.
    Battleground(CountrySet),
    /// A scoring card ignores one battleground that it controls in this area (Shuttle Diplomacy).
    LoseBattleground(CountrySet),
    /// Cuban Missile Crisis: it loses the game if it attempts a coup. It can end the effect by removing this much of
    /// its influence from one of the countries listed for it.
    Crisis(i32, BySide<CountrySet>),
    /// Quagmire and Bear Trap, as `(ops, escape)`: in each action round it must discard a card worth at least `ops`
    /// and roll a die. A roll of `escape` or less ends the effect.
    Trap(i32, i32),
    /// It may take this many action rounds in a turn (North Sea Oil).
    Rounds(i32),
    /// Its hand is open to the foe.
    OpenHand,
    /// It must use the card that this effect comes from for ops in its next action round (Missile Envy).
    MustPlayForOps,
    /// It must play its hand in the order that the foe has fixed.
    Ordered,
    /// It must spend its next round on a scoring card, or lose the round.
    ScoringOnly,
    /// It goes first in each action round.
    GoesFirst,
    /// DEFCON closes no region to it.
    IgnoresDefcon,
    /// DEFCON cannot fall below this.
    DefconFloor(i32),
    /// The events of these cards do nothing, whoever plays them.
    Void(CardSet),
    /// The region at this index scores the VP of this `Region` in place of its own.
    Rescore(usize, Box<Region>),
    /// The effects at this address are carried out whenever the effect's trigger fires for it.
    Trigger(Address),
}

/// The kinds of [`Effect`], for finding those in force with one mask.
#[derive(Clone, Copy, Debug)]
pub(crate) enum EffectKind {
    Ops,
    LimitedOps,
    BonusOps,
    CoupRoll,
    RealignmentRoll,
    /// A ban that does not cover placing influence.
    Ban,
    PlacementBan,
    Exempt,
    CoupsSpareDefcon,
    Battleground,
    LoseBattleground,
    Crisis,
    Trap,
    Rounds,
    OpenHand,
    MustPlayForOps,
    Ordered,
    ScoringOnly,
    GoesFirst,
    IgnoresDefcon,
    DefconFloor,
    Void,
    Rescore,
    Trigger,
}

impl EffectKind {
    pub(crate) const COUNT: usize = EffectKind::Trigger as usize + 1;
}

impl Effect {
    pub(crate) fn kind(&self) -> EffectKind {
        match self {
            Effect::Ops(_) => EffectKind::Ops,
            Effect::LimitedOps { .. } => EffectKind::LimitedOps,
            Effect::BonusOps(_) => EffectKind::BonusOps,
            Effect::CoupRoll(_) => EffectKind::CoupRoll,
            Effect::RealignmentRoll(_) => EffectKind::RealignmentRoll,
            Effect::Ban(actions, _) if actions.contains(Action::Place) => EffectKind::PlacementBan,
            Effect::Ban(..) => EffectKind::Ban,
            Effect::Exempt(..) => EffectKind::Exempt,
            Effect::CoupsSpareDefcon(_) => EffectKind::CoupsSpareDefcon,
            Effect::Battleground(_) => EffectKind::Battleground,
            Effect::LoseBattleground(_) => EffectKind::LoseBattleground,
            Effect::Crisis(..) => EffectKind::Crisis,
            Effect::Trap(..) => EffectKind::Trap,
            Effect::Rounds(_) => EffectKind::Rounds,
            Effect::OpenHand => EffectKind::OpenHand,
            Effect::MustPlayForOps => EffectKind::MustPlayForOps,
            Effect::Ordered => EffectKind::Ordered,
            Effect::ScoringOnly => EffectKind::ScoringOnly,
            Effect::GoesFirst => EffectKind::GoesFirst,
            Effect::IgnoresDefcon => EffectKind::IgnoresDefcon,
            Effect::DefconFloor(..) => EffectKind::DefconFloor,
            Effect::Void(..) => EffectKind::Void,
            Effect::Rescore(..) => EffectKind::Rescore,
            Effect::Trigger(_) => EffectKind::Trigger,
        }
    }
}

/// When a lasting effect ends, unless it is cancelled, escaped or lifted first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Until {
    /// Never.
    GameEnd,
    /// At the end of the turn.
    TurnEnd,
    /// Once it has been triggered, or has altered a scoring.
    Used,
    /// When the side that it is on plays the China Card.
    ChinaPlayed,
}

/// The countdown of an effect that lasts a set number of action rounds.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    /// The index of the counter that holds the rounds left, under the side that started the effect.
    pub counter: usize,
    /// The count at the start. An effect on both sides counts the rounds of both, so this is doubled.
    pub rounds: i8,
}

/// One lasting effect of a card.
#[derive(Clone, Debug)]
pub struct Lasting {
    /// The card that it comes from.
    pub card: Card,
    /// What it does.
    pub effect: Effect,
    /// When it ends.
    pub until: Until,
    /// The last turn in which it can be in force, if it has such a limit.
    pub(crate) last_turn: Option<i32>,
    /// Set if it also ends after some action rounds.
    pub timer: Option<Timer>,
    /// The side that it applies to; `None` for both.
    pub(crate) on: Option<Who>,
    pub(crate) trigger: Option<Trigger>,
    pub(crate) subjects: Subjects,
    /// The option of the card's event that starts it, or [`TRIGGERED`](Self::TRIGGERED) if a trigger does.
    pub(crate) option: Option<String>,
}

impl Lasting {
    /// The value of `option` for an effect that is started by one of its card's triggers.
    pub(crate) const TRIGGERED: &str = "triggered";

    /// Whether it is on both sides.
    pub fn is_on_both(&self) -> bool {
        self.on.is_none()
    }

    /// Whether the effect is on `side` when `actor` carried out the event.
    #[inline]
    pub fn is_on(&self, side: Side, actor: Side) -> bool {
        self.on.is_none_or(|who| who.side(actor) == side)
    }
}

members! {
    /// A lasting effect together with the side that carried out its event.
    pub InForce;
}

/// A set of lasting effects, each with the side that carried out its event.
pub type InForceSet = Set<InForce>;

impl InForce {
    #[inline]
    pub(crate) fn new(slot: usize, actor: Side) -> InForce {
        InForce(2 * slot as u8 + actor as u8)
    }

    /// The side that carried out the event.
    #[inline]
    pub fn actor(self) -> Side {
        Side::BOTH[usize::from(self.0 & 1)]
    }
}

/// Every lasting effect of a set of rules, with masks to find them by kind, by side and by when they end.
#[derive(Clone, Debug, Default)]
pub(crate) struct LastingTable {
    pub(crate) all: Vec<Lasting>,
    by_kind: [BySide<InForceSet>; EffectKind::COUNT],
    by_end: [BySide<InForceSet>; Until::ChinaPlayed as usize + 1],
    /// The effects that have a [`Timer`].
    pub(crate) timed: InForceSet,
    /// Whether any effect has a [`Trigger::After`], and whether any has a [`Trigger::Roll`]. No published card has
    /// either, so these flags let ordinary games skip the checks.
    pub(crate) has_waiting_triggers: bool,
    pub(crate) has_roll_triggers: bool,
}

impl LastingTable {
    /// Adds `lasting`, and returns its slot: its index in `all`.
    pub(crate) fn add(&mut self, lasting: Lasting) -> usize {
        let slot = self.all.len();
        self.has_waiting_triggers |= matches!(lasting.trigger, Some(Trigger::After(_)));
        self.has_roll_triggers |= lasting.trigger == Some(Trigger::Roll);
        for actor in Side::BOTH {
            self.timed.set(InForce::new(slot, actor), lasting.timer.is_some());
            for side in Side::BOTH.into_iter().filter(|&side| lasting.is_on(side, actor)) {
                self.by_kind[lasting.effect.kind() as usize][side]
                    .insert(InForce::new(slot, actor));
                self.by_end[lasting.until as usize][side].insert(InForce::new(slot, actor));
            }
        }
        self.all.push(lasting);
        slot
    }

    #[inline]
    pub(crate) fn get(&self, in_force: InForce) -> &Lasting {
        &self.all[in_force.index() / 2]
    }

    #[inline]
    pub(crate) fn of_kind(&self, kind: EffectKind, side: Side) -> InForceSet {
        self.by_kind[kind as usize][side]
    }

    #[inline]
    pub(crate) fn ending(&self, until: Until, side: Side) -> InForceSet {
        self.by_end[until as usize][side]
    }
}
