//! An event's change of influence in countries that a side picks one at a time.

use crate::counts::Counts;
use crate::map::{Country, CountrySet};
use crate::rules::Rules;
use crate::side::Side;
use crate::state::State;
use crate::vocabulary::{Address, Change, Filter, Influence, Step};

/// Picks under way. The free set-up and the handicap are placed this way too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picks {
    times: Counts<Country>,
    pub(crate) step: Address,
    pub(crate) actor: Side,
    left: u8,
    pub(crate) made: u8,
}

impl Picks {
    pub(crate) const NONE: Picks = Picks::new(Address(0), Side::Us, 0);

    pub(crate) const fn new(step: Address, actor: Side, left: u8) -> Picks {
        Picks { times: Counts::ZERO, step, actor, left, made: 0 }
    }

    /// What each pick does, and to whose influence.
    #[inline]
    pub fn change(&self, rules: &Rules) -> (Change, Side) {
        let effect = self.effect(rules);
        (effect.change, effect.whose.side(self.actor))
    }

    /// How many picks are left.
    #[inline]
    pub fn left(&self) -> i32 {
        i32::from(self.left)
    }

    /// How many have been made.
    #[inline]
    pub fn made(&self) -> i32 {
        i32::from(self.made)
    }

    /// How many more of them may go to `country`.
    #[inline]
    pub fn left_for(&self, rules: &Rules, country: Country) -> i32 {
        i32::from(
            self.effect(rules).per_country.saturating_sub(self.times.get(country)).min(self.left),
        )
    }

    /// Whether the event goes on to place as much as is picked here, as De-Stalinization does.
    pub fn relocates(&self, rules: &Rules) -> bool {
        use crate::vocabulary::Quantity::PicksMade;
        matches!(
            rules.step(self.step.next()),
            Step::Influence(Influence { picks: Some(PicksMade), .. })
        )
    }

    /// Whether the event goes on to do more to the countries picked here.
    pub fn leads_on(&self, rules: &Rules) -> bool {
        matches!(rules.step(self.step.next()), Step::Influence(next) if next.countries.filters.contains(&Filter::JustPicked))
    }

    pub(crate) fn picked(&self) -> CountrySet {
        self.times.any()
    }

    /// The countries that may be picked next. Conditions are tested afresh for each pick.
    #[inline]
    pub(crate) fn targets(&self, rules: &Rules, state: &State) -> CountrySet {
        if self.left == 0 {
            return CountrySet::EMPTY;
        }
        let effect = self.effect(rules);
        let open = effect.countries.select(rules, state, self.actor)
            - self.times.at_least(effect.per_country);
        if effect.change.needs_influence() {
            open & state.board.presence(effect.whose.side(self.actor))
        } else {
            open
        }
    }

    #[inline]
    pub(crate) fn record(&mut self, country: Country) {
        self.times.add_one(country);
        self.left -= 1;
        self.made += 1;
    }

    #[inline]
    pub(crate) fn effect<'a>(&self, rules: &'a Rules) -> &'a Influence {
        match rules.step(self.step) {
            Step::Influence(effect) => effect,
            _ => unreachable!("picks start at a change of influence"),
        }
    }
}
