//! Turn Zero: crises settled before the first deal, by a die and a sealed statecraft card from each side.

use brink_kernel::{Observer, Set, Stream};

use crate::card::{Card, CardSet};
use crate::choice::OptionId;
use crate::decision::{Decision, Die, Draw, Roll};
use crate::game_event::{GameEvent, ModifiedRoll};
use crate::play::Engine;
use crate::rules::Rules;
use crate::side::{BySide, Side};
use crate::stack::Frame;
use crate::state::{Stage, State};
use crate::vocabulary::Roles;

/// The most statecraft cards of one side, so that its spent cards fit the bits of a byte.
pub(crate) const MAX_STATECRAFT: usize = 8;

/// A card that a side commits to modify the roll for a crisis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statecraft {
    /// The option that commits it.
    pub option: OptionId,
    /// What it adds to the roll, on which higher favours the US.
    pub modifier: i32,
    /// Whether it cancels the foe's card.
    pub voids: bool,
    /// Whether it comes back to hand.
    pub returns: bool,
}

/// The index of a statecraft card in its side's list. `Index::MAX` stands for no card.
type Index = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TurnZero {
    crisis: Option<Card>,
    /// The modified roll for the latest crisis.
    pub(crate) result: u8,
    /// Each side's sealed card for the present crisis. Hidden from the foe.
    committed: BySide<Option<Index>>,
    /// The card that each side lost at random before the first crisis. Hidden from the foe.
    lost: BySide<Option<Index>>,
    spent: BySide<u8>,
}

impl TurnZero {
    /// The cards of `side` that have not been played face up.
    fn unspent(self, rules: &Rules, side: Side) -> impl Iterator<Item = Index> + Clone {
        (0..rules.statecraft[side].len() as Index)
            .filter(move |index| self.spent[side] >> index & 1 == 0)
    }

    /// Draws afresh what `side` has kept hidden.
    pub(crate) fn determinize(&mut self, rules: &Rules, side: Side, stream: &mut Stream) {
        let mut any = |except: Option<Index>, zero: TurnZero| {
            let mut cards = zero.unspent(rules, side).filter(|&index| Some(index) != except);
            let count = cards.clone().count();
            cards.nth(stream.below(count)).unwrap_or(Index::MAX)
        };
        self.lost[side] = self.lost[side].map(|_| any(None, *self));
        self.committed[side] = self.committed[side].map(|_| any(self.lost[side], *self));
    }
}

impl State {
    /// The statecraft cards that `side` can still commit.
    pub fn statecraft<'a>(
        &self,
        rules: &'a Rules,
        side: Side,
    ) -> impl Iterator<Item = &'a Statecraft> + use<'a> {
        let lost = self.turn_zero.lost[side];
        let held = self.turn_zero.unspent(rules, side).filter(move |&index| Some(index) != lost);
        held.map(move |index| &rules.statecraft[side][usize::from(index)])
    }

    /// The crises still to be settled, the present one included.
    pub fn crises_left(&self, rules: &Rules) -> CardSet {
        (rules.deck.crises[0] | rules.deck.crises[1]) - self.occurred
    }

    /// The crises from which the next is drawn: those of the first three that are left, or else of the last.
    pub(crate) fn next_crises(&self, rules: &Rules) -> CardSet {
        rules
            .deck
            .crises
            .into_iter()
            .map(|wave| wave - self.occurred)
            .find(|left| !left.is_empty())
            .unwrap_or_default()
    }

    pub(crate) fn statecraft_options(&self, rules: &Rules, side: Side) -> Set<OptionId> {
        self.statecraft(rules, side).map(|card| card.option).collect()
    }

    /// Settles the present crisis with this modified roll, and stops at [`Decision::TrialOver`] when that is done.
    pub fn try_crisis(&mut self, rules: &Rules, result: i32) {
        self.try_alone(rules, |play| play.settle_crisis(result));
    }
}

impl Statecraft {
    /// What a pair of cards adds to the roll. A side with no card left commits none.
    pub fn modifier_of(one: Option<&Statecraft>, other: Option<&Statecraft>) -> i32 {
        let counted = |own: Option<&Statecraft>, foe: Option<&Statecraft>| {
            own.filter(|_| !foe.is_some_and(|foe| foe.voids)).map_or(0, |own| own.modifier)
        };
        counted(one, other) + counted(other, one)
    }
}

impl Rules {
    /// Clamps the modified roll `total` between the lowest and the highest face of the crisis die.
    pub fn crisis_result(&self, total: i32) -> i32 {
        let faces = || self.faces(Side::Us, Die::Crisis).iter().map(|&face| i32::from(face));
        total.clamp(faces().min().unwrap_or(0), faces().max().unwrap_or(0))
    }
}

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Takes the next step of Turn Zero.
    pub(crate) fn advance_turn_zero(&mut self) {
        let zero = self.state.turn_zero;
        let first_without = |cards: BySide<Option<Index>>| {
            [Side::Ussr, Side::Us].into_iter().find(|&side| cards[side].is_none())
        };
        if self.state.crises_left(self.rules).is_empty() {
            self.state.stage = Stage::HouseRules(0);
        } else if let Some(side) = first_without(zero.lost).filter(|_| self.rules.lose_statecraft) {
            self.ask(Decision::Roll(side, Roll::LostStatecraft));
        } else if zero.crisis.is_none() {
            self.ask(Decision::Draw(Side::Ussr, Draw::Crisis));
        } else if let Some(side) = first_without(zero.committed) {
            self.ask(Decision::Statecraft(side));
        } else {
            self.ask(Decision::Roll(Side::Us, Roll::Crisis));
        }
    }

    /// Makes `side` lose the statecraft card numbered `die`, counting from 1.
    pub(crate) fn lose_statecraft(&mut self, side: Side, die: u8) {
        self.state.turn_zero.lost[side] = Some(die - 1);
    }

    pub(crate) fn begin_crisis(&mut self, crisis: Card) {
        self.state.turn_zero.crisis = Some(crisis);
    }

    pub(crate) fn commit_statecraft(&mut self, side: Side, option: Option<OptionId>) {
        let index = self.rules.statecraft[side].iter().position(|card| Some(card.option) == option);
        self.state.turn_zero.committed[side] =
            Some(index.map_or(Index::MAX, |index| index as Index));
    }

    pub(crate) fn roll_for_crisis(&mut self, die: u8) {
        let rules = self.rules;
        let [us, ussr] = Side::BOTH.map(|side| {
            let index = self.state.turn_zero.committed[side].take()?;
            let card = rules.statecraft[side].get(usize::from(index))?;
            self.state.turn_zero.spent[side] |= u8::from(!card.returns) << index;
            Some(card)
        });
        let throw =
            ModifiedRoll { die: i32::from(die), modifier: Statecraft::modifier_of(us, ussr) };
        self.tell(GameEvent::Crisis(throw));
        self.settle_crisis(throw.total());
    }

    fn settle_crisis(&mut self, total: i32) {
        let Some(crisis) = self.state.turn_zero.crisis.take() else { return };
        self.state.turn_zero.result = self.rules.crisis_result(total) as u8;
        self.state.occurred.insert(crisis);
        self.tell(GameEvent::Event(Side::Us, crisis));
        if let Some(event) = self.rules.card(crisis).event {
            self.push(Frame::Script(event, Roles::both(Side::Us)));
        }
    }
}
