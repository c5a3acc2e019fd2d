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
    /// This much is added to the pruning margin of every rough price.
    pub(super) extra_margin: i32,
    /// After this many trials, rough prices get no pruning margin.
    pub(super) trials: usize,
    /// Whether the foe's event is tried before the ops only if it can change the board or DEFCON. The ops are then planned
    /// only near that change, and where they were best before it.
    pub(super) prunes_event_first: bool,
    /// Whether less effort is made once one side is well ahead.
    tapers: bool,
}

/// The leads, in log-odds, beyond which an effort that tapers is cut, and then cut again. They are chances of 88% and 97%.
const CLEAR_LEAD: i32 = 2 * LOGIT;
const DECISIVE_LEAD: i32 = 7 * LOGIT / 2;

impl Effort {
    pub(crate) const FAST: Effort = Effort {
        optimism: 6,
        use_margin: 0,
        samples: 2,
        trusts_prices: true,
        caches_all_events: true,
        plans_picks_once: true,
        prunes_targets: true,
        extra_margin: 0,
        trials: 4,
        prunes_event_first: false,
        tapers: false,
    };

    /// For rollouts, and the games of a fit. It ranks plays as well as `STANDARD` does, in less time. `FAST` ranks them worse.
    pub(crate) const ROLLOUT: Effort = Effort {
        optimism: 10,
        use_margin: LOGIT / 4,
        samples: 4,
        trusts_prices: false,
        ..Effort::FAST
    };

    pub(crate) const STANDARD: Effort = Effort {
        optimism: 12,
        use_margin: LOGIT / 4,
        samples: 4,
        trusts_prices: false,
        caches_all_events: false,
        plans_picks_once: false,
        prunes_targets: false,
        extra_margin: LOGIT / 32,
        trials: 8,
        prunes_event_first: true,
        tapers: true,
    };

    /// The effort for a position that is worth `value` to either side.
    #[inline]
    pub(super) fn at(self, value: i32) -> Effort {
        match value.abs() {
            lead if !self.tapers || lead <= CLEAR_LEAD => self,
            ..=DECISIVE_LEAD => {
                Effort { optimism: 8, samples: 2, prunes_targets: true, extra_margin: 0, ..self }
            }
            _ => Effort::FAST,
        }
    }
}
