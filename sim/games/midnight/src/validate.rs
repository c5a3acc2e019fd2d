//! The invariants that a state must satisfy at every decision.

use brink_kernel::Member;
use brink_superpowers::Side;

use crate::pack::{Country, Piece};
use crate::{Board, Decision, Rules, State};

impl State {
    pub(crate) fn validate(&self, rules: &Rules) -> Result<(), String> {
        let (board, area) = (&self.board, rules.scenario.area);
        let require = |holds: bool, rule: &str| {
            if holds { Ok(()) } else { Err(format!("it is false that {rule}")) }
        };
        let cards: u16 = board.deck.iter().map(|&copies| u16::from(copies)).sum();
        require(cards == board.cards_left, "the deck is counted")?;
        require(board.is_indexed(rules), "the sets and pools follow from the countries")?;
        let is_sound = area.iter().all(|country| board.is_sound(rules, country));
        require(is_sound, "each country is within the rules")?;
        require(board.french_armies() <= 1, "there is one French army")?;
        let is_supplied = Side::BOTH.iter().all(|&side| board.is_supplied(rules, side));
        require(is_supplied, "each side is within its counters")?;
        let has_coup = || area.iter().any(|country| board.place(country).has_coup(rules, country));
        require(self.decision != Decision::Draw || !has_coup(), "no coup waits for the next card")?;
        require(self.is_scored(rules), "the markers follow from the progress made")
    }

    /// Whether the lead in markers matches the progress made. Evening up markers does not change the lead.
    fn is_scored(&self, rules: &Rules) -> bool {
        let (start, board) = (&rules.scenario.start, &self.board);
        let total = |side| i32::from(start.progress[side]) + self.counts.progress[side];
        let gained = |side: Side| total(side).div_euclid(rules.progress[side]);
        Side::BOTH.iter().all(|&side| {
            total(side).rem_euclid(rules.progress[side]) == i32::from(board.progress[side])
        }) && board.lead(Side::Us) == start.lead(Side::Us) + gained(Side::Us) - gained(Side::Ussr)
    }
}

impl Board {
    pub(crate) fn french_armies(&self) -> usize {
        self.at_war.filter(|country| self.place(country).has_french_army).len()
    }

    fn is_indexed(&self, rules: &Rules) -> bool {
        let (all, mut again) = (rules.map.ids.all::<Country>().collect::<Vec<_>>(), *self);
        all.iter().for_each(|&country| again.put(rules, country, *self.place(country)));
        let out =
            |piece, side| all.iter().map(|&at| self.place(at).count(piece, side)).sum::<i32>();
        again == *self
            && Side::BOTH.iter().all(|&side| {
                out(Piece::Spy, side) == i32::from(self.spies_out[side])
                    && out(Piece::Army, side) == i32::from(self.armies_out[side])
            })
    }

    fn is_sound(&self, rules: &Rules, country: Country) -> bool {
        let (place, info) = (self.place(country), rules.map.country(country));
        let showing =
            info.factories.iter().enumerate().filter(|(at, _)| place.covered >> at & 1 == 0);
        let is_untouched =
            place.influence == 0 && place.civil_war == 0 && place.government == info.government;
        i32::from(place.influence).abs() <= rules.influence.most
            && i32::from(place.civil_war) <= rules.civil_war.markers
            && place.worth == showing.map(|of| of.1).sum::<u8>()
            && (is_untouched || !rules.map.homelands.contains(country))
            && Side::BOTH.iter().all(|&side| place.ready[side] <= place.spies[side])
    }

    fn is_supplied(&self, rules: &Rules, side: Side) -> bool {
        let is_begun_rightly = |tech| {
            let (info, cubes) = (rules.chart.tech(tech), self.cubes[side][tech.index()]);
            cubes <= if self.techs[side].contains(tech) { info.money } else { info.cost }
        };
        self.spies_out[side] <= rules.spies_of(side)
            && self.armies_out[side] <= rules.mats.armies[side]
            && self.weapons[side].iter().all(|&units| units >= 0)
            && rules.chart.ids.all().all(is_begun_rightly)
    }
}
