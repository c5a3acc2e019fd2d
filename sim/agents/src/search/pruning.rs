//! When a search gives up on a play.

use crate::network::LOGIT;

/// The settings that trade the risk of missing the best play for fewer rollouts.
pub struct Pruning {
    /// A play whose estimate is further than this below the best, in [`LOGIT`]s, is not searched.
    pub margin: i32,
    /// No play is dropped before it has had this many rollouts.
    pub least_rollouts: usize,
    /// A play is dropped once this many standard errors would not put it ahead of the leader by `tolerance`.
    pub standard_errors: f32,
    /// A gain in score that is too small to be worth more rollouts.
    pub tolerance: f32,
}

impl Pruning {
    /// Searches only close plays, and drops one only when it is surely worse.
    pub const CAUTIOUS: Pruning =
        Pruning { margin: LOGIT / 5, least_rollouts: 6, standard_errors: 2.5, tolerance: 0.0 };
}
