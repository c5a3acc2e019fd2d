//! What cards and lasting effects do, in a few general terms: kind, side, size, area and duration.
//!
//! A player can then value an effect that it has never met, from other effects of the same kind.

use crate::card::{Card, CardSet};
use crate::decision::Die;
use crate::map::CountrySet;
use crate::rules::Rules;
use crate::side::Side;
use crate::state::State;
use crate::vocabulary::{
    Action, Address, Change, Effect, InForce, InForceSet, Lasting, Quantity, Step, Subjects, Until,
    Who,
};

/// One thing that a card or a lasting effect does.
#[derive(Clone, Debug, PartialEq)]
pub struct EffectSummary {
    /// Its kind, like `ops`, `ban/coup` or `trigger/action-round/vp`. Fitted weights are keyed by these names.
    pub kind: String,
    /// The side that it is on, or is done for.
    pub side: Side,
    /// How much of it there is. An effect that has no amount has a size of 1.
    pub size: i32,
    /// Where it applies.
    pub area: CountrySet,
}

/// How long a lasting effect goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// Until it is used, escaped or paid off.
    Once,
    /// To the end of the turn in which it begins.
    Turn,
    /// For the action rounds that the counter at this index has left.
    Rounds(usize),
    /// To the end of the turn with this number. That is the game's final turn, unless the effect names another.
    Through(i32),
}

impl Lasting {
    /// Whether a second copy of this effect adds to the first.
    pub fn stacks(&self) -> bool {
        use Effect::{BonusOps, CoupRoll, LimitedOps, Ops, RealignmentRoll, Trigger};
        self.timer.is_none()
            && matches!(
                self.effect,
                Ops(_)
                    | LimitedOps { .. }
                    | BonusOps(_)
                    | CoupRoll(_)
                    | RealignmentRoll(_)
                    | Trigger(_)
            )
    }
}

impl State {
    /// The cards whose events another event has barred.
    #[inline]
    pub fn barred(&self) -> CardSet {
        self.barred
    }

    /// The lasting effects with at least this many copies in force.
    #[inline]
    pub fn in_force_at_least(&self, times: u8) -> InForceSet {
        self.in_force.at_least(times)
    }
}

impl Rules {
    /// How long `lasting` goes on.
    pub fn span(&self, lasting: &Lasting) -> Span {
        match (lasting.until, &lasting.effect) {
            _ if let Some(timer) = lasting.timer => Span::Rounds(timer.counter),
            (Until::TurnEnd, _) => Span::Turn,
            (Until::Used, _) | (_, Effect::Trap(..) | Effect::MustPlayForOps) => Span::Once,
            _ => Span::Through(lasting.last_turn.unwrap_or(self.turns).min(self.turns)),
        }
    }

    /// Whether the counter at this index is spent to roll a die again.
    pub fn pays_for_rolls(&self, counter: usize) -> bool {
        self.steps.windows(2).any(|pair| {
            matches!(pair, [Step::AddCounter(spent, _), Step::Reroll] | [Step::Reroll, Step::AddCounter(spent, _)] if *spent == counter)
        })
    }

    /// What the lasting effect `one` does while it is in force.
    pub fn lasting_summaries(&self, one: InForce) -> Vec<EffectSummary> {
        let (lasting, actor) = (self.lasting.get(one), one.actor());
        let sides = Side::BOTH.into_iter().filter(|&side| lasting.is_on(side, actor));
        sides.flat_map(|side| self.summaries_on(lasting, side, actor)).collect()
    }

    fn summaries_on(&self, lasting: &Lasting, side: Side, actor: Side) -> Vec<EffectSummary> {
        let (kind, world) = (lasting.effect.id(), self.map.world);
        let (size, area) = match &lasting.effect {
            Effect::Ops(amount) | Effect::LimitedOps { amount, .. } => (*amount, world),
            Effect::BonusOps(local) | Effect::CoupRoll(local) | Effect::RealignmentRoll(local) => {
                (local.amount, local.area)
            }
            Effect::Exempt(_, area)
            | Effect::CoupsSpareDefcon(area)
            | Effect::Battleground(area)
            | Effect::LoseBattleground(area) => (1, *area),
            Effect::Rescore(_, region) => (1, region.countries),
            Effect::Rounds(last) => ((last - self.rounds(1)).clamp(0, 3), world),
            // A trap's size is the expected number of rounds needed to escape.
            Effect::Trap(_, escape) => {
                let faces = self.faces(side, Die::Trap);
                let ways = faces.iter().filter(|&&face| i32::from(face) <= *escape).count();
                ((faces.len().checked_div(ways).unwrap_or(12)).min(12) as i32, world)
            }
            Effect::Ban(banned, countries) => {
                let actions = [Action::Place, Action::Coup, Action::Realign, Action::War];
                let ban = |action: Action| {
                    let kind = format!("{kind}/{}", action.id());
                    EffectSummary { kind, side, size: 1, area: countries.area }
                };
                return actions.into_iter().filter(|&of| banned.contains(of)).map(ban).collect();
            }
            Effect::Void(cards) => {
                let lost = |side: Side| (*cards & self.deck.owned[side]).len() as i32;
                (lost(side) - lost(side.foe()), world)
            }
            Effect::Trigger(effects) => {
                let on = lasting.trigger.map_or("", |trigger| trigger.id());
                let area = match &lasting.subjects {
                    Subjects::Countries(countries) => countries.area,
                    Subjects::Any | Subjects::Cards(_) | Subjects::Counter(_) => world,
                };
                let mut summaries = Vec::new();
                self.visit(*effects, actor, &mut |step, actor| {
                    let (side, size) = gain(step, actor);
                    summaries.push(EffectSummary {
                        kind: format!("{kind}/{on}/{}", step.verb()),
                        side,
                        size,
                        area,
                    });
                });
                return summaries;
            }
            Effect::Crisis(..)
            | Effect::OpenHand
            | Effect::MustPlayForOps
            | Effect::Ordered
            | Effect::ScoringOnly
            | Effect::GoesFirst
            | Effect::IgnoresDefcon
            | Effect::DefconFloor(_) => (1, world),
        };
        vec![EffectSummary { kind: kind.to_owned(), side, size, area }]
    }

