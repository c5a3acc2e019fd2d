//! Seeded random streams. Each depends only on (seed, deal, purpose, channel, turn), so deal N has the same luck in every
//! arm and on any thread.

use std::hint::select_unpredictable;

use rand_core::RngCore;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use crate::hash::mix;

/// A random stream.
#[derive(Clone, Debug)]
pub struct Stream(Pcg64Mcg);

impl Stream {
    /// The stream that belongs to `key`.
    pub fn new(key: u64) -> Stream {
        // The generator ignores its lowest bit, so the key is spread over all 128 first.
        let high = mix(key);
        Stream(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(mix(high))))
    }

    /// The next 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// An exactly uniform number in `0..bound`, by Lemire's method. A bound of 0 gives 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.word()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }
}

/// Each distinct number on a die with these `faces`, paired with how many faces show it.
///
/// ```
/// assert!(brink_kernel::weighted_faces(&[1, 6, 1]).eq([(1, 2), (6, 1)]));
/// ```
pub fn weighted_faces(faces: &[u8]) -> impl Iterator<Item = (u8, u32)> {
    let firsts = faces.iter().enumerate().filter(move |&(at, face)| !faces[..at].contains(face));
    firsts
        .map(move |(_, &face)| (face, faces.iter().filter(|&&other| other == face).count() as u32))
}

/// A part of a deal's luck, with streams of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Luck {
    /// Every card drawn.
    Cards,
    /// Every die rolled.
    Dice,
    /// What the players choose at random.
    Choices,
}

impl Luck {
    /// Every part.
    pub const ALL: [Luck; 3] = [Luck::Cards, Luck::Dice, Luck::Choices];

    /// Its name in files.
    pub fn id(self) -> &'static str {
        ["cards", "dice", "choices"][self as usize]
    }
}

/// The luck of one deal: its cards and its dice.
///
/// A *channel* is a numbered random stream. A game uses different channels for unrelated rolls and draws (one side's coups,
/// the other's hand), so an extra roll in one channel does not shift the others. Every channel is reseeded each turn.
#[derive(Clone, Debug)]
pub struct Chance {
    /// The key of each part of the luck, indexed by [`Luck`].
    keys: [u64; 3],
    turn: u32,
    /// Bit N is set once the stream of channel N has been seeded for this turn.
    open: u32,
    channels: [Stream; 2 * Chance::CHANNELS],
}

impl Chance {
    /// The number of channels for dice. There are as many again for cards.
    pub const CHANNELS: usize = 16;

    /// The luck of deal number `deal` under a study's `seed`.
    pub fn new(seed: u64, deal: u64) -> Chance {
        let channels = std::array::from_fn(|_| Stream(Pcg64Mcg::new(0)));
        Chance { keys: [mix(mix(seed) ^ deal); _], turn: 0, open: 0, channels }
    }

    /// The same deal with one `part` of its luck, if any is given, drawn afresh.
    #[must_use]
    pub fn reseeded(mut self, part: Option<Luck>) -> Chance {
        if let Some(part) = part {
            self.keys[part as usize] = mix(!self.keys[part as usize]);
        }
        self
    }

    /// Rolls a die: an index below `faces`.
    #[inline]
    pub fn roll(&mut self, turn: u32, channel: usize, faces: usize) -> usize {
        self.channel(Luck::Dice, turn, channel).below(faces)
    }

    /// Draws from a pile of cards, each given with its [`name_key`](crate::name_key).
    ///
    /// Each key is hashed with a new random salt, and the card with the lowest hash is drawn. Picking by index would
    /// let one changed card shift every hand.
    #[inline(always)]
    pub fn draw<T: Copy>(
        &mut self,
        turn: u32,
        channel: usize,
        mut pile: impl Iterator<Item = (T, u64)>,
    ) -> Option<T> {
        let salt = self.channel(Luck::Cards, turn, channel).word();
        // Keys and salt are random already, so one folded multiplication is hash enough.
        let ranked = |(card, key): (T, u64)| {
            let product = u128::from(salt ^ key) * 0x9e37_79b9_7f4a_7c15;
            ((product >> 64) as u64 ^ product as u64, card)
        };
        let first = ranked(pile.next()?);
        let lower =
            |best: (u64, T), next: (u64, T)| select_unpredictable(next.0 < best.0, next, best);
        Some(pile.map(ranked).fold(first, lower).1)
    }

    /// The stream of the policy in `seat`, which tells nothing of the cards or the dice.
    pub fn policy_stream(&self, seat: usize) -> Stream {
        self.stream(Luck::Choices, 0, seat)
    }

    fn stream(&self, purpose: Luck, turn: u32, channel: usize) -> Stream {
        let place = (purpose as u64) << 56 | (channel as u64) << 32 | u64::from(turn);
        Stream::new(self.keys[purpose as usize] ^ mix(place))
    }

    #[inline]
    fn channel(&mut self, purpose: Luck, turn: u32, channel: usize) -> &mut Stream {
        debug_assert!(channel < Chance::CHANNELS);
        if turn != self.turn {
            (self.turn, self.open) = (turn, 0);
        }
        let slot = purpose as usize * Chance::CHANNELS + channel;
        if self.open & 1 << slot == 0 {
            self.open |= 1 << slot;
            self.channels[slot] = self.stream(purpose, turn, channel);
        }
        &mut self.channels[slot]
    }
}
