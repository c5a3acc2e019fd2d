//! Queries about the set-up and the handicap before they are placed: how much influence, and where it may go.

use crate::board::Board;
use crate::map::{Country, CountrySet};
use crate::picks::Picks;
use crate::rules::Rules;
use crate::side::Side;
use crate::state::State;
use crate::vocabulary::{Filter, Quantity, Trigger};

impl Rules {
    /// How much influence `side` places in its free set-up, and where it may go.
    pub fn free_setup(&self, side: Side) -> (i32, CountrySet) {
        let effect = Picks::new(self, self.setup_scripts[side], side, 0).effect(self);
        match effect.picks {
            Some(Quantity::Fixed(amount)) => (amount, effect.countries.area),
            _ => unreachable!("a free set-up has a fixed size"),
        }
    }

    /// The countries where `side` could place a point of its handicap, if the set-up ended with `board`.
    pub fn handicap_targets(&self, side: Side, board: &Board) -> CountrySet {
        let state = State { board: *board, ..self.start };
        Picks::new(self, self.handicap_script, side, 1).targets(self, &state)
    }

    /// The largest handicap that `side` could place, after any set-up. `None` if there is no cap, or if events may
    /// change the board first.
    pub fn room_for_handicap(&self, side: Side) -> Option<i32> {
        let (start, board) = (&self.start, &self.start.board);
        let mut triggers = start.lasting(self).filter_map(|(lasting, ..)| lasting.trigger);
        if self.handicap_in_vp {
            // The handicap alone must not win the game.
            return Some(self.victory_vp - 1 - side.sign() * start.vp());
        }
        let changes_board = |rule| !self.card(rule).area.is_empty();
        if self.deck.house_rules().iter().any(changes_board)
            || !start.crises_left(self).is_empty()
            || triggers.any(|on| matches!(on, Trigger::FirstDeal | Trigger::SetUp))
        {
            return None;
        }
        let allowed = &Picks::new(self, self.handicap_script, side, 0).effect(self).countries;
        let (cap, counts_foe) = allowed.filters.iter().find_map(|filter| match *filter {
            Filter::BelowCap { cap, counts_foe } => Some((cap, counts_foe)),
            _ => None,
        })?;
        let room = |country: Country| {
            let held =
                if counts_foe { board.lead(side, country) } else { board.influence(side, country) };
            board.stability(country) + cap - held
        };
        let ((size, area), (foe_size, foe_area)) =
            (self.free_setup(side), self.free_setup(side.foe()));
        let present = board.presence(side) & allowed.area;
        // The handicap goes only where the side has influence. So the best set-up for it puts one point in each of the
        // new countries that have the most room under the cap.
        let new = ((area & allowed.area) - present).iter();
        let mut opened: Vec<_> = new.map(|country| room(country) - 1).collect();
        opened.sort_unstable_by(|a, b| b.cmp(a));
        opened.truncate(size as usize);
        // Each point that the foe sets up in the same country makes room for one more.
        let shared = if counts_foe && foe_area.meets(present | area) { foe_size } else { 0 };
        Some(present.iter().map(room).chain(opened).map(|room| room.max(0)).sum::<i32>() + shared)
    }
}

impl Picks {
    /// Whether these are a side's free set-up.
    pub fn is_setup(&self, rules: &Rules) -> bool {
        self.step == rules.setup_scripts[self.actor]
    }

    /// Whether these are a side's handicap.
    pub fn is_handicap(&self, rules: &Rules) -> bool {
        self.step == rules.handicap_script
    }
}