    /// The effects of the event of `card` on hands, the deck, other events and the map itself. These do not show at
    /// once in influence, on the tracks or among the lasting effects.
    pub fn hidden_effects(&self, card: Card, player: Side) -> Vec<EffectSummary> {
        let (info, mut summaries) = (self.card(card), Vec::new());
        let mut note = |step: &Step, actor: Side| {
            if !step.is_seen_at_once() {
                let (side, size) = gain(step, actor);
                summaries.push(EffectSummary {
                    kind: step.verb().to_owned(),
                    side,
                    size,
                    area: self.map.world,
                });
            }
        };
        info.event.into_iter().for_each(|event| self.visit(event, info.actor(player), &mut note));
        summaries
    }

    /// Calls `visit` for each effect from `start` on, in every branch, with the side that carries it out.
    fn visit(&self, start: Address, actor: Side, visit: &mut dyn FnMut(&Step, Side)) {
        let (mut waiting, mut seen) = (vec![start], Vec::new());
        while let Some(at) = waiting.pop() {
            if seen.contains(&at) {
                continue;
            }
            seen.push(at);
            match self.step(at) {
                Step::End | Step::EndOfTrigger => continue,
                Step::Jump(to) => {
                    waiting.push(*to);
                    continue;
                }
                Step::JumpUnless(_, other) => waiting.push(*other),
                Step::Choose(choice) => {
                    waiting.extend(choice.options.iter().map(|option| option.1))
                }
                Step::As(who, effects) => self.visit(*effects, who.side(actor), visit),
                Step::Contest(contest) => self.visit(contest.winner, actor, visit),
                step @ (Step::DemandDiscard(_) | Step::BorrowCard) => {
                    visit(step, actor);
                    waiting.push(at.next().next());
                }
                step => visit(step, actor),
            }
            waiting.push(at.next());
        }
    }
}

impl Step {
    /// Whether everything that this step does shows on the board, on the tracks or among the lasting effects.
    fn is_seen_at_once(&self) -> bool {
        use Step::{
            AddCounter, Defcon, EndGame, Influence, Lasting, MilOps, Ops, Score, ScoreCountries,
            SetCounter, SetDefcon, SetMilOps, Space, TakeChina, Vp, War,
        };
        matches!(
            self,
            Influence(_)
                | Vp(_)
                | Defcon(_)
                | SetDefcon(_)
                | SetMilOps(..)
                | MilOps(_)
                | AddCounter(..)
                | SetCounter(..)
                | Space { .. }
                | TakeChina { .. }
                | War(_)
                | Ops(_)
                | Score(_)
                | ScoreCountries { .. }
                | EndGame { .. }
                | Lasting(_)
        )
    }
}

/// The side that `step` is done for, and its amount. An amount that is not a constant counts as 1.
fn gain(step: &Step, actor: Side) -> (Side, i32) {
    let amount =
        |quantity: &Quantity| if let Quantity::Fixed(fixed) = quantity { *fixed } else { 1 };
    let of = |who: &Who, size: i32| (who.side(actor), size);
    match step {
        Step::Vp(size)
        | Step::MilOps(size)
        | Step::ModifyRoll(size)
        | Step::AddCounter(_, size) => (actor, amount(size)),
        Step::MoveCards(effect) => (actor, effect.count.as_ref().map_or(1, amount)),
        Step::Ops(grant) => (actor, grant.amount),
        Step::Space { who, boxes, .. } => of(who, *boxes as i32),
        Step::RandomDiscard { cards, .. } => (actor, i32::from(*cards)),
        Step::Influence(influence) => {
            let places =
                influence.picks.as_ref().map_or(influence.countries.area.len() as i32, amount);
            let points = match influence.change {
                Change::Add(points) => i32::from(points),
                Change::Remove(points) => -i32::from(points.min(3)),
                Change::RemoveHalf => -1,
                Change::Set(_) => 0,
                Change::TakeControl | Change::Match | Change::Double => 2,
            };
            of(&influence.whose, places * points)
        }
        _ => (actor, 1),
    }
}
