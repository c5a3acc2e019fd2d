//! The ops that a side is spending, and where they may be spent.

use crate::card::Card;
use crate::map::{Country, CountrySet};
use crate::rules::Rules;
use crate::side::Side;
use crate::state::State;
use crate::vocabulary::{Action, Actions, EffectKind, Grant};

/// Ops that one side is spending, from a card or granted by an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ops {
    /// Where influence may be placed, going by the influence held when the action round began. A country drops out
    /// once these ops realign it.
    reach: CountrySet,
    /// Where coups and realignments may be made. A country drops out once these ops place influence in it.
    area: CountrySet,
    /// The countries on which some of these ops have been spent.
    used: CountrySet,
    pub(crate) side: Side,
    source: OpsSource,
    printed: u8,
    value: u8,
    spent: u8,
    uses: Actions,
    pub(crate) optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum OpsSource {
    Card(Card),
    Event { free: bool },
}

impl Ops {
    pub(crate) const NONE: Ops = Ops {
        reach: CountrySet::EMPTY,
        area: CountrySet::EMPTY,
        used: CountrySet::EMPTY,
        side: Side::Us,
        source: OpsSource::Event { free: false },
        printed: 0,
        value: 0,
        spent: 0,
        uses: Actions::OPS,
        optional: false,
    };

    /// The ops that `side` would have from playing `card` in `state`.
    #[inline(always)]
    pub fn of_card(rules: &Rules, state: &State, side: Side, card: Card) -> Ops {
        Ops {
            source: OpsSource::Card(card),
            ..Ops::plain(rules, state, side, rules.card(card).ops)
        }
    }

    /// The ops that `side` would have in `state` from any card that prints `printed`.
    #[inline(always)]
    pub fn plain(rules: &Rules, state: &State, side: Side, printed: i32) -> Ops {
        let presence_at_round_start = state.presence_at_round_start[side];
        let own = if rules.switches.reach_includes_own_countries {
            presence_at_round_start
        } else {
            CountrySet::EMPTY
        };
        let civil_war = if rules.map.civil_war.is_some() && side == Side::Ussr {
            state.open_civil_war(rules)
        } else {
            CountrySet::EMPTY
        };
        Ops {
            reach: ((own
                | rules.map.beside(presence_at_round_start)
                | state.board.beside_superpower(side))
                & rules.map.world)
                | civil_war,
            area: rules.map.world,
            side,
            printed: printed as u8,
            value: state.ops_value(rules, side, printed) as u8,
            ..Ops::NONE
        }
    }

    pub(crate) fn granted(rules: &Rules, state: &State, side: Side, grant: &Grant) -> Ops {
        let (plain, named) = (
            Ops::plain(rules, state, side, grant.amount),
            grant.countries.select(rules, state, side),
        );
        // Ops that may go anywhere may go to the civil war too.
        let reach = if named == rules.map.world { plain.reach } else { plain.reach & named };
        let source = OpsSource::Event { free: grant.free };
        Ops { reach, area: named, uses: grant.uses, source, optional: true, ..plain }
    }

    /// The side spending them.
    #[inline]
    pub fn side(&self) -> Side {
        self.side
    }

    /// The card that they come from, unless an event granted them.
    #[inline]
    pub fn card(&self) -> Option<Card> {
        match self.source {
            OpsSource::Card(card) => Some(card),
            OpsSource::Event { .. } => None,
        }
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
        self.source == OpsSource::Event { free: true }
    }

    /// Whether the remaining ops may go unspent.
    #[inline]
    pub fn is_optional(&self) -> bool {
        self.optional
    }

    /// How many ops are left, with any regional bonus, if the next ones are spent in `countries`.
    #[inline]
    pub fn left_for(&self, rules: &Rules, state: &State, countries: CountrySet) -> i32 {
        self.value() + state.bonus_ops(rules, self.side, self.card(), self.used | countries)
            - self.spent()
    }

