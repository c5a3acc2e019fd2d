//! Hash functions. Stored results depend on them, so they are written here, where no library update can change them.

/// Scrambles a word so that neighbouring inputs give unrelated outputs (the SplitMix64 step).
///
/// ```
/// assert_eq!(brink_kernel::mix(0), 0xe220_a839_7b1d_cdaf);
/// ```
#[inline]
pub const fn mix(word: u64) -> u64 {
    let mut z = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// A key that depends on a name alone, so that a card keeps its luck when the deck around it changes.
pub fn name_key(name: &str) -> u64 {
    let mut hash = Fingerprint::default();
    hash.add_bytes(name.as_bytes());
    hash.finish()
}

/// A running hash of a sequence of words, cheap enough to feed at every move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fingerprint(u64);

impl Fingerprint {
    /// Appends one word.
    #[inline]
    pub fn add(&mut self, word: u64) {
        // Every operation is a bijection, so sequences that differ in one word never collide.
        self.0 =
            (self.0.rotate_left(23) ^ word).wrapping_add(1).wrapping_mul(0xd134_2543_de82_ef95);
    }

    /// Appends bytes, and their count.
    #[inline]
    pub fn add_bytes(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.add(u64::from_le_bytes(word));
        }
        self.add(bytes.len() as u64);
    }

    /// The hash of everything appended so far.
    pub fn finish(self) -> u64 {
        mix(self.0)
    }
}
