//! Encoding events in the nested form of their source, without the jumps that they compile to.

use super::scores;
use super::terms::{Writer, actions, flag, list, pile, spaced, who};
use crate::card::CardSet;
use crate::side::Side;
use crate::vocabulary::{
    Address, CardMove, Change, Effect, Influence, Step, Subjects, Trigger, Until,
};

impl Writer<'_> {
    /// The effects from `start` to their end.
    pub(super) fn script(&self, start: Address) -> String {
        self.block(start, Address(u16::MAX))
    }

    fn block(&self, mut at: Address, end: Address) -> String {
        // The last step of a branch, and the step after a choice or a demand, is a jump to where the branches rejoin.
        let meeting = |jump: Address| match self.rules.step(jump) {
            Step::Jump(meeting) => *meeting,
            _ => unreachable!("the compiler ends every branch with a jump"),
        };
        let mut effects = Vec::new();
        while at < end {
            let (text, next) = match self.rules.step(at) {
                Step::End | Step::EndOfTrigger => break,
                Step::Jump(to) => (String::new(), *to),
                Step::JumpUnless(condition, other) => {
                    let end = meeting(Address(other.0 - 1));
                    let [then, other] = [at.next(), *other].map(|from| self.block(from, end));
                    (
                        list(
                            "if",
                            [
                                self.condition(condition),
                                list("then", [then]),
                                list("else", [other]),
                            ],
                        ),
                        end,
                    )
                }
                Step::Choose(choice) => {
                    let end = meeting(at.next());
                    let options = choice.options.iter().map(|&(option, from)| {
                        let name = self.if_exact(self.rules.option_name(option));
                        list("option", [name, self.block(from, end)])
                    });
                    (
                        list("choose", [who(choice.by), flag("may", choice.may), &spaced(options)]),
                        end,
                    )
                }
                step @ (Step::DemandDiscard(_) | Step::BorrowCard) => {
                    let end = meeting(at.next());
                    let otherwise = list("otherwise", [self.block(at.next().next(), end)]);
                    (spaced([self.step(step), otherwise]), end)
                }
                step => (self.step(step), at.next()),
            };
            effects.push(text);
            at = next;
        }
        spaced(effects)
    }

    fn step(&self, step: &Step) -> String {
        let number = |number: i32| self.number(number);
        let details = match step {
            Step::Influence(influence) => self.influence(influence),
            Step::Vp(quantity) | Step::MilOps(quantity) | Step::ModifyRoll(quantity) => {
                self.quantity(quantity)
            }
            Step::AddCounter(counter, amount) | Step::SetCounter(counter, amount) => {
                spaced([self.counter(*counter), self.quantity(amount)])
            }
            Step::MoveCards(CardMove { from, to, cards, count, by, may }) => spaced([
                pile(*from),
                pile(*to),
                &self.card_groups(cards),
                &count.as_ref().map_or("all".to_owned(), |count| self.quantity(count)),
                by.map_or("chance", who),
                flag("may", *may),
            ]),
            Step::Defcon(amount) | Step::SetDefcon(amount) | Step::EndGame { concede: amount } => {
                number(*amount)
            }
            Step::BurnCards(count) | Step::DemandDiscard(count) | Step::Lift(count) => {
                self.number(*count)
            }
            Step::SetMilOps(side, milops) => spaced([who(*side), &number(*milops)]),
            Step::Space { who: side, boxes, pays } => {
                spaced([who(*side), &number(*boxes as i32), flag("vp", *pays)])
            }
            Step::As(side, effects) => spaced([who(*side), &self.script(*effects)]),
            Step::SetCountry { area, stability, battleground, link } => spaced([
                self.area(*area),
                list("stability", stability.map(|stability| self.number(stability))),
                list("battleground", *battleground),
                list("link", link.map(Side::id)),
            ]),
            Step::TakeCard(cards)
            | Step::RemoveCard(cards)
            | Step::AddCard(cards)
            | Step::Postpone(cards)
            | Step::Bar(cards)
            | Step::Cancel(cards) => return self.cards(step.verb(), *cards),
            Step::TakeChina { face_up } => flag("face-up", *face_up).to_owned(),
            Step::War(war) => {
                let hindrance = list("hindered-if", [self.condition(&war.hindered_if)]);
                spaced([
                    self.countries(&war.targets),
                    spaced([war.wins_on, war.vp, war.milops].map(number)),
                    self.if_exact(&spaced([
                        flag("target-resists", war.target_resists),
                        &hindrance,
                    ])),
                ])
            }
            Step::Contest(contest) => spaced([
                &self.quantity(&contest.bonus),
                &number(contest.actor_bonus),
                flag("replay-ties", contest.replay_ties),
                &list("winner", [self.script(contest.winner)]),
            ]),
            Step::Ops(grant) => spaced([
                &number(grant.amount),
                &actions(grant.uses),
                &self.countries(&grant.countries),
                flag("free", grant.free),
            ]),
            Step::Score(region) => self.rules.map.regions[*region].id.clone(),
            Step::ScoreCountries { area, double } => spaced([self.area(*area), self.area(*double)]),
            Step::Lasting(slot) => self.lasting(*slot),
            Step::RandomDiscard { cards, fire_own } => {
                spaced([&self.number(*cards), flag("fire-own", *fire_own)])
            }
            Step::End
            | Step::EndOfTrigger
            | Step::Reroll
            | Step::TakeRound
            | Step::Jump(_)
            | Step::JumpUnless(..)
            | Step::Choose(_)
            | Step::OrderHand
            | Step::SetUpDone
            | Step::CancelHeadline
            | Step::SeeHand
            | Step::SeeScoringCards
            | Step::BorrowCard
            | Step::PickDiscard
            | Step::Redraw
            | Step::ReclaimDiscard
            | Step::ReplayDiscard
            | Step::Sift
            | Step::SuppressEvent
            | Step::ExchangeForHighest(_) => String::new(),
        };
        list(step.verb(), [details])
    }

    fn influence(&self, influence: &Influence) -> String {
        let Influence { change, whose, countries, picks, per_country, may } = influence;
        let change = match *change {
            Change::Add(amount) => self.numbered("add", [amount.into()]),
            Change::Remove(amount) => self.numbered("remove", [amount.into()]),
            Change::Set(amount) => self.numbered("set", [amount.into()]),
            Change::RemoveHalf => "remove-half".to_owned(),
            Change::TakeControl => "take-control".to_owned(),
            Change::Match => "match".to_owned(),
            Change::Double => "double".to_owned(),
        };
        let picks = picks.as_ref().map(|picks| {
            list("picks", [&self.quantity(picks), &self.number(*per_country), flag("may", *may)])
        });
        spaced([&change, who(*whose), &self.countries(countries), &picks.unwrap_or_default()])
    }

    /// The lasting effect at `slot`: whom it is on, until when, and what it does.
    pub(super) fn lasting(&self, slot: usize) -> String {
        let lasting = &self.rules.lasting.all[slot];
        let until = match lasting.until {
            Until::GameEnd => "game-end",
            Until::TurnEnd => "turn-end",
            Until::Used => "used",
            Until::ChinaPlayed => "china-played",
        };
        let details = match &lasting.effect {
            Effect::Ops(number) | Effect::Rounds(number) | Effect::DefconFloor(number) => {
                self.number(*number)
            }
            Effect::LimitedOps { amount, limit } => {
                spaced([self.number(*amount), self.if_exact(&list("limit", [limit]))])
            }
            Effect::BonusOps(local) | Effect::CoupRoll(local) | Effect::RealignmentRoll(local) => {
                spaced([self.number(local.amount), self.area(local.area)])
            }
            Effect::Ban(banned, countries) => spaced([actions(*banned), self.countries(countries)]),
            Effect::Exempt(cards, area) => spaced([self.cards("from", *cards), self.area(*area)]),
            Effect::CoupsSpareDefcon(area)
            | Effect::Battleground(area)
            | Effect::LoseBattleground(area) => self.area(*area),
            Effect::Crisis(cost, areas) => spaced([
                self.number(*cost),
                self.area(areas[Side::Us]),
                self.area(areas[Side::Ussr]),
            ]),
            Effect::Trap(ops, escape) => spaced([self.number(*ops), self.number(*escape)]),
            Effect::Void(cards) => self.cards("cards", *cards),
            Effect::Rescore(_, region) => spaced([&region.id, &self.if_exact(&scores(region))]),
            Effect::Trigger(effects) => {
                let on = lasting.trigger.map(|trigger| self.trigger(trigger));
                let subjects = match &lasting.subjects {
                    Subjects::Any => String::new(),
                    Subjects::Countries(countries) => self.countries(countries),
                    Subjects::Cards(cards) => self.card_groups(cards),
                    Subjects::Counter(counter) => self.counter(*counter),
                };
                spaced([on.unwrap_or_default(), subjects, self.script(*effects)])
            }
            Effect::OpenHand
            | Effect::MustPlayForOps
            | Effect::Ordered
            | Effect::ScoringOnly
            | Effect::GoesFirst
            | Effect::IgnoresDefcon => String::new(),
        };
        spaced([
            lasting.on.map_or("both", who),
            until,
            &lasting
                .last_turn
                .map(|turn| self.numbered("through-turn", [turn]))
                .unwrap_or_default(),
            &lasting
                .timer
                .map(|of| self.numbered("for-rounds", [of.rounds.into()]))
                .unwrap_or_default(),
            &list(lasting.effect.id(), [details]),
        ])
    }

    fn trigger(&self, trigger: Trigger) -> String {
        match trigger {
            Trigger::Event(card) => self.cards(trigger.id(), CardSet::only(card)),
            Trigger::Defcon(level) => self.numbered(trigger.id(), [level.into()]),
            _ => trigger.id().to_owned(),
        }
    }
}

