//! An event's change of influence in countries that a side picks one at a time.

use crate::map::{Country, CountrySet};
use crate::rules::Rules;
use crate::side::Side;
use crate::small_counts::SmallCounts;
use crate::state::State;
use crate::vocabulary::{Address, Change, Filter, Influence, Step};

/// The progress of an effect whose countries are picked one at a time. The free set-up and the handicap are placed this
/// way too, and `move_cards` uses it to count its cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picks {
    times: SmallCounts<Country>,
    pub(crate) step: Address,
    pub(crate) actor: Side,
    left: u8,
    per_country: u8,
    pub(crate) made: u8,
}

impl Picks {
    pub(crate) const NONE: Picks = Picks {
        times: SmallCounts::ZERO,
        step: Address(0),
        actor: Side::Us,
        left: 0,
        per_country: 0,
        made: 0,
    };

    #[inline]
    pub(crate) fn new(rules: &Rules, step: Address, actor: Side, left: u8) -> Picks {
        let picks = Picks { step, actor, left, ..Picks::NONE };
        Picks { per_country: picks.effect(rules).per_country, ..picks }
    }

    /// The picks of the `move_cards` at `step`.
    pub(crate) fn of_cards(step: Address, actor: Side, left: u8) -> Picks {
        Picks { step, actor, left, ..Picks::NONE }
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

    /// How many more picks may go to `country`.
    #[inline(always)]
    pub fn left_for(&self, country: Country) -> i32 {
        let had = if self.made == 0 { 0 } else { self.times.get(country) };
        i32::from(self.per_country.saturating_sub(had).min(self.left))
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
    pub fn next_step_uses_picks(&self, rules: &Rules) -> bool {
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
            - self.times.at_least(self.per_country);
        if effect.change.needs_influence() {
            open & state.board.presence(effect.whose.side(self.actor))
        } else {
            open
        }
    }

    #[inline]
    pub(crate) fn record(&mut self, country: Country) {
        self.times.add_one(country);
        self.record_card();
    }

    #[inline]
    pub(crate) fn record_card(&mut self) {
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
