//! Carrying out the steps of an event.

use brink_kernel::Observer;

use super::Engine;
use crate::card::{CardSet, Period};
use crate::choice::OptionId;
use crate::decision::{CardPurpose, Decision, Draw, Ending, Roll};
use crate::game_event::{GameEvent, VpSource};
use crate::map::{Country, CountrySet};
use crate::ops::Ops;
use crate::overflow::{MAX_BYTE_COUNT, Overflow};
use crate::picks::Picks;
use crate::play_order::PlayOrder;
use crate::rules::Rules;
use crate::scoring::Score;
use crate::side::Side;
use crate::stack::Frame;
use crate::vocabulary::{
    Address, Change, Effect, EffectKind, InForce, Influence, Roles, Step, Trigger,
};

impl<O: Observer<Rules>> Engine<'_, O> {
    /// Carries out the step at `address`, leaving the rest of its event on the stack.
    #[inline]
    pub(super) fn carry_out(&mut self, address: Address, roles: Roles) {
        let step = self.rules.step(address);
        let next = match step {
            Step::End => return,
            Step::EndOfTrigger => return self.tell(GameEvent::TriggerEnds),
            Step::Jump(to) => *to,
            Step::JumpUnless(condition, to)
                if !condition.holds((self.rules, self.state, roles)) =>
            {
                *to
            }
            _ => address.next(),
        };
        self.push(Frame::Script(next, roles));
        self.take_effect(step, address, roles);
    }

    fn take_effect(&mut self, step: &Step, address: Address, roles: Roles) {
        let (rules, actor, foe) = (self.rules, roles.actor, roles.actor.foe());
        match step {
            Step::End | Step::EndOfTrigger | Step::Jump(_) | Step::JumpUnless(..) => {}
            Step::BorrowCard if !self.state.stack.has_room_for_a_card() => self.skip_step(),
            _ if step.plays_a_card() && !self.state.stack.has_room_for_a_card() => {}
            Step::Choose(options) => self.ask(Decision::Option(options.by.side(actor), address)),
            Step::Influence(effect) => self.change_influence(effect, address, actor),
            Step::Vp(amount) => {
                self.gain_vp(actor, amount.value(rules, self.state, actor), VpSource::Event)
            }
            Step::Defcon(change) => self.set_defcon(self.state.defcon() + change),
            Step::SetDefcon(level) => self.set_defcon(*level),
            Step::SetMilOps(who, milops) => self.set_milops(who.side(actor), *milops),
            Step::MilOps(amount) => {
                self.credit_milops(actor, amount.value(rules, self.state, actor))
            }
            Step::AddCounter(counter, amount) => {
                let count = i32::from(self.state.counters[*counter][actor]);
                self.set_counter(
                    actor,
                    *counter,
                    count.saturating_add(amount.value(rules, self.state, actor)),
                )
            }
            Step::SetCounter(counter, count) => {
                self.set_counter(actor, *counter, count.value(rules, self.state, actor))
            }
            Step::Reroll => self.roll_again(),
            Step::ModifyRoll(amount) => {
                let amount = amount.value(rules, self.state, actor);
                self.change_roll(|face| face.saturating_add(amount))
            }
            Step::MoveCards(effect) => self.begin_card_move(effect, address, actor),
            Step::TakeRound => self.begin_extra_round(actor),
            Step::Space { who, boxes, pays } => {
                self.advance_in_space(who.side(actor), *boxes, *pays)
            }
            Step::As(who, effects) => {
                self.push(Frame::Script(*effects, Roles { actor: who.side(actor), ..roles }))
            }
            Step::SetCountry { area, stability, battleground, link } => {
                let control = Side::BOTH.map(|side| (side, self.state.board.control(side)));
                self.state.board.alter(*area, *stability, *battleground, *link);
                for (side, had) in control {
                    for country in had ^ self.state.board.control(side) {
                        self.control_may_have_changed(side, country, had.contains(country));
                    }
                }
            }
            Step::TakeCard(cards) => (*cards & self.state.piles.draw)
                .iter()
                .for_each(|card| self.state.piles.give_openly(actor, card)),
            Step::RemoveCard(cards) => {
                let piles = &mut self.state.piles;
                (*cards - (piles.placed() - piles.draw - piles.discards))
                    .iter()
                    .for_each(|card| piles.remove(card));
            }
            Step::AddCard(cards) => self.state.piles.draw |= *cards - self.state.piles.placed(),
            Step::Postpone(cards) if rules.period(self.state.turn()) == Period::Early => {
                self.state.piles.draw -= *cards
            }
            Step::Postpone(_) => {}
            Step::BurnCards(cards) => self.draw(actor, Draw::Burn, *cards),
            Step::OrderHand => {
                self.state.piles.show(foe, self.state.hand(foe));
                self.state.order = PlayOrder::default();
                self.ask_card(actor, CardPurpose::Order);
            }
            Step::SetUpDone => self.trigger(actor, Trigger::SetUp),
            Step::TakeChina { face_up } if self.state.china.is_some() => {
                self.give_china(actor, *face_up)
            }
            Step::TakeChina { .. } => {}
            Step::War(_) => self.declare_war(actor, address),
            Step::Contest(_) => self.ask_roll(actor, Roll::Contest(address, None)),
            Step::Ops(grant) => self.begin_ops(Ops::granted(rules, self.state, actor, grant)),
            Step::Score(region) => self.score_region(*region),
            Step::ScoreCountries { area, double } => self.score_countries(*area, *double),
            Step::EndGame { concede } => {
                self.move_vp_marker(foe.sign() * concede, VpSource::Event);
                self.finish_on_points(
                    rules.us_needs_vp.filter(|_| actor == Side::Us),
                    Ending::Wargames,
                );
            }
            Step::Lasting(slot) => self.begin_lasting(InForce::new(*slot, actor)),
            Step::Bar(cards) => self.state.barred |= *cards,
            Step::Cancel(cards) => {
                cards.iter().for_each(|card| self.end_lasting(rules.card(card).lasting))
            }
            Step::CancelHeadline => self.cancel_headline(foe),
            Step::SeeHand => self.show(foe, CardSet::from_bits(u128::MAX)),
            Step::SeeScoringCards => self.show(foe, rules.deck.scoring),
            Step::RandomDiscard { cards, fire_own: false } => {
                self.draw(actor, Draw::Discard, *cards)
            }
            Step::RandomDiscard { cards, fire_own: true } => {
                self.draw(actor, Draw::DiscardOrFire, *cards)
            }
            Step::DemandDiscard(ops) => self.ask_card(foe, CardPurpose::Demand(*ops)),
            Step::BorrowCard => self.draw(actor, Draw::Borrow, 1),
            Step::PickDiscard => {
                self.state.piles.show(foe, self.state.hand(foe));
                self.ask_card(actor, CardPurpose::FoeDiscard);
            }
            Step::Redraw => self.ask_card(actor, CardPurpose::Redraw(0)),
            Step::ReclaimDiscard => self.ask_card(actor, CardPurpose::Reclaim),
            Step::ReplayDiscard => self.ask_card(actor, CardPurpose::Replay),
            Step::Lift(cards) => self.draw(actor, Draw::Lift, *cards),
            Step::Sift => self.ask_card(actor, CardPurpose::Sift),
            Step::SuppressEvent => self.ask_card(actor, CardPurpose::Partner),
            Step::ExchangeForHighest(card) => self.ask_card(foe, CardPurpose::Surrender(*card)),
        }
    }

    /// Makes the innermost event continue elsewhere. `to` maps the address of its next step to the new address.
    fn redirect(&mut self, to: impl FnOnce(Address) -> Address) {
        match self.state.stack.pop() {
            Some(Frame::Script(next, roles)) => self.push(Frame::Script(to(next), roles)),
            _ if self.state.overflow.is_some() => {}
            _ => unreachable!("an event that asks a question is on top of the stack"),
        }
    }

    /// Skips the jump that follows a `DemandDiscard` or a `BorrowCard`, so that its `otherwise` effects happen.
    pub(super) fn skip_step(&mut self) {
        self.redirect(Address::next);
    }

    pub(super) fn take_option(&mut self, options: Address, taken: OptionId) {
        let mut options = self.rules.options(options).options.iter();
        if let Some(&(_, effects)) = options.find(|&&(option, _)| option == taken) {
            self.redirect(|_| effects);
        }
    }

    fn change_influence(&mut self, effect: &Influence, address: Address, actor: Side) {
        if let Some(picks) = &effect.picks {
            let picks = picks.value(self.rules, self.state, actor);
            if picks > MAX_BYTE_COUNT {
                self.state.note_overflow(Overflow::Picks);
            }
            self.state.picks =
                Picks::new(self.rules, address, actor, picks.clamp(0, MAX_BYTE_COUNT) as u8);
            self.ask_pick();
        } else {
            for country in effect.countries.select(self.rules, self.state, actor) {
                self.change(effect.change, effect.whose.side(actor), country);
            }
        }
    }

    /// Asks for the next pick, unless no picks or no targets are left. Records any handicap that could not be placed.
    #[inline]
    pub(super) fn ask_pick(&mut self) {
        if !self.state.picks.targets(self.rules, self.state).is_empty() {
            self.ask(Decision::Pick(self.state.picks.actor));
        } else if self.state.picks.is_handicap(self.rules) {
            self.state.unplaced_handicap += self.state.picks.left() as u8;
        }
    }

    #[inline]
    pub(super) fn pick(&mut self, country: Country) {
        let (change, side) = self.state.picks.change(self.rules);
        self.change(change, side, country);
        self.state.picks.record(country);
        self.ask_pick();
    }

    #[inline]
    fn change(&mut self, change: Change, side: Side, country: Country) {
        let board = &self.state.board;
        self.add_influence(
            side,
            country,
            change.result(board, side, country) - board.influence(side, country),
        );
    }

    fn score_region(&mut self, index: usize) {
        let region = self.state.region(self.rules, index);
        let score = self.state.score(self.rules, region, true);
        for side in Side::BOTH {
            let discounts = self.state.in_force_on(self.rules, side, EffectKind::LoseBattleground);
            self.use_up(discounts.filter(|one| match self.rules.lasting.get(one).effect {
                Effect::LoseBattleground(area) => area.meets(region.countries),
                _ => false,
            }));
        }
        match score {
            Score::Victory(side) => self.finish(Some(side), Ending::EuropeControl),
            Score::Points(points) => {
                self.tell(GameEvent::Scored(index, points));
                self.pay_for_scoring(region.countries, points[Side::Us] - points[Side::Ussr]);
            }
        }
    }

    fn score_countries(&mut self, area: CountrySet, double: CountrySet) {
        let points = |side: Side| {
            let controlled = self.state.board.control(side) & area;
            (controlled.len() + (controlled & double).len()) as i32
        };
        self.pay_for_scoring(area, points(Side::Us) - points(Side::Ussr));
    }

    fn pay_for_scoring(&mut self, area: CountrySet, net: i32) {
        self.scoring_happens(area, net);
        self.gain_vp(Side::Us, net, VpSource::Scoring);
    }
}
