//! One answer to a decision, and the set of legal ones.

use brink_kernel::{Member, Set, members};

use crate::card::Card;
use crate::map::Country;

members! {
    /// One of the named options that events offer. [`Rules::option_name`](crate::Rules::option_name) names it.
    pub OptionId;
}

impl OptionId {
    /// Giving a borrowed card back. Every set of rules has this option.
    pub(crate) const RETURN: OptionId = OptionId(0);
    /// Rolling for a card sent to space, where that is optional.
    pub(crate) const ROLL: OptionId = OptionId(1);
}

/// Declares [`Choice`] and [`Verb`] together, so that the two cannot drift apart.
macro_rules! choices {
    ($($(#[$doc:meta])* $verb:ident($object:ty),)*) => {
        /// One answer to a decision.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Choice {
            /// Decline, or stop early.
            Pass,
            /// Chance: a die shows this number.
            Roll(u8),
            $($(#[$doc])* $verb($object),)*
        }

        /// A kind of [`Choice`]. Fingerprints depend on the order: add new ones at the end.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Verb {
            /// Decline, or stop early.
            Pass,
            /// Chance: a die shows this number.
            Roll,
            $($(#[$doc])* $verb,)*
        }

        impl Choice {
            #[inline]
            pub(crate) fn parts(self) -> (Verb, usize) {
                match self {
                    Choice::Pass => (Verb::Pass, 0),
                    Choice::Roll(face) => (Verb::Roll, usize::from(face)),
                    $(Choice::$verb(object) => (Verb::$verb, object.index()),)*
                }
            }

            #[inline]
            fn from_parts(verb: Verb, index: usize) -> Choice {
                match verb {
                    Verb::Pass => Choice::Pass,
                    Verb::Roll => Choice::Roll(index as u8),
                    $(Verb::$verb => Choice::$verb(Member::from_index(index)),)*
                }
            }
        }
    };
}

choices! {
    /// Chance: this card is dealt, or picked at random.
    Draw(Card),
    /// Headline this card.
    Headline(Card),
    /// Play this card for its event.
    Event(Card),
    /// Play this card for ops. The foe's event follows, if it is the foe's card.
    Ops(Card),
    /// Play the foe's card for ops, with its event first.
    EventFirst(Card),
    /// Send this card to the space race.
    Space(Card),
    /// Pick this card, for whatever the decision is about.
    Card(Card),
    /// Add influence here.
    Place(Country),
    /// Remove influence here.
    Remove(Country),
    /// Attempt a coup here.
    Coup(Country),
    /// Roll a realignment here.
    Realign(Country),
    /// Aim a war or another effect here.
    Target(Country),
    /// Take this option of an event.
    Option(OptionId),
    /// Lift the Cuban Missile Crisis by giving up influence here. The interrupted decision is then asked again.
    LiftCrisis(Country),
}

impl Choice {
    /// The card that this plays or picks, if it is a side's choice of one.
    #[inline]
    pub fn card(self) -> Option<Card> {
        match self {
            Choice::Headline(card)
            | Choice::Event(card)
            | Choice::Ops(card)
            | Choice::EventFirst(card)
            | Choice::Space(card)
            | Choice::Card(card) => Some(card),
            _ => None,
        }
    }
}

/// The most verbs that one decision offers. An action round has four ways to play a card, `Pass` and `LiftCrisis`.
const MAX_VERBS: usize = 6;

const _: () = assert!((Verb::LiftCrisis as u32) < u64::BITS / 4);

/// The legal choices of one decision, as a mask for each verb on offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices {
    masks: [u128; MAX_VERBS],
    verbs: [Verb; MAX_VERBS],
    len: u8,
    /// Four bits for each [`Verb`]: 0 if it is not on offer, or else 1 + the index of its mask.
    places: u64,
}

impl Choices {
    pub(crate) const NONE: Choices =
        Choices { masks: [0; MAX_VERBS], verbs: [Verb::Pass; MAX_VERBS], len: 0, places: 0 };

    #[inline]
    pub(crate) fn offer<T: Member>(&mut self, verb: Verb, objects: Set<T>) {
        self.offer_mask(verb, objects.bits());
    }

    #[inline]
    pub(crate) fn offer_pass(&mut self, offered: bool) {
        self.offer_mask(Verb::Pass, u128::from(offered));
    }

    #[inline]
    pub(crate) fn offer_mask(&mut self, verb: Verb, mask: u128) {
        if mask != 0 {
            let slot = usize::from(self.len);
            (self.verbs[slot], self.masks[slot]) = (verb, mask);
            self.len += 1;
            self.places |= u64::from(self.len) << (4 * verb as u32);
        }
    }

    /// The cards, countries or options on offer with `verb`.
    #[inline]
    pub fn with<T: Member>(&self, verb: Verb) -> Set<T> {
        Set::from_bits(self.mask(verb))
    }

    /// Whether `choice` is legal.
    #[inline]
    pub fn contains(&self, choice: Choice) -> bool {
        let (verb, index) = choice.parts();
        index < 128 && self.with(verb).contains(OptionId::from_index(index))
    }

    /// The choice, if there is only one.
    #[inline]
    pub fn forced(&self) -> Option<Choice> {
        let mask = self.masks[0];
        (self.len == 1 && mask & mask.wrapping_sub(1) == 0)
            .then(|| Choice::from_parts(self.verbs[0], mask.trailing_zeros() as usize))
    }

    /// Every legal choice, in a fixed order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Choice> + '_ {
        self.groups().flat_map(|(verb, mask)| {
            indices(mask).map(move |index| Choice::from_parts(verb, index))
        })
    }

    /// The choices that pass `test`. There may be none.
    #[must_use]
    pub fn narrowed(&self, mut test: impl FnMut(Choice) -> bool) -> Choices {
        let mut kept = Choices::NONE;
        for (verb, mask) in self.groups() {
            let passed = indices(mask).filter(|&index| test(Choice::from_parts(verb, index)));
            kept.offer_mask(verb, passed.fold(0, |mask, index| mask | 1 << index));
        }
        kept
    }

    #[inline]
    fn groups(&self) -> impl Iterator<Item = (Verb, u128)> + '_ {
        self.verbs
            .iter()
            .zip(&self.masks)
            .take(usize::from(self.len))
            .map(|(&verb, &mask)| (verb, mask))
    }

    #[inline]
    fn mask(&self, verb: Verb) -> u128 {
        let place = (self.places >> (4 * verb as u32) & 15) as usize;
        self.masks.get(place.wrapping_sub(1)).copied().unwrap_or(0)
    }
}

#[inline]
fn indices(mask: u128) -> impl Iterator<Item = usize> {
    Set::<OptionId>::from_bits(mask).iter().map(Member::index)
}

impl brink_kernel::Choices<Choice> for Choices {
    #[inline(always)]
    fn count(&self) -> usize {
        self.groups().map(|(_, mask)| mask.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn nth(&self, mut index: usize) -> Choice {
        for (verb, mask) in self.groups() {
            let objects = Set::<OptionId>::from_bits(mask);
            if index < objects.len() {
                return Choice::from_parts(verb, objects.nth(index).index());
            }
            index -= objects.len();
        }
        panic!("there are fewer legal choices than the index asks for");
    }

    #[inline]
    fn contains(&self, choice: Choice) -> bool {
        Choices::contains(self, choice)
    }
}
