//! The terms for moving cards: which cards, from where, to where and by whose choice.

use super::terms::Quantity;
use crate::card::CardSet;
use crate::rules::Rules;
use crate::side::{Side, Who};

/// A place that cards can be moved from or to. `S` is a `Side`, or in an effect a `Who`, such as "the foe".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pile<S = Side> {
    /// That side's hand.
    Hand(S),
    /// The draw pile.
    Draw,
    /// The discards.
    Discards,
    /// Out of the game.
    Removed,
}

impl Pile<Who> {
    /// The pile that is meant when `actor` carries the effect out.
    pub(crate) fn of(self, actor: Side) -> Pile {
        match self {
            Pile::Hand(who) => Pile::Hand(who.side(actor)),
            Pile::Draw => Pile::Draw,
            Pile::Discards => Pile::Discards,
            Pile::Removed => Pile::Removed,
        }
    }
}

impl Pile {
    /// Whether `side` can see the cards in it.
    pub fn is_seen_by(self, side: Side) -> bool {
        self != Pile::Draw && self != Pile::Hand(side.foe())
    }
}

/// Some cards, by name or by kind.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CardGroup {
    Named(CardSet),
    Scoring,
    ActorEvents,
    FoeEvents,
    NeutralEvents,
    /// The cards whose printed ops are at least this.
    OpsAtLeast(usize),
}

/// The cards in the groups of `only` (every card, if it is empty), minus those in the groups of `except`.
#[derive(Clone, Debug)]
pub(crate) struct Cards {
    pub(crate) only: Vec<CardGroup>,
    pub(crate) except: Vec<CardGroup>,
}

impl Cards {
    pub(crate) fn select(&self, rules: &Rules, actor: Side) -> CardSet {
        let deck = &rules.deck;
        let all = deck.played_with();
        let union = |groups: &[CardGroup]| {
            groups.iter().fold(CardSet::EMPTY, |union, group| {
                union
                    | match *group {
                        CardGroup::Named(cards) => cards,
                        CardGroup::Scoring => deck.scoring,
                        CardGroup::ActorEvents => deck.owned[actor],
                        CardGroup::FoeEvents => deck.owned[actor.foe()],
                        CardGroup::NeutralEvents => {
                            all - deck.owned[Side::Us] - deck.owned[Side::Ussr] - deck.scoring
                        }
                        CardGroup::OpsAtLeast(ops) => all & deck.ops_at_least[ops],
                    }
            })
        };
        (if self.only.is_empty() { all } else { union(&self.only) }) - union(&self.except)
    }
}

/// The effect `move_cards`.
#[derive(Clone, Debug)]
pub(crate) struct CardMove {
    pub(crate) from: Pile<Who>,
    pub(crate) to: Pile<Who>,
    pub(crate) cards: Cards,
    /// How many cards to move; `None` moves every card that matches.
    pub(crate) count: Option<Quantity>,
    /// The side that picks the cards; `None` if they are picked at random.
    pub(crate) by: Option<Who>,
    /// Whether that side may stop early.
    pub(crate) may: bool,
}
