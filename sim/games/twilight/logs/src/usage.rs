//! How often one game used each card's event, and how many coups, realignments and space attempts it had.
//!
//! Each count goes into the tallies with its square, so that a report can give the mean an interval.

use brink_kernel::{Member, Slot};
use brink_twilight::{Card, CardSet, Choice, Decision, GameEvent, MAX_CARDS, Rules};

const EVENTS: u8 = 4;
const ACTIONS: u8 = 5;

/// The items of the tally of actions.
pub(crate) const ACTION_IDS: [&str; 3] = ["coups", "realignments", "space-attempts"];

#[derive(Clone, Copy)]
enum Measure {
    Times,
    TimesSquared,
    Plays,
    EventPlays,
}

#[derive(Clone, Copy, Debug, Default)]
struct CardCounts {
    events: u32,
    plays: u32,
    event_plays: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Usage {
    cards: [CardCounts; MAX_CARDS],
    actions: [u32; ACTION_IDS.len()],
    /// The headlines, or the card of this action round, whose events have not occurred yet.
    being_played: CardSet,
}

impl Default for Usage {
    fn default() -> Usage {
        Usage { cards: [CardCounts::default(); _], actions: [0; _], being_played: CardSet::EMPTY }
    }
}

impl Usage {
    #[inline]
    pub(crate) fn chose(&mut self, decision: Decision, choice: Choice) {
        match (decision, choice) {
            (Decision::Headline(_), Choice::Headline(card)) => self.play(card),
            (Decision::Round(_), _) => {
                self.being_played = CardSet::EMPTY;
                if let Choice::Event(card)
                | Choice::Ops(card)
                | Choice::EventFirst(card)
                | Choice::Space(card) = choice
                {
                    self.play(card);
                }
            }
            _ => {}
        }
    }

    fn play(&mut self, card: Card) {
        self.cards[card.index()].plays += 1;
        self.being_played |= CardSet::only(card);
    }

    #[inline]
    pub(crate) fn saw(&mut self, rules: &Rules, game_event: GameEvent) {
        match game_event {
            GameEvent::Event(_, card) if rules.card(card).has_event() => {
                let counts = &mut self.cards[card.index()];
                counts.events += 1;
                counts.event_plays += u32::from(self.being_played.contains(card));
                self.being_played -= CardSet::only(card);
            }
            GameEvent::TurnEnds => self.being_played = CardSet::EMPTY,
            GameEvent::Coup(..) => self.actions[0] += 1,
            GameEvent::Realignment(..) => self.actions[1] += 1,
            GameEvent::SpaceRoll(..) => self.actions[2] += 1,
            _ => {}
        }
    }

    /// Adds the game's counts to `counts`. The actions are the first items, and the cards follow them.
    pub(crate) fn count(&self, counts: &mut Vec<(Slot, i64)>) {
        let mut add = |tally: u8, item: usize, measure: Measure, count: i64| {
            let slot = Slot::new(tally, 0, measure as u8).of_item(item as u16);
            counts.extend((count != 0).then_some((slot, count)));
        };
        for (item, &times) in self.actions.iter().enumerate() {
            add(ACTIONS, item, Measure::Times, times.into());
            add(ACTIONS, item, Measure::TimesSquared, i64::from(times).pow(2));
        }
        for (item, card) in (ACTION_IDS.len()..).zip(&self.cards) {
            add(EVENTS, item, Measure::Times, card.events.into());
            add(EVENTS, item, Measure::TimesSquared, i64::from(card.events).pow(2));
            add(EVENTS, item, Measure::Plays, card.plays.into());
            add(EVENTS, item, Measure::EventPlays, card.event_plays.into());
        }
    }
}
