//! Dice: what they are thrown for, what is added to them, and how they are read.

use brink_kernel::Member;
use brink_superpowers::Side;

use crate::pack::{
    Ability, Condition, Context, Country, CountrySet, Effect, Grade, MAX_ARMIES, Mission, Piece,
    Tech,
};
use crate::{AggressionRight, Attack, Board, Government, Place, Rules, Terms};

/// The largest throw is a government's: two dice, one for each army, and one for the French army.
pub(crate) const MAX_DICE: usize = 3 + MAX_ARMIES as usize;

/// What a throw is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Roll {
    /// For the `roll` effect at this index.
    Event(Context, u16),
    Influence(Country),
    Trade(Country),
    Mission(Mission, Country),
    Coup(Country),
    Government(Country),
    /// The rebels' roll in a civil war. Holds the hits that the government has just scored.
    Rebels(Country, u8),
    ArmyResearch,
    Mad(Attack),
    Aggression(Attack),
    Navy,
    Setback(Tech),
    Interceptor,
    TechTheft,
    /// Whether a US loan is wasted. Holds the lowest face that wastes it.
    Waste(u8),
    /// Whether deeper debt brings the US unrest. Holds the lowest face that does.
    DebtUnrest(u8),
    /// For a new Soviet leader, with a card's modifier.
    Leader(i8),
    #[default]
    Plan,
    TradeItem,
    President,
    OilSale(u8),
}

/// The dice on the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Throw {
    pub(crate) side: Side,
    pub(crate) roll: Roll,
    pub(crate) modifier: i32,
    pub(crate) count: u8,
    pub(crate) faces: [u8; MAX_DICE],
    /// A bit mask of the dice that have been re-rolled. Each die can be re-rolled only once.
    pub(crate) rerolled: u8,
}

/// How an aggression turns out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Failure,
    Political,
    Success,
    Blitzkrieg,
}

impl Throw {
    pub(crate) fn dice(&self) -> &[u8] {
        &self.faces[..self.count.into()]
    }

    pub(crate) fn totals(&self) -> impl Iterator<Item = i32> {
        self.dice().iter().map(|&face| i32::from(face) + self.modifier)
    }

    pub(crate) fn high(&self) -> i32 {
        self.totals().max().unwrap_or(0)
    }

    pub(crate) fn low(&self) -> i32 {
        self.totals().min().unwrap_or(0)
    }

    pub(crate) fn hits(&self, target: i32) -> i32 {
        self.totals().filter(|&total| total >= target).count() as i32
    }

    /// The number of a mission's successes. Removing a trade item needs both dice to hit for one success.
    pub(crate) fn successes(&self, rules: &Rules, mission: Mission) -> i32 {
        let hits = self.hits(rules.target_of(mission));
        if mission == Mission::Confiscate { hits / 2 } else { hits }
    }
}

impl Rules {
    /// Whether an influence roll succeeds.
    pub(crate) fn influence_succeeds(&self, face: i32, modifier: i32) -> bool {
        face > self.influence.fails && face + modifier >= self.influence.target
    }

    pub(crate) fn target_of(&self, mission: Mission) -> i32 {
        match mission {
            Mission::Suppress => self.spies.suppress,
            Mission::Steal => self.spies.steal,
            Mission::Secure => self.spies.secure,
            Mission::Confiscate => self.spies.confiscate,
            Mission::Unrest | Mission::Reform => self.spies.unrest,
            Mission::Counter => self.spies.counter,
        }
    }

    pub(crate) fn outcome_of(&self, high: i32) -> Outcome {
        match high {
            _ if high >= self.aggression.blitzkrieg => Outcome::Blitzkrieg,
            _ if high >= self.aggression.success => Outcome::Success,
            _ if high >= self.aggression.political => Outcome::Political,
            _ => Outcome::Failure,
        }
    }

    /// Who wins a round of a civil war, if either: `true` for the government.
    pub(crate) fn war_result(markers: u8, has_army: bool, hits: [i32; 2]) -> Option<bool> {
        let [government, rebels] = hits;
        let holds = government >= markers.into();
        (holds || rebels > 0 && !has_army).then_some(holds)
    }

    /// The number of civil war markers after a round that neither side won, in which the government scored `hits`.
    pub(crate) fn markers_after(&self, markers: u8, hits: i32) -> u8 {
        (i32::from(markers) + if hits == 0 { 1 } else { -hits }).min(self.civil_war.markers) as u8
    }
}

