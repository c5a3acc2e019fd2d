//! The luck of a whole deal: what the two hands are worth together, less the mean worth of some other deals.
//!
//! The other deals are cut from one shuffle of the pile, at even steps round it, and each is dealt again with the sides
//! swapped. Any one of them is a fair deal, so the luck has a mean of zero. Between them they give every card to each
//! side about equally often, so a dozen are enough.

use brink_agents::network::LOGIT;
use brink_agents::network::chance_of;
use brink_kernel::{Game, Member, Stream};
use brink_twilight::{
    BySide, Card, CardSet, Choice, Decision, Draw, MAX_CARDS, Rules, Side, State,
};

use crate::network::{Accumulators, Hazards, Model, Moment, Observation};

const OTHER_DEALS: usize = 12;

/// The network knows a card in hand better than it knows what the event would do on this board. So a card also counts
/// for this share of what its event is estimated to gain, beyond `OP` for each of its ops.
const EVENT_SHARE: f32 = 0.4;
const OP: i32 = LOGIT / 8;

/// The network's value of a hand and its events' estimates overlap a little, so only this share of the luck is counted.
const DEAL_SHARE: f32 = 0.92;

pub(super) fn is_dealing(state: &State) -> bool {
    matches!(state.decision(), Decision::Draw(_, Draw::Deal))
}

/// A deal under way.
#[derive(Clone)]
pub(super) struct Deal {
    /// The game with the cards that have been dealt so far.
    state: State,
    evaluator: HandEvaluator,
    /// The US's mean chance after the other deals.
    expected: f32,
}

impl Deal {
    /// The deal whose first card is about to be drawn in `state`.
    pub(super) fn begin(
        rules: &Rules,
        model: &Model,
        views: &mut BySide<Accumulators>,
        state: &State,
        stream: &mut Stream,
    ) -> Deal {
        let (mut evaluator, mut shuffles) =
            (HandEvaluator::new(rules, model, views, state), Vec::new());
        let chance = |number| {
            let dealt = other_deal(rules, state, number, &mut shuffles, stream);
            evaluator.chance(rules, model, &dealt)
        };
        let expected = (0..OTHER_DEALS).map(chance).sum::<f32>() / OTHER_DEALS as f32;
        Deal { state: *state, evaluator, expected }
    }

    /// Takes the next card of the real deal. After the last, gives the US's luck.
    pub(super) fn draw(&mut self, rules: &Rules, model: &Model, choice: Choice) -> Option<f32> {
        Game::apply(rules, &mut self.state, choice, &mut ());
        let chance = || self.evaluator.chance(rules, model, &self.state);
        (!is_dealing(&self.state)).then(chance).map(|chance| DEAL_SHARE * (chance - self.expected))
    }
}

/// The state after the other deal with this `number`. `shuffles` has each pile that is dealt from in turn, such as the
/// discards once the draw pile has run out, with its order.
fn other_deal(
    rules: &Rules,
    before: &State,
    number: usize,
    shuffles: &mut Vec<(CardSet, Vec<Card>)>,
    stream: &mut Stream,
) -> State {
    let mut state = *before;
    for depth in 0.. {
        let mut pile = state.draw_pile();
        if !is_dealing(&state) || pile.is_empty() {
            break;
        }
        if shuffles.get(depth).is_none_or(|shuffle| shuffle.0 != pile) {
            let mut order = Vec::from_iter(pile);
            (1..order.len()).for_each(|at| order.swap(at, stream.below(at + 1)));
            shuffles.truncate(depth);
            shuffles.push((pile, order));
        }
        // The sides draw in turn, so starting one card later swaps their hands.
        let order = &shuffles[depth].1;
        let cut = (number / 2 * 2 * order.len() / OTHER_DEALS + number % 2) % order.len();
        for &card in order[cut..].iter().chain(&order[..cut]) {
            Game::apply(rules, &mut state, Choice::Draw(card), &mut ());
            pile.remove(card);
            if !is_dealing(&state) || state.draw_pile() != pile {
                break;
            }
        }
    }
    state
}

/// Values hands. What it knows of each card it works out once, from the game as it stood before the deal.
#[derive(Clone)]
struct HandEvaluator {
    before: State,
    views: BySide<Accumulators>,
    known: BySide<CardSet>,
    hazards: BySide<Hazards>,
    /// What each card's event adds for a side that holds it.
    events: BySide<[i16; MAX_CARDS]>,
}

impl HandEvaluator {
    fn new(
        rules: &Rules,
        model: &Model,
        views: &mut BySide<Accumulators>,
        state: &State,
    ) -> HandEvaluator {
        for side in Side::BOTH {
            let obs = Observation::of(
                rules,
                state,
                Moment::Before,
                side,
                CardSet::EMPTY,
                Hazards::default(),
            );
            views[side].see(model, rules, Some(state.board()), &obs);
        }
        let (known, hazards) = Default::default();
        HandEvaluator {
            before: *state,
            views: *views,
            known,
            hazards,
            events: BySide::new([0; _], [0; _]),
        }
    }

    /// The US's chance with the hands of `state`: the mean of what the two sides would think, if each saw both.
    fn chance(&mut self, rules: &Rules, model: &Model, state: &State) -> f32 {
        let mut sum = 0;
        for side in Side::BOTH {
            let hand = state.hand(side);
            self.learn(rules, model, side, hand - self.known[side]);
            let mut hazards = self.hazards[side];
            (hazards.dead, hazards.fatal) = (hazards.dead & hand, hazards.fatal & hand);
            let obs = Observation::of(rules, state, Moment::Before, side, CardSet::EMPTY, hazards);
            let events: i32 =
                hand.iter().map(|card| i32::from(self.events[side][card.index()])).sum();
            sum += self.views[side].suppose(model, Side::Us, &obs) / 2 + side.sign() * events;
        }
        chance_of(sum)
    }

    fn learn(&mut self, rules: &Rules, model: &Model, side: Side, cards: CardSet) {
        let Hazards { dead, fatal, .. } = Hazards::among(rules, &self.before, side, cards);
        self.known[side] |= cards;
        self.hazards[side].dead |= dead;
        self.hazards[side].fatal |= fatal;
        for card in cards - dead - rules.deck().owned_by(side.foe()) - rules.deck().scoring() {
            let feature = model.features.cards.estimate(card, side);
            let gain = self.views[side].estimate(model, card, feature).map_or(0, |(gain, _)| gain);
            let beyond = (gain - OP * rules.card(card).ops).clamp(0, 4 * LOGIT);
            self.events[side][card.index()] = (EVENT_SHARE * beyond as f32) as i16;
        }
    }
}
