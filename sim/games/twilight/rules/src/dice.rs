//! Each side's dice, and the decks that a house rule may draw its rolls from.

use std::ops::Deref;

use arrayvec::ArrayVec;
use brink_kernel::weighted_faces;

use crate::decision::Die;
use crate::rules::Rules;
use crate::side::{BySide, Side};
use crate::state::State;

/// The most cards in one dice deck.
pub(crate) const MAX_DECK: usize = 100;

/// The faces of every die, by side and by [`Die::index`].
#[derive(Clone, Debug)]
pub(crate) struct Dice {
    pub(crate) faces: BySide<[Vec<u8>; 7]>,
    /// How many copies of each face a dice deck holds. 0 means no decks: the dice are rolled.
    pub(crate) copies: u32,
    /// Dice of one side that have the same faces have equal entries here, and so share a deck. The seventh die, for
    /// the crises of Turn Zero, has no deck.
    decks: BySide<[Vec<DeckFace>; 6]>,
}

/// The cards of a dice deck that show one face. A side's decks are packed into one mixed-radix `u32`, in which each
/// face has a digit that says how many of its cards have been drawn.
#[derive(Clone, Copy, Debug)]
struct DeckFace {
    face: u8,
    cards: u32,
    place_value: u32,
}

impl DeckFace {
    fn drawn(self, packed: u32) -> u32 {
        packed / self.place_value % (self.cards + 1)
    }
}

impl Dice {
    /// `None` if the decks would be more than a state can keep track of.
    pub(crate) fn new(faces: BySide<[Vec<u8>; 7]>, copies: u32) -> Option<Dice> {
        let mut decks = BySide::<[Vec<DeckFace>; 6]>::default();
        for side in Side::BOTH.into_iter().filter(|_| copies > 0) {
            let (mut sorted, mut place_value) = (faces[side].clone(), 1u32);
            sorted.iter_mut().for_each(|faces| faces.sort_unstable());
            for die in 0..decks[side].len() {
                if let Some(same) = (0..die).find(|&earlier| sorted[earlier] == sorted[die]) {
                    decks[side][die] = decks[side][same].clone();
                    continue;
                }
                if sorted[die].len() * copies as usize > MAX_DECK {
                    return None;
                }
                for (face, times) in weighted_faces(&sorted[die]) {
                    decks[side][die].push(DeckFace { face, cards: times * copies, place_value });
                    place_value = place_value.checked_mul(times * copies + 1)?;
                }
            }
        }
        Some(Dice { faces, copies, decks })
    }

    /// The deck that replaces this die of `side`. It is empty if the die is rolled as usual.
    #[inline]
    fn deck(&self, side: Side, die: Die) -> &[DeckFace] {
        self.decks[side].get(die.index()).map_or(&[], Vec::as_slice)
    }
}

/// The numbers that a roll can give, each as likely as any other.
#[derive(Clone, Debug)]
pub enum Faces<'a> {
    /// The faces of a die.
    Die(&'a [u8]),
    /// The cards left in a dice deck, from the lowest.
    Deck(ArrayVec<u8, MAX_DECK>),
}

impl Deref for Faces<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Faces::Die(faces) => faces,
            Faces::Deck(cards) => cards,
        }
    }
}

impl Rules {
    /// The faces printed on a die of `side`. [`State::faces`] allows for dice decks.
    #[inline]
    pub fn faces(&self, side: Side, die: Die) -> &[u8] {
        match die {
            Die::Statecraft => &[1, 2, 3, 4, 5, 6, 7, 8][..self.statecraft[side].len()],
            _ => &self.dice.faces[side][die.index()],
        }
    }

    /// How many copies of each face a dice deck holds, or 0 if dice are rolled.
    #[inline]
    pub fn dice_decks(&self) -> u32 {
        self.dice.copies
    }
}

impl State {
    /// What the next roll of `die` by `side` can give.
    #[inline(always)]
    pub fn faces<'a>(&self, rules: &'a Rules, side: Side, die: Die) -> Faces<'a> {
        if rules.dice.copies == 0 {
            Faces::Die(rules.faces(side, die))
        } else {
            self.cards_left_in_deck(rules, side, die)
        }
    }

    #[cold]
    fn cards_left_in_deck<'a>(&self, rules: &'a Rules, side: Side, die: Die) -> Faces<'a> {
        let left = |number: &DeckFace| {
            let count = number.cards - number.drawn(self.dice_drawn[side]);
            std::iter::repeat_n(number.face, count as usize)
        };
        match rules.dice.deck(side, die) {
            [] => Faces::Die(rules.faces(side, die)),
            deck => Faces::Deck(deck.iter().flat_map(left).collect()),
        }
    }

    /// Takes `face` from the deck for `die`. If that was the last card, refills the deck and returns true.
    #[cold]
    pub(crate) fn draw_from_dice_deck(
        &mut self,
        rules: &Rules,
        side: Side,
        die: Die,
        face: u8,
    ) -> bool {
        let (deck, packed) = (rules.dice.deck(side, die), &mut self.dice_drawn[side]);
        let Some(number) = deck.iter().find(|number| number.face == face) else { return false };
        *packed += number.place_value;
        let is_used_up = deck.iter().all(|number| number.drawn(*packed) == number.cards);
        if is_used_up {
            *packed -= deck.iter().map(|number| number.cards * number.place_value).sum::<u32>();
        }
        is_used_up
    }

    /// Makes the deck for `die` hold just the cards `left`. Fails if `left` is empty or has cards that the deck lacks.
    pub(crate) fn set_dice_deck(
        &mut self,
        rules: &Rules,
        side: Side,
        die: Die,
        left: &[u8],
    ) -> Option<()> {
        let mut found = 0;
        for number in rules.dice.deck(side, die) {
            let kept = left.iter().filter(|&&face| face == number.face).count();
            let packed = &mut self.dice_drawn[side];
            *packed -= number.drawn(*packed) * number.place_value;
            *packed += number.cards.checked_sub(kept as u32)? * number.place_value;
            found += kept;
        }
        (found > 0 && found == left.len()).then_some(())
    }
}
