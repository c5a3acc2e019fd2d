//! What the events in hand were found to be worth earlier this turn, so that not all are tried every round.

use brink_kernel::Member;
use brink_twilight::{Board, Card, CardSet, Effect, MAX_CARDS, Rules, State, Until};

/// An event that names more countries than this hardly depends on any one of them.
const WIDE: usize = 24;

#[derive(Clone)]
pub(crate) struct EvalCache {
    gains: [i16; MAX_CARDS],
    cached: CardSet,
    /// The board, the turn and the discarded scoring cards, when the cache was last revised.
    as_of: Option<(Board, i32, CardSet)>,
}

impl EvalCache {
    pub(super) const NONE: EvalCache =
        EvalCache { gains: [0; _], cached: CardSet::EMPTY, as_of: None };

    /// Forgets what may no longer hold in `now`.
    pub(super) fn revise(&mut self, rules: &Rules, now: &State) {
        let scored = now.discards() & rules.deck().scoring();
        self.cached = match &self.as_of {
            Some((board, turn, gone)) if (*turn, *gone) == (now.turn(), scored) => {
                let changed = board.differences(now.board());
                self.cached.filter(|card| {
                    let area = rules.card(card).area;
                    !area.meets(changed) || area.len() > WIDE
                })
            }
            _ => CardSet::EMPTY,
        };
        self.as_of = Some((*now.board(), now.turn(), scored));
    }

    /// What the event of `card` gained, over playing the card for nothing.
    #[inline]
    pub(super) fn gain(&self, card: Card) -> Option<i32> {
        self.cached.contains(card).then(|| i32::from(self.gains[card.index()]))
    }

    pub(super) fn store(&mut self, rules: &Rules, now: &State, card: Card, gain: i32) {
        // A pending one-time trigger fires whatever is played, so its effect would be wrongly credited to this card.
        if let Some(gain) =
            i16::try_from(gain).ok().filter(|_| !awaits_one_time_trigger(rules, now))
        {
            self.gains[card.index()] = gain;
            self.cached.insert(card);
        }
    }
}

/// Whether a trigger is in force that goes off only once, like that of We Will Bury You.
#[inline]
pub(super) fn awaits_one_time_trigger(rules: &Rules, now: &State) -> bool {
    now.lasting(rules)
        .any(|(one, ..)| matches!((one.until, &one.effect), (Until::Used, Effect::Trigger(_))))
}
