//! Listing every way to play a card in an action round, each with its rough price.

use arrayvec::ArrayVec;
use brink_agents::network::LOGIT;
use brink_kernel::Stream;
use brink_twilight::{Card, CardSet, Choice, Choices, Die, MAX_CARDS, Ops, Verb};

use super::card_prices::{EventPrice, EventPrices, Knowledge};
use super::eval_cache::EvalCache;
use super::evaluator::Evaluator;
use super::ops_planner::{Targets, Uses, best_of};
use super::play::Play;
use super::plays::Plays;
use crate::network::EventTiming;

/// The pruning margin where ops are planned again after the foe's event.
const FRESH_MARGIN: i32 = LOGIT / 32;

/// The same, for an event that was tried in an earlier round.
const STALE_MARGIN: i32 = LOGIT / 16;

/// A regional bonus, like the China Card's, is priced only if a gain of this much would make its card the best play.
const BONUS_MARGIN: i32 = LOGIT / 6;

impl Plays {
    /// Adds every way of playing a card in an action round.
    #[inline(always)]
    pub(super) fn add_cards(
        &mut self,
        eval: &Evaluator,
        cache: &mut EvalCache,
        legal: &Choices,
        stream: &mut Stream,
    ) {
        let Evaluator { rules, now, me, .. } = *eval;
        let (deck, obs) = (rules.deck(), eval.accumulators.observation());
        let [for_event, with_ops, event_first, to_space] =
            [Verb::Event, Verb::Ops, Verb::EventFirst, Verb::Space]
                .map(|verb| legal.with::<Card>(verb));
        let (suppressors, foes) =
            (for_event & deck.suppressors(), now.hand(me) & deck.owned_by(me.foe()));
        let partners = if suppressors.is_empty() { CardSet::EMPTY } else { foes };
        let cards = for_event | with_ops | event_first | to_space | partners;
        let most = cards.iter().map(|card| rules.card(card).ops).max().unwrap_or(0);
        let (planner, plain) = (eval.planner(false), Ops::plain(rules, now, me, most));
        let options = planner.options(Targets::of(eval, now, &plain), plain.value());
        let uses_of = |card: Card, without_card: i32, best: i32| {
            let uses = options.uses(now.ops_value(rules, me, rules.card(card).ops));
            let hope = || {
                without_card
                    + best_of(uses).map_or(0, |(gain, _)| gain)
                    + BONUS_MARGIN
                    + eval.effort.use_margin
            };
            if now.bonus_area(rules, me, Some(card)).is_empty() || hope() < best {
                return uses;
            }
            let ops = Ops::of_card(rules, now, me, card);
            planner.or_with_bonus(&ops, Targets::of(eval, now, &ops), uses)
        };
        let (attempt, success) = if to_space.is_empty() { (0, 0) } else { eval.space_gains() };
        self.shortlist = options.shortlist(plain.value());

        cache.revise(rules, now);
        let (trusts_prices, mut events) = (eval.trusts_prices(), EventPrices::new());
        let mut uses_with_events = ArrayVec::<Uses, MAX_CARDS>::new();
        // The China Card comes last, so that the others can show that its bonus need not be priced.
        let china: CardSet = deck.china().into_iter().collect();
        for card in (cards - china).iter().chain(cards & china) {
            let correction = Some(eval.correction(card, EventTiming::Round));
            let event = Play { correction, ..Play::from(Choice::Event(card)) };
            if deck.scoring().contains(card) {
                self.add_tried(eval, event, stream);
                continue;
            }
            let without_card = eval.without(card);
            let uses = uses_of(card, without_card, self.best);
            let is_trusted = trusts_prices && !rules.card(card).acts_when_played();
            let ops = Play { worth: without_card, ..Play::from(Choice::Ops(card)) };
            if foes.contains(card) && !obs.hazards.dead.contains(card) {
                if (with_ops | event_first).contains(card) {
                    let gain = best_of(uses).map_or(0, |(gain, _)| gain);
                    events.push(eval.first_price(
                        card,
                        without_card,
                        Play { correction, ..ops },
                        gain,
                        cache,
                    ));
                    uses_with_events.push(uses);
                }
            } else if with_ops.contains(card) {
                self.add_uses(eval, ops.trusted_if(is_trusted), &uses);
            } else if event_first.contains(card) {
                self.add_event_first(eval, ops, &uses, 0);
            }
            if (for_event - suppressors).contains(card) {
                events.push(eval.first_price(card, without_card, event, 0, cache));
            }
            let rest = || obs.without(rules, card);
            if to_space.contains(card) {
                // Using up an attempt costs the same whatever the card, unless a fatal one needs it.
                let worth = if obs.hazards.fatal.is_empty() {
                    without_card + attempt
                } else {
                    let mut rest = rest();
                    rest.attempts[me] -= 1;
                    eval.suppose(&rest)
                };
                let (worth, pruning_margin) = (worth + success, Some(FRESH_MARGIN));
                let space = Play { worth, pruning_margin, ..Play::from(Choice::Space(card)) };
                self.add(eval, space.trusted_if(trusts_prices));
            }
            for suppressor in suppressors.iter().filter(|_| partners.contains(card)) {
                let (worth, partner) =
                    (eval.suppose(&rest().without(rules, suppressor)), Some(card));
                let play = Play { worth, partner, ..Play::from(Choice::Event(suppressor)) };
                self.add_uses(eval, play.trusted_if(is_trusted), &uses);
            }
        }

        eval.try_events(&mut events, self.best, self.shortlist, cache, stream);
        let mut uses_with_events = uses_with_events.iter();
        for event in &events {
            if event.play.choice == Some(Choice::Event(event.card)) {
                self.add_own_event(eval, event, trusts_prices);
            } else if let Some(uses) = uses_with_events.next() {
                self.add_foe_event(eval, event, uses, legal, trusts_prices);
            }
        }
    }

