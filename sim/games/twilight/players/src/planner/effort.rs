//! How hard a player looks at each decision.

use brink_agents::network::LOGIT;

/// The settings that trade strength for speed.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// An event gets a trial if it would be the best play with this many quarters of its estimate's mean error added.
    pub(super) optimism: i32,
    /// A use of ops that gains this much less than the best use is left out.
    pub(super) use_margin: i32,
    /// The determinizations that a trial averages over, where hidden cards decide it.
    pub(super) samples: usize,
    /// Whether a play that can hold no surprise is made on its rough price, without a full trial.
    pub(super) trusts_prices: bool,
    /// Whether the trial of any event is reused later in the turn, and not only that of one which cannot end the game.
    pub(super) caches_all_events: bool,
    /// Whether all the picks of an event are planned at once, and not afresh after each.
    pub(super) plans_picks_once: bool,
    /// Whether unlikely targets go unpriced, and the game's last placement is priced as any other is.
    pub(super) prunes_targets: bool,
}

impl Effort {
    pub(crate) const FAST: Effort = Effort {
        optimism: 6,
        use_margin: 0,
        samples: 2,
        trusts_prices: true,
        caches_all_events: true,
        plans_picks_once: true,
        prunes_targets: true,
    };

    /// For the games of a fit, and for rollouts. They tell as much as `STANDARD`'s and are quicker, while `FAST`'s tell
    /// less.
    pub(crate) const TRAINING: Effort = Effort {
        optimism: 10,
        use_margin: LOGIT / 4,
        samples: 4,
        trusts_prices: false,
        ..Effort::FAST
    };

    pub(crate) const STANDARD: Effort = Effort {
        optimism: 12,
        use_margin: LOGIT / 4,
        samples: 6,
        trusts_prices: false,
        caches_all_events: false,
        plans_picks_once: false,
        prunes_targets: false,
    };
}
