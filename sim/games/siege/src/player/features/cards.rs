//! The features of the cards that a seat can see: its hands, the Reserves, and those that have been performed.

use brink_agents::network::{Feature, FeatureSet, FeatureSink, FeatureTable};
use brink_kernel::Member;

use super::{CARDS, Namer, id};
use crate::pack::{Card, CardSet};
use crate::player::outline::TRAITS;
use crate::{Rules, Side, View};

/// The most features that one card has.
pub(crate) const OF_A_CARD: usize = TRAITS + 2;

pub(crate) struct CardFeatures {
    /// Its side; whether it is an Action, a Mandatory one, an Event, a Mandatory Event or in Reserve; and its PPs.
    kind: FeatureTable<3>,
    /// Its side, one kind of thing that it does, how much, and the faces on which it succeeds.
    effect: FeatureTable<4>,
    /// The card itself, held or performed.
    own: FeatureTable<2>,
}

impl CardFeatures {
    pub(super) fn new(set: &mut FeatureSet, names: Namer) -> CardFeatures {
        CardFeatures {
            kind: FeatureTable::new(set, [0..=2, 0..=4, 0..=7], |set, [side, kind, pp]| {
                names.share(set, 3, format_args!("held/{}/{kind}", id(side)));
                names.each(
                    set,
                    2 * (pp - 3) * i32::from(pp > 0),
                    format_args!("held-pp/{}", id(side)),
                );
            }),
            effect: FeatureTable::new(
                set,
                [0..=2, 0..=TRAITS as i32 - 1, -4..=6, 0..=6],
                |set, [side, kind, size, ways]| {
                    names.share(
                        set,
                        size * (ways + 1) / 2,
                        format_args!("does/{}/{kind}", id(side)),
                    );
                },
            ),
            own: FeatureTable::new(set, [0..=107, 0..=1], |set, [card, is_held]| {
                set.share(4, format_args!("own/{}card/{card}/{is_held}", names.0))
            }),
        }
    }

    /// The features of `card`, in hand or in Reserve.
    pub(crate) fn of(
        &self,
        rules: &Rules,
        card: Card,
        is_in_reserve: bool,
    ) -> [Feature; OF_A_CARD] {
        let (deck, info, mut all) = (&rules.deck, rules.deck.card(card), [0; OF_A_CARD]);
        let kind = if is_in_reserve {
            4
        } else {
            2 * i32::from(deck.events.contains(card)) + i32::from(deck.mandatory.contains(card))
        };
        (all[0], all[1]) = (
            self.kind.at([info.side as i32, kind, info.pp]),
            self.own.at([card.index() as i32, 1]),
        );
        for (feature, &(kind, size)) in
            all[2..].iter_mut().zip(&rules.outline.cards[card.index()].traits)
        {
            *feature = self.effect.at([info.side as i32, kind, size, 7 - info.difficulty]);
        }
        all
    }

    #[inline(always)]
    pub(super) fn update(
        &self,
        rules: &Rules,
        old: Option<View<'_>>,
        new: View<'_>,
        sink: &mut impl FeatureSink,
    ) {
        let places = |view: View<'_>| {
            let hands =
                Side::ALL.into_iter().fold(CardSet::EMPTY, |all, side| all | view.hand(side));
            [hands, view.board().reserves, view.board().performed]
        };
        for (place, (before, after)) in
            old.map(places).unwrap_or_default().into_iter().zip(places(new)).enumerate()
        {
            let features = |card: Card| match place {
                2 => std::array::from_fn(|at| {
                    if at == 0 { self.own.at([card.index() as i32, 0]) } else { 0 }
                }),
                _ => self.of(rules, card, place == 1),
            };
            (before - after)
                .iter()
                .for_each(|card| sink.swap_all(CARDS, Some(features(card)), [0; _]));
            (after - before).iter().for_each(|card| sink.swap_all(CARDS, None, features(card)));
        }
    }
}
