//! The evaluation of `novice`: what a change of state is worth, on the board and off it, in hundredths of a VP.

use brink_kernel::{Member, simd_dispatch};
use brink_twilight::{
    Action, Card, CardSet, Decision, Effect, InForceSet, Lasting, Period, Rules, Side, State,
};

use super::hand::Danger;
use super::outlook::BoardEvaluation;
use super::tables::Tables;

/// The worth of winning. Any real advantage is small beside it.
pub(super) const WIN: i32 = 100_000;

/// One side's judgement at one decision. Every value is a gain over the state `now`.
#[derive(Clone, Copy)]
pub(super) struct Evaluator<'a> {
    pub(super) tables: &'a Tables,
    pub(super) rules: &'a Rules,
    pub(super) outlook: &'a BoardEvaluation,
    /// A determinization of this side's view.
    pub(super) now: &'a State,
    pub(super) me: Side,
    /// The cards that are known to be in the foe's hand. The rest of that hand in `now` is a guess.
    pub(super) seen: CardSet,
    pub(super) danger: Danger,
}

impl Evaluator<'_> {
    /// What this side gains if `now` becomes `state`. The loss of the card `played` is not counted.
    pub(super) fn gain(&self, state: &State, played: CardSet) -> i32 {
        if let Decision::Over(winner, _) = state.decision() {
            // A draw is worth taking only from behind.
            let draw = -self.me.sign()
                * (self.now.vp() - self.rules.us_needs_vp().unwrap_or(0))
                * self.tables.weights.tracks.vp;
            return winner.map_or(draw, |winner| if winner == self.me { WIN } else { -WIN });
        }
        let now = self.now;
        let mut us = simd_dispatch(
            #[inline(always)]
            || self.outlook.difference(self.tables, self.rules, now.board(), state.board()),
        );
        us += self.vp_value(state.vp()) - self.vp_value(now.vp());
        us += self.china_value(state) - self.china_value(now);
        let changed = state.lasting_differences(now);
        if !changed.is_empty() {
            let among = changed | self.tables.placement_bans;
            us += self.lasting_value(state, among) - self.lasting_value(now, among);
        }
        for side in Side::BOTH {
            us += side.sign() * self.own_gain(state, side, played);
        }
        self.me.sign() * us + self.defcon_gain(state.phasing(), now.defcon(), state.defcon())
    }

    /// The part of a gain that belongs to one side alone.
    #[inline]
    fn own_gain(&self, state: &State, side: Side, played: CardSet) -> i32 {
        let (now, weights) = (self.now, &self.tables.weights);
        let worth =
            |cards: CardSet| cards.iter().map(|card| self.card_worth(side, card)).sum::<i32>();
        let mut gain = worth(state.hand(side) - now.hand(side))
            - worth(now.hand(side) - state.hand(side) - played);
        if side == self.me
            && self.danger.no_spare
            && (state.hand(side) | played).len() < now.hand(side).len()
        {
            gain -= WIN / 25 * i32::from(self.danger.fatal.is_within(state.hand(side)));
        }
        if state.milops(side) != now.milops(side) {
            let (required, point) = self.milops_price(side);
            gain += (state.milops(side).min(required) - now.milops(side).min(required)) * point;
        }
        gain += (state.space(side) as i32 - now.space(side) as i32) * weights.tracks.space_box;
        if now.headline(side).is_some() && state.headline(side).is_none() {
            gain -= weights.hand.cancelled_headline;
        }
        let lost = (state.removed() - now.removed()) & self.rules.deck().owned_by(side);
        if !lost.is_empty() && self.rules.period(now.turn()) != Period::Late {
            gain -= lost
                .iter()
                .map(|card| weights.hand.removal * self.rules.card(card).ops)
                .sum::<i32>();
        }
        gain
    }

    /// The worth of a score to the US. It steepens as either side nears victory.
    #[inline]
    pub(super) fn vp_value(&self, vp: i32) -> i32 {
        let weights = &self.tables.weights.tracks;
        let beyond = (vp.abs() - self.rules.victory_vp() * weights.vp_calm / 100).clamp(0, 20);
        vp * weights.vp + vp.signum() * weights.vp_alarm * beyond * (beyond + 1) / 2
    }

    #[inline]
    fn china_value(&self, state: &State) -> i32 {
        let weights = &self.tables.weights.tracks;
        let worth =
            |face_up: bool| if face_up { weights.china_face_up } else { weights.china_face_down };
        state.china().map_or(0, |china| china.holder.sign() * worth(china.face_up))
    }

    /// The action rounds that `side` has yet to begin this turn, not counting one under way.
    #[inline]
    pub(super) fn rounds_after(&self, side: Side) -> i32 {
        let now = self.now;
        let yet_to_play = now.round() > 0
            && side != now.phasing()
            && now.phasing() == self.now.first_side(self.rules);
        (now.last_round(self.rules, side) - now.round() + i32::from(yet_to_play)).max(0)
    }

    /// The military operations that `side` will be required to have, and the worth of each.
    #[inline]
    pub(super) fn milops_price(&self, side: Side) -> (i32, i32) {
        let (weights, rounds) = (&self.tables.weights.tracks, self.rounds_after(side));
        // While rounds remain, somebody is likely to take DEFCON down further.
        let required = (self.now.defcon() - rounds / 2).max(2);
        (
            required,
            weights.milops_early + (weights.milops_late - weights.milops_early) / (1 + rounds),
        )
    }

    /// What this side gains when DEFCON moves while `phasing` has the round. The next coup is the other side's.
    #[inline]
    pub(super) fn defcon_gain(&self, phasing: Side, before: i32, after: i32) -> i32 {
        if before == after {
            return 0;
        }
        let next =
            if self.now.round() == 0 { self.now.first_side(self.rules) } else { phasing.foe() };
        let denial = |level: i32| {
            self.tables.weights.tracks.defcon_denial[(level.max(2) - 2) as usize..]
                .iter()
                .sum::<i32>()
        };
        let closed = if self.rounds_after(next) > 0 { denial(after) - denial(before) } else { 0 };
        let cornering = match (self.danger.cornered, before, after) {
            (true, _, 2) => -WIN / 20,
            // From 3, the foe's coup would bring it straight back.
            (true, 2, 4..) => WIN / 20,
            _ => 0,
        };
        cornering + if next == self.me { -closed } else { closed }
    }

    /// What having `card` in hand is worth to `side`, estimated without trying its event.
    pub(super) fn card_worth(&self, side: Side, card: Card) -> i32 {
        let (weights, info) = (&self.tables.weights.hand, self.rules.card(card));
        if side == self.me && self.danger.fatal.contains(card) {
            return weights.fatal_held;
        }
        if info.ops == 0 {
            let board = self.now.board();
            let battlegrounds = |side: Side| {
                (board.control(side) & board.battlegrounds() & info.scores).len() as i32
            };
            return (battlegrounds(side) - battlegrounds(side.foe()))
                * self.tables.weights.tracks.vp
                * 3
                / 2;
        }
        let event =
            if info.side == Some(side.foe()) { weights.foe_event } else { weights.own_event };
        weights.card + weights.op * info.ops + event
    }

    /// The worth to the US of the lasting effects in `state` that are `among` these.
    fn lasting_value(&self, state: &State, among: InForceSet) -> i32 {
        let weights = &self.tables.weights.lasting;
        let value = |(lasting, actor, times): (&Lasting, Side, i32)| {
            let own = match lasting.effect {
                Effect::Trigger(_) => weights.trigger,
                Effect::Exempt(..) => weights.exempt,
                _ => 0,
            };
            let affected = Side::BOTH.into_iter().filter(|&side| lasting.is_on(side, actor));
            let on_sides: i32 = affected
                .map(|side| side.sign() * self.effect_value(state, lasting, side, actor))
                .sum();
            times
                * (on_sides + actor.sign() * (own + self.tables.corrections[lasting.card.index()]))
        };
        state.lasting_among(self.rules, among).map(value).sum()
    }

    /// The worth of one lasting effect to a side that it is on.
    fn effect_value(&self, state: &State, lasting: &Lasting, side: Side, actor: Side) -> i32 {
        let weights = &self.tables.weights.lasting;
        let this_turn = self.rounds_after(side);
        let rounds = match lasting.until {
            brink_twilight::Until::TurnEnd => this_turn,
            _ => {
                this_turn
                    + (self.rules.turns() - state.turn()).min(2) * self.rules.rounds(state.turn())
            }
        };
        let in_time = rounds.min(1);
        match &lasting.effect {
            Effect::Ops(amount) => amount * rounds * weights.ops,
            Effect::BonusOps(local) => local.amount * rounds * weights.bonus_ops,
            Effect::CoupsSpareDefcon(_) => rounds * weights.coups_spare_defcon,
            Effect::Crisis(..) => rounds * weights.crisis,
            Effect::Ban(actions, countries) if actions.contains(Action::Place) => {
                let urgency =
                    self.outlook.urgency(self.rules, countries.select(self.rules, state, actor));
                rounds * weights.placement_ban * urgency / 100
            }
            Effect::Ban(..) => in_time * weights.ban,
            Effect::CoupRoll(local) => local.amount * in_time * weights.coup_roll,
            Effect::RealignmentRoll(local) => local.amount * in_time * weights.realignment_roll,
            Effect::Battleground(_) => weights.battleground,
            Effect::LoseBattleground(_) => weights.lose_battleground,
            Effect::Trap(..) => in_time * weights.trap,
            Effect::Rounds(last) => {
                (last - self.rules.rounds(state.turn())).max(0) * weights.extra_round
            }
            Effect::OpenHand => in_time * weights.open_hand,
            Effect::MustPlayForOps => in_time * weights.owed,
            Effect::ScoringOnly => in_time * weights.scoring_only,
            Effect::Ordered => in_time * weights.ordered,
            Effect::GoesFirst => weights.goes_first,
            Effect::IgnoresDefcon => weights.ignores_defcon,
            Effect::Void(cards) => {
                let ops = |owner: Side| {
                    (*cards & self.rules.deck().owned_by(owner))
                        .iter()
                        .map(|card| self.rules.card(card).ops)
                        .sum::<i32>()
                };
                (ops(side) - ops(side.foe())) * weights.void
            }
            _ => 0,
        }
    }
}