impl Step {
    /// The name of its kind.
    pub(crate) fn verb(&self) -> &'static str {
        match self {
            Step::End | Step::EndOfTrigger | Step::Jump(_) | Step::JumpUnless(..) => "",
            Step::MilOps(_) => "milops",
            Step::AddCounter(..) => "add-counter",
            Step::SetCounter(..) => "set-counter",
            Step::Reroll => "reroll",
            Step::ModifyRoll(_) => "modify-roll",
            Step::MoveCards(_) => "move-cards",
            Step::TakeRound => "take-round",
            Step::Choose(_) => "choose",
            Step::Influence(_) => "influence",
            Step::Vp(_) => "vp",
            Step::Defcon(_) => "defcon",
            Step::SetDefcon(_) => "set-defcon",
            Step::SetMilOps(..) => "set-milops",
            Step::Space { .. } => "space",
            Step::As(..) => "as",
            Step::SetCountry { .. } => "set-country",
            Step::TakeCard(_) => "take-card",
            Step::RemoveCard(_) => "remove-card",
            Step::AddCard(_) => "add-card",
            Step::Postpone(_) => "postpone",
            Step::BurnCards(_) => "burn-cards",
            Step::OrderHand => "order-hand",
            Step::SetUpDone => "set-up-done",
            Step::TakeChina { .. } => "take-china",
            Step::War(_) => "war",
            Step::Contest(_) => "contest",
            Step::Ops(_) => "ops",
            Step::Score(_) => "score",
            Step::ScoreCountries { .. } => "score-countries",
            Step::EndGame { .. } => "end-game",
            Step::Lasting(_) => "lasting",
            Step::Bar(_) => "bar",
            Step::Cancel(_) => "cancel",
            Step::CancelHeadline => "cancel-headline",
            Step::SeeHand => "see-hand",
            Step::SeeScoringCards => "see-scoring-cards",
            Step::RandomDiscard { .. } => "random-discard",
            Step::DemandDiscard(_) => "demand-discard",
            Step::BorrowCard => "borrow-card",
            Step::PickDiscard => "pick-discard",
            Step::Redraw => "redraw",
            Step::ReclaimDiscard => "reclaim-discard",
            Step::ReplayDiscard => "replay-discard",
            Step::Lift(_) => "lift",
            Step::Sift => "sift",
            Step::SuppressEvent => "suppress-event",
            Step::ExchangeForHighest(_) => "exchange-for-highest",
        }
    }
}

