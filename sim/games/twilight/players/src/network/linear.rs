//! The linear layer: what a state or a play is worth beyond the network's judgement, for cards that the network was
//! not fitted to. It is empty under the published rules.
//!
//! Its weights are few, so a pilot can fit them from some thousands of games. Until one has, they follow from each
//! card's [kinds of effect](super::priors).

use brink_agents::network::{WIN, Weights};
use brink_agents::train::UNIT;
use brink_kernel::Member;
use brink_twilight::{
    Card, CardSet, InForce, InForceSet, MAX_CARDS, MAX_COUNTERS, Rules, Side, Span,
};

use super::card_keys::CardKeys;
use super::habits::CardHabit;
use super::observation::Observation;
use super::priors;
use super::weights::{has_linear_weights, knows_card};

/// The action rounds, of both sides together, in a usual turn and a usual game. Time left is measured in these.
const TURN: i32 = 14;
const GAME: i32 = 140;

/// A lasting effect's inputs: whether it is in force, the square root of its time left, its time left, and that square
/// root times the number of extra copies in force.
const EFFECT_INPUTS: usize = 4;

/// A card's inputs. For each of four places (either hand, unseen, discarded): that it is there, and the time left.
const PLACE_INPUTS: usize = 8;

/// The inputs that correct a trial of a card's event: for each side, in an action round and as a headline.
const EVENT_INPUTS: usize = 4;

/// The inputs for an event that bars other events. For each owner of those cards (US, USSR, neutral): the fraction
/// barred times the square root of the time left, and the fraction that is barred and still in a hand or a pile.
const BAR_INPUTS: usize = 6;

/// A counter's inputs for one side. Its count and the count's square root are each scaled in two ways: by the square
/// root of the time left, and by the `ENDGAME` fade. The fifth input is the plain count.
const COUNTER_INPUTS: usize = 5;

/// One input a side: how far the cards left in its dice deck beat average rolls, scaled by the `ENDGAME` fade.
const DECK_INPUTS: usize = 2;

/// A resource that must be spent, such as a re-roll, fades to no worth over the last 1 / `ENDGAME` of a usual game.
const ENDGAME: i32 = 10;

const PLACES_AT: usize = 128 * EFFECT_INPUTS;
const EVENTS_AT: usize = PLACES_AT + MAX_CARDS * PLACE_INPUTS;
const BARS_AT: usize = EVENTS_AT + MAX_CARDS * EVENT_INPUTS;
const COUNTERS_AT: usize = BARS_AT + MAX_CARDS * BAR_INPUTS;
const DECKS_AT: usize = COUNTERS_AT + 2 * MAX_COUNTERS * COUNTER_INPUTS;

/// The number of inputs, of which any rules use a few.
pub(crate) const INPUTS: usize = DECKS_AT + DECK_INPUTS;

/// One stored list of weights.
pub(crate) struct Group {
    pub(crate) name: String,
    pub(crate) inputs: std::ops::Range<usize>,
    pub(crate) subject: Subject,
}

/// What the inputs of a [`Group`] describe.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Subject {
    Effect(InForce),
    Place,
    Event,
    Bars,
    /// The counter at this index, for both sides.
    Counter(usize),
    DiceDecks,
}

/// The lists of weights that `card` can have.
pub(crate) fn groups(rules: &Rules, key: &str, card: Card) -> Vec<Group> {
    let group = |name: String, first: usize, count: usize, subject: Subject| Group {
        name: format!("{key}/{name}"),
        inputs: first..first + count,
        subject,
    };
    let effects = rules.lasting_effects().filter(|(_, lasting)| lasting.card == card).enumerate();
    let effects = effects.map(|(at, (one, _))| {
        let name = format!("effect/{}/{}", at / 2, one.actor().id());
        group(name, one.index() * EFFECT_INPUTS, EFFECT_INPUTS, Subject::Effect(one))
    });
    let place = PLACES_AT + card.index() * PLACE_INPUTS;
    let others = [
        group("place".to_owned(), place, PLACE_INPUTS, Subject::Place),
        group("event".to_owned(), event_input(card, Side::Us, false), EVENT_INPUTS, Subject::Event),
    ];
    let bars = group("bars".to_owned(), bar_input(card), BAR_INPUTS, Subject::Bars);
    let counters = counters_of(rules, CardSet::only(card)).enumerate().map(|(at, counter)| {
        let first = counter_input(counter, Side::Us);
        group(format!("counter/{at}"), first, 2 * COUNTER_INPUTS, Subject::Counter(counter))
    });
    let decks = group("decks".to_owned(), DECKS_AT, DECK_INPUTS, Subject::DiceDecks);
    // A house rule is in no pile, and is never played.
    let others = others.into_iter().filter(|_| !rules.deck().house_rules().contains(card));
    let all = effects.chain(others).chain((!rules.card(card).bars.is_empty()).then_some(bars));
    all.chain(counters).chain((rules.deck().dice_decks() == Some(card)).then_some(decks)).collect()
}

