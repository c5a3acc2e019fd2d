//! The cards in a hand that cannot hurt it, and those that can lose it the game. Both are worked out from
//! the rules and the position, so a changed card is judged by what it does.

use brink_kernel::Choices as _;
use brink_twilight::{
    Action, Card, CardPurpose, CardSet, Choice, Decision, Draw, Rules, Side, State, Verb,
};

/// A search gives up after this many decisions, so that no house rule can make it endless.
const BUDGET: u32 = 200;

#[derive(Clone, Copy, Default)]
pub(crate) struct Hazards {
    /// The cards in hand whose events cannot occur.
    pub(crate) dead: CardSet,
    /// The cards in hand that lose the game if played for ops at DEFCON 2.
    pub(crate) fatal: CardSet,
    /// Whether a card in hand gives the foe ops with at most one target for a coup that would lower DEFCON. If so, a
    /// small change on the board can change `fatal`.
    coups: bool,
    /// The prerequisites of the `dead` cards, as the Marshall Plan is for NATO.
    awaited: CardSet,
}

impl Hazards {
    pub(crate) fn of(rules: &Rules, state: &State, me: Side) -> Hazards {
        Hazards::among(rules, state, me, state.hand(me))
    }

    /// The hazards that `me` would have if it held these `cards`.
    #[inline]
    pub(crate) fn among(rules: &Rules, state: &State, me: Side, cards: CardSet) -> Hazards {
        let (mut hazards, deck) = (Hazards::default(), rules.deck());
        for card in cards - deck.suppressors() {
            let (info, occurs) = (rules.card(card), state.can_occur(rules, card, me));
            if !occurs {
                hazards.dead.insert(card);
                hazards.awaited |= info.follows;
            }
            let forced = occurs && info.side == Some(me.foe()) || info.acts_when_played();
            if forced && info.touches_defcon {
                hazards.fatal.set(card, is_fatal(rules, state, me, card));
                let exposed =
                    state.board().presence(me) & state.board().battlegrounds() & info.area;
                hazards.coups |=
                    !info.area.is_empty() && (exposed - rules.map().closed_at(2)).len() < 2;
            }
        }
        hazards
    }

    /// Updates these hazards, which were found for `before`, to `state`. Few trials change them.
    #[inline]
    pub(crate) fn revised(self, rules: &Rules, before: &State, state: &State, me: Side) -> Hazards {
        // A first or last foothold in a battleground can give the foe a fatal coup, or take it away.
        let held = |state: &State| state.board().presence(me) & state.board().battlegrounds();
        let wakes = self.awaited.meets(state.removed() - before.removed());
        if wakes || self.coups && held(state) != held(before) {
            Hazards::of(rules, state, me)
        } else {
            self
        }
    }
}

/// Whether the foe can make DEFCON reach 1 if `me` plays the event of `card` at DEFCON 2.
pub(crate) fn is_fatal(rules: &Rules, state: &State, me: Side, card: Card) -> bool {
    DefconSearch { rules, pusher: me.foe(), from: 2, budget: BUDGET }.follows(state, me, card)
}

/// Whether `side` can take DEFCON down from 3 by playing the event of `card`.
pub(crate) fn lowers_defcon(rules: &Rules, state: &State, side: Side, card: Card) -> bool {
    DefconSearch { rules, pusher: side, from: 3, budget: BUDGET }.follows(state, side, card)
}

/// A search for whether one side can make DEFCON fall, whatever the other does.
struct DefconSearch<'a> {
    rules: &'a Rules,
    /// The side that wants DEFCON to fall.
    pusher: Side,
    from: i32,
    budget: u32,
}

impl DefconSearch<'_> {
    fn follows(mut self, state: &State, player: Side, card: Card) -> bool {
        let mut trial = *state;
        trial.suppose_later(self.from);
        trial.try_event(self.rules, player, card);
        self.is_sure(&mut trial)
    }

    fn is_sure(&mut self, state: &mut State) -> bool {
        let DefconSearch { rules, pusher, from, .. } = *self;
        while self.budget > 0 && state.defcon() >= from {
            self.budget -= 1;
            let choice = match state.decision() {
                Decision::Ops(side) if side == pusher && state.defcon() == from => {
                    let targets = state.ops().targets(rules, state, Action::Coup);
                    let is_free =
                        state.crisis_price(rules, side).is_none_or(|(_, at)| !at.is_empty());
                    return is_free
                        && targets.meets(state.coups_lowering_defcon(rules, side))
                        && state.defcon_floor(rules) < from;
                }
                Decision::Option(side, _) if side != pusher => {
                    return self.each(state).all(|falls| falls);
                }
                Decision::Option(side, _) | Decision::Card(side, CardPurpose::Replay)
                    if side == pusher =>
                {
                    return self.each(state).any(|falls| falls);
                }
                Decision::Borrowed(side, _) if side == pusher => state
                    .choices(rules)
                    .with(Verb::Option)
                    .first()
                    .map_or(Choice::Pass, Choice::Option),
                Decision::Pick(_) | Decision::Draw(_, Draw::Borrow) => state.choices(rules).nth(0),
                // A fall that depends on a die or a hidden card is not certain. The card's trial prices that risk.
                _ => return false,
            };
            state.try_choice(rules, choice);
        }
        state.defcon() < from
    }

    /// Whether DEFCON falls after each choice that could matter.
    fn each(&mut self, state: &State) -> impl Iterator<Item = bool> {
        let (rules, legal) = (self.rules, state.choices(self.rules));
        let could_matter = move |choice: &Choice| {
            !matches!(choice, Choice::LiftCrisis(_))
                && choice.card().is_none_or(|card| rules.card(card).touches_defcon)
        };
        (0..legal.count()).map(move |at| legal.nth(at)).filter(could_matter).map(move |choice| {
            let mut state = *state;
            state.try_choice(rules, choice);
            self.is_sure(&mut state)
        })
    }
}