impl Effect {
    /// The name of its kind.
    pub(crate) fn id(&self) -> &'static str {
        match self {
            Effect::Ops(_) | Effect::LimitedOps { .. } => "ops",
            Effect::BonusOps(_) => "bonus-ops",
            Effect::CoupRoll(_) => "coup-roll",
            Effect::RealignmentRoll(_) => "realignment-roll",
            Effect::Ban(..) => "ban",
            Effect::Exempt(..) => "exempt",
            Effect::CoupsSpareDefcon(_) => "coups-spare-defcon",
            Effect::Battleground(_) => "battleground",
            Effect::LoseBattleground(_) => "lose-battleground",
            Effect::Crisis(..) => "crisis",
            Effect::Trap(..) => "trap",
            Effect::Rounds(_) => "rounds",
            Effect::OpenHand => "open-hand",
            Effect::MustPlayForOps => "owed",
            Effect::Ordered => "ordered",
            Effect::ScoringOnly => "scoring-only",
            Effect::GoesFirst => "goes-first",
            Effect::IgnoresDefcon => "ignores-defcon",
            Effect::DefconFloor(_) => "defcon-floor",
            Effect::Void(_) => "void",
            Effect::Rescore(..) => "rescore",
            Effect::Trigger(_) => "trigger",
        }
    }
}
