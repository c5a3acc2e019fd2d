//! Everything about a game in progress, in one `Copy` value.

use crate::active_effects::ActiveEffects;
use crate::board::Board;
use crate::card::{Card, CardSet};
use crate::counters::Counts;
use crate::decision::{Coup, Decision};
use crate::lead::LeadHistory;
use crate::map::CountrySet;
use crate::ops::Ops;
use crate::overflow::Overflow;
use crate::picks::Picks;
use crate::piles::Piles;
use crate::play::OpenRoll;
use crate::play_order::PlayOrder;
use crate::rules::Rules;
use crate::side::{BySide, Side};
use crate::stack::{Frame, Stack};
use crate::turn_zero::TurnZero;

/// The highest DEFCON level, which the board labels "peace".
pub const PEACE: i32 = 5;

/// A game in progress, hidden cards and all. A policy gets only a [`View`](crate::View) of the real one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    pub(crate) board: Board,
    pub(crate) piles: Piles,
    pub(crate) in_force: ActiveEffects,
    /// The cards whose events have happened.
    pub(crate) occurred: CardSet,
    /// The cards whose events another event has prevented.
    pub(crate) barred: CardSet,
    /// Where each side had influence when the action round or headline began.
    pub(crate) presence_at_round_start: BySide<CountrySet>,
    pub(crate) ops: Ops,
    pub(crate) picks: Picks,
    pub(crate) stack: Stack,
    pub(crate) decision: Decision,
    pub(crate) stage: Stage,
    pub(crate) tracks: Tracks,
    pub(crate) counters: Counts,
    /// The cards gone from each side's dice decks, packed as `dice.rs` describes.
    pub(crate) dice_drawn: BySide<u32>,
    pub(crate) china: Option<China>,
    /// Chosen and not yet resolved. A sealed headline is still in its side's hand.
    pub(crate) headlines: BySide<Option<Card>>,
    pub(crate) phasing: Side,
    /// The side that went first in the action round under way. `None` outside the action rounds.
    pub(crate) went_first: Option<Side>,
    pub(crate) memo: RoundMemo,
    pub(crate) order: PlayOrder,
    pub(crate) turn_zero: TurnZero,
    /// The set-up follows the next deal.
    pub(crate) awaits_setup: bool,
    /// The points of the handicap that had nowhere to go.
    pub(crate) unplaced_handicap: u8,
    pub(crate) action_rounds: u16,
    pub(crate) lead: LeadHistory,
    /// The first count that overflowed. The game then has no result.
    pub(crate) overflow: Option<Overflow>,
}

// Policies copy states by the thousand.
const _: () = assert!(size_of::<State>() <= 1024);

/// The markers on the board's tracks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tracks {
    pub(crate) turn: u8,
    /// 0 until the action rounds begin.
    pub(crate) round: u8,
    pub(crate) defcon: u8,
    pub(crate) vp: i16,
    pub(crate) milops: BySide<u8>,
    pub(crate) space: BySide<u8>,
    pub(crate) space_attempts: BySide<u8>,
}

/// Who has the China Card, and which way up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct China {
    /// The side that has it.
    pub holder: Side,
    /// Whether it can be played this turn.
    pub face_up: bool,
}

/// What comes next once the stack is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The next step of Turn Zero, if it is played.
    TurnZero,
    /// This many house rules have taken effect. A rule for both sides counts twice.
    HouseRules(u8),
    BeforeFirstDeal,
    /// Deal the next card, to this side if it needs one.
    Deal(Side),
    /// This many sides have been asked to pick from the packets that they now hold.
    Draft {
        asked: u8,
        has_passed: bool,
    },
    SetUp,
    /// The turn starts once any set-up has been placed.
    TurnStarts,
    /// This many sides have chosen their headlines.
    ChooseHeadlines(u8),
    ResolveHeadlines,
    /// The phasing side is about to take its round.
    Round,
    RoundEnds,
    NextRound,
    /// This many steps of the end of the turn are done.
    TurnEnds(u8),
    /// A policy is trying a play on a copy: fire the end-of-round triggers, and then stop.
    TrialOfRound,
    /// A policy is trying a play on a copy: stop at `Decision::TrialOver`.
    Trial,
}

/// What events may ask about the present action round or headline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RoundMemo {
    /// The card that the phasing side chose to play for its event.
    pub(crate) event: Option<Card>,
    /// The latest card whose event was played through `event`, as Star Wars plays a discard.
    pub(crate) inner_event: Option<Card>,
    /// Whether the `action-round` trigger is on hold, because the round's events have so far only fetched other cards.
    pub(crate) round_trigger_deferred: bool,
    /// The card borrowed by Grain Sales, when UN Intervention is played with it and so must pick it.
    pub(crate) partner: Option<Card>,
    /// A card being used for its ops that may go to the space race instead.
    pub(crate) may_go_to_space: Option<Card>,
    /// The latest coup declared.
    pub(crate) coup: Option<Coup>,
    pub(crate) coup_removed_influence: bool,
    pub(crate) coup_lowered_defcon: bool,
    pub(crate) open_roll: Option<OpenRoll>,
    /// The USSR's sealed pick in a draft.
    pub(crate) drafted: Option<Card>,
    /// Bit N is set if DEFCON has moved to N during this action round or headline.
    pub(crate) defcons_reached: u8,
}

