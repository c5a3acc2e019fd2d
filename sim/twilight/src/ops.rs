//! Ops in hand, and where they may be spent.

use crate::card::Card;
use crate::map::{Country, CountrySet};
use crate::rules::Rules;
use crate::side::Side;
use crate::state::State;
use crate::vocabulary::{Action, Actions, Grant};

/// Ops that one side is spending, from a card or granted by an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ops {
    /// Where influence may be placed, as fixed when the action round began.
    reach: CountrySet,
    area: CountrySet,
    used: CountrySet,
    pub(crate) side: Side,
    card: Option<Card>,
    printed: u8,
    value: u8,
    spent: u8,
    uses: Actions,
    pub(crate) free: bool,
    pub(crate) optional: bool,
}

impl Ops {
    pub(crate) const NONE: Ops = Ops {
        reach: CountrySet::EMPTY,
        area: CountrySet::EMPTY,
        used: CountrySet::EMPTY,
        side: Side::Us,
        card: None,
        printed: 0,
        value: 0,
        spent: 0,
        uses: Actions::OPS,
        free: false,
        optional: false,
    };

    /// The ops that `side` would have from playing `card` in `state`.
    #[inline]
    pub fn of_card(rules: &Rules, state: &State, side: Side, card: Card) -> Ops {
        Ops { card: Some(card), ..Ops::plain(rules, state, side, rules.card(card).ops) }
    }

    /// The ops that `side` would have in `state` from any card that prints `printed`.
    #[inline]
    pub fn plain(rules: &Rules, state: &State, side: Side, printed: i32) -> Ops {
        Ops {
            reach: rules.map.around(state.footholds[side]) | state.board.doorstep(side),
            area: rules.map.world,
            side,
            printed: printed as u8,
            value: state.ops_value(rules, side, printed) as u8,
            ..Ops::NONE
        }
    }

    pub(crate) fn granted(rules: &Rules, state: &State, side: Side, grant: &Grant) -> Ops {
        Ops {
            area: grant.countries.select(rules, state, side),
            uses: grant.uses,
            free: grant.free,
            optional: true,
            ..Ops::plain(rules, state, side, grant.amount)
        }
    }

    /// The side spending them.
    #[inline]
    pub fn side(&self) -> Side {
        self.side
    }

    /// The card that they come from, unless an event granted them.
    #[inline]
    pub fn card(&self) -> Option<Card> {
        self.card
    }

    /// Their number as the card or the event prints it.
    #[inline]
    pub fn printed(&self) -> i32 {
        i32::from(self.printed)
    }

    /// Their number, modified but before any regional bonus.
    #[inline]
    pub fn value(&self) -> i32 {
        i32::from(self.value)
    }

    /// How many have been spent.
    #[inline]
    pub fn spent(&self) -> i32 {
        i32::from(self.spent)
    }

    /// Whether a coup with them ignores DEFCON's limits and earns no military operations.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.free
    }

    /// Whether those left may go unspent.
    #[inline]
    pub fn is_optional(&self) -> bool {
        self.optional
    }

    /// How many are left, if those spent next go to `countries`.
    #[inline]
    pub fn left_for(&self, rules: &Rules, state: &State, countries: CountrySet) -> i32 {
        self.value() + state.bonus_ops(rules, self.side, self.card, self.used | countries)
            - self.spent()
    }

    /// The countries where the next op may go on `action`.
    #[inline]
    pub fn targets(&self, rules: &Rules, state: &State, action: Action) -> CountrySet {
        if !self.uses.contains(action) {
            return CountrySet::EMPTY;
        }
        let (board, foe) = (&state.board, self.side.foe());
        let open = if action == Action::Place {
            let dear = board.control(foe);
            self.affordable(rules, state, self.reach - dear, 1)
                | self.affordable(rules, state, self.reach & dear, 2)
        } else {
            let closed = if self.free {
                CountrySet::EMPTY
            } else {
                rules.map.closed[usize::from(state.tracks.defcon)]
            };
            self.affordable(rules, state, board.presence(foe) - closed, 1)
        };
        (open & self.area) - state.banned(rules, self.side, action)
    }

    /// Whether any op can still be spent.
    #[inline]
    pub(crate) fn can_be_spent(&self, rules: &Rules, state: &State) -> bool {
        let mut actions = [Action::Place, Action::Realign, Action::Coup].into_iter();
        actions.any(|action| !self.targets(rules, state, action).is_empty())
    }

    /// Spends `cost` ops on `action` in `country`. The first use settles that of the rest.
    #[inline]
    pub(crate) fn spend(&mut self, action: Action, country: Country, cost: u8) {
        self.spent += cost;
        self.used.insert(country);
        self.uses = Actions::of(&[action]);
        // A realignment can backfire, so nobody is made to roll on.
        self.optional = action == Action::Realign;
    }

    /// Those of `countries` where `cost` more ops can be paid.
    #[inline]
    fn affordable(
        &self,
        rules: &Rules,
        state: &State,
        countries: CountrySet,
        cost: i32,
    ) -> CountrySet {
        if self.spent() + cost <= self.value() {
            return countries;
        }
        let with_bonus = countries & state.bonus_area(rules, self.side, self.card);
        with_bonus.filter(|country| self.left_for(rules, state, CountrySet::only(country)) >= cost)
    }
}
