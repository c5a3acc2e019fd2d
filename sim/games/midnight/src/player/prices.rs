//! What a change in one country gains, and what a research cube does. Each is worked out when it is first needed, and
//! kept until that country, the chart or the clock changes.

use brink_agents::network::Feature;
use brink_kernel::Member;
use brink_superpowers::{BySide, Side};

use super::Planner;
use super::features::{COUNTRIES, INTELLIGENCE, NAVAL, SCORE, TRACKS};
use crate::pack::{Country, MAX_COUNTRIES, MAX_TECHS, Piece, Tech, TechRow, TechSet};
use crate::place::are_same;
use crate::{Answer, Board, Decision, Field, Government, Origin, Place, Question};

/// For each face from 1 to 6: how many of the 36 throws of two dice have it as the higher die.
pub(super) const HIGHER: [i32; 6] = [1, 3, 5, 7, 9, 11];

const UNKNOWN: i32 = i32::MIN;

/// A change in one country whose gain is kept.
#[derive(Clone, Copy)]
pub(super) enum Change {
    /// From -2 to 2 unrest.
    Unrest(i32),
    /// A successful influence roll.
    Sway(Side),
    Investment(Side),
    /// An investment, with the better of the free actions that may follow it.
    UsedInvestment(Side),
    /// An investment, and then a successful influence roll.
    InvestedSway(Side),
    Spy(Side),
    Invasion(Side),
    Occupation(bool),
}

const CHANGES: usize = 19;

impl Change {
    fn slot(self) -> usize {
        match self {
            Change::Unrest(count) => (count + 2) as usize,
            Change::Sway(side) => 5 + side as usize,
            Change::Investment(side) => 7 + side as usize,
            Change::UsedInvestment(side) => 9 + side as usize,
            Change::InvestedSway(side) => 11 + side as usize,
            Change::Spy(side) => 13 + side as usize,
            Change::Invasion(side) => 15 + side as usize,
            Change::Occupation(is_placed) => 17 + usize::from(is_placed),
        }
    }
}

#[derive(Clone, Copy)]
struct CountryPrices {
    /// The state of the country that these are for, less its ready spies, and its worth.
    of: [u64; 3],
    worth: i32,
    gains: [i32; CHANGES],
}

/// All that a side's research depends on.
type ChartKey = (BySide<TechSet>, i32, Option<TechRow>);

#[derive(Clone)]
pub(super) struct Prices {
    clock: Feature,
    /// The gain from a point of each side's progress, and from a box toward the US on two tracks.
    progress: BySide<i32>,
    intelligence: i32,
    naval: i32,
    countries: [CountryPrices; MAX_COUNTRIES],
    cubes: BySide<Option<(ChartKey, [i32; MAX_TECHS])>>,
}

impl Default for Prices {
    fn default() -> Prices {
        let (progress, cubes) = Default::default();
        // No country is ever in this state.
        let countries = [CountryPrices { of: [u64::MAX; 3], worth: 0, gains: [UNKNOWN; _] }; _];
        Prices { clock: 0, progress, intelligence: 0, naval: 0, countries, cubes }
    }
}

