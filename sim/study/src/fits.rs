//! A game's independent fits of its player, and the limit that they set on what games can tell.

/// The fits that ship with a game. One recipe makes them all, from different seeds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fits {
    /// How many there are. Deal N is played by fit N mod `count`, which must divide 60.
    pub count: u32,
    /// The standard deviation between their scores in an even game of the published rules, as measured.
    pub spread: f64,
}

impl Fits {
    /// About how far a score's interval reaches on each side, however many games are played. `None` for a single fit.
    pub fn floor(self) -> Option<f64> {
        brink_stats::reach_between_fits(self.spread, self.count)
    }
}
