//! The invariants that every state must keep, each by name.

use crate::card::{Card, CardSet};
use crate::counters::Counter;
use crate::decision::{CardPurpose, Decision, Draw, Ending};
use crate::rules::Rules;
use crate::side::{BySide, Side};
use crate::stack::Frame;
use crate::state::{PEACE, State};

type Invariant = fn(&State, &Rules) -> bool;

const INVARIANTS: [(&str, Invariant); 7] = [
    ("every card is in exactly one place", State::each_card_is_in_one_place),
    ("the table holds exactly the cards in play", State::table_holds_cards_in_play),
    ("cards are lifted only to be sifted", State::lifted_cards_are_being_sifted),
    ("only starred cards leave the game", State::only_starred_cards_are_removed),
    ("control and presence follow from influence", State::control_follows_influence),
    ("every marker is on its track", State::markers_are_on_their_tracks),
    ("the game ends at DEFCON 1 and at the winning score", State::sudden_endings_are_taken),
];

impl State {
    /// Names the first invariant that this state breaks.
    pub fn validate(&self, rules: &Rules) -> Result<(), String> {
        if self.overflow.is_some() {
            // An overflow may break invariants. It is reported separately, when the game ends.
            return Ok(());
        }
        match INVARIANTS.iter().find(|(_, holds)| !holds(self, rules)) {
            Some((name, _)) => Err(format!("it should hold that {name}")),
            None => Ok(()),
        }
    }

    /// Whether `card` has been played and not yet put away.
    pub(crate) fn is_being_played(&self, card: Card) -> bool {
        self.stack
            .frames()
            .iter()
            .any(|frame| matches!(frame, Frame::PutAway(filed, _) if *filed == card))
    }

    fn each_card_is_in_one_place(&self, rules: &Rules) -> bool {
        let expected =
            rules.start.piles.placed() | rules.cards_entering(rules.start.turn(), self.turn());
        let counted: usize = self.piles.places().into_iter().map(CardSet::len).sum();
        let placed = self.piles.placed();
        (placed ^ expected).is_within(rules.deck.movable) && counted == placed.len()
    }

    fn table_holds_cards_in_play(&self, rules: &Rules) -> bool {
        self.piles.table.iter().all(|card| {
            let info = rules.card(card);
            self.is_being_played(card)
                || Side::BOTH.into_iter().any(|side| self.headlines[side] == Some(card))
                || info.stays_on_table && self.in_force.any().meets(info.lasting)
                || matches!(self.decision, Decision::Over(..))
        })
    }

    fn lifted_cards_are_being_sifted(&self, _: &Rules) -> bool {
        self.piles.lifted.is_empty()
            || matches!(
                self.decision,
                Decision::Draw(_, Draw::Lift) | Decision::Card(_, CardPurpose::Sift)
            )
    }

    fn only_starred_cards_are_removed(&self, rules: &Rules) -> bool {
        rules.deck.removes_any_card
            || (self.piles.removed - rules.start.piles.removed - rules.deck.movable)
                .iter()
                .all(|card| rules.card(card).starred)
    }

    fn control_follows_influence(&self, rules: &Rules) -> bool {
        let (board, mut agrees) = (&self.board, true);
        for country in rules.map.world {
            for side in Side::BOTH {
                agrees &= board.control(side).contains(country)
                    == (board.lead(side, country) >= board.stability(country));
                agrees &=
                    board.presence(side).contains(country) == (board.influence(side, country) > 0);
            }
        }
        agrees
    }

    fn markers_are_on_their_tracks(&self, rules: &Rules) -> bool {
        let is_within = |(counter, counts): (&Counter, &BySide<i8>)| {
            Side::BOTH
                .iter()
                .all(|&side| (counter.min..=counter.max).contains(&counts[side].into()))
        };
        (1..=PEACE).contains(&self.defcon())
            && rules.counters().iter().zip(&self.counters).all(is_within)
            && (1..=rules.turns).contains(&self.turn())
            && Side::BOTH.into_iter().all(|side| {
                self.milops(side) <= rules.max_milops
                    && self.space(side) <= rules.space_track().len()
                    && self.tracks.space_attempts[side] <= 2
            })
    }

    fn sudden_endings_are_taken(&self, rules: &Rules) -> bool {
        let won_on_points = self.vp().abs() >= rules.victory_vp;
        match self.decision {
            Decision::Over(winner, Ending::Defcon) => {
                self.defcon() == 1 && winner == Some(self.phasing.foe())
            }
            Decision::Over(winner, Ending::VictoryPoints) => {
                won_on_points && winner == Side::favoured_by(self.vp())
            }
            Decision::Over(_, Ending::CubanMissileCrisis) => true,
            Decision::Over(..) => self.defcon() > 1,
            _ => self.defcon() > 1 && !won_on_points,
        }
    }
}
