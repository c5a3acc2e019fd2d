//! What the network sees of a state, besides the map. It holds nothing that its side cannot see.

use brink_twilight::{
    BySide, Card, CardSet, China, Counts, Decision, Die, InForceSet, Rules, Side, State, View,
};

use super::hazards::Hazards;

/// The network evaluates only states between action rounds. This says which end of the current round is meant.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moment {
    /// The phasing side is about to take its round.
    Before,
    /// The round under way is taken to be over, and so are both headlines.
    After,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Observation {
    pub(crate) hand: CardSet,
    /// Known to be in the foe's hand.
    pub(crate) seen: CardSet,
    /// In the draw pile or the foe's hand.
    pub(crate) unseen: CardSet,
    pub(crate) discards: CardSet,
    pub(crate) barred: CardSet,
    /// The cards with enough ops for the viewer's next space race attempt.
    pub(crate) playable_to_space: CardSet,
    pub(crate) hazards: Hazards,
    pub(crate) in_force: InForceSet,
    /// The lasting effects that are in force at least twice over, and at least three times.
    pub(crate) repeated: [InForceSet; 2],
    pub(crate) china: Option<China>,
    /// Whose view this is, and who takes the next round, as indices into `Side::BOTH`.
    pub(crate) viewer: u8,
    pub(crate) next: u8,
    pub(crate) vp: i32,
    pub(crate) turn: u8,
    pub(crate) defcon: u8,
    /// The action rounds still to come this turn.
    pub(crate) rounds: BySide<u8>,
    pub(crate) milops: BySide<u8>,
    pub(crate) space: BySide<u8>,
    /// The space race attempts left this turn.
    pub(crate) attempts: BySide<u8>,
    pub(crate) foe_cards: u8,
    pub(crate) counters: Counts,
    /// For each side, the sum of the cards left in its dice deck minus that of as many average rolls, in half pips.
    pub(crate) deck_surplus: BySide<i8>,
}

impl Observation {
    /// What `me` sees of `state`. It knows every card in the foe's hand except those in `hidden`.
    #[inline]
    pub(crate) fn of(
        rules: &Rules,
        state: &State,
        moment: Moment,
        me: Side,
        hidden: CardSet,
        hazards: Hazards,
    ) -> Observation {
        let (first, phasing, foes) =
            (state.first_side(rules), state.phasing(), state.hand(me.foe()));
        let rounds = BySide::from_fn(|side| {
            let to_come = if side == phasing { moment == Moment::Before } else { phasing == first };
            let begun = (state.round() - i32::from(to_come && !state.turn_has_ended())).max(0);
            (state.last_round(rules, side) - begun).max(0) as u8
        });
        let due = if moment == Moment::Before { phasing } else { phasing.foe() };
        let next = match (rounds[due], rounds[due.foe()]) {
            _ if state.round() == 0 => first,
            (0, 0) => first,
            (0, _) => due.foe(),
            _ => due,
        };
        let next_box = rules.space_track().get(state.space(me));
        Observation {
            hand: state.hand(me),
            seen: foes - hidden,
            unseen: state.draw_pile() | foes & hidden,
            discards: state.discards(),
            barred: state.barred(),
            playable_to_space: next_box
                .map_or(CardSet::EMPTY, |to| state.worth_at_least(rules, me, to.ops)),
            hazards,
            in_force: state.in_force(),
            repeated: [2, 3].map(|times| state.in_force_at_least(times)),
            china: state.china(),
            viewer: me as u8,
            next: next as u8,
            vp: state.vp(),
            turn: state.turn() as u8,
            defcon: state.defcon() as u8,
            rounds,
            milops: BySide::from_fn(|side| state.milops(side) as u8),
            space: BySide::from_fn(|side| state.space(side) as u8),
            attempts: BySide::from_fn(|side| state.space_attempts_left(rules, side) as u8),
            foe_cards: foes.len() as u8,
            counters: *state.counters(),
            deck_surplus: deck_surplus(rules, state),
        }
    }