    /// Adds the play of a card for its event.
    fn add_own_event(&mut self, eval: &Evaluator, event: &EventPrice, trusts_prices: bool) {
        let (info, is_cached) = (eval.rules.card(event.card), event.knowledge == Knowledge::Cached);
        let pruning_margin = match event.knowledge {
            Knowledge::Tried => None,
            Knowledge::Cached => Some(STALE_MARGIN),
            Knowledge::Estimated(_) => Some(0),
        };
        // A lasting effect is worth less with every round, so an earlier trial overrates it.
        let is_risky =
            info.touches_defcon && eval.now.defcon() == 2 || info.starts_lasting_effect();
        self.add(
            eval,
            Play { pruning_margin, ..event.play }
                .trusted_if(trusts_prices && is_cached && !is_risky),
        );
    }

    /// Adds the plays of the foe's card for these `uses` of its ops, before its event and after.
    fn add_foe_event(
        &mut self,
        eval: &Evaluator,
        event: &EventPrice,
        uses: &Uses,
        legal: &Choices,
        trusts_prices: bool,
    ) {
        let (card, info) = (event.card, eval.rules.card(event.card));
        let is_risky = matches!(event.knowledge, Knowledge::Estimated(_))
            || info.touches_defcon && eval.now.defcon() <= 3
            || info.acts_when_played();
        let play = event.play.trusted_if(trusts_prices && !is_risky);
        let [mut ops_first, mut event_first] =
            [Choice::Ops(card), Choice::EventFirst(card)].map(|way| legal.contains(way));
        // With no trial to compare the two orders, the ops follow an event that names countries, and precede any other.
        if play.is_trusted && ops_first && event_first {
            (ops_first, event_first) = (info.area.is_empty(), !info.area.is_empty());
        }
        if eval.effort.prunes_event_first && ops_first {
            event_first &= !info.area.is_empty() || info.touches_defcon;
        }
        if ops_first {
            self.add_uses(eval, play, uses);
        }
        if event_first {
            let stale_margin = if event.knowledge == Knowledge::Cached { STALE_MARGIN } else { 0 };
            self.add_event_first(eval, play, uses, stale_margin);
        }
    }

    /// Adds the play of the foe's card with its ops after its event. They will be planned again then.
    fn add_event_first(&mut self, eval: &Evaluator, play: Play, uses: &Uses, stale_margin: i32) {
        let gain = best_of(*uses).map_or(0, |(gain, _)| gain);
        let choice = play.ops_card().map(Choice::EventFirst);
        let pruning_margin = play.pruning_margin.map(|_| FRESH_MARGIN + stale_margin / 2);
        self.add(eval, Play { worth: play.worth + gain, choice, pruning_margin, ..play });
    }
}

impl Evaluator<'_> {
    /// What using up a space attempt gains, and what its chance of success adds.
    fn space_gains(&self) -> (i32, i32) {
        let (me, mut obs) = (self.me, *self.accumulators.observation());
        let Some(next) = self.rules.space_track().get(self.now.space(me)) else { return (0, 0) };
        obs.attempts[me] -= 1;
        let attempt = self.accumulators.tracks_gain(self.model, &obs);
        obs.space[me] += 1;
        obs.vp += me.sign() * next.vp[usize::from(obs.space[me.foe()] >= obs.space[me])];
        let wins = me.sign() * obs.vp >= self.rules.victory_vp();
        let prize = if wins {
            16 * LOGIT
        } else {
            self.accumulators.tracks_gain(self.model, &obs) - attempt
        };
        let faces = self.now.faces(self.rules, me, Die::Space);
        let ways = faces.iter().filter(|&&face| i32::from(face) <= next.roll).count();
        (attempt, prize * ways as i32 / faces.len() as i32)
    }
}