/// The counters whose weights are stored with one of `cards`.
pub(crate) fn counters_of(rules: &Rules, cards: CardSet) -> impl Iterator<Item = usize> {
    let owners = rules.counters().iter().map(|counter| counter.changed_by).enumerate();
    owners.filter(move |(_, owner)| owner.is_some_and(|card| cards.contains(card))).map(|of| of.0)
}

pub(super) fn counter_input(counter: usize, side: Side) -> usize {
    COUNTERS_AT + (2 * counter + side as usize) * COUNTER_INPUTS
}

pub(crate) fn event_input(card: Card, side: Side, is_headline: bool) -> usize {
    EVENTS_AT + card.index() * EVENT_INPUTS + 2 * side as usize + usize::from(is_headline)
}

fn bar_input(card: Card) -> usize {
    BARS_AT + card.index() * BAR_INPUTS
}

pub(crate) struct Linear {
    /// The weight of each input. A positive weight favours the US.
    pub(crate) weights: Vec<i32>,
    /// The cards that have weights or habits, and their lasting effects.
    pub(crate) cards: CardSet,
    effects: InForceSet,
    /// Sets of cards that an event in `cards` can bar, each with the index of the first of its two inputs.
    bars: Vec<(CardSet, usize)>,
    counters: Vec<usize>,
    pub(crate) habits: Vec<CardHabit>,
    spans: Vec<Span>,
    on_both: InForceSet,
    /// By turn, the action rounds of both sides up to its end.
    rounds_through: Vec<i32>,
}

impl Linear {
    pub(crate) fn new(rules: &Rules, keys: &CardKeys, weights: &Weights) -> Linear {
        let through = |last: i32| (1..=last).map(|turn| 2 * rules.rounds(turn)).sum();
        let mut linear = Linear {
            weights: vec![0; INPUTS],
            cards: CardSet::EMPTY,
            effects: InForceSet::EMPTY,
            bars: Vec::new(),
            counters: Vec::new(),
            habits: Vec::new(),
            spans: rules.lasting_effects().map(|(_, lasting)| rules.span(lasting)).collect(),
            on_both: rules
                .lasting_effects()
                .filter(|of| of.1.is_on_both())
                .map(|of| of.0)
                .collect(),
            rounds_through: (0..=rules.turns()).map(through).collect(),
        };
        for card in rules.deck().all() {
            let key = keys.of(card);
            let is_fitted = knows_card(weights, key);
            if is_fitted && !has_linear_weights(weights, key) {
                continue;
            }
            for Group { name, inputs, subject } in groups(rules, key, card) {
                let prior = || priors::weights(rules, card, subject, weights);
                let numbers =
                    weights.linear.get(&name).cloned().or_else(|| (!is_fitted).then(prior));
                for (input, number) in inputs.zip(numbers.into_iter().flatten()) {
                    linear.weights[input] = number;
                    linear.cards |= CardSet::only(card).filter(|_| number != 0);
                }
            }
            linear.habits.extend(CardHabit::stored(rules, card, key, weights));
        }
        let with_habits = linear.habits.iter().map(|habit| habit.card).collect();
        linear.include(rules, with_habits);
        linear
    }

