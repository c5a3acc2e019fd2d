//! The `novice` player. At each decision it determinizes its view once, and values every choice in hundredths of a VP,
//! with fixed weights that were not fitted.

mod cards;
mod curves;
mod hand;
mod judge;
mod ops;
mod outlook;
mod picks;
mod tables;
mod trial;

mod weights;

use std::sync::Arc;

use brink_kernel::{Game, Policy, Stream};
use brink_twilight::{
    BySide, Card, CardPurpose, CardSet, Choice, Choices, Decision, Rules, Side, State, View,
};

use self::hand::{Danger, Hand};
use self::judge::{Evaluator, WIN};
use self::ops::Use;
use self::outlook::BoardEvaluation;
use self::picks::PickScores;
use self::tables::Tables;
use self::trial::Expectimax;
use self::weights::{TurnZeroWeights, Weights};
use crate::turn_zero::{self, StatecraftWeights};

#[derive(Clone)]
pub(crate) struct Novice {
    tables: Arc<Tables>,
    outlook: BoardEvaluation,
    memory: Memory,
}

/// The rest of a chosen play, remembered for the next few decisions.
#[derive(Clone, Default)]
struct Memory {
    /// What is still to be done with the ops being spent.
    plan: Option<Use>,
    /// The card that was meant to go with UN Intervention.
    partner: Option<Card>,
    danger: Danger,
}

impl Novice {
    pub(crate) fn new(rules: &Rules) -> Novice {
        let mut tables = Tables::new(rules, Weights::shipped());
        tables.suicidal = BySide::from_fn(|side| suicidal_cards(&tables, rules, side));
        Novice {
            tables: Arc::new(tables),
            outlook: BoardEvaluation::new(),
            memory: Memory::default(),
        }
    }
}

fn suicidal_cards(tables: &Tables, rules: &Rules, me: Side) -> CardSet {
    let stream = &mut Stream::new(0);
    let mut now = View::new(rules, &rules.start(), me).determinize(stream);
    now.suppose_later(2);
    let mut outlook = BoardEvaluation::new();
    outlook.refresh(tables, rules, &now, CardSet::EMPTY, stream);
    let judge = Evaluator {
        tables,
        rules,
        outlook: &outlook,
        now: &now,
        me,
        seen: CardSet::EMPTY,
        danger: Danger::default(),
    };
    let candidates =
        (rules.deck().all() - now.removed()).filter(|card| rules.card(card).touches_defcon);
    candidates.filter(|card| judge.event_gain(now, card, stream) == -WIN)
}

impl Policy<Rules> for Novice {
    fn choose(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Choice {
        if let Some(choice) = self.memory.recall(view.decision(), legal) {
            return choice;
        }
        let (rules, now) = (view.rules(), view.determinize(stream));
        self.outlook.refresh(&self.tables, rules, &now, view.hand() | view.seen(), stream);
        let judge = Evaluator {
            tables: &self.tables,
            rules,
            outlook: &self.outlook,
            now: &now,
            me: view.side(),
            seen: view.seen(),
            danger: self.memory.danger,
        };
        let choice = self.memory.decide(&judge, legal, stream);
        // Where nothing is worth doing and something must be done, any choice will serve.
        if legal.contains(choice) { choice } else { judge.try_each(legal.iter(), stream) }
    }
}

impl Memory {
    /// The choice, where there is only one or it has been planned already.
    #[inline]
    fn recall(&mut self, decision: Decision, legal: &Choices) -> Option<Choice> {
        let planned = match decision {
            Decision::Ops(_) => self.next_of_plan(),
            Decision::Card(_, CardPurpose::Partner) => self.partner.take().map(Choice::Card),
            _ => None,
        };
        planned.filter(|&choice| legal.contains(choice)).or_else(|| {
            self.plan = None;
            legal.forced()
        })
    }

    /// A placement goes on point by point; after a roll, the ops are planned afresh.
    #[inline]
    fn next_of_plan(&mut self) -> Option<Choice> {
        match self.plan.take()? {
            Use::Coup(target) => Some(Choice::Coup(target)),
            Use::Realign(target) => Some(Choice::Realign(target)),
            Use::Place(mut placement) => {
                let country = placement.next()?;
                self.plan = Some(Use::Place(placement));
                Some(Choice::Place(country))
            }
        }
    }

    fn decide(&mut self, judge: &Evaluator, legal: &Choices, stream: &mut Stream) -> Choice {
        let (now, me) = (judge.now, judge.me);
        match now.decision() {
            Decision::Headline(_) | Decision::Round(_) => {
                let hand = Hand::new(judge, stream);
                let judge = &Evaluator { danger: Danger::default(), ..*judge };
                let play = if now.round() == 0 {
                    judge.headline(&hand, legal, stream)
                } else {
                    judge.round(&hand, legal, stream)
                };
                (self.partner, self.danger) =
                    (play.partner, hand.danger(play.cards(), judge.rounds_after(me)));
                // In a crisis, such as Cuban Missile Crisis, the plan is dropped, since the crisis must be lifted
                // before a coup.
                self.plan = play.plan.filter(|_| !now.in_crisis(judge.rules, me));
                play.choice
            }
            Decision::Ops(_) => self.spend(judge),
            Decision::Statecraft(_) => {
                let TurnZeroWeights { reserve, bluff } = judge.tables.weights.turn_zero;
                let settle = |state: &mut State, stream: &mut Stream| {
                    Expectimax { judge, played: CardSet::EMPTY, stream }.settle(state, 0)
                };
                turn_zero::statecraft(
                    judge.rules,
                    now,
                    me,
                    StatecraftWeights { reserve, bluff },
                    stream,
                    settle,
                )
            }
            Decision::Pick(_) if now.picks().next_step_uses_picks(judge.rules) => {
                judge.try_each(legal.iter(), stream)
            }
            Decision::Pick(_) => PickScores::new().best(judge, now, me, legal),
            Decision::War(_, war) => judge.war_target(now, me, war, legal),
            Decision::Card(
                _,
                purpose @ (CardPurpose::Demand(_) | CardPurpose::Redraw(_) | CardPurpose::Held),
            ) => judge.discard(&Hand::new(judge, stream), purpose, legal, stream),
            Decision::Card(_, CardPurpose::Reclaim) => judge.reclaim(legal, stream),
            Decision::Card(_, CardPurpose::Replay) => {
                judge.try_each(judge.replays(now, me, legal), stream)
            }
            Decision::Card(
                _,
                purpose @ (CardPurpose::Sift | CardPurpose::FoeDiscard | CardPurpose::Order),
            ) => judge.pick_card(me, purpose, legal),
            // The trial of ops stops before the event that would follow them, so that order is not on offer.
            Decision::Borrowed(_, card) if legal.contains(Choice::EventFirst(card)) => {
                judge.try_each(legal.iter().filter(|&choice| choice != Choice::Ops(card)), stream)
            }
            _ => judge.try_each(legal.iter(), stream),
        }
    }

    fn spend(&mut self, judge: &Evaluator) -> Choice {
        let now = judge.now;
        let (worth, best) = judge.best_use(now, now.ops());
        match (best, judge.cheapest_lift(now, judge.me)) {
            _ if worth <= 0 && now.ops().is_optional() => Choice::Pass,
            (Use::Coup(_), Some((_, from))) => Choice::LiftCrisis(from),
            _ => {
                self.plan = Some(best);
                self.next_of_plan().unwrap_or(Choice::Pass)
            }
        }
    }
}
