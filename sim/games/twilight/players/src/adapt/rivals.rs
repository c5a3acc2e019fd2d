//! The rivals of an [audit](brink_agents::train::Auditor): each always plays, always headlines or never plays one event.

use brink_agents::train::{Gain, Rival};
use brink_kernel::{Audit, CardName, Habit};
use brink_twilight::{Card, CardSet, Choice, Decision, Rules, Side, State};

use crate::network::TwilightFeatures;
use crate::standard::Standard;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct CardRival {
    pub(super) card: Card,
    pub(super) side: Side,
    pub(super) habit: Habit,
}

impl CardRival {
    /// Every rival for these `cards`.
    pub(super) fn all(rules: &Rules, cards: CardSet) -> Vec<CardRival> {
        let (deck, mut rivals) = (rules.deck(), Vec::new());
        for card in (cards & deck.played_with()).filter(|card| Some(card) != deck.china()) {
            for side in Side::BOTH {
                let is_foes = deck.owned_by(side.foe()).contains(card);
                let habits = [Habit::Always, Habit::Never].into_iter();
                let habits = habits.chain((!is_foes).then_some(Habit::Headline));
                rivals.extend(habits.map(|habit| CardRival { card, side, habit }));
            }
        }
        rivals
    }

    /// Its result, as that is stored.
    pub(super) fn audit(self, rules: &Rules, gain: Gain, adopted: bool) -> Audit {
        let info = rules.card(self.card);
        let owner = info.side.map(|side| side.id().to_owned());
        Audit {
            card: CardName { id: info.id.clone(), name: info.name.clone(), owner },
            side: self.side.id().to_owned(),
            habit: self.habit,
            deals: gain.deals,
            gain: gain.mean(),
            margin: 1.96 * gain.error(),
            adopted,
        }
    }
}

impl Rival for CardRival {
    type Features = TwilightFeatures;
    type Player = Standard;

    fn seat(&self) -> usize {
        self.side as usize
    }

    fn is_concerned(&self, state: &State) -> bool {
        matches!(state.decision(), Decision::Headline(side) | Decision::Round(side) if side == self.side)
            && state.hand(self.side).contains(self.card)
    }

    fn might_differ(&self, state: &State, choice: Choice, player: &Standard) -> bool {
        let has_event = player.played.is_some_and(|play| play.event().is_some());
        let plays_it = has_event && choice.card() == Some(self.card);
        match self.habit {
            Habit::Always => !plays_it && matches!(state.decision(), Decision::Round(_)),
            Habit::Headline => !plays_it,
            Habit::Never => plays_it,
        }
    }

    fn restrict(&self, player: &mut Standard) {
        player.adopt_habit(self.card, self.habit);
    }

    fn excludes(&self, other: &CardRival) -> bool {
        (self.card, self.side) == (other.card, other.side)
    }
}