    /// Gives these cards inputs, even while their weights are zero.
    pub(crate) fn include(&mut self, rules: &Rules, cards: CardSet) {
        self.cards |= cards;
        let effects = rules.lasting_effects().filter(|(_, of)| self.cards.contains(of.card));
        self.effects = effects.map(|(one, _)| one).collect();
        self.counters = counters_of(rules, self.cards).collect();
        let [us, ussr] = Side::BOTH.map(|side| rules.deck().owned_by(side));
        let by_owner = |card: Card| {
            let bars = rules.card(card).bars;
            [bars & us, bars & ussr, bars - us - ussr]
                .into_iter()
                .zip((bar_input(card)..).step_by(2))
        };
        self.bars = self.cards.iter().flat_map(by_owner).filter(|of| !of.0.is_empty()).collect();
    }

    /// What the linear layer adds to a state's worth to the US.
    #[inline(always)]
    pub(crate) fn value(&self, obs: &Observation) -> i32 {
        if self.cards.is_empty() { 0 } else { self.sum(obs) }
    }

    #[inline(never)]
    fn sum(&self, obs: &Observation) -> i32 {
        let mut sum = 0;
        self.inputs(obs, |input, size| sum += i64::from(self.weights[input]) * i64::from(size));
        // Only a finished game may have a value near `WIN`.
        (sum / i64::from(UNIT)).clamp(-i64::from(WIN / 8), i64::from(WIN / 8)) as i32
    }

    /// Gives `each` the index and the size of every input that `obs` has.
    #[inline(always)]
    pub(crate) fn inputs(&self, obs: &Observation, mut each: impl FnMut(usize, i32)) {
        let this_turn = i32::from(obs.rounds[Side::Us] + obs.rounds[Side::Ussr]);
        let through = |turn: usize| self.rounds_through[turn.min(self.rounds_through.len() - 1)];
        let left = |last: usize| (this_turn + through(last) - through(obs.turn.into())).max(0);
        for one in obs.in_force & self.effects {
            let (level, time) = match self.spans[one.index()] {
                Span::Once => (UNIT, left(usize::MAX) * UNIT / GAME),
                Span::Turn => (0, this_turn * UNIT / TURN),
                Span::Rounds(counter) => {
                    let rounds = i32::from(obs.counters[counter][one.actor()]);
                    let of_both = if self.on_both.contains(one) { rounds } else { 2 * rounds };
                    (0, of_both.min(left(usize::MAX)) * UNIT / TURN)
                }
                Span::Through(last) => (UNIT, left(last as usize) * UNIT / GAME),
            };
            let root = (time * UNIT).isqrt();
            let again = obs.repeated.iter().filter(|effects| effects.contains(one)).count() as i32;
            for (at, size) in [level, root, time, again * root].into_iter().enumerate() {
                each(one.index() * EFFECT_INPUTS + at, size);
            }
        }
        let (viewer, time) = (usize::from(obs.viewer), left(usize::MAX) * UNIT / GAME);
        let mut places = [obs.hand - obs.hazards.dead, obs.seen, obs.unseen, obs.discards];
        places.swap(0, viewer);
        for (place, cards) in places.into_iter().enumerate() {
            for card in cards & self.cards {
                let first = PLACES_AT + card.index() * PLACE_INPUTS + 2 * place;
                each(first, UNIT);
                each(first + 1, time);
            }
        }
        for &(cards, first) in self.bars.iter().filter(|of| of.0.meets(obs.barred)) {
            let share = |barred: CardSet| barred.len() as i32 * UNIT / cards.len() as i32;
            let in_piles = obs.hand | obs.seen | obs.unseen | obs.discards;
            each(first, share(cards & obs.barred) * (time * UNIT).isqrt() / UNIT);
            each(first + 1, share(cards & obs.barred & in_piles));
        }
        let (root, spendable) = ((time * UNIT).isqrt(), (ENDGAME * time).min(UNIT));
        for side in Side::BOTH {
            for &counter in &self.counters {
                let count = i32::from(obs.counters[counter][side]);
                let count_root = count.signum() * (count.abs() * UNIT * UNIT / 4).isqrt();
                let count = count * UNIT / 4;
                let scaled =
                    [count * root, count_root * root, count * spendable, count_root * spendable];
                let sizes = scaled.map(|size| size / UNIT).into_iter().chain([count / 4]);
                (counter_input(counter, side)..)
                    .zip(sizes)
                    .for_each(|(input, size)| each(input, size));
            }
            if obs.deck_surplus[side] != 0 {
                each(DECKS_AT + side as usize, i32::from(obs.deck_surplus[side]) * spendable / 8);
            }
        }
    }
}