impl Planner<'_> {
    pub(super) fn renew_prices(&mut self) {
        let (Planner { rules, evaluator, .. }, board) = (&*self, &self.evaluator.state().board);
        let (inputs, clock) =
            (evaluator.features(), evaluator.features().clock(rules, board, COUNTRIES));
        if clock == self.prices.clock {
            return;
        }
        let score = |more: i32| evaluator.worth(SCORE, &inputs.score(rules, board, more));
        let step = |track: usize| {
            let worth = |lead: i32| evaluator.worth(TRACKS, &[inputs.tracks.at(track, lead)]);
            (worth(1) - worth(-1)) / 2
        };
        let marker = (score(1) - score(-1)) / 2;
        let progress = BySide::from_fn(|side| side.sign() * marker / rules.progress[side]);
        *self.prices = Prices {
            clock,
            progress,
            intelligence: step(INTELLIGENCE),
            naval: step(NAVAL),
            ..Prices::default()
        };
    }

    /// What `country` is worth when it is as `place` has it, with the progress that it gives and any coup that is due.
    pub(super) fn worth(&self, country: Country, place: &Place) -> i32 {
        if !place.has_coup(self.rules, country) {
            return self.worth_at_rest(country, place);
        }
        let (coup, mut sum, mut worth) = (&self.rules.coup, 0, 0);
        let (ways, results) = match place.influence {
            0 => ([6; 6], [coup.us_drift + 1, coup.ussr_drift, 1]),
            _ => (HIGHER, [coup.strongman, coup.success, coup.triumph]),
        };
        for (face, ways) in (1..).zip(ways) {
            if face == 1 || results.contains(&face) {
                worth = self.worth_at_rest(country, &place.after_coup(self.rules, country, face));
            }
            sum += ways * worth;
        }
        sum / 36
    }

    pub(super) fn worth_at_rest(&self, country: Country, place: &Place) -> i32 {
        let (info, features) =
            (self.rules.map.country(country), &self.evaluator.features().countries);
        let mut sum = self.evaluator.sum(COUNTRIES);
        features.list(
            self.rules,
            country,
            place,
            #[inline(always)]
            |_, feature| sum.add(feature),
        );
        let worth = sum.worth();
        let Some(side) = place.holder() else { return worth };
        let objective =
            i32::from(info.objective == Some(side.foe())) * side.sign() * self.prices.intelligence;
        let waterway = i32::from(info.is_waterway && side == Side::Ussr) * self.prices.naval;
        worth + place.progress(side) * self.prices.progress[side] + objective - waterway
    }

    /// The gain if `country` became as `after` has it.
    pub(super) fn gain_if(&mut self, board: &Board, country: Country, after: &Place) -> i32 {
        if after == board.place(country) {
            0
        } else {
            self.worth(country, after) - self.entry(board, country).worth
        }
    }

    /// The gain from adding `count` pieces to `country`, or from removing them if it is negative.
    pub(super) fn adjusting(
        &mut self,
        board: &Board,
        country: Country,
        piece: Piece,
        side: Side,
        count: i32,
    ) -> i32 {
        match (piece, count) {
            (Piece::Unrest, -2..=2) => self.gain(board, country, Change::Unrest(count)),
            (Piece::Investment, 1) => self.gain(board, country, Change::UsedInvestment(side)),
            _ => self.gain_if(
                board,
                country,
                &board.adjusted(self.rules, country, piece, side, count),
            ),
        }
    }

    #[inline(always)]
    fn entry(&mut self, board: &Board, country: Country) -> &mut CountryPrices {
        let place = board.place(country);
        if !are_same(self.prices.countries[country.index()].of, place.words_less_ready_spies()) {
            self.renew_entry(country, place);
        }
        &mut self.prices.countries[country.index()]
    }

    #[inline(never)]
    fn renew_entry(&mut self, country: Country, place: &Place) {
        let (of, worth) = (place.words_less_ready_spies(), self.worth(country, place));
        self.prices.countries[country.index()] = CountryPrices { of, worth, gains: [UNKNOWN; _] };
    }

    #[inline]
    pub(super) fn gain(&mut self, board: &Board, country: Country, change: Change) -> i32 {
        let entry = self.entry(board, country);
        let (known, worth) = (entry.gains[change.slot()], entry.worth);
        if known != UNKNOWN {
            return known;
        }
        let gain = self.worth_after(board, country, change) - worth;
        self.prices.countries[country.index()].gains[change.slot()] = gain;
        gain
    }

    fn worth_after(&self, board: &Board, country: Country, change: Change) -> i32 {
        let (rules, mut place) = (self.rules, *board.place(country));
        let with = |piece, side, count| board.adjusted(rules, country, piece, side, count);
        match change {
            Change::Unrest(count) => place = with(Piece::Unrest, Side::Us, count),
            Change::Sway(side) => return self.swayed(country, place, side),
            Change::Investment(side) => place = with(Piece::Investment, side, 1),
            Change::UsedInvestment(side) => {
                return self.followed_up(board, country, with(Piece::Investment, side, 1), side);
            }
            Change::InvestedSway(side) => {
                return self.swayed(country, with(Piece::Investment, side, 1), side);
            }
            Change::Spy(side) => place.spies[side] += 1,
            Change::Invasion(side) => place = place.after_invasion(rules, country, side, true),
            Change::Occupation(is_placed) => place.is_occupied = is_placed,
        }
        self.worth(country, &place)
    }

    /// The better of two worths, for `side`.
    fn better(&self, side: Side, one: i32, other: i32) -> i32 {
        if self.sign(side) > 0 { one.max(other) } else { one.min(other) }
    }

    fn swayed(&self, country: Country, place: Place, side: Side) -> i32 {
        let worth =
            |converts| self.worth(country, &place.after_influence(self.rules, side, converts));
        if place.can_convert(self.rules, side) {
            self.better(side, worth(false), worth(true))
        } else {
            worth(false)
        }
    }

    /// What a country is worth where `side` has just invested, and may spend that on unrest or on a trade roll.
    pub(super) fn followed_up(
        &self,
        board: &Board,
        country: Country,
        place: Place,
        side: Side,
    ) -> i32 {
        let (plain, funds) = (self.worth(country, &place), place.count(Piece::Investment, side));
        let mut best = plain;
        if funds > 0 && place.unrest > 0 {
            let spent = if place.government == Government::Democratic {
                funds.min(place.unrest.into())
            } else {
                1
            };
            let calmed = Place {
                investment: place.investment - (spent * side.sign()) as i8,
                unrest: place.unrest - spent as u8,
                ..place
            };
            best = self.better(side, best, self.worth(country, &calmed));
        }
        if funds > 0 && place.covered != 0 {
            let modifier = board.trade_modifier(self.rules, side, country)
                - board.place(country).count(Piece::Investment, side)
                + funds;
            let failing = (self.rules.investment.trade_target - modifier - 1).clamp(0, 6).pow(2);
            let mut rebuilt = Place { investment: 0, ..place };
            rebuilt.rebuild(self.rules.map.country(country));
            best = self.better(
                side,
                best,
                (failing * plain + (36 - failing) * self.worth(country, &rebuilt)) / 36,
            );
        }
        best
    }

    /// The gain from a cube of `side` on `tech`, as the chart stood when the decision began.
    pub(super) fn cube(&mut self, side: Side, tech: Tech) -> i32 {
        let (state, board) = (self.evaluator.state(), &self.evaluator.state().board);
        let key = (
            board.techs,
            board.cubes[side].iter().map(|&cubes| i32::from(cubes)).sum(),
            board.plan,
        );
        if self.prices.cubes[side].as_ref().is_none_or(|known| known.0 != key) {
            self.prices.cubes[side] = Some((key, [UNKNOWN; _]));
        }
        let known = self.prices.cubes[side].as_ref().map_or(0, |known| known.1[tech.index()]);
        if known != UNKNOWN {
            return known;
        }
        let is_open = board.researchable(self.rules, side, Field::Any, Origin::Own).contains(tech);
        let asked = Decision::Ask(side, Question::Research(Field::Any, Origin::Own, 1));
        let gain = if is_open {
            self.after(state, asked, Answer::Tech(tech)) - self.present_value()
        } else {
            0
        };
        self.prices.cubes[side].iter_mut().for_each(|known| known.1[tech.index()] = gain);
        gain
    }

    /// The gain from the cube that is best for `side`, if it can place one.
    pub(super) fn best_cube(&mut self, side: Side, origin: Origin) -> i32 {
        let open = self.evaluator.state().board.researchable(self.rules, side, Field::Any, origin);
        let sign = self.sign(side);
        sign * open.iter().map(|tech| sign * self.cube(side, tech)).max().unwrap_or(0)
    }
}
