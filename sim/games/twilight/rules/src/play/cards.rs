//! Playing a card, by whatever route, and putting it away afterwards.

use brink_kernel::Observer;

use super::Engine;
use crate::card::Card;
use crate::choice::Choice;
use crate::game_event::GameEvent;
use crate::rules::Rules;
use crate::side::Side;
use crate::stack::Frame;
use crate::vocabulary::{Address, EffectKind, GameEventKind, Roles, Step, Trigger, Until};

impl<O: Observer<Rules>> Engine<'_, O> {
    #[inline]
    pub(super) fn take_round(&mut self, side: Side, choice: Choice) {
        // An extra round that is declined does not count as a round.
        if choice == Choice::Pass && self.state.round_is_optional(self.rules) {
            return;
        }
        if !self.rules.lasting.timed.is_empty() {
            self.state.count_round(self.rules, side);
        }
        let scoring_only = self.state.in_force_on(self.rules, side, EffectKind::ScoringOnly);
        if !scoring_only.is_empty() {
            self.use_up(scoring_only);
        }
        match choice {
            Choice::Pass if !scoring_only.is_empty() => {
                self.state.piles.show(side, self.rules.deck.scoring)
            }
            Choice::Pass => self.sit_out(side),
            Choice::Card(card) => {
                self.discard(side, card);
                self.push(Frame::Escape(side));
            }
            _ => self.play_card(side, choice),
        }
        self.state.action_rounds += 1;
        if let Choice::Event(card) = choice
            && let Some(event) = self.rules.card(card).event
        {
            self.state.memo.event = Some(card);
            self.state.memo.round_trigger_deferred = !self.rules.switches.round_trigger_comes_first
                && self.plays_another_card(event, Roles::both(side));
        }
        if !self.state.memo.round_trigger_deferred {
            self.trigger(side, Trigger::ActionRound);
        }
    }

    /// Whether the next thing that the effects at `address` do is to fetch a card and play it.
    fn plays_another_card(&self, address: Address, roles: Roles) -> bool {
        match self.rules.step(address) {
            Step::Jump(to) => self.plays_another_card(*to, roles),
            Step::JumpUnless(condition, to) => {
                let holds = condition.holds((self.rules, self.state, roles));
                self.plays_another_card(if holds { address.next() } else { *to }, roles)
            }
            // The card played with UN Intervention gives only its ops, and an extra round fires its own trigger.
            Step::SuppressEvent | Step::TakeRound => false,
            step => step.plays_a_card(),
        }
    }

    /// Fires the action round's trigger, unless the next effect only fetches another card to play.
    #[cold]
    pub(super) fn trigger_round_if_settled(&mut self) {
        let fetches_a_card = match self.state.stack.frames().last() {
            Some(&Frame::Script(address, roles)) => self.plays_another_card(address, roles),
            Some(&Frame::Event(card, roles)) => self
                .rules
                .card(card)
                .event
                .is_some_and(|event| self.plays_another_card(event, roles)),
            _ => false,
        };
        if !fetches_a_card {
            self.state.memo.round_trigger_deferred = false;
            self.trigger(self.state.phasing, Trigger::ActionRound);
        }
    }

    /// Pushes the event of `card` on the stack. If the round's own event fetched the card, records it as `inner_event`.
    #[inline]
    pub(super) fn queue_event(&mut self, card: Card, roles: Roles) {
        if self.state.memo.round_trigger_deferred
            && self.state.event_is_open(self.rules, card, roles)
        {
            self.state.memo.inner_event = Some(card);
        }
        self.push(Frame::Event(card, roles));
    }

    /// A trapped side that passes shows that it has nothing to discard.
    fn sit_out(&mut self, side: Side) {
        if let Some((ops, _)) = self.state.trap(self.rules, side) {
            let discards = self.state.worth_at_least(self.rules, side, ops);
            self.state.piles.show(side, discards | self.rules.deck.scoring);
        }
    }

    /// Plays a card from hand in one of the four ways. What is pushed last happens first.
    #[inline]
    pub(super) fn play_card(&mut self, player: Side, choice: Choice) {
        match choice {
            Choice::Event(card) => self.play_for_event(player, card),
            Choice::Ops(card) | Choice::EventFirst(card) => {
                self.bring_into_play(player, card);
                let foe = player.foe();
                let (ops, event) =
                    (Frame::Ops(player, card), Frame::Event(card, Roles { actor: foe, player }));
                match choice {
                    Choice::EventFirst(_) if self.rules.switches.triggers_come_late => {
                        self.push(ops);
                        self.announce(player, card);
                        return self.push(event);
                    }
                    Choice::EventFirst(_) => {
                        [ops, event].into_iter().for_each(|frame| self.push(frame))
                    }
                    _ if self.rules.card(card).side == Some(foe) => {
                        [event, ops].into_iter().for_each(|frame| self.push(frame));
                    }
                    _ => self.push(ops),
                }
                self.announce(player, card);
            }
            Choice::Space(card) => {
                self.bring_into_play(player, card);
                self.declare_space_attempt(player);
            }
            _ => unreachable!("{choice:?} plays no card"),
        }
    }

    /// Plays `card` for its event alone, which its owner carries out if it has one.
    #[inline]
    pub(crate) fn play_for_event(&mut self, player: Side, card: Card) {
        self.bring_into_play(player, card);
        self.queue_event(card, Roles { actor: self.rules.card(card).actor(player), player });
        self.announce(player, card);
    }

    /// Plays `card` for its ops alone, even if its event is the foe's.
    pub(super) fn play_without_event(&mut self, player: Side, card: Card) {
        self.bring_into_play(player, card);
        self.push(Frame::Ops(player, card));
        self.announce(player, card);
    }

    #[inline]
    fn bring_into_play(&mut self, player: Side, card: Card) {
        self.happens_to_card(player, GameEventKind::CardPlayed, card);
        if self.rules.deck.china == Some(card) {
            self.give_china(player.foe(), false);
            self.end_lasting(self.rules.lasting.ending(Until::ChinaPlayed, player));
        } else {
            self.put_on_table(card);
            self.push(Frame::PutAway(card, false));
        }
    }

    /// Queues what playing `card` for its event or its ops sets off: its `when_played` effects and `war-card` triggers.
    #[inline]
    fn announce(&mut self, player: Side, card: Card) {
        if !self.rules.switches.headlines_are_played
            && self.state.round() == 0
            && self.state.stack.holds_one_card()
        {
            return;
        }
        self.when_played(player, card);
        if self.rules.deck.wars.contains(card) && self.state.can_occur(self.rules, card, player) {
            self.trigger(player, Trigger::WarCard);
        }
    }

    #[inline]
    pub(crate) fn when_played(&mut self, player: Side, card: Card) {
        if let Some(effects) = self.rules.card(card).when_played {
            self.push(Frame::Script(effects, Roles::both(player)));
        }
    }

    /// Starts the event of `card`, unless it is barred or its prerequisite is not met.
    #[inline]
    pub(super) fn fire(&mut self, card: Card, roles: Roles) {
        if !self.state.event_is_open(self.rules, card, roles) {
            if self.rules.switches.failed_events_are_resolved
                && !self.state.is_barred(self.rules, card, roles)
            {
                self.state.stack.mark_fired(card);
            }
            return self.tell(GameEvent::NoEvent(card));
        }
        self.state.stack.mark_fired(card);
        self.tell(GameEvent::Event(roles.actor, card));
        // A blank event enables nothing and sets nothing off.
        if let Some(event) =
            self.rules.card(card).event.filter(|_| !self.state.void(self.rules).contains(card))
        {
            self.happens_to_card(roles.actor, GameEventKind::EventOccurred, card);
            self.state.occurred.insert(card);
            self.push(Frame::Script(event, roles));
            self.trigger(roles.actor, Trigger::Event(card));
        }
    }

    /// Discards a played card, or removes it if it is starred and its event happened.
    #[inline]
    pub(super) fn put_away(&mut self, card: Card, fired: bool) {
        self.state.order.forget(card);
        let info = self.rules.card(card);
        let changed_hands = !self.state.piles.table.contains(card);
        let stays = fired && info.stays_on_table && self.state.in_force.any().meets(info.lasting);
        if changed_hands || stays {
            return;
        }
        if fired && info.starred && self.rules.switches.remove_starred_cards {
            self.state.piles.remove(card);
        } else {
            self.state.piles.discard(card);
        }
    }
}
