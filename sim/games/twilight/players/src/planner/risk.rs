//! The chance of losing at once to a card that cannot be seen. One determinized hand would hide it from most trials.

use brink_agents::network::{LOGIT, Mean, WIN};
use brink_twilight::{Card, Decision, Rules, Side, State};

use super::evaluator::Evaluator;
use crate::network::{is_fatal, lowers_defcon};

/// A chance of 1.
pub(super) const CERTAIN: usize = 4096;

/// A foe that holds a card which lowers DEFCON is taken to headline it one time in this many.
const HEADLINED: usize = 2;

/// An extra penalty, scaled by a play's chance of losing at once. The evaluation is least reliable where a gamble looks
/// necessary, so a play must be clearly better to be worth risking the game.
const CAUTION: i32 = 8 * LOGIT;

/// The foe's headline is assumed to worsen a scoring by up to `SWING` VP, each amount with the chance `SWING_CHANCE`.
const SWING: i32 = 7;
const SWING_CHANCE: usize = CERTAIN / 40;

/// `value`, with this chance of losing instead.
pub(super) fn at_risk(value: i32, chance: usize) -> i32 {
    match chance.min(CERTAIN) {
        0 => value,
        chance => Mean::of([(chance, -WIN), (CERTAIN - chance, value)]),
    }
}

/// What a play is marked down by for this chance of losing at once.
pub(super) fn caution(chance: usize) -> i32 {
    CAUTION * chance.min(CERTAIN) as i32 / CERTAIN as i32
}

/// While the first headline is under way, the side whose headline comes second, if that would lose the game at DEFCON 2.
#[inline]
pub(super) fn fatal_headline(rules: &Rules, now: &State) -> Option<Side> {
    let side = now.phasing().foe();
    let card = now.headline(side).filter(|_| !matches!(now.decision(), Decision::Headline(_)))?;
    (rules.card(card).touches_defcon && is_fatal(rules, now, side, card)).then_some(side)
}

impl Evaluator<'_> {
    /// The chance that the foe holds `card` in `state`, where it is not known to be elsewhere.
    fn foe_holds(&self, state: &State, card: Card) -> usize {
        let (hidden, hand) = (self.hidden(), state.hand(self.me.foe()));
        if hidden.contains(card) { CERTAIN * (hand & hidden).len() / hidden.len() } else { CERTAIN }
    }

    /// The chance of losing by setting off an event from the foe's hand: the card with the `highest` ops, or else a
    /// random one.
    pub(super) fn risk_of_firing(&self, state: &State, highest: bool) -> usize {
        let (Evaluator { rules, now, me, .. }, hidden) = (*self, self.hidden());
        if state.defcon() > 2 || state.phasing() != me {
            return 0;
        }
        let (foe, hand) = (me.foe(), state.hand(me.foe()));
        let loss_probability = |card: Card| {
            let higher = state.worth_at_least(
                rules,
                foe,
                state.ops_value(rules, foe, rules.card(card).ops) + 1,
            );
            let itself = usize::from(hidden.contains(card));
            let (lower, all) = ((hidden - higher).len() - itself, hidden.len() - itself);
            let none_higher =
                |chance: usize, drawn: usize| chance * lower.saturating_sub(drawn) / (all - drawn);
            let others = (hand & hidden).len().saturating_sub(itself);
            match highest {
                true if (hand - hidden).meets(higher) => 0,
                true => (0..others).fold(self.foe_holds(state, card), none_higher),
                false => self.foe_holds(state, card) / hand.len().max(1),
            }
        };
        let cards = (hidden | hand) - rules.deck().owned_by(foe);
        cards
            .iter()
            .filter(|&card| rules.card(card).touches_defcon && is_fatal(rules, now, me, card))
            .map(loss_probability)
            .sum()
    }

    /// Whether headlining `card` would lose the game if the foe's headline first took DEFCON from 3 to 2.
    pub(super) fn is_exposed(&self, card: Card) -> bool {
        self.now.defcon() == 3
            && self.rules.card(card).touches_defcon
            && is_fatal(self.rules, self.now, self.me, card)
    }

    /// The chance that a headline of the scoring card `card` loses the game, once the foe's has gone first.
    pub(super) fn risk_of_scoring(&self, card: Card) -> usize {
        let (Evaluator { rules, now, me, .. }, mut scored) = (*self, *self.now);
        scored.try_event(rules, me, card);
        let room = rules.victory_vp() + me.sign() * scored.vp();
        let regions = rules.map().regions().iter();
        let decisive = regions
            .filter(|of| of.control.is_none() && of.countries.is_within(rules.card(card).scores));
        let board = now.board();
        let control = decisive.map(|of| {
            match ((of.countries & board.battlegrounds()) - board.control(me.foe())).len() {
                0 | 1 => CERTAIN / 6,
                2 => CERTAIN / 32,
                _ => 0,
            }
        });
        (SWING + 1 - room).clamp(0, SWING) as usize * SWING_CHANCE + control.sum::<usize>()
    }

    /// The chance that the foe's headline comes before `card`, and takes DEFCON from 3 to 2.
    pub(super) fn risk_of_headline(&self, card: Card) -> usize {
        let Evaluator { rules, now, me, .. } = *self;
        let (foe, ops) = (me.foe(), rules.card(card).ops);
        let is_threat = |&other: &Card| {
            let info = rules.card(other);
            let goes_first = info.ops > ops || info.ops == ops && foe == Side::Us;
            goes_first && info.touches_defcon && lowers_defcon(rules, now, foe, other)
        };
        // The headline is also where the foe gets rid of this side's cards that would be fatal later.
        let cards = self.hidden() | now.hand(foe);
        cards.iter().filter(is_threat).map(|other| self.foe_holds(now, other) / HEADLINED).sum()
    }
}
