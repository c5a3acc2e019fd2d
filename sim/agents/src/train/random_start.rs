//! Random initial gate weights, which break the symmetry between lanes.

use std::ops::Range;

use brink_kernel::{Stream, name_key};

use super::gradient::Lanes;
use crate::network::{Features, LANES, Weights};

/// The lanes that a fit opens, and how. Lanes that started alike would stay alike.
pub(super) struct RandomStart {
    lanes: Range<usize>,
    seed: u64,
    /// For a factor's name, the mean and the spread of its gates.
    gates: fn(&str) -> (f32, f32),
}

impl RandomStart {
    /// Opens the lanes below `lanes` that `start` does not use yet.
    pub(super) fn new<F: Features>(start: &Weights, lanes: usize, seed: u64) -> RandomStart {
        let biases = start.factors.iter().filter(|(name, _)| name.ends_with("always"));
        let last = biases.filter_map(|(_, factor)| factor[LANES..].iter().rposition(|&of| of != 0));
        let used = last.max().map_or(0, |last| last + 1);
        RandomStart { lanes: used.min(lanes)..lanes, seed, gates: F::initial_gates }
    }

    /// Sets the gates of those lanes in the factor called `name`, unless it takes no random gates.
    pub(super) fn open_gates(&self, name: &str, factor: &mut Lanes) {
        let (mean, spread) =
            (self.gates)(name.rsplit_once('@').map_or(name, |(name, _output)| name));
        let mut stream = Stream::new(self.seed ^ name_key(name));
        if spread > 0.0 {
            factor[LANES..][self.lanes.clone()]
                .fill_with(|| mean + spread * (stream.below(2001) as f32 / 1000.0 - 1.0));
        }
    }
}