    /// The [`targets`](Self::targets) for placement, for a coup and for a realignment.
    pub fn all_targets(&self, rules: &Rules, state: &State) -> [CountrySet; 3] {
        [
            self.targets(rules, state, Action::Place),
            self.targets(rules, state, Action::Coup),
            self.targets(rules, state, Action::Realign),
        ]
    }

    /// The countries where the next op may go on `action`.
    #[inline(always)]
    pub fn targets(&self, rules: &Rules, state: &State, action: Action) -> CountrySet {
        if !self.uses.contains(action) {
            return CountrySet::EMPTY;
        }
        let (board, foe, switches) = (&state.board, self.side.foe(), &rules.switches);
        let banned = state.banned(rules, self.side, action);
        let open = if action == Action::Place {
            let (mut reach, dear) = (self.reach, board.control(foe));
            if let Some(space) = rules.map.civil_war {
                reach -= closed_space(rules, state, space, banned);
            }
            self.affordable(rules, state, reach - dear, 1)
                | self.affordable(rules, state, reach & dear, 2)
        } else {
            let realigning = action == Action::Realign;
            let anywhere = realigning && !switches.realignment_needs_foe_influence;
            let targets =
                if anywhere { rules.map.world } else { board.presence(foe) & rules.map.world };
            let unlimited = self.is_free()
                || realigning && switches.realignment_ignores_defcon
                || !state.in_force_on(rules, self.side, EffectKind::IgnoresDefcon).is_empty();
            let closed = if unlimited {
                CountrySet::EMPTY
            } else {
                rules.map.closed[usize::from(state.tracks.defcon)]
            };
            self.affordable(rules, state, (targets & self.area) - closed, 1)
        };
        open - banned
    }

    /// Whether any op can still be spent.
    #[inline]
    pub(crate) fn can_be_spent(&self, rules: &Rules, state: &State) -> bool {
        if self.spent >= self.value && state.bonus_area(rules, self.side, self.card()).is_empty() {
            return false;
        }
        let mut actions = [Action::Place, Action::Realign, Action::Coup].into_iter();
        actions.any(|action| !self.targets(rules, state, action).is_empty())
    }

    /// Spends `cost` ops on `action` in `country`. The first action decides how the rest may be spent.
    #[inline]
    pub(crate) fn spend(&mut self, rules: &Rules, action: Action, country: Country, cost: u8) {
        self.spent += cost;
        self.used.insert(country);
        if action == Action::Realign {
            self.reach.remove(country);
        } else {
            self.area.remove(country);
        }
        let mixed = rules.switches.mix_placement_and_realignment;
        const MIXED: Actions = Actions::of(&[Action::Place, Action::Realign]);
        self.uses = self.uses.and(if mixed { MIXED } else { Actions::only(action) });
        // A realignment can backfire, so a side may stop after any roll.
        self.optional = action == Action::Realign;
    }

    /// Those of `countries` where `cost` more ops can be paid.
    #[inline(always)]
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
        let with_bonus = countries & state.bonus_area(rules, self.side, self.card());
        if with_bonus.is_empty() {
            return with_bonus;
        }
        self.affordable_by_bonus(rules, state, with_bonus, cost)
    }

    #[cold]
    fn affordable_by_bonus(
        &self,
        rules: &Rules,
        state: &State,
        countries: CountrySet,
        cost: i32,
    ) -> CountrySet {
        countries.filter(|country| self.left_for(rules, state, CountrySet::only(country)) >= cost)
    }
}

/// The Chinese Civil War's space if it is closed to placement: the war is won, or all of Asia is `banned`.
#[cold]
fn closed_space(rules: &Rules, state: &State, space: Country, banned: CountrySet) -> CountrySet {
    let asia = rules.map.regions[rules.map.country(space).region].countries;
    if asia.is_within(banned) {
        CountrySet::only(space)
    } else {
        CountrySet::only(space) & state.board.control(Side::Ussr)
    }
}