impl State {
    /// A state with no cards in any pile, not yet at a decision.
    pub(crate) fn blank(board: Board) -> State {
        State {
            board,
            piles: Piles::default(),
            in_force: ActiveEffects::NONE,
            occurred: CardSet::EMPTY,
            barred: CardSet::EMPTY,
            presence_at_round_start: BySide::default(),
            ops: Ops::NONE,
            picks: Picks::NONE,
            stack: Stack::EMPTY,
            decision: Decision::TrialOver,
            stage: Stage::Trial,
            tracks: Tracks { turn: 1, defcon: PEACE as u8, ..Tracks::default() },
            counters: Counts::default(),
            dice_drawn: BySide::default(),
            china: None,
            headlines: BySide::default(),
            phasing: Side::Ussr,
            went_first: None,
            memo: RoundMemo::default(),
            order: PlayOrder::default(),
            turn_zero: TurnZero::default(),
            awaits_setup: false,
            unplaced_handicap: 0,
            action_rounds: 0,
            lead: LeadHistory::default(),
            overflow: None,
        }
    }

    /// What the game is waiting for.
    #[inline]
    pub fn decision(&self) -> Decision {
        self.decision
    }

    /// The influence on the map, and who controls each country.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The turn, from 1.
    #[inline]
    pub fn turn(&self) -> i32 {
        i32::from(self.tracks.turn)
    }

    /// The action round, from 1; 0 before the first of the turn.
    #[inline]
    pub fn round(&self) -> i32 {
        i32::from(self.tracks.round)
    }

    /// The side whose action round or headline this is. It loses if DEFCON reaches 1.
    #[inline]
    pub fn phasing(&self) -> Side {
        self.phasing
    }

    /// Whether the free influence or the handicap is being placed.
    #[inline]
    pub fn is_setting_up(&self) -> bool {
        self.stage == Stage::TurnStarts
    }

    /// Whether the last action round of the turn is over.
    #[inline]
    pub fn turn_has_ended(&self) -> bool {
        matches!(self.stage, Stage::TurnEnds(_))
    }

    /// Whether an event has given the phasing side the action round under way.
    #[inline]
    pub fn is_in_extra_round(&self) -> bool {
        self.stack.frames().iter().any(|frame| matches!(frame, Frame::AfterExtraRound(..)))
    }

    /// The card whose effects are being carried out, the innermost if one card has played another.
    pub fn event_under_way(&self, rules: &Rules) -> Option<Card> {
        let address = self.stack.frames().iter().rev().find_map(|frame| match *frame {
            Frame::Script(address, _) => Some(address),
            _ => None,
        });
        // The steps of the set-up and the handicap come after all those of the cards.
        let address = address.filter(|&address| address < rules.setup_scripts[Side::Us])?;
        // Each card's steps are compiled together, so a step belongs to the last card that starts at or before it.
        let starts = rules.deck().all().iter().flat_map(|card| {
            let info = rules.card(card);
            [info.event, info.when_played].into_iter().flatten().map(move |start| (start, card))
        });
        starts.filter(|&(start, _)| start <= address).max().map(|(_, card)| card)
    }

    /// The DEFCON level.
    #[inline]
    pub fn defcon(&self) -> i32 {
        i32::from(self.tracks.defcon)
    }

    /// The score, positive for the US.
    #[inline]
    pub fn vp(&self) -> i32 {
        i32::from(self.tracks.vp)
    }

    /// The military operations of `side` this turn.
    #[inline]
    pub fn milops(&self, side: Side) -> i32 {
        i32::from(self.tracks.milops[side])
    }

    /// The box of `side` on the space track; 0 before the first.
    #[inline]
    pub fn space(&self, side: Side) -> usize {
        usize::from(self.tracks.space[side])
    }

    /// The space race attempts that `side` has made this turn.
    #[inline]
    pub fn space_attempts(&self, side: Side) -> i32 {
        i32::from(self.tracks.space_attempts[side])
    }

    /// The China Card, unless nobody has it.
    #[inline]
    pub fn china(&self) -> Option<China> {
        self.china
    }

    /// The hand of `side`, without the China Card.
    #[inline]
    pub fn hand(&self, side: Side) -> CardSet {
        self.piles.hands[side]
    }

    /// The draw pile.
    #[inline]
    pub fn draw_pile(&self) -> CardSet {
        self.piles.draw
    }

    /// The discard pile.
    #[inline]
    pub fn discards(&self) -> CardSet {
        self.piles.discards
    }

    /// The cards that have left the game.
    #[inline]
    pub fn removed(&self) -> CardSet {
        self.piles.removed
    }

    /// The cards face up in play: being resolved, waiting as a headline, or lying there until used.
    #[inline]
    pub fn table(&self) -> CardSet {
        self.piles.table
    }

    /// The headline of `side`, from when it is chosen until it is resolved.
    #[inline]
    pub fn headline(&self, side: Side) -> Option<Card> {
        self.headlines[side]
    }

    /// The ops being spent, while the decision is [`Decision::Ops`].
    #[inline]
    pub fn ops(&self) -> &Ops {
        &self.ops
    }

    /// The countries being picked, while the decision is [`Decision::Pick`].
    #[inline]
    pub fn picks(&self) -> &Picks {
        &self.picks
    }
}
