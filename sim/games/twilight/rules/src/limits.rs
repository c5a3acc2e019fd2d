//! Bounds that hold in every game under a set of rules: the last round, the cards available, the plays never legal.

use crate::card::{Card, CardSet};
use crate::choice::Choice;
use crate::in_force::EIGHTH_ROUND;
use crate::rules::{Ability, Rules};
use crate::side::Side;
use crate::vocabulary::Effect;

impl Rules {
    /// The highest action round that any side could have on `turn`.
    pub fn latest_round(&self, turn: i32) -> i32 {
        let granted = self.lasting_effects().filter_map(|(_, lasting)| match lasting.effect {
            Effect::Rounds(round) => Some(round),
            _ => None,
        });
        let has_station = self.ability_boxes[Ability::EighthRound as usize] > 0;
        granted.chain(has_station.then_some(EIGHTH_ROUND)).fold(self.rounds(turn), i32::max)
    }

    /// The cards that may have come to a hand by `turn`.
    pub fn cards_within_reach(&self, turn: i32) -> CardSet {
        let (piles, china) = (&self.start.piles, self.deck.china.into_iter().collect::<CardSet>());
        let entered = piles.placed() | self.cards_entering(0, turn);
        (entered - piles.removed) | self.deck.movable | china
    }

    /// Why the kind of card makes `choice` never legal for `side`, if it does. The reason is a clause for a message.
    pub fn never_offers(&self, side: Side, choice: Choice) -> Option<&'static str> {
        let deck = &self.deck;
        let is_foes = |card: Card| deck.owned[side.foe()].contains(card);
        let (is_scoring, is_china) =
            (deck.scoring.contains(choice.card()?), deck.china == choice.card());
        match choice {
            Choice::Ops(_) | Choice::EventFirst(_) | Choice::Space(_) if is_scoring => {
                Some("a scoring card has no ops")
            }
            Choice::Headline(card) if is_china || deck.not_for_headlines.contains(card) => {
                Some("that card cannot be a headline")
            }
            Choice::Event(_) if is_china => Some("the China Card has no event"),
            Choice::Space(_) if is_china && !self.switches.china_may_go_to_space => {
                Some("the China Card may not go to space under these rules")
            }
            Choice::Event(card) if is_foes(card) && !is_scoring => {
                Some("a foe's card is played with `ops` or `event-first`")
            }
            Choice::EventFirst(card) if !is_foes(card) => Some("`event-first` is for a foe's card"),
            _ => None,
        }
    }
}
