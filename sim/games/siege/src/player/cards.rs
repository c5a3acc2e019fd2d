//! What cards are worth: to play, to keep, and to roll for.

use arrayvec::ArrayVec;
use brink_kernel::Member;

use super::evaluator::{Evaluator, VP};
use crate::conflict::{Conflict, Faction, Front};
use crate::pack::{Area, AreaEffect, Card, Effect, MAX_AREAS, Resources, Script, Treaty};
use crate::side::{Pole, Side};

/// The expected value of an average Political Action's effects, allowing for a failed roll.
const PAR: i32 = 110;

/// The PPs that an average Political Action gives.
const PAR_PP: i32 = 3;

/// What ending the game is worth to a side that is sure to win.
const GAME: i32 = 12 * VP;

impl Evaluator<'_> {
    pub(super) fn script(&self, script: Script) -> i32 {
        self.rules.deck.effects(script).iter().map(|effect| self.effect(effect)).sum()
    }

    fn effect(&self, effect: &Effect) -> i32 {
        let Evaluator { rules, board, .. } = *self;
        match *effect {
            Effect::Among { areas, pick, area_effect } => {
                let targets = board.targets(rules, areas, area_effect).iter();
                let mut gains: ArrayVec<i32, MAX_AREAS> =
                    targets.map(|area| self.area_effect(area_effect, area)).collect();
                gains.sort_unstable();
                gains.iter().rev().take(pick.map_or(MAX_AREAS, usize::from)).sum()
            }
            Effect::Prestige(side, change) => self.prestige(side, change),
            Effect::Mr(side, change) => self.mr(side, change),
            Effect::Vp(side, vp) => self.vp(side, vp),
            Effect::Treaty(treaty, power, _) => board
                .owner(rules, power)
                .map_or(0, |side| self.to(side, if treaty == Treaty::Pact { 10 } else { 20 })),
            Effect::DeclareWar { by, on } => self.declaring([(by, on)].into_iter()),
            Effect::Support(most) => {
                let gains = board
                    .supportable(rules, self.side)
                    .map(|(front, faction)| self.committing(front, faction, most as i8));
                gains.fold(0, i32::max)
            }
            Effect::Upgrade(power) => self.upgrading(power).unwrap_or(0),
            Effect::Cede { deposits, count, to } => {
                self.resources(to, rules.map.yield_of(deposits.iter().take(count).collect()))
            }
            Effect::Conquer { area, by, .. } if board.conquests[by].contains(area) => 0,
            Effect::Conquer { area, by, vp, .. } => {
                self.vp(by, vp) + self.clearing(area)
                    - board.regime(area).map_or(0, |at| self.place(area, at))
            }
            Effect::Despotic(power, _) => {
                board.owner(rules, power).map_or(0, |side| self.to(side, 20))
            }
            Effect::Cancel(card) if self.is_coming(card) => {
                -self.plain(rules.deck.card(card).stand_by)
            }
            Effect::Cancel(_) => 0,
            Effect::Modifier(modifier) => {
                let info = rules.deck.modifier(modifier);
                let this_turn = i32::from(rules.rounds - board.round.max(1)) + 1;
                let rounds = if info.is_lasting { self.rounds_left + 1 } else { this_turn };
                self.to(info.side, rounds * (35 * info.attempts + 70 * info.pp))
            }
            Effect::Offer { to, cost, accepted, refused } => {
                let refusal = self.script(refused);
                let acceptance = self.script(accepted) + self.prestige(to, -i32::from(cost));
                if board.prestige[to] < cost { refusal } else { refusal.min(acceptance) }
            }
            Effect::If(ref condition, then, otherwise) => {
                self.script(if condition.holds(board) { then } else { otherwise })
            }
            Effect::Choose(ref options) => {
                options.iter().map(|&option| self.script(option)).max().unwrap_or(0)
            }
        }
    }

    /// Whether `card` is standing by, or has been revealed and will be attempted first.
    fn is_coming(&self, card: Card) -> bool {
        let mut earlier = self.board.order.into_iter().take_while(|&side| side != self.side);
        self.board.standing_by.contains(card)
            || earlier.any(|side| self.board.played[side].action == Some(card))
    }

    /// Like [`script`](Self::script), but skips effects that need a choice or refer to other cards, which could recurse
    /// for ever. Used for the effects of another card, and for a war's rewards.
    pub(super) fn plain(&self, script: Script) -> i32 {
        let each = |effect: &Effect| match *effect {
            Effect::If(ref condition, then, otherwise) => {
                self.plain(if condition.holds(self.board) { then } else { otherwise })
            }
            Effect::Cancel(_) | Effect::Support(_) | Effect::Offer { .. } | Effect::Choose(_) => 0,
            _ => self.effect(effect),
        };
        self.rules.deck.effects(script).iter().map(each).sum()
    }

    pub(super) fn area_effect(&self, area_effect: AreaEffect, area: Area) -> i32 {
        match area_effect {
            AreaEffect::Shift(pole, boxes) => self.shift(area, pole, boxes.into()),
            AreaEffect::Uprising => self.shift(area, Pole::Anarchy, self.rules.moves.weak_uprising),
            AreaEffect::ClearClaims => self.clearing(area),
        }
    }

    fn upgrading(&self, power: Area) -> Option<i32> {
        let side = self.board.commander(self.rules, power)?;
        let cost = self.board.upgrade_cost(self.rules, side, power)?;
        let levels = &self.rules.map.power(power)?.levels
            [usize::from(self.board.armaments[power.index()])..];
        let [now, next] = [0, 1].map(|level| self.made(side, &levels[level], Resources::default()));
        Some(self.output(side, next - now, cost.into()))
    }

    /// The value of these declarations of war. They matter mostly if they bring Total War, which suits the side ahead.
    fn declaring(&self, declarations: impl Iterator<Item = (Area, Area)>) -> i32 {
        let Evaluator { rules, board, standings, .. } = *self;
        let (mut diplomacy, mut worth, mut escalates) = (board.diplomacy, 0, false);
        for (by, on) in declarations {
            if let Some(side) = board.owner(rules, by).filter(|_| diplomacy.are_bound(by, on)) {
                worth += self.prestige(side, -rules.prestige.broken_treaty);
            }
            escalates |= diplomacy.declare(&rules.map, None, [by, on], &mut |_, _| ());
        }
        if self.rounds_left == 0
            || !escalates
            || !rules.limits.is_total_war(board.turn, diplomacy.at_war().len())
        {
            return worth;
        }
        let me = self.view.seat;
        let lead =
            standings[me] - me.rivals().map(|rival| standings[rival]).into_iter().fold(0, i32::max);
        worth + GAME * (lead - 4).clamp(-6, 6) / 6
    }

    /// What performing `card` would bring.
    fn performing(&self, card: Card) -> i32 {
        let info = self.rules.deck.card(card);
        let war = info.war.as_ref().map_or(0, |war| {
            let aggressors =
                war.factions[0].filter(|nation| self.rules.map.power(nation).is_some()).iter();
            let mut conflict = Conflict::new(Front::War(card), war.start);
            // Whoever starts a war can be expected to back it first.
            let backed = |faction: usize| {
                conflict.mr = Default::default();
                conflict.mr[faction][info.side] = 1;
                let admits =
                    conflict.admits(self.rules, self.board, info.side, Faction::BOTH[faction]);
                admits.then(|| self.conflict(&conflict) - self.pp(war.cost))
            };
            let fighting = [0, 1].map(backed).into_iter().flatten().max();
            fighting.unwrap_or_else(|| self.conflict(&Conflict::new(Front::War(card), war.start)))
                + self.declaring(
                    aggressors.flat_map(|by| war.factions[1].iter().map(move |on| (by, on))),
                )
        });
        self.script(info.effects) + self.script(info.stand_by) + war
    }

    fn with_odds(&self, card: Card, modifier: i32) -> i32 {
        let dice = &self.rules.dice;
        self.performing(card) * dice.ways_to_reach(self.rules.deck.card(card).difficulty - modifier)
            / dice.faces.len() as i32
    }

    /// The expected value of attempting the side's played Political Action, with `bonus` added to the die.
    pub(super) fn attempting(&self, bonus: i32) -> i32 {
        self.board.played[self.side]
            .action
            .map_or(0, |card| self.with_odds(card, self.view.modifier() + bonus))
    }

    pub(super) fn playing(&self, card: Card) -> i32 {
        let Evaluator { rules, board, side, .. } = *self;
        if rules.deck.events.contains(card) {
            return if rules.deck.card(card).needs.holds(board) {
                self.performing(card)
            } else {
                0
            };
        }
        let attempt = if board.can_attempt(rules, card) {
            self.with_odds(card, board.attempt_modifier(rules, card))
        } else {
            0
        };
        attempt + self.pp(board.income(rules, side, Some(card)))
    }

    /// How much better `card` is than an average card drawn in its place. An Event still in hand is usually unplayable,
    /// since it would otherwise have been played.
    pub(super) fn keeping(&self, card: Card) -> i32 {
        self.playing(card) - if self.rules.deck.events.contains(card) { PAR } else { self.par() }
    }

    fn par(&self) -> i32 {
        self.pp(PAR_PP) + self.to(self.side, PAR)
    }

    /// The value of putting `card` in Reserve. It stays playable, and its place in the hand is refilled at the next
    /// deal. A Mandatory card is no longer forced there, so reserving a bad one is a gain too.
    pub(super) fn reserving(&self, card: Card) -> i32 {
        let edge = self.keeping(card);
        if self.rules.deck.mandatory.contains(card) { edge.abs() } else { edge }
    }

    pub(super) fn mulligan(&self) -> i32 {
        let (deck, rounds) = (&self.rules.deck, usize::from(self.rules.rounds));
        let hand = self.view.hand(self.side);
        let actions = (hand - deck.events) | (self.board.reserves & deck.of[self.side]);
        let mut worths: ArrayVec<i32, 36> = actions.iter().map(|card| self.playing(card)).collect();
        worths.sort_unstable();
        let events = (hand & deck.events).iter().map(|card| self.playing(card).max(0));
        rounds as i32 * self.par()
            - worths.iter().rev().take(rounds).copied().chain(events).sum::<i32>()
    }

    /// The value of adding the Reality cards now. Waiting keeps an early victory possible, which helps only a leader
    /// who is near it.
    pub(super) fn adding_reality(&self) -> i32 {
        let own = self.standings[self.side];
        let is_near = own + 12 >= self.rules.victory.early_vp
            && Side::ALL.iter().all(|&side| self.standings[side] <= own);
        if is_near == (self.side == self.view.seat) { -VP } else { VP }
    }
}
