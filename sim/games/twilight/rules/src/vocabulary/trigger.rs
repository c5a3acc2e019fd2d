//! What can set a trigger off.

use brink_kernel::Member;

use super::cards::Cards;
use super::terms::Countries;
use crate::card::Card;
use crate::map::{Country, CountrySet, MAX_COUNTRIES};
use crate::rules::Rules;
use crate::side::Side;
use crate::vocabulary::InForce;

/// What sets a trigger off. Every case but `After` interrupts play at that moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// The side has chosen its play for an action round, and the play has not yet been carried out.
    ActionRound,
    /// The side plays a war card whose war could be fought, for its event or its ops.
    WarCard,
    /// The side declares a coup.
    Coup,
    /// The side carries out this card's event.
    Event(Card),
    /// The side's action round ends, and DEFCON moved to this level during it.
    Defcon(u8),
    /// The first hands are about to be dealt.
    FirstDeal,
    /// The side has placed its free set-up.
    SetUp,
    /// The side has rolled a die, and the result has not yet been applied.
    Roll,
    /// A game event of this kind has happened. This is a "waiting" trigger: it fires only once the ops or the card's
    /// event under way are finished.
    After(GameEventKind),
}

/// What a [`GameEventKind`] is about. A trigger can be limited to certain countries, cards or a counter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SubjectKind {
    Nothing,
    Countries,
    Card,
    Counter,
}

/// Declares [`GameEventKind`], with each one's word, its subject, and whether it has an amount.
macro_rules! game_event_kinds {
    ($($word:literal => $case:ident($subject:ident, $has_amount:literal),)*) => {
        /// A kind of thing that happens in a game. `play/triggers.rs` says to which side, and with what amount.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum GameEventKind {
            $($case,)*
        }

        impl GameEventKind {
            pub(crate) const WORDS: &[&str] = &[$($word),*];
            pub(crate) const ALL: &[GameEventKind] = &[$(GameEventKind::$case),*];

            pub(crate) fn subject(self) -> SubjectKind {
                [$(SubjectKind::$subject),*][self as usize]
            }

            pub(crate) fn has_amount(self) -> bool {
                [$($has_amount),*][self as usize]
            }
        }
    };
}

game_event_kinds! {
    "deal" => Deal(Nothing, false),
    "turn-start" => TurnStart(Nothing, false),
    "turn-end" => TurnEnd(Nothing, false),
    "round-end" => RoundEnd(Nothing, false),
    "reshuffle" => Reshuffle(Nothing, false),
    "card-played" => CardPlayed(Card, true),
    "discard" => Discard(Card, true),
    "event-occurred" => EventOccurred(Card, true),
    "event-failed" => EventFailed(Card, true),
    "headline-cancelled" => HeadlineCancelled(Card, true),
    "effect-begins" => EffectBegins(Card, true),
    "effect-ends" => EffectEnds(Card, true),
    "hand-shown" => HandShown(Nothing, false),
    "china-received" => ChinaReceived(Nothing, false),
    "ops-lapsed" => OpsLapsed(Nothing, false),
    "influence-gained" => InfluenceGained(Countries, true),
    "influence-lost" => InfluenceLost(Countries, true),
    "control-gained" => ControlGained(Countries, false),
    "control-lost" => ControlLost(Countries, false),
    "coup-result" => CoupResult(Countries, true),
    "realignment" => Realignment(Countries, true),
    "war" => War(Countries, true),
    "scoring" => Scoring(Countries, true),
    "contest" => Contest(Nothing, true),
    "escape-attempt" => EscapeAttempt(Nothing, true),
    "space-attempt" => SpaceAttempt(Nothing, true),
    "space-advance" => SpaceAdvance(Nothing, true),
    "vp-gained" => VpGained(Nothing, true),
    "defcon-change" => DefconChange(Nothing, true),
    "milops-change" => MilOpsChange(Nothing, true),
    "counter-change" => CounterChange(Counter, true),
}

/// What one game event was about, such as the target of a coup or the card played.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Nothing,
    Country(Country),
    /// The countries that have been scored.
    Area(CountrySet),
    Card(Card),
    Counter(usize),
}

/// The countries, cards or counter that a trigger is limited to.
#[derive(Clone, Debug)]
pub(crate) enum Subjects {
    Any,
    Countries(Countries),
    Cards(Cards),
    Counter(usize),
}

/// One firing of a [`Trigger::After`], packed to fit a frame of the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Firing {
    pub(crate) trigger: InForce,
    pub(crate) amount: i8,
    /// The lowest bit is the side. The other bits hold a country's index, or [`MAX_COUNTRIES`] plus an index into the
    /// map's areas, or `NOWHERE`.
    side_and_place: u8,
}

impl Firing {
    const NOWHERE: usize = 127;

    pub(crate) fn new(
        rules: &Rules,
        trigger: InForce,
        side: Side,
        subject: Subject,
        amount: i8,
    ) -> Firing {
        let place = match subject {
            Subject::Country(country) => Some(country.index()),
            Subject::Area(area) => {
                rules.map.areas.iter().position(|of| of.1 == area).map(|at| MAX_COUNTRIES + at)
            }
            Subject::Nothing | Subject::Card(_) | Subject::Counter(_) => None,
        };
        let side_and_place = (2 * place.unwrap_or(Firing::NOWHERE)) as u8 + side as u8;
        Firing { trigger, amount, side_and_place }
    }

    /// The side that the game event happened to.
    pub(crate) fn side(self) -> Side {
        Side::BOTH[usize::from(self.side_and_place % 2)]
    }

    /// The country or area where the game event happened; empty if it has none.
    pub(crate) fn countries(self, rules: &Rules) -> CountrySet {
        match usize::from(self.side_and_place / 2) {
            place @ ..MAX_COUNTRIES => CountrySet::from_bits(1 << place),
            place => {
                rules.map.areas.get(place - MAX_COUNTRIES).map_or(CountrySet::EMPTY, |of| of.1)
            }
        }
    }
}
