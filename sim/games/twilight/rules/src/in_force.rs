//! What the lasting effects in force mean for one side: its ops values, rolls, bans and forced plays.

use crate::card::{Card, CardSet, MAX_PRINTED_OPS};
use crate::map::{Country, CountrySet, Region};
use crate::rules::{Ability, Rules};
use crate::side::Side;
use crate::state::State;
use crate::vocabulary::{Action, Effect, EffectKind, InForce, InForceSet, Lasting};

/// The last round that the space race ability allows.
pub(crate) const EIGHTH_ROUND: i32 = 8;

impl Rules {
    /// Every lasting effect that could come into force, once for each side that could carry out its event.
    pub fn lasting_effects(&self) -> impl Iterator<Item = (InForce, &Lasting)> {
        let all = InForceSet::first_n(2 * self.lasting.all.len());
        all.iter().map(|one| (one, self.lasting.get(one)))
    }
}

impl State {
    /// The lasting effects in force.
    #[inline]
    pub fn in_force(&self) -> InForceSet {
        self.in_force.any()
    }

    /// Every lasting effect in force, with the side that carried out its event and how often it did.
    #[inline]
    pub fn lasting<'a>(
        &'a self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = (&'a Lasting, Side, i32)> {
        self.lasting_among(rules, self.in_force())
    }

    /// As [`lasting`](Self::lasting), but only for the effects in `among`.
    #[inline]
    fn lasting_among<'a>(
        &'a self,
        rules: &'a Rules,
        among: InForceSet,
    ) -> impl Iterator<Item = (&'a Lasting, Side, i32)> {
        let entry = |one| (rules.lasting.get(one), one.actor(), i32::from(self.in_force.get(one)));
        (self.in_force() & among).iter().map(entry)
    }

    /// The lasting effects whose number of copies in force differs from that in `other`.
    #[inline]
    pub fn lasting_differences(&self, other: &State) -> InForceSet {
        self.in_force.differences(&other.in_force)
    }

    #[inline(always)]
    pub(crate) fn in_force_on(&self, rules: &Rules, side: Side, kind: EffectKind) -> InForceSet {
        if self.in_force.has(side, kind) {
            self.in_force.any() & rules.lasting.of_kind(kind, side)
        } else {
            InForceSet::EMPTY
        }
    }

    #[inline]
    fn effects<'a>(
        &self,
        rules: &'a Rules,
        side: Side,
        kind: EffectKind,
    ) -> impl Iterator<Item = &'a Effect> + use<'a> {
        self.in_force_on(rules, side, kind).iter().map(|one| &rules.lasting.get(one).effect)
    }

    /// Adds up the modifiers of one kind on `side` that cover all of `countries`.
    #[inline(always)]
    fn modifier(&self, rules: &Rules, side: Side, kind: EffectKind, countries: CountrySet) -> i32 {
        if self.in_force.has(side, kind) { self.sum_up(rules, side, kind, countries) } else { 0 }
    }

    #[inline(never)]
    fn sum_up(&self, rules: &Rules, side: Side, kind: EffectKind, countries: CountrySet) -> i32 {
        let amount = |effect: &Effect| match effect {
            Effect::BonusOps(local) | Effect::CoupRoll(local) | Effect::RealignmentRoll(local)
                if countries.is_within(local.area) =>
            {
                local.amount
            }
            _ => 0,
        };
        let in_force = self.in_force_on(rules, side, kind).iter();
        in_force
            .map(|one| i32::from(self.in_force.get(one)) * amount(&rules.lasting.get(one).effect))
            .sum()
    }

    /// The countries that the effects of one kind on `side` cover.
    #[inline]
    pub(crate) fn covered(&self, rules: &Rules, side: Side, kind: EffectKind) -> CountrySet {
        self.effects(rules, side, kind).fold(CountrySet::EMPTY, |all, effect| match effect {
            Effect::BonusOps(local) => all | local.area,
            Effect::CoupsSpareDefcon(area)
            | Effect::Battleground(area)
            | Effect::LoseBattleground(area) => all | *area,
            _ => all,
        })
    }

    /// What `printed` ops are worth to `side`, for every purpose, before any regional bonus.
    #[inline]
    pub fn ops_value(&self, rules: &Rules, side: Side, printed: i32) -> i32 {
        if self.in_force.has(side, EffectKind::LimitedOps) {
            return self.limited_ops_value(rules, side, printed);
        }
        (printed + self.in_force.ops_modifier(side)).min(rules.max_ops.max(printed)).max(1)
    }

    /// Applies `LimitedOps` modifiers after the plain ones. Their floor or ceiling may lie outside the usual range.
    #[cold]
    fn limited_ops_value(&self, rules: &Rules, side: Side, printed: i32) -> i32 {
        let mut value = printed + self.in_force.ops_modifier(side);
        let (mut least, mut most) = (1, rules.max_ops.max(printed));
        for one in self.in_force_on(rules, side, EffectKind::LimitedOps) {
            let Effect::LimitedOps { amount, limit } = rules.lasting.get(one).effect else {
                continue;
            };
            let changed = value + amount * i32::from(self.in_force.get(one));
            if amount < 0 {
                (value, least) = (changed.max(value.min(limit)), least.min(limit));
            } else {
                (value, most) = (changed.min(value.max(limit)), most.max(limit));
            }
        }
        value.clamp(least, most)
    }

    /// The cards whose [`ops_value`](Self::ops_value) to `side` is at least `ops`.
    #[inline]
    pub fn worth_at_least(&self, rules: &Rules, side: Side, ops: i32) -> CardSet {
        if self.in_force.has(side, EffectKind::LimitedOps) {
            let is_enough = |&printed: &usize| self.ops_value(rules, side, printed as i32) >= ops;
            let least = (1..=MAX_PRINTED_OPS).find(is_enough);
            return least.map_or(CardSet::EMPTY, |printed| rules.deck.ops_at_least[printed]);
        }
        // Without `LimitedOps`, no modifier takes a card below 1 op or above `max_ops`.
        let enough = if ops <= 1 { 1 } else { ops - self.in_force.ops_modifier(side) };
        let least = enough.max(if ops > rules.max_ops { ops } else { 1 });
        rules.deck.ops_at_least.get(least as usize).copied().unwrap_or_default()
    }

    /// The extra ops that `side` has when it spends them all in `countries`, with `card` if it plays one.
    #[inline]
    pub fn bonus_ops(
        &self,
        rules: &Rules,
        side: Side,
        card: Option<Card>,
        countries: CountrySet,
    ) -> i32 {
        let own = card
            .and_then(|card| rules.card(card).bonus_ops)
            .filter(|bonus| countries.is_within(bonus.area));
        own.map_or(0, |bonus| bonus.amount)
            + self.modifier(rules, side, EffectKind::BonusOps, countries)
    }

    /// The countries where [`bonus_ops`](Self::bonus_ops) can be more than 0.
    #[inline]
    pub fn bonus_area(&self, rules: &Rules, side: Side, card: Option<Card>) -> CountrySet {
        let own = card.and_then(|card| rules.card(card).bonus_ops);
        own.map_or(CountrySet::EMPTY, |bonus| bonus.area)
            | self.covered(rules, side, EffectKind::BonusOps)
    }

    /// What is added to the die when `side` attempts a coup in `target`.
    #[inline]
    pub fn coup_modifier(&self, rules: &Rules, side: Side, target: Country) -> i32 {
        self.modifier(rules, side, EffectKind::CoupRoll, CountrySet::only(target))
    }

    /// What is added to the die of `side` in a realignment in `target`, whoever started it.
    #[inline(always)]
    pub fn realignment_modifier(&self, rules: &Rules, side: Side, target: Country) -> i32 {
        self.support(rules, side, target)
            + i32::from(self.board.lead(side, target) > 0)
            + self.modifier(rules, side, EffectKind::RealignmentRoll, CountrySet::only(target))
    }

    /// Whether `side` loses no influence when it loses a realignment roll.
    #[inline]
    pub fn is_spared_in_realignment(&self, rules: &Rules, side: Side) -> bool {
        rules.switches.realignment_spares_phasing_side && side == self.phasing
    }

    /// The neighbours of `target` that `side` controls, with its superpower counting as one.
    #[inline(always)]
    pub(crate) fn support(&self, rules: &Rules, side: Side, target: Country) -> i32 {
        let neighbours = rules.map.country(target).neighbours & self.board.control(side);
        neighbours.len() as i32 + i32::from(self.board.beside_superpower(side).contains(target))
    }

    /// The countries where a coup by `side` degrades DEFCON.
    #[inline]
    pub fn coups_lowering_defcon(&self, rules: &Rules, side: Side) -> CountrySet {
        self.board.battlegrounds() - self.covered(rules, side, EffectKind::CoupsSpareDefcon)
    }

    /// The countries where lasting effects forbid `action` to `side`. Every way of acting checks this.
    #[inline(always)]
    pub(crate) fn banned(&self, rules: &Rules, side: Side, action: Action) -> CountrySet {
        let mut bans = self.in_force_on(rules, side, EffectKind::PlacementBan);
        if action != Action::Place {
            bans |= self.in_force_on(rules, side, EffectKind::Ban);
        }
        if bans.is_empty() { CountrySet::EMPTY } else { self.banned_by(rules, bans, action) }
    }

    fn banned_by(&self, rules: &Rules, bans: InForceSet, action: Action) -> CountrySet {
        let mut banned = CountrySet::EMPTY;
        for one in bans {
            let ban = rules.lasting.get(one);
            if let Effect::Ban(actions, countries) = &ban.effect
                && actions.contains(action)
            {
                banned |= countries.select(rules, self, one.actor()) - self.exempt(rules, ban.card);
            }
        }
        banned
    }

    fn exempt(&self, rules: &Rules, card: Card) -> CountrySet {
        if rules.switches.bans_beat_exemptions {
            return CountrySet::EMPTY;
        }
        let exemptions =
            Side::BOTH.into_iter().flat_map(|side| self.effects(rules, side, EffectKind::Exempt));
        exemptions.fold(CountrySet::EMPTY, |all, effect| match effect {
            Effect::Exempt(cards, area) if cards.contains(card) => all | *area,
            _ => all,
        })
    }

    /// The effects of one kind that hold for the game as a whole, whichever side they are on.
    #[inline]
    fn general<'a>(
        &self,
        rules: &'a Rules,
        kind: EffectKind,
    ) -> impl Iterator<Item = &'a Effect> + use<'a> {
        (self.in_force_on(rules, Side::Us, kind) | self.in_force_on(rules, Side::Ussr, kind))
            .iter()
            .map(|one| &rules.lasting.get(one).effect)
    }

    /// The side that goes first in the action round under way, or else in the next. An effect that begins or ends
    /// during a round leaves that round's order alone.
    #[inline]
    pub fn first_side(&self, rules: &Rules) -> Side {
        self.went_first.unwrap_or_else(|| self.next_first_side(rules))
    }

    /// The side that would go first in an action round that began now.
    #[inline]
    pub(crate) fn next_first_side(&self, rules: &Rules) -> Side {
        let second = rules.first_side.foe();
        if self.in_force_on(rules, second, EffectKind::GoesFirst).is_empty() {
            rules.first_side
        } else {
            second
        }
    }

    /// The lowest that DEFCON can now go.
    #[inline]
    pub fn defcon_floor(&self, rules: &Rules) -> i32 {
        self.general(rules, EffectKind::DefconFloor).fold(1, |floor, effect| {
            if let Effect::DefconFloor(level) = effect { floor.max(*level) } else { floor }
        })
    }

    /// The cards whose events do nothing.
    #[inline]
    pub(crate) fn void(&self, rules: &Rules) -> CardSet {
        self.general(rules, EffectKind::Void).fold(CardSet::EMPTY, |all, effect| {
            if let Effect::Void(cards) = effect { all | *cards } else { all }
        })
    }

    /// The region at `index`, with the VP that it now scores.
    #[inline]
    pub fn region<'a>(&self, rules: &'a Rules, index: usize) -> &'a Region {
        self.general(rules, EffectKind::Rescore).fold(
            &rules.map.regions[index],
            |region, effect| match effect {
                Effect::Rescore(changed, rescored) if *changed == index => rescored,
                _ => region,
            },
        )
    }

    /// The Chinese Civil War's space, if that variant is played and the USSR has not yet won it. Otherwise empty.
    #[inline]
    pub(crate) fn open_civil_war(&self, rules: &Rules) -> CountrySet {
        rules.map.civil_war.map_or(CountrySet::EMPTY, |space| {
            CountrySet::only(space) - self.board.control(Side::Ussr)
        })
    }

    /// Whether `side` is under the Cuban Missile Crisis, so that a coup would lose it the game.
    #[inline]
    pub fn in_crisis(&self, rules: &Rules, side: Side) -> bool {
        !self.in_force_on(rules, side, EffectKind::Crisis).is_empty()
    }

    /// The influence that `side` must remove to lift the Cuban Missile Crisis, and the countries where it has enough.
    #[inline]
    pub fn crisis_price(&self, rules: &Rules, side: Side) -> Option<(i32, CountrySet)> {
        let Effect::Crisis(cost, countries) =
            self.effects(rules, side, EffectKind::Crisis).next()?
        else {
            return None;
        };
        Some((
            *cost,
            countries[side].filter(|country| self.board.influence(side, country) >= *cost),
        ))
    }

    /// If `side` is in Quagmire or Bear Trap: the least ops that it must discard, and the highest roll that frees it.
    #[inline]
    pub fn trap(&self, rules: &Rules, side: Side) -> Option<(i32, i32)> {
        let Effect::Trap(ops, escape) = self.effects(rules, side, EffectKind::Trap).next()? else {
            return None;
        };
        Some((*ops, *escape))
    }

    /// The cards in the hand of `side` that it must play for ops before any other.
    #[inline]
    pub fn owed(&self, rules: &Rules, side: Side) -> CardSet {
        let owed = self
            .in_force_on(rules, side, EffectKind::MustPlayForOps)
            .iter()
            .map(|one| rules.lasting.get(one).card);
        self.hand(side) & owed.collect()
    }

    /// The last action round that `side` may take this turn. Any beyond the usual number is optional.
    #[inline]
    pub fn last_round(&self, rules: &Rules, side: Side) -> i32 {
        let station =
            if self.has_ability(rules, side, Ability::EighthRound) { EIGHTH_ROUND } else { 0 };
        self.last_sure_round(rules, side).max(station)
    }

    /// As [`last_round`](Self::last_round), without the space race's extra round, which is lost if the foe catches up.
    #[inline]
    pub(crate) fn last_sure_round(&self, rules: &Rules, side: Side) -> i32 {
        self.effects(rules, side, EffectKind::Rounds).fold(
            rules.rounds(self.turn()),
            |last, effect| match effect {
                Effect::Rounds(round) => last.max(*round),
                _ => last,
            },
        )
    }
}
