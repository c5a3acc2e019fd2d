//! Trading cards in hand for unseen ones, as Ask Not allows.

use brink_kernel::Stream;
use brink_twilight::{Card, CardSet, Choice};

use super::judge::Judge;
use crate::network::Facts;

/// The cards that stand for the draw pile: in a trial, and when the choice is real.
const FEW: usize = 4;
const MANY: usize = 24;

impl Judge<'_> {
    /// The next card to give up, when `drawn` have been already.
    pub(super) fn redraw(&self, drawn: u8, stream: &mut Stream) -> Choice {
        let mut facts = *self.outlook.facts();
        let hand = facts.hand;
        if !self.has_rounds_for(&facts, usize::from(drawn) + 1) {
            return Choice::Pass;
        }
        // The hand must not look short of the cards that it is owed.
        for _ in 0..drawn {
            let owed: CardSet = self.unseen_card(&facts, stream).into_iter().collect();
            (facts.hand, facts.unseen) = (facts.hand | owed, facts.unseen - owed);
        }
        let best = self.trades(facts, hand, MANY, stream).max().filter(|&(gain, _)| gain > 0);
        best.map_or(Choice::Pass, |(_, card)| Choice::Card(card))
    }

    /// What this side stands to gain by all its trades together.
    pub(super) fn redraw_gain(&self, facts: Facts, stream: &mut Stream) -> i32 {
        let gains = self.trades(facts, facts.hand, FEW, stream).filter(|&(gain, _)| gain > 0);
        let allowed = gains.zip(1..).filter(|&(_, count)| self.has_rounds_for(&facts, count));
        allowed.map(|((gain, _), _)| gain).sum()
    }

    /// Each card drawn could be a scoring card, and would need a round.
    fn has_rounds_for(&self, facts: &Facts, cards: usize) -> bool {
        let scoring = self.rules.deck().scoring();
        let drawn = cards.min((facts.unseen & scoring).len()).min(3);
        (facts.hand & scoring).len() + drawn <= usize::from(facts.rounds[self.me])
    }

    fn unseen_card(&self, facts: &Facts, stream: &mut Stream) -> Option<Card> {
        let cards = facts.unseen - self.rules.deck().scoring();
        cards.iter().nth(stream.below(cards.len()))
    }

    /// The gain from trading each of `cards`. All are traded for one card, which is then set against others.
    fn trades(
        &self,
        facts: Facts,
        cards: CardSet,
        samples: usize,
        stream: &mut Stream,
    ) -> impl Iterator<Item = (i32, Card)> {
        let trade = move |old: Card, new: Option<Card>| {
            let (mut facts, new) = (facts.without(self.rules, old), new.into_iter().collect());
            (facts.hand, facts.unseen) = (facts.hand | new, facts.unseen - new);
            self.suppose(&facts)
        };
        let usual = self.unseen_card(&facts, stream);
        let shift = cards.first().map_or(0, |old| {
            let others = (0..samples).map(|_| trade(old, self.unseen_card(&facts, stream)));
            others.sum::<i32>() / samples as i32 - trade(old, usual) - self.suppose(&facts)
        });
        cards.iter().map(move |card| (trade(card, usual) + shift, card))
    }
}