    /// Whether the clock and the tracks are as in `other`. The cards, the lasting effects, the counters and the dice
    /// decks are not compared.
    #[inline(always)]
    pub(super) fn has_tracks_of(&self, other: &Observation) -> bool {
        let tracks = |obs: &Observation| {
            let Observation { viewer, next, turn, defcon, rounds, milops, space, attempts, .. } =
                *obs;
            let pairs = [rounds, milops, space, attempts]
                .map(|pair| u16::from_le_bytes(Side::BOTH.map(|side| pair[side])));
            (
                u32::from_le_bytes([viewer, next, turn, defcon]),
                pairs,
                obs.vp,
                obs.china,
                obs.foe_cards,
            )
        };
        tracks(self) == tracks(other)
    }

    /// Updates this observation of `before` to `state`, the result of a trial. It is quicker than making a new one.
    /// `None` if more than the cards, the score, DEFCON, military operations, the counters or the dice
    /// decks may have changed.
    #[inline]
    pub(crate) fn revised(
        &self,
        rules: &Rules,
        before: &State,
        state: &State,
        hazards: Hazards,
    ) -> Option<Observation> {
        let (me, foes) = (self.me(), state.hand(self.me().foe()));
        let clock = |state: &State| {
            let space = Side::BOTH.map(|side| (state.space(side), state.space_attempts(side)));
            (state.turn(), state.round(), state.phasing(), space)
        };
        (clock(before) == clock(state) && before.lasting_differences(state).is_empty()).then(|| {
            Observation {
                hand: state.hand(me),
                seen: foes - self.unseen,
                unseen: state.draw_pile() | foes & self.unseen,
                discards: state.discards(),
                barred: state.barred(),
                hazards,
                china: state.china(),
                vp: state.vp(),
                defcon: state.defcon() as u8,
                milops: BySide::from_fn(|side| state.milops(side) as u8),
                foe_cards: foes.len() as u8,
                counters: *state.counters(),
                deck_surplus: deck_surplus(rules, state),
                ..*self
            }
        })
    }

    /// What `me` sees of `state`, where a round is about to begin or the turn has just ended.
    pub(crate) fn between_rounds(rules: &Rules, state: &State, me: Side) -> Observation {
        let begins = matches!(state.decision(), Decision::Round(_)) && !state.turn_has_ended();
        let moment = if begins { Moment::Before } else { Moment::After };
        let hidden = state.hand(me.foe()) - View::new(rules, state, me).seen();
        Observation::of(rules, state, moment, me, hidden, Hazards::of(rules, state, me))
    }

    #[inline]
    pub(crate) fn me(&self) -> Side {
        Side::BOTH[usize::from(self.viewer & 1)]
    }

    /// This observation once `card` has been played, and has had no event.
    #[inline]
    pub(crate) fn without(mut self, rules: &Rules, card: Card) -> Observation {
        if rules.deck().china() == Some(card) {
            self.china = Some(China { holder: self.me().foe(), face_up: false });
        } else {
            self.hand.remove(card);
            self.discards.insert(card);
        }
        self
    }
}

/// Only the dice deck for coups is measured, since those rolls matter most.
#[inline(always)]
fn deck_surplus(rules: &Rules, state: &State) -> BySide<i8> {
    #[cold]
    fn surplus(rules: &Rules, state: &State, side: Side) -> i8 {
        let pips = |faces: &[u8]| 2 * faces.iter().map(|&face| i32::from(face)).sum::<i32>();
        let (die, left) = (rules.faces(side, Die::Coup), state.faces(rules, side, Die::Coup));
        (pips(&left) - pips(die) * left.len() as i32 / die.len() as i32).clamp(-100, 100) as i8
    }
    if rules.dice_decks() == 0 {
        BySide::default()
    } else {
        BySide::from_fn(|side| surplus(rules, state, side))
    }
}