impl Board {
    /// What is added to each die of `side`.
    pub(crate) fn modifier(&self, rules: &Rules, side: Side, roll: Roll) -> i32 {
        let sum = |modifiers: &[(Condition, i32)], context| {
            modifiers.iter().filter(|of| of.0.holds((rules, self, context))).map(|of| of.1).sum()
        };
        match roll {
            Roll::Event(context, at) if let Effect::Roll(table) = rules.scripts.at(at) => {
                sum(&table.modifiers, context)
            }
            Roll::Influence(country) => self.influence_modifier(rules, side, country),
            Roll::Trade(country) => self.trade_modifier(rules, side, country),
            Roll::Mission(mission, country) => self.mission_modifier(side, mission, country),
            Roll::Government(at) | Roll::Rebels(at, _) => self.place(at).war_modifier(rules, side),
            Roll::Aggression(attack) => attack.modifier.into(),
            Roll::Leader(bonus) => {
                let reforms =
                    rules.mats.reforms[..self.reforms.into()].iter().map(|of| of.leadership).max();
                i32::from(bonus) + rules.mats.leader(self.leader).next_roll + reforms.unwrap_or(0)
            }
            Roll::TradeItem if self.leader == rules.mats.stalin => rules.trade.under_stalin,
            Roll::President => sum(&rules.mats.president.modifiers, Context::of(Side::Us)),
            _ => 0,
        }
    }

    pub(crate) fn influence_modifier(&self, rules: &Rules, side: Side, country: Country) -> i32 {
        let place = self.place(country);
        let is_friendly = place.government == Government::of(side)
            || rules.map.country(country).links.meets(self.fully_aligned[side]);
        place.count(Piece::Investment, side) + i32::from(is_friendly)
    }

    pub(crate) fn trade_modifier(&self, rules: &Rules, side: Side, country: Country) -> i32 {
        let place = self.place(country);
        let leftmost = place.covered.trailing_zeros() as usize;
        let printed = rules.scenario.trade_markers[country.index()].get(leftmost);
        let printed = printed.filter(|_| place.traded >> leftmost & 1 == 1);
        place.count(Piece::Investment, side) - printed.map_or(0, |&printed| printed.into())
    }

    pub(crate) fn mission_modifier(&self, side: Side, mission: Mission, country: Country) -> i32 {
        let place = self.place(country);
        match mission {
            Mission::Steal => (place.all_unrest() > 0).into(),
            Mission::Unrest => (place.all_unrest() > 0 && self.small.contains(country)).into(),
            Mission::Counter => {
                i32::from(place.government != Government::Democratic)
                    + i32::from(place.spies[side.foe()] > 1)
            }
            _ => 0,
        }
    }

    /// Where an aggression can start from.
    pub(crate) fn bases(&self, rules: &Rules, side: Side, terms: Terms) -> CountrySet {
        match terms {
            Terms::Blitzkrieg(from) => CountrySet::only(from),
            _ => self.held[side] & rules.scenario.area,
        }
    }

    /// Works out an aggression's modifier and grade. It is minor wherever a minor one is allowed, except that a
    /// Blitzkrieg's follow-up keeps the grade of the first attack.
    pub(crate) fn attack(
        &self,
        rules: &Rules,
        by: Side,
        right: AggressionRight,
        at: Country,
    ) -> Attack {
        let (info, place) = (rules.map.country(at), self.place(at));
        let navy = self.naval_box(rules, by);
        let deters = |&next: &Country| {
            let is_strong = i32::from(self.place(next).worth) >= rules.aggression.deterrent_worth
                && self.place(next).government == Government::of(by.foe());
            rules.map.country(next).deters
                || next == rules.map.homeland[by.foe()]
                || is_strong && (!navy.blockades || info.borders.contains(next))
        };
        let is_by_sea = !info.borders.meets(self.bases(rules, by, right.terms));
        let enemy_armies =
            place.armies[by.foe()] + u8::from(place.has_french_army && by == Side::Ussr);
        let modifier = self.conventional_box(rules, by).modifier
            - rules.links(at).iter().filter(deters).count() as i32
            - i32::from(is_by_sea && !navy.lands)
            + i32::from(place.civil_war > 0 && enemy_armies == 0);
        let is_minor = (self.small - self.occupied).contains(at)
            && !matches!(right.terms, Terms::Blitzkrieg(_));
        let grade = if is_minor { Grade::Minor } else { right.grade };
        let most = rules.aggression.most_modifier;
        Attack { target: at, grade, modifier: modifier.clamp(-most, most) as i8 }
    }

    /// The defender's MAD roll against an attack by `side`, if it gets one: the number of dice, and the lowest face
    /// that stops the attack.
    pub(crate) fn mad(&self, rules: &Rules, side: Side, target: Country) -> Option<(u8, i32)> {
        let (place, defender) = (self.place(target), side.foe());
        let is_covered = place.is_occupied || place.government == Government::of(defender);
        let has_nukes = place.has_arsenal || place.nukes != Default::default();
        let least = rules.outlook.mad(self.nuclear_lead(defender))?;
        (is_covered && self.has(rules, defender, Ability::Mad))
            .then_some((1 + u8::from(has_nukes), least))
    }
}

impl Place {
    pub(crate) fn war_modifier(&self, rules: &Rules, side: Side) -> i32 {
        let spies =
            if rules.readings.each_spy_fights { self.spies[side] } else { self.spies[side].min(1) };
        let is_at_peak = i32::from(self.civil_war) >= rules.civil_war.markers;
        let edge = if side == self.defender() { self.garrison() } else { is_at_peak.into() };
        (self.count(Piece::Investment, side) + i32::from(spies + edge))
            .min(rules.civil_war.most_modifier)
    }
}
